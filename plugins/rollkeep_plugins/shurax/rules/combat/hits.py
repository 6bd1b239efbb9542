"""A round's hits, and what each defence leaves of them."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from rollkeep.api import Fighter
from rollkeep_plugins.shurax import settings
from rollkeep_plugins.shurax.rules.basics.dice import D6, D10, is_hex
from rollkeep_plugins.shurax.rules.basics.words import KINDS_OF_DAMAGE
from rollkeep_plugins.shurax.rules.combat.reading import Effect, clauses
from rollkeep_plugins.shurax.rules.combat.scene import Scene, has
from rollkeep_plugins.shurax.rules.heroes.abilities import damage_bonus
from rollkeep_plugins.shurax.state.counters import FOOD_RATING


@dataclass
class Damage:
    what: str
    """A Vital, or "drain"."""
    amount: int
    kinds: frozenset[str] = frozenset()


@dataclass
class Hit:
    source: Fighter | None
    target: Fighter
    damage: list[Damage] = field(default_factory=list)
    conditions: list[Effect] = field(default_factory=list)
    irradiates: bool = False


def make_hit(scene: Scene, source: Fighter | None, target: Fighter, effects: list[Effect]) -> Hit:
    hit = Hit(source, target, conditions=[effect for effect in effects if effect.verb == "afflict"])
    innate = frozenset(KINDS_OF_DAMAGE) & scene.profile(source).keywords.flags if source else frozenset()
    for effect in effects:
        if effect.verb == "irradiated":
            hit.irradiates = True
            hit.damage.append(Damage("drain", max(effect.amount - (target[FOOD_RATING] or 0), 0)))
        elif effect.verb in ("damage", "drain"):
            hit.damage.append(Damage(effect.what or "drain", effect.amount, effect.kinds | innate))
    if first := next((damage for damage in hit.damage if damage.what != "outlast" and damage.amount), None):
        first.amount += scene.ctx.setting(settings.VULNERABLE_DAMAGE) * has(target, "Vulnerable")
        if source and (bonus := damage_bonus(scene.ctx, source.hero or source)):
            scene.tell(f"{source} has {bonus:+} damage")
            first.amount = max(first.amount + bonus, 0)
    return hit


def add_favored_dice(scene: Scene, hits: list[Hit]) -> None:
    """Once in a round for each hero, on their first Health damage to an opponent of that type."""
    for hero in scene.heroes:
        favored = set(clauses((scene.ctx.state.combat.seen(hero.name).favored or "").casefold()))
        own = [hit for hit in hits if hit.source and hit.source.name == hero.name]
        wounds = (d for hit in own if favored & set(scene.profile(hit.target).types) for d in hit.damage)
        if wound := next((damage for damage in wounds if damage.what == "health"), None):
            dice = [scene.roll(D6)]
            while is_hex(D6, dice[-1]):
                dice.append(scene.roll(D6))
            wound.amount += sum(dice)
            scene.tell(f"{hero}'s Favored Opponent, {D6} {' + '.join(map(D6.show, dice))}")


def defend(scene: Scene, target: Fighter, hits: list[Hit], defences: list[Effect]) -> Iterator[Hit]:
    """Apply one fighter's defences in the Core book's order. Gives the hits that land, and those that it returns."""

    def total(verb: str) -> int:
        return sum(effect.amount for effect in defences if effect.verb == verb)

    if evasion := min((effect.amount for effect in defences if effect.verb == "evasion"), default=0):
        hits = [hit for hit in hits if not (_is_blow(hit) and _evades(scene, target, evasion))]
    immune = {effect.what for effect in defences if effect.verb == "immune"}
    for hit in hits:
        hit.damage = [damage for damage in hit.damage if not immune & {damage.what, *damage.kinds}]
        hit.conditions = [effect for effect in hit.conditions if not immune & {"conditions", effect.what}]
    if negated := [hit for hit in hits if _is_blow(hit)][: total("negate")]:
        scene.tell(f"{target} Negates {len(negated)}")
        hits = [hit for hit in hits if not any(hit is other for other in negated)]
    blows = [hit for hit in hits if _is_blow(hit)]
    for hit in blows:
        if hit.source and (returned := _take_off([d for d in hit.damage if d.what == "health"], total("reflect"))):
            scene.tell(f"{target} Reflects {returned}")
            yield Hit(None, hit.source, [Damage("health", returned)])
    energy_first = sorted((d for hit in blows for d in _stoppable(hit)), key=lambda damage: damage.what == "health")
    if blocked := _take_off(energy_first, total("block")):
        scene.tell(f"{target} Blocks {blocked}")
    if stopped := sum(_take_off(_stoppable(hit), total("defend")) for hit in blows):
        scene.tell(f"{target}'s Defend stops {stopped}")
    for hit in blows:
        if hit.source and total("counterattack"):
            scene.tell(f"{target} Counterattacks for {total('counterattack')}")
            yield Hit(None, hit.source, [Damage("health", total("counterattack"))])
    yield from hits


def _is_blow(hit: Hit) -> bool:
    """Lost Outlast is no damage, so only Immune stops it."""
    return bool(hit.conditions) or any(damage.what != "outlast" for damage in hit.damage)


def _evades(scene: Scene, target: Fighter, evasion: int) -> bool:
    die = scene.roll(D10)
    scene.tell(f"{target}'s Evasion {evasion}, {D10} {D10.show(die)}: {'evaded' if die >= evasion else 'hit'}")
    return die >= evasion


def _stoppable(hit: Hit) -> list[Damage]:
    return [damage for damage in hit.damage if damage.what != "outlast" and "piercing" not in damage.kinds]


def _take_off(damages: list[Damage], most: int) -> int:
    left = most
    for damage in damages:
        taken = min(damage.amount, left)
        damage.amount, left = damage.amount - taken, left - taken
    return most - left
