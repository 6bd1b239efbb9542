"""What a group reads in the channel and on its panels, over seeded play."""

import re

import pytest

from rollkeep.model.text import unmarked
from rollkeep.testing import Playtest
from rollkeep_plugins import shurax
from tests.games.group import Group
from tests.games.shurax.costs import Travellers

LONGEST_BUTTON = 38
RIDDLES = re.compile(
    r"\(shurax\.\w+|[!?.]\.(?!\.)|!\?|odds are| chose “|filled in the form|❓ [^:]*: [^.?:]*: |Avoidable no"
)
WEIGHTS = {"Begin, with": 0, "To an unmarked": 6, "Fight an": 3, "Scarabs!": 20, "Attack": 6, "More": 0.3}


class Readers(Group):
    def _answer(self, control, choice):
        assert unmarked(choice.prompt).endswith((".", ".”", "?", "!", ")")), choice.prompt
        assert max(len(unmarked(label)) for label in choice.options.values()) <= LONGEST_BUTTON, choice.options
        return super()._answer(control, choice)


@pytest.mark.parametrize("seed", [0, 1])
def test_play_has_whole_prompts_short_buttons_and_no_riddles(seed):
    with Playtest(shurax, seed=seed) as table:
        group = Readers(table, "shurax", seed=seed, weights=WEIGHTS).start()
        group.play(until=lambda group: len(group.history) > 90)
    assert [reply for reply in group.history if RIDDLES.search(reply)] == []


@pytest.fixture
def table():
    with Playtest(shurax, seed=0) as playtest:
        group = Travellers(playtest, "shurax").start()
        group.play(until=lambda group: group.panel()["round"] == 1)
        playtest.do("as ann")
        yield playtest


def test_a_lobby_shows_who_is_ready_and_no_sheets():
    with Playtest(shurax, seed=0) as table:
        group = Travellers(table, "shurax", ("ann",)).start()
        assert "👥 Ready: ann." in group.history[-1]
        table.do("as bo")
        table.do("/play")
        assert "👥 Ready: ann. Getting ready: bo." in table.do("click Join").public
        answers = []
        for _ in range(3):
            form = next(choice for choice in table.open_choices() if choice.fields)
            answers.append(table.answer_at_random(form, {"name": "Tam"}))
        told = "\n".join(answer.public for answer in answers)
        assert "👥 Ready: ann and bo." in answers[-1].public
        assert ("▸" in told, "noted" in told, "▸ Tam: Health" in answers[1].text) == (False, False, True)
        assert "👥" not in table.do("/log").text


def test_the_panel_keeps_the_other_menus_behind_three_buttons(table):
    offered = table.do("/play").choices
    assert {"Camp", "My hero", "The party", "The map"} <= set(offered)
    assert not {"Correct my sheet", "Apply an effect", "Paint terrain"} & set(offered)


def test_the_shop_offers_only_what_can_be_done(table):
    assert "Sell" not in table.do("/play").choices
    table.do("/shurax bazaar buy item:Rope price:10")
    assert {"Buy an item", "Buy Food", "Gear Upgrade", "Sell"} & set(table.do("/play").choices) == {"Sell"}


def face_phoenix(table, actions):
    for field, value in {"actions": actions, "health": 4, "energy": 2, "reward": "none"}.items():
        table.do(f"/cards set game:shurax kind:boss name:Phoenix field:{field} value:{value}")
    table.do("/shurax boss face name:Phoenix")


def test_a_fight_shows_the_actions_of_its_foe(table):
    face_phoenix(table, "1-3 Peck: 2 health|4-6 Flare: 1 drain")
    assert "Actions of Phoenix\n• 1-3 Peck: 2 health\n• 4-6 Flare: 1 drain" in table.do("/play").text


def test_a_foe_that_falls_with_the_party_is_explained(table):
    face_phoenix(table, "always Flare: 99 health, group")
    for member in ("ann", "bo", "cy"):
        table.do(f"as {member}")
        table.do("/play")
        told = table.do("click Attack").text
    assert "The party falls to Phoenix. Both sides fell at once, which counts as a loss." in told


def test_the_panel_has_my_own_sheet_whole_and_no_other(table):
    table.do("/shurax bazaar buy item:Rope price:1")
    table.do("/hero trait take name:Bold meter:2")
    panel = table.do("/play").text
    assert "Navigate 4 · Explore 4 · Survival 4 · Food Rating 1\nBackpack: Rope\nTrait: Bold" in panel
    assert panel.count("Navigate 4") == 1


def test_the_catch_up_tells_where_the_party_ended_up_and_who_died(table):
    table.do("/play")
    table.do("click Normal: up to 4")
    table.do("click 2 N: M11", dice="d10=9 d10=9 d10=2 " * 3 + "d6=2 d6=1")
    table.do("/hero damage amount:99")
    table.do("as bo")
    told = table.do("/play").text
    assert told.index("The party Wanders NE, to N10.") < told.index("Kira dies.")
    assert "M11" not in told


def test_a_death_outlasts_many_quiet_turns_in_the_catch_up(table):
    table.do("as bo")
    table.do("/hero damage amount:99")
    Travellers(table, "shurax").visit("ann", until=lambda group: group.panel()["round"] == 9)
    table.do("as cy")
    told = table.do("/play").text
    assert ("Tam dies." in told, "Game Turn 2\n" in told, "Game Turn 8\n" in told) == (True, False, True)
