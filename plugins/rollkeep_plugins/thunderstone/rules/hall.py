"""The ways out of the hall, and refilling it."""

from collections.abc import Iterator

from rollkeep.api import REMOVED, Action, Reply, menu
from rollkeep_plugins.thunderstone.rules import dungeon, views
from rollkeep_plugins.thunderstone.state import Ctx
from rollkeep_plugins.thunderstone.tables import box


def card_effects(ctx: Ctx, why_not: str = "") -> Iterator[Action]:
    yield Action("Send a monster away", monsters_to_send, prompt="Which monster leaves the hall?", why_not=why_not)
    yield Action("Swap two monsters", monsters_to_swap, prompt="Which monster moves?", why_not=why_not)


@menu("hall.send")
def monsters_to_send(ctx: Ctx) -> Iterator[Action]:
    for foe in dungeon.hall(ctx):
        yield Action(foe.label, destinations, foe.number, prompt=f"Where does {foe.monster} go?")


@menu("hall.send_to")
def destinations(ctx: Ctx, rank: int) -> Iterator[Action]:
    yield Action("Under the deck", send_away, rank, dungeon.UNDER)
    yield Action("Out of the game", send_away, rank, REMOVED)


def send_away(ctx: Ctx, rank: int, to: str) -> Reply:
    foe = dungeon.at(ctx, rank)
    dungeon.lose_hoard(ctx, foe, monster_to=to)
    return refill(ctx, f"{foe.monster} {'goes under the deck' if to == dungeon.UNDER else 'leaves the game'}.")


@menu("hall.swap")
def monsters_to_swap(ctx: Ctx) -> Iterator[Action]:
    for foe in dungeon.hall(ctx):
        yield Action(foe.label, partners, foe.number, prompt=f"Which does {foe.monster} change places with?")


@menu("hall.swap_with")
def partners(ctx: Ctx, rank: int) -> Iterator[Action]:
    for other in dungeon.hall(ctx):
        why_not = "Name two different ranks." if other.number == rank else ""
        yield Action(other.label, swap, rank, other.number, why_not=why_not)


def swap(ctx: Ctx, rank: int, other: int) -> Reply:
    first, second = dungeon.at(ctx, rank), dungeon.at(ctx, other)
    for source, to in ((first.place, "aside"), (second.place, first.place), ("aside", second.place)):
        dungeon.deck(ctx).move_all(source, to)
    return refill(ctx, f"{first.monster} and {second.monster} change places.")


def refill(ctx: Ctx, headline: str) -> Reply:
    """Refill the hall and tell of the newcomers. Where the hall is all that the bot keeps, it is shown whole."""
    newcomers = dungeon.refill(ctx)
    arrivals = (f"{views.occupant(ctx, rank)} enters the hall at rank {rank.number}." for rank in newcomers)
    for line in arrivals if ctx.keeps_board else views.hall_lines(ctx):
        ctx.note(line)
    if any(rank.hoard for rank in newcomers):
        ctx.note("💰 marks a hoard. Its text above the bold line counts as its monster's.")
    glossary = box.rows(ctx, "glossary")
    for monster in dict.fromkeys(rank.monster for rank in newcomers if rank.monster in glossary):
        ctx.note(f"📖 {monster}: {glossary[monster].note}")
    ctx.cards.show(*(card for rank in newcomers for card in (rank.monster, *rank.hoard)))
    if dungeon.hall(ctx) and dungeon.bearer_is_out(ctx):
        then = "This is the last turn." if ctx.keeps_board else "Your core rules say whether that ends the game."
        where = "has reached rank 1" if dungeon.is_bearer(ctx, dungeon.hall(ctx)[0].monster) else "is gone"
        ctx.note(ctx.recap(f"The Bearer {where}. {then}", major=True))
    ctx.show_questions()
    return Reply(ctx.recap(headline, major=True), *views.offer_to_name(ctx, [rank.monster for rank in newcomers]))
