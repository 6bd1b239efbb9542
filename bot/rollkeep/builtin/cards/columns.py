"""From what a member wrote as a kind, a heading or a value to what the library holds."""

import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from rollkeep.card_files.listings import letters
from rollkeep.model.cards import Card, CardKind, all_fields, meaning, short_label
from rollkeep.model.names import fold
from rollkeep.model.parsing import DASH, MAX_LINE, read_field, read_text
from rollkeep.model.replies import Field
from rollkeep.model.text import clean, did_you_mean, listed
from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables.text import shorten

ANY_CARD = "card"
"""The kind of a card that has none, in a game with no expansion."""
MAX_HEADING = 40
_NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def kind_called(typed: str, kinds: Sequence[CardKind]) -> CardKind | None:
    """A plural will do."""
    spellings = (letters(typed), letters(typed).removesuffix("s"), letters(typed).removesuffix("es"))
    return next((kind for spelling in spellings for kind in kinds if letters(kind.name) == spelling), None)


def read_kind(typed: str, declared: Sequence[CardKind]) -> CardKind:
    """One of the declared kinds or, where there are none, any that could be the title of a sheet."""
    if kind := kind_called(typed, declared):
        return kind
    if declared:
        advice = did_you_mean(typed, (kind.name for kind in declared)) or " /cards template has them all."
        raise Refusal(f"“{shorten(clean(typed), 40)}” is not one of this game's kinds of card.{advice}")
    if not re.fullmatch(r"\w[\w &.-]{0,30}", name := fold(clean(typed))):
        raise Refusal(f"A kind of card is up to 31 letters, digits and spaces, and “{shorten(name, 40)}” is not.")
    return CardKind(name)


def field_called(kind: CardKind, heading: str, known: Iterable[str] = ()) -> Field:
    """A declared field by its name or label. Any other heading is a field of free text, spelled as it is `known`."""
    declared = all_fields(kind).values()
    by_heading = {letters(each.label): each for each in declared} | {letters(each.name): each for each in declared}
    if found := by_heading.get(letters(heading)):
        return found
    name = next((name for name in known if letters(name) == letters(heading)), clean(heading))
    if len(name) > MAX_HEADING or letters(name) in ("name", "kind"):
        raise Refusal(
            f"“{shorten(name, 50)}” cannot be a field. Use up to {MAX_HEADING} characters, but not name or kind."
        )
    return Field(name, name, required=False, multiline=True)


def read_value(kind: CardKind, field: Field, text: str, *, in_sheet: bool = False) -> int | str | None:
    """A free field that holds only a whole number is that number.

    A sheet may have any word for a number or a choice, where someone who types one is asked to think again.
    """
    words = clean(text)
    if field.varies and (meaning(kind, field, words) is not None or (in_sheet and _is_meant(field, words))):
        return read_text(words, field.label, MAX_LINE)
    if in_sheet and not field.varies and (field.is_number or field.choices) and DASH.fullmatch(words):
        return None
    value = read_field(field, re.sub(r"^([-+]?[0-9]+)[.,]0{1,2}$", r"\1", text) if field.is_number else text)
    is_free = field.name not in all_fields(kind)
    return int(str(value)) if is_free and re.fullmatch(r"0|-?[1-9][0-9]{0,8}", str(value)) else value


def _is_meant(field: Field, words: str) -> bool:
    """Whether this is a word of the card's own, and no slip."""
    if field.choices:
        return bool(words) and not get_close_matches(fold(words), list(map(fold, field.choices)), cutoff=0.7)
    return len(words) > 2 and words.isalpha() and fold(words) not in _NUMBER_WORDS


def how_taken(card: Card, name: str) -> str:
    """What play makes of the words in one of a card's fields."""
    field = all_fields(card.kind)[name]
    said = f"{short_label(field)} “{shorten(card.typed[name], 40)}”"
    if name in card.fields:
        return f"{said} counts as {card.fields[name]}"
    if field.choices:
        return f"{said} is shown, but plays as a blank, since it is not {listed(field.choices, 'or')}"
    if DASH.fullmatch(card.typed[name]):
        return f"{said} is not counted as 0, so play asks if it needs a number"
    return f"{said} varies, so play asks for it each time"
