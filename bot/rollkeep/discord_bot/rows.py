"""Offers as rows of buttons and menus."""

from collections.abc import Iterable

from rollkeep.discord_bot.parts import INDEX, Button, ButtonRow, Menu, Row
from rollkeep.engine.responses import Offer
from rollkeep.model.blocks import LONGEST_LABEL
from rollkeep.model.open_questions import without_chance
from rollkeep_tables.tables.text import shorten

ROW_WIDTH, MENU_SIZE, MOST_BUTTONS, MENU_LABEL = 5, 25, 10, 100


def rows_of(offers: Iterable[Offer]) -> list[Row]:
    """A question has rows of its own, and single buttons share the last. Options that no button holds go in a menu."""
    rows: list[Row] = []
    loose: list[Button] = []
    for offer in offers:
        is_wordy = len(offer.labels) > 1 and any(len(without_chance(each)) > LONGEST_LABEL for each in offer.labels)
        if offer.few:
            rows += in_rows(_buttons(offer))
        elif offer.picks or len(offer.labels) > MOST_BUTTONS or is_wordy:
            rows += [_menu(offer, start) for start in range(0, len(offer.labels), MENU_SIZE)]
        elif len(offer.labels) == 1:
            loose += _buttons(offer)
        else:
            rows += in_rows(_buttons(offer))
    return [*rows, *in_rows(loose)]


def in_rows(buttons: list[Button]) -> list[ButtonRow]:
    return [ButtonRow(tuple(buttons[start : start + ROW_WIDTH])) for start in range(0, len(buttons), ROW_WIDTH)]


def button_label(label: str) -> str:
    """Half of a percentage would mislead, so that goes first."""
    return label if len(label) <= LONGEST_LABEL else shorten(without_chance(label), LONGEST_LABEL)


def _buttons(offer: Offer) -> list[Button]:
    shown = offer.few or enumerate(offer.labels)
    return [Button(f"{offer.control}{INDEX}{index}", button_label(label)) for index, label in shown]


def _menu(offer: Offer, start: int) -> Menu:
    labels = tuple(shorten(label, MENU_LABEL) for label in offer.labels[start : start + MENU_SIZE])
    fewest, most = offer.picks or (1, 1)
    hint = "Choose one" if most == 1 else f"Choose {fewest}" if fewest == most else f"Choose {fewest} to {most}"
    if len(offer.labels) > MENU_SIZE:
        hint = f"{shorten(labels[0], 60)} to {shorten(labels[-1], 60)}"
    return Menu(f"{offer.control}{INDEX}{start // MENU_SIZE}", hint, labels, start, (fewest, most))
