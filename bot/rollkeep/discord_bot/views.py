"""Posts and forms as discord.py's views and modals.

Clicks are routed by id, so each view is stopped, which keeps discord.py from storing it.
"""

import io
import re
from collections.abc import Iterable
from typing import Any, NamedTuple

import discord
from discord import ui

from rollkeep.discord_bot import markdown
from rollkeep.discord_bot.parts import Button, ButtonRow, Image, Menu, Part, Post, Row, TextWithButton
from rollkeep.discord_bot.rows import MENU_LABEL, MENU_SIZE
from rollkeep.engine.responses import Dialog
from rollkeep.model.parsing import MAX_FIELD
from rollkeep.model.replies import Field, FilesField
from rollkeep.model.values import MAX_FILES, File
from rollkeep_tables.tables.text import shorten

TITLE, HINT = 45, 100


class _Kept(NamedTuple):
    """A picture that a message has already. Discord gives no `Attachment` for it, so this stands in for one."""

    id: int | None
    filename: str

    def to_dict(self) -> dict[str, Any]:
        return self._asdict()


def to_send(post: Post) -> dict[str, Any]:
    """Arguments for any of discord.py's ways to send."""
    arguments: dict[str, Any]
    if post.is_v2:
        arguments = {"view": _layout_view(post.parts)}
    else:
        text = next((part for part in post.parts if isinstance(part, str)), "More to choose from:")
        arguments = {"content": text, "suppress_embeds": True}
        if rows := [part for part in post.parts if isinstance(part, Row)]:
            arguments["view"] = _classic_view(rows)
    if post.pings:
        users = [discord.Object(user) for user in post.pings[:100]]
        arguments["allowed_mentions"] = discord.AllowedMentions(everyone=False, roles=False, users=users)
    if post.files or post.is_v2:
        images = [part for part in post.parts if isinstance(part, Image) and not part.is_kept]
        files = [discord.File(io.BytesIO(each.file.data), _name(each), description=each.alt) for each in images]
        if files := files + [discord.File(io.BytesIO(file.data), file.name) for file in post.files]:
            arguments["files"] = files
    return arguments


def to_edit(post: Post) -> dict[str, Any]:
    """Arguments that replace all that a message had. A classic one becomes Components v2 by losing its content.

    An edit keeps only the files that it lists, so pictures that stay are named again.
    """
    sent = to_send(post)
    kept = [_Kept(part.attachment, part.file.name) for part in post.parts if isinstance(part, Image) and part.is_kept]
    return {
        "content": sent.get("content"),
        "embeds": [],
        "view": sent.get("view"),
        "attachments": [*kept, *sent.get("files", [])],
    } | ({"allowed_mentions": sent["allowed_mentions"]} if post.pings else {})


def read(message: discord.Message) -> Post:
    """One of the bot's messages as it stands, with its files by name only."""
    is_v2 = message.flags.components_v2
    parts: list[Part] = [message.content] if message.content else []
    parts += [_part(component, message) for component in message.components]
    files = [] if is_v2 else [File(attachment.filename, b"") for attachment in message.attachments]
    return Post(parts, message.flags.ephemeral, is_v2, files=files)


def _part(component: Any, message: discord.Message) -> Part:
    match component:
        case discord.TextDisplay():
            return component.content
        case discord.SectionComponent():
            section: Any = component
            return TextWithButton(section.children[0].content, _read_button(section.accessory))
        case discord.MediaGalleryComponent():
            (shown,) = component.items
            name, alt = shown.media.url.partition("?")[0].rpartition("/")[2], shown.description or "…"
            listed = next((each.id for each in message.attachments if each.filename == name), None)
            return Image(File(name, b""), alt, (markdown.escape(alt),), shown.media.attachment_id or listed)
    if not isinstance(menu := component.children[0], discord.SelectMenu):
        return ButtonRow(tuple(map(_read_button, component.children)))
    labels, first = tuple(option.label for option in menu.options), int(menu.options[0].value)
    return Menu(menu.custom_id, menu.placeholder or "", labels, first, (menu.min_values, menu.max_values))


