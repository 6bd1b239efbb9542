"""Asking once for a rank, Vital or Food Rating that is only on a hero's card, before any die is rolled."""

from collections.abc import Callable, Iterable
from typing import Any

from rollkeep.api import Hero, Question, Reply, step
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.counters import FOOD_RATING, RANKS, VITALS

ALREADY_SET = "Already set"
_ON_THE_MENU = 20


def start_once(ctx: Ctx, roll: Callable[..., Reply | None], **arguments: Any) -> Reply:
    """Begin a procedure, unless the very same one still waits: a command that is typed again rolls once."""
    if not ctx.running(roll, **arguments):
        return ctx.start(roll, **arguments)
    ctx.show_questions()
    return Reply("That already waits for an answer.")


def ask_missing(ctx: Ctx, heroes: Iterable[Hero], *stats: str) -> None:
    """In a step, wait until these heroes have these stats on their sheets."""
    ctx.ask_all(*stat_questions((hero, stat) for hero in heroes for stat in stats))


def stat_questions(needed: Iterable[tuple[Hero, str]]) -> list[Question]:
    """One question at a time for each player, however many numbers their heroes lack."""
    first = {hero.seat: (hero, stat) for hero, stat in reversed(list(needed)) if hero[stat] is None}
    return [_question(*first[seat]) for seat in sorted(first)]


@step("hero.stat")
def give_stat(ctx: Ctx, number: str, name: str, stat: str) -> Reply:
    if number == ALREADY_SET:
        return Reply(f"{name} has no {stat.title()} on the sheet. Pick a number, or use /party set name:{stat}.")
    ctx.party.hero(name).set(stat, int(number), maximum=int(number) if stat in VITALS else None)
    return Reply(f"{name}'s {stat.title()} is {number}.")


def _question(hero: Hero, stat: str) -> Question:
    what = (
        "Food Rating" if stat == FOOD_RATING else f"full {stat.title()}" if stat in VITALS else f"{stat.title()} rank"
    )
    numbers = [str(number) for number in range(stat != FOOD_RATING, _ON_THE_MENU + 1)]
    if stat in RANKS:
        numbers.append("0")  # Last, since it is rare and bars the stat.
    prompt = f"What is {hero}'s {what}? I ask only once. To give a higher one, or all at once, use /hero ranks."
    options = [*numbers, ALREADY_SET]
    return Question(give_stat, prompt, options, by=hero.seat, arguments={"name": hero, "stat": stat}, fact=True)
