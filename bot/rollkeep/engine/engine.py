"""A command's way: gate, campaign, command function, one transaction."""

import logging
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from typing import cast

from rollkeep.engine import command_kinds, controls, options
from rollkeep.engine.access import gate, proposals
from rollkeep.engine.access.consent import NeedsConsent
from rollkeep.engine.context.core import context
from rollkeep.engine.loading.catalog import Catalog
from rollkeep.engine.outcome import Outcome, finish, replay
from rollkeep.engine.questions.answers import answer
from rollkeep.engine.questions.automatic_answers import AnswerRefused
from rollkeep.engine.refusals import RefusalWithButtons
from rollkeep.engine.replies.messages import resolve_seats, with_one_stop
from rollkeep.engine.replies.misspellings import corrections
from rollkeep.engine.requests import Invoke, Origin, Press, Request, Suggest
from rollkeep.engine.responses import Dialog, Offer, Response, refusal
from rollkeep.engine.size_limits import MAX_REPLY_CHARACTERS, check_reply
from rollkeep.engine.transaction import Environment, Transaction
from rollkeep.model.names import UnknownName
from rollkeep.model.proposals import Proposal
from rollkeep.model.replies import Button, Form, RefusalWithFile, Reply
from rollkeep.model.values import Seat
from rollkeep_storage import added_expansions
from rollkeep_storage.errors import Conflict, StorageError, explain
from rollkeep_storage.store import Store
from rollkeep_tables.errors import Refusal

log = logging.getLogger(__name__)
ATTEMPTS = 100
APOLOGY = "Sorry, something went wrong on my side, and nothing was changed. The bot's log has the details for its host."
TOO_BUSY = "This campaign kept changing under that command, so it was not applied. Try it again."
Attempt = tuple[Response, BaseException | None]
"""A response, and the error that kept its writes from being committed."""


class Engine:
    """Commands take no lock. Each commit checks that the campaign is as it was read, and the loser runs again."""

    def __init__(self, env: Environment, store: Store, *, raise_bugs: bool = False) -> None:
        self.env, self.store = env, store
        self._raise_bugs = raise_bugs

    def handle(self, request: Request) -> Response:
        """Run a request to its end on this thread."""

        async def attempt() -> Attempt:
            outcome = self.prepare(request)
            return outcome.response, self.store.commit_all([outcome.writes])[0] if outcome.writes else None

        try:
            self.retry(request, attempt).send(None)  # It never waits, so it needs no event loop.
        except StopIteration as finished:
            return cast(Response, finished.value)
        raise AssertionError("an attempt waited")

    async def retry(self, request: Request, attempt: Callable[[], Awaitable[Attempt]]) -> Response:
        """Attempt a request until it does not lose a race."""
        for _ in range(ATTEMPTS):
            response, error = await attempt()
            if not isinstance(error, Conflict):
                return self.failure(request, error) if error else response
        return refusal(TOO_BUSY)

    def catalog_at(self, origin: Origin) -> Catalog:
        """The expansions whose commands a front end may offer in this channel."""
        try:
            if not added_expansions.on_server(self.store.reader, origin.server):
                return self.env.catalog
            return Transaction(self.env, self.store.reader, origin, read_ahead=False).catalog
        except Exception:  # The command that follows will meet this too, and say what is wrong.
            return self.env.catalog

    def prepare(self, request: Request) -> Outcome:
        """Work out a request's response and writes. It only reads, so any thread may call it."""
        try:
            return self._prepare(request, {})
        except (Exception, SystemExit) as error:
            return Outcome(self.failure(request, explain(error)))

    def _prepare(self, request: Request, refused_answers: dict[tuple[str, Seat], str]) -> Outcome:
        is_roll = isinstance(request, Invoke) and request.path == "roll"  # It seldom needs a document.
        tx = Transaction(
            self.env, self.store.reader, request.origin, raise_bugs=self._raise_bugs, read_ahead=not is_roll
        )
        tx.refused_answers = refused_answers
        try:
            outcome = _perform(tx, request)
            check_reply(outcome.response)
            return outcome
        except AnswerRefused as refused:
            return self._prepare(request, refused_answers | {refused.answer: refused.why})
        except Refusal as mistake:
            if tx.agreed:
                return self._drop_proposal(request, tx.agreed)
            if isinstance(mistake, NeedsConsent) and not isinstance(request, Suggest):
                return self._propose(request, mistake)
            return _refused(tx, request, mistake)

    def _propose(self, request: Invoke | Press, need: NeedsConsent) -> Outcome:
        tx = Transaction(self.env, self.store.reader, request.origin, raise_bugs=self._raise_bugs)
        try:
            return finish(tx, proposals.propose(tx, request, need))
        except Refusal as mistake:
            return _refused(tx, request, mistake)

    def _drop_proposal(self, request: Request, proposal: Proposal) -> Outcome:
        """Its own refusal is not passed on, since that was worded for the proposer and may hold their secrets."""
        tx = Transaction(self.env, self.store.reader, request.origin)
        proposals.close(tx, proposal)
        return Outcome(replace(refusal(proposals.OUTDATED), effects=tx.effects), tx.campaign.writes())

    def failure(self, request: Request, error: BaseException) -> Response:
        what = "a button" if isinstance(request, Press) else f"/{request.path}"
        if isinstance(error, StorageError):
            log.error("Could not run %s: %s.", what, error)
            return refusal(f"I cannot use my database, so nothing was changed. Tell the bot's host that {error}.")
        if self._raise_bugs:
            raise error
        log.error("A bug in %s (interaction %s).", what, request.origin.interaction, exc_info=error)
        return refusal(APOLOGY)


