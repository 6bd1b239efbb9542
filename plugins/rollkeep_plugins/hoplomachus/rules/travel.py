"""The move that opens each week: on the group's own world map, or on ours, whose spots are entered on the way."""

from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from rollkeep.api import KEEPER, Action, Field, Question, Refusal, Reply, menu
from rollkeep_plugins.hoplomachus.card_kinds import SPOT
from rollkeep_plugins.hoplomachus.rules import combat, events, journey, views, world, world_pictures
from rollkeep_plugins.hoplomachus.rules.world import Spot, World
from rollkeep_plugins.hoplomachus.state import ACTS, MAX_NAME, REGIONS, WHICH, Ctx, EventDeck, follows_rivals, movers

USE_MAP, MOST_OFFERED = "Use the world map", 200


def question(ctx: Ctx) -> Question:
    state = ctx.state
    if state.modules.boots:
        spots = "1 spot" if state.pad.navigation == 1 else f"1 to {state.pad.navigation} spots"
        warning = f" This is your last chance to face {state.scion}." if state.week >= state.last_week else ""
        how = f"Travel {spots}, without turning back.{warning}"
    else:
        ends_act = state.week % state.act_length == 0 and state.act < ACTS
        how = "The act ends with a primus." if ends_act else "Travel as your core rulebook says."
    return Question(go if state.spot else land, f"{views.date(ctx)}. {how} Where do you land?", by=movers(ctx))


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
    yield Action("Spectate", stands, prompt="Where do you spectate?")
    yield Action("No event", journey.end_week)
    yield Action("New region", _cross_border)
    if ctx.keeps_board:
        yield Action(USE_MAP, put_hero)


@menu("week.stands")
def stands(ctx: Ctx) -> Iterator[Action]:
    for deck in (deck for deck in events.DECKS if deck != "primus"):
        yield Action(f"Spectate at {deck.title()}", journey.spectate, deck)
    advice = "/campaign set can let The Rivals decide." if ctx.state.modules.rivals else "The Rivals would allow it."
    why_not = "" if follows_rivals(ctx) else f"You may land on a capital only to fight there. {advice}"
    yield Action("Spectate at capital", journey.spectate, "primus", why_not=why_not)


def challenge(ctx: Ctx) -> Reply:
    return combat.start_primus(ctx, ctx.choose(WHICH, "Which primus do you challenge?", ctx.state.unbeaten))


def _cross_border(ctx: Ctx) -> Reply:
    others = [region for region in REGIONS if region != ctx.state.region]
    return journey.enter(ctx, ctx.choose(WHICH, "Which region do you enter?", others))


@menu("week.go")
def go(ctx: Ctx) -> Iterator[Action]:
    known = World(ctx)
    spots = [known[name] for name in world.within_reach(ctx, known)]
    moves = [Action(f"Go to {_signpost(ctx, spot)}", _go_to, spot) for spot in spots if world.can_take_part(ctx, spot)]
    if any(world.can_spectate(ctx, spot) for spot in spots):
        moves.append(Action("Spectate", _spectate))
    moves += [Action(f"Describe {spot.name}", _add_to_map, spot) for spot in spots if not spot.is_entered]
    stuck = "There is nowhere to land, so the week passes (our default)."
    yield from moves or [Action("Let the week pass", journey.end_week, stuck)]
    yield Action("Put the hero elsewhere", put_hero)


def _go_to(ctx: Ctx, spot: Spot) -> Reply:
    known = World(ctx)
    harbors = [each.name for each in known.entered if each.event == spot.event == "Harbor" and each.name != spot.name]
    voyages = {harbor: f"Sail to {harbor}" for harbor in harbors}
    port = ctx.choose("harbor", f"What do you do at {spot.name}?", {spot.name: "Stay"} | voyages)
    is_challenge = spot.event == "Capital"
    primus = ctx.choose("primus", "Whose capital is it?", world.primuses_at(ctx, spot.region)) if is_challenge else ""
    _travel(ctx, known, world.within_reach(ctx, known)[spot.name])
    if port in voyages:
        _arrive(ctx, known[port])
        return journey.end_week(ctx, f"{ctx.state.pad.hero} sails to {port}, which ends the week (our default).")
    match spot.event:
        case "Sport" | "Bloodshed":
            return combat.start_event(ctx, "sport" if spot.event == "Sport" else "bloodshed")
        case "Opportunity":
            return journey.accept_opportunity(ctx)
        case "Capital":
            next(each for each in ctx.state.primuses if each.name == primus).region = spot.region
            return combat.start_primus(ctx, primus)
        case "Scion":
            return combat.start_scion(ctx)
    return journey.end_week(ctx)


