"""The rulings that a GM may change, and what the group supplies from the box."""

import re
from typing import Any

from rollkeep.api import Refusal, Setting
from rollkeep_plugins.shurax.state.counters import RANKS
from rollkeep_plugins.shurax.state.pyramid import MAX_CHAMBERS
from rollkeep_plugins.shurax.state.ravager import MAX_UPGRADES

MAX_RUNGS, MAX_RUNG_LENGTH = 12, 30


def rungs(ladder: str) -> list[str]:
    return [rung.strip() for rung in ladder.split(",") if rung.strip()]


def _check_ladder(ladder: str) -> None:
    names = [rung.casefold() for rung in rungs(ladder)]
    if not 2 <= len(set(names)) == len(names) <= MAX_RUNGS or max(map(len, names)) > MAX_RUNG_LENGTH:
        raise Refusal(
            f"Give 2 to {MAX_RUNGS} different levels of up to {MAX_RUNG_LENGTH} characters, lowest first, "
            "with commas between them."
        )


def _check_difficulties(ladder: str) -> None:
    _check_ladder(ladder)
    if "Moderate" not in rungs(ladder):
        raise Refusal("Keep a level called Moderate: the end battle and Grim Recovery depend on it.")


HALVES = Setting("shurax.halves", "Which way halves and quarters round.", "down", choices=("down", "up"))
DIFFICULTIES = Setting(
    "shurax.difficulties",
    "The Game Difficulty levels, lowest first. A game starts at Easy, or else at the first.",
    "Starter, Easy, Moderate, Difficult, Heroic, Epic",
    check=_check_difficulties,
)
FAMES = Setting(
    "shurax.fames",
    "The Fame levels, lowest first.",
    "Unknown, Recognized, Famous, Celebrated, Legendary",
    check=_check_ladder,
)
LIVING_CARDS = Setting("shurax.living_cards", "Whether the Living Card deck, with the Bamf Rings, is in play.", False)
COIN_PRICES = Setting("shurax.coin_prices", "Whether the silver coin in a Bazaar price is charged as Platinum.", True)


# The Core game's numbers, which the expansion's rulebook does not have

MOST_HEXES = 8

NORMAL_HEXES = Setting("shurax.normal_hexes", "The most hexes of a Normal move.", 4, low=1, high=MOST_HEXES)
RECKLESS_HEXES = Setting("shurax.reckless_hexes", "The most hexes of a Reckless move.", 6, low=1, high=MOST_HEXES)
RECKLESS_DRAIN = Setting("shurax.reckless_drain", "The Energy Drain of a Reckless move.", 0, low=0, high=20)
CAMP_BONUS = Setting("shurax.camp_bonus", "What Camping takes off each Skill roll.", 1, low=0, high=9)
CAMP_STACKS = Setting("shurax.camp_stacks", "Whether that bonus grows with each Camp in a row.", False)
CAMP_HEALING = Setting("shurax.camp_healing", "How much Health and Energy Camping Heals.", 3, low=0, high=99)
EXPLORE_GOLD = Setting("shurax.explore_gold", "The Gold for an Explore success.", 2, low=0, high=99)
CRITICAL_GOLD = Setting("shurax.explore_critical_gold", "The Gold for a critical one.", 3, low=0, high=99)
FATAL_STAGE = Setting("shurax.starving_stages", "The stage of Starving at which a hero dies.", 3, low=1, high=9)
SLOTS = Setting("shurax.circumstance_slots", "The face-up cards on the Circumstance bar.", 6, low=1, high=6)
IRRADIATION = Setting[int | None]("shurax.irradiation", "A harvest's Irradiated value.", None, low=0, high=99)
PLATINUM_TO_WIN = Setting[int | None]("shurax.platinum_to_win", "The Platinum that wins.", None, low=1, high=9_999)
_OVERLAND: list[Setting[Any]] = [
    *(NORMAL_HEXES, RECKLESS_HEXES, RECKLESS_DRAIN, CAMP_BONUS, CAMP_STACKS, CAMP_HEALING),
    *(EXPLORE_GOLD, CRITICAL_GOLD, FATAL_STAGE, SLOTS, IRRADIATION, PLATINUM_TO_WIN),
]

# The Core book's combat rules that we are not sure of. Those on fleeing and Outlast are asked for when needed.

NO_ROLL, ON_THE_TABLE = "no roll", "table"


def _number(name: str, help_: str, default: int) -> Setting[int]:
    return Setting(f"shurax.{name}", help_, default, low=0, high=99)


def _unset(name: str, help_: str, *choices: str) -> Setting[str | None]:
    return Setting[str | None](f"shurax.{name}", help_, None, choices=choices)


