"""Beginning a fight, for the rest of the game."""

from collections.abc import Callable, Iterable
from typing import Any

from rollkeep.api import Hero, Refusal, Reply
from rollkeep_plugins.shurax.rules.basics.cards import legendary_allies
from rollkeep_plugins.shurax.rules.basics.vitals import living
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.combat import Battle, Opponent

MAX_QUEUED = 10
Step = Callable[..., Reply | None]


def begin_fight(
    ctx: Ctx,
    title: str,
    opponents: Iterable[Opponent],
    *,
    heroes: Iterable[Hero] | None = None,
    then: Step | None = None,
    each_round: Step | None = None,
    **arguments: Any,
) -> Battle:
    """Open a fight in the tracker, or queue it behind the one under way. It asks and rolls nothing itself.

        begin_fight(ctx, "Scarabs!", [Opponent("Scarabs!", swarm=True)], then=after_gallery, number=1)
        begin_fight(ctx, "An Encounter", [Opponent()])  # The players say which card they drew.

    Combat then asks its own questions and runs the rounds. The group may instead enter the outcome, by the buttons
    "Won", "Fled", "Lost" and "Bribed". Hold the rest of the game back while `is_fight_owed`.

    `heroes` is, if left out, all who are alive when it opens, with the party's Allies.

    At the end combat pays the cards' rewards and any bribe, records a Boss as vanquished or bribed, sees to Idryil
    after a Swarm, and runs the step `then(ctx, outcome=outcome, **arguments)` before any `advance` or other fight. The
    outcome is "won", "lost", "fled", "bribed", "surrendered", or "stopped" by the GM. What fleeing costs is for `then`
    to apply. It can read `ctx.fight`: its `round`, and the Vitals of its `fighters`. An entered "lost" kills nobody.

    The step `each_round(ctx, **arguments)` runs after the heroes declare and before the opponents roll. It may ask
    questions, change `ctx.fight`, rewrite the `actions` of `ctx.state.combat.battle.opponents`, or `ctx.end_fight`.

    Arguments are JSON values, Seats or Heroes.
    """
    queue = ctx.state.combat.owed
    if len(queue) >= MAX_QUEUED:
        raise Refusal(f"{MAX_QUEUED} fights are owed already. Finish one first: /play has the buttons.")
    battle = Battle(
        title,
        list(opponents),
        heroes=None if heroes is None else [hero.name for hero in heroes],
        then=ctx.step_name(then) if then else "",
        each_round=ctx.step_name(each_round) if each_round else "",
        arguments={name: _stored(value) for name, value in arguments.items()},
    )
    queue.append(battle)
    if len(queue) == 1:
        open_next(ctx)
    else:
        ctx.note(f"The fight with {title} waits for the one under way.")
    return battle


def is_fight_owed(ctx: Ctx) -> bool:
    """Whether a fight is under way or queued, or a roll for Idryil is due. Until then the party does nothing else."""
    return bool(ctx.state.combat.owed) or ctx.state.bosses.are_pending


def open_next(ctx: Ctx) -> None:
    battle = ctx.state.combat.owed[0]
    ctx.end_fight("stopped")  # One that was left over from an abandoned game.
    ctx.new_fight(battle.title, living(ctx, battle.heroes), order="together", buttons=False)
    battle.is_open = True
    if battle.heroes is None:
        battle.allies = [Opponent(ally, "Ally") for ally in legendary_allies(ctx) if ctx.party.holds(ally)]


def _stored(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_stored(each) for each in value]
    return value.name if isinstance(value, Hero) else value
