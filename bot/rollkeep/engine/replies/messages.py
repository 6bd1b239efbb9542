"""Sorting a reply into messages by audience. Every line leaves the engine through here."""

import re
from collections.abc import Iterable, Sequence
from typing import TypeVar, cast

from rollkeep.engine import controls
from rollkeep.engine.access import gate
from rollkeep.engine.questions import votes
from rollkeep.engine.questions.whose_move import ASK, is_callers_picker, owners_of, waiting_unseen
from rollkeep.engine.replies import question_pictures
from rollkeep.engine.responses import AS_PROMPT, AS_WAITING, Dialog, Message, Offer
from rollkeep.engine.saved.documents import QUESTIONS
from rollkeep.engine.transaction import Transaction
from rollkeep.model.blocks import Visible, map_text
from rollkeep.model.open_questions import FORM, OpenQuestion
from rollkeep.model.replies import Button
from rollkeep.model.text import mark, quoted, replace_marks, unmarked
from rollkeep.model.values import File

B = TypeVar("B", bound=Visible)
MAX_FORM_PROMPT = 100
_SECOND_STOP = re.compile(r"([!?]|[.!?]”)\.(?= |$|\x02)")


def build_messages(
    tx: Transaction,
    public: Sequence[Visible],
    private: Sequence[Visible],
    *,
    is_stored: bool,
    files: Sequence[File] = (),
) -> list[Message]:
    """The private messages come first: Discord shows a command's options to whoever can see its first answer."""
    secret, shown = Message(list(private), private=True), Message(list(public))
    main = shown if public else secret
    main.files = list(files)
    main.offers = _buttons(tx, tx.draft.buttons, is_stored)
    secrets, others = [secret], [shown]
    still_open = {question.id: question for question in tx.questions} if tx.draft.offered else {}
    for question in filter(None, (still_open.get(offered.id) for offered in tx.draft.offered)):
        is_own = bool(question.owners) and set(question.owners) <= set(tx.viewers)
        if not question.secret:
            is_news = not (is_own or is_callers_picker(tx, question)) and _is_new(tx, question)
            _add_question(tx, others if public or is_news else secrets, question)
        elif is_own:
            _add_question(tx, secrets, question)
        else:
            notice = f"{question.owners[0]} has a secret question to answer, with /pending or /play."
            main.blocks.append(f"{AS_WAITING}{f'{ASK} ' * question.waits}{notice}")
    if shown.blocks and all(isinstance(block, str) and block.startswith(AS_WAITING) for block in shown.blocks):
        shown.blocks.insert(0, f"{tx.member.seat} has made a move in private.")
    for question in tx.draft.again:
        _add_question(tx, secrets, question)
    blocks, menus, buttons = tx.draft.below
    if blocks:
        secrets.append(Message(list(blocks), private=True))
    for question in menus:
        secrets.append(Message([], private=True))
        _add_question(tx, secrets, question)
    secrets[-1].offers += _buttons(tx, buttons, is_stored)
    question_pictures.drop_repeats(secrets)
    question_pictures.drop_repeats(others)
    messages = [message for message in (*secrets, *others) if message.blocks]
    for message in messages:
        message.blocks = resolve_seats(tx, map(with_one_stop, message.blocks))
    return messages


def with_one_stop(block: B) -> B:
    """A sentence may end in a name or a quotation that has its own: "Scarabs!", “Gain 2 Gold.”"""
    is_ours = isinstance(block, str) and not block.startswith(quoted(""))
    return cast(B, _SECOND_STOP.sub(r"\1", str(block))) if is_ours else block


def note_what_stands(tx: Transaction, *, has_called: bool) -> None:
    """Give a front end what it needs to bring the questions of an earlier message up to date."""
    before = {question.id: question for question in tx.documents.before_command(QUESTIONS) or ()}
    for question in tx.questions if before else ():
        if question.posted and not question.secret and before.get(question.id, question) != question:
            lines = resolve_seats(tx, map(with_one_stop, _prompt(tx, question, is_private=False)))
            tx.effects.reworded[controls.of_question(tx.campaign.id, question)] = lines
    if not has_called and (line := waiting_unseen(tx)):
        (tx.effects.waiting,) = resolve_seats(tx, [AS_WAITING + line])


