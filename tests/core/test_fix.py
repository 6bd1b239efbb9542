"""The Fix menu: numbers, cards and pieces, with consent, secrecy and a game that can go on."""

import sys
from dataclasses import dataclass, field
from typing import Annotated, Literal

import pytest

from rollkeep.api import Between, Expansion, Map, Question, Reply, Seat, hand, hookimpl, step
from rollkeep.testing import Playtest
from tests.core.test_going_back import do, documents, verifies

ROADS = ["Ford", "Hill"]


@dataclass
class Clan:
    name: str
    seat: Seat
    salt: Annotated[int, Between(0, 9)] = 3


@dataclass
class Cart:
    owner: str
    at: str


@dataclass
class State:
    clans: list[Clan] = field(default_factory=list)
    carts: list[Cart] = field(default_factory=list)
    road: int = 0
    clan_count: int = 0
    at_peace: bool = False
    weather: Literal["fair", "heavy_rain"] = "fair"
    leader: Seat | None = None
    xp: dict[Seat, int] = field(default_factory=dict)
    relics: list[str] = field(default_factory=list)
    stores: dict[str, int] = field(default_factory=dict)


@step("clans.start")
def start(ctx):
    ann, bo = ctx.players[:2]
    ctx.state = State([Clan("Krowh", ann), Clan("Duerkhar", bo)], [Cart("Krowh", "A1")], xp={ann: 0, bo: 0})
    ctx.state.stores = {f"ware {number}": number for number in range(45)}
    for name, seat in (("Aldo", ann), ("Bea", bo)):
        ctx.party.add_hero(name, seat).set("health", 8)
    spells = ctx.new_deck("spells", ["Frost"])
    for card, place in (("Ember", hand(ann)), ("Gale", hand(bo)), ("Mist", "discard"), ("Rain", "discard")):
        spells.add([card], to=place)
    goods = ctx.new_deck("goods", [])
    for seat in ctx.players:
        goods.add_player(seat, []).add(["Coin"], to="play")
    board = ctx.new_map("land", Map.grid("square", 6, 6))
    board.place("Scout", "A1")
    board.place("Dragon", "F6")
    board.cover(["F5", "F6"])


@step("clans.go")
def go(ctx, answer):
    return Reply("On they go.")


def questions(ctx):
    if ctx.state.clans:
        yield Question(go, f"Take the {ROADS[ctx.state.road]}?", ["Yes"], by=ctx.state.clans[0].seat)


def advance(ctx):
    ctx.state.clan_count = len(ctx.state.clans)


@hookimpl
def rollkeep_expansion():
    return Expansion(
        name="clans",
        title="Clans",
        api=1,
        commands=[sys.modules[__name__]],
        state=State,
        start=start,
        questions=questions,
        advance=advance,
        side=lambda ctx, seat: ctx.state.at_peace or seat,
    )


def begun(*others):
    with Playtest(sys.modules[__name__], seed=0) as table:
        do(table, "as ann", "/start game:clans")
        for name in others:
            do(table, f"as {name}", "/play", "click Join")
        do(table, "as ann", "click Begin")
        yield table


@pytest.fixture
def table():
    yield from begun("bo")


@pytest.fixture
def crowd():
    yield from begun("bo", "cy", "di")


@pytest.fixture
def gm(table):
    table.do("/campaign start")
    table.agree("bo")
    return table


def tap(table, *labels):
    return do(table, "/fix", *(f"click {label}" for label in labels))


def fix(table, *labels, to, reason=""):
    tap(table, *labels)
    return table.send(f"submit value:{to}" + (f" reason:{reason}" if reason else ""))


def state(table):
    return table.context("clans").state


