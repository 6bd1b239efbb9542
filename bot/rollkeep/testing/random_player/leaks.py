"""Finding leaks. A request is played again in a twin that differs in one secret, and the others must see the same.

They need not once the rules have acted on the secret: other cards are turned up, or the game's state differs.
"""

import difflib
import json
import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from rollkeep.engine.context.progress import progress_of
from rollkeep.engine.engine import Engine
from rollkeep.engine.journal.events import Event
from rollkeep.engine.outcome import Outcome
from rollkeep.engine.questions.procedures import BOOKKEEPING
from rollkeep.engine.requests import Invoke, Person, Press, Request, Suggest
from rollkeep.engine.responses import Response
from rollkeep.engine.saved.documents import DECK
from rollkeep.engine.transaction import Transaction
from rollkeep.model.plain import plain
from rollkeep.terminal.lines import id_of
from rollkeep.testing.playtest import Playtest
from rollkeep.testing.random_player import sights, twins
from rollkeep.testing.random_player.group import Group
from rollkeep.testing.random_player.luck import Again, Luck
from rollkeep.testing.random_player.sights import Look
from rollkeep.testing.random_player.twins import Twin
from rollkeep_storage import campaigns, journal
from rollkeep_storage.store import Write
from rollkeep_tables.decks import PILE, holder, is_secret

ONLOOKER = Person(id_of("an onlooker"), "an onlooker")
FIRST_ALLOWANCE, ALLOWANCE, RESERVE = 75, 0.25, 10
"""How many requests the check may make of its own: at first, and for each real one. The reserve is for new steps."""


@dataclass
class _World:
    """One way in which a request went. Its writes are not committed."""

    response: Response
    writes: Sequence[Write]
    luck: Luck


@dataclass
class _Facts:
    """What the rules made of a request."""

    state: dict[str, str]
    """Each document but the decks and the open questions."""
    has_ended: bool
    is_sealed: bool
    """Whether the answer that differs still waits for those of others."""


