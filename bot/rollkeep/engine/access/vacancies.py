"""Seats whose players have gone or fallen silent, and handing one to somebody else."""

from rollkeep.engine.access import consent, proposals
from rollkeep.engine.journal.events import Event
from rollkeep.engine.questions.whose_move import awaited, awaited_by, live_questions
from rollkeep.engine.saved.campaign import Member
from rollkeep.engine.transaction import Transaction
from rollkeep.model.values import Seat
from rollkeep_storage import journal, seats

SILENT_DAYS = 3


def absent(tx: Transaction) -> list[Seat]:
    """The seats that hold the game up and will not answer soon, those passed for while away, and the empty ones."""
    campaign = tx.campaign
    holding_up = [seat for seat in awaited(tx) if campaign.is_empty(seat) or _is_silent(tx, seat)]
    passed = [seat for seat in tx.turns.away if (member := campaign.member(seat)).passes_while_away and member.player]
    holding_up += [seat for seat in passed if seat not in holding_up]  # They may never come back.
    vacated = [campaign.member(number) for number in seats.vacated(tx.db, campaign.id)]
    empty = [member.seat for member in vacated if campaign.is_empty(member.seat) and not member.retired]
    if empty and tx.started.begun:
        placed = {*consent.dealt_in(tx), *(hero.seat for hero in tx.party.heroes)}
        holding_up += [seat for seat in empty if seat in placed and seat not in holding_up]
    return holding_up


def is_long_silent(tx: Transaction, seat: Seat) -> bool:
    waits = [question.since for question in live_questions(tx) if seat in awaited_by(tx, question)]
    waits += [tx.turns.since] if seat in tx.turns.waiting else []
    cutoff = tx.now - SILENT_DAYS * 86_400
    if tx.campaign.meta.restored_at > cutoff or not any(since and since <= cutoff for since in waits):
        return False
    latest = (journal.latest(tx.db, tx.campaign.id, 1, before=tx.event.number, seat=by) for by in _played_by(tx, seat))
    return all(Event(row).record["at"] <= cutoff for rows in latest for row in rows)


def require_leave(tx: Transaction, seat: Seat, what: str) -> None:
    """An empty seat takes nobody's consent. Nor does a long silence, where nobody else can be asked or answers."""
    if tx.campaign.is_empty(seat):
        return
    asked = [each for each in proposals.still_open(tx) if (each.by, each.what) == (tx.member.seat, what)]
    unanswered = [each for each in asked if each.made_at + SILENT_DAYS * 86_400 <= tx.now]
    has_second_player = set(consent.agreers(tx, tx.seat, seat)) - _played_by(tx, seat) and not unanswered
    if has_second_player or not is_long_silent(tx, seat):
        consent.require(tx, what, seat)
    for proposal in unanswered:
        proposals.close(tx, proposal)


def hand_over(tx: Transaction, seat: Seat) -> Member:
    """Give a seat to the caller, with all that the game keeps for it. Its former player keeps only their past."""
    campaign, taker = tx.campaign, tx.member
    old = campaign.member(seat)
    campaign.meta.seats += 1
    past = Member(Seat(campaign.meta.seats), old.user, old.name, gm=old.gm, made=old.made, moved_to=old.moved_to)
    past.was = [int(seat), old.holders[-1][0] if old.holders else 0, tx.event.number - 1]
    past.notes_seat, campaign.meta.redo = old.own_notes, None
    _follow(tx, seat, campaign.put(past))
    holders = [*old.holders, [tx.event.number - 1, int(past.seat)]]
    new = campaign.put(Member(seat, None, "", player=True, holders=holders))
    if taker.player or taker.gm:
        new.stand_in = int(taker.seat)
    else:
        new.user, new.name, new.made, new.notes_seat = taker.user, taker.name, taker.made, taker.own_notes
        taker.moved_to, tx.event.seat = int(seat), seat
        _follow(tx, taker.seat, new)
        tx.sit(new, seat)
    return new


def vacate(tx: Transaction, seat: Seat) -> None:
    """Its player stops playing it, and any seat that they had taken over besides."""
    member = tx.campaign.member(seat)
    if seat in tx.turns.order and not tx.turns.task:
        tx.turns.remove(seat)
    member.player, member.left, member.orders, member.stand_in = False, member.left or tx.event.number, [], 0
    _drop_proposals(tx, seat)
    for other in second_seats(tx):
        if tx.campaign.member(other).stand_in == seat:
            vacate(tx, other)


def second_seats(tx: Transaction) -> list[Seat]:
    """Those that were taken over by someone who had one already."""
    return [seat for seat in tx.campaign.players if tx.campaign.member(seat).user is None]


def _follow(tx: Transaction, seat: Seat, person: Member) -> None:
    """Someone has a new number. What was entrusted to them must not go to whoever has their old one."""
    for other in map(tx.campaign.member, tx.campaign.players):
        if other.stand_in == seat:
            other.stand_in = int(person.seat) if person.user is not None else 0
    _drop_proposals(tx, seat)


def _drop_proposals(tx: Transaction, seat: Seat) -> None:
    tx.campaign.meta.proposals = [each for each in tx.campaign.meta.proposals if seat not in each.seats]


def _played_by(tx: Transaction, seat: Seat) -> set[Seat]:
    return {seat, Seat(tx.campaign.member(seat).stand_in or seat)}


def _is_silent(tx: Transaction, seat: Seat) -> bool:
    dues = [question.due for question in live_questions(tx) if seat in awaited_by(tx, question)]
    dues += [tx.turns.due] if seat in tx.turns.waiting else []
    is_away = seat in tx.turns.away and not tx.campaign.member(seat).stand_in
    return is_away or any(map(tx.is_overdue, dues)) or is_long_silent(tx, seat)
