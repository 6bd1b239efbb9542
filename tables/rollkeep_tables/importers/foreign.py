"""Files of tools whose formats are not read. Each is refused by name, with a way round."""

import re
from itertools import pairwise

from rollkeep_tables.errors import Refusal
from rollkeep_tables.importers.origin import Origin, sample

_AS_LISTS = "Paste each list under a line such as “# taste”, and write {link} as [[taste]]."
_BY_SIGN = (
    (
        r"""\bdatasworn_version"? ?:|"Oracles" ?:|"\$id" ?: ?"[^"\n]{0,40}/Oracles/""",
        "a Datasworn or Dataforged file",
        "Copy each oracle's table from the book or its web page into /table paste, or import a Foundry export of it.",
    ),
    (
        r'"ObjectStates" ?:',
        "a Tabletop Simulator file",
        "Copy the table's text from the game's notebook or script into /table paste. For cards, use /cards import.",
    ),
    (
        r"(?m)^results:$",
        "the YAML source of a Foundry compendium",
        "In Foundry, right-click the table and choose Export Data.",
    ),
    (
        r"""(?s)\A(?!.*\b(?:rows|results)"? ?:).*?(?:\borigin"? ?:\s{0,20}(?:\[|- )|["' ]#[a-zA-Z][\w.]{0,40}#)""",
        "a Tracery grammar",
        _AS_LISTS.format(link="#taste#"),
    ),
)


def refuse_other_data(text: str, origin: Origin) -> None:
    """For JSON or YAML that could not be read."""
    for sign, what, advice in _BY_SIGN:
        if re.search(sign, text):
            raise Refusal(f"{origin} is {what}, which I cannot read. {advice}")


def refuse_perchance(text: str, origin: Origin) -> None:
    """Its lists are bare names, with their entries indented under them."""
    lines = [line for line in sample(text) if not re.match(r"\s*//|\$?\w+ ?= ?", line)]
    names = {
        name[1]
        for line, below in pairwise(lines)
        if (name := re.fullmatch(r"(\$?[^\W\d]\w*)\s*(//.*)?", line)) and re.match(r"\s+[^-*+•|\d\s][^\t]*$", below)
    }
    is_linked = "{import:" in text or names & {"output", "$output", *re.findall(r"(?<!\[)\[(\w+)[\].]", text)}
    are_all_lists = len(names) > 1 and len(names) == sum(not line[0].isspace() for line in lines)
    if origin.filename.lower().endswith(".perchance") or (names and is_linked) or are_all_lists:
        advice = _AS_LISTS.format(link="[taste]")
        raise Refusal(f"{origin} is written as a Perchance generator, which I cannot read. {advice}")
