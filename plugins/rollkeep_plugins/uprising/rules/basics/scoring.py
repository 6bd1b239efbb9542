"""The forms of the Production and Scoring phases, and who wins. The map is the players' to read."""

from collections.abc import Callable, Mapping
from functools import partial

from rollkeep.api import KEEPER, Field, Question, Ranking, Reply, counted, listed
from rollkeep_plugins.uprising.rules.basics.enemies import ragnarok
from rollkeep_plugins.uprising.rules.basics.factions import RESOURCES, change, label
from rollkeep_plugins.uprising.settings import VERDICT, whose
from rollkeep_plugins.uprising.state import ENEMIES, MAX_FIGURE, SIDES, Ctx, Faction, State

BLADESHIP_VP = 2
Values = Mapping[str, int | None]
Number = partial(Field, low=0, high=MAX_FIGURE)
ENEMY_FIELDS = [Number(side, f"{side.title()} VP, leaving out Mercenaries") for side in SIDES]


def form(step: Callable[..., Reply], verb: str, faction: Faction, boxes: list[Field]) -> Question:
    """What is read off the map for a faction."""
    prompt, button = f"What do you {verb.lower()} with {faction}?{_reminder(faction)}", [f"{verb}: {faction}"]
    return Question(step, prompt, button, by=KEEPER, arguments={"faction": faction.name}, fields=boxes)


def production_fields(faction: Faction) -> list[Field]:
    return [Number(name, label(name), str(faction.produced.get(name, ""))) for name in RESOURCES]


def scoring_fields(faction: Faction) -> list[Field]:
    if faction.kind != "pirates":
        return [Number("vp", "VP scored in this phase")]
    return [
        Number("hexes", "Hexes with Bladeships that allow a Haven", high=faction.ships),
        Number("vp", "Bonus VP on those hexes, and any other VP", required=False),
    ]


def _reminder(faction: Faction) -> str:
    """What a faction's own rules add to its production and its score."""
    if faction.kind == "pirates":
        return f" You have {counted(faction.ships, 'Bladeship')}. Record new ones with /uprising adjust ships:."
    if faction.kind == "titans":
        haven = "Your Titan counts as a Haven" if faction.threat else "With no Threat, your Titan is no Haven"
        return f" {haven}, and has devoured {counted(faction.devoured, 'hex', 'hexes')}."
    return ""


def score(ctx: Ctx, faction: Faction, values: Values) -> int:
    hexes = values.get("hexes") or 0
    if hexes:
        ctx.note(f"Bladeships: {counted(hexes, 'hex', 'hexes')} × {BLADESHIP_VP} VP, however many ships are on each.")
    scored = hexes * BLADESHIP_VP + (values["vp"] or 0)
    change(ctx, faction, vp=scored)
    return scored


def enemy_score(state: State) -> str:
    return " · ".join(f"{side.title()} {state.vp.get(side, 0)} VP" for side in SIDES)


def win_rule(ctx: Ctx) -> str:
    if ctx.setting(VERDICT):
        return f"To win, every faction needs more VP than each enemy {whose(ctx, VERDICT)}."
    return f"Your core rules say who wins {whose(ctx, VERDICT)}."


def behind(state: State) -> list[Faction]:
    """The factions that have not passed both enemies."""
    return [faction for faction in state.factions if faction.vp <= max(state.vp.values(), default=0)]


def awaits_enemy_points(ctx: Ctx) -> bool:
    return ENEMIES in ctx.state.owing or ctx.running(ragnarok)


def end_game(ctx: Ctx) -> Reply:
    state = ctx.state
    state.phase, state.rolls, state.battle = "over", [], None
    lines = (" · ".join(f"{faction} {faction.vp} VP" for faction in state.factions), enemy_score(state), win_rule(ctx))
    players, losers = list(dict.fromkeys(faction.seat for faction in state.factions)), listed(behind(state))
    won = not losers if ctx.setting(VERDICT) else None
    if won is None:
        result = ctx.end_game(Ranking(()), "The game is over.")
    elif won:
        result = ctx.end_game(Ranking.of_sides(players, []), "The players win!")
    else:
        headline = f"The uprising fails: {losers} did not pass {max(state.vp.values(), default=0)} VP."
        result = ctx.end_game(Ranking.of_sides([], players), headline)
    return Reply(result.headline, *result.lines, *lines, data={**result.data, "won": won})
