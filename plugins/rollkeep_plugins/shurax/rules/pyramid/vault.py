"""Treasure Vaults."""

from rollkeep.api import Hero, Question, listed, step
from rollkeep_plugins.shurax.rules.basics.dice import half
from rollkeep_plugins.shurax.rules.basics.loot import Kind, find_loot
from rollkeep_plugins.shurax.rules.basics.roster import party_seats
from rollkeep_plugins.shurax.rules.basics.vitals import damage, drain, living
from rollkeep_plugins.shurax.rules.pyramid.fights import ENDINGS, GUARDS, WON, end_fight, fight_guards, meet_guards
from rollkeep_plugins.shurax.rules.pyramid.play import announce, ask_party, recap_chamber
from rollkeep_plugins.shurax.rules.pyramid.rewards import reward_vault
from rollkeep_plugins.shurax.rules.world.land import has_map
from rollkeep_plugins.shurax.state import Ctx


@step("pyramid.vault")
def vault(ctx: Ctx, finder: str | None = None) -> None:
    """A `finder` has fought their way here from a Lost Temple."""
    announce(ctx, f"{finder}'s Treasure Vault" if finder else "Treasure Vault")
    (result,) = ctx.roll_table("vault")
    row = result.row.data
    recap_chamber(ctx, f"The Treasure Vault turns out to be {result.text[0].lower()}{result.text[1:]}.")
    ctx.tell(result.row.note)
    if row.get("rush"):
        ctx.then(rush)
    if row.get("chest"):
        ctx.then(open_chest, finder=finder)
    if row.get("guards") and has_map(ctx):
        ctx.then(fight_guards)
        ctx.then(enter_vault, cost=row["drain"], prize="item")
    elif row.get("guards"):
        meet_guards(ctx)
        ctx.then(storm_vault, cost=row["drain"])
    elif "drain" in row:
        ctx.then(enter_vault, cost=row["drain"], prize=row.get("prize", "item"))


@step("pyramid.rush")
def rush(ctx: Ctx) -> None:
    for hero in living(ctx):
        if (energy := hero["energy"]) is None:
            ctx.note(f"{hero} loses half their Energy: mark it on the card, as Energy is not set here.")
        else:
            damage(ctx, hero, "energy", half(ctx, energy))


@step("pyramid.open_chest")
def open_chest(ctx: Ctx, finder: str | None) -> None:
    heroes = living(ctx, [finder] if finder else None) or living(ctx)
    if len(heroes) > 1:
        names, says = [hero.name for hero in heroes], "The party asks {} to open the chest."
        heroes = living(ctx, [ask_party(ctx, "opener", "Who opens the chest?", names, says=says)])
        if not ctx.consenting(heroes, "open the chest, whose item may be cursed"):
            ctx.then(open_chest, finder=finder)
            return
    ctx.tell(f"{heroes[0] if heroes else 'The party'} opens the chest.")
    find_loot(ctx, "item", heroes[0] if heroes else None)


@step("pyramid.storm_vault")
def storm_vault(ctx: Ctx, cost: int) -> None:
    """Saying who goes in also says that the fight was won, which saves a click."""
    names, by = [hero.name for hero in living(ctx)], party_seats(ctx)
    questions = [Question("ending", f"How did the fight with {GUARDS} end?", ENDINGS, by=by, fact=True)]
    if len(names) > 1:
        prompt = f"If you won, you can instead pick at once who goes in, for {cost} Energy Drain each."
        questions.append(Question("entrants", prompt, names, by=by, picks=(1, len(names))))
    name, answer = ctx.ask_any(*questions)
    ending, entrants = (answer, None) if name == "ending" else (WON, answer)
    end_fight(ctx, ending, GUARDS)
    if ending == WON:
        ctx.then(enter_vault, cost=cost, prize="item", names=entrants)


@step("pyramid.enter_vault")
def enter_vault(ctx: Ctx, cost: int, prize: Kind, names: list[str] | None = None) -> None:
    if not living(ctx):
        find_loot(ctx, prize, None)
        ctx.tell("That is for one hero. For each other who goes in, roll /shurax loot kind:item.")
        reward_vault(ctx)
        return
    entrants, claimants = (living(ctx, names), []) if names and living(ctx, names) else _entrants(ctx, cost, prize)
    if len(living(ctx)) > 1:  # A lone hero has to go in.
        entrants = ctx.consenting(entrants, f"go into the vault, for {cost} Energy Drain")
    if not entrants:
        ctx.tell("Nobody has agreed to go in, and someone must.")
        ctx.then(enter_vault, cost=cost, prize=prize)
        return
    rivals = [hero.name for hero in entrants if hero in claimants] or [hero.name for hero in entrants]
    prompt = f"Only one of {listed(rivals)} can take the {prize.title()}. Who does?"
    claimant = None if prize == "item" else ask_party(ctx, "claimant", prompt, rivals, says="{} will take it.")
    ctx.tell(f"{listed(entrants)} {'goes' if len(entrants) == 1 else 'go'} into the vault.")
    for hero in entrants:
        drain(ctx, hero, cost)
        find_loot(ctx, prize if hero.name == claimant else "item", hero)
    reward_vault(ctx)


def _entrants(ctx: Ctx, cost: int, prize: Kind) -> tuple[list[Hero], list[Hero]]:
    """Who goes in, and which of them would take the prize. One menu answers both."""
    heroes, card = living(ctx), prize.title()
    if len(heroes) == 1:
        return heroes, heroes
    options = {f"in {hero}": hero.name for hero in heroes}
    if prize != "item":
        options |= {f"prize {hero}": f"{hero} takes the {card}" for hero in heroes}
    prompt = f"Who goes into the vault, for {cost} Energy Drain each? Pick at least one."
    picked = ask_party(ctx, "entrants", prompt, options, picks=(1, len(options)), says="Picked for the vault: {}.")
    entrants = [hero for hero in heroes if {f"in {hero}", f"prize {hero}"} & set(picked)]
    return entrants, [hero for hero in entrants if f"prize {hero}" in picked]
