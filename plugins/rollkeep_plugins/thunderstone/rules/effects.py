"""What the words on a card do to the turn's sums and the players' decks."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from rollkeep.api import DISCARD, REMOVED, Action, Deck, Deed, Effects, Question, Refusal, Reply, Seat, Vocabulary, tally
from rollkeep_plugins.thunderstone import card_kinds
from rollkeep_plugins.thunderstone.card_text import EACH_HERO, WORDS
from rollkeep_plugins.thunderstone.rules import abilities, battle, decks, hall, totals
from rollkeep_plugins.thunderstone.state import Ctx, State

_NOT_UP = "You can move monsters only on your own turn, once you are in the village or the dungeon."
_NO_FIGHT = "You have one fight on your own turn in the dungeon, and none at any other time. /play shows what is left."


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
        return [seat for seat in self.ctx.state.order if str(seat) == who]

    def decks(self) -> dict[str, Deck]:
        return {"village": decks.village(self.ctx)} if self.ctx.state.order else {}

    def deck(self, who: str, name: str = "") -> Deck:
        return decks.own(self.ctx, self._player(who))

    def place(self, who: str, place: str) -> str:
        return decks.hand_place(self.ctx, self._player(who)) if place == "hand" else super().place(who, place)

    def is_a(self, card: str, what: str) -> bool:
        known = card_kinds.card(self.ctx, card)
        if what == "strongest hero":
            strengths = self._strengths()
            return any(hero.name == card and n == max(strengths.values()) for hero, n in strengths.items())
        return totals.is_weapon(known) if what == "weapon" else what in (card, known.kind.name)

    def value(self, who: str, name: str) -> int:
        seat = self._player(who)
        if name == "xp":
            return self.ctx.state.xp[seat]
        if name == "cards in hand":
            return super().value(who, name)
        self._require_up(who)
        sums, heroes = totals.this_turn(self.ctx), len(totals.heroes(self.ctx))
        known = {"gold": sums.gold, "attack": sums.attack, "light": sums.light} if sums else {}
        known |= {"purchases": self.ctx.state.turn.buys, "hero": heroes}
        if name not in known:
            raise Refusal(f"I cannot tell what that {name.title()} comes to.")
        return known[name]

    def change(self, who: str, counter: str, by: int) -> None:
        state = self.ctx.state
        if counter in ("xp", "gold", "purchases") and by < 0:
            by = max(by, -self.value(who, counter))
        if counter == "xp":
            state.xp[self._player(who)] += by
        else:
            self._require_up(who)
            totals.add(state.turn, counter, by)
        whose = "The monster" if counter == "health" else who
        self.ctx.changed(f"{whose}: {'XP' if counter == 'xp' else counter.title()} {by:+}")

    def actions(self) -> Iterator[Action]:
        ctx = self.ctx
        if not ctx.state.order:
            return
        is_up = decks.is_revealed(ctx, self.applier)
        yield Action("Destroy a discard", _apply, "Destroy a card from your discard pile")
        yield Action("Gain a curse", _apply, "Gain a curse")
        yield from hall.card_effects(ctx, "" if is_up else _NOT_UP)
        prompt, why_not = "Which monster do you fight, and who wins?", "" if is_up and battle.may_fight(ctx) else _NO_FIGHT
        yield Action("Decide a fight myself", battle.results, prompt=prompt, why_not=why_not)

    def question(self, deed: Deed) -> Question | None:
        """Of a hero pile, only the top level can be picked."""
        asked = super().question(deed)
        if asked is None or deed.clause.verb != "take":
            return asked
        return replace(asked, options=[card for card in decks.for_sale(self.ctx) if card in asked.options])

    def do_gain(self, deed: Deed) -> None:
        if deed.what == "strength":
            self._strengthen(deed)
            return
        if deed.clause.to:
            self._require_up(deed.who)
        self.change(deed.who, deed.what, deed.amount * totals.times(deed.clause, len(totals.heroes(self.ctx))))

    def do_lose(self, deed: Deed) -> None:
        self.do_gain(replace(deed, amount=-deed.amount))

    def do_modify(self, deed: Deed) -> None:
        """Every bonus lasts for the turn."""
        self.do_gain(deed)

    def do_immune_to(self, deed: Deed) -> None:
        self._require_up(deed.who)
        totals.count_in(self.ctx.state.turn, [deed.clause], heroes=0)

    do_magic_attack_required = do_ignore_darkness = do_immune_to

    def do_draw(self, deed: Deed) -> None:
        with self._watching(deed.who):
            super().do_draw(deed)

    def do_discard(self, deed: Deed) -> None:
        with self._watching(deed.who):
            super().do_discard(deed)

    def do_put(self, deed: Deed) -> None:
        with self._watching(deed.who):
            super().do_put(deed)

    def do_destroy(self, deed: Deed) -> None:
        with self._watching(deed.who):
            super().do_destroy(deed)
        self.deck(deed.who).move_all(REMOVED, decks.DESTROYED, into=decks.village(self.ctx))

    def do_take(self, deed: Deed) -> None:
        if deed.what != "curse":
            super().do_take(deed)
            self.ctx.cards.show(*deed.picked or [deed.what])
        elif deed.clause.to != "discard pile":
            raise Refusal("I can only put a curse in a discard pile.")
        else:
            self._turn_over(deed, decks.village(self.ctx), "gains {}")

    def do_reveal(self, deed: Deed) -> None:
        """The book has a card that is revealed from a deck discarded."""
        if deed.clause.source == "hand":
            super().do_reveal(deed)
        else:
            self._turn_over(deed, self.deck(deed.who), "reveals and discards {}")

    def _turn_over(self, deed: Deed, deck: Deck, words: str) -> None:
        cards = deck.draw(DISCARD, deed.amount, into=self.deck(deed.who))
        self.ctx.say(self.ctx.recap(f"{deed.who} {words.format(tally(cards) or 'nothing')}."))
        self.ctx.cards.show(*cards)

    def _strengthen(self, deed: Deed) -> None:
        """A hero's own bonus, with no hero named, is for that card."""
        self._require_up(deed.who)
        heroes, to = totals.heroes(self.ctx), deed.clause.to
        own = [] if to else [label for label, hero in heroes.items() if hero.name == deed.card]
        options = [EACH_HERO] if to == EACH_HERO else own or [*heroes, *[EACH_HERO] * (not to)]
        if options:
            prompt, labels = f"Who gets Strength {deed.amount:+}?", {each: each[0].upper() + each[1:] for each in options}
            picked = self.ctx.choose("hero", prompt, labels, by=self._player(deed.who))
            strength = self.ctx.state.turn.strength
            strength[picked] = strength.get(picked, 0) + deed.amount
            self.ctx.changed(f"{labels[picked]}: Strength {deed.amount:+}")

    def _strengths(self) -> dict[str, int]:
        return {}

    @contextmanager
    def _watching(self, who: str) -> Iterator[None]:
        """Show the cards that join a revealed hand, and note those that leave it."""
        seat = self._player(who)
        before = Counter(decks.held(self.ctx, seat))
        yield
        if decks.is_revealed(self.ctx, seat):
            after = Counter(decks.held(self.ctx, seat))
            self.ctx.cards.show(*(after - before))
            for name in (before - after).elements():
                abilities.forget(self.ctx, name)

    def _player(self, who: str) -> Seat:
        if seats := self.seats(who):
            return seats[0]
        raise Refusal(f"I hold no deck for {who}.")

    def _require_up(self, who: str) -> None:
        if not decks.is_revealed(self.ctx, self._player(who)):
            raise Refusal("That counts only on your own turn, once you are in the village or the dungeon.")


def _apply(ctx: Ctx, words: str) -> None:
    ctx.play_effect(words, by_hand=True)
