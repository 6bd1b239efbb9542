"""Fights: a hero takes one of the fight's actions, and then every foe that stands attacks them."""

from rollkeep.api import Refusal, Reply, Seat, listed, named, step, walk
from rollkeep.data_expansions.rules.game import HEALTH
from rollkeep.data_expansions.rules.state import Ctx, game_of
from rollkeep.data_expansions.rules.words import END_OF_FIGHT

HEROES, FOES = "Heroes", "Foes"


def meet(ctx: Ctx, heroes: list[str], foe: str, health: str) -> None:
    """The foe joins the fight, or begins one. The rest of the effect that began it waits for its end."""
    if not health:
        raise Refusal(f"{foe} has no Health.")
    if not ctx.in_fight:
        ctx.new_fight(foe, order="together", buttons=False)
        ctx.then(settle)
    for hero in filter(None, (named(name, ctx.party.heroes) for name in heroes)):
        ctx.fight.add_hero(hero)
    total = int(health) if health.isdecimal() else ctx.roll_dice(health, f"Health of {foe}")
    (added,) = ctx.fight.add(foe, {HEALTH: max(total, 1)})
    ctx.tell(f"{added} attacks, with {added[HEALTH]} Health.")


def fighting(ctx: Ctx) -> dict[Seat, str]:
    """The heroes who are to take an action."""
    if not ctx.in_fight or not ctx.fight.standing(FOES):
        return {}
    heroes = filter(None, (fighter.hero for fighter in ctx.fight.standing(HEROES)))
    return {hero.seat: hero.name for hero in heroes if not ctx.running(strike_back, hero=hero.name)}


@step("fight.strike_back")
def strike_back(ctx: Ctx, hero: str, struck: list[str]) -> None:
    """By one foe, and then it comes again for the next."""
    if not ctx.in_fight or not named(hero, ctx.fight.standing(HEROES)):
        return
    if (foe := next((each for each in ctx.fight.standing(FOES) if each.name not in struck), None)) is None:
        if struck:
            ctx.fight.next_round()
        return
    if attack := _field(ctx, foe.kind, "attack"):
        is_dealt = any(clause.verb == "damage" and clause.who for clause in walk(ctx.read_effect(attack).clauses))
        ctx.note(f"{foe} strikes back: {attack}")
        ctx.play_effect(attack, hero=foe.name if is_dealt else hero)
    ctx.then(strike_back, hero=hero, struck=[*struck, foe.name])


@step("fight.settle")
def settle(ctx: Ctx) -> Reply | None:
    fight, rule = ctx.fight, game_of(ctx).fight
    ctx.wait_while(ctx.in_fight and ((fight.standing(HEROES) and fight.standing(FOES)) or ctx.running(strike_back)))
    heroes, foes = ([each for each in fight.fighters if each.side == side] for side in (HEROES, FOES))
    ctx.end_fight(fight.decided or "fled")
    ctx.expire(END_OF_FIGHT)
    victors = fight.standing(HEROES) if fight.outcome == "won" else []
    for hero in victors:
        for reward in filter(None, (_field(ctx, foe.kind, "reward") for foe in foes)):
            ctx.play_effect(reward, hero=hero.name)
    beaten = [hero for hero in heroes if hero.down]
    for hero in beaten if rule and rule.lost else ():
        ctx.play_effect(rule.lost if rule else "", hero=hero.name)
    if victors:
        return Reply(ctx.recap(f"{listed(victors)} beat{'s' * (len(victors) == 1)} {listed(foes)}.", major=True))
    return Reply(ctx.recap(f"{listed(beaten)} lost the fight with {listed(foes)}.", major=True)) if beaten else None


def _field(ctx: Ctx, foe: str, name: str) -> str:
    return next((str(card.fields[name]) for card in ctx.cards.called(foe) if name in card.fields), "")
