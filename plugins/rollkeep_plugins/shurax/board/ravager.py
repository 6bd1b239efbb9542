"""The Ravager's mat and hand, as blocks."""

from collections.abc import Iterator

from rollkeep.api import DISCARD, Block, CardFace, Secret, counted, hand_picture, listed, map_picture
from rollkeep_plugins.shurax.card_kinds import RAVAGER
from rollkeep_plugins.shurax.rules.ravager import battle, cards, mutants, rituals, sheet
from rollkeep_plugins.shurax.rules.world.ending import ENDINGS
from rollkeep_plugins.shurax.rules.world.land import MAP, has_map
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.ravager import ABILITIES, MAX_UPGRADES, RINGS, RavagerState

_STEPS = {"mutants": "moving its Mutants", "action": "taking its action", "discard": "ending its phase"}


def board(ctx: Ctx) -> Iterator[Block]:
    ravager = ctx.state.ravager
    if not ravager.playing:
        return
    yield headline(ctx)
    yield from mat(ctx)
    if cards.DECK in ctx.decks:
        yield Secret(sheet.seat(ctx), [_hand(ctx)])
    if has_map(ctx) and ravager.phase and ctx.state.pyramid.route:  # Everyone else is shown the Pyramid instead.
        yield Secret(sheet.seat(ctx), [map_picture(ctx.map(MAP), brief=True)])


def _hand(ctx: Ctx) -> Block:
    """A picture, once the library has something to put on the cards."""
    held = cards.held(ctx)
    faces = [_face(ctx, card) for card in held]
    return hand_picture("Your hand", faces) if any(f.text or f.photo for f in faces) else cards.describe_hand(ctx)


def _face(ctx: Ctx, name: str) -> CardFace:
    card, kind = ctx.cards.get(RAVAGER, cards.title(name)), cards.kind_of(ctx, name) or ""
    return CardFace(cards.title(name), card.text, kind.title(), photo=ctx.cards.photo(card))


def headline(ctx: Ctx) -> str:
    ravager = ctx.state.ravager
    if ravager.outcome:
        return ENDINGS["fallen" if ravager.outcome == "heroes fell" else ravager.outcome]
    if ravager.seat is None:
        return "Nobody plays the Ravager yet"
    idle = "about to begin its phase" if ravager.called or ctx.state.pyramid.villain_phases else "between its phases"
    now = _STEPS[ravager.phase.step] if ravager.phase else idle
    where = "in the end battle" if ravager.battle else f"{'on the map' if ravager.on_map else 'underground'}, {now}"
    return f"The Ravager ({ravager.seat}) is {where}"


def mat(ctx: Ctx) -> Iterator[Block]:
    ravager = ctx.state.ravager
    yield sheet.summary(ravager, *ABILITIES, "rp", "remnants", "mutants")
    if not sheet.is_in_the_tracker(ctx):
        yield sheet.summary(ravager, "health", "energy", "outlast")
    yield from (f"Ritual: {rituals.describe(ritual)}" for ritual in ravager.rituals)
    upgrades = {ring: getattr(ravager.rings, ring) for ring in RINGS}
    if any(upgrades.values()):
        yield f"Upgrades: {listed(f'{ring.title()} {n}/{MAX_UPGRADES}' for ring, n in upgrades.items() if n)}"
    if ravager.encounters:
        yield f"Encounter pile: {'; '.join(ravager.encounters)}"
    if ravager.turn.extra_phases:
        yield f"It has {counted(ravager.turn.extra_phases, 'extra Villain phase')} to come."
    if ravager.playing and cards.DECK in ctx.decks:
        deck = cards.deck(ctx)
        discarded = deck.count(DISCARD) + deck.count(cards.UNSEEN_DISCARD)
        yield f"Cards: {cards.hand_size(ctx)} in hand, {deck.count()} in the deck, {discarded} discarded"


def powers(ravager: RavagerState) -> Iterator[str]:
    """What its ranks give."""
    yield battle.ravage(ravager)
    if boost := ravager.prowess // 3:
        yield f"Harvesting a Remnant deals {boost} more Irradiation damage."
    if ravager.prowess >= mutants.MONSTROSITY_RANK:
        yield "A Mutant may bring two Encounters, as the Monstrosity."
