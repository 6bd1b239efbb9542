"""Games begun by /start. The cards, the world and the arenas are made up."""

import re
from statistics import mean

import pytest

from rollkeep.testing import Playtest
from rollkeep_plugins import hoplomachus
from rollkeep_plugins.hoplomachus.card_kinds import PRIMUS
from rollkeep_plugins.hoplomachus.rules import events, world_pictures
from rollkeep_plugins.hoplomachus.state import REGIONS
from tests.games.hoplomachus import made_up
from tests.games.hoplomachus.costs import Traveller
from tests.games.plain_words import check_words

RESTART = "/start game:hoplomachus restart:true"


@pytest.fixture
def table():
    with Playtest(hoplomachus, seed=1) as table:
        yield table


@pytest.fixture
def tap(table, tmp_path):
    """Plays lines, of which a bare one is a button. The journey has begun, with the hero at K1."""

    def tap(*lines):
        return [table.do(line if line.startswith(("/", "submit")) else f"click {line}") for line in lines][-1]

    made_up.import_into(table, tmp_path)
    tap("/start game:hoplomachus", "Begin", "Mercury's Boots", "Chosen")
    tap("Enter the names", "submit hero:Kira scion:Set", "Enter the stats", "submit", "List the piles", "submit")
    tap("Use the world map", "K1 · Nothing, Kunlun")
    return tap


def destinations(table):
    return {label.split()[2] for label in table.do("/play").choices if label.startswith("Go to")}


@pytest.mark.parametrize("library", ["empty", "made up"])
def test_a_journey_is_won_by_taps_with_every_combat_in_the_arena(table, tmp_path, library):
    if library == "made up":
        made_up.import_into(table, tmp_path)
    group = Traveller(table, arena=True).start()
    assert group.play()["ended"]
    assert group.ctx.state.phase == "won"
    assert sum(cost.steps["arena.place"] for cost in group.costs.values()) > 10


def test_a_week_is_a_few_taps_and_no_wait(table, tmp_path):
    made_up.import_into(table, tmp_path)
    group = Traveller(table, ("ann", "bo")).start()
    assert group.play()["ended"]
    weeks = [cost for week, cost in group.costs.items() if week]
    assert len(weeks) >= 19
    assert sum(cost.waits for cost in weeks) <= 1  # After the set-up, to whoever moves first.
    assert mean(cost.taps.total() for cost in weeks) <= 5
    check_words(group)


def test_the_panel_gives_the_weeks_results_and_then_the_heros_sheet(table, tap):
    table.do("as bo")
    tap("/play", "Join")
    table.do("as host")
    tap("/play", "Go to K2 · Sport", "Lost", "Spend a blessing")
    table.do("as bo")
    story = ("Week 1", "Kira travels K1 → K2", "You lose the Sport combat", "Kira against Set", "Blessings 9")
    assert re.search(".*".join(story), tap("/play").text, re.DOTALL)


def test_the_regions_are_those_of_the_table(table):
    assert tuple(row.name for row in table.context("hoplomachus").table("regions").rows) == REGIONS


def test_the_set_up_takes_the_hero_the_piles_and_the_stacks_from_the_library(table, tap):
    shown = tap("/hoplomachus show").text
    assert "Attack 2 red · Movement 2 · Range 2 · HP 6 of 6" in shown
    assert "Venom" in shown
    assert "Kunlun unit" not in shown
    assert "On top" in shown
    panel = tap("/play").text
    assert "stack holds 2, with" in panel
    assert "Lineup 1 local" in panel


def test_the_hero_travels_by_navigation_and_never_straight_back(table, tap):
    assert destinations(table) == {"K2", "K10"}
    assert "It is" in tap("Go to K2 · Sport").text
    tap("Lost", "Spend nothing")
    assert destinations(table) == {"K3"}
    tap("/hoplomachus pad navigation:3")
    assert destinations(table) == {"K3", "K4", "K5", "K7", "K9"}  # The scion at K8 can only be passed over.
    assert "K2 → K3 → K8 → K7" in tap("Spectate", "K7 · Sport, Vesuvians").text
    assert table.context("hoplomachus").state.region == "Vesuvians"


