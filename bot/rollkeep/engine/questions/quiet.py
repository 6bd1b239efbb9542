"""When a member does not want pings: their quiet hours, and until the day they are back."""

import json
from dataclasses import dataclass
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from rollkeep.engine.transaction import Transaction
from rollkeep.model.values import Seat
from rollkeep_storage import library
from rollkeep_storage.library import Shelf

QUIET_HOURS = "quiet hours"


@dataclass(frozen=True)
class QuietHours:
    """Minutes after midnight on the member's own clock. They may run past midnight."""

    start: int
    end: int
    zone: str

    def over_at(self, moment: int) -> int:
        """The end of the quiet hours that this moment falls in, or else the moment itself."""
        local = datetime.fromtimestamp(moment, ZoneInfo(self.zone))
        minute = local.hour * 60 + local.minute
        if (minute - self.start) % 1440 >= (self.end - self.start) % 1440:
            return moment
        return int((local.replace(second=0) + timedelta(minutes=(self.end - minute) % 1440)).timestamp())


def preferences(server: int, user: int) -> Shelf:
    """They hold in all of a member's campaigns on the server."""
    return Shelf(server, "user", user, "preference")


def quiet_hours(tx: Transaction, user: int) -> QuietHours | None:
    stored = library.get(tx.db, preferences(tx.origin.server, user), QUIET_HOURS)
    return QuietHours(**json.loads(stored)) if stored else None


def reachable_at(tx: Transaction, seat: Seat) -> int:
    """The first moment from now at which this seat may be pinged."""
    moment, user = max(tx.now, tx.turns.back_at.get(seat, 0)), tx.campaign.member(seat).user
    hours = quiet_hours(tx, user) if user and user != tx.origin.person.id else None
    return hours.over_at(moment) if hours else moment
