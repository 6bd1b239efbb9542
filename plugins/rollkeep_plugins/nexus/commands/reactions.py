"""Reacting to a play, and resolving it."""

from typing import Annotated

from rollkeep.api import Field, Option, Refusal, Reply, command, continuation, listed, look_up, named
from rollkeep_plugins.nexus import flow
from rollkeep_plugins.nexus.commands import options
from rollkeep_plugins.nexus.commands.options import FORM_BOXES, Whose
from rollkeep_plugins.nexus.rules import health, pieces, rounds, sides, stack
from rollkeep_plugins.nexus.rules.sides import Side
from rollkeep_plugins.nexus.state import MOST, Game, Play

REACT, PASS, RESOLVE = "React", "Pass", "Resolve"


@command("nexus react")
@flow.move("fight")
def react(
    ctx: Game,
    card: Annotated[str | None, Option("A Reaction in your hand.", secret=True, suggest=options.my_cards)] = None,
    using: Annotated[
        str | None, Option("In place of a card: a Relic or passive ability.", suggest=options.my_pieces)
    ] = None,
    hero: Whose = None,
) -> Reply:
    """Answer another player's action or Reaction, on any turn. It costs no action."""
    if card and using:
        raise Refusal("Give card: or using:, not both. Each Reaction is a play of its own.")
    able = [side for side in sides.mine(ctx) if stack.may_react(ctx, side)]
    if not (card or using):
        return _offer_own_reactions(ctx, [sides.own(ctx, hero.name)] if hero else able)
    return _react(ctx, sides.acting(ctx, hero, card=card, among=able), card, using or "")


@command("nexus resolve")
@flow.move("fight")
def resolve(ctx: Game) -> Reply:
    """Resolve the action and its Reactions, the last played first."""
    if not ctx.state.stack:
        raise Refusal("Nothing is waiting to resolve. /nexus table shows whose turn it is.")
    if ctx.state.turn:
        sides.require_player_or_gm(ctx, ctx.state.turn.of, "resolve this turn's play")
    stack.resolve(ctx)
    return Reply("Resolved.")


@flow.prompts("fight")
def offer_reactions(ctx: Game) -> None:
    """Nobody has to wait for a pass, which by post could take a day for each action."""
    if not ctx.state.stack:
        return
    top, mover = ctx.state.stack[-1], rounds.movers(ctx)[0]
    if others := [side.seat for side in sides.active(ctx) if side.name != top.by and stack.may_react(ctx, side)]:
        ctx.ask(react_or_pass, f"Any Reaction to {top}?", [REACT, PASS], by=others, each=True)
    foes = sides.standing(ctx) if mover.is_lord else [piece for piece in pieces.monsters(ctx) if piece.hp]
    names = [foe.name for foe in foes][:FORM_BOXES]
    if not names:
        ctx.ask(resolve_plainly, "Resolve when you are ready.", [RESOLVE], by=mover.seat)
        return
    boxes = [
        Field(f"damage{number}", f"Damage to {name}", required=False, low=0, high=MOST)
        for number, name in enumerate(names, 1)
    ]
    rest = " /nexus damage reaches the targets that have no box." if len(foes) > FORM_BOXES else ""
    prompt = f"Resolve when you are ready, with any damage dealt.{rest}"
    ctx.ask_form(resolve_with_damage, prompt, RESOLVE, boxes, by=mover.seat, names=names)


@continuation
def react_or_pass(ctx: Game, answer: str) -> Reply:
    """Unframed, so that the other players' buttons stay as they are."""
    if answer == REACT:
        return react(ctx)
    if ctx.state.phase == "fight" and not ctx.waiting(react_or_pass, react_picked):
        flow.call(ctx, (side.seat for side in rounds.movers(ctx)), "everyone has passed, so resolve the play")
    return Reply(f"{ctx.seat} passes.")


@continuation
@flow.move("fight")
def react_picked(ctx: Game, name: str, who: str) -> Reply:
    if not name:
        return Reply("No Reaction played. /nexus react is there if you change your mind.", private=True)
    side = sides.own(ctx, who)
    return _react(ctx, side, named(name, side.cards), name)


@continuation
def resolve_plainly(ctx: Game, _: str) -> Reply:
    return resolve(ctx)


@continuation
@flow.move("fight")
def resolve_with_damage(ctx: Game, values: dict[str, int | None], names: list[str]) -> Reply:
    stack.resolve(ctx)
    hits = [(name, amount) for name, amount in zip(names, values.values(), strict=True) if amount]
    for name, amount in hits:
        health.damage(ctx, look_up(name, health.targets(ctx), "in play"), amount)
    return Reply(f"{listed(f'{name} takes {amount} damage' for name, amount in hits) or 'Resolved'}.")


def _offer_own_reactions(ctx: Game, able: list[Side]) -> Reply:
    if not able:
        raise Refusal(stack.NOTHING_TO_ANSWER)
    ctx.withdraw(react_picked, by=ctx.seat)
    for side in able:
        menu = options.as_menu([*side.cards, *pieces.owned(ctx, side.name, "relic")])
        ctx.ask(react_picked, f"{side} reacts with what?", menu, secret=True, who=side.name)
    return Reply("Pick a Reaction: it has a yellow gem.", private=True)


def _react(ctx: Game, side: Side, card: str | None, using: str) -> Reply:
    play = stack.take_card(side, card) if card else Play(side.name, str(stack.source(ctx, side, using) or using))
    stack.react(ctx, side, play)
    return Reply(f"{side} reacts with {play.name}.")
