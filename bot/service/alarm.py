"""A timer that is cheap to put off, which is what nearly every action does to a table's."""

import asyncio
from collections.abc import Awaitable, Callable

from bot.service.runtime import Runtime

_LEEWAY_SECONDS = 1


class Alarm:
    def __init__(self, runtime: Runtime, ring: Callable[[float], Awaitable[None]]) -> None:
        """`ring` is given the moment that was set. Once it has begun, `set` cannot cancel it."""
        self._runtime, self._ring = runtime, ring
        self._sleeper: asyncio.Task[None] | None = None
        self._moment = self._wakes_at = self._span = 0.0

    @property
    def is_set(self) -> bool:
        return self._sleeper is not None

    def set(self, moment: float | None) -> None:
        """Ring once at this moment instead of any other, or with None not at all."""
        if self._sleeper is not None and (moment is None or not self._wakes_by(moment)):
            self._sleeper.cancel()
            self._sleeper = None
        if moment is not None:
            self._moment = moment
            if self._sleeper is None:
                self._aim()
                self._sleeper = self._runtime.tasks.spawn(self._sleep_and_ring())

    def _wakes_by(self, moment: float) -> bool:
        # The second test holds even if the wall clock has been set forward during the sleep.
        seconds = moment - self._runtime.now()
        return self._wakes_at <= moment and self._span <= seconds + _LEEWAY_SECONDS

    def _aim(self) -> None:
        self._wakes_at, self._span = self._moment, self._moment - self._runtime.now()

    async def _sleep_and_ring(self) -> None:
        while True:
            if (seconds := self._wakes_at - self._runtime.now()) > 0:
                await self._runtime.sleep(seconds)
            if self._wakes_at == self._moment:
                break
            self._aim()
        self._sleeper = None
        await self._ring(self._moment)
