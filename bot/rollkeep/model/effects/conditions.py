"""What the grammar's rules for targets and conditions mean. A condition is an "if" that has no branches yet."""

from dataclasses import replace

from rollkeep.model.effects import clauses as words
from rollkeep.model.effects.card_verbs import CardVerbs
from rollkeep.model.effects.clauses import ME, THAT_ONE, Clause
from rollkeep.model.effects.references import refers
from rollkeep.model.effects.verbs import Kinds, require
from rollkeep.model.effects.vocabulary import firsts

Comparison = tuple[str, int]
Span = tuple[int | None, int | None]
"""The least and the most of a roll's row."""


class Conditions(CardVerbs):
    # Targets

    def an_ally(self) -> str:
        require(
            not {"ally", "allies"} & {name.casefold() for name in firsts((*self._words.cards, *self._words.holders))}
        )
        return words.AN_ALLY

    def each_ally(self) -> str:
        self.an_ally()
        return words.EACH_ALLY

    def with_the(self, extreme: str, value: str) -> str:
        require(not refers(Clause("", self.worth(value))))
        return f"the player with the {extreme} {value}"

    def the_one(self, ranked: str) -> str:
        return f"the player {ranked}"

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

    # Conditions

    def has(self, comparison: Comparison, value: str) -> Clause:
        return Clause("if", self.worth(value), how=comparison[0], limit=comparison[1])

    def has_no(self, value: str) -> Clause:
        return self.has_none(ME, value)

    def empty_handed(self) -> Clause:
        return self.has_no("cards in hand")

    def value_is(self, value: str, comparison: Comparison) -> Clause:
        return self.has(comparison, value)

    def value_equals(self, counter: str, number: str) -> Clause:
        return self.has(("exactly", int(number)), counter)

    def has_so_many(self, who: str, number: str, counter: str, bound: str) -> Clause:
        return self.one_has(who, self.comparison(number, bound), counter)

    def has_the(self, extreme: str, value: str) -> Clause:
        who = self.with_the(extreme, value)
        return Clause("if", what=f"you have the {extreme} {value}", who=who, how="is")

    def is_ranked(self, ranked: str) -> Clause:
        return Clause("if", what=f"you are {ranked}", who=self.the_one(ranked), how="is")

    def one_has(self, who: str, comparison: Comparison, value: str) -> Clause:
        require(not who.startswith(("each ", "the p", "a random")) and who != THAT_ONE)
        return replace(self.has(comparison, value), who=who)

    def has_none(self, who: str, value: str) -> Clause:
        return self.one_has(who, ("at most", 0), value)

    def one_is(self, who: str, condition: str) -> Clause:
        return self.one_has(who, self.any_at_all(), condition)

    def is_afflicted(self, who: str, negated: str | None, condition: str) -> Clause:
        question = self.has_none(who, condition) if negated else self.one_is(who, condition)
        return replace(question, what=f"{f'{who} is' if who else 'you are'} {'not ' * bool(negated)}{condition}")

    def fact(self, fact: str) -> Clause:
        return replace(self.one_is(ME, fact), what=fact)

    def did(self, done: str, count: Comparison | str, kind: Clause) -> Clause:
        return self.has(("at least", int(count)) if isinstance(count, str) else count, self.number_of(kind, done))

    def it_is(self, done: str, kind: Clause) -> Clause:
        return self.one_is(ME, self.number_of(kind, done or "among them"))

    def it_is_not(self, done: str, kind: Clause) -> Clause:
        return self.has_no(self.number_of(kind, done or "among them"))

    def it_costs(self, number: str, *counter_and_bound: str) -> Clause:
        return self.has((counter_and_bound[-1], int(number)), "its cost")

    def is_adjacent(self, one: str, other: str) -> Clause:
        """An "if" with no amount asks whether there is such a one."""
        group, anchor = (one, other) if other in (ME, *firsts(self._words.names)) else (other, one)
        require(
            anchor in (ME, *firsts(self._words.names)) and group not in (ME, THAT_ONE) and not words.NEAR.match(group)
        )
        require(not group.startswith(("each ", "the p", "a random")))
        return Clause("if", who=self.near(group, self.adjacent_to(anchor)), how="at least", limit=1)

    def comparison(self, number: str, bound: str) -> Comparison:
        return bound, int(number)

    def related(self, relation: str, number: str) -> Comparison:
        return relation, int(number)

    def any_at_all(self) -> Comparison:
        return "at least", 1

    def difficulty(self, sign: str | None, number: str) -> str:
        return self.amount(sign or "", number)

    def tested(self, kinds: Kinds, stat: str, difficulty: str | None) -> Clause:
        return Clause("test", what=stat, kinds=kinds, difficulty=difficulty or "")

    def span(self, least: str, most: str | None) -> Span:
        require(int(least) <= int(most or least))
        return int(least), int(most or least)

    def two_faces(self, one: str, other: str) -> Span:
        require(int(one) + 1 == int(other))
        return self.span(one, other)

    def open_span(self, number: str, bound: str) -> Span:
        return (int(number), None) if bound == "at least" else (None, int(number))
