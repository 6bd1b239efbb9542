"""Times dice beside d20, and odds beside icepool, in CPU time.

d20 pins an old lark, so give it an environment of its own:

    python -m venv d20-env && d20-env/bin/pip install d20
    python tests/benchmarks/dice.py --d20-python d20-env/bin/python
"""

import argparse
import os
import platform
import subprocess
import sys
import time
from functools import partial

ROLLS = ["1d20+5", "4d6kh3", "8d6", "2d20kh1+1d4+7", "100d6"]
SUMS = [(100, 6), (100, 100)]
CALLS = 200


def seconds_each(work, calls=1):
    start = time.process_time()
    for _ in range(calls):
        work()
    return (time.process_time() - start) / calls


def serve_d20():
    """Runs in d20's interpreter, and times each expression that it is sent."""
    import d20

    roller = d20.Roller()
    roller._parse_cache = {}  # A plain dict, so that d20 is charged next to nothing for having it emptied.

    def never_seen(text):
        roller._parse_cache.clear()
        return str(roller.roll(text))

    for line in sys.stdin:
        print(seconds_each(partial(never_seen, line.strip()), CALLS), flush=True)


def compare_rolls(python, rounds):
    from rollkeep.engine.dice.keyed import KeyedDice
    from rollkeep_tables.notation import describe, parse, roll

    key = bytes(32)

    def command(text):
        [rolled] = roll(parse(text), KeyedDice(key, "1300000000000000000"))
        return f"{describe(rolled, '~~{}~~'.format)} = {rolled.total}"

    print(f"Parse, roll and wording: the median of {rounds} rounds of {CALLS} calls each, by their ratio")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([python, __file__, "--serve-d20"], **pipes) as peer:
        for text in ROLLS:
            pairs = []
            for _ in range(rounds):
                ours = seconds_each(partial(command, text), CALLS)
                print(text, file=peer.stdin, flush=True)
                pairs.append((ours, float(peer.stdout.readline())))
            # A busy machine slows both halves of a round alike, so ratios are steadier than times.
            ours, theirs = sorted(pairs, key=lambda pair: pair[1] / pair[0])[rounds // 2]
            report(text, ours, "d20", theirs)


def compare_odds(count, sides):
    import icepool

    from rollkeep_tables.notation import parse
    from rollkeep_tables.odds import odds

    text, found = f"{count}d{sides}", {}
    # One run each, as icepool remembers its sums.
    ours = seconds_each(lambda: found.update(ours=list(odds(parse(text)).distribution.values())))
    theirs = seconds_each(lambda: found.update(theirs=list((count @ icepool.d(sides)).probabilities())))
    assert found["ours"] == found["theirs"]
    report(text, ours, "icepool", theirs)


def report(text, ours, peer, theirs):
    print(f"  {text:<15} Rollkeep {ours * 1e6:>10,.1f} µs   {peer} {theirs * 1e6:>12,.1f} µs   {theirs / ours:.1f}x")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--d20-python", help="an interpreter that has d20; without it, rolls are not timed")
    parser.add_argument("--rounds", type=int, default=60)
    parser.add_argument("--skip-odds", action="store_true")
    parser.add_argument("--serve-d20", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.serve_d20:
        serve_d20()
        return
    if hasattr(os, "sched_setaffinity"):
        # Virtual cores differ in speed from moment to moment, so the peer, which inherits this, shares ours.
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    print(f"Python {platform.python_version()} on {platform.machine()}")
    if arguments.d20_python:
        compare_rolls(arguments.d20_python, arguments.rounds)
    if not arguments.skip_odds:
        print("Exact odds, as a fraction for every total")
        for count, sides in SUMS:
            compare_odds(count, sides)


if __name__ == "__main__":
    main()
