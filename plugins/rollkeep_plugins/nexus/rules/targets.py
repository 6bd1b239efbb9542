"""Whom a play may be aimed at, with Guard and Hidden."""

from collections.abc import Sequence

from rollkeep_plugins.nexus.rules import pieces, sides
from rollkeep_plugins.nexus.rules.sides import HEALTH, HeroSide, Side
from rollkeep_plugins.nexus.state import Ctx, Effect, Piece

Target = HeroSide | Piece
HIDDEN = "Hidden"
"""A Hero's is a condition on their sheet."""


def everyone(ctx: Ctx) -> list[Target]:
    return [*pieces.monsters(ctx), *sides.heroes(ctx)]


def friends(ctx: Ctx, side: Side) -> Sequence[Target]:
    return [piece for piece in pieces.monsters(ctx) if piece.hp is not None] if side.is_lord else sides.standing(ctx)


def foes(ctx: Ctx, side: Side) -> Sequence[Target]:
    return [foe for foe in (sides.standing(ctx) if side.is_lord else pieces.monsters(ctx)) if hit_points(foe)]


def exposed(ctx: Ctx, side: Side, aimed: Sequence[Effect]) -> list[Target]:
    """The foes that a play's next damage may go to. Every Guard takes some first, and Hidden ones take theirs last."""
    hit = [effect.target for effect in aimed if effect.kind == "damage"]
    unhit = [foe for foe in foes(ctx, side) if foe.name not in hit]
    in_sight = [foe for foe in unhit if not is_hidden(foe)] or unhit
    first = [foe for foe in in_sight if isinstance(foe, Piece) and foe.guard] or in_sight
    allowed = [*hit, *map(str, first)]
    return [foe for foe in foes(ctx, side) if foe.name in allowed]


def hit_points(target: Target) -> int | None:
    return target.hp if isinstance(target, Piece) else target.sheet[HEALTH]


def is_hidden(target: Target) -> bool:
    return target.hidden if isinstance(target, Piece) else HIDDEN in target.sheet.conditions


def set_hidden(ctx: Ctx, target: Target, hidden: bool) -> None:
    if isinstance(target, Piece):
        target.hidden = hidden
        ctx.changed(f"{target} is {'now' if hidden else 'no longer'} Hidden")
    elif hidden:
        target.sheet.afflict(HIDDEN)
    elif is_hidden(target):
        target.sheet.cure(HIDDEN)
