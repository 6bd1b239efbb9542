"""A chapter, phase by phase: what each one asks, and what its answers do."""

from collections.abc import Iterator
from itertools import pairwise

from rollkeep.api import ANYONE, KEEPER, Question, Reply, counted, listed, step
from rollkeep_plugins.uprising.card_kinds import DRUID
from rollkeep_plugins.uprising.rules.basics import card_text, core_rules, factions, scoring
from rollkeep_plugins.uprising.rules.basics.core_rules import settled
from rollkeep_plugins.uprising.rules.basics.factions import RESOURCES, amounts, any_faction, change
from rollkeep_plugins.uprising.rules.basics.mercenaries import empty_graveyards
from rollkeep_plugins.uprising.rules.basics.scoring import BLADESHIP_VP
from rollkeep_plugins.uprising.settings import CHAPTERS, GROUP_PICKS_FIRST, phase_order
from rollkeep_plugins.uprising.state import ENEMIES, MAX_FIGURE, PHASES, SIDES, Ctx, Faction, Phase

DONE_BUILDING = "Done building"
ADVICE: dict[Phase | None, str] = {
    "events": "Play the Event. Enter a new Legion or Horde, or a piece that cannot be placed, with /uprising enemy.",
    "nemesis": "Activate the enemies. Fight with /uprising roll, and record damage with /uprising enemy threat.",
}


def questions(ctx: Ctx) -> Iterator[Question]:
    state, phase, owing = ctx.state, ctx.state.phase, ctx.state.owing_factions
    if phase == "refresh" and state.druids and state.bag:
        yield _aether_question(ctx)
    elif phase == "build" and owing:
        prompt, seats = "Build on your table, and pay with /uprising adjust.", [faction.seat for faction in owing]
        yield Question(finish_building, prompt, [DONE_BUILDING], by=seats, each=True, harmless=DONE_BUILDING)
    elif phase == "actions" and state.factions:
        yield Question(go_first, "Who acts first? The rest follow in joining order.", map(str, state.factions))
    elif phase == "production" and owing:
        yield from (scoring.form(produce, "Produce", each) for each in owing)
    elif phase in ("scoring", "ending") and (owing or ENEMIES in state.owing):
        yield from (scoring.form(score, "Score", each) for each in owing)
        if ENEMIES in state.owing:
            prompt = "What do the enemies score?"
            yield Question(score_enemies, prompt, ["Score the enemies"], fields=scoring.ENEMY_FIELDS, by=KEEPER)
    elif phase in PHASES:
        prompt = ADVICE.get(phase, "Nothing is left to do in this phase.")
        yield Question(proceed, prompt, ["Next phase"], arguments={"phase": phase}, by=KEEPER)


def _aether_question(ctx: Ctx) -> Question:
    bag, names = ctx.state.bag, list(map(str, ctx.state.druids))
    conditions = {name: ctx.cards.get(DRUID, name).fields.get("produces") for name in names}
    options = {name: f"{name}: {when}"[:100] if when else name for name, when in conditions.items()} | {"": "None"}
    short = f" The bag has only {bag}, so choose who gets it." if bag < len(names) else ""
    prompt = f"By their cards, which Druids produce 1 Æther?{short}"
    return Question(produce_aether, prompt, options, by=ANYONE if short else KEEPER, picks=(1, min(bag, len(names))))


# Moving on


def start_chapter(ctx: Ctx, chapter: int) -> None:
    state = ctx.state
    state.chapter, state.event = chapter, ""
    for faction in state.factions:
        faction.ap, faction.turn_ap, faction.acted = state.rules.ap, 0, False
    ctx.changed(f"Every faction has {state.rules.ap} AP{' again (our default)' if chapter > 1 else ''}.")
    card_text.play_moment(ctx, card_text.NEW_CHAPTER)
    _start_phase(ctx, phase_order(ctx)[0])


def _start_phase(ctx: Ctx, phase: Phase) -> None:
    state, names = ctx.state, [faction.name for faction in ctx.state.factions]
    # With several factions, the turn order stays empty until it is known who is first.
    everyone = phase in ("build", "production", "scoring") or (phase == "actions" and len(names) == 1)
    state.phase, state.owing, state.rolls = phase, names if everyone else [], []
    has_head_start = state.chapter == 1 and state.rules.head_start
    if phase == "refresh" and (has_head_start or not (state.druids and state.bag)):
        if state.druids:
            ctx.note(f"No Æther is produced: {'each Druid starts with 1' if has_head_start else 'the bag is empty'}.")
        end_phase(ctx)
        return
    ctx.say(f"Chapter {state.chapter}: {phase.title()}", chapter=state.chapter, phase=phase)
    if phase in ("production", "scoring"):
        card_text.play_moment(ctx, phase)
    card_text.start_turn(ctx)
    if phase == "scoring":
        state.owing.append(ENEMIES)
        empty_graveyards(ctx)
    if phase == "actions" and not state.owing and not ctx.setting(GROUP_PICKS_FIRST):
        # Whoever ended the last phase has their phone in hand, so nobody waits.
        go_first(ctx, next((faction.name for faction in state.factions if faction.seat == ctx.seat), names[0]))
        ctx.note("Whoever ended the last phase goes first (our default).")
    if phase == "nemesis" and state.enemies and state.hexes:
        tokens = core_rules.number(ctx, "activations")
        ctx.note(f"Each Legion and Horde gets {counted(tokens, 'Activation Token')}.")
        for enemy in state.enemies:
            enemy.activations = min(enemy.activations + tokens, MAX_FIGURE)


