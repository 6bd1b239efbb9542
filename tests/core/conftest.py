import pytest

from rollkeep.testing import Playtest
from tests.core import toy


@pytest.fixture
def table():
    with Playtest(toy, seed=1) as playtest:
        yield playtest
