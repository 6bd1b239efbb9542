"""Matching what was read on a card to the names and kinds that its game knows."""

import re
from collections import defaultdict
from difflib import SequenceMatcher, get_close_matches

from rollkeep.builtin.cards.columns import ANY_CARD, kind_called
from rollkeep.card_files.listings import letters
from rollkeep.engine.cards.library import CardLibrary
from rollkeep.model.cards import CardKind
from rollkeep.scanning.words import Words

NEAR, CLEAR_LEAD = 0.8, 0.05


class KnownNames:
    def __init__(self, library: CardLibrary, kind: CardKind | None) -> None:
        self._kind, self._declared = kind, list(library.declared.values())
        self._names: defaultdict[str, list[tuple[str, CardKind]]] = defaultdict(list)
        for each, names in library.names_by_kind():
            for name in names if kind is None or kind.name == each.name else ():
                self._names[letters(name)].append((name, each))

    def identify(self, words: Words) -> tuple[str, str]:
        """Its name and its kind. Either is "" if there is no telling."""
        known = self._named(words.name) or self._nearly(words)
        if not (known or words.name):  # Only a closed list is safe here: an ability may print its hero's name.
            known = [each for label in words.labels for each in self._named(label) if each[1].takes_others is False]
            known = known if len(known) == 1 else []
        name = known[0][0] if known else words.name
        if len(known) == 1:
            return name, known[0][1].name
        if self._kind or not self._declared:
            return name, self._kind.name if self._kind else ANY_CARD
        printed = {kind.name for label in words.labels if (kind := kind_called(label, self._declared))}
        printed = printed if len(self._declared) > 1 else {self._declared[0].name}
        return name, printed.pop() if len(printed) == 1 else ""

    def spelled(self, typed: str) -> tuple[str, str]:
        """A typed name as the game spells it, and its kind if it has just one."""
        known = self._named(typed)
        return known[0][0] if known else typed, known[0][1].name if len(known) == 1 else ""

    def _named(self, name: str) -> list[tuple[str, CardKind]]:
        return self._names.get(letters(name), [])

    def _nearly(self, words: Words) -> list[tuple[str, CardKind]]:
        """The one name that is close. A name that was read clearly may well be another card, such as "Imp II"."""
        read = letters(words.name)
        near = [name for name in get_close_matches(read, self._names, 4, NEAR) if _digits(name) == _digits(read)]
        ratios = [SequenceMatcher(None, name, read).ratio() for name in near] + [0]
        if not (read and near and ratios[0] - ratios[1] >= CLEAR_LEAD):
            return []
        return [each for each in self._names[near[0]] if not words.is_clear or each[1].takes_others is False]


def _digits(name: str) -> list[str]:
    return re.findall(r"\d+", name)
