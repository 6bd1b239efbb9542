"""The interface between the engine and the built-in commands. It is private to Rollkeep, and may change."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, Literal, TypeVar, cast

from rollkeep.engine import own_sheets
from rollkeep.engine.access import consent, gate, joining, proposals, vacancies
from rollkeep.engine.cards.library import CardLibrary
from rollkeep.engine.cards.photos import keep_photos
from rollkeep.engine.cards.placeholders import GameCards
from rollkeep.engine.cards.players import require_changer
from rollkeep.engine.context import beginning, fights, hooks, library_writes
from rollkeep.engine.context.context import Context, owned, progress_by_game, unavailable
from rollkeep.engine.context.progress import games_in_progress, progress_of
from rollkeep.engine.dice import rolls
from rollkeep.engine.dice.dicebox import DiceBox
from rollkeep.engine.dice.symbols import dice_of
from rollkeep.engine.journal.events import CONFIDENTIAL, Event
from rollkeep.engine.loading.added import Examined
from rollkeep.engine.loading.catalog import Catalog, LoadedExpansion
from rollkeep.engine.loading.toolkits import Toolkit, turned_off
from rollkeep.engine.permissions import Action
from rollkeep.engine.questions import freshness, keeper, orders, procedures, votes, whose_move
from rollkeep.engine.questions.asking import find_step
from rollkeep.engine.questions.deriving import refresh, refresh_all
from rollkeep.engine.replies import wording
from rollkeep.engine.replies.drafts import EventDraft
from rollkeep.engine.requests import Person
from rollkeep.engine.responses import Effects
from rollkeep.engine.saved.campaign import Campaign, Member
from rollkeep.engine.saved.documents import SYMBOL_DICE, DocumentGroup, Documents
from rollkeep.engine.transaction import Transaction
from rollkeep.model.blocks import Visible, visible_to
from rollkeep.model.cards import DIE_KIND, PLAIN
from rollkeep.model.commands import Access
from rollkeep.model.fights import Fight
from rollkeep.model.open_questions import OpenQuestion
from rollkeep.model.party import Counter, Hero
from rollkeep.model.procedures import Procedure
from rollkeep.model.proposals import Proposal
from rollkeep.model.questions import Progress
from rollkeep.model.replies import Button, Reply
from rollkeep.model.settings import JOINING
from rollkeep.model.started import Decisions, Started
from rollkeep.model.text import mark, replace_marks
from rollkeep.model.values import File, Seat
from rollkeep_storage.library import Shelf
from rollkeep_storage.photos import PhotoRow
from rollkeep_storage.store import Database
from rollkeep_tables import symbols
from rollkeep_tables.decks import Deck, Layout

T = TypeVar("T")


def context(tx: Transaction, expansion: LoadedExpansion) -> Context[Any]:
    """The Context that this game's functions are given."""
    return CoreContext(tx, expansion) if expansion is tx.env.catalog.core else Context(tx, expansion)


