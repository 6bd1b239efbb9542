import copy
import gzip
import hashlib
import hmac
import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from rollkeep.cli import main
from rollkeep.engine.dice.keyed import KeyedDice
from rollkeep.engine.journal.events import link
from rollkeep.records import export as exporting
from rollkeep.records.tally import Tally, chi_squared_tail
from rollkeep.records.verify import verify
from rollkeep.terminal.session import TerminalSession
from rollkeep_tables.dice import MAX_SIDES, Die
from tests.core.rig import engine_at

GAME = [
    "/campaign start",
    "/roll dice:3d6 über",
    "/roll dice:2d20 hidden:true",
    "/dice enter faces:4",
    "/roll dice:d6",
    "/toy deal cards:A, B, C to:bo",
    "/roll dice:40d8",
    "/undo",
]


@pytest.fixture(scope="module")
def exports(tmp_path_factory):
    """One campaign's export before a reveal, after it and after the end, with the head that the reveal posted."""
    engine = engine_at(tmp_path_factory.mktemp("fair") / "game.db")
    session = TerminalSession(engine)

    def after(*lines):
        responses = [session.send(line) for line in (*lines, "/campaign export")]
        assert all(response.ok for response in responses)
        return json.loads(responses[-1].messages[0].files[0].data), responses[0].data.get("head")

    (sealed, _), (revealed, head) = after(*GAME), after("/fair reveal", "/roll dice:5d4")
    ended, _ = after("/campaign end", "click End campaign")
    engine.store.close()
    return {"sealed": sealed, "revealed": revealed, "ended": ended, "head": head}


@pytest.mark.parametrize(("when", "checked", "unrevealed"), [("sealed", 0, 46), ("revealed", 43, 8), ("ended", 52, 0)])
def test_every_die_whose_key_is_disclosed_is_recomputed(exports, when, checked, unrevealed):
    verdict = verify(exports[when])
    assert (verdict.faults, verdict.checked, verdict.unrevealed, verdict.entered) == ([], checked, unrevealed, 1)


def leaves(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from leaves(value[key], (*path, key))
    else:
        yield path


@pytest.mark.parametrize("when", ["sealed", "ended"])
def test_altering_any_value_of_an_event_is_found(exports, when):
    for *parents, key in leaves(exports[when]["events"]):
        altered = copy.deepcopy(exports[when])
        holder = altered["events"]
        for parent in parents:
            holder = holder[parent]
        holder[key] = holder[key][:-1] + "!" if isinstance(holder[key], str) else (holder[key] or 0) + 1
        faults = " ".join(verify(altered).faults)
        assert re.search(rf"(Event|position) {parents[0] + 1} ", faults), (parents, key, faults)


def test_removing_any_event_names_it(exports):
    for index in range(len(exports["ended"]["events"])):
        altered = copy.deepcopy(exports["ended"])
        del altered["events"][index]
        assert f"vent {index + 1} " in " ".join(verify(altered).faults)


def test_words_cannot_be_passed_off_as_erased(exports):
    altered = copy.deepcopy(exports["ended"])
    altered["events"][1]["text"] = None
    assert verify(altered).faults == ["Event 2 was altered: its text is not what was written."]


def test_no_secret_can_be_added_and_no_seat_half_erased(exports):
    added, half = copy.deepcopy(exports["ended"]), copy.deepcopy(exports["ended"])
    added["events"][1]["secret_text"] = {"whispers": {"1": ["20"]}}
    half["seats"]["1"] = half["events"][1]["text"] = None
    assert "position 2 was altered" in verify(added).faults[0]
    assert "Event 1 was altered" in verify(half).faults[0]


def rechained(export):
    previous = ""
    for event in export["events"]:
        unchained = ("hash", "text", "secret", "secret_text", "voided_by")
        previous = event["hash"] = link(previous, {k: v for k, v in event.items() if k not in unchained})
    return export | {"head": previous}


def test_a_rewritten_chain_is_caught_by_the_key_or_by_the_posted_head(exports):
    forged_die, forged_time = copy.deepcopy(exports["revealed"]), copy.deepcopy(exports["revealed"])
    forged_die["events"][1]["dice"][0][1] = forged_die["events"][1]["dice"][0][1] % 6 + 1
    forged_time["events"][1]["at"] += 1
    assert "Event 2 was altered: die 1 (d6)" in verify(rechained(forged_die)).faults[0]
    assert verify(exports["revealed"], exports["head"]).faults == verify(rechained(forged_time)).faults == []
    assert "No event has the given head" in verify(rechained(forged_time), exports["head"]).faults[0]


def test_the_command_exits_with_0_only_if_nothing_was_altered(exports, tmp_path):
    whole, cut, junk = tmp_path / "whole.json.gz", tmp_path / "cut.json", tmp_path / "junk.json"
    whole.write_bytes(gzip.compress(json.dumps(exports["ended"]).encode()))
    cut.write_text(json.dumps(exports["ended"] | {"events": exports["ended"]["events"][1:]}))
    junk.write_text("[")
    results = [
        CliRunner().invoke(main, ["verify", str(path), "--head", exports["head"]]) for path in (whole, cut, junk)
    ]
    assert [result.exit_code for result in results] == [0, 1, 1]
    assert "Dice recomputed: 52" in results[0].output
    assert "Event 1 was removed." in results[1].output
    assert "Cannot read" in results[2].output


def documented_die():
    page = Path(__file__).parents[2].joinpath("docs", "fairness.md").read_text(encoding="utf-8")
    scope = {"hmac": hmac, "hashlib": hashlib}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], scope)
    return scope["die"]


