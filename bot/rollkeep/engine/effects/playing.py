"""The steps that play a clause: whom it is done to, what they are asked, and then doing it.

Each step asks before it rolls or changes anything, and plans the next with what it has learned.
"""

import operator
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from functools import cache
from itertools import pairwise
from typing import Any

from pydantic import TypeAdapter

from rollkeep.engine.access.consent import NeedsConsent
from rollkeep.engine.context.context import Context
from rollkeep.engine.context.flows import NO, YES
from rollkeep.engine.effects.people import Deed
from rollkeep.model.commands import step
from rollkeep.model.effects import clauses as words
from rollkeep.model.effects.clauses import BY_HAND, HAND, ME, MOST_TIMES, PARTY, Clause, Clauses
from rollkeep.model.effects.joiners import is_spying
from rollkeep.model.effects.lasting import MAX_CLAUSES, TOO_LONG, Play, Recalled
from rollkeep.model.effects.vocabulary import firsts
from rollkeep.model.effects.wording import phrase, worded
from rollkeep.model.party import label
from rollkeep.model.questions import Question
from rollkeep.model.replies import Field
from rollkeep.model.text import clip, listed
from rollkeep.model.values import Seat
from rollkeep_tables.errors import Refusal

Ctx = Context[Any]
Stored = dict[str, Any]
_WELCOME = ("gain", "heal", "cure", "find", "roll", "table", "nothing")
"""The verbs that nobody's consent is asked for."""
_PICKED = (
    words.TARGET,
    words.A_PLAYER,
    words.ANOTHER,
    words.AN_OPPONENT,
    words.AN_ALLY,
    words.A_FIGHTER,
    words.ONE_OF_MINE,
    *words.RANKED,
)
_PENALTIES = ("lose", "discard", "destroy", "damage", "afflict")
_COMPARE = {
    "at least": operator.ge,
    "at most": operator.le,
    "exactly": operator.eq,
    "above": operator.gt,
    "below": operator.lt,
}
_LONGEST_LABEL = 80


@cache
def _adapter() -> TypeAdapter[Play]:
    return TypeAdapter(Play)


def revived(play: Stored) -> Play:
    return _adapter().validate_python(play)


@step("words.play")
def play_clause(ctx: Ctx, play: Stored) -> None:
    now = revived(play)
    if ctx._tx.clauses_played >= MAX_CLAUSES:
        ctx._tx.draft.steps += [TOO_LONG] * (TOO_LONG not in ctx._tx.draft.steps)
        return
    with _or_by_hand(ctx, now):
        if now.clause.verb != "when" and not all(map(ctx._rules._heeds, words.walk([now.clause]))):
            raise Refusal("I cannot play all of that in this game.")
        _JOINERS.get(now.clause.verb, _verb)(ctx, now)
    ctx._tx.clauses_played += 1


@step("words.ask")
def ask_targets(ctx: Ctx, play: Stored, deeds: list[list[Any]]) -> None:
    """For consent, and then for their picks. Each of `deeds` is its target, doer and amount."""
    now, rules = revived(play), ctx._rules
    proposed = [Deed(now.clause, who, by, amount, now.card) for who, by, amount in deeds]
    agreed = _agreed(ctx, now, proposed)
    with _or_by_hand(ctx, now):
        asked = {str(number): question for number, deed in enumerate(agreed) if (question := rules.question(deed))}
        answers = ctx.ask_all(*(replace(question, step=name) for name, question in asked.items()))
        for number, deed in enumerate(agreed):
            picked = answers.get(str(number), [])
            picks = [picked] if isinstance(picked, str) else picked
            ctx.then(do_deed, play=play, who=deed.who, by=deed.by, amount=deed.amount, picked=picks)
    if declined := dict.fromkeys(_loser(deed) for deed in proposed if deed not in agreed):
        ctx.say(f"{listed(declined)} did not agree, so it is not done to them.")


