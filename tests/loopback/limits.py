"""What Discord refuses in a message or a set of slash commands."""

import re

SUBCOMMAND, GROUP = 1, 2
BUTTON, MENU = 2, 3


class ApiError(Exception):
    def __init__(self, status, code, message):
        super().__init__(message)
        self.status, self.code = status, code


def need(holds, otherwise, *, status=400, code=50035):
    if not holds:
        raise ApiError(status, code, otherwise)


def sized(value, low, high, what):
    need(low <= len(value) <= high, f"{what} has length {len(value)}, outside {low} to {high}")


def check_message(content, rows, files):
    need(content.strip() or rows or files, "the message is empty", code=50006)
    sized(content, 0, 2_000, "content")
    sized(files, 0, 10, "files")
    need(all(len(data) <= 10 << 20 for data in files.values()), "a file is too large", status=413, code=40005)
    sized(rows, 0, 5, "rows")
    for row in rows:
        has_menu = any(control["type"] == MENU for control in row["components"])
        sized(row["components"], 1, 1 if has_menu else 5, "a row")
    controls = [control for row in rows for control in row["components"]]
    _distinct(controls, "custom_id")
    for control in controls:
        _check_control(control)


def check_commands(commands):
    sized(commands, 0, 100, "commands")
    _distinct(commands, "name")
    for command in commands:
        need(_checked_size(command, depth=0) <= 8_000, f"/{command['name']} is over 8,000 characters")


def _check_control(control):
    sized(control["custom_id"], 1, 100, "custom_id")
    if control["type"] == BUTTON:
        sized(control["label"], 1, 80, "a button's label")
        return
    sized(control.get("placeholder", ""), 0, 150, "a menu's placeholder")
    sized(control["options"], 1, 25, "a menu")
    _distinct(control["options"], "value")
    for option in control["options"]:
        sized(option["label"], 1, 100, "an option's label")
        sized(option["value"], 1, 100, "an option's value")


def _checked_size(node, depth):
    """Check a command or option, and count the characters that it adds to its tree."""
    name, options, choices = node["name"], node.get("options") or [], node.get("choices") or []
    need(re.fullmatch(r"[-\w]{1,32}", name) and name == name.lower(), f"{name!r} is not a valid name")
    sized(node["description"], 1, 100, f"the description of {name}")
    sized(options, 0, 25, f"the options of {name}")
    sized(choices, 0, 25, f"the choices of {name}")
    _distinct(options, "name")
    required = [bool(option.get("required")) for option in options]
    need(required == sorted(required, reverse=True), f"{name} has a required option after an optional one")
    need(not (choices and node.get("autocomplete")), f"{name} has both choices and autocomplete")
    need(_nests_well(node, {option["type"] for option in options}, depth), f"{name} is nested wrongly")
    texts = [str(choice[key]) for choice in choices for key in ("name", "value")]
    for text in texts:
        sized(text, 1, 100, f"a choice of {name}")
    below = sum(_checked_size(option, depth + 1) for option in options)
    return len(name) + len(node["description"]) + sum(map(len, texts)) + below


def _nests_well(node, kinds, depth):
    if depth and node["type"] == GROUP:
        return kinds == {SUBCOMMAND}
    return kinds.isdisjoint({SUBCOMMAND, GROUP}) or (not depth and kinds <= {SUBCOMMAND, GROUP})


def _distinct(items, key):
    need(len({item[key] for item in items}) == len(items), f"a {key} is repeated")
