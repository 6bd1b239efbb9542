"""The one rule of consent.

Whatever reaches into another player's seat or secrets, or ends or discards a game, takes a second person: the GM if
there is one, and otherwise any other player. A server admin may stand in for them, and the channel is told.
"""

from collections.abc import Sequence

from rollkeep.engine.transaction import Transaction
from rollkeep.model.replies import Button
from rollkeep.model.values import Seat
from rollkeep_tables.errors import Refusal


class NeedsConsent(Refusal):
    """It stops the command, as any refusal does. The engine then puts the command to the others, as a proposal."""

    def __init__(
        self, what: str, of: Seat | None = None, details: Sequence[str] = (), instead: Button | None = None
    ) -> None:
        super().__init__(f"It takes another player's agreement to {what}.")
        self.what, self.of, self.details = what, of, details
        self.instead = instead
        """What to run once it is agreed, where the command itself could by then mean something else."""
        self.apart_from: list[int] = []
        """The seats whose agreement is not enough."""


def require(tx: Transaction, what: str, of: Seat | None = None) -> None:
    """Return if the acting seat may do this unasked, or has been agreed with. `of` is the seat that it reaches into."""
    if is_agreed(tx, what) or (of is not None and plays(tx, of)):
        return
    if not is_gm(tx) and (tx.campaign.gms or agreers(tx, tx.seat, of)):
        if not _is_moderator(tx):
            raise NeedsConsent(what, of)
        notice = f"{tx.seat} did this as an admin of the server, in place of the players."
        tx.draft.notices += [notice] * (notice not in tx.draft.notices)
        tx.event.logged = True
    tx.acted_for = of or tx.acted_for


def require_of_others(tx: Transaction, what: str, of: Seat, holder: Seat) -> None:
    """For what these seats would settle among themselves at the others' cost. With no others, it takes nobody."""
    if set(agreers(tx, tx.seat, of)) - {of, holder}:
        try:
            require(tx, what)
        except NeedsConsent as need:
            need.of, need.apart_from = of, [int(of), int(holder)]
            raise


def is_agreed(tx: Transaction, what: str) -> bool:
    """An agreement covers all of the command that was shown, once that has come to the very point agreed to."""
    tx.has_consent |= tx.agreed is not None and tx.agreed.what == what
    return tx.has_consent


def plays(tx: Transaction, seat: Seat) -> bool:
    """Whether it is the caller's own seat, or was handed to them. The log says so if it was."""
    if seat in (tx.seat, *tx.viewers):
        return True
    if tx.agreed and tx.agreed.by in (seat, tx.campaign.member(seat).stand_in):
        return True  # A proposal's steps run once whoever agreed is the caller again.
    if tx.stands_in_for(seat):
        tx.acted_for = seat
    return tx.stands_in_for(seat)


def is_gm(tx: Transaction) -> bool:
    """A GM's command may run another player's step, which does not make that player a GM. Nor is a GM's stand-in."""
    return tx.member.gm if tx.seat in (*tx.viewers, tx.acted_for) else tx.campaign.member(tx.seat).gm


def agreers(tx: Transaction, proposer: int, of: int | None = None) -> list[Seat]:
    """Who may agree to a seat's proposal. About a lone GM's own seat, the players may too."""
    campaign = tx.campaign
    others = ([Seat(of)] if of else []) if set(campaign.gms) - {of} else [*campaign.players, *dealt_in(tx)]
    seats = [*campaign.gms, *others]
    own = campaign.member(proposer)
    holder = own.stand_in if own.user is None else 0  # Whoever holds two seats is not their own second player.
    members = (campaign.member(seat) for seat in dict.fromkeys(seats) if seat not in (proposer, holder))
    return [member.seat for member in members if member.user is not None and (member.gm or not member.left)]


def dealt_in(tx: Transaction) -> list[Seat]:
    """The seats that a game's state names. A set-up may give someone a side before they have joined."""
    seats: set[int] = set()
    for kind in filter(None, (expansion.state_type for expansion in tx.expansions.values())):
        if stored := tx.documents.original(kind.name):
            kind.decode(stored, each_seat=seats.add)
    return sorted(map(Seat, seats - {0}))


def _is_moderator(tx: Transaction) -> bool:
    """An admin who plays may be a rival, or may have slipped, so they too must tap Agree."""
    return tx.origin.person.admin and tx.seat == tx.member.seat and not tx.was_player
