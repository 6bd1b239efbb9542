"""Copying a table, so that a long set-up is played once for all the tests that begin with it."""

from copy import deepcopy

from rollkeep.testing import Playtest


def copy_of(table, *plugin_modules):
    """With a database of its own, and the same clock, dice to come, member typing and buttons on screen."""
    other = Playtest(*plugin_modules, seed=0)
    table._store.reader.conn.backup(other._store._writer.conn)
    other.now = table.now
    other._random.setstate(table._random.getstate())
    other._dice._random.setstate(table._dice._random.getstate())
    vars(other._session).update(deepcopy({name: v for name, v in vars(table._session).items() if name != "engine"}))
    return other
