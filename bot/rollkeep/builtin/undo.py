"""/undo, Go back and /redo. Each appends: what was undone stays in the log, with its dice."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated

from rollkeep.builtin.log import find_event, heading, lines_of
from rollkeep.engine import controls
from rollkeep.engine.access.consent import NeedsConsent
from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.dice.rolls import DIE
from rollkeep.engine.journal import story
from rollkeep.engine.journal.events import Event
from rollkeep.engine.journal.undo_data import documents_before
from rollkeep.engine.saved.documents import FIGHTS, MAPS, PARTY, QUESTIONS, TURNS
from rollkeep.model import fights, maps
from rollkeep.model.blocks import LONGEST_LABEL
from rollkeep.model.commands import Option, command
from rollkeep.model.party import apply_rules, changes
from rollkeep.model.proposals import Proposal
from rollkeep.model.replies import Button, Reply
from rollkeep.model.text import clip, counted, unmarked
from rollkeep.model.values import Seat
from rollkeep_storage import journal
from rollkeep_storage.campaigns import Document
from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables.text import shorten

MAX_EVENTS_BACK, MOST_TURNS, MOST_TOLD, MOST_DICE = 1_000, 8, 12, 3
_INFORMATIVE = {"dice", "entered_dice", "seal", "moved_cards", "lifted_fog", "agreed_by"}
"""An event with any of these told someone something that no undo takes back, or was not one player's alone."""
Number = Annotated[int, "The event."]


@command("undo")
def undo(
    ctx: CoreContext,
    event: Annotated[int | None, Option("Its number in /log, if not the latest.", low=1)] = None,
    to: Annotated[int | None, Option("Go back to just after this event, undoing all later ones.", low=1)] = None,
) -> Reply:
    """Take back the latest event, or all since an earlier one."""
    if event and to:
        raise Refusal("Give event: or to:, but not both.")
    targets = _after(ctx, to) if to else [_target(ctx, event)]
    number = targets[0].row.number
    what = f"go back to {_moment(ctx, to)}" if to else _undoing(number)
    is_own = all(target.row.seat == ctx.member.seat for target in targets)
    is_free = is_own and not any(_INFORMATIVE & target.record.keys() for target in targets)
    decides = _decides(ctx)
    if ctx.is_agreed(what) or (not to and (is_free or (is_own and decides))):
        return _void(ctx, targets, to=to, is_free=is_free)
    shown = list(_cancelled(ctx, targets)) if to else _in_full(ctx, targets[0])
    if not decides:
        raise NeedsConsent(what, details=shown, instead=Button("", "undo", {"to": to} if to else {"event": number}))
    if to:
        ctx.button(Button("Agree", "_go_back", {"to": to, "latest": number}))
        return Reply(f"Go back to {_moment(ctx, to)}?", *shown)
    ctx.button(_confirmation(number, ctx.member.seat))
    return Reply("Undo this?", *shown)


@command("_undo")
def confirm(ctx: CoreContext, event: Number, asker: Annotated[int, "Who asked."]) -> Reply:
    """Undo an event as the GM. With no GM, the tap agrees with whoever asked."""
    ctx.require_access("gm")
    target = _target(ctx, event)
    ctx.effects.withdrawn.append(controls.of_button(ctx.campaign.id, _confirmation(event, asker)))
    if _decides(ctx):
        return _void(ctx, [target])
    request = {"seat": asker, "path": "undo", "options": {"event": event}, "people": {}}
    ctx.accept(Proposal("", asker, _undoing(event), request, ctx.now))
    return Reply("")


@command("_go_back")
def confirm_going_back(ctx: CoreContext, to: Number, latest: Number) -> Reply:
    """Go back, as the GM or a lone player who has seen what that cancels."""
    targets = _after(ctx, to)
    ctx.require_player()
    if targets[0].row.number != latest:
        raise Refusal("Play has moved on since you asked. Tap Go back in /play to ask again.")
    ctx.require_consent(f"go back to {_moment(ctx, to)}")
    return _void(ctx, targets, to=to)


@command("_turns")
def latest_turns(ctx: CoreContext) -> Reply:
    """List the turns that a group can go back to."""
    latest = journal.latest_live(ctx.db, ctx.campaign.id)
    if latest is None:
        raise Refusal("There is nothing to undo here.")
    ctx.button(Button("Undo the last step", "undo", {"event": latest.number}))
    marked = journal.turn_starts(ctx.db, ctx.campaign.id, MOST_TURNS, latest.number - MAX_EVENTS_BACK, latest.number)
    for event in map(Event, marked):
        (name,) = ctx.named([ctx.campaign.as_then(event.record["turn"], event.row.number)])
        ctx.button(Button(shorten(unmarked(name), LONGEST_LABEL), "undo", {"to": event.row.number}))
    return Reply(
        "Go back to the start of which turn?",
        f"The last step was: {_told(ctx, Event(latest))}",
        "Everyone sees what would be undone before it happens. Any dice will be rolled again.",
        private=True,
    )


