"""Keeping a game's open choices equal to the questions that follow from its state."""

from collections.abc import Callable, Iterable
from typing import Any

from rollkeep.engine.context.context import Context
from rollkeep.engine.context.hooks import call_hook
from rollkeep.engine.loading.catalog import Game
from rollkeep.engine.questions import menus, procedures
from rollkeep.engine.questions.asking import as_choice, open_choice
from rollkeep.engine.questions.whose_move import public_prompt, voters
from rollkeep.engine.saved.documents import FIGHTS, STARTED
from rollkeep.engine.transaction import Transaction
from rollkeep.model.choices import Choice
from rollkeep.model.procedures import Procedure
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
    _reconcile(tx, game, asked := _without_decided(tx, _settle(tx, game, ctx)))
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
        asked += [as_choice(game, question) for question in menus.with_buttons(ctx, game.questions(ctx))]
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


def _reconcile(tx: Transaction, game: Game, asked: list[Choice]) -> None:
    """An unchanged question keeps its id, so that its posted buttons live on."""
    held, asked = [choice for choice in tx.choices if choice.expansion == game.name], list(_without_twins(asked))
    by_key = {choice.key: choice for choice in held}
    earlier = {new.key: old for new in asked if (old := by_key.get(new.key)) and old.looks_like(new)}
    inherited = [choice for choice in held if choice.is_inherited and choice.key not in earlier]
    kept: dict[str, Choice] = {}
    new = []
    for choice in asked:
        if before := earlier.get(choice.key) or _adopt(inherited, choice):
            kept[before.id] = _carry_over(tx, before, choice)
        else:
            new.append(choice)
    closed = [choice for choice in held if choice.id not in kept]
    for choice in closed:
        was_put_to_another = choice.follows_up and choice.waits and len(choice.owners) == 1
        if was_put_to_another and choice.procedure not in tx.resumed:
            tx.draft.steps.append(f"Play has moved on, so this is called off unanswered: {public_prompt(choice)}")
    tx.choices[:] = [kept.get(choice.id, choice) for choice in tx.choices if choice not in closed]
    for choice in new:
        open_choice(tx, choice)


def _carry_over(tx: Transaction, before: Choice, choice: Choice) -> Choice:
    choice.id, choice.since, choice.closes = before.id, before.since or tx.now, before.closes
    choice.due = (before.due if before.waits else tx.deadline) if choice.waits else None
    values = dict(zip(before.options, choice.options, strict=False))  # A button stands for its place.
    for seat, vote in before.votes.items():
        choice.votes[seat] = [values.get(v, v) for v in vote] if isinstance(vote, list) else values.get(vote, vote)
    return choice


def _without_twins(asked: list[Choice]) -> Iterable[Choice]:
    """Several procedures may wait for one question, which is asked once."""
    first: dict[str, Choice] = {}
    for choice in asked:
        twin = first.setdefault(choice.key, choice)
        if twin is not choice:
            twin.procedure = f"{twin.procedure} {choice.procedure}" if twin.procedure and choice.procedure else ""
            twin.waits, twin.follows_up = twin.waits or choice.waits, False
    return first.values()


def _adopt(inherited: list[Choice], choice: Choice) -> Choice | None:
    """Take the inherited choice whose posted buttons mean the same as this one's, preferring the most alike."""

    def is_alike(other: Choice) -> bool:
        pairs = list(zip(other.options.items(), choice.options.items(), strict=False))
        has_same = (all(theirs[part] == ours[part] for theirs, ours in pairs) for part in (0, 1))
        return any(has_same) and [box.name for box in other.fields] == [box.name for box in choice.fields]

    def unlikeness(other: Choice) -> tuple[bool, ...]:
        return other.arguments != choice.arguments, other.owners != choice.owners, other.then != choice.then

    if best := min(filter(is_alike, inherited), key=unlikeness, default=None):
        inherited.remove(best)
    return best
