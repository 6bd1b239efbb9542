"""What a rival and an outsider can do by typing, in a game with no GM."""

import pytest

from rollkeep.testing import Playtest
from rollkeep_plugins import nexus

LORDS_TURN = ["as lea", "/nexus setup", "as ann", "/nexus hero name:Toa speed:fast", "as bo"]
LORDS_TURN += ["/nexus hero name:Baatar speed:slow", "click Deal", "click Left", "as lea"]
LORDS_TURN += ["/nexus monster name:Ghoul hp:5", "click Start"]
TOAS_TURN = [*LORDS_TURN, "/nexus charge card:Ghoul", "/nexus end", "as ann", "/nexus play card:Toa card 1 lasting:on"]
TOAS_TURN += ["/nexus resolve"]
BY_HAND = ["damage target:Ghoul amount:5", "heal target:Ghoul amount:1", "charge card:Ghoul", "remove card:Ghoul"]
MOVES = ["act", "end", "extra", "resolve", "play card:Toa card 10 hero:Toa", "discard at_random:true hero:Toa"]


def tried(before, member, line):
    """The reply, and whether the game is as it was."""

    def game():
        ctx = table.context("nexus")
        return ctx.state, ctx.party, [ctx.deck(name).count() for name in ctx.decks]

    with Playtest(nexus) as table:
        for earlier in (*before, f"as {member}"):
            table.do(earlier)
        was = game()
        return table.send(f"/nexus {line}"), game() == was


@pytest.mark.parametrize(
    ("before", "member", "line"),
    [
        *((LORDS_TURN, "ann", line) for line in (*BY_HAND, "draw", "hero name:Toa speed:very fast")),
        (TOAS_TURN, "lea", "damage target:Toa amount:3"),
        (TOAS_TURN, "lea", "monster"),
        (TOAS_TURN, "lea", "remove card:Toa card 1"),
        (TOAS_TURN, "lea", "complete relics:false"),
        (TOAS_TURN, "ann", "charge card:Ghoul by:-1"),
        ([*LORDS_TURN, "/nexus damage target:Toa amount:12"], "lea", "damage target:Baatar amount:12"),
    ],
)
def test_what_no_play_of_ones_own_accounts_for_is_a_proposal(before, member, line):
    reply, is_unchanged = tried(before, member, line)
    assert "proposal" in reply.data
    assert is_unchanged


@pytest.mark.parametrize("line", ["damage target:Ghoul amount:2", "charge card:Toa", "draw"])
def test_ones_own_play_is_applied_unasked_and_marked(line):
    reply, is_unchanged = tried(TOAS_TURN, "ann", line)
    assert "as a correction" in reply.text
    assert not is_unchanged


@pytest.mark.parametrize(
    ("member", "line"),
    [
        *(("lea", line) for line in MOVES),
        *(("eve", line) for line in (*MOVES, *BY_HAND, "react", "draw", "monster", "complete", "ether spend:1")),
        *(("eve", line) for line in ("setup restart:true", "hero name:Toa speed:slow", "cards deck:spells cards:5")),
    ],
)
def test_a_rival_or_an_outsider_is_refused_and_learns_no_card(member, line):
    reply, is_unchanged = tried(TOAS_TURN, member, line)
    assert not reply.ok
    assert is_unchanged
    assert "Toa card 11" not in reply.text
