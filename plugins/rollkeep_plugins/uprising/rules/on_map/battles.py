"""Where fights break out, the two forces in one, and what becomes of their losses. It is all read off the map."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from rollkeep.api import Card, CardKind, named, step, tally
from rollkeep_plugins.uprising.card_kinds import BANE, BUILDING, FACTION, KINDS, MERCENARY, TROOP, UNIT
from rollkeep_plugins.uprising.rules.basics import core_rules
from rollkeep_plugins.uprising.rules.basics.banes import banes_of
from rollkeep_plugins.uprising.rules.basics.card_text import play_reward
from rollkeep_plugins.uprising.rules.basics.enemies import move_threat, remove_enemy
from rollkeep_plugins.uprising.rules.basics.factions import RESOURCES, change
from rollkeep_plugins.uprising.rules.basics.mercenaries import bury
from rollkeep_plugins.uprising.rules.on_map import pieces
from rollkeep_plugins.uprising.rules.on_map.hexes import adjacent, ground
from rollkeep_plugins.uprising.rules.on_map.library import Dice, ask_with_dice, dice_by_strength, rule_text
from rollkeep_plugins.uprising.rules.on_map.pieces import cells_of, find, hero_of, move, take_off
from rollkeep_plugins.uprising.rules.on_map.placing import CARDS
from rollkeep_plugins.uprising.state import Battle, Ctx, Faction, Piece, Side, State


def brewing(state: State) -> list[Battle]:
    """A fight for each hex that opponents share."""
    found = []
    for cell in sorted({*cells_of(find(state, *pieces.TROOP_OF.values())), *(e.at for e in state.enemies if e.at)}):
        sides, factions = pieces.sides_at(state, cell), pieces.defenders(state, cell)
        if factions or len(sides) > 1:
            found.append(Battle(cell, factions[0].name, sides[0]) if factions else Battle(cell, "", "chaos"))
    return found


def summary(state: State, battle: Battle) -> str:
    terrain = state.hexes[battle.at].terrain or ground(state, battle.at)
    strengths = " against ".join(tally(stack.name for stack in points(force)) for force in forces(state, battle))
    return f"⚔ {battle.name} ({terrain}): {strengths}"


def foe_texts(ctx: Ctx, battle: Battle) -> Iterator[str]:
    return filter(None, (rule_text(stack.card(ctx)) for stack in forces(ctx.state, battle)[1]))


def end_if_decided(ctx: Ctx) -> None:
    """The fight ends when a force is gone, however that came about."""
    state, battle = ctx.state, ctx.state.battle
    if battle is None:
        return
    ours, theirs = forces(state, battle)
    if not (ours and theirs):
        state.battle, left = None, tally(stack.name for stack in points(ours or theirs))
        result = f"{battle.us if ours else battle.them} won, with {left} left" if left else "Both sides fell"
        ctx.say(
            ctx.recap(f"The fight between {battle.us} and {battle.them} at {battle.at} is over. {result}.", major=True)
        )


def raze_havens(ctx: Ctx) -> None:
    state = ctx.state
    for cell in cells_of(find(state, *pieces.HAVENS)) if core_rules.holds(ctx, "havens_fall") else ():
        if pieces.sides_at(state, cell) and not pieces.defenders(state, cell):
            ctx.say(ctx.recap(f"No Unit defends {cell}, so it falls to the enemy.", major=True))
            for piece in find(state, *pieces.HAVENS, *pieces.DEFENCES, at=cell):
                take_off(ctx, piece)


@dataclass(frozen=True)
class Stack:
    """Pieces that share a card, or one Legion, Horde or Titan, whose strength is its Threat."""

    kind: CardKind
    name: str
    strength: int

    @property
    def key(self) -> str:
        return f"{self.kind.name}:{self.name}"

    @property
    def is_enemy(self) -> bool:
        return self.kind not in (UNIT, MERCENARY, FACTION)

    def card(self, ctx: Ctx) -> Card:
        return ctx.cards.get(self.kind, self.name)


def forces(state: State, battle: Battle) -> tuple[list[Stack], list[Stack]]:
    """The faction's stacks, or else the Empire's, and then the foe's."""
    faction, theirs = named(battle.faction, state.factions), _enemy_stacks(state, battle.foe, battle.at)
    if faction is None:
        return _enemy_stacks(state, "empire", battle.at), theirs
    units = Counter((piece.kind, piece.name) for piece in find(state, *pieces.UNITS, at=battle.at, owner=faction))
    ours = [Stack(UNIT if kind == "unit" else MERCENARY, name, count) for (kind, name), count in units.items()]
    if faction.threat and hero_of(state, faction).at == battle.at:
        ours.append(Stack(FACTION, faction.name, faction.threat))
    return ours, theirs


def _enemy_stacks(state: State, side: Side, cell: str) -> list[Stack]:
    troops = find(state, pieces.TROOP_OF[side], at=cell)
    stacks = [Stack(CARDS[side], e.name, e.threat) for e in state.enemies if (e.side, e.at) == (side, cell)]
    return [Stack(TROOP, str(troops[0]), len(troops)), *stacks] if troops else stacks


def points(stacks: list[Stack]) -> list[Stack]:
    """Each stack, once for every hit that it can take."""
    return [stack for stack in stacks for _ in range(stack.strength)]


def _defences(state: State, battle: Battle) -> list[Stack]:
    faction = named(battle.faction, state.factions)
    built = find(state, *pieces.DEFENCES, at=battle.at, owner=faction) if faction else []
    return [Stack(BUILDING, str(piece), 1) for piece in built]