COMBAT = _unset("combat", "Where fights are run. Unset, wherever the board is kept.", "here", "table")
TIES = Setting("shurax.target_ties", "What a tie on the target dice does.", "reroll", choices=("reroll", "hit all"))
NO_ENERGY = Setting(
    "shurax.no_energy",
    "What an opponent does when it cannot pay for its action.",
    "attack",
    choices=("attack", "nothing"),
)
CORROSIVE = Setting("shurax.corrosive", "How long Corrosive damage stops healing.", "turn", choices=("turn", "round"))
NONLETHAL = Setting("shurax.nonlethal", "What Nonlethal damage leaves.", 1, low=1, high=99)
SUSTAIN = _number("sustain", "The Energy that Sustaining a Mastery costs each round.", 1)
BLEEDING = _number("bleeding", "The Health that Bleeding takes each round.", 1)
BURNED = _number("burned", "The Health that Burned takes each round.", 3)
SURROUNDED = _number("surrounded", "The Piercing damage that Surrounded deals each round.", 2)
FATIGUED = _number("fatigued", "The Energy that Fatigued takes each round.", 1)
DRAINED = _number("drained", "The Energy that Drained takes each round.", 3)
VULNERABLE_TARGET = _number("vulnerable_target", "What Vulnerable adds to the target die.", 2)
VULNERABLE_DAMAGE = _number("vulnerable_damage", "What Vulnerable adds to each hit.", 1)
WOUNDED = _number("wounded", "The ranks that Wounded takes off.", 2)

FLEE_TEST = _unset("flee_test", "The stat that is tested to Flee.", *RANKS, NO_ROLL, ON_THE_TABLE)
FLEE_PASSES = _unset("flee_passes", "How many heroes must pass to Flee.", "all", "half", "one")
FLEE_FAILURE = _unset("flee_failure", "What the heroes do after failing to Flee.", "lose the round", "fight on")
OUTLAST_TEST = _unset("outlast_test", "Whether a test against Outlast is a hero's action.", "action", "free")
OUTLAST_STEP = Setting[int | None]("shurax.outlast_step", "The Outlast that a passed test takes.", None, low=1, high=99)

_COMBAT: list[Setting[Any]] = [
    *(COMBAT, TIES, NO_ENERGY, CORROSIVE, NONLETHAL, SUSTAIN, BLEEDING, BURNED, SURROUNDED, FATIGUED, DRAINED),
    *(VULNERABLE_TARGET, VULNERABLE_DAMAGE, WOUNDED, FLEE_TEST, FLEE_PASSES, FLEE_FAILURE, OUTLAST_TEST, OUTLAST_STEP),
]

# The Black Pyramid

TOP_GUARD_LEVEL = 5
_FACES = re.compile(r"[0-9]{1,2}(?: [0-9]{1,2}){1,19}")


def read_sand_dice(text: str) -> list[list[int]]:
    """The faces of both dice. One list serves for both."""
    dice = [" ".join(die.replace(",", " ").split()) for die in text.split("/")]
    if len(dice) > 2 or not all(map(_FACES.fullmatch, dice)):
        raise Refusal("List a Sand die's 2 to 20 faces as numbers up to 99. If the dice differ, put / between them.")
    return [[int(face) for face in die.split()] for die in (dice[0], dice[-1])]


CHAMBERS = Setting("shurax.chambers", "How many Chambers a Chamber Map has.", 26, low=2, high=MAX_CHAMBERS)
GUARD_LEVEL: Setting[int | None] = Setting(
    "shurax.guard_level", "The Level printed on the Guards' card.", None, low=1, high=TOP_GUARD_LEVEL
)
SAND_DICE: Setting[str | None] = Setting(
    "shurax.sand_dice", "The numbers on a Sand die, with / between the two if they differ.", None, check=read_sand_dice
)


# One vs. All


MAX_RING_COST, UNKNOWN = 10, "?"


def read_costs(text: str) -> list[str]:
    costs = re.split(r"[\s,]+", text.strip())
    if len(costs) != MAX_UPGRADES or not set(costs) <= {UNKNOWN, *map(str, range(1, MAX_RING_COST + 1))}:
        raise Refusal(
            f"Give the ring's six costs, each from 1 to {MAX_RING_COST} or {UNKNOWN}, like “1, 2, 2, ?, ?, ?”."
        )
    return costs


def _ring_setting(name: str, default: str) -> Setting[str]:
    words = f"The cards that each of the Ravager's six {name.title()} upgrades costs. A {UNKNOWN} is asked for."
    return Setting(f"shurax.{name}_ring", words, default, check=read_costs)


RING_COSTS = {
    "ability": _ring_setting("ability", "1, 2, 2, 3, 3, 4"),
    "health": _ring_setting("health", "?, ?, 2, ?, ?, ?"),
    "energy": _ring_setting("energy", "?, ?, ?, ?, ?, ?"),
}


BATTLE_ABILITIES = 6


def read_ability_names(text: str) -> list[str]:
    names = [name.strip() for name in text.replace("\n", ",").split(",") if name.strip()]
    if not len(names) == len({name.casefold() for name in names}) == BATTLE_ABILITIES or max(map(len, names)) > 60:
        raise Refusal("Give six different names of up to 60 characters, with commas between them.")
    return names


ABILITY_NAMES = Setting[str | None](
    "shurax.battle_abilities",
    "The Ravager's six Abilities in the end battle, with commas.",
    None,
    check=read_ability_names,
)


SETTINGS: list[Setting[Any]] = [HALVES, DIFFICULTIES, FAMES, LIVING_CARDS, COIN_PRICES, *_OVERLAND, *_COMBAT]
SETTINGS += [CHAMBERS, GUARD_LEVEL, SAND_DICE, *RING_COSTS.values(), ABILITY_NAMES]
