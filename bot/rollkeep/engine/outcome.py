"""A command's outcome: its response, and the writes that must be committed before that is shown."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from rollkeep.engine import command_kinds
from rollkeep.engine.access import gate, joining, proposals
from rollkeep.engine.cards.changes import settle_cards
from rollkeep.engine.context.progress import progress_of
from rollkeep.engine.journal.event_writes import browsing_writes, event_writes
from rollkeep.engine.journal.events import Event
from rollkeep.engine.journal.turn_marks import mark_turn
from rollkeep.engine.questions.procedures import BOOKKEEPING
from rollkeep.engine.questions.settling import settle
from rollkeep.engine.questions.whose_move import awaited, called, hand_over, lobby_line, next_reminder
from rollkeep.engine.replies.messages import build_messages, next_form, note_what_stands, resolve_seats
from rollkeep.engine.replies.wording import acted_for, reply_lines
from rollkeep.engine.responses import AS_WAITING, Board, Effects, Response
from rollkeep.engine.saved import upgrades
from rollkeep.engine.saved.documents import QUESTIONS, STARTED, TURNS
from rollkeep.engine.transaction import Transaction
from rollkeep.model.blocks import Visible, flatten
from rollkeep.model.replies import Button, Reply
from rollkeep.model.text import bold
from rollkeep_storage import journal
from rollkeep_storage.store import Write

PLAY, JOIN = Button("Play", "play"), Button("Join", "_join")


@dataclass
class Outcome:
    """A response that may be shown once its writes are durable."""

    response: Response
    writes: list[Write] = field(default_factory=list)


def finish(tx: Transaction, reply: Reply) -> Outcome:
    reply.private |= tx.draft.is_private
    reply = settle(tx, reply)
    joining.admit_newcomers(tx)
    tx.dice.check_none_left()
    lines, notices = reply_lines(tx, reply)
    calls = [AS_WAITING + line for line in hand_over(tx)]
    notices = [*tx.draft.notices, *notices, *(calls or _call_at_the_end(tx))]
    changed = tx.documents.changes()
    if not tx.agreed:
        gate.admit_changes(tx, changed)
    notices[:0] = command_kinds.correction_notice(tx, changed)
    is_browsing = not notices and _is_browsing(tx, changed, has_news=bool(lines), is_private=reply.private)
    if changed and not is_browsing:
        mark_turn(tx)
    changed = tx.documents.with_upgrade(changed)
    if QUESTIONS.name in changed and not tx.event.restores:
        changed = upgrades.missing_states(tx.installed, tx.questions, tx.documents.exists) | changed
    if changed and not is_browsing and tx.campaign.meta.proposals:
        proposals.lapse(tx)
    if tx.must_settle or tx.campaign.meta.held_pings or changed.keys() & {TURNS.name, QUESTIONS.name}:
        tx.campaign.remind_at = next_reminder(tx)
    cards = settle_cards(tx, changed, is_public=not (reply.private or tx.dice.hiding))
    notices += cards.notices
    is_change = changed and not (is_browsing and not (cards.log or cards.notices))
    is_event = bool(is_change or tx.dice.open or tx.dice.secret or tx.draft.whispers or tx.event.logged)
    if is_event and tx.acted_for and not tx.agreed:
        notices.insert(0, acted_for(tx.member.seat, tx.acted_for))
    public = [*_sort_by_audience(tx, reply, lines), *notices]
    logged = [*(line.removeprefix(AS_WAITING) for line in flatten(public)), *cards.log]
    public += [AS_WAITING + lobby] if public and _is_a_move(tx, changed, reply) and (lobby := lobby_line(tx)) else []
    if not is_event:
        writes = browsing_writes(tx, changed) if changed else tx.campaign.writes() if tx.touched else []
    else:
        writes = event_writes(tx, logged, changed)
        _offer_a_look(tx)
        if public and changed.keys() & {TURNS.name, QUESTIONS.name}:
            _offer_ways_in(tx, has_called=bool(calls))
        tx.effects.stale_board = Board(*tx.campaign.meta.board) if tx.campaign.meta.board else tx.effects.stale_board
    private = [line for seat in tx.viewers for line in tx.draft.whispers.get(seat, ())] + tx.draft.aside
    private += tx.cards.readings
    if tx.event.typed_a_secret and not private:
        private = ["Done. What you typed stays between us."]
    sees_hidden = tx.seat in tx.viewers
    response = Response(
        build_messages(tx, public, private, is_stored=tx.campaign.stored or bool(writes), files=reply.files),
        event=tx.event.number if is_event else None,
        dice=tx.dice.open + (tx.dice.hidden_rolls if sees_hidden else []),
        data=_with_names(tx, reply.data),
        dialog=None if public else next_form(tx),
        effects=tx.effects,
    )
    tx.effects.campaign, tx.effects.follows = tx.campaign.id, tx.event.number - 1
    if _is_a_move(tx, changed, reply) and not all(message.private for message in response.messages):
        tx.effects.in_play = True
        note_what_stands(tx, has_called=bool(calls))
    tx.effects.resync |= _may_free_old_commands(tx, changed)
    writes += [*tx.writes, *cards.writes]
    if writes and not is_event:
        writes.append(partial(journal.add_receipt, interaction=tx.origin.interaction, at=tx.now))
    return Outcome(response, writes)


def replay(tx: Transaction) -> Outcome:
    """The answer to a request that has been applied already."""
    row = journal.of_interaction(tx.db, tx.origin.interaction)
    public: list[str] = []
    private: list[str] = []
    if row and row.campaign == tx.campaign.id:
        event = Event(row)
        tx.draft.offered = [question for question in tx.questions if question.event == row.number and question.posted]
        public, private = event.shown_to(()) if event.text.get("lines") else [], event.secrets(tx.viewers)
    messages = build_messages(tx, public, private or ([] if public else ["That is done already."]), is_stored=True)
    return Outcome(Response(messages, event=row.number if row else None, effects=Effects(repeated=True)))


def _with_names(tx: Transaction, data: Any) -> Any:
    """A player's own sheet goes by their seat."""
    has_seats = "party" in vars(tx) and any(hero.is_nameless for hero in tx.party.heroes)
    return resolve_seats(tx, [data])[0] if has_seats else data


