"""Deck lists as sites and apps export them, with bare counts, headings, comments and sideboards."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, takewhile

from rollkeep_tables.card_lists import MAX_NAME, copies_in, expand, read_cards, split_entries
from rollkeep_tables.errors import Refusal
from rollkeep_tables.importers.origin import MAX_LINES
from rollkeep_tables.tables.limits import check_count
from rollkeep_tables.tables.text import quote

_COMMENT = re.compile(r"(//|#+(?![0-9])|[-=*_]{2,}|;)\s*")
_BULLET = re.compile(r"^[-*•]\s+")
_LINK = re.compile(r"\[([^\[\]]+)\]\(https?://[^\s()]+\)(?: _\([^()]*\)_)?")
_FIRST = re.compile(r"(?P<copies>[0-9]{1,4})(?:\s*(?P<times>[x×*]))?\s+(?!of )(?P<name>\S.*)", re.IGNORECASE)
_LAST = re.compile(r"(?P<name>.*?[^\s:=,])(?:(?P<mark>\s*[:=,]\s*|\s+[-–]\s+)|\s+)(?P<copies>[0-9]{1,3})")
_TIMES = re.compile(r"^(?:[x×]([0-9]{1,3}) |([0-9]{1,3})[x×](?=[A-Z][a-z]))")
_REMARK = re.compile(r" #[ !].*")
_SECTION = re.compile(r".*:|\[[^\[\]]+\]|(main ?)?deck|main(board)?|commander|companion|about|total( cards)?\W+[0-9]+")
_TITLED_COUNT = re.compile(r".+?(?::\s*|\s+[-–]\s+|\s*[(\[])([0-9]+)(?: cards?)?[)\]]?:?")
ASIDE = re.compile(r"\W*((side|maybe) ?(board|deck)|side|considering)\b[\W0-9]*(cards?\W*)?")
_PRINTING = re.compile(
    r"(\s+[(\[][A-Z0-9]{3,5}[)\]]\s+[\w★-]*[0-9][\w★]*|\s+\(\w{3,5}\) [\w★-]+ (\*[A-Z]+\* )?\[.*"
    r"|\s+\(\w+ #[0-9]+\)|\|[A-Z0-9]{2,5}(\|[0-9]+)?|\s+\*[A-Z]+\*|\s+[●•○★☆]+)+$"
)
_NUMBERED = re.compile(r"\s+\([0-9]+\)$")
_AS_COPIES, _AS_NAMES = "the numbers are copies", "the numbers are part of the names"
_SURE = 5
"""With so many counted lines, nobody means their numbers as part of the names."""


@dataclass
class Reading:
    """The cards that a file may mean, and `how` that reading differs from the others."""

    cards: list[str]
    how: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Entry:
    text: str
    block: int
    """How many blank lines are above it."""
    is_comment: bool = False
    is_aside: bool = False


def read_deck_list(text: str) -> list[Reading]:
    """Each way to read it that gives other cards, the likeliest first."""
    entries = list(_entries(text))
    if len(entries) == 1 and len(parts := split_entries(text.strip())) > 1:  # All on one line.
        has_bare_counts = any((first := _FIRST.fullmatch(part.strip())) and not first["times"] for part in parts)
        entries = list(_entries("\n".join(parts))) if has_bare_counts else []
    if len(entries) < 2 and not any(_FIRST.fullmatch(each.text) for each in entries):
        return [Reading(read_cards(text))]
    lines, headings = _without_headings(entries)
    notes = [f"These lines are not cards: {_quoted(headings)}."] if headings else []
    ways = [(aside, *way) for way in _ways(lines, has_headings=bool(headings)) for aside in _asides(lines)]
    readings: list[Reading] = []
    faults: list[Refusal] = []
    for (with_aside, sideboard), counted, how in ways:
        try:
            pairs = (pair for line, pair in zip(lines, counted, strict=True) if with_aside or not line.is_aside)
            cards = expand(filter(None, pairs))
        except Refusal as fault:
            faults.append(fault)
            continue
        if all(cards != other.cards for other in readings):
            readings.append(Reading(cards, list(filter(None, (how, sideboard))), notes))
    if not readings:
        raise faults[0]
    if faults and _AS_NAMES in readings[0].how:
        readings[0].notes = [*notes, "The numbers are kept in the names, since as copies they make no deck."]
    return readings


def _entries(text: str) -> Iterator[_Entry]:
    lines = [line.strip() for line in text.strip().split("\n")]
    check_count(len(lines), MAX_LINES, "lines", "The list")
    bare = [_COMMENT.sub("", line, 1) if _COMMENT.match(line) else line for line in lines]
    # One well-known game writes all its cards as comments, above a code.
    commented = sum(line != words and bool(_FIRST.fullmatch(words)) for line, words in zip(lines, bare, strict=True))
    is_inverted = commented > 2 * sum(bool(line) and not _COMMENT.match(line) for line in lines)
    block, is_aside, is_about = 0, False, False
    for line, words in zip(lines, bare, strict=True):
        block += not line
        is_about = line.casefold() == "[metadata]" or (is_about and "=" in line)
        if ASIDE.fullmatch(words[:MAX_NAME].casefold()):
            is_aside = True
            yield _Entry(line, block, is_comment=True)
        elif is_inverted and words:
            is_card = line != words and bool(_FIRST.fullmatch(words))
            yield _Entry(re.sub(r"(?<=x )\([0-9]+\) ", "", words) if is_card else line, block, not is_card, is_aside)
        elif words:
            is_aside = is_aside and not re.fullmatch(r"\W*(main ?)?(deck|board)?\W*", words[:MAX_NAME].casefold())
            card = _BULLET.sub("", _LINK.sub(r"\1", line.removeprefix("SB:").strip()))
            card = _TIMES.sub(r"\1\2x ", card)
            card = _REMARK.sub("", card) if _FIRST.fullmatch(card) else card
            yield _Entry(card, block, line != words or is_about, is_aside or line.startswith("SB:"))


def _without_headings(entries: Sequence[_Entry]) -> tuple[list[_Entry], list[str]]:
    """Only in a list that gives counts can a line such as "Deck" or "Beasts (3)" be told from a card."""
    counted = sum(bool(_FIRST.fullmatch(each.text)) for each in entries if not each.is_comment)
    uncounted = {at: e.text for at, e in enumerate(entries) if not (e.is_comment or _FIRST.fullmatch(e.text))}
    titled = {at: found for at, text in uncounted.items() if (found := _TITLED_COUNT.fullmatch(text[:MAX_NAME]))}
    sections = {at for at, text in uncounted.items() if counted and _SECTION.fullmatch(text[:MAX_NAME].casefold())}
    sections |= {at for at in titled if ":" in uncounted[at] and _counts_under(entries, at)}
    # "Trap (2)" may be two cards, so all such lines must add up what is under them.
    sums = {at: (int(found[1]), _counts_under(entries, at)) for at, found in titled.items() if at not in sections}
    if counted > 1 and all(number in (sum(counts), len(counts)) for number, counts in sums.values()):
        sections |= sums.keys()
    lines, headings = [], []
    for at, entry in enumerate(entries):
        if entry.is_comment or at in sections or entry.text.endswith(":"):
            headings.append(entry.text)
        else:
            lines.append(entry)
    blocks = [list(block) for _, block in groupby(lines, key=lambda line: line.block)]
    sizes = [sum(_count(line.text) for line in block) for block in blocks]
    # Some mark a sideboard by a gap alone. Others set a commander apart so, as the last of 100 cards.
    if not headings and len(sizes) == 2 and sizes[0] >= 40 and 0 < sizes[1] <= 15 and sizes not in ([99, 1], [98, 2]):
        lines = [*blocks[0], *(replace(line, is_aside=True) for line in blocks[1])]
    return lines, headings


def _counts_under(entries: Sequence[_Entry], at: int) -> list[int]:
    """Those of the counted lines that follow this one, up to a gap."""
    below = (entries[later] for later in range(at + 1, len(entries)))
    return list(takewhile(bool, (_count(each.text) * (each.block == entries[at + 1].block) for each in below)))


def _count(text: str) -> int:
    return int(first["copies"]) if (first := _FIRST.fullmatch(text)) else 0


def _asides(lines: Sequence[_Entry]) -> list[tuple[bool, str]]:
    if any(line.is_aside for line in lines):
        return [(False, "without the sideboard"), (True, "with the sideboard")]
    return [(True, "")]


def _ways(lines: Sequence[_Entry], *, has_headings: bool) -> Iterator[tuple[list[tuple[str, int] | None], str]]:
    """For each way, every line's name and copies, or None where it is no card."""
    texts = [line.text for line in lines]
    literal: list[tuple[str, int] | None] = list(map(copies_in, texts))
    firsts = [_FIRST.fullmatch(text) if len(text) <= 2 * MAX_NAME else None for text in texts]
    bare = [first for first in firsts if first and not first["times"]]
    marked = sum(bool(first) for first in firsts) - len(bare)
    if marked > len(bare):  # Then a line such as "45 cards" is likelier a remark.
        firsts, bare = [first if first and first["times"] else None for first in firsts], []
    lasts = [_LAST.fullmatch(text) if len(text) <= 2 * MAX_NAME else None for text in texts]
    spaced = [last["name"] for last in lasts if last and not last["mark"]]
    if len(set(spaced)) < len(texts):  # "Awl 4" may be copies only if all lines are so, and unlike "Room 1", "Room 2".
        lasts = [last if last and last["mark"] else None for last in lasts]
    if not any(firsts) and 2 * sum(map(bool, lasts)) > len(texts):
        pairs = [(last["name"], int(last["copies"])) if last else own for last, own in zip(lasts, literal, strict=True)]
        yield pairs, _AS_COPIES
        yield literal, _AS_NAMES
        return
    names = _plain_names([first["name"] if first else "" for first in firsts])
    counted = [(name, int(first["copies"])) if first else None for name, first in zip(names, firsts, strict=True)]
    loose = dict.fromkeys(t for t, first in zip(texts, firsts, strict=True) if not first and copies_in(t)[0] == t)
    numbers = [int(first["copies"]) for first in bare]
    is_sure = len(set(numbers)) < len(numbers) >= _SURE and 4 * len(set(names)) > 3 * len(names) > 6 * len(loose)
    how = _AS_COPIES if bare and not is_sure else ""
    is_export = 2 * len(loose) < len(texts) and (has_headings or len(texts) - len(loose) >= _SURE)
    for keep in (False, True) if loose and is_export else (True,):
        kept = [
            pair or (own if keep or text not in loose else None)
            for pair, own, text in zip(counted, literal, texts, strict=True)
        ]
        told = f"{'with' if keep else 'without'} {_quoted(loose)}" if loose and is_export else ""
        yield kept, ", ".join(filter(None, (how, told)))
    if how:
        named = zip(texts, firsts, literal, strict=True)
        yield [(text, 1) if first and not first["times"] else own for text, first, own in named], _AS_NAMES


def _plain_names(names: Sequence[str]) -> list[str]:
    """Without the marks of a printing. A number in brackets stays where it alone tells two cards apart."""
    names = [_PRINTING.sub("", name) for name in names]
    shorter = [_NUMBERED.sub("", name) for name in names]
    return shorter if len(set(shorter)) == len(set(names)) else names


def _quoted(lines: Iterable[str]) -> str:
    first, *others = map(quote, dict.fromkeys(lines))
    return ", ".join([first, *others[:4]]) + (f" and {len(others) - 4:,} more" if others[4:] else "")
