"""Playing on from a saved database, and measuring what an answer did.

A release's scripts record with this file as it was when their folder was added, and the tests compare with it.
"""

import dataclasses
import json
import lzma
import re
import sqlite3
from contextlib import closing
from unittest import mock

from rollkeep.engine.questions.whose_move import awaited
from rollkeep.engine.requests import Press
from rollkeep.engine.saved import documents
from rollkeep.records.verify import read_export, verify
from rollkeep.terminal.plain_text import offers_of
from rollkeep.testing import Playtest, playtest
from rollkeep_storage.store import Store
from rollkeep_tables.importers import import_tables
from tests.compatibility.moved import as_labelled_now, moved_fields

QUESTION_KEEPING = "state/owed"
"""The field of Hoplomachus's state that says what is being asked. It is no part of an answer's effect."""


class SavedGame(Playtest):
    """A `Playtest` on a copy of a database. Only this file reaches behind the public API."""

    def __init__(self, database, *plugin_modules, seed=0):
        def open_copy(path, **how):
            stored = database.read_bytes()
            path.write_bytes(lzma.decompress(stored) if database.suffix == ".xz" else stored)
            return Store(path, **how)

        playtest._empty_database()  # Or it would be cached as this saved game, for every later Playtest.
        with mock.patch.object(playtest, "Store", open_copy):
            super().__init__(*plugin_modules, seed=seed)
        self.session = self._session

    def press(self, button, picks=(), fields=None):
        """Press a posted button, which carries only its id and the places of the options picked."""
        return self.session.request(Press(self.session.origin(), button, tuple(picks), fields))

    def tap(self, button, picks=(0,), fields=None):
        """Press a posted button, fill in any form that it opens, and give the answer."""
        response = self.press(button, picks)
        if fields and response.dialog:
            response = self.press(response.dialog.control, fields=fields)
        return playtest._answer(response)

    def pending(self):
        """The buttons and menus of /pending."""
        return [offer for message in self.session.send("/pending").messages for offer in offers_of(message)]

    def parents_of_sub_menus(self):
        """The buttons of the questions that have a sub-menu open, in the campaign as it was stored."""
        tx = self._tx()
        questions, procedures = (json.loads(tx.documents.stored[name].body) for name in ("choices", "procedures"))
        keys = {procedure["answered"]["key"] for procedure in procedures if procedure["answered"]}
        return [f"rk1:{tx.campaign.id:x}:{question['id']}" for question in questions if question["key"] in keys]

    def stored(self):
        copy = sqlite3.connect(":memory:")
        self._store.reader.conn.backup(copy)
        return copy

    def put_back(self, stored):
        """In place of an undo, for a tap that was no event."""
        with closing(sqlite3.connect(self._store.path)) as database:
            stored.backup(database)

    def boards(self, ctx):
        """The campaign's maps and tracked fights."""
        opened, kinds = ctx._tx.documents.open, (documents.MAPS, documents.FIGHTS)
        return {kind.name: {name: dataclasses.asdict(one) for name, one in opened(kind).items()} for kind in kinds}

    def awaited(self, ctx):
        """Whose move it is. In the first release only the turn order said so, and now open questions do too."""
        return awaited(ctx._tx)

    def may_answer_for_keeper(self):
        """A release waited for several players where the game now waits for the keeper, and lets them answer too."""
        tx = self._tx()
        return tx.campaign.players if any(asked.waits and asked.is_open_to_all for asked in tx.questions) else []

    def restart_dice(self):
        self._dice._random.seed(0)


def migrate(database):
    Store(database, durable=False).close()


def verdict_on(export):
    """What `rollkeep verify` finds in an export's file."""
    return verify(read_export(export))


def tables_in(file):
    return import_tables(file.read_bytes(), file.name).tables


def answer_by_button(table, case, answer):
    table.do(f"as {case['owner']}")
    table.restart_dice()
    return table.tap(case["button"], answer["picks"], case["form"])


