import pytest

from rollkeep.testing import Playtest
from tests.games.shurax.combat import costs, skirmish
from tests.games.shurax.pyramid.descent import Delvers


@pytest.mark.parametrize("seed", range(2))
def test_battle_plans_take_a_fight_down_to_one_wait_and_then_to_none(seed):
    by_rounds, planning, planned = (cost for _, _, cost in costs.measure(seed))
    assert (by_rounds.waits, by_rounds.taps.total()) == (4, 12)
    assert (planning.waits, max(planning.taps.values())) == (1, 2)
    assert (planned.waits, planned.taps.total()) == (0, 0)


def test_every_die_of_a_planned_fight_is_in_its_one_event():
    with Playtest(skirmish, seed=0) as table:
        costs.fight(costs.set_up(table, 0), "Battle plan")
        table.do("/hero heal everyone:true vital:both")
        dice = " ".join(f"d6={face} d10=9 d10=5 d10=2" for face in (1, 2, 3, 5))
        report = table.do("/skirmish foes:Sand Cat", dice=dice)
        logged = table.do(f"/log event:{report.event}").text
    rounds = [line for line in logged.splitlines() if "Sand Cat rolls" in line]
    assert [line.partition("Sand Cat rolls ")[2][0] for line in rounds] == ["1", "2", "3", "5"]
    assert all("(target dice: Kira 9, Tam 5, Oro 2)" in line for line in rounds)
    assert len(report.text) < 1_000


def test_an_empty_library_is_filled_by_taps_and_forms():
    with Playtest(skirmish, seed=0) as table:
        group = costs.set_up(table, 0)
        gold = group.ctx.party["gold"]
        table.do("/skirmish foes:?")
        group.play(until=lambda group: not group.ctx.in_fight)
        assert (group.ctx.fight.outcome, group.ctx.party["gold"]) == ("won", gold + 4)
        assert {"combat.card", "combat.figures", "combat.declare"} <= set(group.costs[1].steps)


def test_fleeing_from_a_boss_on_the_map_makes_the_party_wander():
    with Playtest(skirmish, seed=0) as table:
        group = costs.set_up(table, 0)
        board = group.ctx.map("shurax")
        table.do("/shurax boss face name:Idryil")
        table.do("/fight end outcome:fled")
        table.agree("bo")
        assert board.distance(board.tokens["Party"].at, group.ctx.map("shurax").tokens["Party"].at) == 1


def test_fleeing_from_idryil_in_the_pyramid_costs_what_fleeing_does_there():
    with Playtest(skirmish, seed=0) as table:
        group = Delvers(table).hold_map("E E E E").at_the_first_turn()
        group.members = ("ann", "bo")
        group.play(until=lambda group: (route := group.ctx.state.pyramid.route) and route.reached == 2)
        table.do("as ann")
        table.do("/hero heal everyone:true vital:both")
        position = group.ctx.state.pyramid.route.position
        table.do("/shurax boss face name:Idryil")
        table.do("click Fled")
        assert group.ctx.state.pyramid.route.position == position - 1
        assert [(hero["health"], hero["energy"]) for hero in group.ctx.party.heroes] == [(57, 27)] * 2


def test_a_favored_opponent_that_was_given_at_set_up_stops_no_plan():
    with Playtest(skirmish, seed=0) as table:
        group = costs.Fighters(table, "shurax", members=("ann",))
        group.fill = lambda _, box: {"favored": "Beast", "trait": ""}.get(box.name, box.sample)
        group.start().play(until=lambda group: group.panel()["round"] == 1)
        table.do("/card name:Rat type:Beast health:7 actions:always Nip: 1 health")
        table.do("/hero plan action:attack stop_at:0")
        assert "The party beats Rat in 1 round." in table.do("/skirmish foes:Rat", dice="d6=3").text


@pytest.mark.parametrize("ending", ["Won", "Lost", "Fled", "Bribed"])
def test_one_tap_does_not_end_a_fight_that_the_tracker_holds(ending):
    with Playtest(skirmish, seed=0) as table:
        group = costs.set_up(table, 0)
        gold = group.ctx.party["gold"]
        for line in ("as ann", "/skirmish foes:Sand Cat", "/play"):
            table.do(line)
        assert "with Sand Cat (Health 40/40 · Energy 4/4) still standing" in table.do(f"click {ending}").text
        assert (group.ctx.in_fight, group.ctx.party["gold"]) == (True, gold)
        table.agree("bo")
        assert group.ctx.fight.outcome == ending.lower()


def test_an_effect_that_waited_for_consent_is_applied_though_the_fight_has_ended():
    with Playtest(skirmish, seed=0) as table:
        group = costs.set_up(table, 0)
        health = group.ctx.party.hero("Tam")["health"]
        for line in ("as ann", "/skirmish foes:Sand Cat", "/effect words:Deal 5 damage to Tam", "/fight end"):
            table.do(line)
        table.agree("cy")
        for line in ("as bo", "/play", "click Yes"):
            table.do(line)
        assert group.ctx.party.hero("Tam")["health"] == health - 5


@pytest.fixture
def fighting():
    with Playtest(skirmish, seed=0) as table:
        costs.set_up(table, 0)
        table.do("as ann")
        yield table


def rows(table):
    """Who is awaited on each row of a round's buttons."""
    asked = [each for each in table.context("shurax")._tx.questions if each.then == "combat.declare" and each.waits]
    return {each.id: len(each.owners) for each in asked}


def test_heroes_with_the_same_options_share_one_row_that_stays_until_the_last_has_tapped(fighting):
    assert fighting.do("/skirmish foes:Sand Cat").choices.count("Attack") == 1
    (row,) = rows(fighting)
    fighting.do("as cy")
    assert "Oro declares Defend." in fighting.do("click Defend").text
    assert rows(fighting) == {row: 2}


def test_a_hero_with_other_options_has_a_row_of_their_own(fighting):
    fighting.do("/party give item:Enhanced Potion hero:Kira")
    assert fighting.do("/skirmish foes:Sand Cat").choices.count("Use an item") == 1
    assert sorted(rows(fighting).values()) == [1, 2]


def test_each_hero_pays_their_own_cost_on_a_shared_button_and_no_form_is_closed_by_anothers(fighting):
    fighting.do("/skirmish foes:Sand Cat")
    for line in ("click First Mastery", "as bo", "click First Mastery", "click Enter First Mastery"):
        fighting.do(line)
    assert "Tam declares First Mastery (1 Energy)." in fighting.do("submit cost:1 words:2 health").text
    for line in ("as ann", "/play", "click Enter First Mastery", "submit cost:2 words:3 health", "as cy", "/play"):
        fighting.do(line)
    assert fighting.do("click Attack").choices.count("First Mastery") == 1
    assert [hero["energy"] for hero in fighting.context("shurax").party.heroes] == [4, 5, 6]


def test_a_standing_order_answers_the_shared_row(fighting):
    for line in ("/skirmish foes:Sand Cat", "click Attack", "/orders set answer:Attack", "as bo", "/play"):
        fighting.do(line)
    for line in ("click Defend", "as cy", "/play", "click Defend"):
        fighting.do(line)
    assert fighting.context("shurax").state.combat.battle.round.declared == {"Kira": "attack"}
