"""/gm note and /gm whisper.

Notes belong to whoever wrote them, and not to the GM's seat, which an admin or two players can give to anyone. They
are kept with that member's own data and make no event, so no log, undo or shared export has them to leave out.
"""

from collections.abc import Iterator
from typing import Annotated

from rollkeep.builtin.paging import Page, paged
from rollkeep.engine.context.core import CoreContext
from rollkeep.model.blocks import LONGEST_LABEL
from rollkeep.model.commands import Option, command
from rollkeep.model.replies import Button, Field, Form, Reply
from rollkeep.model.text import counted, quoted
from rollkeep.model.values import Seat
from rollkeep_storage import library
from rollkeep_storage.library import Shelf
from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables.text import shorten

MAX_NOTES, MAX_LENGTH = 200, 1_000
Words = Annotated[str, Option("The words.", length=MAX_LENGTH, secret=True)]
SeatNumber = Annotated[int, "The seat."]


@command("gm note")
def note(
    ctx: CoreContext,
    text: Annotated[str | None, Option("A note to add.", length=MAX_LENGTH, secret=True)] = None,
    remove: Annotated[int | None, Option("The number of a note to delete.", low=1)] = None,
    page: Page = 1,
) -> Reply:
    """Read, add or delete notes that only you can see."""
    ctx.confide()
    shelf, notes = _shelf(ctx, ctx.person.id), _notes(ctx)
    if text or not notes:
        ctx.require_access("seated_gm")
    news = []
    if remove:
        if remove > len(notes):
            raise Refusal(f"You have {counted(len(notes), 'secret note')} here. /gm note numbers them.")
        ctx.delete_entry(shelf, name := list(notes)[remove - 1])
        news += [f"Note {remove} is deleted. It was:", quoted(notes.pop(name))]
    if text:
        if len(notes) >= MAX_NOTES:
            raise Refusal(f"You can keep {MAX_NOTES} secret notes in a campaign. Delete one with remove: first.")
        last = int(max(notes, default="0").split()[0])
        ctx.save_entries(shelf, {f"{last + 1:09} {ctx._tx.origin.interaction}": text})
        news += [f"Note {len(notes) + 1} is added.", quoted(text)]
    ctx.button(*[Button("Add a note", "_note_form")] * ctx.member.gm)
    if news:
        ctx.button(Button("Secret notes", "gm note"))
        return Reply(*news)
    ctx.button(*offers_of_notes(ctx))
    lines = [quoted(f"{number}) {each}") for number, each in enumerate(notes.values(), 1)]
    shown = paged(ctx, lines, page, Button("", "gm note")) if lines else []
    return Reply(f"You have {counted(len(notes), 'secret note')}. Nobody else can read them.", *shown)


@command("_note_form", access="seated_gm")
def note_form(ctx: CoreContext) -> Form:
    """Ask for a secret note."""
    return Form(Button("A secret note", "gm note"), (_box("What only you can read", "The ferryman is a spy."),))


@command("_give_notes")
def give_notes(ctx: CoreContext, seat: SeatNumber) -> Reply:
    """Give a GM a copy of one's secret notes."""
    heir, notes = ctx.campaign.member(seat), _notes(ctx)
    if not (heir.gm and heir.user and notes) or seat == ctx.member.seat:
        raise Refusal("That takes secret notes of your own, and another GM to give them to.")
    ctx.save_entries(_shelf(ctx, heir.user), notes)
    return Reply(f"{ctx.member.seat} gives {heir.seat} a copy of their secret notes to keep. /gm note shows them.")


def offers_of_notes(ctx: CoreContext) -> Iterator[Button]:
    """A button for each other GM, if the caller has notes to give."""
    for seat in ctx.gms if library.names(ctx.db, _shelf(ctx, ctx.person.id)) else ():
        if seat != ctx.member.seat:
            label = shorten(f"Give my notes to {ctx.campaign.name_of(seat)}", LONGEST_LABEL)
            yield Button(label, "_give_notes", {"seat": int(seat)})


@command("gm whisper", access="seated_gm")
def whisper(ctx: CoreContext, player: Annotated[Seat, "Whom to tell."], text: Words) -> Reply:
    """Tell one player a secret. The channel learns only that you did."""
    gm = ctx.member.seat
    if player not in _listeners(ctx):
        raise Refusal("To keep it to yourself, use /gm note." if player == gm else f"{player} is not a player here.")
    ctx.confide(private=False)
    ctx.whisper(player, f"{gm} whispers to you: {text}")
    ctx.whisper(gm, f"You whisper to {player}: {text}")
    return Reply(f"{gm} whispers to {player}.", f"{ctx.called([player])}, tap Look to read it.")


@command("_whisper_whom", access="seated_gm")
def whisper_whom(ctx: CoreContext) -> Reply:
    """Ask whom to whisper to."""
    for seat in _listeners(ctx):
        ctx.button(Button(shorten(ctx.campaign.name_of(seat), LONGEST_LABEL), "_whisper_form", {"seat": int(seat)}))
    return Reply("Whom do you whisper to?" if _listeners(ctx) else "No player has joined yet.", private=True)


@command("_whisper_form", access="seated_gm")
def whisper_form(ctx: CoreContext, seat: SeatNumber) -> Form:
    """Ask what to whisper."""
    submit = Button(shorten(f"Whisper to {ctx.campaign.name_of(seat)}", LONGEST_LABEL), "_whisper", {"seat": seat})
    return Form(submit, (_box("What only they can read", "You hear steps behind you."),))


@command("_whisper", access="seated_gm")
def whispered(ctx: CoreContext, seat: SeatNumber, text: Words) -> Reply:
    """Whisper what the form was given."""
    ctx.event.command, ctx.event.input = "gm whisper", {"player": Seat(seat)}
    return whisper(ctx, Seat(seat), text)


def _listeners(ctx: CoreContext) -> list[Seat]:
    """Only a seat's own member can read a whisper, so a seat that another plays besides their own gets none."""
    seats = dict.fromkeys((*ctx.players, *ctx.gms))
    return [seat for seat in seats if seat != ctx.member.seat and ctx.campaign.member(seat).user]


def _box(label: str, example: str) -> Field:
    return Field("text", label, multiline=True, example=example)


def _shelf(ctx: CoreContext, user: int) -> Shelf:
    return Shelf(ctx.server, "user", user, f"notes {ctx.campaign.id:x}")


def _notes(ctx: CoreContext) -> dict[str, str]:
    shelf = _shelf(ctx, ctx.person.id)
    return {name: library.get(ctx.db, shelf, name) or "" for name in library.names(ctx.db, shelf)}
