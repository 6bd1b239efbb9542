"""The nouns and verbs that a game adds to the language, and cutting a sentence into known words."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache, reduce
from typing import Any

from rollkeep.model.names import fold

Nouns = tuple[str, ...]
Word = tuple[str, Mapping[str, str]]
"""As it is spelled, and the noun that it names for each of the grammar's terminals."""
Phrases = dict[tuple[str, ...], dict[str, str]]

_WORD = re.compile(r"\d{0,2}d\d{1,3}(?:k[hl]\d)?\b|\d+|'s\b|[^\W\d]+(?:['-][^\W\d]+)*|[<>]=|[^\s!]")
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_SIDES = {"four": 4, "six": 6, "eight": 8, "ten": 10, "twelve": 12, "twenty": 20}
_SAME = {"he": "they", "she": "they", "his": "their", "her": "their", "&": "and"}
_SAME |= {"everybody": "everyone", "anybody": "anyone", "forwards": "forward", "backwards": "backward"}
_RESPELLINGS: tuple[tuple[str, Any], ...] = (
    (r"\$(\d+)", r"\1 $"),
    (rf"\b({'|'.join(_SIDES)})-sided die\b", lambda die: f"d{_SIDES[die[1]]}"),
    (r"\((?:s|if any|if able|including you|(?:see )?(?:page|p\.) ?\d+)\)", ""),
    (r"^when you play this( card)?,", ""),
    (r"\bnon-", "non "),
    (r"\byou're\b", "you are"),
    (r"[-=]>", " → "),
    (r"(?<=\d)x(?=\d)", " x "),
    (rf"(\d|\b(?:a|{'|'.join(_NUMBERS)})) (?:point|unit)s? of ", r"\1 "),
    (r"\b(his|he) or (?:her|she)\b", r"\1"),
)
_ICONS = re.compile(
    r"(\b(?:\d+|a|an|all|any|no|your|their|of|per|each|extra|more|additional) ?)?([\[{]\w+[\]}])(?: ?\2)*"
)
_WHEN = ("when ", "whenever ", "each time ", "every time ")
_MOMENT = re.compile("(?:when|whenever|at|after|before|each time|every time|the next time) ")
_USUAL = {
    **dict.fromkeys(("health", "hp", "hit points"), "health|hp|hit point|life"),
    **dict.fromkeys(("xp", "experience"), "xp|experience|experience point"),
    "gold": "gold piece|gp",
    "start of turn": "at the start of your turn|at the beginning of your turn|at the start of each of your turns"
    "|at the start of your next turn|at the beginning of your next turn|next turn",
    "end of turn": "at the end of your turn|at the end of each of your turns|at the end of this turn",
    "start of round": "at the start of each round|at the beginning of each round|at the start of the next round",
    "end of round": "at the end of each round|at the end of this round",
}
_USUAL_TIMES = {
    "end of turn": "this turn|until end of turn|until the end of the turn|until the end of this turn"
    "|until the end of your turn|for the rest of the turn|for the rest of this turn|for the rest of your turn",
    "start of turn": "until your next turn|until the start of your next turn",
    "end of round": "this round|until end of round|until the end of the round|for the rest of the round"
    "|until the end of this round|for the rest of this round",
    "end of fight": "this fight|this combat|until the end of the fight|until the end of combat|for the rest of combat",
}


@dataclass(frozen=True)
class Verb:
    """A game's own verb, which its `do_<name>` method plays. It is written "block 2", "2 block" or "suffer 2 block".

    It takes an `amount` or none, and one of its `nouns`, which may be left out if "" is among them. One that `lasts`
    may be given a time. One that `harms` is aimed like damage. A `shared` one is done once for the whole party.
    One for `cards` is written like "discard", and `cards_of(deed)` gives those that were picked.
    """

    name: str
    amount: bool = False
    nouns: Nouns = ()
    lasts: bool = False
    harms: bool = False
    shared: bool = False
    cards: bool = False


@dataclass(frozen=True, kw_only=True)
class Vocabulary:
    """A game's nouns. Each is a name, with any other ways to write it after bars: "gold|coin". Plurals are known.

    `vitals` are the counters that take damage, the usual one first. `values` can only be read, as "rank" or "hero" in
    "per hero", and `facts` can follow "if". `modifiers` are what a lasting "+1" may raise. `kinds` are of damage.
    `cards` are names or types of card. `triggers` are for `ctx.trigger`, `times` for `ctx.expire`, and `timings` are a
    card's own moments, for `play_effect(when=…)`. Of one that is both, "your next turn" waits for the trigger.
    A `bare` counter needs no verb: "3 Gold" is gained, and "2 Health"
    is dealt. The core's verbs that the game `lacks` are left to the players.
    `holders` are what a player has that can be given a counter, as in "Strength +2 to each hero". The game's `do_gain`,
    `do_lose` and `do_modify` must heed that. `own_words` lose the language's meaning, as where a "hero" is no player.

    `figures` are a card's numbers besides its cost, as in "its boost". `areas` measure distance, as "space" and "zone".
    A card is "worth" a `scored` counter at the timing "scoring". `synonyms` give the language's own words, as in
    "trash|scrap" and "d6|die".
    """

    counters: Nouns = ()
    vitals: Nouns = ()
    values: Nouns = ()
    facts: Nouns = ()
    modifiers: Nouns = ()
    conditions: Nouns = ()
    kinds: Nouns = ()
    tests: Nouns = ()
    names: Nouns = ()
    foes: Nouns = ()
    items: Nouns = ()
    cards: Nouns = ()
    decks: Nouns = ()
    tables: Nouns = ()
    triggers: Nouns = ()
    timings: Nouns = ()
    times: Nouns = ()
    verbs: tuple[Verb, ...] = ()
    bare: Nouns = ()
    lacks: Nouns = ()
    holders: Nouns = ()
    own_words: Nouns = ()
    figures: Nouns = ()
    areas: Nouns = ()
    scored: Nouns = ()
    synonyms: Nouns = ()

    def verb(self, name: str) -> Verb | None:
        """The game's own verb of this name."""
        return next((verb for verb in self.verbs if first(verb.name) == name), None)


