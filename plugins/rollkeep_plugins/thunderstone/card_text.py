"""Sorting a card's text: what only changes the sums, what its figures say already, and what is played when."""

import re

from rollkeep.api import Card, Clause, Reading, Verb, Vocabulary, read_effect, words_on
from rollkeep_plugins.thunderstone.state import Ctx

Clauses = tuple[Clause, ...]
ATTACK, PHYSICAL, MAGIC = ATTACKS = ("attack", "physical attack", "magic attack")
IMMUNE, NEEDS_MAGIC, NO_DARKNESS = RULES = ("immune to", "magic attack required", "ignore darkness")
EACH_HERO, STRONGEST, TROPHY, IN_HAND = "each hero", "strongest hero", "trophy", "in hand"
_HEROES = "hero|heroes"
WORDS = Vocabulary(
    counters=(
        f"{ATTACK}|attack value|total attack value",
        PHYSICAL,
        MAGIC,
        "strength|wielder's strength|the wielder's strength|the equipped hero's strength",
        "light",
        "gold",
        "xp",
        "purchases|buys",
        "health",
    ),
    values=(f"{_HEROES}|hero present",),
    cards=(_HEROES, "weapon", "monster", "treasure", "curse", f"{STRONGEST}|hero with the highest strength"),
    holders=(_HEROES,),
    own_words=("hero", "heroes"),
    timings=(
        *("village", "dungeon", "village/dungeon", "repeat village", "repeat dungeon"),
        *("battle", "aftermath", "spoils", TROPHY, IN_HAND),
    ),
    times=("end of turn",),
    verbs=(
        Verb(IMMUNE, nouns=(MAGIC, PHYSICAL), shared=True),
        Verb(f"{NEEDS_MAGIC}|requires magic attack", shared=True),
        Verb(f"{NO_DARKNESS}|ignore darkness penalties|ignore all darkness penalties", shared=True),
    ),
    lacks=("buy", "move"),
)
_TERM = r"(\d+|{strength})"


def reading(ctx: Ctx, card: Card) -> Reading:
    return ctx.read_effect(words) if (words := words_on(card)) else Reading(())


def under(ctx: Ctx, card: Card, heading: str) -> list[Clauses]:
    """Each ability or effect with this heading. A Trophy or Battle effect that a figure gives already is left out."""
    found = (clause.then for clause in reading(ctx, card).clauses if (clause.verb, clause.what) == ("when", heading))
    if heading in (TROPHY, "battle"):
        found = (tuple(clause for clause in clauses if not _is_figure(card, clause)) for clauses in found)
    return list(filter(None, found))


def is_standing(clause: Clause) -> bool:
    """Whether it only changes the sums, with nothing to pick, so that a fight's button can allow for it."""
    if clause.verb not in ("gain", "lose") or clause.number is None or clause.who:
        return clause.verb in RULES
    return clause.what in (*ATTACKS, "light", "health") or (clause.what, clause.to) == ("strength", EACH_HERO)


def against_the_player(ctx: Ctx, card: Card) -> list[Clause]:
    """What a monster, or a treasure in its hoard, does to the sums."""
    traits = (each for each in reading(ctx, card).clauses if _is_hostile(each) and not _is_figure(card, each))
    battle = (clause for clauses in under(ctx, card, "battle") for clause in clauses)
    return list(filter(is_standing, (*traits, *battle)))


def is_left_out(ctx: Ctx, card: Card) -> bool:
    """Whether some of its text is neither in the sums nor played at any moment."""
    read, counted = reading(ctx, card), against_the_player(ctx, card)
    traits = [each for each in read.clauses if each.verb != "when"] if card.kind.name == "monster" else []
    idle = [each for each in traits if each not in counted and not is_standing(each)]
    return bool(idle) or not all(sentence.clauses for sentence in read.sentences)


