import dataclasses
import logging

import pytest

from rollkeep.api import Expansion, Reply, command
from rollkeep.engine.engine import APOLOGY
from rollkeep.engine.loading import plugins
from rollkeep.engine.requests import Invoke, Press
from rollkeep.terminal.plain_text import text_of
from rollkeep_storage.errors import Conflict
from tests.core import toy
from tests.core.rig import ANN, BO, engine_at, invoke, origin, press, said


@pytest.fixture
def engine(tmp_path):
    engine = engine_at(tmp_path / "game.db")
    yield engine
    engine.store.close()


def items(engine):
    return engine.handle(invoke("party show")).data["items"]


def test_a_redelivered_interaction_applies_once_and_is_answered_the_same(engine):
    request = invoke("toy chest")
    first, second = engine.handle(request), engine.handle(request)
    assert (text_of(second), second.event) == (text_of(first), 1)
    assert second.effects.repeated
    assert engine.handle(invoke("log")).data["events"] == [1]


def test_two_deliveries_that_race_apply_once(engine):
    request = invoke("party give", item="Rope")
    racing = [engine.prepare(request).writes for _ in range(2)]
    won, lost = engine.store.commit_all(racing)
    assert won is None
    assert isinstance(lost, Conflict)
    assert items(engine) == ["Rope"]


def test_two_players_answering_one_choice_get_one_answer(engine):
    doors = engine.handle(invoke("toy doors", count=2))
    ann, bo = press(doors, 0, ANN), press(doors, 1, BO)
    errors = engine.store.commit_all([engine.prepare(ann).writes, engine.prepare(bo).writes])
    assert [type(error) for error in errors] == [type(None), Conflict]
    assert "already settled" in said(engine, bo)
    assert items(engine) == ["Door 1"]


def test_a_double_click_is_applied_once(engine):
    doors = engine.handle(invoke("toy doors", count=2))
    assert [engine.handle(press(doors)).ok for _ in range(2)] == [True, False]
    assert items(engine) == ["Door 1"]


def test_a_choice_works_after_a_restart(engine):
    doors = engine.handle(invoke("toy doors", count=2))
    engine.store.close()
    restarted = engine_at(engine.store.path)
    assert "Found Door 2." in said(restarted, press(doors, 1))
    restarted.store.close()


@pytest.mark.parametrize("where", [{"server": 2}, {"channel": 6}])
def test_a_button_works_only_in_its_own_campaign(engine, where):
    doors = engine.handle(invoke("toy doors", count=2))
    engine.handle(Invoke(origin(**where), "toy doors", {"count": 2}))
    assert "no longer in this channel" in said(engine, press(doors, **where))
    assert engine.handle(Invoke(origin(**where), "party show")).data["items"] == items(engine) == []


@pytest.mark.parametrize("control", ["", "rk1", "rk9:1:1.0", "rk1:zz:1.0", "rk1::x", "rk1::/_end?", "rk1::/nothing?"])
def test_an_unknown_button_is_refused_without_a_bug(engine, control):
    response = engine.handle(Press(origin(), control, (0,)))
    assert not response.ok
    assert text_of(response) != APOLOGY


def test_a_pick_outside_the_options_is_refused(engine):
    assert "Pick 1" in said(engine, press(engine.handle(invoke("toy doors", count=2)), 2))


@pytest.mark.parametrize("how", ["bug", "bounds"])
def test_a_bug_gets_a_private_apology_and_a_traceback_and_changes_nothing(engine, caplog, how):
    with caplog.at_level(logging.ERROR):
        response = engine.handle(invoke("toy trip", how=how))
    assert [(message.private, message.lines) for message in response.messages] == [(True, [APOLOGY])]
    assert "Traceback" in caplog.text
    assert items(engine) == []


def test_neither_undo_nor_a_restored_backup_repeats_a_roll(engine):
    engine.handle(invoke("campaign start"))
    unsaved = [engine.prepare(invoke("roll", dice="20d100")).response.dice for _ in range(2)]
    first = engine.handle(invoke("roll", dice="20d100")).dice
    assert engine.handle(invoke("undo")).ok
    assert len({str(dice) for dice in (*unsaved, first, engine.handle(invoke("roll", dice="20d100")).dice)}) == 4


def test_entered_dice_lapse(table):
    table.do("/dice enter faces:6")
    table.now += 15 * 60
    assert table.do("/roll dice:d6", dice="d6=1").data["totals"] == [1]


def test_the_gm_stops_standing_in_after_a_while(table):
    table.do("/campaign start")
    table.do("/campaign act player:bo")
    assert "acted for bo" in table.do("/roll dice:d6").text
    table.now += 15 * 60
    assert "acted for" not in table.do("/roll dice:d6").text


@dataclasses.dataclass
class NewState:
    points: int = 0


@command("toy points")
def points(ctx) -> Reply:
    """Show the points."""
    return Reply(f"{ctx.state.points} points")


UPGRADED = Expansion(
    name="toy", title="Toy", api=1, commands=[points], state=NewState, upgrades=[lambda old: {"points": old["score"]}]
)


def test_old_state_is_upgraded_on_read_without_an_event(engine):
    engine.handle(invoke("toy chest"))
    later = engine_at(engine.store.path, UPGRADED)
    response = later.handle(invoke("toy points"))
    assert (text_of(response), response.event) == ("2 points", None)
    later.store.close()


def test_state_from_a_newer_release_is_refused(tmp_path):
    later = engine_at(tmp_path / "game.db", UPGRADED)
    assert later.handle(invoke("campaign correct", name="toy.points", value="3")).ok
    earlier = engine_at(tmp_path / "game.db", plugins.expansion_of(toy))
    assert "A newer release" in said(earlier, invoke("toy chest"))
    later.store.close()
    earlier.store.close()


def test_a_redelivery_applies_once_even_if_it_made_no_event(engine):
    admin = dataclasses.replace(ANN, admin=True)
    enable = invoke("expansions enable", admin, name="toy")
    engine.handle(enable)
    engine.handle(invoke("expansions disable", admin, name="toy"))
    assert said(engine, enable) == "That is done already."
    assert engine.handle(invoke("expansions list", admin)).data["enabled"] == []
