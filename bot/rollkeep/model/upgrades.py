"""Bringing a campaign that an earlier version of a game saved up to date."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]


@dataclass
class SavedCampaign:
    """One game's part of a saved campaign, as JSON. An upgrade changes it in place."""

    state: Json
    """Empty if the game had stored none."""
    questions: list[Json]
    """Those that were open. Each keeps its posted buttons if the game still asks one with the same options."""
    procedures: list[Json]
    """Each has `frames`, and each frame a `step`, its `arguments` and the `answers` that it has so far."""
    keeps_board: bool
    """As `ctx.keeps_board`."""
    shared: Json
    """The campaign's "party", "turns", "maps", "fights" and "settings", where it has them."""
    leaves_lobby: bool = False
    """Set it for a game that was begun some other way, while /start still gathered its players."""

    def rename_steps(self, names: Mapping[str, str]) -> None:
        """Give steps their new names, wherever the core has stored the old."""
        for question in self.questions:
            question["then"] = names.get(question["then"], question["then"])
        for frame in (frame for procedure in self.procedures for frame in procedure["frames"]):
            frame["step"] = names.get(frame["step"], frame["step"])

    def close_sub_menus(self) -> None:
        """Drop the follow-ups, which have spent nothing. The questions that led to them stay."""
        self.questions[:] = [question for question in self.questions if not question.get("follows_up")]
        self.procedures[:] = [procedure for procedure in self.procedures if not procedure.get("answered")]

    def start(self, seat: int, *frames: Json) -> None:
        """Add a procedure for a seat. It runs with the next change to the game."""
        self.procedures.append({"frames": list(frames), "started_by": seat, "seat": seat})


@dataclass(frozen=True)
class CampaignUpgrade:
    function: Callable[[SavedCampaign], None]

    def __call__(self, state: Json) -> Json:
        """For a reader that has the state alone."""
        saved = SavedCampaign(state, [], [], False, {})
        self.function(saved)
        return saved.state


def upgrade(function: Callable[[SavedCampaign], None]) -> CampaignUpgrade:
    """Declare `function(saved)` as one of an Expansion's `upgrades` that sees more than the state."""
    return CampaignUpgrade(function)
