import pytest

from rollkeep.builtin import CORE
from rollkeep.data_expansions import Plugin, build
from rollkeep.engine.loading.catalog import Catalog
from rollkeep.testing import Playtest
from tests.data_expansions.kit import MANIFEST, SEAMS, begun, counters, encoded, mine


def turn(table, name, die):
    table.do(f"as {name}")
    dug = table.do("click Dig", dice=f"d4={die}")
    return table.do("click Sleep") if "Sleep" in dug.choices else dug


def replace_with(table, files):
    table._env.catalog = catalog = Catalog(CORE)
    catalog.add(build(files))


def test_a_game_runs_from_start_to_a_named_winner():
    with begun(mine(), "bo") as table:
        assert counters(table) == {"": {"candles": 3}} | {n: {"health": 6, "coins": 1, "ore": 0} for n in ("ann", "bo")}
        turn(table, "ann", 1)
        turn(table, "bo", 3)
        table.do("as ann")
        panel = table.do("/play").text
        for part in (
            "Round 2",
            "bo: Tin",
            "ann · Health 4/6 · Coins 1 · Ore 0",
            "Candles 1",
            "Cart ×2 (4 Coins): Gain",
        ):
            assert part in panel
        assert "Yes" in table.do("click Dig", dice="d4=4").choices  # The last action is played out first.
        end = table.do("click Yes")
        assert "ann wins with 2 Ore." in end.text
        assert end.data["ranking"] == [["ann"], ["bo"]]
        assert not table.open_choices()


def test_only_what_can_be_paid_for_is_offered_and_a_purchase_refills_the_market():
    with begun(mine()) as table:
        assert "Blast" not in table.do("/pending").choices
        assert "Buy" not in table.do("click Dig", dice="d4=3").choices
        table.do("click Sleep")
        table.do("click Dig", dice="d4=2")
        assert table.do("click Buy").choices == ["Cart (4 Coins)", "Back"]
        assert "New in the market: Wax" in table.do("click Cart (4 Coins)").text
        assert counters(table)["ann"] == {"health": 6, "coins": 0, "ore": 4}


@pytest.mark.parametrize(
    ("words", "is_offered"),
    [
        ("Spend 1 Coin.", True),
        ("Spend 1 Coin. Spend 1 Coin.", False),
        ("Gain 1 Coin. Pay 2 Coins.", True),
        ("Heal 1 Health. Pay 2 Coins.", False),
        ("Roll on seams. Pay 2 Coins.", False),
        ("Lose 5 Coins.", True),
        ("Pay 2 Coins to gain 1 Ore.", False),
        ("Lose 2 Coins to gain 1 Ore.", False),
        ("You may pay 2 Coins to gain 1 Ore.", True),
        ("The party pays 4 Candles.", False),
        ("Pay 3 Candles.", True),
        ("Pay Health+1 Coins.", False),
        ("'Choose one: pay 2 Coins or pay 1 Ore.'", False),
        ("'Choose one: pay 1 Coin or pay 1 Ore.'", True),
        ("Gain 3 Coins. Buy a card from shop.", True),
        ("Pay 1 Coin. Buy a card from shop.", False),
        ("Discard a card. Gain 1 Ore.", False),
        ("Sing a song.", True),
    ],
)
def test_what_counts_as_a_price(words, is_offered):
    with begun(mine("Pay 3 Coins. Gain 2 Ore.", words)) as table:
        assert ("Blast" in table.do("/pending").choices) == is_offered


def test_one_who_can_pay_for_nothing_passes():
    with begun(mine("      Sleep: Nothing.\n")) as table:
        table.do("click Dig", dice="d4=3")
        assert "ann passes." in table.do("click Pass").text


