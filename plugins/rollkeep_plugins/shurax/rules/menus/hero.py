"""A player's menu for their own heroes: the backpack, the Trait, Conditions and the sheet."""

from collections.abc import Callable, Iterator

from rollkeep.api import Action, Field, Hero, Reply, Seat, menu
from rollkeep_plugins.shurax.rules.basics.backpacks import IMPRISONED, is_at_hand
from rollkeep_plugins.shurax.rules.basics.cards import legendary_allies, legendary_items
from rollkeep_plugins.shurax.rules.basics.vitals import is_dead, living
from rollkeep_plugins.shurax.rules.basics.wording import short_name
from rollkeep_plugins.shurax.rules.bazaar import using
from rollkeep_plugins.shurax.rules.bazaar.buying import may_carry
from rollkeep_plugins.shurax.rules.combat import plans
from rollkeep_plugins.shurax.rules.combat.start import is_fight_owed
from rollkeep_plugins.shurax.rules.heroes import abilities, legendary, mutations, traits
from rollkeep_plugins.shurax.rules.menus import creation
from rollkeep_plugins.shurax.rules.pyramid.crossroads import is_in_chamber
from rollkeep_plugins.shurax.rules.world.picking import pick_hero
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.counters import REROLLS, VITALS


@menu("menu.hero")
def hero_menu(ctx: Ctx, seat: Seat) -> Iterator[Action]:
    return (Action(label, _do, seat, label) for label, (can, _) in _DOINGS.items() if _able(ctx, seat, can))


def _do(ctx: Ctx, seat: Seat, label: str) -> Reply | None:
    """It asks which hero, if several of the seat's could."""
    can, do = _DOINGS[label]
    return do(ctx, pick_hero(ctx, _able(ctx, seat, can)))


def _able(ctx: Ctx, seat: Seat, can: Callable[[Ctx, Hero], object]) -> list[Hero]:
    return [hero for hero in ctx.heroes_of(seat) if can(ctx, hero)]


def _can_hold_reroll(ctx: Ctx, hero: Hero) -> bool:
    """Only the Skill phases that the bot plays can pause for a reroll."""
    return ctx.keeps_board and not is_dead(hero)


def _is_free(ctx: Ctx, hero: Hero) -> bool:
    """In a fight, items are combat's business. In a Chamber they wait until it is over."""
    return is_at_hand(ctx, hero) and not (is_dead(hero) or is_fight_owed(ctx) or is_in_chamber(ctx))


def _can_use(ctx: Ctx, hero: Hero) -> bool:
    return _is_free(ctx, hero) and bool(using.usable(ctx, hero))


def _can_hand_over(ctx: Ctx, hero: Hero) -> bool:
    return bool(hero.items) and _is_free(ctx, hero)


def _can_take(ctx: Ctx, hero: Hero) -> bool:
    return bool(_stock(ctx, hero)) and _is_free(ctx, hero)


def _use(ctx: Ctx, hero: Hero) -> Reply:
    return using.use_item(ctx, hero, ctx.choose("item", f"What does {hero} use?", using.usable(ctx, hero)))


def _can_use_trait(ctx: Ctx, hero: Hero) -> bool:
    return not is_dead(hero) and any(map(abilities.words_to_use, abilities.active_trait(ctx, hero)))


def _hand_over(ctx: Ctx, hero: Hero) -> Reply | None:
    item = ctx.choose("item", f"What does {hero} part with?", list(hero.items))
    others = (other for other in living(ctx) if other is not hero and is_at_hand(ctx, other))
    ways = [Action(other.name, _give, hero, item, other) for other in others if may_carry(ctx, other, item)]
    if item not in legendary_items(ctx):
        ways += [Action("The party's stock", _give, hero, item, None), Action("Discard it", _discard, hero, item)]
    if not ways:
        return Reply(f"{item} must have a wielder, and nobody else can take it.", private=True)
    return ctx.choose_action("to", f"Who gets {item}?", ways)


def _give(ctx: Ctx, hero: Hero, item: str, taker: Hero | None) -> Reply:
    hero.take(item)
    (taker or ctx.party).give(item)
    return Reply(ctx.recap(f"{hero} hands {item} to {taker or ctx.party}."))


