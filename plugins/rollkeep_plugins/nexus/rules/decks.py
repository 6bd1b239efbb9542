"""The decks. The rulebook lists no cards, so numbered placeholders stand in until the group gives a list."""

import re
from dataclasses import dataclass, field

from rollkeep.api import DISCARD, CardKind, Deck, counted, face_down, listed, read_cards
from rollkeep_plugins.nexus.card_kinds import ABILITY, DUNGEON, MONSTER, RELIC, SPELL
from rollkeep_plugins.nexus.state import LORD, Ctx, Piece

STACK, OFFER = "stack", "offer"
UNSEEN = face_down("discards")
"""Discards that their owner did not choose to show. Were they face up, an undo would give a hand away."""
ABILITY_CARDS = 12


@dataclass(frozen=True)
class Kind:
    """One of the game's decks: its name, what its placeholders are called, and how many there are."""

    name: str
    placeholder: str
    size: int
    card_kind: CardKind = field(compare=False)
    hero: str = ""

    def deck(self, ctx: Ctx) -> Deck:
        return ctx.deck(self.name)

    def gather(self, ctx: Ctx) -> None:
        """Shuffle every card back in, or make a deck of placeholders if there is none."""
        if self.name in ctx.decks:
            self.deck(ctx).reshuffle(*self.deck(ctx).places())
        else:
            ctx.new_deck(self.name, read_cards(str(self.size), self.placeholder))

    def cards(self, ctx: Ctx) -> list[str]:
        """The whole list, in an order that tells nothing of where a card is. It holds names given in secret."""
        deck = self.deck(ctx)
        return sorted(card for place in deck.places() for card in deck.cards(place))

    def names(self, ctx: Ctx) -> list[str]:
        """Its cards that are no placeholders."""
        return [card for card in self.cards(ctx) if not is_placeholder(card)] if self.name in ctx.decks else []

    def summary(self, ctx: Ctx) -> str:
        known = len(self.names(ctx))
        counts = {"listed card": known, "numbered placeholder": len(self.cards(ctx)) - known}
        return listed(counted(count, what) for what, count in counts.items() if count)


SPELLS = Kind("spells", "Spell", 30, SPELL)
MONSTERS = Kind("monsters", "Monster", 34, MONSTER)
RELICS = Kind("relics", "Relic", 27, RELIC)
DUNGEONS = Kind("dungeons", "Dungeon", 10, DUNGEON)
SHARED = {kind.name: kind for kind in (SPELLS, MONSTERS, RELICS, DUNGEONS)}


def is_placeholder(card: str) -> bool:
    """Such as "Monster 7", "Toa card 3", or for a Blight Lord's own Spells "Old Mould spell 2"."""
    return bool(re.fullmatch(r"(monster|relic|dungeon|(.+ )?spell|.+ card) [0-9]+", card, re.IGNORECASE))


def abilities(hero: str) -> Kind:
    return Kind(f"abilities of {hero}", f"{hero} card", ABILITY_CARDS, ABILITY, hero)


def of_side(name: str) -> Kind:
    return SPELLS if name == LORD else abilities(name)


def of_piece(piece: Piece) -> Kind:
    return {"monster": MONSTERS, "relic": RELICS}.get(piece.kind, of_side(piece.owner))


def dealt(ctx: Ctx) -> list[Kind]:
    """This game's decks."""
    return [MONSTERS, RELICS, DUNGEONS, *(abilities(hero.name) for hero in ctx.state.heroes), SPELLS]


def draw(ctx: Ctx, deck: Deck, to: str, count: int) -> list[str]:
    """Draw, turning the discards into a new pile if the old one runs out. Hands and cards in play stay put."""
    drawn = deck.draw(to, count)
    if len(drawn) < count and (discards := deck.count(DISCARD) + deck.count(UNSEEN)):
        deck.reshuffle(DISCARD, UNSEEN)
        ctx.note(f"The deck ran out, so a new one is shuffled from its {counted(discards, 'discard')}.")
        drawn += deck.draw(to, count - len(drawn))
    if len(drawn) < count:
        ctx.note("The deck and its discards are both empty, so nothing more is drawn.")
    return drawn


def shift(deck: Deck, card: str | None, source: str, to: str) -> None:
    """Move a card that the state says is there. After a correction it may not be."""
    if card is not None and card in deck.cards(source):
        deck.move(card, source, to)
