"""The end battle in the tracker. Each of the Ravager's six Vitals is an opponent, so the heroes choose among them."""

import re
from typing import cast

from rollkeep.api import KEEPER, Field, Fighter, Refusal, Reply, listed, step
from rollkeep_plugins.shurax.card_kinds import BOSS
from rollkeep_plugins.shurax.rules.basics.ladders import is_moderate_or_higher
from rollkeep_plugins.shurax.rules.basics.roster import party_seats
from rollkeep_plugins.shurax.rules.basics.vitals import living
from rollkeep_plugins.shurax.rules.combat.entering import check_stats
from rollkeep_plugins.shurax.rules.combat.reading import clauses, read_action
from rollkeep_plugins.shurax.rules.combat.start import begin_fight
from rollkeep_plugins.shurax.rules.events.encounters import after_fight
from rollkeep_plugins.shurax.rules.ravager import battle, sheet
from rollkeep_plugins.shurax.settings import BATTLE_ABILITIES
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.combat import FLED, LOST, WON, Opponent
from rollkeep_plugins.shurax.state.ravager import MAX_FIGURE, Battle, Outcome

CARD, TITLE = "The Ravager (One vs. All)", "the Ravager"
RAISE_RANK, RAISE = 10, 5
ALTERNATE, NOT_OVER = "alternate", "not over"
_FIGURES = {
    f"Ravager {sheet.label(part)}": part for part in (*sheet.VITALS["health"], *sheet.VITALS["energy"], "outlast")
}
_EXAMPLE = "\n".join(f"{name}: {amount} health" for amount, name in enumerate("ABCDEF", 1))


def advance(ctx: Ctx) -> None:
    fought = ctx.state.ravager.battle
    if fought and not (ctx.state.combat.owed or ctx.running(after_battle)):
        ctx.start(open_battle)


@step("ravager.open_battle")
def open_battle(ctx: Ctx) -> Reply | None:
    ravager, fought = ctx.state.ravager, battle.under_way(ctx)
    fought.abilities, tests = _ask_abilities(ctx)
    opponents = []
    for name, figure in _FIGURES.items():
        if value := getattr(ravager, figure):
            vital = figure.partition("_")[0]
            part = Opponent(name, "Ravager", vitals={vital: value}, keywords=f"Defend {ravager.might}", no_bribes=True)
            part.minion, part.no_fleeing = vital != "health", not fought.heroes_may_flee
            part.outlast_tests = tests if vital == "outlast" else ""
            opponents.append(part)
    if not any(not part.minion for part in opponents):
        ctx.then(after_battle, outcome=WON)
        return None
    begin_fight(ctx, TITLE, opponents, then=after_battle, each_round=use_abilities)
    return Reply(
        "The Ravager joins battle, and each of its Vitals is a target.",
        battle.ravage(ravager),
        "It dies with its last Health. If you Subdue it instead, tap Won.",
    )


def _ask_abilities(ctx: Ctx) -> tuple[dict[str, str], str]:
    """The six Abilities' words by their names, and the stats that lower Outlast."""
    card = ctx.cards.get(BOSS, CARD).fields
    if abilities := _read_abilities(str(card.get("actions", ""))):
        return abilities, str(card.get("outlast_tests", ""))
    boxes = [
        Field("actions", "Six lines, each a name and what it does", multiline=True, example=_EXAMPLE),
        Field("outlast_tests", "Stats that lower its Outlast, if any", required=False, example="Survival"),
    ]
    prompt = "What are the six Abilities on the Ravager's mat? This server is asked only once."
    form = ctx.fill_in("six", prompt, "Enter the Abilities", boxes, by=KEEPER)
    if not (abilities := _read_abilities(form["actions"])):
        raise Refusal("Give six lines with six different names, like this: Maw: 8 health, 2 targets, cost 10")
    check_stats(form["outlast_tests"] or "")
    ctx.cards.remember(BOSS, CARD, **form)
    return abilities, form["outlast_tests"] or ""


def _read_abilities(text: str) -> dict[str, str]:
    """Empty unless there are six."""
    lines = [re.fullmatch(r"([^:,|]{1,24}):([^|]+)", line.strip()) for line in text.splitlines() if line.strip()]
    abilities = {found[1].strip(): found[2].strip() for found in lines if found}
    return abilities if len(abilities) == len(lines) == BATTLE_ABILITIES else {}


