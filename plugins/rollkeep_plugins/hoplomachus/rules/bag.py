"""The draw bag. The bane stack is a face-down place of the same deck, so that a chip is only ever in one place."""

from rollkeep.api import PILE, Deck, Refusal, counted, face_down, listed, named
from rollkeep_plugins.hoplomachus.card_kinds import BANE
from rollkeep_plugins.hoplomachus.rules import supplies
from rollkeep_plugins.hoplomachus.settings import BANES_TO_BAG
from rollkeep_plugins.hoplomachus.state import REGIONS, Ctx, hero_of

ARENA, CAMP, GAINED = "arena", "camp", "banes gained"
BANE_STACK = face_down("banes")


def is_tracked(ctx: Ctx) -> bool:
    """Only the GM knows how many neutral units there are, so without them the bag stays on the table."""
    return "neutral_units" in ctx.state.supplies


def tracked(ctx: Ctx) -> Deck:
    if not is_tracked(ctx):
        raise Refusal("The bag is on your table. To draw here, list it: /hoplomachus cards of:neutral_units list:…")
    return ctx.deck("bag")


def build(ctx: Ctx) -> None:
    faction_units = supplies.cards(ctx, "faction_units") or [f"{region} unit" for region in REGIONS]
    starting = [*supplies.cards(ctx, "neutral_units"), *faction_units, *supplies.cards(ctx, "scion_banes")]
    ctx.new_deck("bag", starting if is_tracked(ctx) else ()).add(supplies.cards(ctx, "banes"), to=BANE_STACK)


def draw(ctx: Ctx, count: int = 1) -> list[str]:
    chips = ctx.deck("bag").draw(ARENA, count)
    banes = [chip for chip in chips if is_bane(ctx, chip)]
    ctx.state.banes = sorted({*ctx.state.banes, *banes})
    for bane in banes:
        ctx.play_effect(card=ctx.cards.get(BANE, bane), hero=hero_of(ctx), when="drawn")
    return chips


def gain_banes(ctx: Ctx, count: int) -> list[str]:
    if not count or "banes" not in ctx.state.supplies:
        ctx.note(f"Take {counted(count, 'bane')} from the stack on your table." if count else "")
        return []
    to_bag = is_tracked(ctx) and ctx.setting(BANES_TO_BAG)
    banes = ctx.deck("bag").draw(PILE if to_bag else GAINED, count, source=BANE_STACK)
    if banes:
        ctx.changed(f"{'Into the bag (our default)' if to_bag else 'Banes gained'}: {listed(banes)}")
    ctx.cards.show(*banes, kind=BANE)
    if len(banes) < count:
        ctx.note(f"The bane stack is empty, so it gives {count - len(banes)} fewer.")
    return banes


def is_bane(ctx: Ctx, chip: str) -> bool:
    listed_banes = [*supplies.cards(ctx, "banes"), *supplies.cards(ctx, "scion_banes"), *ctx.cards.names(BANE)]
    return bool(named(chip, [f"{ctx.state.scion} bane", *ctx.state.banes, *listed_banes]))


def chips(ctx: Ctx) -> list[str]:
    """Those drawn this week, and those in the bag."""
    return [*tracked(ctx).cards(ARENA), *tracked(ctx).cards(PILE)]


def return_drawn(ctx: Ctx) -> None:
    if returned := ctx.deck("bag").move_all(ARENA, PILE):
        ctx.changed(f"Back into the bag (our default): {listed(returned)}")
