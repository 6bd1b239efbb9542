"""Initial Augmentations, which are rolled once a game."""

from rollkeep.api import Button, Refusal, Reply, listed, step
from rollkeep_plugins.shurax.rules.basics.party_size import mention_size
from rollkeep_plugins.shurax.rules.ravager import gains, sheet
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.ravager import ABILITIES, RavagerState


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


@step("ravager.epic")
def choose_epic(ctx: Ctx, bonuses: list[int]) -> Reply:
    bonus, *later = bonuses
    prompt = f"Which Ability gains {bonus} ranks?"
    ability = ctx.choose("ability", prompt, gains.ABILITY_OPTIONS, by=ctx.state.ravager.seat, harmless="might")
    sheet.change(ctx, ability, bonus)
    if later:
        ctx.then(choose_epic, bonuses=later)
    return with_sheet(ctx, f"The Epic Augmentation gives the Ravager {ability.title()} +{bonus}.")


def with_sheet(ctx: Ctx, headline: str) -> Reply:
    ravager = ctx.state.ravager
    if not ctx.state.stage:
        ctx.button(Button("Roll again", "shurax augment", {"heroes": ravager.heroes, "reset": "true"}))
    return Reply(headline, sheet.summary(ravager, *ABILITIES), data={"ranks": ravager.ranks})
