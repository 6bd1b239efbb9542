"""A dungeon turn's fight: the hand's Attack, less the penalty for Darkness, against the monster's Health."""

from collections.abc import Iterator
from dataclasses import dataclass

from rollkeep.api import DISCARD, Action, Card, Reply, listed, menu, step, worded
from rollkeep_plugins.thunderstone import card_kinds, card_text
from rollkeep_plugins.thunderstone.card_kinds import IN_HALL, IN_HAND, IN_HOARD
from rollkeep_plugins.thunderstone.card_text import IMMUNE, MAGIC, NEEDS_MAGIC, NO_DARKNESS, PHYSICAL
from rollkeep_plugins.thunderstone.rules import decks, dungeon, hall, totals
from rollkeep_plugins.thunderstone.rules.dungeon import Rank
from rollkeep_plugins.thunderstone.settings import AFTER_LOSS
from rollkeep_plugins.thunderstone.state import Claim, Ctx


@dataclass(frozen=True)
class Sums:
    attack: int
    """After the penalty."""
    penalty: int
    health: int
    lacks_magic: bool

    @property
    def won(self) -> bool:
        return self.attack >= self.health and not self.lacks_magic

    @property
    def caveat(self) -> str:
        return " (Magic Attack is required)" * self.lacks_magic


def may_fight(ctx: Ctx) -> bool:
    return ctx.state.turn.place == "dungeon" and not ctx.state.turn.fought


def fights(ctx: Ctx) -> Iterator[Action]:
    """Each fight with its result, unless a Battle effect comes first. To enter a card spends nothing."""
    for foe in dungeon.hall(ctx) if may_fight(ctx) else ():
        where = f"{foe.monster}, rank {foe.number}"
        if sums := _sums(ctx, foe):
            has_effects = any(card_text.to_play(ctx, card, "battle") for card in _cards(ctx, foe))
            yield Action(f"{'Fight' if has_effects else 'Beat' if sums.won else 'Lose to'} {where}", fight, foe.number)
        elif _is_unknown(_cards(ctx, foe)[0]) or _untyped(ctx, foe):
            yield Action(f"Size up {where}", size_up, foe.number)
        else:
            yield Action(f"Size up the hoard at rank {foe.number}", fight, foe.number)


def prospects(ctx: Ctx) -> str:
    """The sums behind those buttons, which have no room for them."""
    known = {foe.number: _sums(ctx, foe) for foe in dungeon.hall(ctx)}
    each = listed(f"{s.attack} against Health {s.health} at rank {n}{s.caveat}" for n, s in known.items() if s)
    hint = "" if all(known.values()) else " Size a monster up to enter its figures, which spends nothing."
    cards = [*totals.revealed(ctx), *(card for foe in dungeon.hall(ctx) for card in _cards(ctx, foe))]
    if unread := listed(dict.fromkeys(card.name for card in cards if card_text.is_left_out(ctx, card))):
        hint += f" Some text of {unread} is left to you: tap Apply an effect before you fight."
    return f" After Darkness and effects, that is {each}.{hint}" if each else hint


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
    ctx.then(ask_magic, rank=rank)
    return Reply(f"{ctx.seat} sizes up {foe.monster}.")


@step("battle.size_up_hoard")
def size_up_hoard(ctx: Ctx, hoard: list[str]) -> None:
    """A step of its own, so that no fight begins by itself once the hoard is known."""
    for treasure in hoard:
        card_kinds.ask(ctx, treasure, *IN_HOARD)
    card_kinds.work_out(ctx, hoard, *IN_HOARD)
    ctx.cards.show(*hoard)


@step("battle.ask_magic")
def ask_magic(ctx: Ctx, rank: int) -> None:
    names = [name for foe in dungeon.hall(ctx) if foe.number == rank for name in _untyped(ctx, foe)]
    for name in names:
        card_kinds.ask(ctx, name, "magic_attack")
    card_kinds.work_out(ctx, names, "magic_attack")


@step("turn.enter_hand")
def enter_hand(ctx: Ctx) -> None:
    """A card is asked about only once it is face up, since its form names it."""
    held = decks.held(ctx, ctx.state.seat) if ctx.state.turn.place else []
    for name in held:
        card_kinds.ask(ctx, name, *IN_HAND)
    card_kinds.work_out(ctx, held, *(["gold"] if ctx.state.turn.place == "village" else IN_HAND))


