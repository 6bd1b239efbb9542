"""A player leaves, or a turn is taken back, and the game goes on by taps."""

import pytest

from rollkeep.testing import Playtest
from rollkeep_plugins import nexus
from rollkeep_plugins.nexus.rules import sides
from tests.games.nexus.players import HEROES, Players
from tests.games.nexus.test_fair_play import LORDS_TURN


class Hasty(Players):
    """The Heroes deal 8 damage a turn and the Blight Lord does nothing, so that a game is short."""

    def pick(self, choice, labels):
        if choice.then == "turn.act" and "End turn" in labels:
            return ["Character action" if self.member in HEROES and "Character action" in labels else "End turn"]
        return ["8"] if choice.slot == "amount" else super().pick(choice, labels)


def do(table, *lines):
    return [table.do(line) for line in lines][-1]


def leave(group, member):
    do(group.table, f"as {member}", "/campaign leave")
    group.members = tuple(other for other in group.members if other != member)
    group._sit(group.members[0])


def finish(group, passing_for=""):
    while not group.play(until=lambda _: passing_for in group.panel()["waiting_on"])["ended"]:
        do(group.table, "/play", f"click Pass for {passing_for}")


@pytest.mark.parametrize("member", ["ann", "lea"])
def test_a_whole_game_is_passed_for_a_player_who_has_left(member):
    with Playtest(nexus, seed=1) as table:
        group = Hasty(table, 2, cards=True)
        group.play(until=lambda group: group.ctx.state.phase == "dungeon")
        leave(group, member)
        finish(group, member)
        assert group.ctx.state.winner == "heroes"


def test_newcomers_take_over_the_blight_lord_in_each_phase():
    with Playtest(nexus, seed=1) as table:
        group, lord = Hasty(table, 1, cards=True), "lea"
        for number, phase in enumerate(("dungeon", "arranging", "fight", "between")):
            group.play(until=lambda group, phase=phase: group.ctx.state.phase == phase)
            held = sides.lord(group.ctx).hand_line
            leave(group, lord)
            assert f"Play on without {lord}" not in table.do("/play").choices
            do(table, f"as lord{number}", "/play", f"click Take over from {lord}")
            assert held in table.do("/nexus hand").text
            lord = f"lord{number}"
            group.members += (lord,)
        assert group.play()["ended"]


def test_a_hero_is_taken_over_in_mid_play_with_the_same_hand():
    with Playtest(nexus, seed=1) as table:
        group = Hasty(table, 1, cards=True)
        group.play(until=lambda group: group.ctx.state.stack)
        held = sides.heroes(group.ctx)[0].hand_line
        leave(group, "ann")
        do(table, "as di", "/play", "click Take over from ann")
        assert held in table.do("/nexus hand").text
        group.members += ("di",)
        assert group.play()["ended"]


@pytest.mark.parametrize("step", ["dungeon.enter", "play.aim", "play.react", "relics.take"])
def test_the_game_is_played_on_without_a_hero(step):
    with Playtest(nexus, seed=1) as table:
        group = Hasty(table, 2, cards=True)
        group.play(until=lambda _: any(each.then == step and "ann" in each.owners for each in table.open_choices()))
        leave(group, "ann")
        assert "Toa has left the party" in do(table, "/play", "click Play on without ann").text
        assert group.play(until=lambda group: "ann" in group.panel()["waiting_on"])["ended"]
        assert [piece.name for piece in group.ctx.state.pieces if piece.kind == "gem"] == ["Gem 1"]


def test_a_retired_heros_reaction_is_cancelled():
    with Playtest(nexus, seed=0) as table:
        do(table, *LORDS_TURN, "/nexus act", "as ann", "/nexus react using:Grit", "/campaign leave", "as lea", "/play")
        assert "Grit is cancelled" in do(table, "click Play on without ann", "/nexus resolve").text


def test_a_retired_heros_card_no_longer_lies_among_the_plays():
    with Playtest(nexus, seed=0) as table:
        do(table, *LORDS_TURN, "/nexus act", "as ann")
        card = sides.heroes(table.context("nexus"))[0].cards[0]
        do(table, f"/nexus react card:{card}", "/campaign leave", "as lea", "/play", "click Play on without ann")
        reaction = table.context("nexus").state.stack[-1]
        assert (reaction.name, reaction.cancelled, reaction.fate) == (card, True, None)


def test_the_last_standing_hero_is_not_retired():
    with Playtest(nexus, seed=0) as table:
        do(table, *LORDS_TURN, "/nexus damage target:Baatar amount:12", "/nexus end", "as ann", "/campaign leave")
        choices = do(table, "as lea", "/play").choices
        assert "Take over from ann" in choices
        assert "Play on without ann" not in choices


def test_before_the_deal_another_player_becomes_the_blight_lord():
    with Playtest(nexus, seed=0) as table:
        do(table, *LORDS_TURN[:6], "as lea", "/campaign leave", "as bo", "/play", "click Play on without lea")
        do(table, "/play", "click The Blight Lord", "submit name:Old Mould")
        assert "1 Hero against the Blight Lord" in table.do("click Deal").text


def test_a_blight_lord_who_leaves_the_lobby_frees_that_side():
    with Playtest(nexus, seed=0) as table:
        leave(Players(table, 1, cards=True), "lea")
        do(table, "as cy", "/play", "click Join", "click The Blight Lord")
        assert "cy plays Old Mould as the Blight Lord" in table.do("click Old Mould").text


def test_on_the_table_an_absent_players_play_resolves_and_their_discards_are_random():
    with Playtest(nexus, seed=0) as table:
        do(table, *LORDS_TURN, "/nexus end", "as ann", "/nexus draw count:5", "/nexus act", "/campaign leave")
        do(table, "as lea", "/play", "click Pass", "as bo", "/play", "click Pass")
        for expected in ("Toa's character card action resolves", "Toa ends the turn", "Toa discards Toa card"):
            assert expected in do(table, "/play", "click Pass for ann").text
        ctx = table.context("nexus")
        assert (len(sides.heroes(ctx)[0].cards), ctx.state.turn.of) == (6, "Baatar")


def test_a_hero_who_takes_the_blight_lords_seat_needs_the_other_heroes_agreement():
    with Playtest(nexus, seed=0) as table:
        do(table, *LORDS_TURN, "/campaign leave", "as ann", "/play")
        assert "proposal" in table.do("click Take over from lea").data
    with Playtest(nexus, seed=0) as table:
        do(table, *LORDS_TURN, "as bo", "/campaign leave", "as ann", "/play")
        assert "They now play Baatar" in table.do("click Take over from bo").text


def test_go_back_returns_to_the_start_of_a_turn():
    with Playtest(nexus, seed=0) as table:
        do(table, *LORDS_TURN, "/nexus end")
        before = table.context("nexus").state
        do(table, "as ann", "/nexus damage target:Ghoul amount:2", "/nexus end", "as bo", "/nexus end", "/play")
        turns = table.do("click Go back").choices
        do(table, "click " + next(turn for turn in turns if "Round 1 of encounter 1, Toa" in turn))
        table.agree("lea")
        assert table.context("nexus").state == before
