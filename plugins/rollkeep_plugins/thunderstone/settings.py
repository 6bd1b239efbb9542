"""What a group may change, because this box's book leaves it to the core rules."""

from typing import Any

from rollkeep.api import Refusal, Setting, read_cards

MAX_DEPTH, MAX_LISTED = 100, 100


def _check_cards(typed: str) -> None:
    if len(read_cards(typed)) > MAX_LISTED:
        raise Refusal(f"That list holds at most {MAX_LISTED} cards.")


BEARER_DEPTH = Setting(
    "thunderstone.bearer_depth", "How many bottom cards the Bearer is shuffled with.", 10, low=0, high=MAX_DEPTH
)
AFTER_LOSS = Setting(
    "thunderstone.after_loss",
    "Whether a monster that wins a fight stays in the hall or goes to the bottom of the deck.",
    "stays",
    choices=("stays", "bottom"),
)
STARTING_DECK = Setting(
    "thunderstone.starting_deck",
    "The cards that each player begins with.",
    "6x Regular, 2x Longspear, 2x Torch, 2x Thunderstone Shard",
    check=_check_cards,
)
BASIC_PILES = Setting(
    "thunderstone.basic_piles",
    "The basic cards for sale in the village.",
    "15x Regular, 15x Longspear, 15x Torch",
    check=_check_cards,
)
CURSES = Setting("thunderstone.curses", "The cards of the curse deck.", "4x Curse of War", check=_check_cards)
HAND_SIZE = Setting("thunderstone.hand_size", "How many cards a new hand has.", 6, low=1, high=12)
SETTINGS: list[Setting[Any]] = [BEARER_DEPTH, AFTER_LOSS, STARTING_DECK, BASIC_PILES, CURSES, HAND_SIZE]
