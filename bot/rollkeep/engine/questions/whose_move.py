"""Whose move it is: the seats that the turn order or an open question waits for, their pings and their deadlines."""

from collections.abc import Iterable

from rollkeep.engine import controls
from rollkeep.engine.questions.quiet import reachable_at
from rollkeep.engine.saved.documents import QUESTIONS, TURNS
from rollkeep.engine.transaction import Transaction
from rollkeep.model.open_questions import OpenQuestion
from rollkeep.model.text import capitalized, counted, listed, mark
from rollkeep.model.values import Seat

ASK = "❓"
SITTING_SECONDS = 3600


def live_questions(tx: Transaction, questions: Iterable[OpenQuestion] | None = None) -> list[OpenQuestion]:
    """Those of a game that is off wait for it to be on again."""
    games = (tx.env.catalog.core.name, *tx.expansions)
    return [question for question in (tx.questions if questions is None else questions) if question.expansion in games]


def answerers(tx: Transaction, question: OpenQuestion) -> list[Seat]:
    return question.owners or tx.campaign.players or tx.campaign.gms


def voters(tx: Transaction, question: OpenQuestion) -> list[Seat]:
    """Who has a say in this question. Nobody has, unless it is a group's to decide by a vote."""
    is_one_players = len(question.owners) == 1 or question.each or question.secret
    if is_one_players or question.fact or question.fields or not question.waits or len(question.options) < 2:
        return []
    if tx.decisions.by == "first":
        return []
    present = [seat for seat in answerers(tx, question) if _is_present(tx, seat)]
    return present if len(present) > 1 or question.votes else []


def _is_present(tx: Transaction, seat: Seat) -> bool:
    return seat not in tx.turns.away and not tx.campaign.is_empty(seat)


def awaited_by(tx: Transaction, question: OpenQuestion) -> list[Seat]:
    """Those who have yet to vote on it, unless all have. It waits for nobody who is away if others can settle it."""
    seats = answerers(tx, question) if question.waits else []
    if len(seats) > 1 and not question.each:
        seats = [seat for seat in seats if _is_present(tx, seat)] or seats
    return [seat for seat in seats if seat not in question.votes] or seats


def awaited(tx: Transaction) -> list[Seat]:
    asked = (seat for question in live_questions(tx) for seat in awaited_by(tx, question))
    return list(dict.fromkeys((*tx.turns.waiting, *asked)))


def own_questions(tx: Transaction) -> list[OpenQuestion]:
    """What the acting seat may answer as itself, the most pressing first."""
    if tx.campaign.member(tx.seat).left and tx.started.game and not tx.member.gm:
        return []
    is_seated = tx.campaign.member(tx.seat).player or tx.member.gm or not (tx.started.game or tx.campaign.gms)
    own = [c for c in live_questions(tx) if tx.seat in c.owners or (is_seated and (not c.owners or c.is_open_to_all))]

    def urgency(question: OpenQuestion) -> tuple[bool, ...]:
        is_anothers = question.for_keeper and tx.seat not in question.owners
        is_table = question.is_plain_menu and not question.secret
        return is_anothers, not question.follows_up, not question.waits, not question.posted, is_table

    return sorted(own, key=urgency)


def anyone(tx: Transaction) -> str:
    """Whom a question with no owners is for. In a solo game, that has a name."""
    return str(tx.campaign.players[0]) if tx.started.game and len(tx.campaign.players) == 1 else "Any player"


def owners_of(tx: Transaction, question: OpenQuestion) -> str:
    if question.is_open_to_all and set(tx.campaign.players) - set(question.owners):
        return f"{listed(question.owners)}, or any player who knows"
    return listed(question.owners, "and" if question.each else "or") or anyone(tx)


def public_prompt(question: OpenQuestion) -> str:
    return "a secret question" if question.secret else question.prompt


