"""Bringing the enemies onto the map: Legions and Hordes, their Targets, Garrisons, Skeletons and Curses."""

from collections.abc import Iterator

from rollkeep.api import ANYONE, KEEPER, Action, Question, Reply, named, step
from rollkeep_plugins.uprising.card_kinds import HORDE, LEGION
from rollkeep_plugins.uprising.rules.basics import enemies
from rollkeep_plugins.uprising.rules.basics.banes import banes_of
from rollkeep_plugins.uprising.rules.basics.card_text import play_bane
from rollkeep_plugins.uprising.rules.basics.enemies import MAX_ENEMIES
from rollkeep_plugins.uprising.rules.on_map import view
from rollkeep_plugins.uprising.rules.on_map.hexes import capital
from rollkeep_plugins.uprising.rules.on_map.library import ask_with_dice, choose_card
from rollkeep_plugins.uprising.rules.on_map.pieces import HAVENS, cells_of, choose_hex, described, find, hero_of, put
from rollkeep_plugins.uprising.state import Ctx, Piece, PieceKind, Side, State

CARDS = {"empire": LEGION, "chaos": HORDE}
MOST_TROOPS: dict[PieceKind, int] = {"garrison": 3, "skeleton": 20}
"""The book gives the Garrisons' limit. That of the Skeletons only keeps the game finite."""


def where_enemies_appear(ctx: Ctx) -> Iterator[Question]:
    """An enemy has no hex at first, however it came into play."""
    state = ctx.state
    if enemy := next((enemy for enemy in state.enemies if not enemy.at), None):
        options = described(state, dict.fromkeys([capital(state), *state.hexes]))
        prompt = f"Where does {enemy} appear?"
        yield Question(place_enemy, prompt, options, arguments={"name": enemy.name}, by=KEEPER, picture="map")


def new_enemies(state: State) -> Iterator[Action]:
    why_not = f"At most {MAX_ENEMIES} enemies can be in play." if len(state.enemies) >= MAX_ENEMIES else ""
    yield from (Action(f"New {troop}", draw_enemy, side, why_not=why_not) for side, troop in enemies.TROOPS.items())


@step("enemy.draw")
def draw_enemy(ctx: Ctx, side: Side) -> Reply:
    ctx.then(enter_enemy, side=side, name=(name := choose_card(ctx, CARDS[side])))
    return Reply(f"{name} is drawn.")


@step("enemy.enter")
def enter_enemy(ctx: Ctx, side: Side, name: str) -> Reply:
    if named(name, ctx.state.names) or len(ctx.state.enemies) >= MAX_ENEMIES:
        return Reply(f"{name} cannot come into play. Either its name is taken, or {MAX_ENEMIES} enemies are in play.")
    card = ask_with_dice(ctx, CARDS[side], name, "threat", "max_threat", "vp")
    if card.text:
        ctx.cards.show(name, kind=card.kind)
    return enemies.enter(ctx, side, name, card.number("threat"), card.number("max_threat"))


@step("enemy.place")
def place_enemy(ctx: Ctx, cell: str, name: str) -> Reply:
    state = ctx.state
    enemy = next(enemy for enemy in state.enemies if enemy.name == name)
    enemy.at = cell
    site = state.rules.capital if enemy.side == "empire" and cell == capital(state) else ""
    if site == "storms":
        enemy.activations += 1
        ctx.changed(f"{enemy}: 1 Activation Token from the Capital of Storms")
    if site == "iron":
        enemy.target = cell
        ctx.changed(f"{enemy}: its Target is the Iron Capital")
    elif enemy.side == "empire":
        ctx.then(choose_target, name=name)
    # The book's order: the card's immediate effects, then the Bane's, and only then any combat.
    ctx.play_effect(card=ctx.cards.get(CARDS[enemy.side], name), hero=enemy, when="immediate")
    for bane in banes_of(ctx, enemy):
        play_bane(ctx, bane.name, enemy)
    return Reply(ctx.recap(f"{enemy} appears at {cell}."), view.picture(state))


@step("enemy.target")
def choose_target(ctx: Ctx, name: str) -> Reply | None:
    state = ctx.state
    if not (legion := named(name, state.enemies)):
        return None
    titans = [hero_of(state, faction).at for faction in state.factions if faction.threat]
    havens = [cell for cell in dict.fromkeys([*cells_of(find(state, *HAVENS)), *titans]) if cell != legion.at]
    cells = havens if havens and state.rules.capital == "storms" else [*havens, capital(state)]
    legion.target = choose_hex(ctx, f"Which is the Target of {name}?", cells, KEEPER)
    return Reply(f"{name} targets {legion.target}.")


def add_enemy_piece(ctx: Ctx, kind: PieceKind, cell: str) -> None:
    """Place a Garrison, Skeleton or Curse, or give its side what it gets when that cannot be done."""
    state = ctx.state
    if len(find(state, kind, at=cell)) < MOST_TROOPS.get(kind, 1):
        put(ctx, Piece(kind, cell))
    elif kind == "garrison" and cell == capital(state):
        ctx.then(spill_garrison)
    else:
        ctx.note(f"{cell} has no room for another {kind.title()}.")
        enemies.compensate(ctx, "empire" if kind == "garrison" else "chaos", int(kind != "skeleton"))


@step("enemy.fourth_garrison")
def spill_garrison(ctx: Ctx) -> None:
    cells = [cell for cell in ctx.state.hexes if cell != capital(ctx.state)]
    cell = choose_hex(ctx, "The Capital has three Garrisons. Where does the fourth go?", cells, ANYONE)
    add_enemy_piece(ctx, "garrison", cell)
