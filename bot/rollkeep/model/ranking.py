"""How a game came out."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from rollkeep.model.text import counted, listed


@dataclass(frozen=True)
class Ranking:
    """The places of a finished game, from the first. Those who tie share one. Each is a Seat or a side's name.

    With no places, the game is over and its players judge the result.
    """

    places: tuple[tuple[object, ...], ...]
    scores: tuple[str, ...] = ()
    """Each place's score in words, if the game has scores."""
    tie_break: str = ""
    """What parts equal scores, such as "fewest cards". The headline gives it if that decided the winner."""

    @classmethod
    def by_score(
        cls, scores: Mapping[Any, int | tuple[int, ...]], unit: str = "points", *, one: str = "", tie_break: str = ""
    ) -> "Ranking":
        """The highest wins. Of a tuple, the first number is the score, and the others break ties.

        A score of 1 drops the last "s" of `unit`, unless `one` gives the word.
        """
        figures = {who: score if isinstance(score, tuple) else (score,) for who, score in scores.items()}
        best_first = sorted(set(figures.values()), reverse=True)
        places = (tuple(who for who in figures if figures[who] == score) for score in best_first)
        in_words = (counted(score[0], one or unit.removesuffix("s"), unit) for score in best_first)
        return cls(tuple(places), tuple(in_words), tie_break)

    @classmethod
    def of_sides(cls, won: Iterable[object], lost: Iterable[object]) -> "Ranking":
        """For a game that is simply won or lost. Either side may be empty, as when all play against the game."""
        return cls((tuple(won), tuple(lost)))

    @property
    def winners(self) -> tuple[object, ...]:
        return self.places[0] if self.places else ()

    @property
    def headline(self) -> str:
        if not self.winners:
            return "The game is lost." if self.places else ""
        verb = "wins" if len(self.winners) == 1 else "share the win" if self.scores else "win"
        how = f" with {self.scores[0]}" if self.scores else ""
        if self.scores[1:] and self.scores[0] == self.scores[1]:
            how += ", on the tie-break" + (f" ({self.tie_break})" if self.tie_break else "")
        return f"{listed(self.winners)} {verb}{how}."

    @property
    def lines(self) -> list[str]:
        """The table of scores, if there is more than one to give."""
        lines, number = [], 1
        for place, score in zip(self.places, self.scores, strict=False):
            lines.append(f"{number}) {listed(place)}: {score}")
            number += len(place)
        return lines if lines[1:] else []