def test_a_command_is_its_action_in_a_game_and_otherwise_a_marked_correction():
    with begun(mine(), "bo") as table:
        table.do("as bo")
        assert "for ann" in table.send("/mine dig").text
        assert "as a correction" not in table.do("/mine rest").text  # It changed nothing.
        table.do("as ann")
        assert "as a correction" not in table.do("/mine dig", dice="d4=1").text
        assert counters(table)[""] == {"candles": 2}
        assert not table.send("/mine dig").ok
        assert "as a correction" in table.do("/mine rest").text


def test_a_command_needs_no_game_and_no_hero():
    with Playtest(Plugin(build(mine()))) as table:
        assert "Dig" in table.do("/play").choices
        table.do("/mine dig", dice="d4=2")
        table.do("click Again", dice="d4=1")
        assert counters(table) == {"": {"candles": 3}, "host": {"health": 4, "coins": 4, "ore": 0}}


def test_going_back_to_the_start_of_a_turn():
    with begun(mine()) as table:
        turn(table, "ann", 3)
        table.do("click Dig", dice="d4=2")
        table.do("/play")
        for label in ("Go back", "Round 2, ann", "Agree"):
            table.do(f"click {label}")
        assert (counters(table)["ann"]["coins"], counters(table)[""]) == (1, {"candles": 2})
        assert "Dig" in table.do("/pending").choices


def test_the_game_goes_on_without_an_absent_player():
    with begun(mine("Candles: 3", "Candles: 4"), "bo") as table:
        table.do("click Dig", dice="d4=3")
        table.do("/turn away")
        table.do("as bo admin")
        table.do("/play")
        table.do("click Play on without ann")
        assert "Dig" in table.do("click Agree").choices
        turn(table, "bo", 2)
        turn(table, "bo", 2)
        assert "bo wins with 0 Ore" in turn(table, "bo", 2).text


def pass_for_ann(table):
    table.do("/turn away")
    table.do("as bo admin")
    table.do("/play")
    table.do("click Pass for ann")
    return table.do("click Agree")


@pytest.mark.parametrize("together", ["no", "yes"])
def test_only_an_absent_player_can_skip_an_action(together):
    with begun(mine("Below", f"Below\n    together: {together}"), "bo") as table:
        assert "Pass" not in table.do("/pending").choices
        passed = pass_for_ann(table)
        assert "For ann, who is absent: Pass" in passed.text
        assert table.do("/play").data["waiting_on"] == ["bo"]
        assert counters(table)[""] == {"candles": 3}


def test_an_absent_player_flees_a_fight():
    with begun(CAVE.replace(", Run: Flee.", "").replace(" Throw 1 blue.", ""), "bo") as table:
        table.do("click Go")
        assert "Flee" not in table.do("click B1").choices
        passed = pass_for_ann(table)
        assert ("ann flees." in passed.text, "Go" in passed.choices) == (True, True)


@pytest.mark.parametrize("name", ["", "Kira"])
def test_a_sheet_cannot_leave_until_the_game_is_over(name):
    with begun(mine("Candles: 3", "Candles: 2"), "bo") as table:
        turn(table, "ann", 1)
        if name:
            table.do(f"/party join hero:{name}")
        assert "stays until the game is over" in table.send("/party leave").text
        assert counters(table)["ann"]["health"] == 4
        turn(table, "bo", 3)
        table.do("/party leave")


def test_a_price_need_not_be_typed():
    with begun(mine("Coins: 1", "Coins: 9")) as table:
        table.do("click Dig", dice="d4=3")
        table.do("click Buy")
        assert not table.send("click Car").ok
        assert "ann buys Cart." in table.do("click Cart").text


