"""A campaign as JSON, CSV or a chronicle. Each holds what the whole channel may see, and no more until it ends."""

import csv
import gzip
import io
import json
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime

from rollkeep.engine.journal.events import Event, Json
from rollkeep.engine.journal.story import by_turn
from rollkeep.engine.saved.campaign import Campaign
from rollkeep.engine.saved.documents import DECK, FIGHTS, MAPS, PROCEDURES, QUESTIONS, RENAMED
from rollkeep.model.plain import plain
from rollkeep.model.text import replace_marks
from rollkeep.model.values import File
from rollkeep_storage import campaigns, journal
from rollkeep_storage.store import Database

FORMAT, VERSION = "rollkeep-campaign", 1
MAX_FILE = 8 << 20
_SECRET = ("decks", QUESTIONS.name, PROCEDURES.name, RENAMED.name)


class Export:
    def __init__(self, db: Database, campaign: Campaign) -> None:
        self._db, self._campaign = db, campaign
        self._disclosed = campaign.ended_at is not None

    def as_json(self) -> Iterator[str]:
        """One event a line, so that a long campaign is never in memory whole."""
        campaign, meta = self._campaign, self._campaign.meta
        header: Json = {
            "format": FORMAT,
            "version": VERSION,
            "name": meta.name,
            "ended_at": campaign.ended_at,
            "head": meta.head,
            "seats": {seat: campaign.member(seat).name or None for seat in range(1, meta.seats + 1)},
            "state": self._state(),
        }
        if holders := {seat: held for seat in header["seats"] if (held := campaign.member(seat).holders)}:
            header["earlier_holders"] = holders
        yield json.dumps(header, ensure_ascii=False).removesuffix("}") + ', "events": ['
        for index, event in enumerate(self._events()):
            yield (
                ("," if index else "")
                + "\n"
                + json.dumps(event.exported(disclosed=self._disclosed), ensure_ascii=False)
            )
        yield "\n]}\n"

    def as_csv(self) -> Iterator[str]:
        yield "\ufeff"  # Without it, Excel misreads UTF-8.
        yield _csv_row(["event", "time", "player", "command", "options", "dice", "entered", "reply", "voided_by"])
        for event in self._events():
            row, record = event.row, event.record
            dice = " ".join(
                f"d{sides}={value}" for sides, value in record.get("dice") or record.get("entered_dice", ())
            )
            options = self._plain(" ".join(f"{name}:{value}" for name, value in event.text.get("input", {}).items()))
            entered = "yes" if "entered_dice" in record else ""
            who, reply = self._who(row.seat, event), "\n".join(self.lines(event))
            yield _csv_row(
                [row.number, _when(event), who, row.command, options, dice, entered, reply, row.voided_by or ""]
            )

    def as_chronicle(self) -> Iterator[str]:
        """What came of each turn, and then every event in full."""
        yield f"{self._campaign.meta.name or 'A campaign'}\n"
        for turn in by_turn(self._campaign, self._events()):
            if turn.name:
                yield f"\n{self._plain(turn.name)} ({turn.span})\n"
                yield "".join(f"    {self._plain(line.text)}\n" for line in turn.told)
        day = ""
        for event in self._events():
            date, time = _when(event).split()
            if date != day:
                yield f"\n=== {(day := date)} (times in UTC) ===\n"
            undone = f" (undone by event {event.row.voided_by})" if event.row.voided_by else ""
            who = ", ".join(filter(None, (self._who(event.row.seat, event), event.action)))
            yield f"\n{event.row.number}. {time[:5]} {who}{undone}\n"
            yield "".join(f"    {line}\n" for line in self.lines(event))

    def lines(self, event: Event, viewers: Iterable[int] = ()) -> list[str]:
        """What an event said, in plain text."""
        is_open = self._disclosed and not event.is_confidential
        return self.plain_lines(event, event.shown_to(event.audience if is_open else list(viewers)))

    def plain_lines(self, event: Event, lines: Iterable[str]) -> list[str]:
        return [self._plain(self._campaign.as_then(line, event.row.number)) for line in lines]

    def _plain(self, line: str) -> str:
        return plain(replace_marks(line, "seat", lambda seat: self._campaign.name_of(int(seat))))

    def _who(self, seat: int, event: Event) -> str:
        return self._campaign.name_of(self._campaign.holder_at(seat, event.row.number))

    def _state(self) -> Json:
        """Each document by its name, but the decks together under `decks`."""
        state: Json = {}
        for name, document in campaigns.documents(self._db, self._campaign.id).items():
            if name.startswith(DECK.prefix):
                state.setdefault("decks", {})[name.removeprefix(DECK.prefix)] = json.loads(document.body)
            elif name == MAPS.name and not self._disclosed:
                seen = {key: board.seen() for key, board in MAPS.decode(document).items()}
                state[name] = json.loads(MAPS.encode(seen).body)
            elif name == FIGHTS.name and not self._disclosed:
                fights = {game: fight.seen() for game, fight in FIGHTS.decode(document).items()}
                state[name] = json.loads(FIGHTS.encode(fights).body)
            else:
                state[name] = json.loads(document.body)
        return {name: value for name, value in state.items() if self._disclosed or name not in _SECRET}

    def _events(self) -> Iterator[Event]:
        """Up to the head that was read with the campaign, though play may go on meanwhile."""
        last = self._campaign.meta.events
        for row in journal.in_order(self._db, self._campaign.id):
            if row.number <= last:
                yield Event(row._replace(voided_by=None) if (row.voided_by or 0) > last else row)


def packed(name: str, text: Iterable[str]) -> list[File]:
    """One file if it is small enough for Discord. Otherwise it is gzipped, and if need be cut into numbered parts."""
    buffer, size = io.BytesIO(), 0
    with gzip.GzipFile(fileobj=buffer, mode="wb", compresslevel=6) as zipped:
        for chunk in text:
            size += zipped.write(chunk.encode())
    data = buffer.getvalue()
    if size <= MAX_FILE:
        return [File(name, gzip.decompress(data))]
    if len(data) <= MAX_FILE:
        return [File(f"{name}.gz", data)]
    starts = range(0, len(data), MAX_FILE)
    return [File(f"{name}.gz.{number:03}", data[start : start + MAX_FILE]) for number, start in enumerate(starts, 1)]


def _when(event: Event) -> str:
    return datetime.fromtimestamp(event.record["at"], UTC).strftime("%Y-%m-%d %H:%M:%S")


def _csv_row(cells: Iterable[int | str]) -> str:
    """A spreadsheet would run a cell that starts like a formula, so such text gets a leading apostrophe."""
    line = io.StringIO()
    safe = (f"'{c}" if isinstance(c, str) and c.lstrip().startswith(tuple("=+-@＝＋－＠")) else c for c in cells)
    csv.writer(line, quoting=csv.QUOTE_NONNUMERIC).writerow(safe)
    return line.getvalue()
