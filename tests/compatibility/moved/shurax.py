"""Up to 0.2.0, a game had a stage only where the bot kept its board."""


def moved(ctx):
    return {"overland": {"stage": ctx.state.stage if ctx.keeps_board else ""}}
