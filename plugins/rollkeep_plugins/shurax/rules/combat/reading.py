"""Reading what a card says in combat: actions, Action Keys and keywords. See docs/games/shurax-combat.md.

A round is resolved all at once, so the core's readings are inspected rather than played. Nothing here refuses: words
that a round cannot apply are kept, for the players.
"""

import re
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Literal

from rollkeep.api import PARTY, Clause, read_effect
from rollkeep_plugins.shurax.rules.basics.dice import D6
from rollkeep_plugins.shurax.rules.basics.words import (
    ACTION_WORDS,
    DEFENCES,
    END_OF_FIGHT,
    KINDS_OF_DAMAGE,
    with_conditions,
)
from rollkeep_plugins.shurax.state.counters import STATS

User = Literal["opponent", "friend", "mastery"]
"""Whose action it is. That says which side "each hero" is, and whether it has ranks."""
HARMS = ("damage", "drain", "irradiated", "afflict")
FLAGS = ("swarm", "horde", "tenacious", "unyielding", "energetic", *KINDS_OF_DAMAGE)
EVERYONE = WHOLE_FIGHT = 999

_N, _ALL_OF_IT = "[0-9]{1,4}", "9999"
_AIDS = ("heal", "raise", "regen", "cure", *DEFENCES)
_FACES = re.compile(r"(always|(?:[1-6]|hex)(?: ?[-–,] ?(?:[1-6]|hex))*)[.:]? (?:([^:]{1,40}):)?(.*)", re.IGNORECASE)
_LINKED = re.compile(
    r"(?:^|[,.] )(?:if|unless|when|whenever|while|until|once|but|or|to|for|per|plus|at|on|in|with|against|after|before"
    r"|during|as|except|which)\b",
    re.IGNORECASE,
)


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
    formula: str = ""
    """In place of the amount, until its dice are rolled and the ranks in its braces are known."""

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


@lru_cache(maxsize=512)
def read_action(words: str, user: User = "opponent") -> Action:
    """Its cost, reach and Sustain stand between commas. The rest are its effects."""
    action, parts = Action(), []
    for part in clauses(words):
        said = part.casefold()
        if found := re.fullmatch(f"costs? ({_N})(?: energy)?", said):
            action = replace(action, cost=int(found[1]))
        elif found := re.fullmatch("([1-9]) targets?|group|all", said):
            action = replace(action, reach=int(found[1] or EVERYONE))
        elif said in ("ally", "allies"):
            action = replace(action, helps=1 if said == "ally" else EVERYONE)
        elif said == "sustain":
            action = replace(action, sustains=True)
        else:
            timed = re.sub("(?i)(?<! for) (?=[0-9]+ rounds?$)", " for ", part)  # "Block 2 3 rounds" may lack its "for".
            parts.append(part if timed == part or _with_effects(action, [timed], user).unknown else timed)
    action = _with_effects(action, parts, user)
    return replace(action, helps=EVERYONE) if action.reach == EVERYONE and not action.harms else action


def _with_effects(listed: Action, parts: list[str], user: User) -> Action:
    """Each part is a sentence, so that an unknown one spoils no other, unless one may hang on another."""
    is_list = not _LINKED.search(", ".join(parts))
    text = ". ".join(re.sub("(?i)^and ", "", part) for part in parts) if is_list else ", ".join(parts)
    action, is_governed = listed, False
    for sentence in read_effect(text, with_conditions(ACTION_WORDS, text)).sentences:
        grown = action if sentence.clauses and not is_governed else None
        for clause in sentence.clauses:
            for each in _for_their_subject(clause):
                grown = grown and _with_clause(grown, each, listed, user)
            is_governed |= clause.verb in ("may", "try", "if", "roll")
        typed = sentence.text
        for part in parts if is_list else ():
            typed = typed.replace(f"{part}. ", f"{part}, ")
        action = grown or replace(action, unknown=(*action.unknown, typed.rstrip(".")))
    return action


def _for_their_subject(clause: Clause) -> list[Clause]:
    """So “Each hero takes 2 damage” is 2 damage to each hero."""
    if clause.verb == "each" and not any(part.who for part in clause.parts):
        return [replace(part, who=clause.who) for part in clause.parts]
    return [clause]


def _with_clause(action: Action, clause: Clause, listed: Action, user: User) -> Action | None:
    """None if a round cannot do it. All of an action's harms go to the same targets, and so does all its help."""
    if clause.verb == "nothing":
        return action
    if (effect := _effect(clause, user)) is None:
        return None
    is_first = not any(other.harms == effect.harms for other in action.effects)
    heroes = {"a player": 1, "each player": EVERYONE, PARTY: EVERYONE}
    if effect.harms:
        enemies = heroes if user == "opponent" else {"an opponent": 1, "each opponent": EVERYONE}
        reach = (enemies | {"the target": listed.reach}).get(clause.who)
        aimed = reach is not None and replace(action, reach=reach)
    else:
        helps = (({} if user == "opponent" else heroes) | {"": listed.helps}).get(clause.who)
        aimed = helps is not None and replace(action, helps=helps)
    return replace(aimed, effects=(*action.effects, effect)) if aimed and (is_first or aimed == action) else None


def _effect(clause: Clause, user: User) -> Effect | None:
    amount = _ALL_OF_IT if clause.amount == f"{{lost {clause.what}}}" else clause.amount or "0"
    known = ("player", "rank") if user == "mastery" else ("player",)
    if clause.verb not in (*HARMS, *_AIDS) or not all(name.endswith(known) for name in re.findall("{(.*?)}", amount)):
        return None
    return Effect(
        clause.verb,
        int(amount) if amount.isdecimal() else 0,
        clause.what.casefold() or ("health" if clause.verb in ("raise", "regen") else ""),
        frozenset(KINDS_OF_DAMAGE) & {*clause.kinds},
        "energetic" in clause.kinds,
        WHOLE_FIGHT if clause.until == END_OF_FIGHT else clause.rounds if clause.until else None,
        "" if amount.isdecimal() else amount,
    )


def read_lasting(words: str) -> Effect | None:
    """A defence or Regen, as a keyword or a Condition has it."""
    action = read_action(words)
    effect = action.effects[0] if len(action.effects) == 1 and not (action.unknown or action.helps) else None
    return effect if effect and effect.verb in (*DEFENCES, "regen") and not effect.formula else None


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
        elif found := re.fullmatch(f"(?:\\+|(?=.* per hero))({_N}) (health|energy|outlast)( per hero)?", said):
            keywords.vitals.append((found[2], int(found[1]), bool(found[3])))
        elif found := re.fullmatch(f"({'|'.join(STATS)}) tests? (?:([-+][0-9])|size ([-+]))", said):
            keywords.penalties |= {found[1]: int(found[2])} if found[2] else {}
            keywords.sizes |= {found[1]: found[3]} if found[3] else {}
        elif effect := read_lasting(said):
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
