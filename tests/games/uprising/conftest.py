from dataclasses import asdict

import pytest

from rollkeep.testing import Playtest
from rollkeep_plugins import uprising
from rollkeep_plugins.uprising.state import Enemy, Hex, Piece
from tests.games.copies import copy_of
from tests.games.uprising import made_up
from tests.games.uprising.costs import Rebels


class Position:
    """A game on the map with made-up cards, whose state a test arranges before it plays on.

    Mossfolk (ann) are at home at D2, the Titans (bo) at B4 and the Pirates (cy) at F4. The Sea Towers are C2 and E7.
    """

    def __init__(self, table):
        self.table, self.send, self.last = table, table.send, None
        self.draft = self.state
        self.draft.pieces = [piece for piece in self.draft.pieces if piece.owner]

    @property
    def state(self):
        return self.table.context("uprising").state

    def faction(self, name):
        return next(faction for faction in self.state.factions if name in faction.name)

    def at(self, cell):
        return sorted(str(piece) for piece in self.state.pieces if piece.at == cell)

    def explored(self, *cells, card="Field 1", terrain="Woods"):
        for cell in cells:
            self.draft.hexes[cell] = Hex(card, terrain, True, self.draft.hexes[cell].sea_tower)

    def put(self, kind, cell, count=1, owner=""):
        self.draft.pieces += [Piece(kind, cell, owner) for _ in range(count)]

    def units(self, cell, *names):
        self.draft.pieces += [Piece("unit", cell, "Mossfolk", name) for name in names]

    def hero(self, faction, cell):
        next(piece for piece in self.draft.pieces if piece.kind == "hero" and faction in piece.owner).at = cell

    def enemy(self, name, cell, threat=3, **more):
        self.draft.enemies.append(Enemy(name, "empire" if "Legion" in name else "chaos", threat, 6, cell, **more))

    def begin(self, phase, member="ann"):
        """Store what was arranged, with this member's faction first to act, and give their panel."""
        names = sorted((faction.name for faction in self.draft.factions), key=made_up.FACTIONS[member].__ne__)
        self.draft.phase, self.draft.owing = phase, names if phase in ("build", "actions", "production") else []
        self.table.load_state("uprising", asdict(self.draft), version=2)
        return self.panel(member)

    def panel(self, member):
        self.do(f"as {member}")
        return self.do("/play")

    def tap(self, *labels, dice=""):
        """Tap each in turn, a hex by its name alone. The last rolls these faces."""
        for number, label in enumerate(labels, 1):
            hexes = (other for other in self.last.choices if len(label) == 2 and other.startswith(f"{label} "))
            faces = [f"d6={face}" for face in dice.split() if number == len(labels)]
            self.do(f"click {next(hexes, label)}", dice=" ".join(faces))
        return self.last

    def do(self, line, **scripted):
        self.last = self.table.do(line, **scripted)
        return self.last


@pytest.fixture(scope="session")
def first_chapter():
    with Playtest(uprising, seed=0) as table:
        made_up.import_into(table)
        Rebels(table, difficulty="Veteran").start().play(until=lambda group: group.ctx.state.phase == "refresh")
        yield table


@pytest.fixture
def game(first_chapter):
    with copy_of(first_chapter, uprising) as table:
        yield Position(table)
