import json

import pytest

from rollkeep.testing import Playtest, play_at_random
from tests.builtin import arena

PARTY = ["as ann", "/party join hero:Kira health:30", "as bo", "/party join hero:Tam health:30"]
GM = ["as gm admin", "/campaign start"]
TYPED = ["/fight next", "/fight hit name:Kira by:1d4", "/fight heal name:Rat 1 by:2", "/fight remove name:Rat 2"]


@pytest.fixture
def table():
    with Playtest(arena, seed=1) as playtest:
        for line in PARTY:
            playtest.do(line)
        yield playtest


def exported(table, kind="json"):
    return b"".join(table.do(f"/campaign export format:{kind}").files.values()).decode()


@pytest.mark.parametrize(
    "adding",
    [
        ["/fight add name:Ogre health:987654321 hidden:true"],
        ["/fight add name:Ogre health:1d1+987654320 hidden:true"],
        ["click Add opponent", "submit name:Ogre health:987654321 hidden:yes"],
    ],
)
def test_hidden_numbers_reach_only_whoever_runs_the_fight(table, adding):
    runner = [table.do(line) for line in [*GM, "/fight start", *adding, "/fight hit name:Ogre by:2", "/undo"]]
    runner.append(table.do("/fight show"))
    assert "Ogre: Health 987654321/987654321" in runner[-1].text
    assert {"name": "Ogre", "health": None}.items() <= runner[-1].data["fighters"][-1].items()
    seen = [f"{answer.public} {answer.data}" for answer in runner]
    seen += [exported(table, kind) for kind in ("json", "csv", "chronicle")]
    table.do("as ann")
    lines = ["/fight hit name:Ogre by:1", "/fight heal name:Ogre by:5", "/fight show", "/campaign status", "/pending"]
    lines += ["/play", "/log", *(f"/log event:{number}" for number in range(1, 9))]
    seen += [f"{answer.text} {answer.data} {answer.choices}" for answer in map(table.do, lines)]
    seen += table.suggest("/fight hit name:")
    table.do("as gm")
    seen += [table.do("/fight end").public, exported(table)]
    assert not [text for text in seen if "9876543" in text.replace(",", "")]


def test_with_no_gm_the_starter_runs_the_fight(table):
    table.do("/fight start")
    assert "Health 41/41" in table.do("/fight add name:Ogre health:41 hidden:true").text
    table.do("as ann")
    assert "41" not in table.do("/fight show").text
    assert "Only whoever runs this fight" in table.send("/fight add name:Imp health:3 hidden:true").text


def test_open_health_is_no_secret(table):
    table.do("/fight start")
    assert not table.do("/fight add name:Ogre health:41").private
    assert json.loads(exported(table))["events"][-1]["text"]["input"]["health"] == "41"


def test_a_game_hears_how_its_fights_end(table):
    assert "Hit Rat 1" in table.do("/arena begin").choices
    ended = table.do("/fight hit name:Rat 1, Rat 2 by:3")
    assert "Cheese: won, with 0 left." in ended.text
    assert ended.choices == ["Endure"]
    assert "Storm: Outlast 3 → 2/3, Threat 1 → 2/1, no longer Rising" in table.do("click Endure").text
    assert "The game runs this fight's rounds" in table.send("/fight next").text
    table.restart()
    table.do("/fight hit name:Storm by:2")
    assert "Calm: won" in table.agree("ann").text
    assert table.context("arena").fight.fighter("Storm").data == {"gusts": 1}


def test_ending_a_games_fight_is_undone_with_all_that_followed(table):
    table.do("/arena begin")
    table.do("/fight end outcome:fled")
    assert "Cheese: fled, with 2 left." in table.agree("ann").text
    table.do("/undo")
    table.agree("ann")
    assert table.context("arena").state.outcomes == []
    assert table.do("/fight show").data["up"] == "Kira"


def test_starting_anew_stops_the_games_fight_and_what_would_follow_it(table):
    for line in ["/start game:arena", "/arena begin", "/fight remove name:Rat 1", "/start game:arena restart:true"]:
        table.do(line)
    table.agree("ann")
    assert table.context("arena").state.outcomes == []
    assert len(table.context("arena").fight.standing("Foes")) == 2


def test_a_games_fight_interrupts_the_groups_own(table):
    for line in ["/fight start", "/fight add name:Ogre health:9", "/arena begin"]:
        table.do(line)
    assert "Ogre" not in table.do("/fight show").text
    for _ in range(2):
        table.do("/fight end")
        table.agree("ann")
    assert "Ogre" in table.do("/fight show").text


@pytest.mark.parametrize("gm", [[], GM])
@pytest.mark.parametrize("seed", range(2))
def test_a_random_game_ends(seed, gm):
    setup = [*PARTY, *gm, "/arena begin"]
    assert play_at_random(arena, seed=seed, setup=setup, typed=TYPED, read_only=["/fight show"]).ended


@pytest.mark.parametrize("order", ["initiative", "sides"])
def test_a_groups_own_fight_at_random(order):
    setup = [*PARTY, *GM, f"/fight start order:{order} initiative:1d20", "/fight add name:Rat health:30 count:5"]
    played = play_at_random(arena, seed=3, setup=setup, typed=TYPED, read_only=["/fight show"], moves=120)
    assert {"fight.turn", "fight.add"} <= played.steps


def test_a_misspelt_opponent_is_offered_only_cards_with_health(game):
    game.do("/cards set game:plain name:Wolf field:hp value:5")
    game.do("/cards set game:plain name:Wool value:Warm.")
    game.do("/fight start")
    assert game.send("/fight add name:Wolv").choices == ["Wolf"]


def test_decimals_break_a_tie(table):
    for line in [*GM, "/fight start", "/fight add name:Rat health:3 count:3 initiative:12"]:
        table.do(line)
    table.do("/fight initiative name:Rat 3 value:12.5")
    assert "(12.25)" in table.do("/fight initiative name:Rat 2 value:12,25").text
    order = [(each["name"], each["initiative"]) for each in table.do("/fight show").data["fighters"]]
    assert order[:3] == [("Rat 3", 12.5), ("Rat 2", 12.25), ("Rat 1", 12)]
