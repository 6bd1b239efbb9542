"""What can be said exactly about exploding dice, although their totals cannot all be listed."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from operator import add

from rollkeep_tables.notation.arithmetic import Value
from rollkeep_tables.notation.tree import Dice, Explode, Keep, Modifier, Rank, score
from rollkeep_tables.odds.cost import Meter
from rollkeep_tables.odds.one_die import Fates, Tracking, scoring, treats_dice_alone
from rollkeep_tables.odds.plan import ENDLESS, is_endless
from rollkeep_tables.odds.weights import Weights, average, certain


class _Means(Fates[Value]):
    """Puts their mean in place of an explosion's dice, which leaves the mean of the whole as it was."""

    def extra_dice(self, explode: Explode, stage: int) -> Weights[Value]:
        stopping = len(self.faces) - len(explode.trigger(self.faces).among(self.faces))
        return certain(average(self.link(explode, stage).map(lambda extra: extra[0])) * len(self.faces) / stopping)


def mean_of_one(dice: Dice, faces: Sequence[int], meter: Meter) -> Fraction | None:
    """For modifiers that treat each die alone. None where a compounded die is then tested or changed."""
    modifiers = list(dice.modifiers)
    if modifiers and isinstance(modifiers[-1], Explode) and modifiers[-1].style == "compounds" and not dice.tallies:
        modifiers[-1] = replace(modifiers[-1], style="explodes")
    if any(isinstance(modifier, Explode) and modifier.style == "compounds" for modifier in modifiers):
        return None
    track: Tracking[Value] = Tracking(0, lambda value: score(value, dice.tallies), add)
    return average(_Means(faces, modifiers, track, meter).fresh())


def keeps_a_few(modifiers: Sequence[Modifier]) -> bool:
    """Whether only so many dice count, however many are rolled."""
    return any(isinstance(each, Keep) and isinstance(each.which, Rank) and not each.drop for each in modifiers)


def endless_ways(dice: Dice, faces: Sequence[int], meter: Meter) -> tuple[int, ...]:
    """ENDLESS if the total can rise without end, and its negative if it can fall without end."""
    ways = set()
    for place, explode in enumerate(dice.modifiers):
        if not isinstance(explode, Explode):
            continue
        later = dice.modifiers[place + 1 :]
        fates = Fates(faces, list(filter(treats_dice_alone, later)), scoring(dice.tallies), meter)
        exploding = explode.trigger(faces).among(faces)
        if explode.style == "compounds":
            grown = {ENDLESS if face > 0 else -ENDLESS for face in exploding if face}
            gains = [gain for value in grown for gain in fates.of(value).of if is_endless(gain)]
        elif keeps_a_few(later):
            continue
        else:
            gains = [gain for face in exploding for gain in fates.of(face - explode.penalty).of if gain]
        ways |= {ENDLESS if gain > 0 else -ENDLESS for gain in gains}
    return tuple(ways)
