"""What the rows of the Ravager's tables give, the Reward table among them."""

from collections.abc import Mapping

from rollkeep.api import Reply, counted, step
from rollkeep_plugins.shurax.rules.ravager import cards, sheet
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.ravager import ABILITIES, MAX_FIGURE

REWARDS = "ravager-reward"
ABILITY_OPTIONS: dict[str, str] = {ability: ability.title() for ability in ABILITIES}


def gain(ctx: Ctx, data: Mapping[str, int]) -> None:
    """Apply a row's `data`. A key that is not named here is a figure on the mat."""
    ravager = ctx.state.ravager
    for key, amount in data.items():
        match key:
            case "cards":
                cards.draw(ctx, amount)
            case "chosen_rank":
                ctx.then(choose_rank)
            case "rewards":
                roll_reward(ctx)
            case "phases":
                ravager.turn.extra_phases = min(ravager.turn.extra_phases + amount, MAX_FIGURE)
                ctx.changed(f"The Ravager has {counted(ravager.turn.extra_phases, 'extra Villain phase')} to come.")
            case "mutants" if not ravager.remnants:
                ctx.note("With no Remnant on the map, the Mutant has nowhere to stand.")
            case "health_per_hero" | "energy_per_hero":
                sheet.change(ctx, key.removesuffix("_per_hero"), amount * ravager.heroes)
            case _:
                sheet.change(ctx, key, amount)


def gain_row(ctx: Ctx, table: str, name: str) -> None:
    gain(ctx, next(row.data for row in ctx.table(table).rows if row.name == name))


def row_names(ctx: Ctx, table: str) -> list[str]:
    return [row.name for row in ctx.table(table).rows if not row.choose]


def roll_reward(ctx: Ctx) -> str:
    (result,) = ctx.roll_table(REWARDS)
    if result.options:
        ctx.then(choose_reward)
    else:
        gain(ctx, result.row.data)
    return result.text


@step("ravager.reward")
def choose_reward(ctx: Ctx) -> Reply:
    name = ctx.choose("reward", "Which Reward do you take?", row_names(ctx, REWARDS), by=sheet.seat(ctx))
    gain_row(ctx, REWARDS, name)
    return Reply(f"The Ravager takes the Reward “{name}”.")


@step("ravager.rank")
def choose_rank(ctx: Ctx) -> Reply:
    prompt = "Which Ability gains a rank?"
    ability = ctx.choose("ability", prompt, ABILITY_OPTIONS, by=sheet.seat(ctx), harmless="might")
    sheet.change(ctx, ability, 1)
    return Reply(f"The Ravager gains a rank of {ability.title()}.")