@step("ravager.use_abilities")
def use_abilities(ctx: Ctx) -> None:
    fought, tracked = ctx.state.ravager.battle, ctx.state.combat.battle
    if not (fought and tracked):
        return
    used = list(fought.abilities) if is_moderate_or_higher(ctx) else _declare(ctx, fought)
    fought.round, fought.declared = min(fought.round + 1, MAX_FIGURE), used
    parts = [fighter for fighter in ctx.fight.standing("Foes") if fighter.name in _FIGURES]
    if ctx.state.ravager.might >= RAISE_RANK:
        _ravage(ctx, parts)
    lines = [
        f"always {name}: {words}" for name in used if (words := _paid_for(ctx, name, fought.abilities[name], parts))
    ]
    actor = next((part.name for part in parts if part["health"]), None)
    for opponent in tracked.opponents:
        opponent.actions = "\n".join(lines) if opponent.name == actor else ""
    for part in parts:
        part.data["held"] = part[part.vitals[0]]


def _declare(ctx: Ctx, fought: Battle) -> list[str]:
    """Taking turns between two sets of three is always legal, and spares the heroes a wait in every round."""
    others = [name for name in fought.abilities if name not in fought.declared]
    if fought.alternates and len(others) == battle.DECLARED:
        return others
    alternating = {ALTERNATE: "The other three, and so on by turns"} if len(others) == battle.DECLARED else {}
    if not fought.declared:
        alternating = {ALTERNATE: "First three, then the rest, by turns"}
    picked = battle.choose_three(ctx, fought, list(fought.abilities), alternating)
    fought.alternates = not picked
    ctx.tell(f"The Ravager declares {listed(picked)}." if picked else "The Ravager uses two sets by turns.")
    return picked or others[: battle.DECLARED]


def _paid_for(ctx: Ctx, name: str, words: str, parts: list[Fighter]) -> str:
    """An Ability's words once its cost has come off the fuller Energy, or nothing if neither can pay."""
    pools = [part for part in parts if part["energy"]]
    cost, pool = read_action(words).cost, max(pools, key=lambda part: part["energy"] or 0, default=None)
    if cost and (pool is None or cost > (pool["energy"] or 0)):
        ctx.note(f"The Ravager lacks the Energy for {name}.")
        return ""
    is_energetic = pool is not None and 2 * (pool["energy"] or 0) >= (pool.maximum("energy") or 0)
    if pool:
        pool.adjust("energy", -cost)
    kept = ", ".join(clause for clause in clauses(words) if not read_action(clause).cost)
    return re.sub(r"(?i)\benergetic:? ", "", kept) if is_energetic else kept


def _ravage(ctx: Ctx, parts: list[Fighter]) -> None:
    """Heroes choose their targets after this step, so it answers those of the round before."""
    aimed_at = {fighter.target for fighter in ctx.fight.standing("Heroes")}
    struck = [p for p in parts if p.name in aimed_at or (p[p.vitals[0]] or 0) < p.data.get("held", 0)]
    amount = RAISE * (len(parts) - len(struck))
    if raised := [part for part in struck if amount and not part["outlast"]]:
        ctx.note(f"Ravage Raises {listed(raised)} by {amount}.")
        for part in raised:
            part.adjust(part.vitals[0], amount, past_maximum=True)


@step("ravager.after_battle")
def after_battle(ctx: Ctx, outcome: str) -> Reply | None:
    """Anyone can enter an outcome, so one that the tracker does not bear out needs the losing side's word."""
    ravager = ctx.state.ravager
    if not ravager.battle:
        return None
    parts = [part for part in ctx.fight.fighters if part.name in _FIGURES] if ravager.health else []
    ending = {WON: "killed", LOST: "heroes fell"}.get(outcome)
    if outcome == WON and ravager.health and (not parts or any(part["health"] for part in parts)):
        ways = {"killed": "I am killed", "subdued": "I am Subdued", NOT_OVER: "They have not won"}
        ending = ctx.choose("how", "The heroes claim a win. How did it end?", ways, by=sheet.seat(ctx), fact=True)
    elif outcome == LOST and living(ctx):
        ways = {"heroes fell": "We have fallen", NOT_OVER: "We fight on"}
        ending = ctx.choose("how", "Have the heroes lost the battle?", ways, by=party_seats(ctx))
    for part in parts:
        setattr(ravager, _FIGURES[part.name], min(part[part.vitals[0]] or 0, MAX_FIGURE))
    if ending == NOT_OVER:
        return Reply("The end battle goes on.")
    if ending:
        return battle.finish(ctx, cast(Outcome, ending))
    ravager.battle = None
    if outcome == FLED:
        ctx.then(after_fight, outcome=outcome)
    return Reply("The game goes on.", "The Ravager's Vitals stay as the battle left them.")
