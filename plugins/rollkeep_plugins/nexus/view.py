"""The game in words, for /campaign status, /nexus table and /party show. Hands appear only as counts."""

from collections.abc import Iterable, Iterator

from rollkeep.api import Hero, bold, counted, listed, named
from rollkeep_plugins.nexus.rules import decks, encounters, pieces, rounds, sides, stack
from rollkeep_plugins.nexus.rules.sides import HEALTH, HeroSide, Side
from rollkeep_plugins.nexus.state import FINAL_ENCOUNTER, Game, Piece

ENDINGS = {
    "heroes": "The Heroes win: every gem is destroyed.",
    "blight_lord": "The Blight Lord wins: no Hero is left standing.",
}


def status(ctx: Game) -> Iterator[str]:
    if ctx.state.phase == "setup":
        yield f"Setting up, with {ctx.state.lord} as the Blight Lord. /nexus setup shows what is missing."
    elif _is_dealt(ctx):
        yield position(ctx)
        yield from table(ctx)


def sheet(ctx: Game, hero: Hero | None) -> Iterator[str]:
    if hero and _is_dealt(ctx) and (side := named(hero.name, sides.heroes(ctx))):
        yield f"Beneath Nexus: {' · '.join(_details(ctx, side))}"


def position(ctx: Game) -> str:
    state = ctx.state
    if state.phase == "between":
        return f"Between encounters {state.encounter} and {state.encounter + 1}"
    parts = (
        f"Encounter {state.encounter} of {FINAL_ENCOUNTER}",
        state.dungeon,
        "no Relics" if state.relics_forbidden else None,
        f"round {state.round}" if state.phase == "fight" else None,
    )
    return " · ".join(filter(None, parts))


def table(ctx: Game) -> Iterator[str]:
    """Everyone in turn order, then the Monsters and whatever is waiting."""
    state = ctx.state
    for side in (sides.lord(ctx), *rounds.by_speed(sides.heroes(ctx))):
        yield " · ".join([f"{bold(side)} ({side.seat})", *_health(side), *_details(ctx, side), *_progress(ctx, side)])
    if monsters := pieces.monsters(ctx):
        yield f"Monsters: {_described(ctx, monsters)}"
    if state.stack:
        yield stack.order(ctx)
    if relics := encounters.relics_on_offer(ctx):
        yield f"Relics to share: {listed(relics)}"


def actions_left(actions: int) -> str:
    return f"{counted(actions, 'action')} left" if actions else "no action left"


def _is_dealt(ctx: Game) -> bool:
    has_decks = set(decks.SHARED) <= set(ctx.decks)
    return ctx.state.phase not in ("idle", "setup", "over") and ctx.state.lord is not None and has_decks


def _health(side: Side) -> Iterator[str]:
    if isinstance(side, HeroSide):
        hp = side.sheet[HEALTH]
        yield "HP not set" if hp is None else f"{hp} HP" if hp else "fallen"


def _details(ctx: Game, side: Side) -> Iterator[str]:
    if isinstance(side, HeroSide):
        yield side.record.speed
        if (gatherer := sides.ether_hero(ctx)) and gatherer.name == side.name:
            yield f"Ether {side.record.ether}"
    yield f"hand {len(side.cards)}, deck {side.deck.count()}"
    if charges := ctx.state.charges.get(side.name):
        yield counted(charges, "charge")
    for kind, label in (("lasting", "Persistent" if side.is_lord else "lasting"), ("relic", "Relics")):
        if held := pieces.owned(ctx, side.name, kind):
            yield f"{label}: {_described(ctx, held)}"


def _progress(ctx: Game, side: Side) -> Iterator[str]:
    turn = ctx.state.turn
    if turn and turn.of == side.name:
        yield bold(f"must discard {side.excess}" if turn.ending else actions_left(turn.actions))
    elif side.name in ctx.state.acted:
        yield "turn taken"


def _described(ctx: Game, shown: Iterable[Piece]) -> str:
    return ", ".join(pieces.described(ctx, piece) for piece in shown)
