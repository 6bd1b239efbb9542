"""What a player may do by hand unasked. The bot cannot read a card, so it goes by whose card is being played."""

from rollkeep.api import Seat
from rollkeep_plugins.nexus.rules import health, rounds, sides
from rollkeep_plugins.nexus.state import LORD, Ctx


def require_owner(ctx: Ctx, name: str, what: str) -> None:
    """Keep the others from what is public but belongs to one side: this piece, or the side itself."""
    if side := sides.owner_of(ctx, name):
        require_seat(ctx, side.seat, what)


def require_seat(ctx: Ctx, seat: Seat, what: str) -> None:
    """It is for that seat or the GM. With no GM, anyone else proposes it."""
    if ctx.may_correct:
        ctx.require_consent(what, of=seat)
    else:
        ctx.require(seat, what)


def require_cause(ctx: Ctx, what: str) -> None:
    """With no GM to watch, a gain or a blow that no play of one's own accounts for is a proposal."""
    state = ctx.state
    if state.phase == "fight":
        playing = [*map(str, rounds.movers(ctx)), *(play.by for play in state.stack or state.last_resolved)]
    else:
        playing = [LORD] if state.phase == "arranging" else []
    if not (ctx.gms or any(side.name in playing for side in sides.mine(ctx))):
        ctx.require_consent(what)


def require_second_to_win(ctx: Ctx) -> None:
    """After damage that is no play, and so draws no Reaction."""
    is_won = health.is_beaten(ctx, LORD) or all(health.is_beaten(ctx, hero.name) for hero in sides.heroes(ctx))
    if is_won and not ctx.gms:
        ctx.require_consent("deal the damage that ends the game")
