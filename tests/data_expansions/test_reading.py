import io
import pickle
import re
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollkeep.builtin import CORE
from rollkeep.data_expansions import Faults, build, describe, in_folder, unpack
from rollkeep.data_expansions.reading import schema
from rollkeep.engine.loading import plugins
from rollkeep.engine.loading.catalog import Catalog
from tests.data_expansions.kit import MANIFEST, SEAMS, SHOP, encoded, mine, zipped

DOCS = Path(__file__).parents[2] / "docs"


def faults(function, *arguments):
    with pytest.raises(Faults) as caught:
        function(*arguments)
    return caught.value.faults


def workbook(text):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for line in text.splitlines():
        book.active.append([int(cell) if cell.isdecimal() else cell for cell in line.split(",")])
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("wrapper", ["", "Tin Mine-main/", "Desktop/mine/", "mine\\", "./", "../../"])
def test_a_zip_is_unwrapped_and_cleaned(wrapper):
    litter = {"__MACOSX/mine/._shop.csv": b"\0", f"{wrapper}.DS_Store": b"\0", f"{wrapper}~$shop.xlsx": b"\0"}
    files = {wrapper + name: data for name, data in mine().items()}
    assert unpack("mine.zip", zipped({f"{wrapper}tables/": b"", **files, **litter})) == mine()


@pytest.mark.parametrize(
    "files",
    [
        mine(
            shop_csv=("Our shop;;;\r\n\r\n" + SHOP.replace(",", ";").replace("name;copies", "Name;Qty")).encode(
                "utf-16"
            )
        ),
        mine("shop.csv", "Shop.xlsx", shop_csv=None, sheets__shop_xlsx=workbook(SHOP)),
        mine(
            "shop.csv",
            "{Cart: {copies: 2, Cost: 4 Coins, text: Gain 3 Ore.}, "
            "Wax: {price: 2 Coins, effect: The party gains 1 Candle.}}",
        ),
        mine("market: 2", "market: 2, currency: coin", shop_csv=SHOP.replace(" Coins", "")),
        mine(expansion_yaml=None, Expansion_yml_txt=MANIFEST.replace("\n", "\r\n").encode("utf-8-sig")),
        mine("name: mine\ntitle", "Name: Mine\nTitle"),
        mine("1-3", "1 to 3 players"),
    ],
    ids=["excel csv", "xlsx", "written out", "currency", "notepad", "capitals", "players"],
)
def test_files_as_people_save_them_give_the_same_game(files):
    assert build(unpack("mine.zip", zipped(files))).game == build(mine()).game


def test_one_yaml_file_holds_a_whole_game_or_tables():
    text = b"name: fate\ntables:\n  omen: {rows: [Crow, Dove]}\ncommands:\n  ask: Roll on omen.\n"
    assert "Tables: omen (2 rows)." in describe(unpack("My fate (1).yml", text))
    assert "Commands: /my-omens my-omens." in describe(unpack("My Omens.yaml", b"rows: [Crow, Dove]"))
    wrapped = build(unpack("x.zip", zipped({"Haunted Keep-main/tables/seams.csv": SEAMS})))
    assert (wrapped.name, wrapped.title) == ("haunted-keep", "Haunted Keep")


