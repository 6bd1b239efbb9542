"""Answering an open choice."""

from typing import Any

from rollkeep.engine import controls
from rollkeep.engine.access import gate
from rollkeep.engine.context.core import context
from rollkeep.engine.options import read_fields
from rollkeep.engine.questions import procedures, votes
from rollkeep.engine.questions.deriving import refresh
from rollkeep.engine.questions.orders import can_be_ordered
from rollkeep.engine.refusals import RefusalWithButtons
from rollkeep.engine.requests import Press
from rollkeep.engine.responses import Dialog
from rollkeep.engine.transaction import Transaction
from rollkeep.model.choices import FORM, Choice
from rollkeep.model.replies import Button, Reply
from rollkeep.model.text import unmarked
from rollkeep_storage import journal
from rollkeep_tables.errors import Refusal


def answer(tx: Transaction, choice_id: str, press: Press) -> Reply | Dialog:
    choice = _open_choice(tx, choice_id)
    game = tx.game = gate.admit_game(tx, choice.expansion)
    refresh(tx, game, context(tx, game))  # The question must follow from the state as it is now.
    choice = _open_choice(tx, choice_id)
    gate.admit_choice(tx, choice)
    control = controls.of_choice(tx.campaign.id, choice)
    if choice.fields and press.fields is None:
        return Dialog(control, unmarked(choice.options[FORM]), tuple(choice.fields))
    value = read_fields(choice.fields, press.fields or {}) if choice.fields else _picked(choice, press.picks)
    (tx.event.secret_input if choice.is_hidden else tx.event.input)["answer"] = value
    tx.event.command = f"{game.name}:{choice.then}"
    if votes.cast(tx, choice, value):
        return Reply("")
    if can_be_ordered(choice) and not (choice.sealed or choice.picks):
        tx.event.asked = [choice.kind, str(value), choice.label(value), choice.prompt]
    apply_answer(tx, choice, value)
    return Reply("")


def apply_answer(tx: Transaction, choice: Choice, value: Any) -> None:
    """Give a legal answer as the acting seat."""
    if not choice.is_hidden:
        tx.open_answers.append((tx.seat, choice.kind, value))
    procedures.take_answer(tx, choice, value)


def _open_choice(tx: Transaction, choice_id: str) -> Choice:
    for choice in tx.choices:
        if choice.id == choice_id:
            return choice
    number = choice_id.partition(".")[0]
    asked = journal.numbered(tx.db, tx.campaign.id, int(number)) if number.isdecimal() and len(number) < 12 else None
    cause = "was undone" if asked and asked.voided_by else "is already settled"
    raise RefusalWithButtons(f"That choice {cause}.", [Button("Play", "play")])


def _picked(choice: Choice, picks: tuple[int, ...]) -> str | list[str]:
    values = list(choice.options)
    fewest, most = choice.picks or (1, 1)
    if not (fewest <= len(set(picks)) == len(picks) <= most and all(0 <= pick < len(values) for pick in picks)):
        raise Refusal(f"Pick {fewest if fewest == most else f'{fewest} to {most}'} of the options shown.")
    return [values[pick] for pick in sorted(picks)] if choice.picks else values[picks[0]]
