"""Beginning a journey, from /start or from the set-up command."""

from typing import get_args

from rollkeep.api import Reply, Seat, step
from rollkeep_plugins.hoplomachus.rules import setting_up, supplies
from rollkeep_plugins.hoplomachus.state import Ctx, Modules, State, Topic


@step("setup.start")
def start(
    ctx: Ctx,
    modules: dict[str, bool] | None = None,
    difficulty: str | None = None,
    hero: str | None = None,
    scion: str | None = None,
    player: Seat | None = None,
) -> Reply:
    """The set-up goes on to ask for whatever is left out. With no `player`, every player moves the one hero."""
    was_played = ctx.state.phase not in ("new", "setup")  # Lists carry over, but for the last scion's own.
    kept = {name: typed for name, typed in ctx.state.supplies.items() if not (was_played and name.startswith("scion_"))}
    state = ctx.state = State("setup", supplies=kept)
    for deck in ctx.decks:
        ctx.new_deck(deck, ())
    state.player, state.shared = ctx.seat if player is None else player, player is None
    state.modules = Modules(**modules or {})
    state.difficulty, state.pad.hero, state.scion = difficulty, hero, scion
    setting_up.recognise_scion(ctx)
    given = {"modules": modules, "difficulty": difficulty, "names": hero and scion}
    state.questions = [topic for topic in get_args(Topic) if not given.get(topic)]
    if given["names"]:
        supplies.recall_hero_and_scion(ctx)
    if ctx.keeps_board:
        supplies.recall_piles(ctx)
    return Reply("The set-up of Pandora's Ruin begins.")
