"""Commands for whoever hosts the bot."""

import asyncio
import os
import sys
import threading
from pathlib import Path

import click

from rollkeep.config import Config
from rollkeep_storage.backup import copy_database


@click.command()
def run() -> None:
    """Run the Discord bot. Reads DISCORD_TOKEN and ROLLKEEP_DB from the environment or .env."""
    from rollkeep import startup
    from rollkeep.discord_bot import launch

    config = Config.load()
    launch.check_token(config)
    startup.start_logging(config)
    with startup.open_engine(config, config.database, on_by_default=False) as engine:
        asyncio.run(launch.serve(config, engine))
    _leave_hung_threads()


@click.command()
@click.argument("path", type=click.Path(path_type=Path))
@click.option("--db", type=click.Path(path_type=Path), help="The database to copy, if not ROLLKEEP_DB.")
def backup(path: Path, db: Path | None) -> None:
    """Write a consistent copy of the database to PATH. The bot may keep running."""
    source = db or Config.load().database
    copy_database(source, path)
    click.echo(f"Copied {source} to {path}.")


def _leave_hung_threads() -> None:
    """Python would wait for a plugin that is still blocked. All is saved by now, so there is no need to."""
    for thread in threading.enumerate():
        if thread is not threading.current_thread() and not thread.daemon:
            thread.join(1)
            if thread.is_alive():
                sys.stderr.flush()
                os._exit(0)
