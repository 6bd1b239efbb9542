"""Checking that "it", "the rest" and "that many" each speak of one earlier clause that is sure to be played."""

import re
from dataclasses import replace
from typing import NamedTuple

from rollkeep.model.effects.clauses import (
    BACK,
    CARD_VERBS,
    COUNTED,
    DECK,
    INSTEAD,
    MORE,
    REST,
    RESULT,
    THAT_MANY,
    THAT_ONE,
    THEM,
    TOTAL,
    Clause,
    Clauses,
    walk,
)
from rollkeep.model.effects.verbs import Unclear, require

PAST = {
    "discard": "discarded",
    "destroy": "destroyed",
    "reveal": "revealed",
    "take": "gained",
    "look": "seen",
    "put": "put",
    "draw": "drawn",
}


class _Scene(NamedTuple):
    """What can be spoken of: what was last `done` to cards, and how any came to be `shown` on top of a deck."""

    done: str = ""
    shown: str = ""
    is_sorted: bool = False
    """Whether some of those have been taken out, so that "one of them" is one of the rest."""


def linked(clauses: Clauses) -> Clauses:
    """Nothing, if any of them speaks of what is not there."""
    try:
        return _linked(clauses, _Scene())[0]
    except Unclear:
        return ()


def refers(clause: Clause) -> bool:
    """Whether it needs what an earlier one left."""
    return clause.source in (THEM, REST) or bool(
        re.search(r"{(half )?(its|that|the) |ed[ }]|among them|drawn", clause.amount)
    )


def _linked(clauses: Clauses, scene: _Scene) -> tuple[Clauses, _Scene]:
    found = []
    for clause in clauses:
        require(clause.who != THAT_ONE and clause.verb not in (INSTEAD, MORE))
        for value in re.findall("{(?:half )?(.*?)(?: / [0-9]+)?}", clause.amount):
            _require_known(value, scene)
        if clause.source in (THEM, REST):
            clause, scene = _referring(clause, scene)
        elif clause.verb == "roll" or clause.how == TOTAL:
            scene = _Scene("rolled")
        elif clause.verb in CARD_VERBS or clause.source or clause.how == "this":
            is_second = scene.done not in ("", "drawn", "rolled")  # Then "it" could be either.
            done = "" if is_second or clause.who else PAST.get(clause.verb, "")
            scene = _Scene(done, done if done in ("seen", "revealed") and clause.source == DECK else "")
        elif clause.parts or clause.then or clause.otherwise:
            clause, scene = _joiner(clause, scene)
        found.append(clause)
    return tuple(found), scene


def _require_known(value: str, scene: _Scene) -> None:
    where = counted[2] if (counted := COUNTED.fullmatch(value)) else ""
    require(not value.endswith("cards in your deck"))  # That may be the pile, or all of a player's cards.
    if where == "among them" or value.startswith("its "):
        require(scene.done in PAST.values())
    require(where not in PAST.values() or where == scene.done)
    require((value != THAT_MANY or scene.done) and (value != RESULT or scene.done == "rolled"))


def _referring(clause: Clause, scene: _Scene) -> tuple[Clause, _Scene]:
    is_some = clause.how not in ("all", "copy") or bool(clause.what or clause.but)
    source = REST if scene.is_sorted and is_some and clause.verb != "take" else clause.source
    require(scene.shown if source == REST or clause.deck == BACK else scene.done in PAST.values())
    require(clause.kinds in ((), (scene.shown if source == REST else scene.done,)))
    require(clause.how != "all" or not is_some or scene.shown or scene.done in ("seen", "revealed"))
    require(scene.done != "destroyed" or source == REST or clause.verb == "take")
    settled = replace(clause, source=source, kinds=())
    if clause.verb == "take" or clause.verb not in PAST or (source == REST and not is_some):
        return settled, _Scene()
    return settled, _Scene(PAST[clause.verb], scene.shown, bool(scene.shown) and (is_some or scene.is_sorted))


def _joiner(clause: Clause, scene: _Scene) -> tuple[Clause, _Scene]:
    """Another player's cards, or those of another moment, are not spoken of."""
    inner = _Scene() if clause.verb in ("each", "when") else scene
    if clause.verb == "choose":
        parts, done = tuple(_linked((option,), inner)[0][0] for option in clause.parts), inner
    else:
        parts, done = _linked(clause.parts, inner)
    require(clause.verb != "repeat" or parts[0].source not in (THEM, REST))
    clause = replace(
        clause, parts=parts, then=_linked(clause.then, done)[0], otherwise=_linked(clause.otherwise, inner)[0]
    )
    changes = [each for each in walk([clause]) if each.verb in (*CARD_VERBS, "roll") or each.source]
    if changes and all(each.source in (THEM, REST) and each.verb in PAST and each.verb != "take" for each in changes):
        return clause, _Scene("", inner.shown, is_sorted=bool(inner.shown))
    return clause, _Scene() if changes else scene
