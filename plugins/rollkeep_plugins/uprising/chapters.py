"""A chapter, phase by phase: what each one asks, and what its answers do."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Annotated

from rollkeep.api import ANYONE, Option, Refusal, Reply, Seat, command, continuation, listed, named
from rollkeep_plugins.uprising import actions, scoring
from rollkeep_plugins.uprising.aether import druid_named, move_aether
from rollkeep_plugins.uprising.banes import all_banes
from rollkeep_plugins.uprising.factions import Mine, figures_of, my_faction, score_side
from rollkeep_plugins.uprising.mercenaries import empty_graveyards
from rollkeep_plugins.uprising.rolls import close_rolls
from rollkeep_plugins.uprising.settings import CHAPTERS, PHASE_ORDER, read_phases
from rollkeep_plugins.uprising.state import MAX_FIGURE, PHASES, SIDES, Ctx, Faction, Phase, require_phase, under_way

ENEMIES = "Empire and Chaos"
"""Stands in `State.owing` for the enemies' score."""
NONE = ""
TASKS: dict[Phase | None, str] = {
    "refresh": "say which Druids produce Æther",
    "events": "resolve the Events",
    "build": "build, then press Done building",
    "actions": "say who acts first",
    "nemesis": "activate the Legions and Hordes",
    "production": "enter your production",
    "scoring": "enter the score",
}
ADVICE: dict[Phase | None, str] = {
    "events": "Enter each new Legion or Horde with /uprising enemy add, and what cannot be placed with "
    "/uprising enemy blocked.",
    "nemesis": "Fight with /uprising roll, and record damage with /uprising enemy threat.",
}

# Moving on


def start_chapter(ctx: Ctx, chapter: int) -> Reply:
    state = ctx.state
    state.chapter = chapter
    for faction in state.factions:
        faction.ap, faction.acted = state.rules.ap, False
    ctx.changed(f"Every faction has {state.rules.ap} AP{' again (our default)' if chapter > 1 else ''}.")
    return _enter(ctx, read_phases(ctx.setting(PHASE_ORDER))[0])


def _produces_aether(ctx: Ctx) -> bool:
    state = ctx.state
    if state.druids and state.chapter == 1 and state.rules.head_start:
        ctx.note("Each Druid starts with 1 Æther, in place of this chapter's production.")
        return False
    if state.druids and not state.bag:
        ctx.note("The bag is empty, so no Æther is produced.")
    return bool(state.druids and state.bag)


def _advance(ctx: Ctx) -> Reply:
    state = ctx.state
    if following := dict(pairwise(read_phases(ctx.setting(PHASE_ORDER)))).get(state.phase or "setup"):
        return _enter(ctx, following)
    if state.chapter < ctx.setting(CHAPTERS):
        return start_chapter(ctx, state.chapter + 1)
    state.phase, state.owing, state.rolls = "over", [], []
    ctx.withdraw()
    ctx.turns.stop()
    return scoring.verdict(ctx)


def _enter(ctx: Ctx, phase: Phase) -> Reply:
    state, names = ctx.state, [faction.name for faction in ctx.state.factions]
    state.phase = phase
    if phase == "refresh" and not _produces_aether(ctx):
        return _advance(ctx)
    # With several factions, the turn order stays empty until the players say who is first.
    everyone = phase in ("build", "production", "scoring") or (phase == "actions" and len(names) == 1)
    state.owing = names if everyone else []
    if phase == "scoring":
        state.owing.append(ENEMIES)
        empty_graveyards(ctx)
    close_rolls(ctx)
    offer(ctx)
    return Reply(f"Chapter {state.chapter}: {phase.title()}", data={"chapter": state.chapter, "phase": phase})


def _finish(ctx: Ctx, names: list[str], headline: str) -> Reply:
    """Strike some off the list of those who owe this phase something. After the last, the next phase begins."""
    state = ctx.state
    state.owing = [name for name in state.owing if name not in names]
    if not (state.owing_factions or ENEMIES in state.owing):
        ctx.note(headline)
        return _advance(ctx)
    for seat in set(ctx.turns.waiting) - set(_awaited(ctx)):
        ctx.turns.finish(seat)
    return Reply(headline)