# Dice


def ask_dice(ctx: Ctx, battle: Battle) -> None:
    """In a step, have the library hold all that this fight needs."""
    for stack in (*(stack for force in forces(ctx.state, battle) for stack in force), *_defences(ctx.state, battle)):
        ask_with_dice(ctx, stack.kind, stack.name, *(["vp"] if stack.is_enemy and stack.kind != BUILDING else []))


def pools(ctx: Ctx, battle: Battle) -> tuple[Dice, Dice]:
    """What each force rolls in this round, as far as the library knows."""
    state, round_ = ctx.state, "archery" if battle.archery else "clash"
    ours, theirs = forces(state, battle)
    mine = sum((_dice(ctx, stack, round_) for stack in (*ours, *_defences(state, battle))), Dice())
    if battle.archery and (faction := named(battle.faction, state.factions)):
        fleets = cells_of(find(state, "bladeship", owner=faction))
        mine += Dice(white=sum(battle.at in adjacent(state, cell) for cell in fleets))
    return mine, sum((_dice(ctx, stack, round_) for stack in theirs), Dice())


def _dice(ctx: Ctx, stack: Stack, round_: str) -> Dice:
    card = stack.card(ctx)
    entries = dice_by_strength(ctx, card, round_) if round_ in card.fields else [Dice()]
    if stack.kind == UNIT:
        return Dice({colour: count * stack.strength for colour, count in entries[0].items()})
    return entries[min(stack.strength, len(entries)) - 1]


# Losses


def expendable_first(ctx: Ctx, stacks: list[Stack]) -> list[Stack]:
    """The cheapest Units and then Mercenaries. Enemies, who have no price, go from the weakest."""

    def worth(stack: Stack) -> tuple[bool, bool, int, int]:
        card = stack.card(ctx)
        price = sum(int(card.fields.get(each, 0)) for each in RESOURCES)
        return stack.kind == MERCENARY, any(each in card.varying for each in RESOURCES), price, stack.strength

    return sorted(stacks, key=worth)


def suffer(ctx: Ctx, battle: Battle, stack: Stack, hits: int) -> None:
    """Take losses off the map, and give the points for them."""
    state, faction = ctx.state, named(battle.faction, ctx.state.factions)
    hits = min(hits, stack.strength)
    if stack.is_enemy:
        _hurt_enemy(ctx, battle, stack, hits)
    elif faction and stack.kind == FACTION:
        change_titan(ctx, faction, -hits)
    elif faction:
        there = find(state, "unit" if stack.kind == UNIT else "mercenary", at=battle.at, owner=faction)
        for piece in [piece for piece in there if piece.name == stack.name][:hits]:
            send_to_graveyard(ctx, piece, faction, battle.foe)


def _hurt_enemy(ctx: Ctx, battle: Battle, stack: Stack, hits: int) -> None:
    state, faction = ctx.state, named(battle.faction, ctx.state.factions)
    if stack.kind == TROOP:
        destroyed = hits
        for piece in find(state, "garrison" if stack.name == "Garrison" else "skeleton", at=battle.at)[:hits]:
            take_off(ctx, piece)
    else:
        enemy = next(enemy for enemy in state.enemies if enemy.name == stack.name)
        move_threat(ctx, enemy, -hits)
        if destroyed := int(not enemy.threat):
            # In a game without Banes, a Titan draws at most one a combat.
            offers = bool(faction and faction.kind == "titans") and (state.rules.banes or not battle.bane_offered)
            battle.bane_offered = True
            for bane in banes_of(ctx, enemy) if faction else ():
                ctx.play_effect(card=ctx.cards.get(BANE, bane.name), hero=faction, when="reward")
            remove_enemy(ctx, enemy, offer_to_titans=offers)
    if faction and destroyed and "vp" in stack.card(ctx).varying:
        ctx.start(reward, faction=faction.name, kind=stack.kind.name, name=stack.name, count=destroyed)
    elif faction:
        change(ctx, faction, vp=sum(play_reward(ctx, stack.card(ctx), faction) for _ in range(destroyed)))


@step("battle.reward")
def reward(ctx: Ctx, faction: str, kind: str, name: str, count: int) -> None:
    """For an enemy whose VP vary."""
    if winner := named(faction, ctx.state.factions):
        card = ctx.cards.ask(next(each for each in KINDS if each.name == kind), name, "vp", by=winner.seat)
        change(ctx, winner, vp=sum(play_reward(ctx, card, winner) for _ in range(count)))


def change_titan(ctx: Ctx, titan: Faction, by: int) -> None:
    """Change its Threat. Damage may be more than it can take."""
    falls = 0 < titan.threat <= -by
    change(ctx, titan, threat=max(by, -titan.threat))
    if falls:
        ctx.say(ctx.recap(f"The Titan of {titan.seat} is destroyed, and returns to its Home Hex.", major=True))
        ctx.note("With no Threat it is still a Hero, but neither Units nor a Haven. It cannot enter unexplored hexes.")
        move(ctx, find(ctx.state, "hero", owner=titan), titan.home)


def send_to_graveyard(ctx: Ctx, piece: Piece, owner: Faction, side: Side) -> None:
    take_off(ctx, piece)
    if piece.kind == "mercenary":
        bury(ctx, piece.name, owner, side)
    elif owner.name not in ctx.state.graveyards.setdefault(side, []):
        ctx.state.graveyards[side].append(owner.name)
        ctx.changed(f"The {side.title()} Graveyard now holds a Unit of {owner}")
