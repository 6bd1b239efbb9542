"""A group's counters, decks, dice and maps, as expansion.yaml has them. Each function adds to `notes` what it drops."""

from collections import Counter
from itertools import count
from typing import Any

from rollkeep.builtin.tables.saving import some
from rollkeep.data_expansions.reading.cards import MAX_MARKET
from rollkeep.data_expansions.rules.game import ALL, DeckRule, Game
from rollkeep.data_expansions.rules.state import DataExpansion
from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.saved.documents import MAPS, SYMBOL_DICE
from rollkeep.model.geometry import CellGrid
from rollkeep.model.maps import Map
from rollkeep.model.names import fold
from rollkeep.model.party import label
from rollkeep.model.text import listed
from rollkeep_tables.decks import MARKET, Layout

Keys = dict[str, Any]


def counters(ctx: CoreContext, notes: list[str]) -> Keys:
    """A player's are those that a newcomer is given, and then those of the first sheet that has each."""
    party, sheets = ctx.party, (ctx.party, *ctx.party.heroes)
    shared = {name: (value, party.maximums.get(name)) for name, value in party.values.items()}
    each = dict(party.starting)
    for hero in party.heroes:
        each |= {name: (value, hero.maximums.get(name)) for name, value in hero.values.items() if name not in each}
    if both := [label(name) for name in shared if name in each]:
        notes.append(f"I left out the party's {some(both)}, since each player has a counter of that name.")
    if each.keys() - party.starting.keys():
        notes.append("Each player's counters begin as they now stand on the first sheet that has them.")
    if texts := [label(name) for name in dict.fromkeys(name for sheet in sheets for name in sheet.texts)]:
        notes.append(f"I left out {some(texts)}, since an expansion's counters are numbers and not text.")
    if items := list(dict.fromkeys(item for sheet in sheets for item in sheet.items)):
        notes.append(f"I left out the items that the players have: {some(items)}.")
    party_only = {name: held for name, held in shared.items() if name not in each}
    return _filled(party=_readings(party_only), each=_readings(each))


def _readings(held: dict[str, tuple[int, int | None]]) -> Keys:
    return {label(name): now if most is None else f"{min(now, most)}/{most}" for name, (now, most) in held.items()}


def decks(ctx: CoreContext, notes: list[str]) -> Keys:
    layouts, found = {name: ctx.layouts[name] for name in ctx.layouts if "/" not in name}, Keys()
    rules = game.decks if (game := data_game(ctx)) else {}
    for name, layout in layouts.items():
        rule = rules.get(name, DeckRule((), keep=bool(layout.stocked or layout.places.get(MARKET))))
        shared, own, supply = _whole(layout, has_supply=not rule.market)
        if not (own or shared or supply):
            notes.append(f"I left out the deck {name}, which has no cards.")
            continue
        laid_out = len(layout.places.get(MARKET, ())) if own or not supply else 0
        market = _filled(market="all" if rule.market == ALL else rule.market or min(laid_out, MAX_MARKET))
        piles = {
            pile: "each" if each else "shared" for pile, each in layout.piles.items() if not (market and pile == MARKET)
        }
        keys = _filled(cards=own or shared, each=bool(own), hand=layout.hand_size, supply=supply, piles=piles)
        keys |= _filled(face_up=layout.face_up, keep=rule.keep) | {"reshuffle": layout.refills}
        found[name] = keys if own else keys | market
        if own and shared:
            other = next(each for n in count(2) if (each := f"{name[:28]} {n}") not in {*layouts, *found})
            found[other] = {"cards": shared, "reshuffle": layout.refills} | market | _filled(keep=rule.keep)
            notes.append(f"The cards that the players share in {name} are now a deck of their own, {other}.")
    return found


def data_game(ctx: CoreContext) -> Game | None:
    """The expansion whose pieces are the group's own, if this channel plays one."""
    return (
        ctx.game.declared.game if ctx.game and ctx.is_plain and isinstance(ctx.game.declared, DataExpansion) else None
    )


def _whole(layout: Layout, *, has_supply: bool) -> list[dict[str, int]]:
    """The copies of its shared cards, of each player's first ones, and of its supply.

    Cards come and go openly, so all know which a deck has. They are sorted, so that none can tell where each is.
    """
    cards = _cards_in(layout) - Counter(layout.starting * len(layout.players))
    supply = Counter({card: cards.pop(card) for card in layout.stocked if has_supply and card in cards})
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
    people = [*map(str, (*ctx.players, *ctx.gms)), *(hero.name for hero in ctx.party.heroes)]
    return {name: _map(board.seen(), {*map(fold, (*people, *ctx.named(people)))}) for name, board in boards.items()}


def _map(seen: Map, people: set[str]) -> Keys:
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
        if fold(name) not in people
    }
    ground = _filled(terrain=terrain, blocked=seen.blocked, labels=seen.labels, tokens=tokens, fog=seen.fog)
    return _filled(title=seen.title) | keys | ground


def _filled(**keys: Any) -> Keys:
    return {key: value for key, value in keys.items() if value}
