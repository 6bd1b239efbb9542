"""What a hero can do in a round, and what comes of declaring it."""

from rollkeep.api import Field, Fighter, Hero
from rollkeep_plugins.shurax import settings
from rollkeep_plugins.shurax.rules.basics.food import starving
from rollkeep_plugins.shurax.rules.combat import items
from rollkeep_plugins.shurax.rules.combat.scene import Scene, has
from rollkeep_plugins.shurax.rules.combat.ticks import after_losses
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.combat import Mastery, Move
from rollkeep_plugins.shurax.state.counters import MASTERIES

ATTACK, DEFEND, OUTLAST, NOTHING = "attack", "defend", "outlast", "nothing"
_SPICE = 2


def open_to(scene: Scene, hero: Hero) -> dict[str, str]:
    """The actions that a hero may declare, with their labels. Items are apart."""
    offered = {}
    if scene.rank(hero, ATTACK) and any(foe["health"] for foe in scene.foes):
        offered[ATTACK] = "Attack"
    if scene.ctx.setting(settings.OUTLAST_TEST) == "action" and outlasting(scene):
        offered[OUTLAST] = f"Test {outlast_stat(scene, hero).title()}"
    if scene.rank(hero, DEFEND):
        offered[DEFEND] = "Defend"
    for stat in MASTERIES:
        mastery = scene.ctx.state.combat.seen(hero.name).masteries.get(stat)
        is_usable = (hero[stat] is None or scene.rank(hero, stat)) and stat not in scene.spent(hero).sustained
        if is_usable and (mastery is None or mastery.cost <= spare_energy(scene, hero)):
            offered[stat] = stat.title() + (f" ({mastery.cost} Energy)" if mastery else "")
    return offered if DEFEND in offered else offered | {NOTHING: "Do nothing"}


def spare_energy(scene: Scene, hero: Hero) -> int:
    """What is left for a Mastery, once Conditions and Sustain have had theirs."""
    if starving(hero) or hero.name in scene.round.too_sick:
        return 0
    return max(after_losses(scene, scene.fight.fighter(hero.name), "energy") - upkeep(scene, hero), 0)


def upkeep(scene: Scene, hero: Hero) -> int:
    return scene.ctx.setting(settings.SUSTAIN) * len(scene.spent(hero).sustained)


def outlasting(scene: Scene) -> list[Fighter]:
    """The opponents whose Outlast a Stat Test can lower."""
    return [foe for foe in scene.foes if scene.profile(foe).outlast_tests and scene.can_lose(foe, "outlast")]


def outlast_stat(scene: Scene, hero: Hero) -> str:
    """The hero's best of those that the card allows."""
    stats = scene.profile(_outlasted_by(scene, hero)).outlast_tests
    return max(stats, key=lambda stat: scene.rank(hero, stat) - scene.test_terms(hero, stat)[0])


def ask_mastery(ctx: Ctx, hero: Hero, stat: str, *, again: bool = False) -> Mastery:
    """In a step, what the hero's card says of a Mastery. The caller keeps it, once it has asked all else."""
    known = ctx.state.combat.seen(hero.name).masteries.get(stat)
    if known and not again:
        return known
    cost, words = (str(known.cost), known.words) if known else ("", "")
    boxes = [
        Field("cost", "Its Energy cost", default=cost, low=0, high=99, example="2"),
        Field("words", "What it does", default=words, example="attack rank + rank health"),
    ]
    prompt = (
        f"What does {hero}'s {stat.title()} do? I ask only once. Write it like “Deal piercing damage equal to rank” "
        "or “Heal 3 Health, ally”, and I apply it. If I cannot read a word, I stop and ask you."
    )
    return Mastery(**ctx.fill_in(stat, prompt, f"Enter {stat.title()}", boxes, by=hero.seat))


def mastery_words(scene: Scene, hero: Hero, stat: str) -> str:
    return scene.ctx.state.combat.seen(hero.name).masteries[stat].words


