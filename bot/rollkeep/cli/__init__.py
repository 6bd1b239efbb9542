"""The `rollkeep` command. Each subcommand imports what it needs, so that the bot never loads the terminal's parts."""

import io
import sys
from typing import Any

import click

from rollkeep.cli import checking, doctor, hosting, playing, scaffold
from rollkeep_storage.errors import StorageError, cause_of
from rollkeep_tables.errors import Refusal


class _Group(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        """A mistake ends in one line and a non-zero exit."""
        try:
            return super().invoke(ctx)
        except (Refusal, StorageError) as error:
            raise click.ClickException(str(error)) from error
        except OSError as error:
            if error.filename is None:
                raise
            raise click.ClickException(f"Cannot use {error.filename}: {cause_of(error)}.") from error


@click.group(
    cls=_Group,
    commands=[
        hosting.run,
        playing.play,
        playing.verify,
        hosting.backup,
        hosting.restore,
        doctor.doctor,
        checking.check,
        checking.schema,
        scaffold.new,
    ],
)
@click.version_option(package_name="rollkeep")
def main() -> None:
    """A Discord bot for board games played by post."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # Windows gives a pipe an encoding that has no emoji.
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="backslashreplace")
