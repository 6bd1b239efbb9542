"""Who may still join, whether by the button, by a typed command or by being handed a hero."""

from rollkeep.engine import consent
from rollkeep.engine.catalog import Game
from rollkeep.engine.context import Context
from rollkeep.engine.progress import games_in_progress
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
    chosen = tx.games.get(tx.started.game)
    begun = [tx.games[name] for name, progress in games_in_progress(tx).items() if progress.round]
    for game in [chosen] if chosen and tx.started.begun and not _is_over(tx, chosen) else begun:
        if game.expansion.start and not _takes_drop_ins(tx, game):
            return f"{game.title} has begun, and takes no more players."
    most = chosen.expansion.players[1] if chosen else MAX_HEROES
    is_full = tx.started.game and len(tx.campaign.players) >= most
    return f"This game is full: it takes {counted(most, 'player')}." if is_full else ""


def _has_a_place(tx: Transaction, seat: Seat) -> bool:
    """They left this game, or it has kept a hero or a side for them."""
    if tx.campaign.member(seat).left > tx.started.event:
        return True
    return tx.started.begun == bool(tx.started.game) and (
        seat in consent.dealt_in(tx) or any(hero.seat == seat for hero in tx.party.heroes)
    )


def _is_over(tx: Transaction, game: Game) -> bool:
    return bool(game.expansion.progress and (progress := game.expansion.progress(Context(tx, game))) and progress.ended)


def _takes_drop_ins(tx: Transaction, game: Game) -> bool:
    drop_in = game.expansion.drop_in
    return drop_in(Context(tx, game)) if callable(drop_in) else drop_in
