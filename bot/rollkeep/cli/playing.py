"""Commands for players."""

import sys
import tempfile
from pathlib import Path

import click

from rollkeep.config import Config


@click.command()
@click.option("--db", type=click.Path(path_type=Path), help="Keep the game in this file. Without it, nothing is kept.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each command or click.")
@click.option("--expansion", type=click.Path(path_type=Path), help="Also load this folder, zip or YAML file.")
def play(db: Path | None, as_json: bool, expansion: Path | None) -> None:
    """Play in the terminal or from standard input, with every installed expansion on. No token is needed."""
    from rollkeep import startup
    from rollkeep.data_expansions import build, read_path
    from rollkeep.terminal import play as terminal
    from rollkeep.terminal.session import USAGE, TerminalSession

    config = Config.load()
    startup.start_logging(config)
    with (
        tempfile.TemporaryDirectory(prefix="rollkeep-") as scratch,
        startup.open_engine(config, db or Path(scratch, "play.db"), on_by_default=True, durable=bool(db)) as engine,
    ):
        if expansion:
            engine.env.catalog.add(build(*read_path(expansion)))
        session = TerminalSession(engine)
        if as_json or not sys.stdin.isatty():
            terminal.play(session, terminal.piped_lines(), as_json=as_json, echo=not as_json)
            return
        from rollkeep.terminal.prompt import typed_lines

        kept = f"The game is kept in {db}." if db else "This is a practice table: add --db FILE to keep a game."
        click.echo(f"Rollkeep. {kept}\n{USAGE}\nBegin with /start. Tab completes, and Ctrl-D leaves.")
        terminal.play(session, typed_lines(session), as_json=False, echo=False)


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--head", metavar="HASH", help="A head that was posted in the channel, which the log must pass through.")
def verify(file: Path, head: str | None) -> None:
    """Check an exported log's dice and hash chain. Exits with 0 only if nothing was altered."""
    from rollkeep.records import verify as records

    verdict = records.verify(records.read_export(file), head)
    for fault in verdict.faults:
        click.echo(fault)
    click.echo(f"Events: {verdict.events}. Dice recomputed: {verdict.checked}.")
    if verdict.fingerprint:
        click.echo(f"Dice commitment, to compare with the one under the first roll: {verdict.fingerprint}")
    if verdict.entered or verdict.unrevealed:
        click.echo(
            f"Dice unchecked: {verdict.entered} entered by hand, {verdict.unrevealed} with no key disclosed yet."
        )
    if verdict.erased:
        click.echo(f"Events whose words were erased at their player's request: {verdict.erased}.")
    click.echo("The log was altered." if verdict.faults else "No event was altered. (Seats' names are not checked.)")
    sys.exit(bool(verdict.faults))
