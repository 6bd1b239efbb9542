"""A bot as a process of its own, which knows of no Discord but the loopback and no files but its folder's."""

import asyncio
import contextlib
import os
import signal
import subprocess
import sys
from typing import NamedTuple

from tests.loopback.polling import PATIENCE, until
from tests.loopback.world import TOKEN

ROLLKEEP = (sys.executable, "-m", "rollkeep")
INHERITED = ("PATH", "LANG", "LD_LIBRARY_PATH")


class Ended(NamedTuple):
    status: int
    output: str


class BotProcess:
    def __init__(self, discord, folder, command=(*ROLLKEEP, "run")):
        self.discord, self.folder, self.database = discord, folder, folder / "rollkeep.db"
        self.environment = {name: os.environ[name] for name in INHERITED if name in os.environ} | {
            "DISCORD_TOKEN": TOKEN,
            "DISCORD_API_URL": discord.api_url,
            "DISCORD_GATEWAY_URL": discord.gateway.url,
            "ROLLKEEP_DB": str(self.database),
            "ROLLKEEP_EXPANSIONS": str(folder / "expansions"),
            "HOME": str(folder),
            "SSL_CERT_FILE": os.devnull,  # The loopback has no TLS, and the system's certificates are slow to read.
        }
        self.log = ""
        """All that it has written since it was last started."""
        self._command, self._process, self._reading = command, None, None

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        if self._process:
            await self.stop(signal.SIGKILL)

    @property
    def pid(self):
        return self._process.pid

    async def start(self):
        """Return once every shard has its servers, after which the bot answers."""
        self.discord.gateway.sessions.clear()
        self.log, self._process = "", await self._spawn(self._command, {})
        self._reading = asyncio.create_task(self._read(self._process.stdout))
        await until(lambda: self.discord.gateway.connected or self._reading.done())
        assert self.discord.gateway.connected, f"The bot did not start:\n{self.log}"

    def send_signal(self, number):
        """Signal the bot and its workers, as a terminal or systemd does."""
        _signal_group(self._process, number)

    async def stop(self, number=signal.SIGTERM):
        self.send_signal(number)
        return await self.ended()

    async def ended(self):
        """Wait for the bot and all that it started to be gone, and give its exit status."""
        async with asyncio.timeout(PATIENCE):
            await asyncio.shield(self._reading)
            status = await self._process.wait()
        self._process = None
        return status

    async def logged(self, text):
        await until(lambda: text in self.log)

    async def cli(self, *arguments, **environment):
        """Run a `rollkeep` command to its end, with the bot's settings but for those given."""
        process = await self._spawn((*ROLLKEEP, *map(str, arguments)), environment)
        try:
            output, _ = await asyncio.wait_for(process.communicate(), PATIENCE)
        finally:
            if process.returncode is None:
                _signal_group(process, signal.SIGKILL)
        return Ended(process.returncode, output.decode())

    async def _spawn(self, command, environment):
        return await asyncio.create_subprocess_exec(
            *command,
            cwd=self.folder,
            env=self.environment | environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
            umask=0o022,
        )

    async def _read(self, output):
        while chunk := await output.read(1 << 16):
            self.log += chunk.decode(errors="replace")


def _signal_group(process, number):
    with contextlib.suppress(ProcessLookupError):
        os.killpg(process.pid, number)
