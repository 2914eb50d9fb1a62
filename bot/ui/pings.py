"""Messages that notify someone. A mention added by an edit notifies nobody, so these are new."""

import asyncio
import logging
from collections.abc import Callable, Sequence

import discord

from bot.ui.failures import REQUEST_ERRORS, Failure, classify, describe, retry_seconds
from bot.ui.panel import Panel, to_send
from bot.ui.table_message import Outlet
from engine.table.state import Turn

log = logging.getLogger(__name__)

_ANNOUNCEMENT_ATTEMPTS = 5


async def _mention(outlet: Outlet, user_ids: Sequence[int], text: str) -> discord.Message:
    users = [discord.Object(user_id) for user_id in user_ids]
    return await outlet.channel.send(
        " ".join((*(f"<@{user_id}>" for user_id in user_ids), text)),
        allowed_mentions=discord.AllowedMentions(
            everyone=False, roles=False, users=users, replied_user=False
        ),
    )


async def announce(outlet: Outlet, message: str | Panel, user_ids: Sequence[int] = ()) -> None:
    """Post something that matters to the game, pinging these members."""
    for attempt in range(1, _ANNOUNCEMENT_ATTEMPTS + 1):
        await outlet.budget.take()
        try:
            if isinstance(message, Panel):
                await outlet.channel.send(**await to_send(message))
            else:
                await _mention(outlet, user_ids, message)
            return
        except REQUEST_ERRORS as error:
            log.warning("An announcement was lost: %s", describe(error))
            if classify(error) is not Failure.PASSING:
                return
        await outlet.runtime.sleep(retry_seconds(attempt + 1))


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
                try:
                    await (self._send() if self.message_id is None else self._remove())
                except REQUEST_ERRORS as error:
                    log.info("A nudge was not sent or removed: %s", describe(error))
                self._changed()
        finally:
            self._worker = None

    async def _send(self) -> None:
        self._done = self._wanted
        if self._wanted is not None and self._outlet.budget.has_slack():
            user_id = self._wanted[1]
            await self._outlet.budget.take()
            self.message_id = (await _mention(self._outlet, [user_id], "your turn!")).id

    async def _remove(self) -> None:
        message = self._outlet.channel.get_partial_message(self.message_id or 0)
        self.message_id = None
        await self._outlet.budget.take()
        await message.delete()
