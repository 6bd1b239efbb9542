"""A campaign's fights: one for each game, and one of the group's own."""

from collections.abc import Iterable
from typing import Any

from rollkeep.engine.context.flows import Flows, Step
from rollkeep.engine.questions import procedures
from rollkeep.engine.questions.asking import as_json, find_step
from rollkeep.engine.saved.documents import FIGHTS
from rollkeep.engine.transaction import Transaction
from rollkeep.model import fights
from rollkeep.model.fights import STOPPED, Fight, Order
from rollkeep.model.party import Hero
from rollkeep.model.procedures import Frame
from rollkeep.model.values import Seat
from rollkeep_tables.errors import Refusal


class Fighting(Flows):
    """The part of a Context that starts and ends fights."""

    def new_fight(
        self,
        title: str,
        heroes: Iterable[Hero] = (),
        *,
        order: Order = "initiative",
        buttons: bool = True,
        then: Step | None = None,
        **arguments: Any,
    ) -> Fight:
        """Start a fight. However it ends, the step `then(ctx, outcome=outcome, **arguments)` is begun.

        Without `buttons`, the game runs the rounds by its own questions. Refused while its last fight is under way.
        """
        if self.in_fight:
            raise Refusal("A fight is under way here. /fight show has it, and /fight end ends it.")
        fight, held = Fight(title, order, buttons=buttons), all_fights(self._tx)
        if then:
            frame = procedures.new_frame(find_step(self._expansion, then), {**arguments, "outcome": ""}, None)
            fight.then, fight.arguments = frame.step, as_json(arguments)
        if last := held.pop(self._expansion.name, None):  # The newest comes last.
            fight.number = last.number + 1
        held[self._expansion.name] = fight
        fight.attach(self._tx.party)
        for hero in heroes:
            fight.add_hero(hero)
        self._tx.mark_stale()  # So that the core's questions are derived again, even from a game's `advance`.
        return fight

    @property
    def in_fight(self) -> bool:
        """Whether a fight of this expansion's is under way."""
        fight = all_fights(self._tx).get(self._expansion.name)
        return fight is not None and not fight.outcome

    @property
    def fight(self) -> Fight:
        """This expansion's latest fight, which can still be read once it has ended. Refused if there is none."""
        if (fight := all_fights(self._tx).get(self._expansion.name)) is None:
            raise Refusal(f"{self._expansion.title} has no fight here.")
        return fight

    def end_fight(self, outcome: str = "") -> None:
        """End this expansion's fight, if one is under way. Left out, the outcome is `decided`, or else "stopped"."""
        if self.in_fight:
            end(self._tx, self._expansion.name, outcome)


def all_fights(tx: Transaction) -> dict[str, Fight]:
    """By the name of their game, the oldest first."""
    held = tx.documents.open(FIGHTS)
    for fight in held.values():
        fight.attach(tx.party)
    return held


def under_way(tx: Transaction) -> dict[str, Fight]:
    """Those of a game that is off wait for it to be on again."""
    enabled = [expansion.name for expansion in tx.all_expansions]
    return {name: fight for name, fight in all_fights(tx).items() if name in enabled and not fight.outcome}


def end(tx: Transaction, game: str, outcome: str) -> None:
    fight = all_fights(tx)[game]
    fight.finish(outcome or fight.decided or STOPPED)
    tx.mark_stale()
    if fight.then:
        procedures.start(tx, game, Frame(fight.then, {**fight.arguments, "outcome": fight.outcome}))


def runners(tx: Transaction, fight: Fight) -> list[Seat]:
    """Who plays the opponents and sees their hidden numbers. A game's fight has nobody while there is no GM."""
    return tx.campaign.gms or ([] if fight.started_by is None else [fight.started_by])


def report_changes(tx: Transaction) -> list[str]:
    """The lines on what a command did to opponents. Hidden numbers are told to whoever runs the fight."""
    before = tx.documents.before_change(FIGHTS)
    if before is None:
        return []
    after = all_fights(tx)
    for game, fight in after.items():
        for line in fights.hidden_changes(before, {game: fight}):
            for seat in runners(tx, fight):
                tx.draft.whispers[seat].append(line)
    return list(fights.changes(before, after))
