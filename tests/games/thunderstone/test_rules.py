from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest

from rollkeep.testing import Playtest, transcripts
from rollkeep_plugins import thunderstone
from rollkeep_plugins.thunderstone.tables import box


@pytest.mark.parametrize("transcript", transcripts(Path(__file__).with_name("transcripts")), ids=str)
def test_transcript(transcript):
    transcript.play(thunderstone)


def test_the_tables_add_up_to_the_books_288_cards():
    with Playtest(thunderstone) as table:
        ctx = table.context("thunderstone")
        heroes, village, groups, bearers = (box.piles(ctx, kind) for kind in box.TABLES)
        sizes = [len(box.listed_monsters(ctx, group)) for group in groups]
        treasures = len(box.treasures(ctx))
    randomizers, curses = len(heroes) + len(village) + len(groups) + 1, 4
    assert (sizes, treasures, randomizers) == ([10] * 6, 6, 27)
    assert curses + 12 * len(heroes) + 8 * len(village) + sum(sizes) + len(bearers) + treasures + randomizers == 288


def test_treasures_come_up_three_times_in_seven():
    """Each of the treasure card's seven places in the shuffled randomizers is as likely as another."""
    with Playtest(thunderstone) as table:
        ctx = table.context("thunderstone")
        first = [*box.piles(ctx, "hero")[:4], *box.piles(ctx, "village")[:8]]
        groups, outcomes = box.piles(ctx, "monster"), Counter()
        for place in range(7):
            order = [*groups[:place], "Treasure randomizer", *groups[place:]]
            drawn = order[: order.index(groups[2]) + 1]
            outcomes[table.do("/thunderstone setup", draws=first + drawn).data["treasures"]] += 1
    assert Fraction(outcomes[True], outcomes.total()) == Fraction(3, 7)


def test_a_solo_game_never_draws_tuath():
    with Playtest(thunderstone, seed=1) as table:
        seen = {hero for _ in range(15) for hero in table.do("/thunderstone setup solo:true").data["heroes"]}
    assert seen == {"Disowned", "Forcemage", "Patternmage", "Rapparee", "Skinshifter", "Spellsword"}


def test_every_glossary_entry_is_found_by_its_name():
    with Playtest(thunderstone) as table:
        for name, row in box.rows(table.context("thunderstone"), "glossary").items():
            assert f"{name}: {row.note}" in table.do(f"/thunderstone glossary card:{name}").text
