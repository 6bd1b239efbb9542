"""Exalted Reputation. The Reputation grid stays on the board, so the group says when it is Exalted."""

from typing import Literal

from rollkeep.api import KEEPER, Hero, Refusal, Reply, counted, step
from rollkeep_plugins.shurax.rules.basics.dice import D10, PYRAMID, is_hex
from rollkeep_plugins.shurax.rules.basics.missing import ask_missing
from rollkeep_plugins.shurax.rules.basics.stat_tests import stat_test
from rollkeep_plugins.shurax.rules.basics.vitals import acting
from rollkeep_plugins.shurax.rules.heroes.stats import STAT_OPTIONS
from rollkeep_plugins.shurax.state import CityState, Ctx, Faction
from rollkeep_plugins.shurax.state.counters import CRYSTALS, GOLD, STATS

_SUCCESSES_NEEDED = 3
CITY_ABILITIES: dict[CityState, str] = {
    "Phorora": "any City-State will do for sharing Knowledges with Phorora",
    "Dria": "items from other Volumes cost 5 Gold less, but at least 1",
    "Tarri": "every Tarri Arena event ends with a Raise of 4 in both Vitals",
    "Nemsynet": "in each game of Scarabs, the first Strike may be rerolled",
}
FACTION_ABILITIES: dict[Faction, str] = {
    "Faders": "leaving a Ruined Village brings Ravager Crystals (/shurax exalted faders)",
    "Agra": "on entering Phorora you may send its top Mission to the bottom",
    "Hanta": "Dria's Hanta Guards leave you alone, and Employment there pays more (/shurax exalted hanta)",
    "Embers": "you may double the ante limits in Scarabs",
}


def forget_reputation(ctx: Ctx) -> Reply:
    ctx.state.exalted.distances.clear()
    return Reply("I will ask for your Reputation at the next City-State.")


def ask_patrons(ctx: Ctx) -> Reply:
    """In a step."""
    cities, factions = (
        {**{name: name for name in names}, "none": "None"} for names in (CITY_ABILITIES, FACTION_ABILITIES)
    )
    city = ctx.choose("city", "Is your Reputation on a City-State's edge of the grid?", cities, fact=True)
    return exalted_with(ctx, city, ctx.choose("faction", "Is it in a Faction's corner?", factions, fact=True))


@step("exalted.stats")
def name_city_stats(ctx: Ctx, hero: Hero, city: CityState) -> None:
    _require_attempt(ctx, city)
    prompt = f"Pick all of {city}'s Schooling and Sparring stats. I ask only once."
    picks, says = (_SUCCESSES_NEEDED, len(STATS)), f"{city} tests {{}}."
    ctx.state.exalted.stats[city] = ctx.choose("stats", prompt, STAT_OPTIONS, picks=picks, by=KEEPER, says=says)
    ctx.then(try_for_ability, hero=hero, city=city)


@step("exalted.test")
def try_for_ability(ctx: Ctx, hero: Hero, city: CityState) -> Reply:
    _require_attempt(ctx, city)
    exalted = ctx.state.exalted
    stats = exalted.stats.get(city, [])
    ask_missing(ctx, [hero], *stats)
    exalted.tested_on_turn = ctx.state.turn
    passed = sum(stat_test(ctx, hero, stat).success for stat in stats)
    score = f"{hero} passes {passed} of {len(stats)}"
    if passed < _SUCCESSES_NEEDED:
        return Reply(f"{score} tests, and needed {_SUCCESSES_NEEDED}.", "Try again on a later Game Turn.")
    exalted.abilities.append(city)
    return Reply(ctx.recap(f"{score} tests, and earns {city}'s ability."), f"From now on, {CITY_ABILITIES[city]}.")


def patrons(ctx: Ctx) -> str:
    """Who the group is Exalted with, if anyone."""
    exalted = ctx.state.exalted
    return " and ".join(filter(None, (exalted.city, exalted.faction and f"the {exalted.faction}")))


def _require_attempt(ctx: Ctx, city: CityState) -> None:
    exalted = ctx.state.exalted
    if exalted.city != city:
        raise Refusal(f"The group is no longer Exalted with {city}.")
    if city in exalted.abilities:
        raise Refusal(f"The group already has {city}'s ability, for the rest of the game.")
    if exalted.tested_on_turn == ctx.state.turn:
        raise Refusal("One hero may try this each Game Turn, and one has. /shurax turn begins the next.")


def _need_faction(ctx: Ctx, faction: Faction) -> None:
    if ctx.state.exalted.faction != faction:
        raise Refusal(
            f"That takes being Exalted with the {faction}. If you are: /shurax exalted with faction:{faction}"
        )


def exalted_with(
    ctx: Ctx, city: Literal[CityState, "none"] | None = None, faction: Literal[Faction, "none"] | None = None
) -> Reply:
    exalted = ctx.state.exalted
    exalted.distances.clear()
    if city:
        exalted.city = None if city == "none" else city
    if faction:
        exalted.faction = None if faction == "none" else faction
    lines = []
    if exalted.city and exalted.city not in exalted.abilities:
        lines.append(f"While in {exalted.city}, one hero a turn may try /shurax exalted test.")
    if exalted.faction:
        lines.append(f"With the {exalted.faction}, {FACTION_ABILITIES[exalted.faction]}.")
    return Reply(f"The group is Exalted with {patrons(ctx)}." if patrons(ctx) else "The group is not Exalted.", *lines)


def exalted_test(ctx: Ctx, hero: Hero | None = None, new_stats: bool = False) -> Reply:
    hero, city = acting(ctx, hero), ctx.state.exalted.city
    if city is None:
        raise Refusal("The group is not Exalted with a City-State. If it is, say so with /shurax exalted with.")
    ctx.stop(name_city_stats, try_for_ability)
    is_known = city in ctx.state.exalted.stats and not new_stats
    return ctx.start(try_for_ability if is_known else name_city_stats, hero=hero, city=city)


def faders(ctx: Ctx) -> Reply:
    _need_faction(ctx, "Faders")
    crystals = ctx.party.adjust(CRYSTALS, ctx.roll(PYRAMID, "The Faders"))
    return Reply(f"The Faders give the party {counted(crystals, 'Ravager Crystal')}.")


def hanta(ctx: Ctx, gold: int | None = None) -> Reply:
    _need_faction(ctx, "Hanta")
    times = 3 if is_hex(D10, ctx.roll(D10, "The Hanta (triple on a hex)")) else 2
    ctx.party.adjust(GOLD, (gold or 0) * times)
    return Reply(f"The Employ rewards are {'tripled' if times == 3 else 'doubled'}.")
