"""/shurax: the Game Turn, Difficulty, Fame, deeds and Valor."""

from typing import Annotated, Literal

from rollkeep.api import Option, Refusal, Reply, command
from rollkeep_plugins.shurax.rules.basics import ladders
from rollkeep_plugins.shurax.rules.basics.valor import OBJECTIVES, Objective, boxes, mark_valor
from rollkeep_plugins.shurax.rules.combat.boss_fights import require_no_fight
from rollkeep_plugins.shurax.rules.world import standing
from rollkeep_plugins.shurax.rules.world.calling import call_ravager, require_heroes_side
from rollkeep_plugins.shurax.rules.world.land import has_map
from rollkeep_plugins.shurax.rules.world.standing import end_game_turn
from rollkeep_plugins.shurax.state import Ctx

_ONE_HIGHER = "The new level. Left out, one higher."


@command("shurax turn", kind="correction")
def turn(ctx: Ctx) -> Reply:
    """End the Game Turn. In One vs. All, hand the Ravager its phase."""
    require_heroes_side(ctx, "end the heroes' Game Turn")
    state, ending = ctx.state, ctx.state.turn
    if state.pyramid.route is not None:
        raise Refusal("Inside the Black Pyramid a Game Turn ends with a Villain phase. Camp to reach one.")
    if state.ravager.phase is not None:
        raise Refusal("The Ravager is playing its phase, and the Game Turn ends with that.")
    require_no_fight(ctx)
    if state.is_being_set_up or state.overland.turn.caravan or (has_map(ctx) and ctx.running()):
        raise Refusal("Something has to be finished first. /play shows what.")
    if call_ravager(ctx):
        return Reply(f"The Villain phase of Game Turn {ending} begins.")
    return end_game_turn(ctx, "", ending)


@command("shurax valor", kind="correction")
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
    if objective or score is not None:
        require_heroes_side(ctx, "change the party's Valor")
    if objective and not mark_valor(ctx, objective, -1 if clear else 1):
        raise Refusal(f"That objective has no box left to {'clear' if clear else 'tick'}. /shurax valor shows them.")
    if score is not None:
        record.score = score
    lines = [
        f"{'☑' * boxes(record, name)}{'☐' * (most - boxes(record, name))} {wording}"
        for name, (wording, most) in OBJECTIVES.items()
    ]
    return Reply(f"Valor score: {'not set' if record.score is None else record.score}", *lines)


@command("shurax difficulty", kind="correction", access="gm")
def difficulty(
    ctx: Ctx, level: Annotated[str | None, Option(_ONE_HIGHER, suggest=lambda ctx, _: ladders.difficulties(ctx))] = None
) -> Reply:
    """Change the Game Difficulty."""
    return standing.difficulty(ctx, level)


@command("shurax fame", kind="correction")
def fame(
    ctx: Ctx,
    level: Annotated[str | None, Option(_ONE_HIGHER, suggest=lambda ctx, _: ladders.fames(ctx))] = None,
    honor_grounds: Annotated[bool, "The separate Fame of Astonal's arena."] = False,
) -> Reply:
    """Change the party's Fame."""
    require_heroes_side(ctx, "change the party's Fame")
    return standing.fame(ctx, level, honor_grounds)


@command("shurax deed", kind="correction")
def deed(
    ctx: Ctx,
    kind: Annotated[Literal["mission", "caravan master"], "A Mission completed, or a Caravan Master revealed."],
    count: Annotated[int, Option("How many. A negative number takes some back.", low=-99, high=99)] = 1,
) -> Reply:
    """Count a deed that adds to Infamy."""
    require_heroes_side(ctx, "change the party's deeds")
    return standing.deed(ctx, kind, count)


@command("shurax begin", kind="setup", access="gm")
def begin(ctx: Ctx, on_table: Annotated[bool, "Keep the map and the turns on your own table."] = False) -> Reply:
    """Begin a game with the heroes and supplies that are here, or let me take over one from your table."""
    if ctx.keeps_board:
        raise Refusal("I run this game's turns already. /play shows your move.")
    if not ctx.party.heroes:
        raise Refusal("There are no heroes here. /start sets up a new game.")
    if ctx.state.has_ended:
        raise Refusal("This game has ended. /start sets up a new one.")
    if ctx.state.ravager.playing:
        ctx.require_consent("change who keeps the board")
    ctx.begin(keeps_board=not on_table, goes_on=True)
    ctx.state.stage = "set-up"
    return Reply("The game goes on from here, and /play shows your move.")
