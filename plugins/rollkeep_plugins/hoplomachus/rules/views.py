"""The journey in words."""

from collections.abc import Iterator

from rollkeep.api import PILE, Block, Facts, Meter, Reply, counted, listed
from rollkeep_plugins.hoplomachus.card_kinds import ARENA
from rollkeep_plugins.hoplomachus.rules import bag, events, stacks
from rollkeep_plugins.hoplomachus.rules.pad import LABELS, shown
from rollkeep_plugins.hoplomachus.state import ACTS, MODULES, Ctx

_STATS = ("hero_class", "attack", "health", "hp", "leadership", "movement", "range")


def arena_rules(ctx: Ctx) -> str:
    state = ctx.state
    side = state.side.lower() if state.modules.strange_sands else "a"
    rules = ctx.cards.get(ARENA, state.region or "").fields.get(f"side_{side}")
    return f"Arena: {rules}" if rules else ""


def week_prompt(ctx: Ctx) -> str:
    return f"{date(ctx)}. {_how_far(ctx)} Where do you land?"


def _how_far(ctx: Ctx) -> str:
    state = ctx.state
    if not state.modules.boots:
        ends_act = state.week % state.act_length == 0 and state.act < ACTS
        return "The act ends with a primus." if ends_act else "Travel by your core rules."
    spots = "1 spot" if state.pad.navigation == 1 else f"1 to {state.pad.navigation} spots"
    warning = f" This is your last chance to face {state.scion}." if state.week >= state.last_week else ""
    return f"Travel {spots}, without turning back.{warning}"


def matchup(ctx: Ctx) -> str:
    state = ctx.state
    return f"{state.pad.hero} against {state.scion} ({state.difficulty})"


def act_name(ctx: Ctx) -> str:
    return f"Act {('I', 'II', 'III', 'IV')[ctx.state.act - 1]}"


def date(ctx: Ctx) -> str:
    return f"Week {ctx.state.week} of {ctx.state.last_week}, {act_name(ctx)}"


def place(ctx: Ctx) -> str:
    state = ctx.state
    return f"Region: {shown(state.region)}" + (f", arena side {state.side}" if state.modules.strange_sands else "")


def modules(ctx: Ctx) -> str:
    return listed(title for name, title in MODULES.items() if getattr(ctx.state.modules, name)) or "none"


def position(ctx: Ctx) -> Iterator[Block]:
    state, pad = ctx.state, ctx.state.pad
    yield f"{date(ctx)} · {place(ctx)}"
    yield Facts({"HP": pad.hp, "Blessings": shown(pad.blessings), "Influence": pad.influence})
    yield Meter("Primuses beaten", len(state.beaten), len(state.primuses))
    if state.modules.boots:
        yield Facts({"Navigation": pad.navigation, "Opportunities": f"{len(events.held(ctx))}/{pad.capacity}"})
    if showing := top_cards(ctx):
        yield showing
    if state.combat:
        yield f"{state.combat.kind.title()} combat: {state.combat.title}"
    if state.owed:
        yield f"Owed: {counted(len(state.owed), 'reward')}"
    if state.phase in ("won", "lost"):
        yield f"The campaign is {state.phase}."


def details(ctx: Ctx) -> Iterator[Block]:
    yield Facts({LABELS[name]: shown(getattr(ctx.state.pad, name)) for name in _STATS})
    yield f"Opportunities: {listed(events.held(ctx)) or 'none'}"
    if ctx.state.camp:
        yield f"Camp: {listed(ctx.state.camp)}"
    yield from primus_lines(ctx)
    if stacks.dealt(ctx):
        yield stacks.picture(ctx)
    if bag.is_tracked(ctx):
        yield f"Bag: {', '.join(ctx.deck('bag').cards(PILE)) or 'empty'}"
    yield f"Modules: {modules(ctx)}"


def primus_lines(ctx: Ctx) -> Iterator[str]:
    yield "Primuses: " + ", ".join(primus.name + " (beaten)" * primus.beaten for primus in ctx.state.primuses)
    if ctx.state.unused_primuses:
        yield f"Unused primuses: {listed(ctx.state.unused_primuses)}"


def top_cards(ctx: Ctx) -> str:
    showing = [
        card if card.startswith(deck.title()) else f"{card} ({deck.title()})"
        for deck, card in events.showing(ctx).items()
    ]
    return f"Showing: {' · '.join(showing)}" if showing else ""


def whole_pad(ctx: Ctx) -> Reply:
    return Reply(matchup(ctx), *position(ctx), *details(ctx))


def camp(ctx: Ctx) -> Reply:
    return Reply("Your camp", listed(ctx.state.camp) or "It lists nothing yet.", data={"camp": ctx.state.camp})
