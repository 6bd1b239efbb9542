"""Saying how a card's words were read, with the button that rewords it."""

from rollkeep.engine.journal.events import digest
from rollkeep.model.blocks import Section, Visible
from rollkeep.model.cards import Card
from rollkeep.model.effects.clauses import Reading
from rollkeep.model.effects.wording import worded
from rollkeep.model.names import fold
from rollkeep.model.replies import Button
from rollkeep.model.text import clip


def handle(*names: str) -> str:
    """Stands for a card in a button, whose id has no room for a long name."""
    return digest(fold("\n".join(names)))[:10]


def sentence_lines(reading: Reading) -> list[str]:
    return [
        f"{'✋' if each.text in reading.by_hand else '✓'} “{clip(each.text, 200)}” "
        + (f"plays as: {worded(each.clauses)}" if each.plays else "is done by hand.")
        for each in reading.sentences
    ]


def reword_button(game: str, card: Card, label: str = "Reword") -> Button:
    return Button(label, "_cards_reword", {"game": game, "card": handle(card.kind.name, card.name)})


def how_it_was_read(game: str, card: Card, reading: Reading) -> list[Visible]:
    """The button is in a block, so that it stays in the private message: its id would give a hidden card away."""
    heading = Section([f"This is how I read {card.name}."], reword_button(game, card))
    return [heading, *sentence_lines(reading)] if reading.sentences else []
