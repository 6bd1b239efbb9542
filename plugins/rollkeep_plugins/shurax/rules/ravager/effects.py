"""What a card's text does, and the Ravager's own ways to apply one that the bot cannot read."""

from collections.abc import Iterator

from rollkeep.api import APPLY_EFFECT, Action, Field, Question, Reply, menu, step
from rollkeep_plugins.shurax.card_kinds import RAVAGER
from rollkeep_plugins.shurax.rules.basics.roster import party_seats
from rollkeep_plugins.shurax.rules.basics.vitals import living
from rollkeep_plugins.shurax.rules.basics.words import THE_RAVAGER
from rollkeep_plugins.shurax.rules.events.dealing import deal
from rollkeep_plugins.shurax.rules.ravager import cards, gains, mutants, sheet
from rollkeep_plugins.shurax.rules.world.land import has_map
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.ravager import ABILITIES

PROMPT = "What does the card do? Apply its effects one at a time."
_FIGURES = ("rp", *ABILITIES, "health", "energy", "outlast", "remnants", "mutants")
_BEGUN = "The Ravager's card calls for this: {}."
MOST = 99
_POOLS = ("energy_1", "energy_2", "outlast")


def follow_card(ctx: Ctx, card: str = "", *, by_text: bool = False) -> None:
    """Where the bot keeps the board, a card's `effects` are done to the heroes, and its text is the Ravager's to do.

    A rewording would turn the one into the other, so a text with unknown words gets the menu.
    """
    if not has_map(ctx):
        return
    printed = ctx.cards.get(RAVAGER, cards.title(card))
    text = str(printed.fields.get("text", "")) if by_text else ""
    if printed.fields.get("effects"):
        deal(ctx, printed)
    elif text and not ctx.read_effect(text).by_hand:
        ctx.play_effect(text, card=printed, hero=THE_RAVAGER)
    else:
        ctx.then(resolve_card)


def questions(ctx: Ctx) -> Iterator[Question]:
    """Each player takes their own hero's share, so the Ravager never edits a sheet."""
    if ctx.state.ravager.card_due and living(ctx):
        prompt = "Do what the Ravager's card says."
        yield Question(take_effect, prompt, by=party_seats(ctx), fact=True)


@menu("ravager.take_effect")
def take_effect(ctx: Ctx) -> Iterator[Action]:
    yield Action("Done", _have_applied)
    yield APPLY_EFFECT


def _have_applied(ctx: Ctx) -> Reply:
    ctx.state.ravager.card_due = False
    return Reply("The Ravager's card has had its effect.")


@step("ravager.await_heroes")
def await_heroes(ctx: Ctx) -> None:
    """It holds the heroes' turn up."""
    ctx.wait_while(ctx.state.ravager.card_due and ctx.state.ravager.playing and living(ctx))


@step("ravager.effects")
def resolve_card(ctx: Ctx) -> Reply | None:
    offered = [Action("Nothing more", _finish, harmless=True), *card_effects(ctx)]
    if reply := ctx.choose_action("effect", PROMPT, offered, by=sheet.seat(ctx), fact=True, says=_BEGUN):
        ctx.then(resolve_card)
    return reply


def card_effects(ctx: Ctx) -> Iterator[Action]:
    yield Action("It affects the heroes", _affect_heroes)
    if mutants.can_attack(ctx):
        yield Action("The heroes fight", _bring_fight)
    yield Action("Draw a card", _draw)
    yield Action("Roll a Reward", take_reward)
    yield Action("Change my mat", change_mat, False)
    yield Action("Pay Energy or Outlast", change_mat, True)


def _finish(ctx: Ctx) -> None:
    """With no Reply, `resolve_card` asks no more."""
    ctx.tell("Nothing more comes of the Ravager's card.")


def _affect_heroes(ctx: Ctx) -> Reply:
    ctx.state.ravager.card_due = True
    if not ctx.running(await_heroes):
        ctx.start(await_heroes)
    return Reply("The card affects the heroes, whose players now apply it.")


def _bring_fight(ctx: Ctx) -> Reply:
    mutants.attack(ctx, [mutants.name_encounter(ctx, "it")], as_mutant=False)
    return Reply(ctx.recap("The Ravager's card brings a fight."))


def _draw(ctx: Ctx) -> Reply:
    cards.draw(ctx, 1)
    return Reply("The Ravager draws a card.")


def take_reward(ctx: Ctx) -> Reply:
    return Reply(f"The Ravager rolls the Reward “{gains.roll_reward(ctx)}”.")


def change_mat(ctx: Ctx, is_cost: bool) -> Reply:
    ravager, seat = ctx.state.ravager, sheet.seat(ctx)
    figures = [pool for pool in _POOLS if getattr(ravager, pool)] if is_cost else list(_FIGURES)
    if sheet.is_in_the_tracker(ctx):
        figures = [figure for figure in figures if not figure.startswith(("health", "energy", "outlast"))]
    if not figures:
        return Reply("The mat has no Energy or Outlast to pay with. In the end battle, the tracker has them.")
    options = {figure: f"{sheet.label(figure)} ({sheet.reading(ravager, figure)})" for figure in figures}
    prompt, says = "Which number on the mat changes?", "The number that changes is {}."
    figure = ctx.choose("figure", prompt, options, by=seat, fact=True, says=says)
    if is_cost:
        box = Field("by", "How much to pay", low=0, high=getattr(ravager, figure), example="1")
    else:
        box = Field("by", "How much to add (-3 takes 3 off)", low=-MOST, high=MOST, example="1")
    by = ctx.fill_in(f"by {figure}", f"By how much does {sheet.label(figure)} change?", "Amount", [box], by=seat)["by"]
    sheet.change(ctx, figure, -by if is_cost else by)
    return Reply(sheet.report(ravager, figure))
