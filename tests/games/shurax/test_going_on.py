"""A game of months: players go missing in fights, Chambers and One vs. All, and mistakes are mended."""

import pytest

from rollkeep.testing import Playtest
from rollkeep_plugins.shurax.rules.ravager.cards import held
from tests.games.shurax.combat import costs, skirmish
from tests.games.shurax.pyramid.descent import Delvers, has_come_out
from tests.games.shurax.ravager.one_vs_all import OneVsAll, is_ravagers_phase
from tests.games.shurax.ravager.test_one_vs_all import attack, begun

LEAVE = "/campaign leave"
WAYS = ["Pass for", "Take over from", "Play on without"]


@pytest.fixture
def table():
    with Playtest(skirmish, seed=1) as playtest:
        yield playtest


def do(table, *lines):
    return [table.do(line) for line in lines][-1]


def ways(table, member):
    offered = do(table, f"as {member}", "/play").choices
    return [way for way in WAYS if any(label.startswith(way) for label in offered)]


def go_on(group, way, leaver):
    """One member goes missing, and the group is left with those who play on."""
    table, group.members = group.table, tuple(member for member in group.members if member != leaver)
    do(table, f"as {leaver}", "/turn away" if way == "Pass for" else LEAVE)
    if way == "Take over from":
        group.members += ("dee",)
    reply = do(table, f"as {group.members[-1]}", "/play", f"click {way} {leaver}")
    return table.agree(group.members[0]) if "proposal" in reply.data else reply


def give_up(group):
    """The ending that the party can always reach, by the word of those who are left."""
    group.until_asked("overland.move")
    do(group.table, "click The party", "click End the game", "click Give up")
    group.pick = lambda choice, labels: ["Yes"]
    return group.play()["ended"]


def delvers(table, layout):
    return Delvers(table).hold_map(layout).start()


@pytest.mark.parametrize("way", WAYS)
def test_a_fight_and_the_game_go_on_without_a_player(table, way):
    group = delvers(table, "E E")
    group.until_asked("overland.move")
    do(table, costs.CARD, "/skirmish foes:Sand Cat")
    go_on(group, way, "cy")
    group.play(until=lambda group: not group.ctx.in_fight)
    assert (group.ctx.fight.outcome, len(group.ctx.party.heroes)) == ("won", 2 if way == "Play on without" else 3)
    assert group.saw("For cy, who is absent: Defend") == (way == "Pass for")
    if way == "Pass for":  # Nobody gives a game up for an absent player.
        do(table, "as cy", "/turn away back:true")
        group.members += ("cy",)
    assert give_up(group)


def test_an_absent_hero_who_fights_alone_attacks(table):
    group = costs.set_up(table, 0)
    do(table, "/card name:Rat health:9 actions:always Stare: block 0", "/skirmish foes:Rat heroes:Oro")
    go_on(group, "Pass for", "cy")
    assert group.ctx.fight.outcome == "won"


def test_an_unknown_favored_opponent_does_not_hold_up_a_hero_who_defends(table):
    group = costs.set_up(table, 0)
    do(table, "/card name:Rat type:Beast health:90 actions:always Nip: 1 health", "/skirmish foes:Rat")
    go_on(group, "Pass for", "cy")
    assert group.panel()["waiting_on"] == ["ann", "bo"]


def test_a_hero_leaves_between_the_opponents_dice_and_the_resolution(table):
    group = costs.set_up(table, 0)
    do(table, "/card name:Rat health:9 actions:always Nip: 1 health, group", "/skirmish foes:Rat, Sand Cat")
    group.play(until=lambda group: group.ctx.state.combat.battle.round.phase == "resolution")
    do(table, "as cy", "/party give item:Living Rope hero:Oro")
    assert "The party loses Oro, and keeps what they carried." in go_on(group, "Play on without", "cy").text
    group.play(until=lambda group: group.ctx.fight.round == 2)
    assert (group.ctx.party.count("Living Rope"), group.panel()["waiting_on"]) == (1, ["ann", "bo"])


@pytest.mark.parametrize("way", WAYS)
def test_a_descent_goes_on_without_a_player(table, way):
    group = delvers(table, "T G10 V Hn")
    group.until_asked("pyramid.search_temple")
    go_on(group, way, "cy")
    group.play(until=has_come_out)
    assert has_come_out(group)
    assert "cy" not in group.panel()["waiting_on"]


def test_a_game_on_the_table_goes_on_without_one_who_joined_late_and_made_no_hero(table):
    group = Delvers(table, ("ann", "bo"), likes=["Begin, with the board on our table"]).start()
    group.play(until=lambda group: group.panel()["round"] == 1)
    do(table, "as cy", "/play", "click Join", LEAVE)
    assert (ways(table, "ann"), group.panel()["waiting_on"]) == ([], ["ann", "bo"])
    assert "Enter my hero" in do(table, "as cy", "/play", "click Join").choices


def test_the_last_heroes_and_the_ravager_are_never_retired(table):
    group = Delvers(table, ("ann", "rae"))
    group.next_choice = lambda choices: Delvers.next_choice(
        group, [choice for choice in choices if choice.slot == "ravager" and group.member == "rae"] or choices
    )
    group.start().until_asked("overland.move")
    do(table, "as ann", LEAVE)
    assert "Play on without" not in ways(table, "rae")
    do(table, "as ann", "/play", "click Join", "as rae", LEAVE)
    assert ways(table, "ann") == ["Take over from"]


