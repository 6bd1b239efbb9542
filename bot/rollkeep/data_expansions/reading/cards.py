"""Cards and decks, from sheets, lists or expansion.yaml itself."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import zip_longest

from rollkeep.card_files.decks import QUANTITY, of_listings, read_deck_file
from rollkeep.card_files.listings import letters, read_listings
from rollkeep.data_expansions.reading import schema
from rollkeep.data_expansions.reading.entries import Entry
from rollkeep.data_expansions.reading.faults import Findings
from rollkeep.data_expansions.rules.game import ALL, HEALTH, CounterRule, DeckRule
from rollkeep.data_expansions.rules.words import counter_called, read_price
from rollkeep.model.cards import CardKind
from rollkeep.model.names import fold, named
from rollkeep.model.parsing import read_number
from rollkeep.model.text import did_you_mean
from rollkeep.model.values import File
from rollkeep_tables import notation
from rollkeep_tables.card_lists import MAX_NAME, copies_in, expand, read_cards
from rollkeep_tables.deck_lists import Reading
from rollkeep_tables.decks import LONGEST_PILE_NAME, MAX_CARDS, MAX_PILES, check_pile_name
from rollkeep_tables.errors import Refusal
from rollkeep_tables.importers.formats import split_name
from rollkeep_tables.importers.origin import Origin
from rollkeep_tables.importers.sheets import read_sheets
from rollkeep_tables.tables.limits import MAX_TEXT
from rollkeep_tables.tables.text import clean, quote

MOST_CARDS, MOST_KINDS, MOST_FIELDS, MOST_SHEETS, MAX_HAND, MAX_MARKET = 2_000, 40, 40, 20, 25, 24
ANY_KIND = "card"
_SHEETS = ("csv", "tsv", "tab", "xlsx", "xlsm", "xls", "ods")
_OTHER_HEADINGS = {"price": "cost", "hp": HEALTH, "hitpoints": HEALTH, "effect": "text", "cardtext": "text"}
_PLAYED = ("text", "effects", "attack", "reward")


@dataclass
class Printed:
    where: str
    name: str
    kind: str = ANY_KIND
    fields: dict[str, int | str] = field(default_factory=dict)


class Cards:
    """Every card that the files name. One may be in several decks, and have its fields in any of them."""

    def __init__(self, findings: Findings, counters: Mapping[str, CounterRule]) -> None:
        self._findings, self._counters = findings, counters
        self._cards: dict[str, Printed] = {}
        self._files: dict[tuple[str, bool], list[str]] = {}
        self._priced: list[tuple[list[str], str]] = []
        """Each market's cards, with its currency."""

    def read(self, entry: Entry, *, as_deck: bool = False) -> list[str]:
        """Their names, and `as_deck` once for each copy."""
        if isinstance(entry.node.value, dict):
            counted = entry.each(self._written, MAX_CARDS if as_deck else MOST_CARDS, MAX_NAME).values()
            return expand(pair for pair in counted if pair[1]) if as_deck and counted else [name for name, _ in counted]
        names = []
        for text in (each.text(100_000) for each in entry.items(MOST_CARDS)):
            if split_name(text)[1]:
                names += self._of_file(_file_called(entry, text), as_deck)
            else:
                listed = read_cards(text) if entry.is_text else expand([copies_in(text)])
                names += [self._add(entry.where, name, {}) for name in listed]
            if len(names) > (most := MAX_CARDS if as_deck else MOST_CARDS):
                raise entry.fault(f"that is more than {most:,} cards, which is the limit. Use fewer.")
        return names

    def deck(self, entry: Entry) -> DeckRule:
        is_long_form = isinstance(entry.node.value, dict)
        keys = entry.keys(schema.DECK, "a deck") if is_long_form else {}
        if not (source := keys.get("cards", entry)) and not keys.get("supply"):
            raise entry.fault(f"the deck {quote(entry.key)} has no cards. Add a line such as `cards: {entry.key}.csv`.")
        cards: list[str] = source.read(lambda each: self.read(each, as_deck=True), [])
        if not keys:
            return DeckRule(tuple(cards))
        market = keys["market"].read(lambda e: ALL if fold(e.text()) == "all" else e.number(0, MAX_MARKET), 0)
        each, keep = (keys[key].read(Entry.flag, False) for key in ("each", "keep"))
        if market and each:
            raise keys["market"].fault("a deck that each player has cannot be a market too. Make it two decks.")
        hand = keys["hand"].read(lambda e: e.number(0, MAX_HAND), None)
        reshuffle, face_up = keys["reshuffle"].read(Entry.flag, not market), keys["face_up"].read(Entry.flag, False)
        supply: list[str] = keys["supply"].read(lambda e: self.read(e, as_deck=True), [])
        if market and supply:
            raise keys["supply"].fault("a deck cannot have both a market and a supply. Make it two decks.")
        if len(cards) + len(supply) > MAX_CARDS:
            raise keys["supply"].fault(f"that makes more than {MAX_CARDS:,} cards, which is the limit. Use fewer.")
        self._priced.append((cards if market else supply, keys["currency"].read(self._currency, "")))
        piles = tuple(keys["piles"].each(_pile, MAX_PILES, LONGEST_PILE_NAME).values())
        return DeckRule(tuple(cards), market, keep, hand, each, reshuffle, face_up, tuple(supply), piles)

    def foes(self, entry: Entry) -> tuple[str, ...]:
        """An attack of just a number or dice is so much damage."""
        names = tuple(dict.fromkeys(self.read(entry)))
        for card in (self._cards[fold(name)] for name in names):
            if not _is_amount(str(card.fields.get(HEALTH, ""))):
                self._findings.add(f"{card.where}: {card.name} needs a `health` such as 5 or 2d4.")
            if _is_amount(attack := str(card.fields.get("attack", ""))):
                card.fields["attack"] = f"Take {attack} damage."
            self._findings.effects += [(card.where, str(card.fields[key])) for key in _PLAYED[2:] if key in card.fields]
        return names

    def kinds(self, *, are_played: bool) -> tuple[CardKind, ...]:
        """Once all are read. Unless the game's own rules play them, a price may be anything."""
        for names, currency in self._priced:
            for card in (self._cards[fold(name)] for name in dict.fromkeys(names)):
                self._check_price(card, currency, strictly=are_played)
        printed: dict[str, dict[str, Mapping[str, int | str]]] = {}
        for card in self._cards.values():
            if card.fields:
                printed.setdefault(card.kind, {})[card.name] = card.fields
                words = card.fields.get("effects") or card.fields.get("text")
                self._findings.effects += [(card.where, str(words))] * bool(words)
            if len(printed) > MOST_KINDS:
                raise Refusal(f"{card.where}: there are more than {MOST_KINDS} kinds of card. Use fewer.")
        return tuple(CardKind(kind, printed=cards) for kind, cards in printed.items())

    def _currency(self, entry: Entry) -> str:
        if counter := counter_called(entry.text(), self._counters):
            return counter.title
        raise entry.fault(not_a_counter(entry.text(), self._counters))

    def _check_price(self, card: Printed, currency: str, *, strictly: bool) -> None:
        price = str(card.fields.get("cost", ""))
        if currency and price.isdecimal():
            price = card.fields["cost"] = f"{price} {currency}"
        if read_price(price, self._counters) is not None:
            return
        example = f"2 {next((each.title for each in self._counters.values() if each.maximum is None), 'Gold')}"
        advice = f"Write one such as “{example}”, in a counter that is declared, or 0 if it is free."
        if price.isdecimal():
            advice = f"Name its counter, as in “{example}”, or give the deck a `currency`."
        what = f"I cannot tell what the cost {quote(price)} of {card.name} is" if price else f"{card.name} has no cost"
        if strictly:
            self._findings.add(f"{card.where}: {what}, and it is in a market. {advice}")

    def _written(self, entry: Entry) -> tuple[str, int]:
        """A card's fields, or just its text or its number of copies."""
        if entry.is_text:
            text = entry.text(MAX_TEXT)
            cells = {"copies" if text.isdecimal() else "text": text}
        else:
            cells = {key: each.text(MAX_TEXT) for key, each in entry.named(MOST_FIELDS, 40).items()}
            if stray := next((key for key, text in cells.items() if not text), None):
                raise entry.fault(
                    f"{quote(stray)} has no value. Inside {{ }}, put quotes around text that has a comma."
                )
        copies = next((text for key, text in cells.items() if QUANTITY.fullmatch(letters(key))), "1")
        return self._add(entry.where, entry.key, cells), read_number(copies, "`copies`", 0, MAX_CARDS)

    def _of_file(self, path: str, as_deck: bool) -> list[str]:
        self._findings.used.add(path)
        if (path, as_deck) not in self._files:
            if len(self._files) >= MOST_SHEETS:
                raise Refusal(f"there are more than {MOST_SHEETS} files of cards, which is the limit. Join some.")
            self._files[path, as_deck] = []
            with self._findings.noting(path):
                self._files[path, as_deck] = self._read_file(path, as_deck)
        return self._files[path, as_deck]

    def _read_file(self, path: str, as_deck: bool) -> list[str]:
        data, origin, names = self._findings.files[path], Origin(path), []
        listings = read_listings(read_sheets(data, origin, "name"), origin) if split_name(path)[1] in _SHEETS else []
        if not listings:
            reading = _only(read_deck_file(File(path, data)), path, "Head the columns “name” and “copies”.")
            self._findings.notes += reading.notes
            return [self._add(path, name, {}) for name in reading.cards]
        for listing in listings:
            seen: dict[str, str] = {}
            for line in (line for line in listing.rows if clean(line.cell(listing.names))):
                with self._findings.noting(line.where):
                    if any(cell and not heading for heading, cell in zip_longest(listing.headings, line.cells)):
                        raise Refusal("a cell has no heading above it. Put quotes around text that has a comma.")
                    cells = dict(zip(listing.headings, line.cells, strict=False))
                    name = self._add(line.where, cells.pop(listing.headings[listing.names]), cells)
                    names += [name] * (seen.setdefault(name, line.where) == line.where)
        if as_deck:
            reading = _only(of_listings(listings, origin), path, "Head that column “copies”, or else “card number”.")
            names = [self._add(path, name, {}) for name in reading.cards]
            self._findings.notes += reading.notes
        self._findings.notes += origin.notes()
        return names

    def _add(self, where: str, name: str, cells: Mapping[str, str]) -> str:
        """Gives its name as it was first spelled."""
        if len(name := clean(name)) > MAX_NAME:
            raise Refusal(f"{where}: a card's name has at most {MAX_NAME} characters. Shorten {quote(name)}.")
        card = self._cards.setdefault(fold(name), Printed(where, name))
        if len(self._cards) > MOST_CARDS:
            raise Refusal(
                f"{where}: there are more than {MOST_CARDS:,} different cards, which is the limit. Use fewer."
            )
        card.where = where if cells and not card.fields else card.where
        has_text = any(letters(heading) == "text" for heading in cells)
        for heading, cell in cells.items():
            key = "effects" if has_text and letters(heading) == "effect" else _OTHER_HEADINGS.get(letters(heading))
            key, text = key or fold(clean(heading)), "\n".join(filter(None, map(clean, cell.splitlines())))
            if key == "kind" and text:
                card.kind = fold(text) if re.fullmatch(r"[a-z][a-z0-9 _-]{0,30}", fold(text)) else ANY_KIND
            elif text and not QUANTITY.fullmatch(letters(key)):
                _set(card, key, text, where)
        return card.name


