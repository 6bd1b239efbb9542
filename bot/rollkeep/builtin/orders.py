"""/orders: answering ahead."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace
from typing import Annotated

from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.journal.events import Event, digest
from rollkeep.engine.questions.orders import can_be_ordered
from rollkeep.model.blocks import LONGEST_LABEL
from rollkeep.model.commands import Option, command
from rollkeep.model.names import fold, look_up
from rollkeep.model.open_questions import without_chance
from rollkeep.model.orders import MAX_ORDERS, Order
from rollkeep.model.party import counters_of
from rollkeep.model.replies import Button, Field, Form, Reply
from rollkeep.model.text import counted, unmarked
from rollkeep_storage import journal
from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables.text import shorten

RECENT_EVENTS, MOST_OFFERED = 300, 10


def _possible(ctx: CoreContext) -> dict[str, Order]:
    """The orders that could be given, by their words: from the caller's open questions, recent answers and orders."""
    orders = [Order("pass", "Pass whenever I may"), Order("follow", "Follow the leader")]
    held = [replace(order, stopped="") for order in ctx.member.orders if order.does == "pick"]
    picks = (*_recent_answers(ctx), *_open_options(ctx), *held)
    orders += {(order.kind, order.value): order for order in picks}.values()
    return {order.words: order for order in orders}


def _open_options(ctx: CoreContext) -> Iterator[Order]:
    for question in ctx.listed_questions():
        if can_be_ordered(question) and ctx.member.seat in ctx.answerers(question):
            yield from (_pick(question.kind, value, text, question.prompt) for value, text in question.options.items())


def _recent_answers(ctx: CoreContext) -> Iterator[Order]:
    for row in journal.latest(ctx.db, ctx.campaign.id, RECENT_EVENTS, before=ctx.event.number):
        if row.seat == ctx.member.seat and (asked := Event(row).text.get("asked")):
            yield _pick(*asked)


def _pick(kind: str, value: str, label: str, prompt: str) -> Order:
    return Order(
        "pick", shorten(f"{without_chance(unmarked(label))} (to “{shorten(unmarked(prompt), 40)}”)", 80), kind, value
    )


def _handle(order: Order) -> str:
    """What a button calls an order, since its id has no room for the words."""
    return order.does if order.does != "pick" else f"~{digest(f'{order.kind} {order.value}')[:10]}"


def _example_condition(ctx: CoreContext) -> str:
    """One that holds now, on a counter that the caller has."""
    known = (each for sheet in (*ctx.heroes_of(ctx.seat), ctx.party) for each in counters_of(sheet).items())
    return next((f"{name} > {min(value, 1) - 1}" for name, value in known if value is not None), "")


def _game_for(ctx: CoreContext, order: Order) -> str:
    """A game from /start is the channel's only one, and its orders go when another is chosen."""
    playing = [] if ctx.started.game else list(ctx.games_in_progress())
    return order.kind.partition(":")[0] if playing and order.kind else playing[0] if len(playing) == 1 else ""


def _names(ctx: CoreContext, _: Mapping[str, str]) -> list[str]:
    return list(_possible(ctx))


