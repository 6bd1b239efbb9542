"""The ids of buttons, menus and forms. Posted ones outlive releases, so this format must always be read."""

from typing import NamedTuple
from urllib.parse import parse_qsl, quote

from rollkeep.model.open_questions import OpenQuestion
from rollkeep.model.replies import Button
from rollkeep_tables.errors import Refusal

VERSION = "rk1"
MAX_LENGTH = 95  # Discord allows 100, and its front end adds the option's index.


class Control(NamedTuple):
    campaign: int | None
    """None on a reply from before the campaign was stored, which can hold nothing of it."""
    question: str | None
    command: str
    options: dict[str, str]


def of_question(campaign: int, question: OpenQuestion) -> str:
    return f"{VERSION}:{campaign:x}:{question.id}"


def of_button(campaign: int | None, button: Button) -> str:
    options = "&".join(f"{name}={quote(str(value))}" for name, value in button.options.items())
    return f"{VERSION}:{f'{campaign:x}' if campaign else ''}:/{button.command}?{options}"


def read(control: str) -> Control:
    try:
        version, campaign, target = control.split(":", 2)
        number = int(campaign, 16) if campaign else None
    except ValueError:
        version = ""
    if version != VERSION:
        raise Refusal("This release does not know that button. /pending offers every open question again.")
    if not target.startswith("/"):
        return Control(number, target, "", {})
    command, _, query = target[1:].partition("?")
    return Control(number, None, command, dict(parse_qsl(query)))
