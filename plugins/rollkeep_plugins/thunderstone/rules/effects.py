"""What the words on a card do to the turn's sums and the players' decks."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from rollkeep.api import (
    DISCARD,
    REMOVED,
    Action,
    Deck,
    Deed,
    Effects,
    Question,
    Refusal,
    Seat,
    Vocabulary,
    heeds,
    tally,
    worded,
)
from rollkeep_plugins.thunderstone import card_kinds
from rollkeep_plugins.thunderstone.card_text import EACH_HERO, STRONGEST, WORDS
from rollkeep_plugins.thunderstone.rules import abilities, battle, decks, hall, totals
from rollkeep_plugins.thunderstone.state import Ctx, State

_NOT_UP = "You can move monsters only on your own turn, once you are in the village or the dungeon."
_NO_FIGHT = "You have one fight on your own turn in the dungeon, and none at any other time. /play shows what is left."
_ALL = "Each hero"
_IN_TURN = {"gold": "gold", "attack": "attack", "light": "light", "purchases": "buys"}


class ThunderstoneEffects(Effects[State]):
    words = WORDS

    def vocabulary(self, text: str = "") -> Vocabulary:
        """Before the deal, any card of the box may be named."""
        library, village = self.ctx.cards, self.decks().get("village")
        names = village.supply if village else (*library.names(card_kinds.HERO), *library.names(card_kinds.VILLAGE))
        return replace(WORDS, cards=(*WORDS.cards, *names))

    def players(self) -> list[str]:
        return list(map(str, self.ctx.state.playing))

    def seats(self, who: str) -> list[Seat]:
        return [seat for seat in self.ctx.state.playing if str(seat) == who]

    def decks(self) -> dict[str, Deck]:
        return {"village": decks.village(self.ctx)} if self.ctx.state.order else {}

    def deck(self, who: str, name: str = "") -> Deck:
        return decks.own(self.ctx, self._player(who))

    def place(self, who: str, place: str) -> str:
        return decks.hand_place(self.ctx, self._player(who)) if place == "hand" else super().place(who, place)

    def is_a(self, card: str, what: str) -> bool:
        known = card_kinds.card(self.ctx, card)
        if what == STRONGEST:
            party = self._party()
            return (card, max((strength for _, strength in party), default=0)) in party
        if what == "weapon" and card_kinds.missing(known, ["weight"]):
            raise Refusal("I cannot tell which of those cards are weapons.")
        return totals.is_weapon(known) if what == "weapon" else what in (card, known.kind.name)

    def value(self, who: str, name: str) -> int:
        seat = self._player(who)
        if name == "xp":
            return self.ctx.state.xp[seat]
        if name == "cards in hand":
            return super().value(who, name)
        self._require_up(who)
        sums = totals.this_turn(self.ctx)
        known = {"gold": sums.gold, "attack": sums.attack, "light": sums.light} if sums else {}
        known |= {"purchases": self.ctx.state.turn.buys, "hero": len(self._party())}
        if name not in known:
            raise Refusal(f"I cannot tell what that {name.title()} comes to.")
        return known[name]

    def change(self, who: str, counter: str, by: int) -> None:
        state, turn = self.ctx.state, self.ctx.state.turn
        if counter != "xp":
            self._require_up(who)
        if counter in ("xp", "gold", "purchases") and by < 0:
            by = max(by, -self.value(who, counter))
        if counter == "xp":
            state.xp[self._player(who)] += by
        elif field := _IN_TURN.get(counter):
            setattr(turn, field, getattr(turn, field) + by)
        else:
            turn.changes[counter] = turn.changes.get(counter, 0) + by
        if decks.is_revealed(self.ctx, self._player(who)):
            self.ctx.show_questions()  # Their prompt has the sums.
        whose = {"health": "The monster", "strength": "Each hero"}.get(counter, who)
        self.ctx.changed(f"{whose}: {'XP' if counter == 'xp' else counter.title()} {by:+}")

    def actions(self) -> Iterator[Action]:
        ctx = self.ctx
        if not ctx.state.order:
            return
        is_up = decks.is_revealed(ctx, self.applier)
        yield Action("Destroy a discard", _apply, "Destroy a card from your discard pile")
        yield Action("Gain a curse", _apply, "Gain a curse")
        yield from hall.card_effects(ctx, "" if is_up else _NOT_UP)
        prompt, why_not = (
            "Which monster do you fight, and who wins?",
            "" if is_up and battle.may_fight(ctx) else _NO_FIGHT,
        )
        yield Action("Decide a fight myself", battle.results, prompt=prompt, why_not=why_not or abilities.owed(ctx))

    def question(self, deed: Deed) -> Question | None:
        """Of a hero pile, only the top level can be picked."""
        if STRONGEST in deed.what:
            self._require_up(deed.who)
        asked = None if (deed.clause.verb, deed.what) == ("take", "curse") else super().question(deed)
        if asked is None or deed.clause.verb != "take":
            return asked
        if on_top := [card for card in decks.for_sale(self.ctx) if card in asked.options]:
            return replace(asked, options=on_top)
        raise Refusal("No such card is on top of a village pile.")

    @heeds("to")
    def do_gain(self, deed: Deed) -> None:
        if deed.clause.to or deed.what == "strength":
            self._require_up(deed.who)
        if deed.what == "strength" and deed.clause.to != EACH_HERO:
            self._strengthen(deed)
        else:
            self.change(deed.who, deed.what, deed.amount * totals.times(deed.clause, len(self._party())))

    @heeds("to")
    def do_lose(self, deed: Deed) -> None:
        self.do_gain(replace(deed, amount=-deed.amount))

    @heeds("to", until="end of turn")
    def do_modify(self, deed: Deed) -> None:
        """Every bonus lasts for the turn."""
        if deed.what == "xp":
            raise Refusal("I cannot keep XP for just one turn.")
        self.do_gain(deed)

    def do_immune_to(self, deed: Deed) -> None:
        self._require_up(deed.who)
        self.ctx.state.turn.changes |= totals.changes_of([deed.clause], party=0)
        self.ctx.changed(f"For this turn: {worded([deed.clause])}")

    do_magic_attack_required = do_ignore_darkness = do_immune_to

    @heeds("cards")
    def do_draw(self, deed: Deed) -> None:
        with self._watching(deed):
            super().do_draw(deed)

    @heeds("cards")
    def do_discard(self, deed: Deed) -> None:
        with self._watching(deed):
            super().do_discard(deed)

    @heeds("cards")
    def do_put(self, deed: Deed) -> None:
        with self._watching(deed):
            super().do_put(deed)

    @heeds("cards")
    def do_destroy(self, deed: Deed) -> None:
        with self._watching(deed):
            super().do_destroy(deed)
        self.deck(deed.who).move_all(REMOVED, decks.DESTROYED, into=decks.village(self.ctx))

    @heeds("cards")
    def do_take(self, deed: Deed) -> None:
        if deed.what != "curse":
            super().do_take(deed)
            self.ctx.cards.show(*deed.picked or [deed.what])
        elif deed.clause.to != "discard pile" or deed.clause.but or deed.clause.limit is not None:
            raise Refusal("I can only put the next curse in a discard pile.")
        else:
            curses = decks.village(self.ctx).draw(DISCARD, deed.amount, into=self.deck(deed.who))
            self.ctx.say(self.ctx.recap(f"{deed.who} gains {tally(curses)}.") if curses else "No curse is left.")
            self.ctx.cards.show(*curses)

    @heeds("cards")
    def do_reveal(self, deed: Deed) -> None:
        """The book has a card that is revealed from a deck discarded."""
        if deed.clause.source != "deck":
            super().do_reveal(deed)
        elif deed.clause.how != "top" or deed.clause.deck:
            raise Refusal("I can only reveal a set number of cards from a player's deck.")
        else:
            self.ctx.say(f"{deed.who} reveals the top of their deck.")
            super().do_discard(replace(deed, clause=replace(deed.clause, verb="discard", to="discard pile")))

    def _strengthen(self, deed: Deed) -> None:
        """A hero's own bonus, with no hero named, is for that card."""
        party, to = self._party(), deed.clause.to
        names = [name for name, _ in party]
        copies = [(name, names[:place].count(name)) for place, name in enumerate(names)]
        meant = [copy for copy in copies if copy[0] == deed.card and not to]
        options = {f"{name} ({n + 1})" if n else name: (name, n) for name, n in meant or copies}
        if not options:
            self.ctx.note("No hero is present, so no Strength changes.")
            return
        labels = [*options, *[_ALL] * (not to and not deed.card and len(options) > 1)]
        picked = self.ctx.choose("hero", f"Who gets Strength {deed.amount:+}?", labels, by=self._player(deed.who))
        if picked == _ALL:
            self.change(deed.who, "strength", deed.amount)
            return
        name, copy = options[picked]
        boosts = self.ctx.state.turn.strength.setdefault(name, [])
        boosts += [0] * (names.count(name) - len(boosts))
        boosts[copy] += deed.amount
        boosts.sort(reverse=True)
        self.ctx.changed(f"{name}: Strength {deed.amount:+}")

    def _party(self) -> list[tuple[str, int]]:
        turn = self.ctx.state.turn
        return totals.heroes(totals.revealed(self.ctx), turn) if turn.place else []

    @contextmanager
    def _watching(self, deed: Deed) -> Iterator[None]:
        """Show the cards that join a revealed hand, and note those that leave it."""
        seat = self._player(deed.who)
        before = Counter(decks.held(self.ctx, seat))
        yield
        if decks.is_revealed(self.ctx, seat):
            after = Counter(decks.held(self.ctx, seat))
            self.ctx.cards.show(*(after - before))
            for name in (before - after).elements():
                abilities.forget(self.ctx, name, strongest=deed.what == STRONGEST)

    def _player(self, who: str) -> Seat:
        if seats := self.seats(who):
            return seats[0]
        raise Refusal(f"I hold no deck for {who}.")

    def _require_up(self, who: str) -> None:
        if not decks.is_revealed(self.ctx, self._player(who)):
            raise Refusal("That counts only on your own turn, once you are in the village or the dungeon.")


def _apply(ctx: Ctx, words: str) -> None:
    ctx.play_effect(words, by_hand=True)