def test_a_capital_is_closed_once_its_primus_is_beaten(table, tap):
    tap("/hoplomachus pad navigation:4", "Go to K5 · Capital", "Won", *["Something else"] * 4)
    tap("Go to K6 · Harbor, Vesuvians", "Sail to K10", "/hoplomachus pad navigation:4")
    assert "K4" in destinations(table)
    assert "K5" not in destinations(table)


def test_a_new_spot_is_entered_once_and_a_typo_costs_nothing(table, tap):
    tap("Put the hero elsewhere", "Another spot", "Name the spot", "submit name:12", "Enter 12")
    assert "must be one of" in table.send("submit event:Sprot paths:13").text
    tap("submit event:harbor region:Pluto’s Refugees paths:13, K1")
    assert {"Go to K1 · Nothing, Kunlun", "Describe 13"} <= set(tap("/play").choices)
    assert table.context("hoplomachus").state.week == 1


def test_a_duel_in_the_arena(table, tap):
    tap("Go to K2 · Sport", "Set out the arena", "A2", "Deploy", "Rival from the stack", "E2")
    rival = table.context("hoplomachus").fight.fighters[1].name
    assert "Attack:" not in tap("/play").text
    legal = tap("Move", "Kira").choices
    assert {"C2", "B1"} <= set(legal)
    assert not {"A1", "C3", "D2"} & set(legal)
    hits = tap("C2", f"Attack: Kira → {rival}").choices
    assert hits[:2] == [f"Deal 2 to {rival}", "No damage"]
    assert "Move" not in hits
    assert "is defeated" in tap(f"Deal 2 to {rival}").text
    assert list(table.context("hoplomachus").map("arena").tokens) == ["Kira"]
    tap("Deploy", "Another rival", "Name it", "submit name:lion", "B1")
    assert tap("Won").choices[:3] == [f"Recruit {rival}", "Another rival", "Nobody"]  # The Lion is elite.
    tap(f"Recruit {rival}", "Take the reward", "submit tactics:Stun")
    assert "stack holds 1, with" in tap("/play").text
    own = tap("Go to K3 · Opportunity", "Go to K4 · Bloodshed", "Set out the arena", "A2", "Deploy")
    assert f"Your {rival}" in own.choices
    assert "Your Stun" not in own.choices


def test_the_pad_and_the_arena_agree_on_hp(table, tap):
    tap("Go to K2 · Sport", "Set out the arena", "A2", "/hoplomachus adjust name:hp by:-2")
    assert table.context("hoplomachus").fight.fighter("Kira")["health"] == 4
    assert "Kira is at 0 HP" in tap("Change HP", "-4").text
    assert "You lose the Sport combat" in tap("Spend a blessing").text
    state = table.context("hoplomachus").state
    assert (state.pad.hp, state.pad.blessings, state.week) == (6, 9, 2)


def test_reaching_no_hp_outside_a_combat_asks_what_it_costs(tap):
    assert "The campaign is lost" in tap("/hoplomachus pad hp:0").choices
    assert tap("Spend a blessing").data["week"] == 1


@pytest.mark.parametrize(("chip", "why"), [("venom", "is a bane"), ("Fatigue", "is a bane"), ("lion", "is elite")])
def test_only_a_unit_that_is_not_elite_can_be_recruited(table, tap, chip, why):
    tap("Go to K2 · Sport", "/hoplomachus bag draw count:20")
    offer = tap("Won").choices
    assert any(label.startswith("Recruit Kunlun") for label in offer)
    assert not {"Recruit Venom", "Recruit Lion"} & set(offer)
    tap("Another rival", "Name the unit")
    assert why in table.send(f"submit unit:{chip}").text
    assert table.context("hoplomachus").state.owed


def test_a_scions_bane_cannot_be_recruited_with_an_empty_library(table):
    table.do("/hoplomachus setup difficulty:chosen hero:Kira scion:Set boots:true")
    for line in ["click Enter the stats", "submit", "click List the piles", "submit neutral_units:Lion", "click Sport"]:
        table.do(line)
    assert "Set bane 1" in table.do("/hoplomachus bag draw count:20").text
    offer = table.do("click Won").choices
    assert "Recruit Lion" in offer
    assert not [label for label in offer if "bane" in label]
    table.do("click Another rival")
    table.do("click Name the unit")
    assert "is a bane" in table.send("submit unit:Set bane 1").text
    assert "is a bane" in table.send("submit unit:set bane").text


