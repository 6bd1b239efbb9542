"""A long game: people leave, mistakes are found late, and one person has the box."""

import pytest

from rollkeep.testing import Playtest
from rollkeep_plugins import thunderstone
from rollkeep_plugins.thunderstone.rules import dungeon
from tests.games.thunderstone.costs import Players
from tests.games.thunderstone.test_turns import begin, do, end_early

OGRES = "Humanoid • Ogre"
POINTS_OF_A_TURN = {"before it": [], "in the village": ["click Village"], "in the dungeon": ["click Dungeon"]}


@pytest.fixture
def table():
    with Playtest(thunderstone) as table:
        yield table


@pytest.fixture
def send_sheet(table, tmp_path):
    def send(*rows):
        (tmp_path / "sheet.csv").write_text("\n".join(rows), encoding="utf-8")
        return table.do(f"/cards import game:thunderstone file:{tmp_path / 'sheet.csv'}")

    return send


def awaited(table):
    return table.do("/play").data["waiting_on"]


def state(table):
    return table.context("thunderstone").state


def ann_leaves(table, who, way):
    return do(table, "as ann", "/campaign leave", f"as {who}", "/play", f"click {way} ann")


def begin_a_short_game(table, **options):
    table.do("/campaign set name:thunderstone.bearer_depth value:100")
    begin(table, "6x Disowned", hall=["Darkling", "Desmodic", "Goron Singlemind"], **options)


def finish(table, *members):
    assert Players(table, "thunderstone", members).play()["ended"]
    return table.do("/play").text


def open_gorons_den(table):
    do(table, "as ann", "/thunderstone setup scenario:Goron's Den decks:true", "click Open the dungeon", "click 1")
    table.do("click Enter the Darkness")


@pytest.mark.parametrize("taps", POINTS_OF_A_TURN.values(), ids=POINTS_OF_A_TURN)
def test_the_others_pass_for_a_leaver_to_the_end(table, taps):
    begin_a_short_game(table)
    do(table, "/play", *taps, "/campaign leave", "as bo")
    for _ in range(2):
        assert awaited(table) == ["ann"]
        do(table, "click Pass for ann", "/play", "click Dungeon", "/thunderstone fight rank:1 result:won")
        ended = do(table, "/play", "click End turn")
    assert "2) ann: 6 VP" in ended.text


@pytest.mark.parametrize("has_cards", [True, False])
@pytest.mark.parametrize("taps", POINTS_OF_A_TURN.values(), ids=POINTS_OF_A_TURN)
class TestWhenThePlayerOnTurnLeaves:
    def test_a_newcomer_takes_over(self, table, taps, has_cards):
        begin_a_short_game(table, cards=has_cards)
        do(table, "/play", *taps)
        ann_leaves(table, "dee", "Take over from")
        assert awaited(table) == ["dee"]
        assert "dee" in finish(table, "dee", "bo")
        assert len(state(table).scores) == 2

    def test_the_others_play_on_without_them(self, table, taps, has_cards):
        begin_a_short_game(table, cards=has_cards)
        do(table, "/play", *taps)
        ann_leaves(table, "bo", "Play on without")
        assert awaited(table) == ["bo"]
        assert "ann" not in table.do("click Pass").text
        assert "bo wins" in finish(table, "bo")
        assert len(state(table).scores) == 1


@pytest.mark.parametrize(("who", "way"), [("bo", "Play on without"), ("dee", "Take over from")])
def test_the_set_up_goes_on_without_whoever_began_it(table, who, way):
    do(table, "as ann", "/start game:thunderstone", "as bo", "click Join", "as ann", "click Begin")
    ann_leaves(table, who, way)
    do(table, "/play", "click Open the dungeon", "click 1", "click Enter the Darkness")
    table.do("submit darkness:1 penalty:1", dice="d2=1" if who == "dee" else "")
    assert len(state(table).order) == len({who, "bo"})
    assert "has left" not in table.do("/play").text


@pytest.mark.parametrize(("who", "way"), [("bo", "Play on without"), ("dee", "Take over from")])
def test_the_count_goes_on_without_a_leaver(table, who, way):
    begin(table, "6x Torch", cards=False)
    end_early(table)
    do(table, "as ann", "/play", "click Enter Torch", "submit vp:1", "click Yes")
    ann_leaves(table, who, way)
    finish(table, who, "bo")
    assert len(state(table).scores) == len({who, "bo"})


def test_a_retired_player_who_joins_again_has_their_deck_and_their_turns(table):
    begin(table)
    ann_leaves(table, "bo", "Play on without")
    do(table, "as ann", "/play", "click Join", "as bo", "/play", "click Pass", "as ann")
    assert "8 gold" in do(table, "/play", "click Village").text


def test_whoever_takes_a_seat_at_a_real_table_gets_turns(table):
    do(table, "as ann", "/thunderstone setup", "as bo", "/campaign join", "as ann", "/thunderstone open ranks:3")
    table.do("/thunderstone fight rank:1 result:won")
    ann_leaves(table, "dee", "Take over from")
    do(table, "as bo", "/turn done")
    assert awaited(table) == ["dee"]


