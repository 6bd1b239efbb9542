"""The move that opens each week, where the world map is on the group's table."""

from collections.abc import Iterator

from rollkeep.api import Action, Reply, menu
from rollkeep_plugins.hoplomachus.rules import combat, events, journey, map_travel
from rollkeep_plugins.hoplomachus.settings import PRECEDENCE
from rollkeep_plugins.hoplomachus.state import ACTS, REGIONS, WHICH, Ctx, follows_rivals


@menu("week.land")
def land(ctx: Ctx) -> Iterator[Action]:
    state = ctx.state
    first = (ACTS - 1) * state.act_length + 1
    too_soon = f"{state.scion} cannot be faced before Act IV, which begins in week {first}." * (state.act < ACTS)
    yield Action("Sport", combat.start_event, "sport")
    yield Action("Bloodshed", combat.start_event, "bloodshed")
    yield Action("Opportunity", journey.accept_opportunity)
    yield Action("Primus", challenge, why_not="" if state.unbeaten else "Every primus is beaten.")
    yield Action("Scion", combat.start_scion, why_not=too_soon)
    yield Action("Spectate", stands, prompt="Where?")
    yield Action("No event", journey.pass_week)
    yield Action("New region", _cross_border)
    if ctx.keeps_board:
        yield Action(map_travel.USE_MAP, map_travel.put_hero)


@menu("week.stands")
def stands(ctx: Ctx) -> Iterator[Action]:
    for deck in (deck for deck in events.DECKS if deck != "primus"):
        yield Action(f"Spectate at {deck.title()}", journey.spectate, deck)
    advice = f"{PRECEDENCE.name} can change that." if ctx.state.modules.rivals else "The Rivals would allow it."
    why_not = "" if follows_rivals(ctx) else f"You may land on a capital only to fight there. {advice}"
    yield Action("Spectate at capital", journey.spectate, "primus", why_not=why_not)


def challenge(ctx: Ctx) -> Reply:
    return combat.start_primus(ctx, ctx.choose(WHICH, "Which primus?", ctx.state.unbeaten))


def _cross_border(ctx: Ctx) -> Reply:
    others = [region for region in REGIONS if region != ctx.state.region]
    return journey.enter(ctx, ctx.choose(WHICH, "Which region?", others))
