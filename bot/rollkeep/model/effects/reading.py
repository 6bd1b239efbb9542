"""Reading a card's words a sentence at a time. A sentence that another may qualify is left to the players with it."""

import re
from dataclasses import replace
from functools import lru_cache
from itertools import groupby

from rollkeep.model.effects.clauses import BY_HAND, END_OF_TURN, MOST_OPTIONS, Clause, Clauses, Reading, Sentence, walk
from rollkeep.model.effects.joiners import SEQUEL, THEY, THOSE, can_wait, is_spying
from rollkeep.model.effects.references import linked
from rollkeep.model.effects.sentences import BULLET, DIVIDER, OR, sentences
from rollkeep.model.effects.sequels import followed, replacing, revises
from rollkeep.model.effects.verbs import one_of
from rollkeep.model.effects.vocabulary import Vocabulary, Word, firsts, words_of

MAX_LENGTH, MAX_SENTENCES, MAX_WORDS, MAX_DEPTH = 1_000, 20, 40, 6

_ONCE = re.compile(r"\bnext\b|end of this")
_DIFFERENT = re.compile(r"\(?(?:the|your) choices must be different\W*", re.IGNORECASE)
_HEADING_END = re.compile(r"(?: \((?:attack|defen[cs]e|melee|ranged|spell)\))?(?::|\s[-–—]\s)", re.IGNORECASE)
_ROUNDLY = re.compile(r"^\s*(at the \w+ of) the round:", re.IGNORECASE)
"""With no heading before it, that may mean this round only."""
_QUALIFIES_ALL = re.compile(
    r"\b(?:instead|unless|only|same|rather|except|double[ds]?|triple[ds]?|halved?|twice|not to|otherwise|ignores?"
    r"|at most|maximum|minimum|up to a|or else|this (?:effect|ability|reward))\b|^or\b",
    re.IGNORECASE,
)
_QUALIFIES_LAST = re.compile(
    r"\b(?:if (?:you|they|he|she) (?:do|does|did|don't|didn't|cannot|can't|can)\b(?!\s+not\s+\w+\s+\w)"
    r"|this(?! card| turn| from| is in| onto| for)"
    r"|that|these|those|it|its|them|they|he|she|bonus|penalty|additional|extra|more|less|fewer|immune|unaffected)\b",
    re.IGNORECASE,
)
_OTHER_AMOUNT = re.compile(r"[^.]*\d[^\d.]*instead(?! of)", re.IGNORECASE)
_DENIAL = re.compile(r"\b(?:cannot|not|no|never)\b|n['’]t\b", re.IGNORECASE)
_GOVERNS = re.compile(
    r":|\b(?:if|when|whenever|while|once|each time|may|choose|pick|only|unless|test|roll|following|pay|spend|requires?"
    r"|at the (?:start|beginning|end)|after|before|during|next)\b|\bor\W*$|,\s*$|→|[-=]>",
    re.IGNORECASE,
)


def read_effect(words: str, vocabulary: Vocabulary) -> Reading:
    """How a game with this vocabulary reads these words. It never refuses: past a limit, they are done by hand."""
    is_long = len(words) > MAX_LENGTH
    return Reading((Sentence(words.strip()),)) if is_long else _read(words, vocabulary)


@lru_cache(maxsize=2_048)
def _read(words: str, vocabulary: Vocabulary) -> Reading:
    blocks = DIVIDER.split(words)
    if sum(len(sentences(block)) for block in blocks) > MAX_SENTENCES:
        return Reading((Sentence(words.strip()),))
    read = [each for block in blocks for each in _block(block, vocabulary)]
    if any(not each.clauses and _OTHER_AMOUNT.match(each.text) for each in read[1:]):
        return Reading((Sentence(words.strip()),))
    read = [_at_its_trigger(replace(s, text=s.text.strip().rstrip("; ")), vocabulary) for s in read]
    return Reading(tuple(Sentence(s.text) if _may_be_once(s, read[:n], vocabulary) else s for n, s in enumerate(read)))


