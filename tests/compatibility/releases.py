"""The releases that have a folder here, oldest first, and the version that follows them."""

import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]
VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
CHANGELOG = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")


def numbers(version):
    return tuple(map(int, version.split(".")))


RELEASES = sorted(Path(__file__).parent.glob("[0-9]*.*.*"), key=lambda folder: numbers(folder.name))
