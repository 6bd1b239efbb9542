"""What every fix goes through: the state's own checks, consent, and a game that can go on from there."""

import json
import logging
from functools import partial
from typing import Any

from pydantic import ValidationError

from rollkeep.engine.access.consent import NeedsConsent
from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.loading.catalog import LoadedExpansion
from rollkeep.model.replies import Reply
from rollkeep.model.text import listed, quoted
from rollkeep_storage.errors import StorageError, explain
from rollkeep_tables.errors import Refusal

log = logging.getLogger(__name__)


def state_as_json(ctx: CoreContext, game: LoadedExpansion) -> Any:
    assert game.state_type
    return json.loads(game.state_type.encode(ctx.documents.open(game.state_type)).body)


def replace_state(ctx: CoreContext, game: LoadedExpansion, state: Any, otherwise: str) -> None:
    """Make this JSON the game's state. If the game's own types do not allow it, `otherwise` begins the refusal."""
    assert game.state_type
    try:
        checked = game.state_type.adapter.validate_json(json.dumps(state), context=partial(_require_seat, ctx))
    except ValidationError as error:
        why = error.errors()[0]["msg"].removeprefix("Value error, ")
        raise Refusal(f"{otherwise}: {why}.") from error
    ctx.documents.replace(game.state_type, checked)


def settle_fix(ctx: CoreContext, what: str, reply: Reply, *, reason: str = "", is_own: bool = False) -> Reply:
    """Follow up a change that has been made, and give what the command returns. `what` is for a proposal.

    The game is tried first, so that nobody is asked to agree to what cannot be done.
    """
    details = [quoted(reason)] if reason else []
    reply.lines += details
    try:
        if not (is_own and _are_all_allies(ctx)):
            ctx.require_consent(what)
    except NeedsConsent as need:
        need.details = details
        raise
    finally:
        _play_on(ctx, reply)
    return Reply("")


def _play_on(ctx: CoreContext, reply: Reply) -> None:
    made = ctx.documents.unsaved()
    try:
        ctx.settle_after(reply)
        left = ctx.documents.changes()
    except Exception as error:
        if isinstance(error, NeedsConsent) or isinstance(explain(error), StorageError):
            raise
        log.info("A fix was refused, since its game failed on it.", exc_info=error)
        # The game's own words are not passed on, since they may name a hidden card.
        raise Refusal(
            "The game could not go on from there, so nothing was changed. Try another value, or Go back in /play."
        ) from error
    if made and not left:
        raise Refusal(
            "The game works that out from something else, and would put it straight back. Fix what it follows from, "
            "such as a fighter's number during a fight, or use Go back in /play."
        )


def _are_all_allies(ctx: CoreContext) -> bool:
    if (game := ctx.expansions.get(ctx.started.game)) is None:
        return True
    side, theirs = game.declared.side, ctx.for_expansion(game)
    return side is not None and all(side(theirs, seat) == side(theirs, ctx.seat) for seat in ctx.players)


def _require_seat(ctx: CoreContext, number: int) -> None:
    """A seat that nobody has yet would go to the next newcomer, with all its secrets."""
    campaign = ctx.campaign
    if number > campaign.meta.seats:
        seated = sorted({*campaign.players, *campaign.gms, ctx.member.seat})
        raise Refusal(f"Nobody has seat {number}. Give {listed((f'{int(seat)} for {seat}' for seat in seated), 'or')}.")
