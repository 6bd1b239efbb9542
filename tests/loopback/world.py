"""Servers, users and ids, as Discord's JSON has them. All but snowflakes are the same on every run."""

import itertools
import time
import zlib
from typing import NamedTuple

TOKEN, APPLICATION = "loopback.bot.token", 9 << 56
LONG_AGO = "2025-01-01T00:00:00+00:00"
EPOCH_MS = 1_420_070_400_000
EVERY_PERMISSION = (1 << 53) - 1
ORDINARY_PERMISSIONS = sum(1 << bit for bit in (10, 11, 15, 16, 31, 38))  # View, send, attach and use commands.
VIEW, SEND, ATTACH, HISTORY, SEND_IN_THREADS, PIN = (1 << bit for bit in (10, 11, 15, 16, 38, 51))
MANAGE_THREADS = 1 << 34
BOT_PERMISSIONS = ORDINARY_PERMISSIONS | PIN
COMMAND, COMPONENT, AUTOCOMPLETE, SUBMIT = 2, 3, 4, 5

_serial = itertools.count()


def snowflake():
    return str((int(time.time() * 1000) - EPOCH_MS) << 22 | next(_serial) % (1 << 22))


def user(name):
    return {"id": str((1 << 59) + zlib.crc32(name.encode())), "username": name, "discriminator": "0", "avatar": None}


BOT_USER = user("rollkeep") | {"bot": True}


def membership(person, permissions=ORDINARY_PERMISSIONS):
    return {"user": person, "roles": [], "joined_at": LONG_AGO, "flags": 0, "permissions": str(permissions)}


class Server(NamedTuple):
    id: int
    channels: range

    @classmethod
    def numbered(cls, number, channels):
        """Servers with consecutive numbers fall on consecutive shards."""
        first = (1 << 60) + (number << 22)
        return cls(first, range(first + 1, first + 1 + channels))

    @property
    def thread(self):
        """Its public thread, which is in its first channel."""
        return self.channels.stop

    @property
    def private_thread(self):
        return self.thread + 1

    def shard(self, shards):
        return (self.id >> 22) % shards

    def channel_json(self, channel, *, locked=False):
        position = channel - self.id
        if channel in (self.thread, self.private_thread):
            state = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": LONG_AGO, "locked": locked}
            counts = {"owner_id": user("owner")["id"], "message_count": 0, "member_count": 1, "thread_metadata": state}
            return (
                self.channel_json(self.channels[0])
                | counts
                | {"id": str(channel), "type": 11 if channel == self.thread else 12, "parent_id": str(self.channels[0])}
            )
        return {"id": str(channel), "guild_id": str(self.id), "type": 0, "name": f"t{position}", "position": position}

    def json(self):
        everyone = {"id": str(self.id), "name": "@everyone", "permissions": str(ORDINARY_PERMISSIONS), "position": 0}
        return {
            "id": str(self.id),
            "name": "A server",
            "owner_id": user("owner")["id"],
            "roles": [everyone],
            "members": [membership(BOT_USER)],
            "member_count": 2,
            "channels": [self.channel_json(channel) for channel in self.channels],
            "unavailable": False,
        }