class LeakCheck:
    def __init__(self, group: Group, chance: random.Random, read_only: Sequence[str]) -> None:
        self._group, self._table, self._chance = group, group.table, chance
        self._looks = sights.Looks(read_only, chance)
        self._allowance: float = FIRST_ALLOWANCE
        self._tried: defaultdict[tuple[str, str], float] = defaultdict(float)
        """By step or command, and by kind of twin. One that could not be made counts for a little."""
        self._keepers: defaultdict[str, set[int]] = defaultdict(set)
        """Who may know what lies in each face-down place: whoever put cards there, or was whispered to meanwhile."""
        self._known: set[str] = set()
        """The hidden places that were stocked with named cards, so that their make-up is no secret."""
        self._has_hidden_cards = False

    def watch(self) -> None:
        """See each of the table's requests once it has been worked out, and before it is committed."""
        table = self._table
        table._session.engine = _WatchedEngine(table, self._inspect)

    def _inspect(self, request: Invoke | Press, real: _World) -> None:
        self._note_hidden_cards(real)
        self._allowance += ALLOWANCE
        for twin in self._twins(request, real) if self._allowance > 0 else ():
            try:
                self._compare(request, real, twin)
            except Exception as error:
                error.add_note(f"The last move was played again with {twin.difference}.")
                raise

    def _note_hidden_cards(self, real: _World) -> None:
        hidden = [move for move in real.luck.moves if move.to != PILE and is_secret(move.to)]
        self._known |= {move.to for move in hidden if not move.source}
        self._has_hidden_cards |= any(move.to not in self._known for move in hidden)
        if face_down := [move for move in hidden if holder(move.to) is None]:
            with self._opened(real) as table:
                tx = table._tx()
                row = journal.numbered(tx.db, tx.campaign.id, real.response.event or 0)
                told = {*tx.viewers, *(Event(row).audience if row else ())}
                for move in face_down:
                    self._keepers[move.to] |= told | self._who_knows(move.source)

    def _who_knows(self, place: str) -> set[int]:
        return self._keepers[place] if (seat := holder(place)) is None else {seat}

    def _twins(self, request: Invoke | Press, real: _World) -> Iterator[Twin]:
        """The kinds that fit the request, beginning with the one that its step or command has had least."""
        question = twins.question_of(self._group.tx, request)
        step = question.then if question else request.path if isinstance(request, Invoke) else ""
        is_hidden = question and (question.is_hidden or twins.is_sealed_vote(self._group.tx, question))
        may_name_a_card = self._has_hidden_cards and isinstance(request, Invoke) and request.options
        kinds: dict[str, Callable[[Transaction], Twin | None]] = {}
        if any(draw.is_hidden for draw in real.luck.draws):
            kinds["draws"] = lambda _: Twin("other cards drawn unseen", request, redraws=True)
        if real.response.event and (is_hidden or may_name_a_card):
            kinds["answer"] = lambda tx: twins.other_answer(tx, request, self._chance)
        restores = real.response.data.keys() & {"undone", "redone"}  # Its patches fit only the cards as they lay.
        if self._has_hidden_cards and not restores:
            own_first = bool(real.response.event) and self._tried[step, "cards"] < 1
            kinds["cards"] = lambda tx: twins.other_cards(tx, request, self._chance, self._known, own_first=own_first)
        for kind in sorted(kinds, key=lambda kind: self._tried[step, kind]):
            if self._tried[step, kind] < 1 or self._chance.uniform(RESERVE, 2 * FIRST_ALLOWANCE) < self._allowance:
                with self._table._fork(0) as table:
                    twin = kinds[kind](table._tx())
                self._tried[step, kind] += 1 if twin else 0.2
                self._allowance -= 3 if twin else 0.5
                if twin:
                    yield twin

    def _compare(self, request: Invoke | Press, real: _World, twin: Twin) -> None:
        other = self._play(twin, real.luck)
        strangers = self._strangers(twin, real, other.luck)
        is_caller_a_stranger = request.origin.person.id in (person.id for person in strangers.values())
        if real.response.ok != other.response.ok:
            assert not (twin.writes and is_caller_a_stranger), "a leak: whether it is refused tells of hidden cards"
        elif self._is_still_secret(twin, real, other):
            count = max(2, int(self._allowance) // 10)
            looks = dict.fromkeys([Look("/play"), *self._looks.take(self._table._tx(), count - 1)])
            people = list(strangers.values())
            asked = [(self._chance.choice(people + people[1:]), look) for look in looks]
            self._allowance -= 2 * len(asked)
            seen, seen_instead = (self._seen(w, list(strangers), is_caller_a_stranger, asked) for w in (real, other))
            for where, lines in seen.items():
                assert lines == seen_instead[where], f"a leak in {where}:\n{_difference(lines, seen_instead[where])}"

    def _play(self, twin: Twin, luck: Luck) -> _World:
        again = Luck(Again(luck, self._chance, redraw=twin.redraws))
        with self._table._fork(0) as table:
            table._store.commit(*twin.writes)
            table._env.script, table._env.card_watcher = again, again.note_move
            outcome = table._session.engine.prepare(twin.request)
        return _World(outcome.response, [*twin.writes, *outcome.writes], again)

    def _strangers(self, twin: Twin, real: _World, other: Luck) -> dict[int, Person]:
        """By seat, those who have no right to know what differs. The onlooker comes first, as seat 0."""
        tx = self._table._tx()
        moved = (move for move, instead in zip(real.luck.moves, other.moves, strict=False) if move != instead)
        places = [*twin.places, *(place for move in moved for place in (move.source, move.to))]
        keepers = {seat for place in places for seat in self._who_knows(place)}
        keepers |= set(tx.viewers if twin.is_own_secret else ())
        with self._opened(real) as table:  # The request itself may give someone a seat.
            return {0: ONLOOKER} | dict(sorted(_apart_from(tx, keepers) & _apart_from(table._tx(), keepers)))

    def _is_still_secret(self, twin: Twin, real: _World, other: _World) -> bool:
        moves, instead = real.luck.moves, other.luck.moves
        if [move.as_seen() for move in moves] != [move.as_seen() for move in instead]:
            return False
        ours, theirs = self._facts(twin, real), self._facts(twin, other)
        if twin.sealed:
            stays_sealed = ours.is_sealed and theirs.is_sealed
            assert not stays_sealed or ours.state == theirs.state, "a leak: the state is public, and holds the answer"
            return stays_sealed
        if ours.has_ended or theirs.has_ended:
            return False
        for card in {*twin.cards, *(card for move in (*moves, *instead) if not move.is_open for card in move.cards)}:
            name = json.dumps(card, ensure_ascii=False)
            times = {sum(body.count(name) for body in facts.state.values()) for facts in (ours, theirs)}
            assert len(times) == 1, f"a leak: the state is public, and names the hidden card {card}"
        return ours.state == theirs.state

    def _facts(self, twin: Twin, world: _World) -> _Facts:
        with self._opened(world) as table:
            tx = table._tx()
            documents = campaigns.documents(tx.db, tx.campaign.id).items()
            state = {name: each.body for name, each in documents if not name.startswith((DECK.prefix, *BOOKKEEPING))}
            progress = progress_of(tx)
            return _Facts(
                state, bool(progress and progress.ended), bool(twin.sealed and twins.is_awaited(tx, twin.sealed))
            )

    def _seen(
        self, world: _World, seats: list[int], is_caller: bool, asked: list[tuple[Person, Look]]
    ) -> dict[str, list[str]]:
        with self._opened(world) as table:
            return {
                "the reply": list(sights.lines_of(world.response, is_caller=is_caller)),
                "the log": sights.logged(table._tx(), world.response.event, seats),
                **{f"{look}, for {person.name}": sights.look_at(table, person, look) for person, look in asked},
            }

    @contextmanager
    def _opened(self, world: _World) -> Iterator[Playtest]:
        with self._table._fork(0) as table:
            table._store.commit(*world.writes)
            yield table


class _WatchedEngine(Engine):
    def __init__(self, table: Playtest, inspect: Callable[[Invoke | Press, _World], None]) -> None:
        super().__init__(table._env, table._store, raise_bugs=True)
        self._table, self._inspect = table, inspect

    def prepare(self, request: Request) -> Outcome:
        luck = Luck(self._table._dice)
        self.env = replace(self.env, script=luck, card_watcher=luck.note_move)
        outcome = super().prepare(request)
        if not isinstance(request, Suggest):
            self._inspect(request, _World(outcome.response, outcome.writes, luck))
        return outcome


def _apart_from(tx: Transaction, seats: set[int]) -> set[tuple[int, Person]]:
    """The people who play none of these seats, each with their own."""
    members = [tx.campaign.member(seat) for seat in range(1, tx.campaign.meta.seats + 1)]
    holders = seats | {m.stand_in for m in members if m.seat in seats and m.stand_in and not m.user}
    apart = (m for m in members if holders.isdisjoint((m.seat, m.acting_for)) and not m.moved_to)
    return {(m.seat, Person(m.user, m.name)) for m in apart if m.user}


def _difference(lines: list[str], instead: list[str]) -> str:
    changed = (
        line
        for line in difflib.unified_diff(lines, instead, n=0, lineterm="")
        if not line.startswith(("---", "+++", "@@"))
    )
    return "\n".join(plain(line)[:1_500] for line in changed)
