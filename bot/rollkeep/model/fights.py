"""A fight: who is in it, whose turn it is, and what may be shown of it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import count as count_from
from typing import Any, Literal

from rollkeep.model.fighters import FOES, HEROES, Fighter
from rollkeep.model.names import look_up, named
from rollkeep.model.party import Hero, Party, label
from rollkeep.model.text import bold
from rollkeep.model.values import Seat
from rollkeep_tables.errors import Refusal

MAX_FIGHTERS = 40
WON, LOST, STOPPED = "won", "lost", "stopped"
EVERYONE = "Everyone"
_FOREVER = 10**9
Order = Literal["initiative", "sides", "together"]


@dataclass
class Fight:
    """Those in a fight, and its rounds. `outcome` is empty until it has ended. `data` holds a game's own JSON values.

    It holds hidden numbers too, so say only a hidden fighter's `state`.
    """

    title: str = ""
    order: Order = "initiative"
    round: int = 1
    fighters: list[Fighter] = field(default_factory=list)
    data: dict[str, Any] = field(default_factory=dict)
    outcome: str = ""
    current: str = ""
    """The fighter or side whose turn it is. It is empty during the first turn, while the order is still being made."""
    buttons: bool = True
    started_by: Seat | None = None
    """Who runs a group's own fight while there is no GM."""
    number: int = 1
    """Tells it from the fight that it replaced."""
    then: str = ""
    arguments: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.attach(Party())

    def attach(self, party: Party) -> None:
        """Say where its heroes' sheets are."""
        self._party = party
        for fighter in self.fighters:
            fighter._fight = self

    # Who is in it

    def add(
        self,
        name: str,
        vitals: Mapping[str, int],
        *,
        count: int = 1,
        side: str = FOES,
        hidden: bool = False,
        initiative: int | None = None,
    ) -> list[Fighter]:
        """Add opponents with vitals such as {"health": 7}. Several of a kind are numbered.

        An ally's `side` is "Heroes".
        """
        added = []
        for _ in range(count):
            fighter = Fighter(self._free_name(name, count > 1), name, side, hidden=hidden, initiative=initiative)
            added.append(self._enter(fighter))
            for vital, value in vitals.items():
                fighter.set(vital, value)
        return added

    def add_hero(self, hero: Hero, *, side: str = HEROES) -> Fighter:
        """Bring in one of the party, unless they are in it already."""
        found = named(hero.name, self.fighters)
        if found and not found.is_hero:
            raise Refusal(f"An opponent is called {found}, so the hero cannot join. Use /fight remove first.")
        return found or self._enter(Fighter(hero.name, hero.name, side, is_hero=True))

    def remove(self, fighter: Fighter) -> None:
        """Take one out, as when it flees."""
        fighter.expire(_FOREVER)
        self.fighters.remove(fighter)
        for other in self.fighters:
            other.target = "" if other.target == fighter.name else other.target

    def fighter(self, name: str) -> Fighter:
        """The one of this name, or with a part of it that no other has. Refused if there is none."""
        name = name if named(name, self.fighters) else self._party._sheet_name(name)
        return look_up(name, self.fighters, "in this fight", loosely=True)

    def standing(self, side: str | None = None) -> list[Fighter]:
        """Those who are not down, of one side such as "Heroes" or "Foes", or of all."""
        return [fighter for fighter in self.fighters if side in (None, fighter.side) and not fighter.down]

    @property
    def decided(self) -> str:
        """Gives "lost" if all on the heroes' side are down, "won" if all their opponents are, and otherwise ""."""
        ours = [fighter.down for fighter in self.fighters if fighter.side == HEROES]
        theirs = [fighter.down for fighter in self.fighters if fighter.side != HEROES]
        return LOST if ours and all(ours) else WON if theirs and all(theirs) else ""

    # Turns

    @property
    def turn(self) -> str:
        """The fighter or side whose turn it is, or "" if nobody can act."""
        ready = [name for name, fighters in self._turns().items() if _still_to_act(fighters)]
        return self.current if self.current in ready else next(iter(ready), "")

    @property
    def up(self) -> list[Fighter]:
        """Those who may act now."""
        return _still_to_act(self._turns().get(self.turn, []))

    def end_turn(self, *fighters: Fighter) -> None:
        """End the turn of these, or of all who are up. After the last, the next round begins."""
        for fighter in fighters or self.up:
            fighter.done = True
            fighter.expire(self.round)
        self._pass_on()

    def next_round(self) -> None:
        """End this round, and the conditions that run out with it."""
        for fighter in self.fighters:
            fighter.done = False
            fighter.expire(self.round)
        self.round, self.current = self.round + 1, ""

    def finish(self, outcome: str) -> None:
        self.outcome = outcome
        for fighter in self.fighters:
            fighter.expire(_FOREVER)

    def catch_up(self) -> None:
        """Follow what was changed on the party's sheets, and move on from a fighter who went down or left."""
        for fighter in [fighter for fighter in self.fighters if fighter.is_hero]:
            fighter.until = {name: last for name, last in fighter.until.items() if name in fighter.conditions}
            if fighter.hero is None:
                self.remove(fighter)
        if self.buttons and (not self.turn or self.current not in ("", self.turn)):
            self._pass_on()

    # What is shown

    @property
    def heading(self) -> str:
        up = f"Up: {self.turn}" if self.turn and self.order != "together" else ""
        return " · ".join(filter(None, (f"⚔ {self.title or 'Fight'}", f"Round {self.round}", up)))

    @property
    def lines(self) -> list[str]:
        """A line for each fighter, in order, as everyone may see it."""
        up = self.up if self.order != "together" and not self.outcome else []
        return [f"{'▶ ' * (fighter in up)}{_line(fighter)}" for fighter in self.in_order]

    @property
    def in_order(self) -> list[Fighter]:
        return [fighter for fighters in self._turns().values() for fighter in fighters]

    def seen(self) -> "Fight":
        """A copy without what is hidden."""
        fighters = [replace(f, values={}, maximums={}, data={}) if f.hidden else replace(f) for f in self.fighters]
        return replace(self, fighters=fighters)

    def _turns(self) -> dict[str, list[Fighter]]:
        """A round's turns in order: the highest initiative first, and in a tie whoever came in first."""
        turns: dict[str, list[Fighter]] = {}
        for fighter in sorted(self.fighters, key=lambda f: (f.initiative is None, -(f.initiative or 0))):
            name = {"initiative": fighter.name, "sides": fighter.side, "together": EVERYONE}[self.order]
            turns.setdefault(name, []).append(fighter)
        return turns

    def _pass_on(self) -> None:
        if self.standing() and not self.turn:
            self.next_round()
        self.current = self.turn
        for name, fighters in self._turns().items() if self.current else ():
            if name == self.current:
                break
            for fighter in fighters:  # One who is passed over while down does not act later in the round.
                fighter.done = fighter.done or fighter.down

    def _enter(self, fighter: Fighter) -> Fighter:
        if len(self.fighters) >= MAX_FIGHTERS:
            raise Refusal(f"A fight holds at most {MAX_FIGHTERS} fighters. Make room with /fight remove.")
        fighter._fight = self
        self.fighters.append(fighter)
        return fighter

    def _free_name(self, kind: str, numbered: bool) -> str:
        taken = [*map(str, self.fighters), *map(str, self._party.heroes)]
        if not numbered and named(kind, [*taken, *(fighter.kind for fighter in self.fighters)]) is None:
            return kind
        names = (f"{kind} {number}" for number in count_from(2 if named(kind, taken) else 1))
        return next(name for name in names if not named(name, taken))


