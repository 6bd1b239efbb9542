"""The heroes of a campaign, and what they share."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

from rollkeep.model.names import fold, named
from rollkeep.model.parsing import LARGEST
from rollkeep.model.text import did_you_mean
from rollkeep.model.values import Seat
from rollkeep_tables.errors import Refusal

MAX_HEROES, MAX_COUNTERS, MAX_ITEMS, MAX_CONDITIONS, MAX_COPIES = 12, 60, 200, 25, 9_999


@dataclass(frozen=True)
class Counter:
    """A number on each hero's sheet, or on the party's. Its name is lower case.

    With no `start` it is unknown until someone sets it. A `vital` has a maximum for each hero, at first the value set.
    """

    name: str
    on: Literal["hero", "party"] = "hero"
    start: int | None = None
    low: int = 0
    high: int | None = None
    vital: bool = False


def label(counter: str) -> str:
    return counter.upper() if len(counter) <= 2 else counter.title()


@dataclass
class Sheet:
    """Counters and items. `sheet["health"]` is a counter's value, or None if nobody has set it."""

    values: dict[str, int] = field(default_factory=dict)
    maximums: dict[str, int] = field(default_factory=dict)
    items: dict[str, int] = field(default_factory=dict)
    texts: dict[str, str] = field(default_factory=dict)
    """Values that are words, such as a class. No name is both a text and a counter."""

    def __post_init__(self) -> None:
        self._rules: Mapping[str, Counter] = {}

    def __getitem__(self, counter: str) -> int | None:
        return self.values.get(counter, self._rule(counter).start)

    def maximum(self, counter: str) -> int | None:
        return self.maximums.get(counter, self._rule(counter).high)

    def set(self, counter: str, value: int, *, maximum: int | None = None) -> None:
        """Set a counter, and its maximum if one is given. A value out of bounds is refused."""
        rule = self._rule(counter)
        if maximum is None and rule.vital and counter not in self.maximums:
            maximum = value
        if maximum is not None:
            self._check(f"{label(counter)}'s maximum", maximum, rule.low, rule.high)
        self._check(label(counter), value, rule.low, self.maximum(counter) if maximum is None else maximum)
        if counter not in self.values and len(self.values) >= MAX_COUNTERS:
            raise Refusal(f"A sheet holds at most {MAX_COUNTERS} counters. Drop one with /party clear.")
        self.values[counter] = value
        self.texts.pop(counter, None)
        if maximum is not None:
            self.maximums[counter] = maximum

    def set_text(self, name: str, text: str) -> None:
        if name in counters_of(self):
            raise Refusal(f"{label(name)} is a number for {self}, so it cannot be “{text}”.")
        if name not in self.texts and len(self.texts) >= MAX_COUNTERS:
            raise Refusal(f"A sheet holds at most {MAX_COUNTERS} texts. Drop one with /party clear.")
        self.texts[name] = text

    def refuse_text(self, name: str) -> None:
        """For where a number is needed."""
        if name in self.texts:
            raise Refusal(f"{label(name)} is “{self.texts[name]}” for {self}. That is text, and this needs a number.")

    def adjust(self, counter: str, by: int, *, past_maximum: bool = False) -> int:
        """Move a counter as far as its bounds allow, and give the distance moved. An unknown one is refused."""
        old = self[counter]
        if old is None:
            self.refuse_text(counter)
            raise Refusal(f"{label(counter)} is not set for {self}. Set it with /party set.")
        maximum = self.maximum(counter)
        high = LARGEST if past_maximum or maximum is None else max(maximum, old)
        new = max(self._rule(counter).low, min(old + by, high))
        if new != old:
            self.values[counter] = new
        return new - old

    def count(self, item: str) -> int:
        """How many of an item this sheet holds. Names match in any case."""
        return self.items.get(self._spelling(item), 0)

    def give(self, item: str, count: int = 1) -> None:
        if not self.count(item) and len(self.items) >= MAX_ITEMS:
            raise Refusal(f"There is no room for {item}: {self} has {MAX_ITEMS} kinds of item. Use /party take first.")
        if self.count(item) + count > MAX_COPIES:
            raise Refusal(f"A sheet holds at most {MAX_COPIES:,} of one item. Use a counter for more.")
        self.items[self._spelling(item)] = self.count(item) + count

    def take(self, item: str, count: int = 1) -> None:
        held, item = self.count(item), self._spelling(item)
        if not held:
            raise Refusal(f"There is no “{item}” held by {self}.{did_you_mean(item, self.items)}")
        if held < count:
            raise Refusal(f"Cannot take {count} of {item}: {self} has only {held}.")
        self.items[item] -= count
        if not self.items[item]:
            del self.items[item]

    def _rule(self, counter: str) -> Counter:
        return self._rules.get(counter) or Counter(counter, low=-LARGEST)

    def _spelling(self, item: str) -> str:
        return item if item in self.items else named(item, self.items) or item

    @staticmethod
    def _check(what: str, value: int, low: int, high: int | None) -> None:
        if value < low:
            raise Refusal(f"{what} cannot go below {low:,}.")
        if value > (LARGEST if high is None else high):
            raise Refusal(f"{what} cannot go above {LARGEST if high is None else high:,}.")


@dataclass(kw_only=True)
class Hero(Sheet):
    """A sheet with a name, a player and conditions. `hero["health"]` is a counter, or None if it is not set."""

    name: str
    seat: Seat
    conditions: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        return self.name

    @property
    def is_nameless(self) -> bool:
        """Whether it is just a player's own sheet, which goes by their name."""
        return self.name == str(self.seat)

    def afflict(self, condition: str) -> None:
        if fold(condition) not in map(fold, self.conditions):
            if len(self.conditions) >= MAX_CONDITIONS:
                raise Refusal(f"A hero has at most {MAX_CONDITIONS} conditions. Remove one with /party condition.")
            self.conditions.append(condition)

    def cure(self, condition: str) -> None:
        self.conditions = [held for held in self.conditions if fold(held) != fold(condition)]


