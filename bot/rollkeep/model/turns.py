"""Whose move it is. The core pings them, times them and shows them in the status."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from rollkeep.model.values import Seat


@dataclass
class Turns:
    order: list[Seat] = field(default_factory=list)
    together: bool = False
    """Everyone moves, in any order."""
    round: int = 0
    done: list[Seat] = field(default_factory=list)
    away: list[Seat] = field(default_factory=list)
    task: str = ""
    """What the move is and how it ends, where a game runs the turns itself."""
    serial: int = 0
    """Rises with each new move, so that a player who moves twice running is called twice."""
    hours: int = 0
    """How long a move may take before its reminder; 0 for no limit."""
    due: int | None = None

    @property
    def waiting(self) -> list[Seat]:
        """The seats whose move it is."""
        left = [seat for seat in self.order if seat not in self.done and (self.task or seat not in self.away)]
        return left if self.together else left[:1]

    def start(self, seats: Iterable[Seat], *, together: bool = False) -> None:
        """Begin rounds that players step through with /turn done."""
        self.order, self.together, self.task = list(dict.fromkeys(seats)), together, ""
        self.round, self.done = 1, []
        self.serial += 1

    def hand_to(self, *seats: Seat, task: str) -> None:
        """Give these seats a move that one of the game's own commands ends. `task` says what to do."""
        self.start(seats, together=True)
        self.task, self.round = task, 0

    def finish(self, seat: Seat) -> None:
        """End this seat's move. After the last, a new round begins, unless the game runs the turns."""
        self.done.append(seat)
        if not self.together:
            self.serial += 1
        self._next_round_if_over()

    def set_away(self, seat: Seat, away: bool) -> None:
        """An absent seat is passed over, unless the game runs the turns."""
        was_waiting = self.waiting
        self.away = [other for other in self.away if other != seat] + [seat] * away
        if not away and was_waiting and not self.together and self.waiting != was_waiting:
            self.done.append(seat)  # Their place in this round has passed.
        if not set(self.waiting) <= set(was_waiting):
            self.serial += 1
        self._next_round_if_over()

    def remove(self, seat: Seat) -> None:
        """Take a seat out of the order."""
        self.set_away(seat, True)
        self.order, self.away = ([other for other in seats if other != seat] for seats in (self.order, self.away))

    def stop(self) -> None:
        """It is nobody's move any more."""
        self.order, self.done, self.task, self.round, self.due = [], [], "", 0, None

    def _next_round_if_over(self) -> None:
        if self.done and not self.waiting and not self.task:
            self.round, self.done = self.round + 1, []
            self.serial += 1
