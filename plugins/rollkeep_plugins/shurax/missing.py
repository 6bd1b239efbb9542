"""Asking once for a rank, Vital or Food Rating that is only on a hero's card, before any die is rolled."""

from collections.abc import Iterable, Sequence

from rollkeep.api import Hero, Refusal, Reply, continuation, listed
from rollkeep_plugins.shurax.counters import FOOD_RATING, RANKS, VITALS
from rollkeep_plugins.shurax.resuming import combined, named, resume, still_here
from rollkeep_plugins.shurax.state import Ctx, Later, Pause

ALREADY_SET = "Already set"
MAX_PAUSES = 20
_ON_THE_MENU = 20


def ask_missing(ctx: Ctx, heroes: Sequence[Hero], stats: Iterable[str], then: Later) -> Reply | None:
    """None if these heroes have these stats. Otherwise ask their players, and give the reply that says so.

    `then` is taken once, when the last value is in.
    """
    pause = Pause([hero.name for hero in heroes], list(stats), then)
    lacking = _lacking(ctx, pause)
    if not lacking:
        if pause in ctx.state.paused:  # It is being taken now, and must not be taken again.
            _forget(ctx, pause)
        return None
    if pause not in ctx.state.paused:
        if len(ctx.state.paused) >= MAX_PAUSES:
            raise Refusal(f"{MAX_PAUSES} rolls already wait for ranks. Give those first: /pending lists them.")
        ctx.state.paused.append(pause)
    _ask_afresh(ctx, lacking)
    return Reply(
        f"Before any die is rolled, I need a number for {listed(lacking)}.",
        "I ask only once. /hero ranks takes a whole card in one go, and numbers that the menu lacks.",
    )


def go_on(ctx: Ctx, hero: Hero) -> list[Reply]:
    """After a command has filled in this hero's sheet, take the steps that were waiting for it."""
    replies = _take_ready_steps(ctx)
    _ask_afresh(ctx, [hero])
    return replies


def drop_pauses(ctx: Ctx, *steps: str) -> None:
    """Forget the paused steps of these names, for a procedure that has been abandoned."""
    for pause in [pause for pause in ctx.state.paused if pause.then.step in steps]:
        _forget(ctx, pause)


@continuation
def give_stat(ctx: Ctx, answer: str, name: str, stat: str) -> Reply:
    # The hero goes by name, so that one who has left does not hold up the others.
    hero = still_here(ctx, name)
    if hero:
        _remember(hero, stat, answer)
    replies = _take_ready_steps(ctx)
    _ask_afresh(ctx)
    waiting = [other for other in ctx.party.heroes if other is not hero and _needed(ctx, other)]
    headline = f"Noted for {name}." if hero else f"{name} has left the party."
    others = f"The roll still waits for {listed(waiting)}." if waiting else ""
    return combined(replies or [Reply(headline, others, data={"gained": []})])


def _remember(hero: Hero, stat: str, answer: str) -> None:
    if answer != ALREADY_SET:
        hero.set(stat, int(answer), maximum=int(answer) if stat in VITALS else None)
    elif hero[stat] is None:
        raise Refusal(f"{hero} has no {stat.title()} yet. Pick a number, or use /party set name:{stat} first.")


def _take_ready_steps(ctx: Ctx) -> list[Reply]:
    replies = []
    while ready := next((pause for pause in ctx.state.paused if not _lacking(ctx, pause)), None):
        _forget(ctx, ready)
        replies.append(resume(ctx, ready.then))
    return replies


def _forget(ctx: Ctx, pause: Pause) -> None:
    ctx.state.paused.remove(pause)
    if not ctx.state.paused:
        ctx.withdraw(give_stat)


def _lacking(ctx: Ctx, pause: Pause) -> list[Hero]:
    return [hero for hero in named(ctx, pause.heroes) if any(hero[stat] is None for stat in pause.stats)]


def _needed(ctx: Ctx, hero: Hero) -> list[str]:
    pauses = [pause for pause in ctx.state.paused if hero.name in pause.heroes]
    return [stat for pause in pauses for stat in pause.stats if hero[stat] is None]


def _ask_afresh(ctx: Ctx, heroes: Sequence[Hero] = ()) -> None:
    """Keep one question open for each player, however many heroes and rolls wait. These heroes' is put anew."""
    for hero in heroes:
        ctx.withdraw(give_stat, by=hero.seat)
    for hero in ctx.party.heroes:
        if _needed(ctx, hero) and not ctx.waiting(give_stat, by=hero.seat):
            _ask(ctx, hero)


def _ask(ctx: Ctx, hero: Hero) -> None:
    stat = _needed(ctx, hero)[0]
    what = (
        "Food Rating" if stat == FOOD_RATING else f"full {stat.title()}" if stat in VITALS else f"{stat.title()} rank"
    )
    numbers = [str(number) for number in range(stat != FOOD_RATING, _ON_THE_MENU + 1)]
    if stat in RANKS:
        numbers.append("0")  # Last, since it is rare and bars the stat.
    ctx.ask(give_stat, f"What is {hero}'s {what}?", [*numbers, ALREADY_SET], by=hero.seat, name=hero.name, stat=stat)
