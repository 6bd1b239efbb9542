"""Rituals: their slots, their costs, and the three ways to play one."""

from rollkeep.api import KEEPER, PLAY, REMOVED, Field, Refusal, Reply, did_you_mean, listed
from rollkeep_plugins.shurax.card_kinds import RAVAGER
from rollkeep_plugins.shurax.rules.ravager import cards, effects, phase, sheet
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.ravager import MAX_RP, MAX_SLOTS, Ritual, Use

UNLOCK_COST, REPLACE_COST = 15, 10
USES: dict[Use, str] = {
    "prepare": "Prepare",
    "perform": "Perform",
    "emerge": "Augment Emerge",
    "submerge": "Augment Submerge",
}


def slotted(ctx: Ctx, name: str) -> Ritual:
    rituals = {ritual.name: ritual for ritual in sheet.game(ctx).rituals}
    found = cards.find(name, rituals)
    if found is None:
        raise Refusal(f"A Ritual is played from its slot, and no slot holds “{name}”.{did_you_mean(name, rituals)}")
    return rituals[found]


def cost_label(ritual: Ritual, use: Use) -> str:
    return "?" if use in ritual.varying else str(ritual.costs[use])


def describe(ritual: Ritual) -> str:
    facts = [f"{cost_label(ritual, use)} RP to {USES[use]}" for use in ritual.costs] or [
        "its costs are not entered yet"
    ]
    facts += ["in effect"] * ritual.in_effect + ["prepared for next turn"] * ritual.prepared
    return f"{ritual.name} ({', '.join(facts)})"


def augmenting(ctx: Ctx, ritual: Ritual) -> Use:
    """The Ability that a Ritual would Augment: this phase's action, if it can, and otherwise its own."""
    uses: list[Use] = [use for use in ritual.costs if use in ("emerge", "submerge")]
    if not uses:
        raise Refusal(f"{describe(ritual)} has no Augment cost. If its card has one, enter it with use:costs.")
    action = sheet.own_phase(ctx).action
    return next((use for use in uses if use == action), uses[0])


def check_use(ctx: Ctx, ritual: Ritual, use: Use) -> None:
    if use not in ritual.costs:
        raise Refusal(f"{describe(ritual)} has no {USES[use]} cost. If its card has one, enter it with use:costs.")
    if use == "emerge" or use == "submerge":
        current = phase.check_step_4(ctx)
        if current.action != use:
            raise Refusal(f"{ritual.name} Augments {use.title()}, so take that action first in the same phase.")
        if ritual.name in current.augments:
            raise Refusal(f"{ritual.name} already Augments this {use.title()}.")
    elif _is_action(ctx, use):
        phase.check_action(ctx, "rituals")
    if use == "prepare" and ritual.prepared:
        raise Refusal(f"{ritual.name} is already prepared for the next Game Turn.")
    sheet.require_enough(ctx, "rp", ritual.costs[use], ritual.name)


def play(ctx: Ctx, ritual: Ritual, use: Use) -> Reply:
    cost = ritual.costs[use]
    if use in ritual.varying:
        card = ctx.cards.this_time(ctx.cards.get(RAVAGER, cards.title(ritual.card)), use, by=sheet.seat(ctx))
        cost, held = int(card.fields.get(use, cost)), ctx.state.ravager.rp
        if cost > held:  # A refusal would ask for the figure again, though it was the true one.
            return Reply(f"{ritual.name} costs {cost} RP this time, and the Ravager has {held}. It is not played.")
    sheet.change(ctx, "rp", -cost)
    cards.show(ctx, ritual.card)
    if use in ("emerge", "submerge"):
        sheet.own_phase(ctx).augments.append(ritual.name)
    elif _is_action(ctx, use):
        phase.take_action(ctx, "rituals")
    if use == "prepare":
        ritual.prepared = True
        return Reply(ctx.recap(f"The Ravager Prepares {ritual.name}."), "It takes effect in the next Game Turn.")
    effects.follow_card(ctx, ritual.card)
    if use == "perform":
        return Reply(ctx.recap(f"The Ravager Performs {ritual.name}."), "Its effect lasts until this phase ends.")
    return Reply(ctx.recap(f"{ritual.name} Augments the Ravager's {use.title()}."), "Do what its card says.")


