"""Giving a game's placeholders their real names, wherever the campaign holds them."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from typing import Any

from pydantic import ValidationError

from rollkeep.engine.loading.catalog import LoadedExpansion
from rollkeep.engine.saved.documents import DECK, FIGHTS, MAPS, PARTY, PROCEDURES, QUESTIONS, RENAMED, DocumentType
from rollkeep.engine.transaction import Transaction
from rollkeep.model.cards import Placeholders, Renamed
from rollkeep.model.values import Seat
from rollkeep_storage.campaigns import Document
from rollkeep_tables.decks import Layout, hand, is_secret
from rollkeep_tables.errors import Refusal


class GameCards:
    """Every place where one game keeps the name of a card."""

    def __init__(self, tx: Transaction, game: LoadedExpansion) -> None:
        self._tx, self._game = tx, game
        self._open_kinds: list[DocumentType[Any]] = [*filter(None, [game.state_type]), PARTY, MAPS, FIGHTS]

    @property
    def renamed(self) -> list[Renamed]:
        return self._tx.documents.open(RENAMED)

    def in_decks(self, deck: str = "") -> Counter[str]:
        """The cards of this deck or of all, wherever they lie."""
        return Counter(card for layout in self._layouts(deck) for card in _cards(layout))

    def held(self, seat: Seat, deck: str = "") -> list[str]:
        return [card for layout in self._layouts(deck) for card in layout.places.get(hand(seat), ())]

    def in_the_open(self, sets: Iterable[Placeholders]) -> set[str]:
        """The placeholders that lie face up, or that anything public names."""
        tx = self._tx
        names = {text for kind in self._open_kinds for text in _texts(kind, tx.documents.open(kind))}
        public = (each for each in tx.questions if not each.secret and (each.waits or not each.follows_up))
        asked = "\n".join(text for question in public for text in (question.prompt, *question.options.values()))
        found = set()
        for each in sets:
            shown = (card for layout in self._layouts(each.deck) for card in _face_up(layout))
            found |= set(filter(each.has, (*names, *shown)))
            if mentioned := set(re.findall(rf"(?<!\w){re.escape(each.prefix)} [0-9]+(?!\w)", asked)):
                found |= mentioned & self.in_decks(each.deck).keys()
        return found

    def rename(self, names: Mapping[str, str], sets: Iterable[Placeholders], deck: str = "") -> None:
        """Each keeps its place. `sets` tell "Ogre 1" from the end of "Cave Ogre 1" in a question's words."""
        for layout in self._layouts(deck):
            _rename_cards(layout, names)
        for kind in self._open_kinds:
            self._rewrite(kind, lambda text: names.get(text, text))
        vars(self._tx).pop("party", None)
        prefixes = "|".join(re.escape(each.prefix) for each in sets)
        pattern = re.compile(rf"(?<!\w)(?:{prefixes}) [0-9]+(?!\w)")
        asked = self._tx.questions

        def reworded(text: str) -> str:
            return pattern.sub(lambda found: names.get(found[0], found[0]), text)

        for asking in (QUESTIONS, PROCEDURES):
            self._rewrite(asking, reworded, may_merge=True)
        for before, after in zip(asked, self._tx.questions, strict=True):
            if len(before.options) != len(after.options):  # So that it gets new buttons, as the old would be off.
                after.options = before.options

    def hide(self, name: str, seat: Seat) -> None:
        """Others may have seen a placeholder go into this hand, but not the card that it has become."""
        for layout in self._layouts():
            if name in (seen := layout.seen.get(hand(seat), [])):
                seen.remove(name)

    def open_shown_names(self) -> None:
        """A name that was given in a hand is no secret once its card has come out."""
        if secrets := [each for each in self.renamed if each.secret_of]:
            hidden = self.in_decks() - Counter(card for layout in self._layouts() for card in _face_up(layout))
            for each in secrets:
                hidden[each.name] -= 1
                each.secret_of = each.secret_of if hidden[each.name] >= 0 else None

    @contextmanager
    def as_others_know_them(self) -> Iterator[None]:
        """For reading: a card that was named in a hand is its placeholder again."""
        documents, real = self._tx.documents, dict[str, Layout]()
        for each in (each for each in self.renamed if each.secret_of):
            for name in (name for name in self._names(each.deck) if name not in real):
                real[name] = self._tx.layouts[name]
                documents.replace(DECK, deepcopy(real[name]), DECK.prefix + name)
            _rename_one_hidden(self._layouts(each.deck), each.name, each.placeholder)
        try:
            yield
        finally:
            for name, layout in real.items():
                documents.replace(DECK, layout, DECK.prefix + name)

    def deck_holding(self, name: str, seat: Seat) -> str:
        decks = (full.partition("/")[2] for full in self._names(""))
        return next((deck for deck in decks if name in self.held(seat, deck)), "")

    def _names(self, deck: str) -> list[str]:
        prefix = f"{self._game.name}/"
        return [name for name in self._tx.layouts if name.startswith(prefix) and deck in ("", name[len(prefix) :])]

    def _layouts(self, deck: str = "") -> list[Layout]:
        shared = [self._tx.layouts[name] for name in self._names(deck)]
        return [part for layout in shared for part in (layout, *layout.players.values())]

    def _rewrite(self, kind: DocumentType[Any], change: Callable[[str], str], *, may_merge: bool = False) -> None:
        before = _as_json(kind, self._tx.documents.open(kind))
        if (after := _with_texts(before, change, may_merge)) != before:
            try:
                self._tx.documents.replace(kind, kind.decode(Document(kind.version, json.dumps(after))))
            except ValidationError as error:
                why = error.errors()[0]["msg"]
                raise Refusal(f"{self._game.title} cannot keep a card by that name. {why}.") from None


