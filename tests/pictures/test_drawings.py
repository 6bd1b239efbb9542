import io
import pickle
import subprocess
import sys
from itertools import combinations

import pytest
from PIL import Image

from rollkeep.api import CardFace, Map, Meter, hand_picture, map_picture, meter_picture, tableau_picture
from rollkeep.pictures import canvas, charts, looks
from rollkeep_plugins.shurax.rules.world import land

ODD = "火 🐉 $x$ " + "W" * 30
SHOWN_WIDTH = 302
"""In pixels, of a picture on a phone 390 wide, measured in `make screenshots`."""


def crowded(board):
    for n in range(200):
        board.place(f"{ODD[:30]} {n}", cell := board.cells[n % len(board.cells)], count=n + 1, side=str(n % 6))
        board.label(cell, ODD)
        board.paint([cell], f"{ODD[:20]}{n % 10}", blocked=True)
    return board


ROOMS = [f"{ODD[:30]} {n}" for n in range(40)]
EXTREMES = {
    "one cell": lambda: map_picture(crowded(Map.grid("square", 1, 1, title=ODD * 9))),
    "largest grid": lambda: map_picture(crowded(Map.grid("hex", 26, 26, title=ODD * 9)), whole=True),
    "one space": lambda: map_picture(Map.spaces(["Inn"], [])),
    "most spaces": lambda: map_picture(crowded(Map.spaces(ROOMS, combinations(ROOMS[:16], 2), title=ODD * 9))),
    "tallest spaces": lambda: map_picture(crowded(Map.spaces({ROOMS[n]: (n % 5, n) for n in range(10)}, []))),
    "empty hand": lambda: hand_picture("", []),
    "huge hand": lambda: hand_picture(ODD, [CardFace(ODD, ODD * 99, ODD, 10**30)] * 100),
    "empty tableau": lambda: tableau_picture("", {}),
    "huge tableau": lambda: tableau_picture(ODD, {f"{ODD}{n}": [ODD, ""] * 9 for n in range(30)}),
    "meters": lambda: meter_picture(ODD, [Meter(ODD, n - 3, n * n - 2) for n in range(30)]),
    "one bar": lambda: charts.odds_chart(ODD * 9, {10**18: 1.0}, 0, ODD),
}


@pytest.mark.parametrize("name", EXTREMES)
def test_an_extreme_picture_is_drawn_within_the_limits(name):
    drawing = pickle.loads(pickle.dumps(EXTREMES[name]().drawing))
    sheet = drawing.draw()
    assert 0 < sheet.height <= canvas.MAX_HEIGHT
    image = Image.open(io.BytesIO(sheet.encoded()))
    assert (image.width, image.has_transparency_data) == (900, False)


def test_a_face_down_card_keeps_its_title_and_text_to_itself():
    card = CardFace("Dragon", "Breathes fire.", "Top card", 3, face_down=True)
    for picture in (hand_picture("Hand", [card]), tableau_picture("Table", {"Deck": [card]})):
        assert "face down ×3 (Top card)" in picture.alt
        assert "Dragon" not in repr(picture)
        assert "fire" not in repr(picture)


def test_a_hand_and_a_tableau_say_the_same_in_text():
    assert hand_picture("", [CardFace("Axe", "Attack\n+2."), "Rope"]).lines == ("Axe: Attack +2.", "Rope")
    market = tableau_picture("Market", {"Gear": [CardFace("Torch", caption="Cost 3", count=0), "Rope"], "Sold": []})
    assert market.alt == "Market. Gear: Torch ×0 (Cost 3) · Rope. Sold: no cards."


@pytest.fixture
def written(monkeypatch):
    """Draws a picture, and gives each text on it with its size in a phone's pixels and the box that it takes."""
    found, write = [], canvas.Canvas.text

    def note(sheet, x, y, text, size, *colour, bold=False, align="l"):
        width = canvas.measure(text, size, bold=bold)
        left = x - width * "lmr".index(align) / 2
        box = left, y - 0.4 * size, left + width, y + 0.4 * size
        found.extend([(text, size * sheet.zoom * SHOWN_WIDTH / canvas.WIDTH, box)] if text else [])
        write(sheet, x, y, text, size, *colour, bold=bold, align=align)

    def draw(picture):
        found.clear()
        picture.drawing.draw()
        return list(found)

    monkeypatch.setattr(canvas.Canvas, "text", note)
    return draw


def texts(written):
    return [text for text, *_ in written]


def are_apart(a, b):
    return a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]


def desert():
    board = Map.grid("hex", 26, 26, title="The desert")
    for name, cell, side in (("Ravager", "M13", "r"), ("Mutant 1", "M10", "m"), ("Party", "M13", "")):
        board.place(name, cell, side=side)
    board.paint(["N12"], "city")
    board.label("N12", "Dria")
    return board


@pytest.mark.parametrize("name", sorted(EXTREMES.keys() - {"largest grid", "one bar"}))
def test_nothing_on_a_map_or_a_card_is_under_ten_pixels_on_a_phone(name, written):
    assert all(size >= 10 for _, size, _ in written(EXTREMES[name]()))


@pytest.mark.parametrize("steps", range(7))
def test_every_hex_in_reach_is_named_readably_and_no_text_covers_another(steps, written):
    board = desert()
    drawn = written(map_picture(board, marked=board.reach("M13", steps)))
    assert {"M13", "M10", *board.reach("M13", steps)} <= set(texts(drawn))
    assert min(size for _, size, _ in drawn) >= 10
    for (first, _, a), (second, _, b) in combinations(drawn, 2):
        assert are_apart(a, b), (first, second)


