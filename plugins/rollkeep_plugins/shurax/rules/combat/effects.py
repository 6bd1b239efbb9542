"""Reading what a card says in combat: actions, Action Keys and keywords. See docs/games/shurax-combat.md.

Nothing here refuses. Words that it does not know are kept, for the players to apply.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from rollkeep_plugins.shurax.rules.basics.dice import D6
from rollkeep_plugins.shurax.state.counters import STATS

CONDITIONS = ("Bleeding", "Burned", "Drained", "Fatigued", "Poisoned", "Surrounded", "Vulnerable", "Wounded")
HARMS = ("damage", "drain", "irradiated", "inflict")
DEFENCES = ("evasion", "immune", "negate", "reflect", "block", "defend", "counterattack")
KINDS_OF_DAMAGE = ("piercing", "corrosive", "nonlethal")
FLAGS = ("swarm", "horde", "tenacious", "unyielding", "energetic", *KINDS_OF_DAMAGE)
EVERYONE = WHOLE_FIGHT = 999

_N, _VITAL, _KINDS = "[0-9]{1,4}", "health|energy|outlast", f"(?:(?:{'|'.join(KINDS_OF_DAMAGE)}) )*"
_IMMUNITIES = "|".join((_VITAL, "drain", "conditions", *KINDS_OF_DAMAGE, *CONDITIONS)).lower()
_EFFECTS = [
    re.compile(pattern)
    for pattern in (
        f"{_KINDS}(?P<amount>{_N}) {_KINDS}(?:energy )?(?P<verb>drain)",
        f"{_KINDS}(?P<amount>{_N}) {_KINDS}(?:(?P<what>{_VITAL})(?: damage)?|damage)",
        f"(?P<verb>heal|raise|regen) (?P<amount>{_N})(?: (?P<what>{_VITAL}))?",
        f"(?P<verb>irradiated|evasion|negate|reflect|block|defend|counterattack) \\(?(?P<amount>{_N})\\)?",
        f"(?P<verb>immune) (?:to )?(?P<what>{_IMMUNITIES})",
        "(?P<verb>inflict) (?P<what>[a-z' -]{1,40})",
        "(?P<verb>cure)(?: (?P<what>[a-z' -]{1,40}))?",
    )
]
_WRAPPING = re.compile(r"(energetic:? )?(.+?)(?: (?:for )?(?:([1-9][0-9]?) rounds?|(this fight)))?")
_FACES = re.compile(r"(always|(?:[1-6]|hex)(?: ?[-–,] ?(?:[1-6]|hex))*)[.:]? (?:([^:]{1,40}):)?(.*)", re.IGNORECASE)
_RANK = re.compile(r"\b(?:([0-9]) ?[x×] ?)?(half )?(attack |defend )?rank\b", re.IGNORECASE)


@dataclass(frozen=True)
class Effect:
    verb: str
    amount: int = 0
    what: str = ""
    """A Vital, a Condition, or what it is immune to."""
    kinds: frozenset[str] = frozenset()
    is_energetic: bool = False
    """Whether it needs half of the actor's Energy."""
    rounds: int | None = None

    @property
    def harms(self) -> bool:
        return self.verb in HARMS

    def __str__(self) -> str:
        """A defence or Regen, as the Condition that keeps it in the tracker."""
        return " ".join(str(word).title() for word in (self.verb, self.amount, self.what) if word)


@dataclass(frozen=True)
class Action:
    effects: tuple[Effect, ...] = ()
    cost: int = 0
    reach: int = 1
    """How many it harms."""
    helps: int = 0
    """How many of its side it helps. With 0 it helps whoever takes it."""
    sustains: bool = False
    unknown: tuple[str, ...] = ()

    @property
    def harms(self) -> bool:
        return any(effect.harms for effect in self.effects)

    def heals(self, vital: str) -> bool:
        return any(effect.verb in ("heal", "raise") and effect.what == vital for effect in self.effects)


@dataclass(frozen=True)
class KeyLine:
    """A line of an Action Key. One with no faces happens in every round."""

    faces: frozenset[int]
    name: str
    words: str


@dataclass
class Keywords:
    flags: set[str] = field(default_factory=set)
    effects: list[Effect] = field(default_factory=list)
    """Defences and Regen, which always hold."""
    vitals: list[tuple[str, int, bool]] = field(default_factory=list)
    """A Vital, what is added to it, and whether that is for each hero."""
    penalties: dict[str, int] = field(default_factory=dict)
    sizes: dict[str, str] = field(default_factory=dict)
    """With `penalties`, how the heroes' tests of a stat are changed."""
    unknown: list[str] = field(default_factory=list)


