"""A library of made-up cards, with a made-up world: a ring of spots through two regions, and a shortcut."""

import csv

RING = ["Nothing", "Sport", "Opportunity", "Bloodshed", "Capital", "Harbor", "Sport", "Scion", "Bloodshed", "Harbor"]
STATS = {"health": 2, "movement": 2, "range": 1, "attack": "1 red"}
REWARDS = {
    "Amulet": "1 blessing",
    "Bounty": "Gain the bounty",
    "Coin": "Lose 2 influence or gain a blessing",
    "Dagger": "+1 Range",
    "Elixir": "Heal all HP",
    "Feast": "Gain 1 Health and a bane",
}


def cards():
    for number, event in enumerate(RING, 1):
        paths = f"K{number % len(RING) + 1}" + ", K8" * (number == 3)
        yield "spot", f"K{number}", {"event": event, "region": "Kunlun" if number < 6 else "Vesuvians", "paths": paths}
    for region in ("Kunlun", "Vesuvians"):
        yield "arena", region, {"columns": 5, "rows": 4, "missing": "A1, E1", "blocked": "C3", "side_a": "Sand slows."}
        for unit in ("Scout", "Slinger", "Wrestler"):
            yield "unit", f"{region} {unit}", {**STATS, "faction": region}
    for deck in ("sport", "bloodshed"):
        for name in ("Dawn", "Dusk", "Noon"):
            yield deck, f"{name} {deck}", {"lineup": "1 local", "text": f"It is {name.lower()}."}
    for name, reward in REWARDS.items():
        yield "opportunity", name, {"reward": reward}
    yield "unit", "Lion", {**STATS, "faction": "Neutral", "elite": "yes"}
    yield "hero", "Kira", {"health": 6, "movement": 2, "range": 2, "leadership": 2, "attack": "2 red"}
    yield "scion", "Set", {**STATS, "bane": "Venom"}
    yield "bane", "Fatigue", {"text": "When drawn, take 1 damage."}
    yield "die", "red", {"faces": "hit, hit"}


def write(folder):
    rows = [{"kind": kind, "name": name, **fields} for kind, name, fields in cards()]
    with (folder / "cards.csv").open("w", newline="") as file:
        sheet = csv.DictWriter(file, list(dict.fromkeys(column for row in rows for column in row)))
        sheet.writeheader()
        sheet.writerows(rows)
    return folder / "cards.csv"


def import_into(table, folder):
    assert table.do(f"/cards import game:hoplomachus file:{write(folder)}").data["skipped"] == 0
