"""Apply an effect: one menu for every game. Its taps are put into words, which are then played like any others."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rollkeep.engine.effects.playing import Ctx, revived
from rollkeep.model.actions import Action
from rollkeep.model.commands import menu, step
from rollkeep.model.effects import clauses as words
from rollkeep.model.effects.clauses import DECK, DISCARDS, HAND, ME, PARTY, Clause, Reading
from rollkeep.model.effects.reading import MAX_LENGTH
from rollkeep.model.effects.vocabulary import firsts
from rollkeep.model.effects.wording import worded
from rollkeep.model.open_questions import MAX_OPTIONS
from rollkeep.model.party import label
from rollkeep.model.procedures import Frame
from rollkeep.model.questions import Question
from rollkeep.model.replies import Field, Reply
from rollkeep.model.text import clip
from rollkeep_tables.errors import Refusal

PROMPT, TAPPED = "What happens?", "tapped"
_MORE, _FOR_GOOD = "Another number, or dice", "Until it is ended"


class _Entry(NamedTuple):
    """The clause lacks one of the `nouns`. If it has an amount, that is asked for."""

    label: str
    clause: Clause
    nouns: list[str]
    lasts: bool = False


@menu("words.menu")
def effect_menu(ctx: Ctx, waiting: str = "") -> Iterator[Action]:
    """`waiting` is the procedure whose words are being done by hand, if any."""
    yield Action("Type it in words", _type, waiting)
    yield from (Action(entry.label, _tap, entry.label, waiting) for entry in _entries(ctx) if ctx._rules.offers_verbs)
    if ctx._lasting("", None):
        yield Action("End a lasting effect", _end)
    yield from ctx._rules.actions()


@menu("words.offer")
def offer(ctx: Ctx) -> Iterator[Action]:
    yield APPLY_EFFECT


APPLY_EFFECT = Action("Apply an effect", effect_menu, "", prompt=PROMPT)
EFFECT_MENU = Question(offer, "At any time, for what a card or a rule does:", waits=False, posted=False)


def waiting_frame(ctx: Ctx, waiting: str) -> Frame | None:
    frames = (each.frames[0] for each in ctx._tx.procedures if each.id == waiting and each.frames)
    return next((frame for frame in frames if frame.step == "words.wait"), None)


@step("words.rows")
def play_rows(ctx: Ctx, effects: list[str], hero: str, by_hand: bool) -> None:
    """The effects of a table's results, for this hero or else the acting seat's own."""
    who = hero or ctx._rules._doer(" ".join(effects)[:MAX_LENGTH])
    for effect in effects:
        reading = ctx.play_effect(effect, hero=who, by_hand=by_hand)
        if by_hand:
            ctx.say(applied(who, reading).headline, by_hand=reading.by_hand)


def applied(who: object, reading: Reading) -> Reply:
    """The reply to an effect that a player gave."""
    read = worded(clause for each in reading.sentences if each.plays for clause in each.clauses)
    headline = f"{who}: {read}" if read else "I do not understand that, so it is left to you."
    return Reply(headline, data={"by_hand": reading.by_hand})


def _entries(ctx: Ctx) -> Iterator[_Entry]:
    rules, anything = ctx._rules, [""]
    known, decks = rules.vocabulary(), rules.decks()
    vitals, conditions, cards = firsts(known.vitals), firsts(known.conditions), anything if decks else []
    counters = [counter for counter in firsts(known.counters) if counter not in vitals]
    entries = [
        _Entry("Gain", Clause("gain", "1"), counters),
        _Entry("Lose", Clause("lose", "1"), counters),
        _Entry("Damage", Clause("damage", "1"), vitals),
        _Entry("Heal", Clause("heal", "1"), vitals),
        _Entry("Give a condition", Clause("afflict"), conditions, lasts=True),
        _Entry("End a condition", Clause("cure"), conditions),
        _Entry("Lasting bonus", Clause("modify", "1"), firsts(known.modifiers), lasts=True),
        _Entry("Draw cards", Clause("draw", "1", how="top"), cards),
        _Entry("Discard cards", Clause("discard", "1", source=HAND), cards),
        _Entry("Destroy cards", Clause("destroy", "1", source=HAND), cards),
        _Entry("Put cards on the deck", Clause("put", "1", source=HAND, to=DECK), cards),
        _Entry("Take back discards", Clause("put", "1", source=DISCARDS, to=HAND), cards),
        _Entry("Look at top cards", Clause("look", "1", how="top", source=DECK), cards),
        _Entry("Reveal top cards", Clause("reveal", "1", how="top", source=DECK), cards),
        _Entry("Gain a card", Clause("take", to=DISCARDS), [card for deck in decks.values() for card in deck.supply]),
        _Entry("Gain an item", Clause("find"), firsts(known.items)),
        _Entry("Test", Clause("test"), firsts(known.tests)),
        _Entry("Roll on a table", Clause("table"), firsts(known.tables)),
        _Entry("Fight", Clause("fight"), firsts(known.foes)),
        _Entry("Move on the map", Clause("move", "1", how="up to"), anything if rules.map() else []),
    ]
    for verb in known.verbs:
        (name,) = firsts((verb.name,))
        clause = Clause(name, "1" * (verb.amount or verb.cards), source=HAND * verb.cards)
        entries.append(_Entry(name.capitalize(), clause, firsts(verb.nouns or ("",)), verb.lasts))
    return (entry for entry in entries if entry.nouns and entry.clause.verb not in known.lacks)


def _type(ctx: Ctx, waiting: str) -> Reply:
    counters = firsts(ctx._rules.vocabulary().counters)
    box = Field(
        "words", "What happens", multiline=True, example=f"Gain 2 {label(counters[0])}." if counters else "Roll 2d6."
    )
    return _apply(
        ctx, waiting, ctx.fill_in("typed", "Type it as a card would say it.", "Enter the words", [box])["words"]
    )


def _tap(ctx: Ctx, name: str, waiting: str) -> Reply:
    entry = next(entry for entry in _entries(ctx) if entry.label == name)
    nouns = {
        noun: (label(noun) if noun.islower() else noun) or "Nothing in particular" for noun in entry.nouns[:MAX_OPTIONS]
    }
    clause = replace(entry.clause, what=ctx.choose("noun", f"Which of these is “{name}” for?", nouns))
    clause = replace(clause, amount=_amount(ctx, clause) if clause.amount else "1" * (clause.verb in ("take", "find")))
    if entry.lasts:
        times = {time: f"Until the {time}" for time in firsts(ctx._rules.vocabulary().times)}
        clause = replace(clause, until=ctx.choose("until", "For how long?", {**times, "": _FOR_GOOD}))
    targets = ctx._rules.offered_for(clause) or _whom(ctx, clause)
    me = "One player" if ctx._rules._is_only_gm else "Me"
    who = ctx.choose("whom", "For whom?", {who: who[:1].upper() + who[1:] or me for who in targets})
    if (own := ctx._rules.words.verb(clause.verb)) and own.harms:
        clause = replace(clause, who=who or "you")
    elif who != ME:
        clause = replace(clause, who=who) if clause.verb == "damage" else Clause("each", who=who, parts=(clause,))
    text = worded([clause])
    if ctx.read_effect(text).by_hand:
        raise Refusal(f"I do not understand “{clip(text, 200)}”. Give a whole number, or dice such as 1d6.")
    return _apply(ctx, waiting, text)


def _amount(ctx: Ctx, clause: Clause) -> str:
    numbers = [*range(1, 7), *((-1, -2) if clause.verb == "modify" else ())]
    picked: str = ctx.choose("amount", "How many?", [*map(str, numbers), _MORE])
    box = Field("amount", "A number, or dice", example="10")
    return str(ctx.fill_in("more", "How many?", "Enter it", [box])["amount"]) if picked == _MORE else picked


def _whom(ctx: Ctx, clause: Clause) -> list[str]:
    rules, own = ctx._rules, ctx._rules.words.verb(clause.verb)
    if clause.verb in ("table", "fight") or (own and own.shared) or (clause.amount and rules.is_shared(clause.what)):
        return [ME]
    others = [words.ANOTHER, words.EACH_OTHER, words.EACH_PLAYER] if rules.players()[1:] else []
    others = others[-1:] if rules._is_only_gm else others
    is_for_foes = rules.foes(PARTY) and clause.verb not in words.CARD_VERBS
    return [ME, *([words.AN_OPPONENT, words.EACH_OPPONENT] if is_for_foes else []), *others]


def _apply(ctx: Ctx, waiting: str, text: str) -> Reply:
    if (frame := waiting_frame(ctx, waiting)) is None:
        me = ctx._rules._doer(text)
        return applied(me, ctx.play_effect(text, hero=me, by_hand=True))
    play, reading = revived(frame.arguments["play"]), ctx.read_effect(text)
    if reading.by_hand:
        raise Refusal(f"I do not understand “{clip(reading.by_hand[0], 200)}”. Try other words, or the buttons.")
    ctx._plan_reading(replace(play, proposer=ctx._proposer, field=""), reading)
    frame.answers[TAPPED] = [*frame.answers.get(TAPPED, ()), text[:MAX_LENGTH]]
    return applied(" and ".join(play.doers), reading)


def _end(ctx: Ctx) -> Reply:
    held = ctx._lasting("", None)
    options = {
        f"{n} {each.who} {each.play.clause.what}": clip(f"{each.who}: {worded([each.play.clause])}", 80)
        for n, each in enumerate(held)
    }
    picked = ctx.choose("lasting", "Which ends?", {**options, "": "None of them"})
    if not picked:
        return Reply("Nothing ends.", private=True)
    lasting = held[list(options).index(picked)]
    if (seats := ctx._rules.seats(lasting.who)) and ctx.seat not in seats:
        ctx.require_consent(f"end this for {lasting.who}: {worded([lasting.play.clause])}", of=seats[0])
    ctx._rules._end(lasting)
    return Reply(f"{ctx.seat} ends a lasting effect.")
