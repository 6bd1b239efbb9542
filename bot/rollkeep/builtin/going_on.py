"""Going on without someone: Pass for, Take over and Play on without."""

from collections.abc import Iterator
from typing import Annotated

from rollkeep.engine.context.core import CoreContext
from rollkeep.model.actions import Action
from rollkeep.model.commands import command
from rollkeep.model.open_questions import OpenQuestion
from rollkeep.model.replies import Button, Reply
from rollkeep.model.text import listed
from rollkeep.model.values import Seat
from rollkeep_tables.errors import Refusal

MOST_ABSENT = 4
Absent = Annotated[int, "The absent seat."]


def offer_ways_on(ctx: CoreContext) -> Iterator[str]:
    """For the panel: who is missing, with a button for each way on that the game allows."""
    is_seated, awaited = ctx.member.player or ctx.member.gm or ctx.person.admin, ctx.awaited()
    for seat in [seat for seat in ctx.absent() if not ctx.plays(seat)][:MOST_ABSENT]:
        name, options, is_empty = ctx.campaign.name_of(seat)[:20], {"seat": int(seat)}, ctx.campaign.is_empty(seat)
        why = "has left" if is_empty else "is away" if seat in ctx.turns.away else "has not answered in time"
        yield f"🪑 {seat} {why}" + (", and the game is waiting for their move." if seat in awaited else ".")
        if is_seated and (_passable(ctx, seat) or _has_plain_turn(ctx, seat)):
            ctx.button(Button(f"Pass for {name}", "_pass_for", options))
        if is_seated or (is_empty and ctx.may_join()):
            ctx.button(Button(f"Take over from {name}", "_take_over", options))
        if is_seated and _may_retire(ctx, seat):
            ctx.button(Button(f"Play on without {name}", "_play_without", options))


@command("_pass_for")
def pass_for_tapped(ctx: CoreContext, seat: Absent) -> Reply:
    """Give an absent player's harmless answer."""
    return pass_for(ctx, _absent(ctx, seat))


def pass_for(ctx: CoreContext, seat: Seat) -> Reply:
    """For a player who is away, one agreement lasts until they are back."""
    ctx.require_player()
    passable, is_away = _passable(ctx, seat), seat in ctx.turns.away
    if not (passable or _has_plain_turn(ctx, seat)):
        raise Refusal(f"{seat} has a real choice to make, so I cannot pass for them. /play has other ways to go on.")
    ctx.require_leave(seat, f"pass for {seat}" + " until they are back" * is_away)
    if _has_plain_turn(ctx, seat):
        ctx.turns.finish(seat)
    ctx.campaign.member(seat).passes_while_away = is_away
    ctx.pass_for(seat, passable)
    return Reply(f"{ctx.member.seat} passes for {seat}" + " until they are back" * is_away + ".")


@command("_take_over")
def take_over(ctx: CoreContext, seat: Absent) -> Reply:
    """Take an absent player's seat, with its heroes, cards and questions."""
    taken, member = _absent(ctx, seat), ctx.member
    if not ctx.campaign.is_empty(taken):
        ctx.require_player()
    elif not (member.player or member.gm or ctx.may_join()):
        raise Refusal(f"This campaign is closed to new players. Ask {listed(ctx.gms, 'or')} to open it.")
    ctx.require_allies(taken, member.seat, f"take over {taken}'s seat, and so play both sides")
    ctx.require_leave(taken, f"take over {taken}'s seat for good, with its heroes and cards")
    has_two, heroes = member.player or member.gm, ctx.heroes_of(taken)
    new = ctx.hand_over(taken)
    if taken in ctx.turns.away:
        ctx.turns.set_away(taken, False)
    if ctx.turns.order and not (ctx.turns.task or ctx.turns.slots) and taken not in ctx.turns.order:
        ctx.turns.order.append(taken)  # Leaving took it out.
    ctx.log_event(undoable=False)
    ctx.act_as_self()
    ctx.settle_again()
    ctx.button(
        Button(f"Play for {ctx.campaign.name_of(taken)[:20]}", "_play_for", {"seat": seat})
        if has_two
        else Button("Play", "play")
    )
    before = Seat(new.holders[-1][1])
    is_nobodys = ctx.campaign.member(before).user is None
    return Reply(
        f"{member.seat if has_two else taken} takes over {'the empty seat' if is_nobodys else f'from {before}'}.",
        f"They now play {listed(heroes)}." if heroes else "",
    )


@command("_play_without")
def play_without(ctx: CoreContext, seat: Absent) -> Reply:
    """Retire an absent player's seat, as its game says."""
    retired = _absent(ctx, seat)
    ctx.require_player()
    action, game = _retirement(ctx, retired), ctx.expansions.get(ctx.started.game)
    if not _may_retire(ctx, retired):
        why = (
            action.refusal(ctx.for_expansion(game))
            if action and game
            else "This game cannot go on with a player missing."
        )
        raise Refusal(f"{why} Somebody can take their place from /play.")
    ctx.require_leave(retired, f"play on without {retired}" + (f". {action.label}" if action else ""))
    ctx.event.facts["retires"] = [int(retired), ctx.campaign.member(retired).player]
    ctx.vacate(retired)
    ctx.campaign.member(retired).retired = True
    ctx.procedures[:] = [each for each in ctx.procedures if not (each.answered and each.started_by == retired)]
    if retired in ctx.turns.order:
        ctx.turns.remove(retired)
    ctx.log_event()
    ctx.settle_again()
    reply = action.take(ctx.for_expansion(game)) if action and game else None
    return Reply(f"The game goes on without {retired}.", *([reply.headline, *reply.lines] if reply else ()))


def _absent(ctx: CoreContext, number: int) -> Seat:
    if (seat := Seat(number)) not in ctx.absent() or ctx.plays(seat):
        raise Refusal("The game is not held up by that player any more. /play shows where it stands.")
    return seat


def _passable(ctx: CoreContext, seat: Seat) -> list[OpenQuestion]:
    return [question for question in ctx.listed_questions() if question.harmless and seat in ctx.awaited_by(question)]


def _has_plain_turn(ctx: CoreContext, seat: Seat) -> bool:
    return seat in ctx.turns.waiting and not ctx.turns.task


def _retirement(ctx: CoreContext, seat: Seat) -> Action | None:
    game = ctx.expansions.get(ctx.started.game)
    hook = game.declared.retire if game and ctx.started.begun else None
    return hook(ctx.for_expansion(game), seat) if hook and game else None


def _may_retire(ctx: CoreContext, seat: Seat) -> bool:
    game, action = ctx.expansions.get(ctx.started.game), _retirement(ctx, seat)
    if game is None or ctx.is_plain or not ctx.started.begun:
        return not ctx.games_in_progress()
    return action is not None and not action.refusal(ctx.for_expansion(game))
