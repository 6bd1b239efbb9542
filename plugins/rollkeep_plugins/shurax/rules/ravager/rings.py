"""Upgrade rings, which are paid for by discarding."""

from fractions import Fraction

from rollkeep.api import KEEPER, Field, Refusal, Reply, Setting, counted, step
from rollkeep_plugins.shurax.rules.basics.dice import D4, D10, half
from rollkeep_plugins.shurax.rules.basics.ladders import raise_difficulty
from rollkeep_plugins.shurax.rules.ravager import cards, gains, phase, sheet
from rollkeep_plugins.shurax.settings import MAX_RING_COST, RING_COSTS, UNKNOWN, read_costs
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.ravager import MAX_UPGRADES, Ability, Ring


def _setting(ring: Ring) -> Setting[str]:
    return RING_COSTS.get(ring, RING_COSTS["ability"])


def _taken(ctx: Ctx, ring: Ring) -> int:
    return int(getattr(ctx.state.ravager.rings, ring))


def next_cost(ctx: Ctx, ring: Ring) -> int | None:
    """None where the group has yet to give it, or the ring is full."""
    cost = [*read_costs(ctx.setting(_setting(ring))), UNKNOWN][_taken(ctx, ring)]
    return None if cost == UNKNOWN else int(cost)


def check_ring(ctx: Ctx, ring: Ring) -> int | None:
    """Refuse an upgrade that cannot be bought now, and give its cost if that is known."""
    sheet.own_phase(ctx)
    if ctx.state.ravager.turn.upgraded:
        raise Refusal("Only one upgrade can be bought in a Game Turn, even with an extra Villain phase.")
    if _taken(ctx, ring) >= MAX_UPGRADES:
        raise Refusal(f"The {ring.title()} ring has had all {MAX_UPGRADES} of its upgrades.")
    cost, held = next_cost(ctx, ring), cards.hand_size(ctx)
    if not held:
        raise Refusal("An upgrade is paid for in cards, and the Ravager's hand is empty.")
    if cost and cost > held:
        raise Refusal(f"The next {ring.title()} upgrade costs {cost} cards at once, and the Ravager holds {held}.")
    return cost


def upgrade(ctx: Ctx, ring: Ring) -> Reply:
    """A cost that has to be entered first is kept even if the Ravager then backs out."""
    if cost := next_cost(ctx, ring):
        return _buy(ctx, ring, cost)
    reply = _enter_cost(ctx, ring)
    ctx.then(offer_upgrade, ring=ring)
    return reply


@step("ravager.upgrade")
def offer_upgrade(ctx: Ctx, ring: Ring) -> Reply | None:
    return ctx.act(upgrade, ring) if (next_cost(ctx, ring) or 0) <= cards.hand_size(ctx) else None


def _enter_cost(ctx: Ctx, ring: Ring) -> Reply:
    prompt = f"What does {ring.title()} upgrade {_taken(ctx, ring) + 1} cost, by the mat (page 44)? I ask only once."
    box = Field("cards", "Cards to discard", low=1, high=MAX_RING_COST)
    cost = ctx.fill_in("cost", prompt, "Enter the cost", [box], by=KEEPER)["cards"]
    costs = read_costs(ctx.setting(_setting(ring)))
    costs[_taken(ctx, ring)] = str(cost)
    ctx.configure(_setting(ring), ", ".join(costs))
    too_dear = ", which is more than the Ravager holds" if cost > cards.hand_size(ctx) else ""
    return Reply(f"The next {ring.title()} upgrade costs {counted(cost, 'card')}{too_dear}.")


def _buy(ctx: Ctx, ring: Ring, cost: int) -> Reply:
    held = cards.held(ctx)
    prompt = f"Discard {counted(cost, 'card')} for the {ring.title()} upgrade. Any more that you pick buy nothing."
    discards = cards.choose_discards(ctx, prompt, held, cost, len(held))
    ravager, number = ctx.state.ravager, _taken(ctx, ring) + 1
    phase.reach_step_5(ctx)
    cards.leave_hand(ctx, discards, cards.UNSEEN_DISCARD)
    setattr(ravager.rings, ring, number)
    ravager.turn.upgraded = True
    ctx.tell(ctx.recap(f"The Ravager buys {ring.title()} upgrade {number} of {MAX_UPGRADES}."))
    sheet.change(ctx, ring, _roll_vital(ctx, number) if ring in sheet.VITALS else 1)
    if ring not in sheet.VITALS and number % 3 == 0:
        ctx.then(roll_for_difficulty, ability=ring)
    if ring == "energy":
        gains.gain(ctx, {"outlast": 2, "rewards": 1})
    return Reply("")


def _roll_vital(ctx: Ctx, dice: int) -> int:
    remnants = ctx.state.ravager.remnants
    faces, bonus = [ctx.roll(D4) for _ in range(dice)], half(ctx, remnants)
    ctx.note(f"🎲 {dice}{D4}: {' + '.join(map(D4.show, faces))}, plus {bonus} for {counted(remnants, 'Remnant')}")
    return sum(faces) + bonus


@step("ravager.difficulty")
def roll_for_difficulty(ctx: Ctx, ability: Ability) -> Reply:
    rank = ctx.state.ravager.ranks[ability]
    prompt = f"Do you roll to raise the Game Difficulty? It takes {rank} or less on the {D10}."
    odds = {"roll": Fraction(min(rank, D10.sides), D10.sides)}
    options = {"roll": "Roll", "pass": "Leave it"}
    answer = ctx.choose("roll", prompt, options, by=sheet.seat(ctx), chances=odds, harmless="pass")
    if answer == "roll" and ctx.roll(D10, f"Against {ability.title()} {rank}") <= rank:
        raise_difficulty(ctx)
        return Reply(ctx.recap("The Ravager's roll raises the Game Difficulty."))
    return Reply("The Game Difficulty stays as it is.")
