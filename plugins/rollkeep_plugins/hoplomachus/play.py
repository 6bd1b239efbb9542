"""The typed forms of a week's moves. Most have a button too."""

from typing import Annotated, Literal

from rollkeep.api import Option, Refusal, Reply, command
from rollkeep_plugins.hoplomachus import combat, journey, menus, rewards, setup, views
from rollkeep_plugins.hoplomachus.prompts import go_on, open_submenu
from rollkeep_plugins.hoplomachus.state import Game, require_journey, require_playing

Landing = Literal["sport", "bloodshed", "opportunity", "primus", "scion", "nothing"]


@command("hoplomachus next")
def next_move(ctx: Game) -> Reply:
    """Offer the next move again, as the game now stands."""
    if ctx.state.phase == "setup":
        return setup.ask_next(ctx, "Setting up")
    require_journey(ctx)
    return go_on(ctx, Reply(views.date(ctx), *views.under_way(ctx)))


@command("hoplomachus travel")
def travel(
    ctx: Game,
    to: Annotated[Landing, "The event where you land. A harbor has nothing."],
    region: Annotated[str | None, Option("Its region, if new.", suggest=lambda ctx, _: journey.regions(ctx))] = None,
    primus: Annotated[str | None, Option("Which primus.", suggest=lambda ctx, _: ctx.state.unbeaten)] = None,
    spectate: Annotated[bool, "Watch the event, and cycle its deck."] = False,
) -> Reply:
    """Land on this week's spot and start its event."""
    require_playing(ctx)
    if ctx.state.combat or ctx.state.owed:
        raise Refusal("This week's combat or reward is not settled yet. /hoplomachus next shows its buttons.")
    if primus and (to != "primus" or spectate):
        raise Refusal("primus: is for a fight with to:primus. Leave it out.")
    if region:
        journey.enter(ctx, region)
    if to == "primus" and not (primus or spectate):
        if not ctx.state.unbeaten:
            raise Refusal("Every primus is beaten, so there is none to fight.")
        return open_submenu(ctx, "Primus", menus.primuses(ctx))
    return go_on(ctx, _spectate(ctx, to) if spectate else _land(ctx, to, primus or ""))


@command("hoplomachus roll")
def roll(
    ctx: Game,
    dice: Annotated[str | None, "Such as 2 red 1 white. Left out, your hero's Attack."] = None,
    who: Annotated[str | None, Option("Who or what the roll is for, such as a rival.", length=60)] = None,
) -> Reply:
    """Roll combat dice for any unit or effect. In a combat, an Opportunity buys a reroll."""
    require_playing(ctx)
    pad = ctx.state.pad
    if not (pool := dice or pad.attack):
        raise Refusal("Say which dice, like dice:2 red. Or give your hero's once, with /hoplomachus pad attack:")
    reply = combat.roll(ctx, pool, who or (pool if dice else pad.hero or "Your hero"))
    return go_on(ctx, reply) if ctx.state.combat else reply


@command("hoplomachus result")
def result(
    ctx: Game, outcome: Annotated[Literal["won", "lost", "tribune"], "How it ended, or that the tribune fell."]
) -> Reply:
    """Report how the combat went."""
    require_playing(ctx)
    combat.current(ctx)
    if outcome == "lost":
        return open_submenu(ctx, "Lost", menus.defeat(ctx))
    return go_on(ctx, combat.win(ctx) if outcome == "won" else combat.lose_tribune(ctx))


@command("hoplomachus upgrade")
def upgrade(ctx: Game, stat: Annotated[rewards.Stat, "The stat to raise."]) -> Reply:
    """Take a Bloodshed or primus reward as a stat upgrade."""
    require_playing(ctx)
    return go_on(ctx, rewards.upgrade(ctx, stat))


@command("hoplomachus concede", access="gm")
def concede(ctx: Game) -> Reply:
    """End the campaign as a loss."""
    require_playing(ctx)
    return go_on(ctx, journey.finish(ctx, won=False))


def _spectate(ctx: Game, to: Landing) -> Reply:
    if to == "scion" or to == "nothing":
        raise Refusal("You can spectate only where there is an event deck. Leave spectate: out.")
    return journey.spectate(ctx, to)


def _land(ctx: Game, to: Landing, primus: str) -> Reply:
    match to:
        case "sport" | "bloodshed":
            return combat.start_event(ctx, to)
        case "opportunity":
            return journey.accept_opportunity(ctx)
        case "primus":
            return combat.start_primus(ctx, primus)
        case "scion":
            return combat.start_scion(ctx)
    return journey.end_week(ctx, "The week passes")
