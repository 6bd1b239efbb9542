"""Choosing the piles: at random or from a scenario, with redraws until the dungeon opens."""

from collections.abc import Iterator

from rollkeep.api import Action, Reply, counted, listed, look_up, menu, step
from rollkeep_plugins.thunderstone import card_kinds
from rollkeep_plugins.thunderstone.rules import opening, randomizer, views
from rollkeep_plugins.thunderstone.state import PILES, Ctx, Kind, Setup
from rollkeep_plugins.thunderstone.tables import box
from rollkeep_plugins.thunderstone.tables.names import TOR

RANDOM = "A random set-up"


@menu("setup.prepare")
def prepare(ctx: Ctx) -> Iterator[Action]:
    chosen = ctx.state.setup
    missing = chosen.missing_village
    if missing and randomizer.can_draw(ctx, "village", missing, beside=chosen.of("village")):
        yield Action("Fill the village at random", _fill_village)
    yield Action("Open the dungeon", opening.begin)
    yield Action("Redraw a pile", choose_pile)  # There is always another Bearer.
    yield Action("Another set-up", _choose_layout)
    yield Action("No treasures" if chosen.treasures else "Add treasures", _switch_treasures)


def _fill_village(ctx: Ctx) -> Reply:
    drawn = randomizer.draw(ctx, "village", ctx.state.setup.missing_village)
    ctx.state.setup.filled += drawn
    return _show(ctx, f"The village is filled up at random with {listed(drawn)}.")


def _choose_layout(ctx: Ctx) -> Reply:
    layout = ctx.choose("layout", "Which set-up do you want instead?", layouts(ctx))
    require_consent_to_replace(ctx)
    return lay_out(ctx, layout)


def require_consent_to_replace(ctx: Ctx) -> None:
    """A set-up belongs to whoever began it, for as long as they play."""
    owner = ctx.state.setup.by or ctx.keeper
    if ctx.state.phase == "setup" and owner in ctx.players:
        ctx.require_consent("replace the whole set-up", of=owner)


def _switch_treasures(ctx: Ctx) -> Reply:
    ctx.state.setup.treasures = not ctx.state.setup.treasures
    return _show(ctx, f"The dungeon will have {'' if ctx.state.setup.treasures else 'no '}treasures.")


@step("setup.redraw")
def choose_pile(ctx: Ctx) -> Reply:
    return redraw(ctx, ctx.choose("pile", "Which pile do you replace?", _replaceable(ctx)))


def redraw(ctx: Ctx, old: str, new: str | None = None) -> Reply:
    """Put a pile, or else a random one, in the place of another."""
    kind = in_use(ctx)[old]
    piles = ctx.state.setup.of(kind)
    position = piles.index(old)
    del piles[position]
    if new is None:
        randomizer.draw(ctx, kind, 1, barred=[old])
        new = piles.pop()
    piles.insert(position, new)
    ctx.state.setup.filled = [name for name in ctx.state.setup.filled if name != old]
    return _show(ctx, f"{new} replaces {old}.")


def in_use(ctx: Ctx) -> dict[str, Kind]:
    return {name: kind for kind in PILES for name in ctx.state.setup.of(kind)}


def _replaceable(ctx: Ctx) -> list[str]:
    """The piles that a random one could replace."""
    return [
        pile
        for pile, kind in in_use(ctx).items()
        if randomizer.can_draw(ctx, kind, 1, beside=[p for p in ctx.state.setup.of(kind) if p != pile], barred=[pile])
    ]


def layouts(ctx: Ctx) -> list[str]:
    """A random set-up, unless the tags leave too few piles for one, and the scenarios."""
    is_possible = all(randomizer.can_draw(ctx, kind, count) for kind, count in PILES.items())
    return [RANDOM] * is_possible + list(box.rows(ctx, "scenarios"))


def lay_out(ctx: Ctx, layout: str, treasures: str = "random") -> Reply:
    state = ctx.state
    state.setup = Setup(solo=state.setup.solo, by=state.setup.by)
    if layout == RANDOM:
        _draw_everything(ctx, with_treasure=treasures == "random")
    else:
        _take_scenario(ctx, layout)
    if treasures != "random":
        state.setup.treasures = treasures == "always"
    return _show(ctx, f"The set-up is {state.setup.scenario or 'drawn at random'}.")


def _take_scenario(ctx: Ctx, typed: str) -> None:
    scenarios, chosen = box.rows(ctx, "scenarios"), ctx.state.setup
    row = scenarios[look_up(typed, scenarios, "a scenario", loosely=True)]
    chosen.scenario, chosen.board, chosen.treasures = row.name, row.data["board"], row.data["treasures"]
    chosen.piles = {kind: [name.removesuffix(TOR) for name in box.piles_in(row.data[kind])] for kind in PILES}


def _draw_everything(ctx: Ctx, *, with_treasure: bool) -> None:
    for kind, count in PILES.items():
        randomizer.draw(ctx, kind, count, with_treasure=with_treasure and kind == "monster")
        ctx.state.setup.of(kind).sort()
    if with_treasure:
        ctx.note(f"The treasure randomizer {'came up' if ctx.state.setup.treasures else 'did not come up'}.")
    if ctx.state.setup.solo:
        ctx.note("Cards that reorder the dungeon were left out, since they spoil a solo game.")
    ctx.note(randomizer.tags_in_use(ctx))


def _show(ctx: Ctx, headline: str) -> Reply:
    chosen = ctx.state.setup
    if chosen.missing_village:
        ctx.note(f"The book's list for this scenario is {counted(chosen.missing_village, 'village pile')} short.")
    if chosen.solo and (unfit := [name for name in in_use(ctx) if not box.suits_solo(ctx, name)]):
        ctx.note(f"⚠️ The book advises against {listed(unfit)} in a solo game. It stays unless you redraw it.")
    if unlisted := [group for group in chosen.of("monster") if f"{group} 1" in card_kinds.monsters(ctx, group)]:
        ctx.note(f"Numbered placeholders stand in for {listed(unlisted)}, unless you list them with /thunderstone add.")
    ctx.show_questions()
    return Reply(headline, *views.setup_lines(ctx))
