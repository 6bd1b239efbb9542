"""A game as an Expansion, which the engine cannot tell from a plugin's."""

from collections.abc import Iterable, Iterator
from typing import Literal

from rollkeep.api import Counter, Expansion
from rollkeep.data_expansions.rules import actions, board, fights, pieces, rows, turns
from rollkeep.data_expansions.rules.commands import commands_of
from rollkeep.data_expansions.rules.effects import GameEffects
from rollkeep.data_expansions.rules.ending import goal
from rollkeep.data_expansions.rules.game import CounterRule, Game
from rollkeep.data_expansions.rules.state import DataExpansion, State
from rollkeep.data_expansions.rules.words import vocabulary_of

LOWEST = -1_000_000


def expansion_of(game: Game, *, with_commands: bool = True) -> Expansion:
    """With no phases, it adds its things to a plain game."""
    commands, buttons = commands_of(game) if with_commands else ([], [])
    has_turns = bool(game.phases)
    return DataExpansion(
        game=game,
        words=vocabulary_of(game),
        name=game.name,
        title=game.title,
        api=1,
        help=" ".join(filter(None, (game.help, goal(game.end)))),
        commands=[actions, fights, rows, turns, *commands],
        tables=game.tables,
        table_buttons=buttons,
        state=State,
        counters=(*_counters("party", game.party.values()), *_counters("hero", game.each.values())),
        dice=game.dice,
        cards=game.kinds,
        effects=GameEffects,
        players=game.players,
        plain=not has_turns,
        drop_in=not has_turns,
        start=turns.start,
        join=None if has_turns else turns.join,
        questions=turns.questions,
        advance=turns.advance if has_turns else pieces.restock,
        progress=turns.progress if has_turns else None,
        turn=turns.turn_name if has_turns else None,
        retire=turns.retire if has_turns else None,
        stays=turns.stays,
        side=_one_side if game.end.all_win else None,
        board=board.board if has_turns else None,
        pictures={"market": board.market, "hand": board.hand_offered, "map": board.walked_map},
    )


def _one_side(*_: object) -> bool:
    return True


def _counters(on: Literal["hero", "party"], counters: Iterable[CounterRule]) -> Iterator[Counter]:
    for each in counters:
        is_vital = on == "hero" and each.maximum is not None
        yield Counter(each.name, on, each.start, LOWEST if each.start < 0 else 0, vital=is_vital)