def what_is_awaited(tx: Transaction, questions: Iterable[OpenQuestion]) -> str:
    """A sentence for a refusal."""
    first = next((question for question in questions if question.waits), None)
    if first is None:
        return ""
    return f"The game waits for {listed(first.owners) or 'any player'}: {public_prompt(first).rstrip('.')}"


def called(tx: Transaction, seats: Iterable[Seat], last: str = "and") -> str:
    """These seats, to be pinged. A stand-in gets an absent seat's ping, and one in quiet hours is held until later."""
    names = []
    for seat in seats:
        stand_in = Seat(tx.campaign.member(seat).stand_in)
        pinged, whose = (stand_in, f" (for {seat})") if stand_in else (seat, "")
        if not stand_in and tx.campaign.is_empty(seat):
            names.append(f"{seat} (who has left: see /play to go on without them)")
            continue
        moment = reachable_at(tx, pinged)
        if moment > tx.now:
            tx.campaign.meta.held_pings[str(int(seat))] = moment
        names.append((str(pinged) if moment > tx.now else mark("call", int(pinged))) + whose)
    return listed(names, last)


def whose_move(tx: Transaction) -> str:
    """A line for a status, or nothing if nobody is awaited."""
    if tx.turns.waiting:
        return _turn_line(tx, ping=False)
    seats, dues = awaited(tx), [question.due for question in live_questions(tx) if question.due]
    return f"⏳ Waiting for {listed(seats)}{_due(tx.due(min(dues, default=None)))}" if seats else ""


def lobby_line(tx: Transaction) -> str:
    """Who has joined and who is ready, while players gather."""
    if not tx.started.game or tx.started.begun:
        return ""
    game, players = tx.expansions.get(tx.started.game), tx.campaign.players
    busy = {seat for each in tx.questions if each.waits and each.expansion == tx.started.game for seat in each.owners}
    parts = [
        f"{state}: {listed(seats)}."
        for state, is_busy in (("Ready", False), ("Getting ready", True))
        if (seats := [seat for seat in players if (seat in busy) == is_busy])
    ]
    missing = (game.declared.players[0] if game else 1) - len(players)
    return " ".join(["👥", *parts, *[f"It takes {counted(missing, 'more player')}."] * (missing > 0)])


def waiting_unseen(tx: Transaction) -> str:
    """The same line, unless a public question names each of those who are awaited."""
    shown = (question for question in live_questions(tx) if question.posted and not question.secret)
    named = {seat for question in shown for seat in awaited_by(tx, question)}
    return "" if named.issuperset(awaited(tx)) else whose_move(tx)


def restart_clocks(tx: Transaction) -> None:
    tx.turns.due = tx.deadline if tx.turns.waiting else None
    for question in tx.questions:
        question.due = tx.deadline if question.waits else None


def next_reminder(tx: Transaction) -> int | None:
    """When the clock next calls for anything."""
    meta, questions = tx.campaign.meta, live_questions(tx)
    stored = (tx.turns.due, *(question.due for question in questions))
    dues = [due for due in map(tx.due, stored) if due > meta.reminded]
    others = (meta.settle_at, *meta.held_pings.values(), *tx.turns.back_at.values(), *(c.closes for c in questions))
    return min(filter(None, (*dues, *others)), default=None)


def hand_over(tx: Transaction) -> list[str]:
    """Note the questions that have closed, and give the lines that ping whoever is now awaited."""
    lines, before = _call_next_move(tx), tx.documents.before_command(QUESTIONS)
    if before is None:
        return lines
    still_open = {question.id for question in tx.questions}
    tx.effects.withdrawn += [controls.of_question(tx.campaign.id, c) for c in before if c.id not in still_open]
    return lines + _call_answerers(tx, before, tx.turns.waiting if lines else ())


