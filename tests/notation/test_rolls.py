import pickle

import pytest

from rollkeep_tables.notation import describe, parse, roll
from rollkeep_tables.odds import totals
from tests.notation.scripted import Scripted, rolled


def strike(text):
    return f"~{text}~"


ROLLS = [
    # Arithmetic
    ("2+3*1d4", [2], 8),
    ("(2+3)*1d4", [2], 10),
    ("10-1d4-1", [2], 7),
    ("-1d4*-2", [3], 6),
    ("(1d4)d6", [2, 5, 6], 11),
    ("2d(1d4+2)", [4, 6, 6], 12),
    ("0d6", [], 0),
    ("1d6/2+1d6/2", [3, 3], 3),
    ("1d6//2+1d6//2", [3, 3], 2),
    ("-1d6/2", [3], -2),
    ("round(5/2)+round(-5/2)", [], 1),
    ("ceil(1d6/4)+floor(7/4)", [1], 2),
    ("1d20%6", [20], 2),
    ("0.1*3*10+1d4*.5", [2], 4),
    ("1d6x10", [4], 40),
    ("6x1d6", [4], 24),
    ("2 x d6", [4], 8),
    # Dice
    ("2 d6", [1, 2], 3),
    ("d%", [100], 100),
    ("4dF", ["+", "-", -1, 0], -1),
    ("2d{4,1,-2,4}", [4, -2], 2),
    ("d66", [3, 5], 35),
    ("1d66", [60], 60),
    # Keeping and dropping
    *((f"4d6{spelling}", [6, 1, 5, 3], 14) for spelling in ("k3", "kh3", "d1", "d", "dl", "pl1", " K3", " d1")),
    *((f"4d6{spelling}", [6, 1, 5, 3], 9) for spelling in ("kl3", "dh", "ph1")),
    ("4d6p3", [3, 3, 1, 6], 7),
    ("4d6k>3", [3, 4, 1, 6], 10),
    ("2d6kh5", [3, 4], 7),
    ("4d6dl1dh1", [6, 1, 5, 3], 8),
    ("(4d6kh3)kl1", [6, 1, 5, 3], 3),
    ("{4d6}kh1", [2, 1, 5, 3], 5),
    ("(1d6,1d8+1)kh1", [5, 5], 6),
    ("{1d6,1d8,3}dl1", [5, 1], 8),
    ("1d4+1d20+1d20 adv", [1, 3, 17, 5], 23),
    ("d20dis+5", [3, 17], 8),
    ("1d20ro1 adv", [1, 4, 9], 9),
    # Rerolls and clamps
    *((f"2d6{spelling}", [1, 4, 1, 2], 6) for spelling in ("r", "r1", "rr", "rr1", "r<2", "ir1")),
    ("2d6ro1", [1, 4, 1], 5),
    ("2d6ro<2", [2, 4], 6),
    ("2d6ir2", [2, 4, 1, 3], 7),
    ("3d6rol1", [4, 2, 5, 1], 10),
    ("3d6ra6", [6, 6, 1, 6], 19),
    ("3d6mi2ma5", [1, 3, 6], 10),
    ("3d6min2 max5", [1, 3, 6], 10),
    ("2dFr<0", [-1, 1, 0], 1),
    # Explosions
    ("2d6!!kh1", [6, 5, 3], 9),
    ("2d6!kh1", [6, 5, 3], 6),
    ("2d6kh1!", [6, 6, 3], 9),
    ("3d6!", [6, 6, 2, 1, 3], 18),
    ("1d8 e8 + 1d4 e4", [8, 4, 4, 1], 17),
    ("5d20 e", [20, 19, 1, 1, 1, 5], 47),
    ("2d6e5", [5, 6, 1], 12),
    ("2d6ie5", [5, 6, 1, 1], 13),
    ("2d6!>4", [4, 5, 1], 10),
    ("1d6!p", [6, 6, 1], 11),
    # Comparing and counting
    ("2d6>=7", [3, 4], 1),
    ("2d6 >= 5", [2, 2], 0),
    ("1d20>10", [10], 0),
    ("1d6!=3", [6], 1),
    ("1d6!==3", [3], 1),
    ("1d6 ≤ 3", [3], 1),
    ("(1d20+5>=15)*1d8", [10, 7], 7),
    *((f"3d10{spelling}", [7, 6, 10], 2) for spelling in ("t7", ">>7", " t7", "tl7", "<<7")),
    ("4d10t7f1", [7, 1, 1, 3], -1),
    ("2d10t7!", [10, 2, 8], 2),
    ("2d10t7+1", [10, 2], 2),
]


@pytest.mark.parametrize(("text", "faces", "total"), ROLLS)
def test_total(text, faces, total):
    assert rolled(text, *faces).total == total
    assert rolled(parse(text).text, *faces).total == total


