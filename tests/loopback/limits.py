"""What Discord refuses in a message, a form, suggestions or a set of slash commands."""

import re

SUBCOMMAND, GROUP = 1, 2
ROW, BUTTON, MENU, TEXT_BOX, SECTION, TEXT, GALLERY, LABEL, FILES = 1, 2, 3, 4, 9, 10, 12, 18, 19
CHANNEL_OPTION = 7
PRIVATE, V2 = 1 << 6, 1 << 15


class ApiError(Exception):
    def __init__(self, status, code, message):
        super().__init__(message)
        self.status, self.code = status, code


def need(holds, otherwise, *, status=400, code=50035):
    if not holds:
        raise ApiError(status, code, otherwise)


def sized(value, low, high, what):
    need(low <= len(value) <= high, f"{what} has length {len(value)}, outside {low} to {high}")


def walk(components):
    """Each component, however deep."""
    for each in components:
        yield each
        yield from walk([*each.get("components", ()), *(each[k] for k in ("accessory", "component") if k in each)])


def check_message(content, components, flags, files):
    need(content.strip() or components or files, "the message is empty", code=50006)
    sized(files, 0, 10, "files")
    need(all(len(data) <= 10 << 20 for data in files.values()), "a file is too large", status=413, code=40005)
    everything = list(walk(components))
    if flags & V2:
        need(not content, "a Components v2 message has content")
        sized(everything, 1, 40, "components")
        sized("".join(each["content"] for each in everything if each["type"] == TEXT), 0, 4_000, "all the text")
        shown = {item["media"]["url"] for each in everything for item in each.get("items", ())}
        need(shown == {f"attachment://{name}" for name in files}, "the files are not those that are shown")
    else:
        sized(content, 0, 2_000, "content")
        sized(components, 0, 5, "rows")
        need(all(each["type"] == ROW for each in components), "a classic message has more than rows")
    _check_components(everything)


def check_form(form):
    sized(form["custom_id"], 1, 100, "a form's custom_id")
    sized(form["title"], 1, 45, "a form's title")
    sized(form["components"], 1, 5, "a form")
    need(all(each["type"] == LABEL for each in form["components"]), "a form has more than labels")
    _check_components(list(walk(form["components"])))


def check_suggestions(choices):
    sized(choices, 0, 25, "suggestions")
    for text in (str(choice[key]) for choice in choices for key in ("name", "value")):
        sized(text, 1, 100, "a suggestion")


def check_commands(commands):
    sized(commands, 0, 100, "commands")
    _distinct(commands, "name")
    for command in commands:
        need(_checked_size(command, depth=0) <= 8_000, f"/{command['name']} is over 8,000 characters")


_SIZES = {
    ROW: {"components": (1, 5)},
    BUTTON: {"custom_id": (1, 100), "label": (1, 80)},
    MENU: {"custom_id": (1, 100), "placeholder": (0, 150), "options": (1, 25)},
    TEXT_BOX: {"custom_id": (1, 100), "placeholder": (0, 100), "value": (0, 4_000)},
    SECTION: {"components": (1, 3)},
    TEXT: {"content": (1, 4_000)},
    GALLERY: {"items": (1, 10)},
    FILES: {"custom_id": (1, 100)},
    LABEL: {"label": (1, 45), "description": (0, 100)},
}


def _check_components(components):
    _distinct([each for each in components if "custom_id" in each], "custom_id")
    for each in components:
        for key, (low, high) in _SIZES[each["type"]].items():
            sized(each.get(key) or "", low, high, f"the {key} of component type {each['type']}")
        if any(child["type"] == MENU for child in each.get("components", ())):
            sized(each["components"], 1, 1, "a row with a menu")
        for item in each.get("items", ()):
            sized(item.get("description") or "", 0, 1_024, "alt text")
        _distinct(options := each.get("options", ()), "value")
        most = 10 if each["type"] == FILES else len(options)
        need(each.get("max_values", 0) <= most, "a menu takes more options than it has, or a box over ten files")
        for option in options:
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
