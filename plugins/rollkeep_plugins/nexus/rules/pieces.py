"""What lies in play: Monsters, Summons, gems, lasting cards and Relics."""

import re
from collections.abc import Iterable
from itertools import count
from typing import TypeVar

from rollkeep.api import DISCARD, PILE, PLAY, Card, Refusal, counted, fold, look_up, named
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
    piece.name = _free_name(ctx, piece.name)
    ctx.state.pieces.append(piece)
    if piece.is_monster:
        read_monster(ctx, piece, library.piece_card(ctx, piece), hp)
    return piece


def read_monster(ctx: Ctx, monster: Piece, card: Card, hp: int | None = None) -> None:
    monster.guard, monster.hidden = card.fields.get("guard") == "yes", card.fields.get("hidden") == "yes"
    usual = None if "hp" in card.typed else ctx.state.printed_hp.get(monster.card or "")
    if hp := hp or int(card.fields.get("hp", 0)) or usual:
        set_hp(ctx, monster, hp)


def number_copies(ctx: Ctx) -> list[str]:
    """Naming placeholders can give two pieces one name. The later one gets a number. Gives the names that clashed."""
    used, clashed = ctx.state.turn.used if ctx.state.turn else [], []
    seen = {fold(name) for name in (LORD, *(hero.name for hero in ctx.state.heroes))}
    for piece in ctx.state.pieces:
        if fold(name := piece.name) in seen:
            piece.name = _free_name(ctx, name)
            ctx.note(f"Another {name} is in play, so this one is {piece}.")
            clashed.append(name)
            if used.count(name) > 1:
                used[used.index(name)] = piece.name
        seen.add(fold(piece.name))
    return clashed


def spare_monsters(ctx: Ctx) -> list[str]:
    """Those in the Monster deck and its discards."""
    deck = decks.MONSTERS.deck(ctx)
    return sorted({*deck.cards(PILE), *deck.cards(DISCARD)})


def bring_in(ctx: Ctx, number: int, name: str | None = None, hp: int | None = None) -> str:
    """Put Monsters from their deck in play, and say so."""
    require_room(ctx, number)
    arrived: list[Piece] = []
    while len(arrived) < number and (piece := _take_monster(ctx, name)):
        arrived.append(place(ctx, piece, hp))
    ctx.cards.show(*(piece.printed_name for piece in arrived if library.piece_card(ctx, piece).text), kind=MONSTER)
    return f"The Blight Lord brings in {described(ctx, *arrived)}." if arrived else "No Monster is left to draw."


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
    if (kind := decks.of_piece(piece)).name in ctx.decks:
        decks.shift(kind.deck(ctx), piece.card, PLAY, DISCARD)


def described(ctx: Ctx, *shown: Piece) -> str:
    """Such as "Ghoul (3/5 HP, 2 charges), Curse"."""
    return ", ".join(f"{piece} ({text})" if (text := details(ctx, piece)) else piece.name for piece in shown)


def details(ctx: Ctx, piece: Piece) -> str:
    hp = f"{piece.hp}/{piece.max_hp or '?'} HP"
    charges = ctx.state.charges.get(piece.name, 0)
    known = {
        hp: piece.hp is not None,
        "Guard": piece.guard,
        "Hidden": piece.hidden,
        counted(charges, "charge"): charges,
    }
    return ", ".join(text for text, holds in known.items() if holds)


def _free_name(ctx: Ctx, name: str) -> str:
    taken = [LORD, *map(str, ctx.state.pieces), *(hero.name for hero in ctx.state.heroes)]
    return next(each for copy in count(1) if not named(each := name if copy == 1 else f"{name} #{copy}", taken))


def _take_monster(ctx: Ctx, name: str | None) -> Piece | None:
    """Search the deck and its discards for a card, or draw one. A placeholder stands in for any other name."""
    kind, deck = decks.MONSTERS, decks.MONSTERS.deck(ctx)
    if name is None or not (kind.names(ctx) or decks.is_placeholder(name)):
        drawn = decks.draw(ctx, deck, PLAY, 1)
        return Piece(name or drawn[0], "monster", card=drawn[0]) if drawn else None
    spare = spare_monsters(ctx)
    blanks = (card for card in spare if decks.is_placeholder(card) and not library.get(ctx, MONSTER, card).fields)
    found = named(name, spare)
    if card := found or (None if decks.is_placeholder(name) else next(blanks, None)):
        deck.move(card, PILE if card in deck.cards(PILE) else DISCARD, PLAY)
        return Piece(found or name, "monster", card=card)
    card = look_up(name, kind.cards(ctx), "in the Monster deck")
    raise Refusal(f"There are not enough copies of {card} out of play. Bring in fewer, or another Monster.")
