"""Laying out a Chamber Map by tapping. The draft travels from step to step as its codes."""

from rollkeep.api import Field, Question, Reply, step
from rollkeep_plugins.shurax.rules.basics.roster import box_seats
from rollkeep_plugins.shurax.rules.basics.wording import sentence
from rollkeep_plugins.shurax.rules.pyramid.known_maps import load_map, remember_map
from rollkeep_plugins.shurax.rules.pyramid.maps import read_map, read_reward, write_map
from rollkeep_plugins.shurax.rules.pyramid.naming import ask_passage, describe, read_name, which_chamber
from rollkeep_plugins.shurax.rules.pyramid.picture import KEY, route_picture
from rollkeep_plugins.shurax.rules.pyramid.play import ask_keeper
from rollkeep_plugins.shurax.settings import CHAMBERS
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.pyramid import Route

NOW, LATER, REDO, KEEP = "now", "later", "redo", "keep"


def prepare_map(ctx: Ctx, card: str, then: str) -> None:
    """Offer to lay out what is not known of a map, and go on to the step `then(card, codes)`."""
    ctx.tell(f"The party draws {card}.")
    route = load_map(ctx, card)
    if _first_unknown(route):
        ctx.then(offer_layout, card=route.card, codes=write_map(route), then=then)
    else:
        ctx.then(then, card=route.card, codes=write_map(route))


def drafted(ctx: Ctx, card: str, codes: str) -> Route:
    route = read_map(codes, ctx.setting(CHAMBERS))
    route.card = card
    return route


@step("pyramid.offer_layout")
def offer_layout(ctx: Ctx, card: str, codes: str, then: str) -> None:
    route = drafted(ctx, card, codes)
    known = sum(chamber.is_known for chamber in route.chambers)
    prompt = f"I know {known or 'none'} of the {route.last} Chambers of {card}. When will you name the rest?"
    options = {LATER: "Name each on arrival", NOW: "Lay it out now"}
    if ask_keeper(ctx, "when", prompt, options) == NOW:
        ctx.tell("Lay it out now, one Chamber at a time. This server remembers it.")
        ctx.then(lay_out, card=card, codes=codes, then=then, number=_first_unknown(route))
    else:
        ctx.then(then, card=card, codes=codes)


@step("pyramid.lay_out")
def lay_out(ctx: Ctx, card: str, codes: str, then: str, number: int) -> Reply:
    route, by = drafted(ctx, card, codes), box_seats(ctx)
    others = {LATER: "Name the rest on arrival"} | ({REDO: f"Redo Chamber {number - 1}"} if number > 1 else {})
    name, answer = ctx.ask_any(
        which_chamber(ctx, "chamber", f"What is Chamber {number} of {route.last}?", by),
        Question("other", "You can also stop here, or go back.", others, by=by, fact=True, waits=False),
    )
    if answer == LATER:
        remember_map(ctx, route)
        ctx.then(then, card=card, codes=codes)
        return Reply("The rest of the map is named on arrival.")
    if name == "other":
        ctx.then(lay_out, card=card, codes=codes, then=then, number=number - 1)
        return Reply(f"Chamber {number - 1} was entered as “{describe(ctx, route.chambers[number - 2])}”.")
    chamber = route.chambers[number - 1] = read_name(ctx, answer)
    if chamber.skill:
        chamber.passage = ask_passage(ctx, number, route.last) if chamber.skill == "explore" else 0
    noted = sentence(f"Chamber {number} is noted: {describe(ctx, chamber)}")
    if following := _first_unknown(route):
        ctx.then(lay_out, card=card, codes=write_map(route), then=then, number=following)
        return Reply(noted)
    ctx.then(review, card=card, codes=write_map(route), then=then)
    return Reply(noted, route_picture(route, card, with_party=False), KEY)


@step("pyramid.review_layout")
def review(ctx: Ctx, card: str, codes: str, then: str) -> Reply:
    route, by = drafted(ctx, card, codes), box_seats(ctx)
    box = Field("reward", "The vault reward, if you know it", route.vault_reward, required=False, example="5 Gold")
    numbers = {str(n): f"{n} {describe(ctx, chamber)}" for n, chamber in enumerate(route.chambers, 1)}
    name, answer = ctx.ask_any(
        Question(KEEP, "Does this picture match the Chamber Map?", ["Keep this map"], by=by, fields=[box], fact=True),
        Question(REDO, "If not, pick the Chamber that is wrong.", numbers, by=by, fact=True, waits=False),
    )
    if name == REDO:
        ctx.then(lay_out, card=card, codes=codes, then=then, number=int(answer))
        return Reply(f"Chamber {numbers[answer]} was wrong, so it is entered again.")
    route.vault_reward = read_reward(answer["reward"] or "")
    remember_map(ctx, route)
    ctx.then(then, card=card, codes=write_map(route))
    return Reply(f"{card} is in this server's card library.")


def _first_unknown(route: Route) -> int:
    return next((number for number, chamber in enumerate(route.chambers, 1) if not chamber.is_known), 0)