def _discard(ctx: Ctx, hero: Hero, item: str) -> Reply:
    hero.take(item)
    return Reply(f"{hero} discards {item}.")


def _stock(ctx: Ctx, hero: Hero) -> list[str]:
    return [item for item in ctx.party.items if item not in legendary_allies(ctx) and may_carry(ctx, hero, item)]


def _take(ctx: Ctx, hero: Hero) -> Reply:
    item = ctx.choose("item", f"What does {hero} take?", _stock(ctx, hero))
    ctx.party.take(item)
    hero.give(item)
    return Reply(f"{hero} takes {item} from the party's stock.")


def _hold_reroll(ctx: Ctx, hero: Hero) -> Reply:
    hero.set(REROLLS, max(hero[REROLLS] or 0, 0) + 1)
    return Reply(f"{hero} holds a reroll. The Skill phase will pause for it when {hero} fails a roll.")


def _afflict(ctx: Ctx, hero: Hero) -> Reply | None:
    return ctx.choose_action("change", f"What happens to {hero}?", _afflictions(ctx, hero))


def _afflictions(ctx: Ctx, hero: Hero) -> Iterator[Action]:
    yield Action("Gain a Condition", _gain_condition, hero)
    if mutations.can_mutate(ctx, hero):
        yield Action("Gain a Mutation", mutations.ask_mutation, hero)
    for held in hero.conditions:
        if not (held == IMPRISONED and ctx.state.bosses.captive):
            yield Action(f"End {held}", _cure, hero, held)
    for held in ctx.state.seen(hero).mutations:
        yield Action(f"Lose {held}", mutations.mutation, held, hero, True)


def _gain_condition(ctx: Ctx, hero: Hero) -> Reply:
    box = Field("name", "Condition", example="Cursed")
    name = ctx.fill_in("condition", f"Which Condition does {hero} gain?", "Name it", [box])["name"]
    hero.afflict(short_name(name))
    return Reply(f"{hero} is {name}.")


def _cure(ctx: Ctx, hero: Hero, condition: str) -> Reply:
    hero.cure(condition)
    return Reply(f"{hero} is no longer {condition}.")


def _correct(ctx: Ctx, hero: Hero) -> Reply | None:
    parts = [*(Action(page, _correct_page, hero, page) for page in creation.PAGES), Action("Trait", _swap_trait, hero)]
    return ctx.choose_action("page", f"Which part of {hero}'s sheet is wrong?", parts)


def _swap_trait(ctx: Ctx, hero: Hero) -> Reply:
    box = Field("name", "The Trait's name", example="Headstrong")
    return traits.take_trait(
        ctx,
        hero,
        ctx.fill_in("trait", f"Which Trait does {hero} take? It replaces any other.", "Name it", [box])["name"],
    )


def _correct_page(ctx: Ctx, hero: Hero, page: str) -> Reply:
    now = {stat: hero.maximum(stat) if stat in VITALS else hero[stat] for stat in creation.PAGES[page]}
    known = {stat: value for stat, value in now.items() if value is not None}
    creation.copy_page(ctx, hero, page, known, f"Change what is wrong on {hero}'s sheet.")
    return Reply(f"{hero}'s sheet is corrected.")


_DOINGS: dict[str, tuple[Callable[[Ctx, Hero], object], Callable[[Ctx, Hero], Reply | None]]] = {
    "Use an item": (_can_use, _use),
    "Hand over an item": (_can_hand_over, _hand_over),
    "Take from the stock": (_can_take, _take),
    "Note a Wielder Bonus": (legendary.lacking_bonus, legendary.ask_bonus),
    "Gain a Trait Point": (traits.may_gain_point, lambda ctx, hero: traits.point(ctx, hero=hero)),
    "Gain a Trait rank": (traits.may_gain_rank, traits.rank),
    "Use my Trait": (_can_use_trait, lambda ctx, hero: abilities.use(ctx, hero, *abilities.active_trait(ctx, hero))),
    "Conditions and Mutations": (lambda *_: True, _afflict),
    "Correct my sheet": (lambda *_: True, _correct),
    "Hold a reroll": (_can_hold_reroll, _hold_reroll),
    "Battle plan": (lambda ctx, _: not ctx.in_fight, plans.ask),
}
"""By label: whether a hero can do it now, and doing it."""
