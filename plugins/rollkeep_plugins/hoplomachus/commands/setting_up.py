"""Setting a journey up, and listing the cards and chips that the book does not."""

from typing import Annotated, Literal

from rollkeep.api import Option, Refusal, Reply, Seat, command, counted, read_cards
from rollkeep_plugins.hoplomachus.card_kinds import SCION
from rollkeep_plugins.hoplomachus.rules import bag, events, primuses, stacks, views
from rollkeep_plugins.hoplomachus.setup import keep_list, start
from rollkeep_plugins.hoplomachus.state import MODULES, Ctx, Supply, require_playing


@command("hoplomachus setup", kind="setup", access="gm", joins=True)
def setup(
    ctx: Ctx,
    difficulty: Annotated[Literal["chosen", "valiant", "fearless"] | None, "From easiest to hardest."] = None,
    hero: Annotated[str | None, "Your hero's name."] = None,
    scion: Annotated[str | None, Option("Any scion's name.", suggest=lambda ctx, _: ctx.cards.names(SCION))] = None,
    boots: Annotated[bool | None, "Mercury's Boots, the 24-week campaign. On unless false."] = None,
    faces_of_evil: Annotated[bool | None, "Faces of Evil: four more scions."] = None,
    dark_days: Annotated[bool | None, "Dark Days: the scion's own event cards."] = None,
    strange_sands: Annotated[bool | None, "Strange Sands: arenas with two sides."] = None,
    rivals: Annotated[bool | None, "The Rivals: a Primus Event deck."] = None,
    player: Annotated[Seat | None, "Whose hero it is. Left out, every player may move it."] = None,
    restart: Annotated[bool, "Abandon the campaign in progress."] = False,
    boards: Annotated[bool, "Keep the world map and the arena here. Left out, they stay on your table."] = False,
) -> Reply:
    """Set up a campaign, step by step."""
    switches = {name: on for name, on in locals().items() if name in MODULES and on is not None}
    ctx.begin(restart=restart, keeps_board=boards)
    level = difficulty and difficulty.title()
    return ctx.start(start, modules=switches, difficulty=level, hero=hero, scion=scion, player=player)


@command("hoplomachus cards", kind="correction", access="gm")
def cards(
    ctx: Ctx,
    of: Annotated[Supply, "An event deck, the scion's Dark Days cards for one, or a kind of chip."],
    list: Annotated[str, Option("Names, like: Ambush, 2x Duel. Or a count, for placeholders.", length=4_000)],
) -> Reply:
    """List the cards of a deck or the chips of the bag. In mid-game, that deck or the bag starts afresh."""
    if ctx.state.combat or ctx.state.owed:
        raise Refusal("Settle this week's combat and rewards before you change a deck or the bag.")
    keep_list(ctx, of, list)
    count = counted(len(read_cards(list)), "numbered placeholder" if list.isdecimal() else "name")
    if ctx.state.phase == "playing":
        _rebuild(ctx, of)
    return Reply(f"The “{of.replace('_', ' ')}” list now has {count}.")


@command("hoplomachus primuses", kind="correction", access="gm")
def name_primuses(
    ctx: Ctx,
    names: Annotated[str | None, Option("This campaign's primuses, in their present order.", length=600)] = None,
    unused: Annotated[str | None, Option("Those from other boxes that it does not use.", length=2_000)] = None,
) -> Reply:
    """Name the primuses."""
    require_playing(ctx)
    if names:
        if ctx.state.combat and ctx.state.combat.kind == "primus":
            raise Refusal("Finish the primus combat before you rename the primuses.")
        primuses.name_all(ctx, names)
    if unused:
        primuses.name_unused(ctx, unused)
    return Reply("The primuses", *views.primus_lines(ctx))


def _rebuild(ctx: Ctx, supply: Supply) -> None:
    deck = next((deck for deck in events.DECKS if deck == supply.removeprefix("scion_")), None)
    if deck is None:
        bag.build(ctx)
        stacks.name_bag_units(ctx)
        ctx.note("The bag and the bane stack start afresh. Add or remove what has changed since the set-up.")
        return
    held = len(events.held(ctx))
    events.build(ctx, deck)
    if deck == "opportunity":
        events.gain_opportunities(ctx, held)
    ctx.note(f"The {deck.title()} deck starts afresh. {views.top_cards(ctx)}")
