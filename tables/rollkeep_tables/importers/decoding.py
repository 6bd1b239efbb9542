"""Bytes to text, however the file was saved."""

import codecs
import re
from contextlib import suppress

from rollkeep_tables.errors import Refusal
from rollkeep_tables.importers.origin import Origin
from rollkeep_tables.tables.text import quote, visible

SAVE_AS = "Save it as .xlsx, .ods, .csv or plain text, or paste the table."
LANGUAGES = {
    "Western": "cp1252",
    "Western Mac": "mac-roman",
    "Polish": "cp1250",
    "Czech": "cp1250",
    "Hungarian": "cp1250",
    "Russian": "cp1251",
    "Ukrainian": "cp1251",
    "Greek": "cp1253",
    "Turkish": "cp1254",
    "Hebrew": "cp1255",
    "Arabic": "cp1256",
    "Japanese": "cp932",
    "Korean": "cp949",
    "Simplified Chinese": "gb18030",
    "Traditional Chinese": "big5",
}
"""What Excel saves a CSV file in. A short file is guessed better among these than among every encoding."""
_GUESSED = {"ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", *LANGUAGES.values()}
# Python also has codecs that are no file's encoding, such as punycode.
_FOR_FILES = re.compile(r"ascii|utf-(8|16|32)|cp\d|iso|koi8|mac|shift|euc|gb|big5")


class Encoded(bytes):
    """A file that is kept to be read again, with the encoding that it was first read in."""

    encoding: str

    @classmethod
    def of(cls, data: bytes, encoding: str) -> "Encoded":
        encoded = cls(data)
        encoded.encoding = encoding
        return encoded


def with_encoding(data: bytes) -> bytes:
    """One that is no text comes back as it is."""
    with suppress(Refusal):
        return Encoded.of(data, _named(_guessed(data, Origin(""))))
    return data


def decode(data: bytes, origin: Origin) -> str:
    """The text with plain line ends, no unseen characters, and no code fence around the whole of it."""
    known = data.encoding if isinstance(data, Encoded) else origin.encoding
    encoding = _named(known) if known else _guessed(data, origin)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Refusal(f"{origin.at(line)}: this is not {encoding} text. Give another encoding: or none.") from None
    if text.startswith("{\\rtf") or text.strip("\0").count("\0") > 1 + len(text) // 1000:
        raise Refusal(f"{origin} is not text or a spreadsheet that I can read. {SAVE_AS}")
    text = visible(re.sub("\r{1,2}\n|\r", "\n", text))
    text = text.replace("\xad\n", "").replace("\xad", "")
    return _unfenced(text)


def _named(name: str) -> str:
    with suppress(LookupError, ValueError):
        encoding = codecs.lookup(LANGUAGES.get(name.title(), name)).name
        if _FOR_FILES.match(encoding):
            return encoding
    raise Refusal(f"{quote(name)} is not an encoding. Give one such as utf-8 or windows-1251, or a language: Russian.")


def _guessed(data: bytes, origin: Origin) -> str:
    import chardet

    encoding = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_GUESSED)["encoding"]
    if encoding is None:
        advice = f"{SAVE_AS} If it is text with control codes in it, add encoding:utf-8"
        raise Refusal(f"{origin} is not text or a spreadsheet that I can read. {advice}")
    if not encoding.lower().startswith(("utf", "ascii")):
        advice = "If letters look wrong, save it as UTF-8, or import it with encoding: and its language."
        origin.note(f"{origin} was read as {encoding}. {advice}")
    return encoding


def _unfenced(text: str) -> str:
    first, _, rest = text.strip().partition("\n")
    fenced = re.fullmatch(r"```\w*", first) and rest.endswith("```") and rest.count("```") == 1
    return "\n" + rest.removesuffix("```") if fenced else text
