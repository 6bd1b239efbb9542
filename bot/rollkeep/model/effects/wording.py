"""Wording a reading back, in words that read the same again."""

import re
from collections.abc import Iterable
from dataclasses import replace

from rollkeep.model.effects import clauses as words
from rollkeep.model.effects.clauses import BY_HAND, DECK, HAND, IN_PLAY, ME, REST, TARGET, THEM, Clause, Clauses
from rollkeep.model.party import label
from rollkeep.model.text import singular

_PLAIN = {
    "gain": "gain {quantity}",
    "lose": "lose {quantity}",
    "pay": "pay {quantity}",
    "steal": "steal {quantity} from {who}",
    "give": "pay {quantity} to {who}",
    "set": "set {what} to {amount}",
    "heal": "heal {quantity}{to}",
    "cure": "cure {what}",
    "find": "gain {amount} {name}",
    "table": "roll on {name}",
    "roll": "roll {amount}",
    "fight": "fight {name}",
    "nothing": "do nothing",
    "draw": "draw {cards}{from_deck}",
    "put": "put {cards} {onto}",
    "take": "gain {cards} {onto}",
    "buy": "buy a card{from_deck}",
}
_MOMENTS = {
    "start of turn": ("at the start of your turn", "at the start of your next turn"),
    "end of turn": ("at the end of your turn", "at the end of this turn"),
    "start of round": ("at the start of each round", "at the start of the next round"),
    "end of round": ("at the end of each round", "at the end of this round"),
}


def worded(clauses: Iterable[Clause]) -> str:
    """As whole sentences."""
    text = " ".join(f"{_clause(clause, 'your')}." for clause in clauses)
    text = re.sub(r"(\d+) \$", r"$\1", text)
    return re.sub(r"(^|\. )(\w)", lambda found: found[1] + found[2].upper(), text).replace(".”.", ".”")


def phrase(clauses: Clauses, your: str = "your") -> str:
    """To stand in mid-sentence."""
    return " and ".join(_clause(clause, your) for clause in clauses)


def _clause(clause: Clause, your: str) -> str:
    you, parts = "you" if your == "your" else "they", phrase(clause.parts, your)
    match clause.verb:
        case "each":
            return f"{clause.who} {_theirs(clause.parts)}"
        case "all" if [each.verb for each in clause.parts] == ["try"] and not clause.parts[0].otherwise:
            return f"{phrase(clause.parts[0].parts, your)} to {phrase(clause.parts[0].then, your)}"
        case "all":
            return parts
        case "repeat":
            return _repeated(clause, your)
        case "choose":
            count = "one" if clause.amount == "1" else clause.amount
            return f"choose {count}: {'; '.join(_clause(option, your) for option in clause.parts)}"
        case "may" | "try":
            opening = f"{'you ' * (you == 'you')}may {parts}" if clause.verb == "may" else parts
            return opening + _outcomes(clause, your, f"if {you} do", f"if {you} don't")
        case "test":
            test = " ".join(("test", *clause.kinds, label(clause.what)))
            test += f" ({clause.difficulty})" * bool(clause.difficulty) + f" {clause.amount} times" * bool(
                clause.amount
            )
            return test + _outcomes(
                clause, your, f"if {you} succeed", f"{'each time' if clause.amount else 'if'} {you} fail"
            )
        case "if" if clause.how == "between":
            return _row(clause, your)
        case "if":
            return _condition(clause, your)
        case "when":
            return f"{_moment(clause)}{_until(clause)}: {'. '.join(_clause(each, your) for each in clause.then)}"
    return f"do this by hand: “{clause.what}”" if clause.verb == BY_HAND else _verb(clause, your) + _until(clause)


def _repeated(clause: Clause, your: str) -> str:
    parts, times = phrase(clause.parts, your), f"{_amount(clause.amount)} times"
    if your == "your" and re.fullmatch("{(?!half )[^}]*}", clause.amount):
        return f"{_for_each(clause.amount[1:-1])}, {parts}"
    return f"{times}, {parts}" if your == "your" and clause.parts[0].verb == "choose" else f"{parts} {times}"


