"""Naming a Chamber on arrival, with one menu for its type and its icons."""

from rollkeep.api import Refusal
from rollkeep_plugins.shurax.pyramid.galleries.gallery import gallery_names
from rollkeep_plugins.shurax.pyramid.maps import KINDS, SKILLS, code_of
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
_QUESTION, _TYPED = "name", "typed name"


def name_by_command(scene: Scene, chamber: Chamber) -> bool:
    """Take this as the answer to the open menu. False if no Chamber is waiting for its name."""
    agenda = scene.pyramid.agenda
    if not agenda or _QUESTION not in agenda[0].asked:
        return False
    scene.answers[_TYPED] = [code_of(chamber)]
    return True


def name_chamber(scene: Scene, chamber: Chamber, prompt: str) -> bool:
    """Ask what a Chamber is. True once the answer is on the map."""
    galleries = {f"G{number}": f"Gallery {name}" for number, name in gallery_names(scene.ctx).items()}
    options = _TYPES | _ICONS | galleries
    picks = (1, 1 + len(_ICONS))
    picked = scene.answers.get(_TYPED) or scene.offer(_QUESTION, f"{prompt} Tick any icons too.", options, picks=picks)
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