def fight(ctx: Ctx, rank: int) -> Reply | None:
    foe = dungeon.at(ctx, rank)
    if not _sums(ctx, foe):
        return size_up(ctx, rank)
    if not any(card_text.to_play(ctx, card, "battle") for card in _cards(ctx, foe)):
        return compare(ctx, rank, foe.monster)
    ctx.say(f"{ctx.seat} fights {foe.monster}.")
    _play(ctx, [foe.monster, *foe.hoard], "battle")
    ctx.then(enter_hand)  # The effects may bring in cards that nobody has entered.
    ctx.then(ask_magic, rank=rank)
    ctx.then(compare, rank=rank, monster=foe.monster)
    return None


@step("battle.compare")
def compare(ctx: Ctx, rank: int, monster: str) -> Reply | None:
    """An effect that was applied by hand may have moved the monster, or decided the fight."""
    found = sorted((foe for foe in dungeon.hall(ctx) if foe.monster == monster), key=lambda foe: foe.number != rank)
    if not (found and may_fight(ctx) and (sums := _sums(ctx, foe := found[0]))):
        return None
    _xp(ctx, foe, sums.won)  # It may ask, which must come before anything is said.
    dark = f", after losing {sums.penalty} to Darkness," if sums.penalty else ""
    ctx.say(f"⚔️ {ctx.state.seat} has Attack {sums.attack}{dark} against Health {sums.health}{sums.caveat}.")
    return settle(ctx, foe.number, sums.won)


@step("battle.settle")
def settle(ctx: Ctx, rank: int, won: bool) -> Reply:
    foe, seat = dungeon.at(ctx, rank), ctx.state.seat if ctx.keeps_board else ctx.seat
    if ctx.keeps_board:
        xp = _xp(ctx, foe, won)
        ctx.state.turn.fought, ctx.state.turn.won = True, won
        ctx.cards.show(foe.monster, *foe.hoard)
        ctx.then(afterwards, monster=foe.monster, hoard=foe.hoard, won=won)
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


@step("battle.afterwards")
def afterwards(ctx: Ctx, monster: str, hoard: list[str], won: bool) -> None:
    _play(ctx, [monster, *hoard], "aftermath")
    _play(ctx, [monster] * won, "spoils")


def _play(ctx: Ctx, names: list[str], heading: str) -> None:
    """Words that are left to the player are shown as they wait."""
    for card in card_kinds.cards(ctx, names):
        clauses = card_text.to_play(ctx, card, heading)
        if read := worded(clause for clause in clauses if clause.verb != "by hand"):
            ctx.say(f"{card.name}'s {heading.title()} effect: {read}")
        if clauses:
            ctx.play_effect(card=card, hero=ctx.state.seat, only=clauses)


def _xp(ctx: Ctx, foe: Rank, won: bool) -> int:
    card = card_kinds.ask(ctx, foe.monster, *IN_HALL, now=["xp"] if won else [])
    return card.number("xp") if won else 0


def _is_unknown(monster: Card) -> bool:
    """Its XP and VP may vary, since they do not count in the fight."""
    return any(name in IN_HOARD or name not in monster.varying for name in card_kinds.missing(monster, IN_HALL))


def _cards(ctx: Ctx, foe: Rank) -> list[Card]:
    """A hoard's traits and effects count as its monster's."""
    return card_kinds.in_play(ctx, [foe.monster, *foe.hoard])


def _hand(ctx: Ctx, foe: Rank) -> totals.Totals | None:
    return totals.this_turn(
        ctx, [each for card in _cards(ctx, foe) for each in card_text.against_the_player(ctx, card)]
    )


def _untyped(ctx: Ctx, foe: Rank) -> list[str]:
    """The cards whose kind of Attack is not known, if that matters against this monster."""
    hand, rules = _hand(ctx, foe), (f"{IMMUNE} {MAGIC}", f"{IMMUNE} {PHYSICAL}", NEEDS_MAGIC)
    return hand.untyped if hand and any(hand.changes[rule] for rule in rules) else []


def _sums(ctx: Ctx, foe: Rank) -> Sums | None:
    cards, hand = _cards(ctx, foe), _hand(ctx, foe)
    if not hand or _is_unknown(cards[0]) or any(card_kinds.missing(c, IN_HOARD) for c in cards) or _untyped(ctx, foe):
        return None
    darkness = max(dungeon.darkness(ctx, foe) + totals.of("darkness", cards) - hand.light, 0)
    penalty = 0 if hand.changes[NO_DARKNESS] else darkness * ctx.state.light_penalty
    health = totals.of("health", cards) + hand.changes["health"]
    return Sums(hand.attack - penalty, penalty, health, lacks_magic=bool(hand.changes[NEEDS_MAGIC]) and hand.magic < 1)
