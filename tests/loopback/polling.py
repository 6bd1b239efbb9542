"""Waiting for something to happen, never for a fixed time."""

import asyncio

PATIENCE = 60
"""Seconds after which a wait has failed, even on a busy machine."""


async def until(condition):
    """Give the condition's value as soon as it is true."""
    async with asyncio.timeout(PATIENCE):
        while not (value := condition()):
            await asyncio.sleep(0.01)
    return value
