"""In a plain game a player needs no hero. Their sheet goes by their seat, so that erasing them erases its name."""

from rollkeep.engine.transaction import Transaction
from rollkeep.model.names import fold, named
from rollkeep.model.party import MAX_HEROES, Hero
from rollkeep.model.values import Seat


def without_a_sheet(tx: Transaction) -> list[Seat]:
    seats = tx.campaign.players if tx.is_plain else []
    return [seat for seat in seats if all(hero.seat != seat for hero in tx.party.heroes)]


def give_sheets(tx: Transaction) -> None:
    """Everyone's at once, since "each player" in an effect means those who have one."""
    for seat in without_a_sheet(tx)[: MAX_HEROES - len(tx.party.heroes)]:
        tx.party.add_hero(str(seat), seat)


def hero_called(tx: Transaction, typed: str) -> Hero:
    """A hero, or the sheet of the player of this name. Changing that is what first makes it."""
    if not named(typed, tx.party.heroes) and tx.event.command != "party show":
        names = (tx.campaign.name_of(seat) for seat in without_a_sheet(tx))
        if fold(typed) in map(fold, names):
            give_sheets(tx)
    return tx.party.hero(typed)
