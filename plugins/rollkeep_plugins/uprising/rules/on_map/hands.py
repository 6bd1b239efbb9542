"""Items, Feats and Quests. The bot holds them, and plays one when its faction uses it."""

from rollkeep.api import REMOVED, Action, CardKind, Question, Reply, step
from rollkeep_plugins.uprising.card_kinds import FEAT, ITEM, QUEST
from rollkeep_plugins.uprising.rules.basics import factions, mercenaries, rolls
from rollkeep_plugins.uprising.rules.basics.card_text import held_card, play_reward
from rollkeep_plugins.uprising.rules.basics.dice import ask_faces
from rollkeep_plugins.uprising.rules.basics.factions import RESOURCES, Cost, any_faction, change, pay, spend
from rollkeep_plugins.uprising.rules.on_map import library
from rollkeep_plugins.uprising.state import Ctx, Faction

HAND_LIMIT = 10


def held(ctx: Ctx, faction: Faction) -> list[str]:
    """All that counts against the hand limit."""
    places = mercenaries.whereabouts(ctx)
    return [*faction.cards, *(name for name, place in places.items() if mercenaries.owner_of(place) == faction.name)]


@step("hand.trim")
def discard(ctx: Ctx, name: str, faction: str) -> Reply:
    if name in (cards := any_faction(ctx, faction).cards):
        cards.remove(name)
        ctx.cards.show(name)
    else:
        mercenaries.move_card(ctx, name, REMOVED)
    return Reply(ctx.recap(f"{faction} discarded {name}."))


def use_card(ctx: Ctx) -> Reply:
    """Even a lone card is asked for, since using it may spend something."""
    faction = factions.choose_mine(ctx, [each for each in factions.my_factions(ctx) if each.cards])
    name = ctx.ask_all(Question("card", "Which card do you use?", faction.cards, by=ctx.seat))["card"]
    ctx.cards.show(name)
    ctx.play_effect(card=held_card(ctx, name), hero=faction)
    return Reply(ctx.recap(f"{faction} used {name}."))


def choose_gain(ctx: Ctx) -> Reply | None:
    faction = factions.choose_mine(ctx, factions.my_factions(ctx))
    may_recruit = faction.kind == "pirates" or (faction.kind == "standard" and ctx.state.rules.mercenaries)
    kinds = [Action(kind.name.title(), _gain, faction, kind) for kind in (FEAT, ITEM)]
    if may_recruit and mercenaries.deck(ctx).count():
        kinds.append(Action("Mercenary", mercenaries.recruit, faction))
    return ctx.choose_action("kind of card", "What kind of card do you gain?", kinds)


def _gain(ctx: Ctx, faction: Faction, kind: CardKind) -> Reply:
    name = library.choose_card(ctx, kind, lambda card: library.belongs_to(card, faction), which=f" for {faction}")
    if kind is FEAT:
        ctx.cards.remember(FEAT, name, faction=faction.name)
    _take(ctx, faction, name)
    return Reply(ctx.recap(f"{faction} gained {name}."))


def _take(ctx: Ctx, faction: Faction, name: str) -> None:
    faction.cards.append(name)
    ctx.cards.show(name)
    ctx.play_effect(card=held_card(ctx, name), hero=faction, when="immediate")


def choose_item(ctx: Ctx, faction: Faction, cost: Cost) -> Reply:
    # It stays on offer until it is bought.
    name = library.choose_card(ctx, ITEM, which=f" for {faction}", asks=RESOURCES, use_up=False)
    ctx.then(buy_item, faction=faction.name, name=name, ap=None if cost.is_default else cost.ap)
    return Reply(f"{name} is on offer to {faction}.")


@step("hand.buy_item")
def buy_item(ctx: Ctx, faction: str, name: str, ap: int | None = None) -> Reply:
    buyer, card = any_faction(ctx, faction), ctx.cards.ask(ITEM, name, *RESOURCES)
    cost = factions.costs(ctx, buyer, ap)["Buy an Item"]
    if cost.ap > buyer.ap:
        return Reply(f"{buyer} can no longer pay the AP for {name}.")
    if too_dear := library.why_too_dear(buyer, card):
        return Reply(too_dear)
    prompt = f"Buy {name} for {factions.amounts(card.fields)}? {library.rule_text(card)}".strip()
    if not ctx.confirm("buy", prompt, harmless=False):
        return Reply(f"{buyer} did not buy {name}.")
    pay(ctx, buyer, card.fields)
    ctx.state.drawn.append(name)
    _take(ctx, buyer, name)
    return spend(ctx, buyer, cost, f" {name}")


def choose_quest(ctx: Ctx, faction: Faction, cost: Cost) -> Reply:
    # It stays on offer until someone succeeds.
    name = library.choose_card(ctx, QUEST, which=f" for {faction}", asks=["vp"], use_up=False)
    ctx.cards.show(name, kind=QUEST)
    ctx.then(roll_dice)
    ctx.then(end_quest, faction=faction.name, name=name)
    return spend(ctx, faction, cost, f" {name}")


@step("hand.roll")
def roll_dice(ctx: Ctx, is_free: bool = False) -> Reply | None:
    """A Quest has only the faction's own dice."""
    boxes = rolls.ROLL_FIELDS if is_free else rolls.ROLL_FIELDS[:1]
    form = ctx.fill_in("dice", "Which dice do you roll?", "Enter the dice", boxes)
    own, enemy = (library.written(library.read_dice(ctx, form.get(box) or "")) for box in ("dice", "enemy"))
    for pool in filter(None, (own, enemy)):
        ask_faces(ctx, pool)
    fleets = form.get("bladeship_hexes") or 0
    return rolls.roll(ctx, own, enemy, fleets) if own or enemy or fleets else Reply("No dice are rolled.")


@step("hand.end_quest")
def end_quest(ctx: Ctx, faction: str, name: str) -> Reply:
    if ctx.choose("outcome", f"By its card, how does {name} end?", ["Success", "Failure"]) == "Failure":
        return Reply(ctx.recap(f"{faction} failed at {name}."))
    card, winner = ctx.cards.ask(QUEST, name, "vp"), any_faction(ctx, faction)
    change(ctx, winner, vp=play_reward(ctx, card, winner))
    ctx.state.drawn.append(name)
    return Reply(ctx.recap(f"{faction} succeeded at {name}."))
