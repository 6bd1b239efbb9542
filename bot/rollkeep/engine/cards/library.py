"""A game's cards on one server: the names that its rulebook gives, and what the group has entered."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from rollkeep.engine.cards.photos import picture_of
from rollkeep.engine.cards.readings import how_it_was_read
from rollkeep.engine.replies.drafts import CardEdit
from rollkeep.engine.saved.documents import RENAMED
from rollkeep.engine.transaction import Transaction
from rollkeep.model.blocks import LONGEST_LABEL, Picture
from rollkeep.model.cards import (
    TEXT,
    Card,
    CardKind,
    Renamed,
    all_fields,
    card_from,
    form_for,
    form_for_now,
    wanted_fields,
)
from rollkeep.model.effects.lasting import words_on
from rollkeep.model.names import UnknownName, fold, named
from rollkeep.model.open_questions import MAX_PICKS
from rollkeep.model.parsing import read_field
from rollkeep.model.questions import KEEPER, Owners, Question
from rollkeep.model.values import Seat
from rollkeep.pictures.canvas import Photo
from rollkeep.pictures.cards import CardFace, hand_picture
from rollkeep_storage import cards, photos
from rollkeep_storage.campaign_cards import CampaignValue
from rollkeep_storage.card_edits import difference, growth, stored_values
from rollkeep_storage.cards import NAME, PHOTO, CardKey, Value, ValueRow
from rollkeep_storage.photos import PhotoRow
from rollkeep_storage.store import Database
from rollkeep_tables.card_lists import MAX_NAME
from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables.text import shorten

if TYPE_CHECKING:
    from rollkeep.engine.context.context import Context

MAX_CARDS, MAX_KINDS, MAX_FIELDS, MAX_BYTES = 2_000, 40, 100, 1_500_000
"""In one game's library. They keep its export small enough to be imported again."""
MOST_PHOTOS = 3
"""The photos of more cards than this share one picture."""
WORK_OUT = "Enter it for this time"
Values = Mapping[str, Value | None]


