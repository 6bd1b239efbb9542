"""Commands for whoever writes tables and plugins."""

import json
from pathlib import Path

import click


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path))
def check(paths: tuple[Path, ...]) -> None:
    """Check table files, expansions (a folder, zip or YAML file) and plugins. A plugin's code is run to load it."""
    from rollkeep.cli.check_paths import check_paths
    from rollkeep.config import Config

    verdicts = check_paths(paths, Config.load().expansions)
    for verdict in verdicts:
        word = click.style("ok", fg="green") if verdict.ok else click.style("FAILED", fg="red")
        click.echo(f"{word} {click.format_filename(verdict.path)}")
        for line in verdict.lines:
            click.echo(f"  {line}")
    if failed := sum(not verdict.ok for verdict in verdicts):
        raise click.ClickException(f"{failed} of {len(verdicts)} failed.")


@click.command()
def schema() -> None:
    """Print the JSON Schema of YAML tables, for an editor."""
    from rollkeep_tables.tables import json_schema

    click.echo(json.dumps(json_schema(), indent=2))