@command("redo")
def redo(ctx: CoreContext) -> Reply:
    """Take the last undo back, if nothing has changed since."""
    kept = ctx.campaign.meta.redo
    if kept is None:
        raise Refusal("There is no undo to take back: either there was none, or the game has changed since.")
    ctx.require_player()
    last = find_event(ctx, kept["event"])
    if not (kept["is_free"] and last.row.seat == ctx.member.seat):
        ctx.require_consent(f"take back the undo of event {last.row.number}")
    later = documents_before(last.row._replace(undo=kept["documents"]), ctx.documents.stored)
    restored = _restore(ctx, later)
    ctx.write(journal.unvoid, campaign=ctx.campaign.id, by=last.row.number, first=last.record["voids"])
    ctx.event.facts["redoes"] = last.row.number
    numbers = [last.record["voids"], *last.record.get("voids_too", ())]
    for number in numbers:
        _set_retired(ctx, find_event(ctx, number), retired=True)
    count = len(numbers)
    headline = f"The undo is taken back, so {counted(count, 'event stands', 'events stand')} again."
    return Reply(headline, *restored, data={"redone": last.row.number})


def _decides(ctx: CoreContext) -> bool:
    """A GM does, and so does the only person who plays a game."""
    people = [seat for seat in ctx.players if ctx.campaign.member(seat).user is not None]
    return ctx.member.gm or bool(ctx.started.game and people == [ctx.member.seat] and not ctx.gms)


def _set_retired(ctx: CoreContext, event: Event, *, retired: bool) -> None:
    """Seats are no documents, so a retirement is taken back here, unless the seat has changed hands since."""
    if "retires" in event.record:
        seat, was_player = event.record["retires"]
        member = ctx.campaign.member(seat)
        if retired or ctx.campaign.holder_at(seat, event.row.number) == seat:
            member.retired = retired
            if retired or (was_player and member.user is not None and not member.moved_to):
                member.player, member.left = not retired, event.row.number if retired else 0


def _moment(ctx: CoreContext, number: int) -> str:
    """Just after an event, in the game's words if a turn began then."""
    turn = find_event(ctx, number).record.get("turn")
    return f"the start of “{ctx.campaign.as_then(turn, number)}”" if turn else f"just after event {number}"


def _undoing(event: int) -> str:
    return f"undo event {event}"


def _confirmation(event: int, asker: int) -> Button:
    return Button("Undo", "_undo", {"event": event, "asker": int(asker)})


def _target(ctx: CoreContext, number: int | None) -> Event:
    if number is None:
        if (latest := journal.latest_live(ctx.db, ctx.campaign.id)) is None:
            raise Refusal("There is nothing to undo here.")
        return Event(latest)
    event = find_event(ctx, number)
    if event.row.voided_by:
        raise Refusal(f"Event {number} is undone already.")
    if event.row.undo is None:
        raise Refusal(f"Event {number} cannot be undone: it rolled nothing and changed nothing in the game.")
    if event.row.undo != "{}":
        latest = journal.latest_live(ctx.db, ctx.campaign.id, changed_state=True)
        if latest and latest.number != number:
            raise Refusal(
                f"The game has changed since event {number}. Undo event {latest.number} first, "
                f"or go back over both with /undo to:{number - 1}"
            )
    return event


def _after(ctx: CoreContext, number: int) -> list[Event]:
    """All that can be undone since an event, the latest first."""
    find_event(ctx, number)
    rows = journal.live_after(ctx.db, ctx.campaign.id, number, MAX_EVENTS_BACK + 1)
    if not rows:
        raise Refusal(f"Nothing that can be undone has happened since event {number}.")
    if len(rows) > MAX_EVENTS_BACK:
        raise Refusal(f"That is more than {MAX_EVENTS_BACK:,} events back, which is the limit. Go back in steps.")
    return [Event(row) for row in rows]


def _in_full(ctx: CoreContext, event: Event) -> list[str]:
    return [heading(ctx, event), *(clip(line, 1_000) for line in lines_of(ctx, event, ())[:8])]


def _told(ctx: CoreContext, event: Event) -> str:
    """What happened, in the words that the channel was told it in."""
    said = event.shown_to(())[0] if event.text.get("lines") else f"{Seat(event.row.seat)} did something in private."
    return story.headline(ctx.campaign, event, said)


