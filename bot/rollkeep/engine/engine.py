"""A command's way: gate, campaign, command function, one transaction."""

import logging
from collections.abc import Mapping

from rollkeep.engine import controls, gate, options
from rollkeep.engine.answers import answer
from rollkeep.engine.context import context
from rollkeep.engine.finishing import Outcome, finish, replay
from rollkeep.engine.presenting import named
from rollkeep.engine.requests import Invoke, Press, Request, Suggest
from rollkeep.engine.responses import Dialog, Response, refusal
from rollkeep.engine.run import Run, World
from rollkeep.model.replies import Form, RefusalWithFile, Reply
from rollkeep_storage.errors import Conflict, StorageError, explain
from rollkeep_storage.store import Store
from rollkeep_tables.errors import Refusal

log = logging.getLogger(__name__)
ATTEMPTS = 100
APOLOGY = "Sorry, something went wrong on my side, and nothing was changed. The bot's log has the details for its host."
TOO_BUSY = "This campaign kept changing under that command, so it was not applied. Try it again."


class Engine:
    """Commands take no lock. Each commit checks that the campaign is as it was read, and the loser runs again."""

    def __init__(self, world: World, store: Store, *, raise_bugs: bool = False) -> None:
        self.world, self.store = world, store
        self._raise_bugs = raise_bugs

    def handle(self, request: Request) -> Response:
        """Run a request to its end on this thread."""
        for _ in range(ATTEMPTS):
            outcome = self.prepare(request)
            error = self.store.commit_all([outcome.writes])[0] if outcome.writes else None
            if not isinstance(error, Conflict):
                return self.failure(request, error) if error else outcome.response
        return refusal(TOO_BUSY)

    def prepare(self, request: Request) -> Outcome:
        """Work out a request's response and writes. It only reads, so any thread may call it."""
        try:
            run = Run(self.world, self.store.reader, request.origin)
            try:
                return _perform(run, request)
            except Refusal as mistake:
                files = [mistake.file] if isinstance(mistake, RefusalWithFile) else []
                return Outcome(refusal(named(run, [str(mistake)])[0], *files))
        except (Exception, SystemExit) as error:
            return Outcome(self.failure(request, explain(error)))

    def failure(self, request: Request, error: BaseException) -> Response:
        what = "a button" if isinstance(request, Press) else f"/{request.path}"
        if isinstance(error, StorageError):
            log.error("Could not run %s: %s.", what, error)
            return refusal(f"I cannot use my database, so nothing was changed. Tell the bot's host that {error}.")
        if self._raise_bugs:
            raise error
        log.error("A bug in %s (interaction %s).", what, request.origin.interaction, exc_info=error)
        return refusal(APOLOGY)


def _perform(run: Run, request: Request) -> Outcome:
    if isinstance(request, Suggest):
        game, command = gate.admit_command(run, request.path)
        return Outcome(Response(suggestions=options.suggestions(context(run, game), command, request)))
    if run.opening.applied:
        return replay(run)
    result = _invoke(run, request.path, request.options) if isinstance(request, Invoke) else _press(run, request)
    return Outcome(Response(dialog=result)) if isinstance(result, Dialog) else finish(run, result)


def _invoke(run: Run, path: str, given: Mapping[str, object]) -> Reply | Dialog:
    game, command = gate.admit_command(run, path)
    run.command = path.removeprefix("_")
    if command.joins:
        gate.join(run, run.seat)
    result = command.function(context(run, game), **options.bind(run, command, given))
    if isinstance(result, Form):
        return Dialog(controls.of_button(None, result.submit), result.submit.label, result.fields)
    if not isinstance(result, Reply):
        raise TypeError(f"/{path} returned {type(result).__name__}, not a Reply")
    return result


def _press(run: Run, press: Press) -> Reply | Dialog:
    control = controls.read(press.control)
    if control.campaign not in (None, run.campaign.id):
        raise Refusal("That belongs to a campaign that has ended or is no longer in this channel.")
    if control.choice is not None:
        return answer(run, control.choice, press)
    filled = {name: text for name, text in (press.fields or {}).items() if text.strip()}
    return _invoke(run, control.command, control.options | filled)
