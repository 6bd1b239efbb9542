"""Running procedures.

A step is run from its top until it needs an answer that it lacks, and again after each answer. So it always sees the
campaign as it is now, and it must ask before it rolls or changes anything.
"""

from collections.abc import Iterable, Mapping, Sized
from dataclasses import replace
from typing import Any

from rollkeep.engine.loading.catalog import LoadedExpansion
from rollkeep.engine.questions.asking import as_json, fits
from rollkeep.engine.questions.keeper import address
from rollkeep.engine.saved.documents import PROCEDURES, QUESTIONS
from rollkeep.engine.transaction import Running, Transaction
from rollkeep.model.commands import Step
from rollkeep.model.open_questions import OpenQuestion
from rollkeep.model.party import Hero
from rollkeep.model.procedures import MAX_PROCEDURES, Answered, Frame, Procedure
from rollkeep.model.replies import Reply
from rollkeep.model.values import Seat
from rollkeep_tables.errors import Refusal

BOOKKEEPING = (QUESTIONS.name, PROCEDURES.name)
"""The documents that asking itself changes."""
MAX_STEPS = 2_000
"""In one procedure for one command. More than this is a loop."""


class NeedsAnswer(Exception):
    """A step cannot go on until one of these is answered."""

    def __init__(self, questions: Iterable[OpenQuestion]) -> None:
        self.questions = list(questions)


class HeroGone(Exception):
    """A stored argument names a hero who has left the party."""


def new_frame(step: Step, arguments: Mapping[str, Any], answers: Mapping[str, Any] | None) -> Frame:
    if not fits(step, **arguments):
        raise TypeError(f"the step {step.name} does not take the arguments {sorted(arguments)}")
    return Frame(step.name, as_json(arguments), dict(answers or {}))


def start(tx: Transaction, game: str, frame: Frame) -> Procedure:
    """It runs once the command's function has returned."""
    if not frame.question and sum(not other.question for other in tx.procedures) >= MAX_PROCEDURES:
        raise Refusal(f"{MAX_PROCEDURES} things already wait for answers here. /pending lists them.")
    procedure = Procedure(
        f"{tx.event.number}/{tx.campaign.meta.ids_used + len(tx.resumed)}", game, [frame], tx.seat, tx.seat
    )
    tx.procedures.append(procedure)
    tx.resumed.append(procedure.id)
    return procedure


def take_answer(tx: Transaction, question: OpenQuestion, answer: Any, answers: Mapping[str, Any] | None = None) -> None:
    """Hand a legal answer to the procedure that waits for it, or begin the step that it leads to."""
    tx.draft.answered = question, question.label(answer)
    if question.slot:
        procedure = next(other for other in tx.procedures if other.id == question.procedure)
        procedure.frames[0].answers |= {question.slot_of(tx.seat): answer, **(answers or {})}
        if not question.for_keeper:  # Whoever gives a fact does not take the move over.
            procedure.seat = tx.seat
        tx.resumed.append(procedure.id)
        close(tx, question.key, tx.seat)
    else:
        _drop_follow_ups(tx, question.key, tx.seat)
        frame = Frame(question.then, question.arguments, dict(answers or {}))
        start(tx, question.expansion, frame).answered = Answered(question.key, answer)


def close(tx: Transaction, key: str, seat: Seat) -> None:
    """A question is answered. If it is asked again, it gets a new id."""
    question = next((question for question in tx.questions if question.key == key), None)
    if question and question.each and set(question.owners) - {seat}:
        question.owners = [owner for owner in question.owners if owner != seat]
        _drop_follow_ups(tx, key, seat)
        return
    tx.questions[:] = [other for other in tx.questions if other is not question]
    _drop_follow_ups(tx, key, None)


def run(tx: Transaction, expansion: LoadedExpansion, ctx: object, procedure: Procedure) -> list[OpenQuestion]:
    """Run its steps until one waits, and give what that one asks. A procedure that has ended is removed."""
    actor, tx.seat = tx.seat, procedure.seat
    try:
        for _ in range(MAX_STEPS):
            if not (procedure.frames and procedure in tx.procedures):
                tx.procedures[:] = [other for other in tx.procedures if other is not procedure]
                return []
            if (asked := _run_frame(tx, expansion, ctx, procedure)) is not None:
                return asked
        raise RuntimeError(f"the step {procedure.frames[0].step} is part of an endless loop")
    finally:
        tx.seat, tx.running = actor, None


def revive(tx: Transaction, step: Step, stored: Mapping[str, Any]) -> dict[str, Any]:
    """Stored arguments as the types that the step declares."""
    arguments = dict(stored)
    for name, value in stored.items():
        kind = None if value is None else step.kinds.get(name)
        if kind is Hero:
            arguments[name] = next((hero for hero in tx.party.heroes if hero.name == value), None)
            if arguments[name] is None:
                raise HeroGone(value)
        elif kind == list[Hero]:
            arguments[name] = [hero for known in value for hero in tx.party.heroes if hero.name == known]
        elif kind is Seat:
            arguments[name] = Seat(value)
    return arguments