def _read_button(button: discord.Button) -> Button:
    return Button(button.custom_id or "", button.label or "")


def modal(dialog: Dialog) -> ui.Modal:
    form = ui.Modal(title=shorten(dialog.title, TITLE), custom_id=dialog.control)
    for box in dialog.fields:
        is_menu = 0 < len(box.choices) <= MENU_SIZE and all(0 < len(choice) <= MENU_LABEL for choice in box.choices)
        hint = box.label if len(box.label) > TITLE else "" if is_menu else ", ".join(box.choices)
        hint = hint or ("If it varies, write what the card says, such as X." if box.varies and box.is_number else "")
        hint = (dialog.prompt if box is dialog.fields[0] else "") or hint
        component: ui.Item[Any] = _form_menu(box) if is_menu else _form_box(box)
        if isinstance(box, FilesField):
            component = ui.FileUpload(custom_id=box.name, required=True, min_values=1, max_values=MAX_FILES)
        form.add_item(
            ui.Label(text=shorten(box.label, TITLE), description=shorten(hint, HINT) or None, component=component)
        )
    form.stop()
    return form


def _form_box(box: Field) -> ui.TextInput[Any]:
    return ui.TextInput(
        custom_id=box.name,
        default=box.default or None,
        placeholder=shorten(box.sample, HINT),
        required=box.required,
        style=discord.TextStyle.paragraph if box.multiline else discord.TextStyle.short,
        max_length=MAX_FIELD if box.multiline else max([100, *map(len, box.choices)]),
    )


def _form_menu(box: Field) -> ui.Select[Any]:
    return ui.Select(
        custom_id=box.name,
        placeholder=shorten(box.sample, HINT),
        required=box.required,
        min_values=int(box.required),
        options=[discord.SelectOption(label=each, default=each == box.default) for each in dict.fromkeys(box.choices)],
    )


def _classic_view(rows: Iterable[Row]) -> ui.View:
    view = ui.View(timeout=None)
    for number, row in enumerate(rows):
        for item in _row_items(row):
            item.row = number
            view.add_item(item)
    view.stop()
    return view


def _layout_view(parts: Iterable[Part]) -> ui.LayoutView:
    view = ui.LayoutView(timeout=None)
    for part in parts:
        view.add_item(_layout_item(part))
    view.stop()
    return view


def _layout_item(part: Part) -> ui.Item[Any]:
    match part:
        case str():
            return ui.TextDisplay(part)
        case TextWithButton():
            return ui.Section(part.text, accessory=_button(part.button))
        case Image():
            return _gallery(_name(part), part.alt)
    return ui.ActionRow(*_row_items(part))


def _gallery(filename: str, alt: str | None) -> ui.MediaGallery[Any]:
    return ui.MediaGallery(discord.MediaGalleryItem(f"attachment://{filename}", description=alt))


def _row_items(row: Row) -> list[ui.Item[Any]]:
    return [_button(each) for each in row.buttons] if isinstance(row, ButtonRow) else [_menu(row)]


def _button(button: Button) -> ui.Button[Any]:
    style = discord.ButtonStyle.secondary if ":/" in button.custom_id else discord.ButtonStyle.primary
    return ui.Button(style=style, label=button.label, custom_id=button.custom_id)


def _menu(menu: Menu) -> ui.Select[Any]:
    options = [discord.SelectOption(label=label, value=str(n)) for n, label in enumerate(menu.labels, menu.first)]
    fewest, most = menu.picks
    return ui.Select(
        custom_id=menu.custom_id, placeholder=menu.hint, min_values=fewest, max_values=most, options=options
    )


def _name(image: Image) -> str:
    """A component can only refer to a file whose name Discord leaves as it is."""
    return re.sub(r"[^-\w.]", lambda found: f"{ord(found[0]):x}", image.file.name, flags=re.ASCII)
