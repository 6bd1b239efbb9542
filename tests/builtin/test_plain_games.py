"""A plain game by taps: sheets with no hero, named piles, and the buttons of /play."""

import pytest

from rollkeep.data_expansions import Plugin, build
from rollkeep.testing import Playtest

CARDS = "name,cost,text\nCopper,0,Gain 1 Coin.\nMill,2 Coins,Gain 2 Fame.\nTower,3,Sing a song.\nKeep,9 Coins,\n"
BEGIN = ["as gina", "/campaign start", "/start game:plain", "as ann", "click Join", "as bo", "click Join", "as gina"]


def do(game, *lines):
    return [game.do(line) for line in lines][-1]


def counters(game):
    return {hero["name"]: hero["counters"] for hero in game.do("/party show").data["heroes"]}


@pytest.fixture
def plain(game, write):
    do(game, *BEGIN, "click Begin, taking turns", "/party set name:coins value:3", "click Give each player their own")
    do(game, "/party set name:fame value:0 each:true", f"/cards import game:plain file:{write('cards.csv', CARDS)}")
    return game


@pytest.fixture
def town(plain):
    do(plain, "/deck create name:town each:5x Copper supply:4x Mill, Tower, Keep", "/deck deal count:3", "as ann")
    return plain


def test_a_card_is_bought_paid_for_built_and_played_by_taps(town):
    do(town, "/deck pile name:built each:true", "/play", "click Buy a card")
    assert town.do("click Coins").choices == ["Mill (2 Coins)", "Tower (3 Coins)", "Back"]
    do(town, "click Mill (2 Coins)", "click Play it to my built")
    assert counters(town) == {"ann": {"coins": 1, "fame": 2}, "bo": {"coins": 3, "fame": 0}}
    panel = do(town, "as bo", "/play").text
    assert "Coins 1 · Fame 2\n3 cards in hand · 2 to draw · 0 discarded · Built: Mill" in panel
    assert "Supply: Mill ×3" in panel
    assert "Mill (2 Coins)" in town.do("click Buy a card").choices, "The currency is asked for once."
    do(town, "as ann", "/play")
    assert "You cannot pay for any card: Mill costs 2 Coins" in town.send("click Buy a card").text


def test_each_card_of_a_hand_takes_one_tap_and_no_other_panel_goes_stale(town):
    theirs = [each.id for each in town.open_choices() if each.owners == ["bo"]]
    do(town, "/play", "click Play Copper", "click Play Copper")
    assert "Play Copper" not in town.do("click Play Copper").choices
    assert counters(town)["ann"]["coins"] == 6
    assert theirs == [each.id for each in town.open_choices() if each.owners == ["bo"]]
    assert "discards 3 cards and draws 3" in town.do("click New hand").text
    assert "Waiting for @bo" in town.do("click End my turn").public


def test_a_picker_that_another_player_alters_stays_out_of_the_channel(town):
    do(town, "/play", "click Buy a card", "click Coins", "as bo")
    assert "Which card" not in town.do("/deck gain card:Tower").text


def test_a_hand_shows_to_the_others_as_a_count(plain):
    do(plain, "/deck create name:wares cards:Tower")
    do(plain, "/deck deal count:1 player:ann", "as ann", "/play", "click Move a card")
    for member in ("bo", "gina"):
        plain.do(f"as {member}")
        for line in ("/play", "/pending", "/campaign status"):
            shown = plain.do(line)
            assert not {"Tower (hand)", "Play Tower"} & {*shown.choices}
            assert not any(words in shown.text for words in ("Sing", "secret question"))
        assert "ann\nCoins 3 · Fame 0\n1 card in hand" in shown.text


def test_a_card_that_is_reworded_in_play_stays_so(plain):
    do(plain, "/deck create name:wares cards:2x Tower", "/deck deal count:2 player:ann", "as ann", "/play")
    do(plain, "click Play Tower", "click Reword", "submit words:Gain 1 Fame.", "click Play Tower")
    assert counters(plain)["ann"]["fame"] == 2


