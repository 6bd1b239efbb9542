"""Damage, healing and Ether."""

from rollkeep.api import Refusal
from rollkeep_plugins.nexus.rules import pieces, sides
from rollkeep_plugins.nexus.rules.sides import HEALTH, HeroSide
from rollkeep_plugins.nexus.rules.targets import Target
from rollkeep_plugins.nexus.state import LORD, MOST, Ctx, Hit, Piece


def damage(ctx: Ctx, target: Target, amount: int) -> None:
    """Deal one hit."""
    was_beaten = is_beaten(ctx, owner := target.owner if isinstance(target, Piece) else target.name)
    ctx.state.landed[target.name] = Hit(amount, lost=-change_hp(ctx, target, -amount))
    if is_beaten(ctx, owner) and not was_beaten and _is_owed_a_reaction(ctx, owner):
        ctx.state.last_words.append(owner)
        ctx.note(f"{owner} is at 0 HP, but may still react to the hit.")
    if isinstance(target, HeroSide) and sides.has_ether(ctx, target):
        _change_ether(ctx, target, 1)


def lessen_landed_hit(ctx: Ctx, target: Target, by: int) -> None:
    """Give back the hit points that a smaller hit would have left."""
    hit = ctx.state.landed[target.name]
    amount = max(0, hit.amount - by)
    lost = min(hit.lost, amount)
    ctx.note(f"The damage that {target} took drops from {hit.amount} to {amount}.")
    change_hp(ctx, target, hit.lost - lost)
    ctx.state.landed[target.name] = Hit(amount, lost)


def is_beaten(ctx: Ctx, name: str) -> bool:
    """Whether a Hero is at 0 hit points, or all of the Blight Lord's gems are."""
    if name == LORD:
        return {piece.hp for piece in ctx.state.pieces if piece.kind == "gem"} == {0}
    return any(hero.sheet[HEALTH] == 0 for hero in sides.heroes(ctx) if hero.name == name)


def change_hp(ctx: Ctx, target: Target, by: int) -> int:
    """Change hit points as far as 0 or the maximum, and give the change that was made."""
    if isinstance(target, Piece):
        return _change_monster(ctx, target, by)
    if target.record.fallen:
        raise Refusal(f"{target} has fallen, and is out of this encounter. If a card says otherwise, use Fix in /play.")
    return target.sheet.adjust(HEALTH, by)


def spend_ether(ctx: Ctx, hero: HeroSide, amount: int) -> int:
    """Each point heals 1 HP. Gives how many were healed."""
    _change_ether(ctx, hero, -amount)
    return change_hp(ctx, hero, amount)


def _change_ether(ctx: Ctx, hero: HeroSide, by: int) -> None:
    ctx.changed(f"{hero}: Ether {hero.record.ether} → {hero.record.ether + by}")
    hero.record.ether += by


def _is_owed_a_reaction(ctx: Ctx, name: str) -> bool:
    """Whether this side has not passed on the other's latest play, or has a Reaction to it still to apply by hand."""
    plays = ctx.state.stack or ctx.state.last_resolved
    if not any((play.by == LORD) != (name == LORD) for play in plays):
        return False
    return name not in plays[-1].passed or any(play.by == name and play.stage == "by hand" for play in plays[1:])


def _change_monster(ctx: Ctx, monster: Piece, by: int) -> int:
    before = monster.hp
    if before is None:
        raise Refusal(f"{monster} has no hit points yet. Give them with the button in /play.")
    monster.hp = max(0, min(before + by, max(before, monster.max_hp or MOST)))
    if monster.hp not in (before, 0):
        ctx.changed(f"{monster}: HP {before} → {monster.hp}/{monster.max_hp or '?'}")
    elif not monster.hp and monster.kind != "gem":
        pieces.remove(ctx, monster)
        ctx.note(ctx.recap(f"{monster} is destroyed.", major=True))
    elif before and not monster.hp:
        ctx.note(ctx.recap(f"{monster} is destroyed, but the Blight Lord keeps its ability.", major=True))
    return monster.hp - before
