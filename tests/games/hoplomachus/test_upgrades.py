"""What earlier releases left open. Release 0.1.0 stored a sub-menu in place of the menu that led to it."""

from dataclasses import replace
from types import ModuleType

import pytest

from rollkeep.api import ANYONE, Context, Reply, command, continuation, hookimpl
from rollkeep.engine.questions.deriving import _adopt
from rollkeep.model.open_questions import CHANCE, OpenQuestion
from rollkeep.testing import Playtest
from rollkeep_plugins import hoplomachus
from tests.compatibility.saved_game import SavedGame


def first_release(within, options):
    """The game with no questions but the set-up's, and a command that stores a sub-menu as that release did."""

    @continuation
    def move_chosen(ctx, label, within):
        raise AssertionError("Only the present release answers.")

    @command("hoplomachus submenu")
    def submenu(ctx: Context) -> Reply:
        """Open it."""
        ctx.ask(move_chosen, "Which?", [*options, "Back"], by=ANYONE, within=within)
        return Reply(within)

    game, plugin = hoplomachus.rollkeep_expansion(), ModuleType("first_release")
    old = replace(
        game,
        commands=[*game.commands, move_chosen, submenu],
        upgrades=[],
        questions=lambda ctx: game.questions(ctx) if ctx.state.phase == "setup" else (),
    )
    plugin.rollkeep_expansion = hookimpl(lambda: old)
    return plugin


@pytest.mark.parametrize(
    ("corrections", "within", "options", "outcome"),
    [
        ({}, "Spectate", ["Spectate at Sport", "Spectate at Opportunity", "Spectate at Bloodshed"], "Kira spectates"),
        ({"primuses": '[{"name": "Last"}]'}, "Primus", ["Last"], "Primus combat against Last"),
        (
            {"combat": '{"kind": "sport", "title": "Brawl"}'},
            "Lost",
            ["Spend a blessing", "Spend nothing", "The campaign is lost"],
            "Blessings: 10 → 9",
        ),
    ],
)
def test_a_posted_submenu_closes_and_is_reached_again_with_nothing_spent(corrections, within, options, outcome):
    with Playtest(first_release(within, options), seed=0) as old:
        old.do("/hoplomachus setup difficulty:chosen hero:Kira scion:Set boots:true")
        for line in ["click Enter the stats", "submit", "click List the piles", "submit"]:
            old.do(line)
        for name, value in corrections.items():
            old.do(f"/campaign correct name:hoplomachus.{name} value:{value}")
        old.do("/hoplomachus submenu")
        before = old.context("hoplomachus").state
        old.restart()
        with SavedGame(old._store.path, hoplomachus) as table:
            assert "Back" not in table.do("/pending").choices
            assert table.context("hoplomachus").state == before
            reply = table.do(f"click {within}")
            assert outcome in (table.do(f"click {options[0]}") if options[1:] else reply).text


def test_a_posted_button_outlives_its_label_gaining_odds():
    def asking(options):
        return OpenQuestion("", "hoplomachus", "combat.fight", {}, "Fight.", options, [])

    posted = asking({"Hero attacks": "Hero attacks", "Won": "Won"})
    assert _adopt([posted], asking({"hero_attacks": f"Hero attacks{CHANCE}75%", "win": "Won"})) is posted
    assert _adopt([posted], asking({"set_out": "Set out the arena", "win": "Won"})) is None
