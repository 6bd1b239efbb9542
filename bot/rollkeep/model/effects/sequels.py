"""Joining a sentence to the one that it leans on, as "If you do, …", "They …", "Discard it" and "… instead" do."""

from dataclasses import replace
from math import inf

from rollkeep.model.effects.clauses import (
    BEST_RESULT,
    CARD_VERBS,
    CRITICAL,
    EACH_PLAYER,
    FAILED,
    INSTEAD,
    ME,
    MORE,
    OWN_RESULT,
    PARTY,
    PASSED,
    RESULT,
    TARGET,
    TOTAL,
    WORST_RESULT,
    Clause,
    Clauses,
    walk,
)
from rollkeep.model.effects.joiners import SEQUEL, THEY, THOSE, is_cost
from rollkeep.model.effects.references import PAST, linked
from rollkeep.model.effects.verbs import one_of

_OUTCOMES: dict[str, tuple[tuple[str, ...], str]] = {
    "done": (("may", "try"), "then"),
    "not done": (("may", "try"), "otherwise"),
    "unable": (("try",), "otherwise"),
    "passed": (("test",), "then"),
    "failed": (("test",), "otherwise"),
    "each failed": (("test",), "otherwise"),
    "otherwise": (("may", "try", "test", "if"), "otherwise"),
}
_BEST = {
    "any passed": (BEST_RESULT, "at least", PASSED),
    "any critical": (BEST_RESULT, "at least", CRITICAL),
    "all failed": (BEST_RESULT, "at most", FAILED),
    "all passed": (WORST_RESULT, "at least", PASSED),
    "any failed": (WORST_RESULT, "at most", FAILED),
    "critical": (OWN_RESULT, "at least", CRITICAL),
}
_RESULT = f"{{{RESULT}}}"
_FORKS = ("may", "try", "test", "if")


def followed(clauses: Clauses, new: Clauses) -> Clauses:
    """Nothing, unless the last of these clauses has what the new ones speak of."""
    if not clauses:
        return ()
    *before, last = clauses
    if last.verb == "when":
        inner = followed(last.then, new)
        return (replace(last, then=inner),) if inner and not before else ()
    if new[0].verb == SEQUEL:
        return _with_best(clauses, new[0]) if new[0].what in _BEST else _with_sequel(clauses, new[0])
    if revises(new):
        return replacing(clauses, new)
    if last.verb in ("may", "if") and not (
        last.otherwise or new[1:] or linked((*clauses, *new)) or linked((*before, *new))
    ):
        return (*before, replace(last, then=(*last.then, *new)))  # It speaks of what may not happen.
    return (*clauses, *new)


def revises(clauses: Clauses) -> bool:
    """Whether they change the amount of an earlier verb."""
    return any(clause.verb in (INSTEAD, MORE) for clause in walk(clauses))


def replacing(old: Clauses, new: Clauses) -> Clauses:
    """One verb, and then more of it, or a fork after which another amount is done instead."""
    if len(old) != 1 or len(new) != 1 or old[0].parts:
        return ()
    (usual,), (fork,) = old, new
    if fork.verb == MORE:
        return _revised(usual, fork)
    if fork.verb not in ("if", "may") or fork.otherwise or len(fork.then) != 1:
        return ()
    other = _revised(usual, fork.then[0])
    return (replace(fork, then=other, otherwise=old),) if other else ()


def _revised(usual: Clause, change: Clause) -> Clauses:
    other = next(iter(change.parts), replace(usual, verb=change.what, amount=change.amount))
    other = replace(other, who=usual.who) if other.who == TARGET and usual.who != ME else other
    if change.verb not in (INSTEAD, MORE) or usual.number is None or replace(other, amount=usual.amount) != usual:
        return ()
    total = f"{usual.amount}+{other.amount}" if other.number is None else str(usual.number + other.number)
    return (replace(other, amount=total) if change.verb == MORE else other,)


