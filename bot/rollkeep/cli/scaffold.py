"""`rollkeep new`: a plugin, or an expansion with no code, to start from."""

import json
import re
from pathlib import Path
from string import Template

import click

from rollkeep_tables.errors import Refusal

_FILES = {
    "pyproject.toml": "pyproject.toml",
    "plugin.py": "$package/__init__.py",
    "finds.yaml": "$package/tables/finds.yaml",
    "test_rules.py": "tests/test_rules.py",
    "rules.txt": "tests/rules.txt",
}
_DATA_FILES = {"expansion.yaml": "expansion.yaml", "wares.csv": "wares.csv", "finds.csv": "tables/finds.csv"}


@click.command()
@click.argument("name")
@click.option("--data", is_flag=True, help="Write an expansion with no code instead: YAML, two sheets and a schema.")
def new(name: str, data: bool) -> None:
    """Write an installable plugin, with a small game, a table and tests, into the new folder NAME."""
    from rollkeep.data_expansions import SCHEMA, json_schema

    folder, name = Path(name), Path(name).name
    _check_name(name)
    if folder.exists():
        raise Refusal(f"{folder} already exists. Choose another name, or move it away.")
    words = {"name": name, "package": f"rollkeep_{name.replace('-', '_')}", "title": re.sub("[-_]", " ", name).title()}
    try:
        for template, target in (_DATA_FILES if data else _FILES).items():
            text = Path(__file__).with_name("template").joinpath(f"{template}.in").read_text(encoding="utf-8")
            path = folder / Template(target).substitute(words)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(Template(text).substitute(words), encoding="utf-8")
        if data:
            (folder / SCHEMA).write_text(json.dumps(json_schema(), indent=2) + "\n", encoding="utf-8")
    except OSError as error:
        raise Refusal(f"Cannot write {folder}: {error.strerror}.") from error
    if data:
        click.echo(f"Wrote {folder}. Change its expansion.yaml and sheets, and then:")
        click.echo(f"  rollkeep check {folder}\n  rollkeep play --expansion {folder}")
        click.echo("To play it in Discord, zip the folder and send it with /expansions add")
        return
    where = folder if folder.is_absolute() else f"./{folder}"
    click.echo(f"Wrote {folder}. Next, in the environment where Rollkeep is installed:")
    click.echo(f"  pip install -e '{where}[test]'\n  pytest {folder}\n  echo '/{name} search' | rollkeep play")
    click.echo(f"To play its game, run rollkeep play and type /start game:{name}")


def _check_name(name: str) -> None:
    from rollkeep.builtin import CORE
    from rollkeep.engine.loading import plugins

    if not re.fullmatch(r"[a-z]([a-z0-9_-]{0,30}[a-z0-9])?", name):
        raise Refusal(f"“{name}” cannot be a slash command. Use up to 32 lower-case letters, digits, - or _.")
    catalog = plugins.load(CORE, plugins.installed())
    roots = {root for expansion in (catalog.core, *catalog.expansions.values()) for root in expansion.roots}
    if name in {*roots, *catalog.expansions, "plain", "plugins", "storage", "tables"}:
        raise Refusal(f"Rollkeep or one of its games already uses the name {name}. Choose another.")
