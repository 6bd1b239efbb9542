"""Picking an effect's target, applying one that is no play, and the discards that one leaves owed."""

from collections.abc import Iterator
from dataclasses import replace

from rollkeep.api import EFFECT_MENU, Action, Field, Question, Reply, Seat, look_up, named, step
from rollkeep_plugins.nexus.rules import effects, fair_play, pieces, sides, stack
from rollkeep_plugins.nexus.rules.effects import KINDS
from rollkeep_plugins.nexus.rules.sides import HeroSide, Side
from rollkeep_plugins.nexus.state import MOST, Ctx, Effect

MORE, MOST_BUTTONS = "More", 8
HOW_MUCH = "By how much, or how many?"
DECLINED = "That Hero's player declines the effect."


def questions(ctx: Ctx) -> Iterator[Question]:
    for side in sides.active(ctx):
        if owed := min(ctx.state.discards_owed.get(side.name, 0), len(side.cards)):
            yield sides.ask_discards(side, discard, owed)
    prompt = "If a passive ability or the Dungeon does something for you, apply it here."
    for seat in dict.fromkeys(side.seat for side in sides.active(ctx)):
        if ctx.state.phase in ("arranging", "fight") and not is_aiming(ctx, seat):
            yield replace(EFFECT_MENU, prompt=prompt, by=seat)


def is_aiming(ctx: Ctx, seat: Seat) -> bool:
    """Whether what this seat taps is added to a play. The GM may aim for an absent player."""
    play = stack.undeclared(ctx)
    side = named(play.by, sides.active(ctx)) if play and play.stage == "aiming" else None
    return side is not None and seat in (side.seat, *ctx.gms)


def passives(ctx: Ctx, seat: Seat) -> Iterator[Action]:
    for name, kind in KINDS.items():
        reasons = [effects.why_not(ctx, side, name, reacting=False) for side in sides.active(ctx) if side.seat == seat]
        yield Action(kind.label, apply_passive, name, seat, why_not=min(reasons, default="You are out of the fight."))


def apply_passive(ctx: Ctx, name: str, seat: Seat) -> Reply:
    able = [
        side for side in sides.active(ctx) if side.seat == seat and not effects.why_not(ctx, side, name, reacting=False)
    ]
    side = sides.called(ctx, ctx.choose("side", "Which of yours does it?", map(str, able)))
    effect = ask_effect(ctx, side, name)
    if effect is None:
        return Reply(DECLINED)
    apply_by_hand(ctx, side, effect)
    return Reply(ctx.recap(f"{side} uses an effect to {effects.worded(effect)}."))


def apply_by_hand(ctx: Ctx, side: Side, effect: Effect) -> None:
    """It is no play, so it costs no action and draws no Reaction."""
    kind, what, owner = KINDS[effect.kind], effects.worded(effect), sides.owner_of(ctx, effect.target)
    if kind.harms and owner and owner.is_lord != side.is_lord and not named(effect.target, pieces.monsters(ctx)):
        ctx.require_consent(what, of=owner.seat)
    elif not (kind.costs or (kind.harms and owner and owner.is_lord == side.is_lord)):
        fair_play.require_cause(ctx, what)
    effects.apply(ctx, side, effect)
    if effect.kind == "damage":
        fair_play.require_second_to_win(ctx)


@step("effect.discard")
def discard(ctx: Ctx, picks: list[str], who: str) -> Reply:
    return Reply(sides.discard_picked(sides.called(ctx, who), picks, ctx.state.discards_owed.pop(who)))


def ask_effect(ctx: Ctx, side: Side, name: str) -> Effect | None:
    """Ask for the target and amount of an effect of this kind. None if its target's player declines it."""
    kind, known = KINDS[name], effects.legal(ctx, side, name)
    target = look_up(ctx.choose("target", "Who or what does it apply to?", map(str, known)), known, "a target")
    effect = Effect(name, ask_amount(ctx, kind.most(ctx, target)) if kind.has_amount else 0, str(target))
    owner = sides.owner_of(ctx, effect.target) if kind.harms and not side.is_lord else None
    if isinstance(owner, HeroSide) and not ctx.consenting([owner.sheet], f"let {side} {effects.worded(effect)}"):
        return None
    return effect


def ask_amount(ctx: Ctx, most: int = MOST, *, least: int = 1) -> int:
    small = [str(number) for number in range(least, min(most, MOST_BUTTONS) + 1)]
    picked = ctx.choose("amount", HOW_MUCH, [*small, MORE] if most > MOST_BUTTONS else small)
    if picked != MORE:
        return int(picked)
    box = Field("amount", "How much", low=least, high=min(most, MOST), example=str(MOST_BUTTONS + 1))
    return min(most, int(ctx.fill_in("more", HOW_MUCH, "Give the number", [box])["amount"]))
