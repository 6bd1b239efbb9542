"""Buttons that run a command again with a mistyped name put right."""

from rollkeep.engine import controls
from rollkeep.engine.requests import Invoke, Request
from rollkeep.engine.responses import Offer
from rollkeep.engine.transaction import Transaction
from rollkeep.model.names import UnknownName
from rollkeep.model.replies import Button
from rollkeep.model.text import clean


def corrections(tx: Transaction, request: Request, mistake: UnknownName) -> list[Offer]:
    """None for a command that names a member or a file, or is too long, since a button cannot carry those."""
    if not isinstance(request, Invoke) or not all(isinstance(value, str | int) for value in request.options.values()):
        return []
    given = {option: clean(str(value)) for option, value in request.options.items()}
    mistyped = [option for option, value in given.items() if value == mistake.typed]
    campaign = tx.campaign.id if tx.campaign.stored else None
    offers = [
        Offer(controls.of_button(campaign, Button(name, request.path, given | {option: name})), (name,))
        for option in mistyped[:1]
        for name in mistake.likely
    ]
    return [offer for offer in offers if len(offer.control) <= controls.MAX_LENGTH]
