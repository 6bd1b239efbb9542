"""The game as blocks and pictures, for the board, /nexus table, /nexus hand and /party show."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rollkeep.api import (
    Block,
    Card,
    CardFace,
    Facts,
    Hero,
    Picture,
    Progress,
    Secret,
    hand_picture,
    listed,
    named,
    tableau_picture,
)
from rollkeep_plugins.nexus.card_kinds import DUNGEON, RELIC, caption
from rollkeep_plugins.nexus.rules import effects, encounters, library, phases, pieces, rounds, sides, stack, targets
from rollkeep_plugins.nexus.rules.sides import HEALTH, HeroSide, Side
from rollkeep_plugins.nexus.state import DEALT, FINAL_ENCOUNTER, Ctx, Piece

IN_PLAY = ("hp", "guard", "hidden", "fate", "gems")
"""A Monster's figures that its piece shows as they are now."""


def progress(ctx: Ctx) -> Progress | None:
    phase = ctx.state.phase
    return None if phase == "idle" else Progress(0 if phase == "setup" else ctx.state.round, phase == "over")


def turn_name(ctx: Ctx) -> str:
    state = ctx.state
    if state.phase == "fight":
        return f"Round {state.round} of encounter {state.encounter}, {listed(rounds.movers(ctx), 'or')}"
    when = "After" if state.phase == "between" else "Before"
    return f"{when} encounter {state.encounter}" if state.phase in DEALT else ""


def data(ctx: Ctx) -> dict[str, object]:
    return {key: getattr(ctx.state, key) for key in ("phase", "encounter", "round", "winner")}


def board(ctx: Ctx) -> Iterator[Block]:
    if ctx.state.phase == "setup":
        yield "Nobody is the Blight Lord yet." if ctx.state.lord is None else f"{ctx.state.lord} is the Blight Lord."
    elif ctx.state.phase in DEALT:
        for side in (own := sides.mine(ctx)):
            yield from (_facts(ctx, side), Secret(side.seat, hand(ctx, side)))
        yield position(ctx)
        yield from table(ctx, without=own)
    elif ctx.state.winner:
        yield phases.RESULTS[ctx.state.winner]


def sheet(ctx: Ctx, hero: Hero | None) -> Iterator[str]:
    if hero and ctx.state.phase in DEALT and (side := named(hero.name, sides.heroes(ctx))):
        yield from _facts(ctx, side, "Beneath Nexus").lines


def position(ctx: Ctx) -> str:
    state = ctx.state
    if state.phase == "between":
        return f"The Heroes are between encounters {state.encounter} and {state.encounter + 1}."
    place = f" ({state.dungeon})" if state.dungeon else ""
    relics = " It yields no Relics." if state.relics_forbidden else ""
    round_ = f"round {state.round} in " if state.phase == "fight" else ""
    return f"This is {round_}encounter {state.encounter} of {FINAL_ENCOUNTER}{place}.{relics}"


def table(ctx: Ctx, without: Sequence[Side] = ()) -> Iterator[Block]:
    """What everyone may see: each Monster with its action, whatever is waiting, and the sides in turn order."""
    for monster in pieces.monsters(ctx):
        card = library.piece_card(ctx, monster)
        text = " ".join(card.text.split()) if monster.name == card.name else ""  # A copy's or a gem's would repeat.
        yield " · ".join(filter(None, (pieces.described(ctx, monster), caption(card, without=IN_PLAY), text)))
    if ctx.state.stack:
        yield stack.order(ctx)
    if relics := encounters.relics_on_offer(ctx):
        yield f"Relics to share: {listed(relics)}"
    yield from (_facts(ctx, side) for side in (sides.lord(ctx), *sides.in_turn_order(ctx)) if side not in without)
    yield picture(ctx)


