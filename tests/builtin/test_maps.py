import json
from types import ModuleType

import pytest

from rollkeep.api import Context, Expansion, Map, Reply, command, hookimpl, map_picture
from rollkeep.builtin import CORE
from rollkeep.builtin.maps.access import cell_names, map_blocks, terrain_names, token_names
from rollkeep.engine.context.core import context
from rollkeep.model.maps import MAX_MAPS
from rollkeep.testing import Playtest

SECRETS = ("Dragon", "Hoard", "lava", "wyrms")


def tokens(game):
    return game.do("/map show").data["tokens"]


def exported(game):
    return next(iter(game.do("/campaign export format:json").files.values())).decode()


def core(game):
    return context(game._tx(), game._env.catalog.expansion(CORE.name))


@pytest.fixture
def field(game):
    game.do("/map new grid:hex width:6 height:5")
    game.do("/map place name:Kel at:c4")
    return game


@pytest.fixture
def dungeon(field):
    """The host is GM, and Bo plays. Column E is under fog."""
    for line in ("/campaign start", "as bo", "/campaign join", "as host admin", "/map fog cells:E1-E5"):
        field.do(line)
    field.do("/map move name:Kel to:D4")
    return field


def hide_things(game):
    return [
        game.do("/map place name:Dragon at:E2 side:wyrms count:3"),
        game.do("/map move name:dragon to:E5"),
        game.do("/map label at:E5 text:Hoard"),
        game.do("/map terrain cells:E4 kind:lava blocked:true"),
    ]


def test_a_move_is_drawn_logged_exported_and_undone(field):
    before = field.do("/map show")
    moved = field.do("/map move name:kel to:f 1")
    assert moved.data["tokens"] == {"Kel": "F1"}
    assert moved.files["map.png"].startswith(b"\x89PNG")
    assert moved.files != before.files
    assert "Kel moves from C4 to F1." in field.do("/log").text
    assert json.loads(exported(field))["state"]["maps"]["map"]["tokens"]["Kel"]["at"] == "F1"
    assert "Kel moves from F1 to C4." in field.do("/undo").text
    assert field.do("/map show").files == before.files


def test_the_menu_offers_the_neighbours_that_are_not_blocked(field):
    field.do("/map terrain cells:B3, c5 kind:Water blocked:true")
    field.do("/map label at:D3 text:Mill")
    assert field.do("/map move name:Kel").choices == ["C3 ↑", "D3 (Mill) ↗", "D4 ↘", "B4 ↙", "Stay"]
    assert field.do("click D4 ↘").data["tokens"] == {"Kel": "D4"}
    assert field.do("click Move Kel").choices[:3] == ["D3 (Mill) ↑", "E4 ↗", "E5 ↘"]
    field.do("click Stay")
    assert not field.open_choices()
    assert "blocked by water" in field.send("/map move name:Kel to:C5").text


@pytest.mark.parametrize("meanwhile", ["/map place name:Kel at:A1", "/map remove name:Kel", "/map delete"])
def test_a_menu_that_was_overtaken_moves_nothing(field, meanwhile):
    field.do("/map move name:Kel")
    field.do(meanwhile)
    assert "that move is cancelled" in field.do("click C3 ↑").text


def test_a_stack_keeps_its_count_and_side_until_they_are_changed(field):
    field.do("/map place name:Orcs at:C4 count:4 side:Foes")
    assert "Kel at C4 · Orcs ×4 (foes) at A1" in field.do("/map place name:orcs at:A1").text
    assert field.do("/map place name:Orcs at:A1 count:2").data["counts"] == {"Kel": 1, "Orcs": 2}


@pytest.mark.parametrize("cells", ["A1-B2", "b2 to a1", "A1, B1; a2 b 2", "А1 – В2", "a-1, B1:B2, A02"])
def test_cells_are_read_as_people_type_them(field, cells):
    assert set(field.do(f"/map terrain cells:{cells} kind:mud").data["terrain"]) == {"A1", "A2", "B1", "B2"}


@pytest.mark.parametrize("links", ["Gate - Hall - Old Vault, hall - Tower", "Gate-Hall-Old Vault; Hall->Tower;"])
def test_named_spaces_are_joined_by_their_links(game, links):
    game.do(f"/map spaces links:{links}")
    game.do("/map place name:Kel at:hall")
    assert game.do("/map move name:Kel").choices == ["Gate", "Old Vault", "Tower", "Stay"]
    assert game.do("/map move name:Kel to:vault").data["tokens"] == {"Kel": "Old Vault"}


