"""What a round of Beneath Nexus costs one Blight Lord and three Heroes, for tests/benchmarks/taps.py."""

from collections import Counter

from rollkeep.testing import Playtest
from rollkeep_plugins import nexus
from tests.games.group import Cost
from tests.games.nexus.players import Players

CASES = {
    "Round, passing ahead": {"cards": True, "passing": True},
    "Round, passing ahead, no cards entered": {"passing": True},
    "Round, each Reaction asked": {"cards": True},
    "Round, tapping Pass until my turn": {"cards": True, "ahead": True},
}


def measure(seed):
    for what, how in CASES.items():
        with Playtest(nexus, seed=seed) as table:
            group = Players(table, seed=seed, **how)
            rounds = list(group.rounds())
        yield from ((what, len(group.members), cost) for cost in rounds)
        if not how.get("passing"):
            yield what.replace("Round", "A game's passes"), len(group.members), passes(group, rounds)


def passes(group, rounds):
    """The taps that pass, and every wait of the game's rounds."""
    whole = sum(rounds, Cost())
    taps = group.offers_taken + whole.steps["play.react"]
    return Cost(Counter(everyone=taps), waits=whole.waits, messages=whole.messages)
