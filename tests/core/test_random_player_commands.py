"""The random player types a game's commands by itself, and finds those that do more than their kind allows."""

from dataclasses import dataclass
from types import ModuleType
from typing import Annotated, Literal

import pytest

from rollkeep.api import Expansion, Hero, Option, Progress, Question, Reply, Seat, command, hookimpl, step
from rollkeep.testing import play_at_random

SETUP = ["as ann", "/party join hero:Kira", "as bo", "/campaign join", "/count begin"]
TARGET = 30


@dataclass
class State:
    is_on: bool = False
    count: int = 0


@command("count begin", kind="setup")
def begin(ctx) -> Reply:
    """Count from nothing."""
    ctx.begin()
    ctx.state = State(is_on=True)
    return Reply("Begun.")


@step("add")
def add(ctx, _: str) -> Reply:
    ctx.state.count += 1
    return Reply(str(ctx.state.count))


@command("count add", kind="action")
def add_shortcut(ctx) -> Reply:
    """Count one more."""
    return ctx.answer(add, "Add")


def play(*commands):
    module = ModuleType("count")
    module.rollkeep_expansion = hookimpl(
        lambda: Expansion(
            name="count",
            title="Count",
            api=1,
            commands=[begin, add, add_shortcut, *commands],
            state=State,
            questions=lambda ctx: (
                [Question(add, "One more?", ["Add"])] * (ctx.state.is_on and ctx.state.count < TARGET)
            ),
            progress=lambda ctx: Progress(1, ctx.state.count >= TARGET) if ctx.state.is_on else None,
        )
    )
    return play_at_random(module, seed=0, setup=SETUP)


def jump(kind, *, needs_consent=False):
    @command("count jump", kind=kind)
    def jump(ctx) -> Reply:
        """Go back a long way."""
        if needs_consent:
            ctx.require_consent("jump")
        ctx.state.count -= 1_000
        return Reply("Jumped.")

    return jump


@pytest.mark.parametrize("needs_consent", [False, True])
@pytest.mark.parametrize("kind", ["view", "action"])
def test_a_view_or_shortcut_that_changes_the_game_is_found(kind, needs_consent):
    with pytest.raises(TypeError, match="/count jump is a"):
        play(jump(kind, needs_consent=needs_consent))


@pytest.mark.parametrize("kind", ["correction", "roll", "setup", None])
def test_the_other_kinds_may_change_it_and_do_not_keep_it_from_ending(kind):
    assert play(jump(kind, needs_consent=True)).ended


def test_a_correction_that_is_not_marked_is_found(monkeypatch):
    monkeypatch.setattr("rollkeep.engine.command_kinds.correction_notice", lambda *_: [])
    with pytest.raises(AssertionError, match="/count jump changed the game, and was not marked"):
        play(jump("correction"))


def test_a_command_with_no_kind_is_never_typed():
    @command("count old")
    def old(ctx) -> Reply:
        """Fail."""
        raise NotImplementedError

    assert play(old).ended


def test_options_are_drawn_from_what_each_takes():
    given = []

    @command("count look", kind="view")
    def look(
        ctx,
        side: Annotated[Literal["left", "right"], "A side."],
        steps: Annotated[int, Option("How far.", low=40, high=50)],
        place: Annotated[str, Option("Where.", suggest=lambda _, others: [f"{others['side']}: the door"])],
        hero: Annotated[Hero, Option("Who.", any_hero=True)],
        player: Annotated[Seat, "For whom."],
    ) -> Reply:
        """Look."""
        given.append((place == f"{side}: the door", 40 <= steps <= 50, hero.name, player in ctx.players))
        return Reply("Nothing.")

    play(look)
    assert set(given) == {(True, True, "Kira", True)}