def _may_be_once(sentence: Sentence, before: list[Sentence], vocabulary: Vocabulary) -> bool:
    """After an order, "at the end of your turn" may finish that order, or hold for as long as the card is kept."""
    is_standing = any((c.verb, c.what, c.how, c.until) == ("when", END_OF_TURN, "", "") for c in sentence.clauses)
    follows_order = any(not each.clauses or each.clauses[0].verb != "when" for each in before)
    return is_standing and follows_order and END_OF_TURN in firsts(vocabulary.timings)


def _block(words: str, vocabulary: Vocabulary) -> list[Sentence]:
    """What lies between two of a card's rules. Only "5 instead" reaches across those, or across headings."""
    if (lines := OR.split(words.strip()))[1:]:
        options = [() if "\n" in line else _whole(sentences(line), vocabulary) for line in lines]
        is_clear = all(options) and len(options) <= MOST_OPTIONS and all(c.verb != "when" for o in options for c in o)
        return [Sentence(words, _checked((one_of(*options),)) if is_clear else ())]
    parts: list[list[str]] = []
    for text in sentences(words):
        is_headed = parts and _heading(parts[-1][0], vocabulary)
        if not parts or _heading(text, vocabulary) or (is_headed and _trigger(text, vocabulary)):
            parts.append([])
        parts[-1].append(text)
    return [sentence for texts in parts for sentence in _part(texts, vocabulary)]


def _part(texts: list[str], vocabulary: Vocabulary) -> list[Sentence]:
    """All that stands under a heading is one Sentence, in which what is not understood is done by hand in its place."""
    if not (headed := _heading(texts[0], vocabulary)):
        return _joined(texts, vocabulary)
    heading, first = headed
    read = _joined([_ROUNDLY.sub(r"\1 each round:", first), *texts[1:]], vocabulary)
    body: Clauses = ()
    for is_read, run in groupby(read, lambda each: bool(each.clauses)):
        found = Reading(tuple(run))
        left = "".join(each.text for each in found.sentences).strip().rstrip("; ")
        body += found.clauses if is_read else (Clause(BY_HAND, what=left),)
    is_clear = any(each.clauses for each in read) and (heading.what in firsts(vocabulary.timings) or can_wait(body))
    return [Sentence("".join(texts), _checked((replace(heading, then=body),)) if is_clear else ())]


def _whole(texts: list[str], vocabulary: Vocabulary) -> Clauses:
    """Nothing, unless every sentence is understood."""
    reading = Reading(tuple(_joined(texts, vocabulary)))
    return () if reading.by_hand else reading.clauses


def _joined(texts: list[str], vocabulary: Vocabulary) -> list[Sentence]:
    read: list[Sentence] = []
    for text in texts:
        count, clauses = _joining(read, text, vocabulary)
        start = len(read) - count
        read[start:] = [Sentence("".join(each.text for each in read[start:]) + text, clauses)]
    return read


def _joining(read: list[Sentence], text: str, vocabulary: Vocabulary) -> tuple[int, Clauses]:
    """How many of those before it a sentence is made one with, and what they mean together."""
    parsed = _parse(text, vocabulary)
    is_sequel = bool(parsed) and parsed[0].verb == SEQUEL
    clauses = () if is_sequel else linked(parsed)
    if not read:
        return 0, clauses
    last, leans = read[-1], bool(parsed) and not clauses
    opens_timing, has_trigger = bool(clauses) and clauses[0].verb == "when", _trigger(text, vocabulary)
    if not last.clauses and _GOVERNS.search(last.text) and not opens_timing:
        return 1, ()
    if leans:
        pair = followed(last.clauses, parsed)
        if joined := _checked(linked(pair)):
            return 1, joined
        if read[1:] and (joined := _checked(linked(replacing(read[-2].clauses, pair)))):
            return 2, joined
        if is_sequel and not revises(parsed):
            return 1, ()
    if _DIFFERENT.fullmatch(text) and any(clause.verb == "choose" for clause in walk(last.clauses)):
        return 1, last.clauses  # They always are.
    if not clauses and (revises(parsed) or _QUALIFIES_ALL.search(text) or _forbids(text, Reading(tuple(read)).clauses)):
        return len(read), ()
    is_qualifying = not clauses and (leans or _QUALIFIES_LAST.search(text.replace("’", "'")))
    if not has_trigger and (is_qualifying or (_reaches_on(last) and not opens_timing)):
        return 1, ()
    return 0, clauses


