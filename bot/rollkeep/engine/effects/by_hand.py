"""Words that are left to the players: they wait on the screen for Done, Reword, or taps that are offered next time."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rollkeep.engine.cards.players import require_changer
from rollkeep.engine.effects.menu import PROMPT, TAPPED, effect_menu, waiting_frame
from rollkeep.engine.effects.playing import Ctx, Stored, heading, revived
from rollkeep.engine.journal.events import digest
from rollkeep.model.actions import Action
from rollkeep.model.cards import Card
from rollkeep.model.commands import menu, step
from rollkeep.model.effects.clauses import Reading
from rollkeep.model.effects.lasting import Play, reworded_in
from rollkeep.model.effects.reading import MAX_LENGTH
from rollkeep.model.effects.wording import worded
from rollkeep.model.questions import Question
from rollkeep.model.replies import Field, Reply
from rollkeep.model.text import clip, listed
from rollkeep_tables.errors import Refusal

_INSTEAD = "instead"
"""Among the waiting step's answers once it is settled: the words to play in its place, and who proposed them."""


@step("words.wait")
def wait(ctx: Ctx, play: Stored) -> None:
    now = revived(play)
    if _INSTEAD not in ctx._answers:
        usual = _usual(ctx, now)
        prompt = f"{heading(now)}Do this by hand, for {listed(now.doers)}: “{clip(now.clause.what, MAX_LENGTH)}”"
        prompt += f" Last time it was: {usual}" if usual and not ctx._answers.get(TAPPED) else ""
        seats = [seat for doer in now.doers for seat in ctx._rules.seats(doer)]
        seats = [ctx._running.procedure.started_by] if not now.is_dealt else seats
        ctx.ask_all(Question(ways, prompt, by=seats, arguments={"waiting": ctx._running.procedure.id}, fact=True))
    words, proposer = ctx._answers[_INSTEAD]
    reading = ctx.read_effect(words)
    ctx._plan_reading(replace(now, proposer=proposer, field=""), reading)


@menu("words.by_hand")
def ways(ctx: Ctx, waiting: str) -> Iterator[Action]:
    yield Action("Done", _done, waiting, harmless=True)
    frame = waiting_frame(ctx, waiting)
    if frame and not frame.answers.get(TAPPED) and _usual(ctx, revived(frame.arguments["play"])):
        yield Action("As last time", _as_last_time, waiting)
    yield Action("Reword", _reword, waiting)
    yield Action("Apply an effect", effect_menu, waiting, prompt=PROMPT)


def _done(ctx: Ctx, waiting: str) -> Reply:
    play, answers = _settle(ctx, waiting, "")
    if play.card and (tapped := " ".join(answers.get(TAPPED, ()))) and len(tapped) <= MAX_LENGTH:
        ctx.keep(_shelf_name(play), tapped)
    return Reply(f"{ctx.seat} has done this by hand: “{clip(play.clause.what, 200)}”")


def _as_last_time(ctx: Ctx, waiting: str) -> Reply:
    usual = _usual(ctx, _waiting(ctx, waiting)[0])
    return Reply(f"{listed(_settle(ctx, waiting, usual)[0].doers)}: {usual}")


def _reword(ctx: Ctx, waiting: str) -> Reply:
    """The card's own field keeps its words. The rewording goes beside it."""
    play, _ = _waiting(ctx, waiting)
    old = play.clause.what
    box = Field("words", "What it does, in plainer words", clip(old, MAX_LENGTH), multiline=True, example="Nothing.")
    words = ctx.fill_in("reworded", "Say it as in “Gain 2 Gold” or “Take 1d4 damage”.", "Enter the words", [box])[
        "words"
    ]
    reading = ctx.read_effect(words)
    if not reading.clauses:
        raise Refusal(
            f"I do not understand “{clip(words, 200)}” either. Try other words, or do it by hand and tap Done."
        )
    library = ctx._rules._library(play.card)
    swapped = _swapped(ctx, play, words) if play.field and require_changer(ctx._tx, library.game) else ""
    if swapped:
        library.save([Card(library.kind(play.kind), play.card, {reworded_in(play.field): swapped})])
    _settle(ctx, waiting, words)
    return Reply(
        f"{listed(play.doers)}: {worded(reading.clauses)}", f"{play.card} plays so from now on." * bool(swapped)
    )


def _swapped(ctx: Ctx, play: Play, words: str) -> str:
    """The card's sentences, with these words in place of those that were waiting."""
    sentences = ctx.read_effect(play.whole).sentences
    gone = [each for each in sentences if each.text in play.clause.what and Reading((each,)).by_hand]
    if not gone:  # It may be one sentence of several under a heading.
        is_there = play.whole.count(play.clause.what) == 1
        return play.whole.replace(play.clause.what, f"{words.rstrip('.')}.") * is_there
    opening = re.match("[^,:]*[,:]", gone[0].text) if gone[0].clauses else None  # Its trigger.
    words = f"{opening[0]} {words}" if opening else words
    kept = [words if each is gone[0] else each.text for each in sentences if each is gone[0] or each not in gone]
    return " ".join(text if text.endswith((".", "!", "?")) else f"{text}." for text in kept)


def _waiting(ctx: Ctx, waiting: str) -> tuple[Play, Stored]:
    if (frame := waiting_frame(ctx, waiting)) is None:
        raise Refusal("That is already done.")
    return revived(frame.arguments["play"]), frame.answers


def _settle(ctx: Ctx, waiting: str, words: str) -> tuple[Play, Stored]:
    play, answers = _waiting(ctx, waiting)
    answers[_INSTEAD] = [words, ctx._proposer]
    ctx._tx.event.logged = True
    return play, answers


def _usual(ctx: Ctx, play: Play) -> str:
    return (ctx.kept(_shelf_name(play)) or "") if play.card else ""


def _shelf_name(play: Play) -> str:
    return f"tapped {digest(f'{play.card} {play.clause.what}')[:16]}"
