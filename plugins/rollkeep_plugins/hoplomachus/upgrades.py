"""Bringing a journey that an earlier release saved up to date."""

from rollkeep.api import SavedCampaign, upgrade


@upgrade
def to_actions(saved: SavedCampaign) -> None:
    """From 0.1.0 and 0.2.0, whose state said who keeps the boards. A typed set-up did not close the lobby of /start."""
    saved.keeps_board = saved.state.pop("boards", False)
    saved.leaves_lobby = not saved.keeps_board and saved.state.get("phase") in ("setup", "playing")
    saved.close_sub_menus()
    saved.rename_steps(
        {"setup_answered": "setup.record", "move_chosen": "week.land", "reward_described": "reward.record"}
    )


UPGRADES = [to_actions]
