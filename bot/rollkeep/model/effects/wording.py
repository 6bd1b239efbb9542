"""Wording a reading back, in words that read the same again."""

import re
from collections.abc import Iterable

from rollkeep.model.effects.clauses import BY_HAND, DECK, HAND, IN_PLAY, ME, TARGET, Clause, Clauses
from rollkeep.model.party import label

_PLAIN = {
    "gain": "gain {quantity}",
    "lose": "lose {quantity}",
    "pay": "pay {quantity}",
    "set": "set {what} to {amount}",
    "heal": "heal {quantity}{to}",
    "cure": "cure {what}",
    "find": "gain {amount} {name}",
    "table": "roll on {name}",
    "roll": "roll {amount}",
    "fight": "fight {name}",
    "nothing": "do nothing",
    "draw": "draw {cards}{from_deck}",
    "discard": "discard {cards}{source}",
    "destroy": "destroy {cards}{source}",
    "put": "put {cards}{source} {onto}",
    "take": "gain {cards}{from_deck}{price} {onto}",
    "buy": "buy a card{from_deck}",
    "look": "look at {cards}",
    "reveal": "reveal {cards}",
}


def worded(clauses: Iterable[Clause]) -> str:
    """As whole sentences."""
    text = " ".join(f"{_clause(clause, 'your')}." for clause in clauses)
    return re.sub(r"(^|\. )(\w)", lambda found: found[1] + found[2].upper(), text)


def phrase(clauses: Clauses, your: str = "your") -> str:
    """To stand in mid-sentence."""
    return " and ".join(_clause(clause, your) for clause in clauses)


def _clause(clause: Clause, your: str) -> str:
    you, parts = "you" if your == "your" else "they", phrase(clause.parts, your)
    match clause.verb:
        case "each":
            return f"{clause.who} {' and '.join(_third_person(_clause(part, 'their')) for part in clause.parts)}"
        case "all":
            return parts
        case "repeat":
            return f"{parts} {clause.amount} times"
        case "choose":
            count = "one" if clause.amount == "1" else clause.amount
            return f"choose {count}: {'; '.join(phrase(option.parts, your) for option in clause.parts)}"
        case "may" | "try":
            opening = f"{'you ' * (you == 'you')}may {parts}" if clause.verb == "may" else parts
            return opening + _outcomes(clause, your, f"if {you} do", f"if {you} don't")
        case "test":
            return f"test {label(clause.what)}" + _outcomes(clause, your, f"if {you} succeed", f"if {you} fail")
        case "if":
            return _condition(clause, your)
        case "when":
            return f"{_moment(clause)}{_until(clause)}: {'. '.join(_clause(each, your) for each in clause.then)}"
    return f"do this by hand: “{clause.what}”" if clause.verb == BY_HAND else _verb(clause, your) + _until(clause)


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
        return f"move {clause.who} {clause.how} {amount} space{'s' * (amount != '1')}".replace("  ", " ").replace(
            "  ", " "
        )
    if clause.verb == "shuffle":
        return (
            f"shuffle {'' if clause.source == DECK else f'{your} {clause.source} into '}{clause.deck or f'{your} deck'}"
        )
    if clause.verb == "gain" and clause.who != ME:
        return f"apply {amount} {what}{to}"
    if clause.verb not in _PLAIN:
        return kinds + " ".join(filter(None, (clause.verb, amount, what))) + to
    source = "play" if clause.source == IN_PLAY else f"{your} {clause.source}"
    return kinds + _PLAIN[clause.verb].format(
        quantity=_quantity(clause, what, your),
        amount=amount,
        what=what or "all conditions",
        name=clause.what,
        to=to,
        cards=_cards(clause, your),
        from_deck=f" from {clause.deck}" if clause.deck else "",
        source="" if clause.how in ("top", "this", "all") or clause.source == HAND else f" from {source}",
        onto="into play" if clause.to == IN_PLAY else f"{'onto' if clause.to == DECK else 'into'} {your} {clause.to}",
        price="" if clause.limit is None else f" costing up to {clause.limit}",
    )


def _quantity(clause: Clause, noun: str, your: str) -> str:
    shares = {
        f"{{lost {clause.what}}}": "all",
        f"{{{clause.what}}}": f"all {your}",
        f"{{half {clause.what}}}": f"half {your}",
    }
    if clause.amount in shares and clause.verb in ("lose", "pay", "heal"):
        return f"{shares[clause.amount]} {noun}"
    if each := re.fullmatch(r"(\d+)\*{((?!half )[^}]*)}", clause.amount):
        return f"{each[1]} {noun} for each {each[2]}"
    return f"{noun} equal to {_amount(clause.amount)}" if "{" in clause.amount else f"{clause.amount} {noun}"


def _cards(clause: Clause, your: str) -> str:
    count, cards = _amount(clause.amount), "card" if clause.amount == "1" else "cards"
    if clause.verb == "draw" and (size := re.fullmatch(r"(\d+)-{cards in hand}", clause.amount)):
        return f"until you have {size[1]} cards in hand"
    if clause.how == "top" and clause.verb != "draw":
        return f"the top {'' if count == '1' else f'{count} '}{cards} of {clause.deck or f'{your} deck'}"
    words = {
        "this": ["this card"],
        "all": [your, HAND],
        "up to": ["any number of" if count == "99" else f"up to {count}", clause.what, cards],
        "down to": ["down to", count, cards],
        "random": [count, "random", clause.what, cards],
    }.get(clause.how, [count, clause.what, cards])
    return " ".join(filter(None, words))


def _amount(amount: str) -> str:
    return re.sub(r"{(half )?(.*?)}", lambda value: f"{value[1] or ''}{label(value[2])}", amount).replace("*", " × ")


def _until(clause: Clause) -> str:
    if clause.rounds > 1:
        return f" for {clause.rounds} rounds"
    times = {"start of turn": "your next turn", "end of fight": "the end of the fight"}
    return f" until {times.get(clause.until, clause.until)}" if clause.until else ""


def _moment(clause: Clause) -> str:
    edge = re.fullmatch("(start|end) of turn", clause.what)
    return f"at the {edge[1]} of your {'next ' * bool(clause.how)}turn" if edge else clause.what


def _condition(clause: Clause, your: str) -> str:
    if "{" in clause.amount:
        how = {"above": "more than", "below": "less than"}.get(clause.how, clause.how)
        opening = f"if {_amount(clause.amount)} is {how} {clause.limit}"
    else:
        opening = f"roll {clause.amount}. on {clause.limit} or {'more' if clause.how == 'at least' else 'less'}"
    return opening + _outcomes(clause, your, "", "otherwise").removeprefix(". ")


def _outcomes(clause: Clause, your: str, good: str, bad: str) -> str:
    they = "" if your == "your" else "they "
    branches = ((good, clause.then), (bad, clause.otherwise))
    return "".join(f". {opening}, {they}{phrase(branch, your)}" for opening, branch in branches if branch)


def _third_person(words: str) -> str:
    verb, space, rest = words.partition(" ")
    return words if verb == "may" else f"{'does' if verb == 'do' else f'{verb}s'}{space}{rest}"
