"""Beginning a game, the same way for /start and for a game's own set-up command."""

from collections.abc import Mapping
from functools import partial

from rollkeep.engine.access import consent, gate, vacancies
from rollkeep.engine.context import fights
from rollkeep.engine.questions import orders
from rollkeep.engine.saved.documents import LASTING, RENAMED, STARTED
from rollkeep.engine.transaction import Transaction
from rollkeep.model.cards import PLAIN
from rollkeep.model.fights import STOPPED
from rollkeep.model.questions import Progress
from rollkeep.model.started import Started
from rollkeep.model.text import listed
from rollkeep_storage import added_expansions
from rollkeep_tables.errors import Refusal

PLAIN_TITLE = "Plain dice and tables"


def title(tx: Transaction, name: str) -> str:
    if expansion := tx.catalog_with(name).expansions.get(name):
        return expansion.title
    return PLAIN_TITLE if name == PLAIN else name


def require_restart(tx: Transaction, restart: bool, what: str) -> None:
    if not (restart and tx.may_correct):
        advice = "To abandon it, add" if tx.may_correct else "Only the GM can abandon it, with"
        raise Refusal(f"{what} is under way here. {advice} restart:true.")
    consent.require(tx, f"start afresh. {what} is under way, and would be abandoned")
    orders.end_all(tx)


def guard(tx: Transaction, progress: Mapping[str, Progress], kept: str, restart: bool) -> None:
    """Guard what a new game would discard: a game other than `kept`, a lobby, or a group's own turns and questions."""
    started = tx.started
    names = [started.game] if started.begun else list(progress)
    if playing := [name for name in names if name != kept and not (name in progress and progress[name].ended)]:
        require_restart(tx, restart, listed(title(tx, name) for name in playing))
    elif not started.begun and started.game not in ("", kept):
        consent.require(tx, f"call off {title(tx, started.game)}, which players are joining")
    elif not (started.game or kept) and (tx.turns.order or tx.procedures):
        consent.require(tx, "start a new game, which stops the turns and the questions that are open here")


def choose(tx: Transaction, name: str, *, begun: bool) -> None:
    """Make this the campaign's only game. It may have been turned on by this very command."""
    tx.documents.replace(STARTED, Started(name, tx.member.seat, begun, tx.event.number))
    play_as_loaded(tx, name)


def play_as_loaded(tx: Transaction, name: str) -> None:
    """From now on the campaign plays the version of its game that this command has."""
    game = tx.catalog.expansions.get(name)
    tx.expansions = {name: game} if game else {}
    tx.enabled |= tx.expansions
    if game and not tx.is_on(game):
        tx.rows.switches[name] = 1
    if game and game.version:
        tx.started.version = game.version
        tx.writes.append(
            partial(added_expansions.note_played, server=tx.origin.server, name=name, version=game.version)
        )


def take_newest(tx: Transaction, name: str) -> None:
    """Let go of an old version of this game that the campaign has kept."""
    if name in tx.kept_version:
        tx.versions = tx.current_versions
        for derived in ("catalog", "enabled", "counters", "party"):
            vars(tx).pop(derived, None)


def afresh(tx: Transaction, name: str, *, begun: bool) -> None:
    """Clear away what the last game left open, and seat the caller at a new one."""
    for game, fight in fights.under_way(tx).items():
        if fight.started_by is None:  # The group's own goes on.
            fights.end(tx, game, STOPPED)
    tx.procedures[:] = [tx.running.procedure] if tx.running else []
    tx.questions.clear()
    tx.documents.open(RENAMED).clear()
    tx.documents.open(LASTING).held.clear()
    tx.turns.stop()
    orders.end_all(tx)
    for seat in vacancies.second_seats(tx):
        vacancies.vacate(tx, seat)
    tx.campaign.meta.proposals = []
    choose(tx, name, begun=begun)
    if not tx.member.gm:
        gate.join(tx, tx.seat if tx.campaign.member(tx.seat).user is not None else tx.member.seat)