def _cancelled(ctx: CoreContext, events: Sequence[Event]) -> Iterator[str]:
    """The earliest and the latest of what going back would cancel, and what it cannot make unseen."""
    in_order, left_out = events[::-1], len(events) - MOST_TOLD
    yield f"That cancels {counted(len(events), 'event')}:"
    for place, event in enumerate(in_order):
        if left_out > 0 and MOST_TOLD // 2 <= place < MOST_TOLD // 2 + left_out:
            yield from [f"• … and {left_out} more, which /log has"] * (place == MOST_TOLD // 2)
            continue
        dice = [clip(line, 100) for line in lines_of(ctx, event, ()) if line.startswith(DIE)]
        yield " ".join([f"• {_told(ctx, event)}", *dice[:MOST_DICE], *["…"] * len(dice[MOST_DICE : MOST_DICE + 1])])
    rolled = sum(len(event.record.get("dice") or event.record.get("entered_dice", ())) for event in events)
    drawn = sum(event.record.get("draws", 0) for event in events)
    if rolled:
        yield f"{counted(rolled, 'die was', 'dice were')} rolled in that time. They will be rolled again."
    if drawn or any("moved_cards" in event.record for event in events):
        yield f"{counted(drawn, 'card was', 'cards were')} drawn. Whoever saw a card still knows it."


def _void(ctx: CoreContext, events: Sequence[Event], *, to: int | None = None, is_free: bool = False) -> Reply:
    """`events` are the latest first."""
    earlier: dict[str, Document | None] = {}
    for event in events:
        now = {name: each for name, each in {**ctx.documents.stored, **earlier}.items() if each} if earlier else None
        earlier |= documents_before(event.row, ctx.documents.stored if now is None else now)
        ctx.write(journal.void, campaign=ctx.campaign.id, number=event.row.number, by=ctx.event.number)
        _set_retired(ctx, event, retired=False)
    first, *others = (event.row.number for event in reversed(events))
    ctx.event.facts |= {"voids": first} | ({"voids_too": others} if others else {})
    ctx.event.is_free_undo = is_free
    restored = _restore(ctx, earlier)
    if earlier and ctx.documents.upgraded:
        restored.insert(0, "This goes back to before the bot was upgraded, so it cannot be redone.")
    else:
        ctx.button(Button("Redo", "redo"))
    if to:
        headline = f"The game goes back to {_moment(ctx, to)}."
        told = f"{counted(len(events), 'event is', 'events are')} undone."
    else:
        headline, told = f"Event {first} is undone.", f"It was this: {_told(ctx, events[0])}"
    return Reply(headline, told, _passed_over(ctx, first, others), *restored, data={"undone": first})


def _restore(ctx: CoreContext, documents: Mapping[str, Document | None]) -> list[str]:
    """Put documents in place, list what that changes, and give the lines that lead up to that list."""
    party, questions = ctx.party, {question.id for question in ctx.questions}
    boards, fought = ctx.documents.open(MAPS), ctx.documents.open(FIGHTS)
    for name, document in documents.items():
        ctx.documents.restore(name, document)
    if documents.keys() & {QUESTIONS.name, TURNS.name}:
        ctx.campaign.meta.restored_at = ctx.now
    ctx.event.restores = True
    ctx.log_event(undoable=False)
    ctx.act_as_self()
    reversed_: list[str] = []
    if PARTY.name in documents:
        apply_rules(restored := ctx.documents.open(PARTY), ctx.counters)
        reversed_ = list(changes(party, restored))
    reversed_ += fights.changes(fought, ctx.documents.open(FIGHTS))
    reversed_ += maps.changes(boards, ctx.documents.open(MAPS))
    for line in reversed_:
        ctx.changed(line)
    if QUESTIONS.name in documents:
        ctx.offer([question for question in ctx.listed_questions() if question.id not in questions and question.posted])
    whose_move = ctx.whose_move() if TURNS.name in documents and ctx.turns.waiting else ""
    return [whose_move, "That makes these changes:" if reversed_ else ""]


def _passed_over(ctx: CoreContext, first: int, others: Sequence[int]) -> str:
    latest = find_event(ctx, ctx.event.number - 1)
    is_kept = latest.row.number not in (first, *others) and latest.row.undo is None
    is_undo = latest.record.keys() & {"voids", "redoes"}
    return (
        f"Event {latest.row.number} cannot be undone, and stands: {_told(ctx, latest)}"
        if is_kept and not is_undo
        else ""
    )
