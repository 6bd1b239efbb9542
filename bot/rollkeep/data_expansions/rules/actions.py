"""What a player may do now, in a phase or in a fight, and doing it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from rollkeep.api import Action, Deed, Refusal, Seat, menu, step
from rollkeep.data_expansions.rules import fights
from rollkeep.data_expansions.rules.effects import NO_CARD, GameEffects
from rollkeep.data_expansions.rules.game import Phase
from rollkeep.data_expansions.rules.state import Ctx, game_of
from rollkeep.data_expansions.rules.words import PLAY_A_CARD

PASS, DONE, FLEE = "Pass", "Done", "Flee"


def phase_now(ctx: Ctx) -> Phase:
    """If a newer version has no phase of that name, its first."""
    phases = game_of(ctx).phases
    return next((phase for phase in phases if phase.name == ctx.state.phase), phases[0])


@menu("turn")
def turn_menu(ctx: Ctx, seat: Seat) -> Iterator[Action]:
    return _phase_actions(ctx, barred(ctx, phase_now(ctx).actions, ctx.state.heroes[seat]))


@menu("together")
def shared_menu(ctx: Ctx, unpaid: list[str]) -> Iterator[Action]:
    """One set of buttons for all who can pay for the same actions."""
    return _phase_actions(ctx, dict.fromkeys(unpaid, "You cannot pay for that now."))


@menu("fight")
def fight_menu(ctx: Ctx, hero: str) -> Iterator[Action]:
    effects = rule.actions if (rule := game_of(ctx).fight) else {}
    why_not = barred(ctx, effects, hero)
    for label, words in effects.items():
        yield Action(label, strike, label, hero, why_not=why_not.get(label, ""), harmless=_is_just(ctx, "flee", words))
    yield Action(FLEE, _flee, hero, harmless=True, only_if_absent=len(why_not) < len(effects))


def barred(ctx: Ctx, effects: Mapping[str, str], hero: str) -> dict[str, str]:
    """The actions that this hero cannot pay for, and why."""
    rules, reasons = GameEffects(ctx), {}
    for label, words in effects.items():
        try:
            reasons[label] = rules.why_unpaid(ctx.read_effect(words).clauses, hero)
        except Refusal as refusal:
            reasons[label] = str(refusal)
    return {label: why for label, why in reasons.items() if why}


def _phase_actions(ctx: Ctx, why_not: Mapping[str, str]) -> Iterator[Action]:
    """There is always a way on, even for one who can pay for nothing or is absent."""
    phase = phase_now(ctx)
    idle = [label for label, words in phase.actions.items() if _is_just(ctx, "nothing", words)]
    for label in phase.actions:
        yield Action(label, take, label, why_not=why_not.get(label, ""), harmless=label in idle)
    is_needed = why_not.keys() >= phase.actions.keys() or (phase.repeat and not idle)
    yield Action(DONE if phase.repeat else PASS, _finish, harmless=True, only_if_absent=not is_needed)


def take(ctx: Ctx, label: str) -> None:
    phase = phase_now(ctx)
    _play(ctx, label, phase.actions[label], ctx.state.heroes[ctx.seat])
    if not phase.repeat or _is_just(ctx, "nothing", phase.actions[label]):
        ctx.state.to_act.remove(ctx.seat)
    ctx.then(played, seat=ctx.seat)


def strike(ctx: Ctx, label: str, hero: str) -> None:
    rule = game_of(ctx).fight
    _play(ctx, label, rule.actions[label] if rule else "", hero)
    ctx.then(fights.strike_back, hero=hero, struck=[])


@step("played")
def played(ctx: Ctx, seat: Seat) -> None:
    """It stands behind a player's effects. While it is still to come, they are offered no other action."""


def _finish(ctx: Ctx) -> None:
    ctx.state.to_act.remove(ctx.seat)
    ctx.say(f"{ctx.state.heroes[ctx.seat]} {'is done' if phase_now(ctx).repeat else 'passes'}.")


def _flee(ctx: Ctx, hero: str) -> None:
    ctx.fight.remove(ctx.fight.fighter(hero))
    ctx.say(ctx.recap(f"{hero} flees."))


def _is_just(ctx: Ctx, verb: str, words: str) -> bool:
    reading = ctx.read_effect(words)
    return not reading.by_hand and all(clause.verb == verb for clause in reading.clauses)


def _play(ctx: Ctx, label: str, words: str, hero: str) -> None:
    """If it opens with a card or a space to pick, that is asked before anything is spent, and so has a Back button."""
    rules, (deed, rest) = GameEffects(ctx), _opening_pick(ctx, words, hero)
    if deed is None or (question := rules.question(deed)) is None:
        if not _is_just(ctx, "flee", words):
            ctx.say(f"{hero} chooses {label}.")
        ctx.play_effect(words, hero=hero)
        return
    options = question.options if isinstance(question.options, Mapping) else {each: each for each in question.options}
    options = {value: text for value, text in options.items() if value != NO_CARD} or options
    picked = ctx.ask_all(replace(question, step="pick", options=options))["pick"]
    do = {"buy": rules.do_buy, "move": rules.do_move, PLAY_A_CARD: rules.do_play_a_card}[deed.clause.verb]
    do(replace(deed, picked=(picked,)))
    ctx.play_effect(rest, hero=hero)


def _opening_pick(ctx: Ctx, words: str, hero: str) -> tuple[Deed | None, str]:
    """Its first sentence, if that is just to buy, play or move, and the words after that."""
    for first in ctx.read_effect(words).sentences[:1]:
        for clause in first.clauses if len(first.clauses) == 1 and words.startswith(first.text) else ():
            if clause.verb in ("buy", "move", PLAY_A_CARD) and not clause.who and (clause.number or not clause.amount):
                return Deed(clause, hero, hero, clause.number or 0), words.removeprefix(first.text).lstrip("; ")
    return None, words
