"""What every Chamber's steps share: announcing it, asking the party, finding loot, and ending early."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rollkeep.api import Field, Question, bold, step
from rollkeep_plugins.shurax.rules.basics.roster import box_seats, party_seats
from rollkeep_plugins.shurax.state import Ctx

NO_HEROES = "No hero has joined, so make these rolls yourselves. After /party join, I make them for you."
BY_HAND = "Play it by hand"


@step("pyramid.announce")
def announce(ctx: Ctx, title: str) -> None:
    """Head a Chamber's story with which one it is."""
    route = ctx.state.pyramid.route
    ctx.tell(bold(f"{place(ctx, route.position)}, {title}" if route else title))


def place(ctx: Ctx, number: int) -> str:
    return f"{'Dream ' if ctx.state.pyramid.dream else ''}Chamber {number}"


def recap_chamber(ctx: Ctx, news: str) -> str:
    """As `ctx.recap`, with the place, which the reply has in its heading."""
    route = ctx.state.pyramid.route
    ctx.recap(f"{place(ctx, route.position)}: {news}" if route else news)
    return news


def ask_party(ctx: Ctx, name: str, prompt: str, options: Iterable[str] | Mapping[str, str], **how: Any) -> Any:
    """`ctx.choose`, for whoever decides for the party."""
    return ctx.choose(name, prompt, options, by=party_seats(ctx), **how)


def ask_keeper(ctx: Ctx, name: str, prompt: str, options: Iterable[str] | Mapping[str, str], **how: Any) -> Any:
    return ctx.choose(name, prompt, options, by=box_seats(ctx), fact=True, **how)


def fill_in_from_box(ctx: Ctx, name: str, prompt: str, button: str, fields: Sequence[Field]) -> dict[str, Any]:
    return ctx.fill_in(name, prompt, button, fields, by=box_seats(ctx))


def read_card(ctx: Ctx, prompt: str, button: str, fields: Sequence[Field]) -> dict[str, Any] | None:
    """Wait for a form about a card. None if the group would rather run this Gallery itself."""
    name, card = ctx.ask_any(
        Question("by hand", f"{prompt} You may play this Gallery on your table.", [BY_HAND], by=party_seats(ctx)),
        Question("card", "Or enter it, and I run this.", [button], by=box_seats(ctx), fact=True, fields=fields),
    )
    if name == "card":
        return dict(card)
    ctx.tell("The group plays this Gallery by hand.")
    return None


@step("pyramid.chamber_over")
def chamber_over(ctx: Ctx) -> None:
    """Marks where a Chamber's own steps end, and those that lead on from it begin."""


def cut_short(ctx: Ctx) -> None:
    """Drop what is left of this Chamber."""
    ctx.skip_to(chamber_over)