@pytest.mark.parametrize(
    ("files", "fault"),
    [
        (
            mine("counters", "countres"),
            "expansion.yaml, line 4: “countres” is not a key of an expansion. Did you mean `counters`?",
        ),
        (mine("name: mine\n"), "expansion.yaml, line 1: the expansion has no name"),
        (mine("name: mine", "name: 7 seas"), "line 1: “7 seas” cannot be the name"),
        (mine("1-3", "3-1"), "line 3: `players` is a number or a range"),
        (mine("6/6", "1d6"), "line 6: Health cannot begin at “1d6”"),
        (mine("{Candles: 3}", "{Candles:3}"), "line 5: “Candles:3” cannot name a counter"),
        (mine("shop.csv", "shops.csv"), "line 8: there is no file “shops.csv”. Did you mean shop.csv"),
        (mine("market: 2", "market: two"), "line 8: `market` must be a whole number"),
        (mine("Nothing.", "Choose one: gain 1 Ore or gain 1 Coin."), "line 20: this is not valid YAML"),
        (mine("  - phase: Above", "\t- phase: Above"), "line 17: this is not valid YAML"),
        (mine("Nothing.", ""), "line 20: “Sleep” has no effect"),
        (mine("Sleep:", "Buy:"), "line 20: “Buy” is given twice, also on line 19"),
        (mine("Sleep", "S" * 39), "line 20: the name “SSS"),
        (mine("Above", "Below"), "line 17: there are two phases called “Below”"),
        (mine("Candles = 0", "Candels = 0"), "line 22: “candels” is not a counter. Did you mean Candles?"),
        (mine("Candles = 0", "Candles > 0"), "line 22: “Candles > 0” holds from the start"),
        (mine("Candles = 0", "Health > 6"), "line 22: “Health > 6” can never hold"),
        (mine("Candles = 0", "dusk"), "line 22: I cannot read “dusk”"),
        (mine("most Ore", "most Candles"), "line 23: the players share “candles”"),
        (mine("mine\n", "&a mine\n"), "line 1: YAML aliases, anchors and tags are not read"),
        (mine("end:", "maps: {m: {grid: hex 2x2, start: C9}}\nend:"), "line 21: “C9” is not a cell of this map"),
        (mine("end:", "dice: {red: hit}\nend:"), "line 21: A die has 2 to 30 faces"),
        (mine("end:", "fight: {foes: [Rat], actions: {Hit: Flee.}}\nend:"), "line 21: Rat needs a `health`"),
        (
            mine(shop_csv=SHOP.replace("4 Coins", "4 Gold")),
            "shop.csv, line 2: I cannot tell what the cost “4 Gold” of Cart is",
        ),
        (
            mine(shop_csv=SHOP.replace("2 Coins", "2")),
            "shop.csv, line 3: I cannot tell what the cost “2” of Wax is, and it is in a market. Name",
        ),
        (mine(shop_csv=SHOP.replace("2 Coins", "")), "shop.csv, line 3: Wax has no cost"),
        (
            mine(shop_csv=SHOP.replace("Wax,1", "Wax,few")),
            "shop.csv, line 3: the number of copies must be a whole number",
        ),
        (mine(shop_csv=SHOP + "Cart,1,5 Coins,"), "shop.csv, line 4: Cart has another cost at shop.csv, line 2"),
        (mine(shop_csv=SHOP + "Pick,1,5 Coins,Gain 1 Ore, then heal 1."), "shop.csv, line 4: a cell has no heading"),
        (mine(shop_csv=SHOP.replace("copies", "number")), "shop.csv: this can be read in two ways"),
        (mine(tables__seams_csv=SEAMS.replace("3,Tin", "2,Tin")), "tables/seams.csv, line 4: 2 is in two rows"),
        (
            mine(tables__seams_csv=SEAMS.replace("Tin", "[[gems]]")),
            "tables/seams.csv, line 4: “mine/seams” links to “mine/gems”",
        ),
        (mine(seams_yaml="rows: [a, b]"), "tables/seams.csv: seams.yaml has a table called “seams” too"),
        (
            mine("  rest:", "".join(f"  c{n}: Nothing.\n" for n in range(24)) + "  rest:"),
            "line 9: `commands` has 26 entries, and the limit is 25",
        ),
        (mine(a_txt="a\n" * 15_000, b_txt="b\r" * 15_000), "has more than 30,000 lines in all"),
        (mine(a_xlsx=zipped({"content.xml": b" " * (4 << 20)})), "unpacks to more than 4 MiB"),
        (mine("end:", "#" * (512 << 10)), "expansion.yaml is over 512 KiB"),
        (mine("Nothing.", "Gain 1 Ore. " * 90), "line 20: `Sleep` has 1,079 characters, and the limit is 1,000"),
    ],
    ids=lambda value: value[:50] if isinstance(value, str) else "",
)
def test_a_fault_names_the_file_the_line_and_the_fix(files, fault):
    assert fault in faults(build, files)[0]


