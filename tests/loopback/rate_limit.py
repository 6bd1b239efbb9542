"""Discord's limits on all of a bot's requests and on each route. Answers to interactions are exempt."""

import time

REQUESTS_A_SECOND = 50
ROUTE_REQUESTS_A_SECOND = 5
"""For one route in one channel. Discord does not publish its own figures."""


class RateLimit:
    def __init__(self, most=REQUESTS_A_SECOND):
        self._most = most
        self.refused = 0
        """How many requests were answered with a 429."""
        self._window_ends, self._taken = 0, 0

    def wait(self):
        """Count a request, and give the seconds that it is told to wait, or 0."""
        now = time.monotonic()
        if now >= self._window_ends:
            self._window_ends, self._taken = now + 1, 0
        self._taken += 1
        if self._taken <= self._most:
            return 0
        self.refused += 1
        return self._window_ends - now

    def headers(self, bucket):
        """Without these, discord.py would send a route's requests one at a time, and none could overtake another."""
        seconds = max(self._window_ends - time.monotonic(), 0)
        return {
            "X-RateLimit-Bucket": bucket,
            "X-RateLimit-Limit": str(self._most),
            "X-RateLimit-Remaining": str(max(self._most - self._taken, 0)),
            "X-RateLimit-Reset": f"{time.time() + seconds:.3f}",
            "X-RateLimit-Reset-After": f"{seconds:.3f}",
        }
