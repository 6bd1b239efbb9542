"""Made the rest of this folder's stored data: `make_database.py FOLDER`. `make.sh` runs it.

It plays `played.txt`, then some of each game by random taps with the real dice, in a channel named after the game.
"""

import csv
import hashlib
import io
import json
import lzma
import random
import sqlite3
import sys
import tempfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from PIL import Image
from plugin import auction

from rollkeep.engine import controls
from rollkeep.engine.engine import Engine
from rollkeep.terminal.plain_text import offers_of
from rollkeep.testing import Playtest
from tests.compatibility.saved_game import SavedGame, undo

GAMES = ["shurax", "hoplomachus", "nexus", "uprising", "thunderstone"]
TAPS = 40


def use_script(table, is_used):
    """Only the real dice can be verified."""
    env = table._env if is_used else replace(table._env, script=None)
    table._session.engine = Engine(env, table._store, raise_bugs=True)


def note_buttons(table, posted):
    """Keep each button that is posted, with someone who is shown it."""
    request = table._session.request

    def noting(asked):
        response = request(asked)
        for offer in (offer for message in response.messages for offer in offers_of(message)):
            place = {"channel": table._session.channel, "user": table._session.person.name}
            posted[offer.control] = place | {"label": offer.labels[0], "control": offer.control}
        return response

    table._session.request = noting


def play_game(table, game):
    for line in f"in {game}; as host admin; /campaign start; /start game:{game}".split("; "):
        table.do(line)
    for line in ["as ann", "/play", "click Join", "as bo", "/play", "click Join", "as host admin"]:
        table.do(line)
    chance = random.Random(0)
    for _ in range(TAPS):
        table.answer_at_random(chance.choice(table.open_choices()))
        if table.do("/play").data["ended"]:
            undo(table, ["host"])
            table.do("as host admin")


def save(table, path):
    with closing(sqlite3.connect(table._store.path)) as live:
        live.execute("VACUUM INTO ?", [str(path)])
    return lzma.compress(path.read_bytes())


def working(database, posted):
    """Of the buttons that still work: those of the questions in `played.txt`, and one for each command."""
    kept = {}
    for control, button in posted.items():
        kind = controls.read(control).command or control
        if kind in kept or (kind == control and button["channel"] in GAMES):
            continue
        for user in (button["user"], "cy" if kind == "_join" else "bo", "ann"):
            with SavedGame(database) as table:
                table.do(f"in {button['channel']}")
                table.do(f"as {user}")
                if (reply := table.tap(control)).ok and (reply.event or kind != "_join"):
                    kept[kind] = button | {"user": user, "acts": reply.event is not None}
                    kept[kind] |= {"undoes": reply.data["undone"]} if kind == "_undo" else {}
                    break
    return list(kept.values())


def library(table):
    cards = {}
    for game in ("shurax", "plain"):
        (sheet,) = table.do(f"/cards export game:{game} format:csv").files.values()
        rows = csv.DictReader(io.StringIO(sheet.decode("utf-8-sig"), newline=""))
        cards[game] = [{column: cell for column, cell in row.items() if cell} for row in rows]
    photos = {}
    for line in ("/cards show game:shurax name:Dune Stalker", "/cards show game:plain name:Cave Rat", "/map photo"):
        (photo,) = table.do(line).files.values()
        photos[line] = hashlib.sha256(photo).hexdigest()
    return {"channel": "coast", "user": "ann", "cards": cards, "photos": photos}


def main(folder, scratch):
    photo, database, posted = scratch / "photo.png", scratch / "database.sqlite", {}
    Image.radial_gradient("L").resize((60, 84)).convert("RGB").save(photo)
    with Playtest(seed=0) as table:
        note_buttons(table, posted)
        for entry in (folder / "played.txt").read_text(encoding="utf-8").splitlines():
            line, _, dice = entry.replace("FOLDER", str(folder)).replace("PHOTO", str(photo)).partition(" | ")
            use_script(table, bool(dice))
            table.do(line, dice=dice)
        for game in GAMES:
            play_game(table, game)
        table.do("/fair reveal")
        (export,) = (data for name, data in table.do("/campaign export").files.items() if name.endswith(".json"))
        (folder / "export.json").write_bytes(export)
        (folder / "database.sqlite.xz").write_bytes(save(table, database))
        table.do("in coast")
        table.do("as ann")
        (folder / "library.json").write_text(json.dumps(library(table), indent=1) + "\n", encoding="utf-8")
    rows = ",\n".join(json.dumps(button, ensure_ascii=False) for button in working(database, posted))
    (folder / "buttons.json").write_text(f"[\n{rows}\n]\n", encoding="utf-8")

    with Playtest(auction, seed=0) as table:
        for line in ("as ann", "/auction join", "as bo", "/auction join", "/auction begin", "as ann"):
            table.do(line)
        table.do(f"click {table.open_choices()[0].options[0]}")
        table.do("click 3")
        (folder / "plugin" / "sealed-bid.sqlite.xz").write_bytes(save(table, scratch / "sealed-bid.sqlite"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(scratch))
