"""With no set-up, a player who only ever presses the first button gets to the end."""

import pytest

from rollkeep.testing import Playtest
from rollkeep_plugins import shurax
from rollkeep_plugins.shurax.rules.pyramid.crossroads import is_in_chamber

TABLES = {"nobody": [], "a name": ["/party join hero:Kira"], "two": ["/party join hero:A", "/party join hero:B"]}
CHAMBERS = ["temple", "hall", "crystal", "embalming", "vault", "gallery"]
MOST_PRESSES = 400


def press_first(table, answer):
    """Each reply up to the last. Opening a form is no reply of the game's."""
    for _ in range(MOST_PRESSES):
        if answer.event is not None:
            yield answer
        if not (own := [label for label in answer.choices if label not in ("Play", "End the Game Turn", "Roll again")]):
            return
        answer = table.do(f"click {own[0]}")
    pytest.fail(f"still asking after {MOST_PRESSES} presses: {answer.text}")


@pytest.mark.parametrize("party", TABLES)
def test_every_chamber_ends_and_every_reply_says_what_was_gained(party):
    with Playtest(shurax, seed=1) as table:
        for number, kind in enumerate([*CHAMBERS * 3, *(f"gallery gallery:{n}" for n in range(1, 17))]):
            for line in [f"in room {number}", *["/campaign start"] * (number % 2), *TABLES[party]]:
                table.do(line)
            replies = list(press_first(table, table.do(f"/shurax chamber type:{kind}")))
            ctx = table.context("shurax")
            assert not is_in_chamber(ctx), kind
            assert sorted(name for reply in replies for name in reply.data["gained"]) == sorted(ctx.party.all_items())


@pytest.mark.parametrize("party", TABLES)
def test_an_expedition_through_every_gallery_ends(party):
    codes = ["T", "Hn", "He", "Hs", "C", "E", "V", "V", "H", "?", *(f"G{n}" for n in range(1, 17))]
    with Playtest(shurax, seed=1) as table:
        for line in TABLES[party]:
            table.do(line)
        list(press_first(table, table.do(f"/pyramid enter map:{' '.join(codes)}")))
        for _ in range(MOST_PRESSES):  # After a side question, the party's buttons are further up the channel.
            if table.context("shurax").state.pyramid.expedition:
                list(press_first(table, table.do("/pyramid resume")))
            else:
                break
        assert table.context("shurax").state.valor.pyramid
