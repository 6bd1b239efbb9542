"""The keeper of the box: questions of fact, the list of what is lacking, and placeholders."""

import json
import sys
from dataclasses import dataclass, field

import pytest

from rollkeep.api import (
    DIE_KIND,
    KEEPER,
    Action,
    CardKind,
    Effects,
    Expansion,
    Field,
    Needed,
    Placeholders,
    Question,
    Reply,
    Seat,
    hand,
    hookimpl,
    menu,
    step,
)
from rollkeep.records.verify import verify
from rollkeep.testing import Playtest

FIGURES = [Field(name, name.title(), low=0, high=9, example="1") for name in ("cost", "bite", "pace")]
BEAST = CardKind("beast", FIGURES, ["Ghoul", "Mowtil Djinni Lich", "Wolf"], takes_others=False)
SPELL = CardKind("spell", FIGURES[:1])


@dataclass
class State:
    order: list[Seat] = field(default_factory=list)
    played: list[str] = field(default_factory=list)
    hunters: list[Seat] = field(default_factory=list)


@step("crypt.start")
def start(ctx):
    ctx.state = State(ctx.players)
    deck = ctx.new_deck("spells", [f"Spell {number}" for number in range(1, 7)])
    for number, seat in enumerate(ctx.players, 1):
        deck.move(f"Spell {number}", "pile", hand(seat))


def questions(ctx):
    if ctx.state.order:
        yield Question(turn, "Your turn.", by=ctx.state.order[1])


@menu("crypt.turn")
def turn(ctx):
    yield from (Action(each.__name__.title(), each) for each in (hunt, study, cast, throw, look, aim))


def hunt(ctx):
    cost = ctx.cards.ask(BEAST, "Wolf", "cost").number("cost")
    bite = ctx.cards.ask(BEAST, "Wolf", "bite").number("bite")
    ctx.state.hunters.append(ctx.seat)
    return Reply(f"{ctx.seat} pays {cost}, and is bitten for {bite}.")


def aim(ctx):
    ctx.cards.ask(BEAST, "Ghoul", "cost")
    return Reply(ctx.choose("where", "At which part?", ["Head", "Tail"]))


def study(ctx):
    (name,) = ctx.deck("spells").cards(hand(ctx.seat))
    return Reply(f"{name} costs {ctx.cards.ask(SPELL, name, secret=True).number('cost')}.", private=True)


def cast(ctx):
    (name,) = ctx.deck("spells").move_all(hand(ctx.seat), "play")
    ctx.state.played.append(name)
    ctx.then(aftermath, name=name)
    return Reply(f"{name} is cast.")


@step("crypt.aftermath")
def aftermath(ctx, name: str):
    return Reply(f"{name} does {ctx.cards.ask(SPELL, name).number('cost')} harm.")


def throw(ctx):
    return Reply(f"{ctx.seat} throws a die with {len(ctx.ask_pool('1 red')[0].faces)} faces.")


def look(ctx):
    return Reply(f"{ctx.seat} finds it {ctx.choose('door', 'How is the door?', ['open', 'shut'], by=KEEPER)}.")


def spells(ctx):
    return [card for place in ctx.deck("spells").places() for card in ctx.deck("spells").cards(place)]


def needs(ctx):
    yield Needed(BEAST, ["Wolf", "Ghoul"], ["cost", "bite"])
    if ctx.decks:
        yield Needed(SPELL, [name for name in spells(ctx) if not name.startswith("Spell")])


def placeholders(ctx):
    yield Placeholders(SPELL, "Spell", [name for name in ctx.cards.names(SPELL) if not name.startswith("Spell")])


@hookimpl
def rollkeep_expansion():
    hooks = {"start": start, "questions": questions, "needs": needs, "placeholders": placeholders, "effects": Effects}
    commands, cards = [sys.modules[__name__]], [BEAST, SPELL, DIE_KIND]
    return Expansion(name="crypt", title="Crypt", api=1, state=State, commands=commands, cards=cards, **hooks)


def do(table, *lines):
    return [table.do(line) for line in lines][-1]


@pytest.fixture
def table():
    """Ann has the box, and it is always bo's turn. He holds Spell 2."""
    with Playtest(sys.modules[__name__], seed=0) as table:
        do(table, "as ann", "/start game:crypt", "as bo", "click Join", "as cy", "click Join")
        do(table, "as ann", "click Begin", "as bo")
        yield table


@pytest.fixture
def send_sheet(table, tmp_path):
    def send(*rows):
        (tmp_path / "cards.csv").write_text("\n".join(["kind,name,cost", *rows]))
        return table.do(f"/cards import game:crypt file:{tmp_path / 'cards.csv'}")

    return send


def held(table, seat):
    return table.context("crypt").deck("spells").cards(hand(seat))


def form(table):
    (found,) = [choice for choice in table.open_choices() if choice.fields]
    return found


def test_the_keeper_is_pinged_once_while_another_player_answers_for_them(table):
    table.now += 7_200
    assert "@ann" in table.do("click Hunt").public
    assert "@ann" not in table.do("click Study").public


