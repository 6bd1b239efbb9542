"""The words on the cards that a hero keeps: a Trait that has a rank, Treasures and Legendary Items."""

from rollkeep.api import Card, Fighter, Hero, Reply, read_effect, words_on
from rollkeep_plugins.shurax.card_kinds import LEGENDARY_ITEM, TRAIT, TREASURE
from rollkeep_plugins.shurax.rules.basics.backpacks import is_at_hand
from rollkeep_plugins.shurax.rules.basics.cards import legendary_items, unique_cards
from rollkeep_plugins.shurax.rules.basics.wording import APPLY_BY_HAND
from rollkeep_plugins.shurax.rules.basics.words import CARD_WORDS, FULL_VITALS, START_OF_TURN
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.counters import RANKS, TRAIT_RANK


def card_of(ctx: Ctx, name: str) -> Card:
    """A Treasure or a Legendary Item."""
    return ctx.cards.get(LEGENDARY_ITEM if name in legendary_items(ctx) else TREASURE, name)


def active_trait(ctx: Ctx, hero: Hero) -> list[Card]:
    trait = ctx.state.seen(hero).trait
    return [ctx.cards.get(TRAIT, trait.name)] if trait and hero[TRAIT_RANK] else []


def kept_by(ctx: Ctx, hero: Hero) -> list[Card]:
    carried = [name for name in unique_cards(ctx) if hero.count(name)] if hero.items and is_at_hand(ctx, hero) else []
    return [card for card in (*active_trait(ctx, hero), *(card_of(ctx, name) for name in carried)) if words_on(card)]


def damage_bonus(ctx: Ctx, fighter: Hero | Fighter) -> int:
    """What was entered as lasting, and what the cards that a hero keeps give."""
    cards = kept_by(ctx, fighter) if isinstance(fighter, Hero) else []
    return sum(map(_printed_bonus, cards)) + ctx.modifier("damage", fighter.name)


def _printed_bonus(card: Card) -> int:
    """A "+1 damage" holds by itself only as the first sentence. A later one may have a cost."""
    first = [clause for each in read_effect(words_on(card), CARD_WORDS).sentences[:1] for clause in each.clauses]
    is_bonus = [(clause.verb, clause.what, clause.until) for clause in first] == [("modify", "damage", "")]
    return (first[0].number or 0) if is_bonus else 0


def start_turn(ctx: Ctx, hero: Hero) -> None:
    for card in kept_by(ctx, hero):
        ctx.play_effect(card=card, hero=hero, when=START_OF_TURN)


def usable(ctx: Ctx, hero: Hero) -> list[Card]:
    return [card for card in kept_by(ctx, hero) if words_to_use(card)]


def words_to_use(card: Card) -> str:
    """All but what holds or plays by itself."""
    sentences = read_effect(words_on(card), CARD_WORDS).sentences
    rest = sentences[bool(_printed_bonus(card)) :]
    used = [s.text for s in rest if not any(c.verb == "when" and not (c.how or c.until) for c in s.clauses)]
    return words_on(card) if len(used) == len(sentences) else " ".join(used)


def use(ctx: Ctx, hero: Hero, card: Card) -> Reply:
    """What it left from its last use ends first, so that a bonus does not pile up."""
    if not (words := words_to_use(card)):
        return Reply(f"{card.name} works by itself while {hero} has it.")
    if any(c.verb == "gain" and c.what in (*RANKS, *FULL_VITALS) for c in read_effect(words, CARD_WORDS).clauses):
        return Reply(f"{hero} uses {card.name}.", f"Its ranks may be counted already, so I leave it. {APPLY_BY_HAND}")
    ctx.expire(hero=hero, card=card.name)
    ctx.play_effect("" if words == words_on(card) else words, card=card, hero=hero)
    return Reply(f"{hero} uses {card.name}.")
