"""The words for effects on the hero's pad and in the arena, and the buttons for the Attack dice and the camp."""

from collections.abc import Iterator
from dataclasses import replace

from rollkeep.api import Action, Clause, Deed, Effects, Field, Refusal, Reply, Seat, Vocabulary, menu, read_cards
from rollkeep_plugins.hoplomachus.rules import arena, arena_moves, bag, events, pad
from rollkeep_plugins.hoplomachus.rules.more import KEEP
from rollkeep_plugins.hoplomachus.state import Ctx, State, hero_of, movers, require_playing

CAPACITY = "capacity|opportunity capacity"


class HoplomachusEffects(Effects[State]):
    """HP is what the hero has left, and Health the most that it can be."""

    words = Vocabulary(
        counters=(
            *("blessings", "influence|scion influence", "banes"),
            *("health|max health|maximum health|max hp", "leadership", "movement", "range", "navigation", CAPACITY),
        ),
        vitals=("hp|hit point|life",),
        bare=("blessings",),
        timings=(
            "start of combat|at the start of combat|at the start of the combat|setup",
            "won|when you win|if you win",
            "lost|when you lose|if you lose",
            "drawn|when drawn",
        ),
        synonyms=("enemy|rival",),
        lacks=("draw", "discard", "destroy", "put", "take", "buy", "look", "reveal", "shuffle", "move", "table"),
    )

    def vocabulary(self, text: str = "") -> Vocabulary:
        words, has_capacity = super().vocabulary(text), self.ctx.state.modules.boots
        return replace(words, counters=tuple(each for each in words.counters if has_capacity or each != CAPACITY))

    def players(self) -> list[str]:
        return [hero_of(self.ctx)]

    def seats(self, who: str) -> list[Seat]:
        return list(movers(self.ctx))

    def me(self) -> str:
        require_playing(self.ctx)
        return hero_of(self.ctx)

    def offered_for(self, clause: Clause) -> list[str]:
        return [] if clause.what == "hp" else [""]

    def value(self, who: str, name: str) -> int:
        if name == "player":
            return 1
        if who not in self.players():
            if name != "hp" or not self.ctx.in_fight or who not in map(str, arena.units(self.ctx)):
                raise Refusal(f"I keep no {pad.LABELS.get(name, name)} for {who}.")
            return super().value(who, "health")  # The tracker's name for a unit's HP.
        if name == "banes":
            raise Refusal("Banes can only be gained. More in /play takes one out of the bag.")
        if (value := pad.number(self.ctx, name)) is None:
            raise Refusal(f"{pad.LABELS[name]} is not set here.")
        return value

    def maximum(self, who: str, vital: str) -> int:
        return self.value(who, "health") if who in self.players() else super().maximum(who, "health")

    def change(self, who: str, counter: str, by: int) -> None:
        ctx = self.ctx
        if who not in self.players():
            self.value(who, counter)  # It refuses all but the HP of a unit in the arena.
            ctx.say(arena_moves.change_hp(ctx, who, by).headline)
        elif counter == "banes" and by >= 0:
            bag.gain_banes(ctx, by)
        else:
            old, limits = self.value(who, counter), pad.BOUNDS[counter]
            most = max(ctx.state.pad.health, old) if counter == "hp" and ctx.state.pad.health else limits.high
            pad.write(ctx, counter, min(max(old + by, limits.low or 0), most or old + by))

    def do_set(self, deed: Deed) -> None:
        """A line of the pad may have been empty."""
        if deed.who in self.players() and deed.what in pad.LABELS:
            pad.write(self.ctx, deed.what, deed.amount)
        else:
            super().do_set(deed)

    def do_damage(self, deed: Deed) -> None:
        if deed.card and deed.clause.who == "the target" and deed.who in self.players():
            raise Refusal("No rival stands in the bot's arena.")
        self.do_lose(deed)

    def actions(self) -> Iterator[Action]:
        state = self.ctx.state
        yield Action("Change Attack", _change_attack)
        if len(state.camp) < pad.MAX_CAMP:
            yield Action("Gain for the camp", _gain)
        if state.camp or events.held(self.ctx):
            yield Action("Spend from the camp", things_in_camp, prompt="What leaves your camp?")


def _change_attack(ctx: Ctx) -> Reply:
    form = ctx.fill_in("attack", "What are your Attack dice now?", "Change them", [pad.box(ctx, "attack")])
    pad.write(ctx, "attack", form["attack"])
    return Reply("The pad is updated.")


def _gain(ctx: Ctx) -> Reply:
    box = Field("things", "Their names, with commas between", example="Archer")
    given = ctx.fill_in("gain", "Which units, tactics or prowesses do you gain?", "Name them", [box])
    pad.gain(ctx, read_cards(given["things"], "Unit"))
    return Reply("The camp grows.")


@menu("more.camp")
def things_in_camp(ctx: Ctx) -> Iterator[Action]:
    yield from (Action(card, discard, card) for card in events.held(ctx))
    yield from (Action(name, _spend, name) for name in ctx.state.camp)
    yield KEEP


def discard(ctx: Ctx, card: str) -> Reply:
    events.spend_opportunity(ctx, card)
    return Reply(f"{card} leaves the camp.")


def _spend(ctx: Ctx, name: str) -> Reply:
    ctx.cards.show(name)
    pad.lose(ctx, name)
    return Reply(ctx.recap(f"{name} leaves the camp."))