def test_a_stack_serves_a_combat_on_the_groups_own_arena(table, tap):
    top = table.context("hoplomachus").deck("Kunlun stack").showing
    tap("Go to K2 · Sport", "/play", "More", "Draw from a stack", "Kunlun")
    tap("Won", f"Recruit {top}", "Take the reward", "submit")
    ctx = table.context("hoplomachus")
    assert (ctx.state.camp, ctx.deck("Kunlun stack").count()) == ([top], 1)


def test_a_fresh_bag_keeps_the_names_of_the_stacks_first_units(table, tap):
    tap("/hoplomachus cards of:neutral_units list:Bear")
    ctx = table.context("hoplomachus")
    assert ctx.deck("Kunlun stack").cards("the bag")[0] in ctx.deck("bag").cards("pile")


def test_the_hero_turns_back_only_at_a_dead_end(table, tap):
    tap("Put the hero elsewhere", "Another spot", "Name the spot", "submit name:K6", "Spectate")
    assert destinations(table) == {"K6"}  # The scion at K8 cannot be faced yet.


def test_a_week_passes_where_no_spot_can_be_reached(tap):
    tap(
        "Put the hero elsewhere",
        "Another spot",
        "Name the spot",
        "submit name:Isle",
        "Enter Isle",
        "submit event:Nothing paths:K8",
    )
    assert tap("Let the week pass").data["week"] == 2


def test_an_attack_shows_its_chance_of_a_hit(tap):
    tap("/dice define name:red faces:hit, blank")
    assert "Hero attacks · 75%" in tap("Go to K2 · Sport").choices


def test_an_unnamed_primus_is_named_before_its_stats_are_kept(table, tap):
    tap("/hoplomachus pad navigation:4", "Go to K5 · Capital", "Set out the arena", "Name it", "submit name:Mara", "A2")
    tap("Enter Mara", "submit health:3 movement:1 range:1 attack:none", "E2", "Won")
    ctx = table.context("hoplomachus")
    assert ctx.state.beaten == ctx.cards.names(PRIMUS) == ["Mara"]


def test_seven_primuses_in_the_library_need_no_typing(table):
    for name in ["Kira", *"ABCDEFG"]:
        table.do(f"/cards set game:hoplomachus kind:primus name:{name} field:health value:5")
    assert Traveller(table).start().play(until=lambda group: group.ctx.state.phase == "playing")
    assert table.context("hoplomachus").state.unbeaten == list("ABCDEFG")


def test_more_changes_the_bag(table, tap):
    tap("/play", "More", "Add to the bag", "Name them", "submit chips:Bear")
    tap("/play", "More", "Remove from the bag", "Lion")
    assert {"Bear", "Lion"} & set(table.context("hoplomachus").deck("bag").cards("pile")) == {"Bear"}


def test_a_stack_that_is_entered_late_replaces_its_placeholder_in_the_bag(table, tap):
    tap("/cards set game:hoplomachus kind:spot name:K2 field:region value:Amazons", "/play")
    tap("Go to K2 · Sport, Amazons", "Set out the arena", "Enter the arena")
    assert "not a cell" in table.send("submit columns:3 rows:3 missing:Z9").text
    tap("submit columns:3 rows:3", "A1", "Deploy", "Rival from the stack", "List the units", "submit units:3x Huntress")
    bag = table.context("hoplomachus").deck("bag").cards("pile")
    assert "Huntress" in bag
    assert "Amazons unit" not in bag


def test_the_pad_changes_with_no_typed_command(tap):
    reply = tap("/play", "Apply an effect", "Gain", "Navigation", "1")
    assert "Go to K3 · Opportunity" in reply.choices


