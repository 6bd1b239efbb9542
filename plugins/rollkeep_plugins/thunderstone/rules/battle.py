"""A dungeon turn's fight: the hand's Attack, less the penalty for Darkness, against the monster's Health."""

from collections.abc import Iterator
from dataclasses import dataclass

from rollkeep.api import DISCARD, Action, Card, Reply, listed, menu, step
from rollkeep_plugins.thunderstone import card_kinds
from rollkeep_plugins.thunderstone.card_kinds import IN_HALL, IN_HOARD
from rollkeep_plugins.thunderstone.rules import decks, dungeon, hall, totals
from rollkeep_plugins.thunderstone.rules.dungeon import Rank
from rollkeep_plugins.thunderstone.rules.totals import Totals
from rollkeep_plugins.thunderstone.settings import AFTER_LOSS
from rollkeep_plugins.thunderstone.state import Claim, Ctx


@dataclass(frozen=True)
class Sums:
    attack: int
    """After the penalty."""
    penalty: int
    health: int

    @property
    def won(self) -> bool:
        return self.attack >= self.health


def may_fight(ctx: Ctx) -> bool:
    return ctx.state.turn.place == "dungeon" and not ctx.state.turn.fought


def fights(ctx: Ctx, hand: Totals) -> Iterator[Action]:
    """Each fight with its result. A card that the library lacks is entered first, which spends nothing."""
    for foe in dungeon.hall(ctx) if may_fight(ctx) else ():
        if sums := _sums(ctx, foe, hand):
            yield Action(f"{'Beat' if sums.won else 'Lose to'} {foe.monster}, rank {foe.number}", fight, foe.number)
        elif _is_unknown(*card_kinds.in_play(ctx, [foe.monster])):
            yield Action(f"Size up {foe.monster}, rank {foe.number}", size_up, foe.number)
        else:
            yield Action(f"Size up the hoard at rank {foe.number}", fight, foe.number)


def prospects(ctx: Ctx, hand: Totals) -> str:
    """The sums behind those buttons, which have no room for them."""
    known = {foe.number: _sums(ctx, foe, hand) for foe in dungeon.hall(ctx)}
    each = listed(f"{sums.attack} against Health {sums.health} at rank {n}" for n, sums in known.items() if sums)
    hint = "" if all(known.values()) else " Size a monster up to enter its figures, which spends nothing."
    return f" After Darkness, that is {each}.{hint}" if each else hint


@menu("battle.results")
def results(ctx: Ctx) -> Iterator[Action]:
    """For a player who has worked the fight out for themselves."""
    for won, verb in ((True, "beat"), (False, "lost to")):
        for foe in dungeon.hall(ctx):
            yield Action(f"Rank {foe.number}: {verb} {foe.monster}", settle, foe.number, won)


def size_up(ctx: Ctx, rank: int) -> Reply:
    foe = dungeon.at(ctx, rank)
    card_kinds.ask(ctx, foe.monster, *IN_HALL)
    card_kinds.work_out(ctx, [foe.monster], *IN_HOARD)
    ctx.cards.show(foe.monster)
    ctx.then(size_up_hoard, hoard=foe.hoard)
    return Reply(f"{ctx.seat} sizes up {foe.monster}.")


@step("battle.size_up_hoard")
def size_up_hoard(ctx: Ctx, hoard: list[str]) -> None:
    """A step of its own, so that no fight begins by itself once the hoard is known."""
    for treasure in hoard:
        card_kinds.ask(ctx, treasure, *IN_HOARD)
    card_kinds.work_out(ctx, hoard, *IN_HOARD)
    ctx.cards.show(*hoard)


def fight(ctx: Ctx, rank: int) -> Reply:
    hand = totals.this_turn(ctx)
    sums = hand and _sums(ctx, dungeon.at(ctx, rank), hand)
    if not sums:
        return size_up(ctx, rank)
    _xp(ctx, dungeon.at(ctx, rank), sums.won)  # It may ask, which must come before anything is said.
    dark = f", after losing {sums.penalty} to Darkness," if sums.penalty else ""
    ctx.say(f"⚔️ {ctx.seat} has Attack {sums.attack}{dark} against Health {sums.health}.")
    return settle(ctx, rank, sums.won)


@step("battle.settle")
def settle(ctx: Ctx, rank: int, won: bool) -> Reply:
    foe, seat = dungeon.at(ctx, rank), ctx.seat
    if ctx.keeps_board:
        xp = _xp(ctx, foe, won)
        ctx.state.turn.fought = True
        ctx.cards.show(foe.monster, *foe.hoard)
    if not won:
        stays = ctx.setting(AFTER_LOSS) == "stays"
        dungeon.lose_hoard(ctx, foe, monster_to=foe.place if stays else dungeon.UNDER)
        fate = "stays in the hall" if stays else "goes under the deck"
        return hall.refill(ctx, f"{seat} loses to {foe.monster}, which {fate}.")
    spoils = listed([foe.monster, *foe.hoard])
    if ctx.keeps_board:
        dungeon.deck(ctx).move_all(foe.place, DISCARD, into=decks.own(ctx, seat))
        ctx.state.xp[seat] += xp
        ctx.note(f"{seat} gains {xp} XP, and adds {spoils} to their discard pile.")
    else:
        dungeon.deck(ctx).move_all(foe.place, dungeon.CLAIMED)
        ctx.note(f"Put {spoils} in your discard pile.")
    ctx.state.claims.append(Claim(seat, foe.monster, foe.hoard))
    return hall.refill(ctx, f"{seat} beats {foe.monster}{f' and takes {listed(foe.hoard)}' if foe.hoard else ''}.")


def _xp(ctx: Ctx, foe: Rank, won: bool) -> int:
    card = card_kinds.ask(ctx, foe.monster, *IN_HALL, now=["xp"] if won else [])
    return card.number("xp") if won else 0


def _is_unknown(monster: Card) -> bool:
    """Its XP and VP may vary, since they do not count in the fight."""
    return any(name in IN_HOARD or name not in monster.varying for name in card_kinds.missing(monster, IN_HALL))


def _sums(ctx: Ctx, foe: Rank, hand: Totals) -> Sums | None:
    """A hoard's traits count as its monster's."""
    monster, *hoard = card_kinds.in_play(ctx, [foe.monster, *foe.hoard])
    if _is_unknown(monster) or any(card_kinds.missing(treasure, IN_HOARD) for treasure in hoard):
        return None
    health, darkness = (totals.of(trait, [monster, *hoard]) for trait in ("health", "darkness"))
    penalty = max(dungeon.darkness(ctx, foe) + darkness - hand.light, 0) * ctx.state.light_penalty
    return Sums(hand.attack - penalty, penalty, health)
