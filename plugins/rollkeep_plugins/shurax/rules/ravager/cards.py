"""The Ravager's deck. The book lists no cards, so a card's type is known only if the group has given it."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Literal

from rollkeep.api import DISCARD, Deck, Placeholders, Refusal, Seat, counted, face_down, fold, hand, listed
from rollkeep_plugins.shurax.card_kinds import RAVAGER
from rollkeep_plugins.shurax.rules.basics.wording import sentence
from rollkeep_plugins.shurax.rules.ravager import sheet
from rollkeep_plugins.shurax.state import Ctx

Kind = Literal["ambition", "anytime", "encounter", "remnant", "ritual"]
_NO_CARD = "No card"
NOTHING_PLAYED = "No card is played."
DECK, HAND_LIMIT, MAX_MENU = "ravager", 10, 24
UNSEEN_DISCARD, LOOKED_AT = face_down("discard"), face_down("look")

_TYPE = re.compile(r"\((ambition|anytime|encounter|ritual|remnant)(?: ([0-9]{1,2}))?\)$", re.IGNORECASE)


def deck(ctx: Ctx) -> Deck:
    return ctx.deck(DECK)


def own_hand(ctx: Ctx) -> str:
    return hand(sheet.seat(ctx))


def held(ctx: Ctx) -> list[str]:
    """The hand by name, with Card 2 before Card 10."""
    return sorted(deck(ctx).cards(own_hand(ctx)), key=lambda card: re.sub("[0-9]+", lambda n: n[0].zfill(4), card))


def hand_size(ctx: Ctx) -> int:
    return deck(ctx).count(own_hand(ctx))


def describe_hand(ctx: Ctx) -> str:
    return sentence(f"Your hand: {'; '.join(held(ctx))}") if hand_size(ctx) else "Your hand is empty."


def title(card: str) -> str:
    """A card's name without its type: "Quake" for "Quake (Remnant 4)"."""
    return _TYPE.sub("", card).strip() or card


def is_placeholder(card: str) -> bool:
    """A numbered card may stand for any real one, so the library is never told of it."""
    return bool(re.fullmatch("Card [0-9]+", card))


def printed(ctx: Ctx, card: str) -> Mapping[str, int | str]:
    """What the library has of a card."""
    return ctx.cards.get(RAVAGER, title(card)).fields


def varying(ctx: Ctx, card: str) -> list[str]:
    """Its numbers that are worked out each time. A dash is none of them: it marks a way that it cannot be played."""
    return [name for name, words in ctx.cards.get(RAVAGER, title(card)).varying.items() if words.strip("-–—")]


def remember(ctx: Ctx, card: str, **values: int | str | None) -> None:
    if not is_placeholder(card):
        ctx.cards.remember(RAVAGER, title(card), **values)


def library_deck(ctx: Ctx) -> list[str]:
    entered = (ctx.cards.get(RAVAGER, name) for name in ctx.cards.names(RAVAGER))
    in_deck = (card for card in entered if card.entered.keys() & {"type", "copies"})
    return [card.name for card in in_deck for _ in range(int(card.fields.get("copies", 1)))]


def placeholders(ctx: Ctx) -> Iterator[Placeholders]:
    yield Placeholders(RAVAGER, "Card", library_deck(ctx), DECK)


def show(ctx: Ctx, *shown: str, to: Seat | None = None) -> None:
    ctx.cards.show(*map(title, shown), kind=RAVAGER, to=to)


def remnants_needed(ctx: Ctx, card: str) -> int | None:
    typed = _TYPE.search(card)
    needed = typed[2] if typed and typed[2] else printed(ctx, card).get("remnants")
    return None if needed is None else int(needed)


def kind_of(ctx: Ctx, card: str) -> str | None:
    if typed := _TYPE.search(card):
        return typed[1].lower()
    if kind := printed(ctx, card).get("type"):
        return str(kind)
    return "ritual" if find(card, (row.name for row in ctx.table("initial-ritual").rows)) else None


