"""What the running code offers to programs, and what it has lost of a release's offer.

At a release, with that release's code on the path, `python -m tests.compatibility.offered FOLDER` writes its
`offered.json` from the lines in the folder's `core-commands.txt`. It refuses to write over one.
"""

import dataclasses
import importlib
import inspect
import json
import re
import sys
from pathlib import Path

from click.testing import CliRunner

from rollkeep.cli import main
from tests.compatibility.saved_game import key_kinds, lost_keys
from tests.surface.generate import GIVEN, games, members

NEVER_POSTED = ("_board", "_channel_gone", "_post", "_remind")
"""The front ends run these themselves. Any other command that starts with _ may be on a posted button."""


def commands():
    return {
        path: {"access": command.access, "options": {item.name: option(item) for item in command.parameters}}
        for game in games()
        for path, command in game.commands.items()
        if path not in NEVER_POSTED
    }


def option(parameter):
    values = accepted(parameter.kind, parameter.choices, parameter.option)
    return values | {"required": parameter.required, "length": parameter.option.length}


def accepted(kind, choices, bounds):
    return {"kind": kind.__name__, "choices": list(choices), "low": bounds.low, "high": bounds.high}


def settings():
    def kind(setting):
        unset = str if setting.low is None and setting.high is None else int
        return unset if setting.default is None else type(setting.default)

    return {name: accepted(kind(one), one.choices, one) for game in games() for name, one in game.settings.items()}


def names():
    """Tables, and the command line's commands and flags."""
    found = [f"table {name}" for game in games() for name in game.tables]
    for name, command in main.commands.items():
        found += [f"rollkeep {name}", *(f"rollkeep {name} {flag}" for item in command.params for flag in item.opts)]
    return dict.fromkeys(sorted(found), True)


def required_arguments():
    return {name: [item.name for item in command.params if item.required] for name, command in main.commands.items()}


def api():
    """Each public name, with its parameters if it is called."""
    found = {}
    modules = map(importlib.import_module, ("rollkeep.api", "rollkeep.testing"))
    items = {f"{module.__name__}.{name}": getattr(module, name) for module in modules for name in module.__all__}
    for path, item in (items | {f"rollkeep.api.{kind.__name__}": kind for kind in GIVEN}).items():
        is_made = inspect.isclass(item) and item not in GIVEN and item.__name__ not in ("Context", "Transcript")
        has_signature = inspect.isfunction(item) or (is_made and inspect.isfunction(item.__init__))
        found[path] = parameters(item) if has_signature else None
        if not inspect.isclass(item):
            continue
        if is_made and dataclasses.is_dataclass(item):
            found |= {f"{path}.{field.name}": None for field in dataclasses.fields(item)}
        for declaration, _ in members(item):
            name = declaration.partition("(")[0].partition(":")[0]
            member = getattr(item, name, None)
            found[f"{path}.{name}"] = parameters(member) if inspect.isroutine(member) else None
    return found


def parameters(function):
    return [
        [name, item.kind.name.lower(), "required" if item.default is item.empty else repr(item.default)]
        for name, item in inspect.signature(function).parameters.items()
        if name != "self"
    ]


def json_keys(folder):
    """The keys that `rollkeep play --json` prints for each line of a release's `core-commands.txt`."""
    script = (folder / "core-commands.txt").read_text(encoding="utf-8").replace("FOLDER", str(folder))
    lines = [line for line in script.splitlines() if line.startswith(("/", "click", "submit", "I "))]
    printed = CliRunner().invoke(main, ["play", "--json"], input=script, catch_exceptions=False).stdout.splitlines()
    return {
        f"{number} {line.replace(str(folder), 'FOLDER')}": key_kinds(reply) if reply["ok"] else {}
        for number, (line, reply) in enumerate(zip(lines, map(json.loads, printed), strict=True), 1)
    }


def offered(folder):
    return {
        "commands": commands(),
        "settings": settings(),
        "names": names(),
        "arguments": required_arguments(),
        "api": api(),
        "json": json_keys(folder),
    }