def _verb(clause: Clause, your: str) -> str:
    amount, what = _amount(clause.amount), label(clause.what) if clause.what.islower() else clause.what
    kinds, to = "".join(f"{kind} " for kind in clause.kinds), "" if clause.who in (ME, TARGET) else f" to {clause.who}"
    if clause.verb == "damage":
        return f"{'take' if clause.who == ME else 'deal'} {_quantity(clause, f'{kinds}{what} damage', your)}{to}"
    if clause.to and clause.verb in ("gain", "lose", "modify"):
        sign = "-" if clause.verb == "lose" else "" if amount[0] == "-" else "+"
        return f"add {what} {sign}{re.sub(' × ', ' for each ', amount)} to {clause.to}"
    if clause.verb == "modify":
        return f"get {'' if amount[0] == '-' else '+'}{amount} {what}"
    if clause.verb == "afflict":
        return f"{kinds}{'become' if clause.who == ME else 'inflict'} {what}{to}"
    if clause.verb == "move":
        far = {"anywhere": "to any", "elsewhere": "to any other"}.get(clause.how, f"{clause.how} {amount}")
        whom = clause.who or "yourself" * (not amount)
        return " ".join(f"move {whom} {far} space{'s' * (amount not in ('', '1'))}".split())
    if clause.verb == "shuffle":
        return (
            f"shuffle {'' if clause.source == DECK else f'{your} {clause.source} into '}{clause.deck or f'{your} deck'}"
        )
    if clause.verb == "gain" and clause.who != ME:
        return f"apply {amount} {what}{to}"
    if (clause.verb, clause.how) == ("put", "down to"):
        until = f"until {'you' if your == 'your' else 'they'} have {amount} cards in hand"
        return f"put cards from {your} hand {_onto(clause, your)} {until}"
    if clause.verb == "look":
        verb = {"top": "look at", "all": "look through"}.get(clause.how, "choose")
        return f"look at {clause.who}'s hand" if clause.who else f"{verb} {_cards(clause, your)}"
    if clause.verb not in _PLAIN and (clause.source or clause.how == "this"):
        theirs = f"look at {clause.who}'s hand and choose {_cards(clause, your)} for them to {clause.verb}"
        return theirs if clause.who else f"{clause.verb} {_cards(clause, your)}"
    if clause.verb not in _PLAIN:
        return kinds + " ".join(filter(None, (clause.verb, amount, what))) + to
    return kinds + _PLAIN[clause.verb].format(
        quantity=_quantity(clause, what, your),
        amount=amount,
        what=what or "all conditions",
        name=clause.what,
        to=to,
        who=clause.who,
        cards=_cards(clause, your),
        from_deck=f" from {clause.deck}" if clause.deck else "",
        onto=_onto(clause, your),
    )


def _onto(clause: Clause, your: str) -> str:
    onto = {IN_PLAY: "into play", DECK: f"onto {your} deck", words.BOTTOM: f"on the bottom of {your} deck"}
    if clause.deck == words.BACK:
        onto = {DECK: "back on top", words.BOTTOM: f"back {onto[words.BOTTOM]}"}
    return onto.get(clause.to, f"into {your} {clause.to}") + " in any order" * clause.ordered


def _quantity(clause: Clause, noun: str, your: str) -> str:
    shares = {
        f"{{lost {clause.what}}}": "all",
        f"{{{clause.what}}}": f"all {your}",
        f"{{half {clause.what}}}": f"half {your}",
    }
    if clause.amount in shares and clause.verb in ("lose", "pay", "heal"):
        return f"{shares[clause.amount]} {noun}"
    if clause.verb == "lose" and (kept := re.fullmatch(rf"{{{re.escape(clause.what)}}}-(\d+)", clause.amount)):
        return f"all but {kept[1]} {noun}"
    noun = singular(noun) if re.match(r"1(\*|$)", clause.amount) else noun
    if clause.amount == f"{{{words.THAT_MANY}}}":
        return f"{words.THAT_MANY} {noun}"
    if each := re.fullmatch(r"(\d+)\*{((?!half )[^}]*)}", clause.amount):
        return f"{each[1]} {noun} {_for_each(each[2])}"
    return f"{noun} equal to {_amount(clause.amount)}" if "{" in clause.amount else f"{_amount(clause.amount)} {noun}"


def _for_each(value: str) -> str:
    value, _, every = value.replace("|", " or ").partition(" / ")
    if value.startswith("its "):
        return f"for each {every or 1} of {value}"
    return f"for each {every} {value}" if every else "for each " + re.sub(r"\bcards ", "card ", singular(value))


def _cards(clause: Clause, your: str) -> str:
    """Which, and from where."""
    count, is_one = _amount(clause.amount), re.match(r"1(\*|$)", clause.amount)
    kind, deck = _kind(clause.what, clause.but, "card" if is_one else "cards"), clause.deck or f"{your} deck"
    if clause.verb == "draw" and (size := re.fullmatch(r"(\d+)-{cards in hand}", clause.amount)):
        return f"until {'you' if your == 'your' else 'they'} have {size[1]} cards in hand"
    if clause.how == "top" and clause.verb != "draw":
        return f"the top {'' if is_one else f'{count} '}{kind} of {deck}"
    if clause.how == "all" and kind == "cards" and clause.source != IN_PLAY:
        return clause.source if clause.source in (THEM, REST) else f"{your} {clause.source}"
    if clause.how == "all" and is_one:
        return "it"
    cards = {
        "this": "this card",
        "all": f"all {kind}",
        "copy": f"{count} {'copy' if is_one else 'copies'} of {'it' if clause.source else 'this card'}",
        "until": f"cards from {deck} until revealing {count} {kind}",
        "up to": f"{'any number of' if count == '99' else f'up to {count}'} {kind}",
        "down to": f"down to {count} {kind}",
        "random": _quantity(clause, f"random {kind}", your),
    }.get(clause.how, _quantity(clause, kind, your))
    more = " more than it" * clause.price.endswith("more")
    price = (
        "" if clause.limit is None else f" costing {clause.price.removesuffix(' more') or 'up to'} {clause.limit}{more}"
    )
    if clause.verb == "take":
        return cards + f" from {clause.deck}" * bool(clause.deck) + price
    among = " among them" if clause.how == "all" else " from among them"
    places = {"": "", DECK: "", IN_PLAY: " from play", THEM: among, REST: among}
    is_implied = clause.source == HAND and clause.how not in ("all", "this") and clause.verb not in ("look", "reveal")
    is_implied &= not (clause.verb == "put" and words.may_be_new(clause, clause.to))
    return cards + price + ("" if is_implied else places.get(clause.source, f" from {your} {clause.source}"))


