"""Where a command's changes to cards go once it has ended, and what the games in play are told of them.

Most go to the library, and into the log of every game that uses it. Two sorts stay with one campaign until the card
is shown there: values for a hidden card, and those that an outsider enters in play while others have a game going.
"""

import secrets
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from rollkeep.engine.cards.library import MAX_CARDS, check_limits, new_edit
from rollkeep.engine.cards.players import games_in_play, is_face_up, is_hidden_in_hand, may_change_any, not_a_player
from rollkeep.engine.journal.event_writes import event_writes
from rollkeep.engine.replies.drafts import CardEdit
from rollkeep.engine.requests import Person
from rollkeep.engine.saved.campaign import FORMER_MEMBER, Member
from rollkeep.engine.saved.documents import DECK, RENAMED
from rollkeep.engine.transaction import Transaction
from rollkeep.model.names import fold
from rollkeep.model.replies import Button
from rollkeep.model.text import counted, listed
from rollkeep.model.values import Seat
from rollkeep_storage import campaign_cards, card_edits, photos
from rollkeep_storage.campaign_cards import CampaignValue
from rollkeep_storage.cards import NAME, PHOTO, CardKey, Difference, Value
from rollkeep_storage.store import Write
from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables.text import shorten

CARD = "🃏"
MOST_CARDS_TOLD, MOST_FIELDS_TOLD = 8, 6
MAX_CAMPAIGN_VALUES = MAX_CARDS


@dataclass
class CardOutcome:
    writes: list[Write] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    """For the channel and the log."""
    log: list[str] = field(default_factory=list)
    """For the log alone: a form's answer would only repeat what the reply shows."""
    elsewhere: dict[int, tuple[Transaction, list[str]]] = field(default_factory=dict)
    """For the logs of other campaigns, by their ids. Each gets one event."""


def settle_cards(tx: Transaction, changed: Collection[str], *, is_public: bool) -> CardOutcome:
    outcome, shown = CardOutcome(), tx.cards.shown if is_public else set()
    moved_cards = any(name.startswith(DECK.prefix) for name in changed)
    revealed = _revealed(tx, shown, moved_cards) if shown or moved_cards else []
    for game in dict.fromkeys(edit.key.game for edit in (*revealed, *tx.cards.edits)):
        _Settling(tx, game, outcome).settle(revealed, shown)
    for table, lines in outcome.elsewhere.values():
        outcome.writes += event_writes(table, lines, {})
    return outcome


def describe(fields: Difference, longest: int = 60, most: int = MOST_FIELDS_TOLD) -> str:
    """Such as "cost 3 → 4, a new photo"."""

    def words(name: str, old: Value | None, new: Value | None) -> str:
        if name == PHOTO:
            return "a new photo" if new else "photo deleted"
        was, now = ("blank" if each is None else shorten(" ".join(str(each).split()), longest) for each in (old, new))
        return f"{name} {was} → {now}"

    parts = [words(name, *pair) for name, pair in fields.items() if name != NAME]
    whole = [] if NAME not in fields else ["new card"] if fields[NAME][1] else ["card deleted"]
    return ", ".join([*whole, *parts[:most], *([f"and {len(parts) - most} more"] if parts[most:] else [])])


