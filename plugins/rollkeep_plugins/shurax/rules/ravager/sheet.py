"""The figures on the Ravager's mat, and who may move them when."""

from rollkeep.api import Facts, Refusal, Seat
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.ravager import ABILITIES, MAX_FIGURE, MAX_MUTANTS, MAX_RP, Phase, RavagerState

VITALS = {"health": ("health_1", "health_2", "health_3"), "energy": ("energy_1", "energy_2")}
_CAPS = {"rp": MAX_RP, "mutants": MAX_MUTANTS}


def game(ctx: Ctx) -> RavagerState:
    """The Ravager, in a game that is under way."""
    if not ctx.state.ravager.playing:
        raise Refusal("No game of One vs. All is under way here. Start one with /ravager setup.")
    return ctx.state.ravager


def seat(ctx: Ctx) -> Seat:
    player = game(ctx).seat
    assert player is not None
    return player


def acting(ctx: Ctx) -> RavagerState:
    """The Ravager, if it is its player who acts.

    Commands check this, and the rules do not: the buttons are worked out after anyone's move.
    """
    ctx.require(seat(ctx), "play the Ravager")
    return ctx.state.ravager


def own_phase(ctx: Ctx) -> Phase:
    """The Villain phase, if the Ravager is free to move in it."""
    ravager = game(ctx)
    if ravager.battle:
        raise Refusal("The end battle is being fought, so there is no Villain phase. /ravager finish ends the game.")
    if ravager.phase is None:
        raise Refusal("That can be done only in the Villain phase. Begin it with /ravager phase.")
    return ravager.phase


def label(figure: str) -> str:
    return "RP" if figure == "rp" else figure.replace("_", " ").title()


def reading(ravager: RavagerState, figure: str) -> str:
    """A figure's value. "health" and "energy" stand for every value of that type."""
    return "/".join(str(getattr(ravager, part)) for part in VITALS.get(figure, (figure,)))


def change(ctx: Ctx, figure: str, by: int) -> None:
    """Move a figure as far as its bounds allow, and report it."""
    ravager = ctx.state.ravager
    before, limit = reading(ravager, figure), ""
    low, high = int(figure in ABILITIES), _CAPS.get(figure, MAX_FIGURE)
    for part in VITALS.get(figure, (figure,)):
        wanted = getattr(ravager, part) + by
        setattr(ravager, part, max(low, min(wanted, high)))
        if not low <= wanted <= high:
            limit = f" (never {f'above {high}' if wanted > high else f'below {low}'})"
    if by:
        ctx.changed(f"{label(figure)} {before} → {reading(ravager, figure)}{limit}")


def report(ravager: RavagerState, figure: str) -> str:
    return f"The Ravager's mat now shows {reading(ravager, figure)} for {label(figure)}."


def require_enough(ctx: Ctx, figure: str, cost: int, what: str) -> None:
    held = getattr(ctx.state.ravager, figure)
    if held < cost:
        raise Refusal(f"{what} costs {cost}, and the Ravager's {label(figure)} is only {held}.")


def summary(ravager: RavagerState, *figures: str) -> Facts:
    return Facts({label(figure): reading(ravager, figure) for figure in figures})


def is_in_the_tracker(ctx: Ctx) -> bool:
    """Whether the end battle has taken the Vitals off the mat."""
    return ctx.state.ravager.battle is not None and ctx.keeps_board
