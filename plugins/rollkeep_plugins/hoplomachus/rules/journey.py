"""The weeks and acts, the regions, and the weeks that hold no combat."""

from rollkeep.api import DISCARD, Ranking, Reply, counted, step
from rollkeep_plugins.hoplomachus.rules import bag, events, stacks, views, world_pictures
from rollkeep_plugins.hoplomachus.state import ACTS, Ctx, EventDeck


@step("travel.enter")
def enter(ctx: Ctx, region: str) -> Reply:
    state = ctx.state
    if region != state.region:
        state.region, state.side = region, "A"
        ctx.say(ctx.recap(views.place(ctx)))
    return Reply("")


def accept_opportunity(ctx: Ctx) -> Reply:
    free = max(ctx.state.pad.capacity - len(events.held(ctx)), 0)
    drawn = events.gain_opportunities(ctx, min(events.OPPORTUNITY_DRAW, free) if ctx.state.modules.boots else 1)
    if not ctx.state.modules.boots:
        ctx.note("One card is drawn (our default). Follow it, and then spend it with Apply an effect in /play.")
    elif free < events.OPPORTUNITY_DRAW:
        ctx.note(f"Your Opportunity Capacity is {ctx.state.pad.capacity}, so you may take {free or 'no'} more.")
    if not drawn:
        return end_week(ctx, f"{ctx.state.pad.hero} cannot take another Opportunity.")
    return end_week(ctx, f"{ctx.state.pad.hero} draws {counted(len(drawn), 'Opportunity', 'Opportunities')}.")


def spectate(ctx: Ctx, deck: EventDeck) -> Reply:
    if deck == "primus" and ctx.state.modules.boots:
        ctx.note("The Rivals allows this, and overrules Mercury's Boots (our default).")
    card = events.draw(ctx, deck, DISCARD)
    ctx.note(f"{card} is discarded." if card else f"Discard the top card of your {deck.title()} deck.")
    ctx.note("Follow your core rulebook for the rest of spectating, and record it with Apply an effect in /play.")
    return end_week(ctx, f"{ctx.state.pad.hero} spectates at the {deck.title()} event.")


def end_week(ctx: Ctx, news: str = "The week passes with no event.") -> Reply:
    state = ctx.state
    ctx.say(news and ctx.recap(news))
    bag.return_drawn(ctx)
    stacks.return_drawn(ctx)
    state.rivals = []
    if state.week >= state.last_week:
        ctx.say(f"{state.scion} is still unbeaten after week {state.last_week}.")
        return finish(ctx, won=False)
    act, state.week = state.act, state.week + 1
    if state.act != act:
        ctx.note(f"{views.act_name(ctx)} begins{f', and you may face {state.scion}' if state.act == ACTS else ''}.")
    ctx.note(views.top_cards(ctx))
    return Reply("", *world_pictures.around_hero(ctx))


def finish(ctx: Ctx, *, won: bool) -> Reply:
    state, sides = ctx.state, [ctx.players or [ctx.seat], [ctx.state.scion]]
    state.phase, state.combat, state.owed = "won" if won else "lost", None, []
    result = f"Victory! {state.scion} is defeated" if won else "The campaign is lost"
    news = f"{result} in week {state.week}, with {counted(len(state.beaten), 'primus', 'primuses')} beaten."
    return ctx.end_game(Ranking.of_sides(*(sides if won else reversed(sides))), ctx.recap(news))


def give_up(ctx: Ctx) -> Reply:
    ctx.require_consent("concede, which ends the campaign as a loss")
    return finish(ctx, won=False)
