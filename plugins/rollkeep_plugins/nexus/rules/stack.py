"""Plays wait on a stack, so that the last Reaction resolves first."""

from difflib import SequenceMatcher

from rollkeep.api import DISCARD, PLAY, Refusal, did_you_mean, fold, look_up, named
from rollkeep_plugins.nexus.rules import decks, effects, library, pieces, sides, targets
from rollkeep_plugins.nexus.rules.sides import Side
from rollkeep_plugins.nexus.state import CHARACTER_ACTION, PASSIVE, Ctx, Fate, Piece, Play

MAX_PLAYS = 20
READY = ("by hand", "declared")
"""The stages at which a play waits only for Reactions."""


def take_card(side: Side, typed: str, fate: Fate = "discard", hp: int | None = None) -> Play:
    """Turn a card of the hand face up, as a play."""
    card = look_up(typed, side.cards, "in that hand")
    return Play(side.name, side.deck.move(card, side.hand, decks.STACK), fate, hp)


def source(ctx: Ctx, side: Side, typed: str) -> Piece | None:
    """The piece that a play names, which must be this side's. None stands for the character card.

    Its actions may go by any name, except one that looks like a slip for a card's.
    """
    piece = pieces.find(typed, ctx.state.pieces)
    if piece and piece.owner != side.name:
        raise Refusal(f"{piece.owner} has {piece}, and nobody else may use it.")
    if piece or typed in (CHARACTER_ACTION, PASSIVE):
        return piece
    own = [piece.name for piece in ctx.state.pieces if piece.owner == side.name]
    cards = (decks.MONSTERS if side.is_lord else decks.RELICS).cards(ctx)
    if any(_resembles(fold(typed), fold(name)) for name in own) or pieces.find(typed, cards) is not None:
        advice = did_you_mean(typed, own) + " An action on the character card needs another name, or none."
        raise Refusal(f"{side} has nothing in play called “{typed}”.{advice}")
    return None


def may_react(ctx: Ctx, side: Side) -> bool:
    """A Reaction answers another player: one on the stack or, once that is empty, on the last one."""
    plays = ctx.state.stack or ctx.state.last_resolved
    has_last_word = side.name in ctx.state.last_words and not ctx.state.stack
    return len(plays) < MAX_PLAYS and (has_last_word or any(play.by != side.name for play in plays))


def yet_to_pass(ctx: Ctx) -> list[Side]:
    """One who passes until their turn is not marked as having passed, and so keeps the last word on a lethal hit."""
    able = (side for side in sides.active(ctx) if may_react(ctx, side) and side.name not in ctx.state.stack[-1].passed)
    return [side for side in able if side.seat not in ctx.state.passing or _is_at_stake(ctx, side)]


def _is_at_stake(ctx: Ctx, side: Side) -> bool:
    """Whether the stack holds this side's own play, or would take its cards, or fell a Hero or the last Monster."""
    aimed = [effect for play in ctx.state.stack for effect in play.effects if effect.target]
    harmed = [sides.owner_of(ctx, effect.target) for effect in aimed if effects.KINDS[effect.kind].harms]
    if side in harmed or any(play.by == side.name for play in ctx.state.stack):
        return True
    lethal = [
        hp <= sum(hit.amount for hit in aimed if hit.kind in ("damage", "hurt") and hit.target == friend.name)
        for friend in targets.friends(ctx, side)
        if (hp := targets.hit_points(friend))
    ]
    return any(lethal) and (all(lethal) or not side.is_lord)


def undeclared(ctx: Ctx) -> Play | None:
    """The first play that is still being read or aimed."""
    return next((play for play in ctx.state.stack if play.stage not in READY), None)


def is_open(ctx: Ctx) -> bool:
    """Whether a play waits for Reactions."""
    return bool(ctx.state.stack) and not undeclared(ctx)


def is_declared(ctx: Ctx) -> bool:
    """Whether all that the stack does is known."""
    return {play.stage for play in ctx.state.stack} == {"declared"}


def push(ctx: Ctx, play: Play) -> None:
    play.passed = [play.by]
    ctx.state.stack.append(play)
    if ctx.keeps_board:
        play.stage = "unread"
    elif play.fate:
        ctx.cards.show(play.name, kind=library.play_card(ctx, play).kind)


def react(ctx: Ctx, play: Play) -> None:
    state, play.is_reaction = ctx.state, True
    if state.stack or ctx.keeps_board:
        push(ctx, play)
        if len(state.stack) > 1 and play.stage == "by hand":
            ctx.note(order(ctx))
        return
    ctx.note(f"{state.last_resolved[0].title} had resolved, so this resolves at once. Correct any figures it changes.")
    play.passed = [play.by]
    state.last_resolved.append(play)
    _put_away(ctx, play)


def order(ctx: Ctx) -> str:
    plays = (f"{play} to {aims}" if (aims := effects.aims(play)) else str(play) for play in reversed(ctx.state.stack))
    return f"To resolve, last played first: {' → '.join(plays)}"


def resolve(ctx: Ctx) -> None:
    """Empty the stack from the top, applying the effects that have a target. Any others are for the players."""
    state = ctx.state
    if not state.stack:
        return
    plays = state.last_resolved = list(state.stack)
    for number, play in enumerate(reversed(plays), 1):
        play.passed = list(plays[-1].passed)  # A pass on the top play was a pass on all of them.
        place, side = f"{number}. " if len(plays) > 1 else "", named(play.by, sides.active(ctx))
        ctx.tell(f"{place}{play.title} {'is cancelled' if play.cancelled else 'resolves'}{_put_away(ctx, play)}.")
        ctx.recap(f"{play.title} is cancelled." if play.cancelled else effects.told(play))
        for effect in play.effects:
            if side and effect.target and not play.cancelled:
                effects.apply(ctx, side, effect)
        state.stack.pop()


def _put_away(ctx: Ctx, play: Play) -> str:
    side = named(play.by, sides.everyone(ctx))
    if play.fate is None or side is None:
        return ""
    if play.fate == "discard" or play.cancelled:
        decks.shift(side.deck, play.name, decks.STACK, DISCARD)
        return ""
    decks.shift(side.deck, play.name, decks.STACK, PLAY)
    piece = pieces.place(ctx, Piece(play.name, play.fate, side.name, play.name), play.hp)
    return f" and becomes a Monster: {pieces.described(ctx, piece)}" if piece.is_monster else " and stays in play"


def _resembles(typed: str, name: str) -> bool:
    is_close = SequenceMatcher(None, typed, name).ratio() >= 0.75 or sorted(typed) == sorted(name)
    return is_close or f" {name} " in f" {typed} " or f" {typed} " in f" {name} "
