"""What a won combat earns. The week ends when nothing more is owed."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, get_args

from rollkeep.api import Action, Field, Question, Refusal, Reply, listed, menu, named, read_cards, step
from rollkeep_plugins.hoplomachus.card_kinds import OPPORTUNITY, UNIT
from rollkeep_plugins.hoplomachus.rules import arena, bag, events, journey, pad, stacks, supplies
from rollkeep_plugins.hoplomachus.state import WHICH, Combat, Ctx, Reward, hero_of, movers

Stat = Literal["attack", "leadership", "health", "navigation", "capacity"]
PRIMUS_REWARDS = 4
_CORE_STATS: tuple[Stat, ...] = ("attack", "leadership", "health")
PROMPTS: dict[Reward, str] = {
    "upgrade": "Which stat do you upgrade?",
    "recruit_or_tactics": "Which reward do you take?",
    "primus": "What does the reference sheet give as reward {number} of 4?",
    "attack": "Add a die or upgrade one. What are your Attack dice now?",
    "tactics": "Which tactics do you gain?",
    "recruit": "Recruit a rival that is not elite, whether defeated or still in the arena.",
    "recruit_and_tactics": "Recruit a rival that is not elite, whether defeated or not, and gain tactics too.",
}
_TACTICS = Field("tactics", "The tactics you gain, with commas between", required=False, example="Stun, Trip")


def recruitable(ctx: Ctx) -> list[str]:
    """The rivals that are known to have fought: those in the arena here, or else those drawn this week."""
    units = [unit for source in (ctx.deck("bag"), *stacks.dealt(ctx).values()) for unit in source.cards(bag.ARENA)]
    if ctx.in_fight:
        units = [f.data["card"] for f in ctx.fight.fighters if f.side == arena.RIVALS and f.data.get("kind") == "unit"]
    return [unit for unit in units if not _bar(ctx, unit)]


def earn(ctx: Ctx, won: Combat) -> Reply:
    state, boots = ctx.state, ctx.state.modules.boots
    news = f"You win the {won.name}."
    if won.kind == "sport":
        state.owed = ["recruit_and_tactics" if boots else "recruit_or_tactics"]
    elif won.kind == "bloodshed":
        state.owed = ["upgrade"]
    elif boots:
        state.owed = ["primus"] * PRIMUS_REWARDS
    else:
        ctx.note("Take the reward that your core rulebook gives, and record it with Apply an effect in /play.")
        return journey.end_week(ctx, news)
    return Reply(ctx.recap(news, major=True))


def question(ctx: Ctx) -> Question:
    owed, by, prompt = ctx.state.owed[0], movers(ctx), PROMPTS[ctx.state.owed[0]]
    if owed in ("upgrade", "recruit_or_tactics", "primus"):
        number = max(PRIMUS_REWARDS - len(ctx.state.owed), 0) + 1
        return Question(choose, prompt.format(number=number), by=by)
    if owed.startswith("recruit") and ctx.state.rivals:
        return Question(recruits, "Which rival do you recruit? It cannot be an elite one.", by=by)
    boxes = {"attack": pad.box(ctx, "attack"), "recruit": _unit_box(ctx), "tactics": _TACTICS}
    return Question(record, prompt, ["Take the reward"], fields=[boxes[each] for each in owed.split("_and_")], by=by)


@menu("reward.choose")
def choose(ctx: Ctx) -> Iterator[Action]:
    owed = ctx.state.owed[0]
    if owed in ("upgrade", "primus"):
        yield from (Action(pad.LABELS[stat], upgrade, stat, check=_check_upgrade) for stat in get_args(Stat))
    if owed in ("recruit_or_tactics", "primus"):
        yield Action("Recruit a rival", _settle, "You take a recruit as the reward.", "recruit")
    if owed == "recruit_or_tactics":
        yield Action("Tactics", _settle, "You take tactics as the reward.", "tactics")
    if owed == "primus":
        yield Action("Opportunity reward", _collect, why_not="" if events.held(ctx) else "You hold no Opportunity.")
        yield Action("Something else", _settle, "You take another reward, which Apply an effect in /play can record.")


def _collect(ctx: Ctx) -> Reply:
    cards = {card: ctx.cards.get(OPPORTUNITY, card).fields.get("reward") for card in events.held(ctx)}
    is_listed = supplies.given(ctx, "opportunity")
    gives = {card: f" {card} gives {reward}." for card, reward in cards.items() if is_listed and reward}
    options = {card: f"Spend {card}" for card in cards}
    card = ctx.choose(WHICH, f"Which card's reward do you take?{''.join(gives.values())}", options)
    events.spend_opportunity(ctx, card)
    if is_listed:
        ctx.play_effect(card=ctx.cards.get(OPPORTUNITY, card), field="reward", hero=hero_of(ctx))
    ctx.then(strike_off)
    return Reply(ctx.recap(f"You collect the reward on {card}.{gives.get(card, '')}"))


@step("reward.strike_off")
def strike_off(ctx: Ctx) -> Reply | None:
    """Once an Opportunity's reward has been played."""
    return _settle(ctx, "") if ctx.state.owed else None


