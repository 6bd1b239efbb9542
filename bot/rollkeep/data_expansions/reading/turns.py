"""The phases of a round, their actions, and the ending."""

import re
from collections.abc import Mapping
from functools import reduce
from typing import Literal

from rollkeep.data_expansions.reading import schema
from rollkeep.data_expansions.reading.cards import not_a_counter
from rollkeep.data_expansions.reading.entries import Entry
from rollkeep.data_expansions.rules.game import Condition, CounterRule, DeckRule, Ending, Phase
from rollkeep.data_expansions.rules.words import counter_called
from rollkeep.model.blocks import LONGEST_LABEL
from rollkeep.model.names import fold, named
from rollkeep_tables.tables.text import quote

MAX_PHASES, MAX_ACTIONS, MAX_MENU_TEXT, MAX_CONDITIONS, MAX_ROUNDS = 10, 20, 2_000, 10, 10_000
_SIGNS = {"≤": "<=", "≥": ">=", "==": "=", "is": "=", "are": "=", "reach": "=", "reaches": "="}
_CONDITION = re.compile(
    r"(?P<every>(?:every|all|each)(?: players?)?(?:one)?(?:'s)? )?(?P<name>.+?)"
    r"(?: ?(?P<sign><=|>=|==|[=<>≤≥]) ?| (?P<word>is|are|reach|reaches) )(?P<number>-?[0-9]{1,9})\.?"
)
_HAS = r"^((?:every|all|each)(?:one| players?) )?(?:has|have|reach|reaches|gets) (?:to )?"
_IN_WORDS = (
    (r"^(?:when|if) ", ""),
    (r"^(?:(?:an?|any|one|the) player|anyone|someone|somebody|the party|we)(?:'s | (?=has|have|reach|gets))", ""),
    (r"^(?:the )?first (?:player )?to (?:reach |get )?", "has "),
    (rf"{_HAS}(?:at least ([0-9]+)|([0-9]+) or more) (.+?)\.?$", r"\1\4 >= \2\3"),
    (rf"{_HAS}(?:at most ([0-9]+)|([0-9]+) or (?:less|fewer)) (.+?)\.?$", r"\1\4 <= \2\3"),
    (rf"{_HAS}([0-9]+) (.+?)\.?$", r"\1\3 = \2"),
    (r"^(?:the )?(.+?)(?: deck)? (?:runs? out|is empty|are gone)\.?$", r"\1 = 0"),
)
"""A rulebook's ways to say it, each turned into a comparison."""
_RANK = re.compile(r"(?:the )?(?:(most|highest)|fewest|least|lowest) (.+?)\.?")
Counters = Mapping[str, CounterRule]


def read_phases(entry: Entry) -> tuple[Phase, ...]:
    phases: dict[str, Phase] = {}
    faults = len(entry.findings.faults)
    for each in entry.items(MAX_PHASES):
        if (phase := each.read(_phase, None)) and phases.setdefault(fold(phase.name), phase) is not phase:
            raise each.fault(f"there are two phases called {quote(phase.name)}. Rename one.")
    if not any(phase.actions for phase in phases.values()) and len(entry.findings.faults) == faults:
        raise entry.fault("no phase has `actions`, so nobody would ever get a move. Give one some.")
    return tuple(phases.values())


def read_actions(entry: Entry) -> dict[str, str]:
    """They are all read at every move, to see which can be paid for."""
    actions = entry.each(Entry.effect, MAX_ACTIONS, LONGEST_LABEL)
    if (size := sum(map(len, actions.values()))) > MAX_MENU_TEXT:
        advice = "Shorten them, or move their words to tables and cards."
        raise entry.fault(f"these actions have {size:,} characters, and the limit is {MAX_MENU_TEXT:,}. {advice}")
    return actions


def _phase(entry: Entry) -> Phase:
    if entry.is_text:
        raise entry.fault(f"a phase is written as `- phase: {entry.text()}`, with its `actions` below.")
    keys = entry.keys(schema.PHASE, "a phase")
    if not keys["phase"]:
        raise entry.fault("this phase has no name. Begin it with a line such as `- phase: Explore`.")
    name = keys["phase"].text(LONGEST_LABEL)
    if not (keys["actions"] or keys["effect"]):
        raise entry.fault(f"the phase {quote(name)} does nothing. Give it `actions` or an `effect`.")
    together, repeat = (keys[key].read(Entry.flag, False) for key in ("together", "repeat"))
    return Phase(name, keys["actions"].read(read_actions, {}), keys["effect"].read(Entry.effect, ""), together, repeat)