def open_shown_names(tx: Transaction) -> None:
    if tx.documents.exists(RENAMED.name) and (game := tx.expansions.get(tx.started.game)):
        GameCards(tx, game).open_shown_names()


def _cards(layout: Layout) -> Iterator[str]:
    yield from (card for cards in layout.places.values() for card in cards)
    yield from (placed.card for placed in (*layout.top, *layout.bottom))


def _face_up(layout: Layout) -> Iterator[str]:
    yield from (card for place, cards in layout.places.items() if not is_secret(place) for card in cards)
    yield from (placed.card for placed in (*layout.top, *layout.bottom) if placed.public)


def _rename_cards(layout: Layout, names: Mapping[str, str]) -> None:
    for cards in (*layout.places.values(), *layout.seen.values(), layout.stocked, layout.starting):
        cards[:] = [names.get(card, card) for card in cards]
    for place, cards in (*layout.places.items(), *layout.seen.items()):
        if is_secret(place):
            cards.sort()
    for placed in (*layout.top, *layout.bottom):
        placed.card = names.get(placed.card, placed.card)
    layout.stocked = list(dict.fromkeys(layout.stocked))


def _rename_one_hidden(layouts: Iterable[Layout], old: str, new: str) -> None:
    """Unseen copies are all alike, so any will do."""
    for layout in layouts:
        for place, cards in layout.places.items():
            if is_secret(place) and cards.count(old) > layout.seen.get(place, []).count(old):
                cards[cards.index(old)] = new
                return
        for placed in (*layout.top, *layout.bottom):
            if placed.card == old and not placed.public:
                placed.card = new
                return


def _as_json(kind: DocumentType[Any], value: object) -> Any:
    return json.loads(kind.encode(value).body)


def _texts(kind: DocumentType[Any], value: object) -> list[str]:
    found: list[str] = []

    def note(text: str) -> str:
        found.append(text)
        return text

    _with_texts(_as_json(kind, value), note, may_merge=True)
    return found


def _with_texts(value: Any, change: Callable[[str], str], may_merge: bool) -> Any:
    """JSON with each string changed, keys too. Two keys become one only if nothing is lost, or if they `may_merge`."""
    if isinstance(value, str):
        return change(value)
    if isinstance(value, list):
        return [_with_texts(each, change, may_merge) for each in value]
    if not isinstance(value, dict):
        return value
    changed: dict[str, Any] = {}
    for key, each in value.items():
        name, inner = change(key), _with_texts(each, change, may_merge)
        if name in changed and not (may_merge or (isinstance(inner, str) and changed[name] == inner)):
            raise Refusal(f"This game has a {name} already, and could not tell the two apart.")
        changed[name] = inner
    return changed
