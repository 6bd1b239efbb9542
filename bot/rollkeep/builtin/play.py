"""/play, the panel from which a whole game is played, and /games."""

from collections.abc import Iterator
from typing import Annotated

from rollkeep.builtin.absence import act_for
from rollkeep.builtin.catch_up import catch_up, missed
from rollkeep.builtin.decks.access import deck_names
from rollkeep.builtin.decks.views import hand_blocks
from rollkeep.builtin.dice.roll import Dice, roll_expression
from rollkeep.builtin.effects import lasting_lines
from rollkeep.builtin.going_on import offer_ways_on
from rollkeep.builtin.keeper import the_box
from rollkeep.builtin.orders import describe
from rollkeep.builtin.proposals import offer_proposals
from rollkeep.builtin.sheets import notes_on
from rollkeep.builtin.status import board_blocks, question_lines
from rollkeep.builtin.turns import may_end_turn
from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.outcome import JOIN
from rollkeep.model.blocks import LONGEST_LABEL
from rollkeep.model.commands import command
from rollkeep.model.open_questions import OpenQuestion
from rollkeep.model.replies import Button, Field, Form, Reply
from rollkeep.model.text import bold, counted, listed, mark, quoted
from rollkeep.model.values import Seat
from rollkeep_storage import campaigns, seats
from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables.text import shorten

MOST_SINCE, MOST_QUESTIONS, MOST_GAMES, MOST_RULES = 100, 8, 25, 5
START, ROLL = Button("Start a game", "start"), Button("Roll dice", "_roll_form")


@command("play")
def play(ctx: CoreContext) -> Reply:
    """Show where your game stands, and all that you can do now."""
    ctx.catch_up()
    progress, awaited, events = ctx.progress(), ctx.awaited(), missed(ctx)
    own, ended = ctx.own_questions(), bool(progress and progress.ended)
    offered = _without_repeats(_without_answered(ctx, own))
    shown = offered[:MOST_QUESTIONS]
    owed = [question for question in shown if question.waits or question.follows_up]
    is_due = any(question.follows_up or ctx.seat in ctx.awaited_by(question) for question in owed)
    optional = [question for question in shown if is_due and question not in owed]
    ctx.offer(owed if is_due else shown)
    if offered[MOST_QUESTIONS:]:
        ctx.button(Button("More questions", "pending"))
    pressing = [*offer_proposals(ctx), *(() if ended else offer_ways_on(ctx))]
    _offer_actions(ctx, ended=ended)
    free = [] if ctx.started.game else list(_without_a_game(ctx))
    ctx.button(*() if is_due else free)
    box, box_buttons = ("", []) if ended or _is_in_a_menu(ctx) else the_box(ctx)
    others = [question for question in ctx.announced_questions() if question.waits and question not in own]
    rest = [
        *question_lines(ctx, others),
        *hand_blocks(ctx, [name for name in deck_names(ctx) if "/" not in name]),
        *board_blocks(ctx, (ctx.seat,)),
        *_house_rules(ctx),
        *lasting_lines(ctx),
        *(f"📋 Your standing order: {describe(ctx, order)}" for order in ctx.member.orders),
        box,
    ]
    ctx.below(rest, optional, [*(free if is_due else ()), *box_buttons, *_seldom_needed(ctx, ended=ended)])
    data = {
        "game": ctx.started.game or None,
        "round": ctx.round(),
        "ended": ended,
        "waiting_on": [ctx.campaign.name_of(seat) for seat in awaited],
        "since": list(events[-MOST_SINCE:]),
    }
    return Reply(_headline(ctx, awaited, ended=ended), *catch_up(ctx, events), *pressing, data=data, private=True)


def _without_answered(ctx: CoreContext, own: list[OpenQuestion]) -> list[OpenQuestion]:
    """A sub-menu stands in for the question that led to it, and its Back button returns there.

    What a game both allows of anyone and awaits of one seat is offered once.
    """
    awaited = [(question.then, question.arguments, question.options) for question in own if question.waits]
    own = [each for each in own if each.waits or each.slot or (each.then, each.arguments, each.options) not in awaited]
    sub_menus = {question.procedure for question in own if question.follows_up and not question.waits}
    answered = {each.answered.key for each in ctx.procedures if each.answered and each.id in sub_menus}
    return [question for question in own if question.key not in answered]


