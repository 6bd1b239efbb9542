"""Reading a card's words a sentence at a time. A sentence that another may qualify is left to the players with it."""

import re
from dataclasses import replace
from functools import lru_cache

from rollkeep.model.effects.clauses import BY_HAND, Clause, Clauses, Reading, Sentence, walk
from rollkeep.model.effects.joiners import SEQUEL, THEY, THOSE
from rollkeep.model.effects.references import linked
from rollkeep.model.effects.sequels import followed, replacing
from rollkeep.model.effects.vocabulary import Vocabulary, Word, firsts, words_of

MAX_LENGTH, MAX_SENTENCES, MAX_WORDS, MAX_DEPTH = 1_000, 20, 40, 6

_ONCE = re.compile(r"\bnext\b|end of this turn")
_DIVIDER = re.compile(r"(?:[-—_] {0,3}){4,}\.?")
_DIFFERENT = re.compile(r"\(?(?:the|your) choices must be different\W*", re.IGNORECASE)
_BREAK = re.compile(r"(?:(?<=[.!?])|(?<=\.\)))\s+|(?<![,:;\s])[ \t]*\n\s*(?![a-z\s•]|- )")
_BULLET = re.compile(r"\s*\n\s*(?:•|- )\s*")
_LIST = re.compile(r"\b(?:choose|either|if|when|whenever|may|or|otherwise|each|every|all)\b|:", re.IGNORECASE)
_QUALIFIES_ALL = re.compile(
    r"\b(?:instead|unless|only|same|rather|except|double[ds]?|triple[ds]?|halved?|twice|not to|otherwise|ignores?"
    r"|at most|maximum|minimum|up to a|or else|this (?:effect|ability|reward))\b|^or\b",
    re.IGNORECASE,
)
_QUALIFIES_LAST = re.compile(
    r"\b(?:if (?:you|they|he|she) (?:do|does|did|don't|didn't|cannot|can't|can)\b(?!\s+not\s+\w+\s+\w)"
    r"|this(?! card| turn| from| is in| onto| for)"
    r"|that|these|those|it|its|them|they|bonus|penalty|additional|extra|more|less|fewer|immune|unaffected)\b",
    re.IGNORECASE,
)
_DENIAL = re.compile(r"\b(?:cannot|not|no|never)\b|n['’]t\b", re.IGNORECASE)
_GOVERNS = re.compile(
    r":|\b(?:if|when|whenever|while|once|each time|may|choose|pick|only|unless|test|roll|following|pay|spend|requires?"
    r"|at the (?:start|beginning|end)|after|before|during|next)\b",
    re.IGNORECASE,
)


def read_effect(words: str, vocabulary: Vocabulary) -> Reading:
    """How a game with this vocabulary reads these words. It never refuses: past a limit, they are done by hand."""
    is_long = len(words) > MAX_LENGTH
    return Reading((Sentence(words.strip()),)) if is_long else _read(words, vocabulary)


@lru_cache(maxsize=2_048)
def _read(words: str, vocabulary: Vocabulary) -> Reading:
    if len(texts := _sentences(words)) > MAX_SENTENCES:
        return Reading((Sentence(words.strip()),))
    parts: list[list[Sentence]] = [[]]
    for text in texts:
        heading = re.match("[^,:]*:", text) and _trigger(text, vocabulary)
        if heading and heading.what in firsts(vocabulary.timings):  # Nothing reaches across a card's headings.
            parts.append([])
        _add(parts[-1], text, vocabulary)
    return Reading(tuple(_at_its_trigger(sentence, vocabulary) for part in parts for sentence in part))


def _sentences(words: str) -> list[str]:
    """A semicolon ends one too, unless it may part the options of a choice or lie under a condition."""
    whole = [text for text in _BREAK.split(_DIVIDER.sub(". ", words).strip()) if any(map(str.isalnum, text))]
    parts = (part for text in whole for part in ([text] if _LIST.search(text) else text.split(";")))
    return [part.strip() for part in parts if part.strip()]


