"""Budgets: ours with Discord, and each member's with us."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

# Discord allows a bot 50 requests a second. The rest is for discord.py's own requests.
PLACES = 47
PLACES_FOR_COMFORTS = 30
MEMBER_BURST = 150
MEMBER_REQUESTS_PER_SECOND = 3

# Longer than discord.py goes on retrying, but requests that hang must not shut out all the others.
_LONGEST_HOLD_SECONDS = 30
_FORGET_AFTER_SECONDS = MEMBER_BURST / MEMBER_REQUESTS_PER_SECOND


class Window:
    """What has happened in the last so many seconds."""

    def __init__(self, now: Callable[[], float], seconds: float) -> None:
        self._now, self._seconds = now, seconds
        self._moments: deque[float] = deque()

    def __len__(self) -> int:
        now = self._now()
        # The second test recovers from a clock that was set back.
        while self._moments and not now - self._seconds < self._moments[0] <= now:
            self._moments.popleft()
        return len(self._moments)

    def take(self, limit: int) -> bool:
        """Count one more, unless there are `limit` already."""
        if len(self) >= limit:
            return False
        self._moments.append(self._now())
        return True

    def seconds_to_next(self) -> float:
        return max(0.001, self._moments[0] + self._seconds - self._now())


class BotTokenBudget:
    """Play waits its turn. Comforts are dropped well before play would have to wait.

    A request holds a place until a second after its answer. Counting from its start would not do:
    a stall on the way delivers the requests of two seconds in one.
    """

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._held_until: dict[object, float] = {}
        self._queue = asyncio.Lock()

    @asynccontextmanager
    async def place(self) -> AsyncIterator[None]:
        """Make one request inside this."""
        place = object()
        async with self._queue:
            while self._held() >= PLACES:
                # A request that is answered during the sleep frees its place a second later.
                soonest = min(self._held_until.values()) - self._now()
                await asyncio.sleep(min(max(0.001, soonest), 1))
            self._held_until[place] = self._now() + _LONGEST_HOLD_SECONDS
        try:
            yield
        finally:
            self._held_until[place] = self._now() + 1

    def has_slack(self) -> bool:
        """Whether a comfort may go ahead."""
        return not self._queue.locked() and self._held() < PLACES_FOR_COMFORTS

    def _held(self) -> int:
        now = self._now()
        # The second test recovers from a clock that was set back.
        self._held_until = {
            place: until
            for place, until in self._held_until.items()
            if now < until <= now + _LONGEST_HOLD_SECONDS
        }
        return len(self._held_until)


class MemberLimit:
    """A token bucket for each member who has been active lately."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._buckets: dict[int, tuple[float, float]] = {}
        self._swept_at = now()

    def admits(self, user_id: int, cost: int = 1) -> bool:
        now = self._now()
        if abs(now - self._swept_at) > _FORGET_AFTER_SECONDS:
            self._buckets = {
                user: bucket for user, bucket in self._buckets.items() if bucket[1] > self._swept_at
            }
            self._swept_at = now
        left, seen_at = self._buckets.get(user_id, (MEMBER_BURST, now))
        left = min(MEMBER_BURST, left + max(0, now - seen_at) * MEMBER_REQUESTS_PER_SECOND)
        self._buckets[user_id] = left - cost * (left >= cost), now
        return left >= cost
