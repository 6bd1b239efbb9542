"""Items in combat, which a hero uses while Defending. A use is an item's name, and for the Potion how it is drunk."""

from rollkeep.api import Hero
from rollkeep_plugins.shurax.card_kinds import ITEM
from rollkeep_plugins.shurax.rules.basics.backpacks import is_at_hand
from rollkeep_plugins.shurax.rules.basics.cards import legendary_allies, legendary_items
from rollkeep_plugins.shurax.rules.basics.dice import PYRAMID, is_hex
from rollkeep_plugins.shurax.rules.bazaar.using import EXPLOZINATOR, POTION, SUPPLIES, dying
from rollkeep_plugins.shurax.rules.combat.profiles import ask_once
from rollkeep_plugins.shurax.rules.combat.reading import clauses
from rollkeep_plugins.shurax.rules.combat.scene import Scene
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.combat import Move
from rollkeep_plugins.shurax.state.counters import VITALS

LATER = " next round"
DRAUGHTS = {"health": "heal 5 health, cure", "energy": "heal all energy"}
_DRAUGHT_LABELS = {"health": "5 Health and a cure", "energy": "all Energy"}
_MOST_OFFERED = 100


def uses(scene: Scene, hero: Hero) -> dict[str, str]:
    """With their labels. An item of which the library knows nothing is offered too."""
    ctx, offered = scene.ctx, dict[str, str]()
    for item in list({**hero.items, **ctx.party.items})[:_MOST_OFFERED] if is_at_hand(ctx, hero) else []:
        if not _is_free(scene, hero, item) or not may_be_used(ctx, item):
            continue
        if item == POTION:
            for when in ("", LATER):
                offered |= {f"{item}|{way}{when}": f"Potion{when}: {label}" for way, label in _DRAUGHT_LABELS.items()}
        elif item not in (EXPLOZINATOR, SUPPLIES) or (throngs(scene) if item == EXPLOZINATOR else dying(ctx)):
            offered[f"{item}|"] = item
    return offered


def may_be_used(ctx: Ctx, item: str) -> bool:
    """Of the expansion's items and cards, only three are."""
    if item in (POTION, EXPLOZINATOR, SUPPLIES):
        return True
    wares = [row.name for table in ("bazaar", "treasure") for row in ctx.table(table).rows]
    if item in (*wares, *legendary_items(ctx), *legendary_allies(ctx)):
        return False
    words = words_of(ctx, item)
    return words is None or bool(clauses(words))


def words_of(ctx: Ctx, item: str) -> str | None:
    """What a Core item does, if the library says."""
    card = ctx.cards.get(ITEM, item)
    fields, varying = card.fields, [vital for vital in VITALS if f"heals_{vital}" in card.varying]
    heals = [f"heal {amount} {vital}" for vital in VITALS if (amount := fields.get(f"heals_{vital}"))]
    heals += [f"the {vital.title()} that it heals varies" for vital in varying]  # Unread, so it is applied by hand.
    return str(fields["in_combat"]) if "in_combat" in fields else ", ".join(heals) or None


def learn(ctx: Ctx, item: str) -> None:
    """In a step, ask once what a Core item does."""
    if item not in (POTION, EXPLOZINATOR, SUPPLIES) and words_of(ctx, item) is None:
        ask_once(ctx, ctx.cards.get(ITEM, item), "in_combat")


def item_of(use: str) -> str:
    return use.rpartition("|")[0]


def throngs(scene: Scene) -> list[str]:
    return [foe.name for foe in scene.foes if scene.profile(foe).is_throng and scene.can_lose(foe, "outlast")]


def use(scene: Scene, hero: Hero, chosen: str) -> list[Move]:
    """Spend the item, and give what it does."""
    ctx, (item, _, way) = scene.ctx, chosen.rpartition("|")
    holder = hero if hero.count(item) else ctx.party
    if not holder.count(item):
        scene.tell(f"{hero} no longer has the {item}")
        return []
    scene.spend(hero).items.append(item)
    if item == EXPLOZINATOR:
        blast, fate = scene.roll(PYRAMID), scene.roll(PYRAMID)
        is_kept = is_hex(PYRAMID, fate)
        dice = f"{PYRAMID} {PYRAMID.show(blast)}, then {PYRAMID.show(fate)}"
        scene.tell(f"{hero} uses {item} ({dice}{', so it is kept' * is_kept})")
        if not is_kept:
            holder.take(item)
        return [Move(hero.name, item, f"{blast} outlast")]
    holder.take(item)
    scene.tell(f"{hero} uses {item}{' for next round' * way.endswith(LATER)}")
    words = DRAUGHTS[way.removesuffix(LATER)] if item == POTION else words_of(ctx, item) or ""
    return [Move(hero.name, item + LATER * way.endswith(LATER), words)]


def _is_free(scene: Scene, hero: Hero, item: str) -> bool:
    """Another hero may have declared the party's last one."""
    party = scene.ctx.party
    claims = [name for name, action in scene.round.declared.items() if item_of(action) == item and name != hero.name]
    taken = sum(not other.count(item) for other in scene.heroes if other.name in claims)
    return bool(hero.count(item)) or party.count(item) > taken
