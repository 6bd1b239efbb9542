"""Shortcuts for a week: where the hero lands, the combat and its reward."""

from typing import Annotated, Literal

from rollkeep.api import Option, Refusal, Reply, command, look_up, step
from rollkeep_plugins.hoplomachus.rules import combat, journey, more, primuses, rewards
from rollkeep_plugins.hoplomachus.rules.travel import challenge
from rollkeep_plugins.hoplomachus.state import REGIONS, WHICH, Ctx, hero_of, require_playing

Landing = Literal["sport", "bloodshed", "opportunity", "primus", "scion", "nothing"]


@command("hoplomachus travel", kind="action")
def travel(
    ctx: Ctx,
    to: Annotated[Landing, "The event where you land. A harbor has nothing."],
    region: Annotated[str | None, Option("Its region, if new.", suggest=lambda ctx, _: REGIONS)] = None,
    primus: Annotated[str | None, Option("Which primus.", suggest=lambda ctx, _: ctx.state.unbeaten)] = None,
    spectate: Annotated[bool, "Watch the event, and cycle its deck."] = False,
) -> Reply:
    """Land on this week's spot and start its event."""
    require_playing(ctx)
    if primus and (to != "primus" or spectate):
        raise Refusal("primus: is for a fight with to:primus. Leave it out.")
    if region:
        ctx.start(journey.enter, region=look_up(region, REGIONS, "a region"))
    if not ctx.state.spot:
        return _land(ctx, to, primus, spectate)
    ctx.act(more.leave_map)  # The command names no spot.
    return ctx.start(_land, to=to, primus=primus, spectate=spectate)


@step("travel.land")
def _land(ctx: Ctx, to: Landing, primus: str | None, spectate: bool) -> Reply:
    if spectate and to in ("scion", "nothing"):
        raise Refusal("You can spectate only where there is an event deck. Leave spectate: out.")
    if spectate:
        return ctx.act(journey.spectate, to)
    match to:
        case "sport" | "bloodshed":
            return ctx.act(combat.start_event, to)
        case "opportunity":
            return ctx.act(journey.accept_opportunity)
        case "primus":
            answers = {WHICH: look_up(primus, ctx.state.unbeaten, "an unbeaten primus")} if primus else None
            return ctx.act(challenge, answers=answers)
        case "scion":
            return ctx.act(combat.start_scion)
    return ctx.act(journey.end_week)


@command("hoplomachus roll", kind="action")
def roll(
    ctx: Ctx,
    dice: Annotated[str | None, "Such as 2 red 1 white. Left out, your hero's Attack."] = None,
    who: Annotated[str | None, Option("Who or what the roll is for, such as a rival.", length=60)] = None,
) -> Reply:
    """Roll combat dice for any unit or effect. In a combat, an Opportunity buys a reroll."""
    require_playing(ctx)
    if not (pool := dice or ctx.state.pad.attack):
        raise Refusal("Say which dice, like dice:2 red. Or give your hero's once, with /hoplomachus pad attack:")
    ctx.pool(pool)  # It refuses dice that cannot be read.
    return ctx.act(more.roll, answers={"dice": {"dice": pool}, "who": who or dice or hero_of(ctx)})


@command("hoplomachus result", kind="action")
def result(
    ctx: Ctx, outcome: Annotated[Literal["won", "lost", "tribune"], "How it ended, or that the tribune fell."]
) -> Reply:
    """Report how the combat went."""
    require_playing(ctx)
    return ctx.act({"won": combat.win, "lost": combat.lose, "tribune": combat.lose_tribune}[outcome])


@command("hoplomachus upgrade", kind="action")
def upgrade(ctx: Ctx, stat: Annotated[rewards.Stat, "The stat to raise."]) -> Reply:
    """Take a Bloodshed or primus reward as a stat upgrade."""
    require_playing(ctx)
    return ctx.act(rewards.upgrade, stat)


@command("hoplomachus random_primus", kind="action")
def random_primus(ctx: Ctx) -> Reply:
    """Pick the random primus that an event calls for."""
    require_playing(ctx)
    return ctx.act(primuses.pick_at_random)


@command("hoplomachus concede", kind="correction", access="gm")
def concede(ctx: Ctx) -> Reply:
    """End the campaign as a loss."""
    require_playing(ctx)
    return journey.give_up(ctx)
