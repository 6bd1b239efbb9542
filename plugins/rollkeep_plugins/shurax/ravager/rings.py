"""Upgrade rings, which are paid for by discarding."""

import re

from rollkeep.api import Field, Refusal, Reply, Setting, counted
from rollkeep_plugins.shurax.dice import D4, D10
from rollkeep_plugins.shurax.ladders import raise_difficulty
from rollkeep_plugins.shurax.ravager import cards, gains, phase, sheet
from rollkeep_plugins.shurax.ravager.prompts import MAX_MENU, Ask, Prompt, card_of, card_options
from rollkeep_plugins.shurax.ravager.state import MAX_UPGRADES, Ring
from rollkeep_plugins.shurax.settings import half
from rollkeep_plugins.shurax.state import Ctx

MAX_COST, UNKNOWN = 10, "?"


def _read_costs(text: str) -> list[str]:
    costs = re.split(r"[\s,]+", text.strip())
    if len(costs) != MAX_UPGRADES or not set(costs) <= {UNKNOWN, *map(str, range(1, MAX_COST + 1))}:
        raise Refusal(f"Give the ring's six costs, each from 1 to {MAX_COST} or {UNKNOWN}, like “1, 2, 2, ?, ?, ?”.")
    return costs


def _ring_setting(name: str, default: str) -> Setting[str]:
    words = f"The cards that each of the Ravager's six {name.title()} upgrades costs. A {UNKNOWN} is asked for."
    return Setting(f"shurax.{name}_ring", words, default, check=_read_costs)


SETTINGS = {
    "ability": _ring_setting("ability", "1, 2, 2, 3, 3, 4"),
    "health": _ring_setting("health", "?, ?, 2, ?, ?, ?"),
    "energy": _ring_setting("energy", "?, ?, ?, ?, ?, ?"),
}


def _setting(ring: Ring) -> Setting[str]:
    return SETTINGS.get(ring, SETTINGS["ability"])


def _taken(ctx: Ctx, ring: Ring) -> int:
    return int(getattr(ctx.state.ravager.rings, ring))


def next_cost(ctx: Ctx, ring: Ring) -> int | None:
    """None where the group has yet to give it, or the ring is full."""
    cost = [*_read_costs(ctx.setting(_setting(ring))), UNKNOWN][_taken(ctx, ring)]
    return None if cost == UNKNOWN else int(cost)


def check_ring(ctx: Ctx, ring: Ring) -> int | None:
    """Refuse an upgrade that cannot be bought now, and give its cost if that is known."""
    sheet.own_phase(ctx)
    if ctx.state.ravager.turn.upgraded:
        raise Refusal("Only one upgrade can be bought in a Game Turn, even with an extra Villain phase.")
    if _taken(ctx, ring) >= MAX_UPGRADES:
        raise Refusal(f"The {ring.title()} ring has had all {MAX_UPGRADES} of its upgrades.")
    cost, held = next_cost(ctx, ring), len(cards.held(ctx))
    if not held:
        raise Refusal("An upgrade is paid for in cards, and the Ravager's hand is empty.")
    if cost and cost > held:
        raise Refusal(f"The next {ring.title()} upgrade costs {cost} cards at once, and the Ravager holds {held}.")
    return cost


def choose_ring(ctx: Ctx, ring: Ring) -> Ask:
    if check_ring(ctx, ring) is None:
        return Ask(f"The cost of {ring.title()} upgrade {_taken(ctx, ring) + 1} is on the mat", what_it_takes, ring)
    return Ask(f"Upgrading {ring.title()}", which_to_discard, ring)


def what_it_takes(ctx: Ctx, ring: Ring) -> Prompt:
    check_ring(ctx, ring)

    def settle(values: dict[str, int]) -> Reply | Ask:
        costs = _read_costs(ctx.setting(_setting(ring)))
        costs[_taken(ctx, ring)] = str(values["cards"])
        ctx.configure(_setting(ring), ", ".join(costs))
        ctx.changed(f"{_setting(ring).name}: {', '.join(costs)}")
        if values["cards"] > len(cards.held(ctx)):
            return Reply(f"That upgrade costs {values['cards']} cards, which is more than the Ravager holds")
        return Ask(f"Upgrading {ring.title()}", which_to_discard, ring, public=True)

    box = Field("cards", "Cards to discard", low=1, high=MAX_COST)
    text = "Enter it once (see page 44), or go back with /ravager phase."
    return Prompt(text, settle, fields=[box], button="Enter the cost")


def which_to_discard(ctx: Ctx, ring: Ring) -> Prompt:
    cost = check_ring(ctx, ring)
    if cost is None:
        return what_it_takes(ctx, ring)

    def settle(picked: list[str]) -> Reply:
        if len(picked) < cost:
            raise Refusal(f"That upgrade costs {cost} cards, all discarded at once. Pick at least that many.")
        return _upgrade(ctx, ring, [card_of(option) for option in picked])

    options = card_options(cards.held(ctx)[:MAX_MENU])
    return Prompt(f"Discard {counted(cost, 'card')}, or more.", settle, options, picks=len(options), secret=True)


def _upgrade(ctx: Ctx, ring: Ring, discards: list[str]) -> Reply:
    ravager, number = ctx.state.ravager, _taken(ctx, ring) + 1
    phase.reach_step_5(ctx)
    cards.leave_hand(ctx, discards, cards.UNSEEN_DISCARD)
    setattr(ravager.rings, ring, number)
    ravager.turn.upgraded = True
    if ring == "health" or ring == "energy":
        amount = _roll_vital(ctx, number)
    else:
        amount = 1
        if number % 3 == 0:
            sheet.owe(ctx, "difficulty", ring)
    sheet.change(ctx, ring, amount)
    if ring == "energy":
        gains.gain(ctx, {"outlast": 2, "rewards": 1})
    return Reply(f"{ring.title()} upgrade {number} of {MAX_UPGRADES}: +{amount}")


def _roll_vital(ctx: Ctx, dice: int) -> int:
    remnants = ctx.state.ravager.remnants
    faces, bonus = [ctx.roll(D4) for _ in range(dice)], half(ctx, remnants)
    ctx.note(f"🎲 {dice}{D4}: {' + '.join(map(D4.show, faces))}, and {bonus} for {counted(remnants, 'Remnant')}")
    return sum(faces) + bonus


def whether_to_harden(ctx: Ctx) -> Prompt:
    ravager = ctx.state.ravager
    ability = ravager.owed[0].ability
    rank = ravager.ranks[ability]

    def settle(answer: str) -> Reply:
        if answer == "roll" and ctx.roll(D10, f"Against {ability.title()} {rank}") <= rank:
            raise_difficulty(ctx)
            return Reply("The Ravager's Difficulty roll succeeds")
        return Reply("The Game Difficulty stays as it is")

    text = f"Roll to raise the Game Difficulty? It takes {rank} or less on the {D10}."
    return Prompt(text, settle, {"roll": "Roll", "pass": "Leave it"})