def _add(read: list[Sentence], text: str, vocabulary: Vocabulary) -> None:
    """Add a sentence, or make it one with those before it."""
    parsed, last = _parse(text, vocabulary), read[-1] if read else None
    clauses = () if parsed and parsed[0].verb == SEQUEL else linked(parsed)
    opens_timing, leans = bool(clauses) and clauses[0].verb == "when", bool(parsed) and not clauses
    if last is None:
        read.append(Sentence(text, clauses))
    elif not last.clauses and _GOVERNS.search(last.text) and not opens_timing:
        read[-1] = Sentence(f"{last.text} {text}")
    elif leans and (joined := _checked(linked(followed(last.clauses, parsed)))):
        read[-1] = Sentence(f"{last.text} {text}", joined)
    elif (
        leans
        and read[1:]
        and read[-2].clauses
        and "instead" in text.casefold()
        and (joined := linked(replacing(read[-2].clauses, followed(last.clauses, parsed))))
    ):
        read[-2:] = [Sentence(f"{read[-2].text} {last.text} {text}", joined)]
    elif _DIFFERENT.fullmatch(text) and any(clause.verb == "choose" for clause in walk(last.clauses)):
        read[-1] = Sentence(f"{last.text} {text}", last.clauses)  # They always are.
    elif leans and parsed[0].verb == SEQUEL and "instead" not in text.casefold():
        read[-1] = Sentence(f"{last.text} {text}")
    elif not clauses and (_QUALIFIES_ALL.search(text) or _forbids(text, Reading(tuple(read)).clauses)):
        read[:] = [Sentence(" ".join([*(sentence.text for sentence in read), text]))]
    elif not clauses and (leans or _QUALIFIES_LAST.search(text.replace("’", "'"))) and not _trigger(text, vocabulary):
        read[-1] = Sentence(f"{last.text} {text}")
    elif last.clauses and _reaches_on(last.clauses[-1]) and not (opens_timing or _trigger(text, vocabulary)):
        *before, when = last.clauses
        is_heading = when.verb == "when" and ":" in last.text and clauses and not before
        read[-1] = Sentence(f"{last.text} {text}", (replace(when, then=when.then + clauses),) if is_heading else ())
    else:
        read.append(Sentence(text, clauses))


def _forbids(text: str, clauses: Clauses) -> bool:
    """As "You cannot gain Gold at night" may a gain of Gold."""
    names = (name for clause in walk(clauses) for name in (clause.verb, clause.what) if name and not clause.parts)
    return bool(_DENIAL.search(text)) and any(name.casefold()[:4] in text.casefold() for name in names)


def _reaches_on(clause: Clause) -> bool:
    """Whether the next sentence may be meant to fall under it."""
    return any(
        each.verb in ("when", "test") or (each.verb == "if" and re.search("^[^{]*d|result}", each.amount))
        for each in walk([clause])
    )


def _parse(text: str, vocabulary: Vocabulary) -> Clauses:
    from rollkeep.model.effects.parsing import parse  # Lark and the grammar take a while to load.

    words = list(words_of(_BULLET.sub("; ", text).rstrip(".; "), vocabulary))
    clauses = parse(words, vocabulary) if 0 < len(words) <= MAX_WORDS else ()
    if any(clause.verb in vocabulary.lacks for clause in walk(clauses)) or _mixes_persons(words, clauses):
        return ()
    if clauses and clauses[-1].verb == "when" and any(_ONCE.search(word) and "TRIGGER" in n for word, n in words):
        return (*clauses[:-1], replace(clauses[-1], how="once"))
    return _checked(clauses)


def _mixes_persons(words: list[Word], clauses: Clauses) -> bool:
    """Values and piles are read as the doer's, so "your" cannot be said of others, nor "their" of oneself."""
    said = f" {' '.join(word if ' ' not in word else '_' for word, _ in words)} "
    is_of_others = any(clause.verb == "each" or clause.who in (THEY, THOSE) for clause in walk(clauses))
    if is_of_others:
        return bool(re.search(" (your (?!opponent|left|right|fighter)|you (have|own) |to you |yourself )", said))
    return bool(re.search(" (their|they) ", said))


def _checked(clauses: Clauses) -> Clauses:
    return clauses if _depth(clauses) <= MAX_DEPTH else ()


def _depth(clauses: Clauses) -> int:
    return max((1 + _depth((*each.parts, *each.then, *each.otherwise)) for each in clauses), default=0)


def _trigger(text: str, vocabulary: Vocabulary) -> Clause | None:
    """The trigger that a sentence opens with."""
    opening = re.match("[^,:]*(?=[,:])", text)
    words = list(words_of(opening[0], vocabulary)) if opening else []
    if len(words) != 1 or "TRIGGER" not in words[0][1]:
        return None
    return Clause("when", what=words[0][1]["TRIGGER"], how="once" if _ONCE.search(words[0][0]) else "")


def _at_its_trigger(sentence: Sentence, vocabulary: Vocabulary) -> Sentence:
    """Words that are not understood are still shown at the right moment, if their trigger is."""
    if sentence.clauses or not (when := _trigger(sentence.text, vocabulary)):
        return sentence
    return Sentence(sentence.text, (replace(when, then=(Clause(BY_HAND, what=sentence.text),)),))