def test_a_spot_that_a_correction_puts_out_of_reach_costs_nothing(table, tap):
    tap("Go to K10 · Harbor, Vesuvians", "/cards set game:hoplomachus kind:spot name:K10 field:paths value:K9")
    table.send("click Stay")
    state = table.context("hoplomachus").state
    assert (state.spot, state.week) == ("K1", 1)


def test_an_attack_that_cannot_be_read_names_its_card(table, tap):
    tap("/cards set name:Lion field:attack value:red!", "Go to K2 · Sport", "Set out the arena", "A2")
    tap("Deploy", "Another rival", "Name it", "submit name:Lion", "B2")
    assert "/cards set name:Lion field:attack" in table.send("click Attack: Lion → Kira").text


def test_a_vote_on_the_week_needs_no_second_wait(table, tap):
    table.do("as bo")
    tap("/play", "Join", "/campaign decide by:everyone", "/play", "Go to K2 · Sport")
    table.do("as host")
    assert "Sport combat" in tap("/play", "Go to K2 · Sport").text


def test_the_rivals_lets_the_hero_spectate_at_the_scions_capital(table, tap):
    tap("/campaign correct name:hoplomachus.modules.rivals value:true", "/hoplomachus pad navigation:3")
    assert "K8" not in destinations(table)
    assert "Primus Event" in tap("Spectate", "K8 · Scion, Vesuvians").text
    assert table.context("hoplomachus").deck("primus").count("discard") == 1


def test_an_empty_library_gives_a_hero_who_can_fight_and_a_picture_of_the_regions(table):
    Traveller(table).start().play(until=lambda group: group.ctx.state.phase == "playing")
    assert table.context("hoplomachus").state.pad.health == 6
    for line in ["/play", "click New region", "click Amazons"]:
        table.do(line)
    panel = table.do("/play")
    assert "Kira at Amazons" in panel.text
    assert next(iter(panel.files.values())).startswith(b"\x89PNG")


def test_more_shows_the_whole_world(table, tap):
    shown = tap("/play", "More", "Show the world map")
    assert "Kira at Kunlun" in shown.text
    regions, spots = world_pictures.whole(table.context("hoplomachus"))
    assert regions.drawing.spaces.links == (("Vesuvians", "Kunlun"),)
    assert len(spots.drawing.board.cells) == len(made_up.RING)
    assert spots.drawing.board.terrain["K8"].title() == "Vesuvians"


def test_a_large_world_is_shown_a_region_at_a_time(table, tap, tmp_path):
    rows = [f"spot,A{n},Sport,Amazons,A{n + 1}" for n in range(45)]
    (tmp_path / "more.csv").write_text("\n".join(["kind,name,event,region,paths", *rows]))
    tap(f"/cards import game:hoplomachus file:{tmp_path / 'more.csv'}")
    assert "A map of 40 spaces" in tap("/play", "More", "Show the world map", "Amazons").text


def test_the_arenas_first_button_is_the_one_that_gets_on_with_the_combat(table, tap):
    assert tap("Go to K2 · Sport", "Set out the arena", "A2").choices[0] == "Deploy"
    nearest = tap("Deploy", "Another rival", "Name it", "submit name:Lion", "E2", "Move", "Kira").choices[:2]
    assert nearest == ["C1", "C2"]
    assert tap("C2", "Attack: Kira → Lion", "Deal 2 to Lion").choices[0] == "Won"


@pytest.mark.parametrize("boots", ["true", "false"])
def test_every_number_on_the_pad_can_be_raised_with_a_camp_over_capacity(table, tap, boots):
    tap("/campaign correct name:hoplomachus.modules.boots value:false", "/hoplomachus travel to:opportunity")
    assert len(tap("/hoplomachus travel to:opportunity").data["opportunities"]) > 3
    tap(f"/campaign correct name:hoplomachus.modules.boots value:{boots}")
    numbers = tap("/play", "Apply an effect", "Gain").choices[:-1]
    assert ("Capacity" in numbers) == (boots == "true")
    for number in numbers:
        assert "Done" not in tap("/play", "Apply an effect", "Gain", number, "1").choices


