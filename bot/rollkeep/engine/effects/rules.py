"""What each verb does, unless a game says otherwise."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rollkeep.engine.effects.cards import CardEffects
from rollkeep.engine.effects.heeding import is_heeded
from rollkeep.engine.effects.people import Deed, S
from rollkeep.engine.saved.documents import LASTING
from rollkeep.model.actions import Action
from rollkeep.model.effects.clauses import CARD_VERBS, END_OF_ROUND, HAND, PARTY, REST, THEM, Clause
from rollkeep.model.effects.lasting import MAX_LASTING, Lasting, Play
from rollkeep.model.effects.vocabulary import Vocabulary, firsts
from rollkeep.model.effects.wording import worded
from rollkeep.model.fighters import HEALTH, Fighter
from rollkeep.model.maps import Map
from rollkeep.model.names import named
from rollkeep.model.open_questions import MAX_OPTIONS
from rollkeep.model.party import counters_of, label
from rollkeep.model.questions import Question
from rollkeep.model.text import listed, replace_marks
from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables import Result

STAY = "Stay"


class Effects(CardEffects[S]):
    """What the words on a game's cards mean. Give `words`, and override what is not on the core's party and decks.

    A `do_<verb>` method plays one Deed in a step of its own, so it may ask before it changes anything. If a method
    refuses, which it must do before any change, the clause is left to the players with that reason. So is one with
    a part, such as a price or a time, that a game's method does not say it `heeds`.
    """

    offers_verbs = True
    """Whether Apply an effect has a button for each verb. A game whose `actions` know the legal targets may say no."""

    def vocabulary(self, text: str = "") -> Vocabulary:
        """`words`, with the names that are in play. If it gives no counters, those of the sheets are used.

        `text` is what is about to be read, for a game that takes new names from it.
        """
        words, party, decks = self.words, self.ctx.party, self.decks()
        if not words.counters:
            declared = [name for (_, name), counter in self.ctx._tx.counters.items() if counter.vital]
            vitals = sorted(
                declared, key=lambda name: all(hero[name] is None for hero in party.heroes) and name != HEALTH
            )
            counters = dict.fromkeys(name for sheet in (party, *party.heroes) for name in counters_of(sheet))
            words = replace(words, counters=tuple(counters), vitals=words.vitals or tuple(dict.fromkeys(vitals)))
        return replace(
            words,
            values=(*words.values, "player|hero"),
            names=(*words.names, *filter(str.isprintable, (*self.players(), *self.foes(PARTY)))),
            cards=(*words.cards, *(card for deck in decks.values() for card in deck.supply)),
            decks=(*words.decks, *decks),
            tables=(*words.tables, *(f"{name}|{name.replace('-', ' ')}" for name in self.tables())),
        )

    def tables(self) -> list[str]:
        """The names of those that effects can roll on."""
        return [name.partition("/")[2] for name in self.ctx._expansion.tables]

    def map(self) -> Map | None:
        """The one on which tokens move: the game's newest."""
        return next(map(self.ctx.map, reversed(self.ctx.maps)), None)

    def distance(self, one: str, other: str, area: str) -> int | None:
        """How many of one of the `areas` apart they are, or None if no way joins them. Adjacent is 1 of the first."""
        if area != firsts(self.words.areas)[0]:
            raise Refusal(f"I cannot tell who is in which {area}.")
        boards = [(self._board(who).seen(), who) for who in (one, other)]
        return boards[0][0].distance(*(board.tokens[self._token(board, who)].at for board, who in boards))

    def actions(self) -> Iterable[Action]:
        """More for the menu of Apply an effect, for what words cannot say."""
        return ()

    def is_dealing(self) -> bool:
        """Whether the game waits for a card to be played by hand, so that what allies apply needs no consent."""
        return False

    def aims(self, clause: Clause, doer: str) -> bool:
        """Whether the game finds this clause's targets itself, so that its one Deed is for the doer."""
        return False

    def offered_for(self, clause: Clause) -> list[str]:
        """Whom Apply an effect offers this for, if not the usual ones: names, "each player", or "" for oneself."""
        return []

    def question(self, deed: Deed) -> Question | None:
        """What must be picked for a deed, which is asked of all its targets at once. The Question needs no name."""
        if deed.clause.verb in CARD_VERBS or deed.clause.source:
            return self._card_question(deed)
        if deed.clause.verb != "move":
            return None
        board = self._board(deed.who).seen()
        at, how = board.tokens[self._token(board, deed.who)].at, deed.clause.how
        anywhere = [cell for cell in board.cells if cell != at and not board.is_blocked(cell)]
        cells = (board.reach(at, deed.amount) if deed.clause.amount else anywhere)[: MAX_OPTIONS - 1]
        options = [*cells, STAY] if how in ("up to", "anywhere") or not cells else cells
        return Question("", f"Where does {deed.who} go?", options, by=self.seats(deed.by), says="The move: {}.")

    def can_do(self, costs: Iterable[Clause], who: str) -> bool:
        """Whether these can be done in full. Only what is paid, lost or moved from a pile can fall short."""
        for number, cost in enumerate(costs):
            deed, is_recalled = Deed(cost, who, who, cost.number or 0), cost.source in (THEM, REST)
            if cost.verb in ("pay", "lose") and cost.number and self.value(who, cost.what) < cost.number:
                return False
            is_known = (
                not number and cost.how != "up to" if is_recalled else cost.number and cost.how in ("", "random", "top")
            )
            if cost.verb in ("discard", "destroy", "put", "reveal") and is_known and not self._has_cards(deed):
                return False
        return True

    def test(self, who: str, stat: str) -> bool:
        """Whether this one passes a test. The player is asked, since only the game knows how it is rolled."""
        return self.ctx.confirm("passed", f"{who} tests {label(stat)}. Did they pass?", by=self.seats(who))

    def test_result(self, deed: Deed) -> int:
        """0 for a failure, 1 for a success and 2 for a critical one. The player is asked where `test` cannot say."""
        if not (deed.clause.how or deed.clause.kinds or deed.clause.difficulty):
            return int(self.test(deed.who, deed.what))
        results = ["Failed", "Passed", "Critical success"][: 3 if deed.clause.how else 2]
        prompt = f"{deed.who}: {worded([replace(deed.clause, then=(), otherwise=())])} How did it go?"
        return results.index(self.ctx.choose("result", prompt, results, by=self.seats(deed.who), says="The test: {}."))

    def value(self, who: str, name: str) -> int:
        """One of the vocabulary's counters or values. A condition or a fact is 1 or 0. Refused if it is not known."""
        if name == "cards in hand":
            return self.deck(who).count(self.place(who, HAND))
        if name in firsts(self.vocabulary().conditions):
            return int(bool(named(name, self._body(who).conditions)))
        return super().value(who, name)

    def do_gain(self, deed: Deed) -> None:
        self.change(deed.who, deed.what, deed.amount)

    def do_lose(self, deed: Deed) -> None:
        self.change(deed.who, deed.what, -deed.amount)

    def do_pay(self, deed: Deed) -> None:
        if (held := self.value(deed.who, deed.what)) < deed.amount:
            raise Refusal(f"There is only {held} {label(deed.what)} to pay with.")
        self.do_lose(deed)
        self._use_bonus(deed.who, deed.what, deed.amount)

    def do_steal(self, deed: Deed) -> None:
        """As much as there is, as a loss and then a gain."""
        if self.is_shared(deed.what):
            raise Refusal(f"The party shares its {label(deed.what)}, so I cannot tell what to take.")
        taken = str(max(min(deed.amount, self.value(deed.who, deed.what)), 0))
        for verb, who in (("lose", deed.who), ("gain", deed.by)) if deed.who != deed.by else ():
            self.ctx._plan(
                Play(Clause(""), (who,), deed.card, chain=self._stored_play["chain"]), [Clause(verb, taken, deed.what)]
            )

    def do_give(self, deed: Deed) -> None:
        """The doer pays the target, in full or not at all."""
        if (held := self.value(deed.by, deed.what)) < deed.amount:
            raise Refusal(f"There is only {held} {label(deed.what)} to give.")
        self.do_steal(replace(deed, who=deed.by, by=deed.who))

    def do_set(self, deed: Deed) -> None:
        self.change(deed.who, deed.what, deed.amount - self.value(deed.who, deed.what))

    def do_damage(self, deed: Deed) -> None:
        """What is dealt to another has its doer's "damage" modifier."""
        amount = max(deed.amount + (self.ctx.modifier("damage", deed.by) if deed.by != deed.who else 0), 0)
        self.change(deed.who, deed.what, -amount)
        if deed.by != deed.who:  # A hidden foe's numbers are not among the reply's changes.
            self.ctx.note(f"{deed.who} takes {amount} {label(deed.what)} damage.")

    def do_heal(self, deed: Deed) -> None:
        self.do_gain(deed)

    def do_afflict(self, deed: Deed) -> None:
        body = self._body(deed.who)
        if isinstance(body, Fighter) and deed.clause.until == END_OF_ROUND:
            body.afflict(deed.what, deed.clause.rounds)
            return
        if deed.clause.until and not named(deed.what, body.conditions):
            self._keep(deed)
        body.afflict(deed.what)

    def do_cure(self, deed: Deed) -> None:
        """With no condition named, all of them."""
        body = self._body(deed.who)
        for condition in [deed.what] if deed.what else body.conditions:
            body.cure(condition)

    def do_modify(self, deed: Deed) -> None:
        """One of the vocabulary's `modifiers` is kept for `ctx.modifier`. A counter is moved, and later moved back."""
        if deed.what in firsts(self.words.modifiers):
            self._keep(deed)
            return
        before, lasting = self.value(deed.who, deed.what), self._keep(deed)
        self.change(deed.who, deed.what, deed.amount)
        lasting.moved = self.value(deed.who, deed.what) - before

    def do_find(self, deed: Deed) -> None:
        """Gain an item."""
        if deed.amount:
            (named(deed.who, self.ctx.party.heroes) or self.ctx.party).give(deed.what, deed.amount)

    def do_table(self, deed: Deed) -> None:
        """The results' own effects follow, and need the same consent as the words that rolled them."""
        title, results = self._roll_on(deed.what)
        self.rolled(deed, title, results)
        cause = self.ctx._running.procedure.frames[0].arguments["play"]
        play = Play(Clause(""), (deed.who,), **{key: cause[key] for key in ("proposer", "is_dealt", "chain")})
        for words in (words for result in results for words in result.effects):
            self.ctx._plan_reading(play, self.ctx.read_effect(words))

    def rolled(self, deed: Deed, title: str, results: Sequence[Result]) -> None:
        """Say what came up on a table."""
        self.ctx.say(f"{title}: {listed(result.text for result in results) or 'nothing'}")

    def _roll_on(self, name: str) -> tuple[str, Sequence[Result]]:
        return name.capitalize(), self.ctx.roll_table(name, apply=False)

    def do_roll(self, deed: Deed) -> None:
        self.ctx.say(f"{deed.who} rolls {deed.amount}.")

    def do_fight(self, deed: Deed) -> None:
        """One of the `foes` joins the fight, or begins one, with the Health that the library has for it."""
        healths = [str(card.fields.get(name, "")) for card in self._entered(deed.what) for name in (HEALTH, "hp")]
        if not (health := next(filter(str.isdecimal, healths), "")):
            raise Refusal(f"The library does not have the Health of {deed.what}.")
        fight = self.ctx.fight if self.ctx.in_fight else self.ctx.new_fight(deed.what, self.ctx.party.heroes)
        self.ctx.say(f"{listed(fight.add(deed.what, {HEALTH: int(health)}))} joins the fight.")

    def do_move(self, deed: Deed) -> None:
        if deed.picked != (STAY,):
            board = self._board(deed.who)
            board.move(self._token(board, deed.who), deed.picked[0])

    def do_nothing(self, deed: Deed) -> None:
        pass

    def _heeds(self, clause: Clause) -> bool:
        name = f"do_{clause.verb.replace(' ', '_')}"
        method, own = getattr(type(self), name, None), self.words.verb(clause.verb)
        return not method or is_heeded(clause, method, is_cores=method is getattr(Effects, name, None), own=own)

    def _end(self, lasting: Lasting) -> None:
        """Take a lasting effect away. Its hero may have left by now."""
        clause = lasting.play.clause
        self.ctx._tx.documents.open(LASTING).held.remove(lasting)
        self.ctx.changed(f"Ended for {lasting.who}: {worded([clause])}")
        if lasting.who in (PARTY, *self.players()) or self._fighter(lasting.who):
            if clause.verb == "afflict":
                self.do_cure(Deed(clause, lasting.who, lasting.who))
            elif lasting.moved:
                self.change(lasting.who, clause.what, -lasting.moved)

    def _keep(self, deed: Deed, play: Play | None = None) -> Lasting:
        held = self.ctx._tx.documents.open(LASTING).held
        if len(held) >= MAX_LASTING:
            raise Refusal(f"I keep at most {MAX_LASTING} lasting effects.")
        clause = replace(deed.clause, amount=str(deed.amount) if deed.clause.amount else "", who="")
        play = replace(play or Play(clause, (), deed.card), doers=(deed.who,), recalled={})
        held.append(Lasting(play, deed.amount, clause.rounds))
        self.ctx.changed(f"Lasting, for {deed.who}: {worded([clause])}")
        return held[-1]

    def _token(self, board: Map, who: str) -> str:
        """Someone with no hero has the token of their own name."""
        player = replace_marks(who, "seat", lambda seat: self.ctx._tx.campaign.name_of(int(seat)))
        return named(who, board.tokens) or named(player, board.tokens) or ""

    def _board(self, who: str) -> Map:
        if (board := self.map()) is None or not self._token(board.seen(), who):
            raise Refusal(f"No token called {who} is in sight on a map.")
        return board