def test_a_token_is_found_on_an_older_map(field):
    field.do("/map new grid:square width:3 height:3")
    assert tokens(field) == {}
    assert field.do("/map move name:Kel to:F5").data["tokens"] == {"Kel": "F5"}
    assert [picture.drawing.grid.kind for picture in map_blocks(core(field))] == ["square"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/map new grid:hex width:27 height:3", "26"),
        ("/map new grid:hex width:2 height:2 name:MAP", "already a map"),
        ("/map new grid:hex width:2 height:2 name:a/b", "Choose another name"),
        ("/map spaces links:,", "1 to 40 spaces"),
        ("/map spaces links:" + "-".join(f"r{n}" for n in range(41)), "has 41 spaces"),
        ("/map place name:Orc at:G1", "runs from A1 to F5"),
        ("/map place name:Orc at:A0", "runs from A1 to F5"),
        ("/map move name:Kal to:A1", "Did you mean Kel"),
        ("/map move name:Kel to:C4", "already"),
        ("/map terrain cells:; kind:mud", "Name some cells"),
        ("/map reveal cells:all", "no fog"),
        ("/map show map:moon", "not a map here"),
    ],
)
def test_a_mistake_is_refused_with_its_cause(field, line, cause):
    answer = field.send(line)
    assert not answer.ok
    assert cause in answer.text
    assert tokens(field) == {"Kel": "C4"}


def test_a_campaign_has_only_so_many_maps(game):
    for _ in range(MAX_MAPS):
        game.do("/map new grid:square width:1 height:1")
    assert "at most 10 maps" in game.send("/map new grid:square width:1 height:1").text


def test_what_the_fog_hides_changes_nothing_that_a_player_gets(dungeon):
    def view():
        dungeon.do("as bo")
        shown, ctx = dungeon.do("/map show"), core(dungeon)
        suggested = [list(names(ctx, {"name": "Kel"})) for names in (token_names, cell_names, terrain_names)]
        refusals = [dungeon.send(f"/map {line}").text for line in ("move name:Dragon to:A1", "show near:Dragon")]
        state = json.loads(exported(dungeon))["state"]["maps"]
        menu = dungeon.do("/map move name:Kel").choices
        dungeon.do("as host admin")
        return shown.text, shown.data, dict(shown.files), map_blocks(ctx), suggested, refusals, state, menu

    before, answers = view(), hide_things(dungeon)
    assert view() == before
    assert all(answer.private and not answer.data and not answer.files for answer in answers)
    dungeon.do("as bo")
    told = [*(answer.public for answer in answers), dungeon.do("/log").text, exported(dungeon)]
    assert not [secret for secret in SECRETS for text in told if secret.lower() in text.lower()]


def test_the_gm_can_look_under_the_fog_and_the_table_is_told(dungeon):
    hide_things(dungeon)
    look = dungeon.do("/map peek")
    assert all(secret.lower() in look.text.lower() for secret in SECRETS)
    assert look.public == "host looked under the fog."
    assert "Dragon" not in token_names(core(dungeon), {})


def test_a_step_into_the_fog_lifts_it_and_only_the_gm_takes_that_back(dungeon):
    hide_things(dungeon)
    dungeon.do("as bo")
    assert "one step at a time" in dungeon.send("/map move name:Kel to:E1").text
    assert "only the GM" in dungeon.send("/map place name:Kel at:E1").text
    assert "Kel finds lava at E4, and stays at D4." in dungeon.do("/map move name:Kel to:E4").text
    found = dungeon.do("/map move name:Kel to:E5")
    assert "The fog lifts from E5.\n▸ Dragon ×3 is at E5." in found.text
    assert found.data["labels"] == {"E5": "Hoard"}
    assert "Nothing changes until @host taps Agree." in dungeon.do("/undo").text


def test_a_player_may_take_a_hidden_tokens_name(dungeon):
    hide_things(dungeon)
    dungeon.do("as bo")
    assert dungeon.do("/map place name:dragon at:A1").data["counts"] == {"Kel": 1, "dragon": 1}
    dungeon.do("as host admin")
    assert dungeon.do("/map reveal cells:all").data["tokens"]["Dragon 2"] == "E5"


@command("isle setup")
def setup(ctx: Context) -> Reply:
    """Lay the island out."""
    board = ctx.new_map("isle", Map.grid("hex", 3, 3, holes=["A1"], title=f"{ctx.seat}'s isle"))
    board.cover(["C3"])
    board.place("Ship", "B2")
    board.place("Kraken", "C3")
    return Reply("Set up.", map_picture(board))


@command("isle sail")
def sail(ctx: Context) -> Reply:
    """Sail north."""
    ctx.map("isle").move("Ship", "B1")
    ctx.map("isle").remove("Kraken")
    return Reply("Under way.")


def test_a_games_moves_are_listed_and_only_a_gm_corrects_them():
    plugin = ModuleType("isle")
    plugin.rollkeep_expansion = hookimpl(lambda: Expansion(name="isle", title="Isle", api=1, commands=[setup, sail]))
    with Playtest(plugin) as game:
        assert "Set the game up first" in game.send("/isle sail").text
        laid = game.do("/isle setup")
        assert "On the map: Ship at B2" in laid.text
        assert "Kraken" not in laid.text
        assert list(laid.files) == ["map.png"]
        assert game.do("/isle sail").text == "Under way.\n▸ Ship moves from B2 to B1."
        assert "Only a GM" in game.send("/map move name:Ship to:B2").text
        game.do("/campaign start")
        assert "not a cell" in game.send("/map move name:Ship to:A1").text
        assert game.do("/map move name:Ship to:B2").data["tokens"] == {"Ship": "B2"}
