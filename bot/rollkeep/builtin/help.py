"""/help, made from the declarations."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated

from rollkeep.builtin.paging import paged
from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.loading.catalog import LoadedExpansion
from rollkeep.engine.questions.whose_move import ASK
from rollkeep.model.commands import Command, Option, Parameter, command
from rollkeep.model.replies import Button, Reply
from rollkeep.model.text import bold, did_you_mean
from rollkeep_tables.errors import Refusal

ALL, PHONE_SCREEN, MOST_GAMES = "all", 650, 8
WHO = {
    "member": "",
    "gm": "For the GM, or anyone while there is none.",
    "seated_gm": "For the GM.",
    "admin": "For admins.",
}


def _expansions(ctx: CoreContext) -> list[LoadedExpansion]:
    return [ctx.installed.core, *ctx.expansions.values()]


def _commands(ctx: CoreContext, expansion: LoadedExpansion) -> list[Command]:
    off = ctx.toolkits_off
    return [declared for declared in expansion.listed if not any(toolkit.has(declared.path) for toolkit in off)]


def _topics(ctx: CoreContext, _: Mapping[str, str]) -> Iterable[str]:
    paths = [declared.path for expansion in _expansions(ctx) for declared in _commands(ctx, expansion)]
    return [ALL, *ctx.enabled, *(path.split()[0] for path in paths), *paths]


@command("help")
def help_(
    ctx: CoreContext,
    topic: Annotated[str | None, Option("A game or a command.", suggest=_topics)] = None,
    page: Annotated[int, Option("Which page.", low=1)] = 1,
) -> Reply:
    """Show what I can do in this server."""
    if topic is None:
        return _welcome(ctx)
    topic = topic.lower().removeprefix("/")
    headline, lines = _topic(ctx, topic)
    shown = paged(ctx, list(filter(None, lines)), page, Button("", "help", {"topic": topic}), room=PHONE_SCREEN)
    return Reply(headline, *shown, private=True)


def _welcome(ctx: CoreContext) -> Reply:
    ctx.button(Button("Play", "play"), *[Button("Start a game", "start")] * (not ctx.players))
    ctx.button(Button("All commands", "help", {"topic": ALL}))
    games = list(ctx.enabled.values())
    ctx.button(*(Button(game.title, "help", {"topic": game.name}) for game in games[:MOST_GAMES]))
    own_move = [question for question in ctx.own_questions() if question.waits][:1]
    return Reply(
        "Rollkeep runs board games by post.",
        f"1) {bold('/start')} begins a game in this channel or thread.",
        f"2) {bold('/play')} shows where it stands, with a button for all that you can do. Join there too.",
        f"3) {bold('/roll')} rolls dice, such as 2d6+1.",
        *(f"{ASK} Your move now: {question.prompt}" for question in own_move),
        f"Games on this server: {'; '.join(game.title for game in games)}."
        if games
        else "No game is on here yet. An admin can turn one on with /expansions enable.",
        "Every other command is a shortcut. To read about one, name it: /help topic:party",
        private=True,
    )


def _topic(ctx: CoreContext, topic: str) -> tuple[str, list[str]]:
    if topic == ALL:
        return "All commands", list(_overview(ctx))
    if topic in ctx.catalog.expansions:
        expansion = ctx.require_expansion(topic)
        tables = f"Its tables are in /table list search:{expansion.name}" if expansion.tables else ""
        return expansion.title, [expansion.declared.help, tables, *sorted(map(_summary, expansion.listed))]
    ctx.require_toolkit(topic)
    found = [c for each in _expansions(ctx) for c in _commands(ctx, each) if f"{c.path} ".startswith(f"{topic} ")]
    if not found:
        raise Refusal(f"There is no help on “{topic}” here.{did_you_mean(topic, _topics(ctx, {}))}")
    if found[0].path != topic:
        return f"/{topic}", sorted(map(_summary, found))
    options = (f"{bold(p.name)}: {option_help(p)}" for p in found[0].parameters)
    return usage(found[0]), [found[0].description, WHO[found[0].access], *options]


def usage(declared: Command) -> str:
    options = (f"{p.name}:" if p.required else f"[{p.name}:]" for p in declared.parameters)
    return " ".join([f"/{declared.path}", *options])


def option_help(parameter: Parameter) -> str:
    option = parameter.option
    bounds = f" ({option.low} to {option.high})" if option.low is not None and option.high is not None else ""
    return option.help + bounds + (f" ({', '.join(parameter.choices)})" if parameter.choices else "")


def _summary(declared: Command) -> str:
    return f"{bold(f'/{declared.path}')} {declared.description}"


def _overview(ctx: CoreContext) -> Iterator[str]:
    for expansion in _expansions(ctx):
        if expansion.name in ctx.expansions:
            yield bold(expansion.title)
        for root in dict.fromkeys(declared.path.split()[0] for declared in _commands(ctx, expansion)):
            alone = expansion.commands.get(root)
            yield f"/{root}: {alone.description if alone else expansion.describe(root)}"
    yield "Mention me in a post to roll inside it: I leap the pit [[1d10]]"
