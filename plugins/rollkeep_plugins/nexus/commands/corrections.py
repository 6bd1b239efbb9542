"""Applying by hand what a card says: damage, healing, Ether, charges, and what comes into play or leaves it."""

from collections.abc import Mapping, Sequence
from typing import Annotated, TypeVar

from rollkeep.api import Option, Refusal, Reply, command, look_up, named
from rollkeep_plugins.nexus.rules import decks, fair_play, health, interlude, phases, pieces, sides, targets
from rollkeep_plugins.nexus.settings import ETHER_HERO
from rollkeep_plugins.nexus.state import FINAL_ENCOUNTER, LORD, MOST, Ctx, Piece

T = TypeVar("T")


def _removable(ctx: Ctx, _: Mapping[str, str]) -> list[str]:
    return [piece.name for piece in ctx.state.pieces if piece.kind != "gem"]


def _chargeable(ctx: Ctx, _: Mapping[str, str]) -> list[str]:
    return [*map(str, ctx.state.pieces), *map(str, sides.heroes(ctx)), LORD]


Target = Annotated[str, Option("A Hero, Monster or gem.", suggest=lambda ctx, _: map(str, targets.everyone(ctx)))]
Amount = Annotated[int, Option("How many hit points: a number, or dice.", low=1, high=MOST, dice=True)]


@command("nexus damage", kind="correction")
def damage(ctx: Ctx, target: Target, amount: Amount) -> Reply:
    """Deal one hit to a Hero, Monster or gem."""
    phases.require(ctx)
    hit = _in_play(target, targets.everyone(ctx))
    what = f"deal damage to {hit}"
    if isinstance(hit, Piece) != (ctx.seat == sides.lord(ctx).seat):
        fair_play.require_cause(ctx, what)
    else:
        fair_play.require_owner(ctx, hit.name, what)
    health.damage(ctx, hit, amount)
    fair_play.require_second_to_win(ctx)
    return Reply(f"{hit} takes {amount} damage.")


@command("nexus heal", kind="correction")
def heal(ctx: Ctx, target: Target, amount: Amount) -> Reply:
    """Heal a Hero, Monster or gem, up to its maximum."""
    phases.require(ctx)
    healed = _in_play(target, targets.everyone(ctx))
    fair_play.require_cause(ctx, f"heal {healed}")
    gained = health.change_hp(ctx, healed, amount)
    return Reply(f"{healed} heals {gained} HP.", "That reaches the maximum." if gained < amount else "")


@command("nexus ether", kind="correction")
def ether(ctx: Ctx, spend: Annotated[int, Option("How much the ability uses.", low=1, high=MOST)]) -> Reply:
    """Spend Toa's Ether on an ability. Each point spent heals 1 HP."""
    phases.require(ctx)
    hero = named(ctx.setting(ETHER_HERO), sides.heroes(ctx))
    if hero is None:
        raise Refusal(
            f"Only {ctx.setting(ETHER_HERO)} has Ether, and is not in this game. "
            "If that Hero goes by another name, the GM can give it with /campaign set."
        )
    sides.own(ctx, hero.name)
    if spend > hero.record.ether:
        raise Refusal(f"{hero} has {hero.record.ether} Ether, so cannot spend {spend}. Each hit taken gives 1.")
    return Reply(f"{hero} spends {spend} Ether and heals {health.spend_ether(ctx, hero, spend)} HP.")


@command("nexus charge", kind="correction")
def charge(
    ctx: Ctx,
    card: Annotated[str, Option("A card in play, a Hero or the Blight Lord.", suggest=_chargeable)],
    by: Annotated[int, Option("How many to add, or to spend: -2.", low=-MOST, high=MOST)] = 1,
) -> Reply:
    """Add charges to a card, or spend them."""
    phases.require(ctx)
    name = _in_play(card, _chargeable(ctx, {}))
    if by < 0:
        fair_play.require_owner(ctx, name, f"spend the charges on {name}")
    else:
        fair_play.require_cause(ctx, f"add charges to {name}")
    return Reply(pieces.charge(ctx, name, by))


@command("nexus remove", kind="correction")
def remove(
    ctx: Ctx, card: Annotated[str, Option("A Monster, lasting card or Relic in play.", suggest=_removable)]
) -> Reply:
    """Discard a card that is in play."""
    phases.require(ctx)
    piece = _in_play(card, ctx.state.pieces)
    if piece.kind == "gem":
        raise Refusal("A gem stays to the end of the game. Bring it to 0 with /nexus damage.")
    if not piece.is_monster:
        fair_play.require_owner(ctx, piece.name, f"give up {piece}")
    elif ctx.seat != sides.lord(ctx).seat:
        fair_play.require_cause(ctx, f"discard {piece} from play")
    pieces.remove(ctx, piece)
    return Reply(f"{piece} is discarded from play.")


@command("nexus monster", kind="correction")
def add_monsters(
    ctx: Ctx,
    name: Annotated[
        str | None,
        Option(
            "Which Monster. Left out, it is drawn at random.", length=80, suggest=lambda c, _: decks.MONSTERS.names(c)
        ),
    ] = None,
    hp: Annotated[int | None, Option("Its hit points. Left out, you are asked.", low=1, high=MOST)] = None,
    count: Annotated[int, Option("How many.", low=1, high=pieces.MAX_MONSTERS)] = 1,
) -> Reply:
    """For the Blight Lord: bring Monsters into play from the Monster deck."""
    phases.require(ctx, "arranging", "fight")
    sides.own(ctx, LORD)
    fair_play.require_cause(ctx, "bring Monsters into play")
    return Reply(pieces.bring_in(ctx, count, name, hp))


@command("nexus complete", kind="correction")
def complete(
    ctx: Ctx, relics: Annotated[bool | None, "Whether the Dungeon yields Relics. Left out, as it was started."] = None
) -> Reply:
    """End the first or second encounter, once the Dungeon's conditions are met."""
    phases.require(ctx, "fight")
    state = ctx.state
    if state.encounter == FINAL_ENCOUNTER:
        raise Refusal("The final encounter ends only when every gem, or every Hero, is at 0 hit points.")
    if not sides.speaks_for_lord(ctx):
        if pieces.monsters(ctx) and not state.other_goal:
            ctx.require(sides.lord(ctx).seat, "end an encounter while Monsters are in play")
        if relics is not None:
            ctx.require(sides.lord(ctx).seat, "say whether the Dungeon yields Relics")
    if relics is False and not (state.relics_forbidden or ctx.gms):
        ctx.require_consent("end the encounter with no Relics for the Heroes")
    if relics is not None:
        state.relics_forbidden = not relics
    interlude.complete_encounter(ctx, interlude.COMPLETE)
    return Reply("")


def _in_play(typed: str, things: Sequence[T]) -> T:
    return pieces.find(typed, things) or look_up(typed, things, "in play")
