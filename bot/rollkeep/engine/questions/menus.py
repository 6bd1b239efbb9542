"""Menus of actions: the buttons that they give, and finding the action that a tap or a shortcut means."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from rollkeep.model.actions import Action, key_of
from rollkeep.model.commands import DECLARATION
from rollkeep.model.questions import Question

NOTHING_TO_DO = "There is nothing to do there now."


def is_menu(function: object) -> bool:
    return bool(getattr(getattr(function, DECLARATION, None), "is_menu", False))


def refusal(ctx: object, action: Action) -> str:
    """A sub-menu is legal only while one of its actions is."""
    if (why := action.refusal(ctx)) or not is_menu(action.function):
        return why
    is_empty = all(refusal(ctx, inner) for inner in action.function(ctx, *action.arguments))
    return NOTHING_TO_DO if is_empty else ""


def legal(ctx: object, actions: Iterable[Action]) -> dict[str, Action]:
    found: dict[str, Action] = {}
    for action in actions:
        if not refusal(ctx, action) and found.setdefault(action.key, action).label != action.label:
            raise TypeError(f"“{action.label}” and “{found[action.key].label}” have one function and arguments")
    return found


def offering(question: Question, actions: dict[str, Action]) -> Question:
    chances = {key: action.chance for key, action in actions.items() if action.chance is not None}
    harmless = next((key for key, action in actions.items() if action.harmless), "")
    options = {key: action.label for key, action in actions.items() if not action.only_if_absent}
    return replace(question, options=options, chances=chances, harmless=harmless)


def with_buttons(ctx: object, questions: Iterable[Question]) -> Iterator[Question]:
    """Each menu's question gets its legal actions as options, and is not asked if it has none."""
    for question in questions:
        if not is_menu(question.step):
            yield question
        elif (offered := offering(question, legal(ctx, actions_of(ctx, question)))).options:
            yield offered


def actions_of(ctx: object, question: Question) -> Iterable[Action]:
    menu: Any = question.step
    return menu(ctx, **question.arguments) if is_menu(menu) else ()


def paths_to(
    ctx: object, actions: Iterable[Action], function: Callable[..., Any], *arguments: object
) -> Iterator[list[Action]]:
    """Each way to such an action, legal or not: the sub-menus that lead there, and then the action itself."""
    wanted = key_of(function, *arguments)
    for action in actions:
        if action.function is function and key_of(function, *action.arguments[: len(arguments)]) == wanted:
            yield [action]
        elif is_menu(action.function):
            inner = paths_to(ctx, action.function(ctx, *action.arguments), function, *arguments)
            yield from ([action, *path] for path in inner)


def why_barred(ctx: object, path: list[Action]) -> str:
    *sub_menus, action = path
    return next(filter(None, (each.refusal(ctx) for each in sub_menus)), "") or refusal(ctx, action)
