"""Who is who in an effect, and what their numbers are. Everyone goes by a name."""

import re
from dataclasses import asdict, dataclass
from typing import Any, Generic, TypeVar

from rollkeep.engine.context.context import Context
from rollkeep.engine.questions.asking import as_json
from rollkeep.model.effects.clauses import BEST_RESULT, OWN_RESULT, PARTY, RESULT, THAT_MANY, WORST_RESULT, Clause
from rollkeep.model.effects.lasting import Recalled
from rollkeep.model.effects.vocabulary import Vocabulary
from rollkeep.model.fighters import HEROES, Fighter
from rollkeep.model.names import named
from rollkeep.model.parsing import LARGEST
from rollkeep.model.party import Hero, Party, counters_of, label
from rollkeep.model.values import Seat
from rollkeep_tables import notation
from rollkeep_tables.errors import Refusal

S = TypeVar("S")


@dataclass(frozen=True)
class Deed:
    """A clause as it is done to one target: `who`, `by` its doer, with its `amount` worked out.

    `card` is the card that is being played, if any. `picked` is the answer to the deed's `question`.
    """

    clause: Clause
    who: str
    by: str
    amount: int = 0
    card: str = ""
    picked: tuple[str, ...] = ()

    @property
    def what(self) -> str:
        """The clause's noun."""
        return self.clause.what


