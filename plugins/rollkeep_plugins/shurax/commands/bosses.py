"""/shurax: Boss fights, Idryil and Banneki."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal

from rollkeep.api import Button, Option, Refusal, Reply, command
from rollkeep_plugins.shurax.rules.bosses import banneki
from rollkeep_plugins.shurax.rules.bosses.infamy import describe_reward, reward_row, total_infamy
from rollkeep_plugins.shurax.rules.bosses.record import ASTONAL, NAMED, boss_named, is_armed
from rollkeep_plugins.shurax.rules.combat import idryil
from rollkeep_plugins.shurax.rules.combat.boss_fights import ASTONAL_ENDINGS, Ending, end_fight, face
from rollkeep_plugins.shurax.rules.world.calling import require_heroes_side
from rollkeep_plugins.shurax.state import Ctx

_MOST, MAX_FIGHTS, _AMBUSH = 999, 5, "shurax banneki ambush"
_DISTANCES = ["Neutral", *(f"{points} away" for points in range(1, 9)), "9 or more"]
"""From there on, the ambush is certain."""


@command("shurax banneki infamy", kind="roll")
def infamy(
    ctx: Ctx,
    mutations: Annotated[int | None, Option("Mutations in the group.", low=0, high=_MOST)] = None,
    caravan_masters: Annotated[int | None, Option("Caravan Masters revealed.", low=0, high=_MOST)] = None,
    missions: Annotated[int | None, Option("Missions completed.", low=0, high=_MOST)] = None,
    bosses: Annotated[int | None, Option("Bosses vanquished, not bribed.", low=0, high=_MOST)] = None,
    legendary_items: Annotated[int | None, Option("Legendary Items, not Allies.", low=0, high=_MOST)] = None,
    exalted: Annotated[bool | None, "Whether the group is Exalted."] = None,
) -> Reply:
    """Total the party's Infamy and show Banneki's reward. What you leave out comes from the record."""
    overrides = (mutations, caravan_masters, missions, bosses, legendary_items, exalted)
    total, fight = total_infamy(ctx, overrides), ctx.state.bosses
    if fight.infamy not in (None, total):
        if any(given is not None for given in overrides):
            require_heroes_side(ctx, "change the Infamy for the fight under way")
            ctx.changed(f"Infamy for the fight under way: {fight.infamy} → {total}")
            fight.infamy = total
        else:
            ctx.note(f"The fight under way keeps the Infamy from before it began, which is {fight.infamy}.")
    row = reward_row(ctx, total)
    data = {"infamy": total, "reward": dict(row.data) if row else None}
    return Reply(f"The party's Infamy is {total}.", describe_reward(ctx, total), data=data)


@command(_AMBUSH, kind="roll")
def ambush(
    ctx: Ctx,
    distance: Annotated[int | None, Option("Reputation points from neutral with the city.", low=0, high=99)] = None,
    matches: Annotated[bool, "Your Reputation matches the City-State's, so there is no roll."] = False,
) -> Reply:
    """Roll for Banneki on entering a City-State whose Reputation is not yours."""
    if distance is None and not matches:
        ctx.button(*(Button(label, _AMBUSH, {"distance": points}) for points, label in enumerate(_DISTANCES)))
        prompt = "How many Reputation points is the party from neutral with this City-State?"
        return Reply(prompt, "If your Reputation matches the City-State's, there is no roll.", private=True)
    require_heroes_side(ctx, "roll for Banneki's ambush")
    if not ctx.state.stage:
        ctx.button(Button("Roll again", _AMBUSH, {} if distance is None else {"distance": distance}))
    return banneki.ambush(ctx, distance or 0, matches)


def _bosses(ctx: Ctx, _: Mapping[str, str]) -> Iterable[str]:
    return [*ctx.state.bosses.facing, *NAMED, *ctx.state.bosses.vanquished]


Boss = Annotated[str, Option("The Boss. One from the Core box may be typed.", length=40, suggest=_bosses)]


@command("shurax boss face", kind="correction")
def face_boss(ctx: Ctx, name: Boss) -> Reply:
    """Begin a Boss fight, such as the Monstrosity (camp in a towerless Remnant) or Astonal."""
    require_heroes_side(ctx, "have the party face a Boss")
    boss, facing = boss_named(ctx, name), ctx.state.bosses.facing
    if boss in facing or len(facing) >= MAX_FIGHTS:
        waiting = boss if boss in facing else facing[0]
        raise Refusal(f"The fight with {waiting} is not over. Say how it ended first: /pending has the buttons.")
    face(ctx, boss)
    return Reply(f"{boss} stands in your way.")


@command("shurax boss result", kind="correction")
def result(
    ctx: Ctx, name: Boss, ending: Annotated[Ending, "How it ended. Left out, vanquished."] = "vanquished"
) -> Reply:
    """Record how a Boss fight ended, and gain any Legendary card."""
    require_heroes_side(ctx, "record how a Boss fight ended")
    boss = boss_named(ctx, name)
    if ending in ASTONAL_ENDINGS and boss != ASTONAL:
        raise Refusal(f"Only a fight with Astonal can end “{ending}”. Choose another ending.")
    return end_fight(ctx, ending, boss)


@command("shurax boss rearm", kind="correction", access="gm")
def rearm(ctx: Ctx, name: Annotated[Literal["Idryil", "Banneki"], "Whose trigger."]) -> Reply:
    """Let a vanquished Idryil or Banneki be rolled for again."""
    require_heroes_side(ctx, "let a vanquished Boss appear again")
    if is_armed(ctx, name):
        raise Refusal(f"{name} can already appear, so there is nothing to rearm.")
    ctx.state.bosses.rearmed.append(name)
    return Reply(f"{name} may appear again.")


@command("shurax idryil", kind="roll")
def roll_for_idryil(ctx: Ctx) -> Reply:
    """Roll for Idryil after vanquishing a Swarm (not a Horde)."""
    require_heroes_side(ctx, "roll for Idryil")
    return idryil.roll(ctx)