def picture(ctx: Ctx) -> Picture:
    """The table. It stands beside the lines of `table`, so it has none of its own."""
    state, lord = ctx.state, sides.lord(ctx)
    doors = [CardFace(caption=door, face_down=True) for door in encounters.DOORS] if state.phase == "dungeon" else []
    entered = state.dungeon if state.phase != "between" else None
    dungeon = [_face(ctx, ctx.cards.get(DUNGEON, entered), "Dungeon")] if entered else []
    rows = {
        "The Blight Lord": [_side_face(ctx, lord), *dungeon],
        "Dungeons": doors,
        "Monsters": [_piece_face(ctx, piece) for piece in pieces.monsters(ctx)],
        "Heroes": [_side_face(ctx, hero) for hero in sides.in_turn_order(ctx)],
        "To resolve, from the left": [CardFace(p.name, effects.aims(p), p.by) for p in reversed(state.stack)],
        "Lasting cards and Relics": [_piece_face(ctx, piece) for piece in state.pieces if not piece.is_monster],
        "Relics to share": [_card_face(ctx, library.get(ctx, RELIC, name)) for name in encounters.relics_on_offer(ctx)],
    }
    return replace(tableau_picture("The table", {heading: row for heading, row in rows.items() if row}), lines=())


def hand(ctx: Ctx, side: Side) -> list[Block]:
    """For its owner's eyes alone."""
    copies = Counter(_card_face(ctx, library.hand_card(ctx, side.name, name)) for name in side.cards)
    faces = [replace(face, count=count) if count > 1 else face for face, count in copies.items()]
    known = [face for face in copies if face.text or face.caption]
    lines = hand_picture("", known).lines if known else ()
    return [side.hand_line, *([replace(hand_picture(f"{side}'s hand", faces), lines=lines)] if faces else [])]


def _face(ctx: Ctx, card: Card, under: str) -> CardFace:
    return CardFace(card.name, card.text, under, photo=ctx.cards.photo(card))


def _card_face(ctx: Ctx, card: Card) -> CardFace:
    return _face(ctx, card, caption(card))


def _piece_face(ctx: Ctx, piece: Piece) -> CardFace:
    card = library.piece_card(ctx, piece)
    parts = (pieces.details(ctx, piece), caption(card, without=IN_PLAY) if piece.is_monster else piece.owner)
    face = replace(_face(ctx, card, ", ".join(filter(None, parts))), title=piece.name)
    return replace(face, text="", photo=None) if piece.kind == "gem" else face


def _side_face(ctx: Ctx, side: Side) -> CardFace:
    card, parts = library.character_card(ctx, side.name), [f"Hand {len(side.cards)}"]
    if isinstance(side, HeroSide):
        parts.insert(0, "Fallen" if side.record.fallen else f"{side.sheet[HEALTH]}/{side.sheet.maximum(HEALTH)} HP")
        parts += [f"Ether {side.record.ether}"] if sides.has_ether(ctx, side) else []
        parts += [targets.HIDDEN] if targets.is_hidden(side) else []
    is_up = ctx.state.turn and ctx.state.turn.of == side.name
    return _face(ctx, card, ", ".join([*parts, "to move"] if is_up else parts))


def _facts(ctx: Ctx, side: Side, title: str = "") -> Facts:
    turn = ctx.state.turn if ctx.state.turn and ctx.state.turn.of == side.name else None
    lasting = pieces.described(ctx, *pieces.owned(ctx, side.name, "lasting"))
    facts = {
        "HP": f"{side.sheet[HEALTH]}/{side.sheet.maximum(HEALTH)}"
        if isinstance(side, HeroSide) and not title
        else None,
        "Speed": side.record.speed if isinstance(side, HeroSide) else None,
        "Ether": side.record.ether if isinstance(side, HeroSide) and sides.has_ether(ctx, side) else None,
        "Is": listed(side.sheet.conditions) or None if isinstance(side, HeroSide) and not title else None,
        "Hand": len(side.cards),
        "Deck": side.deck.count(),
        "Charges": ctx.state.charges.get(side.name),
        "Persistent:" if side.is_lord else "Lasting:": lasting or None,
        "Relics:": pieces.described(ctx, *pieces.owned(ctx, side.name, "relic")) or None,
        "Has": "fallen" if side not in sides.active(ctx) else "had a turn" if side.name in ctx.state.acted else None,
    }
    if turn:
        facts |= {"Must discard": side.excess} if turn.ending else {"Actions left": turn.actions}
    return Facts(facts, title or f"{side} ({side.seat})")
