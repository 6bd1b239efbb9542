"""Keeping a game's open questions equal to the questions that follow from its state."""

from collections.abc import Callable, Iterable
from typing import Any

from rollkeep.engine.context.context import Context
from rollkeep.engine.context.hooks import call_hook
from rollkeep.engine.loading.catalog import LoadedExpansion
from rollkeep.engine.questions import menus, procedures
from rollkeep.engine.questions.asking import as_open_question, asked_by, find_step, open_question
from rollkeep.engine.questions.keeper import address
from rollkeep.engine.questions.whose_move import public_prompt, voters
from rollkeep.engine.saved.documents import FIGHTS, LASTING, STARTED
from rollkeep.engine.transaction import Transaction
from rollkeep.model.open_questions import OpenQuestion, without_chance
from rollkeep.model.procedures import Procedure
from rollkeep.model.text import bold
from rollkeep_tables.errors import Refusal

MAX_PASSES = 200
CORE_STATE = (STARTED.name, FIGHTS.name, LASTING.name)
"""The documents from which the built-in commands derive questions."""


def refresh_all(tx: Transaction, context: Callable[[Transaction, LoadedExpansion], Context[Any]]) -> None:
    """One game's steps can change what another asks, as when a fight ends."""
    refreshed: dict[str, int] = {}
    for _ in range(MAX_PASSES):
        times_stale = tx.times_stale
        for expansion in _under_way(tx):
            if refreshed.get(expansion.name) != tx.times_stale:
                _refresh_one(tx, expansion, context(tx, expansion))
                refreshed[expansion.name] = tx.times_stale
        if tx.times_stale == times_stale:
            return
    raise RuntimeError("the games never stop changing each other's questions")


def refresh(tx: Transaction, expansion: LoadedExpansion, ctx: Context[Any]) -> list[OpenQuestion]:
    """Let the game go on as far as it can without anyone, then open and withdraw questions to match what it asks."""
    _reconcile(tx, expansion, asked := _without_decided(tx, _settle(tx, expansion, ctx)))
    hook = expansion.declared.progress
    if hook and tx.turns.order and not tx.turns.task and (progress := hook(ctx)):
        tx.turns.round = progress.round
    return asked


def _refresh_one(tx: Transaction, expansion: LoadedExpansion, ctx: Context[Any]) -> None:
    """A fault in a game that the command has nothing to do with does not stop it, unless it left a change half made."""
    is_resumed = any(p.id in tx.resumed for p in tx.procedures if p.expansion == expansion.name)
    if is_resumed or expansion in (tx.expansion, tx.env.catalog.core):
        refresh(tx, expansion, ctx)
        return
    before = tx.documents.unsaved(ignoring=procedures.BOOKKEEPING)
    asked = call_hook(tx, expansion, "questions", lambda: refresh(tx, expansion, ctx))
    if asked is None and before != tx.documents.unsaved(ignoring=procedures.BOOKKEEPING):
        raise Refusal(f"{expansion.title} failed as it went on from that, so nothing was changed. Tell the bot's host.")


def _under_way(tx: Transaction) -> list[LoadedExpansion]:
    """The games that may have something to ask here, and last the built-in commands, which ask about them."""
    documents, core = tx.documents, tx.env.catalog.core
    busy = {tx.started.game, *(p.expansion for p in tx.procedures), *(question.expansion for question in tx.questions)}
    expansions = [
        expansion
        for expansion in tx.expansions.values()
        if expansion.name in busy
        or (
            (expansion.declared.questions or expansion.declared.advance)
            and (
                expansion is tx.expansion
                or expansion.state_type is None
                or documents.is_used(expansion.state_type.name)
            )
        )
    ]
    return [*expansions, core] if core.name in busy or any(map(documents.is_used, CORE_STATE)) else expansions


def _settle(tx: Transaction, loaded: LoadedExpansion, ctx: Context[Any]) -> list[OpenQuestion]:
    """Run whatever is ready until nothing is, and give all that is then asked."""
    expansion = loaded.declared
    for _ in range(MAX_PASSES):
        is_at_rest = tx.at_rest == (loaded.name, tx.times_stale)
        if expansion.advance and not (is_at_rest or _awaits_start(tx, loaded)) and (news := expansion.advance(ctx)):
            news.headline = news.headline and bold(news.headline)  # It stands out wherever it falls.
            tx.draft.replies.append((tx.seat, news))
            tx.draft.end_step(tx.seat)
            tx.mark_stale()
            continue
        tx.draft.end_step(tx.seat)
        progress = tx.times_stale, len(tx.resumed)
        own = [procedure for procedure in tx.procedures if procedure.expansion == loaded.name]
        idle = [procedure for procedure in own if procedure.answered and procedure.id not in tx.resumed]
        asked = [c for procedure in own if procedure not in idle for c in procedures.run(tx, loaded, ctx, procedure)]
        if progress != (tx.times_stale, len(tx.resumed)):
            continue
        derived = menus.with_buttons(ctx, asked_by(tx, loaded, ctx))
        asked += [address(tx, as_open_question(loaded, question)) for question in derived]
        for procedure in idle:
            if not _still_follows(procedure, asked):
                procedure.frames.clear()
            asked += procedures.run(tx, loaded, ctx, procedure)
        if progress == (tx.times_stale, len(tx.resumed)):
            return asked
    raise RuntimeError(f"{loaded.name} never stops to ask anything")