def _is_action(ctx: Ctx, use: Use) -> bool:
    """Performing takes no action outside the Ravager's own phase."""
    ravager = ctx.state.ravager
    return use == "prepare" or (ravager.phase is not None and ravager.battle is None)


def enter_costs(ctx: Ctx, ritual: Ritual) -> Reply:
    known = {use: "X" if use in ritual.varying else str(cost) for use, cost in ritual.costs.items()}
    can_vary = not cards.is_placeholder(ritual.card)  # The library keeps the words.
    fields = [
        Field(use, f"RP to {words}", known.get(use, ""), required=False, low=0, high=MAX_RP, varies=can_vary)
        for use, words in USES.items()
    ]
    fields.append(Field("name", "Its name", ritual.name, required=False))
    prompt = f"What does {ritual.name} cost, by its card? Leave out what it cannot do."
    by = sheet.seat(ctx) if cards.is_placeholder(ritual.card) else KEEPER  # Only its player knows what that stands for.
    values = ctx.fill_in("costs", prompt, "Enter the costs", fields, by=by)
    given = {use: values[use] for use in USES if values.get(use) is not None}
    cards.remember(ctx, ritual.card, **given)
    ritual.varying = [use for use in given if use in cards.varying(ctx, ritual.card) and isinstance(given[use], str)]
    ritual.costs = {use: cost for use, cost in given.items() if isinstance(cost, int)} | dict.fromkeys(
        ritual.varying, 0
    )
    if not ritual.costs:
        raise Refusal("Fill in the cost of at least one way to play it.")
    new_name = values.get("name") or ritual.name
    if cards.find(new_name, (other.name for other in ctx.state.ravager.rituals if other is not ritual)):
        raise Refusal(f"Another slot's Ritual is called {new_name}. Give this one a different name.")
    ritual.name = new_name
    return Reply(f"The costs are noted: {describe(ritual)}.")


def check_slot(ctx: Ctx, replacing: str = "") -> None:
    sheet.own_phase(ctx)
    if replacing:
        slotted(ctx, replacing)
        sheet.require_enough(ctx, "rp", REPLACE_COST, "Replacing a Ritual")
    elif len(ctx.state.ravager.rituals) >= MAX_SLOTS:
        raise Refusal(f"All {MAX_SLOTS} Ritual slots are open. For {REPLACE_COST} RP, use replace: to swap a Ritual.")
    else:
        sheet.require_enough(ctx, "rp", UNLOCK_COST, "Another Ritual slot")


def fill_slot(ctx: Ctx, replacing: str) -> Reply:
    rituals = ctx.state.ravager.rituals
    card = cards.choose(ctx, "Which Ritual goes into the slot?", cards.fitting(ctx, cards.held(ctx), "ritual"))
    if not card:
        return Reply(cards.NOTHING_PLAYED, private=True)
    sheet.change(ctx, "rp", -(REPLACE_COST if replacing else UNLOCK_COST))
    headline = f"{cards.title(card)} fills a new Ritual slot."
    if replacing:
        old = slotted(ctx, replacing)
        rituals.remove(old)
        if old.card in cards.deck(ctx).cards(PLAY):  # The GM may have corrected the slot.
            cards.deck(ctx).move(old.card, PLAY, REMOVED)
        headline = f"{cards.title(card)} replaces {old.name}, which is out of the game."
    cards.leave_hand(ctx, [card], PLAY)
    rituals.append(new_ritual(ctx, card))
    return Reply(ctx.recap(headline), f"The Ravager's Rituals are now {listed(map(describe, rituals))}.")


def new_ritual(ctx: Ctx, card: str) -> Ritual:
    """A Ritual, with its costs if the book, the library or a copy in another slot has them."""
    name, others = cards.title(card), ctx.state.ravager.rituals
    printed = next((row.data for row in ctx.table("initial-ritual").rows if cards.find(name, [row.name])), {})
    printed = {**printed, **cards.printed(ctx, card)}
    copies = [other for other in others if other.card == card]
    costs = dict(copies[0].costs) if copies else {use: int(printed[use]) for use in USES if use in printed}
    costs = {use: min(cost, MAX_RP) for use, cost in costs.items()}
    while cards.find(name, (other.name for other in others)):
        name += " II"
    varying = [use for use in USES if use in cards.varying(ctx, card)]
    return Ritual(card, name, costs | dict.fromkeys(varying, 0), varying=varying)
