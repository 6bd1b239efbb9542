"""Checking an exported log: its hash chain, and every die whose key has been disclosed."""

import gzip
import json
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from rollkeep.engine.dice.keyed import KeyedDice, commitment, fingerprint
from rollkeep.engine.journal.events import CONFIDENTIAL, Json, canonical, digest, link, seal
from rollkeep.records.export import FORMAT, VERSION
from rollkeep_tables.dice import MAX_SIDES, Die
from rollkeep_tables.errors import Refusal

_UNCHAINED = ("hash", "text", "secret", "secret_text", "voided_by")
_MALFORMED = (KeyError, TypeError, ValueError, AttributeError, IndexError)


@dataclass
class Verdict:
    events: int = 0
    checked: int = 0
    entered: int = 0
    unrevealed: int = 0
    """A hidden roll counts as one die, since the log does not say how many it had."""
    erased: int = 0
    fingerprint: str = ""
    """What the first roll posted."""
    faults: list[str] = field(default_factory=list)


def read_export(path: Path) -> Json:
    try:
        data = path.read_bytes()
        export = json.loads(gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data)
    except (OSError, EOFError, zlib.error, ValueError, RecursionError) as error:
        raise Refusal(f"Cannot read {path} as JSON: {getattr(error, 'strerror', None) or error}.") from error
    if not (isinstance(export, dict) and export.get("format") == FORMAT and isinstance(export.get("events"), list)):
        raise Refusal(f"{path} is not a campaign export. Make one with /campaign export.")
    if export.get("version") != VERSION:
        raise Refusal(f"{path} is from a newer release (format {export.get('version')}). Upgrade Rollkeep to check it.")
    return export


def verify(export: Json, head: str | None = None) -> Verdict:
    """`head` is a hash that was posted in the channel. The log must pass through it."""
    walk = _Walk(export)
    for position, event in enumerate(export["events"], 1):
        try:
            walk.step(event)
        except _MALFORMED:
            walk.fault(f"The event at position {position} was altered: it is malformed.")
    if walk.previous != export.get("head"):
        walk.fault(f"The log should not end with event {walk.number}: event {walk.number + 1} or more was removed.")
    if head is not None and head.strip().lower() not in walk.hashes:
        walk.fault("No event has the given head: the log was cut short or rewritten, or is another campaign's.")
    return walk.verdict


class _Walk:
    def __init__(self, export: Json) -> None:
        self.verdict = Verdict()
        self.number, self.previous = 0, ""
        self.hashes: set[str] = set()
        self._export = export
        self._commitments: dict[str, str] = {}
        self._keys: dict[str, str] = {}
        """Each disclosed key, by its commitment."""
        self._secret_key: str | None = None
        self._voiders: dict[int, int] = {}
        for event in export["events"]:
            try:
                self._look_ahead(event)
            except _MALFORMED:
                continue  # Its own step reports it.

    def fault(self, text: str) -> None:
        self.verdict.faults.append(text)

    def step(self, event: Json) -> None:
        number, expected, previous = event["number"], self.number + 1, self.previous
        self.verdict.events += 1
        self.number, self.previous = int(number), event["hash"]
        self.hashes.add(self.previous)
        altered = [*self._text_faults(event), *self._key_faults(event), *self._dice_faults(event)]
        if number > expected:
            self.fault(
                f"Event {expected} was removed."
                if number == expected + 1
                else f"Events {expected} to {number - 1} were removed."
            )
        elif number < expected:
            self.fault(f"Event {number} is repeated or out of order.")
        elif link(previous, {key: value for key, value in event.items() if key not in _UNCHAINED}) != event["hash"]:
            altered.append("its hash does not fit")
        if event["voided_by"] != self._voiders.get(number):
            altered.append("it does not agree with the log's undos")
        if altered:
            self.fault(f"Event {number} was altered: {'; '.join(altered)}.")

    def _look_ahead(self, event: Json) -> None:
        for kind, key in event.get("discloses", {}).items():
            self._keys[commitment(bytes.fromhex(key))] = key
            self._secret_key = key if kind == "secret" else self._secret_key
        if "voids" in event:
            self._voiders |= dict.fromkeys([event["voids"], *event.get("voids_too", ())], event["number"])
        if "redoes" in event:
            self._voiders = {number: by for number, by in self._voiders.items() if by != event["redoes"]}

    def _text_faults(self, event: Json) -> list[str]:
        holders = self._export.get("earlier_holders", {}).get(str(event["seat"]), ())
        seat = next((now for last, now in holders if event["number"] <= last), event["seat"])
        is_erased = event["seat"] != 0 and self._export["seats"].get(str(seat)) is None  # Seat 0 is the bot.
        self.verdict.erased += event["text"] is None
        texts: list[tuple[Any, str]] = [(event["text"], event["text_digest"])]
        is_withheld = CONFIDENTIAL in event and event.get("secret_text") is None
        if ("secret" in event or "secret_text" in event) and not is_withheld:
            texts.append((event["secret_text"], event["secret"]["text_digest"]))
        fits = all(text is None if is_erased else digest(canonical(text)) == expected for text, expected in texts)
        return [] if fits else ["its text is not what was written"]

    def _key_faults(self, event: Json) -> list[str]:
        faults = [
            f"the {kind} key is not the one committed to"
            for kind, key in event.get("discloses", {}).items()
            if self._commitments.get(kind) not in (None, commitment(bytes.fromhex(key)))
        ]
        replaced = event.get("commits", {}).keys() & self._commitments.keys()
        faults += [
            f"it replaces the {kind} key without disclosing it" for kind in replaced - event.get("discloses", {}).keys()
        ]
        self._commitments |= event.get("commits", {})
        if len(self._commitments) == 2 and not self.verdict.fingerprint:
            self.verdict.fingerprint = fingerprint(self._commitments["open"], self._commitments["secret"])
        return faults

    def _dice_faults(self, event: Json) -> list[str]:
        self.verdict.entered += len(event.get("entered_dice", ()))
        faults = (
            self._recompute(event, event["dice"], self._keys.get(self._commitments["open"])) if "dice" in event else []
        )
        if self._secret_key is None or not ("seal" in event or "secret" in event):
            self.verdict.unrevealed += event.get("draws", 0) + event.get("hidden", False)
            return faults
        if seal(self._secret_key, event.get("secret", {})) != event["seal"]:
            return [*faults, "its secrets do not fit their seal"]
        return faults + self._recompute(event, event["secret"]["dice"], self._secret_key)

    def _recompute(self, event: Json, dice: list[list[int]], key: str | None) -> list[str]:
        if key is None:
            self.verdict.unrevealed += len(dice)
            return []
        source = KeyedDice(bytes.fromhex(key), event["interaction"])
        for index, (sides, value) in enumerate(dice, 1):
            if not 1 <= sides <= MAX_SIDES or source.roll(Die(sides)) != [value]:
                return [f"die {index} (d{sides}) did not roll {value}"]
            self.verdict.checked += 1
        return []