@step("words.do")
def do_deed(ctx: Ctx, play: Stored, who: str, by: str, amount: int, picked: list[str]) -> None:
    now = revived(play)
    deed = Deed(now.clause, who, by, amount, now.card, tuple(picked))
    left = _as_done(deed)
    with _or_by_hand(ctx, replace(now, clause=left, doers=(by if left.who else who,))):
        getattr(ctx._rules, f"do_{now.clause.verb.replace(' ', '_')}")(deed)


def _as_done(deed: Deed) -> Clause:
    """As its target would do it, unless it takes the doer too."""
    clause = deed.clause
    who = deed.who if clause.verb in ("steal", "give") or is_spying(clause) else ME
    return replace(clause, who=who, amount=str(deed.amount) if clause.amount else "")


def _loser(deed: Deed) -> str:
    return deed.by if deed.clause.verb == "give" else deed.who


@contextmanager
def _or_by_hand(ctx: Ctx, play: Play) -> Iterator[None]:
    try:
        yield
    except NeedsConsent:
        raise
    except Refusal as refusal:
        left = Clause(BY_HAND, what=worded([play.clause]))
        ctx.say(str(refusal), by_hand=[left.what])
        ctx._plan(replace(play, field=""), [left])


# Verbs


def _verb(ctx: Ctx, play: Play) -> None:
    clause, rules = play.clause, ctx._rules
    aimed = {doer: _one_by_one(ctx, clause, doer, targets) for doer, targets in _targets(ctx, play).items()}
    deeds: list[list[Any]] = []
    for doer, targets in aimed.items():
        is_theirs = "{lost " in clause.amount or (
            doer == PARTY and "{" in clause.amount and "{player}" not in clause.amount
        )
        shared = 0 if is_theirs else rules._total(clause.amount, doer, label(clause.what))
        for who in targets:
            amount = rules._total(clause.amount, who, label(clause.what)) if is_theirs else shared
            deeds.append([who, doer, amount if clause.verb in ("modify", "roll") else max(amount, 0)])
    if clause.verb in (*words.CARD_VERBS, "roll"):  # Forgotten first, in case it is then done by hand.
        for who, _, amount in deeds:
            rules._remember(who, Recalled(amount) if clause.verb == "roll" else None)
    ctx.then(ask_targets, play=asdict(play), deeds=deeds)


def _targets(ctx: Ctx, play: Play) -> dict[str, list[str]]:
    """Whom the clause means, for each doer."""
    who, rules = words.NEAR.sub(r"\1", play.clause.who), ctx._rules
    found = {doer: [doer] if rules.aims(play.clause, doer) else _candidates(ctx, play, doer) for doer in play.doers}
    if not all(found.values()):
        ctx.note(f"There is nobody to do this to: {worded([play.clause])}")
        return {}
    if play.clause.verb in ("steal", "give"):
        found = {doer: [name for name in names if name != doer] or names for doer, names in found.items()}
    if who in (words.RANDOM_OPPONENT, words.RANDOM_PLAYER):
        what = "A player" if who == words.RANDOM_PLAYER else "An opponent"
        return {doer: [ctx.pick(names, what)] for doer, names in found.items()}
    if who not in _PICKED:
        return found
    prompt = f"{heading(play)}{worded([play.clause])} Who?"
    several, says = {doer: names for doer, names in found.items() if names[1:]}, "That goes to {}."
    picked = ctx.ask_all(*(Question(d, prompt, names, by=rules.seats(d), says=says) for d, names in several.items()))
    return {doer: [picked.get(doer, names[0])] for doer, names in found.items()}