def losses(then, now):
    """Each thing that a release offered and that is now gone or narrower: its name in a changelog, and its fault."""
    for path, old in then["commands"].items():
        yield from command_losses(f"/{path}", old, now["commands"].get(path))
    for line, old in then["json"].items():
        yield from ((key, f"is gone from line {line}") for key in lost_keys(old, now["json"][line]))
    checks = {
        "settings": value_losses,
        "names": lambda *_: (),
        "arguments": lambda old, new: [f"now requires {name}" for name in new if name not in old],
        "api": parameter_losses,
    }
    for part, check in checks.items():
        for name, old in then[part].items():
            if not name.startswith("step "):  # These are stored data, which an upgrade may rename.
                faults = check(old, now[part][name]) if name in now[part] else ["is gone"]
                yield from ((f"rollkeep {name}" if part == "arguments" else name, fault) for fault in faults)


def announced(changelog, version):
    """The names that this version's "Breaking changes" give with an upgrade step, as "- `name`: why. Upgrade: how"."""
    release = changelog.partition(f"\n## {version}\n")[2]
    release = f"\n{release}".partition("\n## ")[0]
    section = release.partition("### Breaking changes")[2].partition("\n#")[0]
    entries = (" ".join(entry.split()) for entry in section.split("\n- ")[1:])
    heads = (re.match(r"(`[^`]+`(?:, `[^`]+`)*): .+ Upgrade: \S", entry) for entry in entries)
    return {name for head in heads if head for name in re.findall(r"`([^`]+)`", head[1])}


def unannounced(lost, changelog, version):
    names = announced(changelog, version)
    return [(name, fault) for name, fault in lost if name not in names]


def command_losses(path, old, new):
    if new is None:
        yield path, "is gone"
        return
    if new["access"] not in (old["access"], "member") and (old["access"], new["access"]) != ("seated_gm", "gm"):
        yield path, f"is now for {new['access']}"
    if list(old["options"])[:1] not in ([], list(new["options"])[:1]):
        yield path, "has another first option, whose name a typed line may leave out"
    for name, was in old["options"].items():
        faults = value_losses(was, new["options"][name]) if name in new["options"] else ["is gone"]
        yield from ((f"{path} {name}:", fault) for fault in faults)
    for name, now in new["options"].items():
        if now["required"] and not old["options"].get(name, {}).get("required"):
            yield f"{path} {name}:", "became required"


def value_losses(old, new):
    if new["kind"] != old["kind"] and not (new["kind"] == "str" and old["kind"] in ("int", "bool", "Hero")):
        yield f"became {new['kind']}"
    if new["choices"] and not (old["choices"] and set(old["choices"]) <= set(new["choices"])):
        yield "has fewer choices"
    for bound, widest in (("low", min), ("high", max), ("length", max)):
        was, now = old.get(bound), new.get(bound)
        if now is not None and (was is None or widest(was, now) != now):
            yield f"has a tighter {bound}"


def parameter_losses(old, new):
    if old is None or new is None:
        yield from ["can no longer be called"] * (old is not None)
        return
    current = {name: (place, kind, default) for place, (name, kind, default) in enumerate(new)}
    for place, (name, kind, default) in enumerate(old):
        if kind.startswith("var_"):
            yield from [f"lost *{name}"] * (kind not in [other for _, other, _ in new])
        elif name not in current:
            yield f"lost {name}"
        elif kind != "keyword_only" and current[name][:2] not in ((place, kind), (place, "positional_or_keyword")):
            yield f"moved {name}"
        elif default not in ("required", current[name][2]):
            yield f"changed the default of {name}"
    for name, kind, default in new:
        if default == "required" and not kind.startswith("var_") and name not in [known for known, _, _ in old]:
            yield f"now requires {name}"


if __name__ == "__main__":
    release = Path(sys.argv[1]).resolve()
    parts = [
        f'"{part}": {{\n' + ",\n".join(f"{json.dumps(k)}: {json.dumps(v)}" for k, v in entries.items()) + "\n}"
        for part, entries in offered(release).items()
    ]
    with (release / "offered.json").open("x", encoding="utf-8") as file:
        file.write("{\n" + ",\n".join(parts) + "\n}\n")