def test_the_example_recruit_is_not_one_that_is_elite(table, tap):
    tap("/cards set game:hoplomachus kind:unit name:Archer field:elite value:yes", "/play", "Go to K2 · Sport", "Won")
    example = re.search(r"such as (.+)\)", tap("Take the reward").text)[1]
    assert tap(f"submit unit:{example}").data["week"] == 2


def test_a_pile_too_large_for_the_set_up_is_not_its_default(table, tmp_path):
    (tmp_path / "many.csv").write_text("\n".join(["kind,name,lineup", *(f"sport,S{n},1 local" for n in range(201))]))
    table.do(f"/cards import game:hoplomachus file:{tmp_path / 'many.csv'}")
    group = Traveller(table).start()
    group.play(until=lambda group: group.ctx.state.phase == "playing")
    assert group.ctx.deck("sport").count() == 12


def test_a_spots_form_opens_from_the_tap_that_asks_for_it(tap):
    tap("Put the hero elsewhere", "Another spot", "submit name:Isle", "Enter Isle", "submit event:Nothing paths:Reef")
    assert "Reef is now on the map" in tap("Describe Reef", "submit event:Sport").text


def test_every_player_is_awaited_listed_and_reminded(table, tap):
    tap("/turn deadline hours:2")
    table.do("as bo")
    tap("/play", "Join", "/play", "Go to K2 · Sport")
    for member in ("host", "bo"):
        table.do(f"as {member}")
        assert tap("/play").data["waiting_on"] == ["host", "bo"]
        assert [game["your_move"] for game in tap("/games").data["games"]] == [True]
    assert "@host and @bo, it is your move: Fight here" in table.wait(2)


@pytest.mark.parametrize("ending", [["Lost", "The campaign is lost", "/start game:hoplomachus"], [RESTART]])
def test_a_second_campaign_begins_afresh(table, tap, ending):
    first = table.context("hoplomachus").state
    tap("Go to K2 · Sport", "Won", "Take the reward", "submit unit:Scout", "Go to K3 · Opportunity")
    tap("/hoplomachus pad influence:3 hp:2", "Go to K4 · Bloodshed", "Set out the arena", "A2", *ending)
    tap("Begin", "Mercury's Boots", "Chosen", "Enter the names", "submit hero:Kira scion:Set", "Enter the stats")
    tap("submit", "List the piles", "submit", "Use the world map", "K1 · Nothing, Kunlun")
    ctx = table.context("hoplomachus")
    assert (ctx.state, ctx.in_fight, len(events.held(ctx))) == (first, False, 3)
    assert not any(ctx.deck(name).count(place) for name in ctx.decks for place in ("play", "discard"))


@pytest.mark.parametrize("keeps_board", [True, False])
@pytest.mark.parametrize("typed", [True, False])
def test_either_way_in_gives_either_kind_of_game(table, typed, keeps_board):
    begin = [] if typed else ["click Begin" if keeps_board else "click Begin, with the board on our table"]
    first = f"/hoplomachus setup boards:{keeps_board}" if typed else "/start game:hoplomachus"
    for line in ["as ann", first, "as bo", "/play", "click Join", "as ann", "/play", *begin]:
        table.do(line)
    Traveller(table, ("ann", "bo")).play(until=lambda group: group.ctx.state.phase == "playing")
    assert ("Use the world map" in table.do("/play").choices) == keeps_board
    if not keeps_board:
        table.do("click More")
        assert "Use the world map" in table.do("click Use the map and arena").choices


def test_typed_travel_leaves_the_map_only_if_it_is_legal(table, tap):
    assert "before Act IV" in table.send("/hoplomachus travel to:scion region:Amazons").text
    state = table.context("hoplomachus").state
    assert (state.spot, state.region) == ("K1", "Kunlun")
    tap("/hoplomachus travel to:sport region:Amazons")
    state = table.context("hoplomachus").state
    assert (state.spot, state.region, state.combat.kind) == (None, "Amazons", "sport")


def test_one_of_two_players_cannot_say_alone_that_the_campaign_is_lost(table, tap):
    table.do("as bo")
    assert "proposal" in tap("/play", "Join", "/play", "Go to K2 · Sport", "Lost", "The campaign is lost").data
    assert table.agree("host").data["ranking"] == [["Set"], ["host", "bo"]]