def _candidates(ctx: Ctx, play: Play, doer: str) -> list[str]:
    who, rules = play.clause.who, ctx._rules
    if near := words.NEAR.fullmatch(who):
        group, most, area, anchor = near.groups()
        steps, anchor = range(int(most or 0) + 1) if area else [1], doer if anchor == "you" else anchor
        everyone = _candidates(ctx, replace(play, clause=replace(play.clause, who=group)), doer)
        return [one for one in everyone if rules.distance(anchor, one, area or firsts(rules.words.areas)[0]) in steps]
    players = rules.players()
    if who in (words.A_FIGHTER, words.EACH_FIGHTER):
        return list(dict.fromkeys([*(one for player in players for one in rules.team(player)), *rules.foes(doer)]))
    if who in (words.ONE_OF_MINE, words.EACH_OF_MINE):
        return rules.team(doer)
    if who in (words.LEFT, words.RIGHT):  # Play passes to the left.
        order = players if who == words.LEFT else players[::-1]
        return [after for player, after in pairwise(order + order[:1]) if player == doer]
    if extreme := words.EXTREME.fullmatch(who):
        held = {player: rules._worth(player, extreme[2]) for player in players}
        found = [player for player in held if held[player] == (max if extreme[1] == "most" else min)(held.values())]
        if found[1:] and (play.clause.verb != "if" or doer in found):
            raise Refusal(f"{listed(found)} are tied, and the words do not say what then.")
        return found
    others = [player for player in players if player != doer]
    if who in (words.AN_ALLY, words.EACH_ALLY):  # Where a game has no sides, all who are not fighting each other.
        has_sides = ctx._expansion.declared.side and doer != PARTY
        return [one for one in others if one not in rules.foes(doer) and (not has_sides or _are_allies(ctx, doer, one))]
    if who == words.TARGET:  # With no fight, what is applied to a hero by hand is meant for them.
        return rules.foes(doer) or (players if play.is_dealt and doer != PARTY else [doer])
    if who in (words.AN_OPPONENT, words.EACH_OPPONENT, words.RANDOM_OPPONENT):
        return rules.foes(doer) or [other for other in others if doer != PARTY and not _are_allies(ctx, doer, other)]
    named = {
        ME: [doer],
        words.EACH_PLAYER: players,
        **dict.fromkeys((words.A_PLAYER, words.RANDOM_PLAYER, *words.RANKED), players),
        words.EACH_OTHER: others,
        words.ANOTHER: others,
    }
    return named.get(who, [who])


def _one_by_one(ctx: Ctx, clause: Clause, doer: str, targets: list[str]) -> list[str]:
    """What the party cannot do as one, each of its players does."""
    rules, own = ctx._rules, ctx._rules.words.verb(clause.verb)
    if (
        targets != [PARTY]
        or (own and own.shared)
        or clause.verb in ("table", "fight", "roll", "find", "move", "nothing")
    ):
        return targets
    is_counted = clause.verb in ("gain", "lose", "pay", "set", "modify")
    return targets if is_counted and rules.is_shared(clause.what) else rules.players()


def _agreed(ctx: Ctx, play: Play, deeds: list[Deed]) -> list[Deed]:
    rules, asked = ctx._rules, {}
    for deed in deeds if play.proposer and play.clause.verb not in _WELCOME else ():
        seats = rules.seats(who := _loser(deed))
        if (
            seats
            and play.proposer not in seats
            and not (play.is_dealt and _is_ally(ctx, Seat(play.proposer), seats[0]))
        ):
            what = " ".join(dict.fromkeys(worded([_as_done(each)]) for each in deeds if _loser(each) == who))
            prompt = f"{Seat(play.proposer)} applies this to {who}: {what} Is that right?"
            says = {YES: f"That is agreed for {who}.", NO: f"That is turned down for {who}."}
            asked[who] = Question(f"{who} agrees", prompt, [YES, NO], by=seats, harmless=NO, says=says)
    answers = ctx.ask_all(*asked.values())
    return [deed for deed in deeds if answers.get(f"{_loser(deed)} agrees", YES) == YES]


def _are_allies(ctx: Ctx, one: str, other: str) -> bool:
    return any(_is_ally(ctx, mine, theirs) for mine in ctx._rules.seats(one) for theirs in ctx._rules.seats(other))


def _is_ally(ctx: Ctx, one: Seat, other: Seat) -> bool:
    side = ctx._expansion.declared.side
    return side(ctx, one) == side(ctx, other) if side else one == other


