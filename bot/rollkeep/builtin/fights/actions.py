"""What happens in a fight, whether it was typed or tapped."""

import re
from functools import partial

from rollkeep.builtin.fights.access import fight_data, is_groups_own, with_verb
from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.dice import rolls
from rollkeep.model.blocks import Block
from rollkeep.model.fighters import Fighter
from rollkeep.model.fights import LOST, WON, Fight
from rollkeep.model.names import named
from rollkeep.model.parsing import LARGEST, read_number
from rollkeep.model.party import Hero, label
from rollkeep.model.replies import Reply
from rollkeep.model.text import did_you_mean
from rollkeep_tables import notation
from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables.text import shorten

MAX_ROUNDS, MAX_NAME, DICE_DETAIL = 999, 40, 200
_ENDINGS = {WON: "The fight is won", LOST: "The fight is lost", "fled": "The heroes flee"}


def roll_amount(
    ctx: CoreContext, typed: str, what: str, hero: Hero | None = None, *, low: int = 0, secretly: bool = False
) -> int:
    """A number, or dice that may name this hero's values. A roll below `low` counts as that, and is not made again."""
    if not any(map(str.isalpha, typed)):
        return read_number(typed, what, low)

    def value(name: str) -> tuple[int, str]:
        return ctx.sheet_values(f"{hero}.{name}" if hero and "." not in name else name)

    try:
        expression = notation.parse(typed, value)
    except Refusal as mistake:
        raise Refusal(f"{what} must be a whole number, or dice such as 1d6. {mistake}") from mistake
    if expression.repeat > 1 or expression.compares:
        raise Refusal(f"{what} takes one total, which “{shorten(typed, 40)}” does not give.")
    ctx.dice.hiding = secretly  # For these dice alone: the rest of the reply is public.
    note = partial(ctx.whisper, ctx.seat) if secretly else ctx.note
    [total] = rolls.throw(expression, ctx.dice, note, DICE_DETAIL, what)
    ctx.dice.hiding = False
    return max(low, min(total, LARGEST))


def roll_initiative(ctx: CoreContext, fighter: Fighter, typed: str) -> None:
    """Up to two decimals, such as 12.5, break a tie."""
    if re.fullmatch(r"[-+]?[0-9]{1,9}[.,][0-9]{1,2}", typed.strip()):
        fighter.initiative = float(typed.replace(",", "."))
    else:
        fighter.initiative = roll_amount(ctx, typed, f"Initiative for {fighter}", fighter.hero, low=-LARGEST)


def hit(
    ctx: CoreContext, fight: Fight, targets: list[Fighter], dice: str, attacker: Fighter | None, vital: str = ""
) -> Reply:
    """The reply gives the whole amount, since what was left to take could be a hidden number."""
    amount = _move(ctx, targets, dice, attacker, vital, "Damage", -1)
    if attacker and len(targets) == 1 and targets[0].side != attacker.side and not vital:
        attacker.target, attacker.damage = targets[0].name, dice
    what = f"{with_verb(targets, 'loses', 'lose')} {amount:,} {label(vital)}."
    headline = what if vital else f"{with_verb(targets, 'takes', 'take')} {amount:,} damage."
    lines: list[Block] = []
    if fight.decided and fight.buttons and not is_groups_own(fight):
        lines.append(end(ctx, fight).headline)
    return Reply(headline, *lines, data={"amount": amount})


def heal(ctx: CoreContext, targets: list[Fighter], dice: str, healer: Fighter | None, vital: str = "") -> Reply:
    amount = _move(ctx, targets, dice, healer, vital, "Healing", 1)
    what = f"{amount:,} {label(vital)}".strip()
    return Reply(f"{with_verb(targets, 'is', 'are')} healed by {what}.", data={"amount": amount})


def set_condition(
    ctx: CoreContext, targets: list[Fighter], condition: str, rounds: int | None, actor: Fighter | None
) -> Reply:
    """0 rounds ends it."""
    _require_heroes(ctx, targets, actor)
    if len(condition) > MAX_NAME:
        raise Refusal(f"A condition takes at most {MAX_NAME} characters, and that has {len(condition)}. Shorten it.")
    held = [name for target in targets for name in target.conditions]
    condition = named(condition, held) or condition
    if rounds == 0:
        if condition not in held:
            raise Refusal(f"{with_verb(targets, 'is', 'are')} not “{condition}”.{did_you_mean(condition, held)}")
        for target in targets:
            target.cure(condition)
        return Reply(f"{with_verb(targets, 'is', 'are')} no longer {condition}.")
    for target in targets:
        target.afflict(condition, rounds)
    lasting = "" if rounds is None else " for 1 round" if rounds == 1 else f" for {rounds} rounds"
    return Reply(f"{with_verb(targets, 'is', 'are')} {condition}{lasting}.")


def end_turn(fight: Fight, fighters: list[Fighter]) -> Reply:
    fight.end_turn(*fighters)
    return Reply(
        fight.heading, f"{with_verb(fighters, 'ends', 'end')} their turn.", *fight.lines, data=fight_data(fight)
    )


def end(ctx: CoreContext, fight: Fight, outcome: str = "") -> Reply:
    ctx.close_fight(fight, outcome)
    headline = f"{_ENDINGS.get(fight.outcome, 'The fight ends')} in round {fight.round}."
    return Reply(headline, *fight.lines, data={"outcome": fight.outcome})


def _move(
    ctx: CoreContext, targets: list[Fighter], dice: str, actor: Fighter | None, vital: str, what: str, sign: int
) -> int:
    if sign < 0:
        _require_heroes(ctx, targets, actor)
    if dice.startswith(("-", "−")):
        raise Refusal("Leave out the minus: /fight hit takes an amount off, and /fight heal gives it back.")
    amount = roll_amount(ctx, dice, what, actor.hero if actor else None)
    for target in targets:
        target.adjust(vital or target.life, sign * amount)
    ctx.log_event()  # Whether anything changed could tell of a hidden number.
    return amount


def _require_heroes(ctx: CoreContext, targets: list[Fighter], actor: Fighter | None) -> None:
    """What an opponent deals out on its own turn needs no consent."""
    for target in targets if actor is None or actor.hero else ():
        if target.hero:
            ctx.require_hero(target.hero)
