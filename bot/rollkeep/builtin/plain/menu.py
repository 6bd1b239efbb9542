"""The buttons of a plain game. Each member has their own, so that one player's tap leaves the others' panels good."""

from collections.abc import Iterator

from rollkeep.builtin import turns
from rollkeep.builtin.maps.access import own_map
from rollkeep.builtin.maps.tokens import move_token, ways_out
from rollkeep.builtin.plain import cards
from rollkeep.builtin.tables.lookup import find_table, tables_in_play
from rollkeep.builtin.tables.roll import roll_table_for
from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.effects.menu import APPLY_EFFECT
from rollkeep.model.actions import Action
from rollkeep.model.blocks import LONGEST_LABEL, Picture
from rollkeep.model.commands import menu
from rollkeep.model.names import named
from rollkeep.model.open_questions import MAX_OPTIONS
from rollkeep.model.questions import Question
from rollkeep.model.replies import Reply
from rollkeep.model.text import clip
from rollkeep.model.values import Seat
from rollkeep.pictures.maps import map_picture
from rollkeep_tables.errors import Refusal

MOST_DIRECT = 3
"""With more tables than this, one button asks which."""
MAP = "map"


def questions(ctx: CoreContext) -> Iterator[Question]:
    if not (ctx.is_plain and ctx.started.begun):
        return
    for seat in dict.fromkeys((*ctx.gms, *ctx.players)):
        for offered, prompt in ((in_hand, "From your hand:"), (at_table, "At the table:")):
            arguments, secret = {"seat": seat}, offered is in_hand
            yield Question(offered, prompt, by=seat, arguments=arguments, secret=secret, waits=False, posted=False)


@menu("plain.hand")
def in_hand(ctx: CoreContext, seat: Seat) -> Iterator[Action]:
    return cards.plays(ctx, seat)


@menu("plain.table")
def at_table(ctx: CoreContext, seat: Seat) -> Iterator[Action]:
    yield from cards.actions(ctx, seat)
    yield from _moves(ctx, seat)
    if (names := tables_in_play(ctx))[MOST_DIRECT:]:
        yield Action("Roll on a table", _roll, "")
    else:
        yield from (Action(clip(f"Roll on {name.rpartition('/')[2]}", LONGEST_LABEL), _roll, name) for name in names)
    yield APPLY_EFFECT
    if turns.may_end_turn(ctx, seat):
        yield Action("End my turn", turns.done)


def picture(ctx: CoreContext, cells: list[str]) -> Picture | None:
    found = own_map(ctx)
    return map_picture(found[1], near=cells[0], brief=True, marked=cells) if found else None


def _moves(ctx: CoreContext, seat: Seat) -> Iterator[Action]:
    """A token is one's own if it has one's name, or one's hero's."""
    tokens = found[1].seen().tokens if (found := own_map(ctx)) else {}
    names = [str(seat), *ctx.named([str(seat)]), *(hero.name for hero in ctx.heroes_of(seat))]
    own = list(dict.fromkeys(filter(None, (named(name, tokens) for name in names))))
    yield from (Action(clip(f"Move {name}", LONGEST_LABEL), _move, name) for name in own)
    if len(tokens) > len(own):
        yield Action("Move another token" if own else "Move a token", _move, "")


def _move(ctx: CoreContext, name: str) -> Reply:
    if (found := own_map(ctx)) is None:
        raise Refusal("The map is gone.")
    key, board = found
    name = name or ctx.choose("token", "Which token moves?", list(board.seen().tokens))
    to = ctx.choose("to", f"Where does {name} go?", ways_out(board, name), picture=MAP)
    return move_token(ctx, key, board, name, to)


def _roll(ctx: CoreContext, name: str) -> Reply:
    names = {each: clip(each.rpartition("/")[2], LONGEST_LABEL) for each in tables_in_play(ctx)[:MAX_OPTIONS]}
    return roll_table_for(ctx, find_table(ctx, name or ctx.choose("table", "Which table?", names)))
