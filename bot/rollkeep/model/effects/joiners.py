"""What the grammar's rules for joining verbs mean. Wherever a word's reach is in doubt, they give up."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from rollkeep.model.effects import clauses as words
from rollkeep.model.effects.clauses import (
    CARD_VERBS,
    HAND,
    INSTEAD,
    ME,
    MOST_OPTIONS,
    MOST_TIMES,
    REST,
    TARGET,
    THAT_ONE,
    THEM,
    Clause,
    Clauses,
    walk,
)
from rollkeep.model.effects.conditions import Conditions, Span
from rollkeep.model.effects.references import PAST, refers
from rollkeep.model.effects.verbs import Kinds, Quantity, Until, lasting, one_of, require
from rollkeep.model.effects.vocabulary import firsts

SEQUEL, THEY, THOSE = "sequel", "they", "those"
"""A sequel, such as "If you do, …", is part of the sentence before it. Its `what` is the outcome that it follows."""
Step = tuple[bool, Clause, str]
"""Whether its verb ends in "s", the verb, and how often it is done if not once."""
_AT_ONCE = ("damage", "heal", "pay", *CARD_VERBS)
_OF_THE_CHOSEN = ("gain", "lose", "damage", "heal", "afflict", "draw", "discard", "test")
_COSTS = ("pay", "lose", "discard", "destroy", "put", "reveal")


class Joiners(Conditions):
    def step(self, third_person: str | None, kinds: Kinds, action: Clause, times: str | None) -> Step:
        require(not kinds or not (action.source or action.parts))
        require(not times or not action.source or action.verb in CARD_VERBS)  # "Play a card twice" picks only once.
        return bool(third_person), replace(action, kinds=(*kinds, *action.kinds)), _times(times)

    def run(self, *steps: Step) -> Clauses:
        clauses: list[Clause] = []
        for number, (_, action, _) in enumerate(steps):
            follows = clauses[-1] if number and steps[number - 1][1].verb not in ("+", "-") else None
            clauses.append(self._settled(action, follows))
        self._require_one_subject(steps)
        if steps[1:]:  # What ends the last verb may be meant for them all.
            *earlier, last = clauses
            require(not steps[-1][2] and (last.until or "*{" not in last.amount or _is_of_cards(last, earlier[-1])))
            require(len({each.to for each in clauses if each.verb in ("gain", "lose", "modify")}) < 2)
            require(not last.until or all(each.until or each.verb in _AT_ONCE for each in earlier))
            require(not any(one.who == TARGET and other.who not in (ME, TARGET) for one, other in pairwise(clauses)))
            require(all(each.verb != "when" for each in clauses) and not any(map(is_spying, earlier)))
        found: Clauses = ()
        for clause, (_, _, times) in zip(clauses, steps, strict=True):
            parts = clause.parts if clause.verb == "all" else (clause,)
            found += (Clause("repeat", times, parts=parts),) if times else parts
        return found

    def worded_run(self, *steps: Step) -> Clauses:
        """After a row's numbers with no colon, where "1-2 Gold" is not "1: -2 Gold"."""
        require(not steps[0][1].verb.startswith(("bare", "+", "-", "modify")))
        return self.run(*steps)

    def body(self, *runs: Clauses) -> Clauses:
        return tuple(clause for run in runs for clause in run)

    def voiced(self, who: str, having: Clause | None, run: Clauses) -> Clauses:
        require(not having or who.startswith("each "))
        require(who == ME or all(each.who not in (words.LEFT, words.RIGHT) for each in walk(run)))  # Whose left?
        run = self.check(having, run, None) if having else run
        return (Clause("each", who=who, parts=run),) if who != ME else run

    def chosen_one(self, who: str) -> Clauses:
        """The next sentence says what they do."""
        require(who in (words.A_PLAYER, words.ANOTHER, words.AN_OPPONENT, words.AN_ALLY, words.RANDOM_PLAYER))
        return self.voiced(who, None, (self.nothing(),))

    def chosen_to(self, who: str, run: Clauses) -> Clauses:
        """In "choose an enemy to stun", it is not they who do it, and a second verb may be the chooser's."""
        require(len({each.verb for each in run}) == 1)
        require(all(each.who == ME and each.verb in _OF_THE_CHOSEN for each in run))
        return (replace(self.chosen_one(who)[0], parts=run),)

    def apiece(self, who: str, run: Clauses) -> Clauses:
        require(who.startswith("each ") or who == words.PARTY)
        return self.voiced(words.EACH_PLAYER if who == words.PARTY else who, None, run)

    def may(self, run: Clauses) -> Clauses:
        return (replace(run[0], verb="may") if run[0].verb == "try" else Clause("may", parts=run),)

    def trade(self, cost: Clauses, gain: Clauses) -> Clauses:
        require(is_cost(cost))
        return (Clause("try", parts=cost, then=gain),)

    def sell(self, cost: Quantity, gain: Quantity) -> Clauses:
        require(gain[0].isalnum())
        return self.trade((self.pay(cost),), (self.gain(gain),))

    def purchase(self, gain: Quantity, cost: Quantity) -> Clauses:
        return self.sell(cost, gain)

    def ability(self, cost: Clauses, gain: Clauses) -> Clauses:
        return self.may(self.trade(cost, gain))

    def unless(self, then: Clauses, question: Clause) -> Clauses:
        return self.check(question, (self.nothing(),), then)

    def unless_paid(self, then: Clauses, cost: Clauses) -> Clauses:
        require(is_cost(cost))
        return (Clause("may", parts=cost, otherwise=then),)

    def unless_first(self, cost: Clauses, then: Clauses) -> Clauses:
        return self.unless_paid(then, cost)

    def or_show(self, run: Clauses, *_: Clause) -> Clauses:
        require(is_cost(run[:1]) and run[0].source == HAND and all(map(refers, run[1:])))
        return (Clause("try", parts=run[:1], then=run[1:], otherwise=(self.reveal(self.whole_hand()),)),)

    def for_each(self, value: str, run: Clauses) -> Clauses:
        if not run[1:] and run[0].verb in ("gain", "lose", "heal", "draw") and run[0].number:
            return (replace(run[0], amount=self.quantity(run[0].amount, "", value)[0]),)
        return (Clause("repeat", self.worth(value), parts=run),)

    def for_apiece(self, cost: Clauses, gain: Clauses) -> Clauses:
        """As in "discard any number of cards for 1 Gold each"."""
        require(not cost[1:] and cost[0].verb in ("discard", "destroy") and cost[0].how == "up to")
        return (*cost, *self.for_each(f"cards {PAST[cost[0].verb]}", gain))

    def meanwhile(self, until: Until, run: Clauses) -> Clauses:
        clause = run[0]
        require(not run[1:] and not clause.until and clause.verb in ("gain", "lose", "modify", "afflict"))
        if clause.verb in ("modify", "afflict"):
            return (lasting(clause, until),)
        return (replace(getattr(self, clause.verb)((clause.amount, clause.what), until), to=clause.to),)

    def mine_or_theirs(self, mine: Clauses, who: str, theirs: Clauses) -> Clauses:
        require(mine[-1].who == ME)  # Or the subject may be one more target.
        return self.either(mine, self.voiced(who, None, theirs))

    def steps(self, *steps: Step) -> tuple[Step, ...]:
        return steps

    def either_steps(self, *options: tuple[Step, ...]) -> Clauses:
        self._require_one_subject(step for option in options for step in option)
        return self.either(*(self.option(*option) for option in options))

    def either(self, *options: Clauses) -> Clauses:
        *earlier, last = (option[-1] for option in options)
        require((not last.until or all(each.until for each in earlier)) and last.verb != "repeat")
        require(last.who in (ME, TARGET) or all(each.who != TARGET for each in earlier))
        return self.choose("1", *options)

    def single(self, step: Step) -> Clauses:
        """In "gain 2 Gold or 1 Food" the verb is left out, so a bare counter cannot be read on its own."""
        return self.option(step)

    def option(self, *steps: Step) -> Clauses:
        require(steps[0][1].verb != "bare" and (steps[0][1].verb != "bare damage" or self._has_bare_hits))
        return self.run(*steps)

    def either_counter(self, step: Step, *others: Clause) -> Clauses:
        first, *_ = self.run(step)
        verbs = {"bare": ("gain", "lose", "pay", "heal"), "bare damage": ("damage",), "bare cards": CARD_VERBS}
        require(all(step[1].verb in verbs.get(other.verb, ()) for other in others) and not step[2])
        return self.either((first,), *((self._settled(other, first),) for other in others))

    def either_noun(self, step: Step, *counters: str) -> Clauses:
        """In "gain 3 Gold or Food", they might be mixed."""
        first, *more = self.run(step)
        require(
            first.verb in ("gain", "lose", "pay") and (first.number == 1 or step[1].verb in ("+", "-")) and not more
        )
        require(len({each in self._vitals for each in (first.what, *counters)}) == 1)
        return self.either((first,), *((replace(first, what=counter),) for counter in counters))

    def choose(self, count: str, *options: Clauses) -> Clauses:
        require(0 < int(count) < len(options) <= MOST_OPTIONS)
        return (one_of(*options, count=count),)

    def choose_either(self, count: str, either: Clauses) -> Clauses:
        require(count == "1")
        return either

    def test(self, test: Clause, times: str | None) -> Clauses:
        require(not times or times.isdecimal())
        return (replace(test, amount=_times(times)),)

    def group_test(self, test: Clause, times: str | None) -> Clauses:
        return self.voiced(words.EACH_PLAYER, None, self.test(test, times))

    def kind_of_test(self, kind: str, stat: str) -> Clauses:
        return (self.tested((kind,), stat, None),)

    def test_or(self, test: Clause, run: Clauses) -> Clauses:
        return (replace(test, otherwise=run),)

    def test_to(self, test: Clause, run: Clauses) -> Clauses:
        return (replace(test, then=run),)

    def test_and(self, test: Clauses, run: Clauses, result: str) -> Clauses:
        require(result in ("passed", "failed") and len({each.verb for each in run}) == 1)
        require(test[0].verb == "test" and not test[0].amount)
        return self.test_to(test[0], run) if result == "passed" else self.test_or(test[0], run)

    def check(self, question: Clause, then: Clauses, otherwise: Clauses | None) -> Clauses:
        """In "if the enemy is next to you, deal 1 damage to that enemy", it is one who is."""
        is_of_another = question.who.startswith(words.AN_OPPONENT)
        then = tuple(
            replace(each, who=question.who) if each.who == THAT_ONE and is_of_another else each for each in then
        )
        return (replace(question, then=then, otherwise=otherwise or ()),)

    def late_check(self, then: Clauses, question: Clause) -> Clauses:
        return self.check(question, then, None)

    def instead(self, step: Step) -> Clauses:
        return (Clause(INSTEAD, parts=self.single(step)),)

    def other_amount(self, verb: str, amount: str) -> Clauses:
        return (Clause(INSTEAD, amount, verb.strip()),)

    def when(self, now: str | None, trigger: str, kind: Clause | None, until: Until, body: Clauses) -> Clauses:
        """The card that sets it off must be of the types in `kinds`."""
        require(not isinstance(until, int) and not (kind and (now or trigger in firsts(self._words.timings))))
        require(trigger in firsts(self._words.timings) or can_wait(body))
        when = Clause("when", what=trigger, until=str(until or ""), then=body)
        return (*(body if now else ()), replace(when, kinds=(kind.what,), but=kind.but) if kind else when)

    def when_at(self, trigger: str, kind: Clause | None, until: Until, body: Clauses) -> Clauses:
        return self.when(None, trigger, kind, until, body)

    def late_when(self, body: Clauses, trigger: str, kind: Clause | None, until: Until) -> Clauses:
        return self.when(None, trigger, kind, until, body)

    def while_when(self, until: Until, when: Clauses) -> Clauses:
        require(isinstance(until, str) and not when[1:] and not when[0].until)
        require(when[0].what not in firsts(self._words.timings))
        return (replace(when[0], until=str(until)),)

    def sequel(self, outcome: str, body: Clauses, who: str = ME) -> Clauses:
        return (Clause(SEQUEL, what=outcome, who=who, then=body),)

    def their_sequel(self, outcome: str, run: Clauses) -> Clauses:
        return self.sequel(outcome, run, THEY)

    def their_sentence(self, run: Clauses) -> Clauses:
        return self.sequel("also", run, THEY)

    def each_failure(self, run: Clauses) -> Clauses:
        return self.sequel("each failed", run, THOSE)

    def each_sequel(self, outcome: str, run: Clauses) -> Clauses:
        return self.sequel(outcome, run, THOSE)

    def roll_sequel(self, span: Span, body: Clauses, who: str = ME) -> Clauses:
        return (Clause(SEQUEL, what="rolled", who=who, least=span[0], limit=span[1], then=body),)

    def their_roll_sequel(self, span: Span, run: Clauses) -> Clauses:
        return self.roll_sequel(span, run, THEY)

    @property
    def _has_bare_hits(self) -> bool:
        return bool({*self._words.bare} & {*self._vitals})

    def _require_one_subject(self, steps: Iterable[Step]) -> None:
        """It changes in "each player loses 1 Gold, then draw a card"."""
        worded = (step for step in steps if not step[1].verb.startswith(("bare", "+", "-")))
        require(len({third_person for third_person, each, _ in worded if not self._words.verb(each.verb)}) < 2)

    def _settled(self, action: Clause, follows: Clause | None) -> Clause:
        """A noun with no verb takes that of the one before it, as in "lose 2 Gold and 1 Food"."""
        is_vital = action.what in self._vitals
        if action.verb in ("+", "-"):
            verbs = ("heal", "damage") if is_vital else ("gain", "lose")
            return replace(action, verb=verbs[action.verb == "-"])
        if action.verb == "bare condition":
            is_hit = follows is not None and follows.verb in ("damage", "afflict")
            require(is_hit or (follows is None and self._has_bare_hits))
            return replace(action, verb="afflict", who=follows.who if follows else TARGET)
        if action.verb == "bare damage":
            is_hit = follows is not None and follows.verb == "damage"
            require(is_hit or not follows or follows.verb not in ("gain", "lose", "pay", "heal") or self._has_bare_hits)
            return replace(action, verb="damage", who=follows.who if follows and is_hit else TARGET)
        if action.verb == "bare put":
            require(follows and follows.verb == "put")
            return replace(action, verb="put")
        if action.verb == "bare cards":
            require(
                follows and follows.how in ("", "this") and follows.limit is None and follows.source in ("", words.HAND)
            )
            assert follows
            if follows.verb == "take" and follows.to == words.DISCARDS and not follows.deck:
                return self.take(action, None, None, None)
            require(follows.verb in ("discard", "destroy"))
            return self.discard(action) if follows.verb == "discard" else self.destroy(action)
        if action.verb in ("bare item", "bare noun"):
            return self._listed(action, follows)
        return self._counter_after(action, follows) if action.verb == "bare" else action

    def _listed(self, action: Clause, follows: Clause | None) -> Clause:
        """An item, "a Gem" or "all Energy", none of which stands alone."""
        require(follows and follows.verb in ("find", "gain", "lose", "pay", "heal") and follows.who == ME)
        assert follows
        if action.verb == "bare item":
            require(follows.verb in ("gain", "find"))
            return replace(action, verb="find")
        return self._counted(self._counter_after(action, follows).verb, (action.amount, action.what))

    def _counter_after(self, action: Clause, follows: Clause | None) -> Clause:
        is_vital = action.what in self._vitals
        if follows and follows.what and follows.amount and (own := self._words.verb(follows.verb)):
            require(action.what in firsts(own.nouns) and not action.kinds)
            return replace(follows, amount=action.amount, what=action.what)
        if not follows and action.what in firsts(self._words.scored):
            return self.worth_so_much((action.amount, action.what))
        if follows and follows.verb == "find":
            return self.take_counter((action.amount, action.what))
        if follows and (follows.verb in ("gain", "lose", "pay") or (is_vital and follows.verb in ("heal", "damage"))):
            require(follows.verb == "damage" or not action.kinds)
            return replace(action, verb=follows.verb, who=follows.who)
        require(action.what in firsts(self._words.bare) and not (follows and follows.verb != "afflict"))
        return replace(action, verb="damage", who=TARGET) if is_vital else replace(action, verb="gain")


