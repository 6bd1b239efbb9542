"""Whom an open question pings, and when its clock starts. This module is also the plugin that it plays."""

import sys
from dataclasses import dataclass
from typing import Annotated

import pytest

from rollkeep.api import Context, Expansion, Question, Reply, Seat, command, hookimpl, step
from rollkeep.testing import Playtest


@dataclass
class State:
    guest: Seat | None = None
    stage: str = ""


@command("invite")
def invite(ctx: Context[State], guest: Annotated[Seat, "Who."], stage: Annotated[str, "Which."]) -> Reply:
    """Move the game to a stage."""
    ctx.state = State(guest, stage)
    return Reply("Invited.")


@step("drink")
def drink(ctx, answer): ...


@step("eat")
def eat(ctx, answer): ...


def questions(ctx):
    if ctx.state.guest is not None:
        stage = ctx.state.stage
        by = [Seat(1), ctx.state.guest] if stage.startswith("shared") else ctx.state.guest
        yield Question(eat if stage.endswith("dinner") else drink, stage, ["Yes", "No"], by=by, waits=stage != "early")


@hookimpl
def rollkeep_expansion():
    return Expansion(
        name="feast", title="Feast", api=1, commands=[invite, drink, eat], state=State, questions=questions
    )


@pytest.fixture
def table():
    with Playtest(sys.modules[__name__]) as table:
        table.do("as ann")
        yield table


def test_an_awaited_player_is_pinged_again_only_for_another_step(table):
    assert "@bo" in table.do("/invite guest:bo stage:tea").text
    assert "@bo" not in table.do("/invite guest:bo stage:coffee").text
    assert "@bo" in table.do("/invite guest:bo stage:dinner").text


def test_questions_that_the_caller_can_settle_ping_the_others_once_an_hour(table):
    def pings(stage):
        return "@bo" in table.do(f"/invite guest:bo stage:{stage}").text

    assert [pings("shared tea"), pings("shared dinner"), pings("shared tea")] == [True, False, False]
    table.wait(1)
    assert [pings("shared dinner"), pings("tea"), pings("shared dinner")] == [True, True, False]
    for line in ["as bo", "/invite guest:bo stage:early", "as ann"]:
        table.do(line)
    assert pings("shared tea")


def test_a_question_has_a_deadline_while_the_game_waits_for_it(table):
    table.do("/turn deadline hours:2")
    for stage, is_due in (("early", False), ("tea", True), ("early", False)):
        table.do(f"/invite guest:bo stage:{stage}")
        assert [bool(choice.due) for choice in table._tx().questions] == [is_due]
