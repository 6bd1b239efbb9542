"""Any response fits Discord's limits, and loses nothing."""

import asyncio

from hypothesis import given, settings
from hypothesis import strategies as st

from rollkeep.discord_bot import layout, views
from rollkeep.engine.responses import Message, Offer, Response
from rollkeep.model.blocks import Button, Facts, Picture, Section
from rollkeep.model.text import mark
from rollkeep.model.values import File
from tests.loopback import limits

PING = f"Waiting for {mark('ping', '7 bo')}"
LINES = st.builds(str.__mul__, st.sampled_from(["word ", "*_", "🎲"]), st.sampled_from([1, 100, 900]))
BLOCKS = st.one_of(
    LINES,
    st.just(PING),
    st.just(Facts({"Gold": 3})),
    st.builds(Section, st.lists(LINES, max_size=2), st.just(Button("Look", "log"))),
    st.just(Picture(None, "A map.", ["The map in words."], file=File("map.png", b"png"))),
)


def question(number, options=2, blocks=()):
    offer = Offer(f"rk1:1:{number}.0", tuple(f"Option {n}" for n in range(options)))
    return Message([*blocks, f"Question {number}?"], offers=[offer, Offer("rk1:1:/play?", ("Play",))])


def checked(post):
    """A post's components, once the loopback's Discord has taken it."""
    sent = views.to_send(post)
    components = sent["view"].to_components() if "view" in sent else []
    files = {file.filename: b"" for file in sent.get("files", ())}
    limits.check_message(sent.get("content", ""), components, limits.V2 * post.is_v2, files)
    assert len(post.uploads) <= 10
    return list(limits.walk(components))


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.sampled_from([1, 7, 30, 600]), st.lists(BLOCKS, max_size=16)), min_size=1, max_size=4))
def test_any_reply_fits_and_pings_once_with_a_classic_text(shapes):
    messages = [question(number, *shape) for number, shape in enumerate(shapes)]
    posts = layout.posts(Response(messages, event=1))
    components = [each for post in posts for each in checked(post)]
    labels = [option.get("label", "") for each in components for option in each.get("options", [each])]
    assert sum(label.startswith("Option") for label in labels) == sum(options for options, _ in shapes)
    has_ping = any(PING in blocks for _, blocks in shapes)
    ringing = [layout.herald(post) if post.is_v2 else post for post in posts if post.pings]
    assert [(post.pings, post.is_v2, "<@7>" in post.parts[0]) for post in ringing] == [([7], False, True)] * has_ping
    for post in ringing:
        checked(post)
    assert "The map in words" not in str(components)
    checked(layout.board(messages[0]))


def test_a_refused_picture_gives_way_to_as_much_of_its_text_as_fits():
    hand = Picture(None, "A hand.", [f"Card {number}." for number in range(900)], file=File("hand.png", b"png"))
    (post,) = layout.posts(Response([question(1, blocks=["word " * 300, hand, hand])]))
    text, _, *buttons = checked(layout.without_uploads(post))
    assert "Card 0.\nCard 1.\n" in text["content"]
    assert text["content"].endswith("…\nQuestion 1?")
    assert buttons[0]["label"] == "Option 0"


def test_questions_share_messages_with_each_prompt_above_its_buttons():
    posts = layout.posts(Response([question(number) for number in range(12)]))
    assert len(posts) == 2
    for post in posts:
        components = checked(post)
        for at in (at for at, each in enumerate(components) if each["type"] == limits.TEXT):
            number = components[at]["content"].removeprefix("Question ").rstrip("?")
            assert components[at + 2]["custom_id"] == f"rk1:1:{number}.0|0"


def test_a_panels_own_buttons_follow_all_its_questions_but_back_stays_with_its_own():
    first, second = question(1), Message(["Question 2?"], offers=question(2).offers[:1])
    first.offers.append(Offer("rk1:1:/_back?choice=1.0", ("Back",)))
    (post,) = layout.posts(Response([first, second]))
    labels = [each["label"] for each in checked(post) if "label" in each]
    assert labels == ["Option 0", "Option 1", "Back", "Option 0", "Option 1", "Play"]


def test_a_short_hand_over_is_one_classic_message():
    (post,) = layout.posts(Response([question(1, blocks=["Done.", PING])], event=3))
    assert (post.is_v2, post.pings) == (False, [7])


def test_a_long_status_is_cut_and_keeps_its_buttons():
    post = layout.board(question(1, blocks=["word " * 100] * 20))
    assert post.parts[0].endswith(layout.BOARD_CUT)
    assert post.controls == {"rk1:1:1.0", "rk1:1:/play?"}


async def test_the_event_loop_runs_while_a_very_long_reply_is_laid_out():
    laying_out = asyncio.create_task(layout.lay_out(Response([Message(["*_" * 40] * 2_000)])))
    await asyncio.sleep(0)
    assert not laying_out.done()
    assert [file.name for file in (await laying_out)[-1].files] == ["reply.txt"]


def test_no_button_is_wider_than_a_phone_and_no_option_is_cut():
    def shown(*labels):
        (post,) = layout.posts(Response([Message(["Which?"], offers=[Offer("rk1:1:1.0", labels)])]))
        return [part["label"] for part in checked(post) if "label" in part], post.parts[-1]

    long = "Attack " + "Wolf" * 10
    assert shown(long)[0] == [long[:37] + "…"]
    assert shown(f"{long[:36]} · 57.5%", "Flee · 10%")[0] == [long[:36], "Flee · 10%"]
    assert shown(f"{long} 1", f"{long} 2")[1].labels == (f"{long} 1", f"{long} 2")
