"""The part of a Context that plays effects. The steps that do the work are in `engine/effects/`."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any, cast

from rollkeep.engine.access import consent
from rollkeep.engine.cards.library import CardLibrary
from rollkeep.engine.context.fights import Fighting
from rollkeep.engine.journal.events import digest
from rollkeep.engine.questions import procedures
from rollkeep.engine.saved.documents import LASTING
from rollkeep.model.cards import TEXT, Card
from rollkeep.model.effects.clauses import BY_HAND, END_OF_ROUND, PARTY, Clause, Reading, walk
from rollkeep.model.effects.lasting import MAX_CHAIN, Lasting, Play, words_on
from rollkeep.model.effects.reading import read_effect
from rollkeep.model.effects.references import refers
from rollkeep.model.effects.vocabulary import firsts
from rollkeep.model.effects.wording import worded
from rollkeep.model.names import fold
from rollkeep.model.procedures import Frame
from rollkeep_tables.tables import Result

if TYPE_CHECKING:
    from rollkeep.engine.effects.rules import Effects

_SIMPLE = ("each", "gain", "lose", "damage", "heal", "afflict")


class PlayingEffects(Fighting):
    def play_effect(
        self,
        words: str = "",
        *,
        hero: object = None,
        card: Card | None = None,
        field: str = TEXT.name,
        when: str = "",
        only: Iterable[Clause] | None = None,
        by_hand: bool = False,
    ) -> Reading:
        """Play these words, or else that `field` of the `card`, in steps planned as by `then`. The words are public.

        `hero` does it: a Hero, a Seat, PARTY or any name that the game's `Effects` knows, and else the acting seat.
        With `when`, only what stands under that timing plays. What is applied `by_hand` to another needs their yes.
        A game that has picked among the words' clauses, such as one ability of several, gives those as `only`.
        """
        rules = self._rules
        text = words or (self._words_on(card, field) if card else "")
        vocabulary, doer = rules.vocabulary(text), rules.me() if hero is None else str(hero)
        play = Play(Clause(""), (doer,), field="" if words else field)
        play = replace(play, card=card.name, kind=card.kind.name) if card else play
        play = replace(play, proposer=self._proposer, is_dealt=rules.is_dealing()) if by_hand else play
        reading = read_effect(text, vocabulary)
        play = replace(play, whole=text) if play.field and reading.by_hand else play
        play = _of_one_effect(play, reading)
        if only is not None:
            self._plan(play, only)
        elif when:
            timed = (clause for clause in reading.clauses if clause.what == when and self._is_timed(clause, play))
            self._plan(play, (each for clause in timed for each in clause.then))
        else:
            self._plan_reading(play, reading, skips_timed=not by_hand)
        return reading

    def read_effect(self, words: str) -> Reading:
        """How these words would be read now, with the names of this campaign's heroes, decks and so on."""
        return read_effect(words, self._rules.vocabulary(words))

    def can_pay(self, words: str, *, hero: object = None) -> bool:
        """Whether there is enough for each "pay" in these words that does not hang on a choice or a condition."""
        rules = self._rules
        costs = tuple(clause for clause in self.read_effect(words).clauses if clause.verb == "pay")
        return rules.can_do(costs, rules.me() if hero is None else str(hero))

    def trigger(self, trigger: str, hero: object = None, *, card: str = "") -> None:
        """Play what waits for this trigger, as `play_effect` does: that of one hero and the party, or else of all.

        `card` is the one that sets it off, for a trigger that is followed by a type: "whenever you play an Attack".
        """
        frame = self._tx.running.procedure.frames[0] if self._tx.running else None
        chain = (
            frame.arguments["play"]["chain"] + 1
            if frame and frame.step.startswith("words.") and "play" in frame.arguments
            else 1
        )
        for lasting in self._lasting("when", hero, trigger):
            play, clause = lasting.play, lasting.play.clause
            if clause.kinds and not (card and self._rules._fits(card, clause.kinds[0], clause.but)):
                continue
            if chain > MAX_CHAIN:
                self._tx.draft.steps.append(
                    f"Effects keep setting each other off, so this one is not played: {worded([clause])}"
                )
                continue
            if clause.how == "once":
                self._tx.documents.open(LASTING).held.remove(lasting)
            self._tx.draft.steps.append(f"{play.card or 'A lasting effect'}, for {lasting.who}: {worded([clause])}")
            self._plan(replace(play, chain=chain), clause.then)

    def modifier(self, what: str, hero: object = None) -> int:
        """The sum of the lasting modifiers to this: those of one hero and the party, or else of all."""
        return sum(lasting.amount for lasting in self._lasting("modify", hero, what) if not lasting.moved)

    def expire(self, time: str = "", hero: object = None, *, card: str = "") -> None:
        """End the effects that last until this time, or all from this card: one hero's, or else everyone's."""
        for lasting in self._lasting("", hero):
            is_cut_short = (time, lasting.play.clause.until) == ("end of fight", END_OF_ROUND)
            if is_cut_short or (card and fold(card) == fold(lasting.play.card)):
                self._rules._end(lasting)
            elif time and time == lasting.play.clause.until:
                lasting.rounds -= 1
                if lasting.rounds < 1:
                    self._rules._end(lasting)

    def _play_rows(self, results: Iterable[Result], hero: object) -> None:
        """An expansion with no effects of its own has the core's, and its columns are mere text."""
        has_own = self._expansion.declared.effects is not None
        effects = [
            words for r in results for each in r.nested if (words := each.effect if has_own else each.row.effect)
        ]
        arguments: dict[str, Any] = {"effects": effects, "hero": "" if hero is None else str(hero), "by_hand": False}
        if effects and has_own:
            self.then("words.rows", **arguments)
        elif effects:
            procedures.start(self._tx, self._tx.env.catalog.core.name, Frame("words.rows", arguments))

    @property
    def _rules(self) -> "Effects[Any]":
        if (rules := self._expansion.declared.effects) is None:
            raise TypeError(f"the expansion {self._expansion.name} declares no `effects`")
        return rules(self)  # type: ignore[no-any-return]

    @property
    def _proposer(self) -> int:
        return 0 if consent.is_gm(self._tx) else int(self._tx.seat)

    def _words_on(self, card: Card, field: str) -> str:
        """A game may give a card that is not from the library, where its rewording still is."""
        entered = CardLibrary(cast(Any, self), self._tx, self._expansion.name, ()).get(card.kind, card.name)
        return words_on(replace(card, fields={**entered.fields, **card.fields}), field)

    def _lasting(self, verb: str, hero: object, what: str = "") -> list[Lasting]:
        return [
            lasting
            for lasting in self._tx.documents.open(LASTING).held
            if verb in ("", lasting.play.clause.verb) and what in ("", lasting.play.clause.what)
            if hero is None or lasting.who in (str(hero), PARTY)
        ]

    def _is_timed(self, clause: Clause, play: Play) -> bool:
        """Whether it is for a card's own moment. One that is also a trigger is kept if it is for once, or no card's."""
        words = self._rules.words
        is_kept = clause.what in firsts(words.triggers) and (clause.how or clause.until or not play.card)
        return clause.verb == "when" and clause.what in firsts(words.timings) and not is_kept

    def _plan(self, play: Play, clauses: Iterable[Clause]) -> None:
        for clause in clauses:
            self.then("words.play", play=asdict(replace(play, clause=clause)))

    def _plan_reading(self, play: Play, reading: Reading, *, skips_timed: bool = False) -> None:
        """Sentences left to the players are shown together, before the first that may depend on them."""
        play, left = _of_one_effect(play, reading), ""
        for sentence in reading.sentences:
            clauses = [c for c in sentence.clauses if not (skips_timed and self._is_timed(c, play))]
            clauses = [each for c in clauses for each in (c.then if self._is_timed(c, play) else [c])]
            if not sentence.clauses:
                left = f"{left} {sentence.text}".strip()
            elif left and not all(_is_apart(clause, left) for clause in walk(clauses)):
                clauses, left = [Clause(BY_HAND, what=left), *clauses], ""
            self._plan(play, clauses)
        self._plan(play, [Clause(BY_HAND, what=left)] if left else [])


def _of_one_effect(play: Play, reading: Reading) -> Play:
    is_linked = any(map(refers, walk(reading.clauses)))
    return replace(play, effect=digest(worded(reading.clauses))[:8] if is_linked else "", recalled={})


def _is_apart(clause: Clause, words: str) -> bool:
    return (
        clause.verb in _SIMPLE
        and "{" not in clause.amount
        and not (clause.what and fold(clause.what)[:4] in fold(words))
    )