def clauses(text: str) -> list[str]:
    """A list with commas between. "None" or a dash is an empty one."""
    parts = (" ".join(part.split()).rstrip(".") for part in re.split("[,;\n]", text))
    return [part for part in parts if part.casefold() not in ("", "-", "no", "none", "nothing")]


def with_ranks(words: str, ranks: Mapping[str, int], *, round_up: bool) -> str:
    """Work out amounts such as "attack rank + half rank". `ranks` has "attack", "defend", and "" for its own."""

    def value(found: re.Match[str]) -> str:
        whole = int(found[1] or 1) * ranks[(found[3] or "").strip().lower()]
        return str((whole + round_up) // 2 if found[2] else whole)

    sums = f"\\b{_N}(?: ?\\+ ?{_N})+\\b"
    return re.sub(sums, lambda found: str(sum(map(int, found[0].split("+")))), _RANK.sub(value, words))


@lru_cache(maxsize=512)
def read_action(words: str) -> Action:
    effects, unknown, cost, reach, helps, sustains = [], [], 0, 1, 0, False
    for clause in clauses(words):
        said = clause.casefold()
        if found := re.fullmatch(f"costs? ({_N})(?: energy)?", said):
            cost = int(found[1])
        elif found := re.fullmatch("([1-9]) targets?|group|all", said):
            reach = int(found[1] or EVERYONE)
        elif said in ("ally", "allies"):
            helps = 1 if said == "ally" else EVERYONE
        elif said == "sustain":
            sustains = True
        elif effect := read_effect(said):
            effects.append(effect)
        else:
            unknown.append(clause)
    if reach == EVERYONE and not any(effect.harms for effect in effects):
        helps = EVERYONE
    return Action(tuple(effects), cost, reach, helps, sustains, tuple(unknown))


@lru_cache(maxsize=512)
def read_effect(clause: str) -> Effect | None:
    wrapped = _WRAPPING.fullmatch(clause.casefold())
    if wrapped is None:
        return None
    energetic, said, rounds, for_good = wrapped.groups()
    said = f"inflict {said}" if said.title() in CONDITIONS else said
    found = next(filter(None, (pattern.fullmatch(said) for pattern in _EFFECTS)), None)
    if found is None:
        return None
    parts = found.groupdict()
    verb, lasts = parts.get("verb") or "damage", WHOLE_FIGHT if for_good else int(rounds) if rounds else None
    if lasts and verb not in (*DEFENCES, "regen", "inflict"):
        return None
    what = parts.get("what") or ("health" if verb in ("damage", "heal", "raise", "regen") else "")
    kinds = frozenset(kind for kind in KINDS_OF_DAMAGE if kind in said and verb in ("damage", "drain"))
    return Effect(verb, int(parts.get("amount") or 0), what, kinds, bool(energetic), lasts)


@lru_cache(maxsize=128)
def read_key(text: str) -> tuple[KeyLine, ...]:
    """A line that names no faces holds in every round, so that nothing on the card is passed over."""
    lines = []
    for line in filter(clauses, (" ".join(part.split()) for part in re.split("[|\n]", text))):
        found = _FACES.fullmatch(line)
        faces, name, words = found.groups() if found else ("always", None, line)
        lines.append(KeyLine(_faces(faces.lower()), (name or "its action").strip(), words.strip()))
    return tuple(lines)


def read_keywords(text: str) -> Keywords:
    keywords = Keywords()
    for clause in clauses(text):
        said = clause.casefold().replace("−", "-")
        if said in FLAGS:
            keywords.flags.add(said)
        elif found := re.fullmatch(f"(?:\\+|(?=.* per hero))({_N}) ({_VITAL})( per hero)?", said):
            keywords.vitals.append((found[2], int(found[1]), bool(found[3])))
        elif found := re.fullmatch(f"({'|'.join(STATS)}) tests? (?:([-+][0-9])|size ([-+]))", said):
            keywords.penalties |= {found[1]: int(found[2])} if found[2] else {}
            keywords.sizes |= {found[1]: found[3]} if found[3] else {}
        elif (effect := read_effect(said)) and effect.verb in (*DEFENCES, "regen"):
            keywords.effects.append(effect)
        else:
            keywords.unknown.append(clause)
    return keywords


def _faces(spans: str) -> frozenset[int]:
    faces: set[int] = set()
    for span in [] if spans == "always" else spans.replace("hex", str(D6.sides)).split(","):
        ends = [int(end) for end in re.split("[-–]", span)]
        faces.update(range(min(ends), max(ends) + 1))
    return frozenset(faces)
