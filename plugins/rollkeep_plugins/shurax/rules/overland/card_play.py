"""The Circumstance phase, and playing out a Circumstance or Event card."""

from collections.abc import Iterator
from typing import Literal

from rollkeep.api import APPLY_EFFECT, KEEPER, Action, Field, Question, Reply, fold, menu, step
from rollkeep_plugins.shurax.card_kinds import CIRCUMSTANCE
from rollkeep_plugins.shurax.rules.basics.dice import D6
from rollkeep_plugins.shurax.rules.basics.roster import party_seats
from rollkeep_plugins.shurax.rules.basics.wording import sentence
from rollkeep_plugins.shurax.rules.bosses.record import ASTONAL
from rollkeep_plugins.shurax.rules.combat.boss_fights import face
from rollkeep_plugins.shurax.rules.events.dealing import deal
from rollkeep_plugins.shurax.rules.events.decks import KINDS, is_encounter, take_circumstance
from rollkeep_plugins.shurax.rules.events.encounters import meet
from rollkeep_plugins.shurax.rules.world import land
from rollkeep_plugins.shurax.rules.world.calling import require_heroes_side
from rollkeep_plugins.shurax.settings import SLOTS
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.overland import OpenCard

Kind = Literal["circumstance", "event"]
FACE, AVOID = "Face it", "Discard it"
_SHELTERS = (*land.CITIES, land.CARAVANSARY, land.LAIR)
_ANOTHER, _MOST_NAMES = "Another card", 200


@step("overland.circumstance")
def circumstance_phase(ctx: Ctx) -> None:
    if land.here(ctx) in _SHELTERS:
        return
    overland, slot = ctx.state.overland, ctx.roll(D6, "Circumstance")
    if name := overland.deals and take_circumstance(ctx, slot):
        reveal(ctx, "circumstance", name)
        ctx.then(avoid if overland.turn.pace == "cautious" else play_card, kind="circumstance", name=name)
        return
    overland.turn.card = OpenCard("circumstance", slot=slot)


def reveal(ctx: Ctx, kind: Kind, name: str) -> None:
    ctx.tell(ctx.recap(sentence(f"The {kind.title()} is {name}")))
    ctx.cards.show(name)


@step("overland.avoid")
def avoid(ctx: Ctx, kind: Kind, name: str) -> Reply | None:
    avoidable = ctx.cards.get(CIRCUMSTANCE, name).fields.get("avoidable")
    prompt = f"The move was Cautious, so you may discard {name} unplayed{'' if avoidable else ', if it is avoidable'}."
    if avoidable != "no" and ctx.choose("avoid", prompt, [FACE, AVOID], by=party_seats(ctx), harmless=FACE) == AVOID:
        return Reply(ctx.recap(sentence(f"The party avoids {name}")))
    ctx.then(play_card, kind=kind, name=name)
    return None if avoidable == "no" else Reply(sentence(f"The party faces {name}"))


@step("overland.play_card")
def play_card(ctx: Ctx, kind: Kind, name: str) -> None:
    """Do what the library says of it. Any other card stays open for the group to play."""
    turn, card = ctx.state.overland.turn, ctx.cards.get(KINDS[kind], name)
    turn.card = None
    if "effects" in card.fields:
        deal(ctx, card)
    elif kind == "circumstance" and is_encounter(ctx, name):
        meet(ctx, name)
    elif fold(name) == "astonal's camp":
        face(ctx, ASTONAL)
    elif "text" in card.fields:
        deal(ctx, card)
    else:
        turn.card = OpenCard(kind, name)


def questions(ctx: Ctx, card: OpenCard) -> Iterator[Question]:
    prompt = f"Do what {card.name or 'the Event'} says."
    if card.slot:
        where = f"in slot {card.slot}, and replace it" if card.slot <= ctx.setting(SLOTS) else "on top of the deck"
        prompt = f"Play the Circumstance {where}."
        if ctx.state.overland.turn.pace == "cautious":
            prompt += " The move was Cautious, so you may discard it if it is avoidable."
    is_shown = card.name and ctx.cards.get(KINDS[card.kind], card.name).fields.get("text")
    readers = party_seats(ctx) if is_shown else KEEPER
    yield Question(playing, prompt, by=readers, arguments={"kind": card.kind}, fact=True)


@menu("overland.card")
def playing(ctx: Ctx, kind: Kind) -> Iterator[Action]:
    card = ctx.state.overland.turn.card
    yield Action("Done", _finish, kind)
    yield Action("Fight an Encounter", _fight, kind)
    yield APPLY_EFFECT
    if card and not card.name:
        yield Action("Name the card", _name, kind)


def _finish(ctx: Ctx, kind: Kind) -> Reply:
    ctx.state.overland.turn.card = None
    return Reply(f"The {kind.title()} is played.")


def _fight(ctx: Ctx, kind: Kind) -> Reply:
    require_heroes_side(ctx, "make the party fight an Encounter")
    ctx.state.overland.turn.card = None
    meet(ctx)
    return Reply(f"The {kind.title()} brings a fight.")


def _name(ctx: Ctx, kind: Kind) -> None:
    name, text = _ask_card(ctx, kind)
    require_heroes_side(ctx, f"play {name} as the party's {kind.title()}")
    name = ctx.cards.remember(KINDS[kind], name, text=text).name
    reveal(ctx, kind, name)
    ctx.then(play_card, kind=kind, name=name)


def _ask_card(ctx: Ctx, kind: Kind) -> tuple[str, str | None]:
    """Its name, and any text that was typed."""
    name = ctx.choose("card", "Which card is it?", [*ctx.cards.names(KINDS[kind])[:_MOST_NAMES], _ANOTHER], fact=True)
    if name != _ANOTHER:
        return name, None
    boxes = [
        Field("name", "Its name", example="Well of Sorrow"),
        Field("text", "Its text", required=False, multiline=True, example="What the card says."),
    ]
    card = ctx.fill_in("new card", "What does the card say? I ask only once.", "Enter the card", boxes)
    return card["name"], card["text"]
