"""One Chamber on its own, for a group that keeps the Chamber Map on its table."""

from typing import Annotated

from rollkeep.api import Option, Refusal, Reply, command
from rollkeep_plugins.shurax.party_size import mention_size
from rollkeep_plugins.shurax.pyramid.chambers import plan_chamber
from rollkeep_plugins.shurax.pyramid.naming import name_by_command
from rollkeep_plugins.shurax.pyramid.scene import Scene, step
from rollkeep_plugins.shurax.pyramid.state import GALLERIES, Chamber, Kind, Skill
from rollkeep_plugins.shurax.state import Ctx


@command("shurax chamber")
def chamber(
    ctx: Ctx,
    type: Annotated[Kind, "Which type of Chamber."],
    skill: Annotated[Skill | None, "A Hall's Skill, from the Chamber Map."] = None,
    gallery: Annotated[int | None, Option("A Gallery's number.", low=1, high=GALLERIES)] = None,
) -> Reply:
    """Play one Chamber of the Black Pyramid. In an expedition with no map, this names the next one."""
    if skill and type != "hall":
        raise Refusal("Only a Treacherous Hall has a Skill. Leave skill: out, or use type:hall.")
    if gallery and type != "gallery":
        raise Refusal("Only a Gallery has a number. Leave gallery: out, or use type:gallery.")
    scene, lone = Scene(ctx), Chamber(type, skill, gallery)
    if name_by_command(scene, lone):
        return scene.play()
    if scene.pyramid.route:
        raise Refusal("The party is on an expedition, which plays its Chambers in order. /pyramid resume goes on.")
    drop_unfinished(scene)
    mention_size(ctx)
    plan_chamber(scene, lone)
    scene.then(end_lone_chamber, lone.ends_turn)
    return scene.play()


def drop_unfinished(scene: Scene) -> None:
    if any(planned.name == end_lone_chamber.__name__ for planned in scene.pyramid.agenda):
        scene.ctx.changed("The last Chamber was unfinished, and is dropped. /undo brings it back.")
    scene.clear()


@step
def end_lone_chamber(scene: Scene, ends_turn: bool) -> None:
    if ends_turn:
        scene.say("The Villain phase follows.")
