"""/campaign keeper: who has the box, and the figures that they can enter before anyone waits for them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from rollkeep.builtin.cards.lookup import Handle
from rollkeep.builtin.cards.renaming import NAME_A_CARD, nameable, offer_to_replace
from rollkeep.engine.cards.readings import handle
from rollkeep.engine.context.core import CoreContext
from rollkeep.model.blocks import LONGEST_LABEL
from rollkeep.model.cards import Card, all_fields, form_for, lacking
from rollkeep.model.commands import Option, command
from rollkeep.model.names import fold
from rollkeep.model.parsing import MAX_FIELD, read_field
from rollkeep.model.replies import Button, Form, Reply
from rollkeep.model.text import counted, listed
from rollkeep.model.values import Seat
from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables.text import shorten

BOX = "📦"
MOST_NAMED, MOST_LISTED, MOST_FORMS, MOST_SEATS = 3, 15, 5, 12
Typed = Annotated[str | None, Option("What was typed in a box.", length=MAX_FIELD, multiline=True)]
Lack = tuple[Card, list[str]]
"""A card, and the fields that play will ask for."""


@command("campaign keeper")
def keeper(
    ctx: CoreContext, player: Annotated[Seat | None, "Who has the box from now on. Left out, it is shown."] = None
) -> Reply:
    """See or change who has the cards and the board, and so is asked what they say."""
    if (current := ctx.keeper) is None:
        raise Refusal("There is no game with players here. Begin one with /start.")
    if player is not None:
        return _hand_to(ctx, player)
    lines = [*_offer_forms(ctx, _lacks(ctx)), offer_to_replace(ctx)]
    for seat in [seat for seat in ctx.possible_keepers() if seat != current][:MOST_SEATS]:
        label = "I have the box" if seat == ctx.member.seat else f"{ctx.campaign.name_of(seat)[:20]} has the box"
        ctx.button(Button(label, "_keeper", {"seat": int(seat)}))
    return Reply(
        f"{current} has the box.",
        "I ask them what a card says, but any player who knows may answer.",
        *lines,
        data={"keeper": ctx.campaign.name_of(current)},
        private=True,
    )


@command("_keeper")
def keeper_tapped(ctx: CoreContext, seat: Annotated[int, "The new keeper."]) -> Reply:
    """Say who has the box."""
    ctx.event.command = "campaign keeper"
    return keeper(ctx, Seat(seat))


def _hand_to(ctx: CoreContext, seat: Seat) -> Reply:
    ctx.require_player()
    if seat not in ctx.possible_keepers():
        raise Refusal(f"{seat} is not in this game. The keeper is one of its players, or the GM.")
    ctx.started.keeper = seat
    return Reply(
        f"{seat} now has the box, and is asked what its cards say.", data={"keeper": ctx.campaign.name_of(seat)}
    )


def the_box(ctx: CoreContext) -> tuple[str, list[Button]]:
    """For the panel: what the keeper could enter now, and the buttons for naming cards and keepers."""
    game = ctx.game
    if game is None or not (ctx.member.player or ctx.member.gm):
        return "", []
    lacks = _lacks(ctx) if ctx.keeper in ctx.viewers else []
    buttons = [replace(_form_button(card), label="Enter the next card") for card, _ in lacks[:1]]
    is_entered = any(not kind.printed for kind in game.declared.cards)
    is_asked = is_entered or any(question.for_keeper for question in ctx.questions)
    if lacks or (is_asked and len(ctx.possible_keepers()) > 1):
        buttons.append(Button("Keeper of the box", "campaign keeper"))
    if nameable(ctx):
        buttons.append(NAME_A_CARD)
    line = f"{BOX} You have the box. To save waiting later, enter {_named(lacks, MOST_NAMED)} now." if lacks else ""
    return line, buttons


@command("_card_form")
def card_form(ctx: CoreContext, card: Handle) -> Form:
    """Ask for what a card lacks."""
    ctx.require_player()
    found, needed = _tapped(ctx, card)
    boxes, fields = form_for(found, needed), list(all_fields(found.kind))
    which = ".".join(str(fields.index(box.name)) for box in boxes)  # Others may enter some while the form is open.
    submit = Button(f"Enter {found.name}", "_card_entered", {"card": card, "boxes": which})
    return Form(submit, tuple(replace(box, name=f"box{place}") for place, box in enumerate(boxes, 1)))


@command("_card_entered")
def card_entered(
    ctx: CoreContext,
    card: Handle,
    boxes: Annotated[str, "Which of its kind's fields the form had."],
    box1: Typed = None,
    box2: Typed = None,
    box3: Typed = None,
    box4: Typed = None,
    box5: Typed = None,
) -> Reply:
    """Keep what the form was given, and offer the next."""
    ctx.require_player()
    found, needed = _tapped(ctx, card)
    fields = enumerate(all_fields(found.kind).values())
    known = {str(index): replace(each, required=each.name in needed) for index, each in fields}
    typed = zip(boxes.split("."), (box1, box2, box3, box4, box5), strict=False)
    values = {known[index].name: read_field(known[index], text or "") for index, text in typed if index in known}
    library = ctx.card_library(ctx.started.game).seen_by(())
    library.fill_in(found, values)
    ctx.event.command, ctx.event.input = "cards set", {}
    lines = list(_offer_forms(ctx, _lacks(ctx))) or ["That was the last card that this game needs."]
    ctx.button(Button("Play", "play"))
    return Reply(f"{found.name} is saved.", library.get(found.kind, found.name).summary, *lines, private=True)


def _lacks(ctx: CoreContext) -> list[Lack]:
    """By kind and name. It ignores what was entered or named in a hand, since the list would give that away."""
    game = ctx.game
    if game is None or game.declared.needs is None:
        return []
    library, found = ctx.card_library(game.name).seen_by(()), dict[tuple[str, str], Lack]()
    with ctx.game_cards.as_others_know_them():
        needs = [(each, set(each.names)) for each in ctx.hook_list(game, "list of cards", game.declared.needs)]
    for needed, names in needs:
        for card in (library.get(needed.kind, name) for name in names):
            if missing := lacking(card, needed.fields):
                _, fields = found.setdefault((card.kind.name, fold(card.name)), (card, []))
                fields += [each.name for each in missing if each.name not in fields]
    return [found[key] for key in sorted(found)]


def _tapped(ctx: CoreContext, card: str) -> Lack:
    if found := next((lack for lack in _lacks(ctx) if handle(lack[0].kind.name, lack[0].name) == card), None):
        return found
    raise Refusal("That card has been entered already. To correct it, use /cards set.")


def _offer_forms(ctx: CoreContext, lacks: list[Lack]) -> Iterator[str]:
    if lacks:
        ctx.button(*(_form_button(card) for card, _ in lacks[:MOST_FORMS]))
        yield f"The game will need the numbers on {_named(lacks, MOST_LISTED)}."
        yield (
            "/cards scan takes photos of many cards at once, and /cards template gives a spreadsheet."
            if lacks[MOST_FORMS:]
            else ""
        )


def _form_button(card: Card) -> Button:
    return Button(
        shorten(f"Enter {card.name}", LONGEST_LABEL), "_card_form", {"card": handle(card.kind.name, card.name)}
    )


def _named(lacks: list[Lack], most: int) -> str:
    rest = [counted(len(lacks) - most, "more card")] if lacks[most:] else []
    return listed([*(card.name for card, _ in lacks[:most]), *rest])