@pytest.mark.parametrize(
    ("typed", "text", "repeat", "comment"),
    [
        ("D12", "d12", 1, ""),
        ("1d8 − 1", "1d8-1", 1, ""),
        ("3d4×10", "3d4*10", 1, ""),
        ("２Ｄ６\u00a0＋１ Ｈｉ", "2d6+1", 1, "Ｈｉ"),
        ("4df÷2≥1", "4dF/2 >= 1", 1, ""),
        *((f"{repeat}4d6k3", "4d6k3", 6, "") for repeat in ("6x ", "x6 ", "6#", "6# ", "6 ")),
        ("6 d6", "6d6", 1, ""),
        ("1d8[Fire] + 2 # Kh1 + 3", "1d8[Fire]+2", 1, "Kh1 + 3"),
        ("1d6 ! 2 arrows", "1d6", 1, "2 arrows"),
        ("1d20+5 adv Stealth", "2d20kh1+5", 1, "Stealth"),
        ("4d6 k3 keep these", "4d6 k3", 1, "keep these"),
        *(
            (f"1d20 {words}", "1d20", 1, words)
            for words in ("kick the door", "red", "Keep!", "dodge", "disarm", "max damage", "xorn", "t", "🎲", "d'oh")
        ),
    ],
)
def test_parts(typed, text, repeat, comment):
    expression = parse(typed)
    assert (expression.text, expression.repeat, expression.comment) == (text, repeat, comment)


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("1d20+5", ()),
        ("3d6!>4", ("explodes on 5, 6",)),
        ("1d8 e8 + 1d4 e4", ("explodes on 8", "explodes on 4")),
        ("5d20 e", ("explodes on 20",)),
        ("1d100ie50", ("explodes on 50 or more",)),
        ("1d6!7", ("explodes on 7 (no face of this die)",)),
        ("2d6ro<2", ("rerolls 1 once",)),
        ("4d6r1d1", ("rerolls 1 every time", "drops the lowest 1")),
        ("1d8 slashing + 2d6 fire", ("“+ 2d6” is only part of the comment",)),
        ("1d20 stealth adv", ("“adv” is only part of the comment",)),
        ("4d6 drop lowest", ("“drop lowest” is only part of the comment",)),
        ("1d20 cs>19", ("“cs>19” is only part of the comment",)),
        ("1d20 plus 5", ("“plus 5” is only part of the comment",)),
        ("1d8 # then 2d6", ()),
    ],
)
def test_readings(text, readings):
    assert parse(text).readings == readings


def test_a_term_is_asked_for_at_once_and_extra_dice_after():
    source = Scripted(6, 6, 2, 1, 3, 4)
    roll(parse("3d6!+1d4"), source)
    assert source.asked == [(6, 3), (6, 1), (6, 1), (4, 1)]


def test_each_repeat_has_its_own_dice():
    assert [result.total for result in roll(parse("3x 1d6+1"), Scripted(1, 2, 3))] == [2, 3, 4]


@pytest.mark.parametrize(
    ("text", "faces", "line"),
    [
        ("4d6kh3+2", [6, 5, 3, 1], "4d6kh3 [6, 5, 3, ~1~] + 2"),
        ("2d6ro1", [1, 4, 2], "2d6ro1 [~1~, 4, 2]"),
        ("2d6!", [6, 4, 2], "2d6! [6!, 4, 2]"),
        ("1d6!p", [6, 6, 2], "1d6!p [6!, 6!-1, 2-1]"),
        ("1d6r", [1, 1, 2], "1d6r [~1~, ~1~, 2]"),
        ("2d6!!kh1", [6, 5, 3], "2d6!!kh1 [6+3, ~5~]"),
        ("2d6mi3[fire]", [1, 4], "2d6mi3 [1→3, 4] [fire]"),
        ("{2d6kh1,5}kh1", [1, 2], "{~2d6kh1 [1, 2]~, 5}kh1"),
        ("(1d4)d6", [1, 5], "(1d4 [1])d6 [5]"),
    ],
)
def test_wording(text, faces, line):
    assert describe(rolled(text, *faces), strike) == line


def test_a_thousand_dice_are_shortened_to_fit():
    result = rolled("1000d100dl500+7", *[99, 100] * 500)
    line = describe(result, strike)
    assert result.total == 50_007
    assert 450 < len(line) <= 600
    assert line.endswith(", …] + 7")
    assert line.count("~") % 2 == 0


def test_many_terms_are_shortened_to_fit():
    line = describe(rolled("+".join(["d6"] * 160), *[1] * 160), strike, limit=100)
    assert 90 < len(line) <= 100
    assert line.endswith("…")


def test_the_longest_sum_can_be_sent_to_another_process():
    expression = parse("+".join("1" * 250))
    assert pickle.loads(pickle.dumps(expression)) == expression


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2d6", range(2, 13)),
        ("4dF", range(-4, 5)),
        ("d%", range(1, 101)),
        ("1d4-1d6+1", range(-4, 5)),
        ("1d1000000000", range(1, 1_000_000_001)),
        ("d66", [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]),
        ("d{1,2,4,4}", [1, 2, 4]),
        ("1d3*10", [10, 20, 30]),
        ("3d4kh2", [2, 3, 4, 5, 6, 7, 8]),
    ],
)
def test_totals(text, expected):
    assert totals(parse(text)) == expected
