"""A tiny game for votes, orders and consent: each round the group picks a road, and then everyone may speak."""

import sys
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Annotated

from rollkeep.api import (
    Context,
    Expansion,
    Facts,
    Field,
    Progress,
    Question,
    Refusal,
    Reply,
    Seat,
    Secret,
    command,
    hookimpl,
    listed,
    step,
)


@dataclass
class State:
    round: int = 0
    speakers: list[Seat] = field(default_factory=list)
    flooded: bool = False
    cursed: bool = False


@step("council.hero")
def make_hero(ctx: Context[State]) -> Reply:
    fields = [Field("name", "Name", example=f"Hero {int(ctx.seat)}"), Field("health", "Health", low=1, high=9)]
    card = ctx.fill_in("card", "Who are you?", "Make my hero", fields)
    ctx.party.add_hero(card["name"], ctx.seat).set("health", card["health"])
    return Reply(f"{card['name']} arrives.")


@step("council.open")
def open_council(ctx: Context[State]) -> None:
    ctx.state = State(round=1)


def questions(ctx: Context[State]):
    state = ctx.state
    if state.speakers:
        yield Question(speak, "Anything to say?", ["Speak", "Pass"], by=state.speakers, each=True)
    elif state.round and not ctx.running(cave):
        roads = ["Hill", "Cave", *([] if state.flooded else ["Ford"])]
        yield Question(travel, "Which road?", roads, chances={"Hill": Fraction(3, 5)})


@step("council.travel")
def travel(ctx: Context[State], road: str) -> Reply:
    if road == "Cave":
        ctx.then(cave)
    ctx.state.speakers = ctx.players
    return Reply(f"The party takes the {road}.")


@step("council.cave")
def cave(ctx: Context[State]) -> Reply:
    entrants = ctx.consenting(ctx.party.heroes, "go into the cave")
    for hero in entrants:
        hero.adjust("health", -1)
    return Reply(f"{listed(entrants)} went in.")


@step("council.speak")
def speak(ctx: Context[State], answer: str) -> Reply:
    if ctx.state.cursed and answer == "Pass":
        raise Refusal("The cursed must speak.")
    ctx.state.speakers.remove(ctx.seat)
    ctx.state.round += not ctx.state.speakers
    return Reply(f"{ctx.seat} {'speaks' if answer == 'Speak' else 'passes'}.")


@step("council.hush")
def hush_everyone(ctx: Context[State]) -> None:
    for seat in ctx.players:
        ctx.require_consent(f"hush seat {int(seat)}", of=seat)
    ctx.state.cursed = True


@command("council hush")
def hush(ctx: Context[State]) -> Reply:
    """Reach into every seat, from a step."""
    ctx.then(hush_everyone)
    return Reply("Hush!")


@command("council go")
def go(ctx: Context[State], road: Annotated[str, "Which."]) -> Reply:
    """Take a road."""
    return ctx.answer(travel, road)


@hookimpl
def rollkeep_expansion():
    return Expansion(
        name="council",
        title="Council",
        api=1,
        side=lambda ctx, seat: "the council",
        commands=[sys.modules[__name__]],
        state=State,
        players=(2, 3),
        join=make_hero,
        start=open_council,
        questions=questions,
        progress=lambda ctx: Progress(ctx.state.round) if ctx.state.round else None,
        board=lambda ctx: [Facts({"Round": ctx.state.round}), *(Secret(s, [f"Omen {int(s)}"]) for s in ctx.players)],
    )
