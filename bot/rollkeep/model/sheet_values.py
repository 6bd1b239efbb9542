"""The numbers that a roll can name, as in `1d20+STR` or `1d20+Ann.STR`."""

import re
from collections.abc import Iterable

from rollkeep.model.names import fold
from rollkeep.model.party import Party, Sheet, counters_of, label
from rollkeep.model.text import did_you_mean, listed
from rollkeep.model.values import Seat
from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables.text import shorten

_SHORTEST_START = 3


def sheet_value(party: Party, seat: Seat, typed: str) -> tuple[int, str]:
    """A counter of the seat's hero, or else of the party, and a few words on whose it is."""
    owner, _, name = typed.rpartition(".")
    sheets: list[Sheet] = [*(hero for hero in party.heroes if hero.seat == seat), party]
    if owner:
        owners: dict[str, Sheet] = {"party": party, **{party._typed_name(hero): hero for hero in party.heroes}}
        sheets = [owners[_find(owner, owners, "The party has no hero called “{}”.")]]
    unknown = f"“{{}}” is not dice, or a value on {'that' if owner else 'your'} sheet. /party set makes one."
    counter = _find(name, (counter for sheet in sheets for counter in (*counters_of(sheet), *sheet.texts)), unknown)
    for sheet in sheets:
        if sheet[counter] is not None:
            break
        sheet.refuse_text(counter)
    holders = [sheet for sheet in sheets if counter in counters_of(sheet)]
    heroes = [sheet for sheet in holders if sheet is not party]
    if len(heroes) > 1:
        raise Refusal(f"Say whose {label(counter)}: {listed((f'{_word(str(hero))}.{name}' for hero in heroes), 'or')}.")
    for sheet in holders:
        if (value := sheet[counter]) is not None:
            return value, f"{label(counter)} is {value} for {sheet}"
    raise Refusal(f"{label(counter)} is not set for {holders[0]}. Set it with /party set.")


def _find(typed: str, names: Iterable[str], unknown: str) -> str:
    """The name that was typed, or the only one that starts so."""
    known, wanted = list(dict.fromkeys(names)), _letters(typed)
    found = [name for name in known if fold(_word(name)) == fold(typed)][:1]
    found = found or [name for name in known if _letters(name) == wanted]
    if not found and len(wanted) >= _SHORTEST_START:
        found = [name for name in known if _letters(name).startswith(wanted)]
    if len(found) > 1:
        raise Refusal(f"“{typed}” could be {listed(map(_word, found), 'or')}. Type more of the name.")
    if not found:
        raise Refusal(unknown.format(shorten(typed, 40)) + did_you_mean(typed, map(_word, known)))
    return found[0]


def _word(name: str) -> str:
    """A name as a roll can hold it."""
    return re.sub(r"\W+", "_", name)


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", fold(name))
