"""Cards played from the hand: Ambitions in the Action step, and Anytime and Remnant cards whenever."""

from rollkeep.api import DISCARD, Refusal, Reply, counted, step
from rollkeep_plugins.shurax.card_kinds import RAVAGER
from rollkeep_plugins.shurax.rules.ravager import cards, effects, gains, phase, sheet
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.ravager import ABILITIES, Phase

BONUSES = "critical-bonus"
_WAYS = {f"{ability}{suffix}": (ability, bool(suffix)) for suffix in ("", " + Aggression") for ability in ABILITIES}
"""What an Ambition may raise, and whether it has Unbridled Aggression."""


def check_ambition(ctx: Ctx) -> Phase:
    current, ravager = phase.check_step_4(ctx), ctx.state.ravager
    if ravager.turn.ambition_played:
        raise Refusal("Only one Ambition can be played in a Game Turn, even with an extra Villain phase.")
    if not (current.surfaced or ravager.on_map):
        raise Refusal("An Ambition needs the Ravager at its location: Emerging there, Submerging there or staying put.")
    return current


def way_of(ability: str, *, aggression: bool) -> str | None:
    return next((way for way, meaning in _WAYS.items() if meaning == (ability.lower(), aggression)), None)


def play_ambition(ctx: Ctx) -> Reply:
    card = cards.choose(ctx, "Which Ambition do you play?", cards.fitting(ctx, cards.held(ctx), "ambition"))
    if not card:
        return Reply(cards.NOTHING_PLAYED, private=True)
    printed = cards.printed(ctx, card)
    known = "aggression" in printed and way_of(str(printed.get("ability")), aggression=printed["aggression"] == "yes")
    check_ambition(ctx).step = "action"
    cards.leave_hand(ctx, [card], DISCARD)
    ctx.state.ravager.turn.ambition_played = True
    ctx.then(fulfil, answers={"way": ctx.given("way", known or None)})
    return Reply(ctx.recap(f"The Ravager plays the Ambition “{cards.title(card)}”."))


@step("ravager.ambition")
def fulfil(ctx: Ctx) -> None:
    prompt, ranks = "Which Ability does the card raise, and does it have Unbridled Aggression?", ctx.state.ravager.ranks
    odds = {way: phase.chance_to_succeed(ranks[ability] + 1) for way, (ability, rolls) in _WAYS.items() if rolls}
    way = ctx.choose("way", prompt, {way: way.title() for way in _WAYS}, by=sheet.seat(ctx), fact=True, chances=odds)
    ability, aggression = _WAYS[way]
    sheet.change(ctx, ability, 1)
    ctx.tell(f"The Ambition raises {ability.title()}.")
    if not aggression:
        return
    roll = phase.roll_ability(ctx, ability)
    ctx.tell(f"Unbridled Aggression {'succeeds, so take the' if roll.success else 'fails, so there is no'} bonus.")
    if roll.success and roll.critical:
        ctx.then(name_bonus)
    if roll.success:
        effects.follow_card(ctx)


@step("ravager.bonus")
def name_bonus(ctx: Ctx) -> Reply:
    options = [*gains.row_names(ctx, BONUSES), "None"]
    name = ctx.choose("bonus", "Which Critical Success bonus is on the card?", options, by=sheet.seat(ctx), fact=True)
    if name == "None":
        return Reply("None of the Critical Success bonuses is on the card.")
    gains.gain_row(ctx, BONUSES, name)
    return Reply(f"The Ravager takes the Critical Success bonus “{name}”.")


def play_card(ctx: Ctx) -> Reply:
    """Of a card that may need Remnants, only the player can say that it needs none."""
    remnants = ctx.state.ravager.remnants
    fitting = cards.fitting(ctx, cards.held(ctx), "anytime", "remnant")
    playable = [card for card in fitting if (cards.remnants_needed(ctx, card) or 0) <= remnants]
    card = cards.choose(ctx, "Which Anytime or Remnant card do you play?", playable)
    if not card:
        return Reply(cards.NOTHING_PLAYED, private=True)
    needs_some = cards.kind_of(ctx, card) == "remnant" or "remnants" in cards.varying(ctx, card)
    if needs_some and cards.remnants_needed(ctx, card) is None:
        needed = ctx.cards.ask(RAVAGER, cards.title(card), "remnants", secret=True).number("remnants")
        if needed > remnants:
            return Reply(f"That card needs {counted(needed, 'Remnant')}, and the map has {remnants}.", private=True)
    cards.leave_hand(ctx, [card], DISCARD)
    effects.follow_card(ctx, card, by_text=True)
    advice = "" if cards.printed(ctx, card).get("text") else "Read its text to the heroes."
    count = "" if cards.kind_of(ctx, card) == "anytime" else f"The map has {counted(remnants, 'Remnant')}."
    return Reply(ctx.recap(f"The Ravager plays “{cards.title(card)}”."), advice, count)
