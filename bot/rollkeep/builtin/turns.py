"""/turn: whose move it is, and the GM's call for a roll."""

import re
from typing import Annotated

from rollkeep.builtin.dice.roll import Dice, check_line, roll_line
from rollkeep.builtin.fights.access import newest, players_of
from rollkeep.builtin.going_on import pass_for
from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.dice.keyed import KeyedDice
from rollkeep.model.commands import Option, command, continuation
from rollkeep.model.names import fold
from rollkeep.model.replies import Reply
from rollkeep.model.text import did_you_mean, listed
from rollkeep.model.turns import Slot
from rollkeep.model.values import Seat
from rollkeep_tables import notation
from rollkeep_tables.errors import Refusal

Other = Annotated[Seat | None, "For the GM: which player, if not you."]


@command("turn start", access="gm")
def start(
    ctx: CoreContext,
    order: Annotated[
        str | None, Option("Players or heroes, with commas. Left out, all the players.", length=1_000)
    ] = None,
    together: Annotated[bool, "Everyone posts each round, in any order."] = False,
    round: Annotated[int, Option("The round to start at.", low=1)] = 1,
) -> Reply:
    """Start taking turns, or change the order."""
    if ctx.turns.task and ctx.turns.waiting:
        raise Refusal("A game is running the turns here. /turn stop ends that, if you want an order of your own.")
    slots = _read_order(ctx, order) if order else [Slot(seat) for seat in ctx.players]
    seats = [slot.seat for slot in slots]
    if not seats:
        raise Refusal("Nobody has joined yet. Players join with /party join or /campaign join.")
    if ctx.turns.order:
        ctx.require_consent("begin the turns again, in a new order")
    else:
        ctx.require_consent_in_play("have the players take turns besides the game's own")
    if order:
        ctx.event.input["order"] = seats  # The names typed would outlive their owners' erasure.
    if together:
        ctx.turns.start(seats, together=True)  # One post serves for all of a member's heroes.
    else:
        ctx.turns.start_slots(slots)
    ctx.turns.round = round
    names = dict.fromkeys(slots)
    return Reply(
        f"Everyone posts, in any order: {listed(names)}" if together else f"Turn order: {' → '.join(map(str, names))}"
    )


@command("turn done")
def done(ctx: CoreContext) -> Reply:
    """End your move."""
    return _finish(ctx, ctx.seat, f"{ctx.turns.hero or ctx.seat} is done.")


def may_end_turn(ctx: CoreContext, seat: Seat) -> bool:
    """Not while they are up in a fight, which has an End turn of its own."""
    fight = newest(ctx)
    is_up = fight and fight.buttons and any(seat in players_of(ctx, fight, fighter) for fighter in fight.up)
    return seat in ctx.turns.waiting and not ctx.turns.task and not is_up


@command("turn skip")
def skip(ctx: CoreContext, player: Other = None) -> Reply:
    """Pass your move. The GM may skip whoever is holding things up."""
    waiting = ctx.turns.waiting or ctx.awaited()
    is_gone = len(waiting) == 1 and ctx.campaign.is_empty(waiting[0])
    seat = player or (waiting[0] if len(waiting) == 1 and (ctx.member.gm or is_gone) else ctx.seat)
    if not ctx.turns.waiting and seat in waiting:
        return pass_for(ctx, seat)
    if seat in waiting and not ctx.turns.task and not ctx.campaign.is_empty(seat):
        ctx.act_on(seat, f"skip {seat}'s move", "Only the GM can skip another player's move.")
    return _finish(ctx, seat, f"{ctx.turns.hero or seat}'s move is skipped.")


@command("turn stop", access="gm")
def stop(ctx: CoreContext) -> Reply:
    """Stop taking turns."""
    if not ctx.turns.order:
        raise Refusal("Nobody is taking turns here.")
    ctx.require_consent("stop taking turns")
    ctx.turns.stop()
    return Reply("No more turns.")


@command("turn call", access="gm")
def call(
    ctx: CoreContext,
    dice: Dice,
    player: Annotated[Seat | None, "Just this player, not all of them."] = None,
    secretly: Annotated[bool, "Each player's roll is hidden."] = False,
) -> Reply:
    """Call for a roll, which each player answers with a button."""
    ctx.require_player()
    expressions = check_line(dice)
    for expression in expressions:
        notation.roll(expression, KeyedDice(b"", ""))  # Refuses now what would be refused at the click, such as 1/0.
    present = [seat for seat in ctx.players if seat not in ctx.turns.away]
    seats = [player] if player else present
    if not seats:
        raise Refusal("No player is here to roll. Name one with player:, or have them join first.")
    ctx.ask(called_roll, f"roll {dice}", ["Roll"], by=seats, each=True, dice=dice, hidden=secretly)
    reason = "; ".join(filter(None, (expression.comment for expression in expressions))) or dice
    return Reply(f"{ctx.member.seat} calls for a roll: {reason}")


@continuation
def called_roll(ctx: CoreContext, _: str, dice: str, hidden: bool) -> Reply:
    ctx.event.command, ctx.dice.hiding = "roll", hidden
    reply = roll_line(ctx, notation.parse_line(dice, ctx.sheet_values))
    reply.headline = f"{ctx.seat}: {reply.headline}"
    return reply


def _finish(ctx: CoreContext, seat: Seat, headline: str) -> Reply:
    turns = ctx.turns
    if not turns.waiting and (asked := ctx.awaited()):
        raise Refusal(f"The game itself passes the move on. It waits for {listed(asked)}: see /pending.")
    if not turns.waiting:
        raise Refusal("It is nobody's move. The GM starts turns with /turn start.")
    if turns.task:
        raise Refusal(f"The game itself passes the move on. It waits for {listed(turns.waiting)}: {turns.task}")
    if seat not in turns.waiting:
        raise Refusal(f"It is not {seat}'s move. We are waiting for {listed(turns.waiting)}.")
    serial = turns.serial
    turns.finish(seat)
    return Reply(headline, ctx.whose_move() if turns.serial == serial else "")


def _read_order(ctx: CoreContext, order: str) -> list[Slot]:
    members = [ctx.campaign.member(seat) for seat in (*ctx.gms, *ctx.players)]
    names = {hero.name: Slot(hero.seat, hero.name) for hero in ctx.party.heroes}
    names |= {member.name: Slot(member.seat) for member in members}
    known = {fold(name): slot for name, slot in names.items()} | {f"<@{m.user}>": Slot(m.seat) for m in members}
    slots = []
    for typed in filter(None, map(str.strip, re.sub(r"<@!?(\d+)>", r",<@\1>,", order).split(","))):
        if (slot := known.get(fold(typed)) or known.get(fold(typed.removeprefix("@")))) is None:
            raise Refusal(f"“{typed}” is not a player or hero here; they must join first.{did_you_mean(typed, names)}")
        slots.append(slot)
    return slots