# Joiners


def _each(ctx: Ctx, play: Play) -> None:
    rules, clause = ctx._rules, play.clause
    personal = [c for c in clause.parts if c.verb in ("gain", "lose", "pay") and not rules.is_shared(c.what)]
    if clause.who == PARTY and personal and rules.players()[1:]:
        raise Refusal(f"Each player has their own {label(personal[0].what)}, so I cannot tell how to share that.")
    for doers in _targets(ctx, play).values():
        ctx._plan(replace(play, doers=tuple(doers)), clause.parts)


def _repeat(ctx: Ctx, play: Play) -> None:
    counts = {doer: ctx._rules._total(play.clause.amount, doer) for doer in play.doers}
    if max(counts.values()) > MOST_TIMES:
        raise Refusal(f"I repeat a thing at most {MOST_TIMES} times.")
    for done in range(max(counts.values())):
        ctx._plan(replace(play, doers=tuple(doer for doer in counts if counts[doer] > done)), play.clause.parts)


def _may(ctx: Ctx, play: Play) -> None:
    """Whether a hidden hand has a certain card is not told, so its player is asked even if they cannot."""
    clause, rules = play.clause, ctx._rules
    able = [doer for doer in play.doers if rules.can_do(clause.parts, doer)]
    secret = _is_telling(clause.parts)
    deed = phrase(clause.parts, "their")
    offer = deed + (f", and then {phrase(clause.then, 'their')}" if clause.then else "")
    questions = [
        Question(
            doer,
            f"{heading(play)}Will {doer} {offer}?",
            [YES, NO][doer not in able :],
            by=seats,
            harmless=NO,
            secret=secret and len(seats) == 1,
            says={YES: f"{doer} will {deed}.", NO: f"{doer} will not {deed}."},
        )
        for doer in (play.doers if secret else able)
        if clause.verb == "may"
        for seats in [rules.seats(doer)]
    ]
    answers = ctx.ask_all(*questions)
    if not secret and (unable := [doer for doer in play.doers if doer not in able]):
        ctx.note(f"{listed(unable)} cannot {deed}.")
    willing = [doer for doer in able if answers.get(doer, YES) == YES]
    _branch(ctx, play, willing, (*clause.parts, *clause.then))


def _choose(ctx: Ctx, play: Play) -> None:
    clause, rules, count = play.clause, ctx._rules, play.clause.number or 1
    is_telling = _is_of_penalties(clause) and any(_is_telling(option.parts) for option in clause.parts)
    questions = []
    for doer in play.doers:
        offered = _open_options(ctx, clause, doer)
        options = {
            str(number): clip(worded([option]).removesuffix("."), _LONGEST_LABEL)
            for number, option in enumerate(clause.parts)
            if option in offered
        }
        if len(options) < count:
            raise Refusal(f"{doer} cannot pay for enough of the options.")
        prompt, picks = f"{heading(play)}{doer} chooses {'one' if count == 1 else count}.", (count, count)
        seats, says = rules.seats(doer), f"{doer} chooses: {{}}."
        asked = Question(doer, prompt, options, by=seats, secret=is_telling and len(seats) == 1, says=says)
        questions.append(replace(asked, picks=picks) if count > 1 else asked)
    answers = ctx.ask_all(*questions)
    for number, option in enumerate(clause.parts):
        if doers := [d for d, picked in answers.items() if str(number) in ([picked] if count == 1 else picked)]:
            ctx._plan(replace(play, doers=tuple(doers)), option.parts)


def _open_options(ctx: Ctx, choice: Clause, doer: str) -> list[Clause]:
    """Those that can be paid for. Of penalties, one that cannot be met is no way out of one that can."""
    rules = ctx._rules
    if not _is_of_penalties(choice):
        return [each for each in choice.parts if rules.can_do([c for c in each.parts if c.verb == "pay"], doer)]
    vitals = firsts(rules.vocabulary().vitals)  # To lose the last of one is no way out.
    met = [each for each in choice.parts if rules.can_do([c for c in each.parts if c.what not in vitals], doer)]
    return met if len(met) >= (choice.number or 1) else list(choice.parts)


