"""A chapter, phase by phase: what each one asks, and what its answers do."""

from collections.abc import Iterator
from itertools import pairwise

from rollkeep.api import ANYONE, KEEPER, Question, Reply, counted, listed, step
from rollkeep_plugins.uprising.card_kinds import DRUID
from rollkeep_plugins.uprising.rules.basics import core_rules, scoring
from rollkeep_plugins.uprising.rules.basics.aether import move_aether
from rollkeep_plugins.uprising.rules.basics.factions import RESOURCES, any_faction, change, score_side
from rollkeep_plugins.uprising.rules.basics.mercenaries import empty_graveyards
from rollkeep_plugins.uprising.rules.basics.picks import settled
from rollkeep_plugins.uprising.settings import CHAPTERS, GROUP_PICKS_FIRST, phase_order, whose
from rollkeep_plugins.uprising.state import ENEMIES, MAX_FIGURE, PHASES, SIDES, Ctx, Phase

DONE_BUILDING = "Done building"
ADVICE: dict[Phase | None, str] = {
    "events": "Enter each new Legion or Horde with /uprising enemy add, and what cannot be placed with "
    "/uprising enemy blocked.",
    "nemesis": "Fight with /uprising roll, and record damage with /uprising enemy threat.",
}


def questions(ctx: Ctx) -> Iterator[Question]:
    state, phase, owing = ctx.state, ctx.state.phase, ctx.state.owing_factions
    if phase == "refresh" and state.druids and state.bag:
        short = f" The bag has only {state.bag}, so choose who gets it." if state.bag < len(state.druids) else ""
        options = {druid.name: _with_condition(ctx, druid.name) for druid in state.druids} | {"": "None"}
        prompt = f"Which Druids produce 1 Æther? Their cards say.{short}"
        most = min(state.bag, len(state.druids))
        yield Question(produce_aether, prompt, options, by=ANYONE if short else KEEPER, picks=(1, most))
    elif phase == "build" and owing:
        prompt, seats = "Pay for what you build with /uprising adjust.", [faction.seat for faction in owing]
        yield Question(finish_building, prompt, [DONE_BUILDING], by=seats, each=True, harmless=DONE_BUILDING)
    elif phase == "actions" and state.factions:
        yield Question(go_first, "Who acts first? The rest follow in joining order.", map(str, state.factions))
    elif phase == "production" and owing:
        yield from (scoring.form(produce, "Produce", each, scoring.production_fields(each)) for each in owing)
    elif phase in ("scoring", "ending") and (owing or ENEMIES in state.owing):
        yield from (scoring.form(score, "Score", each, scoring.scoring_fields(each)) for each in owing)
        if ENEMIES in state.owing:
            prompt = "What do the enemies score?"
            yield Question(score_enemies, prompt, ["Score the enemies"], fields=scoring.ENEMY_FIELDS, by=KEEPER)
    elif phase in PHASES:
        prompt = ADVICE.get(phase, "Nothing is owed.")
        yield Question(proceed, prompt, ["Next phase"], arguments={"phase": phase}, by=KEEPER)


def _with_condition(ctx: Ctx, druid: str) -> str:
    when = ctx.cards.get(DRUID, druid).fields.get("produces")
    return f"{druid}: {when}"[:100] if when else druid


# Moving on


def start_chapter(ctx: Ctx, chapter: int) -> Reply:
    state = ctx.state
    state.chapter, state.event = chapter, ""
    for faction in state.factions:
        faction.ap, faction.acted = state.rules.ap, False
    ctx.changed(f"Every faction has {state.rules.ap} AP{' again (our default)' if chapter > 1 else ''}.")
    return _start_phase(ctx, phase_order(ctx)[0])


def _produces_aether(ctx: Ctx) -> bool:
    state = ctx.state
    if state.druids and state.chapter == 1 and state.rules.head_start:
        ctx.note("Each Druid starts with 1 Æther, in place of this chapter's production.")
        return False
    if state.druids and not state.bag:
        ctx.note("The bag is empty, so no Æther is produced.")
    return bool(state.druids and state.bag)


