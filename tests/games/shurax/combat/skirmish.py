"""Shurax with two more commands: one makes up a card, and one begins a fight as the rest of the game does."""

import json
from dataclasses import replace
from typing import Annotated

from rollkeep.api import Option, Reply, command, hookimpl, step
from rollkeep_plugins import shurax
from rollkeep_plugins.shurax.card_kinds import KINDS
from rollkeep_plugins.shurax.rules.combat.start import Opponent, begin_fight

Words = Annotated[str | None, Option("As on the card.", length=400)]


@command("card")
def card(
    ctx,
    name: Words,
    actions: Words,
    health: Words = "10",
    energy: Words = "0",
    reward: Words = "none",
    kind: Words = "encounter",
    type: Words = None,
    keywords: Words = None,
    outlast: Words = None,
    outlast_tests: Words = None,
    bribe: Words = None,
):
    """Make up an opponent or an Ally."""
    given, kind = locals(), next(each for each in KINDS if each.name == kind)
    ctx.cards.remember(kind, name, **{box.name: given.get(box.name) for box in kind.fields})
    return Reply("Made up.")


@command("skirmish")
def skirmish(
    ctx,
    foes: Annotated[str, "Cards, with commas between. ? asks."],
    like: Annotated[str, Option("More of the first Opponent, as JSON.", length=400)] = "{}",
    heroes: Annotated[str, "Who fights."] = "",
    hook: Annotated[bool, "Ask something in each round."] = False,
):
    """Begin a fight."""
    first, *others = (name.strip(" ?") for name in foes.split(","))
    opponents = [Opponent(first, **json.loads(like)), *map(Opponent, others)]
    fighting = [ctx.party.hero(name) for name in heroes.split()] or None
    title = first or "an Encounter"
    begin_fight(ctx, title, opponents, heroes=fighting, then=afterwards, each_round=roar if hook else None, mark=foes)
    return Reply("A skirmish!")


@step("skirmish.afterwards")
def afterwards(ctx, outcome, mark):
    return Reply(f"Afterwards: {mark}, {outcome} in round {ctx.fight.round}.", data={"outcomes": [outcome]})


@step("skirmish.roar")
def roar(ctx, mark):
    damage = ctx.choose("roar", f"How loud is {mark}?", ["1", "2"], fact=True)
    ctx.state.combat.battle.opponents[0].actions = f"always Roar: {damage} health"


@hookimpl
def rollkeep_expansion():
    game = shurax.rollkeep_expansion()
    return replace(game, commands=[*game.commands, card, skirmish, afterwards, roar])
