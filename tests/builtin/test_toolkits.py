"""Toolkits that an admin has turned off."""

import pytest

from rollkeep.api import Expansion
from rollkeep.builtin import CORE
from rollkeep.engine.loading.catalog import Catalog
from rollkeep.engine.loading.toolkits import TOOLKITS
from rollkeep.engine.requests import Person
from tests.core.rig import engine_at, invoke

TYPED = {
    "cards": "/cards list game:plain",
    "decks": "/deck list",
    "fights": "/fight start",
    "maps": "/map new grid:hex width:2 height:2",
    "symbol dice": "/dice list",
}


@pytest.mark.parametrize("name", [toolkit.name for toolkit in TOOLKITS])
def test_its_commands_are_refused_until_it_is_on_again(game, name):
    game.do(f"/expansions disable name:{name}")
    assert game.do("/expansions list").data["toolkits"] == {each: each != name for each in TYPED}
    for each, line in TYPED.items():
        assert game.send(line).ok == (each != name)
    assert f"/expansions enable name:{name}" in game.send(TYPED[name]).text
    game.do(f"click Turn on {name}")
    game.do(TYPED[name])


def test_every_path_of_a_toolkit_is_a_built_in_command():
    core = Catalog(CORE).core
    assert {path for toolkit in TOOLKITS for path in toolkit.paths} <= {*core.commands, *core.roots}


def test_help_leaves_it_out_and_real_dice_can_still_be_entered(game):
    for name in ("/deck", "Symbol-Dice"):
        game.do(f"/expansions disable name:{name}")
    assert "/deck" not in game.do("/help topic:all").text + game.do("/help topic:all page:2").text
    assert "toolkit is off" in game.send("/help topic:deck").text
    assert game.suggest("/help topic:dice ") == ["dice", "dice enter", "dice clear"]
    game.do("/dice enter faces:4")


def test_its_buttons_still_work(game):
    game.do("/dice define name:red faces:hit, miss")
    game.do("/dice pool dice:2 red")
    game.do("/fight start")
    game.do("/fight add name:Wolf health:9")
    for name in ("fights", "symbol dice"):
        game.do(f"/expansions disable name:{name}")
    assert "symbols" in game.do("click Roll again").data
    game.do("click Add opponent")
    assert "Bear" in game.do("submit name:Bear health:5").text


def test_an_expansion_that_is_called_the_same_is_switched_apart(tmp_path):
    engine, admin = engine_at(tmp_path / "db", Expansion(name="maps", title="Maps", api=1)), Person(1, "al", admin=True)
    engine.handle(invoke("expansions disable", admin, name="maps"))
    listing = engine.handle(invoke("expansions list", admin)).data
    assert (listing["enabled"], listing["toolkits"]["maps"]) == ([], True)
    engine.handle(invoke("expansions disable", admin, name="maps toolkit"))
    assert not engine.handle(invoke("expansions list", admin)).data["toolkits"]["maps"]
    engine.store.close()