def test_the_heroes_play_together_if_the_ravager_leaves_before_it_is_set_up(table):
    group = OneVsAll(table).start()
    group.until_asked("setup.ravager")
    go_on(group, "Play on without", "rae")
    assert give_up(group)


@pytest.mark.parametrize("step", ["ravager.react", "ravager.move", "ravager.use_abilities"])
def test_a_newcomer_takes_the_ravager_over_and_plays_to_the_end(table, tmp_path, step):
    group = begun(table, tmp_path, answers={"attack": 99, "health": 200})
    if step == "ravager.use_abilities":
        attack(group)
    group.play(until=is_ravagers_phase) if step == "ravager.move" else group.until_asked(step)
    hand = held(group.ctx)
    go_on(group, "Take over from", "rae")
    assert (held(group.ctx), group.panel()["waiting_on"]) == (hand, ["dee"])
    assert hand[0] in do(table, "as dee", "/ravager hand").text
    table.do("as rae")
    assert not table.send("/ravager hand").ok
    if step != "ravager.use_abilities":
        group.until_asked("overland.move")
        attack(group)
    assert group.play()["ended"]
    assert group.ctx.state.ravager.outcome == "killed"


def test_a_hero_needs_a_third_players_word_to_take_the_ravager_but_not_another_hero(table, tmp_path):
    group = begun(table, tmp_path)
    group.until_asked("ravager.react")
    assert "proposal" in do(table, "as rae", LEAVE, "as ann", "/play", "click Take over from rae").data
    assert "proposal" not in do(table, "as rae", "/play", "click Join", "as bo", LEAVE, "as ann", "/play").data
    assert "ann takes over" in table.do("click Take over from bo").text


def test_an_absent_ravager_is_passed_for_with_a_full_hand_and_in_the_end_battle(table, tmp_path):
    group = begun(table, tmp_path, answers={"attack": 99, "health": 200})
    group.until_asked("ravager.react")
    table.do("/ravager draw count:10")
    go_on(group, "Pass for", "rae")
    group.play(until=lambda group: group.ctx.state.turn == 3)
    assert (len(held(group.ctx)), group.saw("rae> ['Gain")) == (10, False)
    attack(group)
    assert group.play()["ended"]
    assert group.saw("For rae, who is absent: First three, then the rest, by turns")


def test_the_group_goes_back_to_a_chamber(table):
    group = delvers(table, "E E E E E")
    group.play(until=lambda group: (route := group.ctx.state.pyramid.route) and route.reached == 3)
    label = next(label for label in do(table, "as ann", "/play", "click Go back").choices if "Chamber 2" in label)
    table.do(f"click {label}")
    table.agree("bo")
    assert group.ctx.state.pyramid.route.position == 2
    group.play(until=has_come_out)
    assert has_come_out(group)


def test_the_ravager_goes_back_to_the_start_of_its_phase(table, tmp_path):
    group = begun(table, tmp_path)
    group.play(until=is_ravagers_phase)
    before = group.ctx.state.ravager.rp
    do(table, "as rae", "/play", "click Gain 1 RP", "click End phase", "/play", "click Go back")
    table.do("click Game Turn 1, Villain phase")
    table.agree("ann")
    assert (group.ctx.state.ravager.rp, group.ctx.state.ravager.phase.action) == (before, None)


def test_a_number_a_card_and_a_piece_are_fixed(table, tmp_path):
    group = begun(table, tmp_path)
    group.play(until=is_ravagers_phase)
    hand = held(group.ctx)
    for taps in (
        ["click A number", "click Ravager", "click Might: 1", "submit value:4"],
        ["click A card", "click rae's hand", f"click {hand[0]}", "submit value:The discards"],
        ["click A piece", "click Party: M13", "submit value:M12"],
    ):
        assert "proposal" in do(table, "as rae", "/fix", *taps).data
        table.agree("ann")
    ctx = group.ctx
    assert (ctx.state.ravager.might, held(ctx), ctx.map("shurax").tokens["Party"].at) == (4, hand[1:], "M12")
    group.play(until=lambda group: group.ctx.state.turn == 2)


def test_the_keeper_is_asked_for_an_opponents_card(table):
    group = costs.set_up(table, 0)
    do(table, "as bo", "/skirmish foes:Scarabs!")
    assert group.panel()["waiting_on"] == ["ann"]
    assert "Enter Scarabs!" in do(table, "as cy", "/play").choices


def test_the_ravager_names_a_numbered_card_in_secret(table):
    group = OneVsAll(table).start()
    group.until_asked("ravager.react")
    card = held(group.ctx)[0]
    named = do(table, "/ravager hand", "click Name a card", f"click {card}", "submit to:Hot Breath")
    assert (named.public, "Hot Breath" in held(group.ctx), card in held(group.ctx)) == ("", True, False)
    assert "Hot Breath" not in do(table, "as ann", "/play").text + table.do("/log").text
