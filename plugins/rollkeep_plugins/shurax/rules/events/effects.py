"""The plain effects that a card's text may have."""

from collections.abc import Iterator
from typing import get_args

from rollkeep.api import Action, Hero, Refusal, Reply, listed, menu, named, step
from rollkeep_plugins.shurax.card_kinds import ITEM
from rollkeep_plugins.shurax.rules.basics import vitals
from rollkeep_plugins.shurax.rules.basics.cards import can_gain, unique_cards
from rollkeep_plugins.shurax.rules.basics.loot import Kind, roll_loot, take
from rollkeep_plugins.shurax.rules.basics.missing import ask_missing
from rollkeep_plugins.shurax.rules.basics.stat_tests import chances
from rollkeep_plugins.shurax.rules.bazaar.buying import RATION
from rollkeep_plugins.shurax.rules.heroes.rolls import roll_tests
from rollkeep_plugins.shurax.rules.heroes.stats import STAT_OPTIONS, change_rank
from rollkeep_plugins.shurax.rules.world import land
from rollkeep_plugins.shurax.rules.world.calling import is_rival, require_heroes_side
from rollkeep_plugins.shurax.rules.world.picking import amounts, pick_hero, pick_heroes, pick_hex, pick_name
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.counters import CRYSTALS, FOOD, GOLD, PLATINUM, STATS, VITALS

_PURSE = {"gold": GOLD, "food": FOOD, "platinum": PLATINUM, "crystals": CRYSTALS}
_MODIFIERS = {"0": "No modifier", **{str(by): f"{by:+}" for by in (-1, -2, -3, 1, 2, 3)}}
_SIZES = {"+": "Size Matters (+)", "-": "Size Matters (−)"}


@menu("effect.pick")
def effects(ctx: Ctx) -> Iterator[Action]:
    yield Action("Gold, Food, Platinum", _change_purse)
    if vitals.living(ctx):
        yield Action("Damage", _hurt)
        yield Action("Heal or Raise", _heal)
        yield Action("Stat Test", _test)
        yield Action("Ranks", _change_ranks)
        yield Action("Roll for loot", _loot)
        yield Action("Gain an item or card", _gain_item)
    if land.has_map(ctx) and not (ctx.state.pyramid.route or ctx.state.bosses.captive):
        yield Action("Move the party", party_moves, prompt="How does the party move?")


APPLY_AN_EFFECT = Action("Apply an effect", effects, prompt="What does the card or rule do?")


def _change_purse(ctx: Ctx) -> Reply:
    labels = {name: counter.title() for name, counter in _PURSE.items()}
    changes = amounts(ctx, "What does the party gain? Give a loss as -3.", labels, low=-999)
    require_heroes_side(ctx, "change the party's supplies")
    moved = {counter: ctx.party.adjust(counter, changes[name]) for name, counter in _PURSE.items()}
    news = listed(f"{'gains' if by > 0 else 'loses'} {abs(by)} {name.title()}" for name, by in moved.items() if by)
    return Reply(f"The party {news or 'gains and loses nothing'}.")


def _hurt(ctx: Ctx) -> None:
    heroes = pick_heroes(ctx)
    labels = {"health": "Health damage", "energy": "Energy damage", "drain": "Energy Drain"}
    harm = amounts(ctx, "How much damage is dealt?", labels | {"nonlethal": "Nonlethal Health damage"})
    ctx.then(suffer, heroes=heroes, harm=harm, is_dealt=_is_a_cards(ctx))


def _is_a_cards(ctx: Ctx) -> bool:
    """What the card in play deals out needs no consent, unless the heroes' rival reads it out."""
    return ctx.state.overland.turn.card is not None and not is_rival(ctx)


