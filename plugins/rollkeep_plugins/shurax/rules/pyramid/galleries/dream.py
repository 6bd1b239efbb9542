"""Gallery 11, Aahotep's Chamber: a second map, walked asleep."""

from rollkeep.api import Field, Hero, Refusal, listed, step
from rollkeep_plugins.shurax.rules.basics.missing import ask_missing
from rollkeep_plugins.shurax.rules.basics.roster import heroes_called
from rollkeep_plugins.shurax.rules.basics.stat_tests import stat_test
from rollkeep_plugins.shurax.rules.basics.vitals import is_dead, living, revive
from rollkeep_plugins.shurax.rules.heroes.stats import STAT_OPTIONS, change_rank
from rollkeep_plugins.shurax.rules.pyramid.galleries.spirit import read_stats
from rollkeep_plugins.shurax.rules.pyramid.known_maps import choose_map, find_map
from rollkeep_plugins.shurax.rules.pyramid.layout import drafted, prepare_map
from rollkeep_plugins.shurax.rules.pyramid.maps import blank_map, write_map
from rollkeep_plugins.shurax.rules.pyramid.play import NO_HEROES, ask_keeper, cut_short, read_card
from rollkeep_plugins.shurax.rules.world.land import has_map
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.counters import MASTERIES, VITALS
from rollkeep_plugins.shurax.state.pyramid import Dream, Expedition, Route

BONUS_PER_WAKER, MAX_BONUS = -2, 10


@step("pyramid.fall_asleep")
def fall_asleep(ctx: Ctx) -> None:
    expedition = ctx.state.pyramid.expedition
    if expedition is None or expedition.dream:
        ctx.tell("The party is dreaming already, and passes through (our ruling).")
        return
    if not living(ctx):
        ctx.tell(NO_HEROES)
        return
    real = expedition.route
    if has_map(ctx):
        card = choose_map(ctx, "Draw another Chamber Map, for the dream. Which is it?", but=real.card)
        prepare_map(ctx, card, then=ctx.step_name(dream_of))
        return
    unnamed = write_map(blank_map(real.last))
    fields = [
        Field("stat", "The stat that the Power Up raises", example="Attack"),
        Field("bonus", "By how much it raises that stat", "1", low=1, high=MAX_BONUS),
        Field("map", "The new map's codes or name, if you like", required=False, multiline=True, example=unnamed),
    ]
    prompt = "Turn up Power Ups until one raises a single stat and is no Evolve card. Then draw another Chamber Map."
    cards = read_card(ctx, prompt, "Enter the cards", fields)
    if cards is None:
        return
    stat, *others = read_stats(cards["stat"])
    if others:
        raise Refusal("That Power Up raises several stats. Turn up cards until one raises just one.")
    route = find_map(ctx, cards["map"], real.last) if cards["map"] else blank_map(real.last)
    _begin(ctx, expedition, route, stat, cards["bonus"])


@step("pyramid.dream_of")
def dream_of(ctx: Ctx, card: str, codes: str) -> None:
    prompt = "Turn up Power Ups until one raises a single stat and is no Evolve card. Which stat does it raise?"
    stat = ask_keeper(ctx, "stat", prompt, STAT_OPTIONS, says="The Power Up raises {}.")
    bonus = ask_keeper(ctx, "bonus", f"By how much does it raise {stat.title()}?", map(str, range(1, MAX_BONUS + 1)))
    if expedition := ctx.state.pyramid.expedition:
        _begin(ctx, expedition, drafted(ctx, card, codes), stat, int(bonus))


def _begin(ctx: Ctx, expedition: Expedition, route: Route, stat: str, bonus: int) -> None:
    real = expedition.route
    route.move_to(real.position)
    route.reached, route.exits, route.stuck = real.position - 1, [], True
    cut_short(ctx)
    expedition.dream = Dream(route, stat, bonus, [hero.name for hero in living(ctx)])
    ctx.tell(ctx.recap(f"The party falls asleep, and dreams that it is in Chamber {real.position} of another map."))
    ctx.tell("A dream has no exits, no Backtracking and no Villain phases.")


@step("pyramid.stir")
def stir(ctx: Ctx) -> None:
    """After a Chamber of the dream, the sleepers gain the Power Up and try to wake."""
    dream = ctx.state.pyramid.dream
    if dream is None:
        return
    sleepers = heroes_called(ctx, dream.asleep)
    ask_missing(ctx, sleepers, *dict.fromkeys([dream.stat, *MASTERIES, *VITALS]))
    wake_the_dead(ctx)
    sleepers = living(ctx, dream.asleep)
    modifier = BONUS_PER_WAKER * (len(living(ctx)) - len(sleepers))
    if sleepers:
        ctx.tell(f"The dream gives {listed(sleepers)} +{dream.bonus} {dream.stat.title()}.")
    for hero in sleepers:
        _change_rank(ctx, hero, dream.stat, dream.bonus)
        passed = sum(stat_test(ctx, hero, mastery, modifier).success for mastery in MASTERIES)
        if passed == len(MASTERIES):
            dream.asleep.remove(hero.name)
            ctx.tell(ctx.recap(f"{hero} wakes from the dream."))
        else:
            vital = "energy" if passed else "health"
            ctx.tell(f"{hero} sleeps on, and their {vital.title()} rank drops by {dream.bonus}.")
            _change_rank(ctx, hero, vital, -dream.bonus)


def dead_sleepers(ctx: Ctx) -> list[Hero]:
    dream = ctx.state.pyramid.dream
    return list(filter(is_dead, heroes_called(ctx, dream.asleep))) if dream else []


@step("pyramid.wake_the_dead")
def wake_the_dead(ctx: Ctx) -> None:
    ask_missing(ctx, dead_sleepers(ctx), *VITALS)
    for hero in dead_sleepers(ctx):
        if dream := ctx.state.pyramid.dream:
            die_dreaming(ctx, dream, hero)


def die_dreaming(ctx: Ctx, dream: Dream, hero: Hero) -> None:
    dream.asleep.remove(hero.name)
    ctx.tell(ctx.recap(f"{hero} dies in the dream, and wakes with Health and Energy ranks {2 * dream.bonus} lower."))
    revive(hero)
    for vital in VITALS:
        _change_rank(ctx, hero, vital, -2 * dream.bonus)


def is_over(ctx: Ctx, dream: Dream) -> bool:
    """It ends when nobody sleeps, or with its map's last Gallery. A Chamber not yet named could be a Gallery."""
    route = dream.route
    if not heroes_called(ctx, dream.asleep):
        return True
    galleries = [number for number, chamber in enumerate(route.chambers, 1) if chamber.kind in ("gallery", None)]
    return max(galleries, default=route.last) in route.cleared or route.last in route.cleared


def _change_rank(ctx: Ctx, hero: Hero, stat: str, by: int) -> None:
    if change_rank(hero, stat, by) != by and stat in VITALS:
        ctx.note(f"{hero}'s {stat.title()} rank stops at 1 (our ruling).")
