"""The file being read: its lines, where each is, and what was assumed about them."""

from dataclasses import dataclass, field

from rollkeep_tables.tables.limits import MAX_BYTES, MAX_ROWS, Budget, check_count
from rollkeep_tables.tables.text import place, quote

MAX_LINES = 5 * MAX_ROWS
MAX_UNPACKED, MAX_ZIPPED, MAX_CELLS = 8 * MAX_BYTES, 2 * MAX_BYTES, 2_000_000
MAX_MARKS = 200_000
_MAX_NOTES = 10


@dataclass(frozen=True, slots=True)
class Line:
    """A line with something on it, as one cell or several."""

    where: str
    cells: list[str]
    after_blank: bool = False
    indent: int = 0

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return " ".join(self.filled)

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Room:
    """How far one upload may grow as it is read, with all the files inside it."""

    def __init__(self) -> None:
        advice = "Copy the tables to a new file, or split it into parts."
        self.bytes = Budget(MAX_UNPACKED, f"The file unpacks to more than {MAX_UNPACKED >> 20} MiB. {advice}")
        self.cells = Budget(MAX_CELLS, f"The file spans more than {MAX_CELLS:,} cells. {advice}")
        self.marks = Budget(MAX_MARKS, f"The file has more than {MAX_MARKS:,} marks of Markdown formatting. {advice}")
        # Many cells may share one long text, so text is counted as it is used.
        self.letters = Budget(MAX_BYTES, f"The file holds more than {MAX_BYTES >> 20} MiB of text. {advice}")


@dataclass(slots=True)
class Origin:
    """`encoding` is "" unless it is known. `zipped` lists the files of the zip that this one is in, if any."""

    filename: str
    encoding: str = ""
    zipped: tuple[str, ...] = ()
    room: Room = field(default_factory=Room)
    _notes: dict[str, None] = field(default_factory=dict)

    def __str__(self) -> str:
        return self.filename or "The text"

    def at(self, number: int, unit: str = "line") -> str:
        return place(self.filename, number, unit)

    def lines(self, text: str) -> list[Line]:
        """The lines that are not blank, each as one cell."""
        lines: list[Line] = []
        last = 0
        for number, written in enumerate(text.split("\n"), 1):
            if stripped := written.strip():
                indent = len(written[: written.index(stripped[0])].expandtabs(4))
                lines.append(Line(self.at(number), [stripped], number > last + 1, indent))
                last = number
                check_count(len(lines), MAX_LINES, "lines", str(self))
        return lines

    def note(self, text: str) -> None:
        self._notes[text] = None

    def skip(self, line: Line) -> None:
        self.note(f"{line.where}: skipped {quote(line.text)}, which is not a row.")

    def notes(self) -> list[str]:
        notes = list(self._notes)
        if len(notes) <= _MAX_NOTES:
            return notes
        return [*notes[: _MAX_NOTES - 1], f"There are {len(notes) - _MAX_NOTES + 1:,} more notes."]


def sample(text: str) -> list[str]:
    """The first lines that are not blank: enough to tell a format by."""
    return [line[:1000] for line in text.lstrip("\n")[:100_000].split("\n") if line.strip()][:200]
