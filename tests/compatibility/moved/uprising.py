RELABELLED = {
    "Card effect": ("Apply an effect",),
    **dict.fromkeys(("Resources, VP or AP", "Enemy VP", "Threat"), ("Threat", "Gain")),
    **{label: (label, "Bring in") for label in ("New Legion", "New Horde")},
    "Discard a card": ("Discard cards",),
}


def moved(ctx):
    return {"on_map": ctx.keeps_board}
