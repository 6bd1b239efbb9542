"""What is wrong with an expansion's files, and what else there is to say of them."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from rollkeep_tables.errors import Refusal

MOST_SHOWN, MOST_FOUND = 10, 200


class Faults(Refusal):
    """Each of its `faults` names the file, the line where there is one, and the likely fix."""

    def __init__(self, faults: Sequence[str]) -> None:
        super().__init__(faults)
        self.faults = list(faults)

    def __str__(self) -> str:
        more = len(self.faults) - MOST_SHOWN
        return "\n".join([*self.faults[:MOST_SHOWN], *[f"There are at least {more:,} more faults."] * (more > 0)])


@dataclass
class Findings:
    """It gathers faults, so that one run reports them all."""

    files: Mapping[str, bytes]
    faults: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    used: set[str] = field(default_factory=set)
    unused: dict[str, str] = field(default_factory=dict)
    """Why, for each file."""
    effects: list[tuple[str, str]] = field(default_factory=list)
    """Where each is written, and its words."""

    def add(self, fault: str) -> None:
        self.faults += {fault} - {*self.faults}
        if len(self.faults) >= MOST_FOUND:
            raise Faults(self.faults)

    @contextmanager
    def noting(self, where: str = "") -> Iterator[None]:
        """A refusal is a fault. `where` is put before one that names no file."""
        try:
            yield
        except Faults:
            raise
        except Refusal as refusal:
            for line in str(refusal).splitlines():
                is_placed = not where or line.startswith(where.partition(", ")[0])
                self.add(line if is_placed else f"{where}: {line}")

    def stop_if_any(self) -> None:
        if self.faults:
            raise Faults(self.faults)
