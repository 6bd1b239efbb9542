"""The Galleries' fights, and what each changes in the tracker's rounds."""

from collections.abc import Iterator

from rollkeep.api import Action, Question, fold, step
from rollkeep_plugins.shurax.card_kinds import CIRCUMSTANCE, ENCOUNTER
from rollkeep_plugins.shurax.rules.basics.dice import half
from rollkeep_plugins.shurax.rules.basics.ladders import is_moderate_or_higher
from rollkeep_plugins.shurax.rules.basics.roster import party_seats
from rollkeep_plugins.shurax.rules.combat.start import Step
from rollkeep_plugins.shurax.rules.pyramid.fights import plan_fight
from rollkeep_plugins.shurax.rules.pyramid.galleries import lairs
from rollkeep_plugins.shurax.rules.pyramid.galleries.numbers import BONES, PILENKIKNAY, TAR_PIT, WELL
from rollkeep_plugins.shurax.rules.pyramid.play import ask_keeper, ask_party
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.combat import Opponent

DRAGON, PHOENIX = "Skeletal Dragon", "Phoenix"
GEAR_ROUNDS = (3, 5)


def fight_in_gallery(ctx: Ctx, number: int, each_round: Step | None = None, *, at_full_strength: bool = True) -> None:
    """Plan a Gallery's fight. In the last Chamber, a Boss `at_full_strength` has company."""
    row, route = ctx.table("gallery").rows[number - 1].data, ctx.state.pyramid.route
    traits = {key: row[key] for key in ("swarm", "type", "keywords") if key in row}
    opponents = [Opponent(row.get("card", row["foe"]), "Boss" if row.get("boss") else "Encounter", **traits)]
    if "outlast per hero" in str(ctx.cards.get(ENCOUNTER, opponents[0].name).fields.get("keywords")).casefold():
        opponents[0].keywords = opponents[0].keywords.replace("2 Outlast", "1 Outlast")  # Keywords add up.
    if "last" in row and route is None:
        ctx.tell(f"If this is the last Chamber: {row['last']}")
    elif "last" in row and route and route.position == route.last and at_full_strength:
        ctx.tell(row["last"])
        opponents.append(Opponent(**row["beside"]))
    plan_fight(ctx, row["foe"], opponents, each_round)


@step("pyramid.tar_pit")
def tar_pit(ctx: Ctx) -> None:
    fight_in_gallery(ctx, TAR_PIT, sink_in_tar)


@step("pyramid.sink_in_tar")
def sink_in_tar(ctx: Ctx) -> None:
    if ctx.fight.round in GEAR_ROUNDS:
        ctx.tell(f"In round {ctx.fight.round}, the tar takes each hero's costliest Gear Upgrade.")


@step("pyramid.bones")
def chamber_of_bones(ctx: Ctx) -> None:
    fight_in_gallery(ctx, BONES, knit_bones)
    ctx.then(rise_again)


@step("pyramid.knit_bones")
def knit_bones(ctx: Ctx) -> None:
    for dragon in ctx.fight.standing("Foes"):
        if dragon.kind == DRAGON and (healed := dragon.adjust("health", dragon["energy"] or 0)):
            ctx.note(f"The {DRAGON} Regens {healed} Health.")


@step("pyramid.rise_again")
def rise_again(ctx: Ctx) -> None:
    """Its reward was paid when it first fell."""
    fallen = next((fighter for fighter in ctx.fight.fighters if fighter.kind == DRAGON and fighter.down), None)
    if fallen and (energy := fallen["energy"]):
        card = ctx.cards.get(ENCOUNTER, DRAGON).fields
        vitals = {"health": fallen.maximum("health") or 1, "energy": half(ctx, energy)}
        risen = Opponent(DRAGON, vitals=vitals, no_bribes=True, actions=str(card.get("actions", "")))
        risen.keywords, risen.type = str(card.get("keywords", "")), str(card.get("type", ""))
        ctx.tell(f"The {DRAGON} fell with Energy left, and Revives.")
        plan_fight(ctx, f"the {DRAGON}", [risen], knit_bones)
        ctx.then(rise_again)


@step("pyramid.arena")
def bleak_arena(ctx: Ctx) -> None:
    """Its tiers are in the Core book, so the group says what each brings."""
    bouts = [Action("Fight an Encounter", _bout, False), Action("Fight the Boss", _bout, True)]
    prompt = "Play a tier of the Arena by the Core book. Whom must you fight? After a whole tier, you may leave."
    leave = Action("Leave the Arena", _leave_arena, harmless=True)
    ctx.choose_action("bout", prompt, [*bouts, leave], by=party_seats(ctx))


def _bout(ctx: Ctx, is_boss: bool) -> None:
    opponent = Opponent(_arena_boss(ctx), "Boss") if is_boss else Opponent()
    ctx.tell(f"The Arena brings {opponent.name or 'an Encounter'}.")
    plan_fight(ctx, opponent.name or "the Arena's challenger", [opponent])
    ctx.then(bleak_arena)


def _leave_arena(ctx: Ctx) -> None:
    ctx.tell("The party leaves the Bleak Arena.")


def _arena_boss(ctx: Ctx) -> str:
    route = ctx.state.pyramid.route
    for owner, boss in (("grim", lairs.PILENKIKNAY), (fold(lairs.PILENKIKNAY), PHOENIX)):
        if route and owner in fold(route.card):
            return boss
    prompt = f"Which Boss comes? It is {lairs.PILENKIKNAY} on {lairs.GRIM}'s map, and the {PHOENIX} on his own."
    return str(ask_keeper(ctx, "boss", prompt, [lairs.PILENKIKNAY, PHOENIX]))


@step("pyramid.enter_well")
def enter_well(ctx: Ctx) -> None:
    ctx.cards.show("Well of Sorrow", kind=CIRCUMSTANCE)
    ctx.then(leave_well)


@step("pyramid.leave_well")
def leave_well(ctx: Ctx) -> None:
    prompt, route = f"Play the Well's card. Does it bring {lairs.GRIM}?", ctx.state.pyramid.route
    if ask_party(ctx, "grim", prompt, {"yes": "Fight Grim", "no": lairs.NOT_MET}, fact=True) == "yes":
        ctx.tell(f"The Well brings {lairs.GRIM}.")
        fight_in_gallery(ctx, WELL, at_full_strength=False)
    elif route and route.position == route.last:
        ctx.tell(lairs.GRIM_AT_THE_END)
        fight_in_gallery(ctx, WELL)
    else:
        ctx.tell("The party leaves the Well behind.")


@step("pyramid.face_pilenkiknay")
def face_pilenkiknay(ctx: Ctx) -> None:
    if route := ctx.state.pyramid.route:
        fight_in_gallery(ctx, PILENKIKNAY, lairs.teleport)
        ctx.then(lairs.carry_to_the_end, lair=route.position)


def questions(ctx: Ctx) -> Iterator[Question]:
    """Grim's Realm Jumps follow from his card, so the group reports them."""
    battle = ctx.state.combat.battle
    names = [opponent.name for opponent in battle.opponents] if battle and ctx.in_fight else []
    if ctx.state.pyramid.route and lairs.GRIM in names and len(names) > 1 and is_moderate_or_higher(ctx):
        prompt = f"Tell me when {lairs.GRIM} Realm Jumps, and I roll his Grim Recovery."
        yield Question(lairs.recover, prompt, list(lairs.JUMPS), by=party_seats(ctx), waits=False, fact=True)
