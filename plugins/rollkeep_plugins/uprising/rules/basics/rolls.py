"""A roll, and what a player may do to it: one reroll, then one Godpower, and a symbol for each Star."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from rollkeep.api import Action, Field, Question, Refusal, Reply, Seat, counted, menu, step
from rollkeep_plugins.uprising.card_kinds import DRUID
from rollkeep_plugins.uprising.rules.basics import dice
from rollkeep_plugins.uprising.rules.basics.dice import STAR, SYMBOLS, worded
from rollkeep_plugins.uprising.rules.basics.factions import move_aether
from rollkeep_plugins.uprising.state import IN_PLAY, Ctx, Roll

MOST_BLADESHIP_HEXES = 20
ROLL_FIELDS = (
    Field("dice", "Your dice", example="2 red 1 white"),
    Field("enemy", "The enemy's dice", required=False, example="1 black"),
    Field("bladeship_hexes", "Pirate archery: hexes with Bladeships", required=False, low=0, high=MOST_BLADESHIP_HEXES),
)


@step("roll.free")
def roll_as_entered(ctx: Ctx, form: dict[str, Any]) -> Reply:
    return roll(ctx, form["dice"] or "", form["enemy"] or "", form["bladeship_hexes"] or 0)


def roll(ctx: Ctx, own: str, enemy: str = "", bladeship_hexes: int = 0) -> Reply:
    pool = f"{own} {bladeship_hexes} white".strip() if bladeship_hexes else own
    if not (pool or enemy):
        raise Refusal("Give your dice, the enemy's or both, as in dice:2 red 1 white enemy:1 black.")
    if bladeship_hexes:
        ctx.note(f"Bladeships add {counted(bladeship_hexes, 'white die', 'white dice')}, one for each of their hexes.")
    if pool:
        symbols = dice.throw(ctx, pool)
        ctx.say(f"{ctx.seat} rolls {worded(symbols)}.", symbols=symbols)
        # A new roll settles its player's last one, so nobody has to press Keep between rounds of combat.
        number = max((held.number + 1 for held in ctx.state.rolls), default=0)
        ctx.state.rolls = [held for held in ctx.state.rolls if held.seat != ctx.seat]
        ctx.state.rolls.append(Roll(ctx.seat, pool, dict(symbols), number=number))
    if enemy:
        ctx.note("The enemy's dice:")
        symbols = dice.throw(ctx, enemy, for_enemy=True)
        ctx.say(f"The enemy rolls {worded(symbols)}.", enemy=symbols)
    dice.note_unofficial(ctx, *filter(None, (pool, enemy)))
    return Reply("")


def questions(ctx: Ctx) -> Iterator[Question]:
    for held in ctx.state.rolls:
        stars = held.symbols.get(STAR, 0)
        asks = ["Choose what each Star counts as."] if stars else []
        if _charged(ctx) and held.may_use_godpower:
            asks.append(f"1 Æther buys {'a reroll (before anything else) or ' * held.may_reroll}a Godpower.")
        arguments = {"seat": held.seat, "number": held.number}
        yield Question(open_roll, " ".join(asks), by=held.seat, arguments=arguments, waits=bool(stars))
    if ctx.state.phase in IN_PLAY and not ctx.keeps_board:
        prompt = "Roll for a fight, a Quest or a card."
        yield Question(roll_as_entered, prompt, ["Free roll"], fields=ROLL_FIELDS, waits=False, posted=False)


@menu("roll.amend")
def open_roll(ctx: Ctx, seat: Seat, number: int) -> Iterator[Action]:
    held = next(held for held in ctx.state.rolls if (held.seat, held.number) == (seat, number))
    yield Action("Keep", _keep, held, why_not="Assign each Star first." if held.symbols.get(STAR) else "")
    yield from amendments(ctx, held)


def amendments(ctx: Ctx, held: Roll) -> Iterator[Action]:
    """All that can still change a roll."""
    if held.symbols.get(STAR):
        for symbol in (*SYMBOLS, "blank"):
            yield Action(f"Star as {symbol.title()}", _assign_star, held, symbol, harmless=symbol == "skull")
    if held.may_reroll:
        yield from (Action(f"Reroll: {druid}", _reroll, held, druid) for druid in _charged(ctx))
    if held.may_use_godpower:
        yield from (Action(f"Godpower: {druid}", _use_godpower, held, druid) for druid in _charged(ctx))


def _charged(ctx: Ctx) -> list[str]:
    return [druid.name for druid in ctx.state.druids if druid.aether and ctx.state.phase in IN_PLAY]


def _keep(ctx: Ctx, held: Roll) -> Reply:
    ctx.state.rolls.remove(held)
    return _amended(held, f"{held.seat} keeps {worded(held.symbols)}.")


def _reroll(ctx: Ctx, held: Roll, druid: str) -> Reply:
    move_aether(ctx, druid, -1)
    held.symbols = dice.throw(ctx, held.pool)
    return _amended(held, f"{held.seat} rerolls, and gets {worded(held.symbols)}.")


def _use_godpower(ctx: Ctx, held: Roll, druid: str) -> Reply:
    move_aether(ctx, druid, -1)
    held.may_use_godpower = False
    ctx.cards.show(druid, kind=DRUID)
    ctx.note(f"Apply its card to your roll of {worded(held.symbols)}.")
    return _amended(held, f"{held.seat} uses the Godpower of {druid}.")


def _assign_star(ctx: Ctx, held: Roll, symbol: str) -> Reply:
    held.symbols = dict(Counter(held.symbols) - Counter([STAR]) + Counter([symbol] if symbol in SYMBOLS else []))
    return _amended(held, f"The Star is a {symbol.title()}. {held.seat} has {worded(held.symbols)}.")


def _amended(held: Roll, headline: str) -> Reply:
    """Whatever is done to a roll gives up the reroll."""
    held.may_reroll = False
    return Reply(headline, data={"symbols": held.symbols})
