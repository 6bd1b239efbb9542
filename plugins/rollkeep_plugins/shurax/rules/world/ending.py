"""The end of the game, and who has won it."""

from collections.abc import Sequence

from rollkeep.api import Ranking, Reply, step
from rollkeep_plugins.shurax.rules.basics.roster import party_seats
from rollkeep_plugins.shurax.rules.basics.valor import mark_valor
from rollkeep_plugins.shurax.rules.basics.vitals import living
from rollkeep_plugins.shurax.rules.world.calling import hero_seats
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.overland import Ending

ENDINGS: dict[Ending, str] = {
    "platinum": "The heroes have enough Platinum",
    "killed": "The Ravager is killed",
    "subdued": "The Ravager is Subdued",
    "core": "The heroes have reached one of the Core game's endings",
    "fallen": "The heroes have fallen",
    "conceded": "The heroes give up",
}
LOST, PLAY_ON = "The game is lost", "We play on"


def end_game(ctx: Ctx, ending: Ending) -> Reply:
    state, ravager, is_won = ctx.state, ctx.state.ravager, ending not in ("fallen", "conceded")
    heroes: Sequence[object] = hero_seats(ctx) or ["The party"]
    rival = [ravager.seat] if ravager.playing else []
    state.overland.ending, state.overland.ravager_seat = ending, None
    state.combat.owed.clear()
    state.bosses.facing.clear()
    if rival:
        ravager.outcome = ending if ending == "killed" or ending == "subdued" else "heroes fell"
        ravager.battle = ravager.phase = None
        if is_won:
            mark_valor(ctx, "ravager")
    ranking = Ranking.of_sides(heroes, rival) if is_won else Ranking.of_sides(rival, heroes)
    reply = ctx.end_game(ranking, f"{ENDINGS[ending]}.")
    reply.lines.append(f"The game ended in Game Turn {state.turn}. /start begins another.")
    reply.data = {**reply.data, "ending": ending, "outcome": ravager.outcome}
    return reply


@step("ending.lost_fight")
def ask_if_lost(ctx: Ctx) -> Reply | None:
    """After a fight that was lost on the table, which has left the sheets as they were."""
    if not (living(ctx) and ctx.state.stage):
        return None
    prompt = "The party has lost the fight. Is the game lost too?"
    if ctx.choose("fate", prompt, [LOST, PLAY_ON], by=party_seats(ctx), harmless=PLAY_ON) == PLAY_ON:
        return Reply("The party plays on.")
    ctx.require_consent("end the game as lost")
    return end_game(ctx, "fallen")
