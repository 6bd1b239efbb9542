"""What an effect was read as: plain values, which a game can inspect without playing them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

ME, PARTY, TARGET = "", "the party", "the target"
EACH_PLAYER, EACH_OTHER, A_PLAYER, ANOTHER = "each player", "each other player", "a player", "another player"
AN_OPPONENT, EACH_OPPONENT, RANDOM_OPPONENT = "an opponent", "each opponent", "a random opponent"
HAND, DECK, DISCARDS, IN_PLAY = "hand", "deck", "discard pile", "play"
BY_HAND, END_OF_ROUND = "by hand", "end of round"
CARD_VERBS = ("draw", "discard", "destroy", "put", "take", "buy", "look", "reveal", "shuffle")


@dataclass(frozen=True)
class Clause:
    """One verb with its nouns, or a joiner of other clauses. Saved games hold these, so fields are only added.

    `amount` is dice notation, with the doer's values in braces: "1d6+{strength}". `who` is whom it is done to, if not
    the doer. `how` is "random", "top", "this", "all", "up to" or "down to" for cards, and a comparison with `limit`
    for an "if". Of a card, `limit` is the most that it may cost. It lasts `until` a time has come `rounds` times.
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

    @property
    def number(self) -> int | None:
        """The amount, if it is a plain number."""
        return int(self.amount) if self.amount.removeprefix("-").isdecimal() else None


Clauses = tuple[Clause, ...]


@dataclass(frozen=True)
class Sentence:
    """As it was typed, with any that only make sense together with it. With no `clauses`, it is done by hand."""

    text: str
    clauses: Clauses = ()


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
        """The sentences that are left to the players, now or at their trigger, as they were typed."""
        return [s.text for s in self.sentences if not s.clauses or any(c.verb == BY_HAND for c in walk(s.clauses))]


def walk(clauses: Iterable[Clause]) -> Iterator[Clause]:
    """These clauses, and all that they hold."""
    for clause in clauses:
        yield clause
        yield from walk((*clause.parts, *clause.then, *clause.otherwise))
