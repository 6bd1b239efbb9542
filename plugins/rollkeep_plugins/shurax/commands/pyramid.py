"""/pyramid: beginning an expedition, its map, and one Chamber on its own. The rest is played with buttons."""

from typing import Annotated

from rollkeep.api import Button, File, Option, Refusal, Reply, command
from rollkeep_plugins.shurax import setup
from rollkeep_plugins.shurax.board.pyramid import picture, standing, whereabouts
from rollkeep_plugins.shurax.rules.basics.missing import start_once
from rollkeep_plugins.shurax.rules.basics.party_size import mention_size
from rollkeep_plugins.shurax.rules.combat.boss_fights import require_no_fight
from rollkeep_plugins.shurax.rules.pyramid import crossroads, maps
from rollkeep_plugins.shurax.rules.pyramid.chambers import end_lone_chamber, offer_to_roll_again, plan_chamber
from rollkeep_plugins.shurax.rules.pyramid.crossroads import drop_unfinished, is_in_chamber, name_chamber
from rollkeep_plugins.shurax.rules.pyramid.entry import begin_expedition, enter_pyramid
from rollkeep_plugins.shurax.rules.pyramid.known_maps import find_map, stored_names
from rollkeep_plugins.shurax.rules.pyramid.naming import TYPES
from rollkeep_plugins.shurax.rules.pyramid.picture import KEY
from rollkeep_plugins.shurax.rules.pyramid.play import chamber_over
from rollkeep_plugins.shurax.rules.pyramid.rewards import store_vault_reward
from rollkeep_plugins.shurax.rules.world.calling import is_rival, require_heroes_side
from rollkeep_plugins.shurax.rules.world.land import has_map
from rollkeep_plugins.shurax.rules.world.villain import awaits_the_ravager, catch_up
from rollkeep_plugins.shurax.settings import CHAMBERS
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.pyramid import GALLERIES, Chamber, Expedition, Kind, Route, Skill

_MAP = "A kept map's name, or codes such as: T Hn He>6 Cx E V G4! ?"
MapText = Annotated[str | None, Option(_MAP, length=maps.MAX_TEXT, suggest=lambda ctx, _: stored_names(ctx))]
MapFile = Annotated[File | None, "A text file of those codes."]


@command("pyramid enter", kind="setup", joins=True)
def enter(
    ctx: Ctx,
    map: MapText = None,
    file: MapFile = None,
    restart: Annotated[bool, "Give up the expedition under way, and begin anew."] = False,
) -> Reply:
    """Enter the Black Pyramid, or come back to it. With no map, you name each Chamber on arrival."""
    if ctx.state.is_being_set_up:
        raise Refusal("The game is still being set up. /play shows what is left to do.")
    _refuse_the_ravager(ctx)
    setup.go_on_or_begin(ctx, restart=restart)
    route = _given_map(ctx, map, file, ctx.setting(CHAMBERS))
    expedition = ctx.state.pyramid.expedition
    if expedition and restart and not ctx.may_correct:
        raise Refusal("Only the GM can restart an expedition.")
    if expedition and not restart and (expedition.inside or route):
        raise Refusal(
            "An expedition is under way. /pyramid resume goes on with it, /pyramid map corrects its map, "
            "and the GM may begin anew with restart:true."
        )
    if expedition and restart:
        ctx.require_consent("give up the expedition, and begin anew")
    drop_unfinished(ctx)
    if has_map(ctx) and not (route or restart):
        require_no_fight(ctx)
        return start_once(ctx, enter_pyramid)
    if expedition and not restart:
        return resume(ctx)
    if awaits_the_ravager(ctx):
        raise Refusal(f"A Villain phase comes first. {ctx.state.ravager.seat} plays it with /ravager phase.")
    require_no_fight(ctx)
    if not catch_up(ctx):
        return Reply("A fight comes first. After it, use /pyramid enter again.")
    begin_expedition(ctx, route or maps.blank_map(ctx.setting(CHAMBERS)))
    if route is None:
        ctx.say("Draw a Chamber Map, and name each Chamber as you reach it. /pyramid map takes it all at once.")
    return Reply("")


@command("pyramid resume", kind="view")
def resume(ctx: Ctx) -> Reply:
    """Show the open questions again."""
    ctx.show_questions()
    is_lone = ctx.state.pyramid.expedition is None and is_in_chamber(ctx)
    return Reply("The Chamber goes on." if is_lone else whereabouts(_expedition(ctx)))


@command("pyramid route", kind="view")
def show_route(ctx: Ctx) -> Reply:
    """Draw the route: where the party is, what is cleared, and the exits."""
    expedition = _expedition(ctx)
    _, *lines = standing(ctx)
    return Reply(whereabouts(expedition), *lines, picture(expedition), KEY)


@command("pyramid map", kind="correction")
def chamber_map(ctx: Ctx, map: MapText = None, file: MapFile = None) -> Reply:
    """Show the Chamber Map's codes, or give or correct the whole map. The party keeps its place."""
    expedition = ctx.state.pyramid.expedition
    if expedition is None and map is None and file is None:
        return Reply("A Chamber Map is one code for each Chamber.", maps.KEY, maps.REWARD_KEY, private=True)
    expedition = _expedition(ctx)
    route = (expedition.dream or expedition).route
    given = _given_map(ctx, map, file, route.last)
    if given is None:
        return Reply("The Chamber Map", maps.write_map(route), maps.KEY, maps.REWARD_KEY, private=True)
    if not ctx.may_correct:
        raise Refusal("Only the GM can change the Chamber Map.")
    require_heroes_side(ctx, "change the Chamber Map")
    route.chambers, route.vault_reward = given.chambers, given.vault_reward or route.vault_reward
    return resume(ctx)


