"""Which symbol dice a game rolls.

A campaign stores a game's die as "game/name". One under a bare name is every game's, as were all that 0.1.0 stored.
"""

from contextlib import suppress

from rollkeep.engine.cards.library import CardLibrary
from rollkeep.engine.loading.catalog import LoadedExpansion
from rollkeep.engine.saved.documents import SYMBOL_DICE
from rollkeep.engine.transaction import Transaction
from rollkeep.model.cards import DIE_KIND
from rollkeep_tables.errors import Refusal
from rollkeep_tables.symbols import SymbolDie


def stored_name(expansion: LoadedExpansion | None, name: str) -> str:
    return f"{expansion.name}/{name}" if expansion else name


def dice_of(tx: Transaction, expansion: LoadedExpansion, cards: CardLibrary) -> dict[str, SymbolDie]:
    """Each replaces the one before: the game's own, the library's, the campaign's, and the campaign's for this game."""
    dice = list(expansion.declared.dice)
    for name in cards.names(DIE_KIND) if DIE_KIND in expansion.declared.cards else ():
        with suppress(Refusal):  # Faces from a spreadsheet may be unreadable, and are then asked for.
            dice.append(SymbolDie.read(name, str(cards.get(DIE_KIND, name).fields.get("faces", ""))))
    defined = tx.documents.open(SYMBOL_DICE)
    for owner in (None, expansion):
        dice += [die for stored, die in defined.items() if stored == stored_name(owner, die.name)]
    return {die.name: die for die in dice}
