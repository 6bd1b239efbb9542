"""Picking a plain effect, for a play or by itself, and the discards that one leaves owed."""

from collections.abc import Iterator

from rollkeep.api import Action, Field, Question, Reply, look_up, menu, named, step
from rollkeep_plugins.nexus.rules import effects, fair_play, pieces, sides, targets
from rollkeep_plugins.nexus.rules.effects import KINDS
from rollkeep_plugins.nexus.rules.sides import HeroSide, Side
from rollkeep_plugins.nexus.state import MOST, Ctx, Effect

MORE, MOST_BUTTONS = "More", 8
WHICH_KIND, HOW_MUCH = "What does the card do?", "By how much, or how many?"
DECLINED = "That Hero's player declines the effect."


def questions(ctx: Ctx) -> Iterator[Question]:
    for side in sides.active(ctx):
        if owed := min(ctx.state.discards_owed.get(side.name, 0), len(side.cards)):
            yield sides.ask_discards(side, discard, owed)
        if ctx.state.phase in ("arranging", "fight"):
            prompt = f"If a passive ability or the Dungeon does something for {side}, apply it here."
            yield Question(passive, prompt, by=side.seat, arguments={"who": side.name}, waits=False, posted=False)


@menu("effect.passive")
def passive(ctx: Ctx, who: str) -> Iterator[Action]:
    yield Action("Apply an effect", passive_kinds, who, prompt=WHICH_KIND)


@menu("effect.kinds")
def passive_kinds(ctx: Ctx, who: str) -> Iterator[Action]:
    side = sides.called(ctx, who)
    for name, kind in KINDS.items():
        yield Action(kind.label, apply_passive, who, name, why_not=effects.why_not(ctx, side, name, reacting=False))


def apply_passive(ctx: Ctx, who: str, name: str) -> Reply:
    """It is no play, so it costs no action and draws no Reaction."""
    side, kind = sides.called(ctx, who), KINDS[name]
    effect = ask_effect(ctx, side, name)
    if effect is None:
        return Reply(DECLINED)
    what, owner = effects.worded(effect), sides.owner_of(ctx, effect.target)
    if kind.harms and owner and owner.is_lord != side.is_lord and not named(effect.target, pieces.monsters(ctx)):
        ctx.require_consent(what, of=owner.seat)
    elif not (kind.costs or (kind.harms and owner and owner.is_lord == side.is_lord)):
        fair_play.require_cause(ctx, what)
    effects.apply(ctx, side, effect)
    if name == "damage":
        fair_play.require_second_to_win(ctx)
    return Reply(ctx.recap(f"{side} uses an effect to {what}."))


@step("effect.discard")
def discard(ctx: Ctx, picks: list[str], who: str) -> Reply:
    return Reply(sides.discard_picked(sides.called(ctx, who), picks, ctx.state.discards_owed.pop(who)))


def ask_effect(ctx: Ctx, side: Side, name: str) -> Effect | None:
    """Ask for the target and amount of an effect of this kind. None if its target's player declines it."""
    kind = KINDS[name]
    known = list(targets.exposed(ctx, side, []) if name == "damage" else kind.targets(ctx, side))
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
