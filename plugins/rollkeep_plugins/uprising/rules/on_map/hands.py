"""Items, Feats and Quests. The bot holds and shows them, and the players apply their text."""

from rollkeep.api import REMOVED, Action, Field, Reply, step
from rollkeep_plugins.uprising.card_kinds import FEAT, ITEM, QUEST
from rollkeep_plugins.uprising.rules.basics import mercenaries, rolls
from rollkeep_plugins.uprising.rules.basics.action_points import Cost, costs, spend
from rollkeep_plugins.uprising.rules.basics.dice import ask_faces
from rollkeep_plugins.uprising.rules.basics.factions import RESOURCES, any_faction, change
from rollkeep_plugins.uprising.rules.on_map import library
from rollkeep_plugins.uprising.state import Ctx, Faction

HAND_LIMIT = 10


def held(ctx: Ctx, faction: Faction) -> list[str]:
    """All that counts against the hand limit."""
    places = mercenaries.whereabouts(ctx)
    return [*faction.cards, *(name for name, place in places.items() if mercenaries.owner_of(place) == faction.name)]


def gain(ctx: Ctx, faction: Faction, name: str) -> Reply:
    faction.cards.append(name)
    ctx.cards.show(name)
    return Reply(f"{faction} gained {name}.")


def discard(ctx: Ctx, faction: Faction, name: str) -> Reply:
    if name in faction.cards:
        faction.cards.remove(name)
        ctx.cards.show(name)
    else:
        mercenaries.move_card(ctx, name, REMOVED)
    return Reply(f"{faction} discarded {name}.")


@step("hand.trim")
def trim(ctx: Ctx, name: str, faction: str) -> Reply:
    return discard(ctx, any_faction(ctx, faction), name)


def choose_gain(ctx: Ctx, faction: Faction) -> Reply | None:
    may_recruit = faction.kind == "pirates" or (faction.kind == "standard" and ctx.state.rules.mercenaries)
    kinds = [Action("Feat", _gain_feat, faction), Action("Item", _gain_item, faction)]
    if may_recruit and mercenaries.deck(ctx).count():
        kinds.append(Action("Mercenary", _gain_mercenary, faction))
    return ctx.choose_action("kind of card", "What kind of card?", kinds)


def _gain_feat(ctx: Ctx, faction: Faction) -> Reply:
    name = library.choose_card(ctx, FEAT, lambda card: library.belongs_to(card, faction), which=f" for {faction}")
    ctx.cards.remember(FEAT, name, faction=faction.name)
    return gain(ctx, faction, name)


def _gain_item(ctx: Ctx, faction: Faction) -> Reply:
    name = library.choose_card(ctx, ITEM, lambda card: library.belongs_to(card, faction), which=f" for {faction}")
    return gain(ctx, faction, name)


def _gain_mercenary(ctx: Ctx, faction: Faction) -> Reply:
    return Reply(f"{mercenaries.recruit(ctx, faction)} joins {faction}.")


def choose_item(ctx: Ctx, faction: Faction, cost: Cost) -> None:
    # It stays on offer until it is bought.
    name = library.choose_card(ctx, ITEM, which=f" for {faction}", asks=RESOURCES, use_up=False)
    ctx.then(buy_item, faction=faction.name, name=name, ap=None if cost.is_default else cost.ap)


@step("hand.buy_item")
def buy_item(ctx: Ctx, faction: str, name: str, ap: int | None = None) -> Reply:
    buyer, card = any_faction(ctx, faction), ctx.cards.ask(ITEM, name, *RESOURCES)
    cost = costs(ctx, buyer, ap)["Buy an Item"]
    if cost.ap > buyer.ap:
        return Reply(f"{buyer} no longer has the AP to buy {name}.")
    if too_dear := library.why_too_dear(buyer, card):
        return Reply(too_dear)
    prompt = f"Buy {name} for {library.amounts(card)}? {library.rule_text(card)}".strip()
    if not ctx.confirm("buy", prompt, harmless=False):
        return Reply(f"{buyer} left {name} for now.")
    library.pay_for(ctx, buyer, card)
    spend(ctx, buyer, cost)
    ctx.state.drawn.append(name)
    return gain(ctx, buyer, name)


def choose_quest(ctx: Ctx, faction: Faction, cost: Cost) -> Reply:
    # It stays on offer until someone succeeds.
    name = library.choose_card(ctx, QUEST, which=f" for {faction}", asks=["vp"], use_up=False)
    ctx.cards.show(name, kind=QUEST)
    ctx.then(roll_dice)
    ctx.then(end_quest, faction=faction.name, name=name)
    figures = spend(ctx, faction, cost).data
    return Reply(f"{faction}: the Quest is {name}.", data=figures)


@step("hand.roll")
def roll_dice(ctx: Ctx) -> Reply | None:
    box = Field("dice", "Your dice", example="1 red 1 white")
    pool = library.written(
        library.read_dice(ctx, ctx.fill_in("dice", "What do you roll?", "Enter the dice", [box])["dice"])
    )
    if not pool:
        return Reply("No dice are rolled.")
    ask_faces(ctx, pool)
    return rolls.roll(ctx, pool)


@step("hand.end_quest")
def end_quest(ctx: Ctx, faction: str, name: str) -> Reply:
    if ctx.choose("outcome", f"By its card, how does {name} end?", ["Success", "Failure"]) == "Failure":
        return Reply(f"{faction} failed at {name}.")
    change(ctx, any_faction(ctx, faction), vp=ctx.cards.ask(QUEST, name, "vp").number("vp"))
    ctx.state.drawn.append(name)
    return Reply(f"{faction} succeeded at {name}.")
