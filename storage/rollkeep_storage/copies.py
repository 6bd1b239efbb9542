"""The copies that Rollkeep makes unasked: their names, and how long they stay.

Only a file with exactly such a name is ever deleted, so whatever the host puts beside them is safe.
"""

import filecmp
import os
import re
import shutil
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from rollkeep_storage import backup
from rollkeep_storage.health import companions

KEPT, KEPT_ON_A_FULL_DISK = 7, 2
SAFETY_COPY_DAYS = 30
"""How long the copy from before an upgrade or a restore stays. It holds what members have erased since."""
SPARE_BYTES = 100 * backup.MIB
_STAMP = "%Y-%m-%dT%H%M%SZ"


class Copy(NamedTuple):
    made: datetime
    path: Path


@dataclass(frozen=True)
class Series:
    """Files whose names differ only in the time when they were made."""

    folder: Path
    prefix: str
    suffix: str = ""

    def copies(self) -> list[Copy]:
        """Oldest first."""
        return sorted(Copy(made, path) for path in self._entries() if (made := self._time_in(path.name)))

    def unused(self, now: datetime) -> Copy:
        made = now.astimezone(UTC).replace(microsecond=0)
        while os.path.lexists(path := self.folder / self._name(made)):
            made += timedelta(seconds=1)
        return Copy(made, path)

    def clear_unfinished(self) -> None:
        """Delete what a process left when it was killed while copying."""
        for path in self._entries():
            found = re.fullmatch(rf"\.(.+){re.escape(backup.UNFINISHED)}\w+", path.name)
            if found and self._time_in(found[1]):
                shutil.rmtree(path, ignore_errors=True)

    def _entries(self) -> list[Path]:
        return list(self.folder.iterdir()) if self.folder.is_dir() else []

    def _name(self, made: datetime) -> str:
        return f"{self.prefix}{made:{_STAMP}}{self.suffix}"

    def _time_in(self, name: str) -> datetime | None:
        with suppress(ValueError):
            made = datetime.strptime(name.removeprefix(self.prefix).removesuffix(self.suffix), _STAMP)
            if self._name(made) == name:
                return made.replace(tzinfo=UTC)
        return None


def automatic(database: Path) -> Series:
    database = database.resolve()
    return Series(database.parent / "backups", f"{database.stem}-auto-", database.suffix)


def before_upgrade(database: Path) -> Series:
    database = database.resolve()
    return Series(database.parent, f"{database.name}.before-upgrade-")


def before_restore(database: Path) -> Series:
    database = database.resolve()
    return Series(database.parent, f"{database.name}.before-restore-")


def room_for_a_backup(size: int) -> int:
    """The free space that an automatic backup wants: for itself, for the copy before an upgrade, and for play."""
    return 2 * size + SPARE_BYTES


def back_up(database: Path, now: datetime) -> Copy:
    """Make an automatic backup, and only then let old copies go. The process may have the database open."""
    series = automatic(database)
    series.folder.mkdir(mode=0o700, exist_ok=True)
    series.clear_unfinished()
    new = series.unused(now)
    earlier = [copy for copy in series.copies() if copy.made < new.made]  # A clock that is behind must delete nothing.
    with closing(backup.connect(database)) as db:
        needed = room_for_a_backup(backup.size_of(db))
    _make_room(series.folder, needed, earlier[:-KEPT_ON_A_FULL_DISK])
    backup.write_copy(database, new.path)
    _delete(_outdated([copy for copy in earlier if copy.path.exists()]))
    for safety in (before_upgrade(database), before_restore(database)):
        safety.clear_unfinished()
        _delete([copy for copy in safety.copies() if now - copy.made >= timedelta(days=SAFETY_COPY_DAYS)])
    return new


def copy_before_upgrade(database: Path) -> None:
    """An upgrade that fails at every start must not fill the disk, so the same copy is kept only once."""
    series = before_upgrade(database)
    series.clear_unfinished()
    earlier, new = series.copies(), series.unused(datetime.now(UTC))
    backup.copy_database(database, new.path)
    _delete([copy for copy in earlier if filecmp.cmp(copy.path, new.path, shallow=False)])


def _outdated(earlier: list[Copy]) -> list[Copy]:
    """Beside the newest backup, each recent day's first one stays. So restarts never push earlier days out."""
    firsts = {copy.made.date(): copy for copy in reversed(earlier)}
    kept = sorted(firsts.values())[1 - KEPT :]
    return [copy for copy in earlier if copy not in kept]


def _make_room(folder: Path, needed: int, dispensable: list[Copy]) -> None:
    """Give up as few of the oldest as will do, and none if all of them would not."""
    lacking = needed - shutil.disk_usage(folder).free
    for count, copy in enumerate(dispensable if lacking > 0 else [], start=1):
        lacking -= copy.path.stat().st_size
        if lacking <= 0:
            _delete(dispensable[:count])
            break
    backup.check_room(folder, needed)


def _delete(copies: list[Copy]) -> None:
    for copy in copies:
        for file in (*companions(copy.path), copy.path):
            file.unlink(missing_ok=True)
