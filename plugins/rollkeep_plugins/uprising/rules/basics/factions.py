"""The players' factions, their figures, and the enemies' VP."""

from rollkeep.api import Refusal, look_up
from rollkeep_plugins.uprising.state import MAX_FIGURE, Ctx, Faction, Kind, Side

RESOURCES = ("salt", "plunder", "food")
LABELS = {"vp": "VP", "ap": "AP", "ships": "Bladeships", "devoured": "Devoured hexes"}
OWN_FIGURES: dict[Kind, tuple[str, ...]] = {"standard": (), "titans": ("threat", "devoured"), "pirates": ("ships",)}


def label(figure: str) -> str:
    return LABELS.get(figure, figure.title())


def figures_of(faction: Faction) -> dict[str, int]:
    return {figure: getattr(faction, figure) for figure in ("vp", "ap", *RESOURCES, *OWN_FIGURES[faction.kind])}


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
            raise Refusal(
                f"{faction} cannot spend {-by} {label(figure)}, with {old} left. /uprising adjust changes it."
            )
        setattr(faction, figure, new := min(old + by, MAX_FIGURE))
        moves.append(f"{label(figure)} {old} → {new}")
    if moves:
        ctx.changed(f"{faction}: {', '.join(moves)}")


def pay(ctx: Ctx, faction: Faction, *cost: int | None) -> None:
    """Spend Salt, Plunder and Food, given in that order."""
    change(ctx, faction, **{resource: -(amount or 0) for resource, amount in zip(RESOURCES, cost, strict=True)})


def score_side(ctx: Ctx, side: Side, by: int) -> None:
    old = ctx.state.vp.get(side, 0)
    if old + by < 0:
        raise Refusal(f"{side.title()} has only {old} VP to lose.")
    if by:
        ctx.state.vp[side] = min(old + by, MAX_FIGURE)
        ctx.changed(f"{side.title()}: VP {old} → {ctx.state.vp[side]}")