def test_a_market_is_refilled_and_a_shared_deck_has_piles_for_each_player(plain):
    do(
        plain,
        "/deck create name:wares cards:4x Mill",
        "/deck pile name:Market",
        "/deck move to:market count:2",
        "/deck pile name:yard each:on",
    )
    bought = do(plain, "as ann", "/play", "click Buy a card", "click Mill (2 Coins)", "click Play it to my yard")
    assert "New in the market: Mill" in bought.text
    assert plain.do("/deck show").data["places"] == {"market": ["Mill", "Mill"], "ann's yard": ["Mill"]}
    assert "still cards" in plain.send("/deck pile name:yard remove:true").text
    assert "already means something" in plain.send("/deck pile name:hand").text
    plain.do("as bo")
    assert not plain.send("/deck discard card:Mill source:yard").ok
    do(plain, "as ann", "/deck discard card:Mill source:yard", "/deck pile name:yard remove:true")


def test_tokens_move_and_tables_roll_by_taps(plain, write):
    road = write("road.csv", "d2,Find,Effect\n1-2,A purse,Gain 2 Coins.\n")
    do(plain, f"/table import file:{road}", "/map new grid:square width:3 height:3", "/map place name:Ann at:A1")
    assert do(plain, "as ann", "/play", "click Move Ann", "click B1 →").data["tokens"] == {"Ann": "B1"}
    do(plain, "click Roll on road", "click Apply", "/effect Move 1 space", "click C1")
    assert plain.do("/map show").data["tokens"] == {"Ann": "C1"}
    assert counters(plain)["ann"]["coins"] == 5
    do(plain, "as gina", "/map place name:Ogre at:A3", "/play", "click Move a token", "click Ogre")
    assert plain.do("click B3 →").data["tokens"] == {"Ann": "C1", "Ogre": "B3"}


def test_the_buttons_work_with_the_toolkits_off(town):
    do(town, "/map new grid:square width:3 height:3", "/map place name:ann at:A1", "as host admin")
    do(town, *(f"/expansions disable name:{toolkit}" for toolkit in ("decks", "maps", "cards")), "as ann")
    assert "toolkit is off" in town.send("/deck draw").text
    do(town, "/play", "click Play Copper", "click Buy a card", "click Coins", "click Mill (2 Coins)")
    do(town, "click Draw from town", "click Move a card", "click Copper (hand)", "click To the discards")
    assert do(town, "click New hand", "click Move ann", "click B1 →").data["tokens"] == {"ann": "B1"}
    assert counters(town)["ann"]["coins"] == 2


def expansion(manifest):
    files = {"expansion.yaml": manifest, "road.csv": "d2,Find,Effect\n1-2,A purse,Gain 2 Coins.\n", "cards.csv": CARDS}
    files = {name: text.encode() for name, text in files.items() if name != "cards.csv" or name in manifest}
    return Playtest(Plugin(build(files)), seed=1)


def test_an_expansion_of_tables_has_all_that_a_plain_game_has():
    with expansion("name: keep") as game:
        do(game, "as ann", "/start game:keep", "click Begin, taking turns", "/party set name:coins value:1 each:true")
        do(game, "/play", "click Roll on road", "click Apply", "/effect +4 Coins until end of turn")
        assert counters(game) == {"ann": {"coins": 7}}
        do(game, "/play", "click End my turn")
        assert counters(game) == {"ann": {"coins": 3}}


def test_an_expansion_with_no_turns_has_its_pieces_and_commands_on_the_panel():
    manifest = """
        name: keep
        counters: {each: {Coins: 9}}
        decks: {wares: {cards: cards.csv, market: 3, currency: Coins}}
        maps: {vale: {grid: square 3x3, start: A1}}
        commands: {work: {help: Work., effect: Gain 1 Coin.}}
    """
    with expansion(manifest) as game:
        do(game, "as ann", "/start game:keep", "click Begin, taking turns", "/play", "click Work", "/play")
        offered = game.do("click Buy a card").choices
        assert "New in the market" in game.do(f"click {offered[0]}").text
        assert do(game, "click Move ann", "click B1 →").data["tokens"] == {"ann": "B1"}
        assert do(game, "/map move name:Ann to:C1", "/map place name:ann at:C2").data["tokens"] == {"ann": "C2"}


