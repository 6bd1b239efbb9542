"""From what a member typed to the arguments of a command function."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from rollkeep.engine.access import gate
from rollkeep.engine.context.context import Context
from rollkeep.engine.dice import rolls
from rollkeep.engine.own_sheets import hero_called, without_a_sheet
from rollkeep.engine.replies.messages import resolve_seats
from rollkeep.engine.requests import Person, Suggest
from rollkeep.engine.transaction import Transaction
from rollkeep.model.commands import Command, Parameter
from rollkeep.model.names import fold
from rollkeep.model.parsing import read_choice, read_field, read_number, read_text, read_truth
from rollkeep.model.party import Hero
from rollkeep.model.replies import Field
from rollkeep.model.text import clean, listed
from rollkeep.model.values import MAX_FILES, MAX_PHOTO_UPLOAD, Channel, File, Files, Seat, upload_limit
from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables.text import shorten

MAX_SUGGESTIONS, MAX_SUGGESTION_LENGTH = 25, 100


def bind(tx: Transaction, command: Command, given: Mapping[str, object]) -> dict[str, Any]:
    """Check and convert each option, and note it for the journal."""
    names = [parameter.name for parameter in command.parameters]
    if unknown := [name for name in given if name not in names]:
        takes = listed(f"{name}:" for name in names) or "no options"
        raise Refusal(f"/{command.path} has no option “{shorten(clean(unknown[0]), 40)}”. It takes {takes}")
    arguments = {}
    for parameter in command.parameters:
        if parameter.name in given:
            value = arguments[parameter.name] = _convert(tx, parameter, given[parameter.name])
            tx.event.typed_a_secret |= parameter.option.secret
            noted = tx.event.secret_input if parameter.option.secret else tx.event.input
            shown = listed(file.name for file in value) if isinstance(value, Files) else value
            noted[parameter.name] = value.name if isinstance(value, Hero | File) else shown
        elif parameter.required:
            raise Refusal(f"/{command.path} needs {parameter.name}: ({parameter.option.help.rstrip('.')}).")
    return arguments


def read_fields(fields: Iterable[Field], given: Mapping[str, str]) -> dict[str, int | str | None]:
    return {field.name: read_field(field, given.get(field.name, "")) for field in fields}


def suggestions(ctx: Context[Any], command: Command, request: Suggest) -> list[str]:
    """The names that hold what was typed, those that start with it first."""
    parameter = next((parameter for parameter in command.parameters if parameter.name == request.option), None)
    given = {name: clean(text) for name, text in request.options.items()}
    names: Iterable[str] = parameter.choices if parameter else ()
    if parameter and parameter.option.suggest:
        names = parameter.option.suggest(ctx, given)
    elif parameter and parameter.kind is Hero:
        names = [hero.name for hero in sorted(ctx.party.heroes, key=lambda hero: hero.seat != ctx.seat)]
        names += map(str, without_a_sheet(ctx._tx))
    names, typed = resolve_seats(ctx._tx, names), fold(given.get(request.option, ""))
    matches = [name for name in dict.fromkeys(names) if typed in fold(name) and 0 < len(name) <= MAX_SUGGESTION_LENGTH]
    return sorted(matches, key=lambda name: not fold(name).startswith(typed))[:MAX_SUGGESTIONS]


def _convert(tx: Transaction, parameter: Parameter, value: object) -> Any:
    name, kind, option = f"{parameter.name}:", parameter.kind, parameter.option
    if kind is Files:
        if not (isinstance(value, Files) and 0 < len(value) <= MAX_FILES):
            raise Refusal(f"{name} takes 1 to {MAX_FILES} files.")
        return Files(_convert(tx, replace(parameter, kind=File), file) for file in value)
    if kind in (Seat, Channel, File):
        return _entity(tx, name, kind, value)
    text = clean(str(value), multiline=option.multiline)
    if option.dice:
        return rolls.read_amount(tx, read_text(text, name, option.length), parameter.name, option.low, option.high)
    if kind is int:
        return read_number(text, name, option.low, option.high)
    if kind is bool:
        return read_truth(text, name)
    if parameter.choices:
        return read_choice(text, name, parameter.choices)
    if kind is Hero:
        hero = hero_called(tx, read_text(text, name, option.length))
        if not option.any_hero:
            gate.admit_hero(tx, hero)
        return hero
    return read_text(text, name, option.length)


def _entity(tx: Transaction, name: str, kind: type, value: object) -> Seat | Channel | File:
    if kind is Seat and isinstance(value, Person):
        return tx.campaign.seat(value).seat
    if kind is Channel and isinstance(value, Channel):
        return value
    if kind is File and isinstance(value, File):
        if len(value.data) > upload_limit(value.name):
            raise too_large(value.name)
        return File(shorten(clean(value.name), 200), value.data)
    raise Refusal(f"{name} must be {'a member' if kind is Seat else 'a channel' if kind is Channel else 'a file'}.")


def too_large(filename: str) -> Refusal:
    limit = upload_limit(filename)
    advice = "Send a smaller copy" if limit == MAX_PHOTO_UPLOAD else "Split it into smaller files"
    return Refusal(f"{shorten(clean(filename), 80)} is over the limit of {limit >> 20} MiB. {advice}.")
