"""One campaign as a command sees it: read from the database, changed in memory, and turned back into writes."""

import secrets
from dataclasses import dataclass, field
from functools import partial
from typing import Any, cast

from pydantic_core import from_json, to_json

from rollkeep.engine.lazy import lazy
from rollkeep.engine.requests import SYSTEM, Person
from rollkeep.engine.saved.documents import Documents
from rollkeep.model.orders import Order
from rollkeep.model.proposals import Proposal
from rollkeep.model.text import clean, mark, replace_marks
from rollkeep.model.values import Seat
from rollkeep_storage import campaigns, seats
from rollkeep_storage.campaigns import CampaignRow
from rollkeep_storage.request_rows import RequestRows
from rollkeep_storage.seats import SeatRow
from rollkeep_storage.store import Database, Write
from rollkeep_tables.blank import is_blank

FORMER_MEMBER = "a former member"
_COLUMNS = ("seat", "user", "name", "gm", "player")


def compact(value: object) -> str:
    return to_json(value).decode()


def new_key() -> str:
    return secrets.token_hex(32)


@dataclass
class Metadata:
    """A campaign's keys, name and counts. Undo never touches them."""

    open_key: str = field(default_factory=new_key, repr=False)
    secret_key: str = field(default_factory=new_key, repr=False)
    committed: bool = False
    """Whether the keys' commitments have been published."""
    name: str = ""
    events: int = 0
    head: str = ""
    seats: int = 0
    board: list[int] | None = None
    """The channel and message of the pinned status."""
    reminded: int = 0
    """Deadlines up to this time have had their reminder."""
    held_pings: dict[str, int] = field(default_factory=dict)
    """For each seat whose ping was held back, when it may be sent."""
    pinged_at: dict[str, int] = field(default_factory=dict)
    """When a question pinged each seat, for those pinged lately that have not played since."""
    settle_at: int | None = None
    """When standing orders and votes are to be looked at, if a command had to leave them."""
    channel_name: str = ""
    proposals: list[Proposal] = field(default_factory=list)
    proposed: int = 0
    """How many there have been, so that no two share their buttons."""
    derived_from: str = ""
    """A digest of all that its questions were last derived from."""
    ids_used: int = 0
    """How many ids of the next event's have gone to sub-menus, which are no events themselves."""
    turn: str | None = None
    """The name of the turn that is being played."""
    restored_at: int = 0
    """When an undo or redo last put earlier questions in place, whose own times are then too old."""
    redo: dict[str, Any] | None = None
    """The latest undo, with the patches that take it back, until the game next changes."""

    @classmethod
    def read(cls, record: str) -> "Metadata":
        meta = cls(**from_json(record))
        meta.proposals = [Proposal(**cast(dict[str, Any], proposal)) for proposal in meta.proposals]
        return meta


@dataclass
class Member:
    seat: Seat
    user: int | None
    name: str
    gm: bool = False
    player: bool = False
    muted: bool = False
    entered: list[str] = field(default_factory=list)
    entered_until: int = 0
    acting_for: int = 0
    acting_until: int = 0
    stand_in: int = 0
    """The seat to which this member has handed theirs."""
    orders: list[Order] = field(default_factory=list)
    left: int = 0
    """The event in which they stopped being a player, unless they have come back."""
    made: list[str] = field(default_factory=list)
    """The channel's tables, saved rolls, decks and maps that are their own work."""
    retired: bool = False
    """Whether the game has gone on without this seat."""
    passes_while_away: bool = False
    holders: list[list[int]] = field(default_factory=list)
    """Those who had this seat before it was taken over: the last event of each, and the seat that they have now."""
    was: list[int] = field(default_factory=list)
    """The seat that this member had before it was taken over, after which event, and up to which."""
    moved_to: int = 0
    """The seat that this member has taken over, and now plays in place of this one."""
    notes_seat: int = 0

    @property
    def own_notes(self) -> int:
        """The seat under which their notes are kept: their first, so that they are erased with nobody else's."""
        return self.notes_seat or int(self.seat)

    @classmethod
    def of(cls, row: SeatRow) -> "Member":
        member = cls(Seat(row.number), row.user, row.name, bool(row.gm), bool(row.player), **from_json(row.record))
        member.orders = [Order(**cast(dict[str, Any], order)) for order in member.orders]
        return member

    def row(self, campaign: int) -> SeatRow:
        record = compact({name: value for name, value in vars(self).items() if value and name not in _COLUMNS})
        return SeatRow(campaign, int(self.seat), self.user, self.name, self.gm, self.player, record)


