"""Shortcuts for taking a turn, and for reacting."""

from collections.abc import Callable
from typing import Annotated, Any

from rollkeep.api import Hero, Option, Refusal, Reply, command, look_up, named, step
from rollkeep_plugins.nexus.commands import options
from rollkeep_plugins.nexus.commands.options import Whose
from rollkeep_plugins.nexus.rules import (
    aiming,
    applying,
    effects,
    phases,
    pieces,
    reactions,
    rounds,
    sides,
    stack,
    turn,
)
from rollkeep_plugins.nexus.rules.sides import Side
from rollkeep_plugins.nexus.state import CHARACTER_ACTION, MOST, PASSIVE, Ctx


@command("nexus play", kind="action")
def play(
    ctx: Ctx,
    card: Annotated[str, Option("A card in your hand.", secret=True, suggest=options.my_cards)],
    lasting: Annotated[bool, "It stays in play: a lasting Ability or a Persistent Spell."] = False,
    summon_hp: Annotated[int | None, Option("For a Summon, its hit points.", low=1, high=MOST)] = None,
    hero: Whose = None,
) -> Reply:
    """Spend an action to play an Ability or a Spell from your hand."""
    if lasting and summon_hp:
        raise Refusal("A card is either lasting or a Summon. Leave one of lasting: and summon_hp: out.")
    fate = "summon" if summon_hp else "lasting" if lasting else "discard"
    side = _mover(ctx, hero, card)
    held = look_up(card, side.cards, "in that hand")  # Before anything resolves, or a refusal could foretell a draw.
    return _move(ctx, side, turn.play_card, "discard", answers={"typed": held, "fate": fate, "hp": summon_hp})


@command("nexus act", kind="action")
def act(
    ctx: Ctx,
    using: Annotated[
        str, Option("A Monster, gem or Relic, or an action on your character card.", suggest=options.my_pieces)
    ] = CHARACTER_ACTION,
    hero: Whose = None,
) -> Reply:
    """Spend an action on your character card, a Monster or a Relic."""
    side = _mover(ctx, hero)
    piece = pieces.find(using, turn.usable(ctx, side))
    return _move(ctx, side, turn.use, str(piece or CHARACTER_ACTION), answers={"typed": using})


@command("nexus extra", kind="action")
def extra(ctx: Ctx, hero: Whose = None) -> Reply:
    """Take an extra action that a card grants you this turn."""
    side = _mover(ctx, hero)
    if not named(side.name, effects.KINDS["extra"].targets(ctx, side)):
        raise Refusal(f"A Hero gets at most one extra action a turn, and {side} has had it. End with /nexus end.")
    add = aiming.add_effect if applying.is_aiming(ctx, ctx.seat) else applying.apply_passive
    return ctx.act(add, "extra", answers={"side": side.name, "target": side.name})


@command("nexus end", kind="action")
def end(ctx: Ctx, hero: Whose = None) -> Reply:
    """End your turn, and draw."""
    return _move(ctx, _mover(ctx, hero), turn.end_turn)


@command("nexus react", kind="action")
def react(
    ctx: Ctx,
    card: Annotated[str | None, Option("A Reaction in your hand.", secret=True, suggest=options.my_cards)] = None,
    using: Annotated[
        str | None, Option("In place of a card: a Relic or passive ability.", suggest=options.my_pieces)
    ] = None,
    hero: Whose = None,
) -> Reply:
    """Answer another player's action or Reaction, on any turn. It costs no action."""
    phases.require(ctx, "fight")
    if card and using:
        raise Refusal("Give card: or using:, not both. Each Reaction is a play of its own.")
    able = reactions.able(ctx)
    side = sides.acting(ctx, hero, card=card, among=able) if card or using or hero else next(iter(able), None)
    if (mine := [hero for hero in sides.heroes(ctx) if hero.seat == ctx.seat]) and not sides.mine(ctx):
        raise Refusal(f"{mine[0]} has fallen, and plays no Reaction until the next encounter.")
    if side is None or not stack.may_react(ctx, side):
        raise Refusal(f"You have no other player's play to answer, or it has had its {stack.MAX_PLAYS - 1} Reactions.")
    if not (card or using):
        return ctx.act(reactions.react)
    relic = pieces.find(using or "", pieces.owned(ctx, side.name, "relic"))  # Any other name is a passive ability's.
    name = look_up(card, side.cards, "in that hand") if card else str(relic or PASSIVE)
    if name not in (*reactions.reactions_of(ctx, side), PASSIVE):
        raise Refusal(f"{name} is played as an action, and not as a Reaction.")
    return ctx.act(reactions.react, answers={side.name: name, "typed ability": using})


@command("nexus resolve", kind="action")
def resolve(ctx: Ctx) -> Reply:
    """Resolve the action and its Reactions, the last played first."""
    phases.require(ctx, "fight")
    if not ctx.state.stack:
        raise Refusal("Nothing is waiting to resolve. /nexus table shows whose turn it is.")
    return ctx.answer(reactions.resolve_now, reactions.RESOLVE_NOW)


def _move(
    ctx: Ctx, side: Side, action: Callable[..., Reply], *arguments: str, answers: dict[str, Any] | None = None
) -> Reply:
    """Take an action of the turn, after any tap that comes first: Resolve now, or going next in a tie."""
    if ctx.state.turn and not ctx.state.stack:
        return ctx.act(action, side.name, *arguments, answers=answers)
    if ctx.state.stack:
        ctx.answer(reactions.resolve_now, reactions.RESOLVE_NOW)
    if ctx.state.turn is None:
        ctx.answer(turn.go_next, side.name)
    return ctx.start(_then_move, who=side.name, action=action.__name__, arguments=arguments, given=answers)


@step("turn.typed")
def _then_move(ctx: Ctx, who: str, action: str, arguments: list[str], given: dict[str, Any] | None) -> None:
    ctx.act(getattr(turn, action), who, *arguments, answers=given)


def _mover(ctx: Ctx, hero: Hero | None, card: str | None = None) -> Side:
    """The caller's side, whose turn it must be."""
    phases.require(ctx, "fight")
    side = sides.acting(ctx, hero, card=card, among=rounds.movers(ctx))
    rounds.require_move(ctx, side)
    return side