def fitting(ctx: Ctx, among: Iterable[str], *kinds: Kind) -> list[str]:
    """The cards that are, or for all that is known may be, of these types."""
    return [card for card in among if kind_of(ctx, card) in (None, *kinds)]


def find(typed: str, among: Iterable[str]) -> str | None:
    """The card that a player means, who may leave out its type."""
    spellings = {fold(name): card for card in among for name in (title(card), card)}
    return spellings.get(fold(typed))


def in_hand(ctx: Ctx, typed: str, *kinds: Kind) -> str:
    """A card of the hand, which must be of one of these types if any are given."""
    card = find(typed, held(ctx))
    if card is None:
        raise Refusal(f"The Ravager's hand has no “{typed}”. /ravager hand shows it.")
    if kinds and not fitting(ctx, [card], *kinds):
        raise Refusal(f"That takes a card of type {listed(map(str.title, kinds), 'or')}, which {card} is not.")
    return card


def options(among: Iterable[str]) -> dict[str, str]:
    """Options that tell copies of a card apart."""
    return {f"{index} {card}": card for index, card in enumerate(among)}


def choose(ctx: Ctx, prompt: str, among: list[str]) -> str:
    """In a step, the card that the Ravager picks in secret, or "".

    It asks even when none fits, or the others could tell.
    """
    prompt = prompt if among else "You have no card that fits."
    picked = ctx.choose("card", prompt, [*among, _NO_CARD], by=sheet.seat(ctx), secret=True)
    return str(picked) if picked in among else ""


def choose_discards(ctx: Ctx, prompt: str, among: list[str], fewest: int, most: int) -> list[str]:
    """In a step, the cards that the Ravager picks in secret from as many as one menu holds."""
    offered = options(among[:MAX_MENU])
    picked = ctx.choose(f"of {len(among)}", prompt, offered, by=sheet.seat(ctx), picks=(fewest, most), secret=True)
    return [offered[option] for option in picked]


def leave_hand(ctx: Ctx, chosen: list[str], to: str) -> None:
    for card in chosen:
        deck(ctx).move(in_hand(ctx, card), own_hand(ctx), to)
    if to != UNSEEN_DISCARD:
        show(ctx, *chosen)
    if chosen:
        ctx.whisper(sheet.seat(ctx), describe_hand(ctx))
    report_hand(ctx, -len(chosen))


def discard_at_random(ctx: Ctx, count: int) -> None:
    deck(ctx).draw(UNSEEN_DISCARD, count, source=own_hand(ctx))
    ctx.whisper(sheet.seat(ctx), describe_hand(ctx))
    report_hand(ctx, -count)


def draw(ctx: Ctx, count: int) -> None:
    pile = deck(ctx)
    drawn = pile.draw(own_hand(ctx), count)
    if len(drawn) < count and pile.count(DISCARD) + pile.count(UNSEEN_DISCARD):
        ctx.note("The deck has run out. Its discards are shuffled to make a new one (our ruling).")
        pile.reshuffle(DISCARD, UNSEEN_DISCARD)
        drawn += pile.draw(own_hand(ctx), count - len(drawn))
    if len(drawn) < count:
        ctx.note(f"The deck is empty, so {counted(count - len(drawn), 'card')} cannot be drawn.")
    if drawn:
        rest = f" {describe_hand(ctx)}" if hand_size(ctx) > len(drawn) else ""
        ctx.whisper(sheet.seat(ctx), sentence(f"You draw {listed(drawn)}") + rest)
        show(ctx, *drawn, to=sheet.seat(ctx))
    report_hand(ctx, len(drawn))


def report_hand(ctx: Ctx, gained: int) -> None:
    if gained:
        ctx.changed(f"Cards in hand {hand_size(ctx) - gained} → {hand_size(ctx)}")
