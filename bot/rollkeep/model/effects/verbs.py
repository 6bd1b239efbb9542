"""What the grammar's rules for amounts and verbs mean. Each method is given the meanings of its rule's parts."""

from dataclasses import replace

from rollkeep.model.effects.clauses import (
    ANOTHER,
    EACH_OTHER,
    END_OF_ROUND,
    LEFT,
    ME,
    MORE,
    PARTY,
    RIGHT,
    SCORING,
    TARGET,
    Clause,
    Clauses,
)
from rollkeep.model.effects.vocabulary import Vocabulary, firsts, words_of

Quantity = tuple[str, str]
"""An amount, and its counter."""
Until = str | int | None
"""A time, or a number of rounds."""
Kinds = tuple[str, ...]


class Unclear(Exception):
    """The words fit a rule, but cannot mean that, or may mean something else."""


def require(holds: object) -> None:
    if not holds:
        raise Unclear


class Verbs:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._words, self._vitals = vocabulary, firsts(vocabulary.vitals)

    # Amounts

    def same(self, meaning: str) -> str:
        return meaning

    named = until = same

    def me(self) -> str:
        return ME

    def one(self) -> str:
        return "1"

    def amount(self, *terms: str) -> str:
        require(
            not (terms[0].isdecimal() and terms[1:2] == ("minus",) and terms[2][0].isdecimal())
        )  # "1-3" is a range.
        return "".join({"plus": "+", "minus": "-"}.get(term, term) for term in terms)

    def multiple(self, times: str, worth: str) -> str:
        return f"{times}*{worth}"

    def worth(self, value: str) -> str:
        return f"{{{value}}}"

    def half(self, value: str) -> str:
        return f"{{half {value}}}"

    def twice(self) -> str:
        return "2"

    def per(self, every: str | None, value: str) -> str:
        require(every != "0")
        return value if every in (None, "1") else f"{value} / {every}"

    def quantity(self, amount: str, counter: str, per: str | None) -> Quantity:
        require(not per or amount.isdecimal())
        return (f"{amount}*{{{per}}}" if per else amount), counter

    def quantity_equal(self, counter: str, amount: str) -> Quantity:
        return amount, counter

    def quantity_all(self, counter: str) -> Quantity:
        return "all", counter

    def quantity_half(self, counter: str) -> Quantity:
        return self.half(counter), counter

    def for_rounds(self, rounds: str) -> int:
        require(END_OF_ROUND in firsts(self._words.times) and int(rounds))
        return int(rounds)

    def kinds(self, *kinds: str) -> Kinds:
        return kinds

    # Counters, damage and conditions. The verbs "+", "-" and "bare …" are settled by the run that they stand in.

    def gain(self, quantity: Quantity, until: Until = None) -> Clause:
        return self._modifier(*quantity, until) if until else self._counted("gain", quantity)

    def lose(self, quantity: Quantity, until: Until = None) -> Clause:
        return self._modifier(f"-{quantity[0]}", quantity[1], until) if until else self._counted("lose", quantity)

    def take_counter(self, quantity: Quantity) -> Clause:
        require(quantity[1] not in self._vitals)
        return self._counted("gain", quantity)

    def gain_more(self, amount: str, counter: str, per: str | None) -> Clause:
        return self.add_to(amount, counter, per)

    def take_all(self, *taken: Clause) -> Clause:
        require(all(each.number for each in taken))  # A "for each" may be meant for them all.
        return together(*taken)

    def steal(self, quantity: Quantity, whom: str) -> Clause:
        require(whom != PARTY and not {"gain", "lose"} & {*self._words.lacks})
        return replace(self.take_counter(quantity), verb="steal", who=whom)

    def payment(self, quantity: Quantity, whom: str) -> Clause:
        require(quantity[0].isalnum())  # "Half your Gold" might be shared out.
        return replace(self.steal(quantity, whom), verb="give")

    def payee_first(self, whom: str, quantity: Quantity) -> Clause:
        return self.payment(quantity, whom)

    def give(self, payment: Clause) -> Clause:
        require(payment.who in (ANOTHER, EACH_OTHER, LEFT, RIGHT))  # "Give each hero 2 XP" costs nobody anything.
        return payment

    def discard_counter(self, quantity: Quantity) -> Clause:
        self._require_no_card(quantity[1])
        return self.lose(quantity)

    def remove_counter(self, quantity: Quantity) -> Clause:
        require(quantity[1] not in self._vitals)  # "Remove 2 Wounds" heals.
        return self.discard_counter(quantity)

    def lose_down(self, kept: str, counter: str) -> Clause:
        return self.discard_counter((f"{self.worth(counter)}-{kept}", counter))

    def subtract(self, amount: str, counter: str) -> Clause:
        return self.reduce(counter, amount, None)

    def penalty(self, amount: str) -> str:
        return f"-{amount}"

    def goes_up(self, counter: str, sign: str, amount: str, per: str) -> Clause:
        return self.counter_first(None, counter, sign, amount, per, None, None)

    def pay(self, quantity: Quantity) -> Clause:
        return self._counted("pay", quantity)

    def apply(self, quantity: Quantity, other: str | None, whom: str | None) -> Clause:
        counters = filter(None, (quantity[1], other))
        return together(*(replace(self.take_counter((quantity[0], each)), who=_aimed(whom)) for each in counters))

    def increase(self, counter: str, amount: str, until: Until) -> Clause:
        require(counter not in self._vitals)  # That may be its maximum.
        return self.gain((amount, counter), until)

    def reduce(self, counter: str, amount: str, until: Until) -> Clause:
        require(counter not in self._vitals)
        return self.lose((amount, counter), until)

    def double(self, counter: str) -> Clause:
        return self.increase(counter, self.worth(counter), None)

    def add_to(self, amount: str, counter: str, per: str | None) -> Clause:
        return self.take_counter(self.quantity(amount, counter, per))

    def set_instead(self, counter: str, amount: str) -> Clause:
        return self.start_with(amount, counter)

    def worth_so_much(self, quantity: Quantity) -> Clause:
        """What is scored counts the whole of "your deck", wherever its cards lie."""
        amount, counter = quantity
        if counter not in firsts(self._words.scored):
            return Clause("bare", amount, counter)
        require(SCORING in firsts(self._words.timings))
        return Clause(
            "when", what=SCORING, then=(self.take_counter((amount.replace("in your deck", "you own"), counter)),)
        )

    def set_to(self, counter: str, amount: str) -> Clause:
        return Clause("set", amount, counter)

    def start_with(self, number: str, counter: str) -> Clause:
        require(counter not in self._vitals)  # That would be its maximum too.
        return self.set_to(counter, number)

    def signed(self, sign: str, amount: str, counter: str, per: str | None, until: Until) -> Clause:
        require(amount.isalnum() and (sign == "plus" or counter not in firsts(self._words.scored)))  # Its worth?
        amount, _ = self.quantity(amount, counter, per)
        if until:
            return self._modifier(amount if sign == "plus" else f"-{amount}", counter, until)
        return Clause(self.amount(sign), amount, counter)

    def get_signed(self, sign: str, amount: str, counter: str, per: str | None, until: Until) -> Clause:
        require(counter not in self._vitals)  # "You get +5 Health" may be its maximum.
        return self.signed(sign, amount, counter, per, until)

    def counter_first(
        self, adds: str | None, counter: str, sign: str, amount: str, per: str | None, holder: str | None, until: Until
    ) -> Clause:
        require(counter not in self._vitals and (adds, sign) != ("suffers", "plus"))  # "Health +2" may be its maximum.
        return replace(self.signed(sign, amount, counter, per, until), to=holder or "")

    def holder_first(self, holder: str, adds: str, counter: str, sign: str, amount: str, until: Until) -> Clause:
        return self.counter_first(adds, counter, sign, amount, None, holder, until)

    def sign_first(self, sign: str, amount: str, counter: str, holder: str, until: Until) -> Clause:
        return self.counter_first(None, counter, sign, amount, None, holder, until)

    def add_equal(self, counter: str, amount: str) -> Clause:
        return self.take_counter((amount, counter))

    def each_holder(self, holder: str) -> str:
        return f"each {holder}"

    def one_holder(self, *words: str) -> str:
        require(words[:-1] in ((), ("1",)))
        return f"one {words[-1]}"

    def modify(self, sign: str, amount: str, what: str, until: Until) -> Clause:
        require(amount.isalnum() and (until or what not in firsts(self._words.counters)))
        return self._modifier(amount if sign == "plus" else f"-{amount}", what, until)

    def bare(self, amount: str, kinds: Kinds, counter: str, per: str | None) -> Clause:
        require(not kinds or counter in self._vitals)
        return Clause("bare", *self.quantity(amount, counter, per), kinds=kinds)

    def bare_all(self, counter: str) -> Clause:
        return Clause("bare noun", "all", counter)

    def bare_one(self, counter: str) -> Clause:
        self._require_no_card(counter)
        return Clause("bare noun", "1", counter)

    def bare_item(self, count: str, item: str) -> Clause:
        return Clause("bare item", count, item)

    def bare_first(self, counter: str, number: str) -> Clause:
        require(counter in firsts(self._words.bare) and counter not in self._vitals)
        return self.take_counter((number, counter))

    def harm(self, amount: str, kinds: Kinds, vital: str | None, per: str | None) -> Clause:
        require(vital in self._vitals if vital else self._vitals)
        require(vital or amount not in map(self.worth, self._vitals))  # "Energy damage" has no amount.
        return Clause("damage", *self.quantity(amount, vital or self._vitals[0], per), kinds=kinds)

    def harm_equal(self, kinds: Kinds, vital: str | None, amount: str) -> Clause:
        return self.harm(amount, kinds, vital or next(iter(self._vitals), None), None)

    def two_harms(self, amount: str, kinds: Kinds, *vitals: str) -> Clause:
        require(amount.isdecimal())
        return together(*(self.harm(amount, kinds, vital, None) for vital in vitals))

    def suffer(self, harm: Clause) -> Clause:
        return harm

    def deal(self, harm: Clause, whom: str | None, per: str | None) -> Clause:
        require(not harm.parts)
        return replace(harm, who=_aimed(whom), amount=self.quantity(harm.amount, "", per)[0])

    def bare_harm(self, harm: Clause, whom: str | None, per: str | None) -> Clause:
        return replace(self.deal(harm, whom, per), verb="bare damage" if whom is None else "damage")

    def deal_equal(self, kinds: Kinds, vital: str | None, whom: str, amount: str) -> Clause:
        return self.deal(self.harm_equal(kinds, vital, amount), whom, None)

    def deal_more(self, harm: Clause, until: Until) -> Clause:
        """It is part of the hit before it, or of those to come, and no hit of its own."""
        if not until:
            return Clause(MORE, parts=(self.deal(harm, None, None),))
        require("damage" in firsts(self._words.modifiers) and harm.what == self._vitals[0] and not harm.kinds)
        return self._modifier(harm.amount, "damage", until)

    def heal_fully(self, vital: str | None) -> Clause:
        require(vital or len(self._vitals) == 1)
        return self.heal(("all", vital or self._vitals[0]), None)

    def healing(self, amount: str) -> Quantity:
        require(self._vitals and amount not in map(self.worth, self._vitals))
        return amount, self._vitals[0]

    def heal(self, quantity: Quantity, whom: str | None) -> Clause:
        require(quantity[1] in self._vitals)
        return replace(self._counted("heal", quantity), who=whom or ME)

    def heal_whom(self, whom: str, quantity: Quantity) -> Clause:
        return self.heal(quantity, whom)

    def become(self, condition: str, until: Until) -> Clause:
        return lasting(Clause("afflict", what=condition), until)

    def inflict(self, condition: str, whom: str | None, until: Until) -> Clause:
        return replace(self.become(condition, until), who=_aimed(whom))

    def bare_condition(self, condition: str, until: Until) -> Clause:
        return replace(self.become(condition, until), verb="bare condition")

    def cure(self, condition: str = "") -> Clause:
        return Clause("cure", what=condition)

    # Other things

    def find(self, count: str, item: str) -> Clause:
        return Clause("find", count, item)

    def find_the(self, the: str | None, item: str) -> Clause:
        require(the or item.casefold().startswith("the "))
        return self.find("1", item)

    def roll_on(self, table: str) -> Clause:
        return Clause("table", what=table)

    def roll_twice(self, table: str) -> Clause:
        return together(self.roll_on(table), self.roll_on(table))

    def roll(self, dice: str) -> Clause:
        return Clause("roll", dice)

    def roll_one(self, one: str, dice: str) -> Clause:
        return self.roll(dice)

    def fight(self, foe: str) -> Clause:
        return Clause("fight", what=foe)

    def just_one(self, number: str) -> str:
        require(number == "1")  # "Move 3 spaces" may mean exactly three, and three dice need not be added up.
        return "exactly"

    def move(self, whom: str | None, spaces: str) -> Clause:
        amount, how = ("1", "") if spaces == "exactly" else (spaces, "up to")
        return Clause("move", amount, who=whom or ME, how=how)

    def move_anywhere(self, whom: str, other: str | None) -> Clause:
        return Clause("move", who=whom, how="elsewhere" if other else "anywhere")

    def nothing(self) -> Clause:
        return Clause("nothing")

    def own(
        self, name: str, amount: str | None, noun: str | None, per: str | None, whom: str | None, until: Until
    ) -> Clause:
        verb = self._words.verb(name)
        assert verb
        require(verb.amount == bool(amount) and (noun or "") in firsts(verb.nouns or ("",)))
        require((verb.lasts or not until) and not verb.cards)
        amount, _ = self.quantity(amount or "", "", per)
        return lasting(Clause(name, amount, noun or "", _aimed(whom) if verb.harms else whom or ME), until)

    def own_after(self, suffers: str | None, amount: str, kinds: Kinds, name: str, whom: str | None) -> Clause:
        require(not suffers or whom is None)
        return replace(self.own(name, amount, None, None, ME if suffers else whom, None), kinds=kinds)

    def own_dealt(self, amount: str, kinds: Kinds, name: str, whom: str | None) -> Clause:
        require((verb := self._words.verb(name)) and verb.harms)
        return self.own_after(None, amount, kinds, name, whom)

    def _require_no_card(self, counter: str) -> None:
        """Where there are both Actions to spend and Action cards, "discard an Action" is of the cards."""
        require(not any("CARD" in nouns for _, nouns in words_of(counter, self._words)))

    def _counted(self, verb: str, quantity: Quantity) -> Clause:
        amount, counter = quantity
        if amount == "all":
            require(verb != "gain")
            amount = self.worth(f"lost {counter}" if verb == "heal" else counter)
        return Clause(verb, amount, counter)

    def _modifier(self, amount: str, what: str, until: Until) -> Clause:
        require(amount.removeprefix("-").isalnum() and not amount.endswith("all") and what not in self._vitals)
        return lasting(Clause("modify", amount, what), until)

    bonus_to = _modifier


def _aimed(whom: str | None) -> str:
    return TARGET if whom is None else whom


def lasting(clause: Clause, until: Until) -> Clause:
    if isinstance(until, int):
        return replace(clause, until=END_OF_ROUND, rounds=until)
    return replace(clause, until=until or "")


def together(*clauses: Clause) -> Clause:
    """Several that one verb says. A run takes them apart."""
    return Clause("all", parts=clauses) if clauses[1:] else clauses[0]


def one_of(*options: Clauses, count: str = "1") -> Clause:
    return Clause("choose", count, parts=tuple(Clause("all", parts=option) for option in options))
