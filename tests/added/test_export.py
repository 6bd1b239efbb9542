"""/expansions export, and adding its zip to another server."""

import pytest

from rollkeep.engine.loading.added import unzipped
from rollkeep.engine.saved.documents import MAPS, SYMBOL_DICE
from rollkeep.testing import Playtest
from tests.added.kit import upload
from tests.core import toy

FILES = {
    "loot.csv": 'd4,Result,Effect\n1-2,A purse,Gain 2 Gold.\n3,[[gems]],\n4,"No: it\'s #4, ""yes""",',
    "gems.csv": "d2,Result\n1,Opal\n2,Jet",
    "wares.csv": 'name,cost,text\nSalve,2,"Heal 2, or rest."\nNo,0,=1+1\n007,X,',
}
BUILDING = """\
/campaign start name:Haunted Keep
/table import file:{folder}/gems.csv
/table import file:{folder}/loot.csv
/cards import game:plain file:{folder}/wares.csv
/deck create name:wares cards:3x Salve, No, 007, map.csv reshuffle:true face_up:true
/deck create name:realm each:2x Copper, Hut supply:4x Silver
/deck pile deck:wares name:market
/deck pile deck:wares name:built each:true
/deck move deck:wares to:market count:2
/dice define name:omen faces:skull, 2 skull, moon skull, blank
/party join hero:Kira health:8
/deck deal deck:realm count:2
/party set name:gold value:2 hero:Kira
/party set name:torches value:12
/map new grid:square width:4 height:3 name:yard diagonals:true
/map terrain cells:A1-B2 kind:water blocked:true
/map label at:C1 text:Well
/map place name:Rats at:C2 count:3 side:vermin
/map spaces name:keep links:Gate - Half-Moon Inn - Vault, Gate - Tower, Oubliette
/map label at:Vault text:Locked"""


