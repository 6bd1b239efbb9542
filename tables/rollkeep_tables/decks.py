"""Decks and bags. The pile has no order, so none can leak: each draw is a die."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import comb

from rollkeep_tables.dice import Source
from rollkeep_tables.errors import Refusal
from rollkeep_tables.naming import as_name
from rollkeep_tables.tables.text import folded

MAX_CARDS, MAX_PILES, LONGEST_PILE_NAME = 1_000, 10, 20
PILE, DISCARD, PLAY, REMOVED, SUPPLY, MARKET = "pile", "discard", "play", "removed", "supply", "market"
_HAND, _FACE_DOWN = "hand ", "face-down "
_TAKEN = ("hand", "top", "bottom", "discards", "deck", "new", "drawn", "revealed", "in transit")
Watcher = Callable[[str, str, list[str]], object]
"""Is told of each move: from where ("" for new cards), to where, and which cards."""


def hand(seat: int) -> str:
    """The place that only this seat may look at."""
    return f"{_HAND}{int(seat)}"


def face_down(name: str) -> str:
    """A place that nobody may look at."""
    return f"{_FACE_DOWN}{name}"


def holder(place: str) -> int | None:
    """The seat whose hand this place is."""
    seat = place.removeprefix(_HAND)
    return int(seat) if place.startswith(_HAND) and seat.isdecimal() else None


def is_secret(place: str) -> bool:
    return place == PILE or place.startswith((_HAND, _FACE_DOWN))


def check_pile_name(name: str, *, each: bool) -> None:
    """For a face-up pile that a group names, which `each` player may have."""
    if name in (DISCARD, PLAY, REMOVED, SUPPLY, *_TAKEN) or is_secret(name) or name.startswith("shared "):
        raise Refusal(f"“{name}” already means something in every deck. Choose another name.")
    if each and name == MARKET:
        raise Refusal("A market is shared by everyone, so each player cannot have one. Choose another name.")


@dataclass
class Placed:
    """A card of the pile whose position is fixed. It is `public` if everyone saw it go there."""

    card: str
    public: bool


@dataclass
class Layout:
    """Where every card of a deck lies. `top` and `bottom` are part of the pile, in the order they will be drawn."""

    places: dict[str, list[str]] = field(default_factory=dict)
    top: list[Placed] = field(default_factory=list)
    bottom: list[Placed] = field(default_factory=list)
    face_up: bool = False
    seen: dict[str, list[str]] = field(default_factory=dict)
    """For a hand or a face-down place, the cards that everyone knows to be there."""
    refills: bool = False
    """Whether a draw from the empty pile always shuffles the discards back in."""
    stocked: list[str] = field(default_factory=list)
    """The name of every supply pile, empty ones too."""
    players: "dict[int, Layout]" = field(default_factory=dict)
    """Each seat's own deck."""
    starting: list[str] = field(default_factory=list)
    """The cards of a new player's own deck, where /deck makes them."""
    piles: dict[str, bool] = field(default_factory=dict)
    """The face-up piles that the group has named, and whether each player has their own."""
    hand_size: int = 0
    """How many cards a new hand has, once the group has said so."""


