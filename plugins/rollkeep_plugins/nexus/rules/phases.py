"""The phases of a game, and what happens in them by itself."""

from rollkeep.api import Ranking, Refusal, Reply, bold
from rollkeep_plugins.nexus.rules import encounters, health, roster, rounds, sides, stack
from rollkeep_plugins.nexus.state import DEALT, LORD, Ctx, Phase

RESULTS = {
    "blight_lord": "The Blight Lord wins: no Hero is left standing.",
    "heroes": "The Heroes win: every gem is destroyed.",
}
_NOT_NOW = {
    "idle": "No game of Beneath Nexus is under way here. Begin one with /start or /nexus setup.",
    "setup": "The cards are not dealt yet. /nexus setup shows what is missing.",
    "over": "This game is over. Begin another with /start or /nexus setup.",
}


def require(ctx: Ctx, *phases: Phase) -> None:
    """Refuse a command outside these phases or, if none is given, unless the cards are dealt."""
    if ctx.state.phase not in (phases or DEALT):
        raise Refusal(_NOT_NOW.get(ctx.state.phase, "No encounter is being fought. /nexus table shows what is next."))


def advance(ctx: Ctx) -> Reply | None:
    state = ctx.state
    if state.phase not in DEALT:
        return None
    roster.catch_up(ctx)
    if has_resolved := state.phase == "fight" and stack.is_declared(ctx) and not stack.yet_to_pass(ctx):
        stack.resolve(ctx)
        roster.catch_up(ctx)
    if not sides.standing(ctx) or (health.is_beaten(ctx, LORD) and LORD not in state.last_words):
        return _end(ctx)
    # Only what the bot has resolved ends by itself. A player who resolves a play may have more to apply.
    if has_resolved and not state.last_words:
        if encounters.is_cleared(ctx) and not state.other_goal:
            encounters.complete(ctx)
        else:
            rounds.end_spent_turn(ctx)
    if state.phase == "between":
        encounters.advance_interlude(ctx)
    if state.phase == "fight":
        rounds.advance_turn(ctx)
    return None


def _end(ctx: Ctx) -> Reply:
    state, lord, heroes = ctx.state, [sides.lord(ctx).seat], [hero.seat for hero in sides.heroes(ctx)]
    state.phase, state.winner = "over", "heroes" if sides.standing(ctx) else "blight_lord"
    won, lost = (heroes, lord) if state.winner == "heroes" else (lord, heroes)
    ranking = Ranking.of_sides(dict.fromkeys(won), dict.fromkeys(seat for seat in lost if seat not in won))
    ending = ctx.end_game(ranking)
    ctx.tell(f"{bold(RESULTS[state.winner])} {ending.headline}")  # Below the blow that ended it.
    return Reply("", data=ending.data)
