"""Who may do what in One vs. All."""

from collections.abc import Iterator

from rollkeep.api import Question, Refusal, Seat, counted
from rollkeep_plugins.shurax.rules.basics.vitals import living
from rollkeep_plugins.shurax.rules.combat.start import is_fight_owed
from rollkeep_plugins.shurax.rules.pyramid.journey import walk_on
from rollkeep_plugins.shurax.rules.ravager import (
    abilities,
    ambitions,
    augment,
    battle,
    cards,
    effects,
    end_battle,
    gains,
    mutants,
    phase,
    reaction,
    rings,
    setup,
    sheet,
    tokens,
)
from rollkeep_plugins.shurax.rules.ravager.moves import moves
from rollkeep_plugins.shurax.rules.world.calling import awaits_the_pyramid, hero_seats, ravager_plays_heroes
from rollkeep_plugins.shurax.rules.world.land import has_map
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.ravager import Phase

OWED = (
    *(setup.enter_deck, gains.choose_reward, gains.choose_rank, ambitions.fulfil, ambitions.name_bonus),
    *(abilities.scorch, abilities.take_circumstance, abilities.keep_ambition, abilities.put_back),
    *(rings.roll_for_difficulty, effects.resolve_card, mutants.confront, mutants.raze),
    *(abilities.roll_for_circumstance, phase.begin, end_battle.open_battle),
    *(tokens.place_ravager, tokens.place_remnant, tokens.remove_remnant, tokens.place_mutant, tokens.remove_mutant),
)
"""The steps that the Ravager must finish before it plays on."""
BEGIN = {"begin": "Villain phase"}


def require_free(ctx: Ctx) -> None:
    """Refuse unless the Ravager's player acts, and owes no answer."""
    sheet.acting(ctx)
    if ctx.running(*OWED):
        raise Refusal("The Ravager has a question to answer first. /ravager phase asks it again.")


def advance(ctx: Ctx) -> None:
    if not ctx.state.ravager.playing:
        ctx.stop(*OWED)
    elif cards.deck(ctx).count(cards.LOOKED_AT) and not ctx.running(*OWED):
        ctx.start(abilities.put_back)


def advance_on_the_map(ctx: Ctx) -> None:
    for part in (tokens.advance, mutants.advance, reaction.advance, end_battle.advance, _begin_when_due):
        if ctx.state.ravager.playing and not ctx.running(*OWED, augment.choose_epic):
            part(ctx)


def _begin_when_due(ctx: Ctx) -> None:
    """The phase opens with dice and a draw, which need no decision."""
    ravager = ctx.state.ravager
    is_due = (ravager.called or ctx.state.pyramid.villain_phases) and not (ravager.phase or ravager.battle)
    if is_due and living(ctx) and not (is_fight_owed(ctx) or ctx.running(walk_on)):
        ctx.start(phase.begin)


def questions(ctx: Ctx) -> Iterator[Question]:
    ravager = ctx.state.ravager
    if not ravager.playing or ctx.state.has_ended or ctx.running(*OWED):
        return
    yield from effects.questions(ctx)
    if reaction.is_open(ctx):
        yield reaction.question(ctx)
        return
    if not has_map(ctx):
        yield from _turns_by_hand(ctx)
    elif ravager.phase and not (ravager.battle or is_fight_owed(ctx)):
        yield _menu(ctx, ravager.phase)
    prompt = "You have these other moves as the Ravager."
    yield Question(moves, prompt, by=sheet.seat(ctx), arguments={"posted": False}, waits=False, posted=False)


def _turns_by_hand(ctx: Ctx) -> Iterator[Question]:
    """For a group that runs the heroes' turn and the end battle on its table."""
    ravager, seat, heroes = ctx.state.ravager, sheet.seat(ctx), hero_seats(ctx)
    if ravager.battle:
        prompt = "How does the end battle go? /ravager adjust records damage to the Ravager."
        sides = {"ravager": True, "heroes": ravager_plays_heroes(ctx)}
        if heroes:
            yield Question(battle.reports, prompt, by=heroes, arguments={"ravager": False, "heroes": True}, fact=True)
        yield Question(battle.reports, prompt, by=seat, arguments=sides, fact=True)
    elif ravager.phase:
        yield _menu(ctx, ravager.phase)
    elif not awaits_the_pyramid(ctx):
        yield from _beginning(ctx, seat, [] if ravager.called or ctx.state.pyramid.villain_phases else heroes)


def _beginning(ctx: Ctx, seat: Seat, still_playing: list[Seat]) -> Iterator[Question]:
    """Owed fights come first. The Ravager need not be called, since the heroes may just say that they are done."""
    if still_playing and ctx.state.bosses.are_pending:
        return
    if still_playing:
        prompt = f"Play Game Turn {ctx.state.turn} on your table, and then call the Villain phase."
        yield Question(phase.call_or_begin, prompt, BEGIN, by=still_playing, fact=True)
    if not ctx.running(augment.choose_epic):
        due = not still_playing
        button = BEGIN if due else {"begin": "The heroes are done"}
        prompt = "Begin the Villain phase, and I roll your Abilities and draw your card."
        yield Question(phase.call_or_begin, prompt, button, by=seat, waits=due, posted=due, harmless="begin")


def _menu(ctx: Ctx, current: Phase) -> Question:
    ravager = ctx.state.ravager
    where = "on the map" if ravager.on_map else "underground"
    advice = "You have taken your action. Is there anything more?" if current.action else "What is your action?"
    if current.step == "mutants" and (rested := max(ravager.mutants - len(current.moved), 0)):
        spacing = " each, one to a hex" if rested > 1 else ""
        advice = f"Move {counted(rested, 'Mutant')} up to 2 hexes{spacing}. Then take an action."
    prompt = f"You are {where}, with {ravager.rp} RP and {counted(cards.hand_size(ctx), 'card')}. {advice}"
    return Question(moves, prompt, by=sheet.seat(ctx), arguments={"posted": True})
