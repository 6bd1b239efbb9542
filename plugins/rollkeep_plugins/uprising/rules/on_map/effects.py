"""The menu of plain effects, for all that a card or a core rule does and the bot cannot know."""

from collections.abc import Callable, Iterator

from rollkeep.api import PILE, REMOVED, Action, Field, Question, Refusal, Reply, counted, listed, look_up, menu
from rollkeep_plugins.uprising.rules.basics import banes, enemies, factions
from rollkeep_plugins.uprising.rules.basics.factions import RESOURCES, any_faction, change, my_factions
from rollkeep_plugins.uprising.rules.on_map import hands, placing, rearranging, view
from rollkeep_plugins.uprising.rules.on_map.battles import change_titan
from rollkeep_plugins.uprising.rules.on_map.pieces import choose_hex
from rollkeep_plugins.uprising.state import MAX_FIGURE, MAX_THREAT, SIDES, Ctx, Enemy, Faction, Named, Side


@menu("effect.apply")
def any_time(_: Ctx) -> Iterator[Action]:
    yield Action("Apply an effect", card_effects, prompt=CARD_EFFECT.prompt)


@menu("effect.choose")
def card_effects(ctx: Ctx) -> Iterator[Action]:
    """They differ by player, which a sub-menu may."""
    state = ctx.state
    yield Action("Resources, VP or AP", _figures)
    yield Action("Enemy VP", _enemy_points)
    yield _effect("Threat", change_threat, _threatening(ctx))
    yield Action("Place pieces", rearranging.place)
    yield _effect("Move pieces", rearranging.shift, rearranging.movable(ctx))
    yield _effect("Remove pieces", rearranging.remove, rearranging.removable(ctx))
    yield from placing.new_enemies(state)
    yield _effect("Move or activate an enemy", _direct_enemy, state.enemies)
    yield Action("A piece cannot be placed", _blocked)
    yield _effect("Explore a hex", rearranging.explore, rearranging.unexplored(ctx))
    yield _effect("Remove a hex", rearranging.remove_hex, rearranging.removable_hexes(ctx))
    yield _effect("Open the Undernest", rearranging.open_undernest, rearranging.may_open_undernest(ctx))
    yield _effect("Gain a card", hands.choose_gain, my_factions(ctx))
    yield Action("Read a card", _read)
    yield _effect("Discard a card", _discard, _with_cards(ctx))
    yield Action("Æther", _aether_moves, prompt="Which token moves?")
    yield Action("Banes", _bane_moves, prompt="Which Bane is drawn or moved?")
    yield Action("Roll dice", hands.roll_dice)


def _effect(label: str, apply: Callable[[Ctx], Reply | None], things: object) -> Action:
    return Action(label, apply, why_not="" if things else "Nothing in play can take that effect.")


def _change(name: str, text: str, example: int = 0) -> Field:
    return Field(name, f"{text} gained (negative for a loss)", required=False, low=-99, high=99, example=str(example))


def _figures(ctx: Ctx) -> Reply:
    faction = any_faction(ctx, ctx.choose("faction", "For which faction?", map(str, ctx.state.factions)))
    boxes = [_change(figure, factions.label(figure), int(figure == "salt")) for figure in (*RESOURCES, "vp", "ap")]
    form = ctx.fill_in("figures", f"What changes for {faction}?", "Enter the changes", boxes)
    amounts = {figure: by or 0 for figure, by in form.items()}
    if min(amounts.values()) < 0 and faction not in my_factions(ctx):
        raise Refusal(f"Only {faction.seat} can enter a loss for {faction}.")
    change(ctx, faction, **amounts)
    return Reply(f"The figures of {faction} changed.")


def _enemy_points(ctx: Ctx) -> Reply:
    boxes = [_change(side, f"{side.title()} VP", 1) for side in SIDES]
    form = ctx.fill_in("enemy points", "What changes for the enemies?", "Enter the changes", boxes)
    for side in SIDES:
        factions.score_side(ctx, side, form[side] or 0)
    return Reply("The enemies' VP changed.")


def _threatening(ctx: Ctx) -> list[Enemy | Faction]:
    return [*(faction for faction in my_factions(ctx) if faction.kind == "titans"), *ctx.state.enemies]


def change_threat(ctx: Ctx) -> None:
    things = {str(each): each for each in _threatening(ctx)[:25]}
    names = ctx.choose("whose Threat", "Whose Threat changes?", list(things), picks=(1, len(things)))
    box = Field("by", "Threat gained (negative for damage)", low=-MAX_THREAT, high=MAX_THREAT, example="1")
    by = ctx.fill_in("threat", f"By how much, for {listed(names)}?", "Enter the change", [box])["by"]
    ctx.say(f"The Threat of {listed(names)} changes by {by:+}.")
    for each in map(things.__getitem__, names):
        if isinstance(each, Faction):
            change_titan(ctx, each, by)
        else:
            ctx.say(enemies.change_threat(ctx, each, by).headline)


