"""Game Difficulty and Fame: levels whose names are campaign settings."""

from rollkeep_plugins.shurax.settings import DIFFICULTIES, FAMES, rungs
from rollkeep_plugins.shurax.state import Ctx


def difficulties(ctx: Ctx) -> list[str]:
    return rungs(ctx.setting(DIFFICULTIES))


def fames(ctx: Ctx) -> list[str]:
    return rungs(ctx.setting(FAMES))


def difficulty(ctx: Ctx) -> str:
    return _first_on(difficulties(ctx), ctx.state.difficulty, "Easy")


def fame(ctx: Ctx) -> str:
    return _first_on(fames(ctx), ctx.state.fame)


def is_moderate_or_higher(ctx: Ctx) -> bool:
    ladder = difficulties(ctx)
    return ladder.index(difficulty(ctx)) >= ladder.index("Moderate")


def raise_difficulty(ctx: Ctx) -> None:
    ladder, old = difficulties(ctx), difficulty(ctx)
    if old == ladder[-1]:
        ctx.note(f"Game Difficulty stays {old}, the highest.")
        return
    ctx.state.difficulty = ladder[ladder.index(old) + 1]
    ctx.changed(f"Game Difficulty: {old} → {ctx.state.difficulty}")


def _first_on(ladder: list[str], *levels: str | None) -> str:
    """The first of these levels that the ladder has, or else its lowest."""
    return next((level for level in levels if level and level in ladder), ladder[0])
