"""The weeks and acts, the regions, and the weeks that hold no combat."""

from rollkeep.api import DISCARD, Ranking, Reply, counted
from rollkeep_plugins.hoplomachus.rules import bag, events, stacks, views, world_pictures
from rollkeep_plugins.hoplomachus.state import ACTS, Ctx, EventDeck


def enter(ctx: Ctx, region: str) -> Reply:
    state = ctx.state
    if region != state.region:
        state.region, state.side = region, "A"
        ctx.changed(views.place(ctx))
    return Reply(views.place(ctx))


def accept_opportunity(ctx: Ctx) -> Reply:
    free = max(ctx.state.pad.capacity - len(events.held(ctx)), 0)
    drawn = events.gain_opportunities(ctx, min(events.OPPORTUNITY_DRAW, free) if ctx.state.modules.boots else 1)
    if not ctx.state.modules.boots:
        ctx.note("One card is drawn (our default). Follow it, and then spend it with More in /play.")
    elif free < events.OPPORTUNITY_DRAW:
        ctx.note(f"Your Opportunity Capacity of {ctx.state.pad.capacity} left room for {free or 'none'}.")
    return end_week(ctx, f"You draw {counted(len(drawn), 'Opportunity', 'Opportunities')}")


def spectate(ctx: Ctx, deck: EventDeck) -> Reply:
    if deck == "primus" and ctx.state.modules.boots:
        ctx.note("The Rivals allows this, and overrules Mercury's Boots (our default).")
    card = events.draw(ctx, deck, DISCARD)
    ctx.note(f"{card} is discarded." if card else f"Discard the top card of your {deck.title()} deck.")
    ctx.note("Your core rules have the other steps of spectating. Record them with More in /play.")
    return end_week(ctx, "You spectate")


def pass_week(ctx: Ctx) -> Reply:
    return end_week(ctx, "The week passes")


def end_week(ctx: Ctx, headline: str) -> Reply:
    state = ctx.state
    bag.return_drawn(ctx)
    stacks.return_drawn(ctx)
    state.rivals = []
    if state.week >= state.last_week:
        ctx.note(f"{headline}, but {state.scion} is unbeaten after week {state.last_week}.")
        return finish(ctx, won=False)
    act = state.act
    state.week += 1
    if state.act != act:
        ctx.changed(f"{views.act_name(ctx)} begins" + (f": you may face {state.scion}" if state.act == ACTS else ""))
    ctx.note(views.top_cards(ctx))
    return Reply(headline, *world_pictures.around_hero(ctx))


def finish(ctx: Ctx, *, won: bool) -> Reply:
    state = ctx.state
    state.phase, state.combat, state.owed = "won" if won else "lost", None, []
    ctx.note(f"{views.date(ctx)} · {counted(len(state.beaten), 'primus', 'primuses')} beaten")
    troop, scion = ctx.players or [ctx.seat], [state.scion]
    if won:
        return ctx.end_game(Ranking.of_sides(troop, scion), f"Victory! {state.scion} is defeated")
    return ctx.end_game(Ranking.of_sides(scion, troop), "The campaign is lost")


def give_up(ctx: Ctx) -> Reply:
    ctx.require_consent("concede, which ends the campaign as a loss")
    return finish(ctx, won=False)