def test_a_sheet_needs_no_hero_and_can_become_one(plain):
    do(
        plain,
        "/party give item:Rope hero:Ann",
        "as cy",
        "/play",
        "click Join",
        "as ann",
        "/party note text:Hi hero:ann",
    )
    assert counters(plain)["cy"] == {"coins": 3, "fame": 0}
    assert plain.suggest("/party show hero:") == ["ann", "bo", "cy"]
    assert plain.do("/roll bo.coins+coins").data["totals"] == [6]
    assert "That is bo's sheet" in plain.send("/party adjust name:coins by:-1 hero:bo").text
    joined = plain.do("/party join hero:Kira").text
    assert all(kept in joined for kept in ("Coins 3", "Rope", "Hi"))
    assert list(counters(plain)) == ["Kira", "bo", "cy"]


def test_a_sheet_with_no_hero_can_fight(plain):
    do(plain, "/party set name:health value:5 each:true", "/fight start", "/fight add name:Rat health:3")
    assert plain.suggest("/fight hit name:b") == ["bo"]
    assert "bo: Health 5 → 3/5" in plain.do("/fight hit name:Bo by:2").text
    assert "ann" in [each["name"] for each in plain.do("/fight show").data["fighters"]]


def test_erasing_a_player_erases_the_name_of_their_sheet(plain):
    do(plain, "/party give item:Rope hero:ann", "as ann", "/privacy erase", "click Erase my data", "as gina")
    for form in ("json", "csv", "chronicle"):
        (file,) = plain.do(f"/campaign export format:{form}").files.values()
        assert b"ann" not in file.replace(b"channel", b"")
    assert "a former member" in counters(plain)


@pytest.mark.parametrize(
    ("typed", "kept"), [("Fighter", "Fighter"), ("Half-elf bard",) * 2, ('"3rd level"', "3rd level")]
)
def test_a_sheet_takes_text(plain, typed, kept):
    do(plain, "as ann", f"/party set name:Class value:{typed}")
    assert plain.do("/party show").data["heroes"][0]["texts"] == {"class": kept}
    assert f"Class: {kept} · Coins 3" in do(plain, "as bo", "/play").text
    assert kept not in do(plain, "as ann", "/party clear name:class", "/party show").text


@pytest.mark.parametrize(
    "line",
    [
        "/roll 1d6+class",
        "/party adjust name:class by:1",
        "/effect Gain 1 Class",
        "/effect Gain Coins equal to your Class",
    ],
)
def test_text_is_refused_where_a_number_is_needed(plain, line):
    do(plain, "as ann", "/party set name:class value:Fighter")
    assert "Class is “Fighter” for ann. That is text, and this needs a number." in plain.send(line).text
    assert counters(plain)["ann"] == {"coins": 3, "fame": 0}


@pytest.mark.parametrize("options", ["name:coins value:ten", "name:luck value:2d", "name:luck value:coins+luk"])
def test_a_slip_in_a_number_is_not_kept_as_text(plain, options):
    plain.do("as ann")
    assert "must be a whole number" in plain.send(f"/party set {options}").text


def test_a_typed_play_offers_the_cards_text_once_and_only_to_its_player(town):
    assert "Play its text" in town.do("/deck play card:Copper").choices
    assert counters(town)["ann"]["coins"] == 3
    town.do("as bo")
    assert "Only the one who played" in town.send("click Play its text").text
    assert "Gain 1 Coin." in do(town, "as ann", "click Play its text").text
    assert "played already" in town.send("click Play its text").text
    assert counters(town)["ann"]["coins"] == 4


def test_a_bonus_that_is_spent_is_not_taken_back(plain):
    do(plain, "as ann", "/effect words:+2 Coins this turn. Pay 1 Coin.", "/play", "click Apply an effect")
    do(plain, "click End a lasting effect", "click ann: Get +2 Coins until end of turn.")
    assert counters(plain)["ann"]["coins"] == 3


def test_a_choice_is_told_in_a_sentence(plain):
    do(plain, "as gina", "/effect words:Each player gains 1 Coin or 1 Fame", "as ann", "/play")
    assert "ann chooses: Gain 1 Coin." in plain.do("click Gain 1 Coin").public
