"""Factions that join before the game, and those that leave it with a retired seat."""

from typing import cast

from rollkeep.api import REMOVED, Action, Refusal, Reply, Seat, listed, named, step
from rollkeep_plugins.uprising.card_kinds import FACTION, HEX
from rollkeep_plugins.uprising.rules.basics import banes, mercenaries
from rollkeep_plugins.uprising.rules.basics.chapters import strike_off
from rollkeep_plugins.uprising.rules.basics.factions import faction_facts
from rollkeep_plugins.uprising.rules.on_map import actions, hands, view
from rollkeep_plugins.uprising.rules.on_map.library import HOME, HOME_FIELDS, ask_name
from rollkeep_plugins.uprising.state import ENEMIES, IN_PLAY, MAX_FACTIONS, MAX_NAME, Ctx, Faction, Kind, State

ANOTHER, MOST_OFFERED = "Another faction", 24


@step("lobby.join")
def join(ctx: Ctx) -> None:
    """In a new lobby, the first to join clears away the last game."""
    if ctx.in_lobby:
        others = [faction for faction in ctx.state.gathered if faction.seat != ctx.seat]
        ctx.state = State("setup", factions=others)
    ctx.then(first_faction)


@step("lobby.first_faction")
def first_faction(ctx: Ctx, with_home: bool = False) -> Reply | None:
    """Whoever leaves meanwhile holds nobody up. If they come back, `questions` offers a faction again."""
    state = ctx.state
    has_one = any(faction.seat == ctx.seat for faction in state.factions)  # By /uprising join.
    if has_one or ctx.seat not in ctx.players or state.phase != "setup" or len(state.factions) >= MAX_FACTIONS:
        return None
    return add_faction(ctx, "", with_home)


@step("lobby.add_faction")
def add_faction(ctx: Ctx, _: str, with_home: bool = False) -> Reply:
    taken, known = [*ctx.state.names, ENEMIES], ctx.cards.names(FACTION)
    free = [name for name in known if not named(name, [*taken, ANOTHER]) and len(name) <= MAX_NAME]
    says = {ANOTHER: f"{ANOTHER} will join, played by {ctx.seat}.", "": f"{ctx.seat} will play {{}}."}
    name = ctx.choose("faction", "Which faction do you play?", [*free[:MOST_OFFERED], ANOTHER], says=says)
    if name == ANOTHER:
        example = next(name for n in range(1, len(taken) + 1) if not named(name := f"Faction {n}", taken))
        name, _form = ask_name(ctx, "faction", example, by=[ctx.seat])
    card = ctx.cards.get(FACTION, name)
    kind = cast(Kind, card.fields.get("rules", kind_of(name)))
    threat = ctx.cards.ask(FACTION, name, "threat").number("threat") if kind == "titans" else None
    if with_home and not named(name, taken):  # Only in a lobby that 0.2.0 saved, where this form may be open.
        ctx.cards.ask(HEX, f"{card.name}{HOME}", *HOME_FIELDS)
    ctx.cards.remember(FACTION, name, rules=kind)
    return seat_faction(ctx, card.name, threat, kind)


def seat_faction(ctx: Ctx, name: str, threat: int | None, kind: Kind) -> Reply:
    state = ctx.state
    if len(state.factions) >= MAX_FACTIONS:
        raise Refusal(f"A game has at most {MAX_FACTIONS} factions. One must go first, with /uprising leave.")
    if named(name, [*state.names, ENEMIES]):
        raise Refusal(f"The name {name} is taken. Choose another.")
    joined = Faction(name, ctx.seat, kind, threat=threat or 0, ships=int(kind == "pirates"))
    state.rules.supply(joined)
    state.factions.append(joined)
    rules = "" if kind_of(name) == kind else f", under the {kind.title()}' rules"
    rows = [row for row in ctx.table("faction").rows if row.data["kind"] == kind]
    notes = [row.note if ctx.keeps_board else f"{row.note} {row.data.get('advice', '')}".strip() for row in rows]
    return Reply(f"{ctx.seat} plays {name}{rules}.", faction_facts(joined), *notes)


def kind_of(name: str) -> Kind:
    return "titans" if "titan" in name.casefold() else "pirates" if "pirate" in name.casefold() else "standard"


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
    for planned in (actions.sail, hands.buy_item, hands.end_quest):
        if ctx.running(planned, faction=faction.name):
            ctx.stop(planned)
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
