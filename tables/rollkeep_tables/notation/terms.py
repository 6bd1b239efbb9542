"""Joins modifiers to the term before them, and refuses those that do not belong there."""

from dataclasses import replace

from rollkeep_tables.errors import Refusal
from rollkeep_tables.notation.cursor import Cursor, quote
from rollkeep_tables.notation.modifiers import Written, read_modifiers
from rollkeep_tables.notation.readings import reading
from rollkeep_tables.notation.tree import (
    AddDie,
    Clamp,
    Dice,
    Explode,
    Group,
    Keep,
    Modifier,
    Node,
    Number,
    Rank,
    Shape,
    Tally,
)


def modified(cursor: Cursor, node: Node, start: int) -> Node:
    """The term that began at `start`, with the modifiers that follow it."""
    previous: Written | None = None
    for written in read_modifiers(cursor):
        if previous and _is_keep(previous.modifier) and _is_keep(written.modifier):
            bracketed = cursor.rewrite(start, f"({cursor.typed[start : written.start].strip()}){written.text.strip()}")
            mend = f"Write {bracketed} to keep from what was kept, or {cursor.rewrite(written.start, '')} to keep once"
            raise cursor.refusal(written.start, "Dice bots disagree on two keeps in a row", mend)
        node = _join(cursor, node, written, start)
        cursor.written += written.text
        previous = written
    return node


def _is_keep(modifier: Modifier | Tally) -> bool:
    return isinstance(modifier, Keep) and not modifier.drop


def _join(cursor: Cursor, node: Node, written: Written, start: int) -> Node:
    if isinstance(node, Dice):
        return _join_dice(cursor, node, written, written.text)
    if dice := _bracketed_dice(node):
        return _join_dice(cursor, dice, written, f" then {written.text.strip()}" if dice.tail else written.text)
    if isinstance(node, Group) and len(node.members) > 1 and isinstance(written.modifier, Keep):
        cursor.readings.append(reading(written.modifier, None))
        return replace(node, tail=node.tail + written.text, keeps=(*node.keeps, written.modifier))
    raise misplaced(cursor, written, start)


def _bracketed_dice(node: Node) -> Dice | None:
    while isinstance(node, Group) and len(node.members) == 1:
        node = node.members[0]
    return node if isinstance(node, Dice) and not node.tallies else None


def _join_dice(cursor: Cursor, dice: Dice, written: Written, text: str) -> Dice:
    many, shape, head, tail, modifiers, tallies = dice
    modifier = written.modifier
    if isinstance(modifier, Tally):
        tallies += (modifier,)
    else:
        if isinstance(modifier, Keep) and modifier.drop:
            _check_not_a_die(cursor, dice, written)
        modifiers += (modifier,)
    faces = None
    if isinstance(shape, Shape) and not isinstance(modifier, Keep):
        shape.check_ends(modifiers)
        faces = shape.faces
    cursor.readings.append(reading(modifier, faces))
    return Dice(many, shape, head, tail + text, modifiers, tallies)


def _check_not_a_die(cursor: Cursor, dice: Dice, written: Written) -> None:
    """In `1d20 d4`, a plus was forgotten: nobody drops four dice of one."""
    text = written.text.lstrip()
    if text[0] != "d" or not text[1:].isdigit() or not isinstance(dice.many, int):
        return
    if int(text[1:]) >= dice.many and not any(isinstance(earlier, Explode | AddDie) for earlier in dice.modifiers):
        mend = f"Write {cursor.rewrite(written.start, '+' + text)} to add a die"
        raise cursor.refusal(written.start, "That would drop every die", mend)


def misplaced(cursor: Cursor, written: Written, start: int) -> Refusal:
    """For a modifier that follows something other than dice, which began at `start`."""
    modifier, before = written.modifier, cursor.typed[: written.start].rstrip()
    if written.text.strip() == "d":
        return sideless(cursor, written.start)
    if isinstance(modifier, Tally):
        test = quote(f"{before} {modifier.test.sign} {modifier.test.target}{cursor.typed[cursor.at :]}")
        return cursor.refusal(written.start, "Counting must follow a dice term", f"Write {test} to test the total")
    if isinstance(modifier, Clamp):
        bounded = f"{{{before[start:].strip()}, {modifier.limit}}}{'kh' if modifier.raises else 'kl'}1"
        mend = f"Write {cursor.rewrite(start, bounded)} to limit that value"
    else:
        mend = f"Move it to just after the dice, as in {quote(f'4d6{written.text.strip()}+2')}"
    return cursor.refusal(written.start, "This modifier must follow a dice term", mend)


def sideless(cursor: Cursor, start: int) -> Refusal:
    """For a bare `d`, which the cursor has just passed."""
    return cursor.refusal(start, "The die has no sides", f"Write them after the d, as in {cursor.rewrite(start, 'd6')}")


def with_advantage(cursor: Cursor, dice: Dice, word: str) -> Dice:
    """The d20 rolled twice, and the better or worse kept."""
    keep = Keep(Rank(word == "adv", 1))
    spelling = "kh1" if word == "adv" else "kl1"
    if dice.many != 1 or any(isinstance(modifier, Keep | Explode | AddDie) for modifier in dice.modifiers):
        raise Refusal(
            f"“{word}” needs a single d20 with no keep or explosion, unlike the first in {quote(cursor.typed)}. "
            f"Write the keep yourself, as in “2d20{spelling}”."
        )
    cursor.written = cursor.written.removesuffix(dice.head + dice.tail) + f"2d20{dice.tail}{spelling}"
    cursor.readings.append(f"{word}: {reading(keep, None)} of two d20")
    return dice._replace(many=2, head="2d20", tail=dice.tail + spelling, modifiers=(*dice.modifiers, keep))


def check_comparison(cursor: Cursor, left: Node, sign: str, right: Node, start: int) -> None:
    """`6d10>7`, typed from `start` with no space, counts dice in some bots and tests the total in others."""
    if not (isinstance(left, Dice) and isinstance(left.shape, Shape) and isinstance(right, Number)):
        return
    target, faces = right.value, left.shape.faces
    if left.tail or not (isinstance(left.many, int) and left.many > 1 and isinstance(target, int) and target in faces):
        return
    counting = {
        ">": f"t{target + 1}",
        ">=": f"t{target}",
        "<": f"tl{target - 1}",
        "<=": f"tl{target}",
        "==": f"k={target}t{target}",
        "!=": f"p{target}tl{faces[-1]}",
    }[sign]
    count, total = cursor.rewrite(start, counting), cursor.rewrite(start, f" {sign} {target}")
    mend = f"Write {count} to count dice, or {total} to test the total"
    raise cursor.refusal(start, "Dice bots disagree on this comparison", mend)
