"""What follows a command's function: the games go on as far as they can, and their replies become one."""

from rollkeep.engine.cards.placeholders import open_shown_names
from rollkeep.engine.context.core import context
from rollkeep.engine.questions import freshness, votes
from rollkeep.engine.questions.automatic_answers import answer_for_players
from rollkeep.engine.questions.deriving import refresh_all
from rollkeep.engine.questions.whose_move import own_questions
from rollkeep.engine.responses import AS_WAITING
from rollkeep.engine.saved.documents import QUESTIONS
from rollkeep.engine.transaction import Transaction
from rollkeep.model.blocks import Secret
from rollkeep.model.open_questions import PLAIN_MENUS, OpenQuestion
from rollkeep.model.orders import PASS
from rollkeep.model.replies import Reply
from rollkeep.model.text import bold


def settle(tx: Transaction, reply: Reply) -> Reply:
    """An undo restores a campaign that was settled already, and a plain roll changes nothing that a game could see."""
    tx.draft.replies.append((tx.seat, reply))
    if not tx.event.restores and (tx.must_settle or tx.resumed or _changed_the_game(tx)):
        tx.draft.end_step(tx.seat)
        refresh_all(tx, context)
        answer_for_players(tx)
        freshness.note_derived(tx)
        open_shown_names(tx)
        if tx.cards.is_by_form or (tx.draft.answered and tx.draft.answered[0].for_keeper):
            tx.draft.offered = list(filter(tx.may_see, tx.draft.offered))  # The asker's menu stays their own.
        # In a plain game everyone may have a picker open, which another's move then alters.
        tx.draft.offered = [c for c in tx.draft.offered if tx.may_see(c) or not c.then.startswith(PLAIN_MENUS)]
        if tx.questions:
            _tell_how_votes_stand(tx)
            _offer_what_is_next(tx)
    if shown := tx.draft.shows_questions_of:  # A step may have asked for them just now.
        tx.draft.offered = [c for c in tx.questions if c.expansion == shown and c.posted and tx.may_see(c)]
    reply = _combined(tx)
    if tx.expansion and tx.expansion.declared.data:
        reply.data = {**tx.expansion.declared.data(context(tx, tx.expansion)), **reply.data}
    return reply


def _tell_how_votes_stand(tx: Transaction) -> None:
    """Unless the question is being shown anyway, with its standing under it."""
    voted_on = tx.draft.voted_on - {question.id for question in tx.draft.offered}
    tx.draft.steps += [
        AS_WAITING + votes.standing(tx, question)
        for question in tx.questions
        if question.votes and question.id in voted_on
    ]


def _offer_what_is_next(tx: Transaction) -> None:
    """After a tap, the caller's other questions come back on the screen, so that nobody types the next command."""
    if tx.started.game and tx.draft.answered and not any(question.follows_up for question in tx.draft.offered):
        shown = {question.id for question in tx.draft.offered}
        own = [c for c in own_questions(tx) if c.id not in shown and tx.seat not in c.votes]
        tx.draft.again = [question for question in own if question.waits][:3]
        is_up = tx.seat in tx.turns.waiting or not tx.turns.order or tx.member.gm
        if is_up and not any(question.waits or question.follows_up for question in own_questions(tx)):
            tx.draft.again = [question for question in own if question.is_plain_menu]


def _changed_the_game(tx: Transaction) -> bool:
    return tx.documents.any_changed(ignoring=QUESTIONS.name) or tx.campaign.seating_changed


def _combined(tx: Transaction) -> Reply:
    """In the order of events. Lists in `data` add up, and a private reply among public ones stays private."""
    replies = tx.draft.replies
    if len(replies) == 1 and replies[0][1].headline:
        return replies[0][1]
    spoken = [(seat, reply) for seat, reply in replies if reply.headline]
    whole = Reply("", private=bool(spoken) and all(reply.private and seat == tx.seat for seat, reply in spoken))
    first = next((reply for _, reply in replies if reply.headline or reply.lines), whole)
    if spoken and tx.draft.answered and not first.headline:  # Or a later step's outcome would lead these dice.
        whole.headline = _answer_in_words(tx, *tx.draft.answered)
    for seat, reply in replies:
        whole.files += reply.files
        for key, value in reply.data.items() if whole.private or not reply.private or seat in tx.viewers else ():
            whole.data[key] = whole.data[key] + value if isinstance(whole.data.get(key), list) else value
        if reply.headline and reply.private and not whole.private:
            whole.lines.append(Secret(seat, [bold(reply.headline), *reply.lines]))
        elif whole.headline:
            whole.lines += filter(None, (reply.headline, *reply.lines))
        else:
            whole.headline, whole.lines = reply.headline, [*whole.lines, *reply.lines]
    if not whole.headline:
        whole.headline = _acknowledgement(tx)
    return whole


def _acknowledgement(tx: Transaction) -> str:
    """A headline for an answer that only led to another question. A follow-up is nobody else's business yet."""
    if tx.draft.aside:
        return ""
    if tx.draft.answered is None:
        return "First, a question." if tx.draft.offered else "Noted."
    question, label = tx.draft.answered
    if any(procedure.answered and procedure.id in tx.resumed for procedure in tx.procedures):
        tx.draft.aside.append(bold(label))
        return ""
    if question.is_hidden:
        tx.draft.whispers[tx.seat].append(f"You chose {label}.")
    return _answer_in_words(tx, question, label)


def _answer_in_words(tx: Transaction, question: OpenQuestion, label: str) -> str:
    """Where several answer at once, each is ticked off."""
    who = f"✓ {tx.seat}" if question.each else tx.seat
    if question.is_hidden:
        return f"{who} has answered in secret."
    if sentence := question.says.get(label) or question.says.get("", "").replace("{}", label):
        return sentence
    if question.fields:
        return f"{who} filled in the form “{label}”."
    return f"{who} passes." if label == PASS else f"{who} chose “{label}”."
