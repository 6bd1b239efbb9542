import json
from collections import Counter
from contextlib import closing, suppress
from fractions import Fraction
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rollkeep.builtin import CORE
from rollkeep.engine.engine import Engine
from rollkeep.engine.loading.catalog import Catalog
from rollkeep.engine.requests import Suggest
from rollkeep.engine.transaction import Environment
from rollkeep.terminal.plain_text import text_of
from rollkeep.terminal.session import TerminalSession
from rollkeep.testing import Playtest
from rollkeep.testing.scripted import ScriptedDice
from rollkeep_storage.store import Store
from rollkeep_tables.card_lists import STANDARD_52, read_cards
from rollkeep_tables.decks import DISCARD, PILE, PLAY, REMOVED, Deck, Layout, face_down, hand
from rollkeep_tables.errors import Refusal
from tests.core import toy

CARDS = st.sampled_from(["Axe", "axe", "Bow", "Cap"])
PLACES = st.sampled_from([PILE, DISCARD, PLAY, REMOVED, hand(1), hand(2), face_down("crypt"), "market"])
MOVES = st.one_of(
    st.builds(
        lambda to, n, of, again: lambda d: d.draw(to, n, source=of, reshuffle=again),
        PLACES,
        st.integers(0, 4),
        PLACES,
        st.booleans(),
    ),
    st.builds(lambda card, of, to: lambda d: d.move(card, of, to), CARDS, PLACES, PLACES),
    st.builds(lambda of, to: lambda d: d.move_all(of, to), PLACES, PLACES),
    st.builds(lambda card, of, under: lambda d: d.stack(card, of, bottom=under), CARDS, PLACES, st.booleans()),
    st.builds(lambda places: lambda d: d.reshuffle(*places), st.lists(PLACES, max_size=3)),
)


def new_deck(cards, face_up=False, seed=0):
    deck = Deck("test", Layout(face_up=face_up), ScriptedDice(seed))
    deck.add(cards)
    return deck


def suggestions(game, path, option, **typed):
    return game._session.engine.handle(Suggest(game._session.origin(), path, option, typed)).suggestions


@given(st.lists(CARDS, max_size=8), st.booleans(), st.lists(MOVES, max_size=25))
def test_every_card_is_in_exactly_one_place(cards, face_up, moves):
    deck = new_deck(cards, face_up)
    for move in moves:
        with suppress(Refusal):
            move(deck)
        assert Counter(card for place in deck.places() for card in deck.cards(place)) == Counter(cards)
        assert all(deck.count(place) == len(deck.cards(place)) for place in deck.places())
        assert all(Counter(seen) <= Counter(deck.cards(place)) for place, seen in deck._layout.seen.items())
        if deck.count():
            assert sum(deck.odds().values()) == 1
            assert deck.showing or not face_up


@pytest.mark.parametrize("draws", range(1, 7))
@pytest.mark.parametrize("held", [0, 2])
def test_odds_match_every_order_of_the_unseen_cards(draws, held):
    unseen = ["Axe", "Axe", "Bow", "Cap", "Drum"]
    deck = new_deck(unseen)
    deck.draw(hand(1), held)
    deck.add(["Top", "Under"], DISCARD)
    deck.stack("Top", DISCARD)
    deck.stack("Under", DISCARD, bottom=True)
    drawn = [{*["Top", *order[held:], "Under"][:draws]} for order in permutations(unseen)]
    seen = Counter(card for cards in drawn for card in cards)
    assert deck.odds(draws) == {card: Fraction(times, len(drawn)) for card, times in seen.items()}
    either = sum(bool(cards & {"Axe", "Cap"}) for cards in drawn)
    assert deck.chance(["Axe", "Cap"], draws) == Fraction(either, len(drawn))


def test_a_card_seen_going_into_a_hand_is_not_expected_until_it_may_have_come_back():
    deck = new_deck(["Axe", "Bow", "Cap", "Drum"], face_up=True, seed=None)
    assert deck.draw(hand(1), 2) == ["Axe", "Bow"]
    assert deck.odds(2) == {"Cap": 1, "Bow": Fraction(1, 2), "Drum": Fraction(1, 2)}
    deck.move("Bow", hand(1), PILE)
    assert deck.odds(2) == {"Cap": 1} | dict.fromkeys(["Axe", "Bow", "Drum"], Fraction(1, 3))


def test_a_name_matches_exactly_or_else_as_a_phone_types_it():
    deck = new_deck(["Axe", "axe", "King's Cap"])
    assert [deck.move(name, PILE, PLAY) for name in ("axe", "king’s cap")] == ["axe", "King's Cap"]


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("Axe, 2x Bow, Cap (2), Drum ×2,", ["Axe", "Bow", "Bow", "Cap", "Cap", "Drum", "Drum"]),
        ("Axe, Great; 3 of Clubs", ["Axe, Great", "3 of Clubs"]),
        ("Axe; Great\r\n\nBow", ["Axe; Great", "Bow"]),
        (
            "Ghoul (5 HP, Guard), Rat [small; quick], Imp (a (b), c)",
            ["Ghoul (5 HP, Guard)", "Rat [small; quick]", "Imp (a (b), c)"],
        ),
        ("Axe (odd, Bow; Cap", ["Axe (odd, Bow", "Cap"]),
        ("2", ["Card 1", "Card 2"]),
    ],
)
def test_card_lists(text, cards):
    assert read_cards(text) == cards


