"""The buttons in /play that open the other menus. None of those is worked out until it is opened."""

from collections.abc import Iterator

from rollkeep.api import Action, Question, Reply, Seat, menu
from rollkeep_plugins.shurax.rules.basics.roster import party_seats
from rollkeep_plugins.shurax.rules.menus import fallen
from rollkeep_plugins.shurax.rules.menus.hero import hero_menu
from rollkeep_plugins.shurax.rules.menus.mapping import map_menu
from rollkeep_plugins.shurax.rules.menus.party import party_menu
from rollkeep_plugins.shurax.rules.world.land import has_map
from rollkeep_plugins.shurax.state import Ctx

HERO_PROMPT, PARTY_PROMPT = "What does your hero do?", "What happens to the party?"


def questions(ctx: Ctx) -> Iterator[Question]:
    """One for each seat, so that two players can be in a menu at once."""
    for seat in dict.fromkeys([*party_seats(ctx), *ctx.players, *ctx.gms]):
        prompt = f"{fallen.news_of_death(ctx, seat)}You can open these menus at any time."
        yield Question(more, prompt, by=seat, arguments={"seat": seat}, waits=False, posted=False)


def speaks_for_the_party(ctx: Ctx, seat: Seat) -> bool:
    return seat in (*(party_seats(ctx) or ctx.players), *ctx.gms)


@menu("menu.more")
def more(ctx: Ctx, seat: Seat) -> Iterator[Action]:
    if ctx.heroes_of(seat):
        yield Action("My hero", _open_hero_menu, seat)
    if speaks_for_the_party(ctx, seat):
        yield Action("The party", party_menu, seat, prompt=PARTY_PROMPT)
    if has_map(ctx):
        yield Action("The map", map_menu, prompt="What do you want to copy from your table to my map?")


def _open_hero_menu(ctx: Ctx, seat: Seat) -> Reply | None:
    """As a sub-menu, it would search each backpack after every tap."""
    return ctx.choose_action("doing", HERO_PROMPT, hero_menu(ctx, seat))
