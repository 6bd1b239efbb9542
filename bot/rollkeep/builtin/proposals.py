"""The Agree and Decline buttons of a proposal."""

from collections.abc import Iterator
from typing import Annotated

from rollkeep.engine.access.proposals import buttons
from rollkeep.engine.context.core import CoreContext
from rollkeep.model.commands import command
from rollkeep.model.proposals import DAYS_OPEN, Proposal
from rollkeep.model.replies import Reply
from rollkeep.model.values import Seat
from rollkeep_tables.errors import Refusal

MOST_SHOWN = 5
Id = Annotated[str, "The proposal."]


@command("_agree", costly=True)
def agree(ctx: CoreContext, proposal: Id) -> Reply:
    """Agree to what another player has proposed, which is then done."""
    ctx.accept(_find(ctx, proposal))
    return Reply("")


@command("_decline")
def decline(ctx: CoreContext, proposal: Id) -> Reply:
    """Turn a proposal down, or take back one's own."""
    found = _find(ctx, proposal)
    is_own = found.by == ctx.member.seat
    if not (is_own or ctx.may_agree(found)):
        raise Refusal(f"That is for {Seat(found.by)} to take back, or for those who were asked to decline.")
    ctx.close_proposal(found)
    verb = "takes back their" if is_own else f"declines {Seat(found.by)}'s"
    return Reply(f"{ctx.member.seat} {verb} proposal to {found.what}.")


def offer_proposals(ctx: CoreContext) -> Iterator[str]:
    """The latest open proposals, with buttons for those that are the caller's to settle."""
    shown = ctx.proposals[::-1][:MOST_SHOWN]
    for number, proposal in enumerate(shown, 1):
        suffix = f" ({number})" if number > 1 else ""
        yield from (f"🤝{suffix} {proposal.sentence}", *proposal.details)
        agree, decline = buttons(proposal, suffix)
        ctx.button(*[agree, decline] if ctx.may_agree(proposal) else [decline] * (proposal.by == ctx.member.seat))


def _find(ctx: CoreContext, id_: str) -> Proposal:
    for proposal in ctx.proposals:
        if proposal.id == id_:
            return proposal
    raise Refusal(
        f"That proposal is closed: it was settled, or the game has moved on, or {DAYS_OPEN} days have passed."
    )
