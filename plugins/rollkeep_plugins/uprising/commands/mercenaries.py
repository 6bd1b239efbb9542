"""Entering by hand what happens to Mercenaries."""

from collections.abc import Callable, Mapping
from typing import Annotated

from rollkeep.api import PILE, REMOVED, Option, Refusal, Reply, command, listed, look_up, named
from rollkeep_plugins.uprising.commands.options import Mine, Paid, faction_names, my_faction
from rollkeep_plugins.uprising.rules.basics import mercenaries
from rollkeep_plugins.uprising.rules.basics.factions import any_faction, pay
from rollkeep_plugins.uprising.rules.basics.mercenaries import FOR_HIRE, HIRED, KEPT, move_card, whereabouts
from rollkeep_plugins.uprising.state import MAX_NAME, Ctx, Faction, Side, require_phase, under_way


def _cards_in(*places: str) -> Callable[[Ctx, Mapping[str, str]], list[str]]:
    """Suggests the cards whose place begins in one of these ways."""
    return lambda ctx, _: [card for card, place in whereabouts(ctx).items() if place.startswith(places)]


def _locate(ctx: Ctx, typed: str, what: str, *wanted: str) -> tuple[str, str]:
    under_way(ctx)
    places = whereabouts(ctx)
    card = look_up(typed, places, "a Mercenary")
    if not places[card].startswith(wanted):
        others = listed(_cards_in(*wanted)(ctx, {}), "or")
        where = "in the deck" if places[card] == PILE else places[card]
        raise Refusal(f"{card} is {where}, so it cannot be {what}. {f'Try {others}.' if others else 'None can be.'}")
    return card, places[card]


def _require_owner(ctx: Ctx, place: str) -> Faction | None:
    owner = named(mercenaries.owner_of(place), ctx.state.factions)
    return my_faction(ctx, owner.name) if owner else None


Tower = Annotated[str, Option("Your name for the Sea Tower.", length=MAX_NAME, suggest=lambda ctx, _: ctx.state.towers)]
Drawn = Annotated[str | None, Option("The card, if you drew it yourself.", suggest=_cards_in(PILE))]


@command("uprising mercenary explore", kind="correction")
def explore(ctx: Ctx, tower: Tower, card: Drawn = None) -> Reply:
    """Explore a Sea Tower, and draw the Mercenary who can be hired there."""
    state = under_way(ctx)
    if not state.rules.mercenaries:
        raise Refusal("Sea Towers have no Mercenaries in this game. Pirates find theirs with /uprising mercenary gain.")
    if named(tower, state.towers):
        raise Refusal(f"The Mercenary token of {tower} is gone. If this is another Sea Tower, give it another name.")
    mercenaries.open_tower(ctx, tower, card)
    return Reply("Enter that with /uprising mercenary hire.")


@command("uprising mercenary hire", kind="correction")
def hire(
    ctx: Ctx,
    mercenary: Annotated[str, Option("Who is hired.", suggest=_cards_in(*FOR_HIRE))],
    salt: Paid = None,
    plunder: Paid = None,
    food: Paid = None,
    owner: Annotated[str | None, Option("The faction that gets it, if not the payer.", suggest=faction_names)] = None,
    faction: Mine = None,
) -> Reply:
    """Pay for a Mercenary at a Sea Tower or, as the Pirates, hire a destroyed one again."""
    card, place = _locate(ctx, mercenary, "hired", *FOR_HIRE)
    payer = my_faction(ctx, faction)
    employer = any_faction(ctx, owner) if owner else payer
    mercenaries.check_may_own(employer)
    if keeper := mercenaries.keeper_of(place):
        if {payer.name, employer.name} != {keeper}:
            raise Refusal(f"Only {keeper} can hire {card} again, and only for themselves.")
        require_phase(ctx, "build", "Pirates hire a Mercenary again")
    if (salt, plunder, food) == (None, None, None):
        raise Refusal(f"Give the cost on the card of {card} with salt:, plunder: and food:. If it is free, salt:0.")
    pay(ctx, payer, {"salt": salt, "plunder": plunder, "food": food})
    move_card(ctx, card, f"{HIRED}{employer}")
    advice = "Its standee goes on an explored hex free of enemy Units. Its card is one of the 10 that a hand may hold."
    return Reply(ctx.recap(f"{card} joins {employer}."), advice)


@command("uprising mercenary gain", kind="correction")
def gain(ctx: Ctx, card: Drawn = None, faction: Mine = None) -> Reply:
    """Take a Mercenary straight from the deck, where a card says so."""
    state, gainer = under_way(ctx), my_faction(ctx, faction)
    if not state.rules.mercenaries and gainer.kind != "pirates":
        raise Refusal("In a game without Mercenaries, only the Pirates can gain one.")
    return mercenaries.recruit(ctx, gainer, card)


@command("uprising mercenary destroy", kind="correction")
def destroy(
    ctx: Ctx,
    mercenary: Annotated[str, Option("Who is destroyed.", suggest=_cards_in(HIRED))],
    graveyard: Annotated[Side, "Whose Graveyard it goes to."],
) -> Reply:
    """Put a destroyed Mercenary in a Graveyard, which scores in the Scoring phase."""
    card, place = _locate(ctx, mercenary, "destroyed", HIRED)
    return mercenaries.bury(ctx, card, _require_owner(ctx, place), graveyard)


@command("uprising mercenary discard", kind="correction")
def discard(ctx: Ctx, mercenary: Annotated[str, Option("Who is discarded.", suggest=_cards_in(HIRED, KEPT))]) -> Reply:
    """Discard a Mercenary's card, which takes it out of the game for no VP."""
    card, place = _locate(ctx, mercenary, "discarded", HIRED, KEPT)
    _require_owner(ctx, place)
    move_card(ctx, card, REMOVED)
    return Reply(f"{card} leaves the game.")


@command("uprising mercenary remove-tower", kind="correction")
def remove_tower(ctx: Ctx, tower: Tower) -> Reply:
    """A Sea Tower leaves the game, and its Mercenary token or card goes with it."""
    under_way(ctx)
    return mercenaries.lose_tower(ctx, tower)
