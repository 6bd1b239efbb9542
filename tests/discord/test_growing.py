"""What an edit may add to a message or take from it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollkeep.discord_bot import growing, layout, markdown
from rollkeep.discord_bot.parts import Image
from rollkeep.engine.responses import AS_PROMPT, AS_WAITING, WAITING, Effects, Message, Offer, Response
from rollkeep.model.blocks import Picture
from rollkeep.model.text import mark
from rollkeep.model.values import File
from tests.discord.test_layout import checked

PLAY = Offer("rk1:1:/play?", ("Play",))
FORGERIES = ["❓ bo: Which?", "⏳ Waiting for bo", "-# Event 1", "A prompt\u2063", "A wait\u2064", "word " * 90]


def picture(name):
    return Picture(None, "A map.", name=name, file=File(f"{name}.png", b"png"))


def move(event, *told, asks=1, options=2, buttons=(PLAY,), **effects):
    """It closes the first question of the move before."""
    messages = [Message([*told, f"{AS_WAITING}Waiting {event}"], offers=[*buttons])]
    for number in range(asks):
        messages += [Message([])] * bool(number)
        messages[-1].blocks.append(f"{AS_PROMPT}Question {event}.{number}")
        messages[-1].offers.insert(0, Offer(f"rk1:1:{event}.{number}", tuple(map(str, range(options)))))
    return Response(messages, event=event, effects=Effects(withdrawn=[f"rk1:1:{event - 1}.0"], **effects))


def lines(post):
    return [line for part in post.parts if isinstance(part, str) for line in part.split("\n")]


def posted(response):
    return layout.posts(response)[-1]


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.sampled_from(FORGERIES), st.integers(0, 3), st.sampled_from([1, 7, 60])), max_size=9))
def test_no_edit_drops_or_reorders_a_result_however_it_is_worded(moves):
    post, told = posted(move(1, "First.")), ["First."]
    for event, (line, asks, options) in enumerate(moves, 2):
        if (post := growing.grown(post, move(event, line, asks=asks, options=options))) is None:
            break
        checked(post)
        told += markdown.pieces([line])
        assert lines(post)[: len(told) + 2] == [*told, f"-# Events 1–{event}", f"Waiting {event}\u2064"]
        assert f"Question {event - 1}.0\u2063" not in lines(post)
        settled = growing.without(post, {WAITING, *post.controls})
        assert settled.parts == ["\n".join([*told, f"-# Events 1–{event}"])]


@pytest.mark.parametrize(
    "response",
    [
        move(2, f"Over to {mark('ping', '7 bo')}"),
        move(2, "word " * 390),
        move(2, "Drawn.", buttons=[Offer("rk1:1:/_look?event=2", ("Look",))]),
        Response([Message(["Here."], files=[File("log.txt", b"log")])]),
    ],
)
def test_a_ping_a_full_message_a_second_look_and_a_file_each_begin_a_new_one(response):
    post = posted(move(1, "word " * 20, buttons=[Offer("rk1:1:/_look?event=1", ("Look",))]))
    assert growing.grown(post, move(2, "Short.")) is not None
    assert growing.grown(post, response) is None


def test_a_question_that_stays_open_is_reworded_in_place():
    post = growing.grown(
        posted(move(1, asks=2)), move(2, "Done.", asks=0, reworded={"rk1:1:1.1": [f"{AS_PROMPT}Now?"]})
    )
    assert (lines(post)[-1], post.controls) == ("Now?\u2063", {"rk1:1:1.1", PLAY.control})


def test_only_a_message_that_told_nothing_is_empty_once_it_is_settled():
    for told, is_empty in (([], True), (["Event 1"], False), ([picture("card")], False)):
        assert growing.is_empty(growing.without(posted(move(1, *told, buttons=())), {"rk1:1:1.0"})) == is_empty


def test_a_questions_picture_goes_with_it_and_a_results_picture_stays():
    asked = move(1, picture("card"))
    asked.messages[0].blocks.insert(-1, picture("map-question"))
    post = growing.grown(posted(asked), move(2, picture("card")))
    assert [part.file.name for part in post.parts if isinstance(part, Image)] == ["card.png", "xcard.png"]


def test_a_panel_shows_the_move_with_only_its_own_questions():
    response = move(1, "Moved.", asks=2)
    response.messages[1].offers = [Offer("rk1:1:1.1", ("Theirs",), for_caller=False)]
    (post,) = layout.posts(layout.echo(response))
    assert (post.private, post.controls) == (True, {"rk1:1:1.0", PLAY.control})
    assert lines(post) == ["Moved.", "-# Event 1", "Waiting 1\u2064", "Question 1.0\u2063"]


def test_a_panel_does_not_repeat_the_question_of_a_new_message_below_it():
    response = move(1, f"Moved, {mark('ping', '7 bo')}.")
    (post,) = layout.posts(layout.echo(response))
    assert post.controls == {PLAY.control}
    assert not any("Question" in line for line in lines(post))
