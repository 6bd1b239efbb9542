from fractions import Fraction
from itertools import product

import pytest

from rollkeep.testing import Playtest
from rollkeep_plugins import uprising

SYMBOLS = {"K": "skull", "S": "shield", "B": "bolt"}
FACES = {
    "white": "KS,K,S,,,",
    "yellow": "K,K,K,K,,",
    "red": "KK,KB,K,K,,",
    "blue": "S,S,K,K,K,",
    "purple": "BB,KB,K,K,K,",
    "black": "KKK,KK,K,K,K,B",
}


def test_the_default_faces():
    dice = {die.name: die.faces for die in uprising.rollkeep_expansion().dice}
    assert dice == {
        name: tuple(tuple(SYMBOLS[letter] for letter in face) for face in faces.split(","))
        for name, faces in FACES.items()
    }


@pytest.mark.parametrize("enemy", [False, True])
def test_odds_match_a_count_of_every_throw(enemy):
    gold = ["**", "K*", "S", "B", ""]
    throws = ["".join(faces) for faces in product(gold, gold, FACES["purple"].split(","), FACES["white"].split(","))]
    with Playtest(uprising) as table:
        table.do("/dice define name:gold faces:2 star, skull star, shield, bolt, blank")
        odds = table.do(f"/uprising odds dice:2 gold purple white enemy:{enemy}").data["at_least"]
    for letter, symbol in SYMBOLS.items():
        counts = [throw.replace("*", "SB" if enemy else letter).count(letter) for throw in throws]
        assert odds[symbol] == {
            str(least): str(Fraction(sum(count >= least for count in counts), len(counts)))
            for least in range(1, max(counts) + 1)
        }