@pytest.fixture
def built(table, tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    for line in BUILDING.format(folder=tmp_path).splitlines():
        table.do(line)
    return table


def exported(table):
    answer = table.do("/expansions export")
    assert "can add it" in answer.text, answer.text
    files = unzipped(answer.files[f"{answer.data['name']}.zip"])
    assert answer.data["files"] == sorted(files)
    return files


def test_another_server_gets_all_of_it_and_exports_the_same(built, tmp_path):
    files, here = exported(built), built._tx()
    with Playtest(toy, seed=2) as other:
        assert other.do(upload(tmp_path, files)).data["name"] == "haunted-keep"
        other.do("/start game:Haunted Keep")
        other.do("click Begin, with no turns")
        there, game = other._tx(), other.context("haunted-keep")
        (hero,) = there.party.heroes
        assert (there.party.values, hero.values, hero.maximums) == (
            {"torches": 12},
            {"health": 8, "gold": 2},
            {"health": 8},
        )
        wares = there.deck("wares")
        assert sorted(wares.cards("pile") + wares.cards("supply")) == ["007", "No", *["Salve"] * 3, "map.csv"]
        assert (wares.count("supply"), there.layouts["wares"].piles) == (2, {"built": True})
        assert (there.layouts["realm"].hand_size, there.deck("realm").of(1).count("hand 1")) == (2, 2)
        assert (there.layouts["wares"].refills, there.layouts["wares"].face_up) == (True, True)
        assert game.pool("omen") == [here.documents.open(SYMBOL_DICE)["omen"]]
        for name, board in here.documents.open(MAPS).items():
            copy = game.map(name)
            assert (copy.terrain, copy.blocked, copy.labels, copy.tokens) == (
                board.terrain,
                board.blocked,
                board.labels,
                board.tokens,
            )
            assert {cell: copy.neighbours(cell) for cell in copy.cells} == {c: board.neighbours(c) for c in board.cells}
        assert "Jet" in other.do("/haunted-keep loot", dice="d4=3 d2=2").text
        assert "Heal 2, or rest." in other.do("/cards show name:Salve").text
        assert exported(other) == files
        other.do("/play")
        other.do("click Buy a card")
        other.do("click Silver")
        assert "Silver" in other.do("/deck draw deck:realm count:2").data["cards"]


def test_where_the_cards_lie_makes_no_difference(built):
    before = exported(built)
    built.do("/deck draw deck:wares count:2 to:hand")
    built.do("/deck gain deck:realm card:Silver")
    built.do("/deck draw deck:realm count:2 to:hand")
    assert exported(built) == before


def test_what_is_under_fog_or_on_a_hidden_card_makes_no_difference(built):
    built.do("/deck create name:fate cards:2x Doom")
    built.do("/map fog map:yard cells:D1-D3")
    before = exported(built)
    built.do("/map terrain map:yard cells:D1 kind:lava blocked:true")
    built.do("/map label map:yard at:D2 text:Trap")
    built.do("/map place map:yard name:Dragon at:D3")
    built.do("/deck draw deck:fate to:hand")
    built.do("/cards set game:plain name:Doom field:text value:You lose.")
    built.do("/party note text:The butler did it.")
    assert exported(built) == before
    assert b"D3" in before["expansion.yaml"]


def test_the_gms_own_secrets_make_no_difference_even_to_the_gm(built, tmp_path):
    before = exported(built)
    for name in ("traps", "gems"):  # The second hides an open table from the GM.
        (tmp_path / f"{name}.csv").write_text("d2,Result\n1,Pit\n2,Spikes")
        built.do(f"/table import file:{tmp_path}/{name}.csv scope:secret")
    built.do("/gm note text:The butler did it.")
    assert exported(built) == before


def test_a_table_that_leads_out_of_the_zip_is_left_out_and_named(built, tmp_path):
    (tmp_path / "hoard.csv").write_text("d2,Result\n1,[[toy/chest]]\n2,Dust")
    (tmp_path / "lair.csv").write_text("d2,Result\n1,[[hoard]]\n2,Bones")
    for name in ("hoard", "lair"):
        built.do(f"/table import file:{tmp_path}/{name}.csv")
    assert "I left out hoard and lair" in built.do("/expansions export").text
    assert {path for path in exported(built) if "/" in path} == {"tables/gems.yaml", "tables/loot.yaml"}


def test_what_stays_behind_is_named(built, tmp_path):
    before = exported(built)
    built.do("/party set name:class value:Fighter")
    built.do("/party give item:Rope")
    built.do("/map place map:yard name:Host at:D3")
    built.do("/cards set game:plain name:Elsewhere field:cost value:1")
    assert exported(built) == before
    text = built.do("/expansions export").text
    assert [part for part in ("left out Class", "have: Rope", "1 card of the server's") if part not in text] == []


def test_a_part_of_an_expansion_does_not_take_the_name_of_the_whole(table, add):
    add({"expansion.yaml": b"name: pit\ncounters: {party: {Lamps: 3}}\ncommands: {burn: Lose 1 Lamps.}"})
    table.do("/start game:pit")
    table.do("click Begin, with no turns")
    answer = table.do("/expansions export")
    assert (answer.data["name"], "leaves out the commands of Pit" in answer.text) == ("our-game", True)


@pytest.mark.parametrize("pile", ["pile: shared", "hand 1: shared", "market: each", "bank: mine"])
def test_a_pile_that_could_not_be_named_by_hand_is_refused(add, pile):
    answer = add({"expansion.yaml": f"name: pit\ndecks:\n  ore: {{cards: Tin, piles: {{{pile}}}}}".encode()})
    assert (answer.ok, "line 3" in answer.text) == (False, True)


def test_a_gm_who_is_no_admin_shares_by_a_button_and_a_player_cannot(table):
    for line in ("as gina", "/campaign start", "/start game:plain", "as ann", "click Join", "as gina"):
        table.do(line)
    for line in ("click Begin, with no turns", "/deck create name:poker", "/play"):
        table.do(line)
    assert list(table.do("click Share this set-up").files) == ["our-game.zip"]
    table.do("as ann")
    assert "Share this set-up" not in table.do("/play").choices


def test_its_name_is_never_a_built_in_command(table):
    assert "has no tables" in table.send("/expansions export").text
    table.do("/deck create name:poker")
    assert table.do("/expansions export").data["name"] == "our-game"  # The channel is called "table".
    assert not table.send("/expansions export name:Roll").ok


def test_more_than_an_expansion_holds_is_given_with_what_to_mend(table):
    for number in range(21):
        table.do(f"/deck create name:deck{number} cards:Ace")
    answer = table.do("/expansions export")
    assert "the limit is 20" in answer.text
    assert list(answer.files) == ["our-game.zip"]
