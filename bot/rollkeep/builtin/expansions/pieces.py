"""A group's counters, decks, dice and maps, as expansion.yaml has them. Each function adds to `notes` what it drops."""

from collections import Counter
from itertools import count
from typing import Any

from rollkeep.builtin.tables.saving import some
from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.saved.documents import MAPS, SYMBOL_DICE
from rollkeep.model.geometry import CellGrid
from rollkeep.model.maps import Map
from rollkeep.model.party import label
from rollkeep.model.text import listed
from rollkeep_tables.decks import Layout

Keys = dict[str, Any]


def counters(ctx: CoreContext, notes: list[str]) -> Keys:
    """A player's are those that a newcomer is given, and then those of the first sheet that has each."""
    party = ctx.party
    shared = {name: (value, party.maximums.get(name)) for name, value in party.values.items()}
    each = dict(party.starting)
    for hero in party.heroes:
        each |= {name: (value, hero.maximums.get(name)) for name, value in hero.values.items() if name not in each}
    if both := [label(name) for name in shared if name in each]:
        notes.append(f"I left out the party's {some(both)}, since each player has a counter of that name.")
    if each.keys() - party.starting.keys():
        notes.append("Each player's counters begin as they now stand on the first sheet that has them.")
    party_only = {name: held for name, held in shared.items() if name not in each}
    return _filled(party=_readings(party_only), each=_readings(each))


def _readings(held: dict[str, tuple[int, int | None]]) -> Keys:
    return {label(name): now if most is None else f"{min(now, most)}/{most}" for name, (now, most) in held.items()}


def decks(ctx: CoreContext, notes: list[str]) -> Keys:
    layouts, found = {name: ctx.layouts[name] for name in ctx.layouts if "/" not in name}, Keys()
    for name, layout in layouts.items():
        shared, own, supply = _whole(layout)
        keys = _filled(cards=own or shared, each=bool(own), supply=supply, keep=bool(supply), face_up=layout.face_up)
        if own or shared or supply:
            found[name] = keys | {"reshuffle": layout.refills}
        else:
            notes.append(f"I left out the deck {name}, which has no cards.")
        if own and shared:
            other = next(each for n in count(2) if (each := f"{name[:28]} {n}") not in {*layouts, *found})
            found[other] = {"cards": shared, "reshuffle": layout.refills}
            notes.append(f"The cards that the players share in {name} are now a deck of their own, {other}.")
    if named := [name for name, layout in layouts.items() if layout.piles]:
        notes.append(f"The piles that you named in {some(named)} are not in it, so name those again.")
    return found


def _whole(layout: Layout) -> list[dict[str, int]]:
    """The copies of its shared cards, of each player's first ones, and of its supply.

    Cards come and go openly, so all know which a deck has. They are sorted, so that none can tell where each is.
    """
    cards = _cards_in(layout) - Counter(layout.starting * len(layout.players))
    supply = Counter({card: cards.pop(card) for card in layout.stocked if card in cards})
    return [dict(sorted(copies.items())) for copies in (cards, Counter(layout.starting), supply)]


def _cards_in(layout: Layout) -> Counter[str]:
    cards = Counter(card for place in layout.places.values() for card in place)
    cards.update(placed.card for placed in (*layout.top, *layout.bottom))
    return sum(map(_cards_in, layout.players.values()), cards)


def dice(ctx: CoreContext) -> Keys:
    known = ctx.symbol_dice(ctx.game) if ctx.game and ctx.is_plain else ctx.documents.open(SYMBOL_DICE)
    return {name: ", ".join(die.labels()) for name, die in known.items() if "/" not in name}


def maps(ctx: CoreContext, notes: list[str]) -> Keys:
    boards = {name: board for name, board in ctx.documents.open(MAPS).items() if "/" not in name}
    if fogged := [name for name, board in boards.items() if board.fog]:
        notes.append(f"The fogged cells of {listed(fogged)} are blank. To share what is there, lift the fog first.")
    return {name: _map(board.seen(), {hero.name for hero in ctx.party.heroes}) for name, board in boards.items()}


def _map(seen: Map, heroes: set[str]) -> Keys:
    """The players' own tokens stay behind with their sheets."""
    shape, terrain = seen.shape, dict[str, list[str]]()
    for cell, kind in seen.terrain.items():
        terrain.setdefault(kind, []).append(cell)
    if isinstance(shape, CellGrid):
        grid = f"{shape.kind} {shape.width}x{shape.height}"
        keys = _filled(grid=grid, diagonals=shape.diagonals, holes=list(shape.holes))
    else:
        linked = {space for link in shape.links for space in link}
        keys = {"spaces": [*map(list, shape.links), *([space] for space in shape.cells if space not in linked)]}
    tokens = {
        name: _filled(at=token.at, count=token.count * (token.count > 1), side=token.side)
        for name, token in seen.tokens.items()
        if name not in heroes
    }
    ground = _filled(terrain=terrain, blocked=seen.blocked, labels=seen.labels, tokens=tokens, fog=seen.fog)
    return _filled(title=seen.title) | keys | ground


def _filled(**keys: Any) -> Keys:
    return {key: value for key, value in keys.items() if value}
