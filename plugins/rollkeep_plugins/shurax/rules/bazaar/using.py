"""What the Bazaar's items do when a hero uses them."""

from collections.abc import Callable

from rollkeep.api import Action, Hero, Refusal, Reply, step, words_on
from rollkeep_plugins.shurax.card_kinds import ITEM
from rollkeep_plugins.shurax.rules.basics import ladders
from rollkeep_plugins.shurax.rules.basics.backpacks import IMPRISONED
from rollkeep_plugins.shurax.rules.basics.cards import legendary_allies, unique_cards
from rollkeep_plugins.shurax.rules.basics.dice import D4, PYRAMID, is_hex
from rollkeep_plugins.shurax.rules.basics.missing import ask_missing
from rollkeep_plugins.shurax.rules.basics.roster import hero_called
from rollkeep_plugins.shurax.rules.basics.stat_tests import chances, stat_test
from rollkeep_plugins.shurax.rules.basics.vitals import acting, drain, heal, is_dead, revive
from rollkeep_plugins.shurax.rules.basics.wording import APPLY_BY_HAND
from rollkeep_plugins.shurax.rules.heroes import abilities
from rollkeep_plugins.shurax.rules.heroes.legendary import revive_ally
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.counters import MASTERIES, VITALS

SPICE, EXPLOZINATOR, POTION = "Shuraxian Spice", "Explozinator", "Enhanced Potion"
SUPPLIES, BANNER, SPYGLASS = "Physician's Supplies", "Champion's Banner", "Spyglass"
JUST_SPENT = ("Territory Map", "Gladiator's Salve")


def usable(ctx: Ctx, hero: Hero) -> list[str]:
    """What is in a hero's backpack or the party's stock, and has a use now."""
    held = [*hero.items, *ctx.party.items, *([BANNER] if ctx.party.holds(BANNER) else [])]
    held = [item for item in dict.fromkeys(held) if item not in legendary_allies(ctx) and not is_passive(ctx, item)]
    return [item for item in held if item != SUPPLIES or dying(ctx)]


def use_item(ctx: Ctx, hero: Hero, item: str) -> Reply:
    """In a step, one of the `usable` items."""
    if item in USES:
        return USES[item](ctx, hero) or Reply("")
    if item in JUST_SPENT:
        _spend(ctx, hero, item)
        return Reply(f"{hero} uses the {item}.", note_on(ctx, item))
    if item in unique_cards(ctx):
        card = abilities.card_of(ctx, item)
        ctx.cards.show(item)
        return abilities.use(ctx, hero, card) if words_on(card) else Reply(f"{hero} uses {item}.", APPLY_BY_HAND)
    return use_core_item(ctx, hero, item)


@step("bazaar.core_item")
def use_core_item(ctx: Ctx, hero: Hero, item: str) -> Reply:
    """One that Heals is used up, and its text is not played too. Only the player knows whether any other is."""
    require_usable(ctx, hero, item)
    card = ctx.cards.ask(ITEM, item, *(f"heals_{vital}" for vital in VITALS))
    healing = {vital: card.number(f"heals_{vital}") for vital in VITALS}
    heals = any(healing.values())
    if is_spent := heals or ctx.confirm("spent", f"Is {item} used up?", by=hero.seat, harmless=False):
        _spend(ctx, hero, item)
    for vital, amount in healing.items():
        heal(ctx, hero, vital, amount)
    ctx.cards.show(item, kind=ITEM)
    if words_on(card) and not heals:
        ctx.expire(hero=hero, card="" if is_spent else item)
        ctx.play_effect(card=card, hero=hero)
    return Reply(f"{hero} uses {item}.", "" if heals or words_on(card) else APPLY_BY_HAND)


def banner_bonus(ctx: Ctx) -> int:
    return ladders.fames(ctx).index(ladders.fame(ctx))


@step("bazaar.spice")
def use_spice(ctx: Ctx, hero: Hero) -> Reply:
    _spend(ctx, hero, SPICE)
    record = ctx.state.of(hero)
    record.spiced = True
    if record.mutations and is_hex(D4, ctx.roll(D4, "Spice (a Mutation doubles on a hex)")):
        ctx.start(spice_mutation, hero=hero)
    return Reply(f"{hero} deals 2 more attack damage this Game Turn.", "Eat the Spice with at least 1 Food.")


@step("bazaar.spice_mutation")
def spice_mutation(ctx: Ctx, hero: Hero) -> Reply | None:
    if not (mutations := ctx.state.seen(hero).mutations):
        return None
    prompt = "Which Mutation gains a copy this turn?"
    mutation = ctx.choose("mutation", prompt, mutations, by=hero.seat, harmless=mutations[0])
    return Reply(f"{hero} has an extra copy of {mutation} this Game Turn.")


