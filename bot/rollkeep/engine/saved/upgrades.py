"""Upgrading a campaign that an earlier release saved, as it is opened.

The upgraded documents are stored together, with the next change. That event's undo gives the older ones back together,
so the patches of the events before it still fit, and they are simply upgraded again.
"""

import json
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from rollkeep.engine.loading.catalog import Catalog, LoadedExpansion
from rollkeep.engine.saved.campaign import compact
from rollkeep.engine.saved.documents import (
    FIGHTS,
    MAPS,
    PARTY,
    PROCEDURES,
    QUESTIONS,
    SETTINGS,
    STARTED,
    TURNS,
    DocumentType,
)
from rollkeep.model.open_questions import OpenQuestion
from rollkeep.model.upgrades import CampaignUpgrade, Json, SavedCampaign
from rollkeep_storage.campaigns import Document

_OWNED = (QUESTIONS.name, PROCEDURES.name)
Read = Callable[[str], Document | None]
_SHARED: tuple[DocumentType[Any], ...] = (PARTY, TURNS, MAPS, FIGHTS, SETTINGS)


def upgraded(catalog: Catalog, read: Read) -> dict[str, Document]:
    """The documents that differ once the campaign is up to date. For most campaigns there are none."""
    questions = read(QUESTIONS.name)
    is_old = questions is not None and questions.version < QUESTIONS.version
    due = list(_due(catalog, read, questions.body if questions and is_old else ""))
    if not (due or is_old):
        return {}
    kinds: tuple[DocumentType[Any], ...] = (QUESTIONS, PROCEDURES, STARTED, *_SHARED)
    old = {kind.name: document for kind in kinds if (document := read(kind.name))}
    if any(old[kind.name].version > kind.version for kind in kinds if kind.name in old):
        return {}  # Opening it says that a newer release saved it.
    saved: Json = {name: [] for name in _OWNED}
    saved |= {name: json.loads(each.body) for name, each in old.items()}
    new = {f"state/{expansion.name}": _upgrade_expansion(expansion, state, saved) for expansion, state in due}
    _wrap_asked_questions(saved)
    for kind in kinds:
        before = old.get(kind.name, kind.blank)
        if kind.name in saved and (before.version < kind.version or saved[kind.name] != json.loads(before.body)):
            new[kind.name] = kind.encode(kind.decode(Document(kind.version, compact(saved[kind.name]))))
    return new


def missing_states(
    catalog: Catalog, questions: list[OpenQuestion], exists: Callable[[str], bool]
) -> dict[str, Document]:
    """A blank state for each game that asks something and has none, since its version is that of its questions too."""
    expansions = filter(None, map(catalog.expansions.get, {question.expansion for question in questions}))
    kinds = (expansion.state_type for expansion in expansions if expansion.declared.upgrades)
    return {kind.name: kind.blank for kind in kinds if kind and not exists(kind.name)}


def _due(catalog: Catalog, read: Read, old_questions: str) -> Iterator[tuple[LoadedExpansion, Document | None]]:
    """The games that have an upgrade of the whole campaign still to run, each with its state."""
    for expansion in catalog.expansions.values():
        if expansion.state_type and expansion.declared.upgrades:
            state = read(expansion.state_type.name)
            later = expansion.declared.upgrades[state.version - 1 if state else 0 :]
            is_here = state or f'"expansion":"{expansion.name}"' in old_questions
            if is_here and any(isinstance(upgrade, CampaignUpgrade) for upgrade in later):
                yield expansion, state


def _upgrade_expansion(expansion: LoadedExpansion, state: Document | None, saved: dict[str, Any]) -> Document:
    assert expansion.state_type
    started = saved.get(STARTED.name, {})
    kept_board = started.get("boards", {}).get(expansion.name, started.get("game") == expansion.name)
    questions, procedures = ([each for each in saved[name] if each["expansion"] == expansion.name] for name in _OWNED)
    shared = {kind.name: saved[kind.name] for kind in _SHARED if kind.name in saved}
    part = SavedCampaign(json.loads(state.body) if state else {}, questions, procedures, kept_board, shared)
    for upgrade in expansion.declared.upgrades[state.version - 1 if state else 0 :]:
        if isinstance(upgrade, CampaignUpgrade):
            upgrade.function(part)
        elif state:
            part.state = upgrade(part.state)
    for number, procedure in enumerate(part.procedures):
        procedure.setdefault("id", f"0/{expansion.name}/{expansion.state_type.version}/{number}")
    for name, new in zip(_OWNED, (part.questions, part.procedures), strict=True):
        others = [each for each in saved[name] if each["expansion"] != expansion.name]
        saved[name] = [*others, *(each | {"expansion": expansion.name} for each in new)]
    for question in saved[QUESTIONS.name]:
        question["is_inherited"] = question["expansion"] == expansion.name or question.get("is_inherited", False)
    if part.keeps_board != kept_board:
        saved.setdefault(STARTED.name, started).setdefault("boards", {})[expansion.name] = part.keeps_board
    if part.leaves_lobby and started.get("game") == expansion.name and not started.get("begun"):
        started |= {"begun": True, "is_gathering": True}
    saved |= part.shared
    return expansion.state_type.encode(
        expansion.state_type.decode(Document(expansion.state_type.version, compact(part.state)))
    )


def _wrap_asked_questions(saved: Mapping[str, list[Json]]) -> None:
    """Up to 0.2.0, a question of `ctx.ask` had no key, and no procedure waited for it."""
    for stored in saved[QUESTIONS.name]:
        if not stored.get("key"):
            seat, step = next(iter(stored["owners"]), 0), stored["then"]
            question: Json = stored | {"key": step, "slot": step, "arguments": {}, "id": ""}
            frame = {"step": step, "arguments": stored["arguments"], "question": question}
            procedure = {"id": stored["id"], "expansion": stored["expansion"], "started_by": seat, "seat": seat}
            saved[PROCEDURES.name].append(procedure | {"frames": [frame]})
            stored |= {"key": f"{stored['id']} {step} {step}", "slot": step, "procedure": stored["id"]}
