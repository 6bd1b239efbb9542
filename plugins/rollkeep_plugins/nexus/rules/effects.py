"""The plain effects from which a player puts together what a card does. KINDS has them all."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from rollkeep.api import DISCARD, counted, listed, named
from rollkeep_plugins.nexus.rules import health, pieces, sides, targets
from rollkeep_plugins.nexus.rules.sides import HeroSide, Side
from rollkeep_plugins.nexus.rules.targets import Target
from rollkeep_plugins.nexus.state import CHARACTER_ACTION, MOST, PASSIVE, Ctx, Effect, Piece, Play


@dataclass(frozen=True)
class Kind:
    label: str
    wording: str
    """It completes "The card will …", with {target}, and with {amount} or {cards} if it has an amount."""
    targets: Callable[[Ctx, Side], Iterable[object]]
    apply: Callable[[Ctx, Side, Any, int], object]
    most: Callable[[Ctx, Any], int] = lambda ctx, target: MOST
    harms: bool = False
    """Whether another Hero's player must agree to it."""
    costs: bool = False
    """Whether it only spends what the side has."""
    reacts: bool = False
    """Whether it changes a play on the stack, and so takes a Reaction."""

    @property
    def has_amount(self) -> bool:
        return "{amount}" in self.wording or "{cards}" in self.wording


def worded(effect: Effect) -> str:
    cards = counted(effect.amount, "card")
    return KINDS[effect.kind].wording.format(amount=effect.amount, cards=cards, target=effect.target)


def aims(play: Play) -> str:
    """Such as "deal 2 damage to Toa and heal Ghoul by 1"."""
    return listed(worded(effect) for effect in play.effects if effect.target)


def foretold(play: Play) -> str:
    return f"{play.title} will {aims(play)}." if aims(play) else f"{play.title} is about to resolve."


def told(play: Play) -> str:
    source = {CHARACTER_ACTION: "their character card", PASSIVE: "a passive ability"}.get(play.name, play.name)
    return f"{play.by} {'plays' if play.fate else 'uses'} {source}{f' to {aims(play)}' if aims(play) else ''}."


def legal(ctx: Ctx, side: Side, name: str, aimed: Sequence[Effect] = ()) -> list[object]:
    """What a side may pick as the target of this kind of effect, after those that its play has `aimed`."""
    return list(targets.exposed(ctx, side, aimed) if name == "damage" else KINDS[name].targets(ctx, side))


def why_not(ctx: Ctx, side: Side, name: str, *, reacting: bool) -> str:
    kind = KINDS[name]
    if kind.reacts and not reacting:
        return "Only a Reaction can do that."
    return "" if list(kind.targets(ctx, side)) else f"“{kind.label}” has nothing to apply to now."


def apply(ctx: Ctx, side: Side, effect: Effect) -> None:
    """A Reaction may have taken its target away, or what it would spend."""
    kind = KINDS[effect.kind]
    target = named(effect.target, kind.targets(ctx, side))
    if target is None:
        ctx.note(f"It can no longer {worded(effect)}.")
    elif effect.amount or not kind.has_amount:
        kind.apply(ctx, side, target, min(effect.amount, kind.most(ctx, target)))


def _hits_on(ctx: Ctx, name: str) -> list[Effect]:
    """The damage that waits on the stack for someone, the latest first."""
    waiting = (effect for play in reversed(ctx.state.stack) if not play.cancelled for effect in play.effects)
    return [effect for effect in waiting if effect.kind == "damage" and effect.target == name and effect.amount]


def _allies(ctx: Ctx, side: Side) -> list[Side]:
    return [side] if side.is_lord else [*sides.standing(ctx)]


def _with_cards(ctx: Ctx, _: Side) -> list[Side]:
    return [side for side in sides.active(ctx) if side.cards]


def _threatened(ctx: Ctx, side: Side) -> list[Target]:
    """For a Reaction that comes late, also those whom the play has hit already."""
    landed = ctx.state.landed if ctx.state.stack and ctx.state.stack[0].is_reaction else {}
    return [friend for friend in targets.friends(ctx, side) if _hits_on(ctx, friend.name) or friend.name in landed]


def _shieldable(ctx: Ctx, side: Side) -> list[Side]:
    return [hero for hero in _allies(ctx, side) if hero.name != side.name and _hits_on(ctx, hero.name)]


def _cancellable(ctx: Ctx, side: Side) -> list[Play]:
    return [play for play in reversed(ctx.state.stack) if play.by != side.name and not play.cancelled]


def _chargeable(ctx: Ctx, side: Side) -> list[Side | Piece]:
    return [side, *(piece for piece in ctx.state.pieces if piece.owner == side.name)]


def _may_act_again(ctx: Ctx, side: Side) -> list[Side]:
    """A Hero gets at most one more action a turn. Out of turn, it is kept for their next."""
    turn = ctx.state.turn
    had_one = [turn.of] if turn and (turn.ending or (turn.extra_taken and not side.is_lord)) else []
    return [ally for ally in _allies(ctx, side) if ally.name not in (*had_one, *ctx.state.extra_actions)]


def _damage(ctx: Ctx, _: Side, target: Target, amount: int) -> None:
    health.damage(ctx, target, amount)


