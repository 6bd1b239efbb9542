"""A small game that uses each part of the plugin API, so that the core is tested without the real ones."""

import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

from rollkeep.api import (
    ANYONE,
    Between,
    Context,
    Die,
    Expansion,
    Field,
    Hero,
    Option,
    Refusal,
    Reply,
    Seat,
    Setting,
    command,
    continuation,
    hand,
    hookimpl,
    read_cards,
)

D6 = Die(6, ((6, "hex"),))
PRIZE = Setting("toy.prize", "Points for opening a chest.", 2, low=1, high=5)


@dataclass
class State:
    score: Annotated[int, Between(0, 20)] = 0
    finder: Seat | None = None
    found: list[str] = field(default_factory=list)


@command("toy chest")
def chest(ctx: Context[State], hero: Annotated[Hero | None, "Who opens it."] = None) -> Reply:
    """Open a chest."""
    (result,) = ctx.roll_table("chest")
    ctx.state.score += ctx.setting(PRIZE)
    ctx.state.finder = ctx.seat
    if result.options:
        ctx.ask(take, "Which one?", result.options, hero=hero)
        return Reply("Take your pick.")
    return take(ctx, result.text, hero=hero)


@continuation
def take(ctx: Context[State], item: str, hero: Hero | None) -> Reply:
    (hero or ctx.party).give(item)
    ctx.state.found.append(item)
    return Reply(f"Found {item}.", data={"gained": [item]})


@command("toy doors")
def doors(ctx: Context[State], count: Annotated[int, Option("How many.", low=1, high=200)]) -> Reply:
    """Offer some doors to anyone."""
    ctx.ask(take, "Which door?", [f"Door {n}" for n in range(1, count + 1)], by=ANYONE, hero=None)
    return Reply("Doors.")


@command("toy camp")
def camp(ctx: Context[State]) -> Reply:
    """Ask for several answers at once."""
    ctx.ask(keep_watch, "Who keeps watch?", ["Owl", "Fox", "Hare"], picks=(1, 2))
    ctx.ask_form(rest, "How long do you rest?", "Rest", [Field("hours", "Hours", low=1, high=12)])
    return Reply("Camp.")


@continuation
def keep_watch(ctx: Context[State], watchers: list[str]) -> Reply:
    return Reply(f"Watch: {' + '.join(watchers)}")


@continuation
def rest(ctx: Context[State], values: dict[str, int]) -> Reply:
    return Reply(f"Rested {values['hours']} hours.")


@command("toy deal", joins=True)
def deal(
    ctx: Context[State],
    cards: Annotated[str, Option("The deck.", secret=True)],
    to: Annotated[Seat, "Who gets two cards."],
) -> Reply:
    """Deal a secret hand, and ask for a secret discard."""
    dealt = ctx.new_deck("cards", read_cards(cards)).draw(hand(to), 2)
    ctx.whisper(to, f"You hold {' and '.join(dealt)}.")
    ctx.ask(burn, "Burn which?", dealt, by=to, secret=True)
    ctx.turns.hand_to(to, task="burn a card")
    return Reply(f"{to} has two cards.")


@continuation
def burn(ctx: Context[State], card: str) -> Reply:
    ctx.whisper(ctx.seat, f"You burn {card}.")
    return Reply(f"{ctx.seat} burns a card.")


@command("toy trip")
def trip(ctx: Context[State], how: Annotated[str, "refusal, bug or bounds."]) -> Reply:
    """Change things, then fail."""
    ctx.roll(D6, "Trip")
    ctx.party.give("Banana")
    ctx.state.score = 99 if how == "bounds" else 1
    if how == "refusal":
        raise Refusal("Not today.")
    return Reply(f"{1 / (how != 'bug')}")


@hookimpl
def rollkeep_expansion():
    return Expansion(
        name="toy",
        title="Toy",
        api=1,
        commands=[sys.modules[__name__]],
        tables=Path(__file__).parent,
        state=State,
        settings=[PRIZE],
        status=lambda ctx: [f"Score {ctx.state.score}, found by {ctx.state.finder}"] if ctx.state.score else [],
    )