def not_a_counter(typed: str, counters: Mapping[str, CounterRule]) -> str:
    advice = did_you_mean(typed, (each.title for each in counters.values())) or " Add it under `counters`."
    return f"{quote(typed)} is not a counter.{advice}"


def _pile(entry: Entry) -> tuple[str, bool]:
    if (whose := fold(entry.text())) not in ("shared", "each"):
        raise entry.fault(f"say whose the pile {quote(entry.key)} is: `shared`, or `each` for every player's own.")
    check_pile_name(fold(entry.key), each=whose == "each")
    return fold(entry.key), whose == "each"


def _set(card: Printed, key: str, text: str, where: str) -> None:
    value = int(text) if re.fullmatch(r"0|-?[1-9][0-9]{0,8}", text) and key not in _PLAYED[:2] else text
    if len(text) > MAX_TEXT or len(card.fields) > MOST_FIELDS:
        raise Refusal(f"{where}: a card has at most {MOST_FIELDS} fields of {MAX_TEXT:,} characters. Shorten it.")
    if card.fields.setdefault(key, value) != value:
        raise Refusal(f"{where}: {card.name} has another {key} at {card.where}. Make them agree, or rename one.")


def _is_amount(text: str) -> bool:
    try:
        return bool(re.fullmatch(r"[0-9d+ -]{1,20}", text) and notation.parse(text))
    except Refusal:
        return False


def _only(readings: list[Reading], path: str, advice: str) -> Reading:
    if any(other.cards != readings[0].cards for other in readings):
        one, other = (", ".join(reading.how) or "as it stands" for reading in readings[:2])
        raise Refusal(f"{path}: this can be read in two ways ({one}; or {other}). {advice}")
    return readings[0]


def _file_called(entry: Entry, typed: str) -> str:
    """In any case, and in any folder if only one file has that name."""
    paths, wanted = list(entry.findings.files), typed.replace("\\", "/").removeprefix("./")
    alike = [path for path in paths if fold(path).endswith(f"/{fold(wanted)}")]
    if found := wanted if wanted in paths else named(wanted, paths) or (alike[0] if len(alike) == 1 else None):
        return found
    others = [path for path in paths if path != entry.file]
    near = [path for path in others if fold(split_name(path)[0]) == fold(split_name(wanted)[0])] or others
    advice = did_you_mean(wanted, near) if others else " Send a zip of the folder that holds both files."
    raise entry.fault(f"there is no file {quote(typed)}.{advice or ' Put it beside this one.'}")
