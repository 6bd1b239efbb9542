import random

import pytest

from rollkeep_tables.errors import Refusal
from rollkeep_tables.notation import parse, roll
from rollkeep_tables.odds import totals
from tests.notation.scripted import Seeded


@pytest.mark.parametrize(
    ("text", "place", "rewrites"),
    [
        ("1d12+4 t6", "t6", ["1d12+4 >= 6"]),
        ("(1d12+4)tl6", "tl6", ["(1d12+4) <= 6"]),
        ("6d10>7", ">7", ["6d10t8", "6d10 > 7"]),
        ("6d10>7f1", ">7", ["6d10t8f1"]),
        ("1,000+1d6", ",000+1d6", ["1000+1d6"]),
        ("2(1d6)", "(1d6)", ["2*(1d6)"]),
        ("6d10<=3", "<=3", ["6d10tl3", "6d10 <= 3"]),
        ("6d10=7", "=7", ["6d10k=7t7", "6d10 == 7"]),
        ("4d6r2", "r2", ["4d6rr2", "4d6ir2"]),
        ("4d6kh3kl1+2", "kl1", ["(4d6kh3)kl1+2", "4d6kh3+2"]),
        ("1d20 d4", "d4", ["1d20 +d4"]),
        ("1d20 5", "5", ["1d20+5"]),
        ("1d20, 1d6", ",", ["1d20+1d6"]),
        ("advantage 1d20+5", "advantage", ["1d20+5 advantage"]),
        ("Sneak attack: 3d6", "Sneak", ["3d6 Sneak attack"]),
        ("1d20kick", "kick", ["1d20 # kick"]),
        ("1d20red", "red", ["1d20 # red"]),
        ("1d20 - stealth", "stealth", ["1d20 # stealth"]),
        ("2d20+5 kh1", "kh1", ["2d20kh1+5"]),
        ("4d(f)", "f)", ["4dF"]),
        ("2k6+1", "k6", ["2d6+1"]),
        ("2z6", "z6", ["2d6"]),
        ("1d2O+3", "O+3", ["1d20+3"]),
        ("2d6*1,5", ",5", ["2d6*1.5"]),
        ("1d20, stealth", ",", ["1d20 # stealth"]),
        ("(1d6+)*2", ")*2", ["(1d6)*2"]),
        ("(1d6+2]*2", "]*2", ["(1d6+2)*2"]),
        ("(1d4-2)mi1", "mi1", ["{(1d4-2), 1}kh1"]),
        ("1d6)", ")", ["1d6"]),
        ("1d6[fire", "[fire", ["1d6 [fire]"]),
        ("d20 adv dis", "dis", ["d20 adv"]),
        ("1.5d6", "1.5", ["1.5*1d6"]),
        ("d{1,a}", "1,a}", ["d{1,2,4,4}"]),
    ],
)
def test_a_mistake_is_pointed_at_and_its_rewrites_work(text, place, rewrites):
    with pytest.raises(Refusal) as refusal:
        parse(text)
    assert f"at “{place}” in “{text}”" in str(refusal.value)
    for rewrite in rewrites:
        assert f"“{rewrite}”" in str(refusal.value)
        parse(rewrite)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ", "nothing to roll"),
        ("stealth", "Start with the dice"),
        ("d", "Write “d6”"),
        ("2d", "Write “2d6”"),
        ("1d20+2d+1", r"Write “1d20\+2d6\+1”"),
        ("1d20+", "missing, at the end"),
        ("(1d6+2", "not closed"),
        ("1 < 1d6 < 5", "cannot be chained"),
        ("1d6 adv", "has none"),
        ("3d20 adv", "single d20"),
        ("1d1!", "Every face"),
        ("1d6ie1", "Every face"),
        ("d{2,2}!!", "Every face"),
        ("1d6r<7", "never end"),
        ("2d6rrl1", "never end"),
        ("88888888d88888888", "limit is 1,000"),
        ("600d6+401d6", "limit is 1,000"),
        ("11x 100d6", "limit is 1,000"),
        ("101x 1d6", "1 to 100 repeats"),
        ("0x 1d6", "1 to 100 repeats"),
        ("1d0", "from 1 to 1,000,000,000"),
        ("1d1000000001", "from 1 to 1,000,000,000"),
        ("1" * 16, "15 digits"),
        ("(" * 21 + "1" + ")" * 21, "limit of 20"),
        ("-" * 400 + "1", "limit of 20"),
        ("1d6 " + "a" * 497, "limit is 500"),
    ],
)
def test_refused_before_rolling(text, cause):
    with pytest.raises(Refusal, match=cause):
        parse(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((f"1d6{sign}(1d1-1)", "divide by zero") for sign in ("/", "//", "%")),
        ("(1d4-5)d6", "below 0"),
        ("1d(1d1-1)", "0 sides"),
        ("1d(1d1)!", "Every face"),
        ("(1d4*2000)d6", "limit is 1,000"),
        ("1000d6!", "limit is 1,000"),
        ("10x 100d6ro1", "limit is 1,000"),
        ("1d1000000000rr>1", "limit is 1,000"),
        ("999999999*999999999", "15 digits"),
    ],
)
def test_refused_while_rolling(text, cause):
    expression = parse(text)
    with pytest.raises(Refusal, match=cause):
        roll(expression, Seeded(random.Random(1)))


@pytest.mark.parametrize(("text", "cause"), [("1d6!", "explodes"), ("1d1000000*2", "too many totals")])
def test_totals_that_cannot_be_listed(text, cause):
    with pytest.raises(Refusal, match=cause):
        totals(parse(text))
