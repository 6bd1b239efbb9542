import pytest

from rollkeep_storage.store import Store
from tests.process.kit import released_database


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
    path.parent.mkdir()
    path.touch(mode=0o600)
    path.write_bytes(released_database())
    return path