def _with_sequel(clauses: Clauses, sequel: Clause, *, of_others: bool = False) -> Clauses:
    *before, last = clauses
    if last.verb == "each":
        inner = _with_sequel(last.parts, sequel, of_others=True) if last.who != PARTY or sequel.who == THOSE else ()
        return (*before, replace(last, parts=inner)) if inner else ()
    if sequel.who != THOSE and of_others != (sequel.who == THEY):
        return ()
    if sequel.what == "also":
        return () if last.verb in _FORKS else (*(each for each in clauses if each.verb != "nothing"), *sequel.then)
    if (
        sequel.what == "done"
        and not before
        and last.verb in ("discard", "destroy")
        and (last.number or 0) > 1
        and is_cost(clauses)
    ):
        # As many go as there are, even if they are too few.
        return (last, Clause("if", f"{{cards {PAST[last.verb]}}}", how="at least", limit=last.number, then=sequel.then))
    if sequel.what in ("done", "not done", "unable") and is_cost(clauses):
        before, last = [], Clause("try", parts=clauses)
    if sequel.what == "rolled":
        return _with_row(clauses, replace(sequel, verb="if", amount=_RESULT, what="", who=ME, how="between"))
    if sequel.what == "done" and last.verb == "may" and [each.verb for each in (*last.parts, *last.then)] == ["choose"]:
        return _with_each_option(clauses, sequel.then)
    verbs, branch = _OUTCOMES.get(sequel.what, ((), ""))
    if last.verb not in verbs or getattr(last, branch) or (last.verb == "may" and not _is_certain(last.parts)):
        return ()
    if (last.then and last.then[-1].verb in _FORKS) or (
        last.verb == "test" and last.amount and sequel.what != "each failed"
    ):
        return ()
    return (*before, replace(last, then=sequel.then) if branch == "then" else replace(last, otherwise=sequel.then))


def _with_each_option(clauses: Clauses, then: Clauses) -> Clauses:
    """What follows a choice of costs follows the one that is paid."""
    *before, may = clauses
    costs = [option.parts for option in may.parts[0].parts]
    if may.parts[0].number != 1 or may.otherwise or not all(map(is_cost, costs)):
        return ()
    return (*before, one_of(*((Clause("try", parts=cost, then=then),) for cost in costs), (Clause("nothing"),)))


def _with_row(clauses: Clauses, row: Clause) -> Clauses:
    """A roll's rows hang on each other's `otherwise`, so that the result is looked up before anything is done."""
    *before, last = clauses
    if last.verb == "roll":
        return (*clauses, row)
    if last == Clause("test", what=last.what):
        return (*before, replace(last, how=TOTAL), row)
    if last.how != "between" or _overlap(last, row):
        return ()
    rest = _with_row(last.otherwise, row) if last.otherwise else (row,)
    return (*before, replace(last, otherwise=rest)) if len(rest) == 1 else ()


def _overlap(*rows: Clause) -> bool:
    return max(row.least or 0 for row in rows) <= min(inf if row.limit is None else row.limit for row in rows)


def _with_best(clauses: Clauses, sequel: Clause) -> Clauses:
    """What follows once, if anybody or everybody did so well in the test."""
    *before, last = clauses
    is_group = last.verb == "each" and len(last.parts) == 1 and sequel.what != "critical"
    test = last.parts[0] if is_group else last
    if test.verb != "test" or test.amount:
        return ()
    if sequel.what in ("all passed", "all failed", "any failed") and last.who != EACH_PLAYER:
        return ()
    if any(each.verb in (*CARD_VERBS, "roll", "table") or each.source for each in walk([test])):
        return ()  # What those leave for "it" would take the place of the test's result.
    test = replace(test, how="critical" * ("critical" in sequel.what))
    result, how, limit = _BEST[sequel.what]
    best = Clause("if", f"{{{result}}}", how=how, limit=limit, then=sequel.then)
    return (*before, replace(last, parts=(test,)) if is_group else test, best)


def _is_certain(clauses: Clauses) -> bool:
    """Whether to agree to these is to do them."""
    return is_cost(clauses) or all(each.verb in ("gain", "damage", "heal", "afflict", "table") for each in clauses)
