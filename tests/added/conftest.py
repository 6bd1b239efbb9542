import pytest

from rollkeep.testing import Playtest, uploads
from tests.added.kit import upload
from tests.core import toy


@pytest.fixture(autouse=True)
def _short_random_games(monkeypatch):
    monkeypatch.setattr(uploads, "MOST_TAPS", 0)


@pytest.fixture
def table():
    with Playtest(toy, seed=1) as playtest:
        yield playtest


@pytest.fixture
def add(table, tmp_path):
    return lambda files: table.send(upload(tmp_path, files))