def answer_by_pending(table, case, answer):
    table.do(f"as {case['owner']}")
    offers = table.pending()
    offered = without_odds(label for offer in offers for label in offer.labels)
    labels = as_labelled_now([case["labels"][pick] for pick in answer["picks"]], case["game"], offered)
    assert set(labels) <= set(offered), f"/pending offers {offered}"
    table.restart_dice()
    alike = [offer.control for offer in offers if without_odds(offer.labels) == case["labels"]]
    if alike and offered.count(labels[0]) > case["labels"].count(labels[0]):  # A typed click could mean another.
        return table.tap(case["button"] if case["button"] in alike else alike[0], answer["picks"], case["form"])
    reply = table.send(f"click {';'.join(labels)}")
    if case["form"] and reply.ok:
        typed = " ".join(f"{name}:{text}" for name, text in case["form"].items())
        reply = table.send("submit " + typed.replace("\n", "\\n"))
    return reply


def with_consent(table, case, reply):
    """The reply once any consent that its release did not ask for is given, and how many events that took."""
    if "proposal" in reply.data:
        table.restart_dice()
        return next(filter(lambda agreed: agreed.ok, map(table.agree, case["members"])), reply), 1
    events = int(reply.event is not None)  # Opening a sub-menu is no event.
    is_typed = not table._tx().started.game  # Only a game from /start asked before it risked another's hero.
    while is_typed and (asked := [choice for choice in table._tx().questions if choice.prompt.startswith("Will ")]):
        table.do(f"as {table._tx().campaign.name_of(asked[0].owners[0])}")
        table.restart_dice()
        reply, events = table.send("click Yes"), events + 1
    return reply, events


def with_villain_phase(table, case, reply, events):
    """Shurax's releases did not wait for the keeper there. The reply so far, once that tap is taken, and the events."""
    while asked := [choice for choice in table._tx().questions if choice.then == "overland.acts"]:
        table.do(f"as {table._tx().campaign.name_of(asked[0].owners[0]) if asked[0].owners else case['owner']}")
        after = table.do("click End the Villain phase")
        text, data = f"{reply.text}\n{after.text}", after.data | reply.data
        reply, events = dataclasses.replace(after, text=text, data=data), events + 1
    return reply, events


def without_odds(labels):
    return [re.sub(r" · [^·]*%$", "", label) for label in labels]


def undo(table, members):
    """Undo the latest event, with the click of whoever has to agree."""
    for line in ("/undo", "click Agree", "click Undo"):
        for member in (*members, "onlooker"):
            table.do(f"as {member}")
            if (reply := table.send(line)).ok:
                break
        if "undone" in reply.data:
            return
    raise AssertionError(f"It was not undone: {reply.text}")


def facts(table, game):
    """The party, the turn, the maps, the fights, and a game's decks and state, as {path: value}."""
    ctx = table.context(game)
    found = {
        "party": table.do("/party show").data if ctx.party.heroes or ctx.party.items else {},
        "waiting": sorted(table.awaited(ctx)),
        "decks": {name: {p: sorted(ctx.deck(name).cards(p)) for p in ctx.deck(name).places()} for name in ctx.decks},
        "state": dataclasses.asdict(ctx.state),
        **table.boards(ctx),
    }
    paths = dict(flattened(found)) | dict(flattened({"state": moved_fields(ctx, game)}))
    return {path: value for path, value in paths.items() if is_effect(path)}


def is_effect(path):
    return not f"{path}/".startswith(f"{QUESTION_KEEPING}/")


def flattened(value, path=""):
    """Each plain value or list of them within some JSON, with its path."""
    if isinstance(value, list | tuple) and any(isinstance(item, dict) for item in value):
        value = dict(enumerate(value))
    if isinstance(value, dict):
        for key, item in value.items():
            yield from flattened(item, f"{path}/{key}" if path else str(key))
    elif value is None or type(value) in (str, int, bool):
        yield path, value
    else:
        yield path, json.loads(json.dumps(value, default=str))


def lost_keys(then, now):
    """The keys that are gone or hold another kind of value. One that was null may now hold anything."""
    return [key for key, kind in then.items() if key not in now or kind not in ("NoneType", now[key])]


def key_kinds(data):
    """The path of each value in a reply's data, and the kind of JSON value that it is."""
    return {path: type(value).__name__ for path, value in flattened(data)}
