"""Setting out the arena, and bringing units into it."""

from collections.abc import Iterator

from rollkeep.api import KEEPER, Action, Field, Refusal, Reply, named, step
from rollkeep_plugins.hoplomachus.card_kinds import FIGHTING, PROWESS, TACTIC
from rollkeep_plugins.hoplomachus.rules import arena, bag, journey, pad, stacks
from rollkeep_plugins.hoplomachus.rules.arena import OURS, RIVALS
from rollkeep_plugins.hoplomachus.state import MAX_CARD_NAME, MAX_NAME, REGIONS, Combat, Ctx, is_placeholder, movers

LEAVE_OUT = "Leave it out"
MOST_UNITS = 40
"""What the tracker holds."""


def set_out(ctx: Ctx) -> Reply:
    state, combat = ctx.state, ctx.state.combat
    assert combat
    region = state.region or ctx.choose("region", "Which region's arena?", REGIONS)
    board = arena.ask_for_layout(ctx, region)
    boxes = [pad.box(ctx, name) for name in ("health", "movement", "range") if pad.number(ctx, name) is None]
    given = ctx.fill_in("pad", "What are your hero's stats?", "Enter the stats", boxes, by=KEEPER) if boxes else {}
    if combat.kind == "primus" and is_placeholder(combat.title):
        _name_primus(ctx, combat)
    for name, value in given.items():
        pad.write(ctx, name, value)
    journey.enter(ctx, region)
    ctx.new_map("arena", board)
    fight = ctx.new_fight(combat.title, order="together", buttons=False)
    health = state.pad.health or 0
    (hero,) = fight.add((state.pad.hero or "Hero")[: MAX_NAME - 3], {"health": health}, side=OURS)
    hero.set("health", health if state.pad.hp is None else state.pad.hp)
    hero.data["kind"] = "hero"
    ctx.then(place, name=hero.name, kind="hero", side=OURS)
    if combat.kind in FIGHTING:
        ctx.then(place, name=combat.title[:MAX_CARD_NAME], kind=combat.kind, side=RIVALS)
    return Reply("The arena is set out.", arena.picture(ctx))


def has_room(ctx: Ctx) -> bool:
    return len(ctx.fight.fighters) < MOST_UNITS and bool(arena.free_hexes(ctx))


def sources(ctx: Ctx) -> Iterator[Action]:
    region = ctx.state.region or REGIONS[0]
    stack = stacks.dealt(ctx).get(region)
    if bag.is_tracked(ctx) and ctx.deck("bag").count():
        yield Action("Rival from the bag", _draw_rival, "")
    if stack is None or stack.count():
        yield Action("Rival from the stack", _draw_rival, region)
    yield Action("Another rival", _bring_in, RIVALS)
    for name, kind in _undeployed(ctx).items():
        yield Action(f"Your {name}", _bring_in, OURS, name, kind)
    yield Action("Another of yours", _bring_in, OURS)


def _bring_in(ctx: Ctx, side: str, name: str = "", kind: str = "") -> Reply:
    name = name or _ask_name(ctx, "Which unit comes in?", "Archer")
    ctx.then(place, name=name, kind=kind or _kind_of(ctx, name), side=side)
    return Reply(f"{name} is called to the arena.")


def _draw_rival(ctx: Ctx, stack: str) -> Reply:
    """From a region's stack, or else from the bag."""
    source = f"the {stack} stack" if stack else "the bag"
    if not (drawn := stacks.ask_for(ctx, stack).draw(bag.ARENA) if stack else bag.draw(ctx)):
        return Reply(f"Nothing is left in {source}.")
    (chip,) = drawn
    if bag.is_bane(ctx, chip):
        ctx.cards.show(chip)
        ctx.note("It is a bane, so follow its rules.")
    elif (region := chip.removesuffix(" unit")) in REGIONS:
        ctx.then(identify, region=region)
    else:
        ctx.then(place, name=chip, kind="unit", side=RIVALS)
    return Reply(f"{chip} is drawn from {source}.")


@step("arena.identify")
def identify(ctx: Ctx, region: str) -> None:
    """The bag's placeholder for a faction's first unit was drawn, so it is time to learn which unit that is."""
    if ctx.in_fight:
        ctx.then(place, name=stacks.ask_for(ctx, region).cards(stacks.IN_BAG)[0], kind="unit", side=RIVALS)


@step("arena.place")
def place(ctx: Ctx, name: str, kind: str, side: str) -> Reply | None:
    if not (ctx.in_fight and has_room(ctx)):
        return Reply(f"There is no room for {name}.") if ctx.in_fight else None
    card = ctx.cards.ask(FIGHTING[kind], name) if kind in FIGHTING else None
    hexes = [*arena.free_hexes(ctx), LEAVE_OUT]
    at = ctx.choose("hex", f"Where does {name} start?", hexes, by=movers(ctx), fact=True, picture="arena")
    unit = arena.hero(ctx)
    if card and at != LEAVE_OUT:
        (unit,) = ctx.fight.add(card.name[: MAX_NAME - 3], {"health": card.number("health")}, side=side)
        unit.data |= {"kind": kind, "card": card.name} | {stat: card.fields.get(stat) for stat in card.typed}
        ctx.cards.show(card.name, kind=card.kind)
    if at == LEAVE_OUT or unit is None:
        return Reply(f"{name} stays out of the arena.")
    ctx.map("arena").place(unit.name, at, side="yours" if side == OURS else "rivals")
    return Reply(f"{unit} enters the arena.", arena.picture(ctx))


def _ask_name(ctx: Ctx, prompt: str, example: str) -> str:
    name: str = ctx.fill_in("name", prompt, "Name it", [Field("name", "The name on its chip", example=example)])["name"]
    if len(name) > MAX_CARD_NAME:
        raise Refusal(f"A chip's name has at most {MAX_CARD_NAME} characters.")
    return name


def _name_primus(ctx: Ctx, combat: Combat) -> None:
    """The library keeps stats by name, and Primus 1 is another chip in the next campaign."""
    primuses = {primus.name: primus for primus in ctx.state.primuses}
    name = _ask_name(ctx, "Which primus is it?", f"Champion {list(primuses).index(combat.title) + 1}")
    if named(name, primuses):
        raise Refusal(f"{name} is one of this campaign's primuses already. Give the name on this one's chip.")
    primuses[combat.title].name = name
    combat.title = name


def _kind_of(ctx: Ctx, name: str) -> str:
    """An event may call for a primus, and a scion may have several chips."""
    state = ctx.state
    if named(name, [*state.beaten, *state.unbeaten, *state.unused_primuses, *ctx.cards.names(FIGHTING["primus"])]):
        return "primus"
    return "scion" if named(name, [state.scion]) else "unit"


def _undeployed(ctx: Ctx) -> dict[str, str]:
    """The hero and the camp's units that are not in this combat yet: each one's name, and its kind."""
    camp, hero = list(ctx.state.camp), arena.hero(ctx)
    for fighter in ctx.fight.fighters:
        if fighter.side == OURS and fighter.data.get("card") in camp:
            camp.remove(fighter.data["card"])
    others = {*ctx.state.tactics, *ctx.cards.names(TACTIC), *ctx.cards.names(PROWESS)}
    waiting = {hero.name: "hero"} if hero and hero not in arena.units(ctx) else {}
    return {name[:MAX_CARD_NAME]: "unit" for name in camp if name not in others} | waiting