def _forbids(text: str, clauses: Clauses) -> bool:
    """As "You cannot gain Gold at night" may a gain of Gold."""
    names = (name for clause in walk(clauses) for name in (clause.verb, clause.what) if name and not clause.parts)
    return bool(_DENIAL.search(text)) and any(name.casefold()[:4] in text.casefold() for name in names)


def _reaches_on(sentence: Sentence) -> bool:
    """Whether the next may be meant to fall under it."""
    return any(
        each.verb in ("when", "test")
        or (each.verb == "if" and "result}" in each.amount)
        or (each.verb == "choose" and BULLET.search(sentence.text))
        or (each.verb == "may" and each.then and re.search(r"[:→>][^\n]*\Z", sentence.text))
        or (each.verb == "each" and each.parts == (Clause("nothing"),))
        or is_spying(each)
        for each in walk(sentence.clauses[-1:])
    )


def _parse(text: str, vocabulary: Vocabulary) -> Clauses:
    from rollkeep.model.effects.parsing import parse  # Lark and the grammar take a while to load.

    words = list(words_of(BULLET.sub("; ", text).strip().rstrip(".;, "), vocabulary))
    clauses = parse(words, vocabulary) if 0 < len(words) <= MAX_WORDS else ()
    if any(clause.verb in vocabulary.lacks for clause in walk(clauses)) or _mixes_persons(words, clauses):
        return ()
    if text.rstrip().endswith(",") and not any(each.verb in (SEQUEL, "roll", "test") for each in clauses[-1:]):
        return ()  # Only a roll and its rows are parted by commas.
    if clauses and clauses[-1].verb == "when" and any(_ONCE.search(word) and "TRIGGER" in n for word, n in words):
        return (*clauses[:-1], replace(clauses[-1], how="once"))
    return _checked(clauses)


def _mixes_persons(words: list[Word], clauses: Clauses) -> bool:
    """Values and piles are read as the doer's, so "your" cannot be said of others, nor "their" of oneself."""
    said = f" {' '.join(word if ' ' not in word else '_' for word, _ in words)} "
    is_of_others = any(clause.verb == "each" or clause.who in (THEY, THOSE) for clause in walk(clauses))
    if is_of_others:
        return bool(
            re.search(" (your (?!opponent|enem|foe|all|left|right|fighter)|you (have|own) |to you |yourself )", said)
            or re.search(" and .* if you (fail|pass|succeed) ", said)
        )
    return bool(re.search(" (their|they) ", said))


def _checked(clauses: Clauses) -> Clauses:
    return clauses if _depth(clauses) <= MAX_DEPTH else ()


def _depth(clauses: Clauses) -> int:
    return max((max(1 + _depth((*each.parts, *each.then)), _depth(each.otherwise)) for each in clauses), default=0)


def _trigger(text: str, vocabulary: Vocabulary) -> Clause | None:
    """The trigger that a sentence opens with."""
    opening = re.match("[^,:]*(?=,)", text)
    headed = _heading(text, vocabulary)
    return headed[0] if headed else _moment(opening[0], vocabulary) if opening else None


def _heading(text: str, vocabulary: Vocabulary) -> tuple[Clause, str] | None:
    """The longest trigger before a colon or one of the first dashes, and the words after it."""
    for end in reversed([*_HEADING_END.finditer(text)][:2]):
        if moment := _moment(text[: end.start()], vocabulary):
            return moment, text[end.end() :]
    return None


def _moment(text: str, vocabulary: Vocabulary) -> Clause | None:
    words = list(words_of(text, vocabulary))
    if len(words) != 1 or "TRIGGER" not in words[0][1]:
        return None
    return Clause("when", what=words[0][1]["TRIGGER"], how="once" if _ONCE.search(words[0][0]) else "")


def _at_its_trigger(sentence: Sentence, vocabulary: Vocabulary) -> Sentence:
    """Words that are not understood are still shown at the right moment, if their trigger is."""
    if sentence.clauses or not (when := _trigger(sentence.text, vocabulary)):
        return sentence
    return Sentence(sentence.text, (replace(when, then=(Clause(BY_HAND, what=sentence.text),)),))
