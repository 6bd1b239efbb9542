"""The people at a table: they take seats, type, tap and agree, and remember what came of it."""

import random
from collections.abc import Iterable, Mapping

from rollkeep.engine import controls
from rollkeep.engine.access import proposals
from rollkeep.engine.context.context import progress_by_game
from rollkeep.engine.requests import Person, Press
from rollkeep.engine.responses import Dialog, Offer, Response
from rollkeep.model.questions import Progress
from rollkeep.model.replies import Button, Field
from rollkeep.model.values import Seat
from rollkeep.terminal.plain_text import text_of
from rollkeep.testing.playtest import Playtest
from rollkeep_storage import campaigns
from rollkeep_storage.campaigns import Document


class Group:
    def __init__(self, table: Playtest, chance: random.Random) -> None:
        self.table, self.chance = table, chance
        self.history: list[str] = []
        self.posted: dict[str, Offer] = {}
        """The questions' buttons, as they were last shown."""
        self.undoable: tuple[int, dict[str, Document] | None] | None = None
        """The latest event, and the documents as it found them, unless it changed none."""
        self.is_settled = True
        """False after an undo, which may restore a question for someone who has since changed seats."""
        self.look()

    def look(self) -> None:
        """Read the campaign as it is stored now."""
        self.tx = self.table._tx()
        self.documents = campaigns.documents(self.tx.db, self.tx.campaign.id)

    @property
    def seats(self) -> list[Seat]:
        return self.present(self.tx.campaign.players) or self.tx.campaign.gms or [self.tx.member.seat]

    @property
    def people(self) -> list[Seat]:
        """The seats that are somebody's first."""
        return [seat for seat in self.seats if self.tx.campaign.member(seat).user]

    def present(self, seats: Iterable[Seat]) -> list[Seat]:
        return [seat for seat in seats if not self.tx.campaign.is_empty(seat)]

    def progress(self) -> list[Progress]:
        return list(progress_by_game(self.tx).values())

    def has_ended(self) -> bool:
        return any(each.ended for each in self.progress())

    def sit(self, seat: Seat) -> None:
        campaign = self.tx.campaign
        member = campaign.member(seat)
        holder = member if member.user else campaign.member(member.stand_in)
        if not holder.user:
            return
        self.table._session.person = Person(holder.user, holder.name)
        acting_for = 0 if holder is member else int(seat)
        if holder.acting_for != acting_for and (acting_for or not campaign.member(holder.acting_for).user):
            self.press(
                f"play seat {int(seat)}", controls.of_button(campaign.id, Button("", "_play_for", {"seat": acting_for}))
            )

    def sit_anywhere(self) -> None:
        self.sit(self.chance.choice(self.seats))

    def send(self, line: str) -> Response:
        self._note(line)
        return self._heard(self.table._session.send(line) or Response())

    def press(
        self, what: str, control: str, picks: tuple[int, ...] = (0,), fields: Mapping[str, str] | None = None
    ) -> Response:
        """`what` stands for it in the history."""
        self._note(what)
        session = self.table._session
        return self._heard(session.request(Press(session.origin(), control, picks, fields)))

    def fill_in(self, dialog: Dialog) -> Response:
        """Numbers within bounds may not fit each other, so a form that is refused is sent again with its examples."""
        for fill in (self._any_value, lambda box: box.sample):
            values = {box.name: fill(box) for box in dialog.fields}
            if (response := self.press(f"submit {values}", dialog.control, (), values)).ok:
                break
        return response

    def agree(self, asked: Response) -> Response:
        """Tap the first button under a proposal, as someone who may, or under the GM's own "Undo this?"."""
        if "proposal" in asked.data:
            proposal = self.tx.campaign.meta.proposals[-1]
            self.sit(self.chance.choice(proposals.agreers(self.tx, proposal) or self.seats))
        return self.press("agree", asked.messages[-1].offers[0].control)

    def _any_value(self, box: Field) -> str:
        if box.varies and box.is_number and self.chance.random() < 0.1:
            return "X"
        return "" if not box.required and self.chance.random() < 0.3 else self.table._fill(box)

    def _note(self, what: str) -> None:
        self.history.append(f"{self.table._session.person.name}> {what}")

    def _heard(self, response: Response) -> Response:
        self.history[-1] += f"\n{text_of(response)}"
        self.posted |= {o.control: o for m in response.messages for o in m.offers if controls.read(o.control).question}
        before = self.documents
        self.look()
        if response.event:
            self.undoable = response.event, None if before == self.documents else before
        return response
