"""What the grammar's rules for joining verbs mean. Wherever a word's reach is in doubt, they give up."""

from dataclasses import replace
from itertools import pairwise

from rollkeep.model.effects import clauses as words
from rollkeep.model.effects.card_verbs import CardVerbs
from rollkeep.model.effects.clauses import CARD_VERBS, ME, REST, TARGET, THEM, Clause, Clauses
from rollkeep.model.effects.references import INSTEAD, THAT_ONE, refers
from rollkeep.model.effects.verbs import Kinds, Until, require
from rollkeep.model.effects.vocabulary import firsts

SEQUEL, THEY, THOSE = "sequel", "they", "those"
"""A sequel, such as "If you do, …", is part of the sentence before it. Its `what` is the outcome that it follows."""
MOST_TIMES, MOST_OPTIONS = 10, 10
Step = tuple[bool, Clause, str]
"""Whether its verb ends in "s", the verb, and how often it is done if not once."""
Comparison = tuple[str, int]
_AT_ONCE = ("damage", "heal", "pay", *CARD_VERBS)
_COSTS = ("pay", "lose", "discard", "destroy", "put", "reveal")


class Joiners(CardVerbs):
    def step(self, third_person: str | None, kinds: Kinds, action: Clause, times: str | None) -> Step:
        require(not kinds or not (action.source or action.parts))
        require(not times or not action.source or action.verb in CARD_VERBS)  # "Play a card twice" picks only once.
        return bool(third_person), replace(action, kinds=(*kinds, *action.kinds)), _times(times)

    def run(self, *steps: Step) -> Clauses:
        clauses: list[Clause] = []
        for number, (_, action, _) in enumerate(steps):
            follows = clauses[-1] if number and steps[number - 1][1].verb not in ("+", "-") else None
            clauses.append(self._settled(action, follows))
        worded = [
            third
            for third, each, _ in steps
            if not each.verb.startswith(("bare", "+", "-")) and not self._words.verb(each.verb)
        ]
        require(len(set(worded)) < 2)  # "Each player loses 1 Gold, then draw a card" changes its subject.
        if steps[1:]:  # What ends the last verb may be meant for them all.
            *earlier, last = clauses
            require(not steps[-1][2] and (last.until or "*{" not in last.amount or _is_of_cards(last, earlier[-1])))
            require(len({each.to for each in clauses if each.verb in ("gain", "lose", "modify")}) < 2)
            require(not last.until or all(each.until or each.verb in _AT_ONCE for each in earlier))
            require(not any(one.who == TARGET and other.who not in (ME, TARGET) for one, other in pairwise(clauses)))
            require(all(each.verb != "when" for each in clauses))
        found: Clauses = ()
        for clause, (_, _, times) in zip(clauses, steps, strict=True):
            parts = clause.parts if clause.verb == "all" else (clause,)
            found += (Clause("repeat", times, parts=parts),) if times else parts
        return found

    def body(self, *runs: Clauses) -> Clauses:
        return tuple(clause for run in runs for clause in run)

    def voiced(self, who: str, having: Clause | None, run: Clauses) -> Clauses:
        require(not having or who.startswith("each "))
        run = self.check(having, run, None) if having else run
        return (Clause("each", who=who, parts=run),) if who != ME else run

    def chosen_one(self, who: str) -> Clauses:
        """The next sentence says what they do."""
        require(who in (words.A_PLAYER, words.ANOTHER, words.AN_OPPONENT))
        return self.voiced(who, None, (self.nothing(),))

    def near(self, group: str, nearness: str) -> str:
        return f"{group} {nearness}"

    def adjacent_to(self, anchor: str) -> str:
        require(self._words.areas)
        return f"adjacent to {anchor or 'you'}"

    def within(self, distance: str, area: str, anchor: str | None) -> str:
        return f"within {distance} {area}{'s' * (distance != '1')} of {anchor or 'you'}"

    def in_area(self, *anchor_and_area: str) -> str:
        return self.in_same(anchor_and_area[-1], "".join(anchor_and_area[:-1]))

    def in_same(self, area: str, anchor: str) -> str:
        return f"in the same {area} as {anchor or 'you'}"

    def next_to_me(self, group: str) -> str:
        return self.near(group, self.adjacent_to(ME))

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
        first, *_ = self.run(step)
        require(other.verb == "bare" and step[1].verb in ("gain", "lose", "pay", "heal") and not step[2])
        return self.either((first,), (self._settled(other, first),))

    def choose(self, count: str, *options: Clauses) -> Clauses:
        require(0 < int(count) < len(options) <= MOST_OPTIONS)
        return (Clause("choose", count, parts=tuple(Clause("all", parts=option) for option in options)),)

    def test(self, kinds: Kinds, stat: str, times: str | None) -> Clauses:
        require(not times or times.isdecimal())
        return (Clause("test", _times(times), stat, kinds=kinds),)

    def group_test(self, kinds: Kinds, stat: str, times: str | None) -> Clauses:
        return self.voiced(words.EACH_PLAYER, None, self.test(kinds, stat, times))

    def kind_of_test(self, kind: str, stat: str) -> Clauses:
        return self.test((kind,), stat, None)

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

    def passes(self, stat: str) -> Clause:
        return Clause("test", what=stat)

    def has(self, comparison: Comparison, value: str) -> Clause:
        return Clause("if", self.worth(value), how=comparison[0], limit=comparison[1])

    def value_is(self, value: str, comparison: Comparison) -> Clause:
        return self.has(comparison, value)

    def one_has(self, who: str, comparison: Comparison, value: str) -> Clause:
        require(not who.startswith(("each ", "the p")) and who not in (words.RANDOM_OPPONENT, THAT_ONE))
        return replace(self.has(comparison, value), who=who)

    def has_none(self, who: str, value: str) -> Clause:
        return self.one_has(who, ("at most", 0), value)

    def one_is(self, who: str, condition: str) -> Clause:
        return self.one_has(who, self.any_at_all(), condition)

    def fact(self, fact: str) -> Clause:
        return replace(self.one_is(ME, fact), what=fact)

    def did(self, done: str, count: Comparison | str, kind: Clause) -> Clause:
        return self.has(("at least", int(count)) if isinstance(count, str) else count, self.number_of(kind, done))

    def it_is(self, done: str, kind: Clause) -> Clause:
        return self.one_is(ME, self.number_of(kind, done or "among them"))

    def it_costs(self, number: str, *counter_and_bound: str) -> Clause:
        return self.has((counter_and_bound[-1], int(number)), "its cost")

    def is_adjacent(self, one: str, other: str) -> Clause:
        """An "if" with no amount asks whether there is such a one."""
        group, anchor = (one, other) if other in (ME, *firsts(self._words.names)) else (other, one)
        require(
            anchor in (ME, *firsts(self._words.names)) and group not in (ME, THAT_ONE) and not words.NEAR.match(group)
        )
        require(not group.startswith(("each ", "the p")))
        return Clause("if", who=self.near(group, self.adjacent_to(anchor)), how="at least", limit=1)

    def comparison(self, number: str, bound: str) -> Comparison:
        return bound, int(number)

    def related(self, relation: str, number: str) -> Comparison:
        return relation, int(number)

    def any_at_all(self) -> Comparison:
        return "at least", 1

    def when(self, now: str | None, trigger: str, kind: Clause | None, until: Until, body: Clauses) -> Clauses:
        """The card that sets it off must be of the types in `kinds`."""
        require(not isinstance(until, int) and not (kind and (now or trigger in firsts(self._words.timings))))
        when = Clause("when", what=trigger, until=str(until or ""), then=body)
        return (*(body if now else ()), replace(when, kinds=(kind.what,), but=kind.but) if kind else when)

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
        if action.verb == "bare cards":
            require(
                follows and follows.how in ("", "this") and follows.limit is None and follows.source in ("", words.HAND)
            )
            assert follows
            if follows.verb == "take" and follows.to == words.DISCARDS and not follows.deck:
                return self.take(action, None, None, None)
            require(follows.verb in ("discard", "destroy"))
            return self.discard(action) if follows.verb == "discard" else self.destroy(action)
        if action.verb != "bare":
            return action
        if follows and follows.what and follows.amount and (own := self._words.verb(follows.verb)):
            require(action.what in firsts(own.nouns) and not action.kinds)
            return replace(follows, amount=action.amount, what=action.what)
        if not follows and action.what in firsts(self._words.scored):
            return self.worth_so_much((action.amount, action.what))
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


def _times(times: str | None) -> str:
    require(not times or not times.isdecimal() or 0 < int(times) <= MOST_TIMES)
    return "" if times in (None, "1") else str(times)


def _is_of_cards(last: Clause, before: Clause) -> bool:
    """As in "discard your hand and gain 1 Gold for each card discarded", where the count cannot be meant for both."""
    return bool(before.source) and refers(last)
