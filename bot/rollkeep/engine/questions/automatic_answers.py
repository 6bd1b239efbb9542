"""Answers that nobody taps: a vote that is decided, a standing order, and the harmless answer of someone absent."""

from typing import Any

from rollkeep.engine.context.context import progress_by_game
from rollkeep.engine.context.core import context
from rollkeep.engine.context.progress import progress_of
from rollkeep.engine.questions import orders, votes
from rollkeep.engine.questions.answers import apply_answer
from rollkeep.engine.questions.deriving import refresh_all
from rollkeep.engine.questions.whose_move import awaited_by, live_questions, voters
from rollkeep.engine.transaction import Transaction
from rollkeep.model.open_questions import OpenQuestion
from rollkeep.model.orders import Order
from rollkeep.model.replies import Reply
from rollkeep.model.settings import PASS_AT_DEADLINE
from rollkeep.model.text import listed
from rollkeep.model.values import Seat
from rollkeep_tables.errors import Refusal

MAX_AUTOMATIC_ANSWERS = 50


class AnswerRefused(Exception):
    """A game refused such an answer. The command is run again without it, since it is not its caller's mistake."""

    def __init__(self, question: str, seat: Seat, why: str) -> None:
        self.answer, self.why = (question, seat), why


class _ByOrder(Reply):
    seats: tuple[Seat, ...] = ()
    ending = ""


def answer_for_players(tx: Transaction) -> None:
    has_orders = any(tx.campaign.member(seat).orders for seat in tx.campaign.players) and _keep_live_orders(tx)
    if not (has_orders or any(question.votes for question in tx.questions) or _next_to_pass(tx)):
        return
    if tx.dice.is_the_callers_own:  # Another player's roll must be neither hidden nor take these entered dice.
        tx.campaign.meta.settle_at, tx.must_settle, tx.touched = tx.now, True, True
        return
    used: list[Order] = []
    for _ in range(MAX_AUTOMATIC_ANSWERS):
        if not (_decide_a_vote(tx) or (has_orders and _follow_an_order(tx, used)) or _pass_for_absent(tx)):
            return
    for order in used:
        orders.switch_off(tx, order, f"Orders gave {MAX_AUTOMATIC_ANSWERS} answers in a row, which is the limit.")
    tx.draft.steps.append(f"📋 Standing orders stop here, after {MAX_AUTOMATIC_ANSWERS} answers in a row.")


def _keep_live_orders(tx: Transaction) -> bool:
    """Drop the orders of a game that has ended, and say whether any are left."""
    games, members = progress_by_game(tx), [tx.campaign.member(seat) for seat in tx.campaign.players]
    ended = {name for name, progress in games.items() if progress.ended}
    if games and ended == games.keys():
        ended.add("")
    for member in members if ended else ():
        member.orders, tx.touched = [order for order in member.orders if order.game not in ended], True
    return any(member.orders for member in members)


def _decide_a_vote(tx: Transaction) -> bool:
    for question in live_questions(tx):
        if decided := votes.decision(tx, question):
            question.votes, question.closes = {}, None
            if why := tx.refused_answers.get((question.id, decided.seat)):
                tx.draft.replies.append((tx.seat, Reply(f"{decided.news} But that is refused, so vote again.", why)))
            else:
                tx.draft.replies.append((tx.seat, Reply(decided.news)))
                _answer_as(tx, decided.seat, question, decided.answer, by_order=False)
            return True
    return False


def _follow_an_order(tx: Transaction, used: list[Order]) -> bool:
    progress = progress_of(tx)
    found = orders.next_answer(tx, progress.round if progress else tx.turns.round)
    if found is None:
        return False
    seat, question, answer, order = found
    if why := tx.refused_answers.get((question.id, seat)):
        orders.switch_off(tx, order, why)
        return True
    used.append(order)
    tx.event.facts["by_order"] = sorted({int(seat), *tx.event.facts.get("by_order", ())})
    is_hidden = question.sealed or (tx.decisions.sealed and bool(voters(tx, question)))
    _tell_of_order(tx, seat, "." if is_hidden else f": {question.label(answer)}")
    _answer_as(tx, seat, question, answer, by_order=True)
    return True


def _tell_of_order(tx: Transaction, seat: Seat, ending: str) -> None:
    """Those who give the same answer in a row share a line."""
    last = next((reply for _, reply in reversed(tx.draft.replies) if reply.headline or reply.lines), None)
    if not (isinstance(last, _ByOrder) and last.ending == ending and seat not in last.seats):
        tx.draft.replies.append((seat, last := _ByOrder("")))
    last.seats, last.ending = (*last.seats, seat), ending
    last.headline = f"📋 {listed(last.seats)} answer{'s' * (len(last.seats) == 1)} by standing order{ending}"


def _next_to_pass(tx: Transaction) -> tuple[OpenQuestion, Seat] | None:
    for question in live_questions(tx):
        for seat in awaited_by(tx, question) if question.harmless else ():
            member = tx.campaign.member(seat)
            is_due = tx.is_overdue(question.due) and tx.setting(PASS_AT_DEADLINE)
            is_absent = member.retired or (member.passes_while_away and seat in tx.turns.away)
            is_open = seat not in question.votes and (question.id, seat) not in tx.refused_answers
            if is_open and (is_due or is_absent or (question.id, seat) in tx.to_pass):
                return question, seat
    return None


def _pass_for_absent(tx: Transaction) -> bool:
    if (found := _next_to_pass(tx)) is None:
        return False
    question, seat = found
    answer = [question.harmless] if question.picks else question.harmless
    tx.draft.replies.append((seat, Reply(f"🪑 For {seat}, who is absent: {question.label(answer)}")))
    _answer_as(tx, seat, question, answer, by_order=True)
    return True


def _answer_as(tx: Transaction, seat: Seat, question: OpenQuestion, answer: Any, *, by_order: bool) -> None:
    caller, had_consent = tx.seat, tx.has_consent
    tx.seat, tx.has_consent = seat, not by_order  # The group's own way of deciding is its consent.
    try:
        if not (by_order and votes.cast(tx, question, answer, by_order=True)):
            apply_answer(tx, question, answer)
        refresh_all(tx, context)
    except Refusal as refusal:
        raise AnswerRefused(question.id, seat, str(refusal)) from refusal
    finally:
        tx.seat, tx.has_consent = caller, had_consent