def _awaits_start(tx: Transaction, loaded: LoadedExpansion) -> bool:
    """Until its `start` step has run, a game's state is that of the last one, which must not go on by itself."""
    start = loaded.declared.start
    begun = (p.frames[0].step for p in tx.procedures if p.frames and p.expansion == loaded.name and p.id in tx.resumed)
    return tx.started.is_left_over(loaded.name) or (start is not None and find_step(loaded, start).name in begun)


def _without_decided(tx: Transaction, asked: list[OpenQuestion]) -> list[OpenQuestion]:
    """While the group votes on a follow-up, it is not asked to vote again on the question that led there."""
    voting = {question.procedure for question in asked if question.follows_up and voters(tx, question)}
    decided = {p.answered.key for p in tx.procedures if p.answered and p.id in voting} if voting else ()
    return [question for question in asked if question.key not in decided]


def _still_follows(procedure: Procedure, asked: Iterable[OpenQuestion]) -> bool:
    """Whether the answer that it follows up is still legal."""
    answered = procedure.answered
    return answered is not None and any(
        question.key == answered.key
        and question.accepts(answered.answer)
        and (question.is_open_to_all or procedure.started_by in (question.owners or [procedure.started_by]))
        for question in asked
    )


def _reconcile(tx: Transaction, expansion: LoadedExpansion, asked: list[OpenQuestion]) -> None:
    """An unchanged question keeps its id, so that its posted buttons live on."""
    held = [question for question in tx.questions if question.expansion == expansion.name]
    asked = list(_without_twins(asked))
    by_key = {question.key: question for question in held}
    earlier = {new.key: old for new in asked if (old := by_key.get(new.key)) and old.looks_like(new)}
    inherited = [question for question in held if question.is_inherited and question.key not in earlier]
    forms = [question for question in held if question.fields and question.slot and question.key not in earlier]
    kept: dict[str, OpenQuestion] = {}
    new = []
    for question in asked:
        before = earlier.get(question.key) or _adopt(inherited, question) or _same_form(forms, question)
        if before and before.id not in kept:
            kept[before.id] = _carry_over(tx, before, question)
        else:
            new.append(question)
    closed = [question for question in held if question.id not in kept]
    for question in closed:
        was_put_to_another = question.follows_up and question.waits and len(question.owners) == 1
        if was_put_to_another and not question.for_keeper and question.procedure not in tx.resumed:
            tx.draft.steps.append(f"Play has moved on, so this is called off unanswered: {public_prompt(question)}")
    tx.questions[:] = [kept.get(question.id, question) for question in tx.questions if question not in closed]
    for question in new:
        open_question(tx, question)


def _carry_over(tx: Transaction, before: OpenQuestion, question: OpenQuestion) -> OpenQuestion:
    question.id, question.since, question.closes = before.id, before.since or tx.now, before.closes
    question.due = (before.due if before.waits else tx.deadline) if question.waits else None
    values = dict(zip(before.options, question.options, strict=False))  # A button stands for its place.
    for seat, vote in before.votes.items():
        question.votes[seat] = [values.get(v, v) for v in vote] if isinstance(vote, list) else values.get(vote, vote)
    return question


def _without_twins(asked: list[OpenQuestion]) -> Iterable[OpenQuestion]:
    """Several procedures may wait for one question, which is asked once."""
    first: dict[str, OpenQuestion] = {}
    for question in asked:
        twin = first.setdefault(question.key, question)
        if twin is not question:
            twin.procedure = f"{twin.procedure} {question.procedure}" if twin.procedure and question.procedure else ""
            twin.waits, twin.follows_up = twin.waits or question.waits, False
    return first.values()


def _same_form(forms: list[OpenQuestion], question: OpenQuestion) -> OpenQuestion | None:
    """A step's form for a fact keeps its button when it is put to someone else, or gains boxes that may stay empty."""

    def identity(each: OpenQuestion) -> object:
        return each.procedure, each.then, each.options, each.is_hidden

    same = (form for form in forms if identity(form) == identity(question) and _has_same_boxes(form, question))
    return next(same, None) if question.fact else None


def _has_same_boxes(old: OpenQuestion, new: OpenQuestion) -> bool:
    theirs, ours = ([box.name for box in each.fields if box.required or not new.fact] for each in (old, new))
    return theirs == ours and bool(old.fields) == bool(new.fields)


def _adopt(inherited: list[OpenQuestion], question: OpenQuestion) -> OpenQuestion | None:
    """Take the inherited question whose posted buttons mean the same as this one's, preferring the most alike."""

    def is_alike(other: OpenQuestion) -> bool:
        pairs = list(zip(other.options, question.options, strict=False))
        same_values = all(theirs == ours for theirs, ours in pairs)
        same_labels = all(_words(other, theirs) == _words(question, ours) for theirs, ours in pairs)
        return (same_values or same_labels) and _has_same_boxes(other, question)

    def unlikeness(other: OpenQuestion) -> tuple[bool, ...]:
        return other.arguments != question.arguments, other.owners != question.owners, other.then != question.then

    if best := min(filter(is_alike, inherited), key=unlikeness, default=None):
        inherited.remove(best)
    return best


def _words(question: OpenQuestion, value: str) -> str:
    return without_chance(question.options[value])
