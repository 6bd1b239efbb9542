"""Turning hexes over, and taking them off the map."""

from rollkeep.api import Card, Reply, named, step
from rollkeep_plugins.uprising.card_kinds import HEX
from rollkeep_plugins.uprising.rules.basics import mercenaries
from rollkeep_plugins.uprising.rules.on_map import view
from rollkeep_plugins.uprising.rules.on_map.hexes import UNDERNEST, is_explored, sea_towers
from rollkeep_plugins.uprising.rules.on_map.library import HOME, choose_card, rule_text
from rollkeep_plugins.uprising.state import MAX_NAME, Ctx, Hex


def explore(ctx: Ctx, cell: str, faction: str = "") -> None:
    """In a step, find which hex it is. This may roll, so it is the last thing that the step asks."""
    use = "sea tower" if ctx.state.hexes[cell].sea_tower else "regular"

    def fits(card: Card) -> bool:
        return card.fields.get("use", "home" if card.name.endswith(HOME) else "regular") == use

    name = choose_card(ctx, HEX, fits, which=f" at {cell}", asks=("terrain", "haven"))
    ctx.then(reveal, cell=cell, name=name, use=use, faction=faction)


@step("hex.reveal")
def reveal(ctx: Ctx, cell: str, name: str, use: str, faction: str = "") -> Reply | None:
    state = ctx.state
    if cell in state.hexes and is_explored(state, cell):
        return None
    card = ctx.cards.ask(HEX, name, "terrain", "haven")
    ctx.cards.remember(HEX, name, use=use)
    terrain = str(card.fields["terrain"])[:MAX_NAME]
    state.hexes[cell] = Hex(card.name, terrain, card.fields["haven"] == "yes", sea_tower=use == "sea tower")
    no_haven = "" if state.hexes[cell].allows_haven else ", and it allows no Haven"
    ctx.say(ctx.recap(f"{cell} turns out to be {card.name}. Its terrain is {terrain}{no_haven}."))
    has_token = use == "sea tower" and state.rules.mercenaries and not named(cell, state.towers)
    if has_token and mercenaries.deck(ctx).count() and len(state.towers) < mercenaries.MAX_TOWERS:
        mercenaries.open_tower(ctx, cell)
    ctx.play_effect(card=card, hero=faction or ctx.seat, when="explored")
    return Reply(rule_text(card), view.picture(state))


def remove_hex(ctx: Ctx, cell: str) -> None:
    state = ctx.state
    was_tower = state.hexes[cell].sea_tower
    if was_tower and cell in state.towers:
        mercenaries.lose_tower(ctx, cell)
    state.hexes[cell] = Hex(removed=True)
    ctx.changed(f"{cell}: the hex leaves the map")
    if cell == UNDERNEST or (was_tower and UNDERNEST in state.hexes and not sea_towers(state)):
        ctx.note("With Apply an effect, move all who are in the Undernest to an empty, explored Ice Waste.")
