"""Upgrading a campaign that an earlier release saved, as it is opened.

The upgraded documents are stored together, with the next change. That event's undo gives the older ones back together,
so the patches of the events before it still fit, and they are simply upgraded again.
"""

import json
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from rollkeep.engine.loading.catalog import Catalog, Game
from rollkeep.engine.saved.campaign import compact
from rollkeep.engine.saved.documents import (
    CHOICES,
    FIGHTS,
    MAPS,
    PARTY,
    PROCEDURES,
    SETTINGS,
    STARTED,
    TURNS,
    DocumentType,
)
from rollkeep.model.choices import Choice
from rollkeep.model.upgrades import CampaignUpgrade, Json, SavedCampaign
from rollkeep_storage.campaigns import Document

_OWNED = (CHOICES.name, PROCEDURES.name)
Read = Callable[[str], Document | None]
_SHARED: tuple[DocumentType[Any], ...] = (PARTY, TURNS, MAPS, FIGHTS, SETTINGS)


def upgraded(catalog: Catalog, read: Read) -> dict[str, Document]:
    """The documents that differ once the campaign is up to date. For most campaigns there are none."""
    choices = read(CHOICES.name)
    is_old = choices is not None and choices.version < CHOICES.version
    due = list(_due(catalog, read, choices.body if choices and is_old else ""))
    if not (due or is_old):
        return {}
    kinds: tuple[DocumentType[Any], ...] = (CHOICES, PROCEDURES, STARTED, *_SHARED)
    old = {kind.name: document for kind in kinds if (document := read(kind.name))}
    if any(old[kind.name].version > kind.version for kind in kinds if kind.name in old):
        return {}  # Opening it says that a newer release saved it.
    saved: Json = {name: [] for name in _OWNED}
    saved |= {name: json.loads(each.body) for name, each in old.items()}
    new = {f"state/{game.name}": _upgrade_game(game, state, saved) for game, state in due}
    _wrap_asked_choices(saved)
    for kind in kinds:
        before = old.get(kind.name, kind.blank)
        if kind.name in saved and (before.version < kind.version or saved[kind.name] != json.loads(before.body)):
            new[kind.name] = kind.encode(kind.decode(Document(kind.version, compact(saved[kind.name]))))
    return new


def missing_states(catalog: Catalog, choices: list[Choice], exists: Callable[[str], bool]) -> dict[str, Document]:
    """A blank state for each game that asks something and has none, since its version is that of its questions too."""
    games = filter(None, map(catalog.games.get, {choice.expansion for choice in choices}))
    kinds = (game.state_type for game in games if game.expansion.upgrades)
    return {kind.name: kind.blank for kind in kinds if kind and not exists(kind.name)}


def _due(catalog: Catalog, read: Read, old_choices: str) -> Iterator[tuple[Game, Document | None]]:
    """The games that have an upgrade of the whole campaign still to run, each with its state."""
    for game in catalog.games.values():
        if game.state_type and game.expansion.upgrades:
            state = read(game.state_type.name)
            later = game.expansion.upgrades[state.version - 1 if state else 0 :]
            is_here = state or f'"expansion":"{game.name}"' in old_choices
            if is_here and any(isinstance(upgrade, CampaignUpgrade) for upgrade in later):
                yield game, state


def _upgrade_game(game: Game, state: Document | None, saved: dict[str, Any]) -> Document:
    assert game.state_type
    started = saved.get(STARTED.name, {})
    kept_board = started.get("boards", {}).get(game.name, started.get("game") == game.name)
    questions, procedures = ([each for each in saved[name] if each["expansion"] == game.name] for name in _OWNED)
    shared = {kind.name: saved[kind.name] for kind in _SHARED if kind.name in saved}
    part = SavedCampaign(json.loads(state.body) if state else {}, questions, procedures, kept_board, shared)
    for upgrade in game.expansion.upgrades[state.version - 1 if state else 0 :]:
        if isinstance(upgrade, CampaignUpgrade):
            upgrade.function(part)
        elif state:
            part.state = upgrade(part.state)
    for number, procedure in enumerate(part.procedures):
        procedure.setdefault("id", f"0/{game.name}/{game.state_type.version}/{number}")
    for name, new in zip(_OWNED, (part.questions, part.procedures), strict=True):
        others = [each for each in saved[name] if each["expansion"] != game.name]
        saved[name] = [*others, *(each | {"expansion": game.name} for each in new)]
    for question in saved[CHOICES.name]:
        question["is_inherited"] = question["expansion"] == game.name or question.get("is_inherited", False)
    if part.keeps_board != kept_board:
        saved.setdefault(STARTED.name, started).setdefault("boards", {})[game.name] = part.keeps_board
    saved |= part.shared
    return game.state_type.encode(game.state_type.decode(Document(game.state_type.version, compact(part.state))))


def _wrap_asked_choices(saved: Mapping[str, list[Json]]) -> None:
    """Up to 0.2.0, a choice of `ctx.ask` had no key, and no procedure waited for it."""
    for choice in saved[CHOICES.name]:
        if not choice.get("key"):
            seat, step = next(iter(choice["owners"]), 0), choice["then"]
            question: Json = choice | {"key": step, "slot": step, "arguments": {}, "id": ""}
            frame = {"step": step, "arguments": choice["arguments"], "question": question}
            procedure = {"id": choice["id"], "expansion": choice["expansion"], "started_by": seat, "seat": seat}
            saved[PROCEDURES.name].append(procedure | {"frames": [frame]})
            choice |= {"key": f"{choice['id']} {step} {step}", "slot": step, "procedure": choice["id"]}
