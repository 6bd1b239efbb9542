"""Trying changes out on a store, for tests that ask what would have happened."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rollkeep_storage.store import Change, Database, Store


class _Trial(Store):
    def __init__(self, store: Store) -> None:
        self.path, self._writer = store.path, store._writer

    @property
    def reader(self) -> Database:
        return self._writer

    def commit_all(self, changes: Sequence[Change]) -> list[BaseException | None]:
        for change in changes:
            for write in change:
                write(self._writer)
        return [None] * len(changes)


@contextmanager
def trial(store: Store) -> Iterator[Store]:
    """A store that begins as this one, and whose commits are all taken back. Leave the first alone meanwhile."""
    store._writer.execute("SAVEPOINT trial")
    try:
        yield _Trial(store)
    finally:
        store._writer.execute("ROLLBACK TO trial")
        store._writer.execute("RELEASE trial")
