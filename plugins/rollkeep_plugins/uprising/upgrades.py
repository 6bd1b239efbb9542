"""Opening the campaigns that earlier releases saved."""

import re

from rollkeep.api import SavedCampaign, upgrade
from rollkeep_plugins.uprising.rules.on_map.pieces import fitted
from rollkeep_plugins.uprising.state import LONGEST_BUTTON

STEPS_OF_0_1 = {
    "choose_difficulty": "lobby.rules",
    "choose_variants": "lobby.rules",
    "start": "lobby.begin",
    "name_cards": "setup.names",
    "proceed": "phase.end",
    "generate": "refresh.aether",
    "built": "build.finish",
    "go_first": "actions.first",
    "take_action": "turn.act",
    "collect": "production.faction",
    "score": "scoring.faction",
    "score_enemies": "scoring.enemies",
    "amend_roll": "roll.amend",
    "settle_ragnarok": "enemy.ragnarok",
    "take_banes": "titan.banes",
}
STEPS_OF_0_2 = {"setup.rules": "lobby.rules", "setup.start": "lobby.begin", "actions.take": "turn.act"}


@upgrade
def to_one_way_of_playing(saved: SavedCampaign) -> None:
    """0.3.0: a typed game is the same game as one from /start, and its fights are on the map alone."""
    was_on_map = saved.state.pop("on_map", False)
    frames = [frame for procedure in saved.procedures for frame in procedure["frames"]]
    steps = {frame["step"] for frame in frames}
    for frame in frames:
        if frame["step"] == "lobby.first_faction":  # It went on to ask about the Home Hex.
            frame["arguments"] = {"with_home": True}
    if saved.state.get("phase") not in (None, "over") or "setup.rules" in steps:
        saved.keeps_board, saved.leaves_lobby = was_on_map, not was_on_map
    if saved.leaves_lobby and saved.state.get("phase"):  # Or /start would go on to set up a new game over it.
        saved.procedures[:] = [each for each in saved.procedures if each["frames"][0]["step"] != "lobby.rules"]
    saved.close_sub_menus()
    saved.rename_steps(STEPS_OF_0_1 | STEPS_OF_0_2)
    saved.shared.get("fights", {}).pop("uprising", None)  # It was a copy of the map's figures.
    for question in saved.questions:  # Posted buttons live on where the labels match.
        question["options"] = {value: _relabelled(label) for value, label in question["options"].items()}


def _relabelled(label: str) -> str:
    if label == "Card effect":
        return "Apply an effect"
    if re.match(r"[A-I]\d ", label):
        return fitted(label.removesuffix(" (nearer)"), " (nearer)" * label.endswith(" (nearer)"))
    return re.sub(r" \((\d+ (Salt|Plunder|Food).*|nothing)\)$", "", label) if label[LONGEST_BUTTON:] else label


UPGRADES = (to_one_way_of_playing,)
