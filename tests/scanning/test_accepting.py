"""From a scan's drafts to the library and into play. The readings here are given, so no model runs."""

import io
import json
from functools import cache

import pytest
from PIL import Image

from rollkeep.discord_bot import layout
from rollkeep.engine.cards import photos
from rollkeep.engine.replies.painter import Painter
from rollkeep.scanning.scan import Scan, ScannedCard
from rollkeep.scanning.words import Words
from rollkeep.testing import Playtest
from rollkeep_plugins import nexus, uprising
from rollkeep_storage import scan_drafts
from tests.scanning import drawn

RED, GREEN = (250, 0, 0), (0, 200, 0)
DEAL = ["as lea", "/nexus setup on_table:false", "click Another Blight Lord", "submit name:Old Mould"]
DEAL += ["as ann", "/nexus hero name:Toa speed:fast", "click Deal"]


@pytest.fixture
def game():
    with Playtest(nexus, uprising, seed=0) as game:
        yield game


@cache
def jpeg(colour):
    return drawn.saved(Image.new("RGB", (50, 70), colour))


def card(name, text="", *labels, copies=1, file=0, confidence=1, colour=RED):
    return ScannedCard(jpeg(colour), Words(name, text, labels, confidence), file, copies)


def send(game, options, *cards):
    game._env.offload_alone = lambda *_: Scan(list(cards))
    return game.send(f"/cards scan game:{options} file:{__file__}")


def do(game, *lines):
    return [game.do(line) for line in lines][-1]


def fields(game, name):
    return game.do(f"/cards show name:{name}").data["fields"]


def names(game, library="plain"):
    return [each["name"] for each in game.do(f"/cards list game:{library}").data["cards"]]


def count(game, table):
    return game._store.reader[table].count


def shows(answer, colour):
    pictures = (Image.open(io.BytesIO(each)).convert("RGB").reduce(8) for each in answer.files.values())
    seen = (pixel for picture in pictures for _, pixel in picture.getcolors(1 << 20))
    return any(max(abs(a - b) for a, b in zip(pixel, colour, strict=True)) < 12 for pixel in seen)


def test_nothing_is_stored_before_a_page_is_accepted_and_that_can_be_put_back(game):
    page = send(game, "plain", card("Cave Rat", "Bites.", copies=3), card("Imp"), card("Ogre", file=1))
    assert (page.data["found"], page.private, page.event, names(game)) == (5, True, None, [])
    assert shows(page, RED)
    assert json.loads(do(game, "as root admin", "/server export").files["server.json"])["photos"] == []
    assert not game.send("click Accept 2 cards").ok
    assert "Page 2 of 2" in do(game, "as host", "click Accept 2 cards").text
    assert (names(game), fields(game, "Cave Rat")) == (["Cave Rat", "Imp"], {"text": "Bites.", "copies": 3})
    assert game.do("/deck create name:all library:plain").data["pile"] == 4
    assert shows(game.do("/deck draw deck:all count:4"), RED)
    game.do("click Put back")
    assert names(game) == []


def test_a_number_that_was_read_is_only_a_forms_default(game):
    page = send(game, "nexus kind:monster", card("Cave Rat", "Deal 1 damage. Roll 2d6.", "HP 1"))
    assert "Deal □ damage" in page.text
    game.do("click Accept 1 card")
    assert fields(game, "Cave Rat") == {"text": "Deal □ damage. Roll □.", "copies": 1}
    assert not any(each.clauses for each in game.context("nexus").read_effect("Deal □ damage. Roll □.").sentences)
    closer = game.do("click Check the numbers")
    assert shows(closer, RED)
    assert "Deal 1 damage" in closer.text
    game.do("click Enter its figures")
    assert [box.default for box in game._session._dialog.fields] == ["1", "1", "", "", ""]
    do(game, "submit box1:12 box2:2", "click Correct and save")
    assert game._session._dialog.fields[1].default == "Deal 1 damage. Roll 2d6."
    assert "Check the numbers" not in game.do("submit text:Deal 2 damage.").choices
    assert fields(game, "Cave Rat") == {"text": "Deal 2 damage.", "copies": 1, "hp": 12, "damage": 2}


def test_names_and_kinds_are_matched_to_those_that_the_game_knows(game):
    do(game, *(f"/cards set game:nexus kind:relic name:{name} value:Shines." for name in ("Sun Ring", "Orb 1")))
    read = [card("THE BLIGHTED GATE"), card("5un Ring", confidence=0.85), card("Sun Rinq", confidence=0.85)]
    read += [card("Sun King"), card("Orb 7", confidence=0.85), card("Imp", "", "Monster"), card("", "", "Toa")]
    page = send(game, "nexus", *read)
    expected = ["The Blighted Gate", "5un Ring", "Sun Ring", "Sun King", "Orb 7", "Imp", ""]
    assert [each["name"] for each in page.data["cards"]] == expected
    assert "Sun Ring · relic · read as “Sun Rinq” · in the library already" in page.text
    assert "Name or drop 7" in game.do("click Accept, the others as relic").text
    kinds = {each["name"]: each["kind"] for each in game.do("/cards list game:nexus").data["cards"]}
    assert [kinds[name] for name in ("The Blighted Gate", "Imp", "Sun King")] == ["dungeon", "monster", "relic"]


