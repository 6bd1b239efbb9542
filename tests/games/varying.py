"""A sheet of made-up cards in which some numbers vary."""

import csv
import random

WORDS = ("X", "*", "-", "2 per Hero", "6-Strength")


def with_words(sheet, kinds, seed, folder):
    """A copy of this CSV file, with words in the place of one number in four."""
    chance = random.Random(seed)
    numbers = {(kind.name, each.name) for kind in kinds if kind.varies for each in kind.fields if each.is_number}
    with sheet.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    for row in rows:
        for column, cell in row.items():
            if cell and column != "copies" and (row["kind"], column) in numbers and chance.random() < 0.25:
                row[column] = chance.choice(WORDS)
    with (folder / "varying.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return folder / "varying.csv"
