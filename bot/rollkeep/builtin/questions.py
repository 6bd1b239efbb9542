"""Open questions: /pending, backing out of a follow-up, and closing one unanswered."""

from collections.abc import Mapping
from typing import Annotated

from rollkeep.builtin.proposals import offer_proposals
from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.questions.whose_move import public_prompt
from rollkeep.model.commands import Option, command
from rollkeep.model.replies import Button, Reply
from rollkeep.model.text import bold, counted, did_you_mean, unmarked
from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables.text import shorten

QUESTIONS_A_PAGE = 8


@command("pending")
def pending(ctx: CoreContext, page: Annotated[int | None, Option("Which page, if many.", low=1)] = None) -> Reply:
    """Offer every open question again."""
    ctx.catch_up()
    questions = ctx.listed_questions()
    proposed = list(offer_proposals(ctx))
    if not questions:
        return Reply("No other question is open." if proposed else "No question is open.", *proposed, ctx.whose_move())
    questions.sort(
        key=lambda question: (bool(question.owners) and ctx.seat not in question.owners, not question.posted)
    )
    start = ((page or 1) - 1) * QUESTIONS_A_PAGE
    if start >= len(questions):
        raise Refusal(f"There is no page {page}: {counted(len(questions), 'question is', 'questions are')} open.")
    ctx.offer(questions[start : start + QUESTIONS_A_PAGE])
    if start + QUESTIONS_A_PAGE < len(questions):
        ctx.button(Button("More questions", "pending", {"page": (page or 1) + 1}))
    return Reply(f"{counted(len(questions), 'question is', 'questions are')} open.", *proposed)


@command("_back")
def back(ctx: CoreContext, choice: Annotated[str, "The follow-up."]) -> Reply:
    """Drop a follow-up, and show the question that led to it."""
    found = next((other for other in ctx.questions if other.id == choice and other.follows_up), None)
    if found is None:
        raise Refusal("That question is already settled. /pending shows what is still open.")
    procedure = next(other for other in ctx.procedures if other.id == found.procedure)
    if procedure.started_by not in ctx.viewers and not ctx.member.gm:
        raise Refusal(f"Only {procedure.started_by} can take that back.")
    ctx.procedures.remove(procedure)
    ctx.questions[:] = [other for other in ctx.questions if other.procedure != procedure.id]
    ctx.offer(other for other in ctx.questions if procedure.answered and other.key == procedure.answered.key)
    ctx.aside(bold("You went back. Nothing was changed."))
    return Reply("", private=True)


def _dismissable(ctx: CoreContext, _: Mapping[str, str]) -> list[str]:
    questions = [question for question in ctx.questions if question.procedure]
    return [shorten(f"{question.id} {unmarked(public_prompt(question))}", 100) for question in questions]


@command("campaign dismiss", access="seated_gm")
def dismiss(ctx: CoreContext, choice: Annotated[str, Option("Which.", suggest=_dismissable)]) -> Reply:
    """Close an open question without an answer, and call off what waits for it."""
    ctx.catch_up()
    found = next((other for other in ctx.questions if other.id == choice.split()[0]), None)
    if found is None:
        raise Refusal(f"There is no such open question.{did_you_mean(choice, _dismissable(ctx, {}))}")
    if not found.procedure:
        raise Refusal(
            "The game needs that answered, so it would ask again at once. "
            "Answer it, or change the game with /undo or /fix."
        )
    ctx.procedures[:] = [other for other in ctx.procedures if other.id not in found.procedure.split()]
    ctx.questions.remove(found)
    return Reply(
        f"{ctx.member.seat} closed a question unanswered.", public_prompt(found), "What waited for it is called off."
    )
