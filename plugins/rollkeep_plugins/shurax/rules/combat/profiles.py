"""What the card library knows of an opponent or an Ally."""

from dataclasses import dataclass, field, replace

from rollkeep.api import KEEPER, Card, CardKind, Field
from rollkeep_plugins.shurax.card_kinds import ALLY, BOSS, ENCOUNTER, MUTATION
from rollkeep_plugins.shurax.rules.combat.reading import KeyLine, Keywords, clauses, read_key, read_keywords
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.combat import Opponent
from rollkeep_plugins.shurax.state.counters import STATS

_LONGEST_NAME, _LONGEST_ON_A_BUTTON = 80, 32
_KINDS = {"Boss": BOSS, "Ravager": BOSS, "Ally": ALLY}

_LABELS = {
    "health": "Health, or 0 if it has only Outlast",
    "reward": "Reward, or none",
    "outlast_tests": "Stats tested to lower it, or none",
    "bribe": "Its bribe, or none",
    "in_combat": "What it does in combat, or nothing",
}


@dataclass
class Profile:
    key: tuple[KeyLine, ...] = ()
    keywords: Keywords = field(default_factory=Keywords)
    types: list[str] = field(default_factory=list)
    outlast_tests: list[str] = field(default_factory=list)

    @property
    def is_throng(self) -> bool:
        """Whether it is a Swarm or a Horde."""
        return bool(self.keywords.flags & {"swarm", "horde"})


def kind_of(opponent: Opponent) -> CardKind:
    return _KINDS.get(opponent.kind, ENCOUNTER)


def card_of(ctx: Ctx, opponent: Opponent) -> Card:
    """We do not know how a Level or a blend changes the figures, so each is a card of its own."""
    variant = f"Level {opponent.level}" if opponent.kind == "Guards" and opponent.level else opponent.blend
    name = f"{opponent.name} ({variant})"[:_LONGEST_NAME] if variant else opponent.name
    return Card(kind_of(opponent), name) if opponent.vitals else ctx.cards.get(kind_of(opponent), name)


def says(card: Card, column: str) -> str:
    return str(card.fields.get(column, ""))


def box_for(card: Card, column: str) -> Field:
    """A column as a form asks for it, which says what to write if the card has no such thing."""
    box = next(replace(box, varies=True) for box in card.kind.fields if box.name == column)
    if card.kind is ALLY:
        return replace(box, low=1) if column == "health" else box
    return replace(box, label=_LABELS.get(column, box.label), required=True)


def enter_label(name: str) -> str:
    return f"Enter {name}" if len(name) <= _LONGEST_ON_A_BUTTON else "Enter the card"


def ask_once(ctx: Ctx, card: Card, column: str) -> None:
    """In a step."""
    if column not in card.fields:
        prompt, boxes = f"What does {card.name} say? I ask only once.", [box_for(card, column)]
        form = ctx.fill_in(f"{column} of {card.name}", prompt, enter_label(card.name), boxes, by=KEEPER)
        ctx.cards.remember(card.kind, card.name, **form)


def profile_of(ctx: Ctx, opponent: Opponent) -> Profile:
    card = card_of(ctx, opponent)
    mutation = says(ctx.cards.get(MUTATION, opponent.mutation), "gives") if opponent.mutation else ""
    keywords = read_keywords(",".join((says(card, "keywords"), opponent.keywords, mutation, "swarm" * opponent.swarm)))
    types = clauses((opponent.type or says(card, "type")).casefold())
    keywords.flags |= {"swarm", "horde"} & set(types)
    named = opponent.outlast_tests or says(card, "outlast_tests")
    tests: list[str] = [stat for stat in clauses(named.casefold()) if stat in STATS]
    return Profile(read_key(opponent.actions or says(card, "actions")), keywords, types, tests)
