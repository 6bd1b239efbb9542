"""The game as blocks and pictures, for the board, /nexus table, /nexus hand and /party show."""

from collections.abc import Iterator
from dataclasses import replace

from rollkeep.api import (
    Block,
    Card,
    CardFace,
    Facts,
    Hero,
    Meter,
    Picture,
    Progress,
    Secret,
    hand_picture,
    listed,
    named,
    tableau_picture,
)
from rollkeep_plugins.nexus.card_kinds import DUNGEON, RELIC
from rollkeep_plugins.nexus.rules import effects, encounters, library, phases, pieces, rounds, sides, stack, targets
from rollkeep_plugins.nexus.rules.sides import HEALTH, HeroSide, Side
from rollkeep_plugins.nexus.state import DEALT, FINAL_ENCOUNTER, Ctx, Piece, Play


def progress(ctx: Ctx) -> Progress | None:
    phase = ctx.state.phase
    return None if phase == "idle" else Progress(0 if phase == "setup" else ctx.state.round, phase == "over")


def turn_name(ctx: Ctx) -> str:
    state = ctx.state
    if state.phase == "fight":
        return f"Encounter {state.encounter}, round {state.round}, {listed(rounds.movers(ctx), 'or')}"
    when = "After" if state.phase == "between" else "Before"
    return f"{when} encounter {state.encounter}" if state.phase in DEALT else ""


def data(ctx: Ctx) -> dict[str, object]:
    return {key: getattr(ctx.state, key) for key in ("phase", "encounter", "round", "winner")}


def board(ctx: Ctx) -> Iterator[Block]:
    if ctx.state.phase == "setup" and ctx.state.lord is None:
        yield "Nobody is the Blight Lord yet."
    elif ctx.state.phase == "setup":
        yield f"Setting up, with {ctx.state.lord} as the Blight Lord."
    elif ctx.state.phase in DEALT:
        yield position(ctx)
        yield from (block for block in table(ctx) if not isinstance(block, Meter))  # The party's lines have those.
        yield picture(ctx)
        yield from (Secret(side.seat, hand(ctx, side)) for side in sides.active(ctx))
    elif ctx.state.winner:
        yield phases.RESULTS[ctx.state.winner]


def sheet(ctx: Ctx, hero: Hero | None) -> Iterator[str]:
    if hero and ctx.state.phase in DEALT and (side := named(hero.name, sides.heroes(ctx))):
        yield from _facts(ctx, side, "Beneath Nexus").lines


def position(ctx: Ctx) -> str:
    state = ctx.state
    if state.phase == "between":
        return f"Between encounters {state.encounter} and {state.encounter + 1}"
    parts = (
        f"Encounter {state.encounter} of {FINAL_ENCOUNTER}",
        state.dungeon,
        "no Relics" if state.relics_forbidden else None,
        f"round {state.round}" if state.phase == "fight" else None,
    )
    return " · ".join(filter(None, parts))


def table(ctx: Ctx) -> Iterator[Block]:
    """What everyone may see: the sides in turn order, then the Monsters and whatever is waiting."""
    for side in (sides.lord(ctx), *sides.in_turn_order(ctx)):
        yield _facts(ctx, side, f"{side} ({side.seat})")
        if isinstance(side, HeroSide) and (hp := side.sheet[HEALTH]) is not None:
            yield Meter("HP", hp, side.sheet.maximum(HEALTH) or hp) if hp else f"{side} has fallen."
    if monsters := pieces.monsters(ctx):
        yield f"Monsters: {pieces.described(ctx, *monsters)}"
    if ctx.state.stack:
        yield stack.order(ctx)
    if relics := encounters.relics_on_offer(ctx):
        yield f"Relics to share: {listed(relics)}"


