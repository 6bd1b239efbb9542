"""What the Black Pyramid needs from the box, and the rulings that a GM may change."""

import re

from rollkeep.api import Refusal, Setting
from rollkeep_plugins.shurax.pyramid.state import MAX_CHAMBERS

TOP_GUARD_LEVEL = 5
_FACES = re.compile(r"[0-9]{1,2}(?: [0-9]{1,2}){1,19}")


def read_sand_dice(text: str) -> list[list[int]]:
    """The faces of both dice. One list serves for both."""
    dice = [" ".join(die.replace(",", " ").split()) for die in text.split("/")]
    if len(dice) > 2 or not all(map(_FACES.fullmatch, dice)):
        raise Refusal("List a Sand die's 2 to 20 faces as numbers up to 99. If the dice differ, put / between them.")
    return [[int(face) for face in die.split()] for die in (dice[0], dice[-1])]


CHAMBERS = Setting("shurax.chambers", "How many Chambers a Chamber Map has.", 26, low=2, high=MAX_CHAMBERS)
GUARD_LEVEL: Setting[int | None] = Setting(
    "shurax.guard_level", "The Level printed on the Guards' card.", None, low=1, high=TOP_GUARD_LEVEL
)
SAND_DICE: Setting[str | None] = Setting(
    "shurax.sand_dice", "The numbers on a Sand die, with / between the two if they differ.", None, check=read_sand_dice
)
