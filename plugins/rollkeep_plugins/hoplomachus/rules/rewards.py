"""What a won combat earns. The week ends when nothing more is owed."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, get_args

from rollkeep.api import Action, Field, Question, Refusal, Reply, menu, named, read_cards, step
from rollkeep_plugins.hoplomachus.card_kinds import UNIT
from rollkeep_plugins.hoplomachus.rules import arena, bag, events, journey, pad, stacks
from rollkeep_plugins.hoplomachus.state import Combat, Ctx, Reward, movers

Stat = Literal["attack", "leadership", "health", "navigation", "capacity"]
PRIMUS_REWARDS = 4
_CORE_STATS: tuple[Stat, ...] = ("attack", "leadership", "health")
_TACTICS = Field("tactics", "The tactics you gain, with commas between", required=False, example="Stun, Trip")


def recruitable(ctx: Ctx) -> list[str]:
    """The rivals that are known to have fought: those in the arena here, or else those drawn this week."""
    drawn = [unit for source in (ctx.deck("bag"), *stacks.dealt(ctx).values()) for unit in source.cards(bag.ARENA)]
    return [unit for unit in (arena.rival_units(ctx) if ctx.in_fight else drawn) if not _bar(ctx, unit)]


def earn(ctx: Ctx, won: Combat) -> Reply:
    state, boots = ctx.state, ctx.state.modules.boots
    headline = f"You beat {won.title}" if won.kind == "primus" else f"You win the {won.kind.title()} combat"
    if won.kind == "sport":
        state.owed = ["recruit_and_tactics" if boots else "recruit_or_tactics"]
    elif won.kind == "bloodshed":
        state.owed = ["upgrade"]
    elif boots:
        state.owed = ["primus"] * PRIMUS_REWARDS
    else:
        ctx.note("Take the reward in your core rules, and record it with More in /play.")
        return journey.end_week(ctx, headline)
    return Reply(headline)


def question(ctx: Ctx) -> Question:
    owed, by = ctx.state.owed, movers(ctx)
    if owed[0] == "upgrade":
        return Question(choose, "Upgrade one stat.", by=by)
    if owed[0] == "recruit_or_tactics":
        return Question(choose, "Take one reward.", by=by)
    if owed[0] == "primus":
        number = max(PRIMUS_REWARDS - len(owed), 0) + 1
        prompt = f"Reward {number} of {PRIMUS_REWARDS}: pick what that line of the reference sheet offers."
        return Question(choose, prompt, by=by)
    if owed[0] in ("recruit", "recruit_and_tactics") and ctx.state.rivals:
        return Question(recruits, "Recruit a rival that is not elite.", by=by)
    prompt, fields = _form(ctx, owed[0])
    return Question(record, prompt, ["Take the reward"], fields=fields, by=by)


@menu("reward.choose")
def choose(ctx: Ctx) -> Iterator[Action]:
    owed = ctx.state.owed[0]
    if owed in ("upgrade", "primus"):
        yield from (Action(pad.LABELS[stat], upgrade, stat, check=_check_upgrade) for stat in get_args(Stat))
    if owed in ("recruit_or_tactics", "primus"):
        yield Action("Recruit a rival", _narrow, "recruit", "Recruit a rival")
    if owed == "recruit_or_tactics":
        yield Action("Tactics", _narrow, "tactics", "Gain tactics")
    if owed == "primus":
        yield Action("Opportunity reward", opportunities, prompt="Which card's reward?")
        yield Action("Something else", _settle, "Take it, and record it with More in /play")


def _check_upgrade(ctx: Ctx, stat: Stat) -> None:
    label, cap, advice = pad.LABELS[stat], pad.bounds(stat).high, "The reward is still yours: pick another."
    if stat not in _CORE_STATS and not ctx.state.modules.boots:
        raise Refusal(f"{label} needs Mercury's Boots. {advice}")
    if stat != "attack" and pad.number(ctx, stat) == cap:
        raise Refusal(f"{label} is at its cap of {cap}. {advice}")


def upgrade(ctx: Ctx, stat: Stat) -> Reply:
    if stat == "attack":
        return _narrow(ctx, "attack", "Add a die, or upgrade one")
    label = pad.LABELS[stat]
    if pad.number(ctx, stat) is None:
        ctx.note(f"{label} is not set here, so raise it on your own pad.")
    else:
        pad.add(ctx, stat, 1)
        if stat in _CORE_STATS:
            ctx.note("An upgrade adds 1 (our default). If your core rules differ, use More in /play.")
    return _settle(ctx, f"{label} is upgraded")


@menu("reward.opportunity")
def opportunities(ctx: Ctx) -> Iterator[Action]:
    for card in events.held(ctx):
        yield Action(f"Spend {_with_reward(ctx, card)}", _collect, card)


def _collect(ctx: Ctx, card: str) -> Reply:
    events.spend_opportunity(ctx, card)
    return _settle(ctx, f"Collect the reward on {_with_reward(ctx, card)}")


def _with_reward(ctx: Ctx, card: str) -> str:
    return f"{card}: {reward}" if (reward := events.reward_on(ctx, card)) else card


@step("reward.record")
def record(ctx: Ctx, details: dict[str, str | None]) -> Reply:
    if attack := details.get("attack"):
        pad.write(ctx, "attack", attack)
    if unit := details.get("unit"):
        _recruit(ctx, unit)
    if tactics := details.get("tactics"):
        pad.gain(ctx, gained := read_cards(tactics, "Tactic"))
        ctx.state.tactics = sorted({*ctx.state.tactics, *gained} & {*ctx.state.camp})
    return _settle(ctx, "Reward taken")


@menu("reward.recruit")
def recruits(ctx: Ctx) -> Iterator[Action]:
    yield from (Action(f"Recruit {unit}", _take_rival, unit) for unit in ctx.state.rivals if not _bar(ctx, unit))
    yield Action("Another rival", _name_rival)
    yield Action("Nobody", _end_recruiting, "You recruit nobody")


def _name_rival(ctx: Ctx) -> Reply:
    box = replace(_unit_box(ctx), required=True)
    return _take_rival(ctx, ctx.fill_in("unit", "Which rival?", "Name the unit", [box])["unit"])


def _take_rival(ctx: Ctx, unit: str) -> Reply:
    if unit in ctx.state.rivals:
        ctx.state.rivals.remove(unit)
    _recruit(ctx, unit)
    return _end_recruiting(ctx, f"{unit} joins your camp")


def _end_recruiting(ctx: Ctx, headline: str) -> Reply:
    return _settle(ctx, headline) if ctx.state.owed[0] == "recruit" else _narrow(ctx, "tactics", headline)


def _bar(ctx: Ctx, chip: str) -> str:
    """What keeps a chip from being recruited, if anything."""
    if bag.is_bane(ctx, chip):
        return "is a bane, and only a unit can be recruited"
    return "is elite, and cannot be recruited" if ctx.cards.get(UNIT, chip).fields.get("elite") == "yes" else ""


def _recruit(ctx: Ctx, unit: str) -> None:
    if why := _bar(ctx, unit):
        raise Refusal(f"{unit} {why}. The reward is still yours.")
    for source in (*stacks.dealt(ctx).values(), ctx.deck("bag")):
        if chip := named(unit, source.cards(bag.ARENA)):
            source.move(chip, bag.ARENA, bag.CAMP)  # So that it does not go back when the week ends.
            break
    pad.gain(ctx, [unit])


def _unit_box(ctx: Ctx) -> Field:
    example = next((name for name in (*ctx.state.rivals, "Archer") if not _bar(ctx, name)), "Its name")
    return Field("unit", "The unit you recruit, if any", required=False, example=example)


def _form(ctx: Ctx, reward: Reward) -> tuple[str, list[Field]]:
    if reward == "attack":
        attack = Field("attack", "Your Attack dice now", ctx.state.pad.attack or "", example=pad.ATTACK_EXAMPLE)
        return "What are your Attack dice now?", [attack]
    if reward == "tactics":
        return "Which tactics do you gain?", [_TACTICS]
    recruit = "Recruit a rival that is not elite, whether defeated or still in the arena"
    if reward == "recruit":
        return f"{recruit}.", [_unit_box(ctx)]
    return f"{recruit}, and gain tactics too.", [_unit_box(ctx), _TACTICS]


def _narrow(ctx: Ctx, reward: Reward, headline: str) -> Reply:
    """Turn a reward with several options into the one that was picked, whose details are asked next."""
    ctx.state.owed[0] = reward
    return Reply(headline)


def _settle(ctx: Ctx, headline: str) -> Reply:
    del ctx.state.owed[0]
    return Reply(headline) if ctx.state.owed else journey.end_week(ctx, headline)
