"""The ways in which a request might have gone otherwise, with nobody but a secret's keeper the wiser."""

import random
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from functools import partial

from rollkeep.engine import controls
from rollkeep.engine.context.core import context
from rollkeep.engine.questions.deriving import refresh_all
from rollkeep.engine.questions.whose_move import voters
from rollkeep.engine.requests import Invoke, Press
from rollkeep.engine.saved.documents import QUESTIONS
from rollkeep.engine.transaction import Transaction
from rollkeep.model.open_questions import OpenQuestion
from rollkeep_storage import campaigns
from rollkeep_storage.store import Write
from rollkeep_tables.decks import PILE, Layout, hand, holder, is_secret


@dataclass
class Twin:
    """A request that differs from a real one, or meets a campaign that does, in one secret."""

    difference: str
    request: Invoke | Press
    writes: list[Write] = field(default_factory=list)
    """What is changed before the request."""
    places: Collection[str] = ()
    """The hands and face-down places whose cards that changes."""
    cards: Collection[str] = ()
    """The cards that make the difference."""
    redraws: bool = False
    is_own_secret: bool = False
    """Whether it is the caller who did something else."""
    sealed: OpenQuestion | None = None
    """The question, if its answer is a secret just until the others have given theirs."""


def other_answer(tx: Transaction, request: Invoke | Press, chance: random.Random) -> Twin | None:
    """Any other answer to a sealed question or vote, or else another hidden card in place of the one named."""
    if isinstance(request, Invoke):
        return _other_typed_card(tx, request, chance)
    question = question_of(tx, request)
    if question is None or not (question.is_hidden or is_sealed_vote(tx, question)):
        return None
    sealed = question if not question.secret or (question.slot and is_awaited(tx, question)) else None
    if question.fields:
        return _other_numbers(request, question, chance) if sealed else None
    labels = list(question.options.values())
    picked = chance.choice(request.picks or (len(labels),))
    if picked >= len(labels):
        return None
    held = _held(tx)
    cards = [max((card for card in held if card in label), key=len, default="") for label in labels]
    verbs = [label.partition(card)[0] if card else None for label, card in zip(labels, cards, strict=True)]
    others = [n for n, label in enumerate(labels) if label != labels[picked] and n not in request.picks]
    if not sealed:
        others = [n for n in others if cards[picked] and verbs[n] == verbs[picked]]
    if not others:
        return None
    other = chance.choice(others)
    request = replace(request, picks=tuple(other if pick == picked else pick for pick in request.picks))
    difference = f"“{labels[other]}” picked in place of “{labels[picked]}”"
    return Twin(difference, request, cards=(cards[picked], cards[other]), is_own_secret=True, sealed=sealed)


def other_cards(
    tx: Transaction, request: Invoke | Press, chance: random.Random, known: Collection[str], *, own_first: bool
) -> Twin | None:
    """Cards of one hand or face-down place, exchanged with others that are unseen.

    Places in `known` are left alone. With `own_first` it is the caller's hand, if that can be done.
    """
    question = question_of(tx, request)
    labels = list(question.options.values()) if question else []
    picked = [labels[pick] for pick in request.picks if pick < len(labels)] if isinstance(request, Press) else []
    held = [(each.answered, frame.arguments, frame.answers) for each in tx.procedures for frame in each.frames]
    named = f"{picked} {held} {tx.campaign.meta.proposals}".casefold()
    unseen = [(layout, _unseen(layout, named, known)) for layout in _layouts(tx)]
    pairs = [(layout, cards, place) for layout, cards in unseen if len(cards) > 1 for place in cards if place != PILE]
    if not pairs or not _derives_as_stored(tx):
        return None
    own = [pair for pair in pairs if pair[2] == hand(tx.seat)]
    layout, cards, here = chance.choice(own if own and own_first else pairs)
    there = chance.choice([place for place in cards if place != here] + [PILE] * 2 * (PILE in cards))
    count = chance.randint(1, min(len(cards[here]), len(cards[there])))
    ours, theirs = chance.sample(cards[here], count), chance.sample(cards[there], count)
    if sorted(ours) == sorted(theirs):
        return None
    for place, taken, given in ((here, ours, theirs), (there, theirs, ours)):
        layout.places[place] = sorted((Counter(layout.places[place]) - Counter(taken) + Counter(given)).elements())
    if (writes := _with_questions_derived(tx)) is None:
        return None
    if question and isinstance(request, Press):
        now = question_of(tx, request)
        if now is None or (picks := _find(picked, list(now.options.values()))) is None:
            return None
        request = replace(request, picks=picks)
    return Twin(f"{ours} of {here} exchanged with {theirs} of {there}", request, writes, (here, there), ours + theirs)