class Deck:
    """A deck or bag. A place is "pile", "discard", "play", "removed", "supply", `hand(seat)`, `face_down(name)` or
    any other name, which is then public. Every card is in exactly one place.

    For a deck-builder, each player also has a deck of their own inside it: see `add_player`."""

    def __init__(
        self, name: str, layout: Layout, source: Source, owner: int | None = None, watcher: Watcher | None = None
    ) -> None:
        self.name = name
        self.owner = owner
        self._layout = layout
        self._source = source
        self._watcher = watcher or (lambda *_: None)

    @property
    def showing(self) -> str | None:
        """The top card, if everyone knows it."""
        top = self._layout.top
        return top[0].card if top and top[0].public else None

    @property
    def supply(self) -> dict[str, int]:
        """How many cards are left in each pile of the place "supply". One that has run out counts 0."""
        return dict.fromkeys(self._layout.stocked, 0) | dict(Counter(self.cards(SUPPLY)))

    @property
    def owners(self) -> list[int]:
        """The seats that have a deck of their own."""
        return list(self._layout.players)

    @property
    def drawable(self) -> int:
        """How many cards could be drawn, counting the discards if they would be shuffled in."""
        return self.count() + (self.count(DISCARD) if self._layout.refills else 0)

    def add_player(self, seat: int, cards: Iterable[str]) -> "Deck":
        """Give a seat a shuffled deck of its own, which reshuffles its discards whenever a draw finds it empty."""
        self._layout.players[int(seat)] = Layout(refills=True)
        self.of(seat).add(cards)
        return self.of(seat)

    def of(self, seat: int) -> "Deck":
        """A seat's own deck, with its own pile, `hand(seat)`, discards and play area. Refused if it has none."""
        if seat not in self._layout.players:
            raise Refusal(f"That player has no cards of their own in the deck {as_name(self.name)}.")
        return Deck(self.name, self._layout.players[seat], self._source, int(seat), self._watcher)

    def places(self) -> list[str]:
        """The pile, then every other place that holds a card."""
        return [PILE, *(place for place in self._layout.places if place != PILE)]

    def cards(self, place: str) -> list[str]:
        """The cards in a place: in order of arrival if it is public, and otherwise by name."""
        cards = list(self._layout.places.get(place, ()))
        if place == PILE:
            cards += [placed.card for placed in (*self._layout.top, *self._layout.bottom)]
        return sorted(cards) if is_secret(place) else cards

    def count(self, place: str = PILE) -> int:
        fixed = len(self._layout.top) + len(self._layout.bottom) if place == PILE else 0
        return len(self._layout.places.get(place, ())) + fixed

    def add(self, cards: Iterable[str], to: str = PILE) -> None:
        """Bring new cards into the deck."""
        new = list(cards)
        self._check_room(len(new))
        self._put(new, to)
        self._watcher("", to, new)
        self._turn_up()

    def destroy(self, card: str, source: str) -> str:
        """Take a card out of the deck for good, and give its name as the deck spells it."""
        card = self._take(card, source)
        self._leave([card], source, openly=True)
        self._watcher(source, REMOVED, [card])
        self._turn_up()
        return card

    def draw(
        self, to: str, count: int = 1, *, source: str = PILE, reshuffle: bool = False, into: "Deck | None" = None
    ) -> list[str]:
        """Draw `count` cards blind, or all that are left. `reshuffle` refills an empty pile from the discards."""
        drawn: list[Placed] = []
        while len(drawn) < count:
            if (reshuffle or self._layout.refills) and source == PILE and not self.count():
                self.reshuffle()
            if not self.count(source):
                break
            drawn.append(self._next() if source == PILE else Placed(self._blind(source), not is_secret(source)))
        return self._arrive(drawn, source, to, into)

    def move(self, card: str, source: str, to: str, *, into: "Deck | None" = None) -> str:
        """Move a card by name, in any case, and give its name as the deck spells it.

        With `into`, here and for `draw` and `move_all`, `to` is a place of that other deck.
        """
        return self._arrive([Placed(self._take(card, source), not is_secret(source))], source, to, into)[0]

    def move_all(self, source: str, to: str, *, into: "Deck | None" = None) -> list[str]:
        cards = self.cards(source)
        if source == PILE:
            self._layout.top, self._layout.bottom = [], []
        self._layout.places.pop(source, None)
        return self._arrive([Placed(card, not is_secret(source)) for card in cards], source, to, into)

    def pass_hands(self, seats: Sequence[int]) -> None:
        """Each seat's hand goes to the next, and the last one's to the first. What everyone knew of it goes along."""
        hands = [hand(seat) for seat in seats]
        for source, to in zip(hands, hands[1:] + hands[:1], strict=True):
            self._watcher(source, to, self.cards(source))
        for held in (self._layout.places, self._layout.seen):
            passed = [held.pop(place, None) for place in hands]
            held.update((place, cards) for place, cards in zip(hands[1:] + hands[:1], passed, strict=True) if cards)

    def stack(self, card: str, source: str, *, bottom: bool = False) -> str:
        """Put a card on top of the pile, or under it."""
        placed = Placed(self._take(card, source), public=not is_secret(source))
        self._layout.seen.pop(source, None)
        if bottom:
            self._layout.bottom.append(placed)
        else:
            self._layout.top.insert(0, placed)
        self._watcher(source, PILE, [placed.card])
        self._turn_up()
        return placed.card

    def reshuffle(self, *sources: str) -> None:
        """Shuffle these places, or else the discards, into the pile. No card's position is known afterwards."""
        cards = [card for place in dict.fromkeys((PILE, *(sources or (DISCARD,)))) for card in self.cards(place)]
        self._layout.top, self._layout.bottom = [], []
        for place in (PILE, *(sources or (DISCARD,))):
            self._layout.places.pop(place, None)
            self._layout.seen.pop(place, None)
        self._put(cards, PILE)
        self._turn_up()

    def odds(self, draws: int = 1) -> dict[str, Fraction]:
        """Each card's chance of being among the next draws, from what everyone knows: unseen cards are all alike."""
        known, unseen, blind = self._next_draws(draws)
        by_copies = {copies: _at_least_one(copies, unseen.total(), blind) for copies in set(unseen.values())}
        chances = {card: by_copies[unseen[card]] for card in sorted(unseen if blind else ())}
        return chances | dict.fromkeys(known, Fraction(1))

    def chance(self, cards: Iterable[str], draws: int = 1) -> Fraction:
        """The chance that at least one of these cards is among the next draws, on the same terms as `odds`."""
        wanted, (known, unseen, blind) = set(cards), self._next_draws(draws)
        if wanted.intersection(known):
            return Fraction(1)
        return _at_least_one(sum(unseen[card] for card in wanted), unseen.total(), blind)

    def _next_draws(self, draws: int) -> tuple[list[str], Counter[str], int]:
        """The cards that everyone knows are coming, all the unseen cards, and how many of those are coming."""
        layout = self._layout
        loose = [Placed(card, public=False) for card in layout.places.get(PILE, ())]
        pile = [*layout.top, *loose, *layout.bottom]
        unseen = Counter(placed.card for placed in pile if not placed.public) + Counter(self._held_unseen())
        known = [placed.card for placed in pile[:draws] if placed.public]
        return known, unseen, len(pile[:draws]) - len(known)

    def _held_unseen(self) -> Iterator[str]:
        for place, cards in self._layout.places.items():
            if place != PILE and is_secret(place):
                yield from (Counter(cards) - Counter(self._layout.seen.get(place, ()))).elements()

    def _check_room(self, count: int) -> None:
        if count + sum(map(self.count, self.places())) > MAX_CARDS:
            raise Refusal(f"A deck holds at most {MAX_CARDS:,} cards.")

    def _arrive(self, moved: list[Placed], source: str, to: str, into: "Deck | None") -> list[str]:
        """Put down cards taken from `source`."""
        cards, deck = [placed.card for placed in moved], into or self
        deck._check_room(len(cards))
        self._leave(cards, source, openly=not is_secret(to))
        if to != PILE and is_secret(to) and (shown := [placed.card for placed in moved if placed.public]):
            deck._layout.seen[to] = sorted(deck._layout.seen.get(to, []) + shown)
        deck._put(cards, to)
        self._watcher(source, to, cards)
        self._turn_up()
        deck._turn_up()
        return cards

    def _leave(self, cards: list[str], source: str, *, openly: bool) -> None:
        """Once a card leaves a place unseen, nobody knows what is still there."""
        left = Counter(self._layout.seen.pop(source, ())) - Counter(cards)
        if left and (openly or not cards):
            self._layout.seen[source] = sorted(left.elements())

    def _next(self) -> Placed:
        if self._layout.top:
            return self._layout.top.pop(0)
        return Placed(self._blind(PILE), public=False) if PILE in self._layout.places else self._layout.bottom.pop(0)

    def _blind(self, place: str) -> str:
        cards = self._layout.places[place]
        return self._pop(place, self._source.pick(cards))

    def _take(self, card: str, source: str) -> str:
        held = self.cards(source)
        spelled = card if card in held else next((name for name in held if folded(name) == folded(card)), None)
        if spelled is None:
            where = "that hand" if holder(source) is not None else f"“{source}”"
            raise Refusal(f"The deck {as_name(self.name)} has no “{card}” in {where}.")
        if spelled in (loose := self._layout.places.get(source, [])):
            return self._pop(source, loose.index(spelled))
        stack = next(end for end in (self._layout.top, self._layout.bottom) if spelled in (p.card for p in end))
        return stack.pop([placed.card for placed in stack].index(spelled)).card

    def _pop(self, place: str, index: int) -> str:
        card = self._layout.places[place].pop(index)
        if not self._layout.places[place]:
            del self._layout.places[place]
        return card

    def _put(self, cards: list[str], place: str) -> None:
        if cards:
            held = self._layout.places.setdefault(place, [])
            held += cards
            if is_secret(place):
                held.sort()
            elif place == SUPPLY:
                self._layout.stocked = list(dict.fromkeys([*self._layout.stocked, *cards]))

    def _turn_up(self) -> None:
        if self._layout.face_up and self.count():
            self._layout.top.insert(0, Placed(self._next().card, public=True))
            self._watcher(PILE, "top", [self._layout.top[0].card])


def _at_least_one(wanted: int, among: int, draws: int) -> Fraction:
    return 1 - Fraction(comb(among - wanted, draws), comb(among, draws))
