"""The world map, as far as the server has entered it: its spots, and the legal moves."""

import re
from dataclasses import dataclass, field

from rollkeep.api import fold
from rollkeep_plugins.hoplomachus.card_kinds import PRIMUS, SPOT
from rollkeep_plugins.hoplomachus.state import ACTS, MAX_NAME, Ctx, follows_rivals, is_placeholder


@dataclass
class Spot:
    name: str
    event: str = ""
    region: str = ""
    paths: list[str] = field(default_factory=list)

    @property
    def is_entered(self) -> bool:
        return bool(self.event and self.region)

    @property
    def is_capital(self) -> bool:
        return self.event in ("Capital", "Scion")

    def as_seen_from(self, region: str | None) -> str:
        """What is there, with its region if that is another."""
        return f"{self.event}, {self.region}" if self.is_entered and self.region != region else self.event


class World:
    """A path joins two spots if either's card names the other."""

    def __init__(self, ctx: Ctx) -> None:
        self._spots: dict[str, Spot] = {}
        cards = [(self[name], ctx.cards.get(SPOT, name).fields) for name in ctx.cards.names(SPOT)]
        for spot, card in cards:
            spot.event, spot.region = str(card.get("event", "")), str(card.get("region", ""))
            for other in map(self.__getitem__, spot_names(str(card.get("paths", "")))):
                if other is not spot and other.name not in spot.paths:
                    spot.paths.append(other.name)
                    other.paths.append(spot.name)

    def __getitem__(self, name: str) -> Spot:
        return self._spots.setdefault(fold(name[:MAX_NAME]), Spot(name[:MAX_NAME]))

    @property
    def entered(self) -> list[Spot]:
        return [spot for spot in self._spots.values() if spot.is_entered]

    def routes(self, start: str, steps: int, *, not_back_to: str | None = None) -> dict[str, list[str]]:
        """The shortest route to each spot within so many steps, the nearest first. Each begins with `start`."""
        found = [[self[start].name]]
        seen, barred = set(found[0]), not_back_to and [self[start].name, self[not_back_to].name]
        for route in found:
            for name in self[route[-1]].paths if len(route) <= steps else ():
                if name not in seen and [*route, name] != barred:
                    seen.add(name)
                    found.append([*route, name])
        return {route[-1]: route for route in found[1:]}


def spot_names(typed: str) -> list[str]:
    return [name.strip() for name in re.split(r"[,;\n]", typed) if name.strip()]


def within_reach(ctx: Ctx, world: World) -> dict[str, list[str]]:
    """The route to each spot where the hero may land, or that nobody has described yet.

    The hero turns back only at a dead end, or at the start of an act in the base game.
    """
    state = ctx.state

    def is_open(spot: Spot) -> bool:
        return not spot.is_entered or can_take_part(ctx, spot) or can_spectate(ctx, spot)

    def landings(not_back_to: str | None) -> dict[str, list[str]]:
        routes = world.routes(state.spot or "", state.pad.navigation, not_back_to=not_back_to)
        return {name: way for name, way in routes.items() if is_open(world[name])}

    may_turn = not state.modules.boots and state.week % state.act_length == 1
    return landings(None if may_turn else state.came_from) or landings(None)


def can_take_part(ctx: Ctx, spot: Spot) -> bool:
    """A capital needs someone to fight there."""
    if not (spot.is_entered and spot.is_capital):
        return spot.is_entered
    return ctx.state.act == ACTS if spot.event == "Scion" else bool(primuses_at(ctx, spot.region))


def can_spectate(ctx: Ctx, spot: Spot) -> bool:
    has_deck = follows_rivals(ctx) if spot.is_capital else spot.event in ("Sport", "Bloodshed", "Opportunity")
    return spot.is_entered and has_deck


def primuses_at(ctx: Ctx, region: str) -> list[str]:
    """The unbeaten primus of a region's capital, or else all whose capitals are still unknown."""
    state = ctx.state
    homes = {
        p.name: fold(p.region or str(ctx.cards.get(PRIMUS, p.name).fields.get("faction", ""))) for p in state.primuses
    }
    wanted = fold(region) if fold(region) in homes.values() else ""
    found = [name for name in state.unbeaten if homes[name] == wanted]
    alike = [name for name in found if is_placeholder(name)][1:]
    return [name for name in found if name not in alike]
