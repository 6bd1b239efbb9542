def moved(ctx):
    turn = ctx.state.turn
    if turn is None:
        return {}
    return {"turn": {"used": [*(f"cast {name}" for name in turn.cast), *(f"used {name}" for name in turn.used)]}}
