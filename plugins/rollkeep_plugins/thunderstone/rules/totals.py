"""Adding up a hand: its gold, its Light, and its Attack with the weapons that its heroes can carry."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from rollkeep.api import Card, Clause
from rollkeep_plugins.thunderstone import card_kinds, card_text
from rollkeep_plugins.thunderstone.card_kinds import HERO, IN_HAND
from rollkeep_plugins.thunderstone.card_text import ATTACK, EACH_HERO, MAGIC, PHYSICAL, RULES
from rollkeep_plugins.thunderstone.rules import decks
from rollkeep_plugins.thunderstone.state import Ctx, Turn


@dataclass(frozen=True)
class Totals:
    gold: int
    attack: int
    """Without any kind that the monster is immune to."""
    light: int
    magic: int
    unequipped: list[str]
    untyped: list[str]
    """The cards of which nobody has said how much Attack is Magic."""
    changes: Counter[str]
    """All that effects do to the sums, as `changes_of` gives it."""


def this_turn(ctx: Ctx, against: Iterable[Clause] = ()) -> Totals | None:
    """The revealed hand, with what effects and purchases have changed, and what a monster does `against` it."""
    cards = revealed(ctx)
    if ctx.state.turn.place == "village":  # Only gold counts there, so nobody is asked about other numbers that vary.
        cards = [replace(c, fields=dict.fromkeys(c.varying.keys() - {"gold"}, 0) | dict(c.fields)) for c in cards]
    return add_up(cards, ctx.state.turn, against)


def revealed(ctx: Ctx) -> list[Card]:
    return card_kinds.in_play(ctx, decks.held(ctx, ctx.state.seat))


def add_up(cards: list[Card], turn: Turn | None = None, against: Iterable[Clause] = ()) -> Totals | None:
    """None while a card's numbers are unknown."""
    if any(card_kinds.missing(card, IN_HAND) for card in cards):
        return None
    turn = turn or Turn()
    party = heroes(cards, turn)
    changes = changes_of([*(each for card in cards for each in card_text.for_the_party(card)), *against], len(party))
    changes.update(turn.changes)
    strengths = [strength + changes["strength"] for _, strength in party]
    weapons = list(filter(is_weapon, cards))
    carried = _share_out([_worths(weapon, strengths, changes) for weapon in weapons])
    in_use = [(card, of("attack", [card])) for card in cards if not is_weapon(card)]
    in_use += [(weapons[n], card_text.attack_with(weapons[n], strengths[hero])) for hero, n in carried.items()]
    attacks = Counter({kind: changes[kind] for kind in (PHYSICAL, MAGIC)} | {ATTACK: turn.attack + changes[ATTACK]})
    for card, attack in in_use:
        attacks.update(_by_kind(card, attack))
    return Totals(
        gold=max(of("gold", cards) + turn.gold, 0),  # A card may leave the hand after its gold is spent.
        attack=_felt(attacks, changes),
        light=of("light", [card for card, _ in in_use]) + turn.light + changes["light"],
        magic=attacks[MAGIC],
        unequipped=[weapon.name for n, weapon in enumerate(weapons) if n not in carried.values()],
        untyped=sorted({card.name for card in cards if card_text.magic_in(card, _most_attack(card)) is None}),
        changes=changes,
    )


def heroes(cards: list[Card], turn: Turn) -> list[tuple[str, int]]:
    """Each one's name and Strength, with what effects have given that copy alone."""
    boosts = {name: iter(amounts) for name, amounts in turn.strength.items()}
    party = (card for card in cards if card.kind is HERO)
    return [(c.name, int(c.fields.get("strength", 0)) + next(boosts.get(c.name, iter(())), 0)) for c in party]


def changes_of(clauses: Iterable[Clause], party: int) -> Counter[str]:
    """By counter, what these standing clauses add in a party of this size. A rule such as an immunity counts 1."""
    changes: Counter[str] = Counter()
    for clause in clauses:
        if clause.verb in RULES:
            changes[f"{clause.verb} {clause.what}".strip()] = 1
        else:
            changes[clause.what] += (clause.number or 0) * times(clause, party) * (-1 if clause.verb == "lose" else 1)
    return changes


def times(clause: Clause, party: int) -> int:
    """How often a bonus for heroes is added. Each hero's Strength is kept as one number."""
    if not clause.to or clause.what == "strength":
        return 1
    return party if clause.to == EACH_HERO else min(party, 1)


def is_weapon(card: Card) -> bool:
    return bool(of("weight", [card]))


def of(field: str, cards: list[Card]) -> int:
    """A sheet may give a card columns that its kind lacks, and those hold any text."""
    return sum(int(c.fields.get(field, 0)) for c in cards if any(field == each.name for each in c.kind.fields))


def _most_attack(card: Card) -> int:
    return 1 if card_text.by_strength(card) else of("attack", [card])


def _by_kind(card: Card, attack: int) -> dict[str, int]:
    """A penalty is of neither kind, so no immunity lifts it."""
    magic = card_text.magic_in(card, attack) or 0
    return {ATTACK: attack} if attack < 0 else {PHYSICAL: attack - magic, MAGIC: magic}


def _felt(attacks: dict[str, int], changes: Counter[str]) -> int:
    return sum(attack for kind, attack in attacks.items() if not changes[f"{card_text.IMMUNE} {kind}"])


def _worths(weapon: Card, strengths: list[int], changes: Counter[str]) -> dict[int, int]:
    """What it is worth with each hero who can carry it: Attack first, then Light, then being carried at all."""
    able = {hero: strength for hero, strength in enumerate(strengths) if strength >= weapon.number("weight")}
    felt = {hero: _felt(_by_kind(weapon, card_text.attack_with(weapon, n)), changes) for hero, n in able.items()}
    return {hero: attack * 1_000_000 + weapon.number("light") * 100 + 1 for hero, attack in felt.items()}


def _share_out(worths: list[dict[int, int]]) -> dict[int, int]:
    """Each hero's weapon, for the most worth in all. Each weapon in turn starts the best chain of hand-overs."""
    carried: dict[int, int] = {}
    for new in range(len(worths)):
        chains: dict[int | None, tuple[int, dict[int, int]]] = {new: (0, {})}  # By the weapon that is left over.
        loose = [new]
        while loose:
            gain, moves = chains[weapon := loose.pop(0)]
            for hero, worth in worths[weapon].items():
                freed = carried.get(hero)
                total = gain + worth - (0 if freed is None else worths[freed][hero])
                if freed not in chains or total > chains[freed][0]:
                    chains[freed] = total, moves | {hero: weapon}
                    loose += [] if freed is None or freed in loose else [freed]
        carried |= max(chains.values(), key=lambda chain: chain[0])[1]
    return carried
