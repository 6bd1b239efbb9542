"""Running the grammar on one sentence. Importing this loads Lark, so it is put off until an effect is read."""

import re
from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from functools import cache
from itertools import chain, product
from math import prod
from pathlib import Path
from types import SimpleNamespace
from typing import Any, cast

from lark import Lark, Token, Tree, UnexpectedInput

from rollkeep.model.effects.clauses import Clauses
from rollkeep.model.effects.joiners import Joiners
from rollkeep.model.effects.verbs import Unclear
from rollkeep.model.effects.vocabulary import Vocabulary, Word

_MOST_MEANINGS, _NOUN = 16, re.compile(r"\b[A-Z]{3,}\b")


class _AnyOf(frozenset[str]):
    """A token's type, for a word that may be several terminals, as "Attack" is both a counter and a test."""

    __eq__, __hash__ = frozenset.__contains__, frozenset.__hash__


@cache
def _grammar() -> tuple[Lark, dict[str, str]]:
    """With the name of each keyword's terminal. Each noun gets a rule, so that the tree says what a word was."""
    text = Path(__file__).with_name("grammar.lark").read_text("utf-8")
    rules = [f"%declare AS_{noun}\nas_{noun.lower()}: AS_{noun}" for noun in sorted(set(_NOUN.findall(text)))]
    text = _NOUN.sub(lambda noun: f"as_{noun[0].lower()}", text)
    parser = Lark("\n".join([text, *rules]), lexer="basic", ambiguity="explicit")
    return parser, {terminal.pattern.value: terminal.name for terminal in parser.terminals}


def parse(words: list[Word], vocabulary: Vocabulary) -> Clauses:
    """Nothing, unless every word is known and the whole has one meaning."""
    tries = (_tokens(words, vocabulary, as_verbs=as_verbs) for as_verbs in (False, True))
    for tokens in filter(None, {len(tokens): tokens for tokens in tries}.values()):
        with suppress(UnexpectedInput, OverflowError):
            if found := _meanings(_tree(tokens), Joiners(vocabulary), {}):
                return () if found[1:] else found[0]
    return ()


def _tokens(words: list[Word], vocabulary: Vocabulary, *, as_verbs: bool) -> list[Token]:
    """A word such as "trashes" is taken for a game's plural noun, unless `as_verbs`."""
    _, keywords = _grammar()
    tokens: list[Token] = []
    for spelled, nouns in words:
        stems = (spelled, spelled.removesuffix("s"), re.sub("(?<=[hso])es$", "", spelled))
        keyword = next((stem for stem in stems if stem in keywords), spelled)
        if spelled == "is" or (keyword != spelled and keyword in keywords and (as_verbs or not nouns)):
            tokens.append(_token({"_S": "s"}))
        meant = {f"AS_{terminal}": noun for terminal, noun in nouns.items()}
        meant |= {keywords[keyword]: keyword} if keyword in keywords and spelled not in vocabulary.own_words else {}
        if not meant:
            return []
        tokens.append(_token(meant))
    return tokens


@cache
def _needs() -> list[tuple[int, str, frozenset[str]]]:
    """Each rule's identity, its name, and the names of its parts."""
    return [(id(r), str(r.origin.name), frozenset(each.name for each in r.expansion)) for r in _grammar()[0].rules]


def _tree(tokens: list[Token]) -> Any:
    """Earley tries every rule at every word, so it is given only those that these words could fill: about a tenth."""
    possible, size = {name for token in tokens for name in token.value}, 0
    while size < (size := len(possible)):
        possible |= {name for _, name, parts in _needs() if parts <= possible}
    usable = {rule for rule, _, parts in _needs() if parts <= possible}
    earley = copy(_grammar()[0].parser.parser)
    earley.predictions = {name: [r for r in rules if id(r) in usable] for name, rules in earley.predictions.items()}
    return earley.parse(SimpleNamespace(lex=lambda _: tokens), "start")


def _token(meant: dict[str, str]) -> Token:
    return Token(cast(str, _AnyOf(meant)), meant)


def _meanings(node: Any, rules: Joiners, known: dict[int, list[Any]]) -> list[Any]:
    """All that a part of the tree can mean. Parts are shared between the ways to read a sentence."""
    if not isinstance(node, Tree):
        return [None]
    if node.data.startswith("as_"):
        return [cast(Token, node.children[0]).value[node.data.upper()]]
    if id(node) not in known:
        children = [_meanings(child, rules, known) for child in node.children]
        found = chain(*children) if node.data == "_ambig" else _applied(rules, str(node.data), children)
        known[id(node)] = list(dict.fromkeys(found))
        if len(known[id(node)]) > _MOST_MEANINGS:
            raise OverflowError
    return known[id(node)]


def _applied(rules: Joiners, rule: str, children: list[list[Any]]) -> Iterator[Any]:
    if prod(map(len, children)) > _MOST_MEANINGS**2:
        raise OverflowError
    for given in product(*children):
        with suppress(Unclear):
            yield getattr(rules, rule)(*given) if hasattr(rules, rule) else rule.replace("_", " ")