def _without_repeats(own: list[OpenQuestion]) -> list[OpenQuestion]:
    """A standing offer, such as Apply an effect, is left out where a posted menu has its button."""
    labels = {label for question in own if question.posted for label in question.options.values()}
    return [each for each in own if each.posted or each.waits or not {*each.options.values()} <= labels]


def _headline(ctx: CoreContext, awaited: list[Seat], *, ended: bool) -> str:
    if ctx.member.left and not (ctx.member.gm or ended) and ctx.started.game:
        return "You have left this game."
    if ctx.seat in awaited:
        whose = "Your" if ctx.seat == ctx.member.seat else f"{ctx.seat}'s"
        return f"{whose} move" + (f", in {ctx.round_word} {round_}" if (round_ := ctx.round()) else "")
    if absent := [seat for seat in awaited if ctx.plays(seat)]:
        return (
            "You have a move of your own to make" if ctx.member.seat in absent else f"Your move, for {listed(absent)}"
        )
    if awaited:
        return f"Waiting for {listed(awaited)}"
    if ended:
        return f"🏁 {ctx.started.results.get(ctx.started.game) or 'The game is over.'}"
    if ctx.started.game:
        return "It is nobody's move just now." if ctx.started.begun else ctx.title(ctx.started.game)
    if ctx.games_in_progress():
        return listed(map(ctx.title, ctx.games_in_progress()))
    return "Roll on a table, or start a game." if _table_buttons(ctx) else "Roll dice, or start a game."


def _house_rules(ctx: CoreContext) -> Iterator[str]:
    """The latest notes on the party's sheet."""
    if notes := notes_on(ctx, None):
        earlier = len(notes[:-MOST_RULES])
        yield bold("House rules and notes") + (f" ({earlier} more in /party show)" if earlier else "")
        yield from (quoted(note.text) for note in notes[-MOST_RULES:])


def _table_buttons(ctx: CoreContext) -> list[Button]:
    return [each for game in ctx.enabled.values() for each in game.declared.table_buttons]


def _added_commands(ctx: CoreContext) -> list[Button]:
    """Those of an expansion that adds to a plain game, but for its tables, which the menu has."""
    if (game := ctx.game) is None:
        return []
    rolls = {"table list", *(name.replace("/", " ") for name in game.tables)}
    return [button for button in game.declared.table_buttons if button.command not in rolls]


def _without_a_game(ctx: CoreContext) -> Iterator[Button]:
    yield from (*_table_buttons(ctx), *_dice_and_decks(ctx))
    if _table_buttons(ctx) or ctx.party.heroes:
        yield Button("The party", "party show")
    if not ctx.turns.order:
        yield START


def _dice_and_decks(ctx: CoreContext) -> Iterator[Button]:
    yield ROLL
    if ctx.member.player or ctx.member.gm:
        decks = [name for name in deck_names(ctx) if "/" not in name and ctx.any_deck(name).count()]
        yield from (Button(f"Draw from {name}", "deck draw", {"deck": name}) for name in decks[:3])


def _offer_actions(ctx: CoreContext, *, ended: bool) -> None:
    """What the core itself lets a member do next, besides answering questions."""
    member, game = ctx.member, ctx.started.game
    if not (ctx.is_plain and ctx.started.begun):  # A plain game has it in its menu.
        _offer_to_end_turn(ctx)
    if ctx.is_plain and (member.player or member.gm):
        ctx.button(*_added_commands(ctx), ROLL)
    if ended and game:
        ctx.button(START)
    if not ended and (game or ctx.players) and not member.player and ctx.may_join() and not ctx.why_closed():
        ctx.button(JOIN)
    if ctx.seat != member.seat:
        ctx.button(Button("Play as myself", "_play_for", {"seat": 0}))
    for seat in ctx.players:
        if seat != ctx.seat and ctx.campaign.member(seat).stand_in == member.seat:
            ctx.button(
                Button(
                    shorten(f"Play for {ctx.campaign.name_of(seat)}", LONGEST_LABEL), "_play_for", {"seat": int(seat)}
                )
            )
    if member.player and member.seat in ctx.turns.away:
        ctx.button(Button("I am back", "turn away", {"back": "on"}))


