"""The figures on the Ravager's mat, and who may move them when."""

from rollkeep.api import Refusal, Seat
from rollkeep_plugins.shurax.ravager.state import (
    ABILITIES,
    MAX_FIGURE,
    MAX_MUTANTS,
    MAX_RP,
    Ability,
    Owed,
    Phase,
    Question,
    RavagerState,
)
from rollkeep_plugins.shurax.state import Ctx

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


def require_settled(ctx: Ctx) -> None:
    if game(ctx).owed:
        raise Refusal("The Ravager has a question to answer first. /ravager phase asks it again.")


def own_phase(ctx: Ctx) -> Phase:
    """The Villain phase, if the Ravager is free to move in it."""
    ravager = game(ctx)
    if ravager.battle:
        raise Refusal("The end battle is being fought, so there is no Villain phase. /ravager finish ends the game.")
    if ravager.phase is None:
        raise Refusal("That can be done only in the Villain phase. Begin it with /ravager phase.")
    require_settled(ctx)
    return ravager.phase


def owe(ctx: Ctx, question: Question, ability: Ability = "might") -> None:
    """Have this question asked next."""
    ctx.state.ravager.owed.insert(0, Owed(question, ability))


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


def require_enough(ctx: Ctx, figure: str, cost: int, what: str) -> None:
    held = getattr(ctx.state.ravager, figure)
    if held < cost:
        raise Refusal(f"{what} costs {cost}, and the Ravager's {label(figure)} is only {held}.")


def pay(ctx: Ctx, figure: str, cost: int, what: str) -> None:
    require_enough(ctx, figure, cost, what)
    change(ctx, figure, -cost)


def summary(ravager: RavagerState, *figures: str) -> str:
    return " · ".join(f"{label(figure)} {reading(ravager, figure)}" for figure in figures)
