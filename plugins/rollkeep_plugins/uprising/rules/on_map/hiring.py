"""Hiring a Mercenary, and keeping the standees in step with the cards."""

from collections.abc import Iterator

from rollkeep.api import Action, Reply, named
from rollkeep_plugins.uprising.card_kinds import MERCENARY
from rollkeep_plugins.uprising.rules.basics.factions import RESOURCES, any_faction
from rollkeep_plugins.uprising.rules.basics.mercenaries import AT, HIRED, keeper_of, move_card, whereabouts
from rollkeep_plugins.uprising.rules.on_map import library
from rollkeep_plugins.uprising.rules.on_map.pieces import choose_hex, find, hero_of, put, room, sides_at, take_off
from rollkeep_plugins.uprising.state import Ctx, Faction, Piece, State


def actions(ctx: Ctx, faction: Faction) -> Iterator[Action]:
    """Those where its Hero stands and, in the Build phase, those that the Pirates have lost."""
    here = f"{AT}{hero_of(ctx.state, faction).at}"
    for name, place in whereabouts(ctx).items():
        if place == here or (ctx.state.phase == "build" and keeper_of(place) == faction.name):
            card, has_room = ctx.cards.get(MERCENARY, name), _employers(ctx.state, faction, place)
            why_not = library.why_too_dear(faction, card) if has_room else f"No hex has room for {name}."
            yield Action(library.with_price(f"Hire {name}", card), _hire, faction, name, why_not=why_not)


def _employers(state: State, payer: Faction, place: str) -> list[str]:
    factions = [payer] if keeper_of(place) else state.factions
    return [faction.name for faction in factions if faction.kind != "titans" and _sites(state, faction)]


def _sites(state: State, faction: Faction) -> list[str]:
    return [cell for cell in state.hexes if room(state, faction, cell) and not sides_at(state, cell)]


def _hire(ctx: Ctx, payer: Faction, name: str) -> Reply:
    card = library.ask_with_dice(ctx, MERCENARY, name, *RESOURCES)
    if too_dear := library.why_too_dear(payer, card):
        return Reply(too_dear)
    employers = _employers(ctx.state, payer, whereabouts(ctx)[name])
    employer = any_faction(ctx, ctx.choose("employer", f"Who gets {name}?", employers))
    cell = choose_hex(ctx, f"Where does {name} stand?", _sites(ctx.state, employer))
    library.pay_for(ctx, payer, card)
    move_card(ctx, name, f"{HIRED}{employer}")
    put(ctx, Piece("mercenary", cell, employer.name, name))
    return Reply(f"{name} joins {employer}.")


def catch_up(ctx: Ctx) -> None:
    """Follow cards that moved some other way. A new standee goes to its faction's Home Hex."""
    state = ctx.state
    hired = {name: place.removeprefix(HIRED) for name, place in whereabouts(ctx).items() if place.startswith(HIRED)}
    for piece in find(state, "mercenary"):
        if hired.get(piece.name) == piece.owner:
            del hired[piece.name]
        else:
            take_off(ctx, piece)
    for name, owner in hired.items():
        if faction := named(owner, state.factions):
            put(ctx, Piece("mercenary", faction.home, faction.name, name))
