"""One command in progress: who is acting, and all that it has rolled, said and changed so far."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar, cast

from rollkeep.engine.dice.dicebox import DiceBox
from rollkeep.engine.lazy import lazy
from rollkeep.engine.loading.added import AddedExpansions
from rollkeep.engine.loading.catalog import Catalog, LoadedExpansion
from rollkeep.engine.replies.drafts import CardDraft, EventDraft, ReplyDraft
from rollkeep.engine.requests import Origin
from rollkeep.engine.responses import Effects
from rollkeep.engine.saved.campaign import Campaign, Member
from rollkeep.engine.saved.documents import (
    DECISIONS,
    DECK,
    PARTY,
    PROCEDURES,
    QUESTIONS,
    SETTINGS,
    STARTED,
    TURNS,
    DocumentGroup,
)
from rollkeep.engine.saved.upgrades import upgraded
from rollkeep.model.cards import PLAIN
from rollkeep.model.commands import Kind
from rollkeep.model.open_questions import OpenQuestion
from rollkeep.model.party import Counter, Party, apply_rules
from rollkeep.model.procedures import Frame, Procedure
from rollkeep.model.proposals import Proposal
from rollkeep.model.settings import ENTERED_DICE, Setting
from rollkeep.model.started import Decisions, Started
from rollkeep.model.turns import Turns
from rollkeep.model.values import Seat
from rollkeep_storage import campaign_cards
from rollkeep_storage.request_rows import read_request_rows
from rollkeep_storage.store import Database, Write
from rollkeep_tables.decks import Deck, Layout, Watcher
from rollkeep_tables.dice import Source

T = TypeVar("T")


def _in_this_process(function: Callable[..., Any], *arguments: Any) -> Any:
    return function(*arguments)


@dataclass
class Environment:
    """What is the same for every command."""

    catalog: Catalog
    on_by_default: bool = False
    clock: Callable[[], float] = time.time
    offload: Callable[..., Any] = _in_this_process
    offload_alone: Callable[..., Any] = _in_this_process
    script: Source | None = None
    """Dice to use in place of the keyed ones, in tests."""
    card_watcher: Watcher | None = None
    """Is told of every card that moves, in tests."""
    added: AddedExpansions | None = None


@dataclass
class Running:
    """The step that is being run."""

    procedure: Procedure
    planned: list[Frame] = field(default_factory=list)
    """The steps that are to follow it."""
    read: list[list[OpenQuestion]] = field(default_factory=list)
    """The questions whose answers it has read so far. Those asked at once are together."""


class Transaction:
    """The engine's own view of a command. Nothing in it reaches the database until the command has ended well."""

    def __init__(
        self, env: Environment, db: Database, origin: Origin, *, raise_bugs: bool = False, read_ahead: bool = True
    ) -> None:
        self.env, self.db, self.origin = env, db, origin
        self.raise_bugs = raise_bugs
        self.now = int(env.clock())
        self.rows = read_request_rows(
            db, origin.server, origin.channel, origin.person.id, origin.interaction, read_ahead
        )
        self.campaign = Campaign.opened(db, self.rows, origin.server, origin.channel)
        self.documents = self.campaign.documents
        self.added_names = {name for name, _, _ in self.rows.added}
        self.installed = env.catalog.without(self.added_names) if self.added_names else env.catalog
        """The catalog without the server's own expansions, which may have to be built."""
        self._loaded: dict[str, LoadedExpansion | str] = {}
        self.documents.upgrade = partial(upgraded, self.installed)
        member = self.campaign.seat(origin.person)
        self.sit(member, member.seat)
        if member.acting_until > self.now and (
            member.gm or origin.person.admin or self.stands_in_for(member.acting_for)
        ):
            self.sit(member, Seat(member.acting_for))
        self.draft, self.effects = ReplyDraft(), Effects()
        self.event = EventDraft(self.campaign.meta.events + 1, member.seat, ids_used=self.campaign.meta.ids_used)
        self.agreed: Proposal | None = None
        """The proposal that this command agrees to, and so carries out."""
        self.has_consent = False
        self.to_pass: list[tuple[str, Seat]] = []
        """The questions, by id, whose harmless answer this command gives for an absent seat."""
        self.joined: list[Seat] = []
        self.writes: list[Write] = []
        self.cards = CardDraft()
        self.touched = False
        """Whether it saves the campaign even if it is no event."""
        self.expansion: LoadedExpansion | None = None
        """The one whose command or question this is."""
        self.command_kind: Kind | None = None
        self.running: Running | None = None
        self.planned: Procedure | None = None
        """What the command's own function has planned with `ctx.then`."""
        self.resumed: list[str] = []
        """The procedures that this command began or answered."""
        self.times_stale = 0
        """How often `mark_stale` has been called."""
        self.at_rest: tuple[str, int] | None = None
        """An expansion that had gone as far as it could when it was given an answer, and `times_stale` then."""
        self.clauses_played = 0
        """Of effects, which one command plays only so many of."""
        self.has_failed_hook = False
        self.must_settle = False
        """Whether questions, votes and orders are to be looked at even if no document has changed."""
        self.open_answers: list[tuple[Seat, str, Any]] = []
        """Who has answered which kind of question with what, in this command and in public."""
        self.refused_answers: dict[tuple[str, Seat], str] = {}
        """The automatic answers that an earlier run of this command found to be refused, and why."""
        self.dice = DiceBox(self.campaign.meta, origin.interaction, self._entered_dice(), env.script)

    def sit(self, member: Member, seat: Seat) -> None:
        """Make this member the caller, playing their own seat or one that they act for as the GM or a stand-in."""
        self.member, self.was_player = member, member.player
        self.seat: Seat = seat
        self.viewers = tuple(dict.fromkeys((member.seat, seat)))
        """The seats whose secrets the member may be shown."""
        self.acted_for = None if seat == member.seat else seat

    def mark_stale(self) -> None:
        """The questions derived so far may no longer be right."""
        self.times_stale += 1

    def stands_in_for(self, seat: int) -> bool:
        return bool(self.member.seat) and self.campaign.member(seat).stand_in == self.member.seat

    @lazy
    def expansions(self) -> dict[str, LoadedExpansion]:
        """The campaign's own game if it has begun one, and otherwise all that the server has on."""
        if not (chosen := self.started.game):
            return self.enabled
        game = self.catalog_with(chosen).expansions.get(chosen)
        return {chosen: game} if game and self.is_on(game) else {}

    @lazy
    def enabled(self) -> dict[str, LoadedExpansion]:
        """The expansions that this server has on."""
        return {name: game for name, game in self.catalog.expansions.items() if self.is_on(game)}

    def is_on(self, game: LoadedExpansion) -> bool:
        return bool(self.rows.switches.get(game.name, self.env.on_by_default))

    @lazy
    def catalog(self) -> Catalog:
        """With all of the server's own expansions, which may take seconds to build. Prefer `catalog_with`."""
        return self.installed.including({name: self._load(name) for name in sorted(self.versions)})

    def catalog_with(self, name: str) -> Catalog:
        """One that has this expansion if any has. Of the server's own, it builds no other."""
        return self.installed.including({name: self._load(name)} if name in self.versions else {})

    def _load(self, name: str) -> LoadedExpansion | str:
        """Once for a command, even if the cache drops it meanwhile."""
        assert self.env.added
        if (version := self.versions[name]) not in self._loaded:
            self._loaded[version] = self.env.added.load(self.db, self.origin.server, name, version)
        return self._loaded[version]

    @lazy
    def versions(self) -> dict[str, str]:
        """Of the server's own expansions. The campaign's game is in the version that it began with."""
        return self.current_versions | self.kept_version

    @property
    def current_versions(self) -> dict[str, str]:
        return {name: version for name, version, is_current in self.rows.added if is_current}

    @property
    def kept_version(self) -> dict[str, str]:
        """The campaign's game with its version, if that has been replaced or removed since."""
        old = ((name, version) for name, version, is_current in self.rows.added if not is_current)
        return {name: version for name, version in old if version == self.started.version}

    @property
    def all_expansions(self) -> tuple[LoadedExpansion, ...]:
        """The built-in commands, then the expansions."""
        return self.env.catalog.core, *self.expansions.values()

    @lazy
    def counters(self) -> dict[tuple[str, str], Counter]:
        """The declared counters. Of two with one name, the first declared holds."""
        counters: dict[tuple[str, str], Counter] = {}
        for expansion in self.all_expansions:
            for counter in expansion.declared.counters:
                counters.setdefault((counter.on, counter.name), counter)
        return counters

    @lazy
    def campaign_cards(self) -> list[campaign_cards.CampaignValue]:
        return campaign_cards.of_campaign(self.db, self.campaign.id)

    @lazy
    def party(self) -> Party:
        party = self.documents.open(PARTY)
        apply_rules(party, self.counters)
        party._player_name = self.campaign.name_of
        return party

    @property
    def turns(self) -> Turns:
        return self.documents.open(TURNS)

    @property
    def questions(self) -> list[OpenQuestion]:
        return self.documents.open(QUESTIONS)

    def may_see(self, question: OpenQuestion) -> bool:
        """Whether a listing shows it to the caller. Another player's follow-up is none of their business yet."""
        return (
            question.waits or not (question.follows_up or question.is_plain_menu) or question.owners[0] in self.viewers
        )

    @property
    def procedures(self) -> list[Procedure]:
        return self.documents.open(PROCEDURES)

    @property
    def started(self) -> Started:
        return self.documents.open(STARTED)

    @property
    def is_plain(self) -> bool:
        """Whether the chosen game has no rules of its own, so that the core's buttons play it."""
        game = self.expansions.get(self.started.game)
        return game.declared.plain if game else self.started.game == PLAIN

    @property
    def round_word(self) -> str:
        """What the campaign's game calls a round."""
        game = self.expansions.get(self.started.game)
        return game.declared.round_word if game else "round"

    @property
    def decisions(self) -> Decisions:
        return self.documents.open(DECISIONS)

    @property
    def deadline(self) -> int | None:
        """When a move that begins now is due."""
        return self.now + self.turns.hours * 3600 if self.turns.hours else None

    def due(self, stored: int | None) -> int:
        """When a move is due, or 0. One that was gone back to has its whole time again."""
        return max(stored, self.campaign.meta.restored_at + self.turns.hours * 3600) if stored else 0

    def is_overdue(self, stored: int | None) -> bool:
        return 0 < self.due(stored) <= self.now

    @lazy
    def layouts(self) -> DocumentGroup[Layout]:
        return DocumentGroup(self.documents, DECK)

    def deck(self, name: str) -> Deck:
        return Deck(name, self.layouts[name], self.dice, watcher=self.env.card_watcher)

    def setting(self, setting: Setting[T]) -> T:
        return cast(T, self.documents.open(SETTINGS).get(setting.name, setting.default))

    @property
    def may_correct(self) -> bool:
        """The GM may, and so may anyone while that seat is empty."""
        return self.member.gm or not self.campaign.gms

    @property
    def may_enter_dice(self) -> bool:
        return self.may_correct or self.setting(ENTERED_DICE)

    def _entered_dice(self) -> list[str]:
        return self.member.entered if self.member.entered_until > self.now and self.may_enter_dice else []
