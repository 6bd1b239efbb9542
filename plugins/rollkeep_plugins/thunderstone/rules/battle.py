"""A dungeon turn's fight: the hand's Attack, less the penalty for Darkness, against the monster's Health."""

from collections.abc import Iterator
from dataclasses import dataclass

from rollkeep.api import DISCARD, Action, Reply, Seat, listed, menu, step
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
            verb, figures = "Beat" if sums.won else "Lose to", f"{sums.attack} against {sums.health}"
            yield Action(f"{verb} {foe.monster} (rank {foe.number}, {figures})", fight, foe.number)
        elif card_kinds.missing(card_kinds.card(ctx, foe.monster), IN_HALL):
            yield Action(f"Size up {foe.monster} (rank {foe.number})", size_up, foe.number)
        else:
            yield Action(f"Size up the hoard of {foe.monster} (rank {foe.number})", fight, foe.number)


@menu("battle.results")
def results(ctx: Ctx) -> Iterator[Action]:
    """For a player who has worked the fight out for themselves."""
    for won, verb in ((True, "beat"), (False, "lost to")):
        for foe in dungeon.hall(ctx):
            yield Action(f"Rank {foe.number}: {verb} {foe.monster}", settle, foe.number, won)


def size_up(ctx: Ctx, rank: int) -> Reply:
    foe = dungeon.at(ctx, rank)
    card_kinds.ask(ctx, foe.monster, *IN_HALL)
    ctx.cards.show(foe.monster)
    ctx.then(size_up_hoard, hoard=foe.hoard)
    return Reply(f"{ctx.seat} sizes up {foe.monster}.")


@step("battle.size_up_hoard")
def size_up_hoard(ctx: Ctx, hoard: list[str]) -> None:
    """A step of its own, so that no fight begins by itself once the hoard is known."""
    for treasure in hoard:
        card_kinds.ask(ctx, treasure, *IN_HOARD)
    ctx.cards.show(*hoard)


def fight(ctx: Ctx, rank: int) -> Reply:
    hand = totals.this_turn(ctx)
    sums = hand and _sums(ctx, dungeon.at(ctx, rank), hand)
    if not sums:
        return size_up(ctx, rank)
    dark = f"{sums.attack + sums.penalty} − {sums.penalty} for Darkness = " if sums.penalty else ""
    ctx.note(f"⚔️ Attack {dark}{sums.attack}, against Health {sums.health}.")
    return settle(ctx, rank, sums.won)


@step("battle.settle")
def settle(ctx: Ctx, rank: int, won: bool) -> Reply:
    state, foe = ctx.state, dungeon.at(ctx, rank)
    if not ctx.keeps_board:
        return _win(ctx, ctx.seat, foe) if won else _lose(ctx, ctx.seat, foe)
    xp = card_kinds.ask(ctx, foe.monster, *IN_HALL).number("xp")
    state.turn.fought = True
    ctx.cards.show(foe.monster, *foe.hoard)
    if not won:
        return _lose(ctx, state.seat, foe)
    state.xp[state.seat] += xp
    ctx.note(f"{state.seat} gains {xp} XP, and has {state.xp[state.seat]}.")
    return _win(ctx, state.seat, foe)


def _win(ctx: Ctx, seat: Seat, foe: Rank) -> Reply:
    ctx.note(f"To your discard pile: {listed([foe.monster, *foe.hoard])}.")
    if ctx.keeps_board:
        dungeon.deck(ctx).move_all(foe.place, DISCARD, into=decks.own(ctx, seat))
    else:
        dungeon.deck(ctx).move_all(foe.place, dungeon.CLAIMED)
        if not ctx.state.claims:
            ctx.note("In this game that pile is on your table. /thunderstone claims lists what each player has won.")
    ctx.state.claims.append(Claim(seat, foe.monster, foe.hoard))
    return hall.refill(ctx, f"{seat} beats {foe.monster}")


def _lose(ctx: Ctx, seat: Seat, foe: Rank) -> Reply:
    stays = ctx.setting(AFTER_LOSS) == "stays"
    dungeon.lose_hoard(ctx, foe, monster_to=foe.place if stays else dungeon.UNDER)
    ctx.note(f"It {'stays in the hall' if stays else 'goes under the deck'} (not in this book: {AFTER_LOSS.name}).")
    return hall.refill(ctx, f"{seat} loses to {foe.monster}")


def _sums(ctx: Ctx, foe: Rank, hand: Totals) -> Sums | None:
    """A hoard's traits count as its monster's."""
    monster, hoard = card_kinds.card(ctx, foe.monster), card_kinds.cards(ctx, foe.hoard)
    if card_kinds.missing(monster, IN_HALL) or any(card_kinds.missing(treasure, IN_HOARD) for treasure in hoard):
        return None
    health, darkness = (totals.of(trait, [monster, *hoard]) for trait in ("health", "darkness"))
    penalty = max(dungeon.darkness(ctx, foe) + darkness - hand.light, 0) * ctx.state.light_penalty
    return Sums(hand.attack - penalty, penalty, health)
