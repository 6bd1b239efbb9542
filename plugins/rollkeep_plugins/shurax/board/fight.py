"""What each opponent may do, for as long as it is fought."""

from collections.abc import Iterator

from rollkeep.api import bold
from rollkeep_plugins.shurax.rules.combat.profiles import card_of, says
from rollkeep_plugins.shurax.rules.combat.scene import Scene
from rollkeep_plugins.shurax.state import Ctx


def board(ctx: Ctx) -> Iterator[str]:
    if not (ctx.state.combat.battle and ctx.in_fight):
        return
    scene = Scene(ctx)
    for foe in {foe.name: foe for foe in filter(None, map(scene.entry, scene.foes))}.values():
        card = card_of(ctx, foe)
        if key := foe.actions or says(card, "actions"):
            traits = ", ".join(filter(None, (foe.type or says(card, "type"), says(card, "keywords"), foe.keywords)))
            yield bold(f"Actions of {foe.name}") + (f" ({traits})" if traits else "")
            yield from (f"• {line.strip()}" for line in key.replace("|", "\n").splitlines() if line.strip())
