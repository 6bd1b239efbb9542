"""The tables, as forward-only migrations. A released step is never edited: add another."""

import sqlite3

from sqlite_utils import Database, Migrations

migrations = Migrations("core")


def _run_script(db: Database, script: str) -> None:
    """Each statement must end its line. Within a transaction, `executescript` looks for an end at every character."""
    statement = ""
    for line in script.splitlines(keepends=True):
        if sqlite3.complete_statement(statement := statement + line):
            db.execute(statement)
            statement = ""
    db.execute(statement)


@migrations()
def first_release(db: Database) -> None:
    _run_script(
        db,
        """
        CREATE TABLE meta (
            name TEXT PRIMARY KEY,
            value TEXT NOT NULL
        );
        CREATE TABLE servers (
            id INTEGER PRIMARY KEY,
            synced TEXT,  -- digest of the slash commands that Discord last accepted
            removed_at INTEGER
        );
        CREATE TABLE expansions (
            server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
            name TEXT NOT NULL,
            enabled INTEGER NOT NULL,
            PRIMARY KEY (server, name)
        ) WITHOUT ROWID;
        CREATE TABLE library (
            server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
            scope TEXT NOT NULL,  -- server, channel or user
            owner INTEGER NOT NULL,  -- the channel's or user's id; 0 for the server
            kind TEXT NOT NULL,
            name TEXT NOT NULL,
            body TEXT NOT NULL,
            UNIQUE (server, scope, owner, kind, name)
        );
        CREATE TABLE campaigns (
            id INTEGER PRIMARY KEY,
            server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
            home INTEGER NOT NULL,
            revision INTEGER NOT NULL,
            record TEXT NOT NULL,
            remind_at INTEGER,
            ended_at INTEGER
        );
        CREATE INDEX campaigns_by_home ON campaigns (server, home);
        CREATE INDEX campaigns_by_reminder ON campaigns (remind_at) WHERE remind_at IS NOT NULL;
        CREATE TABLE channels (
            server INTEGER NOT NULL,
            id INTEGER NOT NULL,
            campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
            PRIMARY KEY (server, id)
        ) WITHOUT ROWID;
        CREATE INDEX channels_by_campaign ON channels (campaign);
        CREATE TABLE seats (
            campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
            number INTEGER NOT NULL,
            user INTEGER,  -- NULL once erased
            name TEXT NOT NULL,
            gm INTEGER NOT NULL,
            player INTEGER NOT NULL,
            record TEXT NOT NULL,
            PRIMARY KEY (campaign, number)
        ) WITHOUT ROWID;
        CREATE INDEX seats_by_user ON seats (user, campaign);
        CREATE TABLE documents (
            campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
            name TEXT NOT NULL,
            version INTEGER NOT NULL,
            body TEXT NOT NULL,
            UNIQUE (campaign, name)
        );
        CREATE TABLE receipts (  -- recent interactions that changed something but made no event
            interaction TEXT PRIMARY KEY,
            at INTEGER NOT NULL
        ) WITHOUT ROWID;
        CREATE TABLE events (
            campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
            number INTEGER NOT NULL,
            interaction TEXT NOT NULL UNIQUE,
            seat INTEGER NOT NULL,
            command TEXT NOT NULL,
            record TEXT NOT NULL,  -- what the hash chain covers
            text TEXT,  -- input and reply; NULL once erased
            secret_text TEXT,
            undo TEXT,  -- the documents as they were; NULL if the event cannot be undone
            channel INTEGER NOT NULL,
            message INTEGER,
            voided_by INTEGER,
            revealed_by INTEGER,
            UNIQUE (campaign, number)
        );
    """,
    )


@migrations()
def a_document_for_each_deck(db: Database) -> None:
    db.execute("""
        INSERT INTO documents
        SELECT campaign, 'deck/' || deck.key, 1, deck.value FROM documents, json_each(body) AS deck
        WHERE name = 'decks' ORDER BY campaign, deck.id
    """)
    db.execute("DELETE FROM documents WHERE name = 'decks'")
    db.execute("CREATE INDEX small_documents ON documents (campaign) WHERE length(body) < 4096")


@migrations()
def cards_and_photos(db: Database) -> None:
    _run_script(
        db,
        """
        CREATE TABLE cards (  -- one row for each value
            server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
            game TEXT NOT NULL,
            kind TEXT NOT NULL,
            card TEXT NOT NULL,  -- its name, as names are compared
            field TEXT NOT NULL,
            value NOT NULL,  -- a whole number or text
            user INTEGER,  -- who entered it; NULL once erased
            UNIQUE (server, game, card, kind, field)
        );
        CREATE TABLE photos (
            id INTEGER PRIMARY KEY,
            server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
            user INTEGER NOT NULL,
            campaign INTEGER REFERENCES campaigns ON DELETE CASCADE,  -- for a photo of the table
            game TEXT,  -- these three for a photo of a card
            kind TEXT,
            card TEXT,
            at INTEGER NOT NULL,
            data BLOB NOT NULL,
            UNIQUE (server, game, card, kind)
        );
        CREATE INDEX photos_by_campaign ON photos (campaign) WHERE campaign IS NOT NULL;
    """,
    )