def _seldom_needed(ctx: CoreContext, *, ended: bool) -> Iterator[Button]:
    member, started = ctx.member, ctx.started
    if started.game and not ctx.is_plain:
        if not started.begun and started.by == member.seat and ctx.may_correct and len(ctx.players) > 1:
            yield Button("Who decides", "campaign decide")
        if started.begun and member.player and not (ended or ctx.seat in ctx.awaited()):
            yield Button("Standing orders", "orders list")
    if member.gm and (ctx.is_plain or not started.game):
        yield from (Button("Ask the players", "_ask_how"), Button("Whisper", "_whisper_whom"))
        yield Button("Secret notes", "gm note")
    if ctx.is_plain and started.begun and (member.gm or (ctx.may_correct and started.by == member.seat)):
        yield Button("Share this set-up", "_export")
    if (member.player or member.gm) and started.begun and not _is_in_a_menu(ctx):
        yield from (Button("Go back", "_turns"), Button("Fix", "fix"))


def _is_in_a_menu(ctx: CoreContext) -> bool:
    return any(question.follows_up and not question.is_open_to_all for question in ctx.own_questions())


@command("_roll_form")
def roll_form(ctx: CoreContext) -> Form:
    """Ask which dice to roll."""
    return Form(Button("Roll dice", "_roll_typed"), (Field("dice", "The dice, and what for", example="2d6+1"),))


@command("_roll_typed")
def roll_typed(ctx: CoreContext, dice: Dice) -> Reply:
    """Roll what the form was given, and offer the way on."""
    ctx.event.command = "roll"
    reply = roll_expression(ctx, dice)
    _offer_to_end_turn(ctx)
    ctx.button(Button("Play", "play"))
    return reply


def _offer_to_end_turn(ctx: CoreContext) -> None:
    if may_end_turn(ctx, ctx.seat):
        ctx.button(Button("End my turn", "turn done"))


@command("_play_for")
def play_for(ctx: CoreContext, seat: Annotated[int, "The absent seat, or 0 for one's own."]) -> Reply:
    """As a stand-in, open the panel of the seat that was handed over."""
    if seat and ctx.campaign.member(seat).stand_in != ctx.member.seat:
        raise Refusal("You do not stand in for that player any more.")
    if seat:
        act_for(ctx, Seat(seat))
    else:
        ctx.member.acting_for = ctx.member.acting_until = 0
    ctx.save_campaign()
    return play(ctx.acting_as(Seat(seat) or ctx.member.seat))


@command("games")
def games(ctx: CoreContext) -> Reply:
    """List your games in this server, those that wait for you first."""
    numbers = {seat.campaign for seat in seats.held_by(ctx.db, ctx.person.id, ctx.server)}
    rows = (campaigns.numbered(ctx.db, number) for number in numbers)
    tables = (ctx.elsewhere(row.home) for row in rows if row.ended_at is None)
    own = (table for table in tables if table.member.gm or any(table.plays(seat) for seat in table.players))
    listing = sorted(map(_entry, own))
    mine = sum(not waits_for_others for waits_for_others, *_ in listing)
    return Reply(
        f"{counted(len(listing), 'game')}, {mine or 'none'} waiting for you" if listing else "You are in no game here.",
        *(line for *_, line in listing[:MOST_GAMES]),
        f"… and {len(listing) - MOST_GAMES} more" if listing[MOST_GAMES:] else "",
        "" if listing else "Begin one with /start, or join one with /play in its channel.",
        data={"games": [{"channel": name, "your_move": not others} for others, _, name, _ in listing]},
        private=True,
    )


def _entry(table: CoreContext) -> tuple[bool, int, str, str]:
    """Sorts those that wait for the caller first, and the longest wait first among them."""
    meta, awaited = table.campaign.meta, table.awaited()
    seats = [seat for seat in awaited if table.plays(seat)]
    since = table.awaited_since(seats or awaited)
    state = bold("your move") if seats else f"waiting for {listed(map(table.campaign.name_of, awaited))}"
    name = meta.channel_name or str(table.channel)
    parts = [
        mark("channel", f"{table.channel} {name}"),
        meta.name or table.title(table.started.game),
        (state + (f", since {mark('time', since)}" if since else "")) if awaited else _why_idle(table),
    ]
    return not seats, since, name, " · ".join(filter(None, parts))


def _why_idle(table: CoreContext) -> str:
    return "the game is over" if (progress := table.progress()) and progress.ended else "it is nobody's move"