def _check_upgrade(ctx: Ctx, stat: Stat) -> None:
    label, cap, advice = pad.LABELS[stat], pad.BOUNDS[stat].high, "The reward is still yours: pick another."
    if stat not in _CORE_STATS and not ctx.state.modules.boots:
        raise Refusal(f"{label} needs Mercury's Boots. {advice}")
    if stat != "attack" and pad.number(ctx, stat) == cap:
        raise Refusal(f"{label} is at its cap of {cap}. {advice}")


def upgrade(ctx: Ctx, stat: Stat) -> Reply:
    if stat == "attack":
        return _settle(ctx, "You take an Attack upgrade as the reward.", "attack")
    label = pad.LABELS[stat]
    if pad.number(ctx, stat) is None:
        ctx.note(f"{label} is not set here, so raise it on your own pad.")
    else:
        pad.add(ctx, stat, 1)
        if stat in _CORE_STATS:
            ctx.note("An upgrade adds 1 (our default). If your core rulebook differs, use Apply an effect in /play.")
    return _settle(ctx, f"{ctx.state.pad.hero} upgrades {label}.")


@step("reward.record")
def record(ctx: Ctx, details: dict[str, str | None]) -> Reply:
    if attack := details.get("attack"):
        pad.write(ctx, "attack", attack)
    if unit := details.get("unit"):
        _recruit(ctx, unit)
    if tactics := read_cards(typed, "Tactic") if (typed := details.get("tactics")) else []:
        pad.gain(ctx, tactics)
        ctx.state.tactics = sorted({*ctx.state.tactics, *tactics} & {*ctx.state.camp})
    gains = listed(filter(None, (attack and f"an Attack of {attack}", unit, *tactics)))
    return _settle(ctx, f"{ctx.state.pad.hero} gains {gains or 'nothing'}.")


@menu("reward.recruit")
def recruits(ctx: Ctx) -> Iterator[Action]:
    yield from (Action(f"Recruit {unit}", _take_rival, unit) for unit in ctx.state.rivals if not _bar(ctx, unit))
    yield Action("Another rival", _take_rival, "")
    yield Action("Nobody", _settle, "You recruit nobody.", _after_recruiting(ctx))


def _take_rival(ctx: Ctx, unit: str) -> Reply:
    box = replace(_unit_box(ctx), required=True)
    unit = unit or ctx.fill_in("unit", "Which rival do you recruit?", "Name the unit", [box])["unit"]
    if unit in ctx.state.rivals:
        ctx.state.rivals.remove(unit)
    _recruit(ctx, unit)
    return _settle(ctx, f"{unit} joins the camp.", _after_recruiting(ctx))


def _after_recruiting(ctx: Ctx) -> Reward | None:
    return None if ctx.state.owed[0] == "recruit" else "tactics"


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


def _settle(ctx: Ctx, news: str, rest: Reward | None = None) -> Reply:
    """Strike the first reward off, or leave the `rest` of it to be asked next."""
    ctx.state.owed[:1] = [rest] if rest else []
    return Reply(news and ctx.recap(news)) if ctx.state.owed else journey.end_week(ctx, news)