@migrations()
def forget_inferred_removals(db: Database) -> None:
    """0.1.0 also marked servers that only lacked the bot member. Discord is asked about each at the next start."""
    db.execute("UPDATE servers SET removed_at = NULL")


@migrations()
def posted_buttons_and_welcomes(db: Database) -> None:
    _run_script(
        db,
        """
        CREATE TABLE posted_buttons (  -- the public messages that offer each open choice
            campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
            control TEXT NOT NULL,
            channel INTEGER NOT NULL,
            message INTEGER NOT NULL,
            PRIMARY KEY (control, message)
        ) WITHOUT ROWID;
        CREATE INDEX posted_buttons_by_campaign ON posted_buttons (campaign, message);
        ALTER TABLE servers ADD COLUMN welcomed INTEGER NOT NULL DEFAULT 0;
    """,
    )


@migrations()
def posted_buttons_key_first(db: Database) -> None:
    """SQLite 3.40 calls a WITHOUT ROWID table damaged unless its key columns are declared first."""
    _run_script(
        db,
        """
        CREATE TABLE old_posted_buttons AS SELECT * FROM posted_buttons;
        DROP TABLE posted_buttons;
        CREATE TABLE posted_buttons (  -- the public messages that offer each open choice
            control TEXT NOT NULL,
            message INTEGER NOT NULL,
            campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
            channel INTEGER NOT NULL,
            PRIMARY KEY (control, message)
        ) WITHOUT ROWID;
        INSERT INTO posted_buttons SELECT control, message, campaign, channel FROM old_posted_buttons;
        DROP TABLE old_posted_buttons;
        CREATE INDEX posted_buttons_by_campaign ON posted_buttons (campaign, message);
    """,
    )


@migrations()
def card_history_and_hidden_values(db: Database) -> None:
    _run_script(
        db,
        """
        CREATE TABLE card_changes (  -- each card's recent versions
            id INTEGER PRIMARY KEY AUTOINCREMENT,  -- buttons carry it, so it is never used again
            server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
            game TEXT NOT NULL,
            kind TEXT NOT NULL,
            card TEXT NOT NULL,
            name TEXT NOT NULL,
            batch INTEGER NOT NULL,  -- the same for all that one command changed
            at INTEGER NOT NULL,
            user INTEGER,  -- NULL once erased
            old_photo INTEGER,
            size INTEGER NOT NULL,
            fields TEXT NOT NULL  -- JSON: the old and new value of each
        );
        CREATE INDEX card_changes_by_card ON card_changes (server, game, card, kind);
        CREATE INDEX card_changes_by_age ON card_changes (server, game, id, size);
        CREATE INDEX card_changes_with_photos ON card_changes (server, old_photo) WHERE old_photo IS NOT NULL;
        CREATE TABLE campaign_cards (  -- values that one campaign uses, and the library does not have yet
            campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
            seat INTEGER NOT NULL,
            secret INTEGER NOT NULL,
            game TEXT NOT NULL,
            kind TEXT NOT NULL,
            card TEXT NOT NULL,
            name TEXT NOT NULL,
            field TEXT NOT NULL,
            value NOT NULL,
            UNIQUE (campaign, game, card, kind, field, seat)
        );
        CREATE INDEX campaign_cards_by_card ON campaign_cards (game, card);
        CREATE INDEX card_names ON cards (server, game) WHERE field = 'name';
        CREATE TABLE card_columns (  -- totals, so that checking a library's limits need not read it
            server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
            game TEXT NOT NULL,
            kind TEXT NOT NULL,
            field TEXT NOT NULL,
            cells INTEGER NOT NULL,
            bytes INTEGER NOT NULL,
            UNIQUE (server, game, kind, field)
        );
        INSERT INTO card_columns
        SELECT server, game, kind, field, count(*), sum(length(CAST(value AS BLOB)) + 1) FROM cards
        GROUP BY server, game, kind, field ORDER BY min(rowid);
    """,
    )


@migrations()
def library_editions(db: Database) -> None:
    """An edition names one state of what a game can read outside its campaign: cards and kept texts. 0 has none."""
    db.execute("ALTER TABLE servers ADD COLUMN library_edition INTEGER NOT NULL DEFAULT 0")
    db.execute("UPDATE servers SET library_edition = random()")


@migrations()
def added_expansions(db: Database) -> None:
    _run_script(
        db,
        """
        CREATE TABLE added_expansions (  -- a row for each version of what a server's admins have added
            server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
            name TEXT NOT NULL,
            version TEXT NOT NULL,  -- a digest of its files
            is_current INTEGER NOT NULL,  -- 0 once it is replaced or removed
            was_played INTEGER NOT NULL,
            roots TEXT NOT NULL,  -- its top-level commands, with spaces between
            size INTEGER NOT NULL,
            archive BLOB NOT NULL,
            UNIQUE (server, name, version)
        );
    """,
    )


@migrations()
def scan_drafts(db: Database) -> None:
    _run_script(
        db,
        """
        CREATE TABLE scan_drafts (  -- scanned cards, until their sender has looked them over
            photo INTEGER PRIMARY KEY REFERENCES photos ON DELETE CASCADE,
            scan INTEGER NOT NULL,
            record TEXT NOT NULL
        );
        CREATE INDEX scan_drafts_by_scan ON scan_drafts (scan);
    """,
    )
