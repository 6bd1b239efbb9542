"""Rolling the symbol dice, and weighing a roll."""

from fractions import Fraction
from typing import Annotated

from rollkeep.api import Option, Reply, command, percent
from rollkeep_plugins.uprising.rules.basics import rolls
from rollkeep_plugins.uprising.rules.basics.dice import STAR, SYMBOLS, chances_of, note_unofficial, singular
from rollkeep_plugins.uprising.state import IN_PLAY, Ctx

MAX_COLUMNS = 8
FLEETS = "For Pirate archery: neighbouring hexes with Bladeships, however many ships."


@command("uprising roll", kind="roll")
def roll(
    ctx: Ctx,
    dice: Annotated[str, Option("Your dice, such as 2 red 1 white.")] = "",
    enemy: Annotated[str, Option("The enemy's dice, rolled at the same time.")] = "",
    bladeship_hexes: Annotated[int, Option(FLEETS, low=0, high=rolls.MOST_BLADESHIP_HEXES)] = 0,
) -> Reply:
    """Roll your dice, the enemy's or both, then spend Æther and assign Stars by button."""
    if ctx.state.phase in IN_PLAY:
        return ctx.answer(rolls.roll_as_entered, {"dice": dice, "enemy": enemy, "bladeship_hexes": bladeship_hexes})
    return rolls.roll(ctx, dice, enemy, bladeship_hexes)


@command("uprising odds", kind="view")
def odds(
    ctx: Ctx,
    dice: Annotated[str, Option("The dice, such as 2 red 1 white.")],
    enemy: Annotated[bool, "For a Legion or Horde, whose Stars are a Shield and a Bolt."] = False,
    reroll: Annotated[bool, "Spend Æther on a reroll if the first roll falls short."] = False,
) -> Reply:
    """Show the exact chance of at least so many Skulls, Shields or Bolts, counting Stars."""
    pool, tries = ctx.pool(dice), 2 if reroll and not enemy else 1
    chances = {symbol: chances_of(symbol, pool, tries, for_enemy=enemy) for symbol in SYMBOLS}
    if any(STAR in singular(face) for die in pool for face in die.faces):
        ctx.note("Each Star is a Shield and a Bolt." if enemy else "Each line counts every Star as its symbol.")
    if reroll:
        ctx.note("Enemies have no reroll." if enemy else "These allow one reroll if the first roll falls short.")
    note_unofficial(ctx, dice)
    return Reply(
        f"Odds of {dice}",
        *(f"{symbol.title()}s: {_row(row)}" for symbol, row in chances.items()),
        data={"at_least": {s: {str(count): str(p) for count, p in row.items()} for s, row in chances.items()}},
    )


def _row(chances: dict[int, Fraction]) -> str:
    """The counts nearest to an even chance, which in a small pool are all of them."""
    shown = sorted(sorted(chances, key=lambda count: abs(chances[count] - Fraction(1, 2)))[:MAX_COLUMNS])
    return " · ".join(f"{count}+ {percent(chances[count])}" for count in shown) or "none possible"
