"""`rollkeep doctor`: what would keep the bot from running well, and how to fix it."""

import asyncio
import logging
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

import click

from rollkeep.config import Config
from rollkeep.scanning import extra
from rollkeep_storage import copies, health, servers
from rollkeep_storage.backup import MIB
from rollkeep_storage.errors import FILE_ERRORS, StorageError, cause_of
from rollkeep_tables.errors import Refusal

BACKUP_OVERDUE = timedelta(days=2)
HAS_ENDPOINT = (
    "The application has an Interactions Endpoint URL, so Discord sends every command there and none to the bot. "
    "Clear it on the General Information page of Discord's developer portal."
)
_VERSIONS = {
    "empty": "is empty, and will be set up at the next start",
    "older": "is sound, and will be backed up and upgraded at the next start",
    "current": "is sound and up to date",
}


class Finding(NamedTuple):
    ok: bool
    text: str


@click.command()
def doctor() -> None:
    """Check the token, database, backups and plugins, and say what to fix. It changes nothing."""
    config, faults = Config.load(), 0
    for finding in _examine(config):
        faults += not finding.ok
        verdict = click.style("ok  ", fg="green") if finding.ok else click.style("FIX ", fg="red")
        click.echo(f"{verdict}  {finding.text}")
    sys.exit(1 if faults else 0)


def _examine(config: Config) -> Iterator[Finding]:
    from rollkeep import startup
    from rollkeep.discord_bot import launch

    try:
        startup.start_logging(config)
    except Refusal as fault:
        yield Finding(False, str(fault))
    if config.log_level != "DEBUG":
        logging.disable(logging.WARNING)  # The findings say it all.
    application = None
    try:
        launch.check_token(config)
        about = asyncio.run(launch.application_of(config))
        application = about.id
        yield Finding(True, f"Discord accepts the token, for application {application}.")
        if about.interactions_endpoint_url:
            yield Finding(False, HAS_ENDPOINT)
    except Refusal as fault:
        yield Finding(False, str(fault))
    try:
        health.check_sqlite()
    except StorageError as fault:
        yield Finding(False, str(fault))
    for check in (_files(config.database), _contents(config.database, application), _backups(config.database)):
        try:
            yield from check
        except FILE_ERRORS as fault:
            yield Finding(False, f"Cannot use {config.database}: {cause_of(fault)}.")
    can_scan = "installed, so /cards scan finds and reads the cards in photos"
    cannot = "not installed, so /cards scan only cuts grids. To add it, run pip install '.[scan]' in Rollkeep's folder"
    yield Finding(True, f"The extra rollkeep[scan] is {can_scan if extra.is_installed() else cannot}.")
    catalog = startup.load_catalog(config)
    yield Finding(True, f"Expansions that load: {', '.join(catalog.expansions) or 'none'}.")
    for name, cause in catalog.failures.items():
        yield Finding(
            False, f"The expansion {name} is left out: {cause.rstrip('.')}. Mend it, upgrade it or remove it."
        )


def _files(database: Path) -> Iterator[Finding]:
    folder = next(parent for parent in database.resolve().parents if parent.exists())
    if not folder.is_dir():
        raise StorageError(f"{folder} is not a folder; check ROLLKEEP_DB")
    for path in (folder, database):
        if path.exists() and not os.access(path, os.R_OK | os.W_OK):
            yield Finding(False, f"This user cannot write to {path}. Run as the bot's user, or change its owner.")
    for path in health.exposed(database):
        yield Finding(False, f"Other users can open a file that holds the dice keys. Run: chmod 600 {path}")
    free = shutil.disk_usage(folder).free
    needed = copies.room_for_a_backup(database.stat().st_size if database.exists() else 0)
    advice = "" if free >= needed else f" Make it {needed // MIB + 1:,} MiB, for play and for backups."
    yield Finding(free >= needed, f"{folder} has {free // MIB:,} MiB free.{advice}")


def _contents(database: Path, application: int | None) -> Iterator[Finding]:
    if not database.exists():
        yield Finding(True, f"There is no database at {database} yet. The bot makes it at its first start.")
        return
    health.check_length(database)
    health.check_companions(database)
    with closing(health.read_only(database)) as db:
        health.check_integrity(db.conn)
        version = health.version_of(db)
        yield Finding(True, f"The database {database} {_VERSIONS[version]}.")
        if application and version != "empty":
            try:
                servers.check_application(db, application)
            except StorageError as fault:
                yield Finding(False, str(fault))


def _backups(database: Path) -> Iterator[Finding]:
    series = copies.automatic(database)
    folder = series.folder
    if os.path.lexists(folder) and not (folder.is_dir() and os.access(folder, os.R_OK | os.W_OK)):
        yield Finding(False, f"No backup can be made in {folder}. Make it a folder that the bot's user can write to.")
        return
    if not (kept := series.copies()):
        yield Finding(True, f"There is no automatic backup in {folder} yet. The bot makes one whenever it starts.")
        return
    last = kept[-1]
    text = f"The last automatic backup was made on {last.made:%Y-%m-%d at %H:%M} UTC: {last.path}."
    changes = [file.stat().st_mtime for file in (database, *health.companions(database)) if file.exists()]
    if changes and datetime.fromtimestamp(max(changes), UTC) - last.made > BACKUP_OVERDUE:
        yield Finding(False, f"{text} That is days behind the database. Start the bot, or see its log for the cause.")
    else:
        yield Finding(True, text)