def _may_free_old_commands(tx: Transaction, changed: Collection[str]) -> bool:
    """An old version of a server's own expansion has its commands only while a game of it is being played."""
    if not (tx.rows.added and (STARTED.name in changed or tx.campaign.ended_at)):
        return False
    versions = {each.version for each in (tx.started, tx.documents.before_command(STARTED)) if each}
    return any(version in versions and not is_current for _, version, is_current in tx.rows.added)


def _is_a_move(tx: Transaction, changed: Collection[str], reply: Reply) -> bool:
    """A free roll, a view or a status is none."""
    return bool(changed or tx.draft.answered or tx.agreed or tx.joined or "proposal" in reply.data)


def _is_browsing(tx: Transaction, changed: Collection[str], *, has_news: bool, is_private: bool) -> bool:
    """Whether it only opened, left or moved about in a sub-menu, which has spent nothing."""
    if not changed or not set(changed) <= set(BOOKKEEPING) or tx.event.restores:
        return False
    if not tx.resumed:
        return is_private or not has_news
    return not has_news and set(tx.resumed) <= {procedure.id for procedure in tx.procedures if procedure.answered}


def _call_at_the_end(tx: Transaction) -> list[str]:
    """The line that tells the other players that their game is over."""
    if not (tx.effects.withdrawn and tx.started.game) or awaited(tx):
        return []
    others = [seat for seat in tx.campaign.players if seat != tx.member.seat]
    was_waiting = any(question.waits for question in tx.documents.before_command(QUESTIONS) or ())
    has_ended = others and was_waiting and (progress := progress_of(tx)) and progress.ended
    return [f"🏁 The game is over, {called(tx, others)}."] if has_ended else []


def _sort_by_audience(tx: Transaction, reply: Reply, lines: list[Visible]) -> list[Visible]:
    """Move a private reply or a hidden roll among the seat's secrets, and give what is left for the channel."""
    if not (reply.private or tx.dice.hiding):
        return lines
    if lines:
        tx.draft.whispers[tx.seat][:0] = lines
    if not tx.dice.hiding:
        return []
    tx.event.secret_input |= tx.event.input
    tx.event.input = {}
    tx.event.facts["hidden"] = True
    return [bold(f"{tx.seat} made a hidden roll.")]


def hidden_roll_buttons(event: int) -> list[Button]:
    return [Button("Look", "_look", {"event": event}), Button("Reveal", "_reveal", {"event": event})]


def _offer_ways_in(tx: Transaction, *, has_called: bool) -> None:
    """Whoever is pinged is one tap from their panel, and a lobby moves to the message that pings."""
    if not tx.started.game:
        return
    if has_called and not tx.started.begun and JOIN not in tx.draft.buttons:
        tx.draft.buttons.append(JOIN)
        tx.draft.for_others.append(JOIN)
    if PLAY not in tx.draft.buttons:
        tx.draft.buttons.append(PLAY)


def _offer_a_look(tx: Transaction) -> None:
    buttons = hidden_roll_buttons(tx.event.number)
    told = [*tx.draft.whispers, *(question.owners[0] for question in tx.draft.offered if question.secret)]
    if tx.dice.hiding:
        tx.draft.buttons = buttons
    elif any(seat not in tx.viewers for seat in told):
        tx.draft.buttons.append(buttons[0])
        if not any(seat in tx.viewers for seat in told):
            tx.draft.for_others.append(buttons[0])