def _is_new(tx: Transaction, question: OpenQuestion) -> bool:
    """Its id does not tell: opening a sub-menu is no event, so the next command has the same number."""
    before = tx.documents.before_command(QUESTIONS) if question.event == tx.event.number else None
    return before is not None and all(other.id != question.id for other in before)


def next_form(tx: Transaction) -> Dialog | None:
    """The form that a tap has led to, if there is nothing else to read first. Opening it at once saves a tap."""
    draft = tx.draft
    if draft.answered is None or draft.answered[0].fields or len(draft.offered) != 1:
        return None  # In Discord, a form cannot answer a form.
    (question,) = draft.offered
    if not (question.fields and question.follows_up) or question.waits or draft.whispers or len(draft.aside) > 1:
        return None
    title, prompt = map(unmarked, resolve_seats(tx, [question.options[FORM], question.prompt]))
    control = controls.of_question(tx.campaign.id, question)
    return Dialog(control, title, tuple(question.fields), prompt) if len(prompt) <= MAX_FORM_PROMPT else None


def resolve_seats(tx: Transaction, blocks: Iterable[B]) -> list[B]:
    """The blocks with each seat turned into its member's name, or into a ping where it is called."""

    def call(seat: str) -> str:
        member = tx.campaign.member(int(seat))
        is_here = member.user in (None, tx.origin.person.id)
        return tx.campaign.name_of(member.seat) if is_here else mark("ping", f"{member.user} {member.name}")

    def name(seat: str) -> str:
        return tx.campaign.name_of(int(seat))

    def resolve(line: str) -> str:
        return replace_marks(replace_marks(line, "seat", name), "call", call)

    return [map_text(block, resolve) for block in blocks]


def _add_question(tx: Transaction, messages: list[Message], question: OpenQuestion) -> None:
    """Each question after the first gets a message of its own, so that its buttons stand under its prompt."""
    if any(controls.read(offer.control).question for offer in messages[-1].offers):
        messages.append(Message([], private=messages[-1].private))
    messages[-1].blocks += question_pictures.picture(tx, question) or question_pictures.card_photo(
        tx, question, messages
    )
    messages[-1].blocks += _prompt(tx, question, is_private=messages[-1].private)
    labels = tuple(unmarked(label) or "…" for label in resolve_seats(tx, question.options.values()))
    users = tuple(user for seat in question.owners if (user := tx.campaign.member(seat).user))
    control, few = controls.of_question(tx.campaign.id, question), question_pictures.buttons(tx, question, labels)
    messages[-1].offers.insert(0, Offer(control, labels, question.picks, users, gate.may_answer(tx, question), few))
    if question.follows_up and (not question.waits or (messages[-1].private and is_callers_picker(tx, question))):
        messages[-1].offers += _buttons(tx, [Button("Back", "_back", {"choice": question.id})], is_stored=True)


def _prompt(tx: Transaction, question: OpenQuestion, *, is_private: bool) -> list[str]:
    """Only what the game waits for is marked as a question, and one's own menu needs no name."""
    is_own = not question.owners or question.is_open_to_all or tx.member.seat in question.owners
    whose = "" if is_private and is_callers_picker(tx, question) else f"{owners_of(tx, question)}: "
    lead = f"{ASK} {whose}" if question.waits else "" if is_private and is_own else whose
    return [AS_PROMPT + line for line in (lead + question.prompt, votes.standing(tx, question)) if line]


def _buttons(tx: Transaction, buttons: Iterable[Button], is_stored: bool) -> list[Offer]:
    """A button is only ever a short cut, so one whose options do not fit an id is left out."""
    campaign = tx.campaign.id if is_stored else None
    offers = [
        Offer(controls.of_button(campaign, button), (button.label,), for_caller=button not in tx.draft.for_others)
        for button in buttons
    ]
    return [offer for offer in offers if len(offer.control) <= controls.MAX_LENGTH]
