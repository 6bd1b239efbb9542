"""Questions are derived once for each change, and again before an answer only if their sources have changed."""

import sys
from dataclasses import dataclass

import pytest

from rollkeep.api import CardKind, Expansion, Field, Question, Reply, Setting, command, hookimpl, step
from rollkeep.engine import controls
from rollkeep.engine.loading.catalog import Catalog
from rollkeep.engine.requests import Press
from rollkeep.testing import Playtest

DOOR = CardKind("door", [Field("lock", "Lock", example="iron")], names=["Gate"])
SHUT = Setting("doors.shut", "Whether the door is shut.", False)
derived, barred_by_code = [], []


@dataclass
class State:
    knocks: int = 0


def questions(ctx):
    derived.append(ctx.state.knocks)
    is_locked = ctx.cards.get(DOOR, "Gate").fields or ctx.kept("bar") or ctx.setting(SHUT) or barred_by_code
    if len(ctx.players) == 1 and not is_locked:
        yield Question(knock, "Knock?", ["Knock"], by=ctx.players)


@step("doors.knock")
def knock(ctx, _):
    ctx.state.knocks += 1
    return Reply("Knock.")


@command("doors bar")
def bar(ctx):
    """Bar the door in every campaign."""
    ctx.keep("bar", "oak")
    return Reply("Barred.")


@hookimpl
def rollkeep_expansion():
    return Expansion(
        name="doors",
        title="Doors",
        api=1,
        commands=[knock, bar],
        state=State,
        questions=questions,
        cards=[DOOR],
        settings=[SHUT],
    )


@pytest.fixture
def table():
    with Playtest(sys.modules[__name__]) as table:
        for line in ("/start game:doors", "click Begin", "/pending", "click Knock"):
            table.do(line)
        derived.clear()
        yield table
    barred_by_code.clear()


def button(table):
    tx = table._tx()
    (question,) = tx.questions
    control, session = controls.of_question(tx.campaign.id, question), table._session
    origin = session.origin()
    return lambda: session.engine.handle(Press(origin, control, (0,)))


def test_a_tap_derives_once_and_a_look_not_at_all(table):
    table.do("/pending")
    assert button(table)().ok
    assert derived == [2]


@pytest.mark.parametrize(
    "lines",
    [
        ["in elsewhere", "/cards set name:Gate field:lock value:iron game:doors"],
        ["in elsewhere", "/doors bar"],
        ["/campaign set name:doors.shut value:on"],
        ["as bo", "/campaign join"],
    ],
)
def test_a_question_that_no_longer_follows_is_refused(table, lines):
    tap = button(table)
    for line in lines:
        table.do(line)
    assert "already settled" in tap().messages[0].blocks[0]


def test_new_code_derives_again(table):
    tap = button(table)
    barred_by_code.append(True)
    catalog = table._env.catalog = Catalog(table._env.catalog.core.declared)
    catalog.add(rollkeep_expansion())
    assert "already settled" in tap().messages[0].blocks[0]
