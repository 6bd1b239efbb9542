"""Taking the Ravager's seat, and looking at its mat and hand."""

from typing import Annotated

from rollkeep.api import Button, Option, Refusal, Reply, Seat, Section, command, counted
from rollkeep_plugins.shurax.board.ravager import headline, mat, powers
from rollkeep_plugins.shurax.rules.ravager import cards, questions, setup, sheet
from rollkeep_plugins.shurax.rules.ravager.augment import roll_augmentations, wipe, with_sheet
from rollkeep_plugins.shurax.setup import go_on_or_begin
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.counters import MAX_HEROES

_HEROES = Option("How many heroes are in the game.", low=1, high=MAX_HEROES)
_NAME_A_CARD = Section(["A numbered card can be given its real name."], Button("Name a card", "cards rename"))


@command("shurax augment", kind="roll")
def augment(
    ctx: Ctx,
    heroes: Annotated[int | None, _HEROES] = None,
    reset: Annotated[bool, "GM: wipe the Ravager's sheet and roll again."] = False,
) -> Reply:
    """Roll the Ravager's Initial Augmentations, once a game."""
    ravager = ctx.state.ravager
    if ravager.playing:
        raise Refusal("This game's Augmentations are rolled. The GM can begin anew with /ravager setup restart:true.")
    if heroes is None:
        again = {"reset": "true"} if reset or (ravager.heroes and not ravager.outcome) else {}
        for count in range(1, MAX_HEROES + 1):
            ctx.button(Button(counted(count, "hero", "heroes"), "shurax augment", {"heroes": count, **again}))
        warning = "A new roll replaces the Augmentations that the Ravager has." if again else ""
        return Reply("How many heroes does the Ravager face?", warning, private=True)
    if reset or ravager.outcome:
        wipe(ctx, by_gm=reset)
    elif ravager.heroes:
        raise Refusal(
            "The Augmentations are rolled once a game, and /ravager sheet shows what they gave. "
            "The GM can roll afresh with reset:true."
        )
    return with_sheet(ctx, f"The Ravager's Augmentations: {'; '.join(roll_augmentations(ctx, heroes))}.")


@command("ravager setup", kind="setup", joins=True)
def set_up(
    ctx: Ctx,
    heroes: Annotated[int, _HEROES],
    cards: Annotated[str | None, Option("The deck: a count of cards, or their names.", length=4_000)] = None,
    restart: Annotated[bool, "GM: drop the game in progress and begin anew."] = False,
) -> Reply:
    """Take the Ravager's seat and set up One vs. All."""
    state = ctx.state
    if asked := state.overland.ravager_seat:
        ctx.require_consent(f"take the Ravager's seat from {asked}", of=asked)
    elif state.stage in ("set-up", "playing") and not (state.ravager.playing or state.has_ended):
        ctx.require_consent("turn this game into One vs. All, and play the Ravager")
    ctx.stop(*questions.OWED)
    go_on_or_begin(ctx, restart=restart)
    return setup.set_up(ctx, heroes, cards, restart=restart)


@command("ravager seat", kind="correction")
def hand_over(ctx: Ctx, player: Annotated[Seat, "Who plays the Ravager from now on."]) -> Reply:
    """Hand the Ravager, with its cards, to another player."""
    return setup.hand_over(ctx, player)


@command("ravager sheet", kind="view")
def show_sheet(ctx: Ctx) -> Reply:
    """Show the Ravager's mat: ranks, Vitals, Rituals, tokens and card counts."""
    ravager = ctx.state.ravager
    if not (ravager.heroes or ravager.playing):
        raise Refusal("There is no Ravager here yet. Take its seat with /ravager setup.")
    figures = {name: getattr(ravager, name) for name in ("rp", "outlast", "remnants", "mutants")}
    vitals = {vital: [getattr(ravager, part) for part in parts] for vital, parts in sheet.VITALS.items()}
    return Reply(headline(ctx), *mat(ctx), *powers(ravager), data={"ranks": ravager.ranks} | figures | vitals)


@command("ravager hand", kind="view")
def show_hand(ctx: Ctx) -> Reply:
    """Look at the Ravager's hand, in private."""
    pile = sheet.acting(ctx).encounters
    held = cards.held(ctx)
    return Reply(
        f"You hold {counted(len(held), 'card')}.",
        *held,
        f"Encounter pile: {'; '.join(pile)}" if pile else "",
        _NAME_A_CARD if any(map(cards.is_placeholder, held)) else "",
        data={"hand": held},
        private=True,
    )
