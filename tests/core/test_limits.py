"""What a command may send, store and read, and the patches that undo it."""

import asyncio
import dataclasses
import json
import random
from types import SimpleNamespace
from typing import Annotated

import pytest

from rollkeep.api import Expansion, File, Reply, command
from rollkeep.engine.requests import system_request
from rollkeep.engine.saved.documents import DocumentType
from rollkeep.service import rate_limits
from rollkeep.service.service import Service
from rollkeep.terminal.plain_text import text_of
from rollkeep_storage import seats
from tests.core.rig import ANN, BO, engine_at, invoke, said


@dataclasses.dataclass
class Hoard:
    text: str = ""


def noise(size, seed=0):
    return random.Random(seed).randbytes(size // 2).hex()


@command("big say")
def say(ctx, size: Annotated[int, "How much."] = 190_000) -> Reply:
    """Say a lot."""
    ctx.party.give("Marker")
    return Reply("x" * size)


@command("big file")
def file(ctx) -> Reply:
    """Send a large file."""
    return Reply("Here.", files=[File("big.txt", bytes(9_000_000))], data={"text": "x" * 9_000_000})


@command("big keep")
def keep(ctx, size: Annotated[int, "How much."]) -> Reply:
    """Keep a lot."""
    ctx.state.text = noise(size)
    return Reply("Kept.")


@command("big mark")
def mark(ctx, lasting: Annotated[bool, "For good."] = False) -> Reply:
    """Change a little."""
    ctx.state.text = "!" + ctx.state.text
    ctx._tx.event.undoable = not lasting
    return Reply("Marked.")


BIG = Expansion(name="big", title="Big", api=1, commands=[say, file, keep, mark], state=Hoard)


@pytest.fixture
def engine(tmp_path):
    engine = engine_at(tmp_path / "game.db", BIG)
    do(engine, "campaign start")
    yield engine
    engine.store.close()


def do(engine, path, **options):
    response = engine.handle(invoke(path, **options))
    assert response.ok, text_of(response)
    return response


def undo(engine):
    if do(engine, "undo").event is None:
        do(engine, "_undo", event=latest_undoable(engine), asker=1)


def latest_undoable(engine):
    return one(engine, "SELECT max(number) FROM events WHERE undo IS NOT NULL AND voided_by IS NULL")


def one(engine, query):
    return engine.store.reader.execute(query).fetchall()[0][0]


def documents(engine):
    return {name: rest for name, *rest in engine.store.reader.execute("SELECT name, version, body FROM documents")}


def last_undo(engine):
    return one(engine, "SELECT undo FROM events ORDER BY number DESC")


def make_decks(engine, count):
    for number in range(count):
        cards = "\n".join(noise(60, seed=card) for card in range(1_000))
        do(engine, "deck create", name=f"d{number}", file=File("cards.txt", cards.encode()))


def test_a_reply_that_is_too_long_is_refused_and_changes_nothing(engine):
    assert "the most I send is 200,000" in said(engine, invoke("big say", size=200_001))
    assert (documents(engine), one(engine, "SELECT count(*) FROM events")) == ({}, 1)
    do(engine, "big say", size=199_000)


def test_files_and_data_may_be_larger(engine):
    response = do(engine, "big file")
    assert len(response.messages[0].files[0].data) == len(response.data["text"]) == 9_000_000


def test_a_document_or_an_event_that_is_too_large_is_refused(engine):
    assert "the limit is 2,000,000" in said(engine, invoke("big keep", size=2_000_002))
    do(engine, "big keep", size=1_900_000)
    before = documents(engine)
    assert "one event may add 1,000,000" in said(engine, invoke("big keep", size=2))
    assert documents(engine) == before


@pytest.mark.parametrize("size", [0, 300, 50_000, 1_900_000])
def test_a_small_change_to_any_document_is_a_small_event(engine, size):
    do(engine, "big keep", size=size)
    before = documents(engine)
    do(engine, "big mark")
    assert len(last_undo(engine)) < 400
    undo(engine)
    assert documents(engine) == before


def test_a_draw_reads_and_writes_only_its_own_deck(engine):
    make_decks(engine, 3)
    statements = []
    engine.store.reader.conn.set_trace_callback(statements.append)
    do(engine, "deck draw", deck="d1")
    assert ["'deck/d1'" in statement for statement in statements if "deck/" in statement] == [True]
    assert list(json.loads(last_undo(engine))) == ["deck/d1"]
    assert len(last_undo(engine)) < 200


def test_each_undo_brings_back_the_same_bytes(engine):
    make_decks(engine, 2)
    history = []
    for path, options in [("draw", {"count": 40}), ("draw", {}), ("reshuffle", {}), ("delete", {})] * 2:
        history.append(documents(engine))
        do(engine, f"deck {path}", deck=f"d{len(history) > 4:d}", **options)
        if documents(engine) == history[-1]:
            history.pop()
    while history:
        undo(engine)
        assert documents(engine) == history.pop()


def test_undo_passes_over_a_change_that_cannot_be_undone(engine):
    do(engine, "big keep", size=1_000)
    before = documents(engine)
    do(engine, "big mark")
    do(engine, "big mark", lasting=True)
    undo(engine)
    assert documents(engine) == before


def test_a_patch_is_never_applied_to_other_bytes(engine):
    do(engine, "big keep", size=1_000)
    do(engine, "big mark")
    engine.store.commit(lambda db: db.execute("UPDATE documents SET body = replace(body, 'a', 'b')"))
    assert "has been altered since" in said(engine, invoke("undo"))


def test_undo_crosses_a_state_upgrade(engine):
    do(engine, "big keep", size=1_000)
    do(engine, "big mark")
    history = [documents(engine)]
    upgraded = engine_at(engine.store.path, dataclasses.replace(BIG, upgrades=[lambda old: {"text": old["text"] * 2}]))
    do(upgraded, "big mark")
    assert documents(upgraded)["state/big"][0] == 2
    undo(upgraded)
    assert documents(upgraded) == history[0]
    undo(upgraded)
    assert json.loads(documents(upgraded)["state/big"][1]) == {"text": noise(1_000)}
    upgraded.store.close()


def test_erasure_takes_patches_of_notes_and_leaves_the_rest(engine):
    do(engine, "party give", item="Rope")
    for seed in range(4):
        do(engine, "party note", text=noise(150, seed))
    assert "patch" in json.loads(last_undo(engine))["notes/1"]
    engine.store.commit(lambda db: seats.erase(db, ANN.id, None))
    assert one(engine, "SELECT count(*) FROM events WHERE instr(undo, 'notes/')") == 0
    assert one(engine, "SELECT count(*) FROM events WHERE instr(undo, 'party')") == 1


def test_undo_says_its_change_once_under_a_label(engine):
    do(engine, "party give", item="Rope")
    lines = said(engine, invoke("undo")).splitlines()
    assert [line for line in lines if "Rope" in line] == ["It was this: ann: Party: gains Rope", "▸ Party: loses Rope"]
    assert lines[lines.index("▸ Party: loses Rope") - 1] == "That makes these changes:"


def test_looking_at_the_party_decodes_it_once(engine, monkeypatch):
    do(engine, "party give", item="Rope")
    decoded, decode = [], DocumentType.decode
    monkeypatch.setattr(DocumentType, "decode", lambda kind, stored: decoded.append(kind.name) or decode(kind, stored))
    do(engine, "party show")
    assert decoded.count("party") == 1


@pytest.fixture
def clock(monkeypatch):
    """Time stands still, and each command takes `cpu` seconds."""
    clock = SimpleNamespace(now=1.0, cpu=0.0, used=0.0)

    def thread_time():
        clock.used += clock.cpu
        return clock.used

    monkeypatch.setattr(rate_limits, "time", SimpleNamespace(monotonic=lambda: clock.now, thread_time=thread_time))
    return clock


@pytest.fixture
async def service(engine):
    service = Service(engine)
    yield service
    await service.aclose()


async def test_ordinary_commands_are_never_rationed(service, clock):
    clock.cpu = 0.009
    for _ in range(400):
        assert (await service.handle(invoke("roll", dice="2d6+1"))).ok


@pytest.mark.parametrize(("path", "cpu"), [("big file", 0), ("big say", 0), ("log", 2)])
async def test_a_member_who_uses_too_many_bytes_or_seconds_waits_and_others_do_not(service, clock, path, cpu):
    clock.cpu = cpu
    responses = await asyncio.gather(*(service.handle(invoke(path)) for _ in range(4)))
    assert [response.ok for response in responses] == [True, True, False, False]
    assert "Try again in" in text_of(responses[-1])
    assert (await service.handle(invoke("log", BO))).ok
    clock.now += rate_limits.MAX_WAIT_SECONDS + 1
    assert (await service.handle(invoke(path))).ok


async def test_one_huge_command_shuts_nobody_out(service, clock):
    clock.cpu = 60
    assert [(await service.handle(invoke("log"))).ok for _ in range(3)] == [True, True, False]


async def test_the_bots_own_requests_are_not_rationed(service, clock):
    clock.cpu = 60
    for _ in range(3):
        assert (await service.handle(system_request(1, 5, "campaign status"))).ok
