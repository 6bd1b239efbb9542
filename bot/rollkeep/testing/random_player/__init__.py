"""Plays any game at random, as a group would, and fails on what no game should do."""

import random
from collections.abc import Callable, Iterable, Mapping
from types import ModuleType

from rollkeep.terminal.plain_text import text_of
from rollkeep.testing.playtest import Playtest
from rollkeep.testing.random_player.commands import CommandCheck
from rollkeep.testing.random_player.group import Group
from rollkeep.testing.random_player.leaks import LeakCheck
from rollkeep.testing.random_player.months import Months
from rollkeep.testing.random_player.moves import Lines, Player, RandomGame

__all__ = ["RandomGame", "play_at_random"]

READ_ONLY = ("/campaign status", "/pending", "/play", "/party show", "/log", "/deck hand")


def play_at_random(
    *plugin_modules: ModuleType,
    seed: int,
    setup: Iterable[str],
    typed: Lines = (),
    read_only: Iterable[str] = (),
    weights: Mapping[str, float] | None = None,
    check: Callable[[Playtest], object] | None = None,
    moves: int = 200,
    months: bool = False,
) -> RandomGame:
    """Play the `setup` lines, then press buttons as they were posted until the game ends or `moves` are made.

    Stale buttons, undos, restarts and seat changes are mixed in, as are `typed` lines, which may be refused, and
    `read_only` ones. `weights` makes options whose labels start with these words more or less likely than 1.
    With `months`, players also leave, are erased and are replaced, and the group goes back by turns.
    It raises on a crash, a dead end, a refused option, a read-only line that changes anything, a command that does
    more than its `kind` allows, or whatever `check` raises after a move. It also replays some moves with other hidden
    cards or another secret answer, and raises if the others could tell. The error carries the lines that led there.
    """
    with Playtest(*plugin_modules, seed=seed) as table:
        group, reading = Group(table, random.Random(seed)), [*READ_ONLY, *read_only]
        player = Player(group, typed, reading, weights or {}, Months(group) if months else None)
        # The checks have chance of their own and leave no trace, so a seed plays the same game whatever they try.
        LeakCheck(group, random.Random(f"leaks {seed}"), reading).watch()
        commands = CommandCheck(group, random.Random(f"commands {seed}"))
        try:
            for line in setup:
                response = group.send(line)
                assert response.ok, f"the set-up was refused: {text_of(response)}"
            group.undoable = None
            for _ in range(moves):
                if group.has_ended():
                    break
                commands.try_some()
                player.move()
                if check:
                    check(table)
            player.game.ended = group.has_ended()
        except Exception as error:
            error.add_note("\n".join([f"Seed {seed} ended with:", *group.history[-12:]]))
            raise
        return player.game
