"""Who is asked what, and what happens by itself."""

from collections.abc import Iterator

from rollkeep.api import Question, Reply
from rollkeep_plugins.uprising.rules import turns
from rollkeep_plugins.uprising.rules.basics import chapters, core_rules, enemies, rolls, scoring, titans
from rollkeep_plugins.uprising.rules.on_map import (
    battles,
    building,
    effects,
    fights,
    hands,
    hiring,
    nemesis,
    pirates,
    placing,
    production,
)
from rollkeep_plugins.uprising.state import ENEMIES, IN_PLAY, Ctx


def questions(ctx: Ctx) -> Iterator[Question]:
    if ctx.state.phase in IN_PLAY and not ctx.in_lobby:
        yield from _on_map(ctx) if ctx.keeps_board else _on_table(ctx)
    yield from rolls.questions(ctx)


def _on_table(ctx: Ctx) -> Iterator[Question]:
    state = ctx.state
    yield from (turns if state.phase == "actions" and state.owing_factions else chapters).questions(ctx)
    if state.phase == "build":
        yield from (titans.question_on_table(each) for each in state.owing_factions if each.kind == "titans")


def _on_map(ctx: Ctx) -> Iterator[Question]:
    if core_rules.unknown(ctx):
        yield core_rules.question()
    else:
        yield from (*_hand_limits(ctx), *_owed(ctx), effects.question())


def _owed(ctx: Ctx) -> Iterator[Question]:
    state = ctx.state
    if state.phase == "build":  # A faction's building waits for its own fights, and for nobody else's.
        attacked = {battle.faction for battle in battles.brewing(state)}
        yield from (building.question(each) for each in state.owing_factions if each.name not in attacked)
    if ctx.running():
        return
    if unplaced := list(placing.questions(ctx)):
        yield from unplaced
    elif state.battle:
        yield from fights.questions(ctx)
    elif state.phase == "nemesis" and (moves := list(nemesis.activation_questions(ctx))):
        yield from moves  # First, so that all the defenders are then called together.
    elif state.phase == "events":
        yield nemesis.events_question(ctx)  # Its fights come with the Build phase, and so cost no wait.
    else:
        yield from list(fights.questions(ctx)) or _phase_questions(ctx)


def _hand_limits(ctx: Ctx) -> Iterator[Question]:
    for faction in ctx.state.factions:
        if len(cards := hands.held(ctx, faction)) > hands.HAND_LIMIT:
            prompt = f"{faction}: {len(cards)} cards, and a hand holds {hands.HAND_LIMIT}. Discard which?"
            yield Question(hands.trim, prompt, cards, by=faction.seat, arguments={"faction": faction.name})


def _phase_questions(ctx: Ctx) -> Iterator[Question]:
    state = ctx.state
    if state.phase == "actions" and state.owing_factions:
        yield from turns.questions(ctx)
    elif state.phase in ("scoring", "ending") and ENEMIES in state.owing:
        yield production.enemies_question(ctx)
    elif not (state.phase == "build" and state.owing_factions):
        yield from chapters.questions(ctx)


def advance(ctx: Ctx) -> Reply | None:
    """Close what can no longer be answered, and give the result once the enemies have all their points."""
    rolls.close_spent_rolls(ctx)
    if ctx.in_lobby or ctx.state.phase not in IN_PLAY:
        ctx.stop(enemies.ragnarok, titans.offer_banes)
        return None
    if ctx.keeps_board and (news := _advance_map(ctx)):
        return news
    return scoring.end_game(ctx) if ctx.state.phase == "ending" and not scoring.awaits_enemy_points(ctx) else None


def _advance_map(ctx: Ctx) -> Reply | None:
    state = ctx.state
    hiring.catch_up(ctx)
    pirates.catch_up(ctx)
    battles.end_if_decided(ctx)
    # The book has every immediate effect of an Event come before any combat.
    if state.phase == "events" or core_rules.unknown(ctx):
        return None
    battles.raze_havens(ctx)
    return None if ctx.running() or state.battle or any(not enemy.at for enemy in state.enemies) else _go_on(ctx)


def _go_on(ctx: Ctx) -> Reply | None:
    """Begin whatever takes no decision."""
    state, brewing = ctx.state, battles.brewing(ctx.state)
    if brewing:
        if among_enemies := next((battle for battle in brewing if not battle.faction), None):
            ctx.start(fights.begin, at=among_enemies.at, fight_out=True)
    elif state.phase in ("production", "scoring") and state.owing_factions:
        ctx.start(production.collect, faction=state.owing_factions[0].name, phase=state.phase)
    elif state.phase == "nemesis" and not any(enemy.activations for enemy in state.enemies):
        return chapters.end_phase(ctx, state.phase)
    return None