class CardLibrary:
    """This game's cards, which every campaign on the server shares. Undo does not reach them."""

    def __init__(self, ctx: "Context[Any]", tx: Transaction, game: str, kinds: Sequence[CardKind]) -> None:
        self._ctx, self._tx, self.game = ctx, tx, game
        self.declared = {kind.name: kind for kind in kinds}
        self._viewers: Collection[Seat] | None = None
        """Whose hidden values it gives. A game's rules get everyone's."""

    def get(self, kind: CardKind, name: str) -> Card:
        """A card by name, in any case. One that nobody has entered has no fields."""
        values = self._values(name).get(kind.name)
        return Card(kind, name) if values is None else self._card(kind.name, name, values)

    def names(self, kind: CardKind) -> list[str]:
        """The names that the rulebook gives, then those that the group has added."""
        return self._names(kind, self._name_rows())

    def photo(self, card: Card | str) -> Photo | None:
        """A card's photo for its CardFace, if it has one. A name stands for a card of any kind."""
        rows = map(self._photo_row, self.called(card) if isinstance(card, str) else [card])
        return next((Photo(row.id, row.data) for row in rows if row), None)

    def show(self, *names: str, kind: CardKind | None = None, to: Seat | None = None) -> None:
        """Add what is known of these cards to the reply, or tell it `to` one seat in secret."""
        draft, library = self._tx.draft, self if to is None else self.seen_by([to])
        faces = []
        for name in dict.fromkeys(names):
            card = library.get(kind, name) if kind else next(iter(library.called(name)), None)
            pictures = library.photos(card) if card and len(names) <= MOST_PHOTOS else []
            if card and (card.entered or pictures):
                (draft.steps if to is None else draft.whispers[to]).extend([*card.face, *pictures])
            if card and to is None:
                self._tx.cards.shown.add(self.key(card))
            if card and len(names) > MOST_PHOTOS and (photo := library.photo(card)):
                faces.append(CardFace(card.name, photo=photo))
        if faces:
            together = replace(hand_picture("", faces), lines=(), name="cards")
            (draft.steps if to is None else draft.whispers[to]).append(together)

    def remember(self, kind: CardKind, name: str, /, **values: int | str | None) -> Card:
        """Keep these values where the library lacks them, checked as a form's are.

        If they follow a secret option or answer, and are for a card in that player's hand, they stay hidden with it.
        """
        return self._fill(kind, name, values, None if self._tx.event.secret_input else False)

    def ask(
        self,
        kind: CardKind,
        name: str,
        *fields: str,
        by: Owners | None = None,
        secret: bool = False,
        now: Collection[str] | None = None,
    ) -> Card:
        """In a step, a card with these fields, or all its required ones. A form asks once for those it lacks.

        Where the form has room, it also takes the card's other figures. `by` is the KEEPER unless given, or for a
        `secret` form the acting seat. Only they see which card that is for, and the library gets its values when the
        card is shown. Those that vary are asked for `this_time`: all of them, or just those that are used `now`.
        """
        card, owners = self.get(kind, name), by if by is not None else self._ctx.seat if secret else KEEPER
        while boxes := form_for(card, fields):
            slot = f"{kind.name} {fold(name)}: {' '.join(box.name for box in boxes)}"
            why = "has only some of its numbers" if card.summary else "is asked only once"
            prompt = f"{kind.prompt.format(name=card.name)} This server {why}."
            label = f"Enter {card.name}"
            button = {label: label if len(label) <= LONGEST_LABEL else "Enter the card"}
            question = Question(slot, prompt, button, by=owners, fields=boxes, secret=secret, fact=True)
            question = replace(question, says="" if secret else f"{card.name} is in this server's library now.")
            card = self._take_form(card, self._ctx.ask_all(question)[slot], secret)
        used = [each.name for each in wanted_fields(kind, fields)] if now is None else now
        return self.this_time(card, *used, by=by, secret=secret)

    def this_time(
        self, card: Card, *fields: str, by: Owners | None = None, secret: bool = False, whose: Seat | None = None
    ) -> Card:
        """In a step, the card with a value for each of these fields that varies. The library never keeps those.

        Unless `by` is given, it asks whoever tapped, or in a step that nobody's tap began, the KEEPER.
        One step asks once about a card, or once for each seat `whose` it is.
        """
        while boxes := form_for_now(card, fields):
            is_own = secret or self._ctx._running.procedure.answered
            owners = by if by is not None else self._ctx.seat if is_own else KEEPER
            slot = f"{card.kind.name} {fold(card.name)} for {int(whose or 0)}: {' '.join(box.name for box in boxes)}"
            says = Card(card.kind, "", {box.name: f"“{card.typed[box.name]}”" for box in boxes}).summary
            prompt = f"{card.name} has {says}. What does that come to {f'for {whose}' if whose else 'this time'}?"
            noted = f"The figure for {card.name} is noted for this time."
            question = Question(slot, prompt, [WORK_OUT], by=owners, fields=boxes, secret=secret, fact=True, says=noted)
            card = replace(card, fields={**card.fields, **self._ctx.ask_all(question)[slot]})
        return card

    def match(self, typed: str, among: Iterable[str], *, secret: bool = False) -> str:
        """The one of these names that was typed, in any case. If none was, the player is asked, and spends nothing.

        A step waits for them to pick one. A command is refused, with the likeliest as buttons that run it again.
        """
        names = list(dict.fromkeys(among))
        if found := named(typed, names):
            return found
        mistake = UnknownName(f"“{typed}” matches no card here.", typed, names)
        if self._tx.running is None or not names:
            raise mistake
        slot, prompt = f"meant by {typed}", f"Which card do you mean by “{typed}”?"
        options = list(dict.fromkeys((*mistake.likely, *names)))[:MAX_PICKS]
        return str(self._ctx.ask_all(Question(slot, prompt, options, by=self._ctx.seat, secret=secret))[slot])

    def seen_by(self, seats: Collection[Seat]) -> "CardLibrary":
        """The same, without what was entered for any other seat's hidden cards."""
        library = copy(self)
        library._viewers = seats
        return library

    def fill_in(self, card: Card, values: Values) -> None:
        """Keep the answers to a form, as `ask` does."""
        self._tx.cards.is_by_form = self._tx.must_settle = True  # A step may be waiting for them.
        self._take_form(card, values, False)

    # For the built-in commands

    def printed(self, kind: CardKind) -> list[str]:
        return self._names(kind, ())

    def names_by_kind(self) -> list[tuple[CardKind, list[str]]]:
        rows = self._name_rows()
        kinds = map(self.kind, dict.fromkeys((*self.declared, *(kind for kind, _ in rows))))
        return [(kind, self._names(kind, rows)) for kind in kinds]

    def asked_about(self, slot: str) -> list[Card]:
        """The card of a question that `ask` or `this_time` put under this slot."""
        about = slot.rpartition(": ")[0]
        names = dict.fromkeys([about, re.sub(" for [0-9]+$", "", about)])
        kinds = [kind for kind in self.declared.values() if about.startswith(f"{kind.name} ")]
        return [self.get(kind, name[len(kind.name) + 1 :]) for name in names for kind in kinds]

    def hidden(self) -> list[Card]:
        """The cards for which its viewers have entered something in secret."""
        names = dict.fromkeys((own.kind, own.name) for own in self._campaign_values() if own.secret)
        return [self.get(self.kind(kind), name) for kind, name in names]

    def kind(self, name: str) -> CardKind:
        return self.declared.get(name) or CardKind(name)

    def headings(self) -> list[str]:
        """Every field that some card has."""
        return list(dict.fromkeys(each.field for each in cards.columns(self._tx.db, self._tx.origin.server, self.game)))

    def key(self, card: Card) -> CardKey:
        return CardKey(self.game, card.kind.name, fold(card.name))

    def photos(self, card: Card) -> list[Picture]:
        """Its photo as a picture of its own, if it has one."""
        return [picture_of(row, f"A photo of {card.name}")] if (row := self._photo_row(card)) else []

    def _photo_row(self, card: Card) -> PhotoRow | None:
        db, server, key = self._tx.db, self._tx.origin.server, self.key(card)
        own = [each.value for each in self._campaign_values() if (each.key, each.field) == (key, PHOTO)]
        if row := (photos.with_id(db, server, own[-1]) if own else None) or photos.of_card(db, server, key):
            return row
        earlier = (Card(card.kind, each.placeholder) for each in self._renamed(card.name))
        return next(filter(None, map(self._photo_row, earlier)), None)

    def called(self, name: str) -> list[Card]:
        """The entered cards with this name, of any kind."""
        return [self._card(kind, name, values) for kind, values in self._values(name).items()]

    def rows(self) -> list[ValueRow]:
        """All that the library itself holds, so nothing of a hidden card."""
        return cards.of_game(self._tx.db, self._tx.origin.server, self.game)

    def from_rows(self, rows: Iterable[ValueRow]) -> list[Card]:
        found: dict[tuple[str, str], dict[str, Value]] = {}
        for row in rows:
            found.setdefault((row.kind, row.card), {})[row.field] = row.value
        return [self._card(kind, name, values) for (kind, name), values in found.items()]

    def save(self, changed: Sequence[Card], *, secret: bool | None = False) -> None:
        """Add these cards' fields, or replace them."""
        self.change([(card, card.entered) for card in changed], secret=secret)

    def change(self, changes: Sequence[tuple[Card, Values]], *, secret: bool | None = False) -> None:
        """Give each card these values when the command commits. None deletes one, and `secret` is as for a CardEdit."""
        tx = self._tx
        for card, values in changes:
            if len(card.name) > MAX_NAME:
                raise Refusal(f"A card's name has at most {MAX_NAME} characters: shorten “{shorten(card.name, 30)}”.")
            tx.cards.edits.append(new_edit(tx, self.key(card), card.name, values, tx.seat, secret))
        if changes:
            check_limits(tx, self.game, self._unsaved())
            tx.mark_stale()  # So that the questions are derived again: another step may be asking for these.

    @property
    def _edition(self) -> tuple[Database, int, int | None, str]:
        return self._tx.db, self._tx.origin.server, self._tx.rows.library_edition, self.game

    def _values(self, name: str) -> Mapping[str, Values]:
        """By kind, the library's values for this name, under the campaign's own and this command's."""
        wanted, tx = fold(name), self._tx
        stored = _library_values(*self._edition, wanted)
        for kind in self.declared.values():
            if spelled := kind._spellings.get(wanted):
                stored = {**stored, kind.name: {NAME: spelled, **kind.printed[spelled], **stored.get(kind.name, {})}}
        renamed = list(self._renamed(name))
        if not (tx.campaign_cards or tx.cards.edits or renamed):
            return stored
        found = {kind: dict(values) for kind, values in stored.items()}
        for own in self._campaign_values():
            if own.card == wanted:
                found.setdefault(own.kind, {NAME: own.name})[own.field] = own.value
        for edit in self._unsaved():
            if edit.key.card == wanted:
                found.setdefault(edit.key.kind, {NAME: edit.name}).update(edit.values)
        for each in renamed:
            if earlier := self.get(self.kind(each.kind), each.placeholder).entered:
                found[each.kind] = {NAME: each.name, **earlier, **found.get(each.kind, {})}
        return found

    def _take_form(self, before: Card, values: Values, secret: bool) -> Card:
        """Whoever typed the card's words is told how they were read."""
        card = self._fill(before.kind, before.name, values, secret)
        if values.get(TEXT.name) and card.text != before.text and self._ctx._expansion.declared.effects:
            self._tx.cards.readings += how_it_was_read(self.game, card, self._ctx.read_effect(words_on(card)))
        return card

    def _fill(self, kind: CardKind, name: str, values: Values, secret: bool | None) -> Card:
        card, fields = self.get(kind, name), all_fields(kind)
        given = {key: str(value) for key, value in values.items() if value is not None and key not in card.entered}
        read = {key: value for key, text in given.items() if (value := read_field(fields[key], text)) is not None}
        self.save([Card(kind, card.name, read)] if read else [], secret=secret)
        return self.get(kind, name)

    def _card(self, kind: str, name: str, values: Values) -> Card:
        fields = {field: value for field, value in values.items() if value is not None and field not in (NAME, PHOTO)}
        return card_from(self.kind(kind), str(values.get(NAME) or name), fields)

    def _names(self, kind: CardKind, entered: Iterable[tuple[str, str]]) -> list[str]:
        printed = kind.names(self._ctx) if callable(kind.names) else kind.names
        names: dict[str, str] = {}
        for name in (*printed, *kind.printed, *(name for its_kind, name in entered if its_kind == kind.name)):
            names.setdefault(fold(name), name)
        return list(names.values())

    def _name_rows(self) -> list[tuple[str, str]]:
        """The kind and name of each entered card that is no secret."""
        stored = _library_names(*self._edition)
        return [
            *((row.kind, str(row.value)) for row in stored),
            *((own.kind, own.name) for own in self._campaign_values() if not own.secret),
            *((edit.key.kind, edit.name) for edit in self._unsaved() if edit.secret is False),
        ]

    def _renamed(self, name: str) -> list[Renamed]:
        """The placeholders that became this card. Their values are not copied, so that an undo leaves none behind."""
        renamed = self._tx.documents.open(RENAMED) if self._tx.started.game == self.game else []
        known = (each for each in renamed if self._viewers is None or each.secret_of in (None, *self._viewers))
        return [each for each in known if fold(each.name) == fold(name)]

    def _campaign_values(self) -> list[CampaignValue]:
        own = (each for each in self._tx.campaign_cards if each.game == self.game)
        return [each for each in own if not each.secret or self._viewers is None or each.seat in self._viewers]

    def _unsaved(self) -> list[CardEdit]:
        return [edit for edit in self._tx.cards.edits if edit.key.game == self.game]


