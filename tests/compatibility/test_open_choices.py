"""Each kind of choice that a release could leave open is still answered as it was then, and undone.

A release's `open-choices.tar.xz` holds a database for each, or its `open-choices.sqlite.xz` a channel for each.
`open-choices.json` has the button that was posted, its labels, and the effect of several answers. It marks each
`sub_menu`, which has spent nothing yet, and each form that is `asked_once`, whose answer the card library keeps.
`game-data.json` has typed lines and the keys of their replies' `data`.
"""

import json
import lzma
import tarfile

import pytest

from tests.compatibility.moved import as_labelled_now
from tests.compatibility.releases import RELEASES
from tests.compatibility.saved_game import (
    SavedGame,
    answer_by_button,
    answer_by_pending,
    facts,
    flattened,
    is_effect,
    key_kinds,
    lost_keys,
    migrate,
    undo,
    with_consent,
    with_villain_phase,
    without_odds,
)

WHOLE, OWED_FIGHTS = "open-choices.sqlite", "state/combat/owed"
FIRST_SUB_MENUS = {
    "shurax-ravager_answer-ambition_card": "Ambition",
    "shurax-ravager_answer-battle_names": "Declare Abilities",
    "shurax-ravager_answer-meeting": "Mutant meets heroes",
    "shurax-ravager_answer-nuke": "Nuke",
    "shurax-ravager_answer-ring_cards": "Upgrade Might (1 card)",
    "shurax-ravager_answer-ring_cost": "Upgrade Energy",
    "shurax-ravager_answer-ritual_card": "New slot (15 RP)",
    "shurax-ravager_answer-ritual_costs": "Enter costs of Destructive Emergence",
}
"""The first release did not mark its sub-menus, or store what led to them. So this gives the button that did."""


def harvested(name):
    return [
        pytest.param(release, case, id=f"{release.name}-{case.get('name', case['channel'])}")
        for release in RELEASES
        if (release / name).exists()
        for case in json.loads((release / name).read_bytes())
    ]


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    """The folder of each release's databases. One that holds every case is migrated once."""
    folders = {release: tmp_path_factory.mktemp("release") for release in RELEASES}
    for release, folder in folders.items():
        if (release / "open-choices.tar.xz").exists():
            with tarfile.open(release / "open-choices.tar.xz", "r|xz") as archive:
                for member in archive:
                    (folder / member.name).write_bytes(archive.extractfile(member).read())
        else:
            (folder / WHOLE).write_bytes(lzma.decompress((release / f"{WHOLE}.xz").read_bytes()))
            migrate(folder / WHOLE)
    return folders


def opened(folder, case, seed=0):
    table = SavedGame(folder / case.get("database", WHOLE), seed=seed)
    table.now = case.get("now", table.now)
    table.do(f"in {case['channel']}")
    return table


def check_effect(table, case, answer, reply):
    assert reply.ok, reply.text
    now, data = facts(table, case["game"]), dict(flattened(reply.data))
    then = {path: value for path, value in answer["facts"].items() if is_effect(path)}
    assert set(then.pop("waiting", ())) <= {*now["waiting"], *table.may_answer_for_keeper()}, reply.text
    assert {path: now.get(path) for path in then} == then, reply.text
    assert {path: data.get(path) for path in answer["data"]} == answer["data"], reply.text
    offered = without_odds(reply.choices)
    assert set(as_labelled_now(answer["offers"], case["game"], offered)) <= set(offered), reply.text
    names = as_labelled_now(answer["names"], case["game"], reply.text)
    assert [name for name in names if name not in reply.text] == [], reply.text


@pytest.mark.parametrize(("release", "case"), harvested("open-choices.json"))
def test_an_open_choice_is_answered_and_undone(unpacked, release, case):
    if case["channel"] in FIRST_SUB_MENUS:
        check_reopens(unpacked[release], case, FIRST_SUB_MENUS[case["channel"]])
    elif not (case.get("sub_menu") and has_closed(unpacked[release], case)):
        answer_and_undo(unpacked[release], case)


