"""Initial Augmentations, which are rolled once a game."""

from typing import Annotated

from rollkeep.api import Option, Refusal, Reply, command, listed, step
from rollkeep_plugins.shurax.counters import MAX_HEROES
from rollkeep_plugins.shurax.party_size import mention_size
from rollkeep_plugins.shurax.ravager import gains, sheet
from rollkeep_plugins.shurax.ravager.state import ABILITIES, RavagerState
from rollkeep_plugins.shurax.state import Ctx

Heroes = Annotated[int, Option("How many heroes are in the game.", low=1, high=MAX_HEROES)]


@command("shurax augment")
def augment(
    ctx: Ctx, heroes: Heroes, reset: Annotated[bool, "GM: wipe the Ravager's sheet and roll again."] = False
) -> Reply:
    """Roll the Ravager's Initial Augmentations, once a game."""
    ravager = ctx.state.ravager
    if ravager.playing:
        raise Refusal("This game's Augmentations are rolled. The GM can begin anew with /ravager setup restart:true.")
    if reset or ravager.outcome:
        wipe(ctx, by_gm=reset)
    elif ravager.heroes:
        raise Refusal(
            "The Augmentations are rolled once a game, and /ravager sheet shows what they gave. "
            "The GM can roll afresh with reset:true."
        )
    return _with_sheet(ctx, f"Augmented: {listed(roll_augmentations(ctx, heroes))}")


def wipe(ctx: Ctx, *, by_gm: bool) -> None:
    if by_gm and not ctx.may_correct:
        raise Refusal(f"Only the GM can wipe the Ravager's sheet. Ask {listed(ctx.gms, 'or')}.")
    if by_gm and ctx.state.ravager.playing:
        ctx.require_restart(True, "One vs. All")
    ctx.stop(choose_epic)
    ctx.state.ravager = RavagerState()


def roll_augmentations(ctx: Ctx, heroes: int) -> list[str]:
    """Roll one die for every two heroes, rounded up, and give the names of what came up."""
    ravager = ctx.state.ravager
    ravager.heroes = heroes
    mention_size(ctx, heroes)
    names, bonuses = [], []
    for _ in range((heroes + 1) // 2):
        (result,) = ctx.roll_table("augmentation")
        names.append(result.text)
        if result.row.note:
            ctx.note(result.row.note)
        data = dict(result.row.data)
        ravager.extra_cards += data.pop("cards", 0)
        if result.options:
            bonuses.append(data.pop("chosen_rank"))
        gains.gain(ctx, data)
    if bonuses:
        ctx.then(choose_epic, bonuses=bonuses)
    return names


@step("ravager.epic", was="ravager_epic")
def choose_epic(ctx: Ctx, bonuses: list[int]) -> Reply:
    bonus, *later = bonuses
    prompt = f"Which Ability gains {bonus} ranks?"
    ability = ctx.choose("ability", prompt, gains.ABILITY_OPTIONS, by=ctx.state.ravager.seat)
    sheet.change(ctx, ability, bonus)
    if later:
        ctx.then(choose_epic, bonuses=later)
    return _with_sheet(ctx, f"Epic Augmentation: {ability.title()} +{bonus}")


def _with_sheet(ctx: Ctx, headline: str) -> Reply:
    ravager = ctx.state.ravager
    return Reply(headline, sheet.summary(ravager, *ABILITIES), data={"ranks": ravager.ranks})
