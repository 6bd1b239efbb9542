"""A Caravan Journey: its Events with their Food cost, and where it ends."""

from collections.abc import Iterator

from rollkeep.api import KEEPER, Action, Question, Reply, counted, menu, step
from rollkeep_plugins.shurax.card_kinds import CARAVAN_MASTER, EVENT
from rollkeep_plugins.shurax.rules.basics.roster import party_seats
from rollkeep_plugins.shurax.rules.basics.wording import APPLY_BY_HAND
from rollkeep_plugins.shurax.rules.events.decks import draw_event
from rollkeep_plugins.shurax.rules.overland.card_play import play_card, reveal
from rollkeep_plugins.shurax.rules.overland.visits import arrive
from rollkeep_plugins.shurax.rules.world import land
from rollkeep_plugins.shurax.rules.world.picking import pick_hex, pick_place
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.counters import FOOD
from rollkeep_plugins.shurax.state.overland import Caravan, OpenCard

_MOST_FOOD = 12


def questions(ctx: Ctx, caravan: Caravan) -> Iterator[Question]:
    prompt = f"The party travels with {caravan.master}'s Caravan."
    prompt += f" It owes {caravan.food} Food for {counted(caravan.events, 'Event')}." if caravan.events else ""
    yield Question(journey, prompt, by=party_seats(ctx))


@menu("caravan.journey")
def journey(ctx: Ctx) -> Iterator[Action]:
    caravan = ctx.state.overland.turn.caravan
    yield Action("Next Caravan Event", _travel_on)
    if caravan and caravan.events:
        yield Action("The Journey ends", _arrive, caravan.master)
        yield Action("Leave the Caravan", _leave, caravan.master)


def _travel_on(ctx: Ctx) -> Reply | None:
    if name := draw_event(ctx, "Caravan"):
        reveal(ctx, "event", name)
    ctx.then(tally_food, name=name)
    return None if name else Reply("The Caravan travels on.")


def _arrive(ctx: Ctx, master: str) -> Reply:
    cell = pick_hex(ctx, "Where does the party end up?")
    if not land.place_at(ctx, cell) and (place := pick_place(ctx)):
        land.mark(ctx, cell, place)  # Or the turn would end before the party could visit it.
    cost, reward = _alight(ctx, cell), ctx.cards.get(CARAVAN_MASTER, master).fields.get("reward")
    earned = f"{master}'s reward{f' ({reward})' if reward else ''} depends on the Vitals that they have left."
    return Reply(ctx.recap(f"The Caravan reaches {land.describe(ctx, cell)}."), cost, earned, APPLY_BY_HAND)


def _leave(ctx: Ctx, master: str) -> Reply:
    cost = _alight(ctx, pick_hex(ctx, "Where does the party end up?"))
    news = ctx.recap(f"The party leaves the Caravan at {land.describe(ctx, land.party_hex(ctx))}.")
    return Reply(news, f"{master} goes Home, and gives no reward.", cost)


def _alight(ctx: Ctx, cell: str) -> str:
    """End the Journey on this hex, and say what it cost."""
    turn = ctx.state.overland.turn
    food, turn.caravan = turn.caravan.food if turn.caravan else 0, None
    short = food + ctx.party.adjust(FOOD, -food)
    ctx.then(arrive, is_new=cell != land.party_hex(ctx))
    land.put_party(ctx, cell)
    return f"Its Events cost {food} Food{f', and the party is {short} short' if short else ''}."


@step("caravan.food")
def tally_food(ctx: Ctx, name: str) -> None:
    turn = ctx.state.overland.turn
    if turn.caravan is None:
        return
    if name:
        food = ctx.cards.ask(EVENT, name, "food").number("food")
        ctx.then(play_card, kind="event", name=name)
    else:
        prompt = "Draw a Caravan Event. How much Food does it cost the party?"
        food = int(ctx.choose("food", prompt, map(str, range(_MOST_FOOD + 1)), by=KEEPER))
        turn.card = OpenCard("event")
    turn.caravan.events += 1
    turn.caravan.food += food
    ctx.tell(f"This Event costs {food} Food, to be paid when the Journey ends.")
