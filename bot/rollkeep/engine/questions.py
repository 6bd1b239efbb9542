"""Keeping a game's open choices equal to the questions that follow from its state."""

from collections.abc import Callable, Iterable
from typing import Any

from rollkeep.engine import procedures
from rollkeep.engine.asking import as_choice, fits, open_choice
from rollkeep.engine.catalog import Game
from rollkeep.engine.context import Context
from rollkeep.engine.documents import FIGHTS, STARTED
from rollkeep.engine.hooks import call_hook
from rollkeep.engine.transaction import Transaction
from rollkeep.engine.waiting import public_prompt, voters
from rollkeep.model.choices import Choice
from rollkeep.model.procedures import Frame, Procedure
from rollkeep_tables.errors import Refusal

MAX_PASSES = 200
CORE_STATE = (STARTED.name, FIGHTS.name)
"""The documents from which the built-in commands derive questions."""


def refresh_games(tx: Transaction, context: Callable[[Transaction, Game], Context[Any]]) -> None:
    """One game's steps can change what another asks, as when a fight ends."""
    refreshed: dict[str, int] = {}
    for _ in range(MAX_PASSES):
        steps_run = tx.steps_run
        for game in _under_way(tx):
            if refreshed.get(game.name) != tx.steps_run:
                _refresh_one(tx, game, context(tx, game))
                refreshed[game.name] = tx.steps_run
        if tx.steps_run == steps_run:
            return
    raise RuntimeError("the games never stop changing each other's questions")


def refresh(tx: Transaction, game: Game, ctx: Context[Any]) -> list[Choice]:
    """Let the game go on as far as it can without anyone, then open and withdraw choices to match what it asks."""
    old = _asked_by_an_older_release(tx, game)
    _reconcile(tx, game, asked := _without_decided(tx, _settle(tx, game, ctx)), old)
    if game.expansion.progress and tx.turns.order and not tx.turns.task and (progress := game.expansion.progress(ctx)):
        tx.turns.round = progress.round
    return asked


def _refresh_one(tx: Transaction, game: Game, ctx: Context[Any]) -> None:
    """A fault in a game that the command has nothing to do with does not stop it, unless it left a change half made."""
    if game is tx.game or any(p.id in tx.resumed for p in tx.procedures if p.expansion == game.name):
        refresh(tx, game, ctx)
        return
    before = tx.documents.unsaved(ignoring=procedures.BOOKKEEPING)
    asked = call_hook(tx, game, "questions", lambda: refresh(tx, game, ctx))
    if asked is None and before != tx.documents.unsaved(ignoring=procedures.BOOKKEEPING):
        raise Refusal(f"{game.title} failed as it went on from that, so nothing was changed. Tell the bot's host.")


def _under_way(tx: Transaction) -> list[Game]:
    """The games that may have something to ask here, and last the built-in commands, which ask about them."""
    documents, core = tx.documents, tx.env.catalog.core
    busy = {tx.started.game, *(p.expansion for p in tx.procedures), *(choice.expansion for choice in tx.choices)}
    games = [
        game
        for game in tx.games.values()
        if game.name in busy
        or (
            (game.expansion.questions or game.expansion.advance)
            and (game is tx.game or game.state_type is None or documents.is_used(game.state_type.name))
        )
    ]
    return [*games, core] if core.name in busy or any(map(documents.is_used, CORE_STATE)) else games


def _settle(tx: Transaction, game: Game, ctx: Context[Any]) -> list[Choice]:
    """Run whatever is ready until nothing is, and give all that is then asked."""
    expansion = game.expansion
    for _ in range(MAX_PASSES):
        if expansion.advance and (news := expansion.advance(ctx)):
            tx.draft.replies.insert(0, (tx.seat, news))
            tx.steps_run += 1
            continue
        progress = tx.steps_run, len(tx.resumed)
        own = [procedure for procedure in tx.procedures if procedure.expansion == game.name]
        idle = [procedure for procedure in own if procedure.answered and procedure.id not in tx.resumed]
        asked = [c for procedure in own if procedure not in idle for c in procedures.run(tx, game, ctx, procedure)]
        if progress != (tx.steps_run, len(tx.resumed)):
            continue
        asked += [as_choice(game, question) for question in (expansion.questions(ctx) if expansion.questions else ())]
        for procedure in idle:
            if not _still_follows(procedure, asked):
                procedure.frames.clear()
            asked += procedures.run(tx, game, ctx, procedure)
        if progress == (tx.steps_run, len(tx.resumed)):
            return asked
    raise RuntimeError(f"{game.name} never stops to ask anything")


