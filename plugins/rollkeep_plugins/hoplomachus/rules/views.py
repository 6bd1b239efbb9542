"""The journey in words."""

from collections.abc import Iterator

from rollkeep.api import PILE, Block, Facts, Meter, Reply, listed, tally
from rollkeep_plugins.hoplomachus.card_kinds import ARENA
from rollkeep_plugins.hoplomachus.rules import bag, events, stacks
from rollkeep_plugins.hoplomachus.rules.pad import LABELS
from rollkeep_plugins.hoplomachus.state import MODULES, Ctx


def arena_rules(ctx: Ctx) -> str:
    state = ctx.state
    side = state.side.lower() if state.modules.strange_sands else "a"
    rules = ctx.cards.get(ARENA, state.region or "").fields.get(f"side_{side}")
    return f"Arena rules: {rules}" if rules else ""


def matchup(ctx: Ctx) -> str:
    state = ctx.state
    return f"{state.pad.hero} against {state.scion} ({state.difficulty})"


def act_name(ctx: Ctx) -> str:
    return f"Act {('I', 'II', 'III', 'IV')[ctx.state.act - 1]}"


def date(ctx: Ctx) -> str:
    return f"Week {ctx.state.week} of {ctx.state.last_week}, {act_name(ctx)}"


def place(ctx: Ctx) -> str:
    state = ctx.state
    side = f", with the arena on side {state.side}" if state.modules.strange_sands else ""
    return f"{state.pad.hero} is in the {state.region} region{side}." if state.region else ""


def modules(ctx: Ctx) -> str:
    return listed(title for name, title in MODULES.items() if getattr(ctx.state.modules, name)) or "no module"


def position(ctx: Ctx) -> Iterator[Block]:
    """The hero's sheet, and then how the journey stands."""
    state, held = ctx.state, events.held(ctx)
    hidden = ("hero",) if state.modules.boots else ("hero", "capacity")
    lines = {LABELS[name]: getattr(state.pad, name) for name in LABELS if name not in hidden}
    if state.pad.hp is not None and state.pad.health is not None:
        lines["HP"] = f"{state.pad.hp} of {lines.pop('Health')}"
    yield Facts(lines, matchup(ctx))
    yield from (f"{what}: {tally(names)}" for what, names in (("Opportunities", held), ("Camp", state.camp)) if names)
    yield f"{date(ctx)}. {place(ctx)}".strip()
    yield Meter("Primuses beaten", len(state.beaten), len(state.primuses))
    yield from filter(None, [state.combat.name if state.combat else top_cards(ctx)])


def primus_lines(ctx: Ctx) -> Iterator[str]:
    yield "Primuses: " + ", ".join(primus.name + " (beaten)" * primus.beaten for primus in ctx.state.primuses)
    if ctx.state.unused_primuses:
        yield f"Unused primuses: {listed(ctx.state.unused_primuses)}"


def top_cards(ctx: Ctx) -> str:
    showing = events.showing(ctx).items()
    cards = [card if card.startswith(deck.title()) else f"{card} ({deck.title()})" for deck, card in showing]
    return f"The event decks show {listed(cards)}." if cards else ""


def whole_pad(ctx: Ctx) -> Reply:
    state, lines = ctx.state, [*position(ctx), *primus_lines(ctx), f"Modules: {modules(ctx)}"]
    if bag.is_tracked(ctx):
        lines.append(f"Bag: {', '.join(ctx.deck('bag').cards(PILE)) or 'empty'}")
    if stacks.dealt(ctx):
        lines.append(stacks.picture(ctx))
    return Reply("The tracking pad" if state.phase == "playing" else f"The campaign is {state.phase}.", *lines)
