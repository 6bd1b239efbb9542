def moved(ctx):
    turn = ctx.state.turn
    if turn is None:
        return {}
    return {"turn": {"used": [*(f"cast {name}" for name in turn.cast), *(f"used {name}" for name in turn.used)]}}


RELABELLED = {"Add an effect": ["Apply an effect"], "Other effect": ["Apply an effect"]}