def _prevent(ctx: Ctx, _: Side, target: Target, amount: int) -> None:
    if waiting := _hits_on(ctx, target.name):
        hit = waiting[0]
        ctx.note(f"The damage to {target} drops from {hit.amount} to {max(0, hit.amount - amount)}.")
        hit.amount = max(0, hit.amount - amount)
    else:
        health.lessen_landed_hit(ctx, target, amount)


def _shield(ctx: Ctx, side: Side, target: Side, _: int) -> None:
    _hits_on(ctx, target.name)[0].target = side.name


def _cancel(ctx: Ctx, _: Side, play: Play, amount: int) -> None:
    play.cancelled = True


def _owe_discards(ctx: Ctx, _: Side, target: Side, amount: int) -> None:
    ctx.state.discards_owed[target.name] = ctx.state.discards_owed.get(target.name, 0) + amount


def _discard_at_random(ctx: Ctx, _: Side, target: Side, amount: int) -> None:
    ctx.note(f"{target} discards {listed(target.deck.draw(DISCARD, amount, source=target.hand))}, at random.")


def _grant_action(ctx: Ctx, _: Side, target: Side, amount: int) -> None:
    turn = ctx.state.turn
    if turn and turn.of == target.name:
        turn.grant_action()
    else:
        ctx.state.extra_actions.append(target.name)


def _switch_guard(ctx: Ctx, _: Side, monster: Piece, amount: int) -> None:
    monster.guard = not monster.guard
    ctx.changed(f"{monster} is {'now' if monster.guard else 'no longer'} a Guard")


KINDS = {
    "damage": Kind("Damage", "deal {amount} damage to {target}", targets.foes, _damage),
    "heal": Kind(
        "Heal",
        "heal {target} by {amount}",
        targets.friends,
        lambda ctx, _, target, amount: health.change_hp(ctx, target, amount),
    ),
    "prevent": Kind("Prevent damage", "spare {target} {amount} damage", _threatened, _prevent, reacts=True),
    "cancel": Kind("Cancel a play", "cancel {target}", _cancellable, _cancel, reacts=True),
    "shield": Kind("Take an ally's hit", "take the hit for {target}", _shieldable, _shield, reacts=True),
    "draw": Kind(
        "Draw cards",
        "draw {cards} for {target}",
        lambda ctx, side: [ally for ally in _allies(ctx, side) if ally.room],
        lambda ctx, _, target, amount: sides.draw(ctx, target, amount),
        most=lambda ctx, target: target.room,
    ),
    "discard": Kind(
        "Discard cards",
        "make {target} discard {cards}",
        _with_cards,
        _owe_discards,
        most=lambda ctx, target: len(target.cards),
        harms=True,
    ),
    "lose": Kind(
        "Discard at random",
        "make {target} discard {cards} at random",
        _with_cards,
        _discard_at_random,
        most=lambda ctx, target: len(target.cards),
        harms=True,
    ),
    "recover": Kind(
        "Take back a discard",
        "take {target} back into the hand",
        lambda ctx, side: side.deck.cards(DISCARD) if side.room else [],
        lambda ctx, side, card, _: side.deck.move(card, DISCARD, side.hand),
    ),
    "extra": Kind("Extra action", "give {target} an extra action", _may_act_again, _grant_action),
    "hurt": Kind("Damage my own side", "deal {amount} damage to {target}", targets.friends, _damage, harms=True),
    "ether": Kind(
        "Spend Ether",
        "spend {amount} of {target}'s Ether",
        lambda ctx, side: [side] if isinstance(side, HeroSide) and side.record.ether else [],
        lambda ctx, _, hero, amount: health.spend_ether(ctx, hero, amount),
        most=lambda ctx, hero: hero.record.ether,
        costs=True,
    ),
    "charge": Kind(
        "Add charges",
        "raise the charges on {target} by {amount}",
        _chargeable,
        lambda ctx, _, target, amount: ctx.changed(pieces.charge(ctx, target.name, amount)),
    ),
    "spend": Kind(
        "Spend charges",
        "lower the charges on {target} by {amount}",
        lambda ctx, side: [thing for thing in _chargeable(ctx, side) if ctx.state.charges.get(thing.name)],
        lambda ctx, _, target, amount: ctx.changed(pieces.charge(ctx, target.name, -amount)),
        most=lambda ctx, target: ctx.state.charges[target.name],
        costs=True,
    ),
    "guard": Kind(
        "Guard on or off", "turn Guard on or off for {target}", lambda ctx, _: pieces.monsters(ctx), _switch_guard
    ),
    "hidden": Kind(
        "Hidden on or off",
        "turn Hidden on or off for {target}",
        lambda ctx, _: [*pieces.monsters(ctx), *sides.standing(ctx)],
        lambda ctx, _, target, amount: targets.set_hidden(ctx, target, not targets.is_hidden(target)),
    ),
    "monsters": Kind(
        "Draw Monsters",
        "bring in {cards} from the Monster deck",
        lambda ctx, side: [side] if side.is_lord and pieces.room(ctx) > 0 else [],
        lambda ctx, side, _, amount: ctx.note(pieces.bring_in(ctx, amount)),
        most=lambda ctx, _: pieces.room(ctx),
    ),
    "remove": Kind(
        "Discard a card in play",
        "discard {target} from play",
        lambda ctx, _: [piece for piece in ctx.state.pieces if piece.kind != "gem"],
        lambda ctx, _, piece, amount: pieces.remove(ctx, piece),
        harms=True,
    ),
}
