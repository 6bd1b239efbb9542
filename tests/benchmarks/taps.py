"""What a game costs its players: taps, forms, waits and public messages. See docs/performance.md.

Each `tests/games/GAME/costs.py` has `measure(seed)`, which yields `(what, players, Cost)` for each turn of a kind.
"""

import argparse
import importlib
from collections import defaultdict
from pathlib import Path
from statistics import mean, median

from tests.benchmarks.channel import counting_messages

GAMES = sorted(path.parent.name for path in Path(__file__).parents[1].glob("games/*/costs.py"))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10, help="How many seeded games of each kind.")
    parser.add_argument("--only", choices=GAMES)
    arguments = parser.parse_args()
    print("| Game | Part | Players | Measured | Taps a player | Forms | Waits | Messages | Median a turn |")
    print("|---" * 9 + "|")
    for game in [arguments.only] if arguments.only else GAMES:
        found = defaultdict(list)
        with counting_messages():
            for seed in range(arguments.games):
                for what, players, cost in importlib.import_module(f"tests.games.{game}.costs").measure(seed):
                    found[what, players].append(cost)
        for (what, players), costs in found.items():
            rows = [(cost.taps.total() / players, cost.forms, cost.waits, cost.messages) for cost in costs]
            figures = " | ".join(f"{mean(column):.1f}" for column in zip(*rows, strict=True))
            turns = [messages for cost in costs for messages in cost.turns]
            a_turn = f"{median(turns):g}" if turns else ""
            print(f"| {game.title()} | {what} | {players} | {len(costs)} | {figures} | {a_turn} |", flush=True)


if __name__ == "__main__":
    main()
