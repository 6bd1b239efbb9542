"""Naming a Chamber on arrival, with one menu for its type and its icons."""

from rollkeep.api import Refusal
from rollkeep_plugins.shurax.pyramid.galleries.gallery import gallery_names
from rollkeep_plugins.shurax.pyramid.maps import KINDS, SKILLS
from rollkeep_plugins.shurax.pyramid.scene import Scene
from rollkeep_plugins.shurax.pyramid.state import Chamber

_TYPES = {
    "T": "Lost Temple",
    **{f"H{letter}": f"{skill.title()} Hall" for letter, skill in SKILLS.items()},
    "C": "Crystal Formation",
    "E": "Embalming Room",
    "V": "Treasure Vault",
}
_ICONS = {"x": "Secret Exit icon", "!": "Villain phase icon"}


def name_chamber(scene: Scene, chamber: Chamber, prompt: str) -> bool:
    """Ask what a Chamber is. True once the answer is on the map."""
    galleries = {f"G{number}": f"Gallery {name}" for number, name in gallery_names(scene.ctx).items()}
    options = _TYPES | _ICONS | galleries
    picked = scene.offer("name", f"{prompt} Tick any icons too.", options, picks=(1, 1 + len(_ICONS)))
    if picked is None:
        return False
    codes = [code for code in picked if code not in _ICONS]
    if len(codes) != 1:
        raise Refusal("Pick exactly one type of Chamber, along with any icons that it has.")
    letter, detail = codes[0][0], codes[0][1:]
    chamber.kind, chamber.skill = KINDS[letter], SKILLS.get(detail)
    chamber.gallery = int(detail) if detail.isdigit() else None
    chamber.exit |= "x" in picked
    chamber.villain |= "!" in picked
    return True