@given(st.binary(min_size=32, max_size=32), st.lists(st.sampled_from([2, 6, 100, 900_000_000, MAX_SIDES]), max_size=40))
def test_the_recipe_in_the_docs_gives_the_bots_dice(key, sizes):
    source, die = KeyedDice(key, "123"), documented_die()
    assert [source.roll(Die(sides))[0] for sides in sizes] == [die(key, "123", *each) for each in enumerate(sizes)]


def test_keyed_dice_are_even():
    values = [value for n in range(60) for value in KeyedDice(bytes(32), str(n)).roll(Die(900_000_000), 500)]
    assert Tally.of(900_000_000, values).p_value > 0.01


@pytest.mark.parametrize(("statistic", "freedom"), [(3.841, 1), (5.991, 2), (11.070, 5), (16.919, 9), (30.144, 19)])
def test_the_tail_matches_published_critical_values(statistic, freedom):
    assert chi_squared_tail(statistic, freedom) == pytest.approx(0.05, abs=1e-4)


@pytest.mark.parametrize(
    ("faces", "verdict"), [("6" * 29, "that takes 30 rolls"), ("123456" * 5, "Nothing unusual"), ("6" * 30, "Uneven")]
)
def test_stats_are_honest_about_small_samples(table, faces, verdict):
    table.do(f"/roll dice:{len(faces)}d6", dice=" ".join(f"d6={face}" for face in faces))
    table.do("/roll dice:9d6 hidden:true")
    answer = table.do("/fair stats")
    assert verdict in answer.text
    assert answer.data["rolls"] == len(faces)
    assert answer.files["rolls.png"].startswith(b"\x89PNG")


def test_an_export_too_large_for_discord_is_zipped_and_then_cut(monkeypatch):
    monkeypatch.setattr(exporting, "MAX_FILE", 1_000)
    noise = [hashlib.sha256(bytes([n])).hexdigest() for n in range(100)]
    assert [file.name for file in exporting.packed("a.json", ["x" * 2_000])] == ["a.json.gz"]
    parts = exporting.packed("a.json", noise)
    assert max(len(part.data) for part in parts) == 1_000
    assert gzip.decompress(b"".join(part.data for part in parts)).decode() == "".join(noise)