def end_phase(ctx: Ctx) -> Reply:
    state = ctx.state
    if following := dict(pairwise(phase_order(ctx))).get(state.phase or "setup"):
        _start_phase(ctx, following)
        return Reply("")
    card_text.play_moment(ctx, card_text.END_OF_CHAPTER)
    if state.chapter < ctx.setting(CHAPTERS):
        start_chapter(ctx, state.chapter + 1)
    else:  # Not even the GM skips the enemies' last score, unless the players have lost without it.
        state.phase, state.owing = "ending", [ENEMIES] if ENEMIES in state.owing and not scoring.behind(state) else []
        ctx.say("The result waits for the enemies' points." if scoring.awaits_enemy_points(ctx) else "")
    return Reply("")


def strike_off(ctx: Ctx, names: list[str], news: str) -> Reply:
    """Strike some off the list of those who owe this phase something. After the last, the next phase begins."""
    state, was_up = ctx.state, ctx.state.owing[:1]
    state.owing = [name for name in state.owing if name not in names]
    ctx.say(news)
    if state.owing[:1] != was_up:
        card_text.start_turn(ctx)
    return Reply("") if state.owing_factions or ENEMIES in state.owing else end_phase(ctx)


# Answers


@step("phase.end")
def proceed(ctx: Ctx, _: str, phase: Phase) -> Reply:
    ctx.say(f"The {phase.title()} phase is over.")
    return end_phase(ctx)


@step("refresh.aether")
def produce_aether(ctx: Ctx, picks: list[str]) -> Reply:
    druids = settled(ctx, picks, "", [ctx.seat])
    for name in druids:
        factions.move_aether(ctx, name, 1)
    return strike_off(ctx, [], ctx.recap(f"{listed(druids) or 'No Druid'} produced Æther."))


@step("build.finish")
def finish_building(ctx: Ctx, _: str, faction: str = "") -> Reply:
    mine = [faction] if faction else [each.name for each in ctx.state.owing_factions if each.seat == ctx.seat]
    return strike_off(ctx, mine, f"{listed(mine)} finished building.")


@step("actions.first")
def go_first(ctx: Ctx, faction: str) -> None:
    names = [other.name for other in ctx.state.factions]
    ctx.state.owing = names[names.index(faction) :] + names[: names.index(faction)]
    ctx.say(f"The turn order is {listed(ctx.state.owing)}.")
    card_text.start_turn(ctx)


@step("production.faction")
def produce(ctx: Ctx, values: scoring.Values, faction: str, source: str = "") -> Reply:
    producer = any_faction(ctx, faction)
    producer.produced = {name: min(values[name] or 0, MAX_FIGURE) for name in RESOURCES}
    change(ctx, producer, **producer.produced)
    return strike_off(ctx, [faction], ctx.recap(f"{faction} produced {amounts(producer.produced)}{source}."))


@step("scoring.faction")
def score(ctx: Ctx, values: scoring.Values, faction: str) -> Reply:
    return score_faction(ctx, any_faction(ctx, faction), values.get("hexes") or 0, BLADESHIP_VP, values["vp"] or 0)


def score_faction(ctx: Ctx, faction: Faction, hexes: int, each: int, bonus: int) -> Reply:
    vp = hexes * each + bonus
    change(ctx, faction, vp=vp)
    sums = f": {counted(hexes, 'hex', 'hexes')} at {each} VP" + (f", and {bonus} more" if bonus else "")
    return strike_off(ctx, [faction.name], ctx.recap(f"{faction} scored {vp} VP{sums if hexes else ''}."))


@step("scoring.enemies")
def score_enemies(ctx: Ctx, values: scoring.Values) -> Reply:
    for side in SIDES:
        factions.score_side(ctx, side, values[side] or 0)
    ctx.state.graveyards = {}
    news = f"The Empire scored {values['empire'] or 0} VP, and Chaos scored {values['chaos'] or 0}."
    return strike_off(ctx, [ENEMIES], ctx.recap(news))
