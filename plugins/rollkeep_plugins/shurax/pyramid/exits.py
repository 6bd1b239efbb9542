"""Secret Exits: finding one, and leaving by it."""

from rollkeep_plugins.shurax.pyramid.scene import Scene
from rollkeep_plugins.shurax.pyramid.state import Expedition
from rollkeep_plugins.shurax.pyramid.villain import owe_villain_phase
from rollkeep_plugins.shurax.valor import mark_valor


def find_exit(scene: Scene, number: int) -> None:
    """A dream's exits lead nowhere."""
    route = scene.pyramid.route
    if route and not scene.pyramid.dream and number not in route.exits:
        route.exits = sorted([*route.exits, number])
        scene.ctx.changed(f"Secret Exit found in Chamber {number}")


def leave(scene: Scene, expedition: Expedition) -> None:
    route = expedition.route
    route.move_to(route.position)
    find_exit(scene, route.position)
    expedition.inside, expedition.dream = False, None
    scene.say(f"The party leaves the Black Pyramid by the Secret Exit in Chamber {route.position}.")
    if expedition.spirit:
        expedition.spirit = None
        scene.say("The Lost Spirit cannot follow. Discard its card.")
    if route.last in route.cleared:
        scene.say("Its last Chamber is beaten, so the expedition is complete.")
        scene.pyramid.expedition = None
        mark_valor(scene.ctx, "pyramid")
    scene.say("Play the Villain phase. The next Game Turn has its Movement phase again.")
    owe_villain_phase(scene)
