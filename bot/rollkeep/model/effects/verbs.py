"""What the grammar's rules for amounts and verbs mean. Each method is given the meanings of its rule's parts."""

from dataclasses import replace

from rollkeep.model.effects.clauses import DECK, DISCARDS, END_OF_ROUND, HAND, ME, TARGET, Clause
from rollkeep.model.effects.vocabulary import Vocabulary, firsts

Quantity = tuple[str, str]
"""An amount, and its counter."""
Until = str | int | None
"""A time, or a number of rounds."""
Place = str | tuple[str] | None
"""A deck's name is given as a tuple."""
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

    # Counters, damage and conditions. The verbs "+", "-" and "bare" are settled by the run that they stand in.

    def gain(self, quantity: Quantity, until: Until) -> Clause:
        return self._modifier(*quantity, until) if until else self._counted("gain", quantity)

    def lose(self, quantity: Quantity, until: Until) -> Clause:
        return self._modifier(f"-{quantity[0]}", quantity[1], until) if until else self._counted("lose", quantity)

    def take_counter(self, quantity: Quantity) -> Clause:
        require(quantity[1] not in self._vitals)
        return self._counted("gain", quantity)

    def pay(self, quantity: Quantity) -> Clause:
        return self._counted("pay", quantity)

    def apply(self, quantity: Quantity, whom: str | None) -> Clause:
        return replace(self.take_counter(quantity), who=_aimed(whom))

    def set_to(self, counter: str, amount: str) -> Clause:
        return Clause("set", amount, counter)

    def start_with(self, number: str, counter: str) -> Clause:
        require(counter not in self._vitals)  # That would be its maximum too.
        return self.set_to(counter, number)

    def signed(self, sign: str, amount: str, counter: str, per: str | None, until: Until) -> Clause:
        require(amount.isalnum())
        amount, _ = self.quantity(amount, counter, per)
        if until:
            return self._modifier(amount if sign == "plus" else f"-{amount}", counter, until)
        return Clause(self.amount(sign), amount, counter)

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

    def harm(self, amount: str, kinds: Kinds, vital: str | None, per: str | None) -> Clause:
        require(vital in self._vitals if vital else self._vitals)
        return Clause("damage", *self.quantity(amount, vital or self._vitals[0], per), kinds=kinds)

    def harm_equal(self, kinds: Kinds, vital: str | None, amount: str) -> Clause:
        return self.harm(amount, kinds, vital, None)

    def suffer(self, harm: Clause) -> Clause:
        return harm

    def deal(self, harm: Clause, whom: str | None) -> Clause:
        return replace(harm, who=_aimed(whom))

    def healing(self, amount: str) -> Quantity:
        require(self._vitals and amount not in map(self.worth, self._vitals))
        return amount, self._vitals[0]

    def heal(self, quantity: Quantity, whom: str | None) -> Clause:
        require(quantity[1] in self._vitals)
        return replace(self._counted("heal", quantity), who=whom or ME)

    def heal_whom(self, whom: str, quantity: Quantity) -> Clause:
        return self.heal(quantity, whom)

    def become(self, condition: str, until: Until) -> Clause:
        return _lasting(Clause("afflict", what=condition), until)

    def inflict(self, condition: str, whom: str | None, until: Until) -> Clause:
        return replace(self.become(condition, until), who=_aimed(whom))

    def bare_condition(self, condition: str, until: Until) -> Clause:
        return replace(self.become(condition, until), verb="bare condition")

    def cure(self, condition: str = "") -> Clause:
        return Clause("cure", what=condition)

    # Other things

    def find(self, count: str, item: str) -> Clause:
        return Clause("find", count, item)

    def roll_on(self, table: str) -> Clause:
        return Clause("table", what=table)

    def roll(self, dice: str) -> Clause:
        return Clause("roll", dice)

    def fight(self, foe: str) -> Clause:
        return Clause("fight", what=foe)

    def one_space(self, number: str) -> str:
        require(number == "1")  # "Move 3 spaces" may mean exactly three.
        return "exactly"

    def move(self, whom: str | None, spaces: str) -> Clause:
        amount, how = ("1", "") if spaces == "exactly" else (spaces, "up to")
        return Clause("move", amount, who=whom or ME, how=how)

    def nothing(self) -> Clause:
        return Clause("nothing")

    def own(self, name: str, amount: str | None, noun: str | None, whom: str | None, until: Until) -> Clause:
        verb = self._words.verb(name)
        assert verb
        require(verb.amount == bool(amount) and (noun or "") in firsts(verb.nouns or ("",)))
        require(verb.lasts or not until)
        return _lasting(Clause(name, amount or "", noun or "", _aimed(whom) if verb.harms else whom or ME), until)

    def own_after(self, suffers: str | None, amount: str, kinds: Kinds, name: str, whom: str | None) -> Clause:
        require(not suffers or whom is None)
        return replace(self.own(name, amount, None, ME if suffers else whom, None), kinds=kinds)

    def own_dealt(self, amount: str, kinds: Kinds, name: str, whom: str | None) -> Clause:
        require((verb := self._words.verb(name)) and verb.harms)
        return self.own_after(None, amount, kinds, name, whom)

    # Cards

    def up_to(self, number: str) -> Clause:
        return Clause("", number, how="up to")

    def any_number(self) -> Clause:
        return self.up_to("99")

    def cards(self, count: str | Clause, random: str | None, *rest: str | None) -> Clause:
        *which, at_random = rest
        cards = replace(count if isinstance(count, Clause) else Clause("", count), what="".join(filter(None, which)))
        require(not (cards.how and (random or at_random)))
        return replace(cards, how="random") if random or at_random else cards

    def this_card(self) -> Clause:
        return Clause("", "1", how="this")

    def whole_hand(self) -> Clause:
        return Clause("", how="all", source=HAND)

    def top(self, number: str | None, place: Place) -> Clause:
        cards = _from(Clause("", number or "1", how="top"), place)
        require(cards.source == DECK)
        return cards

    def named_deck(self, name: str) -> Place:
        return (name,)

    def price(self, most: str, counter: str = "") -> int:
        return int(most)

    def draw(self, cards: Clause, place: Place) -> Clause:
        drawn = _from(replace(cards, verb="draw", to=HAND), place or DECK)
        require(drawn.source == DECK and drawn.how in ("", "random") and not drawn.what)
        return replace(drawn, how="top")

    def draw_up(self, size: str) -> Clause:
        return self.draw_more(f"{size}-{{cards in hand}}")

    def draw_more(self, count: str) -> Clause:
        return self.draw(Clause("", count), None)

    def discard(self, cards: Clause, place: Place = None) -> Clause:
        return replace(self.put(cards, place, DISCARDS), verb="discard")

    def discard_down(self, number: str) -> Clause:
        return self.discard(Clause("", number, how="down to"))

    def destroy(self, cards: Clause, place: Place = None) -> Clause:
        return replace(self.put(cards, place, ""), verb="destroy")

    def put(self, cards: Clause, *places: Place) -> Clause:
        *source, to = places
        moved = cards if cards.source or cards.how == "this" else _from(cards, source[0] or HAND)
        require(isinstance(to, str) and to != (moved.source or None))
        require(moved.how == "top" or moved.source != DECK)  # To search a pile would give hidden hands away.
        return replace(moved, verb="put", to=str(to))

    def take(self, cards: Clause, place: Place, most: int | None, to: Place) -> Clause:
        require(not cards.how and not isinstance(place, str) and not isinstance(to, tuple))
        require(cards.what or most is not None)  # Or it may mean to draw one.
        return replace(cards, verb="take", deck="".join(place or ()), limit=most, to=str(to or DISCARDS))

    def buy(self, place: Place) -> Clause:
        require(not isinstance(place, str))
        return Clause("buy", "1", deck="".join(place or ()), to=DISCARDS)

    def look(self, cards: Clause) -> Clause:
        return replace(cards, verb="look")

    def reveal(self, cards: Clause) -> Clause:
        return replace(cards, verb="reveal")

    def shuffle(self, source: Place, into: Place) -> Clause:
        pile = _from(Clause("shuffle"), into)
        require(pile.source == DECK and source in (None, HAND, DISCARDS))
        return replace(pile, source=str(source or DECK))

    def _counted(self, verb: str, quantity: Quantity) -> Clause:
        amount, counter = quantity
        if amount == "all":
            require(verb != "gain")
            amount = self.worth(f"lost {counter}" if verb == "heal" else counter)
        return Clause(verb, amount, counter)

    def _modifier(self, amount: str, what: str, until: Until) -> Clause:
        require(amount.removeprefix("-").isalnum() and not amount.endswith("all") and what not in self._vitals)
        return _lasting(Clause("modify", amount, what), until)


def _aimed(whom: str | None) -> str:
    return TARGET if whom is None else whom


def _lasting(clause: Clause, until: Until) -> Clause:
    if isinstance(until, int):
        return replace(clause, until=END_OF_ROUND, rounds=until)
    return replace(clause, until=until or "")


def _from(cards: Clause, place: Place) -> Clause:
    return (
        replace(cards, source=DECK, deck=place[0]) if isinstance(place, tuple) else replace(cards, source=place or "")
    )
