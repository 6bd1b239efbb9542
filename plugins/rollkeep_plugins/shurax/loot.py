"""The Random Loot Tables."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Annotated, Any, Literal

from rollkeep.api import Hero, Reply, command, continuation
from rollkeep_plugins.shurax.cards import can_gain, gain
from rollkeep_plugins.shurax.resuming import combined, resume, still_here
from rollkeep_plugins.shurax.state import Ctx, Later

Kind = Literal["item", "treasure", "legendary"]
_NOTHING_LEFT = "Every card on that table is owned or out of play. You may draw one from another volume instead."


@dataclass(frozen=True)
class Haul:
    gained: list[str] = field(default_factory=list)
    cursed: bool = False
    choosing: bool = False
    """Whether a player has yet to choose the card."""

    @property
    def data(self) -> dict[str, Any]:
        return {"gained": self.gained, "cursed": self.cursed}


def roll_loot(ctx: Ctx, kind: Kind, hero: Hero | None = None, then: Later | None = None) -> Haul:
    """Roll for a hero or the party. If the haul is `choosing`, `then` is taken after the choice, and not otherwise."""
    results = ctx.roll_table(kind)
    if not results:
        ctx.note(_NOTHING_LEFT)
        return Haul()
    if results[0].options:
        return _offer(ctx, results[0].options, hero, then)
    return Haul([results[0].text], gain(ctx, results[0].text, hero))


@command("shurax loot")
def loot(
    ctx: Ctx,
    kind: Annotated[Kind, "Which table."],
    hero: Annotated[Hero | None, "Who gets it. Left out: your only hero, or else the party."] = None,
) -> Reply:
    """Roll a random item, Treasure or Legendary card, and keep it."""
    mine = [own for own in ctx.party.heroes if own.seat == ctx.seat]
    hero = hero or (mine[0] if len(mine) == 1 else None)
    return _announce(ctx, roll_loot(ctx, kind, hero), hero)


@continuation
def choose_loot(ctx: Ctx, card: str, name: str | None, offered: list[str], step: dict[str, Any] | None) -> Reply:
    # The hero goes by name, so that the party still gets the card, and goes on, if they have left.
    hero = still_here(ctx, name)
    then = Later(**step) if step else None
    if can_gain(ctx, card):
        haul = Haul([card], gain(ctx, card, hero))
    else:
        ctx.note(f"{card} has been taken since that roll.")
        haul = _offer(ctx, [option for option in offered if can_gain(ctx, option)], hero, then)
    reply = _announce(ctx, haul, hero)
    return combined([reply, resume(ctx, then)]) if then and not haul.choosing else reply


def _offer(ctx: Ctx, options: Sequence[str], hero: Hero | None, then: Later | None) -> Haul:
    if not options:
        ctx.note(_NOTHING_LEFT)
        return Haul()
    ctx.ask(
        choose_loot,
        f"Which card does {hero or ctx.party} take?",
        options,
        by=hero.seat if hero else None,
        name=hero.name if hero else None,
        offered=list(options),
        step=asdict(then) if then else None,
    )
    return Haul(choosing=True)


def _announce(ctx: Ctx, haul: Haul, hero: Hero | None) -> Reply:
    if not haul.gained:
        return Reply("A hex: choose your card." if haul.choosing else "Nothing is left to find.", data=haul.data)
    finder = hero.name if hero and hero.count(haul.gained[0]) else "The party"
    return Reply(f"{finder} gains {haul.gained[0]}{', and is Cursed' if haul.cursed else ''}.", data=haul.data)
