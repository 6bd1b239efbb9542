"""What the grammar's rules for cards mean. Which cards are meant is a Clause that has no verb yet."""

from dataclasses import replace

from rollkeep.model.effects.clauses import (
    BACK,
    BOTTOM,
    DECK,
    DISCARDS,
    HAND,
    IN_PLAY,
    MOST_OPTIONS,
    MOST_TIMES,
    REST,
    THAT_MANY,
    THEM,
    Clause,
    may_be_new,
)
from rollkeep.model.effects.verbs import Until, Verbs, lasting, one_of, require, together

Place = str | tuple[str] | None
"""A deck's name is given as a tuple."""
Price = tuple[int, str, str] | None
"""A `limit`, how it is reckoned, and what was done to the card that it is reckoned from, if that is said."""


class CardVerbs(Verbs):
    # Which cards. Until references.py has checked it, "the discarded card" keeps its participle in `kinds`.

    def types(self, *names: str) -> Clause:
        return Clause("", what="|".join(names))

    def non(self, name: str, kind: Clause) -> Clause:
        return replace(kind, but=name)

    def other_than(self, kind: Clause, name: str) -> Clause:
        return self.non(name, kind)

    def up_to(self, number: str) -> Clause:
        return Clause("", number, how="up to")

    def any_number(self) -> Clause:
        return self.up_to("99")

    def cards(
        self, count: str | Clause, random: str | None, kind: Clause, at_random: str | None, per: str | None
    ) -> Clause:
        amount, how = (count.amount, count.how) if isinstance(count, Clause) else (count, "")
        require(not (how and (random or at_random or per)))
        return replace(kind, amount=self.quantity(amount, "", per)[0], how="random" if random or at_random else how)

    def cards_equal(self, amount: str) -> Clause:
        return Clause("", amount)

    def just_so_many(self) -> str:
        return self.worth(THAT_MANY)

    def priced(self, cards: Clause, price: Price) -> Clause:
        if price and price[1].endswith("more"):
            require(cards.verb == "take" and not cards.source)
            cards = replace(cards, source=THEM, kinds=_said(price[2]))
        return replace(cards, limit=price[0], price=price[1]) if price else cards

    def located(self, cards: Clause, price: Price, place: Place, at_random: str | None) -> Clause:
        require(not (cards.how and at_random))
        return _from(self.priced(replace(cards, how="random") if at_random else cards, price), place)

    def from_either(self, cards: Clause) -> Clause:
        """A card at a time."""
        require(cards.how in ("", "up to") and 0 < (cards.number or 0) <= MOST_TIMES)
        card = replace(cards, amount="1", how="")
        one = one_of((_from(card, HAND),), (_from(card, DISCARDS),), *[(self.nothing(),)] * bool(cards.how))
        return one if cards.number == 1 else Clause("repeat", cards.amount, parts=(one,))

    def all_in(self, kind: Clause, place: Place) -> Clause:
        require(place in (HAND, DISCARDS, IN_PLAY))
        return _from(replace(kind, how="all"), place)

    def this_card(self, place: Place = "") -> Clause:
        require(place in ("", HAND, DISCARDS, IN_PLAY))
        return _from(Clause("", "1", how="this"), place)

    def whole_hand(self) -> Clause:
        return Clause("", how="all", source=HAND)

    def whole_deck(self) -> Clause:
        return Clause("", how="all", source=DECK)

    def top(self, number: str | None, place: Place) -> Clause:
        cards = _from(Clause("", number or "1", how="top"), place)
        require(cards.source == DECK)
        return cards

    def them(self, done: str = "") -> Clause:
        return Clause("", how="all", source=THEM, kinds=_said(done))

    def just_it(self, done: str) -> Clause:
        return replace(self.them(done), amount="1")

    def the_rest(self, *_: str) -> Clause:
        return Clause("", how="all", source=REST)

    def the_ones(self, revealed: str | None, kind: Clause, other: Clause | None = None) -> Clause:
        require(revealed or kind.what or kind.but)
        require(not other or (kind.what and other.what and not kind.but and not other.but))
        what = f"{kind.what}|{other.what}" if other else kind.what
        return replace(self.them(revealed or ""), what=what, but=kind.but)

    def from_them(self, cards: Clause) -> Clause:
        require(cards.how != "random")
        return replace(cards, source=THEM)

    def revealed_ones(self, count: str | Clause, kind: Clause) -> Clause:
        return replace(self.from_them(self.cards(count, None, kind, None, None)), kinds=("revealed",))

    def some_of_them(self, count: str | Clause) -> Clause:
        return self.from_them(self.cards(count, None, self.types(), None, None))

    def some_of_the_rest(self, count: str | Clause) -> Clause:
        return replace(self.some_of_them(count), source=REST)

    def copies(self, count: str | Clause, done: str) -> Clause:
        require(isinstance(count, str))
        return replace(self.this_card() if done == "this" else self.them(done), amount=str(count), how="copy")

    def named_deck(self, name: str) -> Place:
        return (name,)

    def any_supply(self) -> Place:
        return ("",)

    def price(self, most: str, counter: str = "") -> Price:
        return int(most), "", ""

    def exact_price(self, cost: str, counter: str = "") -> Price:
        return int(cost), "exactly", ""

    def dearer(self, how: str, by: str, *counter_and_card: str) -> Price:
        return int(by), how, counter_and_card[-1]

    # Values

    def number_of(self, kind: Clause, where: str) -> str:
        require(not kind.but)
        return f"{kind.what} cards {where}".strip()

    def number_of_others(self, kind: Clause, where: str) -> str:
        require(where.startswith("in "))
        return f"other {self.number_of(kind, where)}"

    def its(self, figure: str) -> str:
        return f"its {figure}"

    def per_cost(self, every: str, counter: str) -> str:
        return self.per(every, "its cost")

    # Verbs

    def draw(self, cards: Clause, place: Place = None) -> Clause:
        drawn = _from(replace(cards, verb="draw", to=HAND, how="top"), place or DECK)
        require(drawn.source == DECK and not drawn.what and not drawn.but)
        if cards.how != "up to":
            return drawn
        require(0 < int(cards.amount) < MOST_OPTIONS)
        return one_of(*((replace(drawn, amount=str(n)),) for n in range(int(cards.amount), 0, -1)), (self.nothing(),))

    def draw_them(self, cards: Clause) -> Clause:
        return self.put(cards, HAND)

    def draw_named(self, count: str, deck: str) -> Clause:
        require(deck.casefold() not in ("card", "cards"))  # Or a deck of that name would make "a card" unclear.
        return self.draw(self.cards_equal(count), self.named_deck(deck))

    def draw_up(self, size: str) -> Clause:
        return self.draw_more(f"{size}-{{cards in hand}}", None)

    def draw_more(self, count: str, per: str | None) -> Clause:
        return self.draw(self.cards(count, None, self.types(), None, per), None)

    def discard(self, cards: Clause) -> Clause:
        return _moved("discard", cards, DISCARDS)

    def discard_down(self, number: str) -> Clause:
        return self.discard(Clause("", number, how="down to"))

    def destroy(self, cards: Clause) -> Clause:
        return _moved("destroy", cards, "")

    def destroy_this(self) -> Clause:
        return self.destroy(self.this_card())

    def put(self, cards: Clause, to: Place, in_order: str | None = None) -> Clause:
        require(not in_order or (to in (DECK, BOTTOM) and not cards.parts and cards.how not in ("top", "random")))
        require(cards.source or cards.parts or cards.how == "this" or not may_be_new(cards, to))
        return _moved("put", replace(cards, ordered=bool(in_order)), to)

    def put_where(self, cards: Clause, back: str | None, to: Place, in_order: str | None) -> Clause:
        is_back = back and cards.source in (THEM, REST) and to in (DECK, BOTTOM)
        return replace(self.put(cards, to, in_order), deck=BACK if is_back else cards.deck)

    def put_back(self, cards: Clause, in_order: str | None) -> Clause:
        require(cards.source in (THEM, REST))
        return self.put_where(cards, BACK, DECK, in_order)

    def bare_put(self, put: Clause) -> Clause:
        return replace(put, verb="bare put")

    def put_down(self, to: Place, number: str) -> Clause:
        return self.put(Clause("", number, how="down to"), to)

    def take(self, cards: Clause, place: Place, price: Price, to: Place) -> Clause:
        require(
            cards.how in ("", "copy") and not isinstance(place, str) and to in (None, HAND, DECK, DISCARDS, IN_PLAY)
        )
        require(cards.what or cards.how or price)  # Or it may mean to draw one.
        return self.priced(replace(cards, verb="take", deck="".join(place or ()), to=str(to or DISCARDS)), price)

    def take_priced(self, cards: Clause, to: Place, price: Price) -> Clause:
        return self.take(cards, None, price, to)

    def add_cards(self, cards: Clause, to: Place) -> Clause:
        return self.take(cards, None, None, to)

    def shuffle_in(self, cards: Clause) -> Clause:
        require(cards.how != "all" or cards.source != HAND)  # The plain shuffle says that.
        is_new = cards.how in ("", "copy")
        return together(self.add_cards(cards, DECK) if is_new else self.put(cards, DECK), self.shuffle(None, DECK))

    def bare_cards(self, cards: Clause) -> Clause:
        return replace(cards, verb="bare cards")

    def buy(self, place: Place) -> Clause:
        require(not isinstance(place, str))
        return Clause("buy", "1", deck="".join(place or ()), to=DISCARDS)

    def look(self, cards: Clause) -> Clause:
        return replace(cards, verb="look")

    def look_at_hand(self, whose: str) -> Clause:
        return replace(self.look(self.whole_hand()), who=whose)

    def discard_for(self, whose: str, count: str) -> Clause:
        """The doer picks from their hand, and so sees it."""
        require("look" not in self._words.lacks and count.isdecimal())
        return replace(self.discard(self.cards_equal(count)), who=whose)

    def look_through(self) -> Clause:
        return Clause("look", how="all", source=DISCARDS)

    def pick(self, cards: Clause) -> Clause:
        require(cards.source not in ("", DECK) and cards.how != "random")
        return self.look(cards)

    def reveal(self, cards: Clause) -> Clause:
        require(cards.how in ("top", "this") or (cards.source not in ("", DECK) and cards.how != "random"))
        return replace(cards, verb="reveal")

    def reveal_until(self, place: Place, cards: Clause) -> Clause:
        require(cards.number and not cards.how and (cards.what or cards.but))
        return replace(self.top(cards.amount, place), verb="reveal", how="until", what=cards.what, but=cards.but)

    def shuffle(self, source: Place, into: Place) -> Clause:
        pile = _from(Clause("shuffle"), into)
        require(pile.source == DECK and source in (None, HAND, DISCARDS))
        return replace(pile, source=str(source or DECK))

    def own_cards(self, name: str, cards: Clause, until: Until) -> Clause:
        verb = self._words.verb(name)
        require(verb and verb.cards and (verb.lasts or not until) and cards.source != DECK and cards.how != "random")
        return lasting(_moved(name, cards, ""), until)


def _moved(verb: str, cards: Clause, to: Place) -> Clause:
    if cards.parts:  # A choice of places.
        return replace(cards, parts=tuple(c if c.verb == "nothing" else _moved(verb, c, to) for c in cards.parts))
    moved = cards if cards.source or cards.how == "this" else _from(cards, HAND)
    require(isinstance(to, str) and to != (moved.source or None))
    require(moved.how in ("top", "all") or moved.source != DECK)  # To search a pile would give hidden hands away.
    return replace(moved, verb=verb, to=str(to))


def _from(cards: Clause, place: Place) -> Clause:
    return (
        replace(cards, source=DECK, deck=place[0]) if isinstance(place, tuple) else replace(cards, source=place or "")
    )


def _said(done: str) -> tuple[str, ...]:
    return (done,) if done else ()
