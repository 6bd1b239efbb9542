RELABELLED = {"Card effect": ("Apply an effect",)}


def moved(ctx):
    return {"with_decks": ctx.keeps_board}