@pytest.mark.parametrize("who", ["ann", "bo", "cy"])
def test_a_card_is_asked_of_the_keeper_once_and_the_move_stays_the_askers(table, who):
    asked = table.do("click Hunt")
    assert "ann, or any player who knows: What does Wolf say?" in asked.public
    assert "Waiting for @ann" in asked.public
    assert [(box.name, box.required) for box in form(table).fields] == [
        ("cost", True),
        ("bite", False),
        ("pace", False),
        ("text", False),
    ]
    assert "Enter Wolf" in do(table, f"as {who}", "/play").choices
    answered = do(table, "click Enter Wolf", "submit cost:2 bite:3")
    assert "bo pays 2, and is bitten for 3." in answered.public
    assert table.context("crypt").state.hunters == [2]


def test_a_figure_that_was_left_empty_is_asked_when_it_is_needed(table):
    asked = do(table, "click Hunt", "as ann", "click Enter Wolf", "submit cost:2")
    assert "What does Wolf say? This server has only some" in asked.text
    assert "asked only once" not in asked.text


def test_a_required_box_of_the_list_cannot_stay_empty(table):
    do(table, "/campaign keeper", "click Enter Wolf")
    assert "Bite is empty" in table.send("submit box1:2").text


def test_an_outsider_cannot_give_a_fact(table):
    do(table, "click Hunt", "as dee")
    assert "Only this campaign's players" in table.send("click Enter Wolf").text


def test_a_fact_is_never_voted_on_and_dice_are_facts(table):
    do(table, "as ann", "/campaign decide by:majority", "as bo")
    assert "bo finds it shut." in do(table, "/play", "click Look", "as cy", "click shut").public
    do(table, "as bo", "/play", "click Throw")
    assert form(table).owners == ["ann"]
    assert "bo throws a die with 2" in do(table, "as cy", "click Enter the red die", "submit faces:hit, blank").public


def test_the_keepers_own_tap_opens_the_form_at_once_and_in_private(table):
    do(table, "/play", "click Keeper of the box", "click I have the box", "/play")
    assert table.do("click Hunt").public == ""
    assert "Enter Wolf" not in do(table, "as cy", "/play").choices
    assert "bo pays 2" in do(table, "as bo", "/play", "click Enter Wolf", "submit cost:2 bite:3").public
    assert "Head" in do(table, "/play", "click Aim", "submit cost:1").choices


def test_the_asker_is_called_back_and_their_menu_stays_private(table):
    answered = do(table, "click Aim", "as ann", "click Enter Ghoul", "submit cost:1")
    assert "Waiting for @bo" in answered.public
    assert "which part" not in answered.text
    assert "Head" in do(table, "as bo", "/play").choices


@pytest.mark.parametrize(("line", "keeper"), [("/campaign keeper player:cy", "cy"), ("/campaign leave", "bo")])
def test_an_open_form_follows_the_keeper_and_keeps_its_button(table, line, keeper):
    table.do("click Hunt")
    before = form(table).id
    do(table, "as ann", line)
    assert (form(table).id, form(table).owners) == (before, [keeper])
    assert table.do("/campaign keeper").data == {"keeper": keeper}


def test_the_keeper_is_in_the_game(table):
    assert "dee is not in this game" in table.send("/campaign keeper player:dee").text
    table.do("in elsewhere")
    assert "no game with players" in table.send("/campaign keeper").text


def test_a_card_in_a_hand_is_asked_of_its_holder(table):
    assert table.do("click Study").public == ""
    assert form(table).owners == ["bo"]


def test_the_keeper_enters_what_is_lacking_one_card_after_another(table):
    assert "lacks" not in table.do("/play").text
    assert "enter Ghoul and Wolf now." in do(table, "as ann", "/play").text
    table.do("click Enter the next card")
    assert "Cost must be from 0 to 9" in table.send("submit box1:10 box2:1").text
    saved = do(table, "click Enter the next card", "submit box1:1 box2:2 box4:Moans.")
    assert (saved.public, saved.choices[0]) == ("", "Enter Wolf")
    assert "the last card" in do(table, "click Enter Wolf", "submit box1:2 box2:3").text
    assert table.do("/cards show name:Ghoul").data["fields"] == {"cost": 1, "bite": 2, "text": "Moans."}
    assert "bo pays 2" in do(table, "as bo", "/play", "click Hunt").public


def test_a_step_goes_on_when_its_card_is_entered_from_the_list(table):
    do(table, "click Hunt", "as ann", "/campaign keeper")
    entered = do(table, "click Enter Wolf", "submit box1:2 box2:3")
    assert "bo pays 2" in entered.public
    assert "called off" not in entered.text


def what_others_see(table):
    table.do("as ann")
    views = [table.do(line) for line in ("/campaign keeper", "/deck odds", "/cards list", "/deck show")]
    table.do("as bo")
    return [view.text for view in views]