def is_cost(clauses: Clauses) -> bool:
    """Whether it can be known beforehand if these can be done in full."""
    if any(each.source in (THEM, REST) for each in clauses):
        return not clauses[1:] and clauses[0].verb in _COSTS and clauses[0].how != "up to"
    is_fixed = all(
        each.verb in _COSTS and each.who == ME and each.number and each.how in ("", "random", "top", "this")
        for each in clauses
    )
    return is_fixed and len({(each.source, "" if each.source else each.what) for each in clauses}) == len(clauses)


def can_wait(clauses: Clauses) -> bool:
    """For a trigger. Bonuses with no end would pile up, and a card that is still in the hand has set no trigger."""
    return not any((c.verb, c.until) == ("modify", "") or (c.how, c.source) == ("this", HAND) for c in walk(clauses))


def is_spying(clause: Clause) -> bool:
    """Whether it looks at another's hand, of which the words after it may speak."""
    return clause.source == HAND and clause.who != ME


def _times(times: str | None) -> str:
    require(not times or not times.isdecimal() or 0 < int(times) <= MOST_TIMES)
    return "" if times in (None, "1") else str(times)


def _is_of_cards(last: Clause, before: Clause) -> bool:
    """As in "discard your hand and gain 1 Gold for each card discarded", where the count cannot be meant for both."""
    return bool(before.source) and refers(last)
