"""The set-up, the hall and the claims, in words."""

from collections.abc import Iterable, Iterator

from rollkeep.api import REMOVED, Button, Section, bold, counted, listed, tally
from rollkeep_plugins.thunderstone.rules import dungeon
from rollkeep_plugins.thunderstone.state import PILES, Ctx, Kind
from rollkeep_plugins.thunderstone.tables import box
from rollkeep_plugins.thunderstone.tables.names import TOR, key

HEADINGS: dict[Kind, str] = {"hero": "Heroes", "village": "Village", "monster": "Monsters", "bearer": "Bearer"}


def setup_lines(ctx: Ctx) -> Iterator[str]:
    setup, older = ctx.state.setup, from_towers_of_ruin(ctx)
    marks = dict.fromkeys(older, TOR) | dict.fromkeys(setup.filled, " (random fill)")
    if setup.board:
        yield f"{bold('Board')}: {setup.board} side"
    for kind, heading in HEADINGS.items():
        yield f"{bold(heading)}: {', '.join(name + marks.get(name, '') for name in setup.of(kind))}"
    yield f"{bold('Treasures')}: {'in the dungeon deck' if setup.treasures else 'none'}"
    if older:
        yield "(ToR) cards come from Towers of Ruin."


def occupant(ctx: Ctx, rank: dungeon.Rank) -> str:
    bearer = " (the Bearer)" if dungeon.is_bearer(ctx, rank.monster) else ""
    return f"{bold(rank.monster)}{bearer}{f' with 💰 {listed(rank.hoard)}' if rank.hoard else ''}"


def hall_lines(ctx: Ctx) -> Iterator[str]:
    yield from (f"Rank {rank.number}: {occupant(ctx, rank)}" for rank in dungeon.hall(ctx))
    yield f"Dungeon deck: {counted(dungeon.cards_left(ctx), 'card')}"


def offer_to_name(ctx: Ctx, cards: Iterable[str]) -> Iterator[Section]:
    if unnamed := sorted(card for card in cards if card.rpartition(" ")[0] in ctx.state.setup.of("monster")):
        yield Section([f"Nobody has given {listed(unnamed)} a real name yet."], Button("Name a card", "cards rename"))


def claim_lines(ctx: Ctx) -> Iterator[str]:
    for seat in dict.fromkeys([*ctx.players, *(claim.seat for claim in ctx.state.claims)]):
        own = [claim for claim in ctx.state.claims if claim.seat == seat]
        treasures = tally(treasure for claim in own for treasure in claim.treasures)
        monsters = tally(claim.monster for claim in own) or "no monster"
        yield f"{bold(seat)} has beaten {monsters}{f', and taken 💰 {treasures}' if treasures else ''}."
    gone = {dungeon.LOST: "Treasures lost", dungeon.UNCLAIMED: "Unclaimed", REMOVED: "Monsters removed"}
    for place, heading in gone.items():
        if cards := dungeon.deck(ctx).cards(place):
            yield f"{heading}: {tally(cards)}"


def from_towers_of_ruin(ctx: Ctx) -> list[str]:
    known = set(map(key, box.towers_of_ruin(ctx)))
    return [name for kind in PILES for name in ctx.state.setup.of(kind) if key(name) in known]
