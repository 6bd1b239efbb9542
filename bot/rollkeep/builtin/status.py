"""Where things stand: /campaign status, its pinned board, and /pending."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from rollkeep.builtin import sheets
from rollkeep.engine import gate
from rollkeep.engine.context import CoreContext, context
from rollkeep.engine.presenting import ASK
from rollkeep.engine.responses import Board
from rollkeep.engine.run import Run
from rollkeep.engine.telling import whose_move
from rollkeep.model.choices import Choice
from rollkeep.model.commands import Option, command
from rollkeep.model.replies import Button, Reply
from rollkeep.model.text import bold, counted, did_you_mean, listed, shorten, unmarked
from rollkeep_tables.errors import Refusal

CHOICES_A_PAGE = 8
Id = Annotated[int, Option("A message's id.", high=2**64)]


@command("campaign status")
def status(
    ctx: CoreContext,
    pin: Annotated[bool | None, "True pins a status that keeps itself current; false stops that."] = None,
) -> Reply:
    """Show whose move it is, what is owed, the game's position and the party."""
    run, record = ctx.run, ctx.run.campaign.record
    if pin is not None:
        gate.require_player(run)
        run.effects.pin = pin
        run.effects.dropped_board = Board(*record.board) if record.board else None
        record.board, run.touched = None, True
    if _live_choices(run) and not pin:
        run.story.buttons.append(Button("Open choices", "pending"))
    headline = f"{record.name or 'This campaign'} · {f'GM {listed(ctx.gms)}' if ctx.gms else 'no GM'}"
    waiting = [run.campaign.name_of(seat) for seat in run.turns.waiting]
    data = {
        "waiting": waiting,
        "round": run.turns.round or None,
        "pending": len(_live_choices(run)),
        "events": record.events,
    }
    lines = list(_status_lines(run)) or ["Nothing is under way. Try /party join, or /help."]
    return Reply(headline, *lines, data=data)


@command("_board")
def board(ctx: CoreContext, message: Id, keep: Annotated[bool, "Whether it is the board."]) -> Reply:
    """Remember the pinned status message, or forget one that has gone."""
    record, place = ctx.run.campaign.record, [ctx.run.origin.channel, message]
    if keep or record.board == place:
        record.board, ctx.run.touched = place if keep else None, True
    return Reply("Noted.")


@command("pending")
def pending(ctx: CoreContext, page: Annotated[int | None, Option("Which page, if many.", low=1)] = None) -> Reply:
    """Offer every open choice again."""
    run = ctx.run
    choices = _live_choices(run)
    if not choices:
        return Reply("No choice is open.", whose_move(run.turns) if run.turns.waiting else "")
    choices.sort(key=lambda choice: bool(choice.owners) and run.seat not in choice.owners)
    start = ((page or 1) - 1) * CHOICES_A_PAGE
    if start >= len(choices):
        raise Refusal(f"There is no page {page}: {counted(len(choices), 'choice is', 'choices are')} open.")
    run.story.offered = choices[start : start + CHOICES_A_PAGE]
    if start + CHOICES_A_PAGE < len(choices):
        run.story.buttons.append(Button("More choices", "pending", {"page": (page or 1) + 1}))
    return Reply(f"{counted(len(choices), 'choice is', 'choices are')} open.")


def _open_choices(ctx: CoreContext, _: Mapping[str, str]) -> list[str]:
    return [shorten(f"{choice.id} {unmarked(_prompt(choice))}", 100) for choice in ctx.run.choices]


@command("campaign dismiss", access="seated_gm")
def dismiss(ctx: CoreContext, choice: Annotated[str, Option("Which.", suggest=_open_choices)]) -> Reply:
    """Close an open choice without an answer."""
    found = next((other for other in ctx.run.choices if other.id == choice.split()[0]), None)
    if found is None:
        raise Refusal(f"There is no such open choice.{did_you_mean(choice, _open_choices(ctx, {}))}")
    ctx.run.choices.remove(found)
    return Reply(f"{ctx.run.member.seat} closed a choice unanswered.", _prompt(found))


def _live_choices(run: Run) -> list[Choice]:
    """Those of a game that is off wait for it to be on again."""
    return [choice for choice in run.choices if choice.expansion in (run.world.catalog.core.name, *run.games)]


def _prompt(choice: Choice) -> str:
    return "a secret choice" if choice.secret else choice.prompt


def _status_lines(run: Run) -> Iterator[str]:
    if run.turns.waiting:
        yield whose_move(run.turns)
    if run.turns.away:
        yield f"Away: {listed(run.turns.away)}"
    choices = _live_choices(run)
    for choice in choices[:CHOICES_A_PAGE]:
        owners = listed(choice.owners) or "Any player"
        yield f"{ASK} {owners}: {_prompt(choice)}"
    if len(choices) > CHOICES_A_PAGE:
        yield f"{ASK} and {len(choices) - CHOICES_A_PAGE} more in /pending"
    for game in run.games.values():
        if game.expansion.status and (lines := list(game.expansion.status(context(run, game)))):
            yield from (bold(game.title), *lines)
    if party := list(sheets.party_lines(run, brief=True)):
        yield from (bold("The party"), *party)
    if heroless := [seat for seat in run.campaign.players if all(hero.seat != seat for hero in run.party.heroes)]:
        yield f"{'Also playing' if run.party.heroes else 'Players'}: {listed(heroless)}"
    if decks := [f"{name} {run.deck(name).count()}" for name in run.layouts if "/" not in name]:
        yield f"Cards left: {', '.join(decks)}"
