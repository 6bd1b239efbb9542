"""The route as a picture that reads on a phone."""

import io
from typing import TYPE_CHECKING

from rollkeep_plugins.shurax.pyramid.state import Chamber, Route

if TYPE_CHECKING:
    from matplotlib.axes import Axes

COLUMNS, CELL_INCHES, HALF = 5, 1.2, 0.41
NIGHT, STONE, SAND, PALE, DIM = "#17151c", "#322e3b", "#d9b566", "#f4efe4", "#7d768c"
PARTY, EXIT, VILLAIN, PASSAGE = "#2f7df6", "#5fd38d", "#ff6b5e", "#d59bff"


def draw_route(route: Route, title: str) -> bytes:
    """A PNG of the Chambers in winding rows."""
    from matplotlib.figure import Figure  # Slow to load, so only the worker that draws pays for it.

    rows = -(-route.last // COLUMNS)
    figure = Figure(figsize=(COLUMNS * CELL_INCHES, (rows + 1.3) * CELL_INCHES), dpi=130, facecolor=NIGHT)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(-0.55, COLUMNS - 0.45), ylim=(rows + 0.25, -1.05))
    axes.set_axis_off()
    _write(axes, (COLUMNS - 1) / 2, -0.75, title, PALE, 19)
    places = [_place(number) for number in range(1, route.last + 1)]
    axes.plot([x for x, _ in places], [y for _, y in places], color=DIM, linewidth=6, zorder=0)
    for number in range(1, route.last + 1):
        _draw_chamber(axes, route, number)
    _draw_key(axes, rows - 0.3)
    png = io.BytesIO()
    figure.savefig(png, format="png")
    return png.getvalue()


def _place(number: int) -> tuple[int, int]:
    row, column = divmod(number - 1, COLUMNS)
    return COLUMNS - 1 - column if row % 2 else column, row


def _draw_chamber(axes: "Axes", route: Route, number: int) -> None:
    (x, y), chamber = _place(number), route.chambers[number - 1]
    fill = PARTY if number == route.position else SAND if number in route.cleared else STONE
    ink = NIGHT if fill == SAND else PALE
    left, right, top, bottom = x - HALF, x + HALF, y - HALF, y + HALF
    edge = PALE if number == route.position else fill
    axes.fill([left, right, right, left], [top, top, bottom, bottom], facecolor=fill, edgecolor=edge, linewidth=3)
    _write(axes, x, y - 0.17, str(number), ink, 22)
    _write(axes, x, y + 0.1, _name(chamber), ink, 12)
    if number in route.exits:
        _tag(axes, x, bottom - 0.07, "EXIT", EXIT)
    elif chamber.exit or number == route.last:
        _tag(axes, x, bottom - 0.07, "exit", DIM)
    if chamber.ends_turn:
        _tag(axes, left + 0.07, top + 0.07, "!", VILLAIN)
    if chamber.passage:
        _tag(axes, right - 0.08, top, f"→{chamber.passage}", PASSAGE)


def _name(chamber: Chamber) -> str:
    if chamber.gallery:
        return f"Gal. {chamber.gallery}"
    return (chamber.skill or chamber.kind or "?").replace("embalming", "embalm").title()


def _draw_key(axes: "Axes", y: float) -> None:
    entries = {
        "Party": PARTY,
        "Cleared": SAND,
        "! Villain phase": VILLAIN,
        "Exit found": EXIT,
        "Exit ahead": DIM,
        "→ Passage": PASSAGE,
    }
    for index, (meaning, colour) in enumerate(entries.items()):
        _tag(axes, 0.4 + index % 3 * 1.6, y + index // 3 * 0.33, meaning, colour)


def _tag(axes: "Axes", x: float, y: float, text: str, colour: str) -> None:
    box = {"boxstyle": "round,pad=0.2", "facecolor": colour, "edgecolor": NIGHT}
    _write(axes, x, y, text, NIGHT, 13, box)


def _write(
    axes: "Axes", x: float, y: float, text: str, colour: str, size: int, box: dict[str, str] | None = None
) -> None:
    axes.text(x, y, text, color=colour, size=size, weight="bold", ha="center", va="center", bbox=box, parse_math=False)
