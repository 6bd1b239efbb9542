"""The second half of harvesting: `record_choices.py SCRATCH FOLDER`. `make.sh` runs it.

For each kind of question that `find_choices.py` saved, it takes the shortest game in which the release itself passes
the test, and records the effect of some answers.
"""

import io
import json
import lzma
import re
import sys
import tarfile
from collections import defaultdict
from pathlib import Path

from rollkeep.engine import controls, waiting
from tests.compatibility import saved_game
from tests.compatibility.test_open_choices import answer_and_undo, opened

MOST_SIGNS, MOST_ANSWERS, MOST_TRIES = 30, 3, 8


def described(scratch, candidate):
    """The case as each of those who may answer it would meet it."""
    with opened(scratch, candidate) as table:
        tx = table._tx()
        choice = next(c for c in tx.choices if c.id == controls.read(candidate["button"]).choice)
        seats = [seat for seat in waiting.answerers(tx, choice) if seat not in choice.votes]
        owner = tx.campaign.name_of(seats[0]) if seats else (candidate["members"] or ["host"])[0]
        table.do(f"as {owner}")
        labels = next((offer.labels for offer in table.pending() if offer.control == candidate["button"]), ())
        game = choice.expansion if choice.expansion != "campaign" else tx.started.game
        case = {key: candidate[key] for key in ("stores", "database", "channel", "now", "button")} | {
            "game": game if game in tx.games and game != "campaign" else "shurax",
            "sub_menu": choice.follows_up,
            "owner": owner,
            "members": candidate["members"] or [owner],
            "labels": saved_game.without_odds(labels),
            "form": {box.name: box.default or box.sample for box in choice.fields},
        }
        steps = {name for game in tx.games.values() for name in game.continuations}
        voted = [list(choice.options).index(vote) for vote in choice.votes.values() if isinstance(vote, str)]
        return case, max(1, (choice.picks or (1, 1))[0]), voted[:1], steps


def effect(scratch, case, answer, steps):
    with opened(scratch, case) as table:
        before = saved_game.facts(table, case["game"])
        reply = saved_game.answer_by_button(table, case, answer)
        after = saved_game.facts(table, case["game"])
    if not (reply.ok and reply.event):
        return None

    def is_sign(path, value):
        """A step's name is no effect, and Uprising's tracked fight only repeats its state."""
        return not (isinstance(value, str) and "." in value and value in steps) and "fights/uprising" not in path

    changed = {path: after.get(path) for path in before | after if before.get(path) != after.get(path)}
    facts = dict([(path, value) for path, value in changed.items() if is_sign(path, value)][:MOST_SIGNS])
    data = {path: value for path, value in saved_game.flattened(reply.data) if is_sign(path, value)}
    # An answer that changes nothing is known by the next question's options, or by what the reply repeats of it.
    is_plain = not facts and not any(reply.data.values())
    picked = [case["labels"][pick] for pick in answer["picks"]]
    names = [name for name in picked if is_plain and len(case["labels"]) > 1 and name in reply.text]
    offers = saved_game.without_odds(reply.choices) if is_plain else []
    return answer | {"facts": facts, "data": data, "offers": offers, "names": names}


def recorded(scratch, candidate):
    case, size, voted, steps = described(scratch, candidate)
    last, answers = len(case["labels"]) - size, []
    for first in dict.fromkeys([*voted, 0, last, last // 2, 1, last - 1]):
        if 0 <= first <= last and len(answers) < (1 if case["sub_menu"] else MOST_ANSWERS):
            answers += filter(None, [effect(scratch, case, {"picks": list(range(first, first + size))}, steps)])
    ways = [{"answers": answers}] * (len(answers) > 1) + [{"answers": [answer]} for answer in answers]
    ways += [{"answers": answers, "asked_once": True}] * bool(case["form"] and answers)
    fault = "no answer is accepted"
    for way in ways:
        try:
            answer_and_undo(scratch, case | way)
        except (AssertionError, StopIteration) as error:
            fault = repr(error)
        else:
            return case | way
    print(f"  {case['stores'][0]}: {fault:.160}", file=sys.stderr)
    return None


def main(scratch, folder):
    candidates = [json.loads(line) for line in (scratch / "candidates.jsonl").read_text(encoding="utf-8").splitlines()]
    having = defaultdict(list)
    for candidate in sorted(candidates, key=lambda candidate: candidate["length"]):
        for kind in candidate["stores"]:
            having[kind].append(candidate)
    cases, covered = [], set()
    # A step that is merely planned comes last, since the case of some question usually holds it already.
    for kind in sorted(having, key=lambda kind: (kind.startswith("step "), not kind.startswith("asks "), kind)):
        if kind in covered:
            continue
        attempts = ((candidate, recorded(scratch, candidate)) for candidate in having[kind][:MOST_TRIES])
        candidate, case = next((attempt for attempt in attempts if attempt[1]), (None, None))
        if case is None:
            print(f"No case: {kind}", file=sys.stderr)
            continue
        cases.append((candidate, {"name": re.sub(r"[^\w.]+", "-", kind)} | case))
        covered.update(case["stores"])

    # Moments of one game lie side by side, so that what they share is packed once.
    in_order = sorted((c for c, _ in cases), key=lambda c: (c["stores"][0].split()[1][:5], c["play"], c["length"]))
    names = {old: f"{number}.sqlite" for number, old in enumerate(dict.fromkeys(c["database"] for c in in_order), 1)}
    filters = [{"id": lzma.FILTER_LZMA2, "preset": 6, "dict_size": 32 << 20}]
    with (
        lzma.open(folder / "open-choices.tar.xz", "wb", filters=filters) as packed,
        tarfile.open(fileobj=packed, mode="w|") as archive,
    ):
        for old, new in names.items():
            entry, data = tarfile.TarInfo(new), (scratch / old).read_bytes()
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    rows = (json.dumps(case | {"database": names[case["database"]]}, ensure_ascii=False) for _, case in cases)
    (folder / "open-choices.json").write_text("[\n" + ",\n".join(rows) + "\n]\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