def to_play(ctx: Ctx, card: Card, heading: str) -> Clauses:
    """A monster's or its hoard's effects. Those of a Battle that only change the sums are in them already."""
    clauses = (clause for clauses in under(ctx, card, heading) for clause in clauses)
    return tuple(clause for clause in clauses if heading != "battle" or not is_standing(clause))


def for_the_party(card: Card) -> list[Clause]:
    """What a card in the hand does to the sums, beyond its own figures. A weapon may have nobody to carry it."""
    found = (each for each in _traits(card) if is_standing(each) and (each.to or each.verb == NO_DARKNESS))
    return [] if card.fields.get("weight") else list(found)


def without_heading(card: Card) -> Clauses:
    """Any other words with no heading are taken for an ability."""
    counted = [*for_the_party(card), by_strength(card)]
    rest = (each for each in _traits(card) if each not in counted and (each.to or not is_standing(each)))
    return tuple(each for each in rest if not _is_figure(card, each))


def by_strength(card: Card) -> Clause | None:
    """A weapon's Attack that depends on its wielder, from its text or from a figure such as "6-Strength"."""
    typed = read_effect(f"Add Attack equal to {card.typed['attack']}", WORDS).clauses if "attack" in card.typed else ()
    for clause in (*_traits(card), *typed) if card.fields.get("weight") else ():
        is_sum = "{" in clause.amount and re.fullmatch(f"{_TERM}([+-]{_TERM})*", clause.amount)
        if is_sum and clause.verb == "gain" and clause.what in ATTACKS:
            return clause
    return None


def attack_with(card: Card, strength: int) -> int:
    if (clause := by_strength(card)) is None:
        return int(card.fields.get("attack", 0))
    return max(sum(map(int, re.findall(r"[+-]?\d+", clause.amount.format(strength=strength)))), 0)


def magic_in(card: Card, attack: int) -> int | None:
    """How much of this Attack of the card's is Magic. None if neither a figure nor its text says."""
    if attack <= 0 or "magic_attack" in card.fields:
        return max(min(attack, int(card.fields.get("magic_attack", 0))), 0)
    trophy = (each for clause in _clauses(card) if clause.what == TROPHY for each in clause.then)
    said = [each for each in (*_traits(card), *trophy) if each.verb == "gain" and each.what in (PHYSICAL, MAGIC)]
    said = [each for each in said if not each.to and (each.number or each == by_strength(card))]
    if len(kinds := {each.what for each in said}) == 1:
        return attack if MAGIC in kinds else 0
    is_whole = sum(each.number or 0 for each in said) == attack
    return sum(each.number or 0 for each in said if each.what == MAGIC) if is_whole else None


def _clauses(card: Card) -> Clauses:
    return read_effect(words, WORDS).clauses if (words := words_on(card)) else ()


def _traits(card: Card) -> list[Clause]:
    """Those that hold in a hand. A monster's are for the hall, as are those of a treasure that harm the player."""
    clauses, kind = _clauses(card), card.kind.name
    plain = [] if kind == "monster" else [each for each in clauses if each.verb != "when"]
    own = [each for each in plain if not (kind == "treasure" and _is_hostile(each))]
    return [*own, *(each for clause in clauses if clause.what == IN_HAND for each in clause.then)]


def _is_hostile(clause: Clause) -> bool:
    return clause.verb in ("lose", IMMUNE, NEEDS_MAGIC) or clause.what == "health"


def _is_figure(card: Card, clause: Clause) -> bool:
    if clause.verb not in ("gain", "lose") or clause.to:
        return False
    if clause.what == "health":  # A monster's own figure is what it has before any effect.
        return card.kind.name == "treasure" and bool(card.entered.get("health"))
    figures = {"gain": dict.fromkeys(ATTACKS, "attack") | {"light": "light"}, "lose": {"light": "darkness"}}
    figure = figures[clause.verb].get(clause.what, "")
    if clause.what in ATTACKS and clause.verb == "lose":
        return int(card.fields.get("attack", 0)) < 0
    return figure in card.varying or (clause.number is not None and bool(card.fields.get(figure)))
