"""What a game meets over months: players leave, are erased and are replaced, and the group goes back."""

from collections.abc import Callable

from rollkeep.engine import controls
from rollkeep.engine.questions.procedures import BOOKKEEPING
from rollkeep.engine.questions.whose_move import awaited
from rollkeep.engine.responses import Offer, Response
from rollkeep.engine.saved.documents import TURNS
from rollkeep.testing.random_player.group import Group
from rollkeep_storage.campaigns import Document

WAYS_ON = ("_pass_for", "_take_over", "_play_without")
MOST_LOSSES, MOST_RETURNS = 4, 4
"""In one game, so that it can still end."""


class Months:
    def __init__(self, group: Group) -> None:
        self._group, self._chance = group, group.chance
        self._losses = self._returns = self._newcomers = 0
        self._after: dict[int, dict[str, Document]] = {}
        """The game as each event left it, since the seats last changed."""

    def moves(self) -> dict[Callable[[], None], float]:
        group = self._group
        self._after.setdefault(group.tx.campaign.meta.events, _game(group.documents))
        is_played = any(progress.round for progress in group.progress())
        is_held_up = any(map(group.tx.campaign.is_empty, awaited(group.tx)))
        return {
            self._lose_a_player: is_played and self._losses < MOST_LOSSES and len(group.people) > 1,
            self._go_on: 40 if is_held_up else 2 * bool(self._losses),
            self._go_back: is_played and self._returns < MOST_RETURNS,
        }

    def _lose_a_player(self) -> None:
        group = self._group
        group.sit(self._chance.choice(group.people))
        if self._chance.random() < 0.5:
            assert group.send("/campaign leave").ok, "a player could not leave"
        else:
            assert group.press("erase", _buttons(group.send("/privacy erase"), "_erase")[0].control).ok
            group.is_settled = False  # An erasure is no event, so nothing has been derived since.
        self._losses += 1
        self._seats_changed()

    def _go_on(self) -> None:
        group = self._group
        if self._chance.random() < 0.3:
            self._newcomers += 1
            group.send(f"as newcomer {self._newcomers}")
        else:
            group.sit(self._chance.choice(group.people))
        ways = _buttons(group.send("/play"), *WAYS_ON)
        assert ways or not any(map(group.tx.campaign.is_empty, awaited(group.tx))), "a dead end: no way on is offered"
        if ways:
            way = self._chance.choice(ways)
            assert self._carry_out(way).ok, "a way on that was offered was refused"
            self._seats_changed()

    def _go_back(self) -> None:
        group = self._group
        group.sit(self._chance.choice(group.people))
        panel = _buttons(group.send("/play"), "_turns")
        turns = _buttons(group.press("click Go back", panel[0].control), "undo")[1:3] if panel else []
        if not turns:
            return
        turn, latest = self._chance.choice(turns), _game(group.documents)
        response = self._carry_out(turn)
        assert "undone" in response.data, "the group could not go back"
        then = self._after.get(int(controls.read(turn.control).options["to"]))
        assert then in (None, _game(group.documents)), "going back did not put everything back"
        if (redo := _buttons(response, "redo")) and self._chance.random() < 0.3:
            assert self._carry_out(redo[0]).ok, "a redo was refused"
            assert _game(group.documents) == latest, "a redo did not put everything back"
        self._returns += 1
        group.undoable, group.is_settled = None, False

    def _carry_out(self, button: Offer) -> Response:
        response = self._group.press(f"click {button.labels[0]}", button.control)
        is_asked = "proposal" in response.data or _buttons(response, "_go_back")
        return self._group.agree(response) if is_asked else response

    def _seats_changed(self) -> None:
        """No undo takes that back, nor what the game made of it."""
        self._after.clear()
        self._group.undoable = None


def _buttons(response: Response, *commands: str) -> list[Offer]:
    offers = (offer for message in response.messages for offer in message.offers)
    return [offer for offer in offers if controls.read(offer.control).command in commands]


def _game(documents: dict[str, Document]) -> dict[str, Document]:
    """An open sub-menu may stay open, and clocks start again."""
    return {name: document for name, document in documents.items() if name not in (*BOOKKEEPING, TURNS.name)}