def test_a_number_is_fixed_with_consent_and_a_reason_and_can_be_undone(table):
    before = documents(table)
    taps = ["/play", "click Fix", "click A number", "click Krowh", "click Salt: 3"]
    assert [table.do(line).event for line in taps] == [None] * 5
    asked = table.do("submit value:5 reason:I forgot my Haven").public
    assert "ann proposes to fix Krowh › Salt: 3 → 5" in asked
    assert "I forgot my Haven" in asked
    assert documents(table) == before
    assert "ann fixed Krowh › Salt: 3 → 5" in table.agree("bo").public
    assert state(table).clans[0].salt == 5
    logged = table.do("/log command:fix").text
    assert all(words in logged for words in ("✏️ correction", "Krowh › Salt: 3 → 5", "I forgot my Haven"))
    assert verifies(table)
    table.do("/undo")
    table.agree("bo")
    assert documents(table) == before


def test_values_are_named_in_plain_words_with_numbers_first(table):
    assert tap(table, "A number").choices == [
        *("Aldo", "Bea", "Krowh", "Duerkhar", "Road: 0", "Clan count: 2", "XP", "Stores"),
        *("At peace: No", "Weather: Fair", "Leader: not set", "Carts", "Relics", "Back"),
    ]
    assert table.do("click XP").choices == ["ann: 0", "bo: 0", "Back"]
    assert do(table, "click Back", "click Stores", "click Next", "click Next").choices[-3:] == [
        "ware 44: 44",
        "Previous",
        "Back",
    ]


@pytest.mark.parametrize(
    ("labels", "to", "said", "name", "stored"),
    [
        (["At peace: No"], "yes", "At peace: No → Yes", "at_peace", True),
        (["Weather: Fair"], "Heavy rain", "Weather: Fair → Heavy rain", "weather", "heavy_rain"),
        (["Leader: not set"], "bo", "Leader: not set → bo", "leader", 2),
        (["XP", "bo: 0"], "4", "XP › bo: 0 → 4", "xp", {1: 0, 2: 4}),
        (["Relics", "Add one"], "Lamp", "Relics: Lamp is added", "relics", ["Lamp"]),
    ],
)
def test_each_kind_of_value(gm, labels, to, said, name, stored):
    assert said in fix(gm, "A number", *labels, to=to).public
    assert getattr(state(gm), name) == stored


def test_an_emptied_box_takes_a_value_out(gm):
    fix(gm, "A number", "Relics", "Add one", to="Lamp")
    assert "Relics: Lamp is removed" in fix(gm, "A number", "Relics", "No. 1: Lamp", to="").public
    assert state(gm).relics == []


@pytest.mark.parametrize(
    ("labels", "to", "why"),
    [
        (["A number", "Krowh", "Salt: 3"], "10", "from 0 to 9"),
        (["A number", "Krowh", "Salt: 3"], "3", "is 3 already"),
        (["A number", "Weather: Fair"], "snow", "one of: Fair, Heavy rain"),
        (["A number", "Aldo", "Health: 8"], "9", "Fix Maximum Health first"),
        (["A number", "Road: 0"], "2", "could not go on"),
        (["A number", "Clan count: 2"], "3", "put it straight back"),
        (["A piece", "Scout: A1"], "Z9", "not a cell"),
        (["A piece", "Scout: A1"], "F5", "under fog"),
    ],
)
def test_what_cannot_be_is_refused_before_anyone_is_asked(table, labels, to, why):
    before = documents(table)
    refused = fix(table, *labels, to=to)
    assert not refused.ok
    assert why in refused.text
    assert documents(table) == before


def test_the_typed_correction_is_tried_in_the_same_way(gm):
    assert "could not go on" in gm.send("/campaign correct name:clans.road value:2").text
    assert "Take the Hill?" in do(gm, "/campaign correct name:clans.road value:1", "/pending").text


def test_a_proposal_is_not_carried_out_once_its_value_has_changed(table):
    fix(table, "A number", "Aldo", "Health: 8", to=5)
    table.do("/party set name:health value:2")
    assert not table.agree("bo").ok
    assert table.context("clans").party.hero("Aldo")["health"] == 2


