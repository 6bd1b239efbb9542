"""The one place that decides who may do what: for commands, buttons, menus, forms and autocomplete alike."""

from collections.abc import Collection

from rollkeep.engine.catalog import Game
from rollkeep.engine.documents import CHOICES
from rollkeep.engine.run import Run
from rollkeep.model.choices import Choice
from rollkeep.model.commands import Access, Command
from rollkeep.model.party import Hero
from rollkeep.model.settings import JOINING
from rollkeep.model.text import listed, mark
from rollkeep.model.values import Seat
from rollkeep_tables.errors import Refusal


def admit_command(run: Run, path: str) -> tuple[Game, Command]:
    found = run.world.catalog.command(path)
    if found is None:
        raise Refusal(f"There is no command /{path} here. /help lists them.")
    game, command = found
    admit_game(run, game.name)
    require(run, command.access)
    return found


def admit_game(run: Run, name: str) -> Game:
    game = run.world.catalog.game(name)
    if game is None:
        raise Refusal(f"The expansion {name} is not running on this bot. Ask the bot's host about it.")
    if game is not run.world.catalog.core and name not in run.games:
        raise Refusal(f"{game.title} is off in this server. An admin can turn it on: /expansions enable name:{name}")
    return game


def require(run: Run, access: Access) -> None:
    if access == "admin" and not run.origin.person.admin:
        raise Refusal("That takes the Manage Server permission. Ask one of this server's admins.")
    if access in ("gm", "seated_gm") and not run.may_correct:
        raise Refusal(f"Only the GM can do that. Ask {listed(run.campaign.gms, 'or')}.")
    if access == "seated_gm" and not run.member.gm:
        raise Refusal("That takes a GM, and this campaign has none. Take the seat with /campaign start.")


def admit_choice(run: Run, choice: Choice) -> None:
    """The owner answers. So may a seated GM, unless it is secret or a double click would answer for a second player."""
    if not choice.owners:
        require_player(run)
    elif run.member.seat in choice.owners and run.seat not in choice.owners:
        run.seat, run.acted_for = run.member.seat, None
    elif run.seat not in choice.owners:
        if choice.secret or choice.each or not run.member.gm:
            advice = " To answer for someone, stand in with /campaign act." if run.member.gm else ""
            raise Refusal(
                f"That choice is for {listed(choice.owners, 'and' if choice.each else 'or')} to make.{advice}"
            )
        run.seat = run.acted_for = choice.owners[0]


def admit_hero(run: Run, hero: Hero) -> None:
    act_on(run, hero.seat, f"{hero.name} is {hero.seat}'s hero. Only they or the GM can do that.")


def act_on(run: Run, owner: Seat, otherwise: str) -> None:
    """Let the caller change what is another's, if they may correct values, and have the log say so."""
    if owner not in run.viewers:
        if not run.may_correct:
            raise Refusal(otherwise)
        run.acted_for = owner


def join(run: Run, seat: Seat) -> None:
    member = run.campaign.member(seat)
    if not member.player:
        if not run.may_correct and not run.setting(JOINING):
            raise Refusal(f"This campaign is closed to new players. Ask {listed(run.campaign.gms, 'or')} to open it.")
        member.player = run.logged = True


def admit_changes(run: Run, documents: Collection[str]) -> None:
    """Anyone may roll, and choose for their own roll. Changing the game takes a player."""
    if any(name != CHOICES.name for name in documents):
        require_player(run)


def require_witnesses(run: Run, also: int | None = None) -> None:
    """The GM's look at a secret is announced, which means nothing in a channel that the players cannot see."""
    if run.origin.channel not in (run.campaign.home, also):
        raise Refusal(
            f"Do that in the campaign's own channel ({mark('channel', run.campaign.home)}), so that the table is told."
        )


def require_player(run: Run) -> None:
    if not (run.was_player or run.member.player or run.may_correct):
        raise Refusal("Only this campaign's players can do that. Join with /party join or /campaign join.")
