"""Playing a card on the whole party."""

import re
from dataclasses import replace

from rollkeep.api import PARTY, Card
from rollkeep_plugins.shurax.state import Ctx

_FOE = re.compile(r"(?:^|(?<=;)) *(?:fight|boss)(?: (?!(?:an?|the|and|or|with|if)\b)[a-z!-]+){1,3} *(?=;|$)")
"""A name that the library lacks is otherwise known by its capitals."""


def deal(ctx: Ctx, card: Card) -> None:
    """In its `effects`, a Vital with no sign is gained as Gold is, and a Drain is suffered even during a fight."""
    if words := str(card.fields.get("effects", "")):
        words = re.sub(r"(?i)(^|; *)(?=[0-9]*d?[0-9]+ +(?:health|energy) *(?:;|$))", r"\1+", words)
        words = re.sub(r"(?i)(^|; *)[-+−]?(?=[0-9]*d?[0-9]+ +(?:energy +)?drain *(?:;|$))", r"\1suffer ", words)
        words = _FOE.sub(lambda found: found[0].title(), words)
        card = replace(card, fields={**card.fields, "effects": words})
    ctx.play_effect(card=card, hero=PARTY)