class Campaign:
    def __init__(self, db: Database, row: CampaignRow, documents: list[Any] | None = None) -> None:
        self.id, self.server, self.home = row.id, row.server, row.home
        self.stored = row.revision > 0
        self.remind_at, self.ended_at = row.remind_at, row.ended_at
        self.meta = Metadata.read(row.record)
        self.documents = Documents(partial(campaigns.StoredDocuments, db, row.id, documents) if self.stored else dict)
        self._db, self.revision = db, row.revision
        self._members: dict[int, Member] = {}
        self._seat_rows: dict[int, SeatRow] = {}

    @classmethod
    def opened(cls, db: Database, rows: RequestRows, server: int, channel: int) -> "Campaign":
        """The channel's campaign, or a new one that is stored with its first event."""
        row = rows.campaign or CampaignRow(secrets.randbits(47) + 1, server, channel, 0, "{}", None, None)
        campaign = cls(db, row, rows.documents)
        if rows.seat:
            campaign._remember(rows.seat)
        return campaign

    def seat(self, person: Person) -> Member:
        """The person's seat, which is made if they have none."""
        if person is SYSTEM:
            return Member(Seat(0), None, person.name)
        member = next(
            (member for member in self._members.values() if member.user == person.id and not member.moved_to), None
        )
        if member is None and self.stored and (row := seats.of_user(self._db, self.id, person.id)):
            member = self._remember(row)
        if member is None:
            self.meta.seats += 1
            member = self._members[self.meta.seats] = Member(Seat(self.meta.seats), person.id, "")
        member.name = "someone" if is_blank(person.name) else clean(person.name)
        return member

    def member(self, seat: int) -> Member:
        if seat not in self._members and (row := seats.numbered(self._db, self.id, seat)):
            self._remember(row)
        return self._members.get(seat) or Member(Seat(seat), None, "")

    def name_of(self, seat: int) -> str:
        member = self.member(seat)
        if member.user is None and member.stand_in:
            return f"{self.name_of(member.stand_in)}'s other seat"
        return member.name or FORMER_MEMBER if seat else SYSTEM.name

    def holder_at(self, seat: int, event: int) -> int:
        """The seat that names whoever had this one at the time of an event."""
        return next((now for last, now in self.member(seat).holders if event <= last), seat)

    def as_then(self, line: str, event: int) -> str:
        """A line of an event, naming those who had the seats then."""
        return replace_marks(line, "seat", lambda seat: mark("seat", self.holder_at(int(seat), event)))

    def is_empty(self, seat: int) -> bool:
        """Whether its player has left or was erased, and nobody plays it."""
        member = self.member(seat)
        if member.user is None and member.stand_in and member.player:
            member = self.member(member.stand_in)
        return member.user is None or (bool(member.left) and not member.gm)

    def put(self, member: Member) -> Member:
        self._members[member.seat] = member
        return member

    @property
    def gms(self) -> list[Seat]:
        return sorted(member.seat for member in self._everyone.values() if member.gm)

    @property
    def players(self) -> list[Seat]:
        return sorted(member.seat for member in self._everyone.values() if member.player)

    @property
    def seating_changed(self) -> bool:
        """Whether anyone has become, or stopped being, a GM or a player."""
        rows = ((member, self._seat_rows.get(number)) for number, member in self._members.items())
        return any((m.gm, m.player) != ((row.gm, row.player) if row else (False, False)) for m, row in rows)

    def writes(self) -> list[Write]:
        record = compact(vars(self.meta))
        row = CampaignRow(self.id, self.server, self.home, self.revision, record, self.remind_at, self.ended_at)
        writes: list[Write] = [partial(campaigns.save, row=row)]
        for number, member in self._members.items():
            if (seat := member.row(self.id)) != self._seat_rows.get(number):
                writes.append(partial(seats.save, seat=seat))
        return writes

    @lazy
    def _everyone(self) -> dict[int, Member]:
        """The seats read so far, once those of all GMs and players are among them."""
        for row in seats.at_table(self._db, self.id) if self.stored else ():
            if row.number not in self._members:
                self._remember(row)
        return self._members

    def _remember(self, row: SeatRow) -> Member:
        self._seat_rows[row.number] = row
        member = self._members[row.number] = Member.of(row)
        return member
