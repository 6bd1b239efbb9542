"""A menu of plain effects, for card text that the bot cannot apply itself."""

from collections.abc import Iterator

from rollkeep.api import Action, Field, Fighter, Question, Refusal, Reply, listed, menu
from rollkeep_plugins.shurax.rules.basics.wording import sentence
from rollkeep_plugins.shurax.rules.combat.effects import read_action, read_effect
from rollkeep_plugins.shurax.rules.combat.resolution import resolve
from rollkeep_plugins.shurax.rules.combat.scene import Scene
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.combat import Move

_AMOUNTS = {
    "{} health": "Health damage",
    "{} piercing health": "Piercing damage",
    "{} energy": "Energy damage",
    "{} drain": "Energy Drain",
    "{} outlast": "Lower Outlast",
    "heal {} health": "Heal Health",
    "heal {} energy": "Heal Energy",
    "raise {} health": "Raise Health",
    "raise {} energy": "Raise Energy",
    "raise {} outlast": "Raise Outlast",
    "block {} for 1 round": "Block for this round",
}
_INFLICT, _CURE = "inflict {}", "cure {}"
_MOST_ON_A_MENU, _LONGEST_PROMPT = 25, 900


def question(scene: Scene) -> Question:
    return Question(
        pause, f"{_owed(scene)} I cannot apply that myself. Apply it, then go on.", by=scene.seats, fact=True
    )


def _owed(scene: Scene) -> str:
    owed = " ".join(scene.round.by_hand)
    return owed if len(owed) <= _LONGEST_PROMPT else f"{owed[:_LONGEST_PROMPT]}…"


@menu("combat.by_hand")
def pause(ctx: Ctx) -> Iterator[Action]:
    yield Action("Go on", _go_on)
    yield APPLY


def _go_on(ctx: Ctx) -> Reply:
    scene = Scene(ctx)
    is_applied = any(not move.actor for move in scene.round.moves)
    left = "" if is_applied else f"No effect was entered for this: {_owed(scene)}"
    scene.round.by_hand, ctx.state.combat.unattended = [], 0
    return Reply("The round goes on.", left)


def apply_effect(ctx: Ctx) -> Reply:
    """In a step. While a round waits to be resolved the effect joins it, so that its defences count."""
    scene = Scene(ctx)
    effects = _AMOUNTS | {_INFLICT: "Give a Condition", _CURE: "End a Condition"}
    effects = {words: label for words, label in effects.items() if _open_to(scene, words)}
    words = ctx.choose("effect", "What is the effect?", effects)
    names = [fighter.name for fighter in _open_to(scene, words)][:_MOST_ON_A_MENU]
    fighters = list(
        filter(None, map(scene.named, ctx.choose("whom", "Whom does it affect?", names, picks=(1, len(names)))))
    )
    if words == _CURE:
        held = dict.fromkeys(condition for fighter in fighters for condition in fighter.conditions)
        detail = ctx.choose("cured", "Which Condition ends?", list(held))
        for fighter in fighters:
            fighter.cure(detail)
        return Reply(sentence(f"{detail} ends for {listed(fighters)}"))
    if words == _INFLICT:
        box = Field("detail", "The Condition", example="Bleeding for 2 rounds")
    else:
        box = Field("detail", "How much", low=1, high=999, example="2")
    prompt = sentence(f"You chose “{effects[words]}” for {listed(fighters)}")
    detail = ctx.fill_in("detail", prompt, f"Enter {box.label.lower()}", [box])["detail"]
    if read_effect(words.format(detail)) is None:
        raise Refusal("Name one Condition, in up to 40 letters. It may end “for 2 rounds” or “this fight”.")
    if read_action(words.format(detail)).harms and not scene.round.by_hand:  # A card's own line needs no consent.
        agreed = ctx.consenting([hero for f in fighters if (hero := f.hero)], f"take {effects[words]}: {detail}")
        fighters = [fighter for fighter in fighters if not fighter.hero or fighter.hero in agreed]
    names = [fighter.name for fighter in fighters]
    move = Move("", effects[words], words.format(detail), names, names)
    if scene.round.phase == "resolution":
        scene.round.moves.append(move)
    else:
        resolve(scene, [move])
    return Reply(sentence(f"{ctx.seat} applies “{effects[words]}: {detail}” to {listed(names) or 'nobody'}"))


def _open_to(scene: Scene, words: str) -> list[Fighter]:
    if words == _CURE:
        return [fighter for fighter in scene.standing() if fighter.conditions]
    return [fighter for fighter in scene.standing() if "outlast" not in words or fighter["outlast"]]


APPLY = Action("Apply an effect", apply_effect)
