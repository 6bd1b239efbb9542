"""What the units in the arena do. Their skills, and whose turn it is, are for the core rules."""

from collections.abc import Iterator
from functools import partial

from rollkeep.api import Action, Fighter, Refusal, Reply, step
from rollkeep_plugins.hoplomachus.rules import arena, deploying, rolls
from rollkeep_plugins.hoplomachus.state import WHICH, Combat, Ctx, movers

ANYWHERE, STAY = "Any hex, by a skill", "Stay"
HP_CHANGES = ("-1", "-2", "-3", "-4", "-5", "+1", "+2", "+3")


def offered(ctx: Ctx, combat: Combat) -> Iterator[Action]:
    """Hits are settled before anything else, so that none is forgotten."""
    units, rolled = arena.units(ctx), combat.last_roll
    if rolled and rolled.hits and rolled.target in map(str, units):
        yield Action(f"Deal {rolled.hits} to {rolled.target}", change_hp, rolled.target, -rolled.hits)
        yield Action("No damage", change_hp, rolled.target, 0)
        return
    for unit, target in arena.attacks(ctx):
        chance = rolls.chance_to_hit(ctx, arena.stats(ctx, unit).attack)
        yield Action(f"Attack: {unit} → {target}", _attack, unit, target, chance=chance)
    moves = [Action("Move", _move), Action("Change HP", _ask_hp)] if units else []
    deploy = [Action("Deploy", _deploy)] if deploying.has_room(ctx) else []
    yield from (*moves, *deploy) if arena.has_rivals(ctx) else (*deploy, *moves)
    yield Action("Next round", _next_round)


def _attack(ctx: Ctx, unit: Fighter, target: Fighter) -> Reply:
    pool = arena.stats(ctx, unit).attack
    try:
        return rolls.roll(ctx, pool, f"{unit} attacks {target}", target.name)
    except Refusal as refusal:
        where = f"/cards set name:{unit.data['card']} field:attack" if "card" in unit.data else "Apply an effect."
        raise Refusal(f"{refusal} The Attack of {unit} is “{pool}”. If that is wrong, use {where}") from None


def _move(ctx: Ctx) -> Reply:
    name = _which_unit(ctx)
    rolls.settle(ctx)
    ctx.then(walk, name=name)
    return Reply(f"{name} is about to move.")


@step("arena.walk")
def walk(ctx: Ctx, name: str) -> Reply | None:
    if not ctx.in_fight or name not in map(str, arena.units(ctx)):
        return None
    ask = partial(ctx.choose, by=movers(ctx), fact=True, harmless=STAY, picture="arena")
    to = ask("to", f"Where does {name} go?", [*arena.reach(ctx, ctx.fight.fighter(name)), ANYWHERE, STAY])
    if to == ANYWHERE:
        to = ask("any", f"Where is {name} put?", [*arena.free_hexes(ctx), STAY])
    if to == STAY:
        return Reply(f"{name} stays put.")
    ctx.map("arena").move(name, to)
    return Reply(f"{name} is now at {to}.", arena.picture(ctx))


def change_hp(ctx: Ctx, name: str, by: int) -> Reply:
    unit = ctx.fight.fighter(name)
    rolls.settle(ctx)
    moved = unit.adjust("health", by)
    arena.keep_up(ctx)
    if unit.down:
        return Reply(ctx.recap(f"{name} is defeated."), arena.picture(ctx))
    return Reply(f"{name} {'gains' if by > 0 else 'loses'} {abs(moved) or 'no'} HP.")


def _ask_hp(ctx: Ctx) -> Reply:
    name = _which_unit(ctx)
    return change_hp(ctx, name, int(ctx.choose("by", f"How much HP does {name} lose or gain?", HP_CHANGES)))


def _deploy(ctx: Ctx) -> Reply | None:
    reply = ctx.choose_action(WHICH, "Who comes in?", deploying.sources(ctx))
    rolls.settle(ctx)
    return reply


def _next_round(ctx: Ctx) -> Reply:
    rolls.settle(ctx)
    ctx.fight.next_round()
    return Reply(f"Round {ctx.fight.round} of the combat begins.")


def _which_unit(ctx: Ctx) -> str:
    return str(ctx.choose(WHICH, "Which unit?", list(map(str, arena.units(ctx)))))
