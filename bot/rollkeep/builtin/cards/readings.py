"""Telling whoever enters a card how its words will be played, and letting them reword it."""

from collections.abc import Sequence
from typing import Annotated

from rollkeep.builtin.cards.lookup import Found, every_card, find_library, require_rights
from rollkeep.engine.cards.library import CardLibrary
from rollkeep.engine.cards.readings import handle, reword_button, sentence_lines
from rollkeep.engine.context.core import CoreContext
from rollkeep.model.cards import PLAIN, TEXT, Card
from rollkeep.model.commands import Option, command
from rollkeep.model.effects.clauses import Reading
from rollkeep.model.effects.lasting import EFFECTS, words_on
from rollkeep.model.effects.reading import MAX_LENGTH, read_effect
from rollkeep.model.effects.vocabulary import Vocabulary
from rollkeep.model.replies import Button, Field, Form, Reply
from rollkeep.model.text import clip, counted
from rollkeep.model.values import File
from rollkeep_tables.errors import Refusal

MOST_READ, MOST_OFFERED = 200, 3
Handle = Annotated[str, "The card."]


def reading_lines(ctx: CoreContext, found: Found) -> list[str]:
    """With a Reword button. A plain card of which nothing is understood may well have no effect, and gets neither."""
    vocabulary = _vocabulary(ctx, found.library, [found.card])
    reading = read_effect(words_on(found.card), vocabulary) if vocabulary else Reading(())
    if not (reading.clauses if found.library.game == PLAIN else reading.sentences):
        return []
    ctx.button(reword_button(found.library.game, found.card))
    return sentence_lines(reading)


def report_readings(ctx: CoreContext, library: CardLibrary, taken: Sequence[Card]) -> tuple[list[str], list[File]]:
    """For an import: a summary, and a file with every sentence."""
    worded_cards = [card for card in taken if {TEXT.name, EFFECTS} & card.fields.keys()]
    if not worded_cards or (vocabulary := _vocabulary(ctx, library, worded_cards)) is None:
        return [], []
    cards = [library.get(card.kind, card.name) for card in worded_cards[:MOST_READ]]
    try:
        read = list(zip(cards, ctx.offload(read_all, list(map(words_on, cards)), vocabulary), strict=True))
    except Refusal:  # The import itself still stands.
        return ["Their words took too long to read now. Each card is read when it is played."], []
    if library.game == PLAIN and not any(reading.clauses for _, reading in read):
        return [], []
    left = [card for card, reading in read if reading.by_hand]
    ctx.button(*(reword_button(library.game, card, clip(f"Reword {card.name}", 38)) for card in left[:MOST_OFFERED]))
    which = f"the first {MOST_READ} cards" if worded_cards[MOST_READ:] else counted(len(cards), "card")
    summary = f"I can play all the words on {len(cards) - len(left)} of {which}. The file readings.txt says how."
    whole = "\n\n".join("\n".join([card.name, *sentence_lines(reading)]) for card, reading in read)
    return [summary], [File("readings.txt", whole.encode())]


def read_all(texts: list[str], vocabulary: Vocabulary) -> list[Reading]:
    return [read_effect(text, vocabulary) for text in texts]


@command("_cards_reword")
def reword_form(ctx: CoreContext, game: Annotated[str, "Its game."], card: Handle) -> Form:
    """Ask for a card's effect in other words."""
    words = words_on(_find(ctx, game, card).card)[:MAX_LENGTH]
    box = Field("words", "What it does. Its text stays as it is.", words, multiline=True)
    return Form(Button("Reword", "_cards_reworded", {"game": game, "card": card}), (box,))


@command("_cards_reworded")
def reword(
    ctx: CoreContext,
    game: Annotated[str, "Its game."],
    card: Handle,
    words: Annotated[str, Option("What it does.", length=MAX_LENGTH, multiline=True)],
) -> Reply:
    """Keep a card's effect beside its text."""
    found = _find(ctx, game, card)
    require_rights(ctx, found, [EFFECTS])
    is_hidden = any(each.key == found.key for each in _hidden(ctx, game))
    found.library.save([Card(found.kind, found.name, {EFFECTS: words})], secret=is_hidden or None)
    lines = reading_lines(ctx, found) or ["I understand none of it, so it is all done by hand."]
    return Reply(f"{found.name} is reworded.", *lines, private=True)


def _vocabulary(ctx: CoreContext, library: CardLibrary, cards: Sequence[Card]) -> Vocabulary | None:
    if library.game == PLAIN:
        return ctx._rules.vocabulary()
    game, text = ctx.require_expansion(library.game), "\n".join(map(words_on, cards))
    return ctx.for_expansion(game)._rules.vocabulary(text) if game.declared.effects else None


def _find(ctx: CoreContext, game: str, card: str) -> Found:
    for found in (*_hidden(ctx, game), *every_card(ctx, game, None)):
        if handle(found.kind.name, found.name) == card:
            return found
    raise Refusal("That card is no longer in the library.")


def _hidden(ctx: CoreContext, game: str) -> list[Found]:
    library = find_library(ctx, game)
    return [Found(library, card.kind, card.name) for card in library.hidden()]
