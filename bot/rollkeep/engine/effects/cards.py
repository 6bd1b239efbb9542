"""What the verbs for cards do to the core's decks. A card is named only if it leaves or joins an open place."""

from collections import Counter

from rollkeep.engine.effects.people import Deed, People, S
from rollkeep.model.cards import Card
from rollkeep.model.effects.clauses import DECK, DISCARDS, HAND, IN_PLAY, Clause
from rollkeep.model.names import fold
from rollkeep.model.open_questions import MAX_PICKS
from rollkeep.model.questions import Question
from rollkeep.model.text import counted, tally
from rollkeep.model.values import Seat
from rollkeep_tables.decks import DISCARD, PILE, PLAY, REMOVED, SUPPLY, Deck, face_down, hand, is_secret
from rollkeep_tables.errors import Refusal

NONE = "No card"
_ASIDE, _SHOWN, _COPY = face_down("looked at"), "revealed", "\n"
_MOVES = ("discard", "destroy", "put")


class CardEffects(People[S]):
    def decks(self) -> dict[str, Deck]:
        """Those that effects can name. "Your deck" is the one in which players have their own, or else the only one."""
        return {name: self.ctx.deck(name) for name in self.ctx.decks}

    def deck(self, who: str, name: str = "") -> Deck:
        """The deck of this name, or else this player's."""
        decks = self.decks()
        found = [decks[name]] if name in decks else [] if name else list(decks.values())
        found = [deck.of(self._seat(who)) for deck in found if self._seat(who) in deck.owners] or found
        if len(found) != 1:
            raise Refusal("I cannot tell which deck is meant." if found else "There is no such deck here.")
        return found[0]

    def place(self, who: str, place: str) -> str:
        """The deck's own name for this player's "hand", "deck", "discard pile" or "play"."""
        return {HAND: hand(self._seat(who)), DECK: PILE, DISCARDS: DISCARD, IN_PLAY: PLAY}.get(place, REMOVED)

    def is_a(self, card: str, what: str) -> bool:
        """Whether a card has this name, or the library has it as of this kind or `type`."""
        if fold(card) == fold(what) or any(what in deck.supply for deck in self.decks().values()):
            return fold(card) == fold(what)
        types = [f"{each.kind.name} {each.fields.get('type', '')}" for each in self._entered(card)]
        return any(f" {fold(what)} " in f" {fold(each).replace(',', ' ')} " for each in types)

    def price(self, card: str) -> str:
        """What a card costs, such as "2 Gold" or "2". Refused if the library does not have it."""
        if costs := [each.fields["cost"] for each in self._entered(card) if "cost" in each.fields]:
            return str(costs[0])
        raise Refusal(f"The library does not have the cost of {card}.")

    def do_draw(self, deed: Deed) -> None:
        self._tell(deed, "draws {}", self._move(deed), PILE, self.place(deed.who, HAND))

    def do_discard(self, deed: Deed) -> None:
        self._tell(deed, "discards {}", self._move(deed), DISCARD)

    def do_destroy(self, deed: Deed) -> None:
        self._tell(deed, "destroys {}", self._move(deed), REMOVED)

    def do_put(self, deed: Deed) -> None:
        source, to = self._source(deed), deed.clause.to
        where = {DECK: "on their deck", IN_PLAY: "into play"}.get(to, f"into their {to}")
        self._tell(deed, f"puts {{}} {where}", self._move(deed), source, self.place(deed.who, to))

    def do_take(self, deed: Deed) -> None:
        """Gain cards from the supply."""
        supply, own, to = self._supply(deed), self.deck(deed.who), self.place(deed.who, deed.clause.to)
        names = deed.picked or self._on_offer(deed)[:1]
        cards = [card for card in names if card != NONE for _ in range(min(deed.amount, supply.supply.get(card, 0)))]
        for card in cards:
            supply.move(card, SUPPLY, _SHOWN if to == PILE else to, into=own)
            if to == PILE:
                own.stack(card, _SHOWN)
        self._tell(deed, "buys {}" if deed.clause.verb == "buy" else "gains {}", cards, SUPPLY)

    def do_buy(self, deed: Deed) -> None:
        self.deck(deed.who)  # It may refuse, which must come before anything is paid.
        for cost in self._cost(deed.picked[0]) if deed.picked[0] != NONE else ():
            self.change(deed.who, cost.what, -(cost.number or 0))
        self.do_take(deed)

    def do_look(self, deed: Deed) -> None:
        cards = self._peek(deed, _ASIDE)
        self.ctx.say(
            f"{deed.who} looks at the top {counted(len(cards), 'card')} of {deed.clause.deck or 'their deck'}."
        )
        self.ctx.whisper(self._seat(deed.who), f"From the top: {', '.join(cards) or 'nothing'}.")

    def do_reveal(self, deed: Deed) -> None:
        if deed.clause.source == HAND:
            self._tell(deed, "reveals a hand of {}", self.deck(deed.who).cards(self._source(deed)), _SHOWN)
        else:
            self.ctx.say(f"{deed.who} reveals, from the top: {', '.join(self._peek(deed, _SHOWN)) or 'nothing'}.")

    def do_shuffle(self, deed: Deed) -> None:
        source = deed.clause.source
        self.deck(deed.who, deed.clause.deck).reshuffle(PILE, self._source(deed))
        added = "" if source == DECK else f"their {source} into "
        self.ctx.say(f"{deed.who} shuffles {added}{deed.clause.deck or 'their deck'}.")

    def _card_question(self, deed: Deed) -> Question | None:
        clause, seat = deed.clause, self._seat(deed.who)
        if clause.verb in ("take", "buy"):
            offered = self._on_offer(deed)
            if clause.verb == "take" and len(offered) < 2:
                return None
            verb, offered = ("buy", [*offered, NONE]) if clause.verb == "buy" else ("gain", offered)
            return Question("", f"Which card does {deed.who} {verb}?", offered, by=seat)
        if clause.verb not in _MOVES or clause.how not in ("", "up to", "down to"):
            return None
        cards, count, secret = self._matching(deed), self._count(deed), is_secret(self._source(deed))
        is_forced = clause.how != "up to" and (count >= len(cards) or (not secret and len(set(cards)) == 1))
        # To skip the question would tell everyone what a hidden hand lacks.
        is_telling = secret and clause.what and self.deck(deed.who).count(self._source(deed))
        if (is_forced or not cards or not count) and not is_telling:
            return None
        copies = [(card, copy) for card, held in Counter(cards).items() for copy in range(1, min(held, count) + 1)]
        options = {
            f"{card}{_COPY}{copy}": card if copy == 1 else f"{card} ({copy})" for card, copy in copies[: MAX_PICKS - 1]
        }
        options |= {NONE: NONE} if clause.how == "up to" or not options else {}
        picks = None if count < 2 else (1 if clause.how == "up to" else count, count)
        how_many = f"{'up to ' * (clause.how == 'up to')}{counted(count, 'card')}" if count < 99 else "any cards"
        prompt = f"{deed.who} picks {how_many} to {'move' if clause.verb == 'put' else clause.verb}."
        return Question("", prompt, options, by=seat, picks=picks, secret=secret)

    def _has_cards(self, deed: Deed) -> bool:
        return len(self._matching(deed)) >= self._count(deed)

    def _move(self, deed: Deed) -> list[str]:
        clause, deck = deed.clause, self.deck(deed.who, deed.clause.deck)
        source, to = self._source(deed), self.place(deed.who, clause.to)
        into = deck if to in (DISCARD, REMOVED) or not clause.deck else self._holding(deed.who, deck)
        via = _ASIDE if is_secret(source) else _SHOWN
        if clause.how == "top" or (clause.how == "random" and not clause.what):
            cards = deck.draw(via if to == PILE else to, deed.amount, source=source, into=into)
        elif clause.how == "random":
            raise Refusal("I cannot pick at random among only some of the cards.")
        else:
            picked = [card.partition(_COPY)[0] for card in deed.picked if card != NONE]
            cards = picked if deed.picked else self._matching(deed)[: self._count(deed)]
            if Counter(cards) - Counter(deck.cards(source)):
                raise Refusal("Those cards have moved since they were picked.")
            for card in cards:
                deck.move(card, source, via if to == PILE else to)
        for card in cards if to == PILE else ():
            into.stack(card, via)
        return cards

    def _holding(self, who: str, deck: Deck) -> Deck:
        """A card of a shared deck joins the player's own, if they have one."""
        seat = self._seat(who)
        return next((each.of(seat) for each in self.decks().values() if seat in each.owners), deck)

    def _source(self, deed: Deed) -> str:
        if deed.clause.how != "this":
            return self.place(deed.who, deed.clause.source)
        for place in (self.place(deed.who, each) for each in (IN_PLAY, HAND, DISCARDS)):
            if deed.card in self.deck(deed.who).cards(place):
                return place
        raise Refusal("I cannot tell where this card is.")

    def _matching(self, deed: Deed) -> list[str]:
        cards = self.deck(deed.who, deed.clause.deck).cards(self._source(deed))
        if deed.clause.how == "this":
            return [deed.card]
        return [card for card in cards if not deed.what or self.is_a(card, deed.what)]

    def _count(self, deed: Deed) -> int:
        if deed.clause.how not in ("all", "down to"):
            return deed.amount
        return max(len(self._matching(deed)) - deed.amount, 0)

    def _supply(self, deed: Deed) -> Deck:
        stocked = [deck for name, deck in self.decks().items() if deck.supply and deed.clause.deck in ("", name)]
        if len(stocked) != 1:
            raise Refusal("I cannot tell which supply of cards is meant.")
        return stocked[0]

    def _on_offer(self, deed: Deed) -> list[str]:
        cards = [card for card, left in self._supply(deed).supply.items() if left]
        cards = [card for card in cards if not deed.what or self.is_a(card, deed.what)]
        if deed.clause.verb == "buy":
            return [
                c for c in cards if all(self.value(deed.who, each.what) >= (each.number or 0) for each in self._cost(c))
            ]
        return [card for card in cards if deed.clause.limit is None or self._figure(card) <= deed.clause.limit]

    def _cost(self, card: str) -> tuple[Clause, ...]:
        costs = self.ctx.read_effect(f"pay {self.price(card)}").clauses
        if not costs or any(cost.verb != "pay" or cost.number is None for cost in costs):
            raise Refusal(f"I cannot tell what {card} is paid with.")
        return costs

    def _figure(self, card: str) -> int:
        price = self.price(card)
        return int(price) if price.isdecimal() else sum(cost.number or 0 for cost in self._cost(card))

    def _peek(self, deed: Deed, place: str) -> list[str]:
        deck = self.deck(deed.who, deed.clause.deck)
        if self.ctx._tx.layouts[deck.name].face_up:
            raise Refusal("I cannot look into a deck that lies face up.")
        cards = deck.draw(place, deed.amount)
        for card in reversed(cards):
            deck.stack(card, place)
        return cards

    def _tell(self, deed: Deed, words: str, cards: list[str], *places: str) -> None:
        is_hidden = bool(cards) and all(map(is_secret, places))
        told = f"{deed.who} {words.format(counted(len(cards), 'card') if is_hidden else tally(cards) or 'nothing')}."
        self.ctx.say(self.ctx.recap(told) if cards and deed.clause.verb in ("destroy", "take", "buy") else told)
        if is_hidden and deed.clause.to == HAND:
            self.ctx.whisper(self._seat(deed.who), f"You get {tally(cards)}.")

    def _entered(self, card: str) -> list[Card]:
        return self.ctx.cards.called(card)

    def _seat(self, who: str) -> Seat:
        if len(seats := self.seats(who)) != 1:
            raise Refusal(f"That takes one player's cards, and {who} has none.")
        return seats[0]
