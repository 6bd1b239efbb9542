"""Shopping by taps: items, Food and Gear Upgrades, and selling."""

from collections.abc import Iterator

from rollkeep.api import KEEPER, Action, Field, Hero, Question, Refusal, Reply, menu
from rollkeep_plugins.shurax.card_kinds import ITEM
from rollkeep_plugins.shurax.rules.basics.backpacks import is_at_hand
from rollkeep_plugins.shurax.rules.basics.cards import legendary_items
from rollkeep_plugins.shurax.rules.basics.missing import ask_missing
from rollkeep_plugins.shurax.rules.basics.vitals import living
from rollkeep_plugins.shurax.rules.bazaar import buying
from rollkeep_plugins.shurax.rules.combat.start import is_fight_owed
from rollkeep_plugins.shurax.rules.heroes.stats import STAT_OPTIONS, change_rank
from rollkeep_plugins.shurax.rules.world import land
from rollkeep_plugins.shurax.rules.world.picking import pick_hero
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.counters import GOLD

_ANOTHER, _ON_THE_MENU = "Something else", 25


def questions(ctx: Ctx) -> Iterator[Question]:
    """Nobody is waited for, and a market stays open until the party moves on."""
    turn, seats = ctx.state.overland.turn, list(dict.fromkeys(hero.seat for hero in _shoppers(ctx)))
    if ctx.state.pyramid.route:
        is_open = buying.has_merchant(ctx)
    else:
        is_at_market = land.here(ctx) in (*land.CITIES, land.CARAVANSARY)
        is_open = is_at_market or turn.caravan is not None or (ctx.state.turn == 1 and turn.pace is None)
    if not is_open or is_fight_owed(ctx):
        return
    now = {"visiting": turn.visiting}  # So that it is posted on arrival.
    inside = [] if turn.visiting else [seat for seat in seats if seat in turn.shoppers]
    for seat in inside:
        yield Question(shop, "Do you want anything more from the shop?", by=seat, arguments=now, waits=False, fact=True)
    if others := [seat for seat in seats if seat not in inside]:
        prompt = "The shop is open until the party moves on."
        yield Question(shop, prompt, by=others, arguments=now, each=True, waits=False, posted=turn.visiting, fact=True)


@menu("bazaar.shop")
def shop(ctx: Ctx, visiting: bool) -> Iterator[Action]:
    if ctx.party[GOLD]:
        yield Action("Buy an item", _buy_item)
        yield Action("Buy Food", _buy_food)
        yield Action("Gear Upgrade", _buy_gear)
    if any(hero.items for hero in _shoppers(ctx)):
        yield Action("Sell", _sell)


def _customer(ctx: Ctx) -> Hero:
    return pick_hero(ctx, [hero for hero in _shoppers(ctx) if hero.seat == ctx.seat])


def _served(ctx: Ctx, reply: Reply) -> Reply:
    """Keep the shop's buttons under the reply, without repeating the party's move."""
    turn = ctx.state.overland.turn
    if turn.visiting:
        ctx.show_questions()
    elif ctx.seat not in turn.shoppers:
        turn.shoppers.append(ctx.seat)
    return reply


def _shoppers(ctx: Ctx) -> list[Hero]:
    return [hero for hero in living(ctx) if is_at_hand(ctx, hero)]


def _buy_item(ctx: Ctx) -> Reply:
    hero = _customer(ctx)
    gold, city = ctx.party[GOLD] or 0, next((city for city in land.CITIES if city == land.here(ctx)), None)
    options = buying.on_sale(ctx, hero, city) | {_ANOTHER: _ANOTHER}
    item = ctx.choose("item", f"The party has {gold} Gold. What does {hero} buy?", options)
    if item == _ANOTHER:
        boxes = [
            Field("name", "The item", example="Rope"),
            Field(GOLD, "Its price in Gold", low=0, high=999, example="1"),
        ]
        typed = ctx.fill_in("ware", "Name an item that is not listed, or whose price differs here.", "Name it", boxes)
        item, price = typed["name"], typed[GOLD]
        if price > gold:
            raise Refusal(_too_dear(item, price, gold))
    elif (price := buying.price_of(ctx, item)) > gold:  # A refusal would forget the price that was just given.
        return Reply(_too_dear(item, price, gold), private=True)
    fez = buying.may_pilfer(ctx, hero, item) and ctx.confirm("fez", "Spend 4 Energy on the Fez, for a second one?")
    return _served(ctx, buying.purchase(ctx, hero, item, price, fez=fez))


def _buy_food(ctx: Ctx) -> Reply:
    hero = _customer(ctx)
    gold, price = ctx.party[GOLD] or 0, _price_of_food(ctx)
    if price > gold:
        return Reply(_too_dear(buying.RATION, price, gold), private=True)
    most = min(gold // price if price else _ON_THE_MENU, _ON_THE_MENU)
    options = {str(count): f"{count} for {count * price} Gold" for count in range(1, most + 1)}
    count = ctx.ask_all(Question("count", f"The party has {gold} Gold. How much Food?", options, by=ctx.seat))["count"]
    return _served(ctx, buying.purchase(ctx, hero, buying.RATION, price, count=int(count)))


def _price_of_food(ctx: Ctx) -> int:
    """Food has no card to copy. The first purchase keeps its price."""
    if GOLD in ctx.cards.get(ITEM, buying.RATION).fields:
        return buying.price_of(ctx, buying.RATION)
    box = Field(GOLD, "The Gold for 1 Food", low=0, high=999, example="1")
    prompt = "What does Food cost, by the Core rules?"
    return int(ctx.fill_in("food", prompt, "Enter the price", [box], by=KEEPER)[GOLD])


def _buy_gear(ctx: Ctx) -> Reply:
    hero = _customer(ctx)
    gold = ctx.party[GOLD] or 0
    stat = ctx.choose("stat", f"Which of {hero}'s stats gains a rank? It must be one that is sold here.", STAT_OPTIONS)
    prices = [str(price) for price in range(1, min(gold, _ON_THE_MENU) + 1)]
    prompt = f"What does that upgrade cost on {hero}'s card? The party has {gold} Gold."
    price = int(ctx.ask_all(Question("price", prompt, prices, by=KEEPER))["price"])
    ask_missing(ctx, [hero], stat)
    ctx.party.adjust(GOLD, -price)
    change_rank(hero, stat, 1)
    return _served(ctx, Reply(ctx.recap(f"{hero} buys a Gear Upgrade: +1 {stat.title()}.")))


def _sell(ctx: Ctx) -> Reply:
    hero = _customer(ctx)
    if not (items := [item for item in hero.items if item not in legendary_items(ctx)]):
        return Reply(f"{hero} has nothing to sell.", private=True)
    item = ctx.choose("item", f"What does {hero} sell?", items)
    box = Field(GOLD, "The Gold that it fetches", low=0, high=999, example="1")
    prompt = f"What is paid for {item}, by the Core rules?"
    price = ctx.fill_in("price", prompt, "Enter the price", [box], by=KEEPER)[GOLD]
    hero.take(item)
    ctx.party.adjust(GOLD, price)
    return _served(ctx, Reply(ctx.recap(f"{hero} sells {item} for {price} Gold.")))


def _too_dear(item: str, price: int, gold: int) -> str:
    return f"{item} costs {price} Gold, and the party has {gold}."
