"""The Event phase: what the party may do at the place where its move ended."""

from collections.abc import Iterator
from fractions import Fraction

from rollkeep.api import KEEPER, Action, Question, Reply, menu, step
from rollkeep_plugins.shurax.rules.basics.dice import D10
from rollkeep_plugins.shurax.rules.basics.roster import party_seats
from rollkeep_plugins.shurax.rules.basics.vitals import living
from rollkeep_plugins.shurax.rules.basics.wording import proposal
from rollkeep_plugins.shurax.rules.bosses.banneki import ambush
from rollkeep_plugins.shurax.rules.bosses.record import ASTONAL, BANNEKI, MONSTROSITY, is_armed
from rollkeep_plugins.shurax.rules.combat.boss_fights import face
from rollkeep_plugins.shurax.rules.events.decks import draw_event
from rollkeep_plugins.shurax.rules.events.encounters import pick_boss
from rollkeep_plugins.shurax.rules.overland.caravan_masters import join_caravan
from rollkeep_plugins.shurax.rules.overland.card_play import play_card, reveal
from rollkeep_plugins.shurax.rules.pyramid.entry import enter_pyramid
from rollkeep_plugins.shurax.rules.world import exalted, land
from rollkeep_plugins.shurax.rules.world.harvest import harvest
from rollkeep_plugins.shurax.rules.world.picking import pick_hero
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.overland import OpenCard

_MATCHES, _CERTAIN_FROM = "It matches ours", 9


@step("overland.event")
def event_phase(ctx: Ctx) -> None:
    turn = ctx.state.overland.turn
    has_moved = turn.origin != land.party_hex(ctx)
    if has_moved and land.place_at(ctx, turn.origin) == land.VILLAGE and ctx.state.exalted.faction == "Faders":
        ctx.tell(exalted.faders(ctx).headline)
    if turn.pace == "camp" and land.here(ctx) == land.REMNANT:
        ctx.tell("Camping in a Remnant with no Crystal Tower draws the Monstrosity.")
        face(ctx, MONSTROSITY)
    ctx.then(arrive, is_new=has_moved)


@step("overland.arrive")
def arrive(ctx: Ctx, is_new: bool) -> None:
    place = land.here(ctx)
    ctx.state.overland.turn.visiting = has_business(ctx)
    if is_new and place in land.CITIES:
        if place == "Phorora" and ctx.state.exalted.faction == "Agra":
            ctx.tell(f"You are Exalted with the Agra, so {exalted.FACTION_ABILITIES['Agra']}.")
        if is_armed(ctx, BANNEKI) and not ctx.state.bosses.ambush:
            ctx.then(risk_ambush, city=place)


@step("overland.banneki")
def risk_ambush(ctx: Ctx, city: str) -> None:
    distances = {str(points): f"{points} away" for points in range(_CERTAIN_FROM + 1)}
    options = {_MATCHES: _MATCHES, **distances, "0": "Neutral", str(_CERTAIN_FROM): f"{_CERTAIN_FROM} or more"}
    odds = {points: Fraction(_CERTAIN_FROM - int(points), D10.sides) for points in distances}
    prompt = f"How many Reputation points are you from neutral with {city}? "
    prompt += "A percentage is the chance that Banneki does not ambush you."
    known = ctx.state.exalted.distances.get(city, "")
    picked = known if known in options else ctx.choose("distance", prompt, options, by=KEEPER, chances=odds)
    ctx.state.exalted.distances[city] = picked
    standing = {_MATCHES: f"matches {city}'s", "0": f"with {city} is neutral"}
    ctx.tell(f"The party's Reputation {standing.get(picked, f'with {city} is {options[picked]} from neutral')}.")
    if picked == known:
        ctx.tell("If that has changed, open /play and tap The party, Fame and deeds.")
    rolled = ambush(ctx, 0 if picked == _MATCHES else int(picked), matches=picked == _MATCHES)
    ctx.tell(rolled.headline, **rolled.data)


def questions(ctx: Ctx) -> Iterator[Question]:
    prompt = f"The party is at {land.describe(ctx, land.party_hex(ctx))}. What does it do?"
    yield Question(visit, prompt, by=party_seats(ctx), arguments={"turn": ctx.state.turn})


@menu("overland.visit")
def visit(ctx: Ctx, turn: int) -> Iterator[Action]:
    yield from _business(ctx)
    yield Action("End the turn", _leave, harmless=True)


def has_business(ctx: Ctx) -> bool:
    return any(_business(ctx))


def _business(ctx: Ctx) -> Iterator[Action]:
    place, state = land.here(ctx), ctx.state
    if state.bosses.captive:
        return
    if place in (*land.CITIES, land.OASIS, land.VILLAGE, land.SITE):
        yield Action("Draw an Event", _draw_event)
    if place in (*land.CITIES, land.CARAVANSARY):
        yield Action("Join a Caravan", join_caravan)
    is_untried = place not in state.exalted.abilities and state.exalted.tested_on_turn != state.turn
    if state.exalted.city == place and is_untried:
        yield Action("Exalted test", _take_exalted_test)
    if place == land.VILLAGE:
        yield Action("Face Astonal", _face, ASTONAL)
    if place == land.TOWER:
        yield Action("Harvest", _harvest)
    if place == land.LAIR:
        yield Action("Face the Boss", _face, "")
    if place == land.BLACK_PYRAMID and state.overland.turn.pace == "camp":
        yield Action("Enter the Black Pyramid", _enter_pyramid)


def _draw_event(ctx: Ctx) -> Reply | None:
    place = land.here(ctx)
    if name := draw_event(ctx, place):
        reveal(ctx, "event", name)
        ctx.then(play_card, kind="event", name=name)
        return None
    ctx.state.overland.turn.card = OpenCard("event")
    return Reply(f"Play {place}'s Event." if place in land.CITIES else f"Play the Event for this {place.title()}.")


def _take_exalted_test(ctx: Ctx) -> Reply:
    return exalted.exalted_test(ctx, pick_hero(ctx, living(ctx), "Who takes the tests?"))


def _harvest(ctx: Ctx) -> Reply:
    ctx.then(harvest, tower=land.party_hex(ctx))
    return proposal(ctx, "harvest the Crystal Tower")


def _face(ctx: Ctx, boss: str) -> Reply:
    boss = boss or pick_boss(ctx, by=KEEPER)
    ctx.state.overland.turn.visiting = False
    face(ctx, boss)
    return Reply(f"The party faces {boss}.")


def _enter_pyramid(ctx: Ctx) -> Reply:
    ctx.state.overland.turn.visiting = False
    ctx.then(enter_pyramid)
    return Reply("The party breaks camp, and makes for the Black Pyramid.")


def _leave(ctx: Ctx) -> Reply:
    ctx.state.overland.turn.visiting = False
    return Reply(f"The party is done at {land.describe(ctx, land.party_hex(ctx))}.")
