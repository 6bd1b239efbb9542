"""Asking for the next move. One choice is open at a time, and it always follows from the state."""

from rollkeep.api import ANYONE, Reply, Seat, continuation
from rollkeep_plugins.hoplomachus import menus, rewards, views
from rollkeep_plugins.hoplomachus.menus import Form, Menu
from rollkeep_plugins.hoplomachus.state import Game, owner, require_owner

BACK = "Back"
_MOVED_ON = "The game has moved on since that was asked"


def _movers(ctx: Game) -> tuple[Seat, ...]:
    return ANYONE if (seat := owner(ctx)) is None else (seat,)


def go_on(ctx: Game, reply: Reply) -> Reply:
    """Add the next move's buttons to a reply."""
    state = ctx.state
    reply.data |= views.data(ctx)
    ctx.withdraw()
    if state.phase != "playing":
        return reply
    asking = menus.current(ctx)
    if isinstance(asking, Form):
        ctx.ask_form(
            reward_described, asking.prompt, "Take the reward", asking.fields, by=_movers(ctx), reward=state.owed[0]
        )
        return reply
    if not (state.combat or state.owed) and (showing := views.top_cards(ctx)):
        ctx.note(showing)
    ctx.ask(move_chosen, asking.prompt, list(asking.options), by=_movers(ctx), within=None)
    return reply


@continuation
def move_chosen(ctx: Game, label: str, within: str | None) -> Reply:
    """`within` is the label of the submenu that was pressed before, if any."""
    require_owner(ctx)
    top = menus.current(ctx) if ctx.state.phase == "playing" else None
    menu = top.options.get(within) if within and isinstance(top, Menu) else top
    move = menu.options.get(label) if isinstance(menu, Menu) else None
    if isinstance(move, Menu):
        return open_submenu(ctx, label, move)
    return go_on(ctx, move() if move else Reply("Nothing has changed" if label == BACK else _MOVED_ON))


def open_submenu(ctx: Game, label: str, menu: Menu) -> Reply:
    ctx.withdraw()
    ctx.ask(move_chosen, menu.prompt, [*menu.options, BACK], by=_movers(ctx), within=label)
    return Reply(label)


@continuation
def reward_described(ctx: Game, details: dict[str, str | None], reward: str) -> Reply:
    require_owner(ctx)
    is_owed = ctx.state.phase == "playing" and ctx.state.owed[:1] == [reward]
    return go_on(ctx, rewards.record(ctx, details) if is_owed else Reply(_MOVED_ON))
