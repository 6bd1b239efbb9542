"""Finding the cards in photos and sheets, without reading them."""

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw

from rollkeep.scanning import copies, grid
from rollkeep.scanning.outlines import find_cards
from rollkeep.scanning.straightening import cut_cards, is_blurred
from rollkeep.scanning.words import Line, Words, words_of
from tests.scanning import drawn
from tests.scanning.drawn import Face

cv2.setNumThreads(1)


@pytest.mark.parametrize(
    ("style", "table", "gap"),
    [
        ("black border", "dark", 0),
        ("white border", "white", 12),
        ("full art", "cloth", 70),
        ("words only", "wood", 70),
    ],
)
def test_every_card_is_found_in_its_order_and_none_is_invented(style, table, gap):
    picture, corners = drawn.photo(drawn.faces(6, 1, style), table=table, gap=gap, side=1200)
    found = [each.corners for each in find_cards(picture)]
    assert [drawn.matched([one], [true]) for one, true in zip(found, corners, strict=True)] == [(1, 0)] * 6


def test_a_picture_and_a_text_box_of_one_size_are_not_two_cards():
    page = Image.new("RGB", (1200, 900), "white")
    (pen := ImageDraw.Draw(page)).rectangle((350, 100, 850, 800), "black")
    for top in (150, 480):
        pen.rectangle((390, top, 810, top + 270), "tan")
        pen.rectangle((450, top + 50, 700, top + 200), "navy")
    assert [each.size for each in find_cards(np.asarray(page))] == [pytest.approx((500, 700), abs=8)]


def test_a_bare_table_has_no_cards():
    picture, _ = drawn.photo(drawn.faces(1), columns=4, side=1200)
    assert find_cards(picture[:, 600:]) == find_cards(np.zeros((1, 900, 3), np.uint8)) == []


def test_a_picture_of_just_one_card_is_not_cut_into_its_boxes():
    (card,) = cut_cards(drawn.card(Face("Cave Rat", "Bites.")))
    assert card.size == pytest.approx((drawn.WIDTH, drawn.HEIGHT), abs=2 * 22), "at most its border is lost"


@pytest.mark.parametrize("blur", [0.7, 3])
def test_a_card_seen_from_a_low_angle_gets_its_shape_back_and_blur_is_noticed(blur):
    picture, _ = drawn.photo(drawn.faces(1), columns=1, tilt=40, side=1200, blur=blur)
    (card,) = cut_cards(Image.fromarray(picture))
    assert card.height / card.width == pytest.approx(drawn.HEIGHT / drawn.WIDTH, rel=0.06)
    assert is_blurred(card) == (blur == 3)


def test_a_grid_leaves_out_the_margin_its_crop_marks_and_the_blank_cells():
    rat, other = Face("Cave Rat", "Deal 3 damage."), Face("Cave Rat", "Deal 8 damage.")
    page = drawn.sheet([rat, rat, other, *drawn.faces(4)])
    for x in range(90, page.width, drawn.WIDTH):
        ImageDraw.Draw(page).line((x, 10, x, 70), "black", 2)
    cells = list(grid.cut_grid(page, 3, 3))
    assert [cell.size for cell in cells] == [(drawn.WIDTH, drawn.HEIGHT)] * 7
    first, second, third = map(grid.likeness, cells[:3])
    assert grid.are_identical(first, second)
    assert not grid.are_identical(first, third)


def test_only_cards_that_look_and_read_alike_are_copies():
    def seen(art, name, text="", confidence=1):
        return copies.likeness(drawn.card(Face("Imp", art=art))), Words(name, text, confidence=confidence)

    imp = seen("a", "Imp Lord", "Deal 2 damage.")
    assert copies.are_copies(imp, seen("a", "IMP LORD", "Deal 2 damage"))
    assert copies.are_copies(imp, seen("a", "lmp Lord", confidence=0.85))
    assert not copies.are_copies(imp, seen("a", "Imp Lord", "Deal 3 damage."))
    assert not copies.are_copies(imp, seen("a", "Imp Lords", "Deal 2 damage."))
    assert not copies.are_copies(seen("a", "", confidence=0), seen("b", "", confidence=0))


def test_lines_are_sorted_into_a_name_a_text_and_labels():
    def line(text, middle, height=0.04, confidence=0.99, left=0.1):
        return Line(text, confidence, left, middle, 0.02 * len(text), height)

    text = [line("Tap to add  to", 0.65), line("yxzq", 0.69, confidence=0.4), line("your own pool.", 0.73)]
    rest = [line("4", 0.08, left=0.3), line("Monster", 0.55), line("Painted by Rollkeep", 0.94), line("© Box", 0.99)]
    words = words_of([*text, line("Cave Rat", 0.08, 0.05), *rest])
    assert (words.name, words.text) == ("Cave Rat", "Tap to add □ to □ your own pool.")
    assert words.labels == ["4", "Monster", "Painted by Rollkeep"]
    assert words_of([*text, rest[2]]).name == ""
