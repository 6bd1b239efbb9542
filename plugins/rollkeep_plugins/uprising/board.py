"""Where the game stands."""

from collections.abc import Iterator

from rollkeep.api import PILE, REMOVED, Block, Facts, Progress, tally
from rollkeep_plugins.uprising.rules.basics.banes import banes_of
from rollkeep_plugins.uprising.rules.basics.enemies import TROOPS
from rollkeep_plugins.uprising.rules.basics.factions import faction_facts, supply
from rollkeep_plugins.uprising.rules.basics.mercenaries import HIRED, whereabouts
from rollkeep_plugins.uprising.rules.basics.scoring import enemy_score
from rollkeep_plugins.uprising.rules.on_map import battles, view
from rollkeep_plugins.uprising.settings import CHAPTERS
from rollkeep_plugins.uprising.state import IN_PLAY, PHASES, Ctx, Rules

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
            return [f"The {row.name} counts as {row.data['terrain']} in combat.", row.note]
    return []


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
    if ctx.state.phase == "setup" or ctx.state.phase in IN_PLAY:
        yield where(ctx)
        yield from position(ctx)


def where(ctx: Ctx) -> str:
    state = ctx.state
    if state.phase == "setup":  # Until the rules are chosen, the state has only the defaults.
        return "Setting up" if ctx.in_lobby or ctx.running() else f"Setting up: {rules_line(state.rules)}"
    if state.phase not in IN_PLAY:
        return "The game is over."
    return f"Chapter {state.chapter} of {ctx.setting(CHAPTERS)}: {str(state.phase).title()}"


def position(ctx: Ctx) -> Iterator[Block]:
    """The viewer's own factions come first, and the map last."""
    state = ctx.state
    for faction in sorted(state.factions, key=lambda faction: faction.seat != ctx.seat):
        yield faction_facts(faction, tally(map(str, banes_of(ctx, faction))))
        yield from filter(None, [view.faction_line(state, faction)])
    if state.phase != "setup":
        yield from _the_rest(ctx)
    yield from view.pictures(state)


def _the_rest(ctx: Ctx) -> Iterator[Block]:
    state = ctx.state
    if state.battle:
        yield battles.summary(state, state.battle)
        yield from battles.foe_texts(ctx, state.battle)
    yield enemy_score(state)
    yield from [] if state.hexes else capital_lines(ctx)[:1]
    for enemy in state.enemies:
        threat = f"{enemy.threat}/{enemy.maximum}" if enemy.maximum else enemy.threat
        facts = {"Threat": threat, "Banes:": tally(map(str, banes_of(ctx, enemy))), "Hex": enemy.at}
        facts |= {"Target": enemy.target, "Activation Tokens": enemy.activations}
        yield Facts({name: value or None for name, value in facts.items()}, f"{enemy} ({TROOPS[enemy.side]})")
    yield from view.enemy_lines(state)
    if state.druids:
        yield supply(state)
    unlisted = (PILE, REMOVED, HIRED) if state.hexes else (PILE, REMOVED)  # A faction's line has its standees.
    yield from (f"{card} is {place}." for card, place in whereabouts(ctx).items() if not place.startswith(unlisted))
