"""Legendary cards in play: who wields each Item, and how each Ally fares."""

from collections.abc import Mapping
from contextlib import suppress

from rollkeep.api import KEEPER, Field, Hero, Party, Refusal, Reply, step
from rollkeep_plugins.shurax.card_kinds import ALLY, LEGENDARY_ITEM
from rollkeep_plugins.shurax.rules.basics.cards import award, can_gain, legendary_allies, legendary_items
from rollkeep_plugins.shurax.rules.basics.dice import D10, is_hex
from rollkeep_plugins.shurax.rules.heroes.stats import read_modifiers
from rollkeep_plugins.shurax.state import Ally, Ctx, WielderBonus
from rollkeep_plugins.shurax.state.counters import MOST_VITAL, RANKS, VITALS, Vital

FEILO = "Feilo the Giant"


def held_items(ctx: Ctx, _: Mapping[str, str] | None = None) -> list[str]:
    return [item for item in legendary_items(ctx) if ctx.party.holds(item)]


def allies(ctx: Ctx, _: Mapping[str, str] | None = None) -> list[str]:
    return [ally for ally in legendary_allies(ctx) if ctx.party.holds(ally)]


def lacking_bonus(ctx: Ctx, hero: Hero) -> list[str]:
    """A hero's Legendary Items whose Wielder Bonus nobody has given."""
    unknown = (item for item in legendary_items(ctx) if hero.count(item) and item not in ctx.state.wielder_bonuses)
    return [item for item in unknown if "bonus" not in ctx.cards.get(LEGENDARY_ITEM, item).fields]


def ask_bonus(ctx: Ctx, hero: Hero) -> Reply:
    """In a step. `advance` takes it from the library."""
    item = ctx.choose("item", "Which Item's Wielder Bonus do you enter?", lacking_bonus(ctx, hero))
    box = Field("bonus", "Wielder Bonus", example="+1 Attack")
    prompt = f"What is the Wielder Bonus of {item}? I ask only once."
    bonus = ctx.fill_in(f"{item} bonus", prompt, "Enter it", [box], by=KEEPER)
    is_vital = any(stat in VITALS for stat in read_modifiers(bonus["bonus"]))
    ctx.cards.remember(LEGENDARY_ITEM, item, **bonus)
    return Reply(f"{item} gives {bonus['bonus']}.", "Add it with Correct my sheet, under My hero." if is_vital else "")


def advance(ctx: Ctx) -> None:
    """Count the Wielder Bonuses that the library has. One that is no plain rank stays with the card's text."""
    for item in (item for item in held_items(ctx) if item not in ctx.state.wielder_bonuses):
        with suppress(Refusal):
            for stat, ranks in read_modifiers(str(ctx.cards.get(LEGENDARY_ITEM, item).fields.get("bonus", ""))).items():
                if stat in RANKS and ranks > 0:
                    ctx.state.wielder_bonuses[item] = WielderBonus(stat, ranks)


@step("ally.adjust")
def change_ally_vital(ctx: Ctx, ally: str, vital: Vital, change: int) -> Reply:
    if not ctx.party.holds(ally):
        return Reply(f"{ally} is no longer with the party.")
    record = ctx.state.allies.get(ally, Ally())
    if vital not in record.full:
        fields = [Field(name, f"Full {name.title()}", low=int(name == "health"), high=MOST_VITAL) for name in VITALS]
        card = dict(ctx.cards.get(ALLY, ally).fields)
        if not all(name in card for name in VITALS):
            card = ctx.fill_in("card", f"What are {ally}'s Vitals? I ask only once.", "Give Vitals", fields, by=KEEPER)
        record.full = {name: int(card[name]) for name in VITALS}
    ctx.state.allies[ally], full = record, record.full[vital]
    record.vitals[vital] = max(0, min(record.vitals.get(vital, full) + change, full))
    return bury(ctx, ally) if record.vitals.get("health") == 0 else Reply(describe_ally(ctx, ally))


def describe_ally(ctx: Ctx, name: str) -> str:
    ally = ctx.state.allies.get(name, Ally())
    vitals = [f"{vital.title()} {ally.vitals.get(vital, full)}/{full}" for vital, full in ally.full.items()]
    return f"{name}: {' · '.join(vitals) or 'Vitals not set'}"


def describe_bonus(ctx: Ctx, item: str) -> str:
    bonus = ctx.state.wielder_bonuses.get(item)
    return f"+{bonus.ranks} {bonus.stat.title()}" if bonus else ""


def revive_ally(ctx: Ctx, name: str) -> None:
    """Bring an Ally back with 1 in each Vital."""
    ctx.state.dead_allies.remove(name)
    ctx.party.give(name)
    ctx.state.allies.setdefault(name, Ally()).vitals = dict.fromkeys(VITALS, 1)


def holder_of(ctx: Ctx, card: str) -> Hero | Party:
    sheets: list[Hero | Party] = [ctx.party, *ctx.party.heroes]
    for sheet in sheets:
        if sheet.count(card):
            return sheet
    raise Refusal(f"The party does not have {card}. Add it with /party give.")


def bury(ctx: Ctx, name: str) -> Reply:
    holder_of(ctx, name).take(name)
    if name not in ctx.state.dead_allies:
        ctx.state.dead_allies.append(name)
    return Reply(ctx.recap(f"{name} dies.", major=True), "A dead Ally cannot be found again.")


def feilo(ctx: Ctx, hexes: int = 1) -> Reply:
    if not can_gain(ctx, FEILO):
        return Reply(f"Feilo is {'with you' if ctx.party.holds(FEILO) else 'dead'}, so there is no roll.")
    if any(is_hex(D10, ctx.roll(D10, "Silt Sea (Feilo on a hex)")) for _ in range(hexes)):
        return Reply(ctx.recap(f"{FEILO} joins the party!"), data={"gained": award(ctx, FEILO)})
    return Reply("There is no sign of Feilo.")