@pytest.mark.parametrize(
    ("decks", "ore", "held"),
    [
        ("luck: {cards: {Vein: Gain 2 Ore.}}", 2, 0),
        ("luck: {cards: {Vein: Gain 2 Ore.}}\n  kit: {cards: Pick, each: true}", 2, 0),
        ("luck: {cards: {Vein: Gain 2 Ore.}, hand: 0}", 0, 1),
        ("luck: {cards: {Vein: Gain 2 Ore.}, keep: true}\n  kit: {cards: Pick, hand: 0}", 0, 1),
        ("luck: Vein", 0, 1),
    ],
)
def test_a_drawn_card_is_played_unless_it_is_for_a_hand(decks, ore, held):
    manifest = MANIFEST.replace("decks:", f"decks:\n  {decks}").replace("Pay 3 Coins. Gain 2 Ore.", "Draw a Luck card.")
    with begun(mine(expansion_yaml=manifest)) as table:
        drawn = table.do("click Blast")
        assert (counters(table)["ann"]["ore"], "Vein" in drawn.public) == (ore, not held)
        assert table.context("mine").deck("luck").count("discard") == 1 - held


def test_a_titled_sheet_is_rolled_by_its_files_name_too():
    with begun(mine(tables__seams_csv=f"Deep in the hill,,\n{SEAMS}")) as table:
        table.do("click Dig", dice="d4=3")
        assert counters(table)["ann"]["ore"] == 1


def test_a_sheet_keeps_its_numbers_when_it_is_named_and_no_name_is_stored():
    with begun(mine(), "bo") as table:
        turn(table, "ann", 3)
        table.do("/party join hero:Kira")
        assert "Kira (ann) · Health 6/6 · Coins 1 · Ore 1" in table.do("/play").text
        table.do("as bo")
        table.do("/privacy erase")
        table.do("click Erase my data")
        table.do("as ann")
        assert "bo" not in table.do("/party show").text


def test_a_game_in_progress_survives_a_newer_version():
    with begun(mine(), "bo") as table:
        table.do("click Dig", dice="d4=4")
        newer = MANIFEST.replace("Above", "Town").replace("Ore: 0}", "Ore: 0, Air: 2/2}").replace("Blast:", "Bore:")
        newer = newer.replace("decks:", "decks:\n  luck: Horseshoe, Clover")
        replace_with(table, mine(expansion_yaml=newer, shop_csv="name,cost,text\nCart,1 Coin,Gain 9 Ore."))
        assert "Town" in table.do("click Yes").text  # The question that was open is still answered.
        table.do("click Buy")
        table.do("click Cart (1 Coin)")
        assert counters(table)["ann"] == {"health": 5, "coins": 0, "ore": 11, "air": 2}
        assert table.context("mine").deck("luck").count() == 2
        assert table.context("mine").deck("shop").cards("supply") == ["Cart"]

        replace_with(table, mine(expansion_yaml=newer.replace("Below", "Pit")))
        assert "Pit" in turn(table, "bo", 3).text


def test_what_is_still_to_be_played_outlives_a_table_or_the_turns():
    waiting = mine("Pay 3 Coins. Gain 2 Ore.", "You may gain 1 Ore. Roll on seams.")
    with begun(waiting) as table:
        table.do("click Blast")
        replace_with(table, mine(tables__seams_csv=None))
        assert "Do this by hand" in table.do("click Yes").text
    with begun(mine("Below", "Below\n    effect: You may gain 1 Ore.\n  - phase: Deeper")) as table:
        replace_with(table, mine(expansion_yaml=MANIFEST.partition("commands:")[0]))
        table.do("click Yes")
        assert counters(table)["ann"]["ore"] == 1


def test_a_rolled_row_shows_its_other_columns_and_asks_its_choice():
    rows = "[{name: Tin, cells: [Dull, Gain 1 Ore.], note: It is heavy.}, {name: Your pick, choose: true}, Dust]"
    files = mine(tables__seams_csv=None, seams_yaml=f"columns: [Find, Look, Effect]\nrows: {rows}")
    with Playtest(Plugin(build(files))) as table:
        assert "Look: Dull · It is heavy." in table.do("/mine dig", dice="d3=1").text
        assert {"Tin", "Dust"} <= {*table.do("/mine dig", dice="d3=2").choices}
        table.do("click Tin")
        assert counters(table)["host"]["ore"] == 2


