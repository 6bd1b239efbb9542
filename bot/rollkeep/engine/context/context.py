"""What a command function is given."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any, Generic, TypeVar, cast

from rollkeep.engine import own_tables
from rollkeep.engine.access import consent, gate
from rollkeep.engine.cards.library import CardLibrary
from rollkeep.engine.context import beginning, library_writes
from rollkeep.engine.context.effects import PlayingEffects
from rollkeep.engine.context.hooks import call_hook, hook_texts
from rollkeep.engine.dice import rolls
from rollkeep.engine.dice.rolls import DIE
from rollkeep.engine.dice.symbols import dice_of
from rollkeep.engine.lazy import lazy
from rollkeep.engine.questions.keeper import keeper
from rollkeep.engine.saved.documents import MAPS, SETTINGS, DocumentType
from rollkeep.engine.transaction import Transaction
from rollkeep.model.cards import DIE_KIND, Card
from rollkeep.model.expansion import Expansion
from rollkeep.model.maps import Map
from rollkeep.model.names import fold
from rollkeep.model.party import Hero, Party
from rollkeep.model.questions import KEEPER, Progress, Question
from rollkeep.model.ranking import Ranking
from rollkeep.model.replies import Button, Reply
from rollkeep.model.settings import Setting, read_setting
from rollkeep.model.text import bold, listed, tally
from rollkeep.model.turns import Turns
from rollkeep.model.values import Seat
from rollkeep_storage import library
from rollkeep_tables import symbols, tables
from rollkeep_tables.decks import Deck, Layout, hand
from rollkeep_tables.dice import Die
from rollkeep_tables.errors import Refusal

S = TypeVar("S")
T = TypeVar("T")


class Context(PlayingEffects, Generic[S]):
    """The campaign, for the length of one command. Change it freely: a Refusal or a bug discards every change.

    A command may be run again if another one gets in first, so it must have no effects outside its Context.
    """

    # State

    @property
    def expansion(self) -> Expansion:
        """The one whose function is running, for code that serves several."""
        return self._expansion.declared

    @property
    def state(self) -> S:
        """This expansion's state in this campaign. Assign a new one to start afresh."""
        return self._tx.documents.open(self._state_type)

    @state.setter
    def state(self, state: S) -> None:
        self._tx.documents.replace(self._state_type, state)

    @property
    def party(self) -> Party:
        """The heroes and what they share. The reply lists what a command changes here."""
        return self._tx.party

    @property
    def turns(self) -> Turns:
        """Whose move it is. The reply calls each seat whose move begins."""
        return self._tx.turns

    def setting(self, setting: Setting[T]) -> T:
        """A setting's value in this campaign."""
        return self._tx.setting(setting)

    def configure(self, setting: Setting[Any], value: bool | int | str) -> None:
        """Change a setting, with the checks of /campaign set."""
        self._tx.documents.open(SETTINGS)[setting.name] = read_setting(setting, str(value))

    # Beginning and ending

    @property
    def keeps_board(self) -> bool:
        """Whether the bot keeps this game's board and pieces, or else the group does, on its own table."""
        started = self._tx.started
        return started.boards.get(self._expansion.name, started.game == self._expansion.name)

    @keeps_board.setter
    def keeps_board(self, keeps_board: bool) -> None:
        self._tx.started.boards[self._expansion.name] = keeps_board

    @property
    def in_lobby(self) -> bool:
        """Whether /start is still gathering this game's players. Its state may then be that of the game before."""
        return self._tx.started.game == self._expansion.name and not self._tx.started.begun

    def begin(self, *, restart: bool = False, keeps_board: bool = True, goes_on: bool = False) -> None:
        """In a set-up command, begin this game as /start and Begin do. Then go on as the `start` step would.

        A game in play is guarded as by `require_restart`, but this one may be set up again before its first round.
        Players may go on joining until then. With `goes_on`, any play of this game so far stands, with its questions.
        """
        tx, name = self._tx, self._expansion.name
        progress = progress_by_game(tx)
        is_played = name in progress and progress[name].round
        beginning.guard(tx, progress, "" if is_played and not goes_on else name, restart)
        if not goes_on or {tx.started.game, *progress} - {"", name}:
            beginning.afresh(tx, name, begun=True)
        elif not tx.started.begun or name in tx.started.results:
            beginning.choose(tx, name, begun=True)
        tx.started.is_gathering, tx.started.boards[name] = True, keeps_board

    def end_game(self, ranking: Ranking, headline: str = "") -> Reply:
        """End this game, and give the Reply that names its winners. The game's other procedures are abandoned."""
        self.stop()
        self._tx.started.results[self._expansion.name] = ranking.headline
        self.recap(ranking.headline or "The game is over.")
        named = [
            [self._tx.campaign.name_of(who) if isinstance(who, Seat) else str(who) for who in place]
            for place in ranking.places
        ]
        lines = [line for line in (headline, ranking.headline, *ranking.lines) if line]
        return Reply(*lines, data={"ranking": named})

    # People

    @property
    def seat(self) -> Seat:
        """The seat that is acting. When the GM acts for a player, this is the player's."""
        return self._tx.seat

    @property
    def gms(self) -> list[Seat]:
        """The GMs: none while the seat is empty."""
        return self._tx.campaign.gms

    @property
    def players(self) -> list[Seat]:
        """The seats that have joined, the oldest first. People come and go, so keep a game's own order in its state."""
        return self._tx.campaign.players

    @property
    def keeper(self) -> Seat | None:
        """Who has the box, or None where no game is chosen. Ask them with `by=KEEPER`, so that others may answer."""
        return keeper(self._tx)

    @property
    def may_correct(self) -> bool:
        """Whether the caller is the GM, or there is none."""
        return self._tx.may_correct

    def require(self, seat: Seat, what: str) -> None:
        """Refuse unless this seat is acting. `what` completes "Only Ann can …"."""
        if self.seat != seat:
            raise Refusal(f"Only {seat} can {what}. If they have left or are away, see /play.")

    def require_hero(self, hero: Hero) -> None:
        """Go on only if the caller may risk or spend this hero, as a `Hero` option does."""
        gate.admit_hero(self._tx, hero)

    def require_consent(self, what: str, *, of: Seat | None = None) -> None:
        """Go on only once the GM or a second player agrees. `what` completes "Ann proposes to …", in public.

        Call it before ending a game, or reaching into the seat `of` another player. The command or tap stops here,
        becomes a proposal, and is run again when someone taps Agree. A GM, or a player alone, goes straight on.
        """
        tx, name = self._tx, f"agreed to {what}"
        remembered = tx.running.procedure.frames[0].answers if tx.running else {}  # A step is run again and again.
        if not remembered.get(name):
            consent.require(tx, what, of)
            remembered[name] = True

    def require_restart(self, restart: bool, what: str) -> None:
        """Guard a set-up over a game in progress: it takes `restart`, and consent. `what` begins "… is under way"."""
        beginning.require_restart(self._tx, restart, what)

    def heroes_of(self, seat: Seat) -> list[Hero]:
        """The heroes that a seat plays."""
        return [hero for hero in self.party.heroes if hero.seat == seat]

    def my_hero(self) -> Hero:
        """The acting seat's only hero, for a `hero` option that was left out. Refused if there are none or several."""
        mine = self.heroes_of(self.seat)
        if not mine:
            raise Refusal("You have no hero here. Add one with /party join, or name one with hero:.")
        if len(mine) > 1:
            raise Refusal(f"Say which of your heroes, with hero: {listed(mine, 'or')}.")
        return mine[0]

    # The reply

    def say(self, line: str, **data: Any) -> None:
        """Add a line to the outcome, above this step's dice, as its Reply with this `data` would."""
        self._tx.draft.replies.append((self.seat, Reply(line, data=data)))

    def tell(self, line: str, **data: Any) -> None:
        """Add a result in the order in which it happened: below the dice so far, or before any as `say` does."""
        if line and self._tx.draft.steps:
            self.note(line)
            line = ""
        self.say(line, **data)

    def note(self, line: str) -> None:
        """Add a line to the reply, in order with the dice."""
        self._tx.draft.steps.append(line)

    def changed(self, line: str) -> None:
        """Add a line to what changed, at the end of the reply. Changes to the party need none."""
        self._tx.draft.changes.append(line)

    def recap(self, sentence: str, *, major: bool = False) -> str:
        """Record a public result, such as how a fight ended, for /play's catch-up and /log. The reply does not show it.

        It gives the sentence back, for `Reply(ctx.recap(…))`. Changes to the party's sheets need none.
        A `major` one, such as a death, is in bold there, and the last that a long catch-up leaves out.
        """
        self._tx.event.recaps.append(bold(sentence) if major else sentence)
        self._tx.event.logged = True
        return sentence

    def whisper(self, seat: Seat, line: str) -> None:
        """Tell one seat a secret: at once if it is acting, and otherwise behind a button."""
        self._tx.draft.whispers[seat].append(line)

    def button(self, *buttons: Button, for_others: bool = False) -> None:
        """Put buttons such as Roll again under the reply, each once. Those `for_others` are no use to the caller."""
        self._tx.draft.buttons += [button for button in buttons if button not in self._tx.draft.buttons]
        self._tx.draft.for_others += buttons if for_others else ()

    # Chance

    def roll(self, die: Die, label: str = "") -> int:
        """Roll openly. With a label the reply shows the die; without, word it yourself with `die.show`."""
        (value,) = self._tx.dice.roll(die)
        if label:
            self.note(f"{DIE} {label}, {die}: {die.show(value)}")
        return value

    def roll_dice(self, dice: str, label: str = "") -> int:
        """Roll notation such as "2d6+1" openly, and give its total. The reply shows the dice, after the label."""
        return rolls.roll_total(self._tx, dice, label)

    def chance(self, dice: str, *, at_least: int | None = None, at_most: int | None = None) -> Fraction:
        """The exact chance of a total within these bounds. Refused if it would take more than a moment to find."""
        return rolls.chance(self._tx, dice, at_least, at_most)

    def pick(self, options: Sequence[T], label: str) -> T:
        """Pick one option at even odds, with an open die that the reply shows."""
        die = Die(len(options))
        value = self.roll(die) if len(options) > 1 else 1
        self.note(
            f"{DIE} {label}, {die}: {value} → {options[value - 1]}" if len(options) > 1 else f"{label}: {options[0]}"
        )
        return options[value - 1]

    def table(self, name: str) -> tables.Table:
        """One of this expansion's tables, or else of the `own_tables`."""
        own = f"{self._expansion.name}/{name}"
        return self._expansion.tables.get(own) or own_tables.finder(self._tx)(name) or self._expansion.tables[own]

    def own_tables(self) -> list[str]:
        """The names of the tables that the group has imported, but for those that this expansion's would hide."""
        names = own_tables.scopes_by_name(self._tx)
        return [name for name in names if f"{self._expansion.name}/{name}" not in self._expansion.tables]

    def roll_table(self, name: str, *, hero: object = None, apply: bool = True) -> Sequence[tables.Result]:
        """Roll a `table` through its links, showing each die. Empty if all of it is owned.

        With `apply`, the rows' effects are played for `hero` as by `play_effect`. A column headed Effect counts only in
        an expansion that declares `effects`.
        """
        tx, catalog = self._tx, self._tx.catalog_with(self._expansion.name)
        if not (table := self.table(name)).die:
            raise Refusal(f"{table.title} has no die, so it cannot be rolled.")
        find = catalog.finder(catalog.expansions) if "/" in table.name else own_tables.finder(tx)
        (outcome,) = tables.roll_table(table, find, tx.dice, owned=owned(tx), absent=unavailable(tx))
        for step in outcome.steps:
            self.note(f"{DIE} {step}")
        if apply:
            self._play_rows(outcome.results, hero)
        return outcome.results

    def pool(self, pool: str) -> list[symbols.SymbolDie]:
        """This game's symbol dice for a pool such as "2 red 1 white". Refused if one has no faces."""
        return symbols.read_pool(pool, dice_of(self._tx, self._expansion, self.cards))

    def ask_pool(self, pool: str, *, showing: Sequence[str] = ()) -> list[symbols.SymbolDie]:
        """In a step, as `pool`, but the keeper is asked once for the faces of a die that has none. It needs `DIE_KIND`.

        Given the symbols that this game's dice can be `showing`, the form suggests those and takes no others.
        """
        (box,) = DIE_KIND.fields
        box = replace(box, example=", ".join((*showing, symbols.BLANK))) if showing else box
        for name in dict.fromkeys(symbols.pool_names(pool)):
            if name not in dice_of(self._tx, self._expansion, self.cards):
                prompt = f"What is on the faces of the {name} die? This server is asked only once."
                faces = self.fill_in(f"{name} die", prompt, f"Enter the {name} die", [box], by=KEEPER)["faces"]
                shown = {symbol for face in symbols.SymbolDie.read(name, faces).faces for symbol in face}
                if showing and (strays := [each for each in shown if not {each, each.removesuffix("s")} & {*showing}]):
                    raise Refusal(f"This game's dice have no “{min(strays)}”. Their faces show {box.example}.")
                self.cards.save([Card(DIE_KIND, name, {"faces": faces})])
        return self.pool(pool)

    def roll_pool(self, pool: str) -> symbols.PoolRoll:
        """Roll such a pool, showing each face."""
        rolled = symbols.roll_pool(self.pool(pool), self._tx.dice)
        for line in rolled.lines():
            self.note(f"{DIE} {line}")
        return rolled

    def new_deck(
        self,
        name: str,
        cards: Iterable[str],
        *,
        face_up: bool = False,
        refills: bool = False,
        starting: Iterable[str] = (),
        hand_size: int = 0,
        piles: Iterable[tuple[str, bool]] = (),
    ) -> Deck:
        """Make a deck or bag, replacing any of that name. A `face_up` one always shows its top card.

        One that `refills` shuffles its discards back in whenever a draw finds it empty. /deck gives the `starting`
        cards to a player who has no deck of their own in it yet, and a new hand has `hand_size`. `piles` are as
        /deck pile makes them: each a name, and whether every player has their own.
        """
        self._tx.layouts[self._prefix + name] = Layout(
            face_up=face_up, refills=refills, starting=list(starting), piles=dict(piles), hand_size=hand_size
        )
        deck = self.deck(name)
        deck.add(cards)
        return deck

    def deck(self, name: str) -> Deck:
        """One of this expansion's decks. Refused if there is none."""
        if (full_name := self._prefix + name) not in self._tx.layouts:
            raise Refusal(f"{self._expansion.title} has no {name} deck here. Set the game up first.")
        return self._tx.deck(full_name)

    @property
    def decks(self) -> list[str]:
        """The names of this expansion's decks."""
        return self._own(self._tx.layouts)

    def choose_from_hands(self, name: str, prompt: str, deck: Deck, *, by: Sequence[Seat]) -> dict[Seat, str]:
        """In a step, the card that each of these seats picks from its hand, all at once and in secret. None is moved.

        Everyone knows a hand's size, so a last card is taken without asking, and an empty hand is left out.
        """
        picked, questions = {}, {}
        for seat in by:
            held = deck.cards(hand(seat))
            if len(held) == 1:
                picked[seat] = held[0]
            elif held:
                copies = f" You hold {tally(held)}." if len(set(held)) < len(held) else ""
                questions[seat] = Question(f"{name} {int(seat)}", prompt + copies, held, by=seat, secret=True)
        picked |= zip(questions, self.ask_all(*questions.values()).values(), strict=True)
        return {seat: picked[seat] for seat in by if seat in picked}

    def pass_hands(self, deck: Deck, seats: Iterable[Seat]) -> None:
        """Pass each seat's hand to the next, and the last one's to the first. Each is told in secret what it gets."""
        order = list(seats)
        deck.pass_hands(order)
        for giver, seat in zip(order[-1:] + order[:-1], order, strict=True):
            if giver != seat and (cards := deck.cards(hand(seat))):
                self.whisper(seat, f"{giver} passes you {tally(cards)}.")

    # Maps

    def new_map(self, name: str, board: Map) -> Map:
        """Keep a map, replacing any of that name. The reply lists the moves that a command makes on it."""
        maps, key = self._tx.documents.open(MAPS), self._prefix + name
        maps.pop(key, None)  # The newest comes last.
        return maps.setdefault(key, board)

    def map(self, name: str) -> Map:
        """One of this expansion's maps. Refused if there is none."""
        if (board := self._tx.documents.open(MAPS).get(self._prefix + name)) is None:
            raise Refusal(f"{self._expansion.title} has no {name} map here. Set the game up first.")
        return board

    @property
    def maps(self) -> list[str]:
        """The names of this expansion's maps, the newest last."""
        return self._own(self._tx.documents.open(MAPS))

    # Beyond the campaign

    @property
    def cards(self) -> CardLibrary:
        """What this server has entered of this expansion's cards."""
        return CardLibrary(self, self._tx, self._expansion.name, self._expansion.declared.cards)

    def keep(self, name: str, text: str) -> None:
        """Keep a text, such as a map, for every campaign on this server. Undo does not reach it."""
        library_writes.put(self._tx, self._shelf, {fold(name): text})

    def kept(self, name: str) -> str | None:
        """A text that this expansion kept on this server."""
        return library.get(self._tx.db, self._shelf, fold(name))

    def kept_names(self) -> list[str]:
        """The names of those texts."""
        return library.names(self._tx.db, self._shelf)

    def offload(self, function: Callable[..., T], *arguments: Any) -> T:
        """In a `costly` command, run a module-level function in a worker process, stopped if it takes too long."""
        return cast(T, self._tx.env.offload(function, *arguments))

    @property
    def _prefix(self) -> str:
        """A plain game's decks and maps are the group's own, so that the core's commands and buttons move them."""
        return "" if self.expansion.plain else f"{self._expansion.name}/"

    def _own(self, names: Iterable[str]) -> list[str]:
        if self.expansion.plain:
            return [name for name in names if "/" not in name]
        return [name.removeprefix(self._prefix) for name in names if name.startswith(self._prefix)]

    @lazy
    def _state_type(self) -> DocumentType[S]:
        if self._expansion.state_type is None:
            raise TypeError(f"the expansion {self._expansion.name} declares no state")
        return self._expansion.state_type

    @property
    def _shelf(self) -> library.Shelf:
        return library.Shelf(self._tx.origin.server, "server", 0, f"kept/{self._expansion.name}")


def progress_by_game(tx: Transaction) -> dict[str, Progress]:
    """Of the games that have begun here. While players gather, any state is that of the game before."""
    started, found = tx.started, {}
    for expansion in () if started.game and not started.begun else tx.expansions.values():
        hook = expansion.declared.progress
        progress = call_hook(tx, expansion, "round", partial(hook, Context(tx, expansion))) if hook else None
        if progress or expansion.name in started.results:
            progress = progress or Progress(1)
            found[expansion.name] = progress._replace(ended=progress.ended or expansion.name in started.results)
    return found


def owned(tx: Transaction) -> Iterator[str]:
    """What the party and its heroes hold. Nothing is read until it is asked for, and few tables ask."""
    for sheet in (tx.party, *tx.party.heroes):
        yield from sheet.items


def unavailable(tx: Transaction) -> Iterator[str]:
    """What the games say cannot come up."""
    for expansion in tx.expansions.values():
        if expansion.declared.unavailable:
            yield from hook_texts(
                tx, expansion, "unavailable results", expansion.declared.unavailable, Context(tx, expansion)
            )
