"""One of those in a fight: an opponent with numbers of its own, or a hero, whose numbers are on their sheet."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from rollkeep.model.names import named
from rollkeep.model.parsing import LARGEST
from rollkeep.model.party import MAX_CONDITIONS, Hero, label
from rollkeep_tables.errors import Refusal

if TYPE_CHECKING:
    from rollkeep.model.fights import Fight

HEROES, FOES, HEALTH = "Heroes", "Foes", "health"
MAX_VITALS = 8


@dataclass
class Fighter:
    """One of those in a fight. `fighter["health"]` is a vital, or None if it has none. A hero's are their sheet's.

    `kind` is its name without a number. `data` holds a game's own JSON values, which the core never shows.
    """

    name: str
    kind: str = ""
    side: str = FOES
    is_hero: bool = False
    hidden: bool = False
    initiative: int | float | None = None
    target: str = ""
    data: dict[str, Any] = field(default_factory=dict)
    values: dict[str, int] = field(default_factory=dict)
    maximums: dict[str, int] = field(default_factory=dict)
    until: dict[str, int | None] = field(default_factory=dict)
    """The last round of each condition. A hero has only the timed ones here."""
    damage: str = ""
    """The dice of its latest hit, to offer again."""
    done: bool = False
    """Whether it has had its turn in this round."""

    def __post_init__(self) -> None:
        self._fight: Fight

    def __str__(self) -> str:
        return self.name

    def __getitem__(self, vital: str) -> int | None:
        return self.hero[vital] if self.hero else self.values.get(vital)

    @property
    def hero(self) -> Hero | None:
        """The sheet, if this is one of the party."""
        return named(self.name, self._fight._party.heroes) if self.is_hero else None

    @property
    def vitals(self) -> list[str]:
        """The names of its vitals. The first is Health, if it has that."""
        names = self.hero.maximums if self.hero else self.values
        return sorted((name for name in names if self[name] is not None), key=lambda name: name != HEALTH)

    @property
    def life(self) -> str:
        """The vital that a hit takes from."""
        return HEALTH if self.is_hero else next(iter(self.vitals), HEALTH)

    @property
    def down(self) -> bool:
        """Whether its Health is 0, or an opponent's first vital if it has no Health."""
        return self[self.life] == 0

    @property
    def state(self) -> str:
        """All that may be said of a hidden one: "healthy", "hurt" or "down"."""
        is_hurt = (self[self.life] or 0) < (self.maximum(self.life) or 0)
        return "down" if self.down else "hurt" if is_hurt else "healthy"

    @property
    def conditions(self) -> list[str]:
        """Those that it has now."""
        return list(self.hero.conditions if self.hero else self.until)

    def maximum(self, vital: str) -> int | None:
        return self.hero.maximum(vital) if self.hero else self.maximums.get(vital)

    def set(self, vital: str, value: int, *, maximum: int | None = None) -> None:
        """Set a vital. A new one's maximum is its value, unless given."""
        if self.hero:
            self.hero.set(vital, value, maximum=maximum)
            return
        if vital not in self.values and len(self.values) >= MAX_VITALS:
            raise Refusal(f"A fighter has at most {MAX_VITALS} vitals.")
        if not 0 <= value <= LARGEST:
            raise Refusal(f"{label(vital)} must be from 0 to {LARGEST:,}.")
        self.values[vital] = value
        self.maximums[vital] = self.maximums.get(vital, value) if maximum is None else maximum

    def adjust(self, vital: str, by: int, *, past_maximum: bool = False) -> int:
        """Move a vital, no further than 0 or its maximum, and give the distance moved. An unknown one is refused."""
        if self.hero:
            return self.hero.adjust(vital, by, past_maximum=past_maximum)
        if (old := self[vital]) is None:
            raise Refusal(f"{self} has no {label(vital)}.")
        self.values[vital] = max(0, min(old + by, LARGEST if past_maximum else max(self.maximums[vital], old)))
        return self.values[vital] - old

    def afflict(self, condition: str, rounds: int | None = None) -> None:
        """Give a condition. With `rounds` it ends by itself after that many of this fighter's turns, or with the fight.

        A turn of its own that has begun does not count, unless all fight together.
        """
        fight, condition = self._fight, named(condition, self.conditions) or condition
        if self.hero:
            self.hero.afflict(condition)
        elif condition not in self.until and len(self.until) >= MAX_CONDITIONS:
            raise Refusal(f"A fighter has at most {MAX_CONDITIONS} conditions. End one first.")
        has_begun = self.done or (fight.order != "together" and self in fight.up)
        self.until[condition] = None if rounds is None else fight.round + has_begun + rounds - 1

    def cure(self, condition: str) -> None:
        """End a condition, if it has it."""
        self.until.pop(named(condition, self.until) or condition, None)
        if self.hero:
            self.hero.cure(condition)

    def expire(self, round_: int) -> None:
        """End the conditions that last no longer than this round."""
        for condition in [name for name, last in self.until.items() if last is not None and last <= round_]:
            self.cure(condition)

    def reading(self, vital: str) -> str:
        maximum = self.maximum(vital)
        return f"{self[vital]}" if maximum is None else f"{self[vital]}/{maximum}"

    @property
    def numbers(self) -> str:
        """Its vitals on one line, even if it is hidden."""
        return " · ".join(f"{label(vital)} {self.reading(vital)}" for vital in self.vitals)
