"""The pause before a round's Resolution, for words that the bot cannot apply itself."""

from collections.abc import Iterator

from rollkeep.api import APPLY_EFFECT, Action, Field, Question, Refusal, Reply, menu
from rollkeep_plugins.shurax.rules.combat.opponents import roll_targets
from rollkeep_plugins.shurax.rules.combat.reading import read_action
from rollkeep_plugins.shurax.rules.combat.rounds import left_to_players
from rollkeep_plugins.shurax.rules.combat.scene import FOES, Scene
from rollkeep_plugins.shurax.state import Ctx

_LONGEST_PROMPT, _MOST_REWORDED = 900, 100


def question(scene: Scene) -> Question:
    prompt = f"{_owed(scene)} I cannot apply that myself. Apply it and go on, or reword it so that I can."
    return Question(pause, prompt, by=scene.seats, fact=True)


def _owed(scene: Scene) -> str:
    owed = " ".join(scene.round.by_hand)
    return owed if len(owed) <= _LONGEST_PROMPT else f"{owed[:_LONGEST_PROMPT]}…"


@menu("combat.by_hand")
def pause(ctx: Ctx) -> Iterator[Action]:
    yield Action("Go on", _go_on)
    yield APPLY_EFFECT
    if left_to_players(Scene(ctx)):
        yield Action("Reword", _reword)


def _go_on(ctx: Ctx) -> Reply:
    scene = Scene(ctx)
    is_applied = any(not move.actor for move in scene.round.moves)
    left = "" if is_applied else f"No effect was entered for this: {_owed(scene)}"
    scene.round.by_hand, ctx.state.combat.unattended = [], 0
    return Reply("The round goes on.", left)


def _reword(ctx: Ctx) -> Reply:
    """The card keeps its own words."""
    scene, reworded = Scene(ctx), ctx.state.combat.reworded
    unknown = {f"{move.actor}'s {move.name}": move for move in scene.round.moves if scene.action(move).unknown}
    move = unknown[name := ctx.choose("move", "Which action do you reword?", list(unknown))]
    box = Field("words", "The whole action, in plainer words", move.words[:_LONGEST_PROMPT], example="Deal 2 damage")
    words = ctx.fill_in("words", f"Say {name} as in “Deal 2 damage” or “nothing”.", "Enter the words", [box])["words"]
    if (action := read_action(words, scene.user(move))).unknown:
        raise Refusal(f"I cannot apply “{action.unknown[0][:200]}” either. Try other words, or apply it yourself.")
    reach = scene.action(move).reach
    ctx.state.combat.reworded = dict([*reworded.items(), (move.words, words)][-_MOST_REWORDED:])
    for same in (other for other in scene.round.moves if other.words == move.words and action.reach != reach):
        same.targets, actor = None, scene.named(same.actor)
        if actor and actor.side == FOES:
            same.targets, dice = roll_targets(scene, actor, action.reach)
            ctx.note(f"{actor} uses {same.name}{dice}.")
    scene.round.by_hand, ctx.state.combat.unattended = left_to_players(scene), 0
    return Reply(f"For the rest of this game, {name} plays as “{words}”.")
