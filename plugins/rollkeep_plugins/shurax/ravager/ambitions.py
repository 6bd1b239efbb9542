"""Cards played from the hand: Ambitions in the Action step, and Anytime and Remnant cards whenever."""

from rollkeep.api import Refusal, Reply, counted
from rollkeep_plugins.shurax.ravager import cards, gains, phase, sheet
from rollkeep_plugins.shurax.ravager.prompts import Prompt, card_of, card_options
from rollkeep_plugins.shurax.ravager.state import ABILITIES, Ability, Phase
from rollkeep_plugins.shurax.state import Ctx

BONUSES = "critical-bonus"


def check_ambition(ctx: Ctx) -> Phase:
    current, ravager = phase.check_step_4(ctx), ctx.state.ravager
    if ravager.turn.ambition_played:
        raise Refusal("Only one Ambition can be played in a Game Turn, even with an extra Villain phase.")
    if not (current.surfaced or ravager.on_map):
        raise Refusal("An Ambition needs the Ravager at its location: Emerging there, Submerging there or staying put.")
    return current


def play_ambition(ctx: Ctx, typed: str, ability: Ability | None = None, *, aggression: bool = False) -> Reply:
    check_ambition(ctx).step = "action"
    card = cards.in_hand(ctx, typed, "ambition")
    cards.leave_hand(ctx, [card], cards.DISCARD)
    ctx.state.ravager.turn.ambition_played = True
    outcome = ""
    if ability:
        outcome = _fulfil(ctx, ability, aggression=aggression)
    else:
        sheet.owe(ctx, "ambition")
    return Reply(f"The Ravager plays the Ambition {cards.title(card)}", outcome)


def which_ambition(ctx: Ctx) -> Prompt:
    check_ambition(ctx)
    options = card_options(cards.playable(ctx, "ambition"))
    return Prompt("Which Ambition?", lambda option: play_ambition(ctx, card_of(option)), options, secret=True)


def which_ability(ctx: Ctx) -> Prompt:
    ways = {f"{ability}{suffix}": (ability, bool(suffix)) for suffix in ("", " + Aggression") for ability in ABILITIES}

    def settle(option: str) -> Reply:
        ability, aggression = ways[option]
        return Reply(f"The Ambition raises {ability.title()}", _fulfil(ctx, ability, aggression=aggression))

    text = "Which Ability does the card raise, and has it Unbridled Aggression?"
    return Prompt(text, settle, {way: way.title() for way in ways})


def _fulfil(ctx: Ctx, ability: Ability, *, aggression: bool) -> str:
    sheet.change(ctx, ability, 1)
    if not aggression:
        return ""
    roll = phase.roll_ability(ctx, ability)
    if roll.critical_success:
        sheet.owe(ctx, "bonus")
    if roll.success:
        return "Unbridled Aggression succeeds: take the card's bonus, with /ravager adjust if it moves a figure."
    return "Unbridled Aggression fails, so there is no bonus."


def which_bonus(ctx: Ctx) -> Prompt:
    def settle(name: str) -> Reply:
        if name != "None":
            gains.gain_row(ctx, BONUSES, name)
        return Reply(f"Critical Success bonus: {name}")

    options = gains.row_options(ctx, BONUSES) | {"None": "None"}
    return Prompt("Which Critical Success bonus is on the card?", settle, options)


def play_card(ctx: Ctx, typed: str, remnants: int | None) -> Reply:
    ravager = sheet.acting(ctx)
    card = cards.in_hand(ctx, typed, "anytime", "remnant")
    needed = cards.remnants_needed(card) or remnants
    if needed is None and cards.kind_of(ctx, card) == "remnant":
        raise Refusal(f"Give the number in {cards.title(card)}'s Remnant icon, with remnants:.")
    if needed and ravager.remnants < needed:
        raise Refusal(f"{cards.title(card)} needs {counted(needed, 'Remnant')}, and the map has {ravager.remnants}.")
    cards.leave_hand(ctx, [card], cards.DISCARD)
    return Reply(
        f"The Ravager plays {cards.title(card)}",
        f"Read its text to the heroes. The map has {counted(ravager.remnants, 'Remnant')}.",
    )
