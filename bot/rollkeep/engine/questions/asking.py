"""Checking a question, and turning it into the choice that is stored."""

import inspect
import json
from collections.abc import Callable, Mapping
from typing import Any

from rollkeep.engine.journal.events import canonical
from rollkeep.engine.loading.catalog import Game
from rollkeep.engine.transaction import Transaction
from rollkeep.model.chances import percent
from rollkeep.model.choices import CHANCE, FORM, MAX_OPEN, MAX_OPTIONS, MAX_PICKS, Choice
from rollkeep.model.commands import DECLARATION, Step
from rollkeep.model.party import Hero
from rollkeep.model.questions import Question
from rollkeep.model.values import Seat
from rollkeep_tables.errors import Refusal


def as_choice(game: Game, question: Question) -> Choice:
    """It has no id until it is opened."""
    seats, labels = owners(question), _labels(question)
    if question.secret and len(seats) != 1:
        raise ValueError("a secret choice needs exactly one owner")
    slot = question.step if isinstance(question.step, str) else ""
    then = "" if isinstance(question.step, str) else find_step(game, question.step).name
    arguments = as_json(question.arguments)
    choice = Choice("", game.name, then, arguments, question.prompt, labels, seats, question.each, question.secret)
    choice.key = canonical([slot or then, arguments, [] if question.each else seats])
    choice.slot, choice.fields, choice.sealed = slot, list(question.fields), question.sealed
    choice.waits, choice.posted, choice.fact = question.waits, question.posted, question.fact
    if picks := question.picks:
        choice.picks = (min(max(picks[0], 1), len(labels)), min(picks[1], len(labels)))
    return choice


def owners(question: Question) -> list[Seat]:
    return [question.by] if isinstance(question.by, Seat) else list(dict.fromkeys(question.by))


def open_choice(tx: Transaction, choice: Choice) -> None:
    """Give a choice its id and deadline, and show it in the reply."""
    if len(tx.choices) >= MAX_OPEN:
        raise Refusal(f"{MAX_OPEN} choices are already open here. Answer some first: /pending lists them.")
    choice.id, choice.since = tx.event.new_id(), tx.now
    choice.due = tx.deadline if choice.waits else None
    tx.choices.append(choice)
    if choice.posted:
        tx.draft.offered.append(choice)


def find_step(game: Game, step: Callable[..., Any] | str) -> Step:
    """A step or continuation, from its function or from any name that it has had."""
    name = step if isinstance(step, str) else getattr(getattr(step, DECLARATION, None), "name", step.__name__)
    if name not in game.steps:
        raise TypeError(f"{name} is not a @step, @menu or @continuation among the expansion's commands")
    return game.steps[name]


def fits(step: Step, *given: object, **arguments: Any) -> bool:
    """Whether the step's function takes these after its Context."""
    try:
        inspect.signature(step.function).bind(None, *given, **arguments)
    except TypeError:
        return False
    return True


def as_json(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Arguments as they are stored: a Hero goes by its name."""
    return json.loads(json.dumps(dict(arguments), default=_hero_name)) if arguments else {}


def _hero_name(value: object) -> str:
    if not isinstance(value, Hero):
        raise TypeError(f"an argument must be a JSON value, a Seat or a Hero, not {type(value).__name__}")
    return value.name


def _labels(question: Question) -> dict[str, str]:
    options = question.options
    labels = dict(options) if isinstance(options, Mapping) else {option: option for option in options}
    if not 0 < len(labels) <= (1 if question.fields else MAX_PICKS if question.picks else MAX_OPTIONS):
        raise ValueError(f"a choice cannot have {len(labels)} options")
    if len(question.fields) > 5:
        raise ValueError("a form has one to five fields")
    if question.fields:
        return {FORM: next(iter(labels.values()))}
    return labels | {value: f"{labels[value]}{CHANCE}{percent(share)}" for value, share in question.chances.items()}