def _start_phase(ctx: Ctx, phase: Phase) -> Reply:
    state, names = ctx.state, [faction.name for faction in ctx.state.factions]
    if phase == "refresh" and not _produces_aether(ctx):
        return end_phase(ctx, phase)
    # With several factions, the turn order stays empty until the players say who is first.
    everyone = phase in ("build", "production", "scoring") or (phase == "actions" and len(names) == 1)
    state.phase, state.owing, state.rolls = phase, names if everyone else [], []
    if phase == "scoring":
        state.owing.append(ENEMIES)
        empty_graveyards(ctx)
    _prepare(ctx, phase)
    return Reply(f"Chapter {state.chapter}: {phase.title()}", data={"chapter": state.chapter, "phase": phase})


def _prepare(ctx: Ctx, phase: Phase) -> None:
    state = ctx.state
    if phase == "actions" and not state.owing and not ctx.setting(GROUP_PICKS_FIRST):
        # Whoever ended the last phase has their phone in hand, so nobody waits.
        first = next((faction for faction in state.factions if faction.seat == ctx.seat), state.factions[0])
        ctx.note(f"{go_first(ctx, first.name).headline[:-1]} {whose(ctx, GROUP_PICKS_FIRST)}.")
    if phase == "nemesis" and state.enemies and ctx.keeps_board:
        tokens = core_rules.number(ctx, "activations")
        ctx.note(f"Each Legion and Horde gets {counted(tokens, 'Activation Token')}.")
        for enemy in state.enemies:
            enemy.activations = min(enemy.activations + tokens, MAX_FIGURE)


def end_phase(ctx: Ctx, phase: Phase | None) -> Reply:
    state = ctx.state
    if following := dict(pairwise(phase_order(ctx))).get(phase or "setup"):
        return _start_phase(ctx, following)
    if state.chapter < ctx.setting(CHAPTERS):
        return start_chapter(ctx, state.chapter + 1)
    # Not even the GM skips the enemies' last score, unless the players have lost without it.
    state.phase, state.owing = "ending", [ENEMIES] if ENEMIES in state.owing and not scoring.behind(state) else []
    return Reply("The result waits for the enemies' points." if scoring.awaits_enemy_points(ctx) else "")


def strike_off(ctx: Ctx, names: list[str], headline: str) -> Reply:
    """Strike some off the list of those who owe this phase something. After the last, the next phase begins."""
    state = ctx.state
    state.owing = [name for name in state.owing if name not in names]
    if state.owing_factions or ENEMIES in state.owing:
        return Reply(headline)
    ctx.note(headline)
    return end_phase(ctx, state.phase)


# Answers


@step("phase.end")
def proceed(ctx: Ctx, _: str, phase: Phase) -> Reply:
    return end_phase(ctx, phase)


@step("refresh.aether")
def produce_aether(ctx: Ctx, druids: list[str]) -> Reply:
    for name in settled(ctx, druids, "", [ctx.seat]):
        move_aether(ctx, name, 1)
    return end_phase(ctx, "refresh")


@step("build.finish")
def finish_building(ctx: Ctx, _: str) -> Reply:
    mine = [faction.name for faction in ctx.state.owing_factions if faction.seat == ctx.seat]
    return strike_off(ctx, mine, f"{listed(mine)} finished building.")


@step("actions.first")
def go_first(ctx: Ctx, faction: str) -> Reply:
    names = [other.name for other in ctx.state.factions]
    ctx.state.owing = names[names.index(faction) :] + names[: names.index(faction)]
    return Reply(f"Turn order: {', '.join(ctx.state.owing)}.")


@step("production.faction")
def produce(ctx: Ctx, values: scoring.Values, faction: str) -> Reply:
    producer = any_faction(ctx, faction)
    producer.produced = {name: values[name] or 0 for name in RESOURCES}
    change(ctx, producer, **producer.produced)
    return strike_off(ctx, [faction], f"{faction} produced.")


@step("scoring.faction")
def score(ctx: Ctx, values: scoring.Values, faction: str) -> Reply:
    return strike_off(ctx, [faction], f"{faction} scored {scoring.score(ctx, any_faction(ctx, faction), values)} VP.")


@step("scoring.enemies")
def score_enemies(ctx: Ctx, values: scoring.Values) -> Reply:
    for side in SIDES:
        score_side(ctx, side, values[side] or 0)
    ctx.state.graveyards = {}
    return strike_off(ctx, [ENEMIES], "The enemies scored.")