def changes(before: Mapping[str, Fight], after: Mapping[str, Fight]) -> Iterator[str]:
    """One line for each opponent that differs, as everyone may see it. The party reports its own."""
    for old, new in _opponents(before, after):
        differences = [] if new.hidden else _moved(old, new)
        differences += [new.state] if old.state != new.state and (new.hidden or new.down) else []
        differences += [f"now {condition}" for condition in new.until if condition not in old.until]
        differences += [f"no longer {condition}" for condition in old.until if condition not in new.until]
        if differences:
            yield f"{new}: {', '.join(differences)}"


def hidden_changes(before: Mapping[str, Fight], after: Mapping[str, Fight]) -> Iterator[str]:
    """The numbers that `changes` leaves out."""
    for old, new in _opponents(before, after):
        if new.hidden and (moved := _moved(old, new)):
            yield f"{new}: {', '.join(moved)}"


def _opponents(before: Mapping[str, Fight], after: Mapping[str, Fight]) -> Iterator[tuple[Fighter, Fighter]]:
    for game, fight in after.items():
        if game in before and before[game].number == fight.number:
            earlier = {fighter.name: fighter for fighter in before[game].fighters}
            yield from ((earlier[new.name], new) for new in fight.fighters if new.name in earlier and not new.is_hero)


def _moved(old: Fighter, new: Fighter) -> list[str]:
    vitals = [vital for vital in new.vitals if old.reading(vital) != new.reading(vital)]
    return [f"{label(v)} {'' if old[v] is None else f'{old[v]} → '}{new.reading(v)}" for v in vitals]


def _still_to_act(fighters: list[Fighter]) -> list[Fighter]:
    return [fighter for fighter in fighters if not (fighter.done or fighter.down)]


def _line(fighter: Fighter) -> str:
    initiative = "" if fighter.initiative is None else f" ({fighter.initiative})"
    parts = [f"{bold(fighter)}{initiative}", "ally" if fighter.side == HEROES and not fighter.is_hero else ""]
    parts += [fighter.state] if fighter.hidden else [fighter.numbers, "down" if fighter.down else ""]
    parts += [f"{c} through round {last}" if (last := fighter.until.get(c)) else c for c in fighter.conditions]
    parts += [f"targets {fighter.target}"] if fighter.target and not fighter.down else []
    return " · ".join(filter(None, parts))
