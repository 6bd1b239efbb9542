"""Checking a question, and turning it into the OpenQuestion that is stored."""

import inspect
import json
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from rollkeep.engine.journal.events import canonical
from rollkeep.engine.loading.catalog import LoadedExpansion
from rollkeep.engine.questions.menus import is_menu
from rollkeep.engine.transaction import Transaction
from rollkeep.model.chances import percent
from rollkeep.model.commands import DECLARATION, Step
from rollkeep.model.open_questions import CHANCE, FORM, MAX_OPEN, MAX_OPTIONS, MAX_PICKS, OpenQuestion
from rollkeep.model.orders import PASS
from rollkeep.model.party import Hero
from rollkeep.model.questions import KEEPER, Question
from rollkeep.model.values import Seat
from rollkeep_tables.errors import Refusal

_STORED_AS_IT_IS = (str, int, bool, type(None))


def asked_by(tx: Transaction, expansion: LoadedExpansion, ctx: object) -> list[Question]:
    """An abandoned game asks nothing while players gather for the next."""
    hook = expansion.declared.questions
    return list(hook(ctx)) if hook and not tx.started.is_left_over(expansion.name) else []


def as_open_question(expansion: LoadedExpansion, question: Question) -> OpenQuestion:
    """It has no id until it is opened."""
    seats, labels = owners(question), _labels(question)
    if question.secret and len(seats) != 1:
        raise ValueError("a secret question needs exactly one owner")
    slot = question.step if isinstance(question.step, str) else ""
    then = "" if isinstance(question.step, str) else find_step(expansion, question.step).name
    arguments = as_json(question.arguments)
    stored = OpenQuestion(
        "", expansion.name, then, arguments, question.prompt, labels, seats, question.each, question.secret
    )
    stored.key = canonical([slot or then, arguments, [] if question.each else seats])
    stored.slot, stored.fields, stored.sealed = slot, list(question.fields), question.sealed
    stored.for_keeper = question.by is KEEPER
    stored.waits, stored.posted, stored.fact = question.waits, question.posted, question.fact or stored.for_keeper
    passing = (value for value, label in labels.items() if label == PASS)
    can_be_given = question.harmless in labels or (question.harmless and is_menu(question.step))
    stored.harmless = question.harmless if can_be_given else next(passing, "")
    if question.picture and question.picture not in expansion.declared.pictures:
        raise TypeError(f"{question.picture} is not among the expansion's pictures")
    stored.picture = question.picture
    if says := question.says:
        stored.says = {"": says} if isinstance(says, str) else dict(says)
    if picks := question.picks:
        stored.picks = (min(max(picks[0], 1), len(labels)), min(picks[1], len(labels)))
    return stored


def owners(question: Question) -> list[Seat]:
    return [question.by] if isinstance(question.by, Seat) else list(dict.fromkeys(question.by))


def open_question(tx: Transaction, question: OpenQuestion) -> None:
    """Give a question its id and deadline, and show it in the reply."""
    if len(tx.questions) >= MAX_OPEN:
        raise Refusal(f"{MAX_OPEN} questions are already open here. Answer some first: /pending lists them.")
    question.id, question.since = tx.event.new_id(), tx.now
    question.due = tx.deadline if question.waits else None
    tx.questions.append(question)
    if question.posted:
        tx.draft.offered.append(question)


def find_step(expansion: LoadedExpansion, step: Callable[..., Any] | str) -> Step:
    """A step or continuation, from its function or from any name that it has had."""
    name = step if isinstance(step, str) else getattr(getattr(step, DECLARATION, None), "name", step.__name__)
    if name not in expansion.steps:
        raise TypeError(f"{name} is not a @step, @menu or @continuation among the expansion's commands")
    return expansion.steps[name]


def fits(step: Step, *given: object, **arguments: Any) -> bool:
    """Whether the step's function takes these after its Context."""
    return _takes(step.function, 1 + len(given), tuple(arguments))


@lru_cache(maxsize=4_096)
def _takes(function: Callable[..., Any], positions: int, names: tuple[str, ...]) -> bool:
    try:
        inspect.signature(function).bind(*[None] * positions, **dict.fromkeys(names))
    except TypeError:
        return False
    return True


def as_json(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Arguments as they are stored: a Hero goes by its name."""
    if all(type(value) in _STORED_AS_IT_IS for value in arguments.values()):
        return dict(arguments)
    stored: dict[str, Any] = json.loads(_encode(dict(arguments)))
    return stored


def _hero_name(value: object) -> str:
    if not isinstance(value, Hero):
        raise TypeError(f"an argument must be a JSON value, a Seat or a Hero, not {type(value).__name__}")
    return value.name


_encode = json.JSONEncoder(default=_hero_name).encode


def _labels(question: Question) -> dict[str, str]:
    options = question.options
    labels = dict(options) if isinstance(options, Mapping) else {option: option for option in options}
    if not 0 < len(labels) <= (1 if question.fields else MAX_PICKS if question.picks else MAX_OPTIONS):
        raise ValueError(f"a question cannot have {len(labels)} options")
    if len(question.fields) > 5:
        raise ValueError("a form has one to five fields")
    if question.fields:
        return {FORM: next(iter(labels.values()))}
    return labels | {value: f"{labels[value]}{CHANCE}{percent(share)}" for value, share in question.chances.items()}