def test_all_faults_are_listed_at_once_and_cross_to_another_process():
    files = mine("1-3", "many", shop_csv=SHOP.replace("4 Coins", ""), tables__odd_csv="d4,x\n1,a\n3-4,b")
    with pytest.raises(Faults) as caught:
        describe(files)
    lines = str(pickle.loads(pickle.dumps(caught.value))).splitlines()
    assert [line.partition(",")[0] for line in lines] == ["expansion.yaml", "shop.csv", "tables/odd.csv"]


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        (b"x" * (2 << 20 | 1), "over the limit of 2 MiB"),
        (zipped({"big.csv": b"0" * (4 << 20 | 1)}), "more than 4 MiB"),
        (zipped({f"{number}.txt": "a" for number in range(201)}), "more than 200 files"),
        (zipped(mine())[:300], "damaged"),
        (b"Rar!", "not a zip"),
        (zipped({}), "has no files"),
        (zipped({"a/expansion.yaml": "", "b/expansion.yaml": ""}), "one expansion at a time"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_upload_past_a_limit_or_damaged_is_refused(data, fault):
    assert fault in faults(unpack, "mine.zip", data)[0]


def test_no_file_and_no_sentence_is_passed_over_in_silence():
    others = {"cover_png": b"\x89PNG", "README_md": "Hello", "spells_csv": SHOP}
    said = "\n".join(describe(mine("Nothing.", "Sing a song.", shop_csv=SHOP + "Drum,1,0,Dance.", **others)))
    for name in ("cover.png", "README.md", "spells.csv"):
        assert f"{name} is not used" in said
    assert "expansion.yaml, line 20: “Sing a song.” will be done by hand." in said
    assert "shop.csv, line 4: “Dance.” will be done by hand." in said


@pytest.mark.parametrize(
    ("words", "hint"),
    [
        ("Gain 1d6+2 Coisn.", " Is “Coisn” meant to be “Coins”?"),
        ("Roll on seems.", " Is “seems” meant to be “seams”?"),
        ("Gian 1 Ore.", " Is “Gian” meant to be “Gain”?"),
        ("Join the choir.", ""),
    ],
)
def test_a_misspelling_is_pointed_out(words, hint):
    assert f"expansion.yaml, line 20: “{words}” will be done by hand.{hint}" in describe(mine("Nothing.", words))


@pytest.mark.parametrize(
    ("words", "read"),
    [
        ("any player has 20 Ore", "a player's Ore reaches 20"),
        ("When someone reaches 20 or more Ore.", "a player's Ore reaches 20"),
        ("First to 20 Ore", "a player's Ore reaches 20"),
        ("a player’s Ore is 20", "a player's Ore reaches 20"),
        ("all players have at least 5 Coins", "every player's Coins reaches 5"),
        (
            "anyone has 2 or less Health or the Candles run out",
            "a player's Health falls to 2 or when Candles falls to 0",
        ),
        ("the shop deck is empty", "the number of cards in shop falls to 0"),
    ],
)
def test_an_ending_in_a_rulebooks_words(words, read):
    assert describe(mine("Candles = 0", words))[1].startswith(f"It ends when {read}.")


LINES = [line for game in sorted(DOCS.glob("examples/*/*.yaml")) for line in game.read_text("utf-8").splitlines()]
ODD = ["", "[]", "{}", "[a, [b]]", "{a: {b: [c]}}", "-1", "999999999999", "²", "a|b", "x.csv", "A1-Z99", "all", "'?'"]


@settings(max_examples=150)
@given(st.sampled_from(sorted(DOCS.glob("examples/*"))), st.data())
def test_any_slip_in_the_yaml_is_a_placed_fault_or_loads(folder, data):
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*.*")}
    lines = files["expansion.yaml"].decode().splitlines()
    at = data.draw(st.integers(0, len(lines) - 1))
    lines[at] = data.draw(st.sampled_from([*(f"{lines[at].partition(':')[0]}: {odd}" for odd in ODD), *LINES[::9], ""]))
    try:
        Catalog(CORE).add(build(files | encoded({"expansion.yaml": "\n".join(lines)})))
        found = []
    except Faults as error:
        found = error.faults
    assert all(fault.startswith(tuple(files)) for fault in found)


def test_a_folder_of_yaml_tables_loads_as_it_did_whatever_else_is_in_it(tmp_path):
    files = {
        "Old_Caves/bats.yaml": "rows: [Bat, '[[deck/card]]']",
        "Old_Caves/expansion.yml": "- {name: Growth, rows: [a, b]}\n- {title: Rare Metal, rows: [c, d]}",
        "Old_Caves/bats.csv": "d2,Result\n1,Older\n2,Copy",
        "Old_Caves/broken.csv": "d4,x\n1,a\n3-4,b",
        "Old_Caves/old/bats.yaml": "rows: [",
        "Old_Caves/rats.csv": "d2,Result\n1,Rat\n2,Rats",
        "deck/card.yaml": "rows: [Ace, King]",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    catalog = plugins.load(CORE, in_folder(tmp_path, Catalog(CORE).core.roots))
    caves, deck = catalog.expansions["old_caves"], catalog.expansions["deck"]
    assert (caves.title, list(deck.tables), deck.listed) == ("Old Caves", ["deck/card"], [])
    assert sorted(caves.tables) == [f"old_caves/{name}" for name in ("bats", "growth", "rare-metal", "rats")]
    assert caves.tables["old_caves/bats"].rows[0].name == "Bat"


def test_the_manual_has_every_key():
    page = (DOCS / "expansion-format.md").read_text("utf-8")
    keys = [key for name, keys in vars(schema).items() if re.fullmatch("[A-Z]+", name) for key in keys]
    assert [key for key in keys if not re.search(rf"[`{{ ]{key}[`:]", page)] == []