def _refused(tx: Transaction, request: Request, mistake: Refusal) -> Outcome:
    (text,) = resolve_seats(tx, [with_one_stop(str(mistake)[:MAX_REPLY_CHARACTERS])])
    if isinstance(mistake, RefusalWithButtons):
        response = refusal(text, *mistake.files)
        response.messages[0].offers = [Offer(controls.of_button(None, each), (each.label,)) for each in mistake.buttons]
        return Outcome(response, list(mistake.writes))
    response = refusal(text, *([mistake.file] if isinstance(mistake, RefusalWithFile) else []))
    if isinstance(mistake, UnknownName):
        response.messages[0].offers = corrections(tx, request, mistake)
    return Outcome(response)


def _perform(tx: Transaction, request: Request) -> Outcome:
    if isinstance(request, Suggest):
        expansion, command = gate.admit_command(tx, request.path)
        return Outcome(Response(suggestions=options.suggestions(context(tx, expansion), command, request)))
    if tx.rows.applied:
        return replay(tx)
    if isinstance(request, Invoke):
        gate.admit_typed(tx, request.path)
    result = _run(tx, request)
    if tx.agreed:
        with proposals.as_proposer(tx, tx.agreed) as proposed:
            reply = _run(tx, proposed)
            tx.draft.replies += [(tx.seat, reply)] if isinstance(reply, Reply) else []
    return Outcome(Response(dialog=result)) if isinstance(result, Dialog) else finish(tx, result)


def _run(tx: Transaction, request: Invoke | Press) -> Reply | Dialog:
    return _invoke(tx, request.path, request.options) if isinstance(request, Invoke) else _press(tx, request)


def _invoke(tx: Transaction, path: str, given: Mapping[str, object]) -> Reply | Dialog:
    expansion, command = gate.admit_command(tx, path)
    tx.expansion, tx.event.command, tx.command_kind = expansion, path.removeprefix("_"), command.kind
    if command.joins:
        gate.join(tx, tx.seat)
    result = command.function(context(tx, expansion), **options.bind(tx, command, given))
    if tx.raise_bugs:
        command_kinds.check(tx, command)
    if isinstance(result, Button):
        return _invoke(tx, result.command, result.options)
    if isinstance(result, Form):
        return Dialog(controls.of_button(None, result.submit), result.submit.label, result.fields)
    if not isinstance(result, Reply):
        raise TypeError(f"/{path} returned {type(result).__name__}, not a Reply")
    return result


def _press(tx: Transaction, press: Press) -> Reply | Dialog:
    control = controls.read(press.control)
    if control.campaign not in (None, tx.campaign.id):
        raise Refusal("That belongs to a campaign that has ended or is no longer in this channel.")
    if control.question is not None:
        return answer(tx, control.question, press)
    filled = {name: text for name, text in (press.fields or {}).items() if text.strip()}
    return _invoke(tx, control.command, {**control.options, **filled, **press.files})
