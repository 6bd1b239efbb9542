from dataclasses import dataclass, field, make_dataclass
from typing import Annotated, Any, Literal

import pytest

from rollkeep.api import Between, Expansion, Refusal, Seat
from rollkeep.cli.state_check import check_state
from rollkeep.engine.loading.catalog import LoadedExpansion


@dataclass(frozen=True)
class Spot:
    x: Annotated[int, Between(5, 9)]


@dataclass
class Room:
    doors: dict[tuple[int, int], str] = field(default_factory=dict)


@dataclass
class Tree:
    branches: "list[Tree]" = field(default_factory=list)


def state_type(hint):
    state = make_dataclass("State", [("held", hint | None, None)])
    check_state(state)
    return LoadedExpansion(Expansion(name="game", title="LoadedExpansion", api=1, state=state)).state_type


@pytest.mark.parametrize(
    ("hint", "value"),
    [
        (dict[Seat, int], {Seat(2): 5}),
        (dict[str, dict[Seat, list[Seat]]], {"a": {Seat(2): [Seat(3)]}}),
        (set[Seat], {Seat(2)}),
        (list[Seat | str], [Seat(2), "2"]),
        (dict[int, tuple[Seat, str]], {1: (Seat(2), "a")}),
        (dict[Literal["a", "b"], Spot], {"a": Spot(6)}),
        (dict[str, Any], {"a": [1]}),
        (Tree, Tree([Tree()])),
    ],
)
def test_a_value_comes_back_as_it_was_saved(hint, value):
    kind = state_type(hint)
    state = kind.fresh()
    state.held = value
    assert kind.decode(kind.encode(state)) == state


def test_a_key_comes_back_as_a_seat():
    kind = state_type(dict[Seat, int])
    assert [type(key) for key in kind.adapter.validate_json('{"held":{"2":5}}').held] == [Seat]


@pytest.mark.parametrize(
    ("hint", "named"),
    [
        (dict[tuple[int, int], str], "State.held"),
        (list[dict[int | str, Any]], "State.held"),
        (dict[frozenset[str], int], "State.held"),
        (dict[Seat | None, int], "State.held"),
        (list[int] | set[int], "State.held"),
        (list[Room], "Room.doors"),
    ],
)
def test_a_type_that_cannot_come_back_is_refused_though_its_default_is_empty(hint, named):
    with pytest.raises(Refusal, match=named):
        state_type(hint)
