"""A scan's cards while they wait, and their way into the library."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from typing import Annotated, Literal, Self

from rollkeep.builtin.cards.lookup import Found, find_library
from rollkeep.engine.context.core import CoreContext
from rollkeep.model.cards import COPIES, TEXT, Card, CardKind, all_fields
from rollkeep.model.commands import Option
from rollkeep.model.names import fold, named
from rollkeep.model.replies import Button, Field
from rollkeep.scanning.words import UNREAD
from rollkeep_storage import photos, scan_drafts
from rollkeep_storage.cards import PHOTO, Value
from rollkeep_storage.photos import PhotoRow
from rollkeep_tables.errors import Refusal

ScanId = Annotated[int, "The scan."]
PageNumber = Annotated[int, Option("Its page.", low=0)]
CardNumber = Annotated[int, Option("The card's number in it.", low=1)]
GONE = (
    f"I no longer have that scan. It was discarded, or {scan_drafts.KEPT_DAYS} days have passed, or the server ran "
    "out of room for photos. What you accepted stays. Send the rest again with /cards scan."
)


@dataclass
class Draft:
    game: str
    number: int
    page: int
    photo: int
    name: str = ""
    kind: str = ""
    deck: str = ""
    """For its kind's `deck_field`."""
    copies: int = 1
    text: str = ""
    labels: Sequence[str] = field(default_factory=list)
    read_as: str = ""
    """The name that was read, if it was taken for one that the game knows."""
    state: Literal["waiting", "saved", "dropped"] = "waiting"
    is_checked: bool = False
    """Whether a person has entered its text."""
    is_new: bool = False
    """Whether saving it began its card."""

    @property
    def safe_text(self) -> str:
        """A misread figure looks as sure as a right one, and play would act on it. So none is stored unchecked."""
        return re.sub(r"\w*\d\w*", UNREAD, self.text)

    @property
    def needs_checking(self) -> bool:
        return self.state == "saved" and not self.is_checked and UNREAD in self.safe_text


class Drafts:
    """One scan of the caller's."""

    def __init__(self, ctx: CoreContext, scan: int, cards: list[Draft]) -> None:
        self._ctx, self.scan, self.cards = ctx, scan, sorted(cards, key=lambda each: each.number)
        self.library = find_library(ctx, cards[0].game).seen_by(())
        self.unstored: dict[int, PhotoRow] = {}
        """The photos that this command has yet to commit."""

    @classmethod
    def opened(cls, ctx: CoreContext, scan: int) -> Self:
        if not (cards := stored_drafts(ctx, scan)):
            raise Refusal(GONE)
        ctx.event.command, ctx.event.input = "cards scan", {}
        return cls(ctx, scan, cards)

    def numbered(self, number: int) -> Draft:
        if draft := next((each for each in self.cards if each.number == number), None):
            return draft
        raise Refusal(GONE)

    def waiting(self, page: int = 0) -> list[Draft]:
        return [each for each in self.cards if each.state == "waiting" and page in (0, each.page)]

    def button(self, label: str, command: str, **options: int | str) -> Button:
        return Button(label, command, {"scan": self.scan, **options})

    def photo(self, draft: Draft) -> PhotoRow:
        if row := self.unstored.get(draft.photo) or photos.with_id(self._ctx.db, self._ctx.server, draft.photo):
            return row
        raise Refusal(GONE)

    def found(self, draft: Draft) -> Found:
        kind = self.library.kind(draft.kind)
        return Found(self.library, kind, named(draft.name, self.library.printed(kind)) or draft.name)

    def stored(self, draft: Draft) -> dict[str, Value]:
        """What the library has for its card."""
        found = self.found(draft)
        photo = photos.id_of_card(self._ctx.db, self._ctx.server, found.key)
        return found.card.entered | ({PHOTO: photo} if photo else {})

    def namesakes(self, draft: Draft) -> list[Draft]:
        """Those that are the same card to the library, itself among them."""
        key = draft.kind, fold(draft.name)
        return [each for each in self.cards if (each.kind, fold(each.name)) == key and each.state != "dropped"]

    def saved_copies(self, draft: Draft) -> int:
        return sum(each.copies for each in self.namesakes(draft) if each.state == "saved")

    def lacks_a_deck(self, draft: Draft) -> bool:
        kind = self.library.kind(draft.kind)
        is_known = draft.deck or named(draft.name, self.library.printed(kind))
        return bool(kind.deck_field) and not is_known and kind.deck_field not in self.stored(draft)

    def values(self, draft: Draft, copies: int) -> dict[str, Value]:
        kind = self.library.kind(draft.kind)
        values: dict[str, Value] = {PHOTO: draft.photo} | ({TEXT.name: draft.safe_text} if draft.text else {})
        if kind.deck_field and draft.deck:
            values[kind.deck_field] = draft.deck
        if (column := copies_field(kind)) and (kind.fields or copies > 1):
            values[COPIES] = min(copies, column.high or copies)
        return values

    def accept(self, drafts: Iterable[Draft]) -> None:
        """It only fills in blanks, so anyone who may add a card may do it."""
        self._ctx.require_card_changer(self.library.game)
        changes: dict[tuple[str, str], tuple[Card, dict[str, Value]]] = {}
        for draft in drafts:
            found, stored, earlier = self.found(draft), self.stored(draft), self.saved_copies(draft)
            if earlier and stored.get(COPIES) == earlier:  # This scan's own count so far.
                del stored[COPIES]
            draft.state, draft.is_new = "saved", not stored
            _, values = changes.setdefault((draft.kind, fold(draft.name)), (found.card, {}))
            for name, value in self.values(draft, earlier + draft.copies).items():
                if name not in stored and (name == COPIES or name not in values):
                    values[name] = value
            draft.is_checked = UNREAD not in str(stored.get(TEXT.name, UNREAD))  # The library's own text stands.
            self.keep(draft)
        self.library.change([change for change in changes.values() if change[1]])

    def keep(self, *drafts: Draft) -> None:
        records = {each.photo: json.dumps(asdict(each), ensure_ascii=False) for each in drafts}
        self._ctx.write(scan_drafts.put, scan=self.scan, records=records)


def stored_drafts(ctx: CoreContext, scan: int) -> list[Draft]:
    return [Draft(**json.loads(each)) for each in scan_drafts.of_scan(ctx.db, ctx.server, ctx.person.id, scan, ctx.now)]


def copies_field(kind: CardKind) -> Field | None:
    """A game that lists its kind's fields and leaves this one out knows the count itself."""
    return all_fields(kind).get(COPIES) if kind.fields else Field(COPIES, "Copies", required=False, low=1, high=999)