@lru_cache(maxsize=512)  # Rules ask for the same few cards at every move.
def _library_values(db: Database, server: int, _edition: int | None, game: str, card: str) -> Mapping[str, Values]:
    found: dict[str, dict[str, Value]] = {}
    for row in cards.called(db, server, game, card):
        found.setdefault(row.kind, {})[row.field] = row.value
    return found


@lru_cache(maxsize=16)
def _library_names(db: Database, server: int, _edition: int | None, game: str) -> Sequence[ValueRow]:
    return cards.names(db, server, game)


def new_edit(tx: Transaction, key: CardKey, name: str, values: Values, seat: Seat, secret: bool | None) -> CardEdit:
    stored = stored_values(tx.db, tx.origin.server, key)
    return CardEdit(key, name, values, difference(stored, name, values), seat, secret)


def check_limits(tx: Transaction, game: str, edits: Iterable[CardEdit]) -> None:
    """It goes by the stored totals, and so costs no more in a full library."""
    by_card: dict[CardKey, cards.Difference] = {}
    for edit in edits:
        by_card.setdefault(edit.key, {}).update(edit.difference)
    stored = cards.columns(tx.db, tx.origin.server, game)
    before, after = _totals(stored), _totals([*stored, *growth(by_card.items())])
    limits = {"cards": MAX_CARDS, "kinds of card": MAX_KINDS, "columns": MAX_FIELDS, "bytes of text": MAX_BYTES}
    for (what, most), old, new in zip(limits.items(), before, after, strict=True):
        if new > max(most, old):
            raise Refusal(f"A game's library holds at most {most:,} {what}, and that would make {new:,}.")


def _totals(columns: Sequence[cards.Column]) -> tuple[int, int, int, int]:
    names, size = sum(each.cells for each in columns if each.field == NAME), sum(each.bytes for each in columns)
    return names, len({each.kind for each in columns}), len({each.field for each in columns}), size
