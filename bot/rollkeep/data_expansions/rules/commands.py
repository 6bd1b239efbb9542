"""The slash commands: those that are declared, or else one for each table."""

import re
from collections.abc import Callable, Iterator
from typing import Annotated, Any

from rollkeep.api import Button, Hero, Option, Refusal, Reply, Table, command, fold, walk
from rollkeep.data_expansions.rules import actions, pieces
from rollkeep.data_expansions.rules.game import Game
from rollkeep.data_expansions.rules.state import Ctx, game_of, is_under_way

MAX_COMMANDS, MOST_BUTTONS, LONGEST_LABEL, LONGEST_HELP = 25, 15, 38, 100
NAME = re.compile(r"[-\w]{1,32}")
ROLL = "roll"
Function = Callable[..., Any]
_NEED_PIECES = ("draw", "discard", "destroy", "put", "take", "buy", "look", "reveal", "shuffle", "move", "play a card")


def commands_of(game: Game) -> tuple[list[Function], list[Button]]:
    """With the buttons that /play offers for them."""
    if game.commands or game.phases:
        found = [(name, name.replace("-", " ").capitalize(), _of_effect(game, name)) for name in game.commands]
    else:
        found = list(_of_tables(game))
    buttons = [Button(_cut(label, LONGEST_LABEL), f"{game.name} {name}") for name, label, _ in found if label]
    if buttons[MOST_BUTTONS:] or len(buttons) < len(found):
        more = ("help", {"topic": game.name}) if game.commands else ("table list", {"search": game.name})
        buttons[MOST_BUTTONS - 1 :] = [Button(_cut(f"All of {game.title}", LONGEST_LABEL), *more)]
    return [function for *_, function in found], buttons


def action_called(game: Game, name: str) -> tuple[Function, str] | None:
    """The action for which this command is the shortcut while a game is under way."""
    menus: list[tuple[Function, Any]] = [(actions.take, phase.actions) for phase in game.phases]
    menus += [(actions.strike, game.fight.actions)] if game.fight else []
    same = ((take, label) for take, labels in menus for label in labels if fold(label).replace(" ", "-") == name)
    return next(same, None)


def _of_effect(game: Game, name: str) -> Function:
    def run(ctx: Ctx, hero: Annotated[Hero | None, "Which hero, if you have several."] = None) -> Reply:
        return _run(ctx, name, hero)

    run.__doc__ = game.commands[name].help
    return command(f"{game.name} {name}", kind="roll", joins=game.has_sheets or bool(game.party))(run)


def _run(ctx: Ctx, name: str, hero: Hero | None) -> Reply:
    game = game_of(ctx)
    if is_under_way(ctx) and (action := action_called(game, name)):
        return ctx.act(*action)
    rule = game.commands[name]
    is_set_up = {*game.decks} <= {*ctx.decks} and {*game.maps} <= {*ctx.maps}
    if not is_set_up and any(clause.verb in _NEED_PIECES for clause in walk(ctx.read_effect(rule.effect).clauses)):
        raise Refusal(f"That needs {game.title} to be set up. Begin it with /start game:{game.name}")
    pieces.fill(ctx.party, game.party.values())
    if game.has_sheets:
        hero = hero or (ctx.my_hero() if ctx.heroes_of(ctx.seat) else pieces.sheet_of(ctx, ctx.seat))
        pieces.equip(ctx, hero)
    ctx.play_effect(rule.effect, hero=hero or ctx.seat)
    if not is_under_way(ctx):
        ctx.button(Button("Again", f"{game.name} {name}"))
    return Reply(f"{hero or ctx.seat}: {rule.help}")


def _of_tables(game: Game) -> Iterator[tuple[str, str, Function]]:
    """Discord has room for only so many, with short names. If any table is left over, one command takes its name."""
    fit = [table for table in game.tables if NAME.fullmatch(table.name) and table.name == table.name.lower()]
    if len(fit) < len(game.tables) or len(fit) > MAX_COMMANDS:
        fit = [table for table in fit if table.name != ROLL][: MAX_COMMANDS - 1]
        yield ROLL, "", _of_any_table(game)
    yield from ((table.name, table.title, _of_table(game, table)) for table in fit)


def _of_table(game: Game, table: Table) -> Function:
    button = Button("", "table roll" if table.die else "table show", {"name": f"{game.name}/{table.name}"})

    def run(ctx: Ctx) -> Button:
        return button

    run.__doc__ = _cut(f"{'Roll on' if table.die else 'Show'} {table.title}.", LONGEST_HELP)
    return command(f"{game.name} {table.name}")(run)


def _of_any_table(game: Game) -> Function:
    @command(f"{game.name} {ROLL}")
    def run(ctx: Ctx, table: Annotated[str, Option("Which table.", suggest=_table_names)]) -> Button:
        """Roll on any of its tables."""
        return Button("", "table roll", {"name": f"{game_of(ctx).name}/{table}"})

    return run


def _table_names(ctx: Ctx, _: object) -> list[str]:
    return [table.name for table in game_of(ctx).tables]


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1].rstrip()}…"
