"""What the verbs for cards do to the core's decks. A card is named only if it leaves or joins an open place."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from rollkeep.engine.cards.library import CardLibrary
from rollkeep.engine.effects.people import Deed, People, S
from rollkeep.model.cards import Card
from rollkeep.model.effects.clauses import BACK, BOTTOM, COUNTED, DECK, DISCARDS, HAND, IN_PLAY, REST, THEM, Clause
from rollkeep.model.effects.lasting import Recalled
from rollkeep.model.effects.vocabulary import firsts
from rollkeep.model.names import fold
from rollkeep.model.open_questions import MAX_PICKS
from rollkeep.model.questions import Question
from rollkeep.model.text import counted, tally
from rollkeep.model.values import Seat
from rollkeep_tables.decks import DISCARD, PILE, PLAY, REMOVED, SUPPLY, Deck, face_down, hand, is_secret
from rollkeep_tables.errors import Refusal

NONE = "No card"
_ASIDE, _SHOWN, _COPY = face_down("looked at"), "revealed", "\n"
_ASKED_AS = {"put": "move", "look": "use"}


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

    def is_played_when_bought(self, deck: str) -> bool:
        """In a `plain` game, whether **Buy a card** plays and discards a card of this deck. If not, it is kept."""
        return False

    def figure(self, card: str, name: str) -> int:
        """A card's cost, or one of its `figures`. Refused if the library does not have it."""
        if name == "cost":
            price = self.price(card)
            return int(price) if price.isdecimal() else sum(cost.number or 0 for cost in self._cost(card))
        if found := [str(each.fields[name]) for each in self._entered(card) if str(each.fields.get(name)).isdecimal()]:
            return int(found[0])
        raise Refusal(f"The library does not have the {name} of {card}.")

    def cards_of(self, deed: Deed) -> list[str]:
        """Those that a deed is done to, unless they are drawn blind."""
        if deed.picked:
            return [card.partition(_COPY)[0] for card in deed.picked if card != NONE]
        return self._matching(deed)[: self._count(deed)]

    def do_draw(self, deed: Deed) -> None:
        self._tell(deed, "draws {}", self._move(deed), PILE, self.place(deed.who, HAND))

    def do_discard(self, deed: Deed) -> None:
        self._tell(deed, "discards {}", self._move(deed), DISCARD)

    def do_destroy(self, deed: Deed) -> None:
        self._tell(deed, "destroys {}", self._move(deed), REMOVED)

    def do_put(self, deed: Deed) -> None:
        source, to = self._source(deed), deed.clause.to
        where = {DECK: "on their deck", BOTTOM: "under their deck", IN_PLAY: "into play"}.get(to, f"into their {to}")
        self._tell(deed, f"puts {{}} {where}", self._move(deed), source, self._destination(deed))

    def do_take(self, deed: Deed) -> None:
        """Gain cards from the supply."""
        supply, own, to = self._supply(deed), self.deck(deed.who), self.place(deed.who, deed.clause.to)
        names = deed.picked or self._on_offer(deed)[:1]
        cards = [card for card in names if card != NONE for _ in range(min(deed.amount, supply.supply.get(card, 0)))]
        for card in cards:
            supply.move(card, SUPPLY, _SHOWN if to == PILE else to, into=own)
            if to == PILE:
                own.stack(card, _SHOWN)
        self._remember(deed.who, Recalled(len(cards), tuple(cards), deed.clause.to, depth=len(cards) * (to == PILE)))
        self._tell(deed, "buys {}" if deed.clause.verb == "buy" else "gains {}", cards, SUPPLY)

    def do_buy(self, deed: Deed) -> None:
        self.deck(deed.who)  # It may refuse, which must come before anything is paid.
        for cost in self._cost(deed.picked[0]) if deed.picked[0] != NONE else ():
            self.spend(deed.who, cost.what, cost.number or 0)
        self.do_take(deed)

    def do_look(self, deed: Deed) -> None:
        """Or choose cards, for the next clause to speak of."""
        cards = self._show(deed, _ASIDE)
        if deed.clause.how == "top":
            deck = deed.clause.deck or "their deck"
            self.ctx.say(f"{deed.who} looks at the top {counted(len(cards), 'card')} of {deck}.")
            self.ctx.whisper(self._seat(deed.who), f"From the top: {', '.join(cards) or 'nothing'}.")
        elif deed.by != deed.who:
            self.ctx.say(f"{deed.by} looks at {deed.who}'s hand.")
            self.ctx.whisper(self._seat(deed.by), f"{deed.who} holds {tally(cards) or 'nothing'}.")
        else:
            self._tell(
                deed, "looks through {}" if deed.clause.how == "all" else "chooses {}", cards, self._source(deed)
            )

    def do_reveal(self, deed: Deed) -> None:
        cards = self._show(deed, _SHOWN)
        if deed.clause.source == DECK:
            self.ctx.say(f"{deed.who} reveals, from the top: {', '.join(cards) or 'nothing'}.")
        else:
            is_whole = deed.clause == Clause("reveal", how="all", source=HAND)
            self._tell(deed, "reveals a hand of {}" if is_whole else "reveals {}", cards, _SHOWN)

    def do_shuffle(self, deed: Deed) -> None:
        source = deed.clause.source
        self.deck(deed.who, deed.clause.deck).reshuffle(PILE, self._source(deed))
        added = "" if source == DECK else f"their {source} into "
        self.ctx.say(f"{deed.who} shuffles {added}{deed.clause.deck or 'their deck'}.")

    def _card_question(self, deed: Deed) -> Question | None:
        clause, seat = deed.clause, self._seat(deed.by if deed.clause.who else deed.who)
        if clause.verb in ("take", "buy"):
            offered = self._on_offer(deed)
            if clause.verb == "take" and len(offered) < 2:
                return None
            verb, offered = ("buy", [*offered, NONE]) if clause.verb == "buy" else ("gain", offered)
            return Question("", f"Which card does {deed.who} {verb}?", offered, by=seat, says=f"{deed.who} picks {{}}.")
        if clause.verb == "shuffle" or clause.how not in ("", "up to", "down to"):
            return None
        cards, count, secret = self._matching(deed), self._count(deed), self._is_hidden(deed)
        is_forced = clause.how != "up to" and (count >= len(cards) or (not secret and len(set(cards)) == 1))
        # To skip the question would tell everyone what a hidden hand lacks.
        is_telling = secret and clause.is_narrowed and self._cards_at(deed)
        if (is_forced or not cards or not count) and not is_telling:
            return None
        copies = [(card, copy) for card, held in Counter(cards).items() for copy in range(1, min(held, count) + 1)]
        options = {
            f"{card}{_COPY}{copy}": card if copy == 1 else f"{card} ({copy})" for card, copy in copies[: MAX_PICKS - 1]
        }
        options |= {NONE: NONE} if clause.how == "up to" or not options else {}
        picks = None if count < 2 else (1 if clause.how == "up to" else count, count)
        how_many = f"{'up to ' * (clause.how == 'up to')}{counted(count, 'card')}" if count < 99 else "any cards"
        picker = f"{deed.by} picks for {deed.who}" if clause.who else f"{deed.who} picks"
        prompt = f"{picker} {how_many} to {_ASKED_AS.get(clause.verb, clause.verb)}."
        return Question("", prompt, options, by=seat, picks=picks, secret=secret, says=f"{picker} {{}}.")

    def _has_cards(self, deed: Deed) -> bool:
        return len(self._matching(deed)) >= max(self._count(deed), 1)

    def _move(self, deed: Deed) -> list[str]:
        clause, deck, name = deed.clause, self._deck_of(deed), self._deck_name(deed)
        source, to = self._source(deed), self._destination(deed)
        own = self._holding(deed.who, deck) if name else deck
        if clause.verb == "put" and to in (PILE, DISCARD) and own.name != deck.name and clause.deck != BACK:
            raise Refusal("I cannot tell which deck those cards go to.")
        into = deck if to in (DISCARD, REMOVED) or source == to else own
        via, left = _ASIDE if self._is_hidden(deed) else _SHOWN, []
        if clause.how == "top" or (clause.how == "random" and not clause.is_narrowed):
            cards = deck.draw(via if to == PILE else to, deed.amount, source=source, into=into)
        elif clause.how == "random":
            raise Refusal("I cannot pick at random among only some of the cards.")
        else:
            cards = self._in_order(deed, self.cards_of(deed))
            if source == PILE and clause.source != DECK:  # By name alone, a copy from lower down might be taken.
                source, left = f"{via} first", self._peek(deck, self._recall(deed.who).depth, via)
            if Counter(cards) - Counter(left or deck.cards(source)):
                raise Refusal("Those cards have moved since they were picked.")
            deck.draw(source, len(left))
            for card in cards:
                deck.move(card, source, via if to == PILE else to, into=into)
            left = _without(left, cards)
            for card in reversed(left):
                deck.stack(card, source)
        is_on_top = clause.to == DECK
        for card in (cards[::-1] if is_on_top else cards) if to == PILE else ():
            into.stack(card, via, bottom=not is_on_top)
        depth = len(left) + len(cards) * is_on_top
        self._note(
            deed, Recalled(len(cards), tuple(cards), clause.to, name * (into is deck), depth, open=via == _SHOWN)
        )
        return cards

    def _show(self, deed: Deed, via: str) -> list[str]:
        """The cards stay where they are."""
        clause, name = deed.clause, self._deck_name(deed)
        if clause.source != DECK:
            cards = self.cards_of(deed)
            was = self._recall(deed.who) if clause.source in (THEM, REST) else Recalled(0, place=self._place_of(deed))
            place = DECK if clause.source == REST or was.place == REST else was.place
            self._note(deed, replace(was, number=len(cards), cards=tuple(cards), place=place))
            return cards
        seen = self._peek(self._deck_of(deed), deed.amount, via, clause)
        cards = [card for card in seen if self._fits(card, clause.what, clause.but)]
        place, rest = (DECK, _without(seen, cards)) if clause.how == "until" else (REST, seen)
        self._remember(deed.who, Recalled(len(seen), tuple(cards), place, name, len(seen), tuple(rest), via == _SHOWN))
        return seen

    def _note(self, deed: Deed, done: Recalled) -> None:
        """Of the cards that were looked at, those that are passed over are the rest."""
        if deed.clause.source in (THEM, REST) and (was := self._recall(deed.who)).depth:
            is_of_rest = deed.clause.source == REST or was.place == REST
            rest = _without(was.rest, done.cards) if is_of_rest else [*was.rest, *_without(was.cards, done.cards)]
            depth = done.depth if self._source(deed) == PILE else done.depth + was.depth
            done = replace(done, rest=tuple(rest), depth=depth, deck=was.deck, open=was.open)
        self._remember(deed.who, done)

    def _in_order(self, deed: Deed, cards: list[str]) -> list[str]:
        """From the top down. A hidden order is asked for even among cards that are alike."""
        placed: list[str] = []
        while deed.clause.ordered and len(left := _without(cards, placed)) > 1:
            prompt = f"{deed.who} picks which card lies {'next' if placed else 'uppermost'}."
            by, secret = self._seat(deed.who), self._is_hidden(deed)
            placed.append(self.ctx.choose(f"order {len(placed)}", prompt, sorted({*left}), by=by, secret=secret))
        return placed + _without(cards, placed)

    def _holding(self, who: str, deck: Deck) -> Deck:
        """A card of a shared deck joins the player's own, if they have one."""
        seat = self._seat(who)
        return next((each.of(seat) for each in self.decks().values() if seat in each.owners), deck)

    def _deck_name(self, deed: Deed) -> str:
        return self._recall(deed.who).deck if deed.clause.source in (THEM, REST) else deed.clause.deck

    def _deck_of(self, deed: Deed) -> Deck:
        return self.deck(deed.who, self._deck_name(deed))

    def _place_of(self, deed: Deed) -> str:
        """Where its cards are, in the language's word."""
        source = self._recall(deed.who).place if deed.clause.source == THEM else deed.clause.source
        if deed.clause.how != "this":
            return DECK if source == REST else source
        for place in (source,) if source else (IN_PLAY, HAND, DISCARDS):
            if deed.card in self.deck(deed.who).cards(self.place(deed.who, place)):
                return place
        raise Refusal("I cannot tell where this card is.")

    def _source(self, deed: Deed) -> str:
        return self.place(deed.who, self._place_of(deed))

    def _destination(self, deed: Deed) -> str:
        return self.place(deed.who, DECK if deed.clause.to == BOTTOM else deed.clause.to)

    def _is_hidden(self, deed: Deed) -> bool:
        return is_secret(self._source(deed)) and not (
            deed.clause.source in (THEM, REST) and self._recall(deed.who).open
        )

    def _cards_at(self, deed: Deed) -> Sequence[str]:
        if deed.clause.source in (THEM, REST):
            return self._recall(deed.who).cards if deed.clause.source == THEM else self._recall(deed.who).rest
        cards = self._deck_of(deed).cards(self._source(deed))
        return [deed.card] if deed.clause.how == "this" else cards

    def _matching(self, deed: Deed) -> list[str]:
        clause = deed.clause
        return [c for c in self._cards_at(deed) if self._fits(c, clause.what, clause.but) and self._is_priced(c, deed)]

    def _fits(self, card: str, types: str, but: str = "") -> bool:
        return (not types or any(self.is_a(card, each) for each in types.split("|"))) and not (
            but and self.is_a(card, but)
        )

    def _is_priced(self, card: str, deed: Deed) -> bool:
        if (limit := deed.clause.limit) is None:
            return True
        if deed.clause.price.endswith("more"):
            if not self._recall(deed.who).cards:
                return False
            limit += self._worth(deed.who, "its cost")
        cost = self.figure(card, "cost")
        return cost == limit if deed.clause.price.startswith("exactly") else cost <= limit

    def _worth(self, who: str, name: str) -> int:
        if name.startswith("its ") and " / " not in name:
            if (cards := self._recall(who).cards)[1:]:
                raise Refusal("I cannot tell which of those cards is meant.")
            return self.figure(cards[0], name.removeprefix("its ")) if cards else 0
        found = COUNTED.fullmatch(name)
        if not found or name.startswith("half ") or name == "cards in hand" or name in firsts(self.words.values):
            return super()._worth(who, name)
        places = [HAND, DECK, DISCARDS, IN_PLAY] if found[2] == "you own" else re.findall("^in (.+)", found[2])
        held = [card for place in places for card in self.deck(who).cards(self.place(who, place))]
        types = re.sub("^other( |$)", "", found[1] or "")
        fitting = [card for card in (held if places else self._recall(who).cards) if self._fits(card, types)]
        has_this = types != (found[1] or "") and self._stored_play.get("card") in fitting
        if has_this and places != [IN_PLAY]:
            raise Refusal("I cannot tell whether this card is among those.")
        return len(fitting) - has_this

    def _count(self, deed: Deed) -> int:
        if deed.clause.how not in ("all", "down to"):
            return deed.amount
        return max(len(self._matching(deed)) - deed.amount * (deed.clause.how != "all"), 0)

    def _supply(self, deed: Deed) -> Deck:
        stocked = [deck for name, deck in self.decks().items() if deck.supply and deed.clause.deck in ("", name)]
        if len(stocked) != 1:
            raise Refusal("I cannot tell which supply of cards is meant.")
        return stocked[0]

    def _on_offer(self, deed: Deed) -> list[str]:
        clause, supply = deed.clause, self._supply(deed).supply
        copied = None if clause.how != "copy" else self._recall(deed.who).cards if clause.source else (deed.card,)
        piles = [c for c in supply if (self._fits(c, clause.what, clause.but) if copied is None else c in copied)]
        if not piles and (copied or clause.what):
            raise Refusal("The supply has no pile of such cards.")
        cards = [card for card in piles if supply[card]]
        if deed.clause.verb == "buy":
            return [
                c for c in cards if all(self.value(deed.who, each.what) >= (each.number or 0) for each in self._cost(c))
            ]
        return [card for card in cards if self._is_priced(card, deed)]

    def _cost(self, card: str) -> tuple[Clause, ...]:
        costs = self.ctx.read_effect(f"pay {self.price(card)}").clauses
        if not costs or any(cost.verb != "pay" or cost.number is None for cost in costs):
            raise Refusal(f"I cannot tell what {card} is paid with.")
        return costs

    def _peek(self, deck: Deck, count: int, place: str, wanted: Clause | None = None) -> list[str]:
        """The top cards, as far as the last of so many that are `wanted`."""
        if self.ctx._tx.layouts[deck.name].face_up:
            raise Refusal("I cannot look into a deck that lies face up.")
        cards: list[str] = []
        while count > 0 and (drawn := deck.draw(place)):
            cards += drawn
            count -= not wanted or self._fits(drawn[0], wanted.what, wanted.but)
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
        return self._library(card).called(card)

    def _library(self, card: str) -> CardLibrary:
        return self.ctx.cards

    def _seat(self, who: str) -> Seat:
        if len(seats := self.seats(who)) != 1:
            raise Refusal(f"That takes one player's cards, and {who} has none.")
        return seats[0]


def _without(cards: Sequence[str], gone: Sequence[str]) -> list[str]:
    """In their order."""
    left = list(cards)
    for card in gone:
        if card in left:
            left.remove(card)
    return left
