"""Checking an expansion that an admin has uploaded. It runs in a worker process, so that no other server waits."""

import logging
import random
import time

from rollkeep import data_expansions
from rollkeep.builtin import CORE
from rollkeep.engine.loading.added import Examined, Files, memory_of, version_of, zipped
from rollkeep.engine.loading.catalog import LoadedExpansion
from rollkeep.model.effects.lasting import TOO_LONG
from rollkeep.model.expansion import Expansion
from rollkeep.model.text import counted
from rollkeep.testing.playtest import Answer, Playtest
from rollkeep_tables.errors import Refusal
from rollkeep_tables.importers.decoding import with_encoding
from rollkeep_tables.tables import check_links
from rollkeep_tables.tables.text import shorten

log = logging.getLogger(__name__)
MAX_BYTES, BUILD_SECONDS = 8 << 20, 3.0
MOST_TAPS, CPU_SECONDS = 100, 3.0
"""For each random game."""


def examine(filename: str, data: bytes) -> Examined:
    try:
        files = data_expansions.unpack(filename, data)
        kept = {path: with_encoding(content) for path, content in files.items()}
        sentences = data_expansions.describe(files)
        loaded = _load(kept)
        if loaded.name in LoadedExpansion(CORE).roots:
            raise Refusal(f"/{loaded.name} is a built-in command. Give another name after “name:” in expansion.yaml.")
        archive = zipped(kept)
        if (size := memory_of(loaded) + len(archive)) > MAX_BYTES:
            raise Refusal(
                f"It is too large: once read it takes {size / 2**20:.1f} MiB, and the limit is {MAX_BYTES >> 20}. "
                "Leave out some tables or cards."
            )
        check_stands_alone(loaded)
        sentences += try_at_random(loaded.declared)
    except Refusal as faults:
        raise Refusal(f"I cannot add {shorten(filename, 80)}, so nothing was changed.\n{faults}") from None
    return Examined(loaded.name, loaded.title, loaded.version, loaded.roots, size, sorted(files), archive, sentences)


def _load(files: Files) -> LoadedExpansion:
    """The bot's own process will build it again after each restart, beside every other server's commands."""
    start = time.thread_time()
    loaded = LoadedExpansion(data_expansions.build(files), version_of(files))
    if time.thread_time() - start > BUILD_SECONDS:
        raise Refusal(
            f"It takes me over {BUILD_SECONDS:g} seconds to read, which is the limit. "
            "Save its workbooks as CSV files, or leave some out."
        )
    return loaded


def check_stands_alone(loaded: LoadedExpansion) -> None:
    try:
        check_links(list(loaded.tables.values()), loaded.tables.get)
    except Refusal as mistake:
        raise Refusal(f"{mistake} A server's own expansion can link only to its own tables.") from None


def try_at_random(expansion: Expansion) -> list[str]:
    """One game with the fewest players, and one with a few more."""
    fewest, most = expansion.players
    sizes = [fewest] if expansion.plain else [fewest, min(fewest + 2, most)]
    games = [_RandomGame(expansion, players, seed).play() for seed, players in enumerate(sizes)]
    taps, ended = sum(game.taps for game in games), sum(game.has_ended for game in games)
    endings = {0: "Neither had ended when I stopped", 1: "One came to its end", 2: "Both came to their end"}
    played = f"I played 2 games at random, with {counted(taps, 'tap')} in all. {endings[ended]}."
    endless = "One effect went on so long that I left its rest to the players. Look for one that leads back to itself."
    return [
        "I set it up and tried its commands at random." if expansion.plain else played,
        *[endless] * any(game.was_cut_short for game in games),
    ]


class _RandomGame:
    def __init__(self, expansion: Expansion, players: int, seed: int) -> None:
        self._expansion, self._players, self._seed = expansion, players, seed
        self._doing, self._deadline = "", time.thread_time() + CPU_SECONDS
        self.taps, self.has_ended, self.was_cut_short = 0, False, False

    def play(self) -> "_RandomGame":
        with Playtest(data_expansions.Plugin(self._expansion), seed=self._seed) as table:
            try:
                self._begin(table)
                self._type_commands(table)
                self._tap(table)
            except Refusal:
                raise
            except Exception as error:
                log.warning("The upload %s failed in random play.", self._expansion.name, exc_info=True)
                raise self._fault(f"I could not go on ({shorten(str(error), 200)}).") from None
        return self

    def _begin(self, table: Playtest) -> None:
        self._doing = "the set-up"
        lines = ["as Player 1", f"/start game:{self._expansion.name}"]
        lines += [line for number in range(2, self._players + 1) for line in (f"as Player {number}", "click Join")]
        for line in (*lines, "as Player 1", "click Begin, with no turns" if self._expansion.plain else "click Begin"):
            self._expect(table.send(line))

    def _type_commands(self, table: Playtest) -> None:
        """One may rightly be refused, as when it is another player's turn."""
        for command in table._env.catalog.expansions[self._expansion.name].listed:
            if self._has_time():
                self._doing = f"/{command.path}"
                self.was_cut_short |= TOO_LONG in table.send(self._doing).text

    def _tap(self, table: Playtest) -> None:
        chance, name = random.Random(self._seed), self._expansion.name
        while self.taps < MOST_TAPS and self._has_time():
            tx = table._tx()
            self.has_ended = name in tx.started.results
            own = {question.id for question in tx.questions if question.expansion == name}
            choices = [choice for choice in table.open_choices() if choice.id in own]
            if self.has_ended or (self._expansion.plain and not choices):
                return
            if not choices:
                raise self._fault("Nobody had a move after that, and the game had not ended.")
            choice = chance.choice(choices)
            self._doing = f"a tap among {shorten(', '.join(choice.options), 200)}"
            answer = self._expect(table.answer_at_random(choice))
            self.taps += 1
            if "proposal" in answer.data:
                table.agree("host admin")

    def _has_time(self) -> bool:
        return time.thread_time() < self._deadline

    def _expect(self, answer: Answer) -> Answer:
        if not answer.ok:
            raise self._fault(shorten(answer.text, 400))
        self.was_cut_short |= TOO_LONG in answer.text
        return answer

    def _fault(self, what: str) -> Refusal:
        return Refusal(f"A random game of {counted(self._players, 'player')} went wrong at {self._doing}: {what}")
