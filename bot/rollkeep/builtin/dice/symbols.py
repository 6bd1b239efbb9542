"""/dice define, list, forget, pool and odds: dice whose faces carry symbols."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from fractions import Fraction
from itertools import accumulate
from typing import Annotated

from rollkeep.builtin.hidden import Hidden
from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.dice.symbols import stored_name
from rollkeep.engine.loading.catalog import LoadedExpansion
from rollkeep.engine.saved.documents import SYMBOL_DICE
from rollkeep.model.chances import decimal, percent
from rollkeep.model.commands import Option, command
from rollkeep.model.names import look_up
from rollkeep.model.replies import Button, Reply
from rollkeep.model.text import bold, counted, did_you_mean, listed, tally
from rollkeep_tables.errors import Refusal
from rollkeep_tables.naming import as_name
from rollkeep_tables.symbols import SymbolDie, pool_odds, read_pool

MAX_DEFINED, MOST_COUNTS_SHOWN = 50, 8
_ORDINARY_DIE = re.compile(r"(?<![^\W\d])[dwкд](?:[\d%{(]|f\b)", re.IGNORECASE)


def _defined(ctx: CoreContext) -> dict[str, SymbolDie]:
    """This campaign's own dice, by their stored names."""
    return ctx.documents.open(SYMBOL_DICE)


def _defined_names(ctx: CoreContext) -> list[str]:
    return list(dict.fromkeys(die.name for die in _defined(ctx).values()))


def _pools(ctx: CoreContext, given: Mapping[str, str]) -> Iterable[str]:
    """What is typed so far, with its last die's name completed."""
    typed = given.get("dice", "")
    start = re.sub(r"[^\W\d_][\w-]*$", "", typed)
    return [f"{start}{' ' if start == typed else ''}{name}".strip() for name in ctx.symbol_dice()]


Pool = Annotated[str, Option("Such as 2 red 1 white.", length=200, suggest=_pools)]
Whose = Annotated[str | None, Option("Whose dice. Left out, the game in play.", suggest=lambda ctx, _: ctx.expansions)]


def _named_expansion(ctx: CoreContext, name: str | None) -> LoadedExpansion | None:
    return (
        ctx.require_expansion(look_up(name, ctx.expansions, "a game of this channel", loosely=True)) if name else None
    )


def _owner(ctx: CoreContext, name: str | None) -> LoadedExpansion | None:
    """The game whose die is to change. With none in play, the die is the whole campaign's."""
    expansions = [_named_expansion(ctx, name)] if name else ctx.dice_games_in_play()
    if len(expansions) > 1:
        options = listed((f"game:{expansion.name}" for expansion in expansions if expansion), "or")
        raise Refusal(f"Several games with dice of their own are under way here. Add {options}.")
    return next(iter(expansions), None)


@command("dice define", access="gm")
def define(
    ctx: CoreContext,
    name: Annotated[str, Option("One word, such as red.", length=24, suggest=lambda ctx, _: ctx.symbol_dice())],
    faces: Annotated[str, Option("Each face, separated by commas: skull shield, 2 skull, blank", length=2_000)],
    game: Whose = None,
) -> Reply:
    """Set the faces of a die with symbols."""
    die, owner, defined = SymbolDie.read(name, faces), _owner(ctx, game), _defined(ctx)
    old, stored = ctx.symbol_dice(owner).get(die.name), stored_name(owner, die.name)
    if stored not in defined and len(defined) >= MAX_DEFINED:
        raise Refusal(f"A campaign defines at most {MAX_DEFINED} dice. Drop one with /dice forget.")
    if old and old != die:
        ctx.require_consent_in_play(f"change the faces of the {die.name} die")
    defined[stored] = die
    shared = "Every game in this channel rolls it. Add game: to keep a die to one." if len(ctx.expansions) > 1 else ""
    return Reply(
        f"The {as_name(die.name)} die has {len(die.faces)} faces.",
        tally(die.labels()),
        f"It was: {tally(old.labels())}" if old and old != die else "",
        f"It belongs to {owner.title}." if owner else shared,
        f"Roll it with /dice pool dice:2 {die.name}" + (f" game:{owner.name}" if owner and game else ""),
    )