def _without_decided(tx: Transaction, asked: list[Choice]) -> list[Choice]:
    """While the group votes on a follow-up, it is not asked to vote again on the question that led there."""
    voting = {choice.procedure for choice in asked if choice.follows_up and voters(tx, choice)}
    decided = {p.answered.key for p in tx.procedures if p.answered and p.id in voting} if voting else ()
    return [choice for choice in asked if choice.key not in decided]


def _still_follows(procedure: Procedure, asked: Iterable[Choice]) -> bool:
    """Whether the answer that it follows up is still legal."""
    answered = procedure.answered
    return answered is not None and any(
        choice.key == answered.key
        and choice.accepts(answered.answer)
        and procedure.started_by in (choice.owners or [procedure.started_by])
        for choice in asked
    )


def _reconcile(tx: Transaction, game: Game, asked: list[Choice], old: list[Choice]) -> None:
    """An unchanged question keeps its id, so that its posted buttons live on."""
    held = {choice.key: choice for choice in tx.choices if choice.expansion == game.name and choice.key}
    kept: dict[str, Choice] = {}
    new = []
    for choice in _without_twins(asked):
        before = held.get(choice.key)
        before = before if before and before.looks_like(choice) else _adopt(old, choice)
        if before:
            choice.id, choice.since = before.id, before.since or tx.now
            choice.due = (before.due if before.waits else tx.deadline) if choice.waits else None
            choice.votes, choice.closes = before.votes, before.closes
            kept[choice.id] = choice
        else:
            new.append(choice)
    closed = {choice.id for choice in (*held.values(), *old)} - kept.keys()
    for choice in held.values():
        was_put_to_another = choice.follows_up and choice.waits and len(choice.owners) == 1
        if was_put_to_another and choice.id in closed and choice.procedure not in tx.resumed:
            tx.draft.steps.append(f"Play has moved on, so this is called off unanswered: {public_prompt(choice)}")
    tx.choices[:] = [kept.get(choice.id, choice) for choice in tx.choices if choice.id not in closed]
    for choice in new:
        open_choice(tx, choice)


def _without_twins(asked: list[Choice]) -> Iterable[Choice]:
    """Several procedures may wait for one question, which is asked once."""
    first: dict[str, Choice] = {}
    for choice in asked:
        twin = first.setdefault(choice.key, choice)
        if twin is not choice:
            twin.procedure = f"{twin.procedure} {choice.procedure}" if twin.procedure and choice.procedure else ""
            twin.waits, twin.follows_up = twin.waits or choice.waits, False
    return first.values()


def _asked_by_an_older_release(tx: Transaction, game: Game) -> list[Choice]:
    """The choices that `ctx.ask` stored under names which are now steps'. A step that begins a procedure is started."""
    old = []
    for choice in [choice for choice in tx.choices if choice.expansion == game.name and not choice.key]:
        step = game.continuations.get(choice.then)
        if step and step.is_step:
            old.append(choice)
            if fits(step, **choice.arguments):
                seat = choice.owners[0] if choice.owners else tx.seat
                frame = Frame(step.name, choice.arguments)
                tx.procedures.append(Procedure(choice.id, game.name, [frame], seat, seat))
    if old and tx.turns.task:
        tx.turns.stop()  # The game handed the move over itself then, and now its questions do.
    return old


def _adopt(old: list[Choice], choice: Choice) -> Choice | None:
    """Take from `old` the choice whose posted buttons mean the same as this one's, preferring the same owners."""
    alike = [
        other
        for other in old
        if all(theirs == ours for theirs, ours in zip(other.options, choice.options, strict=False))
        and [box.name for box in other.fields] == [box.name for box in choice.fields]
    ]
    if not alike:
        return None
    best = min(alike, key=lambda other: (other.arguments != choice.arguments, other.owners != choice.owners))
    old.remove(best)
    return best
