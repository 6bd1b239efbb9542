"""What the game takes from the server's card library: the figures on a card."""

import re
from collections.abc import Iterable
from dataclasses import replace

from rollkeep.api import Card, CardKind, Reading, named, words_on
from rollkeep_plugins.nexus.card_kinds import BLIGHT_LORD, HERO, caption
from rollkeep_plugins.nexus.rules import decks
from rollkeep_plugins.nexus.state import LORD, MOST, Ctx, Piece, Play


def get(ctx: Ctx, kind: CardKind, name: str) -> Card:
    """A card without any columns that the group has added, whose values nothing has checked."""
    card, columns = ctx.cards.get(kind, name), ("text", "effects", *(field.name for field in kind.fields))
    return replace(card, fields={column: value for column, value in card.fields.items() if column in columns})


def hand_card(ctx: Ctx, owner: str, name: str) -> Card:
    return get(ctx, decks.of_side(owner).card_kind, name)


def character_card(ctx: Ctx, owner: str) -> Card:
    return get(ctx, BLIGHT_LORD, ctx.state.lord_card or LORD) if owner == LORD else get(ctx, HERO, owner)


def piece_card(ctx: Ctx, piece: Piece) -> Card:
    """A gem's text is on the Blight Lord's card."""
    is_gem = piece.kind == "gem"
    return character_card(ctx, LORD) if is_gem else get(ctx, decks.of_piece(piece).card_kind, piece.printed_name)


def play_card(ctx: Ctx, play: Play) -> Card:
    if play.fate:
        return hand_card(ctx, play.by, play.name)
    piece = named(play.name, ctx.state.pieces)
    return piece_card(ctx, piece) if piece else character_card(ctx, play.by)


def reading(ctx: Ctx, card: Card) -> Reading:
    """Its rewording, if it has one, or else its text."""
    return ctx.read_effect(words_on(card))


def is_timed(card: Card, timing: str) -> bool:
    """Whether it may be played as an "action", or as a "reaction". One whose timing nobody has entered may be both."""
    return card.fields.get("timing", timing) == timing


def figures(ctx: Ctx, owner: str, names: Iterable[str]) -> str:
    """What is known of these cards of a hand, to follow the prompt of a secret menu."""
    cards = (hand_card(ctx, owner, name) for name in dict.fromkeys(names))
    return "".join(f" {card.name}: {text}." for card in cards if (text := caption(card)))


def gems(ctx: Ctx) -> list[int]:
    """The hit points of the Blight Lord's gems from the top, as far as they are known and do not vary."""
    words = str(character_card(ctx, LORD).fields.get("gems", ""))
    varies = re.search(r"(?i)[*?+×]|(?<![a-z])(x|d|per|hero(es)?|players?)(?![a-z])", words)
    figures = [int(n) for n in re.findall("[0-9]+", words)]
    return figures if not varies and all(1 <= hp <= MOST for hp in figures) else []
