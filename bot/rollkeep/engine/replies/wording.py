"""Wording a command's reply: the outcome first, then each die, then what changed."""

from rollkeep.engine.context.fights import report_changes
from rollkeep.engine.dice.keyed import commitment, fingerprint
from rollkeep.engine.saved.documents import MAPS, PARTY
from rollkeep.engine.transaction import Transaction
from rollkeep.model import maps
from rollkeep.model.blocks import Secret, Visible, visible_to
from rollkeep.model.party import apply_rules, changes
from rollkeep.model.replies import Reply
from rollkeep.model.text import bold, mark
from rollkeep.model.values import Seat

CHANGE = "▸"


def reply_lines(tx: Transaction, reply: Reply) -> tuple[list[Visible], list[str]]:
    """The reply's own lines, and the notices that are public even where the reply is not."""
    sheets = party_changes(tx)
    if tx.started.game and not tx.started.begun and tx.draft.answered and tx.draft.answered[0].fields:
        tx.draft.aside += [f"{CHANGE} {line}" for line in sheets]  # A lobby needs no copy of what each has typed.
        sheets = []
    changes_ = (*sheets, *report_changes(tx), *_map_changes(tx), *tx.draft.changes)
    changed = [line for line in changes_ if line != reply.headline]
    for block in reply.lines:
        if isinstance(block, Secret):
            tx.draft.whispers[block.seat] += visible_to([block.seat], block.blocks)
    lines = [
        *([bold(reply.headline)] if reply.headline else []),
        *visible_to((), reply.lines),
        *tx.draft.steps,
        *(f"{CHANGE} {line}" for line in changed),
    ]
    if tx.dice.used_entered:
        lines.append("✋ These dice were entered by hand.")
    return lines, _commit_to_keys(tx)


def party_changes(tx: Transaction) -> list[str]:
    before = tx.documents.before_change(PARTY)
    if before is None:
        return []
    apply_rules(before, tx.counters)
    return list(changes(before, tx.party))


def acted_for(caller: int, absent: int) -> str:
    return f"{Seat(caller)} acted for {Seat(absent)}."


def commit_to_key(tx: Transaction, kind: str, key: str) -> str:
    promise = tx.event.facts.setdefault("commits", {})[kind] = commitment(bytes.fromhex(key))
    return str(promise)


def _map_changes(tx: Transaction) -> list[str]:
    before = tx.documents.before_change(MAPS)
    if before is None:
        return []
    after = tx.documents.open(MAPS)
    if any(maps.lifted(before[name], after[name]) for name in before.keys() & after.keys()):
        tx.event.facts["lifted_fog"] = True
    return list(maps.changes(before, after))


def _commit_to_keys(tx: Transaction) -> list[str]:
    meta = tx.campaign.meta
    if meta.committed or not (tx.dice.open or tx.dice.secret):
        return []
    meta.committed = True
    both = fingerprint(commit_to_key(tx, "open", meta.open_key), commit_to_key(tx, "secret", meta.secret_key))
    return [mark("small", f"Dice commitment for /fair: {both}")]
