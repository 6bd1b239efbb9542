"""Every command at once. Two campaigns differ only in bo's secrets, so nobody else may be able to tell them apart."""

import itertools
import re

import pytest

from rollkeep.api import File, Hero, Seat
from rollkeep.builtin import CORE
from rollkeep.engine.loading import plugins
from rollkeep.engine.requests import Invoke, Person, Suggest
from rollkeep.model.values import Channel
from rollkeep.terminal.lines import id_of
from rollkeep.terminal.plain_text import labels_of, text_of
from rollkeep.terminal.session import TerminalSession
from rollkeep.testing.scripted import ScriptedDice
from tests.core import toy
from tests.core.rig import engine_at

CARDS = "Ace, Bard, Crow, Duke, Eel, Fox"
SECRETS = [
    {"mark": "SECRET-ONE", "roll": "d100=17", "chest": "d4=1", "hand": ["Ace", "Bard"]},
    {"mark": "SECRET-TWO", "roll": "d100=100 d100=83", "chest": "d4=3", "hand": ["Eel", "Fox"]},
]
TEXTS = ["cards", "toy/cards", "Ace", "toy/chest", "d6", "bo"]


def campaign(path, secrets, has_gm):
    dice = ScriptedDice(seed=0)
    games = [
        plugins.expansion_of(toy),
        *(loaded.declared for loaded in plugins.load(CORE, plugins.installed()).expansions.values()),
    ]
    world = {"script": dice, "clock": lambda: 0, "offload": without_pictures}
    session = TerminalSession(engine_at(path, *games, **world))
    for line, faces, draws in [
        ("/campaign start" if has_gm else "/party show", "", ()),
        ("as ann", "", ()),
        ("/party join hero:Kira", "", ()),
        (f"/toy deal cards:{CARDS} to:bo", "", secrets["hand"]),
        ("as bo", "", ()),
        ("/party join hero:Tam", "", ()),
        (f"/deck create name:cards cards:{CARDS}", "", ()),
        ("/deck draw deck:cards count:2 to:hand", "", secrets["hand"]),
        (f"/roll dice:d100! {secrets['mark']} hidden:true", secrets["roll"], ()),
        ("/table roll name:toy/chest hidden:true", secrets["chest"], ()),
    ]:
        dice.expect(faces, draws)
        response = session.send(line)
        assert response is None or response.ok, text_of(response)
    return session


def without_pictures(function, *arguments):
    """A picture is a function of its arguments, and drawing hundreds is slow."""
    is_picture = getattr(function, "__annotations__", {}).get("return") is bytes
    return repr(arguments).encode() if is_picture else function(*arguments)


def values(parameter):
    by_kind = {
        int: sorted({max(parameter.option.low or 1, n) for n in (1, 3, 4, 6, 7, 8)}),
        bool: [True],
        Hero: ["Tam"],
        Seat: [Person(id_of("bo"), "bo")],
        Channel: [Channel(2)],
        File: [File("t.txt", b"1 a\n2 b")],
    }
    return parameter.choices or by_kind.get(parameter.kind, TEXTS)


def attempts(command):
    """Each value of each option, beside likely values for the others."""
    required = {p.name: values(p)[0] for p in command.parameters if p.required}
    decks = [{"deck": name} for name in TEXTS[:2] if any(p.name == "deck" for p in command.parameters)]
    varied = [{}] + [{p.name: value} for p in command.parameters for value in values(p)]
    return [required | deck | one for deck, one in itertools.product(decks or [{}], varied)]


def seen(session, request):
    session.engine.env.script = ScriptedDice(seed=0)
    response = session.engine.prepare(request).response
    files = [file.data for message in response.messages for file in message.files]
    everything = repr(
        (text_of(response), labels_of(response), response.data, response.dice, response.suggestions, files)
    )
    return re.sub(r"[0-9a-f]{20,}", "HASH", everything), response


def is_fair_to_differ(path, response):
    """A GM's announced look, or a draw from a pile that lacks what bo holds."""
    announced = "looked at bo" in text_of(response, private=False)
    return response.ok and (announced or path in ("deck draw", "deck deal"))


@pytest.mark.parametrize(("has_gm", "viewer"), [(True, "ann"), (True, "host admin"), (False, "host admin")])
def test_no_command_tells_another_of_a_secret(tmp_path, has_gm, viewer):
    sessions = [campaign(tmp_path / f"{n}.db", secrets, has_gm) for n, secrets in enumerate(SECRETS)]
    owners = [seen(session, Invoke(session.origin(), "log"))[0] for session in sessions]
    assert ["SECRET-ONE" in owners[0], "SECRET-TWO" in owners[1]] == [True, True]
    for session in sessions:
        session.send(f"as {viewer}")
    catalog, leaks, looks = sessions[0].engine.env.catalog, [], set()
    for command in (
        command for game in (catalog.core, *catalog.expansions.values()) for command in game.commands.values()
    ):
        requests = [(Invoke, command.path, options) for options in attempts(command)]
        requests += [(Suggest, command.path, p.name, {"deck": deck}) for p in command.parameters for deck in TEXTS[:2]]
        for kind, *arguments in requests:
            (one, response), (other, _) = (seen(session, kind(session.origin(), *arguments)) for session in sessions)
            assert "something went wrong" not in one, arguments
            if one != other and is_fair_to_differ(command.path, response):
                looks.add(command.path)
            elif one != other or "SECRET" in one:
                leaks.append((arguments, one, other))
    assert leaks == []
    assert looks - {"deck draw", "deck deal"} == ({"_look", "deck peek"} if has_gm and viewer != "ann" else set())
    for session in sessions:
        session.engine.store.close()
