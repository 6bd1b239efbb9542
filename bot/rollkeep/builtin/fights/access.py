"""Which fight a command means, who may do what in it, and how it is shown."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any

from rollkeep.engine.context.core import CoreContext
from rollkeep.model.blocks import Block, Secret
from rollkeep.model.commands import Option
from rollkeep.model.fighters import Fighter
from rollkeep.model.fights import Fight
from rollkeep.model.names import named
from rollkeep.model.text import bold, listed
from rollkeep.model.values import Seat
from rollkeep_tables.errors import Refusal


def newest(ctx: CoreContext) -> Fight | None:
    """A game's fight interrupts the group's own, which goes on afterwards."""
    return next(reversed(ctx.fights.values()), None)


def current(ctx: CoreContext) -> Fight:
    if (fight := newest(ctx)) is None:
        raise Refusal("There is no fight here. Begin one with /fight start.")
    return fight


def to_change(ctx: CoreContext) -> Fight:
    """Where a game runs the rounds, a typed change is a correction."""
    fight = current(ctx)
    ctx.require_player()
    if not fight.buttons:
        ctx.require_access("gm")
        ctx.require_consent("correct the fight, whose rounds the game runs")
    return fight


def is_groups_own(fight: Fight) -> bool:
    return fight.started_by is not None


def players_of(ctx: CoreContext, fight: Fight, fighter: Fighter) -> list[Seat]:
    """Who takes its turn. With nobody, any player does."""
    return [fighter.hero.seat] if fighter.hero else ctx.fight_runners(fight)


def require_control(ctx: CoreContext, fighter: Fighter) -> None:
    if fighter.hero:
        ctx.require_hero(fighter.hero)
    else:
        ctx.require_access("gm")


def find_fighters(fight: Fight, typed: str) -> list[Fighter]:
    """One name, or several with commas between."""
    names = [typed] if named(typed, fight.fighters) else [name for name in typed.split(",") if name.strip()]
    return list({fighter.name: fighter for fighter in (fight.fighter(n.strip()) for n in names or [typed])}.values())


def fight_blocks(ctx: CoreContext) -> Iterator[Block]:
    """The fight that is under way, if any, for a board. Hidden numbers are Secrets of whoever runs it."""
    if fight := newest(ctx):
        yield from (bold(fight.heading), *fight.lines)
        yield from hidden_numbers(ctx, fight, fight.in_order)


def hidden_numbers(ctx: CoreContext, fight: Fight, fighters: Iterable[Fighter]) -> list[Secret]:
    lines = [f"{fighter}: {fighter.numbers}" for fighter in fighters if fighter.hidden]
    return [Secret(seat, lines) for seat in ctx.fight_runners(fight) if lines]


def fight_data(fight: Fight) -> dict[str, Any]:
    fighters = [
        {
            "name": fighter.name,
            "health": None if fighter.hidden else fighter[fighter.life],
            "state": fighter.state,
            "side": fighter.side,
            "initiative": fighter.initiative,
            "conditions": fighter.conditions,
        }
        for fighter in fight.in_order
    ]
    return {"round": fight.round, "up": fight.turn or None, "fighters": fighters}


def with_verb(fighters: list[Fighter], one: str, several: str) -> str:
    return f"{listed(fighters)} {one if len(fighters) == 1 else several}"


def _fighter_names(ctx: CoreContext, _: Mapping[str, str]) -> Iterable[str]:
    fight = newest(ctx)
    return [fighter.name for fighter in sorted(fight.in_order, key=lambda f: f.down)] if fight else []


Who = Annotated[str, Option("The fighter.", suggest=_fighter_names)]
Whom = Annotated[str, Option("The fighter, or several with commas between.", length=400, suggest=_fighter_names)]
