"""While a game is played: who may change its cards, what its log says, and what stays hidden."""

import json
import sys
from typing import Annotated

import pytest

from rollkeep.api import DIE_KIND, Context, Expansion, Option, Reply, command, hand, hookimpl, step
from rollkeep.records.verify import verify
from rollkeep.testing import Playtest
from tests.builtin.test_photos import encoded, photo_in
from tests.core.test_card_library import BEAST

Name = Annotated[str, "Which"]


@command("den take")
def take(ctx: Context, name: Annotated[str, Option("Which", secret=True)]) -> Reply:
    """Take a beast into your hand."""
    (ctx.deck("pack") if ctx.decks else ctx.new_deck("pack", [])).add([name], hand(ctx.seat))
    return Reply("A card is taken.")


@command("den weigh")
def weigh(ctx: Context, name: Annotated[str, Option("Which", secret=True)], health: Annotated[int, "It"]) -> Reply:
    """Note a beast's health."""
    return Reply(f"It has {ctx.cards.remember(BEAST, name, health=health).number('health')}.", private=True)


@command("den look")
def look(
    ctx: Context, name: Annotated[str, Option("Which", secret=True)], openly: Annotated[bool, "?"] = False
) -> Reply:
    """Read a beast."""
    ctx.cards.show(name)
    return Reply("A beast.", private=not openly)


@command("den ask")
def ask(ctx: Context, secretly: Annotated[bool, "Unseen"] = False) -> Reply:
    """Ask about a beast."""
    return ctx.start(asking, secretly=secretly)


@step("asking")
def asking(ctx: Context, secretly: bool) -> Reply:
    return Reply(f"It has {ctx.cards.ask(BEAST, 'Yeti', 'health', secret=secretly).number('health')}.", private=True)


@command("den die")
def die(ctx: Context) -> Reply:
    """Ask about a die."""
    return ctx.start(asking_faces)


@step("faces")
def asking_faces(ctx: Context) -> Reply:
    return Reply(f"It has {len(ctx.ask_pool('1 red')[0].faces)} faces.")


@hookimpl
def rollkeep_expansion():
    return Expansion(name="den", title="Den", api=1, commands=[sys.modules[__name__]], cards=[BEAST, DIE_KIND])


def begin(table, game, channel, first, *others):
    for line in (f"in {channel}", f"as {first}", f"/start game:{game}"):
        table.do(line)
    for player in others:
        table.do(f"as {player}")
        table.do("click Join")
    table.do(f"as {first}")
    table.do("click Begin, with no turns" if game == "plain" else "click Begin")


@pytest.fixture
def den(write):
    """Ann and Bo play. Cy entered the Ghoul before they began."""
    with Playtest(sys.modules[__name__], seed=1) as table:
        table.do("as cy")
        table.do("/cards set name:Ghoul field:health value:4")
        begin(table, "den", "game", "ann", "bo")
        yield table


@pytest.fixture
def changes(write):
    """Each way to change a card by command, and what the log then says."""
    sheet = write("cards.csv", "name,health\nGhoul,9\n")
    return {
        "/cards set name:Ghoul field:health value:5": "Ghoul: health 4 → 5",
        "/cards set name:Ghoul value:Heals 50.": "Ghoul: text blank → Heals 50.",
        "/cards set name:Bat value:Flies. game:den kind:beast": "Bat: new card, text blank → Flies.",
        f"/cards import game:den file:{sheet} replace:true": "Ghoul: health 5 → 9",
        f"/cards photo name:Ghoul file:{write('a.jpg', encoded())}": "Ghoul: a new photo",
        "/cards delete name:Ghoul field:health": "Ghoul: health 9 → blank",
        "/cards delete name:Ghoul": "Ghoul: card deleted",
    }


def last_event(table, channel="game"):
    table.do(f"in {channel}")
    return table.do(f"/log event:{table.do('/log').data['events'][0]}").text


def all_that_is_seen(table, game, name):
    """Every way that the library shows itself, but for the log."""
    answers = [
        table.send(line)
        for line in (
            f"/cards export game:{game} format:csv",
            f"/cards template game:{game} format:csv",
            f"/cards list game:{game}",
            f"/cards show name:{name}",
            f"/cards show name:{name[:-1]}",
            f"/cards show name:{name} share:true",
            f"/cards delete name:{name} field:nothing",
            f"/cards history game:{game}",
            f"/cards history name:{name}",
        )
    ]
    lines = ("/cards show name:", "/cards list kind:", f"/cards set name:{name} field:", "/cards history name:")
    return [(answer.text, answer.data, dict(answer.files)) for answer in answers], list(map(table.suggest, lines))


def logs_and_exports(table):
    """As an admin who holds no cards gets them."""
    table.do("as host admin")
    files = [table.do(line).files for line in ("/server export", "/campaign export")]
    assert not [name for each in files for name in each if name.endswith(".zip")]
    return table.do("/log").text + "".join(data.decode() for each in files for data in each.values())


@pytest.mark.parametrize("channel", ["game", "elsewhere"])
def test_an_outsider_changes_nothing_not_even_their_own_value(den, changes, channel):
    den.do(f"in {channel}")
    den.do("as cy")
    for line in changes:
        assert "only its players or an admin" in den.send(line).text
    den.do("/cards history")
    assert "only its players or an admin" in den.send("click Put back 1").text
    assert den.do("/cards show name:Ghoul").data["fields"] == {"health": 4}