def test_a_game_at_a_real_table_is_ranked_once_everyone_has_given_their_points(table):
    do(table, "as ann", "/thunderstone setup", "as bo", "/campaign join", "as ann", "/thunderstone open ranks:3")
    assert end_early(table).data["over"]
    assert "wins" not in do(table, "as ann", "/play", "click Enter my points", "submit points:12").text
    assert "bo wins with 15 VP" in do(table, "as bo", "/play", "click Enter my points", "submit points:15").text
    assert "Enter my points" not in table.do("/play").choices


def test_a_turn_is_taken_back(table):
    begin(table)
    do(table, "click Village", "click Buy Disowned (5 gold)", "click End turn", "as bo", "/play", "click Pass")
    turns = do(table, "as ann", "/play", "click Go back").choices
    table.do(f"click {next(label for label in turns if 'Round 1, ann' in label)}")
    table.agree("bo")
    assert state(table).turns_taken == 0
    assert "You own 6 cards" in do(table, "as ann", "/thunderstone decks").text


def test_a_number_and_a_card_are_fixed(table):
    begin(table)
    do(table, "click Village", "click Buy Disowned (5 gold)")
    do(table, "/fix", "click A number", "click Turn", "click Buys: 0", "submit value:1")
    table.agree("bo")
    assert "1 purchase left" in do(table, "as ann", "/play").text
    do(table, "/fix", "click A card", "click Village", "click ann's discards: Disowned", "submit value:The supply")
    table.agree("bo")
    assert "Disowned ×6" in do(table, "as ann", "/play").text


@pytest.mark.parametrize("typed", [True, False])
def test_a_rival_needs_consent_to_replace_the_set_up(table, typed):
    do(table, "as ann", "/thunderstone setup" if typed else "/start game:thunderstone", "as bo", "/play", "click Join")
    do(table, "as ann", "/play", *["click Begin"] * (not typed))
    before = state(table).setup
    assert "proposal" in do(table, "as bo", "/thunderstone setup scenario:Ichor Pit").data
    assert state(table).setup == before
    table.agree("ann")
    assert state(table).setup.scenario == "Ichor Pit"


def test_the_keeper_is_asked_for_a_card_and_is_told_only_once_that_it_is_once(table):
    begin(table, "6x Torch", cards=False)
    first = do(table, "click Pass", "as bo", "/play", "click Village")
    assert "asked only once" in first.text
    assert awaited(table) == ["ann"]
    do(table, "as ann", "/play", "click Enter Torch", "submit gold:1 attack:0", "as bo", "/play")
    again = table.do("click Buy Torch (? gold)")
    assert "What does Torch say? This server has only some" in again.text
    assert "only once" not in again.text


def test_the_keepers_list_has_all_that_play_asks(table):
    assert "Regular" in do(table, "as ann", "/start game:thunderstone", "/campaign keeper").text
    do(table, "/play", "click Begin")
    while forms := [label for label in table.do("/campaign keeper").choices if label.startswith("Enter")]:
        table.do(f"click {forms[0]}")
        table.do("submit " + " ".join(f"{box.name}:{box.sample}" for box in table._session._dialog.fields))
    table.do("/campaign set name:thunderstone.bearer_depth value:100")
    table.do("/campaign set name:thunderstone.after_loss value:bottom")
    group = Players(table, "thunderstone", ("ann",))
    assert group.play()["ended"]
    assert sum(cost.forms for number, cost in group.costs.items() if number) == 0


@pytest.mark.parametrize(
    ("kind", "printed", "known"),
    [("monster", "Mowtil, Djinni Lich", "Mowtil Djinni Lich"), ("hero", "Disowned Bloodrager", "Disowned II")],
)
def test_an_import_offers_to_match_the_books_other_names(table, send_sheet, kind, printed, known):
    assert f"never use “{printed}”" in send_sheet("kind,name,vp", f'{kind},"{printed}",7').text
    assert known in table.do(f"click Match {printed}").choices[:3]
    table.do(f"click {known}")
    assert [card.fields for card in table.context("thunderstone").cards.called(known)] == [{"vp": 7}]


def test_a_placeholder_is_named_in_the_hall_and_stays_a_monster(table):
    open_gorons_den(table)
    table.do("submit darkness:1 penalty:1", draws=[*["Regular"] * 6, f"{OGRES} 4"])
    do(table, "click Name a card", f"click {OGRES} 4", "submit to:Ettin", "/play", "click Dungeon")
    do(table, "click Enter Regular", "submit attack:1 strength:3", "click Size up Ettin, rank 1", "click Enter Ettin")
    assert "Beat Ettin, rank 1" in table.do("submit health:5 xp:1 vp:1").choices


@pytest.mark.parametrize("is_dealt", [False, True])
def test_the_librarys_cards_of_a_group_take_the_placeholders_places(table, send_sheet, is_dealt):
    sheet = ["kind,name,group,copies", "monster,Ettin,Humanoid Ogre,3", "monster,Brute,humanoid • ogre,"]
    if not is_dealt:
        assert "never use" not in send_sheet(*sheet).text
    open_gorons_den(table)
    table.do("submit darkness:1 penalty:1")
    if is_dealt:
        send_sheet(*sheet)
        table.do("click Replace the placeholders")
    deck = dungeon.deck(table.context("thunderstone"))
    cards = [card for place in deck.places() for card in deck.cards(place)]
    assert (cards.count("Ettin"), cards.count("Brute"), sum(card.startswith(OGRES) for card in cards)) == (3, 1, 6)
    assert state(table).kinds["Ettin"] == "monster"
