"""Group decisions. A vote is a way to answer a question, and no game knows of it."""

from collections import Counter
from typing import Any, NamedTuple

from rollkeep.engine.journal.events import canonical
from rollkeep.engine.questions.whose_move import answerers, voters
from rollkeep.engine.transaction import Transaction
from rollkeep.model.open_questions import OpenQuestion
from rollkeep.model.replies import Reply
from rollkeep.model.text import listed, mark
from rollkeep.model.values import Seat


class Decision(NamedTuple):
    seat: Seat
    """Someone who voted for it, and so answers for the group."""
    answer: Any
    news: str


def leader(tx: Transaction) -> Seat | None:
    """The one who was named, or else who began the campaign, or else its first player."""
    players = tx.campaign.players
    return next((seat for seat in (tx.decisions.leader, tx.started.by, *players) if seat in players), None)


def cast(tx: Transaction, question: OpenQuestion, answer: Any, *, by_order: bool = False) -> bool:
    """Count the acting seat's answer as a vote, if the question is voted on. A GM who has no vote simply decides."""
    seats, rules = voters(tx, question), tx.decisions
    if not seats or (tx.member.gm and tx.seat not in answerers(tx, question)):
        return False
    label = question.label(answer)
    if question.votes.get(tx.seat) == answer:
        tx.draft.aside.append(f"Your vote for {label} is in already.")
        return True
    is_first, tx.must_settle = not question.votes, True
    question.votes.pop(tx.seat, None)
    question.votes[tx.seat] = answer
    if is_first and rules.fallback != "wait":
        question.closes = tx.now + rules.hours * 3600
    tx.draft.voted_on.add(question.id)
    if by_order:
        return True
    if rules.sealed:
        tx.event.secret_input |= tx.event.input
        tx.event.input = {}
        tx.draft.whispers[tx.seat].append(f"You voted for {label}.")
    tx.draft.replies.append(
        (tx.seat, Reply(f"{tx.seat} has voted." if rules.sealed else f"{tx.seat} votes for {label}."))
    )
    return True


def decision(tx: Transaction, question: OpenQuestion) -> Decision | None:
    """How a question's votes settle it, if they do yet."""
    rules, seats = tx.decisions, voters(tx, question)
    votes = {seat: answer for seat, answer in question.votes.items() if seat in answerers(tx, question)}
    if not votes:
        return None
    counts = Counter(map(canonical, votes.values()))
    best = max(votes, key=lambda seat: counts[canonical(votes[seat])])  # Of equals, the earliest vote.
    most, chief = counts[canonical(votes[best])], leader(tx)
    all_in = set(seats) <= votes.keys()
    is_late = question.closes is not None and question.closes <= tx.now
    if rules.by == "leader" and chief in seats:
        winner = chief if chief in votes else None
    elif rules.by == "everyone":
        winner = best if all_in and len(counts) == 1 else None
    else:
        winner = best if 2 * most > len(seats) else None
        is_late |= all_in and rules.fallback != "wait"  # More waiting would bring no more votes.
    how = ""
    if winner is None and is_late:
        winner = chief if rules.fallback == "leader" and chief in votes else best
        how = ", by the leader's vote" if rules.fallback == "leader" and winner == chief else ", which had most votes"
    if winner is None:
        return None
    return Decision(
        winner, votes[winner], f"🗳 The group chooses {question.label(votes[winner])}{how}. Votes: {_tally(question)}."
    )


def standing(tx: Transaction, question: OpenQuestion) -> str:
    """Where a vote stands, or "" if there is none."""
    rules, seats, chief = tx.decisions, voters(tx, question), leader(tx)
    if not seats:
        return ""
    is_leaders = rules.by == "leader" and chief in seats
    needs = f"{chief} decides" if is_leaders else "All must agree" if rules.by == "everyone" else "A majority decides"
    parts = [f"🗳 {needs}."]
    if question.votes:
        missing = [seat for seat in seats if seat not in question.votes and (seat == chief or not is_leaders)]
        parts.append("" if rules.sealed else f"So far: {_tally(question)}.")
        parts.append(f"Still to vote: {listed(missing)}." if missing else "")
        parts.append("" if missing else "Tap again to change your vote.")
    if question.closes:
        fallback = f"{chief}'s vote wins, or else most votes" if rules.fallback == "leader" else "most votes win"
        parts.append(f"Deadline: {mark('time', question.closes)}, then {fallback}.")
    return " ".join(filter(None, parts))


def _tally(question: OpenQuestion) -> str:
    counts = Counter(question.label(answer) for answer in question.votes.values())
    return ", ".join(f"{count} for {label}" for label, count in counts.most_common())
