"""Who is asked what, and what happens by itself."""

from collections.abc import Iterator

from rollkeep.api import EFFECT_MENU, KEEPER, Question, Reply
from rollkeep_plugins.uprising.rules import turns
from rollkeep_plugins.uprising.rules.basics import chapters, core_rules, enemies, rolls, scoring, titans
from rollkeep_plugins.uprising.rules.on_map import battles, building, fights, hands, nemesis, production
from rollkeep_plugins.uprising.rules.on_map.placing import where_enemies_appear
from rollkeep_plugins.uprising.state import ENEMIES, IN_PLAY, Ctx


def questions(ctx: Ctx) -> Iterator[Question]:
    if ctx.state.phase in IN_PLAY and not ctx.in_lobby:
        yield from _on_map(ctx) if ctx.keeps_board else _on_table(ctx)
        yield EFFECT_MENU
    yield from rolls.questions(ctx)


def _on_table(ctx: Ctx) -> Iterator[Question]:
    state = ctx.state
    yield from (turns if state.phase == "actions" and state.owing_factions else chapters).questions(ctx)
    for titan in (each for each in state.owing_factions if each.kind == "titans" and state.phase == "build"):
        prompt = f"{titan} may pay any {titans.BUILD_COST} resources for one of these."
        yield Question(titans.builds, prompt, by=titan.seat, arguments={"faction": titan.name}, waits=False)


def _on_map(ctx: Ctx) -> Iterator[Question]:
    if core_rules.unknown(ctx):  # Someone has deleted an answer from the library.
        yield Question(core_rules.ask, "The library lacks some of the core rules.", [core_rules.ENTER], by=KEEPER)
        return
    for faction in ctx.state.factions:
        if len(cards := hands.held(ctx, faction)) > hands.HAND_LIMIT:
            prompt = f"A hand holds {hands.HAND_LIMIT} cards, not {len(cards)}. Which do you discard for {faction}?"
            yield Question(hands.discard, prompt, cards, by=faction.seat, arguments={"faction": faction.name})
    yield from _owed(ctx)


def _owed(ctx: Ctx) -> Iterator[Question]:
    state = ctx.state
    if state.phase == "build":  # A faction's building waits for its own fights, and for nobody else's.
        attacked = {battle.faction for battle in battles.brewing(state)}
        yield from (building.question(ctx, each) for each in state.owing_factions if each.name not in attacked)
    if ctx.running() and not (ctx.running("words.wait") and any(not enemy.at for enemy in state.enemies)):
        return  # An enemy that is brought in for words done by hand is placed before their Done.
    if unplaced := list(where_enemies_appear(ctx)):
        yield from unplaced
    elif state.battle:
        yield from fights.questions(ctx)
    elif state.phase == "nemesis" and (moves := list(nemesis.activation_questions(ctx))):
        yield from moves  # First, so that all the defenders are then called together.
    elif state.phase == "events":
        yield nemesis.events_question(ctx)  # Its fights come with the Build phase, and so cost no wait.
    elif attacks := list(fights.questions(ctx)):
        yield from attacks
    elif state.phase == "actions" and state.owing_factions:
        yield from turns.questions(ctx)
    elif state.phase in ("scoring", "ending") and ENEMIES in state.owing:
        yield production.enemies_question(ctx)
    elif not (state.phase == "build" and state.owing_factions):
        yield from chapters.questions(ctx)


def advance(ctx: Ctx) -> Reply | None:
    """Close what can no longer be answered, and give the result once the enemies have all their points."""
    ctx.state.rolls = [held for held in ctx.state.rolls if any(rolls.amendments(ctx, held))]
    if ctx.in_lobby or ctx.state.phase not in IN_PLAY:
        ctx.stop(enemies.ragnarok, enemies.give_reward, titans.offer_banes)
        return None
    if ctx.keeps_board and (news := _advance_map(ctx)):
        return news
    is_ending = ctx.state.phase == "ending" and not ctx.running("words.play", "words.ask", "words.do", "words.wait")
    return scoring.end_game(ctx) if is_ending and not scoring.awaits_enemy_points(ctx) else None


def _advance_map(ctx: Ctx) -> Reply | None:
    """Begin whatever takes no decision."""
    state = ctx.state
    building.follow_cards(ctx)
    building.follow_ships(ctx)
    battles.end_if_decided(ctx)
    # The book has every immediate effect of an Event come before any combat.
    if state.phase == "events" or core_rules.unknown(ctx):
        return None
    battles.raze_havens(ctx)
    if ctx.running() or state.battle or any(not enemy.at for enemy in state.enemies):
        return None
    if brewing := battles.brewing(state):
        if among_enemies := next((battle for battle in brewing if not battle.faction), None):
            ctx.start(fights.begin, at=among_enemies.at, fight_out=True)
    elif state.phase in ("production", "scoring") and state.owing_factions:
        ctx.start(production.collect, faction=state.owing_factions[0].name, phase=state.phase)
    elif state.phase == "nemesis" and not any(enemy.activations for enemy in state.enemies):
        return chapters.end_phase(ctx)
    return None
