"""Standing orders at work. An order is a way to answer a question, and no game knows of it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from rollkeep.engine.questions import votes
from rollkeep.engine.questions.whose_move import answerers, live_questions
from rollkeep.engine.transaction import Transaction
from rollkeep.model.names import fold
from rollkeep.model.open_questions import OpenQuestion
from rollkeep.model.orders import PASS, Condition, Order
from rollkeep.model.party import Sheet, label
from rollkeep.model.values import Seat


class OrderedAnswer(NamedTuple):
    seat: Seat
    question: OpenQuestion
    answer: Any
    order: Order


def can_be_ordered(question: OpenQuestion) -> bool:
    """Never a secret question: that an order did or did not answer it would tell what a hand holds.

    Nor a fact, which nobody knows ahead, unless it is the keeper's and can be passed over.
    """
    needs_a_look = question.fact and not (question.for_keeper and question.harmless)
    return not (question.secret or question.fields or needs_a_look or question.follows_up) and (
        question.waits or question.each
    )


def next_answer(tx: Transaction, round_: int) -> OrderedAnswer | None:
    """The first open question that one of its owners has an order for."""
    live = {seat: list(_live_orders(tx, seat, round_)) for seat in tx.campaign.players}
    for question in filter(can_be_ordered, live_questions(tx)):
        for seat in answerers(tx, question):
            for order in () if seat in question.votes else live.get(seat, ()):
                is_for_it = not order.stopped and order.game in ("", question.expansion)
                if is_for_it and (answer := _answer(tx, seat, order, question)) is not None:
                    return OrderedAnswer(seat, question, answer, order)
    return None


def end_all(tx: Transaction) -> None:
    """An order is given for one game, and must not answer in the next."""
    for seat in tx.campaign.players:
        tx.campaign.member(seat).orders, tx.touched = [], True


def switch_off(tx: Transaction, order: Order, why: str) -> None:
    order.stopped, tx.touched = why, True


def _live_orders(tx: Transaction, seat: Seat, round_: int) -> Iterator[Order]:
    for order in tx.campaign.member(seat).orders:
        if order.stopped:
            continue
        if order.rounds is not None and order.round != round_:
            order.rounds, order.round, tx.touched = order.rounds - bool(order.round), round_, True
        if order.rounds == 0:
            switch_off(tx, order, "It has run for as long as you asked.")
        elif why := broken_condition(tx, seat, order.condition):
            switch_off(tx, order, why)
        else:
            yield order


def broken_condition(tx: Transaction, seat: Seat, text: str) -> str:
    """Why a condition does not hold for all of a seat's heroes, or else for the party. Empty if it holds."""
    if not text:
        return ""
    condition = Condition.read(text)
    sheets: list[Sheet] = [
        hero for hero in tx.party.heroes if hero.seat == seat and hero[condition.counter] is not None
    ]
    for sheet in sheets or [tx.party]:
        value = sheet[condition.counter]
        if value is None:
            return f"Neither your heroes nor the party has a counter called {condition.counter}."
        if not condition.holds(value):
            return f"{label(condition.counter)} is {value} for {sheet}, so “{text}” does not hold."
    return ""


def _answer(tx: Transaction, seat: Seat, order: Order, question: OpenQuestion) -> Any:
    if order.does == "follow":
        return _leaders_answer(tx, seat, question)
    if order.does == "pass":
        value = next((value for value, text in question.options.items() if fold(text) == fold(PASS)), None)
    else:
        value = _picked(tx, order, question)
    answer = [value] if question.picks else value
    if value is not None and not question.accepts(answer):
        switch_off(tx, order, "That option was not offered this time.")
    return answer if question.accepts(answer) else None


def _picked(tx: Transaction, order: Order, question: OpenQuestion) -> str | None:
    """An upgrade may have renamed the order's step or value. Its words then say which option it meant."""
    alike = (value for value, text in question.options.items() if order.words.startswith(f"{text} (to “"))
    if order.kind == question.kind:
        return order.value if order.value in question.options else next(alike, order.value)
    expansion, step, *_ = order.kind.split(":")
    loaded = tx.catalog_with(question.expansion).expansion(question.expansion)
    is_renamed = expansion == question.expansion and loaded and step not in loaded.steps
    return next(alike, None) if is_renamed else None


def _leaders_answer(tx: Transaction, seat: Seat, question: OpenQuestion) -> Any:
    """Their vote on this question, or what they have just answered, openly, to one of its kind."""
    chief = votes.leader(tx)
    if chief is None or chief == seat:
        return None
    if chief in question.votes:
        return question.votes[chief]
    given = (answer for who, kind, answer in tx.open_answers if (who, kind) == (chief, question.kind))
    return next(filter(question.accepts, given), None) if chief not in answerers(tx, question) else None
