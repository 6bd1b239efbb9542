"""What an expansion holds, what of it is left to the players, and which files play no part."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from itertools import islice

from rollkeep.data_expansions.reading.faults import Findings
from rollkeep.data_expansions.rules.commands import action_called, commands_of
from rollkeep.data_expansions.rules.ending import goal
from rollkeep.data_expansions.rules.game import ALL, DeckRule, Game
from rollkeep.data_expansions.rules.words import vocabulary_of
from rollkeep.model.commands import DECLARATION
from rollkeep.model.effects.reading import read_effect
from rollkeep.model.effects.vocabulary import Vocabulary, firsts
from rollkeep.model.names import fold
from rollkeep.model.text import counted, listed
from rollkeep_tables.tables.text import shorten

MOST_READ, MOST_NAMED, MOST_LINES = 15_000, 12, 20
"""The characters of effects that are read ahead, the names in a sentence, and the lines of each kind."""
MOST_TRIED = 3
"""Respellings of one sentence."""
_COMMON = ("gain", "lose", "roll", "draw", "discard", "spend", "steal", "heal", "damage", "player", "party", "card")


def sentences(game: Game, findings: Findings) -> list[str]:
    unused = [f"{path} is not used: {why}" for path, why in findings.unused.items()]
    return [
        *_holdings(game),
        *_some(list(dict.fromkeys(findings.notes)), "more notes on how the files were read"),
        *_by_hand(findings, vocabulary_of(game)),
        *unused[:MOST_LINES],
        *[f"Nor are {listed(list(findings.unused)[MOST_LINES:])}."] * bool(unused[MOST_LINES:]),
    ]


def _holdings(game: Game) -> Iterator[str]:
    fewest, most = game.players
    players = counted(most, "player") if fewest == most else f"{fewest} to {most} players"
    if game.phases:
        yield f"{game.title} ({game.name}) is a game for {players}."
        yield goal(game.end) or "It has no `end`, so it goes on until the players stop."
    else:
        yield f"{game.title} ({game.name}) has no `turns`, so it adds to a plain game."
    paths = [getattr(function, DECLARATION).path for function in commands_of(game)[0]]
    cards = sum(len(kind.printed) for kind in game.kinds)
    holdings = {
        "Phases": [phase.name for phase in game.phases],
        "Commands": [f"/{path}" for path in paths],
        "The party's counters": [each.title for each in game.party.values()],
        "Each player's counters": [each.title for each in game.each.values()],
        "Tables": [f"{table.name} ({counted(len(table.rows), 'row')})" for table in game.tables],
        "Decks": [f"{name} ({_deck(deck, name in game.event_decks)})" for name, deck in game.decks.items()],
        "Cards with text or numbers": [f"{cards:,}"] * bool(cards),
        "Dice": [die.name for die in game.dice],
        "Maps": [f"{name} ({counted(len(rule.board.cells), 'space')})" for name, rule in game.maps.items()],
        "Foes": list(game.fight.foes if game.fight else ()),
    }
    yield from (f"{what}: {_named(names)}." for what, names in holdings.items() if names)
    for name in game.commands:
        if game.phases and (action := action_called(game, name)):
            yield f"During a game, /{game.name} {name} takes the action {action[1]}."


def _deck(deck: DeckRule, is_events: bool) -> str:
    market = "all for sale" if deck.market == ALL else f"{deck.market} for sale" if deck.market else ""
    market = f"{len(deck.supply):,} in its supply" if deck.supply else market
    parts = counted(len(deck.cards), "card") + " each" * deck.each, market, f"hands of {deck.hand}" * bool(deck.hand)
    return ", ".join(filter(None, (*parts, "played when drawn" * (is_events and not market))))


def _by_hand(findings: Findings, vocabulary: Vocabulary) -> Iterator[str]:
    """The words of expansion.yaml come first, so those are always among what is read."""
    places = {words: where for where, words in reversed(findings.effects)}
    texts = sorted(dict.fromkeys(words for _, words in findings.effects), key=lambda words: ".y" not in places[words])
    left, room, unread = list[str](), MOST_READ, 0
    for words in texts:
        room -= len(words)
        unread += room < 0
        for sentence in read_effect(words, vocabulary).by_hand if room >= 0 else ():
            hint = _misspelling(sentence, vocabulary) if len(left) < MOST_LINES else ""
            left.append(f"{places[words]}: “{shorten(sentence, 200)}” will be done by hand.{hint}")
    yield from _some(left, "more sentences to be done by hand")
    if unread:
        yield f"I did not read the last {counted(unread, 'effect')}. Each is read when it is played."
    elif texts and not left:
        yield "I understand every effect, so nothing is left to do by hand."


def _misspelling(sentence: str, vocabulary: Vocabulary) -> str:
    """Only a change of one word that makes the sentence understood is suggested."""
    nouns = (*vocabulary.counters, *vocabulary.tables, *vocabulary.decks, *vocabulary.items, *vocabulary.conditions)
    known = [*map(fold, firsts((*nouns, *vocabulary.foes))), *_COMMON]
    words = dict.fromkeys(re.findall(r"[^\W\d]{3,}", sentence[:200]))
    changes = (
        (word, near)
        for word in words
        if fold(word) not in known
        for near in get_close_matches(fold(word), known, 1, 0.7)
    )
    for word, near in islice(changes, MOST_TRIED):
        if not read_effect(re.sub(rf"\b{word}\b", near.replace("\\", r"\\"), sentence), vocabulary).by_hand:
            return f" Is “{word}” meant to be “{near.title() if word.istitle() else near}”?"
    return ""


def _some(lines: list[str], others: str) -> list[str]:
    return lines[:MOST_LINES] + [f"There are {len(lines) - MOST_LINES:,} {others}."] * bool(lines[MOST_LINES:])


def _named(names: Iterable[str]) -> str:
    known = list(names)
    return listed(known[:MOST_NAMED] + [f"{len(known) - MOST_NAMED:,} more"] * bool(known[MOST_NAMED:]))
