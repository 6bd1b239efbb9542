"""Rows of tables that have effects."""

import json
from types import ModuleType

import pytest

from rollkeep.api import Context, Effects, Expansion, Reply, command, hookimpl
from rollkeep.engine.saved.documents import PARTY
from rollkeep.testing import Playtest
from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables import dump_yaml, from_json, load_yaml, to_json

KEY = "rows: [{name: A purse, effect: Gain 1d6 Luck.}]"
COLUMN = "columns: [Find, Effect]\nrows: [{name: A purse, cells: [Gain 1d6 Luck.]}]"
SEATS = ["as bo", "/party join hero:Tam", "/party set name:Luck value:1 hero:Tam"]
SEATS += ["as ann", "/party join hero:Kira", "/party set name:Luck value:1 hero:Kira"]


def seated(game):
    for line in SEATS:
        game.do(line)
    return game


@pytest.fixture
def game():
    with Playtest(seed=1) as game:
        yield seated(game)


@pytest.fixture
def add(game, tmp_path):
    def add(text, filename="finds.yaml"):
        (tmp_path / filename).write_text(text)
        game.do(f"/table import file:{tmp_path / filename}")

    return add


def luck(game):
    return {hero.name: hero["luck"] for hero in game._tx().documents.open(PARTY).heroes}


@pytest.mark.parametrize(
    ("filename", "text"),
    [
        ("finds.yaml", COLUMN),
        ("finds.csv", "d1,Result,EFFECT\n1,A purse,Gain 1d6 Luck."),
        ("finds.md", "| d1 | Effect |\n|-|-|\n| 1 | Gain 1d6 Luck. |"),
        ("finds.html", "<table><tr><th>d1<th>Find<th>Effects<tr><td>1<td>A purse<td>Gain 1d6 Luck.</table>"),
    ],
)
def test_apply_gives_the_roller_what_came_up_once(game, add, filename, text):
    add(text, filename)
    assert "Apply" in game.do("/table roll name:finds", dice="d1=1 d6=4").choices
    assert luck(game) == {"Kira": 1, "Tam": 1}
    game.do("as bo")
    assert "Only the one who rolled" in game.send("click Apply").text
    game.do("as ann")
    game.do("click Apply")
    assert "applied already" in game.send("click Apply").text
    assert luck(game) == {"Kira": 5, "Tam": 1}


@pytest.mark.parametrize(
    ("outer", "inner", "text", "gained"),
    [
        (
            "rows: ['[[inner]] and [[inner]]']",
            "rows: [{name: A purse, effect: Gain 2 Luck.}]",
            "A purse and A purse",
            4,
        ),
        ("rows: ['[[inner]]!']", "columns: [Find, Effect]\nrows: [{name: A gem, cells: [Gain 2 Luck.]}]", "A gem!", 2),
        ("columns: [Effect]\nrows: ['[[inner]] Gain 1 Luck.']", "columns: [Effect]\nrows: [Gain 2 Luck.]", None, 3),
    ],
)
def test_a_row_inside_anothers_text_has_its_effect_once(game, add, outer, inner, text, gained):
    add(f"name: outer\n{outer}\n---\nname: inner\n{inner}")
    answer = game.do("/table roll name:outer")
    assert answer.data["results"] == [text or "Gain 2 Luck. Gain 1 Luck."]
    assert "Gain 2 Luck." in answer.text
    game.do("click Apply")
    assert luck(game)["Kira"] == 1 + gained
    game.do("/effect Roll on outer.")
    assert luck(game)["Kira"] == 1 + 2 * gained


def test_an_undone_apply_can_be_made_again_but_not_an_undone_roll(game, add):
    add("rows: [{name: A purse, effect: Gain 2 Luck.}]")
    game.do("/table roll name:finds times:2")
    for line, left in [("click Apply", 5), ("/undo", 1), ("click Apply", 5), ("/undo", 1)]:
        game.do(line)
        assert luck(game)["Kira"] == left
    game.do("/undo")
    game.do("as bo")
    game.do("click Agree")
    game.do("as ann")
    assert "undone" in game.send("click Apply").text


def test_a_player_with_two_heroes_is_asked_which(game, add):
    add(KEY)
    for line in [
        "/party join hero:Lu",
        "/party set name:Luck value:0 hero:Lu",
        "/table roll name:finds",
        "click Apply",
    ]:
        game.do(line)
    game.do("click Lu", dice="d6=3")
    assert luck(game) == {"Kira": 1, "Tam": 1, "Lu": 3}


def test_a_hidden_roll_is_applied_only_once_revealed(game, add):
    add("rows: [Dust, {name: A purse, effect: Gain 2 Luck.}]")
    rolls = [game.do("/table roll name:finds hidden:true", dice=f"d2={face}") for face in (1, 1, 2)]
    assert [roll.choices for roll in rolls] == [["Look", "Reveal"]] * 3
    game.do("as bo")
    [export] = game.do("/campaign export format:json").files.values()
    plain, lucky = json.loads(export)["events"][-2:]
    assert plain.keys() == lucky.keys()
    seen = str(lucky) + game.do("/pending").text + game.do(f"/log event:{lucky['number']}").text
    assert not [word for word in ("purse", "Gain", "Apply", "effect") if word in seen]
    for line in ["as ann", "click Reveal", "click Apply"]:
        game.do(line)
    assert luck(game)["Kira"] == 3


@pytest.mark.parametrize("line", ["/effect words:Tam rolls on finds", "/effect words:Roll on finds hero:Tam"])
def test_a_table_is_no_way_past_consent(game, add, line):
    add("rows: [{name: A thief, effect: Lose 1 Luck.}]")
    game.do(line)
    assert luck(game) == {"Kira": 1, "Tam": 1}
    game.do("as bo")
    game.do(f"click {game.do('/pending').choices[0]}")
    assert luck(game) == {"Kira": 1, "Tam": 0}


def test_a_row_that_rolls_its_own_table_stops(game, add):
    add("rows: [{name: Echo, effect: Roll on finds.}]")
    game.do("/table roll name:finds")
    assert "too long for me" in game.do("click Apply").text


def test_an_effect_survives_storing_export_and_editing(game, add):
    [table] = load_yaml(KEY, "finds.yaml")
    assert load_yaml(dump_yaml([table])) == [table] == [from_json(to_json(table))]
    add(KEY)
    game.do("/table edit name:finds number:1")
    assert "Effect: Gain 1d6 Luck." in game.do("submit result:A bag").text
    assert b"effect: Gain 1d6 Luck." in b"".join(game.do("/table export name:finds").files.values())
    with pytest.raises(Refusal, match="on a row with no text"):
        load_yaml("rows: [{effect: Gain 1 Luck.}]", "t")


@command("search")
def search(ctx: Context) -> Reply:
    """Search."""
    return Reply(ctx.roll_table("finds")[0].text)


@pytest.mark.parametrize(("text", "effects", "left"), [(KEY, None, 5), (COLUMN, None, 1), (COLUMN, Effects, 5)])
def test_an_expansions_command_applies_it_at_once(tmp_path, text, effects, left):
    (tmp_path / "finds.yaml").write_text(text)
    crypt = Expansion(name="crypt", title="Crypt", api=1, commands=[search], tables=tmp_path, effects=effects)
    plugin = ModuleType("crypt")
    plugin.rollkeep_expansion = hookimpl(lambda: crypt)
    with Playtest(plugin, seed=1) as game:
        seated(game).do("/search", dice="d1=1 d6=4")
        assert luck(game) == {"Kira": left, "Tam": 1}
