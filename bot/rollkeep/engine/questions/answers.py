"""Answering an open question."""

from typing import Any

from rollkeep.engine import controls
from rollkeep.engine.access import gate
from rollkeep.engine.context.core import context
from rollkeep.engine.options import read_fields
from rollkeep.engine.questions import freshness, procedures, votes
from rollkeep.engine.questions.deriving import refresh
from rollkeep.engine.questions.orders import can_be_ordered
from rollkeep.engine.refusals import RefusalWithButtons
from rollkeep.engine.replies.question_pictures import looks_closer
from rollkeep.engine.requests import Press
from rollkeep.engine.responses import Dialog
from rollkeep.engine.transaction import Transaction
from rollkeep.model.open_questions import FORM, OpenQuestion
from rollkeep.model.replies import Button, Reply
from rollkeep.model.text import unmarked
from rollkeep_storage import journal
from rollkeep_tables.errors import Refusal


def answer(tx: Transaction, question_id: str, press: Press) -> Reply | Dialog:
    question = _find_question(tx, question_id)
    expansion = tx.expansion = gate.admit_expansion(tx, question.expansion)
    if not freshness.are_fresh(tx):  # The question must follow from the state as it is now.
        refresh(tx, expansion, context(tx, expansion))
        question = _find_question(tx, question_id)
    gate.admit_answer(tx, question)
    control = controls.of_question(tx.campaign.id, question)
    if question.fields and press.fields is None:
        return Dialog(control, unmarked(question.options[FORM]), tuple(question.fields))
    if looks_closer(tx, question, press.picks):
        return Reply("", private=True)
    value = read_fields(question.fields, press.fields or {}) if question.fields else _picked(question, press.picks)
    (tx.event.secret_input if question.is_hidden else tx.event.input)["answer"] = value
    tx.event.command = f"{expansion.name}:{question.then}"
    if votes.cast(tx, question, value):
        return Reply("")
    if can_be_ordered(question) and not (question.sealed or question.picks):
        tx.event.asked = [question.kind, str(value), question.label(value), question.prompt]
    apply_answer(tx, question, value)
    return Reply("")


def apply_answer(tx: Transaction, question: OpenQuestion, value: Any) -> None:
    """Give a legal answer as the acting seat."""
    if not question.is_hidden:
        tx.open_answers.append((tx.seat, question.kind, value))
    tx.at_rest = None if tx.joined else (question.expansion, tx.times_stale)
    procedures.take_answer(tx, question, value)


def _find_question(tx: Transaction, question_id: str) -> OpenQuestion:
    for question in tx.questions:
        if question.id == question_id:
            return question
    number = question_id.partition(".")[0]
    asked = journal.numbered(tx.db, tx.campaign.id, int(number)) if number.isdecimal() and len(number) < 12 else None
    cause = "was undone" if asked and asked.voided_by else "is already settled"
    raise RefusalWithButtons(f"That question {cause}.", [Button("Play", "play")])


def _picked(question: OpenQuestion, picks: tuple[int, ...]) -> str | list[str]:
    values = list(question.options)
    fewest, most = question.picks or (1, 1)
    if not (fewest <= len(set(picks)) == len(picks) <= most and all(0 <= pick < len(values) for pick in picks)):
        raise Refusal(f"Pick {fewest if fewest == most else f'{fewest} to {most}'} of the options shown.")
    return [values[pick] for pick in sorted(picks)] if question.picks else values[picks[0]]