class EndReader:
    def __init__(self, party: Counters, each: Counters, decks: Mapping[str, DeckRule]) -> None:
        self._party, self._each, self._decks = party, each, decks

    def read(self, entry: Entry) -> Ending:
        keys = entry.keys(schema.END, "`end`")
        if not (keys["when"] or keys["rounds"] or (keys["lost"] and not keys["winner"])):
            raise entry.fault("nothing ends the game. Add a line such as `when: Torches = 0` or `rounds: 10`.")
        all_win = keys["winner"].read(lambda each: fold(each.text(200)) in ("everyone", "all", "the party"), False)
        return Ending(
            keys["when"].read(self._conditions, ()),
            keys["lost"].read(self._conditions, ()),
            keys["rounds"].read(lambda each: each.number(1, MAX_ROUNDS), 0),
            () if all_win else keys["winner"].read(self._ranks, ()),
            all_win,
        )

    def _conditions(self, entry: Entry) -> tuple[Condition, ...]:
        """In "20 or more Miles", the "or" joins nothing."""
        lines = ((each, each.text(200)) for each in entry.items(MAX_CONDITIONS))
        texts = ((each, text) for each, line in lines for text in re.split(" or (?!more |less |fewer )", line))
        return tuple(self._condition(each, text) for each, text in texts)

    def _condition(self, entry: Entry, text: str) -> Condition:
        """A counter may jump past a number, so "=" means that it has got that far from where it began."""
        compared = reduce(
            lambda words, change: re.sub(change[0], change[1], words), _IN_WORDS, fold(text).replace("’", "'")
        )
        if not (found := _CONDITION.fullmatch(compared)):
            raise entry.fault(f"I cannot read {quote(text)}. Compare a counter with a number, as in Torches = 0.")
        of, name, title, start = self._subject(entry, found["name"])
        sign, number = found["sign"] or found["word"], int(found["number"])
        sign = _SIGNS.get(sign, sign)
        number += {">": 1, "<": -1}.get(sign, 0)
        is_rising = sign[0] == ">" or (sign == "=" and number > start)
        whose = {
            "party": "",
            "deck": "the number of cards in ",
            "each": "every player's " if found["every"] else "a player's ",
        }
        words = f"{whose[of]}{title} {'reaches' if is_rising else 'falls to'} {number:,}"
        low, high = (number, None) if is_rising else (None, number)
        condition = Condition(words, of, name, low, high, bool(found["every"]))
        if condition.is_met_by(start):
            raise entry.fault(f"{quote(text)} holds from the start, as {title} begins at {start:,}. Change either.")
        counter = {**self._party, **self._each}.get(name) if of != "deck" else None
        is_too_high = counter and counter.maximum is not None and number > counter.maximum
        if (is_too_high if is_rising else number < 0 <= start) or (of == "deck" and is_rising):
            raise entry.fault(f"{quote(text)} can never hold, as {title} cannot get to {number:,}. Change the number.")
        return condition

    def _subject(self, entry: Entry, typed: str) -> tuple[Literal["party", "each", "deck"], str, str, int]:
        if counter := counter_called(typed, self._party):
            return "party", counter.name, counter.title, counter.start
        if counter := counter_called(typed, self._each):
            return "each", counter.name, counter.title, counter.start
        if (deck := named(typed, self._decks)) and not self._decks[deck].each:
            return "deck", deck, deck, len(self._decks[deck].cards)
        if typed in ("round", "rounds", "turn", "turns"):
            raise entry.fault("to end after so many rounds, write a line such as `rounds: 10` under `end`.")
        raise entry.fault(not_a_counter(typed, {**self._party, **self._each}))

    def _ranks(self, entry: Entry) -> tuple[tuple[CounterRule, int], ...]:
        ranks = []
        for text in re.split(r",? (?:and )?then |, ", fold(entry.text(200))):
            if not (found := _RANK.fullmatch(text)):
                raise entry.fault(f"I cannot read {quote(text)}. Write it as most Relics, fewest Wounds, or everyone.")
            if counter_called(found[2], self._party):
                raise entry.fault(f"the players share {quote(found[2])}. Name a counter from under `each`.")
            if not (counter := counter_called(found[2], self._each)):
                raise entry.fault(not_a_counter(found[2], self._each))
            ranks.append((counter, 1 if found[1] else -1))
        return tuple(ranks)