def test_single_cards_are_corrected_turned_and_dropped(game):
    send(game, "plain", card("Cave Rot", "Bites."), card("Table"), card(""), card("Imp", copies=2), card("Imp"))
    do(game, "click 2", "click Drop it")
    (turned,) = do(game, "click 3", "click Turn it").files.values()
    assert Image.open(io.BytesIO(turned)).size == (70, 50)
    do(game, "click Back to the page", "click Type the names")
    assert "Begin “9. Ogre” with the number" in game.send("submit names:9. Ogre").text
    assert "has the name of 4" in game.do("submit names:3) Ogre").text
    do(game, "click Accept 4 cards", "click See the pages", "click 1", "click Correct and save")
    game.do("submit name:Cave Rat copies:2")
    assert sorted(names(game)) == ["Cave Rat", "Imp", "Ogre"]
    assert (fields(game, "Cave Rat"), fields(game, "Imp")) == ({"text": "Bites.", "copies": 2}, {"copies": 3})
    assert shows(game.do("/cards show name:Cave Rat"), RED)


def test_a_full_page_is_one_message_even_in_a_game_with_many_kinds(game):
    send(game, "uprising", *(card(f"Card {number}", "Draw two cards. " * 12) for number in range(13, 25)))
    page = game._session.send("/cards scan game:uprising")
    assert len(layout.posts(Painter(lambda *_: b"picture").draw(page))) == 1
    assert "Card 12: Card 24" in do(game, "click Correct a card", "click 12").text


def test_accepting_only_fills_in_blanks_and_a_correction_needs_the_right_to(game):
    send(game, "plain", card("Imp", "Mine.", copies=2))
    do(game, "click Accept 1 card", "as bo")
    send(game, "plain", card("Imp", "Theirs.", copies=5, colour=GREEN))
    do(game, "click Accept 1 card", "click See the pages", "click 1", "click Correct and save")
    assert "entered by someone else" in game.send("submit text:Theirs.").text
    assert fields(game, "Imp") == {"text": "Mine.", "copies": 2}
    assert shows(game.do("/cards show name:Imp"), RED)


def test_scanned_cards_take_the_placeholders_places_and_show_in_hands_and_questions(game):
    do(game, *DEAL)
    monsters = card("Imp", "", "Monster", copies=34, colour=GREEN)
    send(game, "nexus", card("Cleave", copies=12), monsters)
    done = do(game, "click Accept, the others as ability", "submit deck:Toa")
    assert done.public == "🃏 ann added Cleave and Imp."
    game.do("click Replace the placeholders")
    game.agree("lea")
    hand = game.do("/nexus hand")
    assert "Cleave" in hand.text
    assert shows(hand, RED)
    assert not shows(do(game, "as lea", "/nexus hand"), RED)
    do(game, "as ann", "click Left")
    game.do(f"click Enter {game.context('nexus').state.dungeon}")
    game.do("submit monsters:1 per_hero:0 relics:yes goal:monsters")
    asked = game.do("/pending")
    assert "Enter Imp" in asked.choices
    assert shows(asked, GREEN)


def test_while_a_game_is_played_only_its_players_and_admins_scan_for_it(game):
    game.do("as eve")
    send(game, "nexus kind:relic", card("Orb"))
    do(game, *DEAL, "as eve")
    for refused in (send(game, "nexus", card("Orb")), game.send("click Accept 1 card"), game.send("click Scan more")):
        assert "only its players or an admin" in refused.text
    assert "Orb" not in names(game, "nexus")
    do(game, "as eve admin", "click Accept 1 card")
    assert "Orb" in names(game, "nexus")


@pytest.mark.parametrize("ending", ["time", "discarding", "erasure", "room"])
def test_drafts_wait_through_a_restart_and_then_go_with_their_photos(game, ending, monkeypatch):
    send(game, "plain", card("Imp"), card("Ogre", file=1))
    game.do("click Accept 1 card")
    game.restart()
    assert "Ogre" in game.do("/cards scan game:plain").text
    assert "Ogre" in game.do("/privacy export").files["my-data.json"].decode()
    if ending == "time":
        game.wait(24 * scan_drafts.KEPT_DAYS)
        assert "no longer have that scan" in game.send("click Accept 1 card").text
        game._store.commit(lambda db: scan_drafts.expire(db, int(game.now)))
    elif ending == "discarding":
        do(game, "click Discard", "click Discard them")
    elif ending == "erasure":
        do(game, "/privacy erase", "click Erase my data")
    else:
        monkeypatch.setattr(photos, "MAX_BYTES", 2 * len(jpeg(RED)))
        assert "at most" in send(game, "plain", card("A"), card("B")).text
        send(game, "plain", card("Elf"))
    assert count(game, "photos") == {"erasure": 0, "room": 2}.get(ending, 1)
    assert "Ogre" not in game.do("/privacy export").files["my-data.json"].decode()
    assert names(game) == ["Imp"]
