"""The nouns and verbs of a game's effects, and its prices."""

import re
from collections.abc import Mapping

from rollkeep.api import Verb, Vocabulary, fold
from rollkeep.data_expansions.rules.game import HEALTH, CounterRule, Game

START, END, END_OF_ROUND, END_OF_FIGHT = "start of turn", "end of turn", "end of round", "end of fight"
PLAY_A_CARD, ROUND = "play a card", "round"
_NOT_FIGURES = ("cost", "text", "type", "effects")


def vocabulary_of(game: Game) -> Vocabulary:
    # One that starts empty may count up to its harm, as Stress does, so that damage must not lower it.
    vitals = [name for name, rule in game.each.items() if (rule.maximum is not None and rule.start) or name == HEALTH]
    cards = {name: fields for kind in game.kinds for name, fields in kind.printed.items()}
    foes = game.fight.foes if game.fight else ()
    types = [each for fields in cards.values() for each in re.split(r"\s*,\s*", str(fields.get("type", ""))) if each]
    named = (
        [*cards, *(card for deck in game.decks.values() for card in (*deck.cards, *deck.supply))] if game.decks else []
    )
    figures = (field for fields in cards.values() for field, value in fields.items() if isinstance(value, int))
    verbs = [
        *[Verb(f"{PLAY_A_CARD}|plays a card|play 1 card|play one card|play a card from your hand")]
        * bool(game.hand_deck),
        *[Verb("flee|run away|escape")] * bool(game.fight),
        *[Verb("throw", amount=True, nouns=tuple(die.name for die in game.dice))] * bool(game.dice),
    ]
    return Vocabulary(
        counters=(*game.party, *game.each),
        vitals=tuple(sorted(vitals, key=lambda name: name != HEALTH)),
        values=("player|hero", *[ROUND] * bool(game.phases)),
        modifiers=("damage",),
        conditions=game.conditions,
        foes=foes,
        items=game.items,
        cards=tuple(name for name in dict.fromkeys([*named, *types]) if name not in foes and name not in game.items),
        figures=tuple(field for field in dict.fromkeys(figures) if field not in (*_NOT_FIGURES, HEALTH)),
        decks=tuple(map(_spellings, game.decks)),
        tables=tuple(_spellings(each.name, *game.other_names.get(each.name, ())) for each in game.tables if each.die),
        areas=("space|hex",) * bool(game.maps),
        triggers=(START, END),
        times=(END, START, END_OF_ROUND, END_OF_FIGHT),
        verbs=tuple(verbs),
        lacks=_lacking(game),
    )


def _lacking(game: Game) -> tuple[str, ...]:
    """So that a check can say beforehand that such words are done by hand."""
    has_market = any(deck.market or deck.supply for deck in game.decks.values())
    return (
        *("draw", "discard", "destroy", "put", "look", "reveal", "shuffle") * (not game.decks),
        *("buy", "take") * (not has_market),
        *("move",) * (not game.walked_map),
    )


def _spellings(name: str, *others: str) -> str:
    return "|".join((name, re.sub("[-_]", " ", name), *others))


def read_price(price: str, counters: Mapping[str, CounterRule]) -> dict[str, int] | None:
    """How much of each counter "2 Gold, 1 Gem" is, or None if that cannot be told."""
    amounts: dict[str, int] = {}
    for part in () if fold(price) in ("0", "free") else re.split(r",? and |[,+]| (?=\d)", fold(price)):
        found = re.fullmatch(r"([0-9]{1,4}) ?(\D+)", part.strip())
        if found and (counter := counter_called(found[2], counters)):
            amounts[counter.name] = amounts.get(counter.name, 0) + int(found[1])
        elif part.strip() or not price:
            return None
    return amounts


def counter_called(typed: str, counters: Mapping[str, CounterRule]) -> CounterRule | None:
    """In the singular or the plural."""
    word = fold(typed.strip())
    plurals = f"{word}s", f"{word}es", re.sub("y$", "ies", word)
    forms = (word, *plurals, word.removesuffix("s"), word.removesuffix("es"), re.sub("ies$", "y", word))
    return next((counters[form] for form in forms if form in counters), None)