def _kind(what: str, but: str, cards: str) -> str:
    return " ".join(filter(None, (but and f"non-{but}", what.replace("|", " or "), cards)))


def _amount(amount: str) -> str:
    def named(value: re.Match[str]) -> str:
        is_phrase = words.COUNTED.match(value[2]) or value[2].startswith(("its ", "that ", "the "))
        return f"{value[1] or ''}{value[2].replace('|', ' or ') if is_phrase else label(value[2])}"

    return re.sub(r"{(half )?(.*?)}", named, amount).replace("*", " × ")


def _until(clause: Clause) -> str:
    if clause.rounds > 1:
        return f" for {clause.rounds} rounds"
    times = {"start of turn": "your next turn", "end of fight": "the end of the fight"}
    return f" until {times.get(clause.until, clause.until)}" if clause.until else ""


def _moment(clause: Clause) -> str:
    each_time, once = _MOMENTS.get(clause.what, (clause.what, re.sub("^when(ever)? ", "the next time ", clause.what)))
    kind = _kind(clause.kinds[0], clause.but, "card") if clause.kinds else ""
    return (once if clause.how else each_time) + (kind and f" {'an' if kind[0] in 'AEIOU' else 'a'} {kind}")


def _condition(clause: Clause, your: str) -> str:
    how, value = {"above": "more than", "below": "less than"}.get(clause.how, clause.how), _amount(clause.amount)
    count = {"at most 0": "no", "at least 1": "any"}.get(f"{how} {clause.limit}", f"{how} {clause.limit}")
    if clause.what:
        opening = f"if {clause.what}"
    elif not clause.amount:
        opening = f"if {re.sub(' (?=adjacent)', ' is ', clause.who)}"
    elif value in (words.BEST_RESULT, words.WORST_RESULT, words.OWN_RESULT):
        passes = ("fail", "succeed", "critically succeed")[clause.limit or 0]
        some = "any" if (value == words.BEST_RESULT) == bool(clause.limit) else "every"
        opening = f"if you {passes}" if value == words.OWN_RESULT else f"if {some} player {passes}s"
    elif clause.who:
        opening = f"if {clause.who} has {count} {value}"
    elif words.COUNTED.match(value):
        opening = f"if there are {count} {value}"
    else:
        opening = f"if {value} is {how} {clause.limit}"
    return opening + _outcomes(clause, your, "", "otherwise").removeprefix(". ")


def _row(clause: Clause, your: str) -> str:
    """What a roll gives, with the rows after it."""
    ends = dict.fromkeys(str(end) for end in (clause.least, clause.limit) if end is not None)
    span = "-".join(ends) + " or less" * (clause.least is None) + " or more" * (clause.limit is None)
    if [each.how for each in clause.otherwise] == ["between"]:
        return f"{_row(replace(clause, otherwise=()), your)}. {_row(clause.otherwise[0], your)}"
    return _outcomes(clause, your, f"on {span}", "otherwise").removeprefix(". ")


def _outcomes(clause: Clause, your: str, good: str, bad: str) -> str:
    they = "" if your == "your" else "they "
    branches = ((good, clause.then), (bad, clause.otherwise))
    return "".join(f". {opening}, {they}{phrase(branch, your)}" for opening, branch in branches if branch)


def _theirs(clauses: Clauses) -> str:
    said = [
        (". ", _row(c, "their")) if c.how == "between" else (" and ", _third_person(_clause(c, "their")))
        for c in clauses
    ]
    return "".join(joiner + text for joiner, text in said).removeprefix(" and ")


def _third_person(text: str) -> str:
    verb, space, rest = text.partition(" ")
    if having := re.fullmatch(r"if (?:there are (.+?)|(.+?) is (.+?)), they (.+)", text):
        return f"with {having[1] or f'{having[3]} {having[2]}'} {_third_person(having[4])}"
    return text if verb == "may" else f"{'does' if verb == 'do' else f'{verb}s'}{space}{rest}"
