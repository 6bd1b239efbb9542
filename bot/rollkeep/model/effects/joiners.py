"""What the grammar's rules for joining verbs mean. Wherever a word's reach is in doubt, they give up."""

from dataclasses import replace
from itertools import pairwise

from rollkeep.model.effects.clauses import CARD_VERBS, ME, TARGET, Clause, Clauses
from rollkeep.model.effects.verbs import Kinds, Until, Verbs, require
from rollkeep.model.effects.vocabulary import firsts

SEQUEL, THEY, THOSE = "sequel", "they", "those"
"""A sequel, such as "If you do, …", is part of the sentence before it. Its `what` is the outcome that it follows."""
MOST_TIMES, MOST_OPTIONS = 10, 10
Step = tuple[bool, Clause, int]
"""Whether its verb ends in "s", the verb, and how often it is done."""
Comparison = tuple[str, int]
_AT_ONCE = ("damage", "heal", "pay", *CARD_VERBS)
_COSTS = ("pay", "lose", "discard", "destroy", "put")


class Joiners(Verbs):
    def step(self, third_person: str | None, kinds: Kinds, action: Clause, times: int | None) -> Step:
        return bool(third_person), replace(action, kinds=(*kinds, *action.kinds)), times or 1

    def times(self, number: str) -> int:
        require(0 < int(number) <= MOST_TIMES)
        return int(number)

    def twice(self) -> int:
        return 2

    def run(self, *steps: Step) -> Clauses:
        clauses: list[Clause] = []
        for number, (_, action, _) in enumerate(steps):
            follows = clauses[-1] if number and steps[number - 1][1].verb not in ("+", "-") else None
            clauses.append(self._settled(action, follows))
        worded = [third for third, action, _ in steps if not action.verb.startswith(("bare", "+", "-"))]
        require(len(set(worded)) < 2)  # "Each player loses 1 Gold, then draw a card" changes its subject.
        if steps[1:]:  # What ends the last verb may be meant for them all.
            *earlier, last = clauses
            require(steps[-1][2] == 1 and (last.until or "*{" not in last.amount))
            require(len({each.to for each in clauses if each.verb in ("gain", "lose", "modify")}) < 2)
            require(not last.until or all(each.until or each.verb in _AT_ONCE for each in earlier))
            require(not any(one.who == TARGET and other.who not in (ME, TARGET) for one, other in pairwise(clauses)))
        return tuple(
            Clause("repeat", str(times), parts=(clause,)) if times > 1 else clause
            for clause, (_, _, times) in zip(clauses, steps, strict=True)
        )

    def body(self, *runs: Clauses) -> Clauses:
        return tuple(clause for run in runs for clause in run)

    def voiced(self, who: str, run: Clauses) -> Clauses:
        return (Clause("each", who=who, parts=run),) if who != ME else run

    def may(self, run: Clauses) -> Clauses:
        return (replace(run[0], verb="may") if run[0].verb == "try" else Clause("may", parts=run),)

    def trade(self, cost: Clauses, gain: Clauses) -> Clauses:
        require(is_cost(cost))
        return (Clause("try", parts=cost, then=gain),)

    def either(self, *options: Clauses) -> Clauses:
        *earlier, last = (option[-1] for option in options)
        require((not last.until or all(each.until for each in earlier)) and last.verb != "repeat")
        require(last.who in (ME, TARGET) or all(each.who != TARGET for each in earlier))
        return self.choose("1", *options)

    def single(self, step: Step) -> Clauses:
        """In "gain 2 Gold or 1 Food" the verb is left out, so a bare counter cannot be read on its own."""
        require(step[1].verb != "bare")
        return self.run(step)

    def option(self, *steps: Step) -> Clauses:
        require(steps[0][1].verb != "bare")
        return self.run(*steps)

    def either_counter(self, step: Step, other: Clause) -> Clauses:
        (first,) = self.run(step)
        require(other.verb == "bare" and step[1].verb in ("gain", "lose", "pay", "heal") and step[2] == 1)
        return self.either((first,), (self._settled(other, first),))

    def choose(self, count: str, *options: Clauses) -> Clauses:
        require(0 < int(count) < len(options) <= MOST_OPTIONS)
        return (Clause("choose", count, parts=tuple(Clause("all", parts=option) for option in options)),)

    def test(self, stat: str) -> Clauses:
        return (self.passes(stat),)

    def check(self, question: Clause, then: Clauses, otherwise: Clauses | None) -> Clauses:
        return (replace(question, then=then, otherwise=otherwise or ()),)

    def late_check(self, then: Clauses, question: Clause) -> Clauses:
        return self.check(question, then, None)

    instead = body

    def passes(self, stat: str) -> Clause:
        return Clause("test", what=stat)

    def has(self, comparison: Comparison, value: str) -> Clause:
        return Clause("if", self.worth(value), how=comparison[0], limit=comparison[1])

    def value_is(self, value: str, comparison: Comparison) -> Clause:
        return self.has(comparison, value)

    def has_none(self, value: str) -> Clause:
        return self.has(("at most", 0), value)

    def holds(self, fact: str) -> Clause:
        return self.has(self.any_at_all(), fact)

    def comparison(self, number: str, bound: str) -> Comparison:
        return bound, int(number)

    def related(self, relation: str, number: str) -> Comparison:
        return relation, int(number)

    def any_at_all(self) -> Comparison:
        return "at least", 1

    def when(self, now: str | None, trigger: str, until: Until, body: Clauses) -> Clauses:
        require(not isinstance(until, int))
        return (*(body if now else ()), Clause("when", what=trigger, until=str(until or ""), then=body))

    def sequel(self, outcome: str, body: Clauses, who: str = ME) -> Clauses:
        return (Clause(SEQUEL, what=outcome, who=who, then=body),)

    def their_sequel(self, outcome: str, run: Clauses) -> Clauses:
        return self.sequel(outcome, run, THEY)

    def each_sequel(self, outcome: str, run: Clauses) -> Clauses:
        return self.sequel(outcome, run, THOSE)

    def roll_sequel(self, number: str, bound: str, body: Clauses) -> Clauses:
        return (Clause(SEQUEL, what="rolled", how=bound, limit=int(number), then=body),)

    def _settled(self, action: Clause, follows: Clause | None) -> Clause:
        """A noun with no verb takes that of the one before it, as in "lose 2 Gold and 1 Food"."""
        is_vital = action.what in self._vitals
        if action.verb in ("+", "-"):
            verbs = ("heal", "damage") if is_vital else ("gain", "lose")
            return replace(action, verb=verbs[action.verb == "-"])
        if action.verb == "bare condition":
            is_hit = follows is not None and follows.verb in ("damage", "afflict")
            require(is_hit or (follows is None and {*self._words.bare} & {*self._vitals}))
            return replace(action, verb="afflict", who=follows.who if follows else TARGET)
        if action.verb != "bare":
            return action
        if follows and (follows.verb in ("gain", "lose", "pay") or (is_vital and follows.verb in ("heal", "damage"))):
            require(follows.verb == "damage" or not action.kinds)
            return replace(action, verb=follows.verb, who=follows.who)
        require(action.what in firsts(self._words.bare) and not (follows and follows.verb != "afflict"))
        return replace(action, verb="damage", who=TARGET) if is_vital else replace(action, verb="gain")


def is_cost(clauses: Clauses) -> bool:
    """Whether it can be known beforehand if these can be done in full."""
    is_fixed = all(each.verb in _COSTS and each.who == ME and each.number and each.how != "up to" for each in clauses)
    return is_fixed and len({(each.source, "" if each.source else each.what) for each in clauses}) == len(clauses)
