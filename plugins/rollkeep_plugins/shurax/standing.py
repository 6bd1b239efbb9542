"""Where the party stands in the world: the Game Turn, Difficulty, Fame, deeds and Valor."""

from collections.abc import Iterator
from typing import Annotated, Literal

from rollkeep.api import Option, Progress, Question, Refusal, Reply, command, step
from rollkeep_plugins.shurax import ladders
from rollkeep_plugins.shurax.bosses.fights import face, require_no_fight
from rollkeep_plugins.shurax.bosses.honor_grounds import reach_honor
from rollkeep_plugins.shurax.bosses.record import ASTONAL
from rollkeep_plugins.shurax.overland.land import has_map
from rollkeep_plugins.shurax.pyramid.villain import settle_villain_phase
from rollkeep_plugins.shurax.ravager.calling import call_ravager
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.valor import OBJECTIVES, Objective, boxes, mark_valor

_ONE_HIGHER = "The new level. Left out, one higher."


def progress(ctx: Ctx) -> Progress | None:
    state, overland = ctx.state, ctx.state.overland
    is_setting_up = overland.stage in ("joining", "set-up") or overland.ravager_seat is not None
    if is_setting_up or (overland.stage and ctx.running("ravager.deck")):
        return Progress(0)
    return Progress(state.turn, state.has_ended) if state.is_in_use else None


def questions(ctx: Ctx) -> Iterator[Question]:
    """A game begun with /start, the Pyramid and One vs. All have their own ways to end a Game Turn."""
    state = ctx.state
    has_its_own = state.overland.stage or state.pyramid.route or state.ravager.playing
    if state.is_in_use and not (has_its_own or state.bosses.are_pending):
        prompt, turn_now = f"Is Game Turn {state.turn} over?", {"ending": state.turn}
        yield Question(end_game_turn, prompt, ["End the Game Turn"], arguments=turn_now, waits=False, posted=False)


@step("turn.end")
def end_game_turn(ctx: Ctx, _: str, ending: int) -> Reply:
    settle_villain_phase(ctx)
    return Reply(f"Game Turn {ending} is over.", data={"turn": ctx.state.turn})


@command("shurax turn")
def turn(ctx: Ctx) -> Reply:
    """End the Game Turn. In One vs. All, hand the Ravager its phase."""
    ending = ctx.state.turn
    if ctx.state.pyramid.route is not None:
        raise Refusal("Inside the Black Pyramid a Game Turn ends with a Villain phase. Camp to reach one.")
    if ctx.state.ravager.phase is not None:
        raise Refusal("The Ravager is playing its phase, and the Game Turn ends with that.")
    require_no_fight(ctx)
    if ctx.state.overland.stage and (ctx.state.overland.turn.caravan or ctx.running() or not has_map(ctx)):
        raise Refusal("Something has to be finished first. /play shows what.")
    if call_ravager(ctx):
        return Reply(f"The Villain phase of Game Turn {ending} begins.")
    return end_game_turn(ctx, "", ending)


@command("shurax difficulty", access="gm")
def difficulty(
    ctx: Ctx, level: Annotated[str | None, Option(_ONE_HIGHER, suggest=lambda ctx, _: ladders.difficulties(ctx))] = None
) -> Reply:
    """Change the Game Difficulty."""
    old = ladders.difficulty(ctx)
    ctx.state.difficulty = _moved(ladders.difficulties(ctx), old, level)
    if ctx.state.ravager.playing:
        ctx.require_consent(f"change the Game Difficulty from {old} to {ctx.state.difficulty}")
    return Reply(f"Game Difficulty: {old} → {ctx.state.difficulty}")


@command("shurax fame")
def fame(
    ctx: Ctx,
    level: Annotated[str | None, Option(_ONE_HIGHER, suggest=lambda ctx, _: ladders.fames(ctx))] = None,
    honor_grounds: Annotated[bool, "The separate Fame of Astonal's arena."] = False,
) -> Reply:
    """Change the party's Fame."""
    ladder = ladders.fames(ctx)
    if not honor_grounds:
        old = ladders.fame(ctx)
        ctx.state.fame = _moved(ladder, old, level)
        return Reply(f"Fame: {old} → {ctx.state.fame}")
    before = ctx.state.bosses.honor_fame
    if before is None:
        raise Refusal("The Honor Grounds open when you surrender to Astonal. Record that with /shurax boss result.")
    reached = _moved(ladder, before if before in ladder else ladder[0], level)
    reach_honor(ctx, reached)
    if reached == ladder[-1] != before:
        face(ctx, ASTONAL)
    return Reply(f"Fame in the Honor Grounds: {before} → {reached}")


@command("shurax deed")
def deed(
    ctx: Ctx,
    kind: Annotated[Literal["mission", "caravan master"], "A Mission completed, or a Caravan Master revealed."],
    count: Annotated[int, Option("How many. A negative number takes some back.", low=-99, high=99)] = 1,
) -> Reply:
    """Count a deed that adds to Infamy."""
    field, wording = ("missions", "Missions completed") if kind == "mission" else ("caravan_masters", "Caravan Masters")
    old = getattr(ctx.state, field)
    if old + count < 0:
        raise Refusal(f"{wording}: only {old} on record, so {-count} cannot be taken back.")
    setattr(ctx.state, field, old + count)
    return Reply(f"{wording}: {old} → {old + count}")


@command("shurax valor")
def valor(
    ctx: Ctx,
    objective: Annotated[Objective | None, "Tick a box of this objective."] = None,
    clear: Annotated[bool, "Clear that box instead."] = False,
    score: Annotated[int | None, Option("Your Valor score, which is set by hand.", low=0, high=999)] = None,
) -> Reply:
    """Show the Valor objectives, tick one, or set the score."""
    record = ctx.state.valor
    if clear and not objective:
        raise Refusal("Say which box to clear, with objective:.")
    if objective and not mark_valor(ctx, objective, -1 if clear else 1):
        raise Refusal(f"That objective has no box left to {'clear' if clear else 'tick'}. /shurax valor shows them.")
    if score is not None:
        record.score = score
    lines = [
        f"{'☑' * boxes(record, name)}{'☐' * (most - boxes(record, name))} {wording}"
        for name, (wording, most) in OBJECTIVES.items()
    ]
    return Reply(f"Valor score: {'not set' if record.score is None else record.score}", *lines)


def _moved(ladder: list[str], old: str, typed: str | None) -> str:
    if typed is not None:
        return ladders.level_named(ladder, typed)
    if old == ladder[-1]:
        raise Refusal(f"{old} is the highest level. Give level: to go lower.")
    return ladder[ladder.index(old) + 1]
