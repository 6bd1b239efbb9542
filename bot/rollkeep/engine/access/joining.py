"""Who may still join, whether by the button, by a typed command or by being handed a hero."""

from rollkeep.engine.access import consent
from rollkeep.engine.context.context import Context, progress_by_game
from rollkeep.engine.loading.catalog import LoadedExpansion
from rollkeep.engine.transaction import Transaction
from rollkeep.model.party import MAX_HEROES
from rollkeep.model.text import counted
from rollkeep.model.values import Seat
from rollkeep_tables.errors import Refusal


def admit_newcomers(tx: Transaction) -> None:
    """Judged by the campaign as the command found it, since that command may itself have begun the game."""
    newcomers = [seat for seat in tx.joined if tx.campaign.member(seat).player]
    if not newcomers:
        return
    before = Transaction(tx.env, tx.db, tx.origin)
    for seat in newcomers:
        if why := why_closed(before, seat):
            if seat == tx.event.seat:
                raise Refusal(why)
            consent.require(tx, f"bring {seat} into the game")


def why_closed(tx: Transaction, seat: Seat) -> str:
    """Why this seat cannot join now, or "" if it can."""
    if not tx.campaign.member(seat).player and _has_a_place(tx, seat):
        return ""
    chosen = tx.expansions.get(tx.started.game)
    progress = progress_by_game(tx)
    begun = [tx.expansions[name] for name, each in progress.items() if each.round and not each.ended]
    is_set_up = chosen and not tx.started.is_gathering and tx.started.begun
    is_over = tx.started.game in progress and progress[tx.started.game].ended
    for expansion in [chosen] if chosen and is_set_up and not is_over else begun:
        if expansion.declared.start and not _takes_drop_ins(tx, expansion):
            return f"{expansion.title} has begun, and takes no more players."
    most = chosen.declared.players[1] if chosen else MAX_HEROES
    is_full = tx.started.game and len(tx.campaign.players) >= most
    return f"This game is full: it has room for {counted(most, 'player')}." if is_full else ""


def _has_a_place(tx: Transaction, seat: Seat) -> bool:
    """They left this game, or it has kept a hero or a side for them."""
    if tx.campaign.member(seat).left > tx.started.event:
        return True
    return tx.started.begun == bool(tx.started.game) and (
        seat in consent.dealt_in(tx) or any(hero.seat == seat for hero in tx.party.heroes)
    )


def _takes_drop_ins(tx: Transaction, expansion: LoadedExpansion) -> bool:
    drop_in = expansion.declared.drop_in
    return drop_in(Context(tx, expansion)) if callable(drop_in) else drop_in