@pytest.mark.parametrize("text", ["", "0", "1001", "0x Axe", "600x Axe, 600x Bow", "a" + " " * 100_000 + "b"], ids=len)
def test_bad_card_lists_are_refused(text):
    with pytest.raises(Refusal):
        read_cards(text)


def test_the_standard_deck_has_52_different_cards():
    assert len(set(STANDARD_52)) == 52


def test_a_deck_from_a_file_as_notepad_saves_it(game, write):
    path = write("cards.txt", "Épée\r\n2x Axe, Great\r\n".encode("utf-16"))
    game.do(f"/deck create name:arms file:{path}")
    assert game.do("/deck odds").data["outcomes"] == {"Axe, Great": "2/3", "Épée": "1/3"}


def test_three_draws_with_restarts_between_give_three_cards_and_then_empty(tmp_path):
    def after_restart(line):
        with closing(Store(tmp_path / "game.db", durable=False)) as store:
            return TerminalSession(Engine(Environment(Catalog(CORE)), store, raise_bugs=True)).send(line)

    after_restart("/deck create name:three cards:Axe, Bow, Cap")
    assert sorted(after_restart("/deck draw").data["cards"][0] for _ in range(3)) == ["Axe", "Bow", "Cap"]
    assert "is empty" in text_of(after_restart("/deck draw"))


def test_nothing_that_others_can_ask_depends_on_what_a_hand_holds():
    def all_that_others_see(held, returned):
        with Playtest(toy) as game:
            game.do("/deck create name:loot cards:Axe, Bow, Cap, Drum")
            game.do("/campaign start")
            game.send("as bo")
            game.do("/party join hero:Birch")
            game.do("/deck draw to:hand count:2", draws=[held, returned])
            seen = [game.do(f"/deck return card:{returned} to:top").public]
            assert suggestions(game, "deck play", "card") == [held]
            for other in ("cy", "host"):
                game.send(f"as {other}")
                game.do(f"/party join hero:{other}")
                lines = ["/deck list", "/deck show", "/deck hand", "/deck odds draws:2", "/deck odds card:Axe"]
                for source in ("", "source:pile", "source:hand", "source:hand 2"):
                    lines += [f"/deck {verb} card:Axe {source}" for verb in ("play", "discard", "remove", "return")]
                seen += [(answer.text, json.dumps(answer.data)) for answer in map(game.send, lines)]
                seen += [suggestions(game, "deck return", option) for option in ("card", "source", "deck")]
            return seen

    assert all_that_others_see("Axe", "Bow") == all_that_others_see("Cap", "Drum")


def test_a_gm_who_acts_for_a_player_sees_their_hand_only_by_an_announced_look(game):
    game.do("/deck create name:loot cards:Axe, Bow, Cap")
    game.do("/campaign start")
    game.send("as bo")
    game.do("/party join hero:Birch")
    game.do("/deck draw to:hand", draws=["Cap"])
    game.send("as host")
    game.do("/campaign act player:bo")
    assert suggestions(game, "deck play", "card") == []
    assert "Cap" not in game.send("/deck play card:Cab").text
    assert "Cap" not in game.do("/deck draw to:hand").text
    look = game.do("/deck hand")
    assert "Cap" in look.text
    assert "Cap" not in look.public
    assert "host looked at bo's hand" in look.public


def test_autocomplete_of_tables_pools_and_saved_rolls(game):
    game.do("/dice define name:red faces:hit, blank")
    game.do("/macro save name:Sword dice:1d8")
    assert suggestions(game, "table roll", "name", name="che") == ["toy/chest"]
    game.do("/table paste")
    game.do("submit name:Wild Magic text:Frogs\\nFire")
    assert suggestions(game, "table edit", "name", name="Wild m") == ["wild magic"]
    assert suggestions(game, "macro roll", "name") == ["sword"]
    for typed, completed in {"": "red", "2": "2 red", "2 red 1 r": "2 red 1 red"}.items():
        assert suggestions(game, "dice pool", "dice", dice=typed) == [completed]


def test_an_export_does_not_tell_that_the_same_card_was_drawn_again():
    with Playtest(seed=1) as table:
        table.do("/deck create name:cards cards:Ace")
        table.do("/deck draw deck:cards to:hand")
        assert table.do("/effect words:Shuffle your hand into your deck. Draw a card.").data["by_hand"] == []
        export = json.loads(table.do("/campaign export").files["campaign.json"])
        assert export["events"][-1]["moved_cards"]
