def moved(ctx):
    return {"on_map": ctx.keeps_board}
