"""The arena of a combat: its hexes are a map, and its units are fighters in the core's tracker."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from rollkeep.api import KEEPER, Fighter, Map, Picture, fold, map_picture
from rollkeep_plugins.hoplomachus.card_kinds import ARENA, FIGHTING
from rollkeep_plugins.hoplomachus.state import Ctx

OURS, RIVALS = "Heroes", "Foes"
"""The tracker's sides."""


@dataclass
class Stats:
    movement: int
    range: int
    attack: str


def ask_for_layout(ctx: Ctx, region: str) -> Map:
    """In a step, a region's empty arena. The first time, the keeper is asked for its shape."""
    card = ctx.cards.get(ARENA, region)
    if not {"columns", "rows"} <= card.fields.keys():
        boxes = [replace(box, required=box.low is not None) for box in ARENA.fields[:4]]
        prompt = f"What shape is the {region} arena? Every second column stands half a hex lower."
        card = ctx.cards.remember(ARENA, region, **ctx.fill_in("arena", prompt, "Enter the arena", boxes, by=KEEPER))
    missing, blocked = (re.findall(r"[^\s,;]+", str(card.fields.get(name, ""))) for name in ("missing", "blocked"))
    board = Map.grid("hex", card.number("columns"), card.number("rows"), title=f"The {region} arena", holes=missing)
    board.paint(blocked, "obstacle", blocked=True)
    return board


def hero(ctx: Ctx) -> Fighter | None:
    fighters = ctx.fight.fighters if ctx.in_fight else []
    return next((each for each in fighters if each.data.get("kind") == "hero"), None)


def units(ctx: Ctx) -> list[Fighter]:
    """Those who stand on a hex."""
    return [fighter for fighter in ctx.fight.fighters if fighter.name in ctx.map("arena").tokens]


def stats(ctx: Ctx, unit: Fighter) -> Stats:
    """Read afresh each time, so that a correction to the pad or a card holds at once."""
    if unit.data.get("kind") == "hero":
        pad = ctx.state.pad
        return Stats(pad.movement or 0, pad.range or 0, pad.attack or "")
    card = ctx.cards.get(FIGHTING[unit.data.get("kind", "unit")], unit.data.get("card", unit.kind)).fields
    card = {**unit.data, **card}  # A number that varies is as it was given when the unit was deployed.
    attack = "" if fold(dice := str(card.get("attack", ""))) in ("none", "-", "0") else dice
    return Stats(int(card.get("movement", 0)), int(card.get("range", 0)), attack)


def free_hexes(ctx: Ctx) -> list[str]:
    board = ctx.map("arena")
    taken = {token.at for token in board.tokens.values()}
    return sorted((at for at in board.cells if at not in taken and not board.is_blocked(at)), key=lambda at: at[0])


def reach(ctx: Ctx, unit: Fighter) -> list[str]:
    """Where it may move, with the hexes nearest to an opponent first."""
    board = ctx.map("arena")
    taken = [token.at for token in board.tokens.values()]
    opponents = [board.tokens[other.name].at for other in units(ctx) if other.side != unit.side]
    hexes = board.reach(board.tokens[unit.name].at, stats(ctx, unit).movement, avoiding=taken)
    return sorted(hexes, key=lambda at: min((board.distance(at, other) or 0 for other in opponents), default=0))


def has_rivals(ctx: Ctx) -> bool:
    """Whether any has been deployed, standing or not."""
    return any(fighter.side == RIVALS for fighter in ctx.fight.fighters)


def rival_lines(ctx: Ctx) -> Iterator[str]:
    """What each kind of rival that is standing can do."""
    for kind, rival in {each.kind: each for each in ctx.fight.standing(RIVALS)}.items() if ctx.in_fight else ():
        own = stats(ctx, rival)
        yield f"{kind} has Movement {own.movement}, Range {own.range} and Attack {own.attack or 'none'}."


def attacks(ctx: Ctx) -> Iterator[tuple[Fighter, Fighter]]:
    """Each unit that has dice, with each opponent in its range."""
    board, standing = ctx.map("arena"), [unit for unit in units(ctx) if not unit.down]
    for unit in standing:
        own = stats(ctx, unit)
        for target in (other for other in standing if own.attack and other.side != unit.side):
            distance = board.distance(board.tokens[unit.name].at, board.tokens[target.name].at)
            if distance is not None and distance <= own.range:
                yield unit, target


def keep_up(ctx: Ctx) -> None:
    """Follow the tracker: the pad has the hero's HP, and the other units leave the arena when they are defeated."""
    if not ctx.in_fight:
        return
    if ctx.state.combat is None:
        ctx.end_fight()
        return
    board, own = ctx.map("arena"), hero(ctx)
    for name in board.tokens.keys() - {f.name for f in ctx.fight.fighters if f is own or not f.down}:
        board.remove(name)
    if own:
        ctx.state.pad.hp = min(own["health"] or 0, 99)


def picture(ctx: Ctx, marked: Iterable[str] = ()) -> Picture:
    badges = {unit.name: f"{unit['health'] or 0} HP" for unit in units(ctx)}
    return map_picture(ctx.map("arena"), brief=True, marked=marked, badges=badges)