def _call_next_move(tx: Transaction) -> list[str]:
    """Start the clock of a new turn, and give the line that pings its players."""
    before = tx.documents.before_change(TURNS)
    if before is None:
        return []
    turns = tx.turns
    for seat in [] if turns.task else list(turns.order):
        if tx.campaign.member(seat).user is None and tx.campaign.is_empty(seat):  # Erased since the order was set.
            turns.remove(seat)
            tx.campaign.meta.derived_from = ""
    is_new_move = turns.serial != before.serial
    if not turns.waiting:
        turns.due = None
    elif is_new_move:
        turns.due, turns.since = tx.deadline, tx.now
    return [_turn_line(tx, ping=True)] if is_new_move and turns.waiting else []


def _call_answerers(tx: Transaction, before: list[OpenQuestion], pinged: Iterable[Seat]) -> list[str]:
    """The line that pings whoever a question has begun to wait for. Anyone still asked for one step has had theirs."""
    was, now = (
        [question for question in live_questions(tx, questions) if question.waits]
        for questions in (before, tx.questions)
    )
    owed = {(seat, question.then) for question in was for seat in question.owners if seat not in question.votes}
    freed = {question.holds_up for question in was} - {question.holds_up for question in now}  # By the keeper.
    still_asked = {seat for question in now for seat in question.owners if (seat, question.then) in owed}
    known = {tx.member.seat, *pinged, *(still_asked - freed)}
    is_anyones_already = any(not (question.owners or question.votes) for question in was)
    old = {question.id for question in was}
    asked = [
        question
        for question in now
        if (question.id not in old and voters(tx, question))  # A standing order may have voted on it already.
        or (not (question.votes or is_callers_picker(tx, question)) and (question.owners or not is_anyones_already))
    ]
    seats = [
        seat for seat in dict.fromkeys(s for question in asked for s in awaited_by(tx, question)) if seat not in known
    ]
    seats = _without_just_pinged(tx, seats, asked, was)
    return [f"⏳ Waiting for {called(tx, seats)}{_due(tx.deadline)}"] if seats else []


def _caller_can_settle(tx: Transaction, question: OpenQuestion) -> bool:
    return tx.seat in answerers(tx, question) and not (question.each or voters(tx, question))


def is_callers_picker(tx: Transaction, question: OpenQuestion) -> bool:
    """Whether it asks more about the caller's own tap, and they can settle it without the others whom it names."""
    is_theirs = (each.started_by == tx.seat for each in tx.procedures if each.id == question.procedure)
    return question.follows_up and _caller_can_settle(tx, question) and any(is_theirs)


def _without_just_pinged(
    tx: Transaction, seats: list[Seat], asked: list[OpenQuestion], was: list[OpenQuestion]
) -> list[Seat]:
    """While one player taps through the party's or the keeper's questions, the others are pinged only once."""
    meta, since, caller = tx.campaign.meta, tx.now - SITTING_SECONDS, str(int(tx.member.seat))
    recent = {seat: moment for seat, moment in meta.pinged_at.items() if moment > since and seat != caller}
    if recent and seats:
        needed = {
            seat for question in asked if not _caller_can_settle(tx, question) for seat in awaited_by(tx, question)
        }
        needed -= {seat for question in was if question.for_keeper for seat in question.owners}
        if tx.started.game and not tx.started.begun:
            needed.discard(tx.started.by)  # Or each newcomer would call them to tap Begin.
        seats = [seat for seat in seats if seat in needed or str(int(seat)) not in recent]
    meta.pinged_at = recent | {str(int(seat)): tx.now for seat in seats}
    return seats


def _turn_line(tx: Transaction, *, ping: bool) -> str:
    turns = tx.turns
    names = called(tx, turns.waiting) if ping else listed(turns.waiting)
    names += f" ({turns.hero})" if turns.hero else ""
    round_ = f"{capitalized(tx.round_word)} {turns.round}. " if turns.round else ""
    task = f": {turns.task}" if turns.task else ""
    return f"⏳ {round_}Waiting for {names}{task}{_due(tx.due(turns.due))}"


def _due(due: int | None) -> str:
    return f" (due {mark('time', due)})" if due else ""