def test_only_allies_fix_their_own_unasked(table):
    own_card = ("A card", "Goods", "ann's play area: Coin")
    assert "proposal" in fix(table, "A number", "Aldo", "Health: 8", to=5).data
    assert "proposal" in fix(table, *own_card, to="ann's discards").data
    fix(table, "A number", "At peace: No", to="yes")
    table.agree("bo")
    assert "proposal" in fix(table, *own_card, to="bo's discards").data
    assert "proposal" in fix(table, *own_card, to="ann's hand").data
    assert "proposal" in fix(table, "A number", "Bea", "Health: 8", to=5).data
    assert fix(table, "A number", "Aldo", "Health: 8", to=5).event
    assert fix(table, *own_card, to="ann's discards").event


def test_with_a_gm_it_takes_the_gms_agree(crowd):
    crowd.do("/campaign start")
    crowd.agree("bo")
    crowd.do("as cy")
    fix(crowd, "A number", "Bea", "Health: 8", to=5)
    assert not crowd.agree("bo").ok
    assert "cy fixed Bea › Health: 8 → 5" in crowd.agree("ann").public


def test_an_onlooker_cannot_fix(table):
    table.do("as zed")
    assert "Fix" not in table.do("/play").choices
    assert "Only this campaign's players" in table.send("/fix").text


def test_hidden_cards_are_named_to_their_holders_alone(table):
    assert tap(table, "A card", "Spells").choices == [
        "ann's hand: Ember",
        "A random card of bo's hand",
        "The discards",
        "The top of the pile",
        "Back",
    ]
    heard = [fix(table, "A card", "Spells", "ann's hand: Ember", to="The discards").public]
    heard += [fix(table, "A card", "Spells", "A random card of bo's hand", to="The top of the pile").text]
    agreed = table.agree("bo")
    assert "Gale (Spells): bo's hand → the top of the pile" in agreed.text
    heard += [agreed.public, fix(table, "A card", "Spells", "ann's hand: Ember", to="The bottom of the pile").public]
    heard += [table.agree("bo").text, table.do("/campaign export").files["campaign.json"].decode()]
    assert not any(card in text for card in ("Ember", "Gale", "Frost") for text in heard)
    typed = table.do("/campaign export format:csv").files["campaign.csv"].decode()
    assert "game:clans" in typed
    assert "at:" not in typed  # A button's handle could be matched with a card's name.
    fix(table, "A card", "Spells", "The top of the pile", to="The play area")
    assert "ann moved Gale (Spells): the top of the pile → the play area" in table.agree("bo").public


def test_too_many_places_for_one_menu_are_split_by_owner(crowd):
    fix(crowd, "A card", "Goods", "ann's play area: Coin", "To di's cards", to="di's hand")
    crowd.agree("bo")
    assert crowd.context("clans").deck("goods").of(4).cards(hand(4)) == ["Coin"]


def test_pieces_move_on_a_map_and_in_the_state(table):
    assert tap(table, "A piece").choices == ["Scout: A1", "Cart (Krowh): A1", "Back"]
    for piece in ("Scout: A1", "Cart (Krowh): A1"):
        fix(table, "A piece", piece, to="c4")
        assert "A1 → C4" in table.agree("bo").public
    assert table.context("clans").map("land").tokens["Scout"].at == state(table).carts[0].at == "C4"


def test_the_gm_fixes_what_is_hidden_in_secret(gm):
    moved = fix(gm, "A piece", "Dragon: F6", to="F5")
    assert "Dragon: F6 → F5" in moved.text
    assert "Dragon" not in moved.public
    gm.do("/fight start")
    gm.do("/fight add name:Troll health:17 hidden:true")
    hurt = fix(gm, "A number", "Troll", "Health: 17", to=13)
    assert "17 → 13" in hurt.text
    assert "13" not in hurt.public
    gm.do("as bo")
    assert "Troll" not in tap(gm, "A number").choices


def test_house_rules_show_in_the_panel(table):
    for number in range(7):
        table.do(f"/party note text:Rule {number}")
    table.do("as bo")
    panel = table.do("/play").text
    assert "House rules and notes (2 more in /party show)" in panel
    assert [number for number in range(7) if f"Rule {number}" in panel] == [2, 3, 4, 5, 6]
