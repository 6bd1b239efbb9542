"""Who is playing with a library's cards, and which of those cards they can see."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from rollkeep.engine.context.context import Context
from rollkeep.engine.context.hooks import call_hook
from rollkeep.engine.requests import SYSTEM
from rollkeep.engine.transaction import Transaction
from rollkeep.model.cards import PLAIN
from rollkeep.model.names import fold
from rollkeep.model.text import mark
from rollkeep_storage import campaigns
from rollkeep_storage.cards import CardKey
from rollkeep_tables.decks import Layout, hand, is_secret
from rollkeep_tables.errors import Refusal


def games_in_play(tx: Transaction, game: str) -> list[Transaction]:
    """Each campaign of the server that is playing this game: `tx` for the caller's own, and another for each other."""
    origin, tables = tx.origin, [tx]
    for campaign, channel in campaigns.live_channels(tx.db, origin.server).items():
        if campaign != tx.campaign.id:
            there = replace(origin, interaction=f"{origin.interaction}/{campaign}", channel=channel, channel_name="")
            tables.append(Transaction(tx.env, tx.db, there))
    return [table for table in tables if _plays(table, game)]


def may_change_any(tx: Transaction, tables: Collection[Transaction]) -> bool:
    """Whether the caller is an admin, or has a seat in one of these games."""
    return tx.origin.person.admin or (tx.origin.person is SYSTEM and tx in tables) or any(map(_is_seated, tables))


def require_changer(tx: Transaction, game: str) -> bool:
    """Refuse an outsider while this game is played. Gives whether the caller may change what others entered."""
    tables = games_in_play(tx, game)
    allowed = may_change_any(tx, tables)
    if tables and not allowed:
        raise not_a_player(tables[0], game)
    return allowed


def not_a_player(table: Transaction, game: str) -> Refusal:
    where = mark("channel", table.campaign.home)
    return Refusal(f"A game in {where} is using the {game} cards, so only its players or an admin can change them.")


def is_face_up(table: Transaction, key: CardKey) -> bool:
    """Whether everyone in this campaign can see a copy of the card in its decks."""
    for layout in _layouts(table, key.game):
        places = [cards for place, cards in layout.places.items() if not is_secret(place)]
        on_top = [placed.card for placed in layout.top if placed.public]
        if any(_has(cards, key) for cards in (*places, *layout.seen.values(), layout.stocked, on_top)):
            return True
    return False


def is_hidden_in_hand(table: Transaction, key: CardKey) -> bool:
    """Whether the caller holds the card, and the others can see no copy of it."""
    hands = (layout.places.get(hand(table.seat), []) for layout in _layouts(table, key.game))
    return any(_has(cards, key) for cards in hands) and not is_face_up(table, key)


def _plays(table: Transaction, name: str) -> bool:
    started, expansion = table.started, table.enabled.get(name)
    if table.campaign.ended_at or (started.game and not (started.game == name and started.begun)):
        return False
    if not (table.campaign.players or table.campaign.gms):
        return False
    if name == PLAIN:
        return bool(started.game) or any("/" not in deck for deck in table.layouts)
    if expansion is None or not (
        started.game or (expansion.state_type and table.documents.is_used(expansion.state_type.name))
    ):
        return False
    if (hook := expansion.declared.progress) is None:
        return True
    progress = call_hook(table, expansion, "round", lambda: hook(Context(table, expansion)))
    return not progress.ended if progress else bool(started.game)


def _is_seated(table: Transaction) -> bool:
    return table.member.player or table.member.gm or any(map(table.stands_in_for, table.campaign.players))


def _layouts(table: Transaction, game: str) -> Iterator[Layout]:
    """A group's own decks may hold any library's cards."""
    for name in table.layouts:
        if "/" not in name or name.startswith(f"{game}/"):
            yield (layout := table.layouts[name])
            yield from layout.players.values()


def _has(cards: Collection[str], key: CardKey) -> bool:
    """A deck may add a note to a card's name, as in "Quake (Remnant 4)"."""
    return any(key.card in (name, name.rpartition("(")[0].strip()) for name in map(fold, set(cards)))
