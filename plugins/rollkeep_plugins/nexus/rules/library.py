"""What the game takes from the server's card library: decks, and the figures on a card."""

import re
from collections.abc import Iterable

from rollkeep.api import Card, CardKind, fold, named
from rollkeep_plugins.nexus.card_kinds import ABILITY, BLIGHT_LORD, DUNGEON, HERO, MONSTER, RELIC, SPELL
from rollkeep_plugins.nexus.rules import decks
from rollkeep_plugins.nexus.state import LORD, MOST, Ctx, Piece, Play

STANDARD, LORDS_SPELLS = "standard", 10
FIGURES = {"damage": "{} damage", "healing": "heals {}", "prevents": "prevents {}", "draws": "draws {}", "hp": "{} HP"}
WORDS = {"reaction": "Reaction", "passive": "Passive", "lasting": "Lasting", "summon": "Summon"}


def get(ctx: Ctx, kind: CardKind, name: str) -> Card:
    """A card without any columns that the group has added, whose values nothing has checked."""
    card, columns = ctx.cards.get(kind, name), ("text", *(field.name for field in kind.fields))
    return Card(kind, card.name, {column: value for column, value in card.fields.items() if column in columns})


def hand_card(ctx: Ctx, owner: str, name: str) -> Card:
    return get(ctx, SPELL if owner == LORD else ABILITY, name)


def character_card(ctx: Ctx, owner: str) -> Card:
    return get(ctx, BLIGHT_LORD, ctx.state.lord_card or LORD) if owner == LORD else get(ctx, HERO, owner)


def piece_card(ctx: Ctx, piece: Piece) -> Card:
    """A gem's text is on the Blight Lord's card."""
    if piece.kind in ("monster", "relic"):
        return get(ctx, MONSTER if piece.kind == "monster" else RELIC, piece.printed_name)
    return character_card(ctx, LORD) if piece.kind == "gem" else hand_card(ctx, piece.owner, piece.printed_name)


def play_card(ctx: Ctx, play: Play) -> Card:
    if play.fate:
        return hand_card(ctx, play.by, play.name)
    piece = named(play.name, ctx.state.pieces)
    return piece_card(ctx, piece) if piece else character_card(ctx, play.by)


def is_timed(card: Card, timing: str) -> bool:
    """Whether it may be played as an "action", or as a "reaction". One whose timing nobody has entered may be both."""
    return card.fields.get("timing", timing) == timing


def caption(card: Card, *, without: str = "") -> str:
    fields = card.fields
    words = [WORDS.get(str(fields.get(column))) for column in ("timing", "fate")]
    numbers = [text.format(fields[name]) for name, text in FIGURES.items() if fields.get(name) and name != without]
    return ", ".join(filter(None, (*words, *numbers, "Spread" if fields.get("spread") == "yes" else None)))


def figures(ctx: Ctx, owner: str, names: Iterable[str]) -> str:
    """What is known of these cards of a hand, to follow the prompt of a secret menu."""
    cards = (hand_card(ctx, owner, name) for name in dict.fromkeys(names))
    return "".join(f" {card.name}: {text}." for card in cards if (text := caption(card)))


def gems(ctx: Ctx) -> list[int]:
    """The hit points of the Blight Lord's gems from the top, as far as they are known."""
    figures = [int(n) for n in re.findall("[0-9]+", str(character_card(ctx, LORD).fields.get("gems", "")))]
    return figures if all(1 <= hp <= MOST for hp in figures) else []


def stock_decks(ctx: Ctx) -> None:
    """Make each deck from the library, filled up with placeholders. A list that the group gave is left as it is."""
    for kind, cards in ((decks.MONSTERS, MONSTER), (decks.RELICS, RELIC), (decks.DUNGEONS, DUNGEON)):
        _stock(ctx, kind, _copies(_entered(ctx, cards)))
    abilities = _entered(ctx, ABILITY)
    for hero in ctx.state.heroes:
        _stock(ctx, decks.abilities(hero.name), _copies(_belonging(abilities, "hero", hero.name)))
    spells, lord = _entered(ctx, SPELL), ctx.state.lord_card
    standard, own = _copies(_belonging(spells, "lord", STANDARD)), _copies(_belonging(spells, "lord", lord))
    missing = min(LORDS_SPELLS - len(own), decks.SPELLS.size - len(standard) - len(own)) if lord else 0
    _stock(ctx, decks.SPELLS, [*standard, *own, *_placeholders(f"{lord} spell", missing)])


def _stock(ctx: Ctx, kind: decks.Kind, cards: list[str]) -> None:
    if kind.name not in ctx.state.stocked:
        if kind.name in ctx.decks and (kind.is_listed(ctx) or len(kind.cards(ctx)) != kind.size):
            return
        ctx.state.stocked.append(kind.name)
    ctx.new_deck(kind.name, [*cards, *_placeholders(kind.placeholder, kind.size - len(cards))])


def _entered(ctx: Ctx, kind: CardKind) -> list[Card]:
    cards = (get(ctx, kind, name) for name in ctx.cards.names(kind) if not decks.is_placeholder(name))
    return [card for card in cards if card.fields]


def _belonging(cards: list[Card], column: str, owner: str) -> list[Card]:
    return [card for card in cards if fold(str(card.fields.get(column, STANDARD))) == fold(owner)]


def _copies(cards: list[Card]) -> list[str]:
    return [card.name for card in cards for _ in range(int(card.fields.get("copies", 1)))]


def _placeholders(name: str, count: int) -> list[str]:
    return [f"{name} {number}" for number in range(1, count + 1)]
