"""What the GM adds to the box: piles from other sets, village types and monster levels."""

from collections.abc import Iterable
from typing import Annotated

from rollkeep.api import Option, Refusal, Reply, bold, command, counted, listed, look_up, read_cards, tally
from rollkeep_plugins.thunderstone.rules import randomizer, views
from rollkeep_plugins.thunderstone.state import PILES, Ctx, Kind
from rollkeep_plugins.thunderstone.tables import box
from rollkeep_plugins.thunderstone.tables.names import TOR, exactly

MAX_EXTRAS, MAX_GROUP_SIZE = 200, 50
Names = Annotated[str, Option("One pile, or several with commas between.", length=2_000)]


@command("thunderstone cards", kind="view")
def show_cards(ctx: Ctx) -> Reply:
    """List the piles that the randomizer draws from."""
    collection = ctx.state.collection
    tags = collection.types | {name: f"level {level}" for name, level in collection.levels.items()}
    lines = [
        f"{bold(heading)}: {', '.join(f'{n} ({tags[n]})' if n in tags else n for n in box.piles(ctx, kind))}"
        for kind, heading in views.HEADINGS.items()
    ]
    lines.append(f"{bold('Treasures')}: {tally(box.treasures(ctx))}")
    if collection.limits:
        lines.append(f"Village limits: {', '.join(f'{name} {most}' for name, most in collection.limits.items())}")
    return Reply("The randomizer's cards", *lines, private=True)


@command("thunderstone add", kind="setup", access="gm")
def add(
    ctx: Ctx,
    kind: Annotated[Kind, "What kind of pile."],
    names: Names,
    cards: Annotated[
        str | None, Option("A monster group's cards, like: 2x Ogre, Ettin. Left out, placeholders.", length=2_000)
    ] = None,
) -> Reply:
    """Add piles from your other sets to the randomizer."""
    collection = ctx.state.collection
    added = [_add_pile(ctx, kind, name) for name in dict.fromkeys(_read_names(names))]
    if len(collection.extras) > MAX_EXTRAS:
        raise Refusal(f"At most {MAX_EXTRAS} piles can be added. Drop some with /thunderstone drop.")
    if cards:
        if kind != "monster" or len(added) > 1:
            raise Refusal("cards: lists one monster group. Leave it out, or add that group alone with kind:monster.")
        collection.groups[added[0]] = _read_group(ctx, cards, added[0])
        ctx.note(f"Its cards are {tally(collection.groups[added[0]])}.")
    elif kind == "monster" and not all(name in collection.groups for name in added):
        ctx.note(
            f"{box.GROUP_SIZE} numbered placeholders stand in for a group until you list it with the cards: option."
        )
    return Reply(f"The randomizer now has {listed(added)}.")


@command("thunderstone drop", kind="setup", access="gm")
def drop(
    ctx: Ctx, name: Annotated[str, Option("An added pile.", suggest=lambda ctx, _: ctx.state.collection.extras)]
) -> Reply:
    """Take an added pile out of the randomizer again."""
    collection = ctx.state.collection
    name = look_up(name.removesuffix(TOR), collection.extras, "a pile that was added here", loosely=True)
    for known in (collection.extras, collection.groups, collection.types, collection.levels):
        known.pop(name, None)
    return Reply(f"{name} is out of the randomizer.")


@command("thunderstone tag", kind="setup", access="gm")
def tag(
    ctx: Ctx,
    names: Names,
    type: Annotated[str | None, Option("Their village type, such as weapon.", length=30)] = None,
    limit: Annotated[int | None, Option("The most piles of that type in a game.", low=0, high=PILES["village"])] = None,
    level: Annotated[int | None, Option("Their monster level.", low=1, high=PILES["monster"])] = None,
) -> Reply:
    """Give village piles a type or monster groups a level, for the draw to follow. With neither, untag."""
    collection = ctx.state.collection
    if (type and level) or (limit is not None and not type):
        raise Refusal("Give type: and limit: for village piles, or level: for monster groups.")
    if type:
        return _tag_village(ctx, _find_all(names, box.piles(ctx, "village"), "a village pile"), type.lower(), limit)
    if level:
        groups = _find_all(names, box.piles(ctx, "monster"), "a monster group")
        collection.levels |= dict.fromkeys(groups, level)
        return Reply(
            f"Level {level} is given to {listed(groups)}.", "A random game takes one group of each level at most."
        )
    piles = _find_all(names, [*collection.types, *collection.levels], "a tagged pile")
    for name in piles:
        collection.types.pop(name, None)
        collection.levels.pop(name, None)
    _forget_unused_limits(ctx)
    return Reply(f"The tags are taken off {listed(piles)}.")


def _tag_village(ctx: Ctx, piles: list[str], village_type: str, limit: int | None) -> Reply:
    collection = ctx.state.collection
    if limit is None and village_type not in collection.limits:
        raise Refusal(f"Add limit:, the most {village_type} piles that your core rules allow in a village.")
    if limit is not None:
        collection.limits[village_type] = limit
    collection.types |= dict.fromkeys(piles, village_type)
    _forget_unused_limits(ctx)
    most = counted(collection.limits[village_type], f"{village_type} pile")
    return Reply(f"The type {village_type} is given to {listed(piles)}.", f"A random game takes {most} at most.")


def _forget_unused_limits(ctx: Ctx) -> None:
    collection = ctx.state.collection
    collection.limits = {name: most for name, most in collection.limits.items() if name in collection.types.values()}


def _read_names(typed: str) -> list[str]:
    if typed.isdecimal():
        raise Refusal("names: takes the names of piles, not a count.")
    return [name.removesuffix(TOR) for name in read_cards(typed)]


def _find_all(typed: str, known: list[str], what: str) -> list[str]:
    return list(dict.fromkeys(look_up(name, known, what, loosely=True) for name in _read_names(typed)))


def _add_pile(ctx: Ctx, kind: Kind, typed: str) -> str:
    """Adding a pile again keeps its first spelling, so that its cards can be given later."""
    extras = ctx.state.collection.extras
    name = exactly(typed, [*extras, *box.towers_of_ruin(ctx)]) or typed
    if extras.get(name) != kind:
        _require_unused([name], [*box.all_piles(ctx), *box.dungeon_cards(ctx), randomizer.TREASURE_CARD])
    extras[name] = kind
    return name


def _read_group(ctx: Ctx, typed: str, group: str) -> list[str]:
    cards = read_cards(typed, placeholder=group)
    if len(cards) > MAX_GROUP_SIZE:
        raise Refusal(f"A monster group has at most {MAX_GROUP_SIZE} cards, and that is {len(cards)}.")
    _require_unused(cards, [*box.treasures(ctx), *box.piles(ctx, "bearer")])
    return cards


def _require_unused(names: Iterable[str], taken: list[str]) -> None:
    for name in names:
        if clash := exactly(name, taken):
            raise Refusal(f"There is a card called {clash} already. Use another name.")
