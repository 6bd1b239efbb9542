"""Each player's menu for what concerns the whole party: effects, the map, its standing, fights and the game's end."""

from collections.abc import Iterator

from rollkeep.api import APPLY_EFFECT, Action, Field, Reply, Seat, listed, menu, step
from rollkeep_plugins.shurax.rules.basics import ladders
from rollkeep_plugins.shurax.rules.basics.cards import can_gain
from rollkeep_plugins.shurax.rules.basics.vitals import living
from rollkeep_plugins.shurax.rules.basics.wording import proposal
from rollkeep_plugins.shurax.rules.combat.boss_fights import face
from rollkeep_plugins.shurax.rules.combat.start import is_fight_owed
from rollkeep_plugins.shurax.rules.events.encounters import meet, pick_boss
from rollkeep_plugins.shurax.rules.heroes import legendary
from rollkeep_plugins.shurax.rules.heroes.revival import ask_revival
from rollkeep_plugins.shurax.rules.menus import mapping
from rollkeep_plugins.shurax.rules.overland import endings
from rollkeep_plugins.shurax.rules.overland.turn import is_heroes_move
from rollkeep_plugins.shurax.rules.world import exalted, land, standing
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.counters import VITALS


@menu("menu.party")
def party_menu(ctx: Ctx, seat: Seat) -> Iterator[Action]:
    yield APPLY_EFFECT
    if land.has_map(ctx):
        yield mapping.MARK
    yield Action("Fame and deeds", deeds, seat, prompt="What has changed in the party's standing?")
    if legendary.allies(ctx):
        yield Action("An Ally's Vitals", _adjust_ally)
    if len(living(ctx)) < len(ctx.party.heroes):
        yield Action("Revive a hero", ask_revival)
    if is_heroes_move(ctx):
        yield Action("Pick a fight", foes, prompt="What does the party fight?")
    why_not = "The heroes' players are still being asked about an ending." if ctx.running(endings.propose) else ""
    yield Action("End the game", endings.endings, prompt="How does the game end?", why_not=why_not)


@menu("menu.deeds")
def deeds(ctx: Ctx, seat: Seat) -> Iterator[Action]:
    state = ctx.state
    yield Action("A Mission is completed", standing.deed, "mission")
    yield Action("Fame", _set_fame, False)
    if state.bosses.honor_fame and not is_fight_owed(ctx):
        yield Action("Fame in the Honor Grounds", _set_fame, True)
    if not ctx.gms or seat in ctx.gms:
        yield Action("Game Difficulty", _set_difficulty)
    yield Action("Exalted Reputation", exalted.ask_patrons)
    if state.exalted.distances:
        yield Action("Our Reputation has moved", exalted.forget_reputation)
    if state.exalted.faction == "Hanta":
        yield Action("Employed, with the Hanta", exalted.hanta)
    if can_gain(ctx, legendary.FEILO):
        yield Action("We crossed the Silt Sea", _cross_silt)


def _set_fame(ctx: Ctx, honor_grounds: bool) -> Reply:
    return standing.fame(ctx, ctx.choose("level", "What is the party's Fame now?", ladders.fames(ctx)), honor_grounds)


def _set_difficulty(ctx: Ctx) -> Reply:
    return standing.difficulty(ctx, ctx.choose("level", "What is the Difficulty now?", ladders.difficulties(ctx)))


def _cross_silt(ctx: Ctx) -> Reply:
    hexes = ctx.choose("hexes", "How many Silt Sea hexes did you cross? Each may bring Feilo.", map(str, range(1, 7)))
    return legendary.feilo(ctx, int(hexes))


def _adjust_ally(ctx: Ctx) -> Reply:
    ally = ctx.choose("ally", "Which Ally is hurt or healed?", legendary.allies(ctx))
    vital = ctx.choose("vital", f"Which of {ally}'s Vitals changes?", {str(vital): vital.title() for vital in VITALS})
    box = Field("by", "How much to heal, or -3 to take off", low=-999, high=999, example="-3")
    form = ctx.fill_in("change", f"By how much does {ally}'s {vital.title()} change?", "Enter amount", [box])
    return legendary.change_ally_vital(ctx, ally, vital, form["by"])


@menu("menu.foes")
def foes(ctx: Ctx) -> Iterator[Action]:
    yield Action("An Encounter", _pick_fight, False)
    yield Action("A Boss", _pick_fight, True)


def _pick_fight(ctx: Ctx, is_boss: bool) -> Reply:
    boss = pick_boss(ctx) if is_boss else ""
    ctx.then(agree_to_fight, boss=boss)
    return proposal(ctx, f"fight {boss or 'an Encounter'}")


@step("menu.fight")
def agree_to_fight(ctx: Ctx, boss: str, encounter: str = "") -> Reply:
    heroes, foe = living(ctx), boss or encounter or "an Encounter"
    agreed = ctx.consenting(heroes, f"fight {foe}")
    if against := [hero for hero in heroes if hero not in agreed]:
        return Reply(f"There is no fight: {listed(against)} will not face {foe}.")
    if boss:
        face(ctx, boss)
    else:
        meet(ctx, encounter)
    return Reply(f"The party faces {foe}.")
