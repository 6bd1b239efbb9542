"""In each game that deals hidden hands, the library gives no hand away, and no outsider reaches into one."""

import pytest

from rollkeep.testing import Playtest
from rollkeep_plugins import nexus, shurax, thunderstone
from rollkeep_plugins.nexus.rules import sides
from tests.builtin.test_cards_in_play import all_that_is_seen, logs_and_exports
from tests.games.nexus.players import Players
from tests.games.shurax.ravager.one_vs_all import OneVsAll, is_ravagers_phase
from tests.games.thunderstone.test_turns import begin


def test_the_ravagers_cost_for_a_card_that_stays_in_hand_is_hidden_until_it_is_played(tmp_path):
    with Playtest(shurax, seed=1) as table:
        cards = [{"kind": "ravager", "name": "Sandfall", "type": "remnant", "copies": 20}]
        OneVsAll(table).with_cards(tmp_path, cards).start().play(until=is_ravagers_phase)
        table.do("as ann")
        before = all_that_is_seen(table, "shurax", "Sandfall")
        table.do("as rae")
        play = next(label for label in table.do("/play").choices if label.startswith(("Play a card", "Anytime")))
        for line in (f"click {play}", "click Sandfall", "click Enter Sandfall"):
            table.do(line)
        assert "That card needs 1 Remnant" in table.do("submit remnants:1 text:Buries.").text
        assert "Buries" not in logs_and_exports(table)
        table.do("as ann")
        assert all_that_is_seen(table, "shurax", "Sandfall") == before
        table.do("as rae")
        table.do("/ravager adjust name:remnants by:1")
        table.do("click Here: M13")
        assert "rae changed Sandfall: remnants blank → 1" in table.do("/ravager play card:Sandfall").public
        table.do("as ann")
        assert table.do("/cards show name:Sandfall").data["fields"]["remnants"] == 1


def test_a_spell_in_the_blight_lords_hand():
    with Playtest(nexus, seed=1) as table:
        group = Players(table, heroes=2, cards=True)
        group.play(until=lambda _: group.ctx.state.phase == "fight")
        spell = sides.lord(group.ctx).cards[0]
        change = f"/cards set name:{spell} field:healing value:50"
        table.do("as stranger")
        assert "only its players or an admin" in table.send(change).text
        table.do("as ann")
        before = all_that_is_seen(table, "nexus", spell)
        table.do("as lea")
        assert not table.do(change).public
        table.do("/nexus hand")
        table.do("as ann")
        assert all_that_is_seen(table, "nexus", spell) == before
        table.do("as lea")
        assert f"lea changed {spell}: healing" in table.do(f"/nexus discard card:{spell}").public


def test_a_game_that_was_set_up_without_start_keeps_its_cards_too():
    with Playtest(nexus, seed=1) as table:
        for line in ("as lea", "/nexus setup", "as ann", "/nexus hero name:Toa speed:fast", "as lea", "click Deal"):
            table.do(line)
        change = "/cards set game:nexus kind:monster name:Newt field:hp value:2"
        table.do("as stranger")
        assert "only its players or an admin" in table.send(change).text
        table.do("as lea")
        assert "lea changed Newt" in table.do(change).public


def test_the_cards_are_anyones_to_fill_in_again_once_the_game_is_over():
    with Playtest(nexus, seed=1) as table:
        assert Players(table, heroes=2, cards=True, passing=True).play()["ended"]
        table.do("as stranger")
        assert table.do("/cards set game:nexus kind:monster name:Newt field:hp value:2").event is None


@pytest.mark.parametrize(("card", "is_hidden"), [("Heirloom", True), ("Torch", False)])
def test_a_thunderstone_card_is_hidden_only_if_the_village_shows_none(card, is_hidden):
    with Playtest(thunderstone) as table:
        begin(table, f"12x {card}")
        table.do("as bo")
        before = all_that_is_seen(table, "thunderstone", card)
        table.do("as ann")
        answer = table.do(f"/cards set name:{card} field:gold value:19 game:thunderstone kind:village")
        table.do("as bo")
        assert (not answer.public, all_that_is_seen(table, "thunderstone", card) == before) == (is_hidden, is_hidden)
