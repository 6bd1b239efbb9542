"""Keeping a request that needs consent, and running it for its proposer once someone agrees.

Proposals are in the campaign's metadata and are no events, so that an undo can be one.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from rollkeep.engine import controls
from rollkeep.engine.access import consent, gate
from rollkeep.engine.access.consent import NeedsConsent
from rollkeep.engine.dice.dicebox import DiceBox
from rollkeep.engine.questions.whose_move import called
from rollkeep.engine.requests import Invoke, Person, Press
from rollkeep.engine.transaction import Transaction
from rollkeep.model.open_questions import OpenQuestion
from rollkeep.model.proposals import DAYS_OPEN, MOST_EACH, Proposal
from rollkeep.model.replies import Button, Reply
from rollkeep.model.text import clean, clip, listed
from rollkeep.model.values import Seat
from rollkeep_tables.errors import Refusal

MAX_DETAIL = 1_000
OUTDATED = "That can no longer be done as it was proposed, so nothing is changed."


def propose(tx: Transaction, request: Invoke | Press, need: NeedsConsent) -> Reply:
    """`tx` is a fresh one: whatever the request had changed before it needed consent is gone."""
    gate.require_player(tx)
    tapped = controls.read(request.control).question if isinstance(request, Press) else None
    question = next((question for question in tx.questions if question.id == tapped), None)
    how = _as_tapped(question, request) if isinstance(request, Press) else _as_typed(tx, request)
    if need.instead:
        request = Invoke(request.origin, need.instead.command, need.instead.options)
    tx.campaign.meta.proposed += 1
    proposal = Proposal(
        id=str(tx.campaign.meta.proposed),
        by=int(tx.member.seat),
        what=need.what,
        request=_stored(tx, request, need),
        until=tx.now + DAYS_OPEN * 86_400,
        details=[*need.details] or how,
        of=int(need.of or 0),
        apart_from=need.apart_from,
        is_brief=question is not None or need.instead is not None,
    )
    others = [held for held in still_open(tx) if (held.by, held.request) != (proposal.by, proposal.request)]
    oldest = [held for held in others if held.by == proposal.by][: 1 - MOST_EACH]
    tx.campaign.meta.proposals, tx.touched = [*(held for held in others if held not in oldest), proposal], True
    agree, decline = buttons(proposal)
    tx.draft.buttons += [agree, decline]
    tx.draft.for_others += [] if may_agree(tx, proposal) else [agree]
    seats = agreers(tx, proposal)
    if tx.origin.person.admin:
        tx.draft.aside.append("As an admin of this server, you may tap Agree in their place. The channel is told.")
    return Reply(
        proposal.sentence,
        *proposal.details,
        f"Nothing changes until {called(tx, seats, 'or') or 'someone else here'} taps Agree.",
        data={"proposal": proposal.id},
    )


def still_open(tx: Transaction) -> list[Proposal]:
    return [proposal for proposal in tx.campaign.meta.proposals if proposal.until > tx.now]


def buttons(proposal: Proposal, suffix: str = "") -> tuple[Button, Button]:
    options = {"proposal": proposal.id}
    return Button(f"Agree{suffix}", "_agree", options), Button(f"Decline{suffix}", "_decline", options)


def agreers(tx: Transaction, proposal: Proposal) -> list[Seat]:
    """A stand-in with no seat of their own is one side with the player that they propose for."""
    proposer, played = tx.campaign.member(proposal.by), tx.campaign.member(proposal.request["seat"])
    apart = [*proposal.apart_from, *[played.seat] * (not (proposer.player or played.gm))]
    return [seat for seat in consent.agreers(tx, proposal.by, proposal.of) if seat not in apart]


def may_agree(tx: Transaction, proposal: Proposal) -> bool:
    return tx.origin.person.admin or _is_second_person(tx, proposal)


def accept(tx: Transaction, proposal: Proposal) -> None:
    """Agree as the caller. The engine runs the proposal when their command has returned."""
    if not may_agree(tx, proposal):
        who = listed(agreers(tx, proposal), "or") or "someone else here"
        raise Refusal(f"A second person must agree to that: {who}.")
    as_admin = "" if _is_second_person(tx, proposal) else " as an admin of the server"
    tx.draft.notices.append(f"{Seat(proposal.by)} proposed this, and {tx.member.seat} agreed{as_admin}.")
    tx.agreed = proposal
    close(tx, proposal)


def close(tx: Transaction, proposal: Proposal) -> None:
    meta = tx.campaign.meta
    meta.proposals, tx.touched = [other for other in meta.proposals if other.id != proposal.id], True
    tx.effects.withdrawn += [controls.of_button(tx.campaign.id, button) for button in buttons(proposal)]


def lapse(tx: Transaction) -> None:
    """After a change to the game."""
    tx.campaign.meta.proposals = [proposal for proposal in still_open(tx) if not proposal.is_brief]


@contextmanager
def as_proposer(tx: Transaction, proposal: Proposal) -> Iterator[Invoke | Press]:
    """Give the proposed request, with its proposer as the caller. Whoever agreed is shown none of their secrets."""
    origin, member, event, aside = tx.origin, tx.member, tx.event, tx.draft.aside
    proposer = tx.campaign.member(proposal.by)
    if proposer.user is None:
        raise Refusal(OUTDATED)
    tx.origin = replace(origin, person=Person(proposer.user, proposer.name))
    tx.sit(proposer, Seat(proposal.request["seat"]))
    tx.dice = DiceBox(tx.campaign.meta, origin.interaction, [], tx.env.script)
    event.seat, event.input, event.logged, tx.draft.aside = proposer.seat, {}, True, []
    event.facts["agreed_by"] = int(member.seat)
    yield _revived(tx, proposal.request)
    if tx.draft.aside:
        tx.draft.whispers[proposer.seat] += tx.draft.aside
    tx.origin, tx.draft.aside, tx.draft.answered, event.typed_a_secret = origin, aside, None, False
    tx.sit(member, member.seat)


def _is_second_person(tx: Transaction, proposal: Proposal) -> bool:
    """With nobody else at the table, any member can witness an undo."""
    seats = agreers(tx, proposal)
    is_asked = not seats or any(seat == tx.member.seat or tx.stands_in_for(seat) for seat in seats)
    return is_asked and tx.member.seat != proposal.by


def _as_typed(tx: Transaction, request: Invoke) -> list[str]:
    found = tx.catalog_with(request.path.partition(" ")[0]).command(request.path)
    if not (found and found[1].listed):
        return []
    words = [f"They typed: /{request.path}"]
    for name in (option.name for option in found[1].parameters if not option.option.secret):
        if (value := request.options.get(name)) is not None:
            words.append(f"{name}:{tx.campaign.seat(value).seat if isinstance(value, Person) else clean(str(value))}")
    return [clip(" ".join(words), MAX_DETAIL)]


def _as_tapped(question: OpenQuestion | None, press: Press) -> list[str]:
    if question is None or question.is_hidden:
        return []
    labels = list(question.options.values())
    given = map(clean, press.fields.values()) if press.fields else (labels[pick] for pick in press.picks)
    return [clip(f"Their answer to “{question.prompt}” was: {', '.join(filter(None, given))}", MAX_DETAIL)]


def _stored(tx: Transaction, request: Invoke | Press, need: NeedsConsent) -> dict[str, Any]:
    seat = {"seat": int(tx.seat)}
    if isinstance(request, Press):
        fields = None if request.fields is None else dict(request.fields)
        return {**seat, "control": request.control, "picks": list(request.picks), "fields": fields}
    people = {name: int(tx.campaign.seat(v).seat) for name, v in request.options.items() if isinstance(v, Person)}
    options = {name: value for name, value in request.options.items() if name not in people}
    if any(type(value) not in (str, int, bool) for value in options.values()):
        raise Refusal(f"{need} A command with a file cannot wait for that, so ask the GM or an admin to send it.")
    return {**seat, "path": request.path, "options": options, "people": people}


def _revived(tx: Transaction, stored: dict[str, Any]) -> Invoke | Press:
    if stored["seat"] != tx.member.seat and not (
        tx.member.gm or tx.member.acting_for == stored["seat"] or tx.stands_in_for(stored["seat"])
    ):
        raise Refusal(OUTDATED)
    if "control" in stored:
        return Press(tx.origin, stored["control"], tuple(stored["picks"]), stored["fields"])
    members = {name: tx.campaign.member(seat) for name, seat in stored["people"].items()}
    people = {name: member.user and Person(member.user, member.name) for name, member in members.items()}
    return Invoke(tx.origin, stored["path"], stored["options"] | people)