def picture(ctx: Ctx) -> Picture:
    """The table. It stands beside the lines of `table`, so it has none of its own."""
    state, lord = ctx.state, sides.lord(ctx)
    doors = [CardFace(caption=door, face_down=True) for door in encounters.DOORS] if state.phase == "dungeon" else []
    entered = state.dungeon if state.phase != "between" else None
    dungeon = [CardFace(entered, ctx.cards.get(DUNGEON, entered).text, "Dungeon")] if entered else []
    rows = {
        "The Blight Lord": [_side_face(ctx, lord), *dungeon],
        "Dungeons": doors,
        "Monsters": [_piece_face(ctx, piece) for piece in pieces.monsters(ctx)],
        "Heroes": [_side_face(ctx, hero) for hero in sides.in_turn_order(ctx)],
        "To resolve, from the left": [_play_face(play) for play in reversed(state.stack)],
        "Lasting cards and Relics": [_piece_face(ctx, piece) for piece in state.pieces if not piece.is_monster],
        "Relics to share": [_card_face(library.get(ctx, RELIC, name)) for name in encounters.relics_on_offer(ctx)],
    }
    return replace(tableau_picture("The table", {heading: row for heading, row in rows.items() if row}), lines=())


def hand(ctx: Ctx, side: Side) -> list[Block]:
    """For its owner's eyes alone."""
    faces = [_card_face(library.hand_card(ctx, side.name, name)) for name in side.cards]
    known = [face for face in dict.fromkeys(faces) if face.text or face.caption]
    lines = hand_picture("", known).lines if known else ()
    return [side.hand_line, *([replace(hand_picture(f"{side}'s hand", faces), lines=lines)] if faces else [])]


def _card_face(card: Card) -> CardFace:
    return CardFace(card.name, card.text, library.caption(card))


def _play_face(play: Play) -> CardFace:
    return CardFace(play.name, listed(effects.worded(effect) for effect in play.effects if effect.target), play.by)


def _piece_face(ctx: Ctx, piece: Piece) -> CardFace:
    card = library.piece_card(ctx, piece)
    parts = (pieces.details(ctx, piece), library.caption(card, without="hp") if piece.is_monster else piece.owner)
    return CardFace(piece.name, "" if piece.kind == "gem" else card.text, ", ".join(filter(None, parts)))


def _side_face(ctx: Ctx, side: Side) -> CardFace:
    card, parts = library.character_card(ctx, side.name), [f"Hand {len(side.cards)}"]
    if isinstance(side, HeroSide):
        parts.insert(0, "Fallen" if side.record.fallen else f"{side.sheet[HEALTH]}/{side.sheet.maximum(HEALTH)} HP")
        parts += [f"Ether {side.record.ether}"] if sides.has_ether(ctx, side) else []
        parts += [targets.HIDDEN] if targets.is_hidden(side) else []
    is_up = ctx.state.turn and ctx.state.turn.of == side.name
    return CardFace(card.name, card.text, ", ".join([*parts, "to move"] if is_up else parts))


def _facts(ctx: Ctx, side: Side, title: str) -> Facts:
    turn = ctx.state.turn if ctx.state.turn and ctx.state.turn.of == side.name else None
    lasting = pieces.described(ctx, *pieces.owned(ctx, side.name, "lasting"))
    facts = {
        "Speed": side.record.speed if isinstance(side, HeroSide) else None,
        "Ether": side.record.ether if isinstance(side, HeroSide) and sides.has_ether(ctx, side) else None,
        "Hand": len(side.cards),
        "Deck": side.deck.count(),
        "Charges": ctx.state.charges.get(side.name),
        "Persistent:" if side.is_lord else "Lasting:": lasting or None,
        "Relics:": pieces.described(ctx, *pieces.owned(ctx, side.name, "relic")) or None,
        "Turn": "taken" if side.name in ctx.state.acted else None,
    }
    if turn:
        facts |= {"Must discard": side.excess} if turn.ending else {"Actions left": turn.actions}
    return Facts(facts, title)