class CoreContext(Context[None]):
    """A Context that also sees what plugins may not: Discord's ids, every game, the journal and the library."""

    def __init__(self, tx: Transaction, expansion: LoadedExpansion) -> None:
        super().__init__(tx, expansion)
        self.server: int = tx.origin.server
        self.channel: int = tx.origin.channel
        self.channel_name: str = tx.origin.channel_name
        self.person: Person = tx.origin.person
        self.member: Member = tx.member
        """The caller's own seat, even while they act for another."""
        self.viewers: tuple[Seat, ...] = tx.viewers
        """The seats whose secrets the caller may be shown."""
        self.now: int = tx.now
        self.db: Database = tx.db
        """For reading. Changes go through `write`."""
        self.campaign: Campaign = tx.campaign
        self.documents: Documents = tx.documents
        self.dice: DiceBox = tx.dice
        self.event: EventDraft = tx.event
        self.effects: Effects = tx.effects

    @property
    def sheet_values(self) -> Callable[[str], tuple[int, str]]:
        """For notation to look up names such as STR."""
        return rolls.sheet_values(self._tx)

    # Permission

    def require_access(self, access: Access) -> None:
        gate.require(self._tx, access)

    def require_player(self) -> None:
        gate.require_player(self._tx)

    def require_expansion(self, name: str) -> LoadedExpansion:
        """The expansion, if this server has it on."""
        return gate.admit_expansion(self._tx, name)

    def require_toolkit(self, path: str) -> None:
        """Refuse if this command, or all under this root, is in a toolkit that the server has off."""
        gate.admit_typed(self._tx, path)

    def require_witnesses(self, also: int | None = None) -> None:
        gate.require_witnesses(self._tx, also)

    def bot_obstacle(self, action: Action, purpose: str, channel: int | None = None) -> str:
        """A line on what the bot lacks here or in a picked channel, or "". `purpose` follows "I cannot"."""
        return self._tx.origin.obstacle(action, purpose, channel)

    def reminder_obstacle(self) -> str:
        """The same for reminders, which go to the campaign's own channel even when this is a linked one."""
        if self.channel != self.campaign.home and self._tx.origin.permissions.is_member:
            return f"Reminders go to {mark('channel', self.campaign.home)}, so I need Send Messages there."
        return self.bot_obstacle("post", "send reminders")

    def act_on(self, owner: Seat, what: str, otherwise: str) -> None:
        gate.act_on(self._tx, owner, what, otherwise)

    def require_consent_in_play(self, what: str) -> None:
        """For what anyone may arrange beforehand, but would change a game that is being played."""
        if any(progress.round for progress in self.games_in_progress().values()):
            self.require_consent(what)

    def is_agreed(self, what: str) -> bool:
        return consent.is_agreed(self._tx, what)

    @property
    def proposals(self) -> list[Proposal]:
        return proposals.still_open(self._tx)

    def may_agree(self, proposal: Proposal) -> bool:
        return proposals.may_agree(self._tx, proposal)

    def accept(self, proposal: Proposal) -> None:
        proposals.accept(self._tx, proposal)

    def close_proposal(self, proposal: Proposal) -> None:
        proposals.close(self._tx, proposal)

    def plays(self, seat: Seat) -> bool:
        """Whether it is the caller's own seat, or one that they stand in for."""
        return self.member.seat in (seat, self.campaign.member(seat).stand_in)

    def seats_told(self, event: Event) -> list[Seat]:
        """The seats whose secrets of an event the caller may read. They stay with whoever had the seat then."""
        held = {seat: self.campaign.member(self.campaign.holder_at(seat, event.row.number)) for seat in event.audience}
        viewers = () if event.is_confidential else self.viewers
        return [seat for seat, holder in held.items() if holder.seat in viewers or holder.user == self.person.id]

    def confide(self, *, private: bool = True) -> None:
        """This command's secrets are the member's own. No stand-in or later GM is told them, and no export.

        Unless it is not `private`, the whole reply is such a secret.
        """
        self._tx.sit(self.member, self.member.seat)
        self.event.facts[CONFIDENTIAL], self._tx.draft.is_private = True, private
        if private:
            self.event.secret_input, self.event.input = self.event.secret_input | self.event.input, {}

    @property
    def is_confiding(self) -> bool:
        return CONFIDENTIAL in self.event.facts

    def absent(self) -> list[Seat]:
        return vacancies.absent(self._tx)

    def require_leave(self, seat: Seat, what: str) -> None:
        vacancies.require_leave(self._tx, seat, what)

    def require_allies(self, seat: Seat, holder: Seat, what: str) -> None:
        """Nobody holds two rival seats without the others' consent."""
        member, started = self.campaign.member(holder), self.started
        playing = [started.game] * started.begun if started.game else self.games_in_progress()
        held = [other for other in self.players if holder in (other, self.campaign.member(other).stand_in)]
        held += [holder] * (member.left > self.started.event)  # Someone who has left still knows their hand.
        for game in () if member.gm else filter(None, map(self.expansions.get, playing)):
            side = partial(game.declared.side or (lambda _, each: each), self.for_expansion(game))
            if any(side(other) != side(seat) for other in held if other != seat):
                consent.require_of_others(self._tx, what, seat, holder)

    def hand_over(self, seat: Seat) -> Member:
        return vacancies.hand_over(self._tx, seat)

    def vacate(self, seat: Seat) -> None:
        vacancies.vacate(self._tx, seat)

    def pass_for(self, seat: Seat, questions: Iterable[OpenQuestion]) -> None:
        self._tx.to_pass += [(question.id, seat) for question in questions]
        self._tx.must_settle = self._tx.touched = True

    def named(self, lines: list[str]) -> list[str]:
        """With each seat turned into its member's name."""
        return [replace_marks(line, "seat", lambda seat: self.campaign.name_of(int(seat))) for line in lines]

    def why_closed(self) -> str:
        """Why the caller cannot join now, or "" if they can."""
        return joining.why_closed(self._tx, self.member.seat)

    def may_join(self) -> bool:
        return self.may_correct or self.setting(JOINING)

    def add_player(self, seat: Seat) -> None:
        gate.join(self._tx, seat)

    @property
    def acted_for(self) -> Seat | None:
        """The seat that the log will say the caller acted for."""
        return self._tx.acted_for

    def act_as_self(self) -> None:
        """This command is the caller's own, whoever they stand in for."""
        self._tx.acted_for = None

    @property
    def may_enter_dice(self) -> bool:
        return self._tx.may_enter_dice

    # Every game's things

    @property
    def catalog(self) -> Catalog:
        """The installed expansions and the server's own, on or off."""
        return self._tx.catalog

    @property
    def installed(self) -> Catalog:
        return self._tx.installed

    @property
    def current_versions(self) -> dict[str, str]:
        """Of the server's own expansions, by name. One that was removed has none."""
        return self._tx.current_versions

    def examine(self, file: File) -> Examined:
        """Check an uploaded expansion, in a worker process."""
        assert self._tx.env.added
        return self.offload(self._tx.env.added.examine, file.name, file.data)

    @property
    def expansions(self) -> dict[str, LoadedExpansion]:
        """The campaign's own game if it was begun with /start, and otherwise all that are enabled."""
        return self._tx.expansions

    @property
    def enabled(self) -> dict[str, LoadedExpansion]:
        """The expansions that this server has on."""
        return self._tx.enabled

    @property
    def toolkits_off(self) -> tuple[Toolkit, ...]:
        return turned_off(self._tx.rows.switches)

    def for_expansion(self, expansion: LoadedExpansion) -> Context[Any]:
        return context(self._tx, expansion)

    def hook_texts(
        self, expansion: LoadedExpansion, what: str, hook: Callable[..., Iterable[str]], *given: object
    ) -> list[str]:
        """What `hook(game's Context, *given)` yields. If it fails, nothing, and the reply names the game."""
        return hooks.hook_texts(self._tx, expansion, what, hook, self.for_expansion(expansion), *given)

    def hook_list(self, expansion: LoadedExpansion, what: str, hook: Callable[[Any], Iterable[T]] | None) -> list[T]:
        """The same for anything but text. A game may lack the hook."""
        game = self.for_expansion(expansion)
        return hooks.call_hook(self._tx, expansion, what, lambda: list(hook(game)) if hook else []) or []

    @property
    def counters(self) -> dict[tuple[str, str], Counter]:
        return self._tx.counters

    @property
    def layouts(self) -> DocumentGroup[Layout]:
        return self._tx.layouts

    def any_deck(self, name: str) -> Deck:
        """The group's own deck, or a game's by its full name."""
        return self._tx.deck(name)

    @property
    def cards(self) -> CardLibrary:
        return self.card_library(PLAIN)

    def card_library(self, game: str) -> CardLibrary:
        """The cards of an expansion that is on, or those of the groups that play with none, as the caller sees them."""
        if game == PLAIN:
            return CardLibrary(self, self._tx, PLAIN, ()).seen_by(self.viewers)
        return self.for_expansion(self.require_expansion(game)).cards.seen_by(self.viewers)

    def require_card_changer(self, game: str) -> bool:
        """Refuse an outsider while this game is played. Gives whether the caller may change what others entered."""
        return require_changer(self._tx, game)

    def symbol_dice(self, expansion: LoadedExpansion | None = None) -> dict[str, symbols.SymbolDie]:
        """One game's dice, or else all that are known here. Of two with one name, that of a game in play wins."""
        known = dict(self.documents.open(SYMBOL_DICE))
        for each in [expansion] if expansion else [*self.expansions.values(), *self.dice_games_in_play()]:
            known |= dice_of(self._tx, each, self.for_expansion(each).cards)
        return {name: die for name, die in known.items() if "/" not in name}

    def pool(self, pool: str) -> list[symbols.SymbolDie]:
        """A game rolls only its own dice and the GM's. These commands roll every game's."""
        return symbols.read_pool(pool, self.symbol_dice())

    def dice_games_in_play(self) -> list[LoadedExpansion]:
        """The games with symbol dice that this channel has chosen, or has under way."""

        def is_under_way(expansion: LoadedExpansion) -> bool:
            progress = expansion.declared.progress and expansion.declared.progress(self.for_expansion(expansion))
            return bool(progress and not progress.ended)

        expansions = (
            expansion
            for expansion in self.expansions.values()
            if expansion.declared.dice or DIE_KIND in expansion.declared.cards
        )
        return [expansion for expansion in expansions if expansion.name == self.started.game or is_under_way(expansion)]

    def owned(self) -> Iterator[str]:
        return owned(self._tx)

    def unavailable(self) -> Iterator[str]:
        return unavailable(self._tx)

    @property
    def fights(self) -> dict[str, Fight]:
        """Those that are under way, by their game, the oldest first."""
        return fights.under_way(self._tx)

    def fight_runners(self, fight: Fight) -> list[Seat]:
        return fights.runners(self._tx, fight)

    def close_fight(self, fight: Fight, outcome: str) -> None:
        """End any game's fight."""
        fights.end(self._tx, next(game for game, held in self.fights.items() if held is fight), outcome)

    # Questions

    @property
    def questions(self) -> list[OpenQuestion]:
        return self._tx.questions

    @property
    def procedures(self) -> list[Procedure]:
        return self._tx.procedures

    def catch_up(self) -> None:
        """Derive the questions again. That changes nothing, unless a release or a plugin's upgrade has altered them."""
        if gate.is_player(self._tx) and not freshness.are_fresh(self._tx):
            refresh_all(self._tx, context)

    def listed_questions(self) -> list[OpenQuestion]:
        """The open questions that the caller is told of."""
        return [question for question in whose_move.live_questions(self._tx) if self._tx.may_see(question)]

    def answerers(self, question: OpenQuestion) -> list[Seat]:
        return whose_move.answerers(self._tx, question)

    def announced_questions(self) -> list[OpenQuestion]:
        """Those that a status lists."""
        return [
            question
            for question in self.listed_questions()
            if question.posted and (question.waits or not question.follows_up)
        ]

    def own_questions(self) -> list[OpenQuestion]:
        return whose_move.own_questions(self._tx)

    def awaited_by(self, question: OpenQuestion) -> list[Seat]:
        return whose_move.awaited_by(self._tx, question)

    def awaited(self) -> list[Seat]:
        return whose_move.awaited(self._tx)

    def anyone(self) -> str:
        return whose_move.anyone(self._tx)

    def lobby_line(self) -> str:
        return whose_move.lobby_line(self._tx)

    def whose_move(self) -> str:
        return whose_move.whose_move(self._tx)

    def called(self, seats: Iterable[Seat]) -> str:
        return whose_move.called(self._tx, seats)

    def awaited_since(self, seats: Collection[Seat]) -> int:
        """When the longest wait for one of these seats began, or 0 if that is not known."""
        times = [c.since for c in self.listed_questions() if any(seat in seats for seat in self.awaited_by(c))]
        times += [self.turns.since] if any(seat in seats for seat in self.turns.waiting) else []
        return min(filter(None, times), default=0)

    def settle_again(self) -> None:
        """Look at votes and standing orders even if this command changes no document."""
        self._tx.must_settle = True

    def settle_after(self, reply: Reply) -> None:
        """Let the games here go on now, with their news under this reply. Any fault of theirs is raised."""
        for game in self.expansions.values():
            if game.name == self.started.game or (game.state_type and self.documents.is_used(game.state_type.name)):
                theirs, declared = self.for_expansion(game), game.declared
                refresh(self._tx, game, theirs)
                for hook in filter(None, (declared.progress, declared.turn)):
                    hook(theirs)
                if board := declared.board or declared.status:
                    list(board(theirs))
        self._tx.draft.replies.insert(0, (self.seat, reply))

    @property
    def decisions(self) -> Decisions:
        return self._tx.decisions

    def leader(self) -> Seat | None:
        return votes.leader(self._tx)

    def vote_standing(self, question: OpenQuestion) -> str:
        return votes.standing(self._tx, question)

    def broken_condition(self, condition: str) -> str:
        return orders.broken_condition(self._tx, self.member.seat, condition)

    # The campaign's game

    @property
    def started(self) -> Started:
        return self._tx.started

    @property
    def game(self) -> LoadedExpansion | None:
        return self.expansions.get(self.started.game)

    @property
    def is_plain(self) -> bool:
        return self._tx.is_plain

    def give_sheets(self) -> None:
        """In a plain game, to each player who has no hero."""
        own_sheets.give_sheets(self._tx)

    def my_hero(self) -> Hero:
        if self.seat in own_sheets.without_a_sheet(self._tx):
            self.give_sheets()
        return super().my_hero()

    @property
    def game_cards(self) -> GameCards:
        return GameCards(self._tx, self.require_expansion(self.started.game))

    def possible_keepers(self) -> list[Seat]:
        return keeper.possible_keepers(self._tx)

    def title(self, game: str) -> str:
        return beginning.title(self._tx, game)

    def guard_games(self, kept: str, restart: bool) -> None:
        beginning.guard(self._tx, progress_by_game(self._tx), kept, restart)

    def keep_game(self, name: str) -> None:
        """Make a game that is in progress the campaign's only one."""
        boards = {name: self.for_expansion(self.expansions[name]).keeps_board}
        beginning.choose(self._tx, name, begun=True)
        self.started.boards = boards

    def play_newest(self) -> None:
        """Go on with the current version of the server's own expansion that is being played."""
        beginning.take_newest(self._tx, self.started.game)
        beginning.play_as_loaded(self._tx, self.started.game)

    def open_lobby(self, name: str) -> None:
        """A game with a `join` step clears its own last state away. Any other's lies still until it begins."""
        beginning.take_newest(self._tx, name)
        beginning.afresh(self._tx, name, begun=False)
        expansion = self.expansions.get(name)
        state = expansion.state_type if expansion and expansion.declared.start and not expansion.declared.join else None
        if state and self.documents.is_used(state.name):
            self.started.results[name] = ""

    def begin_step(self, expansion: LoadedExpansion | None, hook: Literal["join", "start"], seat: Seat) -> None:
        """Begin the step that a game names for this, if it names one."""
        if expansion and (step := getattr(expansion.declared, hook)):
            procedure = procedures.start(
                self._tx, expansion.name, procedures.new_frame(find_step(expansion, step), {}, None)
            )
            procedure.started_by = procedure.seat = seat

    def progress(self) -> Progress | None:
        return progress_of(self._tx)

    def games_in_progress(self) -> dict[str, Progress]:
        return games_in_progress(self._tx)

    @property
    def round_word(self) -> str:
        return self._tx.round_word

    def round(self) -> int:
        """The game's round, or else the turn order's. It is 0 during set-up."""
        progress, started = self.progress(), self.started
        if started.game and not started.begun:
            return 0
        return (
            progress.round
            if progress
            else self.turns.round or int(started.begun and all(each.question for each in self.procedures))
        )

    def elsewhere(self, channel: int) -> "CoreContext":
        """The caller in another channel, to read from. Nothing that it changes is saved."""
        origin = replace(self._tx.origin, channel=channel)
        return CoreContext(Transaction(self._tx.env, self.db, origin), self._expansion)

    def acting_as(self, seat: Seat) -> "CoreContext":
        """Go on with this command for a seat that the caller may act for."""
        self._tx.sit(self.member, seat)
        return CoreContext(self._tx, self._expansion)

    def board(self, expansion: LoadedExpansion, viewers: Collection[Seat]) -> list[Visible]:
        """Where a game stands, as these seats may see it."""
        if self.started.is_left_over(expansion.name):
            return []
        hook = expansion.declared.board or expansion.declared.status
        blocks = hook and hooks.call_hook(
            self._tx, expansion, "status", lambda: list(hook(self.for_expansion(expansion)))
        )
        return list(visible_to(viewers, blocks or ()))

    # The reply

    def aside(self, *lines: Visible) -> None:
        """Tell the caller something that is not journaled."""
        self._tx.draft.aside += lines

    def below(self, blocks: Iterable[Visible], menus: Iterable[OpenQuestion], buttons: Iterable[Button]) -> None:
        """End a private reply with these, under its questions and its other buttons."""
        self._tx.draft.below = list(filter(None, blocks)), list(menus), list(buttons)

    def take_buttons(self) -> list[Button]:
        """Those that were added so far, to go `below` instead. There they stay private even if the channel is told."""
        taken, self._tx.draft.buttons = self._tx.draft.buttons, []
        return taken

    def offer(self, questions: Iterable[OpenQuestion]) -> None:
        """Show these open questions again, with their buttons."""
        self._tx.draft.offered = list(questions)

    def party_changes(self) -> list[str]:
        return wording.party_changes(self._tx)

    # Saving

    def log_event(self, *, undoable: bool = True) -> None:
        """Journal this command even if it rolls nothing and changes no document."""
        self.event.logged, self.event.undoable = True, undoable

    def save_campaign(self) -> None:
        """Store the campaign's metadata and seats even if this command is no event."""
        self._tx.touched = True

    def write(self, function: Callable[..., object], **arguments: Any) -> None:
        """Call a storage function in this command's commit."""
        self._tx.writes.append(partial(function, **arguments))

    def save_other(self, campaign: Campaign) -> None:
        """Store another campaign's metadata and seats in this command's commit."""
        self._tx.writes += campaign.writes()

    def save_entries(self, shelf: Shelf, bodies: Mapping[str, str]) -> None:
        library_writes.put(self._tx, shelf, bodies)

    def delete_entry(self, shelf: Shelf, name: str) -> None:
        library_writes.remove(self._tx, shelf, name)

    def keep_photos(self, added: list[PhotoRow], replacing: Iterable[int] = (), spare: Iterable[int] = ()) -> None:
        keep_photos(self._tx, added, replacing, spare)

    def offload_alone(self, function: Callable[..., T], *arguments: Any) -> T:
        """As `offload`, for a scan: in a process that may take minutes, and ends with it."""
        return cast(T, self._tx.env.offload_alone(function, *arguments))

    def due(self, stored: int | None) -> int:
        return self._tx.due(stored)

    def is_overdue(self, stored: int | None) -> bool:
        return self._tx.is_overdue(stored)

    def restart_clock(self) -> None:
        whose_move.restart_clocks(self._tx)

    def commit_to_key(self, kind: str, key: str) -> str:
        return wording.commit_to_key(self._tx, kind, key)