@command("dice list")
def list_dice(ctx: CoreContext, game: Whose = None) -> Reply:
    """Show the dice with symbols, and their faces."""
    dice = ctx.symbol_dice(_named_expansion(ctx, game))
    data = {"dice": {name: die.labels() for name, die in dice.items()}}
    if not dice:
        return Reply("No die with symbols is defined here.", "Add one with /dice define.", data=data, private=True)
    lines = (f"{bold(name)} (d{len(die.faces)}): {tally(die.labels())}" for name, die in dice.items())
    return Reply(counted(len(dice), "die with symbols", "dice with symbols"), *lines, data=data, private=True)


@command("dice forget", access="gm")
def forget(
    ctx: CoreContext,
    name: Annotated[str, Option("The die.", length=24, suggest=lambda ctx, _: _defined_names(ctx))],
    game: Whose = None,
) -> Reply:
    """Drop a die that was defined here. A game's own die gets its usual faces back."""
    defined, owner, name = _defined(ctx), _owner(ctx, game), name.lower()
    die = defined.pop(stored_name(owner, name), None) or defined.pop(name, None)
    usual = ctx.symbol_dice(owner).get(name)
    if die is None and name in _defined_names(ctx):
        raise Refusal(f"The {as_name(name)} die that was defined here is another game's. Add game: to say whose.")
    if die is None and usual:
        raise Refusal(f"The {as_name(usual.name)} die has its game's own faces. Change them with /dice define.")
    if die is None:
        raise Refusal(f"No die called “{name}” is defined here.{did_you_mean(name, _defined_names(ctx))}")
    ctx.require_consent_in_play(f"drop the faces that were given for the {die.name} die")
    was = f"It was: {tally(die.labels())}"
    if usual:
        return Reply(f"The {as_name(die.name)} die has its game's faces again.", tally(usual.labels()), was)
    return Reply(f"The {as_name(die.name)} die is forgotten.", was)


def names_symbol_dice(ctx: CoreContext, typed: str) -> bool:
    """Whether a roll with no ordinary dice in it is a pool. One that names such a die in any other way is refused."""
    if _ORDINARY_DIE.search(typed):
        return False
    known = ctx.symbol_dice()
    words = (form for word in re.findall(r"[^\W\d_][\w-]*", typed.lower()) for form in (word, word.removesuffix("s")))
    if not (name := next((word for word in words if word in known), "")):
        return False
    with suppress(Refusal):
        return bool(read_pool(typed, known))
    raise Refusal(f"{as_name(name)} is a die with symbols. Give only counts and dice, as in /dice pool dice:3 {name}")


@command("dice pool")
def pool(ctx: CoreContext, dice: Pool, hidden: Hidden = False, game: Whose = None) -> Reply:
    """Roll dice with symbols, and total the symbols."""
    ctx.dice.hiding = hidden
    owner = _named_expansion(ctx, game)
    rolled = (ctx.for_expansion(owner) if owner else ctx).roll_pool(dice)
    ctx.button(Button("Roll again", "dice pool", {"dice": dice} | ({"game": owner.name} if owner else {})))
    return Reply(str(rolled), data={"symbols": dict(rolled.totals)})


@command("dice odds", costly=True)
def odds(ctx: CoreContext, dice: Pool, game: Whose = None) -> Reply:
    """Give the exact odds of each symbol in a pool of dice."""
    chances = ctx.offload(pool_odds, read_pool(dice, ctx.symbol_dice(_named_expansion(ctx, game))))
    lines = [line for symbol, counts in chances.items() for line in _symbol_lines(symbol, counts)]
    data = {symbol: {str(count): str(share) for count, share in counts.items()} for symbol, counts in chances.items()}
    return Reply(f"Odds of {dice}", *lines or ["Every face is blank."], data={"symbols": data})


def _symbol_lines(symbol: str, counts: Mapping[int, Fraction]) -> tuple[str, str]:
    mean = sum((count * share for count, share in counts.items()), Fraction(0))
    from_the_top = list(zip(reversed(list(counts)), accumulate(reversed(list(counts.values()))), strict=True))
    at_least = [(count, share) for count, share in reversed(from_the_top) if count]
    if len(at_least) > MOST_COUNTS_SHOWN:
        at_least = [(count, share) for count, share in at_least if 0.01 <= share <= 0.99] or at_least
    shown = at_least[:: -(-len(at_least) // MOST_COUNTS_SHOWN)]
    return (
        f"{bold(symbol)}: {decimal(mean)} on average",
        " · ".join(f"{count}+: {percent(share)}" for count, share in shown),
    )
