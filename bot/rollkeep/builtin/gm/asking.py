"""/gm ask: a question to the players, with the GM's own options."""

from collections import defaultdict
from typing import Annotated, Literal

from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.context.flows import NO, YES
from rollkeep.model.blocks import LONGEST_LABEL
from rollkeep.model.commands import Option, command, step
from rollkeep.model.names import fold
from rollkeep.model.questions import Question
from rollkeep.model.replies import Button, Field, Form, Reply
from rollkeep.model.text import bold, listed, quoted
from rollkeep.model.values import Seat
from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables.text import shorten

MOST_OPTIONS = 20
How = Literal["open", "sealed", "together"]
_ANSWER, _CLOSE = "answer", "close"


@command("gm ask", access="gm")
def ask(
    ctx: CoreContext,
    question: Annotated[str, Option("What to ask.", length=300)],
    options: Annotated[
        str, Option("The answers, with commas between. Left out: Yes, No.", length=1_000, multiline=True)
    ] = "",
    answers: Annotated[
        How, "Each openly, each sealed until all are in, or together as /campaign decide says."
    ] = "open",
) -> Reply:
    """Put a question to the players, which they answer with a button."""
    ctx.require_player()
    seats = [seat for seat in ctx.players if seat not in (*ctx.turns.away, *ctx.gms)]
    if not seats:
        raise Refusal("No player is here to answer. They join with /play.")
    ctx.start(put_question, question=question, options=_read_options(options), how=answers, seats=seats)
    how = {
        "open": "Everyone sees each answer.",
        "sealed": "The answers are sealed until all are in.",
        "together": "They give one answer for the group.",
    }
    return Reply(f"{ctx.member.seat} asks the players a question.", how[answers])


@command("_ask_how", access="gm")
def ask_how(ctx: CoreContext) -> Reply:
    """Ask how the players are to answer."""
    ways = {"open": "Each, openly", "sealed": "Each, sealed until all are in", "together": "Together, with one answer"}
    ctx.button(*(Button(label, "_ask_form", {"answers": how}) for how, label in ways.items()))
    return Reply("How do the players answer?", private=True)


@command("_ask_form", access="gm")
def ask_form(ctx: CoreContext, answers: Annotated[How, "How they answer."]) -> Form:
    """Ask for the question and its options."""
    question = Field("question", "The question", example="Which way do you go?")
    options = Field(
        "options", "An answer a line (empty: Yes, No)", required=False, multiline=True, example="Left\nRight"
    )
    return Form(Button("Ask the players", "gm ask", {"answers": answers}), (question, options))


@step("gm.ask")
def put_question(ctx: CoreContext, question: str, options: list[str], how: str, seats: list[int]) -> Reply:
    """It waits for nobody who has left, and the GM may close it with the answers so far."""
    given = {Seat(seat): answer for seat in seats if (answer := ctx.given(f"{_ANSWER} {seat}"))}
    asked = [Seat(seat) for seat in seats if seat in ctx.players]
    left = [seat for seat in asked if seat not in given]
    if how == "together" and asked:
        chosen = ctx.choose(_ANSWER, question, options, by=asked)
        return Reply(f"The group answers: {chosen}", quoted(question), data={"answer": chosen})
    if left:
        closing = f"You need not wait for all to answer “{shorten(question, 100)}”"
        ctx.ask_any(
            Question(_ANSWER, question, options, by=left, each=True, sealed=how == "sealed"),
            Question(_CLOSE, closing, ["Close the question"], by=_closers(ctx), waits=False, posted=False, fact=True),
        )
    by_answer = defaultdict(list)
    for seat, answer in given.items():
        by_answer[answer].append(seat)
    ranked = sorted(by_answer.items(), key=lambda each: -len(each[1]))
    summary = "; ".join(f"{len(who)} for {answer}" for answer, who in ranked)
    return Reply(
        f"The answers are in: {summary}." if given else "Nobody has answered.",
        quoted(question),
        *(f"{bold(answer)}: {listed(who)}" for answer, who in ranked),
        f"No answer came from {listed(left)}." if left and given else "",
        data={"answers": {ctx.campaign.name_of(seat): answer for seat, answer in given.items()}},
    )


def _closers(ctx: CoreContext) -> list[Seat]:
    return ctx.gms or [seat for seat in ctx.players if seat == ctx._running.procedure.started_by]


def _read_options(typed: str) -> list[str]:
    """Lines or semicolons part them if there are any, so that an answer can hold a comma."""
    separator = next((each for each in "\n;" if each in typed), ",")
    parts = (" ".join(part.split()) for part in typed.split(separator))
    options = list({fold(part): part for part in parts if part}.values()) if typed else [YES, NO]
    if not 2 <= len(options) <= MOST_OPTIONS:
        raise Refusal(f"Give 2 to {MOST_OPTIONS} different answers, with commas between them or one on each line.")
    if long := [option for option in options if len(option) > LONGEST_LABEL]:
        raise Refusal(f"A button holds {LONGEST_LABEL} characters, and “{shorten(long[0], 100)}” has {len(long[0])}.")
    return options
