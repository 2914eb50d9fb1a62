"""One public message, brought to show what is wanted of it whatever happens to the requests.

A click's own response edits it. Other changes go one request at a time, and the latest wins. When
two edits overlap or one fails, nobody knows which landed last, so the message is written again.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

import discord

from bot.service.runtime import Runtime
from bot.ui.failures import INVALID_FORM, REQUEST_ERRORS, Failure, classify, describe, retry_seconds
from bot.ui.limits import BotTokenBudget
from bot.ui.panel import Panel, to_edit
from bot.ui.reply import TOKEN_SECONDS, Reply

log = logging.getLogger(__name__)

Edit: TypeAlias = Callable[[dict[str, Any]], Awaitable[Any]]

_ATTEMPTS_ONCE_RETIRED = 8


@dataclass(frozen=True, slots=True)
class Outlet:
    """A way into one channel."""

    runtime: Runtime
    budget: BotTokenBudget
    channel: discord.PartialMessageable


class Watcher(Protocol):
    def message_settled(self) -> None: ...
    def message_failed(self, failure: Failure, in_a_row: int) -> None: ...


class TableMessage:
    def __init__(self, outlet: Outlet, id_: int, showing: Panel | None, watcher: Watcher) -> None:
        """`showing` is None if that is not known."""
        self.id = id_
        self._outlet = outlet
        self._watcher: Watcher | None = watcher
        self._wanted = self._sent = showing
        self._to_delete = False
        self._edits_in_flight = 0
        self._in_doubt = False
        self._may_keep_picture = True
        self._worker: asyncio.Task[None] | None = None
        self._token: discord.Interaction[Any] | None = None
        self._token_until = 0.0

    @property
    def settled(self) -> bool:
        return not self._edits_in_flight and self._sent is not None and not self._is_behind()

    def edit_through(self, reply: Reply) -> None:
        """While it lasts, this interaction's token edits the message outside the global limit."""
        self._token = reply.interaction
        self._token_until = self._outlet.runtime.now() + TOKEN_SECONDS

    def show(self, panel: Panel) -> None:
        self._wanted = panel
        self._catch_up()

    def retire(self, last_words: Panel | None) -> None:
        """Leave the message with these words, or with none delete it."""
        self._watcher = None
        self._wanted, self._to_delete = last_words, last_words is None
        self._catch_up()

    def abandon(self) -> None:
        """The message no longer exists."""
        self._watcher, self._wanted, self._to_delete = None, None, False

    async def answer(self, reply: Reply, panel: Panel) -> None:
        self._wanted = panel
        try:
            await self._edit(panel, reply.edit_clicked)
            self.edit_through(reply)
        except REQUEST_ERRORS as error:
            log.warning("A click's redraw was lost: %s", describe(error))
        finally:
            self._catch_up()

    def _is_behind(self) -> bool:
        return self._to_delete or (self._wanted is not None and self._sent != self._wanted)

    def _catch_up(self) -> None:
        if self._worker is None and self._is_behind():
            self._worker = self._outlet.runtime.tasks.spawn(self._work())
        elif self._watcher and self.settled:
            self._watcher.message_settled()

    async def _edit(self, panel: Panel, send: Edit) -> None:
        alone = not self._edits_in_flight
        keep_picture = alone and self._sent is not None and self._sent.picture == panel.picture
        self._in_doubt |= not alone
        self._edits_in_flight += 1
        self._sent = panel
        try:
            await self._send(panel, send, keep_picture)
        except BaseException:
            self._in_doubt = True
            raise
        finally:
            self._edits_in_flight -= 1
            if self._in_doubt and not self._edits_in_flight:
                self._sent, self._in_doubt = None, False

    async def _send(self, panel: Panel, send: Edit, keep_picture: bool) -> None:
        if keep_picture and self._may_keep_picture:
            try:
                await send(await to_edit(panel, keep_picture=True))
                return
            except discord.HTTPException as error:
                # Reports differ on whether `attachment://` finds a file from an earlier request.
                if error.code != INVALID_FORM:
                    raise
                self._may_keep_picture = False
        await send(await to_edit(panel))

    async def _write(self) -> None:
        token = self._token
        if token and self._outlet.runtime.now() < self._token_until:
            try:
                await self._write_with(
                    lambda arguments: token.edit_original_response(**arguments),
                    token.delete_original_response,
                )
                return
            except REQUEST_ERRORS as error:
                # Whatever the reason, the bot's own token is the one whose errors say what to do.
                log.info("An interaction's token was given up: %s", describe(error))
        if self._token is token:
            self._token = None
        if not self._is_behind():
            return
        message = self._outlet.channel.get_partial_message(self.id)
        async with self._outlet.budget.place():
            await self._write_with(lambda arguments: message.edit(**arguments), message.delete)

    async def _write_with(self, edit: Edit, delete: Callable[[], Awaitable[Any]]) -> None:
        if self._to_delete:
            await delete()
            self.abandon()
        elif self._wanted is not None and self._is_behind():
            await self._edit(self._wanted, edit)

    async def _work(self) -> None:
        failures = 0
        try:
            while self._is_behind():
                was_watched = self._watcher is not None
                try:
                    await self._write()
                    failures = 0
                except REQUEST_ERRORS as error:
                    failures += 1
                    if not self._should_retry(error, failures, was_watched):
                        return
                    if seconds := retry_seconds(failures):
                        await self._outlet.runtime.sleep(seconds)
        except Exception:
            # A fault of our own. Unless the watcher hears of it, the table's clock stops for good.
            if self._watcher is not None:
                self._watcher.message_failed(Failure.REJECTED, failures + 1)
            raise
        finally:
            self._worker = None
        self._catch_up()

    def _should_retry(self, error: Exception, failures: int, was_watched: bool) -> bool:
        failure = classify(error)
        log.warning("Message %d could not be updated: %s", self.id, describe(error))
        if self._watcher is not None:
            self._watcher.message_failed(failure, failures)
            return failure is Failure.PASSING
        if failure is Failure.PASSING:
            return failures < _ATTEMPTS_ONCE_RETIRED
        # Retired during the request: its successor may have reopened the thread since.
        return was_watched and failure in (Failure.MESSAGE_FROZEN, Failure.REJECTED)