@command("orders set")
def set_order(
    ctx: CoreContext,
    answer: Annotated[
        str | None, Option("Pass, follow the leader, or an option. Left out, you pick.", suggest=_names)
    ] = None,
    rounds: Annotated[int | None, Option("For this many rounds. Left out, until cleared.", low=1, high=99)] = None,
    condition: Annotated[str | None, Option("Only while this holds, such as health > 3.", length=50)] = None,
) -> Reply:
    """Answer a kind of question ahead, so that nobody waits for you. Only you see your orders."""
    member, possible = ctx.member, _possible(ctx)
    if not member.player:
        raise Refusal("Only a player can give standing orders. Join with /play.")
    terms: dict[str, int | str] = {
        name: value for name, value in (("rounds", rounds), ("condition", condition)) if value
    }
    if condition and (why := ctx.broken_condition(condition)):
        raise Refusal(f"That order would stop at once. {why}")
    if answer is None:
        offered = list(possible.values())[:MOST_OFFERED]
        ctx.button(
            *(
                Button(shorten(order.words, LONGEST_LABEL), "orders set", {"answer": _handle(order), **terms})
                for order in offered
            )
        )
        return Reply(
            "What shall I answer for you?",
            *(f"• {order.words}" for order in offered if len(order.words) > LONGEST_LABEL),
            "These come from your open questions and your latest answers. /orders set answer: lists them all.",
            private=True,
        )
    order = next((order for order in possible.values() if _handle(order) == fold(answer)), None)
    order = order or possible[look_up(answer, possible, "an answer that I can give for you", loosely=True)]
    order = replace(order, rounds=rounds, round=ctx.round(), condition=condition or "", game=_game_for(ctx, order))
    others = [held for held in member.orders if (held.does, held.kind) != (order.does, order.kind) and not held.stopped]
    if len(others) >= MAX_ORDERS:
        raise Refusal(f"A player has at most {MAX_ORDERS} standing orders. Drop one with /orders clear.")
    member.orders, ctx.event.input = [*others, order], {}
    ctx.save_campaign()
    ctx.settle_again()
    # An aside is never journaled, even if the order answers something at once and so makes an event.
    ctx.aside(f"📋 Your standing order: {describe(ctx, order)}", "The channel is told of each answer that it gives.")
    if not terms:
        ctx.aside(f"To end it after a few {ctx.round_word}s, or when things go badly, tap Standing orders in /play.")
    return Reply("", private=True)


@command("orders list")
def list_orders(ctx: CoreContext) -> Reply:
    """Show your standing orders."""
    orders = ctx.member.orders
    ctx.button(Button("Give an order", "orders set"))
    for number, order in enumerate(orders, 1):
        ctx.button(Button(f"Limit order {number}", "_order_form", {"order": _handle(order)}))
        ctx.button(Button(f"Clear order {number}", "orders clear", {"order": _handle(order)}))
    return Reply(
        f"You have {counted(len(orders), 'standing order')}." if orders else "You have no standing orders.",
        *(f"{number}) {describe(ctx, order)}" for number, order in enumerate(orders, 1)),
        data={"orders": [_data(order) for order in orders]},
        private=True,
    )


@command("_order_form")
def limit_form(ctx: CoreContext, order: Annotated[str, "Its handle."]) -> Form:
    """Ask how long an order holds."""
    fields = (
        Field("rounds", f"For how many {ctx.round_word}s", required=False, low=1, high=99, example="3"),
        Field("condition", "Only while this holds", required=False, example=_example_condition(ctx)),
    )
    return Form(Button("Limit the order", "orders set", {"answer": order}), fields if fields[1].example else fields[:1])


@command("orders clear")
def clear(
    ctx: CoreContext, order: Annotated[str | None, "Its number in /orders list. Left out, all of them."] = None
) -> Reply:
    """Drop your standing orders, or one of them."""
    orders = ctx.member.orders
    dropped = [held for number, held in enumerate(orders, 1) if order in (None, str(number), _handle(held))]
    if order and not dropped:
        raise Refusal("You have no such order. /orders list numbers them.")
    ctx.member.orders = [held for held in orders if held not in dropped]
    ctx.save_campaign()
    return Reply(f"{counted(len(dropped), 'standing order')} cleared.", *(o.words for o in dropped), private=True)


def describe(ctx: CoreContext, order: Order) -> str:
    if order.stopped:
        return f"{order.words} is switched off. {order.stopped}"
    rounds = f" for {counted(order.rounds, ctx.round_word)}" if order.rounds else ""
    condition = f" while {order.condition}" if order.condition else ""
    return f"{order.words},{rounds + condition or ' until the order is cleared'}."


def _data(order: Order) -> dict[str, object]:
    told = {name: asdict(order)[name] or None for name in ("rounds", "condition", "stopped")}
    return {"order": order.words, **told}