def _run_frame(
    tx: Transaction, expansion: LoadedExpansion, ctx: Any, procedure: Procedure
) -> list[OpenQuestion] | None:
    """Gives what the step waits for, or None once it is over."""
    frame, answered = procedure.frames[0], procedure.answered
    step, question = expansion.steps.get(frame.step), frame.question
    given = [answered.answer] if answered else []
    if question and step and step.is_step:
        _become_a_step(tx, procedure, step)
        return None
    if question:
        given = [frame.answers.get(question.slot_of(procedure.seat))]
        if given == [None]:
            return [_asked_by(tx, procedure, frame.step, replace(question))]
    if step is None or not fits(step, *([] if step.is_menu else given), **frame.arguments):
        _call_off(tx, procedure, f"{expansion.title} no longer has the step that was waiting, so it is closed.")
        return None
    return _run_step(tx, ctx, procedure, step, given)


def _run_step(
    tx: Transaction, ctx: Any, procedure: Procedure, step: Step, given: list[Any]
) -> list[OpenQuestion] | None:
    frame, answered = procedure.frames[0], procedure.answered
    running, before = Running(procedure), _effects(tx)
    tx.running = running
    try:
        arguments = revive(tx, step, frame.arguments)
        reply = (
            ctx._take(step.function(ctx, **arguments), *given)
            if step.is_menu
            else step.function(ctx, *given, **arguments)
        )
    except NeedsAnswer as needed:
        if running.planned or _effects(tx) != before:
            raise TypeError(f"the step {step.name} must ask before it rolls, says or changes anything") from None
        return [_asked_by(tx, procedure, step.name, question) for question in needed.questions]
    except HeroGone as hero:
        reply = Reply(f"{hero} has left the party, so what was waiting for them is closed.")
    except Refusal as refusal:
        has_acted = _effects(tx) != before
        if not has_acted and (stale := _forms_after_the_answer(tx, running)):
            frame.answers |= dict.fromkeys(stale)  # Or no answer could get past what they hold.
            tx.draft.aside.append(str(refusal))
            return _run_step(tx, ctx, procedure, step, given)
        # Otherwise a procedure that can no longer go on would refuse everyone's commands.
        if procedure.id in tx.resumed or has_acted:
            raise
        _call_off(tx, procedure, f"What was waiting for an answer is called off. {refusal}")
        return None
    tx.mark_stale()
    procedure.frames[:1], procedure.answered = running.planned, None
    if frame.question and frame.question.each:
        _ask_the_rest(tx, procedure, frame, frame.question)
    if answered:
        close(tx, answered.key, procedure.seat)
    if reply:
        tx.draft.replies.append((procedure.seat, reply))
    tx.draft.end_step(procedure.seat)
    return None


def _ask_the_rest(tx: Transaction, procedure: Procedure, frame: Frame, question: OpenQuestion) -> None:
    """One of several has answered, and the others go on being asked. What that answer planned runs beside them."""
    question.owners, frame.answers = [seat for seat in question.owners if seat != procedure.seat], {}
    if question.owners:
        if planned := procedure.frames:
            start(tx, procedure.expansion, planned[0]).frames = planned
        procedure.frames = [frame]


def _become_a_step(tx: Transaction, procedure: Procedure, step: Step) -> None:
    """A plugin has moved from `ctx.ask` to questions. A step that takes no answer is begun in the question's place."""
    frame = procedure.frames[0]
    procedure.frames = [Frame(step.name, frame.arguments)] if not step.is_menu and fits(step, **frame.arguments) else []
    procedure.started_by = procedure.seat = procedure.seat or tx.member.seat
    for question in tx.questions:
        question.is_inherited |= question.procedure == procedure.id
    if tx.turns.task:
        tx.turns.stop()  # The game handed the move over itself then, and now its questions do.


def _forms_after_the_answer(tx: Transaction, running: Running) -> list[str]:
    """The forms that were filled in before an earlier question of their step had to be answered again."""
    if not tx.draft.answered or (given := tx.draft.answered[0]).procedure != running.procedure.id:
        return []
    for number, asked in enumerate(running.read):
        if any(question.slot == given.slot for question in asked):
            return [question.slot for later in running.read[number + 1 :] for question in later if question.fields]
    return []


def _asked_by(tx: Transaction, procedure: Procedure, step: str, question: OpenQuestion) -> OpenQuestion:
    address(tx, question, procedure.seat)
    question.procedure = procedure.id
    if question.slot:
        procedure.frames[0].answers.setdefault(question.slot, None)
        question.then, question.key = step, f"{procedure.id} {step} {question.key}"
    if procedure.answered:
        question.follows_up, question.waits = True, question.waits and question.owners != [procedure.started_by]
    return question


def _call_off(tx: Transaction, procedure: Procedure, why: str) -> None:
    procedure.frames.clear()
    if not procedure.answered:
        tx.draft.steps.append(why)


def _drop_follow_ups(tx: Transaction, key: str, seat: Seat | None) -> None:
    tx.procedures[:] = [
        procedure
        for procedure in tx.procedures
        if not (procedure.answered and procedure.answered.key == key and seat in (None, procedure.started_by))
    ]


def _effects(tx: Transaction) -> object:
    """Differs once a step has done anything but ask."""
    draft, told = tx.draft, sum(map(len, tx.draft.whispers.values()))
    growing: list[Sized] = [
        tx.dice.open,
        tx.dice.secret,
        draft.steps,
        draft.changes,
        draft.replies,
        tx.event.recaps,
        tx.writes,
        tx.resumed,
    ]
    return told, *map(len, growing), tx.documents.unsaved(ignoring=BOOKKEEPING)
