"""Getting and erasing what is stored, for a member and for a server."""

import json
from collections.abc import Iterator
from typing import Annotated, Any

from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.journal.events import Event
from rollkeep.engine.responses import Board
from rollkeep.engine.saved.campaign import Campaign
from rollkeep.engine.saved.documents import PARTY
from rollkeep.model.commands import command
from rollkeep.model.replies import Button, Reply
from rollkeep.model.values import File
from rollkeep.records.cards_and_photos import (
    campaign_card_entries,
    card_entries,
    change_entries,
    photo_archives,
    photo_entries,
)
from rollkeep.records.export import Export, packed
from rollkeep_storage import (
    added_expansions,
    campaign_cards,
    campaigns,
    card_history,
    cards,
    journal,
    library,
    photos,
    scan_drafts,
    seats,
    servers,
)
from rollkeep_storage.library import Shelf
from rollkeep_storage.photos import PhotoRow
from rollkeep_storage.seats import SeatRow

WHAT_STAYS = (
    "These stay: your dice, as a former member's; what you typed into the shared game, such as the names of heroes, "
    "items, counters, decks, tables and cards; what others wrote about you; and messages in Discord."
)
IN_BACKUPS = "What is erased stays in the host's backups until they are replaced, usually within a week."
Everywhere = Annotated[bool, "In every server that this bot is in, not only this one."]


@command("privacy export", costly=True)
def export_mine(ctx: CoreContext, everywhere: Everywhere = False) -> Reply:
    """Get all that is stored about you, as a file."""
    user = ctx.person.id
    server = None if everywhere else ctx.server
    pictures = photos.sent_by(ctx.db, user, server)
    stored = {
        "user": str(user),
        "seats": [_seat(ctx, seat) for seat in seats.held_by(ctx.db, user, server)],
        "saved": _entries(library.personal_entries(ctx.db, user, server)),
        "cards": card_entries(cards.entered_by(ctx.db, user, server)),
        "card_changes": change_entries(card_history.made_by(ctx.db, user, server)),
        "photos": photo_entries(pictures),
        "scans": list(map(json.loads, scan_drafts.sent_by(ctx.db, user, server))),
    }
    files = packed("my-data.json", json.JSONEncoder(ensure_ascii=False, indent=1).iterencode(stored))
    files += photo_archives(pictures)
    return Reply("This is what I store about you.", "/privacy erase deletes it.", files=files, private=True)


@command("privacy erase")
def erase_mine(ctx: CoreContext, everywhere: Everywhere = False) -> Reply:
    """Erase what is stored about you. It asks first."""
    ctx.button(Button("Erase my data", "_erase", {"everywhere": str(everywhere)}))
    return Reply(
        f"Erase your data in {'every server' if everywhere else 'this server'}?",
        "Your id and name, your seats, notes, secret tables, saved rolls and photos, "
        "and the words of your events go for good.",
        WHAT_STAYS,
        IN_BACKUPS,
        "To take a hero out of play, use /party leave first. The others' log entries may still name it.",
        private=True,
    )


@command("_erase")
def confirm_erase(ctx: CoreContext, everywhere: Everywhere) -> Reply:
    """Erase the caller."""
    board = ctx.campaign.meta.board
    ctx.write(seats.erase, user=ctx.person.id, server=None if everywhere else ctx.server)
    ctx.effects.stale_board = Board(*board) if board else None
    return Reply("Your data is erased.", WHAT_STAYS, "Playing again will start a new record.", private=True)


@command("server export", access="admin", costly=True)
def export_server(ctx: CoreContext) -> Reply:
    """Get this server's campaigns, tables, cards and photos as files, without the players' secrets."""
    pictures = photos.on_server(ctx.db, ctx.server)
    files = [*packed("server.json", _server(ctx, pictures)), *photo_archives(pictures), *_added(ctx)]
    return Reply("This is what I store for this server.", files=files, private=True)


