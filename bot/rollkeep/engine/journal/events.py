"""Journal events: their hash chain, and the one filter that decides who sees what of them."""

import hashlib
import hmac
import json
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from rollkeep.engine.lazy import lazy
from rollkeep.model.text import mark, replace_marks
from rollkeep.model.values import Seat
from rollkeep_storage.journal import EventRow

Json = dict[str, Any]
CONFIDENTIAL = "confidential"
"""In an event's record: its secrets are for those who were told alone, even once the campaign has ended."""
_BUTTONS = {
    "post": "post",
    "look": "look",
    "reveal": "reveal",
    "end": "/campaign end",
    "join": "join",
    "remind": "deadline",
    "back": "",
    "go_back": "/undo",
    "pass_for": "",
    "take_over": "",
    "play_without": "",
}
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), sort_keys=True).encode


def canonical(value: Any) -> str:
    return _encode(value)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def seal(secret_key: str, secret: Json) -> str:
    """Stands for an event's secrets in the chain. It is keyed, since a hand of cards is easy to guess from a hash."""
    return hmac.digest(bytes.fromhex(secret_key), canonical(secret).encode(), "sha256").hex()


def link(previous: str, facts: Json) -> str:
    return digest(previous + canonical(facts))


@dataclass(frozen=True)
class Event:
    """A stored event. Words are chained by their digests only, so that erasing a person leaves the chain whole."""

    row: EventRow

    @lazy
    def record(self) -> Json:
        record: Json = json.loads(self.row.record)
        return record

    @lazy
    def text(self) -> Json:
        """The open `input`, the reply's `lines` and any `recaps`. Empty once erased."""
        return json.loads(self.row.text) if self.row.text else {}

    @property
    def action(self) -> str:
        """The command, in a word or two. An answer has none, since its own lines say what it was."""
        return "" if ":" in self.row.command else _BUTTONS.get(self.row.command, f"/{self.row.command}")

    def shown_to(self, viewers: Collection[int]) -> list[str]:
        """What these seats were told in secret, then what everyone was. It pings nobody a second time."""
        lines = self.secrets(viewers) + self.text.get("lines", [])
        named = [replace_marks(line, "call", lambda seat: mark("seat", seat)) for line in lines]
        return named or ["(private)" if self.text else "(erased)"]

    @property
    def is_confidential(self) -> bool:
        return CONFIDENTIAL in self.record

    @property
    def audience(self) -> list[Seat]:
        """The seats that this event told a secret."""
        return [Seat(seat) for seat in self._secret_text.get("whispers", ())]

    def secrets(self, viewers: Collection[int]) -> list[str]:
        """The secret lines that were meant for these seats."""
        whispers = self._secret_text.get("whispers", {})
        return [line for seat in viewers for line in whispers.get(str(int(seat)), ())]

    def input(self, viewer: int) -> Json:
        """The options that were given: the secret ones too, for the one who gave them."""
        return {**self.text.get("input", {}), **(self._secret_text.get("input", {}) if viewer == self.row.seat else {})}

    def exported(self, *, disclosed: bool) -> Json:
        """The event in an export, with its secrets only once the campaign has `disclosed` them by ending."""
        row, record = self.row, dict(self.record)
        secret = record.pop("secret", None)
        event = {**identity(row.number, row.interaction, row.seat, row.command), **record}
        event |= {"text": self.text or None, "voided_by": row.voided_by}
        if disclosed and secret:
            event |= {"secret": secret, "secret_text": None if self.is_confidential else self._secret_text or None}
        return event

    @lazy
    def _secret_text(self) -> Json:
        return json.loads(self.row.secret_text) if self.row.secret_text else {}


def identity(number: int, interaction: str, seat: int, command: str) -> Json:
    """The chained facts that have columns of their own."""
    return {"number": number, "interaction": interaction, "seat": int(seat), "command": command}