def is_sealed_vote(tx: Transaction, question: OpenQuestion) -> bool:
    return tx.decisions.sealed and bool(voters(tx, question))


def is_awaited(tx: Transaction, question: OpenQuestion) -> bool:
    """Whether others have yet to give their hidden answers to the same step. A sub-menu of their own is not owed."""
    return any(
        other.id == question.id if is_sealed_vote(tx, other) else other.is_hidden and set(other.owners) - {tx.seat}
        for other in tx.questions
        if other.then == question.then and (not other.follows_up or other.procedure == question.procedure)
    )


def question_of(tx: Transaction, request: Invoke | Press) -> OpenQuestion | None:
    wanted = controls.read(request.control).question if isinstance(request, Press) else None
    return next((question for question in tx.questions if question.id == wanted), None) if wanted else None


def _other_typed_card(tx: Transaction, request: Invoke, chance: random.Random) -> Twin | None:
    for layout in _layouts(tx) if request.options else ():
        held = layout.places.get(hand(tx.seat), [])
        for name, card in request.options.items():
            if card in held and (others := [other for other in held if other != card]):
                other = chance.choice(others)
                request = replace(request, options={**request.options, name: other})
                return Twin(f"{name}:{other} in place of {card}", request, cards=(str(card), other), is_own_secret=True)
    return None


def _other_numbers(request: Press, question: OpenQuestion, chance: random.Random) -> Twin | None:
    boxes = [box for box in question.fields if box.low is not None]
    if not (boxes and request.fields):
        return None
    box = chance.choice(boxes)
    other = str(box.low) if request.fields.get(box.name) != str(box.low) else str((box.low or 0) + 1)
    request = replace(request, fields={**request.fields, box.name: other})
    return Twin(f"{other} given for “{box.label}”", request, is_own_secret=True, sealed=question)


def _layouts(tx: Transaction) -> Iterator[Layout]:
    for layout in tx.layouts.values():
        yield from (layout, *layout.players.values())


def _held(tx: Transaction) -> list[str]:
    """The cards in the caller's hands, or face down."""
    places = (each for layout in _layouts(tx) for each in layout.places.items() if each[0] != PILE)
    return [card for place, cards in places if is_secret(place) and holder(place) in (None, tx.seat) for card in cards]


def _unseen(layout: Layout, named: str, known: Collection[str]) -> dict[str, list[str]]:
    """By place, the cards that nobody saw go there and that nothing under way names."""
    unseen = {
        place: [card for card in cards if card not in layout.seen.get(place, ()) and card.casefold() not in named]
        for place, cards in layout.places.items()
        if is_secret(place) and place not in known
    }
    return {place: cards for place, cards in unseen.items() if cards}


def _derives_as_stored(tx: Transaction) -> bool:
    """After an undo it may not, and the twin alone would catch up."""
    refresh_all(tx, context)
    return not tx.documents.unsaved()


def _with_questions_derived(tx: Transaction) -> list[Write] | None:
    """The writes for decks that have been altered, unless the game would not rest there. Questions keep their ids."""
    decks, ids = tx.documents.unsaved(), {question.key: question.id for question in tx.questions}
    order = list(ids)
    refresh_all(tx, context)
    if tx.documents.unsaved(ignoring=[QUESTIONS.name]) != decks or _asks_again(tx):
        return None
    for number, question in enumerate(tx.questions):
        question.id = ids.get(question.key, f"0.{number}")
    tx.questions.sort(key=lambda question: order.index(question.key) if question.key in ids else len(order))
    put = partial(campaigns.put_document, campaign=tx.campaign.id)
    return [partial(put, name=name, document=document) for name, document in tx.documents.changes().items()]


def _asks_again(tx: Transaction) -> bool:
    """Whether an answer that is being held has stopped being an option, as one that counts along a hand may."""
    answers = {procedure.id: procedure.frames[0].answers for procedure in tx.procedures}
    return any(
        answers.get(question.procedure, {}).get(question.slot_of(seat)) is not None
        for question in tx.questions
        for seat in question.owners
    )


def _find(wanted: list[str], labels: list[str]) -> tuple[int, ...] | None:
    """Where these labels are, if all are there. Copies of a card share a label."""
    picks: list[int] = []
    for label in wanted:
        picks += [n for n, other in enumerate(labels) if other == label and n not in picks][:1]
    return tuple(picks) if len(picks) == len(wanted) else None
