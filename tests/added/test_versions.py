"""A game keeps the version that it began with."""

import pytest

from rollkeep.discord_bot.scopes import Scopes
from rollkeep.engine.requests import Invoke
from rollkeep.terminal.session import SERVER
from rollkeep_storage.added_expansions import SPARE_VERSIONS
from rollkeep_storage.errors import Conflict
from tests.added.kit import begin, mine, newer_mine, ore, versions


@pytest.fixture(autouse=True)
def _playing(table, add):
    assert add(mine()).ok
    begin(table)
    table.do("click Dig")


def registered(table):
    scopes, db = Scopes(table._env), table._store.reader
    roots = scopes.commands(db, scopes.read(db, SERVER))
    return {option["name"] for root in roots if root["name"] == "mine" for option in root["options"]}


def test_a_game_plays_on_as_it_began_and_a_new_one_takes_the_newer_version(table, add):
    assert "goes on in 1 game" in add(newer_mine()).text
    table.restart()
    table._env.added.cache.clear()
    table.do("click Dig")
    assert ore(table) == 2
    assert "Tin" in table.do("/mine look").text
    assert {"look", "peer"} <= registered(table)

    table.do("in other")
    assert "Gold" in table.do("/table roll name:mine/seams").text
    begin(table)
    table.do("click Blast")
    assert ore(table) == 5


def test_a_restart_takes_the_newer_version_and_going_back_the_older(table, add):
    last = table.do("click Wait").event
    add(newer_mine())
    assert "Blast" in begin(table, restart=True).choices
    assert "look" not in registered(table)
    add(mine(ore=9))
    table.do(f"/undo to:{last}")
    table.do("click Agree")
    table.do("click Dig")
    assert ore(table) == 2


def test_a_game_outlives_its_expansions_removal(table):
    assert table.do("/expansions remove name:Mine").data == {"name": "mine"}
    assert "no new game" in table.send("/start game:mine restart:true").text
    assert "mine" not in table.suggest("/start game:")
    table.do("in other")
    assert not table.send("/start game:mine").ok
    assert not table.send("/mine look").ok

    table.do("in table")
    table.do("click Dig")
    assert "look" in registered(table)
    last = table._session.send("click Dig")
    assert (last.data["ranking"], last.effects.resync, registered(table)) == ([["host"]], True, set())
    table.do("/play")
    assert ore(table) == 3


def test_adding_it_again_after_a_removal_lets_new_games_begin(table, add):
    table.do("/expansions remove name:mine")
    assert "is added" in add(mine()).text
    table.do("in other")
    begin(table)
    assert versions(table) == 1


def test_only_versions_that_were_played_are_kept_and_only_so_many(table, add):
    for number in (2, 3):
        add(mine(ore=number))
    assert versions(table) == 2
    table.do("in other")
    for number in range(SPARE_VERSIONS + 2):
        add(mine(ore=10 + number))
        table.do("/start game:mine restart:true")
    add(newer_mine())
    assert versions(table) == SPARE_VERSIONS + 3  # The current one, and one for each channel.
    table.do("/expansions remove name:mine")
    assert versions(table) == 2
    table.do("in table")
    table.do("click Dig")


def test_a_game_cannot_begin_with_a_version_that_is_deleted_under_it(table, add):
    add(newer_mine())
    table.do("in other")
    prepared = table._session.engine.prepare(Invoke(table._session.origin(), "start", {"game": "mine"}))
    add(mine(ore=9))
    with pytest.raises(Conflict):
        table._store.commit(*prepared.writes)


def test_it_can_be_turned_off_and_on(table):
    table.do("/expansions disable name:mine")
    assert "is off in this server" in table.send("/mine look").text
    assert registered(table) == set()
    table.do("/expansions enable name:mine")
    table.do("click Dig")
    assert ore(table) == 2


def test_a_plain_game_takes_a_newer_version_only_when_asked(table, add):
    def tables_only(seam):
        return {**mine(seam=seam), "expansion.yaml": b"name: pit\ncounters:\n  party: {Lamps: 3}"}

    table.do("in other")
    add(tables_only("Tin"))
    table.do("/start game:pit")
    table.do("click Begin, with no turns")
    table.do("/party adjust name:lamps by:-1")
    add(tables_only("Gold"))
    assert "Tin" in table.do("/pit seams").text
    assert "Use the newest version here" in table.do("/start game:pit").choices
    table.do("click Use the newest version here")
    assert "Gold" in table.do("/pit seams").text
    assert table.context("pit").party["lamps"] == 2