def test_two_expansions_of_one_name_share_nothing():
    with begun(mine()) as one, begun(mine("Coins: 1", "Coins: 9", shop_csv="name,cost\nPie,1 Coin")) as other:
        assert "Pie" not in one.do("/play").text
        assert ("Pie" in other.do("/play").text, "Blast" in other.do("/pending").choices) == (True, True)


def test_a_table_that_rolls_itself_stops_at_the_limit():
    files = mine(tables__seams_csv="d2,Result,Effect\n1-2,More,Roll on seams.")
    with Playtest(Plugin(build(files)), seed=1) as table:
        assert "too long for me" in table.do("/mine dig").text


@pytest.mark.parametrize(
    ("end", "news"),
    [
        ("when: Coins = 3\n  winner: fewest Coins", "bo wins with 1 Coin."),
        ("when: [Ore > 5, Coins >= 4]\n  winner: everyone", "ann and bo win."),
        ("lost: Coins >= 2\n  rounds: 9", "The game is lost."),
        ("when: Candles < 3\n  winner: most Ore, then most Coins", "on the tie-break (the most Coins)"),
        ("when: every Coins >= 2", "Buy"),
    ],
)
def test_endings(end, news):
    with begun(mine("when: Candles = 0\n  winner: most Ore", end), "bo") as table:
        answer = table.do("click Dig", dice="d4=2")
        assert news in answer.text + str(answer.choices)


CARDS = """\
name: duel
counters: {each: {Luck: 0}}
decks:
  tricks: {cards: {Feint: {copies: 6, text: Gain 1 Luck.}, Bribe: Pay 5 Luck.}, hand: 2}
turns:
  - {phase: Ready, together: true, actions: {Wait: Nothing., Wish: Gain 1 Luck.}}
  - {phase: Duel, repeat: true, actions: {Trick: Play a card.}}
  - {phase: After, effect: Draw a card.}
end: {rounds: 1, winner: most Luck}
"""


def test_hands_a_phase_played_at_once_and_one_that_repeats():
    with begun(CARDS, "bo") as table:
        assert [choice.owners for choice in table.open_choices() if choice.then == "together"] == [["ann", "bo"]]
        assert "Bribe" not in table.do("/campaign status").text
        table.do("as bo")
        assert "Trick" not in table.do("click Wish").choices
        table.do("as ann")
        table.do("click Wait")
        picking = table.do("click Trick")
        assert (picking.choices, picking.public) == (["Feint", "Back"], "")
        assert {"Trick", "Done"} <= {*table.do("click Feint").choices}
        assert "ann draws 1 card" in table.do("click Done").text
        assert table.context("duel").deck("tricks").cards("discard") == ["Feint"]
        table.do("as bo")
        assert "ann and bo share the win with 1 Luck" in table.do("click Done").text


CAVE = """\
name: cave
counters: {each: {Health: 3/3, Gems: 0}}
dice: {blue: [2 gem, blank]}
maps:
  cave:
    grid: square 3x1
    start: A1
    fog: all
    terrain: {nest: B1}
    explore: {nest: Fight a Bat. Throw 1 blue.}
fight:
  foes: {Bat: {hp: 3, attack: 2, reward: Gain 5 Gems.}}
  actions: {Hit: Deal 1d4 damage., Run: Flee.}
  lost: Heal all Health.
turns: [{phase: Walk, actions: {Go: Move 1 space.}}]
"""


