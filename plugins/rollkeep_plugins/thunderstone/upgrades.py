"""Bringing a game that an earlier release saved up to date."""

from rollkeep.api import APPLY_EFFECT, SavedCampaign, upgrade


@upgrade
def to_actions(saved: SavedCampaign) -> None:
    """From 0.1.0 and 0.2.0, whose state said who holds the decks."""
    saved.keeps_board = saved.state.pop("with_decks", False)
    saved.leaves_lobby = saved.state.get("phase") in ("setup", "dungeon", "scoring")
    saved.close_sub_menus()
    saved.rename_steps(
        {
            "setup_step_chosen": "setup.prepare",
            "pile_chosen": "setup.redraw",
            "ranks_chosen": "setup.begin",
            "fight_reported": "hall.fight",
            "effects.apply": "words.offer",
        }
    )
    verbs = {"enter": "size_up", "level": "level_up", "end": "end_turn"}
    for question in saved.questions:
        if question["then"] == "words.offer":
            question["options"], question["arguments"] = {APPLY_EFFECT.key: APPLY_EFFECT.label}, {}
        elif question["then"] == "turn.act":
            old = [(*value.partition(" "), label) for value, label in question["options"].items() if value != "effect"]
            question["options"] = {verbs.get(verb, verb) + space + what: label for verb, space, what, label in old}
            question["options"][APPLY_EFFECT.key] = APPLY_EFFECT.label


UPGRADES = [to_actions]
