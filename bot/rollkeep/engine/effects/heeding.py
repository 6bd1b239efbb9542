"""Which parts of a clause a verb's method takes into account. Words with any other part are left to the players."""

from collections.abc import Callable
from dataclasses import fields
from typing import Any, TypeVar

from rollkeep.model.effects.clauses import CARD_VERBS, DECK, DISCARDS, HAND, Clause
from rollkeep.model.effects.vocabulary import Verb

Method = TypeVar("Method", bound=Callable[..., Any])
_GROUPS = {
    "cards": ("what", "but", "limit", "price", "how", "deck", "source", "to", "ordered"),
    "until": ("until", "rounds"),
}
_USUAL: dict[str, dict[str, str]] = {
    "draw": {"how": "top", "source": DECK, "to": HAND},
    "discard": {"source": HAND, "to": DISCARDS},
    "destroy": {"source": HAND},
    "take": {"to": DISCARDS},
    "buy": {"to": DISCARDS},
}


def heeds(*parts: str, **values: str) -> Callable[[Method], Method]:
    """Say which fields of its Clause a game's `do_<verb>` method plays: with any value, or with just this one.

    Without it, the method is given only an amount, a target and a noun, as in "draw 2 cards" or "discard a card".
    "cards" is every field that says which cards go where, for a method that hands on to the core's.
    """

    def mark(method: Method) -> Method:
        vars(method)["heeds"] = parts, values
        return method

    return mark


def is_heeded(clause: Clause, method: object, *, is_cores: bool, own: Verb | None) -> bool:
    """The core's methods know all but a game's `kinds` and `holders`. A game's own Verb has said what it takes."""
    parts, values = getattr(method, "heeds", ((), dict[str, str]()))
    is_for_cards = clause.verb in CARD_VERBS or bool(own and own.cards)
    known = ["verb", "amount", "who", *parts, *["what"] * (not is_for_cards)]
    known += ["until", "cards" if is_for_cards else "how"] if is_cores or own else []
    known = [name for part in known for name in _GROUPS.get(part, (part,))]
    usual = _USUAL.get(clause.verb, {})
    return all(
        getattr(clause, each.name) in (each.default, usual.get(each.name, ""), values.get(each.name, ""))
        for each in fields(clause)
        if each.name not in known
    )
