"""What a player may do now, in a phase or in a fight, and doing it."""

from collections.abc import Callable, Iterator, Mapping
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
    """There is always a way on, even for one who can pay for nothing."""
    phase = phase_now(ctx)
    actions = list(_actions(ctx, phase.actions, take, seat, ctx.state.heroes[seat]))
    yield from actions
    if all(action.why_not for action in actions) or (phase.repeat and not any(each.harmless for each in actions)):
        yield Action(DONE if phase.repeat else PASS, _finish, seat, harmless=True)


@menu("fight")
def fight_menu(ctx: Ctx, seat: Seat, hero: str) -> Iterator[Action]:
    rule = game_of(ctx).fight
    actions = list(_actions(ctx, rule.actions if rule else {}, strike, seat, hero))
    yield from actions
    if all(action.why_not for action in actions):
        yield Action(FLEE, _flee, hero, harmless=True)


def _actions(
    ctx: Ctx, effects: Mapping[str, str], function: Callable[[Ctx, str, Seat, str], None], seat: Seat, hero: str
) -> Iterator[Action]:
    rules = GameEffects(ctx)
    for label, words in effects.items():
        try:
            why_not = rules.why_unpaid(ctx.read_effect(words).clauses, hero)
        except Refusal as refusal:
            why_not = str(refusal)
        yield Action(label, function, label, seat, hero, why_not=why_not, harmless=_does_nothing(ctx, words))


def take(ctx: Ctx, label: str, seat: Seat, hero: str) -> None:
    phase = phase_now(ctx)
    _play(ctx, label, phase.actions[label], hero)
    if not phase.repeat or _does_nothing(ctx, phase.actions[label]):
        ctx.state.to_act.remove(seat)
    ctx.then(played, seat=seat)


def strike(ctx: Ctx, label: str, _: Seat, hero: str) -> None:
    rule = game_of(ctx).fight
    _play(ctx, label, rule.actions[label] if rule else "", hero)
    ctx.then(fights.strike_back, hero=hero, struck=[])


@step("played")
def played(ctx: Ctx, seat: Seat) -> None:
    """It stands behind a player's effects. While it is still to come, they are offered no other action."""


def _finish(ctx: Ctx, seat: Seat) -> None:
    ctx.state.to_act.remove(seat)
    ctx.say(f"{ctx.state.heroes[seat]} {'is done' if phase_now(ctx).repeat else 'passes'}.")


def _flee(ctx: Ctx, hero: str) -> None:
    ctx.fight.remove(ctx.fight.fighter(hero))
    ctx.say(ctx.recap(f"{hero} flees."))


def _does_nothing(ctx: Ctx, words: str) -> bool:
    reading = ctx.read_effect(words)
    return not reading.by_hand and all(clause.verb == "nothing" for clause in reading.clauses)


def _play(ctx: Ctx, label: str, words: str, hero: str) -> None:
    """If it opens with a card or a space to pick, that is asked before anything is spent, and so has a Back button."""
    rules, first = GameEffects(ctx), ctx.read_effect(words).sentences[:1]
    clause = first[0].clauses[0] if first and len(first[0].clauses) == 1 and words.startswith(first[0].text) else None
    is_pick = clause and not clause.who and clause.verb in ("buy", "move", PLAY_A_CARD)
    deed = Deed(clause, hero, hero, clause.number or 0) if clause and is_pick else None
    if not (deed and (deed.clause.number or not deed.clause.amount) and (question := rules.question(deed))):
        ctx.say(f"{hero} chooses {label}.")
        ctx.play_effect(words, hero=hero)
        return
    options = question.options if isinstance(question.options, Mapping) else {each: each for each in question.options}
    options = {value: text for value, text in options.items() if value != NO_CARD} or options
    deed = replace(deed, picked=(ctx.ask_all(replace(question, step="pick", options=options))["pick"],))
    if deed.clause.verb == "move":
        ctx.say(f"{hero} chooses {label}.")
    {"buy": rules.do_buy, "move": rules.do_move, PLAY_A_CARD: rules.do_play_a_card}[deed.clause.verb](deed)
    ctx.play_effect(words.removeprefix(first[0].text).lstrip("; "), hero=hero)
