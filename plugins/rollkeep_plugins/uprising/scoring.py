"""The forms of the Production and Scoring phases, and who wins. The map is the players' to read."""

from collections.abc import Mapping

from rollkeep.api import Field, Refusal, Reply, counted, listed
from rollkeep_plugins.uprising.factions import RESOURCES, change, label
from rollkeep_plugins.uprising.settings import VERDICT, whose
from rollkeep_plugins.uprising.state import MAX_FIGURE, SIDES, Ctx, Faction, State

BLADESHIP_VP = 2
Values = Mapping[str, int | None]


def _number(name: str, title: str, default: object = "", *, required: bool = True) -> Field:
    return Field(name, title, str(default), required=required, low=0, high=MAX_FIGURE)


def production_fields(faction: Faction) -> list[Field]:
    return [_number(name, label(name), faction.produced.get(name, "")) for name in RESOURCES]


def scoring_fields(faction: Faction) -> list[Field]:
    if faction.kind != "pirates":
        return [_number("vp", "VP scored in this phase")]
    return [
        _number("hexes", "Hexes with Bladeships that allow a Haven"),
        _number("vp", "Bonus VP on those hexes, and any other VP", required=False),
    ]


def enemy_fields() -> list[Field]:
    return [_number(side, f"{side.title()} VP, leaving out Mercenaries") for side in SIDES]


def reminder(faction: Faction) -> str:
    """What a faction's own rules add to its production and its score."""
    if faction.kind == "pirates":
        return f" You have {counted(faction.ships, 'Bladeship')}."
    if faction.kind == "titans":
        haven = "Your Titan counts as a Haven" if faction.threat else "With no Threat, your Titan is no Haven"
        return f" {haven}, and has devoured {counted(faction.devoured, 'hex', 'hexes')}."
    return ""


def produce(ctx: Ctx, faction: Faction, values: Values) -> None:
    faction.produced = {name: values[name] or 0 for name in RESOURCES}
    change(ctx, faction, **faction.produced)


def score(ctx: Ctx, faction: Faction, values: Values) -> int:
    hexes = values.get("hexes") or 0
    if hexes > faction.ships:
        raise Refusal(
            f"{counted(faction.ships, 'Bladeship')} cannot be on {counted(hexes, 'hex', 'hexes')}. "
            "Record the ones you built with /uprising adjust ships:."
        )
    if hexes:
        ctx.note(f"Bladeships: {counted(hexes, 'hex', 'hexes')} × {BLADESHIP_VP} VP, however many ships are on each.")
    scored = hexes * BLADESHIP_VP + (values["vp"] or 0)
    change(ctx, faction, vp=scored)
    return scored


def enemy_score(state: State) -> str:
    return " · ".join(f"{side.title()} {state.vp.get(side, 0)} VP" for side in SIDES)


def win_rule(ctx: Ctx) -> str:
    rule = (
        "To win, every faction needs more VP than each enemy"
        if ctx.setting(VERDICT)
        else "Your core rules say who wins"
    )
    return f"{rule} {whose(ctx, VERDICT)}."


def verdict(ctx: Ctx) -> Reply:
    state = ctx.state
    lines = (" · ".join(f"{faction} {faction.vp} VP" for faction in state.factions), enemy_score(state), win_rule(ctx))
    if not ctx.setting(VERDICT):
        return Reply("The game is over.", *lines, data={"won": None})
    to_beat = max(state.vp.values(), default=0)
    behind = [faction for faction in state.factions if faction.vp <= to_beat]
    return Reply(
        f"The uprising fails: {listed(behind)} did not pass {to_beat} VP." if behind else "The players win!",
        *lines,
        data={"won": not behind},
    )