@pytest.mark.parametrize(
    "line",
    [
        *("travel to:sport", "roll", "random_primus", "bag draw", "bag add chips:Imp", "bag remove chip:Lion", "bane"),
        *("pad hp:1", "adjust name:hp by:-1", "camp gain:Imp", "cards of:sport list:3", "primuses unused:Imp"),
        *("concede", "setup restart:true"),
    ],
)
def test_an_outsider_changes_nothing(table, tap, line):
    before = tap("/hoplomachus show").text
    table.do("as eve")
    table.send(f"/hoplomachus {line}")
    assert tap("/hoplomachus show").text == before


def test_the_last_journey_asks_nothing_while_players_gather_for_the_next(tap):
    assert not {"More", "Put the hero elsewhere"} & set(tap(RESTART, "/play").choices)


def state_of(table):
    return table.context("hoplomachus").state


@pytest.mark.parametrize(
    ("reward", "line", "value"),
    [
        ("1 blessing", "blessings", 11),
        ("Heal all lost HP", "hp", 6),
        ("Gain 1 Health", "health", 7),
        ("+5 Navigation", "navigation", 4),
        ("Gain two scion influence", "influence", 2),
        ("Upgrade a die", "", None),
    ],
)
def test_an_opportunitys_reward_plays_itself_or_waits_for_done(table, tap, reward, line, value):
    tap("/hoplomachus pad hp:2", "/hoplomachus travel to:opportunity")
    card = events.held(table.context("hoplomachus"))[0]
    tap(f"/cards set name:{card} field:reward value:{reward}", "/hoplomachus travel to:primus primus:Primus 1", "Won")
    reply = tap("Opportunity reward", f"Spend {card}")
    if line:
        assert getattr(state_of(table).pad, line) == value
    else:
        assert "Opportunity reward" not in tap("/play").choices
        reply = tap("Done")
    assert "reward 2 of 4" in reply.text


def test_a_combats_card_plays_at_its_start_and_when_it_is_won(table, tap):
    card = table.context("hoplomachus").deck("sport").showing
    text = "The sand is hot. Setup: Take 1 damage. If you win, gain 1 blessing."
    tap(f"/cards set name:{card} field:text value:{text}", "/play", "Go to K2 · Sport")
    assert (state_of(table).pad.hp, state_of(table).pad.blessings) == (5, 10)
    tap("Won")
    assert (state_of(table).pad.hp, state_of(table).pad.blessings) == (5, 11)


def test_a_combats_card_plays_when_it_is_lost(table, tap):
    card = table.context("hoplomachus").deck("sport").showing
    text = "If you win, gain 1 blessing. If you lose, gain 2 influence."
    tap(f"/cards set name:{card} field:text value:{text}", "/play", "Go to K2 · Sport", "Lost", "Spend nothing")
    assert (state_of(table).pad.influence, state_of(table).pad.blessings) == (2, 10)


def test_a_solo_player_is_asked_by_name(table, tap):
    assert "❓ host: Week 1" in tap("/play").text
    assert "host is asked: Week 1" in tap("/campaign status").text
    table.do("as bo")
    assert "❓ Any player: Week 1" in tap("/play", "Join", "/play").text


def test_a_bane_plays_when_it_is_drawn_from_the_bag(table, tap):
    tap("/hoplomachus bag add chips:Fatigue", "/hoplomachus bag draw count:20")
    assert state_of(table).pad.hp == 5


def test_damage_that_is_dealt_goes_to_a_rival_and_never_to_the_hero(table, tap):
    card = table.context("hoplomachus").deck("sport").showing
    reply = tap(f"/cards set name:{card} field:text value:Setup: Deal 2 damage.", "/play", "Go to K2 · Sport")
    assert "No rival stands" in reply.text
    tap("Done", "/play", "Set out the arena", "A2", "Deploy", "Another rival", "Name it", "submit name:Lion", "E2")
    assert "Lion is defeated." in tap("/effect words:Deal 2 damage to a rival. Take 1 damage.").text
    assert (state_of(table).pad.hp, list(table.context("hoplomachus").map("arena").tokens)) == (5, ["Kira"])
