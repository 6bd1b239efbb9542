"""The Random Loot Tables."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal

from rollkeep.api import Hero, Reply, command, continuation
from rollkeep_plugins.shurax.cards import can_gain, gain
from rollkeep_plugins.shurax.resuming import still_here
from rollkeep_plugins.shurax.state import Ctx

Kind = Literal["item", "treasure", "legendary"]
_NOTHING_LEFT = "Every card on that table is owned or out of play. You may draw one from another volume instead."


@dataclass(frozen=True)
class Haul:
    news: str
    gained: list[str] = field(default_factory=list)
    cursed: bool = False

    @property
    def reply(self) -> Reply:
        return Reply(self.news, data={"gained": self.gained, "cursed": self.cursed})


def roll_loot(ctx: Ctx, kind: Kind, hero: Hero | None) -> Haul:
    """Roll for a hero or the party. A card that is to be chosen holds nobody else up."""
    results = ctx.roll_table(kind)
    if not results or results[0].options:
        return _offer(ctx, results[0].options if results else (), hero)
    return _take(ctx, results[0].text, hero)


@command("shurax loot")
def loot(
    ctx: Ctx,
    kind: Annotated[Kind, "Which table."],
    hero: Annotated[Hero | None, "Who gets it. Left out: your only hero, or else the party."] = None,
) -> Reply:
    """Roll a random item, Treasure or Legendary card, and keep it."""
    mine = [own for own in ctx.party.heroes if own.seat == ctx.seat]
    hero = hero or (mine[0] if len(mine) == 1 else None)
    return roll_loot(ctx, kind, hero).reply


@continuation
def choose_loot(ctx: Ctx, card: str, name: str | None, offered: list[str]) -> Reply:
    # The hero goes by name, so that the party still gets the card if they have left.
    hero = still_here(ctx, name)
    if can_gain(ctx, card):
        return _take(ctx, card, hero).reply
    ctx.note(f"{card} has been taken since that roll.")
    return _offer(ctx, [option for option in offered if can_gain(ctx, option)], hero).reply


def _take(ctx: Ctx, card: str, hero: Hero | None) -> Haul:
    cursed = gain(ctx, card, hero)
    finder = hero if hero and hero.count(card) else "The party"
    return Haul(f"{finder} gains {card}{', and is Cursed' if cursed else ''}.", [card], cursed)


def _offer(ctx: Ctx, options: Sequence[str], hero: Hero | None) -> Haul:
    if not options:
        ctx.note(_NOTHING_LEFT)
        return Haul("Nothing is left to find.")
    prompt, name = f"Which card does {hero or ctx.party} take?", hero.name if hero else None
    ctx.ask(choose_loot, prompt, options, by=hero.seat if hero else None, name=name, offered=list(options))
    return Haul(f"A hex: {hero or ctx.party} may choose the card.")
