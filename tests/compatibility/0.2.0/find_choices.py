"""The first half of harvesting: `find_choices.py SCRATCH [TESTS...]`. `make.sh` runs it.

It plays the release's own transcripts, game tests and seeded random games, or with no TESTS the games below. Whenever
a game first has some kind of question open, and got there sooner than the others, its database is copied to SCRATCH.
"""

import json
import re
import sqlite3
import sys
import tempfile
from collections import defaultdict
from contextlib import closing
from pathlib import Path

import pytest

from rollkeep.engine import controls
from rollkeep.testing import Playtest, play_at_random
from tests.games.shurax.combat import skirmish

OURS = {"campaign", "shurax", "hoplomachus", "nexus", "uprising", "thunderstone"}
CANDIDATES = 3
"""For each kind, since a question may be open and yet have no answer that is accepted."""
PARTY = "as ann; /party join hero:Kel health:12; as bo; /party join hero:Mira health:9"
JOINING = "as bo; /play; click Join; as cy; /play; click Join"
PLAIN = f"as ann; /start game:plain; as bo; /play; click Join; {PARTY}; as ann; /play; click Begin, taking turns"
FIGHT = "as ann; /fight start initiative:1d20; /fight add name:Goblin health:2d6 count:2 initiative:1d20"
CORE = "/turn call dice:1d20+2; /map new grid:hex width:4 height:4; /map place name:Cart at:B2; /map move name:Cart"
SETUPS = [
    *(f"{begun}; {more}" for begun in (PLAIN, PARTY) for more in (FIGHT, f"as ann; {CORE}")),
    *(
        f"as ann; /start game:{game}; {JOINING}; as ann; /campaign decide {how}"
        for game, how in [
            ("shurax", "by:majority"),
            ("shurax", "by:everyone sealed:true"),
            ("hoplomachus", "by:majority"),
            ("uprising", "by:everyone"),
        ]
    ),
]
"""What the release's tests do only with plugins of their own: the core's questions, and votes."""

shortest = defaultdict(list)


def kinds_of(tx, choice):
    """What is stored about this question that a later release has to understand."""
    yield f"{'started' if tx.started.game else 'typed'} {choice.expansion}:{choice.then}"
    if slot := re.match(r"[a-z_.]*", choice.slot)[0]:  # The rest of it names a card or a hero.
        yield f"asks {choice.expansion}:{choice.then} {slot}"
    for procedure in tx.procedures:
        is_its_own = procedure.id in choice.procedure.split()
        if is_its_own or not (choice.follows_up or procedure.answered):
            yield from (f"step {procedure.expansion}:{frame.step}" for frame in procedure.frames)
        answers = procedure.frames[0].answers.values() if is_its_own else ()
        if choice.sealed and any(answers):
            yield f"sealed answer {choice.expansion}:{choice.then}"
    if choice.votes:
        yield f"vote {choice.expansion} {tx.decisions.by}{' sealed' * tx.decisions.sealed}, {len(choice.votes)} in"
    if choice.sealed:
        yield f"sealed {choice.expansion}:{choice.then}"


def keep(table, scratch, seen, length):
    tx, database = table._tx(), None
    for choice in tx.choices:
        kinds = set(kinds_of(tx, choice))
        new = [k for k in kinds - seen if len(shortest[k]) < CANDIDATES or length < max(shortest[k])]
        if not new:
            continue
        seen.update(new)
        for kind in new:
            shortest[kind] = sorted([*shortest[kind], length])[:CANDIDATES]
        if database is None:
            with tempfile.NamedTemporaryFile(dir=scratch, suffix=".sqlite", delete=False) as file:
                database = Path(file.name)
            with closing(sqlite3.connect(table._store.path)) as live, closing(sqlite3.connect(database)) as copy:
                live.backup(copy)
        members = [tx.campaign.name_of(seat) for seat in dict.fromkeys([*tx.campaign.gms, *tx.campaign.players])]
        candidate = {
            "stores": sorted(kinds),
            "database": database.name,
            "length": length,
            "play": table._folder.name,
            "channel": table._session.channel,
            "now": int(table.now),
            "members": members,
            "button": controls.of_choice(tx.campaign.id, choice),
        }
        with (scratch / "candidates.jsonl").open("a", encoding="utf-8") as file:
            file.write(json.dumps(candidate) + "\n")


def watch_every_table(scratch):
    begin = Playtest.__init__

    def begin_watched(table, *modules, seed=None):
        begin(table, *modules, seed=seed)
        if not table._env.catalog.games.keys() <= OURS:
            return
        request, seen = table._session.request, set()

        def watched(asked):
            response = request(asked)
            if response.event:
                keep(table, scratch, seen, response.event)
            return response

        table._session.request = watched

    Playtest.__init__ = begin_watched
    Playtest.load_state = lambda *_, **__: pytest.skip("Only what was played counts.")


if __name__ == "__main__":
    watch_every_table(Path(sys.argv[1]))
    if tests := sys.argv[2:]:
        # The combat tests' fights must store no step of the tests' own. Those that look for one then fail.
        begin_fight = skirmish.begin_fight
        skirmish.begin_fight = lambda *given, heroes, **_: begin_fight(*given, heroes=heroes)
        pytest.main(["-q", "--tb=no", "-p", "no:cacheprovider", "-k", "not legacy", *tests])
        sys.exit()
    with Playtest() as table:
        table.do("/table roll name:shurax/treasure", dice="d10=hex")
    for seed, setup in enumerate(SETUPS):
        play_at_random(seed=seed, setup=setup.split("; "), moves=90)
