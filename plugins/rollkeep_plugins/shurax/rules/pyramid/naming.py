"""Naming a Chamber, with one menu for its type and its icons."""

from collections.abc import Sequence

from rollkeep.api import Question, Seat
from rollkeep_plugins.shurax.rules.combat.start import Step
from rollkeep_plugins.shurax.rules.pyramid.maps import KINDS, SKILLS, code_of
from rollkeep_plugins.shurax.rules.pyramid.play import ask_keeper
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.pyramid import Chamber

TYPES = {
    "T": "Lost Temple",
    **{f"H{letter}": f"{skill.title()} Hall" for letter, skill in SKILLS.items()},
    "C": "Crystal Formation",
    "E": "Embalming Room",
    "V": "Treasure Vault",
}
_ICONS = {"x": "Secret Exit icon", "!": "Villain phase icon"}
NO_PASSAGE, _SHOWN = "0", "The Chamber Map shows: {}."


def gallery_names(ctx: Ctx) -> dict[str, str]:
    return {str(row.low): f"{row.low} {row.name}" for row in ctx.table("gallery").rows}


def naming_menu(ctx: Ctx) -> dict[str, str]:
    return TYPES | _ICONS | {f"G{number}": f"Gallery {name}" for number, name in gallery_names(ctx).items()}


def which_chamber(ctx: Ctx, step: Step | str, prompt: str, by: Sequence[Seat], **arguments: int) -> Question:
    prompt, picks = f"{prompt} Tick its icons too, if it has any.", (1, 1 + len(_ICONS))
    return Question(step, prompt, naming_menu(ctx), by=by, arguments=arguments, picks=picks, fact=True, says=_SHOWN)


def read_name(ctx: Ctx, picked: list[str]) -> Chamber:
    """In a step, the Chamber that was picked from the menu. Unless that was one type, it asks which."""
    types = {code: label for code, label in naming_menu(ctx).items() if code not in _ICONS}
    meant = {code: types[code] for code in picked if code in types} or types
    code = ask_keeper(ctx, "type", "A Chamber has one type. Which is it?", meant, says=_SHOWN)
    gallery = int(code[1:]) if code[1:].isdigit() else None
    return Chamber(KINDS[code[0]], SKILLS.get(code[1:]), gallery, "x" in picked, "!" in picked)


def ask_passage(ctx: Ctx, number: int, last: int) -> int:
    """In a step, where an Explore Hall's Hidden Passage leads, or 0."""
    ends = {str(end): f"Chamber {end}" for end in range(number + 1, last + 1)} | {NO_PASSAGE: "The map shows no H"}
    return int(ask_keeper(ctx, "end", f"Where does the Hidden Passage (H) lead from Chamber {number}?", ends))


def describe(ctx: Ctx, chamber: Chamber) -> str:
    name = naming_menu(ctx).get(code_of(Chamber(chamber.kind, chamber.skill, chamber.gallery, passage=0)), "not known")
    icons = ["Secret Exit"] * chamber.exit + ["Villain phase"] * chamber.villain
    return ", ".join([name, *icons, *[f"passage to {chamber.passage}"] * bool(chamber.passage)])
