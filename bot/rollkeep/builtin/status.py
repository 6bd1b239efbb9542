"""Where things stand: /campaign status and its pinned board."""

from collections.abc import Collection, Iterator
from itertools import takewhile
from typing import Annotated

from rollkeep.builtin import sheets
from rollkeep.builtin.fights.access import fight_blocks, newest
from rollkeep.builtin.maps.access import map_blocks
from rollkeep.builtin.maps.photo import table_photo
from rollkeep.builtin.plain.board import board_lines
from rollkeep.builtin.questions import QUESTIONS_A_PAGE
from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.loading.catalog import LoadedExpansion
from rollkeep.engine.questions.whose_move import public_prompt
from rollkeep.engine.requests import SYSTEM
from rollkeep.engine.responses import Board
from rollkeep.model.blocks import Facts, Picture, Visible, visible_to
from rollkeep.model.commands import Option, command
from rollkeep.model.open_questions import OpenQuestion
from rollkeep.model.replies import Button, Reply
from rollkeep.model.text import bold, listed, without_bold
from rollkeep.model.values import Seat
from rollkeep_tables.errors import Refusal

Id = Annotated[int, Option("A message's id.", high=2**64)]


@command("campaign status")
def status(
    ctx: CoreContext,
    pin: Annotated[bool | None, "True pins a status that keeps itself current; false stops that."] = None,
) -> Reply:
    """Show whose move it is, what is owed, the game's position and the party."""
    meta = ctx.campaign.meta
    if pin is not None:
        ctx.require_player()
        if pin and (obstacle := ctx.bot_obstacle("edit", "keep a status current")):
            raise Refusal(obstacle)
        ctx.effects.pin = pin
        ctx.effects.dropped_board = Board(*meta.board) if meta.board else None
        meta.board = None
        ctx.save_campaign()
    questions = ctx.announced_questions()
    if questions and not (pin or ctx.started.game):
        ctx.button(Button("Open questions", "pending"))
    if pin or ctx.started.game or ctx.person is SYSTEM:
        ctx.button(Button("Play", "play"))
    headline = f"{meta.name or 'This campaign'} · {f'GM {listed(ctx.gms)}' if ctx.gms else 'no GM'}"
    waiting = [ctx.campaign.name_of(seat) for seat in ctx.awaited()]
    data = {
        "waiting": waiting,
        "round": ctx.round() or None,
        "pending": len(questions),
        "events": meta.events,
    }
    blocks = list(filter(None, (ctx.whose_move(), *question_lines(ctx, questions), *board_blocks(ctx, ()))))
    return Reply(headline, *blocks or ["Nothing is under way. Begin a game with /start."], data=data)


@command("_board")
def board(ctx: CoreContext, message: Id, keep: Annotated[bool, "Whether it is the board."]) -> Reply:
    """Remember the pinned status message, or forget one that has gone."""
    meta, place = ctx.campaign.meta, [ctx.channel, message]
    if keep or meta.board == place:
        meta.board = place if keep else None
        ctx.save_campaign()
    return Reply("Noted.", data={"events": meta.events})


def question_lines(ctx: CoreContext, questions: list[OpenQuestion]) -> Iterator[str]:
    """Without their buttons, so none is marked as a question for the reader."""
    for question in questions[:QUESTIONS_A_PAGE]:
        verb = ("are asked" if question.owners[1:] else "is asked") if question.waits else "may answer"
        yield f"• {listed(question.owners) or ctx.anyone()} {verb}: {public_prompt(question)}"
        yield ctx.vote_standing(question) if question.votes else ""
    if len(questions) > QUESTIONS_A_PAGE:
        yield f"/pending has {len(questions) - QUESTIONS_A_PAGE} more."


def board_blocks(ctx: CoreContext, viewers: Collection[Seat]) -> Iterator[Visible]:
    """Where things stand, as these seats may see it. The status and the panel both show this."""
    yield ctx.lobby_line()
    if ctx.turns.away:
        yield f"Away: {listed(ctx.turns.away)}"
    yield from visible_to(viewers, fight_blocks(ctx))
    boards = [block for game in ctx.expansions.values() for block in _board_of(ctx, game, viewers)]
    pictures = list(takewhile(lambda block: isinstance(block, Picture), reversed(boards)))[::-1]
    if ctx.is_plain and ctx.started.begun:
        yield from (*board_lines(ctx, next(iter(viewers), None)), *boards, *map_blocks(ctx), table_photo(ctx) or "")
        return
    has_board = boards and ctx.started.begun  # It names the players, and has the viewer's sheet.
    own = [] if has_board else [hero for hero in ctx.party.heroes if hero.seat in viewers]
    for hero in own:
        yield from (bold(hero), *sheets.sheet_lines(ctx, hero))
    yield from boards[: len(boards) - len(pictures)]
    fight = newest(ctx)
    shown = [*own, *(fighter.hero for fighter in (fight.fighters if fight else ()))]
    titles = [block.title for block in boards if isinstance(block, Facts)]
    shown += [hero for hero in ctx.party.heroes if without_bold(sheets.heading(hero)) in titles]  # The game shows it.
    if party := list(sheets.brief_lines(ctx, [hero for hero in ctx.party.heroes if hero not in shown])):
        yield from (bold("The party"), *party)
    if heroless := [seat for seat in ctx.players if not (has_board or ctx.heroes_of(seat))]:
        yield f"{'Also playing' if ctx.party.heroes else 'Players'}: {listed(heroless)}"
    if decks := [f"{name} {ctx.any_deck(name).count()}" for name in ctx.layouts if "/" not in name]:
        yield f"Cards left: {', '.join(decks)}"
    yield from (*pictures, *map_blocks(ctx), table_photo(ctx) or "")


def _board_of(ctx: CoreContext, game: LoadedExpansion, viewers: Collection[Seat]) -> list[Visible]:
    blocks = ctx.board(game, viewers)
    return [bold(game.title), *blocks] if blocks else []