def _spectate(ctx: Ctx) -> Reply:
    known = World(ctx)
    routes = world.within_reach(ctx, known)
    stands = {name: _signpost(ctx, known[name]) for name in routes if world.can_spectate(ctx, known[name])}
    spot = known[ctx.choose(WHICH, "Where do you spectate?", stands)]
    _travel(ctx, known, routes[spot.name])
    return journey.spectate(ctx, cast(EventDeck, "primus" if spot.is_capital else spot.event.lower()))


def _add_to_map(ctx: Ctx, spot: Spot) -> Reply:
    spot = _describe(ctx, spot)
    return Reply(f"{spot.name} is now on the map ({spot.event}, {spot.region}).", *world_pictures.around_hero(ctx))


def put_hero(ctx: Ctx) -> Reply | None:
    """At the start, or where a card or a harbor sends the hero. It spends no week."""
    spots = [Action(_signpost(ctx, spot), _put_at, spot) for spot in World(ctx).entered[:MOST_OFFERED]]
    spots.append(Action("Another spot", _put_at_another))
    return ctx.choose_action("known spot", "Where does your hero stand?", spots, fact=True)


def _put_at(ctx: Ctx, spot: Spot) -> Reply:
    _arrive(ctx, spot if spot.is_entered else _describe(ctx, spot))
    return Reply(ctx.recap(f"{ctx.state.pad.hero} is at {spot.name}."), *world_pictures.around_hero(ctx))


def _put_at_another(ctx: Ctx) -> Reply:
    prompt = "Where does your hero stand? Give each spot a short name of your own, such as K1 for Kunlun's first."
    typed: str = ctx.fill_in("spot", prompt, "Name the spot", [Field("name", "The spot", example="K1")])["name"]
    if world.spot_names(typed) != [typed] or len(typed) > MAX_NAME:
        raise Refusal(f"Name one spot, with no comma or semicolon, in at most {MAX_NAME} characters.")
    return _put_at(ctx, World(ctx)[typed])


def _signpost(ctx: Ctx, spot: Spot) -> str:
    return f"{spot.name} · {spot.as_seen_from(ctx.state.region)}"


def _travel(ctx: Ctx, known: World, route: list[str]) -> None:
    ctx.say(ctx.recap(f"{ctx.state.pad.hero} travels {' → '.join(route)}."))
    for name in route[1:]:
        _arrive(ctx, known[name], came_from=ctx.state.spot)


def _arrive(ctx: Ctx, spot: Spot, came_from: str | None = None) -> None:
    ctx.state.spot, ctx.state.came_from = spot.name, came_from
    if spot.region:
        journey.enter(ctx, spot.region)


def _describe(ctx: Ctx, spot: Spot) -> Spot:
    event, region, paths = SPOT.fields
    region = replace(region, default=spot.region or ctx.state.region or "")
    fields = [replace(event, default=spot.event), region, replace(paths, default=", ".join(spot.paths))]
    prompt = f"What is at {spot.name} on your board? This server is asked only once."
    given = ctx.fill_in(f"spot {spot.name}", prompt, f"Enter {spot.name}", fields, by=KEEPER)
    if any(len(name) > MAX_NAME for name in world.spot_names(given["paths"])):
        raise Refusal(f"A spot's name has at most {MAX_NAME} characters.")
    ctx.cards.remember(SPOT, spot.name, **given)
    return World(ctx)[spot.name]
