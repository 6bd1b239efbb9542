RELABELLED = {"Fill in": ("Enter the names", "Enter the stats", "List the piles")}


def moved(ctx):
    return {"boards": ctx.keeps_board}
