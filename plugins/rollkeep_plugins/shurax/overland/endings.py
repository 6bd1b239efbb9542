"""Each way to win and to lose."""

from collections.abc import Iterator

from rollkeep.api import Question, Reply, listed, step
from rollkeep_plugins.shurax.combat.start import Opponent, begin_fight, is_fight_owed
from rollkeep_plugins.shurax.counters import PLATINUM
from rollkeep_plugins.shurax.heroes.wounds import ask_revival
from rollkeep_plugins.shurax.overland import land
from rollkeep_plugins.shurax.overland.settings import PLATINUM_TO_WIN
from rollkeep_plugins.shurax.overland.state import Ending
from rollkeep_plugins.shurax.ravager import battle
from rollkeep_plugins.shurax.roster import party_seats
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.vitals import living

ENDINGS: dict[Ending, str] = {
    "platinum": "The heroes win: they have enough Platinum",
    "killed": "The heroes win: the Ravager is killed",
    "subdued": "The heroes win: the Ravager is Subdued",
    "core": "The heroes win, by one of the Core game's endings",
    "fallen": "The game is lost: the heroes have fallen",
    "conceded": "The game is lost: the heroes give up",
}
LOST, REVIVE, PLAY_ON, RAVAGER = "The game is lost", "A hero is Revived", "We play on", "The Ravager"


def end_game(ctx: Ctx, ending: Ending) -> Reply:
    state = ctx.state
    state.overland.ending, state.overland.ravager_seat = ending, None
    state.combat.owed.clear()
    state.bosses.facing.clear()
    ctx.stop()
    if state.ravager.playing:
        battle.finish(ctx, "heroes fell")
    return Reply(
        f"{ENDINGS[ending]}.", f"It took until Game Turn {state.turn}. /start begins another.", data={"ending": ending}
    )


def advance(ctx: Ctx) -> None:
    """Platinum wins nothing in One vs. All, and not until the party is out of the Black Pyramid."""
    state, goal = ctx.state, ctx.setting(PLATINUM_TO_WIN)
    is_rich = land.has_map(ctx) and goal is not None and (ctx.party[PLATINUM] or 0) >= goal
    if is_rich and may_win_peacefully(ctx) and not (state.has_ended or ctx.running()):
        ctx.start(win_by_platinum)


def may_win_peacefully(ctx: Ctx) -> bool:
    state = ctx.state
    is_one_vs_all = state.ravager.seat is not None or state.overland.ravager_seat is not None
    return bool(living(ctx)) and not (is_one_vs_all or state.pyramid.route or is_fight_owed(ctx))


@step("ending.platinum")
def win_by_platinum(ctx: Ctx) -> Reply:
    return end_game(ctx, "platinum")


def questions(ctx: Ctx) -> Iterator[Question]:
    """A card may bring a hero back, so the group has the last word."""
    is_wiped_out = land.has_map(ctx) and ctx.party.heroes and not living(ctx)
    if is_wiped_out and not (ctx.state.has_ended or is_fight_owed(ctx)):
        yield Question(face_death, "Every hero is dead.", [LOST, REVIVE], by=party_seats(ctx))


@step("ending.fallen")
def face_death(ctx: Ctx, option: str) -> Reply:
    return end_game(ctx, "fallen") if option == LOST else ask_revival(ctx)


@step("ending.lost_fight")
def ask_if_lost(ctx: Ctx) -> Reply | None:
    """After a fight that was lost on the table, which has left the sheets as they were."""
    if not living(ctx):
        return None
    is_over = ctx.choose("fate", "The fight is lost. Is the game?", [LOST, PLAY_ON], by=party_seats(ctx)) == LOST
    if not is_over:
        return Reply("The party plays on.")
    ctx.require_consent("end the game as lost")
    return end_game(ctx, "fallen")


@step("ending.propose")
def propose(ctx: Ctx, ending: str) -> Reply:
    """The end battle, or an ending that the group declares. Every living hero's player must agree."""
    what = {"battle": "face the Ravager", "conceded": "give up the game"}.get(ending, "end the game with a win")
    heroes = living(ctx)
    agreed = ctx.consenting(heroes, what)
    if against := [hero for hero in heroes if hero not in agreed]:
        return Reply(f"The game goes on: {listed(against)} will not {what}.")
    if ending == "conceded":
        return end_game(ctx, "conceded")
    if ending == "battle" and ctx.state.ravager.playing and not ctx.state.ravager.battle:
        return battle.start(ctx, by_heroes=True)
    if not may_win_peacefully(ctx):
        return Reply("That is not possible any more, so the game goes on.")
    if ending != "battle":
        return end_game(ctx, "platinum" if ending == "platinum" else "core")
    begin_fight(ctx, RAVAGER, [Opponent(RAVAGER, kind="Ravager", no_bribes=True)], then=after_battle)
    return Reply("The heroes face the Ravager.")


@step("ending.battle")
def after_battle(ctx: Ctx, outcome: str) -> Reply | None:
    if outcome != "won":
        ctx.then("overland.after_fight", outcome=outcome)
        return None
    fates = {"killed": "Killed", "subdued": "Subdued"}
    return end_game(ctx, ctx.choose("fate", "What is the Ravager's fate?", fates, by=party_seats(ctx), fact=True))
