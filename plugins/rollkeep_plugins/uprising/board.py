"""Where the game stands."""

from collections.abc import Iterator

from rollkeep.api import PILE, REMOVED, Block, Facts, Progress, tally
from rollkeep_plugins.uprising.rules.basics.aether import supply
from rollkeep_plugins.uprising.rules.basics.banes import banes_of
from rollkeep_plugins.uprising.rules.basics.enemies import TROOPS
from rollkeep_plugins.uprising.rules.basics.factions import figures_of, label
from rollkeep_plugins.uprising.rules.basics.mercenaries import whereabouts
from rollkeep_plugins.uprising.rules.basics.scoring import enemy_score
from rollkeep_plugins.uprising.rules.on_map import battles, view
from rollkeep_plugins.uprising.settings import CHAPTERS
from rollkeep_plugins.uprising.state import IN_PLAY, PHASES, Ctx, Faction, Rules

SWITCHES = {
    "aether": "Æther",
    "mercenaries": "Mercenaries",
    "banes": "Banes",
    "mild_banes": "no Blitz or Nethersea Ambush",
    "valkyrie": "Valkyrie",
    "extra_ap": "9 AP",
    "ragnarok": "Ragnarok",
}


def rules_line(rules: Rules) -> str:
    return ", ".join([rules.difficulty.title(), *(text for key, text in SWITCHES.items() if getattr(rules, key))])


def capital_lines(ctx: Ctx) -> list[str]:
    """An Advanced Capital's name and terrain, then its rule."""
    for row in ctx.table("capital").rows:
        if row.data["key"] == ctx.state.rules.capital:
            return [f"{row.name}: {row.data['terrain']} in combat.", row.note]
    return []


def faction_facts(faction: Faction, banes: str = "") -> Facts:
    figures = {label(figure): value for figure, value in figures_of(faction).items()}
    return Facts({**figures, "Banes": banes or None}, f"{faction} ({faction.seat})")


def progress(ctx: Ctx) -> Progress | None:
    state = ctx.state
    return Progress(0 if state.phase == "setup" else state.chapter, state.phase == "over") if state.phase else None


def turn(ctx: Ctx) -> str:
    """Each phase is one, and in the Actions phase each faction's turn."""
    state = ctx.state
    if state.phase not in PHASES:
        return ""
    whose = f", {state.owing[0]}" if state.phase == "actions" and state.owing else ""
    return f"Chapter {state.chapter}: {state.phase.title()}{whose}"


def board(ctx: Ctx) -> Iterator[Block]:
    if ctx.state.phase == "setup":
        # Until the rules are chosen, the state has only the defaults.
        yield "Setting up" if ctx.in_lobby or ctx.running() else f"Setting up: {rules_line(ctx.state.rules)}"
        yield from map(faction_facts, ctx.state.factions)
        yield from view.pictures(ctx.state)
    elif ctx.state.phase in IN_PLAY:
        yield where(ctx)
        yield from capital_lines(ctx)[:1]
        yield from position(ctx)


def where(ctx: Ctx) -> str:
    state = ctx.state
    if state.phase not in IN_PLAY:
        return "Setting up" if state.phase == "setup" else "The game is over."
    return f"Chapter {state.chapter} of {ctx.setting(CHAPTERS)}: {str(state.phase).title()}"


def position(ctx: Ctx) -> Iterator[Block]:
    state = ctx.state
    for faction in state.factions:
        yield faction_facts(faction, tally(map(str, banes_of(ctx, faction))))
        if state.hexes:
            yield view.faction_line(state, faction)
    yield enemy_score(state)
    for enemy in state.enemies:
        threat = f"{enemy.threat}/{enemy.maximum}" if enemy.maximum else enemy.threat
        banes = tally(map(str, banes_of(ctx, enemy)))
        facts = {"Threat": threat, "Banes": banes, "At": enemy.at, "Target": enemy.target, "Tokens": enemy.activations}
        yield Facts({name: value or None for name, value in facts.items()}, f"{enemy} ({TROOPS[enemy.side]})")
    yield from view.enemy_lines(state)
    if state.druids:
        yield supply(state)
    if in_play := [f"{card} {place}" for card, place in whereabouts(ctx).items() if place not in (PILE, REMOVED)]:
        yield "; ".join(in_play)
    if state.battle:
        yield battles.summary(state, state.battle)
    yield from view.pictures(state)
