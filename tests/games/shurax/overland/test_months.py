"""The Game Turn with a player absent, a rival who can read the cards, and mistakes to mend."""

import pytest

from rollkeep.testing import Playtest
from rollkeep_plugins import shurax
from rollkeep_plugins.shurax.needs import needs
from rollkeep_plugins.shurax.rules.world import land
from tests.games.shurax.costs import Travellers, fill_library
from tests.games.shurax.pyramid.descent import HERO, started

CARDS_EFFECT = "Apply an effect"


@pytest.fixture
def table():
    with Playtest(shurax, seed=1) as playtest:
        yield playtest


def do(table, *lines):
    return [apply_cards_effect(table) if line == CARDS_EFFECT else table.do(line) for line in lines][-1]


def apply_cards_effect(table):
    """The Ravager has a button with the same label, which a typed click would find first."""
    session = table._session
    offer = next(offer for offer in session._visible() if "Name the card" in offer.labels)
    assert session._pick(offer, (offer.labels.index(CARDS_EFFECT),)).ok


def begin(table, *, with_ravager=False):
    do(table, *started(with_ravager=with_ravager, figures=HERO))


def pass_for(table, absent, by):
    do(table, f"as {absent}", "/turn away", f"as {by}", "/play")
    reply = table.do(f"click Pass for {absent}")
    assert "proposal" in reply.data
    return table.agree(absent)


def test_an_absent_players_hero_rolls_survival_and_keeps_the_reroll(table):
    begin(table)
    do(table, "as bo", "/hero ranks values:- - - - 1 1 1", "/play", "click My hero", "click Hold a reroll")
    do(table, "as ann", "/play", "click Reckless: up to 6", "click 6 N: M7", "click Explore")
    reply = pass_for(table, "bo", by="ann")
    assert "For bo, who is absent: Survival" in reply.text
    assert "For bo, who is absent: Keep my rolls" in reply.text
    ctx = table.context("shurax")
    assert (ctx.state.overland.turn.phase, ctx.party.hero("Tam")["rerolls"]) == ("circumstance", 1)


def test_the_villain_phase_is_passed_for_an_absent_keeper(table):
    begin(table)
    do(table, "click Camp", "click Done")
    assert "For ann, who is absent: End the Villain phase" in pass_for(table, "ann", by="bo").text
    assert table.context("shurax").state.turn == 2


@pytest.mark.parametrize(
    "lines",
    [
        ["click Fight an Encounter"],
        ["click Name the card", "click Well of Sorrow"],
        [CARDS_EFFECT, "click Lose", "click Gold", "click 6"],
        [CARDS_EFFECT, "click Move the party", "click Roam"],
        ["click The map", "click Fill in the map", "submit map:Impassable: 1 N"],
        ["click The map", "click Paint terrain", "click Impassable", "click Within 2 hexes", "click 1 N: M12"],
    ],
    ids=lambda lines: lines[-1],
)
def test_the_ravager_reads_out_a_card_or_a_tile_only_with_consent(table, lines):
    begin(table, with_ravager=True)
    do(table, "/play", "click Camp", "as rae", "click Pass")
    assert "proposal" in do(table, "/play", *lines).data
    assert table.agree("ann").event is not None


def test_the_ravager_deals_a_cards_damage_only_with_consent(table):
    begin(table, with_ravager=True)
    do(table, "/play", "click Camp", "as rae", "click Pass", CARDS_EFFECT, "click Damage", "click Health")
    asked = do(table, "click 6", "click Each player").text
    assert "rae applies this to Kira: Take 6 Health damage. Is that right?" in asked


def test_a_new_hero_takes_the_ravagers_consent(table):
    begin(table, with_ravager=True)
    assert "rae: May ann replace the dead Kira?" in do(table, "/hero damage amount:99", "click Take a new hero").text
    assert "allows no new hero" in do(table, "as rae", "click No").text
    do(table, "as ann", "/play", "click Take a new hero", "as rae", "click Yes")
    do(table, "as ann", "/play", "click Enter my hero", "submit name:Oro")
    assert [hero.name for hero in table.context("shurax").party.heroes] == ["Tam", "Oro"]


def test_the_areas_to_paint_hold_every_hex_that_a_move_can_reach(table):
    begin(table)
    areas = do(table, "/play", "click The map", "click Paint terrain", "click Desert").choices[:7]
    offered = set()
    for area in areas:
        hexes = do(table, f"click {area}").choices
        offered |= {label.split(": ")[1] for label in hexes if ": " in label}
        do(table, "click Back", "/play", "click The map", "click Paint terrain", "click Desert")
    assert offered == {land.START, *table.context("shurax").map(land.MAP).reach(land.START, 6)}


def test_fix_mends_a_number_a_piece_and_a_card(table):
    fill_library(table)
    group = Travellers(table, "shurax", ("ann", "bo")).start()
    group.play(until=lambda group: group.panel()["round"] == 1)
    first = group.ctx.deck("circumstances").cards("slot 1")[0]
    for taps, value in (
        (["A number", "The party", "Gold: 10"], 7),
        (["A piece", "Party: M13"], "K4"),
        (["A card", "Circumstances", f"Slot 1: {first}"], "The discards"),
    ):
        do(table, "as ann", "/fix", *(f"click {tap}" for tap in taps), f"submit value:{value}")
        table.agree("bo")
    ctx = group.ctx
    assert (ctx.party["gold"], land.party_hex(ctx), ctx.deck("circumstances").cards("discard")) == (7, "K4", [first])
    group.play(until=lambda group: group.ctx.state.turn > 2)


def test_the_keeper_is_told_of_the_prices_traits_and_caravan_events_that_play_will_ask_for(table):
    for card in ("event name:Toll field:deck value:Caravan", "trait name:Bold field:meter value:2"):
        table.do(f"/cards set game:shurax kind:{card}")
    begin(table)
    lacking = {name for needed in needs(table.context("shurax")) for name in needed.names}
    assert lacking >= {"Toll", "Bold", "Food", "Living Rope"}
    assert not lacking & {"Spyglass", "Drian Danger"}
