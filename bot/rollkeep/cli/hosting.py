"""Commands for whoever hosts the bot."""

import gc
from pathlib import Path

import click

from rollkeep.config import Config
from rollkeep_storage.backup import copy_database
from rollkeep_storage.copies import SAFETY_COPY_DAYS
from rollkeep_storage.restore import restore_database, restores_forbidden


@click.command()
def run() -> None:
    """Run the Discord bot. Reads DISCORD_TOKEN and ROLLKEEP_DB from the environment or .env."""
    gc.set_threshold(10_000)  # Most of a command's objects are gone before a collection this rare sees them.
    from rollkeep import startup
    from rollkeep.discord_bot import launch
    from rollkeep.service import daily_backups

    config = Config.load()
    launch.check_token(config)
    startup.start_logging(config)
    with (
        restores_forbidden(config.database),
        startup.open_engine(config, config.database, on_by_default=False) as engine,
        daily_backups.running(config.database),
    ):
        gc.freeze()  # What is loaded by now lives for good, so the collector need not walk it again.
        launch.run(config, engine)


@click.command()
@click.argument("path", type=click.Path(path_type=Path))
@click.option("--db", type=click.Path(path_type=Path), help="The database to copy, if not ROLLKEEP_DB.")
def backup(path: Path, db: Path | None) -> None:
    """Write a consistent copy of the database to PATH. The bot may keep running."""
    source = db or Config.load().database
    copy_database(source, path)
    click.echo(f"Copied {source} to {path}.")


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--db", type=click.Path(path_type=Path), help="The database to replace, if not ROLLKEEP_DB.")
def restore(file: Path, db: Path | None) -> None:
    """Put the backup FILE in place of the database, which is kept. Stop the bot first.

    Automatic backups are in backups/ beside the database.
    """
    database = db or Config.load().database
    kept = restore_database(file, database)
    click.echo(f"Restored {database} from {file}, which is sound. You can start the bot.")
    if kept:
        click.echo(f"The database that it replaced is kept for {SAFETY_COPY_DAYS} days, as {kept}.")
