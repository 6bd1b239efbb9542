"""The expansion's four Valor objectives, with five boxes between them."""

from typing import Literal

from rollkeep_plugins.shurax.state import Ctx, Valor

Objective = Literal["astonal", "bosses", "pyramid", "ravager"]
OBJECTIVES: dict[Objective, tuple[str, int]] = {
    "astonal": ("Astonal as an Ally", 1),
    "bosses": ("all 14 Bosses defeated or bribed", 1),
    "pyramid": ("out of the Black Pyramid after its last Chamber", 1),
    "ravager": ("the Ravager defeated in One vs. All", 2),
}


def boxes(valor: Valor, objective: Objective) -> int:
    return int(getattr(valor, objective))


def mark_valor(ctx: Ctx, objective: Objective, by: int = 1) -> bool:
    """Tick one of an objective's boxes, or with -1 clear one. False if there was none left to change."""
    wording, most = OBJECTIVES[objective]
    ticked = boxes(ctx.state.valor, objective) + by
    if not 0 <= ticked <= most:
        return False
    setattr(ctx.state.valor, objective, ticked if most > 1 else bool(ticked))
    ctx.changed(f"Valor boxes for {wording}: {ticked} of {most}")
    return True
