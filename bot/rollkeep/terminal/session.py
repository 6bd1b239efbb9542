"""A session at the terminal table: who is typing, in which channel, and the buttons in front of them."""

import uuid
from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import replace

from rollkeep.engine.engine import Engine
from rollkeep.engine.loading.catalog import Catalog
from rollkeep.engine.requests import Invoke, Origin, Person, Press, system_request
from rollkeep.engine.responses import Dialog, Message, Offer, Response, refusal
from rollkeep.model.names import fold
from rollkeep.model.open_questions import without_chance
from rollkeep.model.replies import FilesField
from rollkeep.model.text import clean, did_you_mean, listed
from rollkeep.terminal.lines import find_command, id_of, read_files, read_options, split_options
from rollkeep.terminal.plain_text import offers_of
from rollkeep_storage import campaigns
from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables.text import shorten

SERVER = 1
FIRST_USER, FIRST_CHANNEL = "host", "table"
USAGE = "Type a /command, “click LABEL”, “submit field:text”, “as NAME [admin]”, “in CHANNEL”, “help” or “quit”."


class TerminalSession:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.person = Person(id_of(FIRST_USER), FIRST_USER, admin=True)
        self.channel = FIRST_CHANNEL
        self._dialog: Dialog | None = None
        self._ticked: dict[tuple[int, str], tuple[int, ...]] = {}
        """By member and menu, the options that were clicked one at a time and are still too few."""
        self._shown: defaultdict[str, deque[tuple[Offer, int | None]]] = defaultdict(lambda: deque(maxlen=200))
        """Each channel's offers, the newest first, with the one user who can see a private one."""

    def origin(self) -> Origin:
        return Origin(uuid.uuid4().hex[:20], SERVER, id_of(self.channel), self.person, channel_name=self.channel)

    @property
    def catalog(self) -> Catalog:
        return self.engine.catalog_at(self.origin())

    def send(self, line: str) -> Response | None:
        """Play one line. Those that only change the user or channel have no response."""
        word, _, rest = clean(line, multiline=True).partition(" ")
        rest = rest.strip()
        try:
            match word.lower():
                case "as" if rest:
                    name = rest.removesuffix(" admin").strip()
                    self.person, self._dialog = Person(id_of(name), name, admin=name != rest), None
                case "in" if rest:
                    self.channel, self._dialog = rest.removeprefix("#"), None
                case "click" | "select":
                    return self._click(rest)
                case "help" | "?":
                    return self._help(rest)
                case "submit":
                    return self.request(self._submit(rest))
                case _ if word.startswith("/"):
                    command, options = find_command(self.catalog, f"{word} {rest}")
                    return self.request(Invoke(self.origin(), command.path, read_options(command, options)))
                case _ if word and not word.startswith("#"):
                    return self.request(self._post(f"{word} {rest}"))
        except Refusal as mistake:
            return refusal(str(mistake))
        return None

    def request(self, request: Invoke | Press) -> Response:
        response = self.engine.handle(request)
        self._dialog = response.dialog or (None if response.ok else self._dialog)
        shown = self._shown[self.channel]
        if isinstance(request, Press) and request.control in response.effects.withdrawn:
            for entry in [entry for entry in shown if entry[0].control == request.control]:
                shown.remove(entry)
        shown.extendleft(reversed(list(self._offers_of(response))))
        return response

    def reminders(self) -> list[Response]:
        """What the bot would have posted by now on its own."""
        due = campaigns.due_reminders(self.engine.store.reader, int(self.engine.env.clock()))
        responses = (self.request(system_request(row.server, row.home, "_remind")) for row in due)
        return [response for response in responses if response.event or response.data.get("reminded")]

    def labels(self) -> list[str]:
        return list(dict.fromkeys(label for offer in self._visible() for label in offer.labels))

    def _offers_of(self, response: Response) -> Iterable[tuple[Offer, int | None]]:
        return ((offer, self.person.id if m.private else None) for m in response.messages for offer in offers_of(m))

    def _visible(self) -> list[Offer]:
        """The buttons on screen that still work, then the open questions from before this session."""
        pending = self.engine.prepare(Invoke(self.origin(), "pending")).response
        still_open = {offer.control: offer for offer, _ in self._offers_of(pending)}
        shown = [offer for offer, viewer in self._shown[self.channel] if viewer in (None, self.person.id)]
        live = [still_open.get(o.control, o) for o in shown if o.control in still_open or ":/" in o.control]
        offers = [*live, *still_open.values()]
        # Where several heroes face the same options, a click means one's own.
        return sorted(offers, key=lambda offer: bool(offer.owners) and self.person.id not in offer.owners) + shown

    def _help(self, topic: str) -> Response:
        response = self.request(Invoke(self.origin(), "help", {"topic": topic} if topic else {}))
        response.messages[-1].blocks += [] if topic else [USAGE]
        return response

    def _click(self, typed: str) -> Response:
        for offer in self._visible():
            if picks := _picks(offer, typed):
                return self._pick(offer, picks)
        for offer in self._visible():  # What is in brackets, such as a price, need not be typed.
            alike = [label for label in offer.labels if fold(label).startswith(f"{fold(typed)} (")]
            if len(set(alike)) == 1:
                return self._pick(offer, (offer.labels.index(alike[0]),))
        advice = did_you_mean(typed, self.labels()) or " /pending shows the open questions."
        raise Refusal(f"There is no button “{shorten(typed, 80)}” here.{advice}")

    def _pick(self, offer: Offer, picks: tuple[int, ...]) -> Response:
        """A menu that needs several takes them click by click."""
        fewest, ticked = (offer.picks or (1, 1))[0], self._ticked.pop((self.person.id, offer.control), ())
        if len(picks) == 1 < fewest:
            alike = [n for n, label in enumerate(offer.labels) if label == offer.labels[picks[0]] and n not in ticked]
            picks = (*ticked, *alike[:1])
            if len(picks) < fewest:
                self._ticked[self.person.id, offer.control] = picks
                rest = replace(offer, labels=tuple(label for n, label in enumerate(offer.labels) if n not in picks))
                said = f"Ticked: {listed(offer.labels[n] for n in picks)}. Click {fewest - len(picks)} more."
                return Response([Message([said], private=True, offers=[rest])])
        return self.request(Press(self.origin(), offer.control, picks))

    def _submit(self, typed: str) -> Press:
        if self._dialog is None:
            raise Refusal("No form is open. Click its button or run its command first.")
        fields = {field.name: field for field in self._dialog.fields}
        given = split_options(typed, fields)
        if unknown := given.keys() - fields.keys():
            raise Refusal(f"The form has no field “{min(unknown)}”.{did_you_mean(min(unknown), fields)}")
        values = {name: given[name].replace("\\n", "\n") if name in given else f.default for name, f in fields.items()}
        files = {name: read_files(values.pop(name)) for name, box in fields.items() if isinstance(box, FilesField)}
        return Press(self.origin(), self._dialog.control, fields=values, files=files)

    def _post(self, text: str) -> Invoke:
        if "[[" not in text:
            raise Refusal(USAGE)
        return Invoke(self.origin(), "_post", {"text": text.removeprefix("@Rollkeep")})


def _picks(offer: Offer, typed: str) -> tuple[int, ...]:
    """The label typed or, where several may be picked, those separated by commas."""
    labels = [fold(label) for label in offer.labels]
    if fold(typed) not in labels:  # The odds after a label need not be typed.
        labels = list(map(without_chance, labels))
    for wanted in ([typed], typed.split(";"), _at_commas(typed, labels))[: 3 if offer.picks else 1]:
        if all(fold(label.strip()) in labels for label in wanted):
            picks: list[int] = []
            for label in wanted:  # Copies of a card share a label.
                alike = [n for n, other in enumerate(labels) if other == fold(label.strip())]
                picks.append(next((n for n in alike if n not in picks), alike[0]))
            return tuple(picks)
    return ()


def _at_commas(typed: str, labels: list[str]) -> list[str]:
    """Split at the commas that are not part of a label."""
    parts: list[str] = []
    for piece in typed.split(","):
        if parts and fold(parts[-1].strip()) not in labels:
            parts[-1] += f",{piece}"
        else:
            parts.append(piece)
    return parts