def first(noun: str) -> str:
    """The name by which a reading gives it."""
    return noun.partition("|")[0]


def firsts(nouns: Nouns) -> list[str]:
    return list(dict.fromkeys(map(first, nouns)))


def words_of(sentence: str, vocabulary: Vocabulary) -> Iterator[Word]:
    """The longest noun is taken as one word."""
    phrases, longest = _phrases(vocabulary)
    same = _SAME | {
        way + s: first(noun) + s for noun in vocabulary.synonyms for way in noun.split("|") for s in ("", "s")
    }
    left = _split(_respelled(sentence, phrases))
    while left:
        size = next((size for size in range(min(longest, len(left)), 1, -1) if left[:size] in phrases), 1)
        spelled, nouns = " ".join(left[:size]), dict(phrases.get(left[:size], {}))
        spelled = same.get(spelled, spelled)
        if spelled in _NUMBERS or re.fullmatch("[0-9]{1,4}", spelled):
            nouns["NUMBER"] = str(_NUMBERS.index(spelled) if spelled in _NUMBERS else int(spelled))
        elif re.fullmatch(r"([1-9][0-9]?)?d[1-9][0-9]*(k[hl][1-9])?", spelled):
            nouns["DICE"] = spelled
        yield spelled, nouns
        left = left[size:]


def _split(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(re.sub("[−–—]", "-", fold(text)).replace("×", " x ").replace("'s", " 's")))


def _respelled(sentence: str, phrases: Phrases) -> str:
    """A row of a counter's icons is counted, and brackets that change nothing go."""

    def counted(icons: re.Match[str]) -> str:
        is_row = not icons[1] and "COUNTER" in phrases.get(_split(icons[2]), ())
        return f"{icons[0].count(icons[2])} {icons[2]}" if is_row else icons[0]

    text = _ICONS.sub(counted, fold(sentence))
    return reduce(lambda text, change: re.sub(change[0], change[1], text), _RESPELLINGS, text)


@lru_cache(maxsize=32)
def _phrases(words: Vocabulary) -> tuple[Phrases, int]:
    """A noun as the game spells it comes before another's plural or usual wording."""
    terminals = {
        "COUNTER": (*words.counters, *words.vitals),
        "VALUE": words.values,
        "FACT": words.facts,
        "MODIFIER": words.modifiers,
        "CONDITION": words.conditions,
        "KIND": words.kinds,
        "TEST": words.tests,
        "NAME": words.names,
        "FOE": words.foes,
        "ITEM": words.items,
        "CARD": words.cards,
        "HOLDER": words.holders,
        "DECK": words.decks,
        "TABLE": words.tables,
        "TRIGGER": (*words.triggers, *words.timings),
        "TIME": words.times,
        "FIGURE": words.figures,
        "AREA": words.areas,
        "VERB": tuple(verb.name for verb in words.verbs),
        "NOUN": tuple(noun for verb in words.verbs for noun in verb.nouns),
    }
    found: Phrases = {_split(way): {} for noun in words.synonyms for way in noun.split("|")[1:]}
    for terminal, nouns in terminals.items():
        usual = _USUAL_TIMES if terminal == "TIME" else _USUAL
        spellings = [(way, first(noun)) for noun in nouns for way in noun.split("|")]
        spellings += [(way, name) for name in firsts(nouns) for way in usual.get(fold(name), "").split("|")]
        spellings += [(said, name) for way, name in spellings for said in _in_full(fold(way), terminal)]
        if terminal == "TRIGGER":
            spellings += [(other, name) for way, name in spellings for other in _other_whens(fold(way))]
        if terminal != "NAME":
            spellings += [(form, name) for way, name in spellings if way for form in _forms(fold(way))]
        for way, name in spellings:
            found.setdefault(_split(way), {}).setdefault(terminal, name)
            if terminal == "TRIGGER" and _MOMENT.match(fold(way)):  # It needs no comma to be known for one.
                found[_split(way)].setdefault("MOMENT", name)
    return found, max(map(len, found), default=1)


def _in_full(way: str, terminal: str) -> tuple[str, ...]:
    """A game may declare "end of the scene", where its cards have "at" or "until" before that."""
    the = "the " * way.startswith(("start of ", "end of "))
    if terminal == "TIME" and (the or way.startswith("your next ")):
        return (f"until {the}{way}",)
    is_moment = terminal == "TRIGGER" and the and way not in _USUAL
    return (f"at the {way}", f"at the {way.replace('start', 'beginning', 1)}") if is_moment else ()


def _other_whens(way: str) -> list[str]:
    events = [way.removeprefix(when) for when in _WHEN if way.startswith(when)]
    return [when + event for event in events for when in (*_WHEN, "the next time ")]


def _forms(noun: str) -> tuple[str, ...]:
    if noun.endswith("s") and not noun.endswith("ss"):
        return noun[:-1], re.sub("(?<=[hsx])es$", "", noun), re.sub("ies$", "y", noun)
    return f"{noun}s", re.sub("(?<=[hsx])$", "es", noun), re.sub("y$", "ies", noun)
