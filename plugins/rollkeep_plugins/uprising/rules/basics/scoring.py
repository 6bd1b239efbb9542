"""The forms of the Production and Scoring phases, and who wins. The map is the players' to read."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Literal

from rollkeep.api import KEEPER, Field, Question, Ranking, Reply, counted, listed
from rollkeep_plugins.uprising.rules.basics.enemies import ragnarok
from rollkeep_plugins.uprising.rules.basics.factions import RESOURCES, label
from rollkeep_plugins.uprising.settings import VERDICT
from rollkeep_plugins.uprising.state import ENEMIES, MAX_FIGURE, SIDES, Ctx, Faction, State

BLADESHIP_VP = 2
Values = Mapping[str, int | None]
Number = partial(Field, low=0, high=MAX_FIGURE)
ENEMY_FIELDS = [Number(side, f"{side.title()} VP, leaving out Mercenaries") for side in SIDES]


def _reminder(faction: Faction) -> str:
    """What a faction's own rules add to its production and its score."""
    if faction.kind == "pirates":
        return f" You have {counted(faction.ships, 'Bladeship')}. Record new ones with /uprising adjust ships:."
    if faction.kind == "titans":
        haven = "Your Titan counts as a Haven" if faction.threat else "With no Threat, your Titan is no Haven"
        return f" {haven}, and has devoured {counted(faction.devoured, 'hex', 'hexes')}."
    return ""


def form(step: Callable[..., Reply], verb: Literal["Produce", "Score"], faction: Faction) -> Question:
    """What is read off the map for a faction."""
    if verb == "Produce":
        boxes = [Number(name, label(name), str(faction.produced.get(name, ""))) for name in RESOURCES]
    elif faction.kind == "pirates":
        boxes = [Number("hexes", "Hexes with Bladeships that allow a Haven", high=faction.ships)]
        boxes.append(Number("vp", "Bonus VP on those hexes, and any other VP", required=False))
    else:
        boxes = [Number("vp", "VP scored in this phase")]
    prompt, button = f"What do you {verb.lower()} for {faction}?{_reminder(faction)}", [f"{verb}: {faction}"]
    return Question(step, prompt, button, by=KEEPER, arguments={"faction": faction.name}, fields=boxes)


def win_rule(ctx: Ctx) -> str:
    if ctx.setting(VERDICT):
        return "To win, every faction needs more VP than each enemy (our default)."
    return "Your core rulebook says who wins."


def enemy_score(state: State) -> str:
    return " · ".join(f"{side.title()} {state.vp.get(side, 0)} VP" for side in SIDES)


def behind(state: State) -> list[Faction]:
    """The factions that have not passed both enemies."""
    return [faction for faction in state.factions if faction.vp <= max(state.vp.values(), default=0)]


def awaits_enemy_points(ctx: Ctx) -> bool:
    return ENEMIES in ctx.state.owing or ctx.running(ragnarok)


def end_game(ctx: Ctx) -> Reply:
    state, is_judged = ctx.state, ctx.setting(VERDICT)
    state.phase, state.rolls, state.battle = "over", [], None
    players, losers = list(dict.fromkeys(faction.seat for faction in state.factions)), behind(state)
    ahead = [side.title() for side in SIDES if any(faction.vp <= state.vp.get(side, 0) for faction in losers)]
    ranking = Ranking.of_sides(ahead, players) if losers else Ranking.of_sides(players, [])
    failure = f"The uprising fails: {listed(losers)} did not pass {max(state.vp.values(), default=0)} VP."
    verdict = "The game is over." if not is_judged else failure if losers else "The uprising succeeds!"
    scores = " · ".join([*(f"{faction} {faction.vp} VP" for faction in state.factions), enemy_score(state)])
    ctx.say(f"The final scores are {scores}. {win_rule(ctx)}", won=not losers if is_judged else None)
    return ctx.end_game(ranking if is_judged else Ranking(()), ctx.recap(verdict))
