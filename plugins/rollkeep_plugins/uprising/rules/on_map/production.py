"""Production and Scoring, worked out from the map and the library."""

from collections.abc import Iterator

from rollkeep.api import Action, Card, Question, Reply, counted, listed, menu, step
from rollkeep_plugins.uprising.card_kinds import HEX, PRODUCTION
from rollkeep_plugins.uprising.rules.basics import chapters, core_rules
from rollkeep_plugins.uprising.rules.basics.factions import RESOURCES, any_faction
from rollkeep_plugins.uprising.rules.basics.scoring import BLADESHIP_VP, Number
from rollkeep_plugins.uprising.rules.on_map.hexes import capital
from rollkeep_plugins.uprising.rules.on_map.pieces import HAVENS, cells_of, find, hero_of
from rollkeep_plugins.uprising.settings import CHAPTERS
from rollkeep_plugins.uprising.state import MAX_FIGURE, SIDES, Ctx, Faction, Side, State


def havens(state: State, faction: Faction) -> list[str]:
    """The hex of each. A Titan with Threat is one."""
    return [hero_of(state, faction).at] if faction.threat else [p.at for p in find(state, *HAVENS, owner=faction)]


def _hex_cards(ctx: Ctx, cells: list[str], *now: str) -> list[Card]:
    state = ctx.state
    names = [state.hexes[cell].card for cell in cells if cell != capital(state)]
    return [ctx.cards.ask(HEX, name, *RESOURCES, "vp", now=now) for name in names if name]


def board_step(state: State, faction: Faction) -> tuple[str, ...]:
    """The card, and then the fields, of what a faction's board shows for its Havens or a Titan's devoured hexes."""
    if faction.kind == "titans":
        return f"{faction} with {counted(faction.devoured, 'devoured hex', 'devoured hexes')}", *RESOURCES, "vp"
    count = counted(len(havens(state, faction)), "Bladeship" if faction.kind == "pirates" else "Haven")
    return f"{faction} with {count}", *RESOURCES


@step("production.collect")
def collect(ctx: Ctx, faction: str, phase: str) -> Reply | None:
    """Produce or score for one faction, unless the GM has moved the game on."""
    if ctx.state.phase != phase or faction not in ctx.state.owing:
        return None
    return (_produce if phase == "production" else _score)(ctx, any_faction(ctx, faction))


def _produce(ctx: Ctx, faction: Faction) -> Reply:
    cells = [cell for cell in havens(ctx.state, faction) if not find(ctx.state, "curse", at=cell)]
    cards = [ctx.cards.ask(PRODUCTION, *board_step(ctx.state, faction), now=RESOURCES)]
    cards += _hex_cards(ctx, cells, *RESOURCES)
    totals = {each: sum(card.number(each) for card in cards) for each in RESOURCES}
    return chapters.produce(ctx, totals, faction.name, f", from {listed(['their board', *dict.fromkeys(cells)])}")


def _score(ctx: Ctx, faction: Faction) -> Reply:
    state, is_pirates = ctx.state, faction.kind == "pirates"
    cells = [cell for cell in sorted(set(havens(state, faction))) if state.hexes[cell].allows_haven or not is_pirates]
    cards = _hex_cards(ctx, cells, "vp")
    if faction.kind == "titans":
        cards.append(ctx.cards.ask(PRODUCTION, *board_step(state, faction), now=["vp"]))
    each = BLADESHIP_VP if is_pirates else core_rules.number(ctx, "haven_vp")
    return chapters.score_faction(ctx, faction, len(cells), each, sum(card.number("vp") for card in cards))


def enemies_question(ctx: Ctx) -> Question:
    """The last one ends the game, so it is the group's to decide."""
    parts, is_last = ["What do the enemies score?"], ctx.state.chapter >= ctx.setting(CHAPTERS)
    for side in SIDES:
        reasons = listed(f"{vp} VP for {source}" for source, vp in _enemy_score(ctx, side).items() if vp)
        parts.append(f"By the map, {side.title()} gets {reasons or 'nothing'}.")
    if is_last:
        parts.append("This ends the game, so first let everyone apply their last effects.")
    return Question(enemy_scores, " ".join(parts), fact=not is_last)


def _enemy_score(ctx: Ctx, side: Side) -> dict[str, int]:
    state, is_empire = ctx.state, side == "empire"
    hexes = len(cells_of(find(state, "garrison" if is_empire else "curse")))
    enemies = sum(enemy.side == side for enemy in state.enemies)
    return {
        "Garrison hexes" if is_empire else "Curses": hexes * core_rules.number(ctx, "hex_vp"),
        "Legions" if is_empire else "Hordes": enemies * core_rules.number(ctx, "enemy_vp"),
        "its Graveyard": len(state.graveyards.get(side, ())) * core_rules.number(ctx, "graveyard_vp"),
    }


@menu("scoring.enemies_on_map")
def enemy_scores(ctx: Ctx) -> Iterator[Action]:
    empire, chaos = (min(sum(_enemy_score(ctx, side).values()), MAX_FIGURE) for side in SIDES)
    yield Action(f"Empire +{empire}, Chaos +{chaos}", _give_points, empire, chaos, False)
    yield Action("Enter other points", _give_points, empire, chaos, True)


def _give_points(ctx: Ctx, empire: int, chaos: int, are_changed: bool) -> Reply:
    points = {"empire": empire, "chaos": chaos}
    if are_changed:
        boxes = [Number(side, f"{side.title()} VP", str(vp)) for side, vp in points.items()]
        points = ctx.fill_in("points", "What do they score, leaving out Mercenaries?", "Enter the points", boxes)
    return chapters.score_enemies(ctx, points)
