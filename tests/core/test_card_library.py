"""The card library as a plugin uses it."""

import sys
from typing import Annotated

import pytest

from rollkeep.api import CardKind, Context, Expansion, Field, Refusal, Reply, command, hookimpl, step
from rollkeep.engine.loading.catalog import LoadedExpansion
from rollkeep.model.parsing import read_field
from rollkeep.testing import Playtest
from tests.surface.generate import games

BEAST = CardKind(
    "beast",
    [Field("health", "Health", low=1, high=99, example="4"), Field("pace", "Pace", choices=("fast", "slow"))],
    ["Ghoul", "Dire Rat"],
)
HYDRA = CardKind("hydra", [Field(f"head{number}", f"Head {number}", low=0, example="1") for number in range(6)])


@command("zoo note")
def note(ctx: Context, name: Annotated[str, "Which"], health: Annotated[int, "Its health"]) -> Reply:
    """Note a beast."""
    card = ctx.cards.remember(BEAST, name, health=health, pace="FAST", text="Bites.\nTwice.")
    return Reply(f"{card.name} has {card.number('health')}.")


@command("zoo meet")
def meet(ctx: Context, name: Annotated[str, "Which"], secretly: Annotated[bool, "Unseen"] = False) -> Reply:
    """Meet a beast."""
    ctx.cards.show(name, to=ctx.seat if secretly else None)
    return Reply("A beast!")


@command("zoo pit")
def pit(ctx: Context, one: Annotated[str, "A beast"], secretly: Annotated[bool, "Unseen"] = False) -> Reply:
    """Pit a beast against a hydra."""
    return ctx.start(bout, typed=one, secretly=secretly)


@step("bout")
def bout(ctx: Context, typed: str, secretly: bool) -> Reply:
    name = ctx.cards.match(typed, ctx.cards.names(BEAST), secret=secretly)
    beast = ctx.cards.ask(BEAST, name, "health", secret=secretly)
    hydra = ctx.cards.ask(HYDRA, "Hydra")
    return Reply(f"{beast.number('health')} against {sum(hydra.number(head.name) for head in HYDRA.fields)}.")


@command("zoo feed")
def feed(ctx: Context, name: Annotated[str, "Which"]) -> Reply:
    """Feed a beast."""
    ctx.party.give("Bone")
    return Reply(f"{ctx.cards.match(name, ctx.cards.names(BEAST))} is fed.")


@hookimpl
def rollkeep_expansion():
    return Expansion(name="zoo", title="Zoo", api=1, commands=[sys.modules[__name__]], cards=[BEAST, HYDRA])


@pytest.fixture
def zoo():
    with Playtest(sys.modules[__name__], seed=1) as table:
        yield table


def test_the_first_value_is_kept_and_found_in_any_case(zoo):
    assert "Wolf has 5." in zoo.do("/zoo note name:Wolf health:5").text
    assert "Wolf has 5." in zoo.do("/zoo note name:WOLF health:7").text
    cards = zoo.context("zoo").cards
    assert cards.get(BEAST, "wolf").fields == {"health": 5, "pace": "fast", "text": "Bites.\nTwice."}
    assert cards.get(BEAST, "Ghoul").fields == {}
    assert cards.names(BEAST) == ["Ghoul", "Dire Rat", "Wolf"]


def test_a_value_out_of_bounds_is_not_kept(zoo):
    assert "Health must be from 1 to 99" in zoo.send("/zoo note name:Wolf health:100").text
    assert zoo.context("zoo").cards.names(BEAST) == ["Ghoul", "Dire Rat"]


def test_a_card_is_shown_to_those_who_may_see_it(zoo):
    zoo.do("/zoo note name:Wolf health:5")
    assert "Wolf · Health 5 · Pace fast" in zoo.do("/zoo meet name:wolf").public
    secret = zoo.do("/zoo meet name:wolf secretly:true")
    assert "Bites." in secret.text
    assert "Bites." not in secret.public
    assert zoo.do("/zoo meet name:Ghoul").text == "A beast!"


def test_play_asks_once_for_what_the_library_lacks(zoo):
    assert zoo.do("/zoo pit one:ghoul").choices == ["Enter Ghoul"]
    zoo.do("click Enter Ghoul")
    assert "Health must be from 1 to 99" in zoo.send("submit health:0").text
    zoo.do("submit health:4 text:Bites.")
    for answers in ("head0:1 head1:1 head2:1 head3:1 head4:1", "head5:2"):
        zoo.do("click Enter Hydra")
        last = zoo.do(f"submit {answers}")
    assert "4 against 7." in last.text
    zoo.send("in another")
    assert "4 against 7." in zoo.do("/zoo pit one:Ghoul").text
    assert zoo.do("/cards show name:Ghoul").data["fields"] == {"health": 4, "text": "Bites."}


def test_one_players_answer_closes_anothers_form_for_that_card(zoo):
    for member in ("ann", "bo"):
        zoo.do(f"as {member}")
        zoo.do("/zoo pit one:Ghoul")
    zoo.do("click Enter Ghoul")
    zoo.do("submit health:4")
    assert [choice.fields[0].name for choice in zoo.open_choices()] == ["head0", "head0"]


def test_a_secret_form_does_not_name_its_card_to_the_channel(zoo):
    asked = zoo.do("/zoo pit one:Ghoul secretly:true")
    zoo.do("click Enter Ghoul")
    answered = zoo.do("submit health:41")
    assert "Ghoul" in asked.text
    assert not [word for word in ("Ghoul", "41") if word in asked.public + answered.public]


def test_a_step_asks_about_a_name_that_matches_nothing(zoo):
    assert zoo.do("/zoo pit one:Dire Bat").choices == ["Dire Rat", "Ghoul"]
    assert zoo.do("click Dire Rat").choices == ["Enter Dire Rat"]


def test_a_command_spends_nothing_on_a_name_that_matches_nothing(zoo):
    refused = zoo.send("/zoo feed name:Gohul")
    assert (refused.ok, refused.choices, zoo.context("zoo").party.count("Bone")) == (False, ["Ghoul"], 0)
    assert "Ghoul is fed." in zoo.do("click Ghoul").text
    assert zoo.context("zoo").party.count("Bone") == 1


@pytest.mark.parametrize(
    "kind",
    [CardKind("A/B"), CardKind("a", [Field("name", "Name")]), CardKind("a", [Field("hp", "HP", low=1, example="0")])],
)
def test_an_unfit_kind_is_refused_at_load(kind):
    with pytest.raises(Refusal):
        LoadedExpansion(Expansion(name="zoo", title="Zoo", api=1, cards=[kind]))


@pytest.mark.parametrize("game", games()[1:], ids=lambda game: game.name)
def test_each_game_names_cards_and_gives_an_example_for_every_field(game):
    with Playtest() as table:
        cards = table.context(game.name).cards
        assert [name for kind in game.declared.cards for name in cards.names(kind)]
    assert all(field.example and len(field.label) <= 45 for kind in game.declared.cards for field in kind.fields)


def test_a_choice_is_found_with_a_phones_curly_apostrophe():
    assert read_field(Field("lair", "Lair", choices=("Rat's Nest",)), "rat’s nest") == "Rat's Nest"
