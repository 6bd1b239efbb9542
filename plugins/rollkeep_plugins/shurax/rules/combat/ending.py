"""The end of a fight: entering its outcome, and what follows from that."""

from collections.abc import Iterator

from rollkeep.api import Question, counted, step
from rollkeep_plugins.shurax.rules.basics.words import END_OF_FIGHT
from rollkeep_plugins.shurax.rules.bosses.record import bribe, vanquish
from rollkeep_plugins.shurax.rules.combat import idryil, spoils
from rollkeep_plugins.shurax.rules.combat.leaving import may_bribe, may_flee
from rollkeep_plugins.shurax.rules.combat.profiles import card_of, profile_of, says
from rollkeep_plugins.shurax.rules.combat.reading import clauses
from rollkeep_plugins.shurax.rules.combat.resolution import PASSING
from rollkeep_plugins.shurax.rules.combat.scene import Scene, ask_outcome, news_of, require_agreed_ending
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.combat import BRIBED, FLED, LOST, WON, Battle, Opponent


def questions(ctx: Ctx, battle: Battle) -> Iterator[Question]:
    if not battle.boss:
        offered = {WON: True, FLED: may_flee(battle), LOST: True, BRIBED: may_bribe(battle)}
        endings = [ending.title() for ending, is_offered in offered.items() if is_offered]
        yield ask_outcome(ctx, enter_outcome, battle.title, endings)


@step("combat.outcome")
def enter_outcome(ctx: Ctx, ending: str) -> None:
    if not (ending.lower() == WON and ctx.state.ravager.battle):  # The Ravager's own word is asked for that.
        require_agreed_ending(ctx, ending)
    ctx.end_fight(ending.lower())


@step("combat.over")
def over(ctx: Ctx) -> None:
    """Follows the tracker's fight, however that was ended."""
    battle = ctx.state.combat.battle
    if battle is None or ctx.in_fight:
        return
    outcome, spared = ctx.fight.outcome, [foe.name for foe in Scene(ctx).foes]
    del ctx.state.combat.owed[0]
    for fighter in ctx.fight.fighters:
        for condition in fighter.data.get(PASSING, []):
            fighter.cure(condition)
    ctx.expire(END_OF_FIGHT)
    if not battle.boss:
        length = f" in {counted(ctx.fight.round, 'round')}" if battle.was_played and outcome in (WON, LOST) else ""
        ctx.tell(ctx.recap(news_of(ctx, outcome, battle.title + length), major=True))
    for opponent in battle.opponents:
        is_beaten = not opponent.minion or (opponent.fighter and opponent.fighter not in spared)
        if outcome == WON and is_beaten:
            _beat(ctx, battle, opponent)
        elif outcome == BRIBED and not opponent.minion:
            spoils.pay(ctx, clauses(says(card_of(ctx, opponent), "bribe")))
        if opponent.kind == "Boss" and not (battle.boss or opponent.minion) and outcome in (WON, BRIBED):
            ctx.say("", gained=(vanquish if outcome == WON else bribe)(ctx, opponent.name or battle.title))
    if battle.then:
        ctx.then(battle.then, outcome=outcome, **battle.arguments)


def _beat(ctx: Ctx, battle: Battle, opponent: Opponent) -> None:
    reward = card_of(ctx, opponent).fields.get("reward")
    if opponent.gives_reward and not opponent.vitals:
        if reward is None:
            ctx.tell(f"Take the reward on the {'placard' if opponent.kind == 'Boss' else 'card'}.")
        spoils.gain(ctx, clauses(str(reward or "")))
    if "swarm" in profile_of(ctx, opponent).keywords.flags:
        idryil.swarm_beaten(ctx)
        if battle.was_played and ctx.state.bosses.idryil_rolls:
            ctx.say(idryil.roll(ctx).headline)
