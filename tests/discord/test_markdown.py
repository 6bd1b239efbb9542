import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rollkeep.discord_bot.markdown import MAX_CONTENT, length, pages, pinged
from rollkeep.model.text import bold, clean, clip, mark, struck

TRICKY = st.lists(st.sampled_from([*"\\*_~|`<>@#[]():/-. 1a\n\x02\x03🎲", "ping ", "everyone"]), max_size=30).map(
    "".join
)


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("2*3*4", r"2\*3\*4"),
        ("# 20", r"\# 20"),
        ("-# small", r"\-# small"),
        ("> quote", r"\> quote"),
        ("1. first", r"1\. first"),
        ("-3", "-3"),
        ("one\n# two", "one # two"),
        ("<@1> </roll:2> <t:3>", "\\<@\u200b1> \\</roll:2> \\<t:3>"),
        ("[win](https://x.test)", r"[win]\(https\://x.test)"),
        ("discord.gg/abc", "discord.\u200bgg/abc"),
        ("Dr. Who.txt 1.5/2", "Dr. Who.txt 1.5/2"),
        (mark("link", "1/2/3"), "[message](https://discord.com/channels/1/2/3)"),
        ("@everyone", "@\u200beveryone"),
        (bold("a\\"), "**a\\\\**"),
        (bold(f"a {bold('b')} "), "**a b** "),
        (struck(f"{bold('a')} {struck('b')}"), "~~**a** b~~"),
        (mark("ping", "5 ann") + mark("time", 60), "<@5><t:60:R>"),
    ],
)
def test_text_stays_text_and_marks_become_markdown(line, shown):
    assert pages([line]) == [shown]


@pytest.mark.parametrize(
    "typed",
    [
        "DISCORD.GG/abc",
        "xdiscord.gg\\abc",
        "https://discord.com/invite/abc",
        "ptb.discordapp.com/invite/abc",
        "discord.gift/abc",
        "discord.new/abc",
        "dis.gd/abc",
        "example.test:80/abc",
        "www.example",
        f"{bold('discord.gg')}/abc",
    ],
)
def test_an_address_is_never_a_link_or_an_invite(typed):
    (page,) = pages([typed])
    assert not re.search(r"(discord|www)\.\w|\.\w+(:\d+)?[/\\]", page, re.IGNORECASE)


@given(TRICKY)
def test_nothing_that_is_typed_styles_or_pings(typed):
    line = f"x {clean(typed)}"
    (page,) = pages([line])
    assert re.sub(r"\\(.)", r"\1", page).replace("\u200b", "") == line
    assert not re.search(r"[*_~|`\n]|<\S|@everyone|\]\(|://", re.sub(r"\\.", " ", page))
    assert pinged([line]) == []


@given(
    st.lists(st.tuples(st.sampled_from(["*", "🎲", "word ", "*🎲"]), st.integers(1, 3000), st.booleans()), max_size=5)
)
def test_pages_fit_and_lose_nothing(recipes):
    lines = [bold(text * times) if is_bold else text * times for text, times, is_bold in recipes]
    packed = pages(lines)
    assert all(0 < length(page) <= MAX_CONTENT for page in packed)
    for typed, shown in (("*", r"\*"), ("🎲", "🎲"), ("word", "word")):
        assert "".join(packed).count(shown) == "".join(lines).count(typed)


def test_clipping_keeps_marks_whole():
    assert pages([clip(f"ab {mark('time', 60)} {bold('long words')}", 9)]) == ["ab <t:60:R> **long…**"]


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        (f"{bold('Kira')} · Food Rating 1 · Trait Rank 0", "**Kira** · Food_Rating_1_· Trait_Rank_0"),
        ("▸ Party: Gold 14 → 16, gains Old Rope", "▸ Party: Gold_14_→_16, gains Old Rope"),
        ("Ogre · It clubs each Hero in reach for 1.", "Ogre · It clubs each Hero in reach for 1."),
        ("Kira eats 1 Food.", "Kira eats 1 Food."),
        (mark("quote", "") + "Cost 1 · Gold 2", "> Cost 1 · Gold 2"),
    ],
)
def test_a_line_of_facts_never_breaks_between_a_label_and_its_figure(line, shown):
    assert pages([line]) == [shown.replace("_", "\u00a0")]