def test_tokens_on_one_hex_are_all_drawn(written, monkeypatch):
    assert [texts(written(map_picture(desert()))).count(letters) for letters in ("Pa", "Ra")] == [
        2,
        2,
    ]  # And in the key.
    board = Map.grid("hex", 7, 7)
    for n in range(30):
        board.place(f"Orc {n}", "D4", side="foes")
    shapes = []
    monkeypatch.setattr(canvas.Canvas, "polygon", lambda _, points, fill: shapes.append((list(points), fill)))
    written(map_picture(board))
    red = [list(zip(*points, strict=True)) for points, fill in shapes if fill == looks.sides(["foes"])["foes"].colour]
    assert len(red) == 2 * 30
    assert all(are_apart(*pair) for pair in combinations([(min(x), min(y), max(x), max(y)) for x, y in red], 2))


def test_a_large_map_is_cut_to_what_matters_now():
    board = Map.grid("hex", 26, 26)
    board.place("Kel", "Y24")
    assert "drawn from T23 to Z25" in map_picture(board).alt
    assert "drawn from A1 to G3" in map_picture(board, near="b2").alt
    assert "drawn from T20 to Z26" in map_picture(board, marked=board.reach("Y24", 4)).alt
    assert "drawn from" not in map_picture(board, whole=True).alt
    board.place("Far", "A1")
    board.place("Near", "S20")
    assert "drawn from S20 to Z25" in map_picture(board, near="Y24").alt


def test_what_the_fog_hides_neither_widens_a_picture_nor_shows_in_it():
    board = Map.grid("hex", 26, 26)
    board.cover(["M17"])
    board.place("Kel", "M13")
    before = map_picture(board)
    board.place("Dragon", "M17")
    board.paint(["M17"], "lair")
    assert map_picture(board, badges={"Dragon": "9 HP"}) == before


def test_a_question_s_values_mark_the_cells_that_they_end_in():
    board = Map.grid("hex", 5, 5)
    board.place("Kel", "A1")
    picture = map_picture(board, marked=["B1", "walk Kel B2", "Stay", "AB3"], badges={"Kel": "5 HP"})
    assert picture.alt == "A hex map, A1 to E5. Tokens: Kel (5 HP) at A1. In reach: B1–B2."


def test_tokens_have_telling_letters_that_are_no_coordinate():
    letters = {"Kel": "Kl", "Kestrel": "Ks", "Orc 1": "Or1", "Orc 2": "Or2", "Ogre 2": "Og2", "Cave Troll": "CT"}
    letters |= {"Dunefolk Hero": "DnH", "Dunefolk Units": "DnU", "Duerkhar Hero": "DeH", "Ольга": "Ол"}
    letters |= {"Red Clan Hero": "RCH", "Red Guard Hero": "RGH", "M1": "M#1", "A 1 2": "Aa", "🐉": "#", "🐍": "#a"}
    letters |= {"Mossfolk Hero": "MH", "Mossfolk Haven": "MHa", "Dune Worm 8": "Du8"}
    assert looks.initials(letters) == letters


def test_a_kind_of_place_keeps_its_colour_whatever_else_is_on_the_map():
    kinds = [land.CITY, *(place for place in land.PLACES if place not in land.CITIES), *land.TERRAINS, "lake", "glade"]
    together = looks.grounds(kinds)
    assert all(looks.grounds([kind])[kind].fill == together[kind].fill for kind in kinds)
    assert (
        len({look.fill for look in together.values()}) == len({look.sign for look in together.values()}) == len(kinds)
    )
    assert looks.grounds(["sea", "lake"])["sea"] != looks.grounds(["sea", "lake"])["lake"]


def test_foes_are_red_whoever_came_first():
    assert looks.sides(["rivals", "yours"]) == looks.sides(["yours", "rivals"])
    assert len(set(looks.sides("abcdef").values())) == len(set(looks.sides(["", "foes", *"abcd"]).values())) == 6


@pytest.mark.parametrize("words", [5, 40, 400])
def test_a_card_is_drawn_with_all_its_text_and_each_figure_beside_its_label(words, written):
    card = CardFace("Thundermage", "Flavour " * words + "Draw two.", "Cost 5, Gold 1, Attack 3, Light 1, Strength 12")
    for picture in (hand_picture("", [card] * 4), tableau_picture("", {"Village": [card] * 4})):
        lines = texts(written(picture))
        assert card.text in " ".join(lines)
        assert all(any(figure in line for line in lines) for figure in card.caption.split(", "))


@pytest.mark.parametrize("bold", [False, True])
def test_the_font_has_latin_greek_cyrillic_and_our_signs(bold):
    def glyph(character):
        return bytes(canvas._font(24, bold).getmask(character))

    assert [letter for letter in "AñßŁőșệΩάςЖёїґ×…→↔★≈♣▲■‡◆●Δ§" if glyph(letter) == glyph("火")] == []


def test_pillow_is_not_loaded_until_a_picture_is_drawn():
    script = """
import sys
from rollkeep.testing import Playtest
with Playtest() as game:
    answer = game.do("/map new grid:hex width:3 height:3")
    assert "PIL" not in sys.modules
    assert answer.files and "PIL" in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
