import re

import pytest

from rollkeep.builtin.tables import manage, saving
from rollkeep.engine import own_tables
from rollkeep.engine.controls import MAX_LENGTH
from rollkeep_tables.tables import stored


def read_every_page(game, line):
    pages = [game.do(line)]
    while "Next" in pages[-1].choices:
        pages.append(game.do("click Next"))
    assert all(len(page.text) < 2_000 for page in pages)
    return [line for page in pages for line in page.text.splitlines()]


def test_each_of_300_tables_is_reached_by_paging_or_search(game, write):
    names = [f"table-{number:03}" for number in range(300)]
    path = write("many.yaml", "".join(f"- {{name: {name}, rows: [a, b]}}\n" for name in names))
    assert len(game.do(f"/table import file:{path}").data["tables"]) == 300
    listed = [line.split(" · ")[0] for line in read_every_page(game, "/table list")]
    assert [name for name in listed if name.startswith("table-")] == names
    assert game.do("/table list search:Table 299").data["tables"] == ["table-299"]
    assert "There is no page 99" in game.send("/table list page:99").text


@pytest.mark.parametrize("name", ["short", "x" * 64, "ж" * 64])
def test_a_long_table_pages_and_edits_whatever_its_name(game, write, name):
    rows = [f"Row {number}" for number in range(1, 61)]
    game.do(f"/table import file:{write('long.yaml', f'{{name: {name}, rows: {rows}}}')}")
    shown = read_every_page(game, f"/table show name:{name}")
    assert [line.split(" · ")[1] for line in shown if " · Row" in line] == rows
    game.do(f"/table edit name:{name}")
    assert len(game._session._dialog.control) <= MAX_LENGTH
    assert "replaced" in game.do("submit text:rows: [a, b]").text


def test_each_of_30_options_can_be_chosen(game, write):
    options = [f"Gem {number}" for number in range(30)]
    game.do(f"/table import file:{write('gems.yaml', f'rows: [{{name: Pick, choose: {options}}}, Dust]')}")
    for option in options:
        assert game.do("/table roll name:gems", dice="d2=1").choices[:30] == options
        assert game.do(f"click {option}").data == {"results": [option]}


def test_the_file_of_a_deleted_table_brings_it_back(game, write):
    path = write("t.csv", "d6,Meeting,Mood\n1-3,2d4 pedlars,Chatty\n4-6,Geese,Furious")
    game.do(f"/table import file:{path}")
    before, exported = game.do("/table show name:t").text, game.do("/table export name:t").files
    deleted = game.do("/table delete name:t")
    assert deleted.files == exported
    assert deleted.event is not None
    assert not game.send("/table show name:t").ok
    game.do(f"/table import file:{write('t.yaml', deleted.files['t.yaml'])}")
    assert game.do("/table show name:t").text == before


def test_an_edit_does_not_overwrite_a_change_made_meanwhile(game, write):
    game.do(f"/table import file:{write('t.yaml', 'rows: [a, b]')}")
    game.do("/table edit name:t")
    form = game._session._dialog
    game.do(f"/table import file:{write('t.yaml', 'rows: [c, d]')} replace:true")
    game._session._dialog = form
    assert "changed while you were editing" in game.send("submit text:rows: [e, f]").text
    assert game.do("/table roll name:t", dice="d2=1").data == {"results": ["c"]}


def test_a_large_table_is_decoded_once_and_is_not_edited_in_a_form(game, write):
    def load(word):
        text = "\n".join(f"{word} {number}" for number in range(1, 10_001))
        game.do(f"/table import file:{write('big.txt', text)} replace:true")

    load("Old")
    own_tables._decode_large.cache_clear()
    for _ in range(3):
        assert game.do("/table roll name:big", dice="d10000=9999").data == {"results": ["Old 9999"]}
    assert own_tables._decode_large.cache_info().misses == 1
    load("New")
    assert game.do("/table roll name:big", dice="d10000=1").data == {"results": ["New 1"]}
    assert "/table export" in game.send("/table edit name:big").text


def test_a_hidden_rolls_open_choice_gives_nothing_away(game):
    game.do("/table roll name:toy/chest hidden:true", dice="d4=hex")
    game.send("as bo")
    game.do("/party join hero:Birch")
    answers = [game.do(line) for line in ("/pending", "/log", "/campaign status", "/campaign export")]
    seen = repr(answers).lower()
    assert "hidden roll" in seen
    assert not any(secret in seen for secret in ("chest", "lamp", "choose one"))


def test_a_table_rolled_inside_a_post_shows_its_dice_and_opens_its_choice(game):
    answer = game.do("I open it [[table:toy/chest]]", dice="d4=hex")
    assert "Chest, d4: hex" in answer.text
    assert answer.choices[:3] == ["Lamp", "Key", "Ring"]


def test_the_longest_row_is_rolled_once_but_not_many_times(game, write):
    cells = ",".join(["x" * 4_000] * 30)
    text = f"{{columns: [{cells}], rows: [{{name: a, cells: [{cells[4001:]}]}}]}}"
    game.do(f"/table import file:{write('wide.yaml', text)}")
    assert game.do("/table roll name:wide").data == {"results": ["a"]}
    assert "more than 50,000 characters" in game.send("/table roll name:wide times:100").text
    assert "more than 50,000 characters" in game.send("[[table:wide]] and [[table:wide]]").text
    assert "1 · a · add number:1 for the whole row" in game.do("/table show name:wide").text


def test_links_that_multiply_long_text_are_stopped(game, write):
    tables = {"a": "[[b]]" * 20, "b": "[[c]]" * 20, "c": "x" * 4_000}
    text = "".join(f"- {{name: {name}, rows: ['{row}']}}\n" for name, row in tables.items())
    game.do(f"/table import file:{write('deep.yaml', text)}")
    assert "more than 50,000 characters" in game.send("/table roll name:a").text


@pytest.mark.parametrize("as_released", [False, True])
def test_deleting_finds_links_and_reads_rows_only_of_tables_stored_by_0_1_0(game, write, monkeypatch, as_released):
    text = """
    - {name: wild-magic, rows: [x, y]}
    - {name: inline, rows: ['a [[Wild Magic]] b', c]}
    - {name: mention, rows: ['wild-magic [[d6]]', c]}
    - {name: spare, fallback: wild-magic, rows: [b, c]}
    """
    with monkeypatch.context() as patch:
        if as_released:
            patch.setattr(saving, "to_json", lambda table: re.sub(r',"links":\[.*?\]', "", stored.to_json(table)))
        game.do(f"/table import file:{write('set.yaml', text)}")
    if not as_released:
        monkeypatch.delattr(manage, "linking_to")
    assert "is linked from inline and spare." in game.send("/table delete name:wild-magic").text


@pytest.mark.parametrize("command", ["/table create", "/table paste"])
def test_a_forms_examples_make_a_table(game, command):
    asked = game.do(command).text
    examples = {"name": "Weather", "rows" if "create" in command else "text": r"1-4 Rain\n5-6 Sun"}
    assert all(f"(such as {example})" in asked for example in examples.values())
    answer = game.do("submit " + " ".join(f"{name}:{example}" for name, example in examples.items()))
    assert answer.data["tables"] == [{"name": "weather", "die": "1d6", "rows": 2}]
