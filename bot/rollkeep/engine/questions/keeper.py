"""The keeper of the box: who has the real cards and board, and so is asked the questions of fact."""

from rollkeep.engine.transaction import Transaction
from rollkeep.model.open_questions import OpenQuestion
from rollkeep.model.values import Seat


def possible_keepers(tx: Transaction) -> list[Seat]:
    campaign = tx.campaign
    return [seat for seat in dict.fromkeys((*campaign.players, *campaign.gms)) if not campaign.is_empty(seat)]


def keeper(tx: Transaction) -> Seat | None:
    """Whoever was named, or else began the game, or else has played longest. There is none without a game."""
    started = tx.started
    present = possible_keepers(tx) if started.game else []
    return next((seat for seat in (started.keeper, started.by, *present) if seat in present), None)


def address(tx: Transaction, question: OpenQuestion, asker: Seat | None = None) -> OpenQuestion:
    """Put a question of fact to the present keeper. Where there is none, it is its asker's own, or else anyone's."""
    if question.for_keeper:
        owner = keeper(tx)
        question.for_keeper, question.holds_up = owner is not None, asker
        question.owners = list(filter(None, [owner or asker]))
    return question