# Asking


def offer(ctx: Ctx) -> None:
    """Replace the phase's choices with those that the state calls for, and call whoever must answer them."""
    state = ctx.state
    ctx.withdraw(proceed, generate, built, go_first, take_action, collect, score, score_enemies)
    if state.phase == "actions" and state.owing_factions:
        faction = state.owing_factions[0]
        renew_actions(ctx, faction)
        ctx.turns.hand_to(faction.seat, task=f"take a turn with {faction}")
    elif state.phase in PHASES:
        _ask_phase(ctx)
        ctx.turns.hand_to(*_awaited(ctx), task=TASKS[state.phase])


def _ask_phase(ctx: Ctx) -> None:
    state, owing = ctx.state, ctx.state.owing_factions
    if state.phase == "refresh" and state.druids and state.bag:
        short = f" The bag has only {state.bag}, so choose who gets it." if state.bag < len(state.druids) else ""
        options = {druid.name: druid.name for druid in state.druids} | {NONE: "None"}
        prompt = f"Which Druids produce 1 Æther? Their cards say.{short}"
        ctx.ask(generate, prompt, options, by=ANYONE, picks=(1, min(state.bag, len(state.druids))))
    elif state.phase == "build" and owing:
        titans = " Titans use /uprising titan-build." if any(faction.kind == "titans" for faction in owing) else ""
        prompt = f"Pay for what you build with /uprising adjust.{titans}"
        ctx.ask(built, prompt, ["Done building"], by=_awaited(ctx), each=True)
    elif state.phase == "actions" and state.factions:
        ctx.ask(go_first, "Who acts first? The rest follow in joining order.", map(str, state.factions), by=ANYONE)
    elif state.phase in ("production", "scoring") and (owing or ENEMIES in state.owing):
        _ask_forms(ctx)
    else:
        ctx.ask(proceed, ADVICE.get(state.phase, "Nothing is owed."), ["Next phase"], by=ANYONE, phase=state.phase)


def _ask_forms(ctx: Ctx) -> None:
    is_scoring = ctx.state.phase == "scoring"
    then, verb, fields = (
        (score, "Score", scoring.scoring_fields) if is_scoring else (collect, "Produce", scoring.production_fields)
    )
    for faction in ctx.state.owing_factions:
        prompt = f"What do you {verb.lower()} with {faction}?{scoring.reminder(faction)}"
        ctx.ask_form(then, prompt, f"{verb}: {faction}", fields(faction), by=faction.seat, faction=faction.name)
    if is_scoring and ENEMIES in ctx.state.owing:
        ctx.ask_form(
            score_enemies, "What do the enemies score?", "Score the enemies", scoring.enemy_fields(), by=ANYONE
        )


def renew_actions(ctx: Ctx, faction: Faction) -> None:
    """If it is this faction's turn, offer what it can now afford."""
    if ctx.state.phase == "actions" and ctx.state.owing_factions[:1] == [faction]:
        ctx.withdraw(take_action)
        prompt = f"{faction.ap} AP left for {faction}."
        ctx.ask(take_action, prompt, actions.buttons(ctx, faction), by=faction.seat, faction=faction.name)


def _awaited(ctx: Ctx) -> list[Seat]:
    """The seats that owe something. What any player could do falls to the GM, or else to the first faction."""
    state = ctx.state
    seats = [faction.seat for faction in state.owing_factions]
    if ENEMIES in state.owing or not seats:
        seats += ctx.gms or [state.factions[0].seat if state.factions else ctx.seat]
    return list(dict.fromkeys(seats))


def _moved_on(ctx: Ctx) -> Reply:
    """The answer to a choice that a correction has overtaken."""
    offer(ctx)
    return Reply("The game has moved on since that was asked.")


def _owing(ctx: Ctx, phase: Phase, name: str) -> Faction | None:
    return named(name, ctx.state.owing_factions) if ctx.state.phase == phase else None


# Answers