@command("pyramid keep", kind="setup", access="gm")
def keep(
    ctx: Ctx,
    name: Annotated[str, Option("What to call it.", length=40)],
    map: MapText = None,
    file: MapFile = None,
) -> Reply:
    """Keep a Chamber Map for this whole server: the one given, or else this expedition's."""
    route = _given_map(ctx, map, file, ctx.setting(CHAMBERS)) or _expedition(ctx).route
    line, replaced = maps.write_map(route), ctx.kept(name)
    ctx.keep(name, line)
    old = f"It replaces: {replaced}" if replaced and replaced != line else ""
    return Reply(f"This server now keeps the map {name}.", line, old, f"Play it with /pyramid enter map:{name}")


@command("pyramid reward", kind="correction", access="gm")
def reward(
    ctx: Ctx,
    value: Annotated[str, "Such as: 5 Gold, 1 Platinum, 2 Power Ups"],
    gallery: Annotated[int | None, Option("Left out, it is the map's vault reward.", low=1, high=GALLERIES)] = None,
) -> Reply:
    """Store a reward that is printed in the box, so that it is paid from now on."""
    require_heroes_side(ctx, "change a reward of the Black Pyramid")
    text = maps.read_reward(value)
    if gallery is None:
        return store_vault_reward(ctx, text)
    ctx.state.pyramid.rewards[str(gallery)] = text
    return Reply(f"Gallery {gallery}'s reward is {text}.")


@command("pyramid abandon", kind="correction", access="gm")
def abandon(ctx: Ctx) -> Reply:
    """End the expedition, or an unfinished Chamber, where it stands. Heroes keep what they have."""
    _refuse_the_ravager(ctx)
    if not is_in_chamber(ctx):
        _expedition(ctx)
    ctx.require_consent("abandon the Black Pyramid")
    crossroads.stop_chamber(ctx)
    ctx.state.pyramid.expedition, ctx.state.pyramid.vaults_unpaid = None, 0
    return Reply("The Black Pyramid is abandoned. /undo takes that back.")


def _refuse_the_ravager(ctx: Ctx) -> None:
    if is_rival(ctx):
        raise Refusal("The expedition is the heroes' to begin or end, and you play the Ravager.")


def _expedition(ctx: Ctx) -> Expedition:
    if ctx.state.pyramid.expedition is None:
        raise Refusal("No expedition is under way. Begin one with /pyramid enter.")
    return ctx.state.pyramid.expedition


def _given_map(ctx: Ctx, text: str | None, file: File | None, length: int) -> Route | None:
    if text and file:
        raise Refusal("Give the Chamber Map as map: or as file:, not both.")
    if file is None:
        return find_map(ctx, text, length) if text else None
    try:
        return maps.read_map(file.data.decode("utf-8-sig"), length)
    except UnicodeDecodeError:
        raise Refusal("That file is not text. Save the map's codes as plain UTF-8 text.") from None


@command("shurax chamber", kind="roll")
def chamber(
    ctx: Ctx,
    type: Annotated[Kind | None, "Which type of Chamber. Left out, you get a button for each."] = None,
    skill: Annotated[Skill | None, "A Hall's Skill, from the Chamber Map."] = None,
    gallery: Annotated[int | None, Option("A Gallery's number.", low=1, high=GALLERIES)] = None,
) -> Reply:
    """Play one Chamber of the Black Pyramid. In an expedition with no map, this names the next one."""
    type = type or ("hall" if skill else "gallery" if gallery else None)
    if type is None:
        for code, label in (TYPES | {"G": "Gallery"}).items():
            ctx.button(Button(label, "shurax chamber", _options(maps.KINDS[code[0]], maps.SKILLS.get(code[1:]))))
        return Reply("Which type of Chamber does the Chamber Map show?", private=True)
    require_heroes_side(ctx, "put the party through a Chamber")
    if skill and type != "hall":
        raise Refusal("Only a Treacherous Hall has a Skill. Leave skill: out, or use type:hall.")
    if gallery and type != "gallery":
        raise Refusal("Only a Gallery has a number. Leave gallery: out, or use type:gallery.")
    lone = Chamber(type, skill, gallery)
    if naming := next((question for question in crossroads.questions(ctx) if question.step is name_chamber), None):
        ctx.require_question(name_chamber)
        crossroads.enter_named(ctx, naming.arguments["number"], lone)
        return Reply("")
    if ctx.state.pyramid.route:
        raise Refusal("The party is on an expedition, which plays its Chambers in order. /pyramid resume goes on.")
    drop_unfinished(ctx)
    mention_size(ctx)
    plan_chamber(ctx, lone)
    ctx.then(end_lone_chamber, ends_turn=lone.ends_turn)
    if not ctx.state.stage:  # Both under the roll, and under the last answer to any questions that follow it.
        offer_to_roll_again(ctx, _options(type, skill, gallery))
        ctx.then(chamber_over)
        ctx.then(offer_to_roll_again, options=_options(type, skill, gallery))
    return Reply("")


def _options(kind: Kind, skill: Skill | None, gallery: int | None = None) -> dict[str, int | str]:
    given: dict[str, int | str | None] = {"type": kind, "skill": skill, "gallery": gallery}
    return {name: value for name, value in given.items() if value}
