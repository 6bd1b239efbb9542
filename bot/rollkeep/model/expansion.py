"""What a plugin hands to the core."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType
from typing import Any

import pluggy

from rollkeep.model.actions import Action
from rollkeep.model.blocks import Block, Button, Picture
from rollkeep.model.cards import CardKind, Needed, Placeholders
from rollkeep.model.party import Counter, Hero
from rollkeep.model.questions import Progress, Question
from rollkeep.model.replies import Reply
from rollkeep.model.settings import Setting
from rollkeep.model.values import Seat
from rollkeep_tables.symbols import SymbolDie
from rollkeep_tables.tables import Table

API_VERSION = 1
hookimpl = pluggy.HookimplMarker("rollkeep")


@dataclass(frozen=True, kw_only=True)
class Expansion:
    """One game. A plugin returns it from its `rollkeep_expansion` hook."""

    name: str
    """What admins enable, and the prefix of its tables, decks and settings."""
    title: str
    api: int
    """The version of `rollkeep.api` that it was written for: 1."""
    commands: Sequence[ModuleType | Callable[..., Any]] = ()
    """Its commands, steps and continuations, or the modules that define them."""
    groups: Mapping[str, str] = field(default_factory=dict)
    """Descriptions for paths that have subcommands, such as "shurax banneki"."""
    tables: Path | Sequence[Table] | None = None
    """A folder of YAML tables, or the tables themselves."""
    table_buttons: Sequence[Button] = ()
    """Buttons for the few commands that roll its tables with no game begun. /play offers them until one is."""
    state: type | None = None
    """A dataclass whose fields all have defaults, kept for each campaign. It is public: keep secrets in decks."""
    upgrades: Sequence[Callable[[dict[str, Any]], dict[str, Any]]] = ()
    """One function for each past state, from its JSON to the next version's, or an `@upgrade`. Only append."""
    settings: Sequence[Setting[Any]] = ()
    counters: Sequence[Counter] = ()
    dice: Sequence[SymbolDie] = ()
    """Symbol dice, which a GM may redefine."""
    help: str = ""
    """A few sentences on how it is played here, which open its /help topic."""
    questions: Callable[[Any], Iterable[Question]] | None = None
    """Given a Context, all that anyone may answer now. It must depend on the campaign alone, and change nothing."""
    advance: Callable[[Any], Reply | None] | None = None
    """Given a Context after any change, does the next thing that needs no player. It is called until it gives None."""
    progress: Callable[[Any], Progress | None] | None = None
    """Given a Context, the game's round and whether it has ended, or None unless it has begun."""
    board: Callable[[Any], Iterable[Block]] | None = None
    """Given a Context, the blocks that show where the game stands: none unless it is under way."""
    pictures: Mapping[str, Callable[[Any, list[str]], Picture | None]] = field(default_factory=dict)
    """By the names that questions give. Each is given a Context and the options' values, when its question is shown."""
    data: Callable[[Any], Mapping[str, Any]] | None = None
    """Given a Context, keys for the `data` of each of its replies, once the game has gone on. A reply's own win."""
    plain: bool = False
    """Whether it is played as a plain game is: with the core's turns, sheets, board and buttons, and its own tables."""
    players: tuple[int, int] = (1, 12)
    """The fewest and most players that /start takes."""
    drop_in: bool | Callable[[Any], bool] = False
    """Whether players may join once it has begun. A function is given a Context."""
    on_table: bool = False
    """Whether a group may keep the board on its own table instead, which /start then offers: see `ctx.keeps_board`."""
    join: Callable[..., Reply | None] | None = None
    """The step that is begun for each player who joins through /start."""
    start: Callable[..., Reply | None] | None = None
    """The step that /start begins when the players are in."""
    turn: Callable[[Any], str] | None = None
    """Given a Context, the name of the present turn, such as "Week 3, Ann". A group can go back to its start.

    The catch-up and /log list results under the part before any comma.
    """
    round_word: str = "round"
    """The game's own word for a round, such as "Week", as it stands in mid-sentence."""
    retire: Callable[[Any, Seat], Action] | None = None
    """Given a Context and an absent seat, how the game goes on without it. The label says what becomes of it."""
    side: Callable[[Any, Seat], object] | None = None
    """Given a Context and a seat, anything that is equal for allies. Without it, all players are rivals."""
    status: Callable[[Any], Iterable[str]] | None = None
    """Given a Context, its lines for /campaign status, where it has no `board`."""
    sheet: Callable[[Any, Hero | None], Iterable[str]] | None = None
    """Given a Context and a hero, or None for the party, its lines for /party show."""
    unavailable: Callable[[Any], Iterable[str]] | None = None
    """Given a Context, the results that its tables must reroll besides those that the party owns."""
    effects: type[Any] | None = None
    """Its subclass of `Effects`, which says what the words on its cards mean. /effect then plays by it."""
    cards: Sequence[CardKind] = ()
    """The kinds of card that a group may enter in its library."""
    needs: Callable[[Any], Iterable[Needed]] | None = None
    """Given a Context, the cards that this set-up will ask about, wherever they lie. The keeper enters them ahead."""
    placeholders: Callable[[Any], Iterable[Placeholders]] | None = None
    """Given a Context, the numbered names that stand for real cards. Players can rename them in mid-game."""
    locked: Callable[[Any, Hero], Iterable[str]] | None = None
    """Given a Context and a hero, any reason why they cannot reach their backpack. Only a GM then takes from it."""
    stays: Callable[[Any, Hero], Iterable[str]] | None = None
    """Given a Context and a hero, any reason why /party leave cannot take them out."""
