"""None of our games seals an answer in a procedure, so the tutorial's auction of release 0.2.0 holds one."""

import importlib.util
import sys
from pathlib import Path

from tests.compatibility.saved_game import SavedGame, undo

FOLDER = Path(__file__).with_name("0.2.0") / "plugin"


def test_a_sealed_bid_still_counts_and_outlasts_an_undo(monkeypatch):
    spec = importlib.util.spec_from_file_location("released_auction", FOLDER / "auction.py")
    auction = importlib.util.module_from_spec(spec)
    monkeypatch.setitem(sys.modules, spec.name, auction)
    spec.loader.exec_module(auction)
    with SavedGame(FOLDER / "sealed-bid.sqlite.xz", auction) as table:
        table.do("as bo")
        for _ in range(2):
            assert "ann wins" in table.do("click 2").text
            assert list(table.context("auction").state.coins.values()) == [3, 6]
            undo(table, ["ann", "bo"])
            table.do("as bo")