def _direct_enemy(ctx: Ctx) -> Reply | None:
    enemy = look_up(ctx.choose("enemy", "Which enemy?", map(str, ctx.state.enemies)), ctx.state.enemies, "an enemy")
    ways = [Action("Move it", _move_enemy, enemy), Action("Add an Activation Token", _add_tokens, enemy, 1)]
    if enemy.activations:
        ways.append(Action("Take a token away", _add_tokens, enemy, -1))
    if enemy.side == "empire":
        ways.append(Action("Change its Target", placing.choose_target, enemy.name))
    return ctx.choose_action("way", f"What happens to {enemy}?", ways)


def _move_enemy(ctx: Ctx, enemy: Enemy) -> Reply:
    enemy.at = choose_hex(ctx, f"Where does {enemy} go?", ctx.state.hexes)
    return Reply(f"{enemy} moves to {enemy.at}.", view.picture(ctx.state))


def _add_tokens(_: Ctx, enemy: Enemy, by: int) -> Reply:
    enemy.activations = min(enemy.activations + by, MAX_FIGURE)
    return Reply(f"{enemy} has {counted(enemy.activations, 'Activation Token')}.")


def _blocked(ctx: Ctx) -> Reply:
    pieces = {piece: piece.title() for piece in enemies.SIDE_OF}
    return enemies.blocked(ctx, ctx.choose("blocked", "What cannot be placed?", pieces))


@menu("effect.aether")
def _aether_moves(ctx: Ctx) -> Iterator[Action]:
    druids = ctx.state.druids
    yield from (Action(f"Add to {druid}", factions.move_aether, druid.name, 1) for druid in druids if ctx.state.bag)
    yield from (Action(f"Take from {druid}", factions.move_aether, druid.name, -1) for druid in druids if druid.aether)


@menu("effect.banes")
def _bane_moves(ctx: Ctx) -> Iterator[Action]:
    places, tokens = {banes.place_of(holder) for holder in _bane_holders(ctx)}, banes.all_banes(ctx)
    for bag, side in banes.BAGS.items():
        if places and any(bane.side == side and bane.place in (PILE, REMOVED) for bane in tokens):
            yield Action(f"Draw from the {bag.title()} bag", _draw_bane, side)
    yield from (Action(bane.in_full, _move_bane, bane, bane.place) for bane in tokens if bane.place in places)


def _bane_holders(ctx: Ctx) -> list[Named]:
    return [*ctx.state.enemies, *my_factions(ctx)]


def _draw_bane(ctx: Ctx, side: Side) -> Reply:
    holders = {holder.name: holder for holder in _bane_holders(ctx)}
    return banes.draw_for(ctx, holders[ctx.choose("holder", "Who gets it?", list(holders))], side)


def _move_bane(ctx: Ctx, bane: banes.Bane, _place: str) -> Reply | None:
    """Its place tells it from a copy."""
    ways = [Action(holder.name, banes.give_bane, bane, holder) for holder in _bane_holders(ctx)]
    return ctx.choose_action("holder", "Who gets it?", [*ways, Action("Out of the game", banes.give_bane, bane, None)])


def _with_cards(ctx: Ctx) -> list[Faction]:
    return [faction for faction in my_factions(ctx) if hands.held(ctx, faction)]


def _discard(ctx: Ctx) -> Reply:
    faction = factions.choose_mine(ctx, _with_cards(ctx))
    name = ctx.ask_all(Question("card", "Which card do you discard?", hands.held(ctx, faction), by=ctx.seat))["card"]
    return hands.discard(ctx, name, faction.name)


def _in_play(ctx: Ctx) -> list[str]:
    state = ctx.state
    names = [name for faction in my_factions(ctx) for name in hands.held(ctx, faction)]
    names += [str(each) for each in (*state.enemies, *state.druids)] + [piece.name for piece in state.pieces]
    names += [bane.name for bane in banes.all_banes(ctx) if bane.place not in (PILE, REMOVED)]
    names += [tile.card for tile in state.hexes.values()]
    return list(filter(None, dict.fromkeys(names)))


def _read(ctx: Ctx) -> Reply:
    name = ctx.choose("read", "Which card do you want to read?", _in_play(ctx))
    ctx.cards.show(name, to=ctx.seat)
    return Reply(f"This is all that the library has on {name}.", private=True)


CARD_EFFECT = Action("Card effect", card_effects, prompt="What does the card or rule do?")
