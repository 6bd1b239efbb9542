"""The frame round every move: check the phase, make the move, go on as far as the rules do, offer fresh buttons."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, TypeVar, cast

from rollkeep.api import Refusal, Reply, Seat
from rollkeep_plugins.nexus import view
from rollkeep_plugins.nexus.rules import encounters, roster, rounds
from rollkeep_plugins.nexus.state import Game, Phase

Move = TypeVar("Move", bound=Callable[..., Reply])
Prompter = Callable[[Game], None]

ENCOUNTER: tuple[Phase, ...] = ("arranging", "fight")
DEALT: tuple[Phase, ...] = ("dungeon", *ENCOUNTER, "between")
_NOT_NOW: dict[Phase, str] = {
    "idle": "No game of Beneath Nexus is under way here. Begin one with /nexus setup.",
    "setup": "The cards are not dealt yet. /nexus setup shows what is missing.",
    "dungeon": "Not now: the Heroes are picking a Dungeon. /nexus table has the buttons.",
    "arranging": "Not now: the Blight Lord is setting the encounter up. /nexus table has the buttons.",
    "fight": "Not now: an encounter is being fought. /nexus table has the buttons.",
    "between": "Not now: the game is between encounters. /nexus table has the buttons.",
    "over": "This game is over. Begin another with /nexus setup.",
}
_prompters: defaultdict[Phase, list[Prompter]] = defaultdict(list)


def prompts(*phases: Phase) -> Callable[[Prompter], Prompter]:
    """Declare a function that offers the buttons of these phases. It runs after every public move."""

    def declare(prompter: Prompter) -> Prompter:
        for phase in phases:
            _prompters[phase].append(prompter)
        return prompter

    return declare


def move(*phases: Phase) -> Callable[[Move], Move]:
    """Frame a command or continuation that is legal in these phases. A private reply leaves the buttons alone."""

    def frame(function: Move) -> Move:
        @wraps(function)
        def framed(ctx: Game, *answer: Any, **options: Any) -> Reply:
            if ctx.state.phase not in phases:
                raise Refusal(_NOT_NOW[ctx.state.phase])
            if ctx.state.phase in DEALT and roster.catch_up(ctx):
                return conclude(ctx, Reply("The party has changed.", "Repeat your move if it still stands."))
            reply = function(ctx, *answer, **options)
            return reply if reply.private else conclude(ctx, reply)

        return cast(Move, framed)

    return frame


def conclude(ctx: Game, reply: Reply) -> Reply:
    """Go on from a move. The buttons are made anew from the state, so that none is stale or missing."""
    state = ctx.state
    if state.phase in DEALT:
        roster.catch_up(ctx)
        state.winner = encounters.winner(ctx)
        if state.winner:
            state.phase = "over"
            ctx.turns.stop()
            reply = Reply(view.ENDINGS[state.winner], reply.headline)
    if state.phase == "between":
        encounters.move_on(ctx)
    if state.phase == "fight":
        rounds.move_on(ctx)
    ctx.withdraw()
    for prompter in _prompters[state.phase]:
        prompter(ctx)
    reply.data = {"phase": state.phase, "encounter": state.encounter, "round": state.round, "winner": state.winner}
    return reply


def call(ctx: Game, seats: Iterable[Seat], task: str) -> None:
    """Hand the move over, unless it is theirs already: each handing-over is a ping."""
    wanted = list(dict.fromkeys(seats))
    if ctx.turns.task == task and set(wanted) <= set(ctx.turns.waiting):
        for seat in set(ctx.turns.waiting) - set(wanted):
            ctx.turns.finish(seat)
    else:
        ctx.turns.hand_to(*wanted, task=task)
