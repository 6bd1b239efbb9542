"""Production and Scoring, worked out from the map and the library."""

from collections import Counter
from collections.abc import Iterator

from rollkeep.api import Action, Card, Question, Reply, counted, listed, menu, step
from rollkeep_plugins.uprising.card_kinds import HEX, PRODUCTION
from rollkeep_plugins.uprising.rules.basics import chapters, core_rules
from rollkeep_plugins.uprising.rules.basics.factions import RESOURCES, any_faction, change
from rollkeep_plugins.uprising.rules.basics.scoring import BLADESHIP_VP, Number
from rollkeep_plugins.uprising.rules.on_map.hexes import capital
from rollkeep_plugins.uprising.rules.on_map.pieces import HAVENS, cells_of, find, hero_of
from rollkeep_plugins.uprising.settings import CHAPTERS
from rollkeep_plugins.uprising.state import MAX_FIGURE, SIDES, Ctx, Faction, Side, State


def havens(state: State, faction: Faction) -> list[str]:
    """The hex of each. A Titan with Threat is one."""
    return [hero_of(state, faction).at] if faction.threat else [p.at for p in find(state, *HAVENS, owner=faction)]


def _hex_cards(ctx: Ctx, cells: list[str]) -> list[Card]:
    state = ctx.state
    names = [state.hexes[cell].card for cell in cells if cell != capital(state)]
    return [ctx.cards.ask(HEX, name, *RESOURCES, "vp") for name in names if name]


def board_step(state: State, faction: Faction) -> tuple[str, tuple[str, ...]]:
    """The card and fields of what a faction's own board shows for its Havens, or for a Titan's devoured hexes."""
    if faction.kind == "titans":
        return f"{faction} with {counted(faction.devoured, 'devoured hex', 'devoured hexes')}", (*RESOURCES, "vp")
    count = counted(len(havens(state, faction)), "Bladeship" if faction.kind == "pirates" else "Haven")
    return f"{faction} with {count}", RESOURCES


def _board_card(ctx: Ctx, faction: Faction) -> Card:
    name, fields = board_step(ctx.state, faction)
    return ctx.cards.ask(PRODUCTION, name, *fields)


@step("production.collect")
def collect(ctx: Ctx, faction: str, phase: str) -> Reply | None:
    """Produce or score for one faction, unless the GM has moved the game on."""
    if ctx.state.phase != phase or faction not in ctx.state.owing:
        return None
    return (_produce if phase == "production" else _score)(ctx, any_faction(ctx, faction))


def _produce(ctx: Ctx, faction: Faction) -> Reply:
    state = ctx.state
    cells = [cell for cell in havens(state, faction) if not find(state, "curse", at=cell)]
    cards = [_board_card(ctx, faction), *_hex_cards(ctx, cells)]
    faction.produced = {each: min(sum(card.number(each) for card in cards), MAX_FIGURE) for each in RESOURCES}
    change(ctx, faction, **faction.produced)
    return chapters.strike_off(
        ctx, [faction.name], f"{faction} produced from {listed(['its board', *dict.fromkeys(cells)])}."
    )


def _score(ctx: Ctx, faction: Faction) -> Reply:
    state, is_pirates = ctx.state, faction.kind == "pirates"
    cells = [cell for cell in sorted(set(havens(state, faction))) if state.hexes[cell].allows_haven or not is_pirates]
    cards = [*_hex_cards(ctx, cells), *([_board_card(ctx, faction)] if faction.kind == "titans" else [])]
    each = BLADESHIP_VP if is_pirates else core_rules.number(ctx, "haven_vp")
    bonus = sum(card.number("vp") for card in cards)
    change(ctx, faction, vp=each * len(cells) + bonus)
    sums = f"{counted(len(cells), 'hex', 'hexes')} × {each} VP" + (f", and {bonus} more" if bonus else "")
    return chapters.strike_off(ctx, [faction.name], f"{faction} scored {sums}.")


def enemies_question(ctx: Ctx) -> Question:
    """The last one ends the game, so it is the group's to decide."""
    sums, is_last = {side: _enemy_score(ctx, side) for side in SIDES}, ctx.state.chapter >= ctx.setting(CHAPTERS)
    reasons = " ".join(f"{side.title()}: {_worded(sums[side])}." for side in SIDES)
    prompt = f"What do the enemies score? {reasons}"
    if is_last:
        prompt += " This is the last Scoring, so first let everyone apply their last effects."
    return Question(enemy_scores, prompt, fact=not is_last)


def _enemy_score(ctx: Ctx, side: Side) -> Counter[str]:
    state, is_empire = ctx.state, side == "empire"
    hexes = len(cells_of(find(state, "garrison" if is_empire else "curse")))
    enemies = sum(enemy.side == side for enemy in state.enemies)
    return Counter(
        {
            "Garrison hexes" if is_empire else "Curses": hexes * core_rules.number(ctx, "hex_vp"),
            "Legions" if is_empire else "Hordes": enemies * core_rules.number(ctx, "enemy_vp"),
            "its Graveyard": len(state.graveyards.get(side, ())) * core_rules.number(ctx, "graveyard_vp"),
        }
    )


def _worded(points: Counter[str]) -> str:
    return listed(f"{vp} for {source}" for source, vp in points.items() if vp) or "nothing"


@menu("scoring.enemies_on_map")
def enemy_scores(ctx: Ctx) -> Iterator[Action]:
    yield Action(", ".join(f"{side.title()} +{vp}" for side, vp in _enemy_points(ctx).items()), _accept_points)
    yield Action("Enter other points", _enter_points)


def _enemy_points(ctx: Ctx) -> dict[str, int]:
    return {side: min(_enemy_score(ctx, side).total(), MAX_FIGURE) for side in SIDES}


def _accept_points(ctx: Ctx) -> Reply:
    return chapters.score_enemies(ctx, _enemy_points(ctx))


def _enter_points(ctx: Ctx) -> Reply:
    boxes = [Number(side, f"{side.title()} VP", str(vp)) for side, vp in _enemy_points(ctx).items()]
    form = ctx.fill_in("points", "What do they score, leaving out Mercenaries?", "Enter the points", boxes)
    return chapters.score_enemies(ctx, form)
