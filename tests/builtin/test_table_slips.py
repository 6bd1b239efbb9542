import pytest
from sqlite_utils import Database

from rollkeep.builtin.tables.roll import _ROLL_MORE
from rollkeep.engine.controls import MAX_LENGTH
from rollkeep.engine.engine import Engine
from rollkeep_storage import uploads
from rollkeep_storage.store import Store

SLIPS = "d2,Sound\n1,a\n2,b\n\nd6,Faulty\n1-2,c\n2-3,d\n5-6,e\n"


def kept(game):
    return game._session.engine.store.reader.execute("SELECT count(*) FROM library WHERE kind = 'upload'").fetchone()[0]


def test_buttons_get_past_each_slip_and_a_name_in_use(game, write):
    game.do(f"/table import file:{write('sound.yaml', 'rows: [x]')}")
    answer = game.send(f"/table import file:{write('t.csv', SLIPS)}")
    assert (answer.ok, answer.choices) == (False, ["First row wins", "Import the rest"])
    assert "line 7: 2 is in two rows" in answer.text
    assert game.send("click First row wins").choices == ["Roll again on gaps", "Import the rest"]
    assert game.send("click Roll again on gaps").choices == ["Replace", "Keep both"]
    assert all(len(offer.control) <= MAX_LENGTH for offer in game._session._visible())
    assert kept(game) == 1
    assert "so that is rolled again" in game.do("click Replace").text
    assert game.do("/table odds name:faulty").data == {"outcomes": {"c": "2/5", "d": "1/5", "e": "2/5"}}
    assert "no result, roll again" in game.do("/table roll name:faulty", dice="d6=4 d6=3").text
    assert kept(game) == 0
    assert "I no longer have that file" in game.send("click Replace").text


@pytest.mark.parametrize(
    "text", [SLIPS, "- {name: sound, rows: [a]}\n- {name: x, rows: [links: y]}\n- {name: y, rows: [links: x]}"]
)
def test_the_rest_is_imported_without_the_faulty_tables(game, write, text):
    game.send(f"/table import file:{write('t', text)}")
    answer = game.do("click Import the rest")
    assert [table["name"] for table in answer.data["tables"]] == ["sound"]
    assert "Left out" in answer.text


def test_an_upload_outlives_a_restart(game, write):
    game.send(f"/table import file:{write('t.csv', SLIPS)}")
    game._store.close()
    game._store = Store(game._store.path, durable=False)
    game._session.engine = Engine(game._env, game._store, raise_bugs=True)
    assert game.do("click Import the rest").data["tables"][0]["name"] == "sound"


@pytest.mark.parametrize(("line", "button"), [("/privacy erase", "my data"), ("/server erase", "everything")])
def test_an_upload_goes_with_erasure(game, write, line, button):
    game.send(f"/table import file:{write('t.csv', SLIPS)}")
    assert kept(game) == 1
    game.do(line)
    game.do(f"click Erase {button}")
    assert kept(game) == 0


def test_uploads_are_limited_in_number_and_age():
    db = Database(memory=True)
    db.executescript(
        "CREATE TABLE servers (id PRIMARY KEY, library_edition);"
        "CREATE TABLE library (server, scope, owner, kind, name, body)"
    )
    for number in range(5):
        uploads.keep(db, 1, 1, uploads.new_name(number, "a"), "body", number)
    assert [bool(uploads.get(db, 1, 1, uploads.new_name(n, "a"), 5)) for n in range(5)] == [0, 0, 1, 1, 1]
    for user in range(2, 30):
        uploads.keep(db, 1, user, uploads.new_name(9, "a"), "body", 9)
    assert db["library"].count == uploads.MAX_FOR_SERVER
    late = 10 + uploads.KEPT_DAYS * 86_400
    assert uploads.get(db, 1, 29, uploads.new_name(9, "a"), late) is None
    uploads.expire(db, late)
    assert db["library"].count == 0


def test_a_notes_table_answers_to_its_short_names(game, write):
    text = "| X |\n|-|\n| a |\n^main\n\n| Y |\n|-|\n| b |\n^loot"
    game.do(f"/table import file:{write('Cave.md', text)}")
    assert [game.do(f"/table show name:{name}").data["name"] for name in ("Cave", "loot")] == ["cave-main", "cave-loot"]
    game.do(f"/table import file:{write('Wood.md', text)}")
    assert not game.send("/table show name:loot").ok


@pytest.mark.parametrize(
    ("text", "times"),
    [
        ("Roll twice on this table", "twice"),
        ("Roll again twice, ignoring this result", "twice"),
        ("A feast! Roll three more times.", "three"),
        ("Reroll 2 times and combine", "2"),
        ("Roll on this table twice", "twice"),
        ("Roll twice for damage", None),
        ("Roll twice on the Gems table", None),
        ("Roll twice and take the higher", None),
    ],
)
def test_what_counts_as_rolling_the_table_again(text, times):
    match = _ROLL_MORE.search(text)
    assert (match and match[1]) == times


def test_columns_can_be_rolled_separately(game, write):
    path = write("inns.csv", "d3,First,Last\n1,Red,Ox\n2-3,Shy,\n")
    game.do(f"/table import file:{path}")
    game.do("click Roll columns separately")
    assert game.do("/table odds name:inns").data["outcomes"] == {"Shy Ox": "2/3", "Red Ox": "1/3"}
    assert game.do("/table roll name:inns", dice="d1=1 d3=2 d3=3 d3=1").data["results"] == ["Shy Ox"]
    assert "no longer has columns" in game.send("click Roll columns separately").text
    game.do(f"/table import file:{path} replace:true")
    game.do("/table show name:inns")
    assert "already has inns-first and inns-last" in game.send("click Roll columns separately").text
    assert len(game.do("click Replace").data["tables"]) == 3


def test_two_files_with_a_name_in_common_can_both_be_kept(game, write):
    for place, beast in [("Bog", "Toad"), ("Fen", "Heron")]:
        path = write(f"{place}.txt", f"# Day\n{beast}\n{beast}\n# {place} walk\na [[day]]\na [[day]]")
        game.send(f"/table import file:{path}")
    assert [table["name"] for table in game.do("click Keep both").data["tables"]] == ["fen-day", "fen-walk"]
    assert game.do("/table odds name:bog-walk").data["outcomes"].keys() == {"a Toad"}
    assert game.do("/table odds name:fen-walk").data["outcomes"].keys() == {"a Heron"}