@step("bazaar.explozinator")
def use_explozinator(ctx: Ctx, hero: Hero) -> Reply:
    blast = ctx.roll(PYRAMID, "Blast")
    kept = is_hex(PYRAMID, ctx.roll(PYRAMID, "The device (kept on a hex)"))
    if not kept:
        _spend(ctx, hero, EXPLOZINATOR)
    return Reply(f"The Swarm or Horde loses {blast} Outlast.", "The Explozinator survives." if kept else "")


@step("bazaar.spyglass")
def look_ahead(ctx: Ctx, hero: Hero) -> Reply:
    ask_missing(ctx, [hero], "explore")
    outcome = stat_test(ctx, hero, "explore")
    if not outcome.success:
        return Reply(f"{hero} sees nothing of the road ahead.")
    swap = "You may also swap one of them for a fresh card." if outcome.critical else ""
    return Reply("This Journey's Caravan Events are drawn face up.", swap)


@step("bazaar.potion")
def drink_potion(ctx: Ctx, hero: Hero) -> Reply:
    require_usable(ctx, hero, POTION)
    prompt = f"What does {hero}'s potion do? To delay it, answer next round, but it is wasted if {hero} is not hurt."
    vital = ctx.choose("effect", prompt, {"health": "5 Health, no Conditions", "energy": "All Energy"}, by=hero.seat)
    _spend(ctx, hero, POTION)
    heal(ctx, hero, vital, 5 if vital == "health" else None)
    if vital == "health":
        hero.conditions = [held for held in hero.conditions if ctx.state.bosses.captive and held == IMPRISONED]
    return Reply(f"{hero} drinks the {POTION}.")


@step("bazaar.patient")
def choose_patient(ctx: Ctx, hero: Hero) -> None:
    require_usable(ctx, hero, SUPPLIES)
    if not (patients := dying(ctx)):
        raise Refusal("Nobody is dying. Deal the damage first, with /hero damage or /shurax ally adjust.")
    odds = chances(ctx, {stat: ([hero], stat) for stat in MASTERIES})
    attempts = (
        Action(f"{patient}, by {stat.title()}", _try_to_save, hero, stat, patient, chance=odds.get(stat))
        for patient in patients
        for stat in MASTERIES
    )
    ctx.choose_action("attempt", f"Whom does {hero} try to save?", attempts, by=hero.seat)


def _try_to_save(ctx: Ctx, hero: Hero, stat: str, patient: str) -> None:
    ctx.then(treat_patient, hero=hero, stat=stat, patient=patient)


@step("bazaar.treat")
def treat_patient(ctx: Ctx, hero: Hero, stat: str, patient: str) -> Reply:
    require_usable(ctx, hero, SUPPLIES)
    if patient not in dying(ctx):
        raise Refusal(f"{patient} no longer needs treating.")
    ask_missing(ctx, [hero], stat)
    _spend(ctx, hero, SUPPLIES)
    if not stat_test(ctx, hero, stat).success:
        return Reply(f"{hero} cannot save {patient}.")
    if (fallen := hero_called(ctx, patient)) and is_dead(fallen):
        revive(fallen, 1)
    else:
        revive_ally(ctx, patient)
    return Reply(ctx.recap(f"{patient} is Revived with 1 Health and 1 Energy."))


@step("bazaar.banner")
def use_banner(ctx: Ctx, hero: Hero) -> Reply:
    drain(ctx, hero, 3)
    news = f"{hero} raises the Banner, so the group may reroll an Occurrence die."
    return Reply(news, f"Your Fame takes {banner_bonus(ctx)} off that roll.")


def note_on(ctx: Ctx, item: str) -> str:
    """What one of the expansion's items does. It is empty for any other."""
    return next((row.note for row in ctx.table("bazaar").rows if row.name == item), "")


def is_passive(ctx: Ctx, item: str) -> bool:
    return bool(note_on(ctx, item)) and item not in (*USES, *JUST_SPENT)


def dying(ctx: Ctx) -> list[str]:
    allies = [ally for ally in ctx.state.dead_allies if not ctx.party.holds(ally)]
    return [hero.name for hero in ctx.party.heroes if is_dead(hero)] + allies


def require_usable(ctx: Ctx, hero: Hero, item: str) -> None:
    acting(ctx, hero)
    if not (ctx.party.holds(item) if item == BANNER else hero.count(item) or ctx.party.count(item)):
        raise Refusal(f"{hero} has no {item}. Buy one with /shurax bazaar buy, or add it with /party give.")


def _spend(ctx: Ctx, hero: Hero, item: str) -> None:
    (hero if hero.count(item) else ctx.party).take(item)


USES: dict[str, Callable[[Ctx, Hero], Reply | None]] = {
    SPICE: use_spice,
    EXPLOZINATOR: use_explozinator,
    SPYGLASS: look_ahead,
    POTION: drink_potion,
    SUPPLIES: choose_patient,
    BANNER: use_banner,
}