def declare(scene: Scene, hero: Hero, action: str) -> bool:
    """False if a Poisoned hero fails to find the Energy, and so has to declare something else."""
    mastery = scene.ctx.state.combat.seen(hero.name).masteries.get(action)
    if mastery and mastery.cost and has(hero, "Poisoned") and not scene.test(hero, "survival"):
        scene.round.too_sick.append(hero.name)
        scene.round.declared.pop(hero.name, None)
        return False
    scene.round.declared[hero.name] = action
    return True


def moves_of(scene: Scene, hero: Hero) -> list[Move]:
    """Pay for what the hero declared and Sustains, and give what that does."""
    action, moves = scene.round.declared.get(hero.name, NOTHING), _sustain(scene, hero)
    if action == ATTACK:
        spice = _SPICE * scene.ctx.state.seen(hero).spiced
        scene.tell_action(f"{hero} Attacks for {scene.rank(hero, ATTACK)}{f' + {spice} Spice' if spice else ''}")
        moves.append(Move(hero.name, "Attack", f"{scene.rank(hero, ATTACK) + spice} health"))
    elif action in scene.ctx.state.combat.seen(hero.name).masteries:
        moves += _use_mastery(scene, hero, action)
    elif action == DEFEND or items.item_of(action):
        scene.tell_action(f"{hero} Defends for {scene.rank(hero, DEFEND)}")
        moves.append(Move(hero.name, "Defend", f"defend {scene.rank(hero, DEFEND)}"))
        moves += items.use(scene, hero, action) if action != DEFEND else []
    is_free = scene.ctx.setting(settings.OUTLAST_TEST) == "free" and hero.name in scene.round.declared
    if (action == OUTLAST or is_free) and outlasting(scene) and scene.test(hero, outlast_stat(scene, hero)):
        step, foe = scene.ctx.setting(settings.OUTLAST_STEP), _outlasted_by(scene, hero)
        moves.append(Move(hero.name, "Outlast", f"{step} outlast", [foe.name]))
    return moves


def _use_mastery(scene: Scene, hero: Hero, stat: str) -> list[Move]:
    cost, words = scene.ctx.state.combat.seen(hero.name).masteries[stat].cost, mastery_words(scene, hero, stat)
    if not _pay(scene, hero, cost):
        scene.tell_action(f"{hero} cannot pay for {stat.title()}")
        return []
    scene.tell_action(f"{hero} uses {stat.title()} for {cost} Energy")
    if scene.read(words, "mastery").sustains:
        scene.spend(hero).sustained.append(stat)
    return [Move(hero.name, stat.title(), words)]


def _sustain(scene: Scene, hero: Hero) -> list[Move]:
    """A plan Sustains only within its Energy."""
    moves, cost, plan = [], scene.ctx.setting(settings.SUSTAIN), scene.ctx.state.combat.seen(hero.name).plan
    for stat in list(scene.spent(hero).sustained):
        is_allowed = not (plan and hero.name in scene.round.by_plan and scene.spent(hero).energy + cost > plan.energy)
        if is_allowed and (not has(hero, "Poisoned") or scene.test(hero, "survival")) and _pay(scene, hero, cost):
            scene.tell_action(f"{hero} Sustains {stat.title()}")
            moves.append(Move(hero.name, stat.title(), mastery_words(scene, hero, stat)))
        else:
            scene.tell_action(f"{hero}'s {stat.title()} ends")
            scene.spend(hero).sustained.remove(stat)
    return moves


def _pay(scene: Scene, hero: Hero, cost: int) -> bool:
    if cost > (0 if starving(hero) else hero["energy"] or 0):
        return False
    hero.adjust("energy", -cost)
    scene.spend(hero).energy += cost
    return True


def _outlasted_by(scene: Scene, hero: Hero) -> Fighter:
    foes, target = outlasting(scene), scene.fight.fighter(hero.name).target
    return next((foe for foe in foes if foe.name == target), foes[0])
