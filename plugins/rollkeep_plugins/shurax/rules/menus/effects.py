"""What Apply an effect has beside the core's verbs."""

from collections.abc import Iterator

from rollkeep.api import Action, Refusal, Reply, menu, named
from rollkeep_plugins.shurax.card_kinds import ITEM
from rollkeep_plugins.shurax.rules.basics.cards import can_gain, unique_cards
from rollkeep_plugins.shurax.rules.basics.loot import take
from rollkeep_plugins.shurax.rules.basics.stat_tests import chances
from rollkeep_plugins.shurax.rules.basics.vitals import living
from rollkeep_plugins.shurax.rules.bazaar.buying import RATION
from rollkeep_plugins.shurax.rules.heroes.rolls import roll_tests
from rollkeep_plugins.shurax.rules.heroes.stats import STAT_OPTIONS
from rollkeep_plugins.shurax.rules.ravager.effects import card_effects
from rollkeep_plugins.shurax.rules.world import land
from rollkeep_plugins.shurax.rules.world.calling import require_heroes_side
from rollkeep_plugins.shurax.rules.world.picking import pick_hero, pick_heroes, pick_hex, pick_name
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.counters import STATS

_MODIFIERS = {"0": "No modifier", **{str(by): f"{by:+}" for by in (-1, -2, -3, 1, 2, 3)}}
_SIZES = {"+": "Size Matters (+)", "-": "Size Matters (−)"}


def more_effects(ctx: Ctx) -> Iterator[Action]:
    if living(ctx):
        yield Action("Test with a modifier", _test)
        yield Action("Gain an item or card", _gain_item)
    if may_move(ctx):
        yield Action("Move the party", party_moves, prompt="How does the party move?")
    if ctx.state.ravager.playing and ctx.seat == ctx.state.ravager.seat:
        yield from card_effects(ctx)


def may_move(ctx: Ctx) -> bool:
    return land.has_map(ctx) and not (ctx.state.pyramid.route or ctx.state.bosses.captive)


def _test(ctx: Ctx) -> None:
    heroes = pick_heroes(ctx)
    prompt = "Which stat is tested?" + (
        " A percentage is the chance that at least one hero passes." if heroes[1:] else ""
    )
    stat = ctx.choose("stat", prompt, STAT_OPTIONS, chances=chances(ctx, {stat: (heroes, stat) for stat in STATS}))
    how = ctx.choose("modifier", "Is anything added to the die? A bonus is negative.", _MODIFIERS | _SIZES)
    size = how if how in _SIZES else None
    ctx.then(roll_tests, heroes=heroes, stat=stat, modifier=0 if size else int(how), size=size)


def _gain_item(ctx: Ctx) -> Reply:
    unique = unique_cards(ctx)
    items = [name for name in ctx.cards.names(ITEM) if name not in (*unique, RATION)]
    offered = [*(card for card in unique if can_gain(ctx, card)), *items]
    name = pick_name(ctx, "item", "Which item or card is gained?", offered, "Another item", "Rope")
    mine = [hero for hero in living(ctx) if hero.seat == ctx.seat]
    hero, name = pick_hero(ctx, mine) if mine else None, named(name, [*unique, *items]) or name
    if name in unique and not can_gain(ctx, name):
        raise Refusal(f"{name} is owned already, or out of play.")
    return take(ctx, name, hero)


@menu("effect.move")
def party_moves(ctx: Ctx) -> Iterator[Action]:
    yield Action("Wander", _stray, False)
    yield Action("Roam", _stray, True)
    yield Action("To a hex", _move_party)


def _stray(ctx: Ctx, roams: bool) -> Reply:
    require_heroes_side(ctx, f"make the party {'Roam' if roams else 'Wander'}")
    return Reply(land.stray(ctx, roams=roams))


def _move_party(ctx: Ctx) -> Reply:
    cell = pick_hex(ctx, "Where is the party moved to?")
    require_heroes_side(ctx, f"move the party to {cell}")
    land.put_party(ctx, cell)
    return Reply(ctx.recap(f"The party is now at {land.describe(ctx, cell)}."))