@dataclass
class Party(Sheet):
    """The shared sheet, and the heroes. `party["gold"]` is a counter, or None if it is not set."""

    heroes: list[Hero] = field(default_factory=list)
    starting: dict[str, tuple[int, int | None]] = field(default_factory=dict)
    """The counters that a newcomer is given: each one's value and maximum."""

    def __str__(self) -> str:
        return "the party"

    def hero(self, name: str) -> Hero:
        """The hero of this name, in any case. Refused if there is none."""
        if found := named(name, self.heroes) or named(self._sheet_name(name), self.heroes):
            return found
        advice = did_you_mean(name, map(self._typed_name, self.heroes)) or " Add one with /party join."
        raise Refusal(f"The party has no hero called “{name}”.{advice}")

    def add_hero(self, name: str, seat: Seat) -> Hero:
        if named(name, self.heroes):
            raise Refusal(f"The party already has a hero called {name}. Choose another name.")
        if len(self.heroes) >= MAX_HEROES:
            raise Refusal(f"A party has at most {MAX_HEROES} heroes. One must leave first, with /party leave.")
        hero = Hero(name=name, seat=seat)
        hero._rules = self._hero_rules
        for counter, (value, maximum) in self.starting.items():
            hero.set(counter, value, maximum=maximum)
        self.heroes.append(hero)
        return hero

    def all_items(self) -> list[str]:
        """The name of each item that the party or a hero holds, once for each copy."""
        sheets = (self, *self.heroes)
        return [item for sheet in sheets for item, count in sheet.items.items() for _ in range(count)]

    def holds(self, item: str) -> bool:
        """Whether the party or any hero has this item."""
        return any(sheet.count(item) for sheet in (self, *self.heroes))

    def __post_init__(self) -> None:
        super().__post_init__()
        self._hero_rules: Mapping[str, Counter] = {}
        self._player_name: Callable[[int], str] = str

    def _typed_name(self, hero: Hero) -> str:
        return self._player_name(hero.seat) if hero.is_nameless else hero.name

    def _sheet_name(self, typed: str) -> str:
        """The stored name for one that was typed, which differs for a player's own sheet."""
        return next((hero.name for hero in self.heroes if fold(self._typed_name(hero)) == fold(typed)), typed)


def copy_party(party: Party) -> Party:
    def held(sheet: Sheet) -> tuple[dict[str, int], dict[str, int], dict[str, int], dict[str, str]]:
        return dict(sheet.values), dict(sheet.maximums), dict(sheet.items), dict(sheet.texts)

    heroes = [Hero(*held(h), name=h.name, seat=h.seat, conditions=list(h.conditions)) for h in party.heroes]
    return Party(*held(party), heroes, dict(party.starting))


def apply_rules(party: Party, counters: Mapping[tuple[str, str], Counter]) -> None:
    party._rules = {name: rule for (on, name), rule in counters.items() if on == "party"}
    party._hero_rules = {name: rule for (on, name), rule in counters.items() if on == "hero"}
    for hero in party.heroes:
        hero._rules = party._hero_rules


def counters_of(sheet: Sheet) -> dict[str, int | None]:
    """The declared counters, then the sheet's own."""
    return {name: sheet[name] for name in (*sheet._rules, *sheet.values)}


def changes(before: Party, after: Party) -> Iterator[str]:
    """One line for each sheet that differs. Heroes who came or went are their command's news."""
    earlier = {hero.name: Hero(name=hero.name, seat=hero.seat) for hero in after.heroes if hero.is_nameless}
    earlier |= {hero.name: hero for hero in before.heroes}
    pairs: list[tuple[str, Sheet, Sheet]] = [(h.name, earlier[h.name], h) for h in after.heroes if h.name in earlier]
    for name, old, new in [*pairs, ("Party", before, after)]:
        if old != new and (differences := list(_differences(old, new))):
            yield f"{name}: {', '.join(differences)}"


def reading(sheet: Sheet, counter: str) -> str:
    """A counter as it is shown: "5/8", "5" or "not set"."""
    if sheet[counter] is None:
        return "not set"
    return f"{sheet[counter]}/{sheet.maximums[counter]}" if counter in sheet.maximums else str(sheet[counter])


def _differences(old: Sheet, new: Sheet) -> Iterator[str]:
    for name in {**old.values, **new.values}:
        if (old[name], old.maximums.get(name)) != (new[name], new.maximums.get(name)):
            was = "" if old[name] is None else f"{reading(old, name) if old[name] == new[name] else old[name]} → "
            yield f"{label(name)} {was}{reading(new, name)}"
    for name in {**old.texts, **new.texts}:
        if old.texts.get(name) != new.texts.get(name) and name not in new.values:
            yield f"{label(name)} is {f'“{new.texts[name]}”' if name in new.texts else 'cleared'}"
    for item in {**old.items, **new.items}:
        if gained := new.items.get(item, 0) - old.items.get(item, 0):
            yield f"{'gains' if gained > 0 else 'loses'} {item}{f' ×{abs(gained)}' if abs(gained) > 1 else ''}"
    if isinstance(old, Hero) and isinstance(new, Hero):
        yield from (f"now {condition}" for condition in new.conditions if condition not in old.conditions)
        yield from (f"no longer {condition}" for condition in old.conditions if condition not in new.conditions)
