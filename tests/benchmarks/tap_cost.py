"""What a tap costs the bot, as a multiple of a plain /roll. See docs/performance.md.

The games are those of `taps`. Each figure is the CPU time of the engine and its commit, with no front end and no flush.
"""

import argparse
import importlib
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from statistics import median, quantiles
from unittest.mock import patch

from rollkeep.config import Config
from rollkeep.engine import controls
from rollkeep.engine.engine import Engine
from rollkeep.engine.requests import Invoke, Press
from rollkeep.startup import open_engine
from rollkeep.terminal.session import TerminalSession

GAMES = sorted(path.parent.name for path in Path(__file__).parents[1].glob("games/*/costs.py"))
ROLLS_A_TAP = 3
HANDLE = Engine.handle


def timed(engine, request):
    start = time.thread_time()
    response = HANDLE(engine, request)
    return response, time.thread_time() - start


def measure(game, seeds, roller):
    """The seconds of each tap that answers a question, and of the rolls that are made between them."""
    taps, rolls = [], []

    def handle(engine, request):
        response, seconds = timed(engine, request)
        if isinstance(request, Press) and response.event and controls.read(request.control).question:
            taps.append(seconds)
            for _ in range(ROLLS_A_TAP):
                rolled, seconds = timed(roller.engine, Invoke(roller.origin(), "roll", {"dice": "2d6+1"}))
                assert rolled.ok
                rolls.append(seconds)
        return response

    with patch.object(Engine, "handle", handle):
        for seed in range(seeds):
            list(importlib.import_module(f"tests.games.{game}.costs").measure(seed))
    return taps, rolls


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3, help="How many seeded games of each kind.")
    parser.add_argument("--only", choices=GAMES)
    arguments = parser.parse_args()
    print("| Game | Taps | A roll | Median tap | Slowest twentieth, from |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        config = replace(Config.load(), expansions=Path(folder, "expansions"))
        with open_engine(config, Path(folder, "rolls.db"), on_by_default=True, durable=False) as engine:
            for game in [arguments.only] if arguments.only else GAMES:
                taps, rolls = measure(game, arguments.games, TerminalSession(engine))
                roll = median(rolls)
                costs = (f"{s / roll:.1f} rolls, {s * 1000:.1f} ms" for s in (median(taps), quantiles(taps, n=20)[-1]))
                print("|", " | ".join([game.title(), str(len(taps)), f"{roll * 1000:.2f} ms", *costs]), "|", flush=True)


if __name__ == "__main__":
    main()
