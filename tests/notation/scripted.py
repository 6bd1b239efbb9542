"""Sources of dice for the notation tests."""

from collections import Counter
from fractions import Fraction

from rollkeep_tables.notation import parse, roll


class Scripted:
    """Gives these faces in order, read as dice entered from a real table are."""

    def __init__(self, *faces):
        self.left = list(faces)
        self.asked = []

    def roll(self, die, count=1):
        self.asked.append((die.sides, count))
        values = [die.read(str(self.left.pop(0))) for _ in range(count)]
        assert None not in values, f"not a face of the {die}"
        return values


def rolled(text, *faces):
    """The one result, which must use up the faces."""
    source = Scripted(*faces)
    [result] = roll(parse(text), source)
    assert source.left == []
    return result


class Seeded:
    def __init__(self, generator):
        self.generator = generator

    def roll(self, die, count=1):
        return [self.generator.randint(1, die.sides) for _ in range(count)]


class _OutOfDice(Exception):
    pass


class _Replay:
    def __init__(self, faces):
        self.left = list(faces)

    def roll(self, die, count=1):
        if count > len(self.left):
            raise _OutOfDice(die.sides)
        taken, self.left = self.left[:count], self.left[count:]
        return taken


def every_way(text, most_dice):
    """Each total's chance, found by rolling every sequence of dice, and the chance of needing more dice than that."""
    expression = parse(text)
    chances, unfinished, waiting = Counter(), Fraction(0), [((), 1)]
    while waiting:
        faces, ways = waiting.pop()
        try:
            chances[roll(expression, _Replay(faces))[0].total] += Fraction(1, ways)
        except _OutOfDice as out:
            [sides] = out.args
            if len(faces) == most_dice:
                unfinished += Fraction(1, ways)
            else:
                waiting += [((*faces, face), ways * sides) for face in range(1, sides + 1)]
    return dict(chances), unfinished
