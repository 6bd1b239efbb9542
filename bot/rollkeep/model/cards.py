"""Kinds of card, and what a server's library knows of one card."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from rollkeep.model.names import fold
from rollkeep.model.parsing import DASH, read_field
from rollkeep.model.replies import Field
from rollkeep.model.text import bold, listed, quoted
from rollkeep.model.values import Seat
from rollkeep_tables.errors import Refusal

PLAIN = "plain"
"""The name of the library for groups that play with no expansion."""
MAX_BOXES, MAX_LABEL = 5, 45
"""What one of Discord's forms holds."""
TEXT = Field("text", "Text", required=False, multiline=True, example="What the card says")
COPIES = "copies"
"""The field that says how many of a card the box has."""


@dataclass(frozen=True)
class CardKind:
    """A kind of card, whose `fields` are the columns of its sheet. Every kind also has `text`.

    A field's label may end in a hint, after a comma or in brackets. Forms show that, and the card does not.
    `names` are those that the rulebook gives, or a function from a Context to them. Unless the game `takes_others`,
    it never uses a card of any other name, and an import says so. A function there is given the Card.
    The `prompt` asks for a card's figures.
    """

    name: str
    fields: Sequence[Field] = ()
    names: Sequence[str] | Callable[[Any], Iterable[str]] = ()
    takes_others: bool | Callable[["Card"], bool] = True
    caption: Callable[["Card"], str] | None = None
    """Words the figures that matter when a card is shown in play. Left out, every field is listed by its label."""
    prompt: str = "What does {name} say?"
    varies: bool = True
    """Whether a card may have words such as "X" in the place of a number or a choice. Its `copies` never may."""
    not_zero: Collection[str] = ("cost", "price")
    """The numbers for which a dash does not mean 0: a card with no cost is not free."""
    synonyms: Mapping[str, str] = field(default_factory=dict, hash=False)
    """The game's other words for its fields' choices, in lower case: {"persistent": "lasting"}."""
    printed: Mapping[str, Mapping[str, int | str]] = field(default_factory=dict, hash=False)
    """The fields of the cards that come with the game, by name. What a server enters takes their place."""
    deck_field: str = ""
    """The field that says which deck a card goes in, such as its hero. A scan asks for it once for a whole page."""

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {fold(name): name for name in self.printed}

    @cached_property
    def _figures(self) -> dict[str, Field]:
        """Its numbers and choices that may vary."""
        figures = (each for each in self.fields if (each.is_number or each.choices) and each.name != COPIES)
        return {each.name: replace(each, varies=True) for each in figures if self.varies}


DIE_KIND = CardKind("die", [Field("faces", "Each face, separated by commas", example="hit, 2 hit, blank")])
"""Among a game's kinds of card, it lets the group enter the faces of that game's symbol dice once for the server."""


@dataclass(frozen=True)
class Card:
    """What the group has entered of a card. `fields` lacks whatever nobody has, and any number that varies."""

    kind: CardKind
    name: str
    fields: Mapping[str, int | str] = field(default_factory=dict)
    typed: Mapping[str, str] = field(default_factory=dict)
    """The words that stand in the place of a number or a choice, such as "X" or a dash."""

    @property
    def entered(self) -> dict[str, int | str]:
        """Every field as it was entered, for showing."""
        return {**self.fields, **self.typed}

    @property
    def varying(self) -> dict[str, str]:
        """The words of each field whose value must be asked for, as `ctx.cards.ask` does."""
        return {name: words for name, words in self.typed.items() if name not in self.fields}

    @property
    def text(self) -> str:
        return str(self.fields.get(TEXT.name, ""))

    def number(self, name: str) -> int:
        """A whole-number field that is known, as it is after `ctx.cards.ask`."""
        return int(self.fields[name])

    @property
    def summary(self) -> str:
        """Its fields but the text, on one line: "Cost 3 · Light 1"."""
        labels, values = {each.name: short_label(each) for each in self.kind.fields}, self.entered
        names = [name for name in dict.fromkeys([*labels, *values]) if name in values and name != TEXT.name]
        return " · ".join(f"{labels.get(name, name)} {' '.join(str(values[name]).split())}" for name in names)

    @property
    def lines(self) -> list[str]:
        """Its name, fields and text, for a reply or a board."""
        return self._lines(self.summary)

    @property
    def face(self) -> list[str]:
        """As `lines`, but with its kind's `caption` for the fields that do not vary."""
        if not self.kind.caption:
            return self.lines
        return self._lines(self.kind.caption(replace(self, typed={})), Card(self.kind, "", self.varying).summary)

    def _lines(self, *figures: str) -> list[str]:
        heading = " · ".join(filter(None, (bold(self.name), *figures)))
        return [heading, *(quoted(line) for line in self.text.splitlines() if line.strip())]


@dataclass(frozen=True)
class Needed:
    """Cards that a set-up will ask about: for these `fields`, or else for all that their kind requires."""

    kind: CardKind
    names: Iterable[str]
    fields: Sequence[str] = ()


