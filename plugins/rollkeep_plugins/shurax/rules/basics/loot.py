"""The Random Loot Tables."""

from typing import Literal

from rollkeep.api import Hero, Reply, step
from rollkeep_plugins.shurax.rules.basics.cards import can_gain, gain
from rollkeep_plugins.shurax.rules.basics.roster import hero_called
from rollkeep_plugins.shurax.state import Ctx

Kind = Literal["item", "treasure", "legendary"]


def roll_loot(ctx: Ctx, kind: Kind, hero: Hero | None) -> Reply:
    """Roll for a hero or the party. A card that is to be chosen holds nobody else up."""
    results = ctx.roll_table(kind)
    if not results:
        return _nothing_left(ctx)
    if not results[0].options:
        return take(ctx, results[0].text, hero)
    ctx.start(choose_loot, name=hero, offered=list(results[0].options))
    return Reply(f"The die shows a hex, so {hero or ctx.party} may choose the card.", data={"cursed": False})


def find_loot(ctx: Ctx, kind: Kind, hero: Hero | None) -> None:
    """The same, in the course of something else."""
    haul = roll_loot(ctx, kind, hero)
    ctx.tell(haul.headline, **haul.data)


@step("loot.choose")
def choose_loot(ctx: Ctx, name: str | None, offered: list[str]) -> Reply:
    # The hero goes by name, so that the party still gets the card if they have left.
    hero, cards = hero_called(ctx, name), [card for card in offered if can_gain(ctx, card)]
    if not cards:
        return _nothing_left(ctx)
    card = ctx.choose("card", f"Which card does {hero or ctx.party} take?", cards, by=hero.seat if hero else None)
    return take(ctx, card, hero)


def take(ctx: Ctx, card: str, hero: Hero | None) -> Reply:
    cursed = gain(ctx, card, hero)
    finder = hero if hero and hero.count(card) else "The party"
    news = ctx.recap(f"{finder} gains {card}{', and is Cursed' if cursed else ''}.", major=True)
    return Reply(news, data={"gained": [card], "cursed": cursed})


def _nothing_left(ctx: Ctx) -> Reply:
    ctx.note("Every card on that table is owned or out of play. You may draw one from another volume instead.")
    return Reply("Nothing is left to find.", data={"cursed": False})