@step("effect.suffer")
def suffer(ctx: Ctx, heroes: list[Hero], harm: dict[str, int], is_dealt: bool = False) -> Reply:
    names = {"health": "Health damage", "energy": "Energy damage", "drain": "Drain", "nonlethal": "Nonlethal damage"}
    what = listed(f"{harm[key]} {name}" for key, name in names.items() if harm[key])
    heroes = [] if not what else heroes if is_dealt else ctx.consenting(heroes, f"suffer {what}")
    for hero in heroes:
        vitals.damage(ctx, hero, "energy", harm["energy"])
        vitals.damage(ctx, hero, "health", harm["nonlethal"], nonlethal=True)
        vitals.drain(ctx, hero, harm["drain"])
        vitals.damage(ctx, hero, "health", harm["health"])
    return Reply(f"That deals {what} to {listed(heroes)}." if heroes else "Nobody is hurt.")


def _heal(ctx: Ctx) -> Reply:
    heroes = pick_heroes(ctx)
    labels = {f"{how}_{vital}": f"{how.title()} {vital.title()}" for how in ("heal", "raise") for vital in VITALS}
    given = amounts(ctx, "How much is restored? A Raise may pass the maximum, until the Game Turn ends.", labels)
    for hero in heroes:
        for vital in VITALS:
            vitals.heal(ctx, hero, vital, given[f"heal_{vital}"])
            vitals.raise_vital(ctx, hero, vital, given[f"raise_{vital}"])
    return Reply(f"That restores the Vitals of {listed(heroes)}.")


def _test(ctx: Ctx) -> None:
    heroes = pick_heroes(ctx)
    prompt = "Which stat is tested?" + (
        " A percentage is the chance that at least one hero passes." if heroes[1:] else ""
    )
    stat = ctx.choose("stat", prompt, STAT_OPTIONS, chances=chances(ctx, {stat: (heroes, stat) for stat in STATS}))
    how = ctx.choose("modifier", "Is anything added to the die? A bonus is negative.", _MODIFIERS | _SIZES)
    size = how if how in _SIZES else None
    ctx.then(roll_tests, heroes=heroes, stat=stat, modifier=0 if size else int(how), size=size)


def _change_ranks(ctx: Ctx) -> None:
    heroes = pick_heroes(ctx)
    stat = ctx.choose("stat", "Which stat changes, as by a Power Up?", STAT_OPTIONS)
    by = ctx.choose("ranks", "By how many ranks?", [f"{by:+}" for by in (1, 2, 3, 4, 5, 6, -1, -2, -3)])
    ctx.then(gain_ranks, heroes=heroes, stat=stat, by=int(by), is_dealt=_is_a_cards(ctx))


@step("effect.ranks")
def gain_ranks(ctx: Ctx, heroes: list[Hero], stat: str, by: int, is_dealt: bool = False) -> Reply:
    if by < 0 and not is_dealt:
        heroes = ctx.consenting(heroes, f"lose {-by} {stat.title()} for good")
    ask_missing(ctx, heroes, stat)
    for hero in heroes:
        change_rank(hero, stat, by)
    return Reply(f"That gives {listed(heroes) or 'nobody'} {by:+} {stat.title()}.")


def _loot(ctx: Ctx) -> Reply:
    """For one's own hero, since an item may bring a curse."""
    kind = ctx.choose("table", "Which loot table do you roll on?", {str(kind): kind.title() for kind in get_args(Kind)})
    return roll_loot(ctx, kind, _own_hero(ctx))


def _gain_item(ctx: Ctx) -> Reply:
    unique = unique_cards(ctx)
    items = [name for name in ctx.cards.names(ITEM) if name not in (*unique, RATION)]
    offered = [*(card for card in unique if can_gain(ctx, card)), *items]
    name = pick_name(ctx, "item", "Which item or card is gained?", offered, "Another item", "Rope")
    hero, name = _own_hero(ctx), named(name, [*unique, *items]) or name
    if name in unique and not can_gain(ctx, name):
        raise Refusal(f"{name} is owned already, or out of play.")
    return take(ctx, name, hero)


def _own_hero(ctx: Ctx) -> Hero | None:
    mine = [hero for hero in vitals.living(ctx) if hero.seat == ctx.seat]
    return pick_hero(ctx, mine) if mine else None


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