@pytest.mark.parametrize(
    ("taps", "sheet"),
    [
        ([("Hit", "d4=1"), ("Hit", "d4=2 d2=gem+gem")], {"health": 1, "gems": 7}),
        ([("Hit", "d4=1"), ("Hit", "d4=1 d2=blank")], {"health": 3, "gems": 0}),
        ([("Run", "d2=gem+gem")], {"health": 3, "gems": 2}),
    ],
    ids=["won", "lost", "fled"],
)
def test_a_place_begins_a_fight_once_and_the_rest_of_its_effect_waits(taps, sheet):
    with begun(CAVE) as table:
        table.do("click Go")
        met = table.do("click B1")
        assert ("The fog lifts from C1" in met.text, "Go" in met.choices) == (True, False)
        for label, dice in taps:
            table.do(f"click {label}", dice=dice)
        assert counters(table)["ann"] == sheet
        for label in ("Go", "A1", "Go"):
            table.do(f"click {label}")
        assert "Go" in table.do("click B1").choices


def test_tables_alone_have_a_command_and_a_button_each_and_make_a_plain_game():
    files = encoded({"expansion.yaml": "name: mine", "seams.csv": SEAMS, "Night Weather.txt": "Fog\nHail"})
    with Playtest(Plugin(build(files))) as table:
        assert {"seams", "Night Weather"} <= {*table.do("/play").choices}
        assert table.do("/mine night-weather", dice="d2=2").data["results"] == ["Hail"]
        assert {"Apply", "Roll again"} <= {*table.do("click seams", dice="d4=3").choices}
    with begun(files, "bo", begin="Begin, taking turns") as table:
        assert {"Roll on seams", "Roll dice", "End my turn", "Apply an effect"} <= {*table.do("/play").choices}


def test_more_tables_than_commands_share_one():
    files = encoded({"expansion.yaml": "name: many", **{f"t{number}.txt": "a\nb" for number in range(30)}})
    with Playtest(Plugin(build(files))) as table:
        assert table.do("/many roll table:t9", dice="d2=1").data["results"] == ["a"]
        assert "All of Many" in table.do("/play").choices


@pytest.mark.parametrize("keep", [False, True])
def test_with_no_turns_its_pieces_are_the_groups_own(keep):
    kit = MANIFEST.partition("commands:")[0] + "maps: {yard: {spaces: Gate - Pit, tokens: {Mule: Gate}}}"
    kit = kit.replace("market: 2", f"market: 2, keep: {keep}")
    with begun(mine(expansion_yaml=kit.replace("Coins: 1", "Coins: 9")), begin="Begin, with no turns") as table:
        table.do("/map move name:Mule to:Pit")
        table.do("/play")
        table.do("click Buy a card")
        table.do("click Cart (4 Coins)")
        assert table.context("mine").deck("shop").cards("supply") == ["Cart", "Wax"]
        assert ("Play Cart" in table.do("/play").choices) == keep
        if keep:
            table.do("click Play Cart")
        table.do("as bo")
        table.do("/play")
        table.do("click Join")
        assert [counters(table)[name]["ore"] for name in ("ann", "bo")] == [3, 0]


def test_a_deck_that_the_group_made_is_not_replaced():
    with Playtest(Plugin(build(mine(expansion_yaml=MANIFEST.partition("commands:")[0])))) as table:
        table.do("/deck create name:shop cards:Ours")
        table.do("/start game:mine")
        assert "own deck shop stays" in table.do("click Begin, with no turns").text
        assert table.context("mine").deck("shop").cards("pile") == ["Ours"]


def test_a_card_of_a_plain_game_plays_the_expansions_own_verbs():
    kit = MANIFEST.partition("commands:")[0].replace("Coins: 1", "Coins: 9") + "dice: {pick: [ore, ore]}"
    files = mine(expansion_yaml=kit, shop_csv="name,copies,cost,text\nCart,2,4 Coins,Throw 2 pick.\n")
    with begun(files, begin="Begin, with no turns") as table:
        table.do("/play")
        table.do("click Buy a card")
        assert "Done" not in table.do("click Cart (4 Coins)", dice="d2=ore d2=ore").choices
        assert counters(table)["ann"]["ore"] == 2
