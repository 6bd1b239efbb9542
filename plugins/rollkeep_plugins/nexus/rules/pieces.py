"""What lies in play: Monsters, Summons, gems, lasting cards and Relics."""

import re
from collections.abc import Iterable
from itertools import count
from typing import TypeVar

from rollkeep.api import DISCARD, PILE, PLAY, Card, Refusal, counted, look_up, named
from rollkeep_plugins.nexus.card_kinds import MONSTER
from rollkeep_plugins.nexus.rules import decks, library
from rollkeep_plugins.nexus.state import LORD, Ctx, Piece

T = TypeVar("T")
MAX_MONSTERS = 20
NO_ROOM = f"At most {MAX_MONSTERS} Monsters can be in play. Take one away with /nexus remove."


def monsters(ctx: Ctx) -> list[Piece]:
    return [piece for piece in ctx.state.pieces if piece.is_monster]


def without_hp(ctx: Ctx) -> list[Piece]:
    return [piece for piece in monsters(ctx) if piece.hp is None]


def owned(ctx: Ctx, owner: str, kind: str) -> list[Piece]:
    return [piece for piece in ctx.state.pieces if (piece.owner, piece.kind) == (owner, kind)]


def find(typed: str, things: Iterable[T]) -> T | None:
    """As `named`, but "Ghoul 1" is the Ghoul and "Ghoul 2" is Ghoul #2, unless something has that very name."""
    known = list(things)
    found, copy = named(typed, known), re.fullmatch(r"(.+?) *#? *([0-9]{1,3})", typed)
    if found or not copy:
        return found
    return named(copy[1] if int(copy[2]) == 1 else f"{copy[1]} #{int(copy[2])}", known)


def room(ctx: Ctx) -> int:
    """How many more Monsters may come into play."""
    return MAX_MONSTERS - len(monsters(ctx))


def require_room(ctx: Ctx, number: int) -> None:
    if number > room(ctx):
        raise Refusal(NO_ROOM)


def place(ctx: Ctx, piece: Piece, hp: int | None = None) -> Piece:
    """Put a piece in play under a name that nothing else has, with the hit points given now or before."""
    taken = [LORD, *(other.name for other in ctx.state.pieces), *(hero.name for hero in ctx.state.heroes)]
    names = (piece.name if copy == 1 else f"{piece.name} #{copy}" for copy in count(1))
    piece.name = next(name for name in names if not named(name, taken))
    ctx.state.pieces.append(piece)
    if piece.is_monster:
        card = library.piece_card(ctx, piece)
        set_traits(piece, card)
        if hp := hp or int(card.fields.get("hp", 0)) or ctx.state.printed_hp.get(piece.card or ""):
            set_hp(ctx, piece, hp)
    return piece


def bring_in(ctx: Ctx, number: int, name: str | None = None, hp: int | None = None) -> str:
    """Put Monsters from their deck in play, and say so."""
    require_room(ctx, number)
    arrived: list[Piece] = []
    while len(arrived) < number and (piece := _take_monster(ctx, name)):
        arrived.append(place(ctx, piece, hp))
    ctx.cards.show(*(piece.printed_name for piece in arrived if library.piece_card(ctx, piece).text), kind=MONSTER)
    return f"Into play: {described(ctx, *arrived)}." if arrived else "No Monster is left to draw."


def set_traits(monster: Piece, card: Card) -> None:
    monster.guard, monster.hidden = card.fields.get("guard") == "yes", card.fields.get("hidden") == "yes"


def charge(ctx: Ctx, name: str, by: int) -> str:
    """Add charges or spend them, and say so."""
    held = ctx.state.charges.pop(name, 0)
    if held + by < 0:
        raise Refusal(f"{name} has {counted(held, 'charge')}, so cannot spend {-by}.")
    if held + by:
        ctx.state.charges[name] = held + by
    return f"{name}: charges {held} → {held + by}"


def set_hp(ctx: Ctx, piece: Piece, hp: int) -> None:
    piece.hp = piece.max_hp = hp
    if piece.card and not decks.is_placeholder(piece.card):
        ctx.state.printed_hp[piece.card] = hp


def remove(ctx: Ctx, piece: Piece) -> None:
    """Send a piece to the discards of the deck it came from, which for a Summon is the Spell deck."""
    ctx.state.pieces.remove(piece)
    ctx.state.charges.pop(piece.name, None)
    if _kind(piece).name in ctx.decks:
        decks.shift(_kind(piece).deck(ctx), piece.card, PLAY, DISCARD)


def described(ctx: Ctx, *shown: Piece) -> str:
    """Such as "Ghoul (3/5 HP, 2 charges), Curse"."""
    return ", ".join(f"{piece} ({text})" if (text := details(ctx, piece)) else piece.name for piece in shown)


def details(ctx: Ctx, piece: Piece) -> str:
    hp = "HP not given" if piece.hp is None else f"{piece.hp}/{piece.max_hp or '?'} HP"
    charges = ctx.state.charges.get(piece.name, 0)
    known = {hp: piece.is_monster, "Guard": piece.guard, "Hidden": piece.hidden, counted(charges, "charge"): charges}
    return ", ".join(text for text, holds in known.items() if holds)


def _take_monster(ctx: Ctx, name: str | None) -> Piece | None:
    """Search the deck and its discards for a card, or draw one. A drawn placeholder takes any name it is given."""
    kind, deck = decks.MONSTERS, decks.MONSTERS.deck(ctx)
    if name is None or not (kind.is_listed(ctx) or decks.is_placeholder(name)):
        drawn = decks.draw(ctx, deck, PLAY, 1)
        return Piece(name or drawn[0], "monster", card=drawn[0]) if drawn else None
    card = look_up(name, kind.cards(ctx), "in the Monster deck")
    for place in (PILE, DISCARD):
        if named(card, deck.cards(place)):
            return Piece(card, "monster", card=deck.move(card, place, PLAY))
    raise Refusal(f"There are not enough copies of {card} out of play. Bring in fewer, or another Monster.")


def _kind(piece: Piece) -> decks.Kind:
    if piece.kind in ("monster", "relic"):
        return decks.MONSTERS if piece.kind == "monster" else decks.RELICS
    return decks.SPELLS if piece.owner == LORD else decks.abilities(piece.owner)
