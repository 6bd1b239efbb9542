"""Beginning a journey, from /start or from the set-up command."""

from typing import get_args

from rollkeep.api import Reply, Seat, step
from rollkeep_plugins.hoplomachus.rules import remembered, setting_up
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
    _start_afresh(ctx)
    state = ctx.state
    state.player, state.shared = ctx.seat if player is None else player, player is None
    state.modules = Modules(**modules or {})
    state.difficulty, state.pad.hero, state.scion = difficulty, hero, scion
    setting_up.recognise_scion(ctx)
    given = {"modules": modules, "difficulty": difficulty, "names": hero and scion}
    state.questions = [topic for topic in get_args(Topic) if not given.get(topic)]
    if given["names"]:
        remembered.recall_hero_and_scion(ctx)
    if ctx.keeps_board:
        remembered.recall_piles(ctx)
    return Reply("Setting up Pandora's Ruin")


def _start_afresh(ctx: Ctx) -> None:
    """The GM's lists carry over, but for those that belong to the last campaign's scion."""
    old = ctx.state
    was_played = old.phase not in ("new", "setup")
    kept = {name: typed for name, typed in old.supplies.items() if not (was_played and name.startswith("scion_"))}
    ctx.state = State("setup", supplies=kept)
    for deck in ctx.decks:
        ctx.new_deck(deck, ())
