"""A Boss fight: what is faced, and how it ended."""

from collections.abc import Iterator
from typing import Literal

from rollkeep.api import Question, Refusal, Reply, step
from rollkeep_plugins.shurax.rules.basics.cards import ASTONAL_ALLY, award
from rollkeep_plugins.shurax.rules.bosses.honor_grounds import surrender
from rollkeep_plugins.shurax.rules.bosses.infamy import describe_reward, total_infamy
from rollkeep_plugins.shurax.rules.bosses.record import ASTONAL, BANNEKI, IDRYIL, MONSTROSITY, bribe, vanquish
from rollkeep_plugins.shurax.rules.combat.scene import ask_outcome, news_of, require_agreed_ending
from rollkeep_plugins.shurax.rules.combat.start import begin_fight, is_fight_owed
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.combat import BRIBED, FLED, LOST, SURRENDERED, WON, Battle, Opponent

Ending = Literal["vanquished", "legion alive", "bribed", "surrendered", "fled or lost"]
_ENDINGS = {"vanquished": "Vanquished", "bribed": "Bribed", "fled or lost": "Fled or lost"}
_ENDINGS_ON_THE_MAP = {"vanquished": "Vanquished", "bribed": "Bribed", FLED: "Fled", LOST: "Lost"}
"""Where the bot runs the turns, different things follow from those two."""
ASTONAL_ENDINGS = {"legion alive": "Won, his Legion alive", "surrendered": "Surrendered"}
_OUTCOMES = {"vanquished": WON, "legion alive": WON, "bribed": BRIBED, "surrendered": SURRENDERED, "fled or lost": FLED}
_LEVELS = {IDRYIL: 4, BANNEKI: 6, ASTONAL: 8}
_LEGION = "Astonal's Legion"
_BRIEFINGS = {
    IDRYIL: "Face Idryil the Undying Swarm, Level 4.",
    BANNEKI: "Face Banneki the Bane Shadow, Level 6.",
    ASTONAL: "Face Astonal the Lost Arbiter, Level 8. You may surrender at any time. Win with his Legion alive, "
    "and he joins you.",
    MONSTROSITY: "Face the Monstrosity: it blends two random Encounters, neither a Swarm nor a Horde. "
    "Draw them onto its placard.",
}


def face(ctx: Ctx, boss: str) -> None:
    """Say what is faced, and begin the fight or queue it."""
    bosses = ctx.state.bosses
    ctx.note(_BRIEFINGS.get(boss, f"Face {boss}, as on the placard."))
    if boss == BANNEKI:
        bosses.ambush, bosses.infamy = False, total_infamy(ctx)
    if boss not in bosses.facing:
        bosses.facing.append(boss)
        _begin(ctx, boss)


def require_no_fight(ctx: Ctx) -> None:
    if is_fight_owed(ctx):
        foes = [*(battle.title for battle in ctx.state.combat.owed), *ctx.state.bosses.facing]
        owed = f"The fight with {foes[0]}" if foes else "The roll for Idryil"
        raise Refusal(f"{owed} comes first. /pending has the buttons.")


def advance(ctx: Ctx) -> None:
    """Keep the fights in step with `facing`, which a correction may have set."""
    facing, queue = ctx.state.bosses.facing, ctx.state.combat.owed
    for boss in facing:
        if _battle_with(ctx, boss) is None:
            _begin(ctx, boss)
    for battle in [battle for battle in queue if battle.boss and battle.boss not in facing]:
        _call_off(ctx, battle, "stopped")


def questions(ctx: Ctx) -> Iterator[Question]:
    usual = _ENDINGS_ON_THE_MAP if ctx.keeps_board else _ENDINGS
    for boss in ctx.state.bosses.facing:
        endings = usual | (ASTONAL_ENDINGS if boss == ASTONAL else {})
        yield ask_outcome(ctx, end_fight, boss, endings, boss=boss)


@step("boss.fought")
def fought(ctx: Ctx, outcome: str, boss: str) -> Reply | None:
    if boss not in ctx.state.bosses.facing:
        return None
    ending = next((ending for ending, meant in _OUTCOMES.items() if meant == outcome), "fled or lost")
    if outcome == WON and any(foe.kind == _LEGION and foe["outlast"] != 0 for foe in ctx.fight.standing("Foes")):
        ending = "legion alive"
    return end_fight(ctx, outcome if outcome in (FLED, LOST) else ending, boss)


@step("boss.end")
def end_fight(ctx: Ctx, ending: str, boss: str) -> Reply:
    outcome = _OUTCOMES.get(ending, ending)
    if (fought := _battle_with(ctx, boss)) and fought.is_open:
        require_agreed_ending(ctx, ending)
    setback = news_of(ctx, ending, boss)
    if ending in (FLED, LOST):
        ctx.state.bosses.setback, ending = ending, "fled or lost"
    battle = _battle_with(ctx, boss)
    is_rewarded = battle.is_open if battle else boss in ctx.state.bosses.facing  # By combat, once it has the fight.
    if battle:
        _call_off(ctx, battle, outcome)
    data = {"appears": True} if boss == IDRYIL else {}
    bosses, infamy = ctx.state.bosses, None
    bosses.facing = [other for other in bosses.facing if other != boss]
    if boss == BANNEKI:
        infamy, bosses.infamy, bosses.ambush = bosses.infamy, None, False
    if ending == "fled or lost":
        return Reply(ctx.recap(setback), data=data)
    if ending == "surrendered":
        return Reply(ctx.recap("The party surrenders to Astonal.", major=True), surrender(ctx))
    if ending == "bribed":
        news = ctx.recap(f"{boss} is bribed.")
        return Reply(news, "That does not count as vanquished.", data={**data, "gained": bribe(ctx, boss)})
    reward = "" if is_rewarded else "Take the reward on the placard."
    if boss == BANNEKI:
        infamy = total_infamy(ctx) if infamy is None else infamy
        reward = f"Infamy was {infamy}. {describe_reward(ctx, infamy)}"
    gained = vanquish(ctx, boss) + (award(ctx, ASTONAL_ALLY) if ending == "legion alive" else [])
    return Reply(ctx.recap(f"{boss} is vanquished.", major=True), reward, data={**data, "gained": gained})


def _begin(ctx: Ctx, boss: str) -> None:
    opponents = [
        Opponent(boss, "Boss", _LEVELS.get(boss), takes_surrender=boss == ASTONAL, gives_reward=boss != BANNEKI)
    ]
    opponents += [Opponent(_LEGION, "Boss", minion=True)] if boss == ASTONAL else []
    begin_fight(ctx, boss, opponents, then=fought, boss=boss).boss = boss


def _battle_with(ctx: Ctx, boss: str) -> Battle | None:
    return next((battle for battle in ctx.state.combat.owed if battle.boss == boss), None)


def _call_off(ctx: Ctx, battle: Battle, outcome: str) -> None:
    if battle.is_open:
        ctx.end_fight(outcome)
    else:
        ctx.state.combat.owed.remove(battle)