class _Settling:
    """The changes to one game's cards."""

    def __init__(self, tx: Transaction, game: str, outcome: CardOutcome) -> None:
        self._tx, self._game, self._outcome = tx, game, outcome
        self._tables = games_in_play(tx, game)
        self._is_typed = tx.expansion is tx.env.catalog.core and not (tx.resumed or tx.cards.is_by_form)

    def settle(self, revealed: Sequence[CardEdit], shown: Collection[CardKey]) -> None:
        tx = self._tx
        may_publish = not self._tables or may_change_any(tx, self._tables)
        public, own = [], []
        for edit in (edit for edit in tx.cards.edits if edit.key.game == self._game):
            if edit.key not in shown and (table := self._hiding(edit)):
                own.append((table, edit, True))
            elif may_publish:
                public.append(edit)
            elif tx in self._tables:
                raise not_a_player(tx, self._game)
            else:
                own.append((tx, edit, False))
        revealed = [edit for edit in revealed if edit.key.game == self._game and may_publish]
        try:
            check_limits(tx, self._game, [*revealed, *public] if revealed else ())
        except Refusal:  # A full library must not stop play, and the campaign still has the values.
            revealed = []
        if revealed or public:
            self._publish(revealed, public)
        for table in dict.fromkeys(table for table, _, _ in own):
            self._keep(table, [(edit, secret) for its, edit, secret in own if its is table])

    def _hiding(self, edit: CardEdit) -> Transaction | None:
        """The campaign in which this edit's card is hidden."""
        if edit.secret is not None:
            return self._tx if edit.secret else None
        tables = [self._tx, *(self._tables if self._is_typed else ())]
        return next((table for table in tables if is_hidden_in_hand(table, edit.key)), None)

    def _publish(self, revealed: Sequence[CardEdit], entered: Sequence[CardEdit]) -> None:
        tx, batch = self._tx, secrets.randbits(47)
        by = [(edit, tx.campaign.member(edit.seat)) for edit in revealed]
        by += [(edit, tx.campaign.member(tx.member.seat or edit.seat)) for edit in entered]
        edits = [card_edits.Edit(edit.key, edit.name, edit.values, member.user) for edit, member in by]
        self._outcome.writes.append(
            partial(card_edits.apply, server=tx.origin.server, game=self._game, edits=edits, batch=batch, at=tx.now)
        )
        if not (told := [(edit, member) for edit, member in by if edit.difference]):
            return
        is_typed = self._is_typed and bool(entered)
        if is_typed:
            tx.draft.buttons.append(Button("Put back", "_cards_put_back", {"batch": batch}))
        for table in self._tables:
            lines = [
                f"{CARD} {self._seat_at(table, member)} changed {edit.name}: {describe(edit.difference)}"
                for edit, member in told[:MOST_CARDS_TOLD]
            ]
            if rest := told[MOST_CARDS_TOLD:]:
                lines.append(f"{CARD} And {counted(len(rest), 'more card')}. /cards history has them.")
            if len(told) > 1 and not revealed and all(_is_a_new_photo(edit.difference) for edit, _ in told):
                names = listed(edit.name for edit, _ in told)  # A scanned page, of which a box has many.
                lines = [f"{CARD} {self._seat_at(table, told[0][1])} added {names}."]
            self._tell(table, lines, aloud=is_typed or bool(revealed))

    def _seat_at(self, table: Transaction, member: Member) -> Seat | str:
        """A seat, and never a name, so that erasing its member reaches the line."""
        table, _ = self._outcome.elsewhere.get(table.campaign.id, (table, []))
        return table.campaign.seat(Person(member.user, member.name)).seat if member.user else FORMER_MEMBER

    def _keep(self, table: Transaction, edits: Sequence[tuple[CardEdit, bool]]) -> None:
        tx = self._tx
        rows = [
            CampaignValue(int(edit.seat if table is tx else table.seat), secret, *edit.key, edit.name, name, value)
            for edit, secret in edits
            for name, value in edit.values.items()
            if value is not None
        ]
        if len({(row.key, row.field, row.seat) for row in (*table.campaign_cards, *rows)}) > MAX_CAMPAIGN_VALUES:
            raise Refusal(f"A campaign keeps at most {MAX_CAMPAIGN_VALUES:,} card values that the library lacks.")
        if not any(secret for _, secret in edits):
            tx.touched = True
            tx.draft.aside.append("Others are playing this game, so those card values hold only in this campaign.")
        else:
            tx.event.input, tx.event.secret_input = {}, tx.event.input | tx.event.secret_input
            self._tell(table, [f"{CARD} {table.member.seat} entered something for a hidden card."], aloud=False)
            if self._is_typed:
                tx.draft.aside.append(
                    "That card is in your hand, so the others learn of this only when it is shown. "
                    "To tell them now, send it again with openly:true."
                )
        self._outcome.writes.append(
            partial(campaign_cards.put, server=tx.origin.server, campaign=table.campaign.id, rows=rows)
        )

    def _tell(self, table: Transaction, lines: list[str], *, aloud: bool) -> None:
        if table is self._tx:
            table.event.logged = True
            (self._outcome.notices if aloud else self._outcome.log).extend(lines)
        else:
            table.event.command, table.acted_for = self._tx.event.command if self._is_typed else "cards set", None
            self._outcome.elsewhere.setdefault(table.campaign.id, (table, []))[1].extend(lines)


def _is_a_new_photo(fields: Difference) -> bool:
    return all(each in fields and fields[each][0] is None for each in (NAME, PHOTO))


def _revealed(tx: Transaction, shown: Collection[CardKey], moved_cards: bool) -> list[CardEdit]:
    """What the campaign has of the cards that are now in the open."""
    found: dict[tuple[CardKey, str, int], dict[str, Value]] = {}
    for row in _still_there(tx):
        found.setdefault((row.key, row.name, row.seat), {})[row.field] = row.value
    return [
        new_edit(tx, key, name, values, Seat(seat), False)
        for (key, name, seat), values in found.items()
        if key in shown or (moved_cards and is_face_up(tx, key))
    ]


def _still_there(tx: Transaction) -> Iterator[CampaignValue]:
    """A photo goes when its sender erases their data."""
    return (row for row in _by_real_names(tx) if row.field != PHOTO or photos.exists(tx.db, row.value))


def _by_real_names(tx: Transaction) -> Iterator[CampaignValue]:
    """What was entered for a hidden placeholder fills in the blanks of the card that it has become."""
    renamed = tx.documents.open(RENAMED) if tx.campaign_cards else []
    names = {(each.kind, fold(each.placeholder)): each.name for each in renamed if not each.secret_of}
    for row in tx.campaign_cards:
        if name := names.get((row.kind, row.card)):
            real = row._replace(card=fold(name), name=name)
            if real.field not in card_edits.stored_values(tx.db, tx.origin.server, real.key):
                yield real
        else:
            yield row
