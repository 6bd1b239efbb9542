"""The abilities of a revealed hand. Each copy of a card has each of them once a turn, unless it may repeat."""

from collections.abc import Iterator

from rollkeep.api import Action, Card, Reply, listed
from rollkeep_plugins.thunderstone import card_kinds, card_text
from rollkeep_plugins.thunderstone.card_text import TROPHY, Clauses
from rollkeep_plugins.thunderstone.rules import decks
from rollkeep_plugins.thunderstone.state import Ctx

_SHORT = {"": "Trait", "village/dungeon": "Ability"}
_IN_THE_HALL = {"monster": ("battle", "aftermath", "spoils"), "treasure": ("battle", "aftermath")}
"""The headings that were for the fight against such a card."""


def actions(ctx: Ctx) -> Iterator[Action]:
    for card, unused in _unused(ctx):
        for heading, number in unused:
            which = f" ({_SHORT.get(heading, heading.title().partition(' ')[0])}{f' {number + 1}' * bool(number)})"
            label = f"Use {card.name}{which if unused[1:] or heading == TROPHY else ''}"
            yield Action(label, use, card.name, heading, number, harmless=heading == TROPHY)


def owed(ctx: Ctx) -> str:
    """A Trophy effect must be played. Only other abilities may come before it."""
    due = [card.name for card, unused in _unused(ctx) if any(heading == TROPHY for heading, _ in unused)]
    return f"The Trophy effect of {listed(due)} is still to be played." if due else ""


def use(ctx: Ctx, name: str, heading: str, number: int) -> Reply:
    card = card_kinds.card(ctx, name)
    if not heading.startswith("repeat"):
        ctx.state.turn.used.setdefault(name, []).append(f"{heading} {number}")
    clauses = _abilities(ctx, card, heading)[number]
    ctx.play_effect(card=card, hero=ctx.state.seat, only=clauses)
    return Reply(f"{ctx.state.seat} uses {name}.")


def forget(ctx: Ctx, name: str, *, strongest: bool = False) -> None:
    """A copy has left the hand. It counts as a used one and the weakest, so the others keep what they have."""
    used, boosts = ctx.state.turn.used.get(name, []), ctx.state.turn.strength.get(name, [])
    for ability in set(used):
        used.remove(ability)
    if strongest:
        del boosts[:1]
    del boosts[decks.held(ctx, ctx.state.seat).count(name) :]


def _unused(ctx: Ctx) -> Iterator[tuple[Card, list[tuple[str, int]]]]:
    turn, held = ctx.state.turn, decks.held(ctx, ctx.state.seat)
    here = [] if turn.fought else ["", str(turn.place), "village/dungeon", f"repeat {turn.place}"]
    here += ["aftermath"] if turn.fought else ["battle"] if turn.place == "dungeon" else []
    headings = [*here, *["spoils"] * turn.won, TROPHY]
    for card in (card for card in card_kinds.cards(ctx, sorted(set(held))) if card_text.reading(ctx, card).clauses):
        every = ((heading, number) for heading in headings for number in range(len(_abilities(ctx, card, heading))))
        used = turn.used.get(card.name, [])
        yield card, [(heading, n) for heading, n in every if used.count(f"{heading} {n}") < held.count(card.name)]


def _abilities(ctx: Ctx, card: Card, heading: str) -> list[Clauses]:
    if heading in _IN_THE_HALL.get(card.kind.name, ()):
        return []
    return card_text.under(ctx, card, heading) if heading else list(filter(None, [card_text.without_heading(card)]))
