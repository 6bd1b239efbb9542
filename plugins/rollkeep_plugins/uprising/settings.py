"""What a group supplies from its box: the shape of the game, and the names that the book does not list."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rollkeep.api import ANYONE, CardKind, Field, Placeholders, Refusal, Setting, look_up, named, read_cards
from rollkeep_plugins.uprising.card_kinds import BANE, DRUID, MERCENARY
from rollkeep_plugins.uprising.state import MAX_CHAPTERS, MAX_NAME, MAX_RINGS, PHASES, Ctx, Druid, Phase, Side


def read_phases(text: str) -> list[Phase]:
    order = [look_up(word, PHASES, "a phase") for word in text.replace(",", " ").split()]
    if sorted(order) != sorted(PHASES):
        raise Refusal(f"Name each phase once, in your order: {', '.join(PHASES)}.")
    return order


# The base game's rulebook decides these three, and the expansion's does not repeat it. The defaults are ours.
CHAPTERS = Setting("uprising.chapters", "How many chapters a game lasts.", 4, low=1, high=MAX_CHAPTERS)
PHASE_ORDER = Setting("uprising.phases", "The order of a chapter's phases.", ", ".join(PHASES), check=read_phases)
VERDICT = Setting("uprising.verdict", "Whether every faction must outscore each enemy to win. If not, you judge.", True)
GROUP_PICKS_FIRST = Setting("uprising.pick_first_player", "Whether the group picks who acts first.", False)


def phase_order(ctx: Ctx) -> list[Phase]:
    return read_phases(ctx.setting(PHASE_ORDER))


@dataclass(frozen=True)
class NameList:
    """A set of cards or tokens. Numbered placeholders stand in until the group names them."""

    kind: CardKind
    key: str
    title: str
    placeholder: str
    size: int
    printed: str = ""
    """The one name that the book gives."""
    side: Side | None = None

    @cached_property
    def setting(self) -> Setting[str | None]:
        described = f"The names of the {self.size} {self.title}, read as a game begins."
        return Setting(f"uprising.{self.key}", described, None, check=self.read)

    def read(self, text: str) -> list[str]:
        names = read_cards(text, self.placeholder)
        if len(names) != self.size:
            raise Refusal(f"There are {self.size} {self.title}, and that list has {len(names)}. Put commas between.")
        if max(map(len, names)) > MAX_NAME:
            raise Refusal(f"Shorten “{max(names, key=len)}” to {MAX_NAME} characters.")
        if self.printed and not named(self.printed, names):
            raise Refusal(f"One of the {self.title} is {self.printed}. Put it in the list.")
        # Banes are tokens, which may come in copies; cards must be told apart.
        if not self.printed and (twice := [name for at, name in enumerate(names) if named(name, names[:at])]):
            raise Refusal(f"“{twice[0]}” is among the {self.title} twice. Give each a name of its own.")
        return names

    def field(self, ctx: Ctx) -> Field:
        """Its box in a form. A bare count stands for numbered placeholders."""
        example = f"{self.printed}, {self.size - 1}x {self.placeholder}" if self.printed else str(self.size)
        label, saved = f"The {self.size} {self.title}", ctx.setting(self.setting) or ""
        return Field(self.key, label, saved, required=False, multiline=True, example=example)

    def names(self, ctx: Ctx) -> list[str]:
        if supplied := ctx.setting(self.setting):
            return self.read(supplied)
        numbered = [f"{self.placeholder} {number}" for number in range(1, self.size + 1)]
        return [self.printed, *numbered[1:]] if self.printed else numbered

    def take_from_library(self, ctx: Ctx) -> None:
        """Where it holds a whole set, and the group has named none."""
        names = [*filter(None, [self.printed]), *self.in_library(ctx)]
        fits = len(names) == self.size and all(len(name) <= MAX_NAME and ";" not in name for name in names)
        if fits and not ctx.setting(self.setting):
            ctx.configure(self.setting, "; ".join(names))

    def is_placeholder(self, name: str) -> bool:
        return Placeholders(self.kind, self.placeholder).has(name)

    def in_library(self, ctx: Ctx) -> list[str]:
        """The real names that the group has entered, besides the book's own."""
        names = (name for name in ctx.cards.names(self.kind) if name != self.printed and not self.is_placeholder(name))
        return [name for name in names if self.side in (None, ctx.cards.get(self.kind, name).fields.get("side"))]


DRUIDS = NameList(DRUID, "druids", "Druids", "Druid", 4)
MERCENARIES = NameList(MERCENARY, "mercenaries", "Mercenaries", "Mercenary", 13)
BANES: dict[Side, NameList] = {
    "empire": NameList(BANE, "imperial_banes", "Imperial Banes", "Imperial Bane", 13, "Nethersea Ambush", "empire"),
    "chaos": NameList(BANE, "chaos_banes", "Chaos Banes", "Chaos Bane", 13, "Blitz", "chaos"),
}
NAME_LISTS = (DRUIDS, MERCENARIES, *BANES.values())
SETTINGS: list[Setting[Any]] = [CHAPTERS, PHASE_ORDER, VERDICT, GROUP_PICKS_FIRST]
SETTINGS += [names.setting for names in NAME_LISTS]


def ask_size(ctx: Ctx) -> int:
    """In a step, set the game's length, and give its map's rings."""
    boxes = [
        Field("chapters", "Chapters", str(ctx.setting(CHAPTERS)), low=1, high=MAX_CHAPTERS),
        Field("rings", "Rings of hexes around the Capital", "3", low=2, high=MAX_RINGS),
    ]
    size = ctx.fill_in("size", "How long is the game, and how big its map?", "Enter the size", boxes, by=ANYONE)
    ctx.configure(CHAPTERS, size["chapters"])
    return int(size["rings"])


def lay_out_cards(ctx: Ctx) -> None:
    """Titans and Pirates need the bags and the deck even in a game without them."""
    rules = ctx.state.rules
    ctx.state.druids = [Druid(name, int(rules.head_start)) for name in DRUIDS.names(ctx)] if rules.aether else []
    for pile in (*BANES.values(), MERCENARIES):
        names = pile.names(ctx)
        if rules.mild_banes and pile.printed:
            names.remove(look_up(pile.printed, names, "a Bane"))
        ctx.new_deck(pile.key, names)