def _is_of_penalties(choice: Clause) -> bool:
    return all(part.verb in _PENALTIES and part.who == ME for option in choice.parts for part in option.parts)


def _is_telling(costs: Clauses) -> bool:
    return any(cost.source in (HAND, words.THEM, words.REST) and cost.is_narrowed for cost in costs)


def _if(ctx: Ctx, play: Play) -> None:
    _branch(ctx, play, [doer for doer in play.doers if _holds(ctx, play, doer)], play.clause.then)


def _holds(ctx: Ctx, play: Play, doer: str) -> bool:
    """With no amount, the question is whether there is anybody such."""
    clause, meant = play.clause, _candidates(ctx, play, doer) if play.clause.who else [doer]
    if clause.who in words.RANKED:
        place = clause.who.removeprefix("the player ")
        says = {YES: f"{doer} is {place}.", NO: f"{doer} is not {place}."}
        asked = Question(doer, f"{heading(play)}Is {doer} {place}?", [YES, NO], by=ctx._rules.seats(doer), says=says)
        return bool(ctx.ask_all(asked)[doer] == YES)
    if not clause.amount:
        return doer in meant if clause.how == "is" else bool(meant)
    if clause.how == "between":
        result = ctx._rules._total(clause.amount, doer)
        return (clause.least is None or clause.least <= result) and (clause.limit is None or result <= clause.limit)
    answers = {_COMPARE[clause.how](ctx._rules._total(clause.amount, who), clause.limit or 0) for who in meant}
    if len(answers) > 1:
        raise Refusal(f"I cannot tell which of {listed(meant)} is meant.")
    return any(answers)


def _test(ctx: Ctx, play: Play) -> None:
    """Each in a step of its own, since a game may ask about a test before it rolls."""
    clause, doers = play.clause, ctx._rules.players() if play.doers == (PARTY,) else list(play.doers)
    if len(doers) == 1 and not clause.amount:
        deed = Deed(clause, doers[0], doers[0], card=play.card)
        result = _total_of(ctx, deed) if clause.how == words.TOTAL else ctx._rules.test_result(deed)
        ctx._rules._remember(doers[0], Recalled(result))
        _branch(ctx, replace(play, doers=tuple(doers)), doers * bool(result), clause.then)
        return
    for doer in doers:
        ctx._plan(replace(play, doers=(doer,)), [replace(clause, amount="")] * (clause.number or 1))


def _total_of(ctx: Ctx, deed: Deed) -> int:
    """Of a test that has rows. Only the players know which dice it takes."""
    prompt = f"{deed.who} makes a roll for {label(deed.what)}. What is the total?"
    total = Field("total", "Total", low=-99, high=999)
    return int(ctx.fill_in("total", prompt, "Enter the total", [total], by=ctx._rules.seats(deed.who))["total"])


def _when(ctx: Ctx, play: Play) -> None:
    for doer in play.doers:
        ctx._rules._keep(Deed(play.clause, doer, doer), play)


def _branch(ctx: Ctx, play: Play, doers: list[str], clauses: Clauses) -> None:
    """These doers do those clauses, and the others what is to be done otherwise."""
    others = [doer for doer in play.doers if doer not in doers]
    for some, branch in ((doers, clauses), (others, play.clause.otherwise)):
        ctx._plan(replace(play, doers=tuple(some)), branch if some else ())


def heading(play: Play) -> str:
    return f"This is from {play.card}. " if play.card else ""


_JOINERS: dict[str, Callable[[Ctx, Play], None]] = {
    "each": _each,
    "repeat": _repeat,
    "may": _may,
    "try": _may,
    "choose": _choose,
    "if": _if,
    "test": _test,
    "when": _when,
    BY_HAND: lambda ctx, play: ctx.then("words.wait", play=asdict(play)),
}
