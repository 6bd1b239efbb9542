"""Playing on without a seat: its factions leave the game."""

from rollkeep.api import REMOVED, Action, Reply, Seat, listed
from rollkeep_plugins.uprising.rules.basics import banes, mercenaries
from rollkeep_plugins.uprising.rules.basics.chapters import strike_off
from rollkeep_plugins.uprising.rules.on_map import hands, pirates, view
from rollkeep_plugins.uprising.state import IN_PLAY, Ctx, Faction


def retire(ctx: Ctx, seat: Seat) -> Action:
    state = ctx.state
    leaving = [faction for faction in state.factions if faction.seat == seat]
    label = f"The game loses {listed(leaving)}, with all pieces, cards and VP." if leaving else "No faction is lost."
    why_not = "No other faction is left to play." if state.phase in IN_PLAY and leaving == state.factions else ""
    return Action(label, _withdraw, seat, why_not="The game is over." if state.phase == "over" else why_not)


def _withdraw(ctx: Ctx, seat: Seat) -> Reply:
    state = ctx.state
    leaving = [faction for faction in state.factions if faction.seat == seat]
    state.rolls = [roll for roll in state.rolls if roll.seat != seat]
    for faction in leaving:
        _remove(ctx, faction)
    if not leaving:
        return Reply("")
    names, news = list(map(str, leaving)), f"{listed(leaving)} left the game."
    if set(names) & set(state.owing):
        return strike_off(ctx, names, news)
    return Reply(news, *view.pictures(state))


def _remove(ctx: Ctx, faction: Faction) -> None:
    state = ctx.state
    for step in (pirates.sail, hands.buy_item, hands.end_quest):
        if ctx.running(step, faction=faction.name):
            ctx.stop(step)
    for bane in banes.banes_of(ctx, faction):
        banes.move_bane(ctx, bane, REMOVED)
    for card, place in mercenaries.whereabouts(ctx).items():
        if mercenaries.owner_of(place) == faction.name:
            # One that lies in a Graveyard has yet to score there.
            grave = (each for each in mercenaries.GRAVEYARDS.values() if place.startswith(each))
            mercenaries.move_card(ctx, card, next(grave, REMOVED))
    if state.battle and state.battle.faction == faction.name:
        state.battle = None
    state.pieces = [piece for piece in state.pieces if piece.owner != faction.name]
    state.factions.remove(faction)