class People(Generic[S]):
    words = Vocabulary()

    def __init__(self, ctx: Context[S]) -> None:
        self.ctx = ctx

    @property
    def applier(self) -> Seat:
        """The seat that began what is being played. `ctx.seat` is whoever answered last."""
        running = self.ctx._tx.running
        return running.procedure.started_by if running else self.ctx.seat

    def players(self) -> list[str]:
        """Whom "each player" means: the heroes, or where there are none, `str(seat)` for each player."""
        return [str(each) for each in self.ctx.party.heroes or self.ctx.players]

    def seats(self, who: str) -> list[Seat]:
        """Who chooses for this one. With none, anyone may."""
        if who == PARTY:
            return list(dict.fromkeys(seat for player in self.players() for seat in self.seats(player)))
        hero = named(who, self.ctx.party.heroes)
        return [hero.seat] if hero else [seat for seat in (*self.ctx.players, *self.ctx.gms) if str(seat) == who][:1]

    def me(self) -> str:
        """The acting seat's own player. A step asks which, if it has several."""
        mine = [who for who in self.players() if self.ctx.seat in self.seats(who)] or [str(self.ctx.seat)]
        if mine[1:] and not self.ctx._tx.running:
            raise Refusal(f"Say whom it is for, with hero: {' or '.join(mine)}.")
        return self.ctx.choose("me", "Which of yours does it?", mine) if mine[1:] else mine[0]

    @property
    def _is_only_gm(self) -> bool:
        return self.ctx.seat in self.ctx._tx.campaign.gms and self.ctx.seat not in self.seats(PARTY)

    def _needs_a_player(self, words: str) -> bool:
        """Whether a GM who does not play must say whom these words are for. With none, they are not yet known."""
        if not (self._is_only_gm and self.players()):
            return False
        own = (each for each in self.ctx.read_effect(words).clauses if not each.who and each.verb != "roll")
        return not words or any(not self.is_shared(each.what) for each in own)

    def _doer(self, words: str = "") -> str:
        """In a step, whom an effect that the acting seat brings about is for."""
        return self.ctx.choose("me", "Whom is it for?", self.players()) if self._needs_a_player(words) else self.me()

    def foes(self, who: str) -> list[str]:
        """Those whom this one is fighting. With none, "an opponent" is another player."""
        standing = self.ctx.fight.standing() if self.ctx.in_fight else []
        side = next((fighter.side for fighter in standing if fighter.name == who), HEROES)
        return [fighter.name for fighter in standing if fighter.side != side]

    def team(self, who: str) -> list[str]:
        """Whom "your fighters" means: the players that have this one's seats."""
        return [player for player in self.players() if self.seats(player) == self.seats(who)]

    def is_shared(self, counter: str) -> bool:
        """Whether the party has this counter, rather than each player."""
        party = self.ctx.party
        return counter in counters_of(party) and all(hero[counter] is None for hero in party.heroes)

    def value(self, who: str, name: str) -> int:
        """One of the vocabulary's counters or values. A condition or a fact is 1 or 0. Refused if it is not known."""
        if name == "player":
            return len(self.players())
        if (value := self._sheet(who, name)[name]) is None:
            raise Refusal(f"{label(name)} is not set for {who}.")
        return value

    def maximum(self, who: str, vital: str) -> int:
        """What "heal all" heals up to."""
        return self._sheet(who, vital).maximum(vital) or 0

    def half(self, value: int) -> int:
        """Halves round down."""
        return value // 2

    def change(self, who: str, counter: str, by: int) -> None:
        """Move a counter as far as it can go. Gains, losses, damage and healing all end here."""
        self._sheet(who, counter).adjust(counter, by)

    def spend(self, who: str, counter: str, amount: int) -> None:
        """Pay a price that is known to be there."""
        self.change(who, counter, -amount)
        self._use_bonus(who, counter, amount)

    def _use_bonus(self, who: str, counter: str, amount: int) -> None:
        """Of "+2 Gold this turn", what is spent is not taken back when the turn ends."""
        for lasting in self.ctx._lasting("modify", None if self.is_shared(counter) else who, counter):
            used = max(min(lasting.moved, amount), 0)
            lasting.moved, amount = lasting.moved - used, amount - used

    def _total(self, amount: str, who: str, what: str = "") -> int:
        """Dice in it are rolled openly."""
        dice = re.sub("{(.*?)}", lambda value: f"({self._worth(who, value[1])})", amount or "0")
        if "d" in dice:
            return min(self.ctx.roll_dice(dice, what), LARGEST)
        return min(notation.roll(notation.parse(dice), self.ctx._tx.dice)[0].total, LARGEST)

    def _worth(self, who: str, name: str) -> int:
        how, _, counter = name.partition(" ")
        if share := re.fullmatch(r"(.+) / (\d+)", name):
            return self._worth(who, share[1]) // int(share[2])
        if name == WORST_RESULT:
            return min(self._recall(player).number for player in self.players())
        if name == BEST_RESULT:
            tested = [name for name, each in self._stored_play["recalled"].items() if each]
            return max(self._recall(name).number for name in tested or [who])
        if name in (THAT_MANY, RESULT, OWN_RESULT):
            return self._recall(who).number
        if how == "half":
            return self.half(self._worth(who, counter))
        if how == "lost" and counter:
            return max(self.maximum(who, counter) - self.value(who, counter), 0)
        return self.value(who, name)

    @property
    def _stored_play(self) -> dict[str, Any]:
        """The Play of the running step, as it is stored."""
        running = self.ctx._tx.running
        return dict(running.procedure.frames[0].arguments.get("play", {})) if running else {}

    def _recall(self, who: str) -> Recalled:
        recalled = self._stored_play.get("recalled", {})
        if not (found := recalled.get(who) or recalled.get(PARTY)):
            raise Refusal("That follows from something that I did not play.")
        return Recalled(**found)

    def _remember(self, who: str, recalled: Recalled | None) -> None:
        """Hand it to the steps of the same effect that are still to run."""
        mine, running = self._stored_play, self.ctx._tx.running
        for frame in (*running.planned, *running.procedure.frames[1:]) if running and mine.get("effect") else ():
            play = frame.arguments.get("play")
            if isinstance(play, dict) and all(play.get(name) == mine[name] for name in ("effect", "chain")):
                known = play["recalled"] | {who: recalled and as_json(asdict(recalled))}
                frame.arguments = frame.arguments | {"play": play | {"recalled": known}}

    def _fighter(self, who: str) -> Fighter | None:
        return named(who, self.ctx.fight.fighters) if self.ctx.in_fight else None

    def _body(self, who: str) -> Hero | Fighter:
        if found := self._fighter(who) or named(who, self.ctx.party.heroes):
            return found
        raise Refusal(f"That takes a hero, and there is none for {who}.")

    def _sheet(self, who: str, counter: str) -> Hero | Fighter | Party:
        fighter = self._fighter(who)
        is_partys = self.is_shared(counter) and not (fighter and not fighter.is_hero)
        return self.ctx.party if is_partys else self._body(who)
