"""What the verbs mean in such a game: markets that refill, cards that are played, places that do something."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import cast

from rollkeep.api import (
    DISCARD,
    PARTY,
    PLAY,
    SUPPLY,
    Clause,
    Deck,
    Deed,
    Effects,
    Map,
    Question,
    Refusal,
    Result,
    Seat,
    Vocabulary,
    hand,
    heeds,
    listed,
    tally,
    words_on,
)
from rollkeep.data_expansions.rules import fights, rows
from rollkeep.data_expansions.rules.pieces import is_ours, refill_markets
from rollkeep.data_expansions.rules.state import Ctx, DataExpansion, State, game_of, is_under_way
from rollkeep.data_expansions.rules.words import PLAY_A_CARD, ROUND, counter_called, read_price

NO_CARD = "No card"
MOST_THROWN = 50
_TERM = re.compile(r"(?P<number>\d+)|(?P<dice>\d*)d\d+|\{(?P<name>[^{}]+)\}")


class GameEffects(Effects[State]):
    def __init__(self, ctx: Ctx) -> None:
        super().__init__(ctx)
        self.game, self.words = game_of(ctx), cast(DataExpansion, ctx.expansion).words

    def vocabulary(self, text: str = "") -> Vocabulary:
        """Only the names come from the campaign, so that what a check says of a sentence holds in play."""
        return replace(self.words, names=tuple(filter(str.isprintable, (*self.players(), *self.foes(PARTY)))))

    # Who is who

    def players(self) -> list[str]:
        return list(self.ctx.state.heroes.values()) if is_under_way(self.ctx) else super().players()

    def seats(self, who: str) -> list[Seat]:
        """Anyone may answer for a player whom the game has gone on without."""
        if who == PARTY or not is_under_way(self.ctx):
            return super().seats(who)
        return [seat for seat, hero in self.ctx.state.heroes.items() if hero == who]

    def is_shared(self, counter: str) -> bool:
        return counter in self.game.party

    def value(self, who: str, name: str) -> int:
        is_round = name == ROUND and name not in (*self.game.party, *self.game.each)
        return self.ctx.state.round if is_round else super().value(who, name)

    # What can be paid for

    def why_unpaid(self, clauses: Iterable[Clause], who: str) -> str:
        """Why these cannot be done in full, or "". What they are sure to gain on the way counts, and luck does not."""
        moved, has_drawn = Counter[str](), False
        for clause in self._flattened(clauses):
            is_cards = clause.verb in ("discard", PLAY_A_CARD)
            if not (is_cards and has_drawn) and (why := self._shortfall(clause, who, moved)):
                return why
            has_drawn |= clause.verb in ("draw", "put", "take")
            if sign := {"gain": 1, "pay": -1, "lose": -1}.get(clause.verb):
                moved[clause.what] += sign * self._sure_amount(clause, who)
                moved[clause.what] = max(moved[clause.what], -max(self.value(who, clause.what), 0))
        return ""

    def _sure_amount(self, clause: Clause, who: str) -> int:
        """The least that it can come to, where it is a sum of numbers, dice and counters."""
        terms = [_TERM.fullmatch(term) for term in clause.amount.split("+")]
        known = {*self.game.party, *self.game.each}
        return sum(
            int(term["number"] or term["dice"] or 1) if not term["name"] else self.value(who, term["name"])
            for term in terms
            if term and (not term["name"] or term["name"] in known)
        ) * all(terms)

    def _flattened(self, clauses: Iterable[Clause]) -> Iterator[Clause]:
        """Those that the doer or the party does. In "Lose 2 Health to gain…", the loss is a price."""
        for clause in clauses:
            if clause.verb == "each":
                yield from (part for part in clause.parts if clause.who == PARTY and self.is_shared(part.what))
            elif clause.verb == "all":
                yield from self._flattened(clause.parts)
            elif clause.verb == "try" and not clause.otherwise:
                yield from (replace(part, verb="pay") if part.verb == "lose" else part for part in clause.parts)
                yield from self._flattened(clause.then)
            else:
                yield clause

    def _shortfall(self, clause: Clause, who: str, moved: Counter[str]) -> str:
        price = self._sure_amount(clause, who) if clause.verb == "pay" else 0
        if price and price > (held := self.value(who, clause.what) + moved[clause.what]):
            title = {**self.game.party, **self.game.each}[clause.what].title
            return f"That is paid in {title}. It takes {price}, and {who} has {max(held, 0)}."
        if clause.verb == "buy" and not self._for_sale(who, clause.deck, moved):
            return f"{who} cannot pay for any card in the market."
        if clause.verb == PLAY_A_CARD and not self._hand(who):
            return f"{who} has no card to play."
        if clause.verb == "discard" and not clause.is_narrowed and not self.can_do([clause], who):
            return f"{who} has too few cards to discard."  # Which cards they hold is nobody else's to infer.
        if clause.verb == "choose":
            whys = [self.why_unpaid(option.parts, who) for option in clause.parts]
            return next(filter(None, whys)) if whys.count("") < (clause.number or 1) and any(whys) else ""
        return ""

    # Questions

    def question(self, deed: Deed) -> Question | None:
        who, by = deed.who, self.seats(deed.by)
        if deed.clause.verb == "buy":
            cards = {card: f"{card} ({self.price(card)})" for card in self._for_sale(who, deed.clause.deck, Counter())}
            prompt, options = f"Which card does {who} buy?", {**cards, NO_CARD: NO_CARD}
            return Question("", prompt, options, by=by, harmless=NO_CARD, picture="market") if cards else None
        if deed.clause.verb == PLAY_A_CARD:
            held = self._hand(who)
            playable = [
                card for card in held if not self.why_unpaid(self.ctx.read_effect(self.text(card)).clauses, who)
            ]
            prompt = f"Which card does {who} play?"
            asked = Question("", prompt, [*playable, NO_CARD], by=by, secret=True, harmless=NO_CARD, picture="hand")
            return asked if held else None
        question = super().question(deed)
        return replace(question, picture="map") if question and deed.clause.verb == "move" else question

    # Cards

    def deck(self, who: str, name: str = "") -> Deck:
        return super().deck(who, name or self.game.hand_deck)

    def field(self, card: str, name: str) -> str:
        return next((str(each.fields[name]) for each in self.ctx.cards.called(card) if name in each.fields), "")

    def text(self, card: str) -> str:
        """As it is played, which a rewording changes."""
        return next(map(words_on, self.ctx.cards.called(card)), "")

    def is_played_when_bought(self, deck: str) -> bool:
        return is_ours(self.ctx, deck) and deck in self.game.decks and not self.game.decks[deck].keep

    @heeds("cards")
    def do_draw(self, deed: Deed) -> None:
        """An event is turned up and played, since it would otherwise lie in a hand to no purpose."""
        name = self.deck(deed.who, deed.clause.deck).name.rpartition("/")[2]
        if name not in self.game.event_decks or deed.clause.how != "top":
            super().do_draw(deed)
            return
        cards = self._move(replace(deed, clause=replace(deed.clause, to="discard pile")))
        self.ctx.say(self.ctx.recap(f"{deed.who} draws {tally(cards) or 'nothing'}."))
        for card in cards:
            self._play_card(card, deed.who)

    @heeds("deck")
    def do_buy(self, deed: Deed) -> None:
        who, (card,) = deed.who, deed.picked or (NO_CARD,)
        if card == NO_CARD:
            self.ctx.say(f"{who} buys nothing.")
            return
        if not (name := self._for_sale(who, deed.clause.deck, Counter()).get(card)):
            raise Refusal(f"{who} cannot buy {card} any more.")
        market = self.ctx.deck(name)
        own = self.deck(who, self.game.hand_deck or name) if self.game.decks[name].keep else None
        for counter, amount in (self._price(card) or {}).items():
            self.spend(who, counter, amount)
        self.ctx.say(self.ctx.recap(f"{who} buys {card}."))
        if own is None:
            market.move(card, SUPPLY, DISCARD)
            self._play_card(card, who)
        else:
            market.move(card, SUPPLY, DISCARD if own.owner else hand(self.seats(who)[0]), into=own)
        self._refill()

    @heeds("cards")
    def do_take(self, deed: Deed) -> None:
        super().do_take(deed)
        self._refill()

    def do_play_a_card(self, deed: Deed) -> None:
        """It stays out until the turn ends, so that it cannot draw itself again."""
        who, (card,) = deed.who, deed.picked or (NO_CARD,)
        if card not in (held := self._hand(who)):
            self.ctx.say(f"{who} plays no card.")
            return
        held[card].move(card, hand(self.seats(who)[0]), PLAY if is_under_way(self.ctx) else DISCARD)
        self.ctx.say(self.ctx.recap(f"{who} plays {card}."))
        self._play_card(card, who)

    def _play_card(self, name: str, who: str) -> None:
        for card in self.ctx.cards.called(name)[:1]:
            self.ctx.cards.show(name)
            self.ctx.play_effect(card=card, hero=who)

    def _refill(self) -> None:
        if cards := refill_markets(self.ctx):
            self.ctx.changed(f"New in the market: {tally(cards)}")

    def _price(self, card: str) -> dict[str, int] | None:
        return read_price(self.field(card, "cost"), {**self.game.party, **self.game.each})

    def _for_sale(self, who: str, market: str, moved: Counter[str]) -> dict[str, str]:
        """The cards that this player can pay for, each with its deck."""
        names = [name for name in self.game.decks if market in ("", name) and name in self.ctx.decks]
        cards = {card: name for name in names for card in self.ctx.deck(name).cards(SUPPLY)}
        return {
            card: name
            for card, name in cards.items()
            if (price := self._price(card)) is not None
            if all(amount <= self.value(who, counter) + moved[counter] for counter, amount in price.items())
        }

    def _hand(self, who: str) -> dict[str, Deck]:
        """Each card that they hold, with its deck."""
        decks = [self.deck(who, name) for name in self.ctx.decks if self.seats(who)]
        return {card: deck for deck in decks for card in deck.cards(hand(self.seats(who)[0]))}

    # Tables, dice, the map and fights

    def do_table(self, deed: Deed) -> None:
        if deed.what not in self.tables():  # A lasting effect may be older than this version.
            raise Refusal(f"There is no table {deed.what} any more.")
        super().do_table(deed)

    def rolled(self, deed: Deed, title: str, results: Sequence[Result]) -> None:
        """The die's own line has named the result already."""
        for result in results:
            self.ctx.recap(f"{'The party' if deed.who == PARTY else deed.who}: {result.text}")
            rows.tell(self.ctx, result, deed.who, self.seats(deed.who))

    def do_throw(self, deed: Deed) -> None:
        """A symbol that is named like a counter is gained."""
        if not deed.amount:
            return
        if deed.amount > MOST_THROWN:
            raise Refusal(f"I throw at most {MOST_THROWN} dice at a time.")
        rolled = self.ctx.roll_pool(f"{deed.amount} {deed.what}")
        self.ctx.say(f"{deed.who} throws {rolled}.")
        counters = {**self.game.party, **self.game.each}
        for symbol, count in rolled.totals.items():
            if counter := counter_called(symbol, counters):
                self.change(deed.who, counter.name, count)

    def map(self) -> Map | None:
        return self.ctx.map(self.game.walked_map) if self.game.walked_map in self.ctx.maps else None

    @heeds("how")
    def do_move(self, deed: Deed) -> None:
        if (board := self.map()) is None or (cell := deed.picked[0]) not in board.cells:
            self.ctx.say(f"{deed.who} stays.")
            return
        super().do_move(deed)
        board.reveal([cell, *board.neighbours(cell)])
        rule, explored = self.game.maps[self.game.walked_map], self.ctx.state.explored
        self.ctx.say(self.ctx.recap(f"{deed.who} goes to {cell}."))
        for words in filter(None, (rule.enter.get(cell), None if cell in explored else rule.explore.get(cell))):
            self.ctx.note(f"{cell}: {words}")
            self.ctx.play_effect(words, hero=deed.who)
        explored += {cell} - {*explored} if cell in rule.explore else ()

    def do_fight(self, deed: Deed) -> None:
        heroes = self.players() if deed.who == PARTY else [deed.who]
        fights.meet(self.ctx, heroes, deed.what, self.field(deed.what, "health"))

    def do_flee(self, deed: Deed) -> None:
        if self.ctx.in_fight and (fleeing := [each for each in self.ctx.fight.fighters if each.name == deed.who]):
            self.ctx.fight.remove(fleeing[0])
            self.ctx.say(self.ctx.recap(f"{listed(fleeing)} flees."))