@continuation
def proceed(ctx: Ctx, _: str, phase: Phase) -> Reply:
    return _advance(ctx) if ctx.state.phase == phase else _moved_on(ctx)


@continuation
def generate(ctx: Ctx, druids: list[str]) -> Reply:
    if NONE in druids and len(druids) > 1:
        raise Refusal("Pick either some Druids or None.")
    producing = [name for name in druids if name != NONE]
    state = ctx.state
    if state.phase != "refresh" or len(producing) > state.bag or not all(named(n, state.druids) for n in producing):
        return _moved_on(ctx)
    for name in producing:
        move_aether(ctx, druid_named(ctx, name), 1)
    return _advance(ctx)


@continuation
def built(ctx: Ctx, _: str) -> Reply:
    mine = [faction.name for faction in ctx.state.owing_factions if faction.seat == ctx.seat]
    if ctx.state.phase != "build" or not mine:
        return _moved_on(ctx)
    return _finish(ctx, mine, f"{listed(mine)} finished building.")


@continuation
def go_first(ctx: Ctx, faction: str) -> Reply:
    names = [other.name for other in ctx.state.factions]
    if ctx.state.phase != "actions" or faction not in names:
        return _moved_on(ctx)
    ctx.state.owing = names[names.index(faction) :] + names[: names.index(faction)]
    offer(ctx)
    return Reply(f"Turn order: {', '.join(ctx.state.owing)}.")


@continuation
def take_action(ctx: Ctx, answer: str, faction: str) -> Reply:
    actor = _owing(ctx, "actions", faction)
    if actor is None or actor is not ctx.state.owing_factions[0]:
        return _moved_on(ctx)
    if answer not in actions.buttons(ctx, actor):
        renew_actions(ctx, actor)
        return Reply("That is no longer possible.")
    action, _, bane = answer.partition(":")
    return _act(ctx, actor, action, None, bane or None)


@continuation
def collect(ctx: Ctx, values: scoring.Values, faction: str) -> Reply:
    if (producer := _owing(ctx, "production", faction)) is None:
        return _moved_on(ctx)
    scoring.produce(ctx, producer, values)
    return _finish(ctx, [producer.name], f"{producer} produced.")


@continuation
def score(ctx: Ctx, values: scoring.Values, faction: str) -> Reply:
    if (scorer := _owing(ctx, "scoring", faction)) is None:
        return _moved_on(ctx)
    return _finish(ctx, [scorer.name], f"{scorer} scored {scoring.score(ctx, scorer, values)} VP.")


@continuation
def score_enemies(ctx: Ctx, values: scoring.Values) -> Reply:
    if ctx.state.phase != "scoring" or ENEMIES not in ctx.state.owing:
        return _moved_on(ctx)
    for side in SIDES:
        score_side(ctx, side, values[side] or 0)
    return _finish(ctx, [ENEMIES], "The enemies scored.")


def _act(ctx: Ctx, faction: Faction, action: str, ap: int | None, bane: str | None) -> Reply:
    in_turn = ctx.state.owing_factions[:1] == [faction]
    if ending := named(action, (actions.END_TURN, actions.FINISH)):
        if faction not in ctx.state.owing_factions:
            raise Refusal(f"There is no turn of {faction} to end. /campaign status shows what the game is waiting for.")
        headline = actions.end_turn(ctx, faction, for_chapter=ending == actions.FINISH)
        if not ctx.state.owing_factions:
            return _finish(ctx, [], headline)
        if in_turn:
            close_rolls(ctx)
            offer(ctx)
        return Reply(headline)
    name = actions.perform(ctx, faction, action, ap=ap, bane=bane)
    renew_actions(ctx, faction)
    return Reply(f"{faction}: {name}{'' if in_turn else ', out of turn'}.", data=figures_of(faction))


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
    return _act(ctx, my_faction(ctx, faction), action, ap, bane)


@command("uprising next", access="gm")
def next_phase(ctx: Ctx) -> Reply:
    """Go on to the next phase, without waiting for anyone."""
    if owing := under_way(ctx).owing:
        ctx.note(f"Not waiting for {listed(owing)}.")
    return _advance(ctx)
