"""Where the party stands in the world: the Game Turn, Difficulty, Fame, deeds and Valor."""

from collections.abc import Iterator
from typing import Literal

from rollkeep.api import Question, Refusal, Reply, counted, look_up, step
from rollkeep_plugins.shurax.rules.basics import ladders
from rollkeep_plugins.shurax.rules.bosses.honor_grounds import reach_honor
from rollkeep_plugins.shurax.rules.bosses.record import ASTONAL
from rollkeep_plugins.shurax.rules.combat.boss_fights import face
from rollkeep_plugins.shurax.rules.world.villain import settle_villain_phase
from rollkeep_plugins.shurax.state import Ctx


def questions(ctx: Ctx) -> Iterator[Question]:
    """For a board on the table. The Pyramid and One vs. All have their own ways to end a Game Turn."""
    state = ctx.state
    has_its_own = state.is_being_set_up or state.pyramid.route or state.ravager.playing
    if state.is_in_use and not (has_its_own or state.bosses.are_pending):
        prompt, turn_now = f"Is Game Turn {state.turn} over?", {"ending": state.turn}
        is_game = bool(state.stage)  # Nobody waits for a group that only uses the commands.
        yield Question(end_game_turn, prompt, ["End the Game Turn"], arguments=turn_now, waits=is_game, posted=is_game)


@step("turn.end")
def end_game_turn(ctx: Ctx, _: str, ending: int) -> Reply:
    settle_villain_phase(ctx)
    return Reply(f"Game Turn {ending} is over.", data={"turn": ctx.state.turn})


def _moved(ladder: list[str], old: str, typed: str | None) -> str:
    if typed is not None:
        return look_up(typed, ladder, "one of the levels")
    if old == ladder[-1]:
        raise Refusal(f"{old} is the highest level. Give level: to go lower.")
    return ladder[ladder.index(old) + 1]


def difficulty(ctx: Ctx, level: str | None = None) -> Reply:
    old = ladders.difficulty(ctx)
    ctx.state.difficulty = _moved(ladders.difficulties(ctx), old, level)
    if ctx.state.ravager.playing:
        ctx.require_consent(f"change the Game Difficulty from {old} to {ctx.state.difficulty}")
    return Reply(ctx.recap(f"The Game Difficulty goes from {old} to {ctx.state.difficulty}."))


def fame(ctx: Ctx, level: str | None = None, honor_grounds: bool = False) -> Reply:
    ladder = ladders.fames(ctx)
    if not honor_grounds:
        old = ladders.fame(ctx)
        ctx.state.fame = _moved(ladder, old, level)
        return Reply(ctx.recap(f"The party's Fame goes from {old} to {ctx.state.fame}."))
    before = ctx.state.bosses.honor_fame
    if before is None:
        raise Refusal("The Honor Grounds open when you surrender to Astonal. Record that with /shurax boss result.")
    reached = _moved(ladder, before if before in ladder else ladder[0], level)
    reach_honor(ctx, reached)
    if reached == ladder[-1] != before:
        face(ctx, ASTONAL)
    return Reply(ctx.recap(f"Fame in the Honor Grounds goes from {before} to {reached}."))


def deed(ctx: Ctx, kind: Literal["mission", "caravan master"], count: int = 1) -> Reply:
    field, wording = ("missions", "Mission") if kind == "mission" else ("caravan_masters", "Caravan Master")
    old = getattr(ctx.state, field)
    if old + count < 0:
        raise Refusal(f"The party has {counted(old, wording)} on record, so {-count} cannot be taken back.")
    setattr(ctx.state, field, old + count)
    ctx.state.exalted.distances.clear()  # A deed may move the party's Reputation.
    return Reply(ctx.recap(f"The party now has {counted(old + count, wording)} on record."))
