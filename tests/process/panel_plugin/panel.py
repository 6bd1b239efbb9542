"""A plugin with a reply of each shape."""

import sys
from typing import Annotated

from rollkeep.api import (
    ANYONE,
    Button,
    Context,
    Expansion,
    Field,
    Meter,
    Reply,
    Section,
    command,
    continuation,
    hookimpl,
    meter_picture,
)


def fuel(left):
    return meter_picture("Ship", [Meter("Fuel", left, 9)])


@command("panel menu")
def menu(ctx: Context[None]) -> Reply:
    """Open a private menu."""
    return Reply("Menu.", Section(["Moored."], Button("Ship", "panel ship")), private=True)


@command("panel ship")
def ship(ctx: Context[None]) -> Reply:
    """Show a picture and a section, in private."""
    return Reply("The ship.", fuel(4), Section(["Done looking?"], Button("Menu", "panel menu")), private=True)


@command("panel doors", joins=True)
def doors(ctx: Context[None]) -> Reply:
    """Ask two questions."""
    ctx.ask(take, "Which door?", ["Oak", "Iron"], by=ANYONE)
    ctx.ask(take, "Which key?", ["Gold", "Bone"], by=ANYONE)
    return Reply("Doors.")


@command("panel secret", joins=True)
def secret(ctx: Context[None]) -> Reply:
    """Ask in private."""
    ctx.ask(take, "Which way?", ["Up", "Down"], secret=True)
    return Reply("Ways.", private=True)


@command("panel fuel", joins=True)
def refuel(ctx: Context[None], secret: Annotated[bool, "Ask in private."] = False) -> Reply:
    """Ask under a picture."""
    ctx.ask(take, "Which fuel?", ["Coal", "Oil"], secret=secret)
    return Reply("The tank.", fuel(4), private=secret)


@continuation
def take(ctx: Context[None], thing: str) -> Reply:
    return Reply(f"Took {thing}.")


@command("panel ladder", joins=True)
def ladder(ctx: Context[None]) -> Reply:
    """Ask one question after another."""
    return climb(ctx, "", rung=0)


@continuation
def climb(ctx: Context[None], _: str, rung: int) -> Reply:
    ctx.ask(climb, "Higher?", ["Climb"], by=ANYONE, rung=rung + 1)
    return Reply(f"Rung {rung}.")


@command("panel muster", joins=True)
def muster(ctx: Context[None]) -> Reply:
    """Ask every player two things, under a picture."""
    ctx.ask(take, "Ready?", ["Aye"], by=ctx.players, each=True)
    ctx.ask(take, "Which flag?", ["Red", "Black"], by=ANYONE)
    return Reply("All hands.", fuel(4))


@command("panel order", joins=True)
def order(ctx: Context[None]) -> Reply:
    """Offer a form."""
    fields = [Field("cups", "Cups", low=2, high=9), Field("drink", "Drink", choices=("Tea", "Small beer"))]
    ctx.ask_form(serve, "What will it be?", "Order", fields)
    return Reply("The bar.")


@continuation
def serve(ctx: Context[None], values: dict[str, object]) -> Reply:
    return Reply(f"{values['cups']} cups of {values['drink']}.")


def board(ctx: Context[None], *_):
    return [fuel(9 - len(ctx.party.heroes)), Section(["Look closer."], Button("Ship", "panel ship"))]


@hookimpl
def rollkeep_expansion():
    return Expansion(name="panel", title="Panel", api=1, commands=[sys.modules[__name__]], board=board)
