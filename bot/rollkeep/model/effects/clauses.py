"""What an effect was read as: plain values, which a game can inspect without playing them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

ME, PARTY, TARGET = "", "the party", "the target"
EACH_PLAYER, EACH_OTHER, A_PLAYER, ANOTHER = "each player", "each other player", "a player", "another player"
AN_OPPONENT, EACH_OPPONENT, RANDOM_OPPONENT = "an opponent", "each opponent", "a random opponent"
A_FIGHTER, EACH_FIGHTER, ONE_OF_MINE, EACH_OF_MINE = (
    "a fighter",
    "each fighter",
    "one of your fighters",
    "each of your fighters",
)
RANDOM_PLAYER = "a random player"
RANKED = ("the player in first place", "the player in last place")
"""Only the players know what a place is reckoned by, so they are asked."""
AN_ALLY, EACH_ALLY = "an ally", "each ally"
EXTREME = re.compile(r"the player with the (most|least) (.+)")
LEFT, RIGHT = "the player to your left", "the player to your right"
NEAR = re.compile(r"(.+?) (?:adjacent to|(?:within (\d+)|in the same) (.+?)s? (?:of|as)) (.+)")
"""A `who` that is only some of a group: the group, how far in which of the `areas`, and from whom."""
HAND, DECK, DISCARDS, IN_PLAY, BOTTOM = "hand", "deck", "discard pile", "play", "bottom"
THEM, REST = "them", "the rest"
"""Sources that speak of an earlier clause: its cards, and those looked at that nothing has been done with."""
BACK = "back"
"""The `deck` that such cards were on."""
COUNTED = re.compile(r"(?:(.+) )?cards (in hand|in play|in discard pile|you own|among them|drawn|[a-z]+ed)")
"""A value that is a number of cards: of which types, and where."""
THAT_MANY, RESULT, OWN_RESULT, BEST_RESULT = "that many", "the result", "the test result", "the best result"
WORST_RESULT, TOTAL = "the worst result", "total"
THAT_ONE, INSTEAD, MORE = "that one", "instead", "more"
"""A target, and two joiners, that stand only until what they speak of is found."""
FAILED, PASSED, CRITICAL, SCORING = 0, 1, 2, "scoring"
BY_HAND, END_OF_TURN, END_OF_ROUND = "by hand", "end of turn", "end of round"
MOST_TIMES, MOST_OPTIONS = 10, 10
CARD_VERBS = ("draw", "discard", "destroy", "put", "take", "buy", "look", "reveal", "shuffle")


@dataclass(frozen=True)
class Clause:
    """One verb with its nouns, or a joiner of other clauses. Saved games hold these, so fields are only added.

    `amount` is dice notation, with the doer's values in braces: "1d6+{strength}". `who` is whom it is done to, if not
    the doer. `how` is "random", "top", "this", "all", "up to" or "down to" for cards, and a comparison with `limit`
    for an "if". Of a card, `what` is its types with bars between, `but` a type that it may not have, and `limit` the
    most that it may cost, unless its `price` is reckoned otherwise. It lasts `until` a time has come `rounds` times.
    A counter's `to` is which of the doer's holders it is for, such as "each hero" or "one hero".

    The joiners are "each" (`who` does the `parts`), "all", "repeat", "choose", "may" and "try" (`then` follows if the
    `parts` are done), "if" and "test" (`then` or `otherwise`), and "when" (`then`, at the trigger `what`).
    """

    verb: str
    amount: str = ""
    what: str = ""
    who: str = ME
    kinds: tuple[str, ...] = ()
    how: str = ""
    limit: int | None = None
    deck: str = ""
    source: str = ""
    to: str = ""
    until: str = ""
    rounds: int = 1
    parts: "tuple[Clause, ...]" = ()
    then: "tuple[Clause, ...]" = ()
    otherwise: "tuple[Clause, ...]" = ()
    but: str = ""
    price: str = ""
    ordered: bool = False
    """Whether the player picks the order in which cards go onto the deck."""
    least: int | None = None
    """The other end of a `limit` that an "if" is "between". Either end may be open."""
    difficulty: str = ""
    """Of a test, as it is printed: "4" or "-1"."""

    @property
    def number(self) -> int | None:
        """The amount, if it is a plain number."""
        return int(self.amount) if self.amount.removeprefix("-").isdecimal() else None

    @property
    def is_narrowed(self) -> bool:
        """Of a verb for cards, whether only some types or prices will do."""
        return bool(self.what or self.but) or self.limit is not None


Clauses = tuple[Clause, ...]


@dataclass(frozen=True)
class Sentence:
    """As it was typed, with any that only make sense together with it. With no `clauses`, it is done by hand."""

    text: str
    clauses: Clauses = ()

    @property
    def plays(self) -> bool:
        """Whether any of it is played. Under a heading, the rest may still be done by hand."""
        return any(clause.verb not in ("when", BY_HAND) for clause in walk(self.clauses))


@dataclass(frozen=True)
class Reading:
    """An effect's sentences, in order."""

    sentences: tuple[Sentence, ...]

    @property
    def clauses(self) -> Clauses:
        """Those of the sentences that were understood."""
        return tuple(clause for sentence in self.sentences for clause in sentence.clauses)

    @property
    def by_hand(self) -> list[str]:
        """The sentences that are left to the players, whole or in part, now or at their trigger, as they were typed."""
        return [s.text for s in self.sentences if not s.clauses or any(c.verb == BY_HAND for c in walk(s.clauses))]


def may_be_new(cards: Clause, to: object) -> bool:
    """Whether cards that are put there from no named place may come from outside the hand."""
    return bool(cards.what or cards.but) or cards.how == "random" or to == IN_PLAY


def walk(clauses: Iterable[Clause]) -> Iterator[Clause]:
    """These clauses, and all that they hold."""
    for clause in clauses:
        yield clause
        yield from walk((*clause.parts, *clause.then, *clause.otherwise))
