"""Messages that notify someone. A mention added by an edit notifies nobody, so these are new."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

import discord

from bot.ui.failures import REQUEST_ERRORS, Failure, classify, describe, retry_seconds
from bot.ui.panel import Panel, to_send
from bot.ui.table_message import Outlet
from engine.table.state import Turn

log = logging.getLogger(__name__)

T = TypeVar("T")

_ATTEMPTS = 5
_NUDGE_ATTEMPTS = 2


async def _persist(outlet: Outlet, request: Callable[[], Awaitable[T]], attempts: int) -> T | None:
    """None if the request never got through."""
    for attempt in range(attempts):
        if seconds := retry_seconds(attempt):
            await outlet.runtime.sleep(seconds)
        try:
            async with outlet.budget.place():
                return await request()
        except REQUEST_ERRORS as error:
            log.warning("A notice was not sent or removed: %s", describe(error))
            if classify(error) is not Failure.PASSING:
                break
    return None


async def _post(
    outlet: Outlet, message: str | Panel, user_ids: Sequence[int], attempts: int
) -> discord.Message | None:
    # The same for every attempt, so that a lost response does not ping anyone twice.
    nonce = secrets.token_hex(12)

    async def send() -> discord.Message:
        if isinstance(message, Panel):
            return await outlet.channel.send(**await to_send(message), nonce=nonce)
        users = [discord.Object(user_id) for user_id in user_ids]
        return await outlet.channel.send(
            " ".join((*(f"<@{user_id}>" for user_id in user_ids), message)),
            allowed_mentions=discord.AllowedMentions(
                everyone=False, roles=False, users=users, replied_user=False
            ),
            nonce=nonce,
        )

    return await _persist(outlet, send, attempts)


async def announce(outlet: Outlet, message: str | Panel, user_ids: Sequence[int] = ()) -> None:
    """Post something that matters to the game, pinging these members."""
    await _post(outlet, message, user_ids, _ATTEMPTS)


class Nudge:
    """The one ping for a player who has used half the clock. It goes when the turn does."""

    def __init__(self, outlet: Outlet, message_id: int | None, changed: Callable[[], None]) -> None:
        self.message_id = message_id
        self._outlet, self._changed = outlet, changed
        self._wanted: tuple[Turn, int] | None = None
        self._done: tuple[Turn, int] | None = None
        self._worker: asyncio.Task[None] | None = None

    def skip(self, turn: Turn, user_id: int) -> None:
        """Count this turn as pinged already."""
        self._done = turn, user_id

    def want(self, wanted: tuple[Turn, int] | None) -> None:
        self._wanted = wanted
        if self._worker is None and self._is_behind():
            self._worker = self._outlet.runtime.tasks.spawn(self._work())

    def _is_behind(self) -> bool:
        if self._wanted is None:
            return self.message_id is not None
        return self._wanted != self._done

    async def _work(self) -> None:
        try:
            while self._is_behind():
                await (self._send() if self.message_id is None else self._remove())
                self._changed()
        finally:
            self._worker = None

    async def _send(self) -> None:
        self._done = self._wanted
        if self._wanted is not None and self._outlet.budget.has_slack():
            sent = await _post(self._outlet, "your turn!", [self._wanted[1]], _NUDGE_ATTEMPTS)
            self.message_id = sent.id if sent else None

    async def _remove(self) -> None:
        message = self._outlet.channel.get_partial_message(self.message_id or 0)
        await _persist(self._outlet, message.delete, _ATTEMPTS)
        self.message_id = None