@command("server erase", access="admin")
def erase_server(ctx: CoreContext) -> Reply:
    """Erase all of this server's campaigns, tables, cards and settings. It asks first."""
    ctx.button(Button("Erase everything", "_erase_server"))
    return Reply(
        "Erase all that I store for this server?",
        "Every campaign goes for good, with all tables, cards, photos, saved rolls and added expansions.",
        "/server export gives you files to read and keep, but I cannot bring a game back from them.",
        IN_BACKUPS,
        private=True,
    )


@command("_erase_server", access="admin")
def confirm_erase_server(ctx: CoreContext) -> Reply:
    """Erase the server."""
    ctx.write(servers.erase, server=ctx.server)
    ctx.effects.resync = True
    return Reply("All that I stored for this server is erased, and its expansions are off.")


def _seat(ctx: CoreContext, seat: SeatRow) -> dict[str, Any]:
    campaign = Campaign(ctx.db, campaigns.numbered(ctx.db, seat.campaign))
    first = next((number for number, after, _ in reversed(seats.spans(seat)) if not after), 0)
    notes = campaign.documents.stored.get(seats.personal_document(first))
    wording, events = Export(ctx.db, campaign), _events(ctx, seat)
    return {
        "server": str(campaign.server),
        "channel": str(campaign.home),
        "name": seat.name,
        "gm": bool(seat.gm),
        "player": bool(seat.player),
        **json.loads(seat.record),
        "proposals": [vars(proposal) for proposal in campaign.meta.proposals if proposal.by == seat.number],
        "heroes": [hero.name for hero in campaign.documents.open(PARTY).heroes if hero.seat == seat.number],
        "notes": json.loads(notes.body) if notes else {},
        "cards": campaign_card_entries(
            row for row in campaign_cards.of_campaign(ctx.db, campaign.id) if row.seat == seat.number
        ),
        "events": [
            {
                "number": event.row.number,
                "at": event.record["at"],
                "command": event.row.command,
                "input": event.input(event.row.seat),
                "reply": wording.lines(event, [event.row.seat]),
                "results": wording.plain_lines(event, event.text.get("recaps", ())),
            }
            for event in events
        ],
    }


def _events(ctx: CoreContext, seat: SeatRow) -> Iterator[Event]:
    for number, after, last in reversed(seats.spans(seat)):
        rows = journal.in_order(ctx.db, seat.campaign, seat=number)
        yield from (Event(row) for row in rows if after < row.number <= last)


def _server(ctx: CoreContext, pictures: list[PhotoRow]) -> Iterator[str]:
    server = ctx.server
    saved = _entries(library.shared_entries(ctx.db, server))
    header = {
        "server": str(server),
        "expansions": list(ctx.enabled),
        "saved": saved,
        "cards": card_entries(cards.on_server(ctx.db, server)),
        "card_changes": change_entries(card_history.on_server(ctx.db, server)),
        "photos": photo_entries(pictures),
    }
    yield json.dumps(header, ensure_ascii=False).removesuffix("}") + ', "campaigns": [\n'
    for index, row in enumerate(campaigns.on_server(ctx.db, server)):
        yield f'{"," if index else ""}{{"channel": "{row.home}", "export": '
        yield from Export(ctx.db, Campaign(ctx.db, row)).as_json()
        yield "}"
    yield "]}\n"


def _added(ctx: CoreContext) -> Iterator[File]:
    """Each as a zip that /expansions add takes."""
    for name, version in ctx.current_versions.items():
        if data := added_expansions.archive(ctx.db, ctx.server, name, version):
            yield File(f"expansion-{name}.zip", data)


def _entries(entries: list[tuple[Shelf, str, str]]) -> list[dict[str, str]]:
    return [
        {
            "server": str(shelf.server),
            shelf.scope: str(shelf.owner or shelf.server),
            "kind": shelf.kind,
            "name": name,
            "body": body,
        }
        for shelf, name, body in entries
    ]
