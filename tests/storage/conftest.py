import lzma
from pathlib import Path

import pytest

from rollkeep_storage.store import Store


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data" / "rollkeep.db"


@pytest.fixture
def open_store():
    opened = []

    def open_store(path):
        opened.append(Store(path))
        return opened[-1]

    yield open_store
    for store in opened:
        store.close()


@pytest.fixture
def released(path):
    """What the 0.2.0 bot left after `/start game:plain` and one `/roll`. SQLite 3.40 calls it damaged."""
    path.parent.mkdir()
    path.touch(mode=0o600)
    path.write_bytes(lzma.decompress(Path(__file__).with_name("0.2.0-with-a-posted-button.sqlite.xz").read_bytes()))
    return path
