"""The figures that rise and fall: the factions' own, the enemies' VP, the Æther, and the AP that actions cost."""

from collections.abc import Mapping
from typing import NamedTuple

from rollkeep.api import Block, Facts, Refusal, Reply, listed, look_up
from rollkeep_plugins.uprising.state import MAX_FIGURE, Ctx, Faction, Kind, Side, State

RESOURCES = ("salt", "plunder", "food")
LABELS = {"vp": "VP", "ap": "AP", "ships": "Bladeships", "devoured": "Devoured hexes"}
OWN_FIGURES: dict[Kind, tuple[str, ...]] = {"standard": (), "titans": ("threat", "devoured"), "pirates": ("ships",)}
DEFAULT_AP = 1
DEVOUR, RAID = "Devour", "Raid"


def label(figure: str) -> str:
    return LABELS.get(figure, figure.title())


def figures_of(faction: Faction) -> dict[str, int]:
    return {figure: getattr(faction, figure) for figure in ("vp", "ap", *RESOURCES, *OWN_FIGURES[faction.kind])}


def amounts(figures: Mapping[str, object]) -> str:
    """The resources among them that are not 0."""
    return listed(f"{figures[each]} {each.title()}" for each in RESOURCES if figures.get(each)) or "nothing"


def faction_facts(faction: Faction, banes: str = "") -> Facts:
    figures = {label(figure): value for figure, value in figures_of(faction).items()}
    return Facts({**figures, "Banes:": banes or None}, f"{faction} ({faction.seat})")


def any_faction(ctx: Ctx, name: str) -> Faction:
    return look_up(name, ctx.state.factions, "a faction in this game")


def change(ctx: Ctx, faction: Faction, **amounts: int) -> None:
    """Move some figures and report it. Spending more than there is is refused."""
    figures, moves = figures_of(faction), []
    for figure, by in amounts.items():
        if not by:
            continue
        if figure not in figures:
            raise Refusal(f"There is no {label(figure)} figure for {faction}. Leave {figure}: out.")
        old = figures[figure]
        if old + by < 0:
            raise Refusal(f"{faction} cannot spend {-by} {label(figure)}, with {old} left. Fix in /play changes it.")
        setattr(faction, figure, new := min(old + by, MAX_FIGURE))
        moves.append(f"{label(figure)} {old} → {new}")
    faction.turn_ap = max(faction.turn_ap + min(amounts.get("ap", 0), 0), 0)
    if moves:
        ctx.changed(f"{faction}: {', '.join(moves)}")


def pay(ctx: Ctx, faction: Faction, cost: Mapping[str, int | str | None]) -> None:
    """Spend the Salt, Plunder and Food among these figures."""
    change(ctx, faction, **{resource: -int(cost[resource] or 0) for resource in RESOURCES})


def score_side(ctx: Ctx, side: Side, by: int) -> None:
    old = ctx.state.vp.get(side, 0)
    if old + by < 0:
        raise Refusal(f"{side.title()} has only {old} VP to lose.")
    if by:
        ctx.state.vp[side] = min(old + by, MAX_FIGURE)
        ctx.changed(f"{side.title()}: VP {old} → {ctx.state.vp[side]}")


def move_aether(ctx: Ctx, name: str, by: int) -> Reply:
    """Move tokens from the bag to a Druid, or back if `by` is negative."""
    if not ctx.state.druids:
        raise Refusal("This game is played without Æther.")
    druid = look_up(name, ctx.state.druids, "a Druid")
    bag, old = ctx.state.bag, druid.aether
    if by > bag:
        raise Refusal(f"The bag holds {bag} Æther, and no more can be made.")
    if old + by < 0:
        raise Refusal(f"{druid} has {old} Æther. {supply(ctx.state)}.")
    druid.aether += by
    ctx.changed(f"{druid}: Æther {old} → {druid.aether} ({bag - by} in the bag)")
    return Reply(f"{druid} {'gains' if by > 0 else 'gives up'} {abs(by)} Æther.", data={"bag": ctx.state.bag})


def supply(state: State) -> str:
    return f"Æther: {', '.join(f'{druid.aether} on {druid}' for druid in state.druids)}, {state.bag} in the bag"


class Cost(NamedTuple):
    """An action's name, its AP, and the words for a faction that has taken it."""

    name: str
    ap: int
    did: str
    is_default: bool
    """Whether the AP is our figure, since the book prints none."""


def costs(ctx: Ctx, faction: Faction, ap: int | None = None) -> dict[str, Cost]:
    """Of the actions that this kind of faction has. `ap` takes the place of each usual cost."""
    rows = (row for row in ctx.table("action").rows if row.data.get(faction.kind))
    usual = (Cost(row.name, row.data.get("ap", DEFAULT_AP), row.data["did"], "ap" not in row.data) for row in rows)
    return {cost.name: cost if ap is None else cost._replace(ap=ap, is_default=False) for cost in usual}


def check_cost(_: Ctx, faction: Faction, cost: Cost, *__: object) -> None:
    if cost.name == RAID and faction.acted:
        raise Refusal("A Raid must come before any other action of the turn. End the turn first.")
    if cost.ap > faction.ap:
        raise Refusal(f"{faction} cannot spend {cost.ap} AP, with {faction.ap} left.")


def spend(ctx: Ctx, faction: Faction, cost: Cost, detail: str = "", *lines: Block) -> Reply:
    """Pay for an action, and say what was done. `detail` is like " at C4"."""
    if cost.is_default:
        ctx.note(f"It costs {cost.ap} AP (our default).")
    change(ctx, faction, ap=-cost.ap, devoured=int(cost.name == DEVOUR))
    faction.acted |= cost.name != RAID
    news = f"{faction} {cost.did}{detail}{'' if ctx.state.owing[:1] == [faction.name] else ', out of turn'}."
    return Reply(news if cost.name == "Move" else ctx.recap(news), *lines, data=figures_of(faction))


def my_factions(ctx: Ctx) -> list[Faction]:
    return [faction for faction in ctx.state.factions if ctx.seat in (faction.seat, *ctx.gms)]


def choose_mine(ctx: Ctx, factions: list[Faction]) -> Faction:
    return any_faction(ctx, ctx.choose("faction", "For which faction?", map(str, factions)))