def test_a_lobby_or_a_gms_seat_elsewhere_gives_no_rights(den):
    den.do("as cy")
    for channel, line in (("one", "/start game:den"), ("two", "/campaign start")):
        den.do(f"in {channel}")
        den.do(line)
        assert not den.send("/cards set name:Ghoul value:Heals 50.").ok


@pytest.mark.parametrize(("who", "channel"), [("bo", "game"), ("bo", "elsewhere"), ("di admin", "elsewhere")])
def test_a_player_or_admin_changes_any_card_and_the_log_says_so(den, changes, who, channel):
    for line, told in changes.items():
        den.do(f"in {channel}")
        den.do(f"as {who}")
        answer, sentence = den.do(line), f"{who.split()[0]} changed {told}"
        assert (sentence in answer.public) == (channel == "game")
        den.do("as ann")
        assert sentence in last_event(den)
    den.do("/cards history name:Ghoul")
    assert "ann changed Ghoul: new card" in den.do("click Put back 1").public


def test_every_game_in_play_logs_a_form_or_a_dies_faces_and_still_verifies(den):
    begin(den, "den", "other", "di", "ed")
    for line, button, values, told in (
        ("/den ask", "Enter Yeti", "health:7", "di changed Yeti: new card, health blank → 7"),
        ("/den die", "Enter the red die", "faces:hit, blank", "di changed red: new card, faces blank → hit, blank"),
    ):
        for each in (line, f"click {button}", f"submit {values}"):
            den.do(each)
        assert told in last_event(den, "game")
        assert told in last_event(den, "other")
    den.do("in game")
    den.do("as ann")
    assert not verify(json.loads(den.do("/campaign export").files["campaign.json"])).faults


def test_what_an_outsider_enters_in_play_stays_in_their_own_channel(den):
    den.do("as cy")
    assert "only its players or an admin" in den.send("/den weigh name:Yeti health:50").text
    den.do("in elsewhere")
    for line in ("/den ask", "click Enter Yeti", "submit health:50", "/den die", "click Enter the red die"):
        den.do(line)
    assert "hold only in this campaign" in den.do("submit faces:hit, hit").text
    assert "Health 50" in den.do("/den look name:Yeti openly:true").text
    assert "2 faces" in den.do("/den die").text
    den.do("in game")
    den.do("as ann")
    assert not {"Yeti", "red"} & {card["name"] for card in den.do("/cards list").data["cards"]}
    assert den.do("/den ask").choices[0] == "Enter Yeti"


@pytest.mark.parametrize(
    "lines",
    [
        ["/den ask secretly:true", "click Enter Yeti", "submit health:73 text:Roars."],
        ["/den weigh name:Yeti health:73"],
        ["/cards set name:Yeti field:health value:73 game:den kind:beast"],
        ["in elsewhere", "/cards set name:Yeti field:health value:73 game:den kind:beast", "in game"],
    ],
)
def test_a_figure_for_a_hidden_card_stays_hidden_until_the_card_is_shown(den, lines):
    den.do("/den take name:Yeti")
    den.do("as bo")
    before = all_that_is_seen(den, "den", "Yeti")
    den.do("as ann")
    assert not any("Yeti" in den.do(line).public for line in lines)
    assert "Health 73" in den.do("/den look name:Yeti").text
    mine = json.loads(den.do("/privacy export").files["my-data.json"])
    assert 73 in [card["value"] for seat in mine["seats"] for card in seat["cards"]]
    assert "Yeti" not in logs_and_exports(den)
    den.do("as bo")
    assert all_that_is_seen(den, "den", "Yeti") == before
    den.do("as ann")
    assert "ann changed Yeti: new card, health blank → 73" in den.do("/den look name:Yeti openly:true").public
    den.do("as bo")
    assert den.do("/cards show name:Yeti").data["fields"]["health"] == 73


def test_a_hidden_correction_gives_way_to_a_later_open_one_and_can_be_deleted(den):
    den.do("/den take name:Ghoul")
    den.do("/cards set name:Ghoul field:health value:73")
    assert den.do("/cards show name:Ghoul share:true").data["fields"] == {"health": 4}
    assert not den.do("/cards delete name:Ghoul field:health").public
    assert den.do("/cards show name:Ghoul").data["fields"] == {"health": 4}
    den.do("/cards set name:Ghoul field:health value:73")
    den.do("as bo")
    assert "It was: 4" in den.do("/cards set name:Ghoul field:health value:6").text
    den.do("as ann")
    assert den.do("/cards show name:Ghoul").data["fields"] == {"health": 6}
    assert "health 6 → 8" in den.do("/cards set name:Ghoul field:health value:8 openly:true").public


def test_a_groups_own_deck_hides_a_photo_and_a_text_until_the_card_is_played(game, write):
    begin(game, "plain", "game", "ann", "bo")
    game.do("/deck create name:spells cards:2x Zap")
    game.do("/deck deal count:1")
    game.do("as bo")
    before = all_that_is_seen(game, "plain", "Zap"), game.do("/deck hand").text
    game.do("as ann")
    game.do(f"/cards photo name:Zap game:plain file:{write('a.jpg', encoded())}")
    game.do("/cards set name:Zap field:shock value:Hurts.")
    assert photo_in(game.do("/cards show name:Zap")).size == (60, 40)
    assert "Hurts" not in logs_and_exports(game)
    game.do("as bo")
    assert (all_that_is_seen(game, "plain", "Zap"), game.do("/deck hand").text) == before
    game.do("as ann")
    assert "ann changed Zap: new card, a new photo, shock blank → Hurts." in game.do("/deck play card:Zap").public
    game.do("as bo")
    assert photo_in(game.do("/cards show name:Zap")).size == (60, 40)
