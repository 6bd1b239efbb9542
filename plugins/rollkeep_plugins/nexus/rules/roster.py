"""Keeping in step with the party, whose heroes can fall, leave or change hands through /party too."""

from rollkeep.api import hand
from rollkeep_plugins.nexus.rules import decks, pieces, sides, stack
from rollkeep_plugins.nexus.rules.sides import HEALTH, HeroSide, Side
from rollkeep_plugins.nexus.state import Adventurer, Game


def catch_up(ctx: Game) -> bool:
    """Apply whatever has happened to the heroes, and say whether anything had."""
    present = [hero.record for hero in sides.heroes(ctx)]
    gone = [record for record in ctx.state.heroes if record not in present]
    for record in gone:
        _leave(ctx, record)
    moved = [side for side in (sides.lord(ctx), *sides.heroes(ctx)) if _strays(side)]
    for side in moved:
        _deal_afresh(ctx, side)
    turned = [hero for hero in sides.heroes(ctx) if hero.record.fallen != (hero.sheet[HEALTH] == 0)]
    for hero in turned:
        (_rise if hero.record.fallen else _fall)(ctx, hero)
    return bool(gone or moved or turned)


def _fall(ctx: Game, hero: HeroSide) -> None:
    if ctx.state.turn and ctx.state.turn.of == hero.name:
        stack.resolve(ctx)
    hero.record.fallen = True
    hero.deck.move_all(hero.hand, decks.UNSEEN)
    for piece in pieces.owned(ctx, hero.name, "lasting"):
        pieces.remove(ctx, piece)
    ctx.note(f"{hero} falls: hand and lasting cards are discarded, and passive abilities stop.")


def _rise(ctx: Game, hero: HeroSide) -> None:
    hero.record.fallen = False
    ctx.note(f"{hero} has hit points again, and is back in the fight.")


def _leave(ctx: Game, record: Adventurer) -> None:
    ctx.state.heroes.remove(record)
    ctx.state.charges.pop(record.name, None)
    for piece in [piece for piece in ctx.state.pieces if piece.owner == record.name]:
        pieces.remove(ctx, piece)
    ctx.note(f"{record.name} has left the party, and no longer counts as a Hero in this game.")


def _strays(side: Side) -> list[str]:
    """The hands of this side's deck that some other seat holds."""
    return [place for place in side.deck.places() if place != side.hand and _is_hand(place)]


def _is_hand(place: str) -> bool:
    number = place.rpartition(" ")[2]
    return number.isdecimal() and place == hand(int(number))


def _deal_afresh(ctx: Game, side: Side) -> None:
    """A hand never passes to another seat, or the Blight Lord could read one by taking its Hero over."""
    held = sum(map(side.deck.count, _strays(side)))
    side.deck.reshuffle(*_strays(side))
    ctx.note(f"{side} is now played by {side.seat}, so the old hand is shuffled back unseen and dealt afresh.")
    sides.draw(ctx, side, held)
