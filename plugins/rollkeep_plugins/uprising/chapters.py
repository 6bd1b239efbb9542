"""A chapter, phase by phase: what each one asks, and what its answers do."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Annotated

from rollkeep.api import Option, Question, Reply, command, counted, listed, named, step
from rollkeep_plugins.uprising import actions, core_rules, scoring
from rollkeep_plugins.uprising.aether import move_aether
from rollkeep_plugins.uprising.banes import all_banes
from rollkeep_plugins.uprising.card_kinds import DRUID
from rollkeep_plugins.uprising.factions import RESOURCES, Mine, any_faction, change, figures_of, my_faction, score_side
from rollkeep_plugins.uprising.mercenaries import empty_graveyards
from rollkeep_plugins.uprising.settings import CHAPTERS, GROUP_PICKS_FIRST, phase_order, whose
from rollkeep_plugins.uprising.state import (
    ENEMIES,
    MAX_FIGURE,
    PHASES,
    SIDES,
    Ctx,
    Faction,
    Phase,
    require_phase,
    under_way,
)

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
        yield Question(produce_aether, prompt, options, picks=(1, min(state.bag, len(state.druids))), fact=not short)
    elif phase == "build" and owing:
        titans = " Titans use /uprising titan-build." if any(faction.kind == "titans" for faction in owing) else ""
        prompt = f"Pay for what you build with /uprising adjust.{titans}"
        yield Question(finish_building, prompt, ["Done building"], by=[faction.seat for faction in owing], each=True)
    elif phase == "actions" and owing:
        # The AP is an argument so that the buttons, whose prompt gives it, are replaced when it changes.
        actor, turn = owing[0], {"faction": owing[0].name, "ap": owing[0].ap}
        prompt = f"{actor.ap} AP left for {actor}."
        yield Question(take_action, prompt, actions.buttons(ctx, actor), by=actor.seat, arguments=turn)
    elif phase == "actions" and state.factions:
        yield Question(go_first, "Who acts first? The rest follow in joining order.", map(str, state.factions))
    elif phase == "production" and owing:
        yield from (scoring.form(produce, "Produce", each, scoring.production_fields(each)) for each in owing)
    elif phase in ("scoring", "ending") and (owing or ENEMIES in state.owing):
        yield from (scoring.form(score, "Score", each, scoring.scoring_fields(each)) for each in owing)
        if ENEMIES in state.owing:
            prompt = "What do the enemies score?"
            yield Question(score_enemies, prompt, ["Score the enemies"], fields=scoring.ENEMY_FIELDS, fact=True)
    elif phase in PHASES:
        prompt = ADVICE.get(phase, "Nothing is owed.")
        yield Question(proceed, prompt, ["Next phase"], arguments={"phase": phase}, fact=True)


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
    if state.on_map:
        _prepare_on_map(ctx, phase)
    return Reply(f"Chapter {state.chapter}: {phase.title()}", data={"chapter": state.chapter, "phase": phase})


def _prepare_on_map(ctx: Ctx, phase: Phase) -> None:
    state = ctx.state
    if phase == "actions" and not state.owing and not ctx.setting(GROUP_PICKS_FIRST):
        # Whoever ended the last phase has their phone in hand, so nobody waits.
        first = next((faction for faction in state.factions if faction.seat == ctx.seat), state.factions[0])
        ctx.note(f"{go_first(ctx, first.name).headline[:-1]} {whose(ctx, GROUP_PICKS_FIRST)}.")
    if phase == "nemesis" and state.enemies:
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


@step("phase.end", was="proceed")
def proceed(ctx: Ctx, _: str, phase: Phase) -> Reply:
    return end_phase(ctx, phase)


@step("refresh.aether", was="generate")
def produce_aether(ctx: Ctx, druids: list[str]) -> Reply:
    for name in filter(None, druids):
        move_aether(ctx, name, 1)
    return end_phase(ctx, "refresh")


@step("build.finish", was="built")
def finish_building(ctx: Ctx, _: str) -> Reply:
    mine = [faction.name for faction in ctx.state.owing_factions if faction.seat == ctx.seat]
    return strike_off(ctx, mine, f"{listed(mine)} finished building.")


@step("actions.first", was="go_first")
def go_first(ctx: Ctx, faction: str) -> Reply:
    names = [other.name for other in ctx.state.factions]
    ctx.state.owing = names[names.index(faction) :] + names[: names.index(faction)]
    return Reply(f"Turn order: {', '.join(ctx.state.owing)}.")


@step("actions.take", was="take_action")
def take_action(ctx: Ctx, answer: str, faction: str, ap: int) -> Reply:
    action, _, bane = answer.partition(":")
    return pay_for_action(ctx, my_faction(ctx, faction), action, bane=bane or None)


def pay_for_action(ctx: Ctx, actor: Faction, action: str, *, ap: int | None = None, bane: str | None = None) -> Reply:
    """Take an action or end a turn, and leave the map as it is."""
    if ending := named(action, (actions.END_TURN, actions.FINISH)):
        return strike_off(ctx, [], actions.end_turn(ctx, actor, for_chapter=ending == actions.FINISH))
    name = actions.perform(ctx, actor, action, ap=ap, bane=bane)
    out_of_turn = "" if ctx.state.owing[:1] == [actor.name] else ", out of turn"
    return Reply(f"{actor}: {name}{out_of_turn}.", data=figures_of(actor))


@step("production.faction", was="collect")
def produce(ctx: Ctx, values: scoring.Values, faction: str) -> Reply:
    producer = any_faction(ctx, faction)
    producer.produced = {name: values[name] or 0 for name in RESOURCES}
    change(ctx, producer, **producer.produced)
    return strike_off(ctx, [faction], f"{faction} produced.")


@step("scoring.faction", was="score")
def score(ctx: Ctx, values: scoring.Values, faction: str) -> Reply:
    return strike_off(ctx, [faction], f"{faction} scored {scoring.score(ctx, any_faction(ctx, faction), values)} VP.")


@step("scoring.enemies", was="score_enemies")
def score_enemies(ctx: Ctx, values: scoring.Values) -> Reply:
    for side in SIDES:
        score_side(ctx, side, values[side] or 0)
    return strike_off(ctx, [ENEMIES], "The enemies scored.")


# Commands


def _action_names(ctx: Ctx, _: Mapping[str, str]) -> list[str]:
    mine = [faction for faction in ctx.state.factions if faction.seat == ctx.seat] or ctx.state.factions
    return [*(name for faction in mine for name in actions.actions_of(ctx, faction)), actions.END_TURN, actions.FINISH]


def _held_banes(ctx: Ctx, _: Mapping[str, str]) -> list[str]:
    return [bane.name for bane in all_banes(ctx) if bane.place.startswith("held by ")]


@command("uprising act")
def act(
    ctx: Ctx,
    action: Annotated[str, Option("What you do.", suggest=_action_names)],
    ap: Annotated[int | None, Option("AP spent, if not the usual: 3 for three Moves.", low=0, high=MAX_FIGURE)] = None,
    bane: Annotated[str | None, Option("A Bane to discard in a Feast.", suggest=_held_banes)] = None,
    faction: Mine = None,
) -> Reply:
    """Take an action without the buttons: at another cost, or out of turn if the group agrees."""
    require_phase(ctx, "actions", "Actions are taken")
    actor = my_faction(ctx, faction)
    if ctx.state.on_map and not named(action, (actions.END_TURN, actions.FINISH, "Feast")):
        ctx.note("That pays the AP alone. The buttons in /play also move the pieces.")
    return pay_for_action(ctx, actor, action, ap=ap, bane=bane)


@command("uprising next", access="gm")
def next_phase(ctx: Ctx) -> Reply:
    """Go on to the next phase, without waiting for anyone."""
    state = under_way(ctx)
    unspent = [f"{each} with {each.ap} AP" for each in state.factions if state.phase == "actions" and each.ap]
    left = unspent or state.owing_factions
    ctx.require_consent("go on to the next phase" + (f", without waiting for {listed(left)}" if left else ""))
    if state.owing_factions:
        ctx.note(f"Not waiting for {listed(state.owing_factions)}.")
    return end_phase(ctx, ctx.state.phase)