@dataclass(frozen=True)
class Placeholders:
    """The names "`prefix` 1", "`prefix` 2" and so on, which stand for cards of this kind that nobody has named.

    `cards` are the names, one for each copy, that the library has for this set. Those that are not yet in the `deck`,
    or else in any of the game's decks, can be dealt into the placeholders' places. None may be given a name that is
    `taken`, which is for a game that could not tell two cards of one name apart.
    """

    kind: CardKind
    prefix: str
    cards: Sequence[str] = ()
    deck: str = ""
    taken: Sequence[str] = ()

    def has(self, name: str) -> bool:
        prefix, _, number = name.rpartition(" ")
        return prefix == self.prefix and number.isdecimal()


@dataclass
class Renamed:
    """A placeholder that was given its real name. In its campaign, the card has what was entered under either."""

    kind: str
    placeholder: str
    name: str
    secret_of: Seat | None = None
    """Who named it in their hand, until the card is shown."""
    deck: str = ""
    """The deck of that hand."""


def short_label(column: Field) -> str:
    """Without its hint: "Weight" of "Weight (0 if not a weapon)"."""
    return re.split(r", | \(", column.label, maxsplit=1)[0]


def all_fields(kind: CardKind) -> dict[str, Field]:
    return {each.name: each for each in (*kind.fields, TEXT)} | kind._figures


def card_from(kind: CardKind, name: str, entered: Mapping[str, int | str]) -> Card:
    """With the words in a number's or a choice's place set apart, so that no rule takes them for one."""
    fields, typed = dict(entered), {}
    for key, figure in kind._figures.items():
        if isinstance(words := entered.get(key), str) and words not in figure.choices:
            typed[key] = words
            if (value := meaning(kind, figure, words)) is None:
                del fields[key]
            else:
                fields[key] = value
    return Card(kind, name, fields, typed)


def meaning(kind: CardKind, figure: Field, words: str) -> int | str | None:
    """The number or choice that these words always stand for, if there is one."""
    if figure.choices:
        usual = "no" if DASH.fullmatch(words) else "yes" if fold(words) in ("x", "✓", "y", "true") else None
        choice = kind.synonyms.get(fold(words), "no" if fold(words) in ("n", "false") else usual)
        return choice if choice in figure.choices else None
    return 0 if DASH.fullmatch(words) and (figure.low or 0) <= 0 and figure.name not in kind.not_zero else None


def wanted_fields(kind: CardKind, needed: Sequence[str]) -> list[Field]:
    """These fields, or else its required ones."""
    declared = all_fields(kind)
    return [declared[name] for name in needed] or [declared[each.name] for each in kind.fields if each.required]


def lacking(card: Card, needed: Sequence[str] = ()) -> list[Field]:
    """Those of these fields, or else of its required ones, that nobody has entered."""
    entered = card.entered
    return [each for each in wanted_fields(card.kind, needed) if each.name not in entered]


def form_for(card: Card, needed: Sequence[str]) -> list[Field]:
    """Boxes for what is `lacking`, if anything is. Any room is for its text and other figures, which may stay empty."""
    if not (wanted := lacking(card, needed)[:MAX_BOXES]):
        return []
    spare = [each for each in (*lacking(card, [TEXT.name]), *lacking(card)) if each not in wanted]
    spare = sorted(spare[: MAX_BOXES - len(wanted)], key=lambda each: each is TEXT)
    return [_box(each, required=each in wanted) for each in (*wanted, *spare)]


def form_for_now(card: Card, needed: Collection[str]) -> list[Field]:
    """Boxes for what these fields come to this time, of those that vary. They open empty, so that none is skipped."""
    varying = (each for each in card.kind.fields if each.name in needed and each.name in card.varying)
    return [replace(_box(each, required=True), default="") for each in varying][:MAX_BOXES]


def _box(figure: Field, *, required: bool) -> Field:
    with_choices = f"{figure.label}: {listed(figure.choices, 'or')}"
    label = with_choices if figure.choices and len(with_choices) <= MAX_LABEL else figure.label
    return replace(figure, label=label, required=required)


def check_kinds(kinds: Sequence[CardKind]) -> None:
    """Refuse kinds that a spreadsheet could not hold, or whose examples a form would not accept."""
    for index, kind in enumerate(kinds):
        if not re.fullmatch(r"[a-z][a-z0-9 _-]{0,30}", kind.name) or kind.name in (k.name for k in kinds[:index]):
            raise Refusal(f"its kind of card “{kind.name}” needs a name of its own, of up to 31 lower-case letters")
        columns = ["kind", "name", TEXT.name, *(each.name for each in kind.fields)]
        if len(set(columns)) < len(columns):
            raise Refusal(f"the fields of its {kind.name} cards need different names, other than kind, name and text")
        if kind.deck_field not in ("", *(each.name for each in kind.fields)):
            raise Refusal(f"the deck_field of its {kind.name} cards must be one of their fields")
        for each in kind.fields:
            if each.example:
                read_field(each, each.example)
