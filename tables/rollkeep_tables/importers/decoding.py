"""Bytes to text, however the file was saved."""

import codecs
import re

from rollkeep_tables.errors import Refusal
from rollkeep_tables.importers.origin import Origin
from rollkeep_tables.tables.text import visible

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_NOT_TEXT = (b"%PDF-", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"\x1f\x8b")
SAVE_AS = "Save it as .xlsx, .csv or plain text, or paste the table."


def decode(data: bytes, origin: Origin) -> str:
    """The text with plain line ends, no unseen characters, and no code fence around the whole of it."""
    encoding = _encoding(data, origin)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Refusal(f"{origin.at(line)}: the text is damaged or in an unknown encoding. Save it as UTF-8.") from None
    if data.startswith(_NOT_TEXT) or text.strip("\0").count("\0") > 1 + len(text) // 1000:
        raise Refusal(f"{origin} is not text or an .xlsx workbook. {SAVE_AS}")
    text = visible(re.sub("\r{1,2}\n|\r", "\n", text))
    text = text.replace("\xad\n", "").replace("\xad", "")
    return _unfenced(text)


def _unfenced(text: str) -> str:
    first, _, rest = text.strip().partition("\n")
    fenced = re.fullmatch(r"```\w*", first) and rest.endswith("```") and rest.count("```") == 1
    return "\n" + rest.removesuffix("```") if fenced else text


def _encoding(data: bytes, origin: Origin) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if data.startswith(_NOT_TEXT):
        return "latin-1"
    even, odd = data[0:2000:2].count(0), data[1:2000:2].count(0)
    if max(even, odd) > min(len(data), 2000) // 8 and min(even, odd) * 8 < max(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    try:
        data.decode()
    except UnicodeDecodeError:
        return _old_encoding(data, origin)
    return "utf-8"


def _old_encoding(data: bytes, origin: Origin) -> str:
    if b"\0" in data:
        return "latin-1"
    if re.search(rb"\xe2\x80[\x90-\xa6]|\xc3[\xa0-\xbf]", data):
        return "utf-8"  # Partly UTF-8, so any other reading would garble that part.
    # Excel for Mac has its en dash where Windows has Ð, and its accented letters where Windows has none.
    mac = re.search(rb"\d\xd0\d|[\x81\x8d\x8f\x90\x9d]|[a-z]\x8e", data)
    name = "Mac Roman" if mac else "Windows-1252"
    origin.note(f"The file is not UTF-8, so it was read as {name}. If letters look wrong, save it as UTF-8.")
    return "mac-roman" if mac else "cp1252"
