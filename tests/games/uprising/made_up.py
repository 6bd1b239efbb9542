"""A library of made-up cards. None of these names or figures is from the game."""

import csv
import tempfile
from pathlib import Path

FACTIONS = {"ann": "Mossfolk", "bo": "Titans", "cy": "Nethersea Pirates", "di": "Dunefolk"}
TERRAINS = ("Ice Waste", "Woods", "Badlands")
EVENTS = ("Each player loses 1 Food. Chaos gains 1 VP.", "A Legion and a Horde appear.")
FOES = ("It is made up.", "Immediate: Each player loses 1 Plunder. Reward: Gain 1 Salt.")
ITEMS = ("Discard this card to gain 2 Food.", "Production: Gain 1 Salt.")


def price(salt=0, plunder=0, food=0):
    return {"salt": salt, "plunder": plunder, "food": food}


def dice(archery, clash):
    return {"archery": archery, "clash": clash}


def cards():
    claims = ("shields", "bolts", "havens_fall", "lowest_first", "leaves_garrison", "leaves_curse")
    numbers = {"activations": 1, "haven_vp": 2, "hex_vp": 1, "enemy_vp": 1, "graveyard_vp": 2}
    yield "rules", "Core rulebook", dict.fromkeys(claims, "yes") | numbers
    for name in FACTIONS.values():
        yield (
            "faction",
            name,
            {"threat": 3, **dice("none", "1 red; 2 red; 1 black 2 red")}
            if name == "Titans"
            else {"rules": "pirates" if "Pirates" in name else "standard"},
        )
        yield (
            "hex",
            f"{name} Home Hex",
            {"use": "home", "terrain": "Ice Waste", "haven": "yes", **price(1, 1, 1), "vp": 0},
        )
        noun = {"Titans": ("devoured hex", "devoured hexes"), "Nethersea Pirates": ("Bladeship", "Bladeships")}
        for count in range(16):
            step = noun.get(name, ("Haven", "Havens"))[count != 1]
            yield "production", f"{name} with {count} {step}", {**price(2 + count, 1, 1), "vp": count}
    for unit, faction in (("Moss", "Mossfolk"), ("Deck", "Nethersea Pirates"), ("Dune", "Dunefolk")):
        yield "unit", f"{unit} Pike", {"faction": faction, **price(salt=2), **dice("none", "1 red")}
        yield "unit", f"{unit} Bow", {"faction": faction, **price(salt=1, food=2), **dice("1 white", "1 white")}
    yield "building", "Haven", price(plunder=2)
    yield "building", "Bladeship", price(plunder=2)
    yield "building", "Wall", {**price(plunder=1), **dice("none", "1 blue")}
    yield "building", "Tower", {**price(plunder=1), **dice("1 white", "none")}
    yield "action", "Command", price(food=1)
    yield "troop", "Garrison", {**dice("none; none; 1 white", "1 white; 2 white; 1 blue 2 white"), "vp": 1}
    yield "troop", "Skeleton", {**dice("none", "1 yellow; 2 yellow"), "vp": 1}
    yield "die", "gold", {"faces": "star, skull, 2 skull, shield, bolt, blank"}
    for number in range(1, 9):
        enemy = {"threat": 3, "max_threat": 6, "initiative": number, "vp": 3, "text": FOES[number % 2]}
        yield "legion", f"Tin Legion {number}", {**enemy, **dice("1 white", "1 white; 1 red; 2 red")}
        yield "horde", f"Mud Horde {number}", {**enemy, **dice("none", "1 yellow; 2 yellow; 1 gold 1 yellow")}
        yield "event", f"Omen {number}", {"chapter": (number + 1) // 2, "text": EVENTS[number % 2]}
        yield "item", f"Trinket {number}", {**price(salt=1), "text": ITEMS[number % 2]}
        yield "feat", f"Knack {number}", {"text": "Reroll a die."}
        yield "quest", f"Errand {number}", {"vp": 2, "text": "Roll 2 Skulls."}
    for number in range(1, 41):
        use = "sea tower" if number > 36 else "regular"
        land = {"use": use, "terrain": TERRAINS[number % 3], "haven": "yes" if number % 4 else "no"}
        yield "hex", f"Field {number}", {**land, **price(1, number % 2), "vp": int(number % 5 == 0)}
    for number in range(1, 14):
        yield "mercenary", f"Sellsword {number}", {**price(salt=2), **dice("none", "1 gold")}
    for name in ("Ash", "Elm", "Fir", "Oak"):
        yield "druid", name, {"produces": "Always", "text": "Add 1 Skull."}


def write(folder):
    rows = [{"kind": kind, "name": name, **fields} for kind, name, fields in cards()]
    path = Path(folder) / "cards.csv"
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(dict.fromkeys(key for row in rows for key in row)))
        writer.writeheader()
        writer.writerows(rows)
    return path


def import_into(table):
    with tempfile.TemporaryDirectory() as folder:
        report = table.do(f"/cards import game:uprising file:{write(folder)}")
    assert report.data["skipped"] == 0, report.text