def test_a_name_given_in_a_hand_is_secret_until_the_card_is_shown(table):
    do(table, "click Study", "/play", "click Enter Spell 2", "submit cost:4")
    before = what_others_see(table)
    named = do(table, "/deck hand", "click Name a card", "click Spell 2", "submit to:Fireball")
    assert (named.public, held(table, 2)) == ("", ["Fireball"])
    assert what_others_see(table) == before
    export = do(table, "as ann", "/campaign export").files["campaign.json"]
    assert "Fireball" not in table.do("/log").text + export.decode()
    assert not verify(json.loads(export)).faults
    assert "Fireball does 4 harm." in do(table, "as bo", "/play", "click Cast").public
    assert do(table, "as ann", "/cards show name:Fireball").data["fields"] == {"cost": 4}


def test_a_placeholder_on_the_table_keeps_its_place_and_its_question(table):
    table.do("click Cast")
    asked = form(table).id
    assert "Spell 2 is now called Fireball." in do(table, "as cy", "/cards rename name:spell 2 to:Fireball").public
    game = table.context("crypt")
    assert (game.state.played, game.deck("spells").cards("play"), form(table).id) == (["Fireball"], ["Fireball"], asked)
    assert "Fireball does 3 harm." in do(table, "/play", "click Enter Fireball", "submit cost:3").public


def test_undo_takes_back_the_name_and_what_came_with_it(table):
    do(table, "click Cast", "click Enter Spell 2", "submit cost:3", "/cards rename name:Spell 2 to:Fireball")
    assert table.context("crypt").cards.get(SPELL, "Fireball").fields == {"cost": 3}
    table.do("/undo")
    table.agree("ann")
    game = table.context("crypt")
    assert (game.state.played, game.cards.get(SPELL, "Fireball").fields) == (["Spell 2"], {})


def test_a_refusal_does_not_tell_a_hand_from_the_pile(table):
    refusals = [table.send(f"/cards rename name:Spell {n} to:Fireball").text.replace(str(n), "N") for n in (3, 5, 9)]
    assert len(set(refusals)) == 1
    assert "no placeholder “Spell N”" in refusals[0]
    assert "a placeholder's name too" in table.send("/cards rename name:Spell 2 to:Spell 5").text


def test_an_import_after_the_deal_takes_the_placeholders_places(table, send_sheet):
    do(table, "/cards rename name:Spell 2 to:Frost", "as ann")
    names = ["Bolt", "Calm", "Frost", "Gale", "Haze", "Mend"]
    assert "Replace the placeholders" in send_sheet(*(f"spell,{name},1" for name in names)).choices
    table.do("click Replace the placeholders")
    dealt = table.agree("cy")
    assert not [name for name in names if name in dealt.text]
    assert sorted(spells(table.context("crypt"))) == names
    assert (len(held(table, 1)), held(table, 2), len(held(table, 3))) == (1, ["Frost"], 1)
    assert "Replace the placeholders" not in table.do("/campaign keeper").choices


def test_an_open_name_does_not_give_away_a_secret_one(table):
    do(table, "/cards rename name:Spell 2 to:Bolt", "as cy", "/cards rename name:Spell 3 to:bolt openly:true")
    assert (held(table, 2), held(table, 3)) == (["Bolt"], ["bolt"])
    assert list(do(table, "as ann", "/deck odds").data["outcomes"]) == [f"Spell {n}" for n in (1, 2, 4, 5, 6)] + [
        "bolt"
    ]


def test_an_import_offers_to_match_a_name_that_the_game_will_never_use(table, send_sheet):
    imported = send_sheet('beast,"Mowtil, Djinni Lich",7', "beast,Grey Wolf,2", "beast,Ghoul,1")
    assert "never use “Mowtil, Djinni Lich” or “Grey Wolf”" in imported.text
    assert table.do("click Match Mowtil, Djinni Lich").choices[0] == "Mowtil Djinni Lich"
    do(table, "click Mowtil Djinni Lich", "click Match Grey Wolf", "click Wolf")
    cards = table.context("crypt").cards
    assert {name: cards.get(BEAST, name).fields["cost"] for name in cards.names(BEAST)} == {
        "Ghoul": 1,
        "Mowtil Djinni Lich": 7,
        "Wolf": 2,
    }


def test_a_form_says_how_the_words_were_read_to_whoever_typed_them(table):
    entered = do(table, "as bo", "/play", "click Study", "click Enter Spell 2", "submit cost:1 text:+1 card. Hum.")
    assert "“+1 card.” plays as: Draw 1 card." in entered.text
    assert "“Hum.” is done by hand." in entered.text
    reworded = do(table, "click Reword", "submit words:Draw 2 cards")
    assert "plays as: Draw 2 cards." in reworded.text
    seen = (
        entered.public
        + reworded.public
        + do(table, "as ann", "/log").text
        + table.send("/cards show name:Spell 2").text
    )
    assert not any(words in seen for words in ("Hum", "Draw", "Reword"))
    assert "Draw 2 cards" in do(table, "as bo", "/play", "click Cast", "as ann", "/cards show name:Spell 2").text
