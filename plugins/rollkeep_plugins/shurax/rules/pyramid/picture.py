"""The route as a picture that reads on a phone."""

from dataclasses import replace
from itertools import pairwise

from rollkeep.api import Map, Picture, map_picture
from rollkeep_plugins.shurax.rules.pyramid.galleries.numbers import KEYSTONE, SPRING
from rollkeep_plugins.shurax.state.pyramid import Chamber, Route

COLUMNS, AHEAD = 5, 4
KEY = "“!” is a Villain phase, “→” a Hidden Passage, “exit” a Secret Exit, and “EXIT” one that you have found."


def route_picture(route: Route, title: str, *, with_party: bool = True, whole: bool = True) -> Picture:
    """The Chambers in winding rows. Those that are sure to test or fight the party stand out.

    Unless `whole`, it has only the party's row and the next.
    """
    first = 1 if whole else max(route.position - 1, 0) // COLUMNS * COLUMNS + 1
    drawn = range(first, route.last + 1)[: None if whole else 2 * COLUMNS]
    places = {str(number): _place(number) for number in drawn}
    board = Map.spaces(places, pairwise(places), title=title)
    for number, chamber in enumerate(route.chambers[first - 1 : drawn[-1]], first):
        has_exit = chamber.exit or chamber.gallery in (KEYSTONE, SPRING) or number == route.last
        way_out = "EXIT" if number in route.exits else "exit" * has_exit
        marks = ["!" * chamber.ends_turn, way_out, f"→{chamber.passage}" if chamber.passage else ""]
        board.label(str(number), f"{_name(chamber)}\n{' '.join(filter(None, marks))}".strip())
        if number in route.cleared:
            board.paint([str(number)], "cleared")
        elif chamber.kind in ("hall", "gallery"):
            board.paint([str(number)], chamber.kind.title())
    if with_party:
        board.place("Party", str(route.position))
    numbers = range(route.position + 1, route.last + 1)[:AHEAD] if with_party else range(1, route.last + 1)
    line = " · ".join(f"{n} {_name(route.chambers[n - 1])}" for n in numbers if route.chambers[n - 1].kind)
    ahead = line or ("not named yet" if numbers else "the way out")
    return replace(map_picture(board), lines=(f"Ahead: {ahead}",), name="route")


def _place(number: int) -> tuple[int, int]:
    row, column = divmod(number - 1, COLUMNS)
    return COLUMNS - 1 - column if row % 2 else column, row


def _name(chamber: Chamber) -> str:
    if chamber.gallery:
        return f"Gal. {chamber.gallery}"
    return (chamber.skill or chamber.kind or "?").replace("embalming", "embalm").title()
