"""What may happen in any phase: cards and their effects, and the end of the game."""

from typing import Annotated, Literal

from rollkeep.api import Option, Refusal, Reply, command, counted
from rollkeep_plugins.shurax.commands.ravager_options import card_option
from rollkeep_plugins.shurax.rules.overland import endings
from rollkeep_plugins.shurax.rules.ravager import ambitions, battle, cards, effects, questions, sheet
from rollkeep_plugins.shurax.rules.world.calling import ravager_plays_heroes
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.ravager import MAX_FIGURE, Outcome

Pool = Literal["energy 1", "energy 2", "outlast"]
Vital = Literal["health", "health 1", "health 2", "health 3", "energy", Pool]
Adjustable = Literal["rp", "might", "supremacy", "prowess", "remnants", "mutants", Vital]


@command("ravager play", kind="action")
def play(
    ctx: Ctx,
    card: Annotated[str, card_option("The card from your hand.", "anytime", "remnant")],
    remnants: Annotated[int | None, Option("The number in its Remnant icon, if any.", low=0, high=99)] = None,
) -> Reply:
    """Play an Anytime or Remnant card."""
    questions.require_free(ctx)
    held, on_the_map = cards.in_hand(ctx, card, "anytime", "remnant"), ctx.state.ravager.remnants
    if (needed := cards.remnants_needed(ctx, held) or remnants or 0) > on_the_map:
        raise Refusal(f"{cards.title(held)} needs {counted(needed, 'Remnant')}, and the map has {on_the_map}.")
    if remnants is not None and cards.remnants_needed(ctx, held) is None:
        cards.remember(ctx, held, remnants=remnants)
    return ctx.act(ambitions.play_card, answers={"card": held})


@command("ravager spend", kind="action")
def spend(
    ctx: Ctx,
    amount: Annotated[int, Option("How much the card asks for.", low=1, high=MAX_FIGURE)],
    pool: Annotated[Pool, "The one value that pays all of it."],
) -> Reply:
    """Pay a card's cost in Energy or Outlast."""
    questions.require_free(ctx)
    figure = pool.replace(" ", "_")
    sheet.require_enough(ctx, figure, amount, "That")
    return ctx.act(effects.change_mat, True, answers={"figure": figure, f"by {figure}": {"by": amount}})


@command("ravager draw", kind="correction")
def draw(ctx: Ctx, count: Annotated[int, Option("How many.", low=1, high=cards.HAND_LIMIT)] = 1) -> Reply:
    """Draw, when a card tells you to."""
    questions.require_free(ctx)
    before = cards.hand_size(ctx)
    cards.draw(ctx, count)
    return Reply(f"The Ravager draws {counted(cards.hand_size(ctx) - before, 'card')}.")


@command("ravager reward", kind="action")
def reward(ctx: Ctx) -> Reply:
    """Roll on the Reward table, when a card tells you to."""
    questions.require_free(ctx)
    return ctx.act(effects.take_reward)


@command("ravager adjust", kind="correction")
def adjust(
    ctx: Ctx,
    name: Annotated[Adjustable, "The figure. Plain health or energy means each value of that type."],
    by: Annotated[int, Option("How much to add, or with a minus to take away.", low=-MAX_FIGURE, high=MAX_FIGURE)],
) -> Reply:
    """Move a figure on the Ravager's mat, for a card's effect, a lost Mutant or damage."""
    ravager, figure = sheet.game(ctx), name.replace(" ", "_")
    is_battle_damage = ravager.battle and figure.startswith(("health", "energy", "outlast"))
    if is_battle_damage and sheet.is_in_the_tracker(ctx):
        raise Refusal("The tracker has the Ravager's Vitals in this battle. Use More, then Apply an effect.")
    if is_battle_damage:
        ctx.require_consent(f"change the Ravager's {sheet.label(figure)} by {by:+}", of=sheet.seat(ctx))
    elif ctx.seat not in ctx.gms:
        sheet.acting(ctx)
    if not by:
        raise Refusal("Give a number other than 0 for by:.")
    sheet.change(ctx, figure, by)
    return Reply(sheet.report(ravager, figure))


@command("ravager battle", kind="action")
def start_battle(
    ctx: Ctx, by: Annotated[Literal["heroes", "ravager"] | None, "Who starts it, if you play both sides."] = None
) -> Reply:
    """Start the end battle: the heroes at any time, the Ravager in its phase with ranks that total 18."""
    is_ravager = ctx.seat == sheet.seat(ctx)
    if by == "ravager" or (is_ravager and not by):
        questions.require_free(ctx)
        return ctx.act(battle.attack)
    if is_ravager and not ravager_plays_heroes(ctx):
        raise Refusal("Only the heroes can start the end battle on their own terms.")
    return ctx.act(endings.face_the_ravager)


@command("ravager finish", kind="correction")
def finish(ctx: Ctx, outcome: Annotated[Outcome, "The Ravager was killed or subdued, or the heroes fell."]) -> Reply:
    """End the game of One vs. All."""
    return battle.claim(ctx, outcome)