def check_reopens(folder, case, button):
    """It has closed with nothing spent, and one tap offers the same options again."""
    with opened(folder, case) as table:
        table.do(f"as {case['owner']}")
        before = facts(table, case["game"])
        table.do("/pending")
        reply = table.do(f"click {button}")
        assert set(case["labels"]) - {"Cancel"} <= set(reply.choices), reply.text
        assert facts(table, case["game"]) | {"waiting": []} == before | {"waiting": []}


def has_closed(folder, case):
    """An upgrade may close a sub-menu, if the question that led to it is still asked and nothing has been spent."""
    with opened(folder, case) as table:
        table.do(f"as {case['owner']}")
        before, parents = facts(table, case["game"]), table.parents_of_sub_menus()
        offered = [offer.control for offer in table.pending()]
        if case["button"] in offered:
            return False
        assert parents
        assert set(parents) <= set(offered)
        assert facts(table, case["game"]) | {"waiting": []} == before | {"waiting": []}
        return True


def answer_and_undo(folder, case):
    """Every answer but the first is given after an undo, so each also shows that the choice was open again."""
    # A typed line cannot pick two options that have one label.
    typed = next(a for a in case["answers"] if len({case["labels"][pick] for pick in a["picks"]}) == len(a["picks"]))
    again = [] if case.get("asked_once") else [(answer_by_pending, typed)]
    for routes in ([(answer_by_pending, typed)], [*((answer_by_button, answer) for answer in case["answers"]), *again]):
        with opened(folder, case) as table:
            before = facts(table, case["game"])
            for route, answer in routes:
                if route is answer_by_pending:  # It withdraws buttons that no longer apply, which no undo brings back.
                    table.do(f"as {case['owner']}")
                    table.do("/pending")
                    now = facts(table, case["game"])
                    # It also moves a fight of the first release into the tracker.
                    tracked = {path: value for path, value in now.items() if path.startswith("fights/")}
                    before = tracked | before | {"waiting": now["waiting"]}
                    if before.get(OWED_FIGHTS) == [] and OWED_FIGHTS not in now:
                        del before[OWED_FIGHTS]
                        before |= {path: value for path, value in now.items() if path.startswith(OWED_FIGHTS)}
                stored = table.stored()
                reply, events = with_consent(table, case, route(table, case, answer))
                reply, events = with_villain_phase(table, case, reply, events)
                check_effect(table, case, answer, reply)
                if not events:
                    table.put_back(stored)
                for _ in range(events):
                    undo(table, case["members"])
                assert facts(table, case["game"]) == before


@pytest.mark.parametrize(("release", "case"), harvested("game-data.json"))
def test_a_game_command_keeps_the_keys_of_its_data(unpacked, release, case):
    with opened(unpacked[release], case, seed=None) as table:
        table.do(f"as {case['as']}")
        reply = table.do(case["line"], dice=case["dice"], draws=case["draws"])
    assert lost_keys(case["keys"], key_kinds(reply.data)) == []


def test_a_shortcut_may_be_the_first_move_after_an_upgrade(unpacked):
    cases = (each.values for each in harvested("open-choices.json"))
    release, case = next((release, case) for release, case in cases if case.get("name") == "typed-nexus-turn.act")
    with opened(unpacked[release], case) as table:
        table.do(f"as {case['owner']}")
        assert "The Blight Lord uses Ghoul" in table.do("/nexus act using:Ghoul").text


def test_the_first_release_has_a_choice_for_every_step_that_it_stores():
    folder = RELEASES[0]
    stored = {name for case in json.loads((folder / "open-choices.json").read_bytes()) for name in case["stores"]}
    assert len({name for name in stored if name.startswith("resume:")}) == 8
    assert len({name for name in stored if name.count(":") == 1 and not name.startswith("resume:")}) == 59
