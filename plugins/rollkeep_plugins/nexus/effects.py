"""What the words on a card mean here. They join the play that is being aimed, and so wait for Reactions with it."""

from collections.abc import Iterable
from dataclasses import replace

from rollkeep.api import Action, Clause, Deck, Deed, Effects, Refusal, Seat, Verb, Vocabulary, heeds, named
from rollkeep_plugins.nexus.rules import aiming, applying, effects, library, phases, pieces, sides, stack, targets
from rollkeep_plugins.nexus.rules.effects import KINDS
from rollkeep_plugins.nexus.rules.sides import HeroSide, Side
from rollkeep_plugins.nexus.state import LORD, MOST, Effect, Piece, Play, State

_ONE_FOE = ("the target", "an opponent")
A_MONSTER, EACH_MONSTER = "a Monster", "each Monster"
_DONE_TO_MONSTERS = ("damage", "heal", "afflict", "cure")
_MONSTERS = (f"{A_MONSTER}|one Monster|any Monster|target Monster", f"{EACH_MONSTER}|every Monster|all Monsters")


class NexusEffects(Effects[State]):
    offers_verbs = False
    words = Vocabulary(
        counters=("ether", "charges"),
        vitals=("health",),
        conditions=("Guard", targets.HIDDEN),
        timings=("at the start of your turn|at the beginning of your turn|at the start of each of your turns",),
        verbs=(
            Verb("spread", amount=True, nouns=("damage",)),
            Verb("prevent|block", amount=True, nouns=("damage", "")),
            Verb("cancel a play|cancel an action|cancel a reaction"),
            Verb("take an extra action|gain an extra action|take another action|take an additional action"),
            Verb("bring in", amount=True, nouns=("monsters",)),
            Verb("bring in a monster|bring in one monster"),
        ),
        own_words=("player", "players", "fighter", "fighters"),  # "Each" of those would leave a side out.
        lacks=("lose", "set", "modify", "destroy", "take", "buy", "look", "reveal", "shuffle", "move"),
    )

    def vocabulary(self, text: str = "") -> Vocabulary:
        return replace(self.words, values=("hero|heroes",), names=(*self.players(), *_MONSTERS))

    def players(self) -> list[str]:
        return list(map(str, sides.standing(self.ctx)))

    def foes(self, who: str) -> list[str]:
        return list(map(str, targets.foes(self.ctx, self._owner(who))))

    def seats(self, who: str) -> list[Seat]:
        """A Monster has none, since nobody's consent is needed to hit one."""
        return [side.seat for side in sides.active(self.ctx) if side.name == who]

    def me(self) -> str:
        phases.require(self.ctx)
        if (play := stack.undeclared(self.ctx)) and self.seats(play.by) == [self.ctx.seat]:
            return play.by
        return LORD if self.ctx.seat == self.ctx.state.lord else super().me()

    def deck(self, who: str, name: str = "") -> Deck:
        return sides.called(self.ctx, who).deck

    def value(self, who: str, name: str) -> int:
        side = sides.called(self.ctx, who)
        if name == "charges":
            return max(self._charged(side).values(), default=0)
        if name == "ether":
            return side.record.ether if isinstance(side, HeroSide) else 0
        return len(self.ctx.state.heroes) if name == "hero" else super().value(who, name)

    def actions(self) -> Iterable[Action]:
        is_aiming = applying.is_aiming(self.ctx, self.applier)
        return aiming.additions(self.ctx, KINDS) if is_aiming else applying.passives(self.ctx, self.applier)

    def aims(self, clause: Clause, doer: str) -> bool:
        """Guard and Hidden decide whom a single hit may go to."""
        return clause.verb == "damage" and clause.who in (*_ONE_FOE, "a player" if doer == LORD else A_MONSTER)

    def question(self, deed: Deed) -> None:
        """Cards are picked once the play has resolved."""

    def do_damage(self, deed: Deed) -> None:
        side = self._side(deed)
        if self.aims(deed.clause, deed.by) or (deed.who == A_MONSTER and not side.is_lord):
            self._give(deed, "damage")
            return
        is_lords = deed.who in (A_MONSTER, EACH_MONSTER) or self._owner(deed.who).is_lord
        for body in self._bodies(deed):
            self._give(deed, "hurt" if is_lords == side.is_lord else "damage", body)

    def do_spread(self, deed: Deed) -> None:
        if deed.clause.who:
            raise Refusal("I can only spread damage among all the foes.")
        self._give(deed, "damage")

    def do_heal(self, deed: Deed) -> None:
        for body in self._bodies(deed):
            self._give(deed, "heal", body)

    def do_prevent(self, deed: Deed) -> None:
        for body in self._bodies(deed) if deed.clause.who else [None]:
            self._give(deed, "prevent", body)

    def do_cancel_a_play(self, deed: Deed) -> None:
        self._give(deed, "cancel")

    def do_take_an_extra_action(self, deed: Deed) -> None:
        self._give(deed, "extra", [deed.who])

    def do_bring_in(self, deed: Deed) -> None:
        self._give(deed, "monsters")

    def do_bring_in_a_monster(self, deed: Deed) -> None:
        self.do_bring_in(replace(deed, amount=1))

    def do_draw(self, deed: Deed) -> None:
        self._give(deed, "draw", [deed.who])

    @heeds(how="random")
    def do_discard(self, deed: Deed) -> None:
        if not named(deed.who, sides.active(self.ctx)):
            raise Refusal(f"{deed.who} has no hand of cards.")
        self._give(deed, "lose" if deed.clause.how else "discard", [deed.who])

    @heeds(source="discard pile", to="hand")
    def do_put(self, deed: Deed) -> None:
        if deed.amount != 1:
            raise Refusal("I can only take one discard back into the hand.")
        if deed.who != self._side(deed).name:
            raise Refusal("Each side takes back its own discards.")
        self._give(deed, "recover")

    def do_gain(self, deed: Deed) -> None:
        if deed.what == "ether":
            raise Refusal("Ether comes from hits. If a card says otherwise, use Fix in /play.")
        if deed.what == sides.HEALTH:
            self.do_heal(deed)
            return
        own = [piece.name for piece in self.ctx.state.pieces if piece.printed_name == deed.card]
        self._give(deed, "charge", own or (None if deed.who == self._side(deed).name else [deed.who]))

    def do_pay(self, deed: Deed) -> None:
        if deed.what == sides.HEALTH:
            raise Refusal("I cannot tell whether hit points that are paid count as a hit.")
        if (held := self.value(deed.who, deed.what)) < deed.amount:
            raise Refusal(f"{deed.who} has only {held} to spend.")
        enough = [name for name, held in self._charged(self._owner(deed.who)).items() if held >= deed.amount]
        self._give(deed, *(("ether", [deed.who]) if deed.what == "ether" else ("spend", enough)))

    def do_afflict(self, deed: Deed) -> None:
        self._switch(deed, to=True)

    def do_cure(self, deed: Deed) -> None:
        self._switch(deed, to=False)

    def _switch(self, deed: Deed, *, to: bool) -> None:
        if not deed.what:
            raise Refusal("Say whether that is Guard or Hidden.")
        has = targets.is_hidden if deed.what == targets.HIDDEN else lambda body: isinstance(body, Piece) and body.guard
        for meant in self._bodies(deed):
            bodies = filter(None, (named(name, targets.everyone(self.ctx)) for name in meant))
            self._give(deed, deed.what.lower(), [body.name for body in bodies if has(body) != to])

    def _give(self, deed: Deed, kind: str, among: list[str] | None = None) -> None:
        """One effect, for one of these targets or else for any that is legal."""
        ctx, play, side = self.ctx, self._play(deed), self._side(deed)
        effect = Effect(kind, min(deed.amount, MOST))
        if play and len(play.effects) >= aiming.MAX_EFFECTS:
            raise Refusal(f"A play holds at most {aiming.MAX_EFFECTS} effects.")
        if KINDS[kind].reacts and not (play and play.is_reaction):
            raise Refusal("Only a Reaction can do that.")
        if play and among is None and kind in aiming.AIMED_LAST:
            effect.spread = deed.clause.verb == "spread" or library.play_card(ctx, play).fields.get("spread") == "yes"
            play.effects.append(effect)
            return
        possible = map(str, effects.legal(ctx, side, kind) if among is None else KINDS[kind].targets(ctx, side))
        if not (names := [name for name in possible if among is None or name in among]):
            ctx.note(f"“{KINDS[kind].label}” has nothing to apply to for {deed.who}, so it is left out.")
            return
        prompt = f"Who or what does “{KINDS[kind].label}” apply to?"
        effect.target = ctx.choose("target", prompt, names, by=side.seat if deed.card else None)
        if play:
            play.effects.append(effect)
        elif deed.card or ctx.seat != self.applier:  # The rules call for it, or another has just agreed to it.
            effects.apply(ctx, side, effect)
        else:
            applying.apply_by_hand(ctx, side, effect)
        if not play:
            ctx.recap(f"{side} uses an effect to {effects.worded(effect)}.")

    def _play(self, deed: Deed) -> Play | None:
        """The play that these words belong to."""
        play = stack.undeclared(self.ctx)
        if play is None or play.stage != "aiming":
            return None
        is_its = deed.card == library.play_card(self.ctx, play).name
        return play if is_its or (not deed.card and self.seats(play.by) == [self.applier]) else None

    def _side(self, deed: Deed) -> Side:
        """Whose effect it is. In "each Hero takes 1 damage", that is not the one who takes it."""
        play, clause = self._play(deed), deed.clause
        if deed.by in (A_MONSTER, EACH_MONSTER) and (clause.who or clause.verb not in _DONE_TO_MONSTERS):
            raise Refusal("I cannot have the Monsters do that.")
        return self._owner(play.by if play else deed.by)

    def _owner(self, name: str) -> Side:
        if side := sides.owner_of(self.ctx, name):
            return side
        raise Refusal(f"{name} has no side in this game.")

    def _bodies(self, deed: Deed) -> list[list[str]]:
        """One is picked from each list. The Blight Lord has no hit points, and so stands for a Monster."""
        monsters = list(map(str, pieces.monsters(self.ctx)))
        if deed.who == EACH_MONSTER:
            return [[name] for name in monsters]
        return [monsters if deed.who in (LORD, A_MONSTER) else [deed.who]]

    def _charged(self, side: Side) -> dict[str, int]:
        return {str(each): self.ctx.state.charges[str(each)] for each in KINDS["spend"].targets(self.ctx, side)}
