"""Answering one interaction, within Discord's three seconds and without leaking a secret.

Discord makes a message public in three easy ways: a follow-up that forgets its flag, the first
follow-up to a public deferral, and editing "the original" of a click, which is the public table.
So commands are only ever deferred privately, and secrets leave through this module alone.
"""

import asyncio
import logging
from typing import Any

import discord

from bot.service.runtime import Tasks
from bot.ui.failures import REQUEST_ERRORS, describe
from bot.ui.panel import NO_PINGS, Panel, to_edit, to_send

log = logging.getLogger(__name__)

ACKNOWLEDGE_AFTER_SECONDS = 1.5
TOKEN_SECONDS = 14 * 60
"""An interaction's token lasts 15 minutes."""


async def _arguments(message: str | Panel) -> dict[str, Any]:
    if isinstance(message, Panel):
        return await to_send(message)
    return {"content": message, "allowed_mentions": NO_PINGS}


async def whisper(token: discord.Webhook, message: str | Panel, **extra: Any) -> None:
    """Send a private follow-up on an interaction that has been answered."""
    await token.send(**await _arguments(message), **extra, ephemeral=True)


class Reply:
    def __init__(self, interaction: discord.Interaction[Any], tasks: Tasks) -> None:
        self.interaction = interaction
        self.can_follow_up = False
        self._answering = False
        self._acknowledgement: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(
            ACKNOWLEDGE_AFTER_SECONDS, self._acknowledge_late, tasks
        )

    @property
    def public_message_id(self) -> int | None:
        """The message that was clicked, if everyone can see it."""
        message = self.interaction.message
        return None if message is None or message.flags.ephemeral else message.id

    def finish(self) -> None:
        self._timer.cancel()

    async def privately(self, message: str | Panel, **extra: Any) -> None:
        """Never raises for Discord's faults: whatever was done is done, answered or not."""
        try:
            arguments = await _arguments(message)
            if await self._is_first():
                await self.interaction.response.send_message(**arguments, **extra, ephemeral=True)
            else:
                await self.interaction.followup.send(**arguments, **extra, ephemeral=True)
            self.can_follow_up = True
        except REQUEST_ERRORS as error:
            log.warning("A private reply was lost: %s", describe(error))

    async def in_place(self, panel: Panel) -> None:
        """Redraw the private message that was clicked, or else answer with a new private one."""
        message = self.interaction.message
        if message is None or not (message.flags.ephemeral and message.flags.components_v2):
            await self.privately(panel)
            return
        try:
            await self.edit_clicked(await to_edit(panel))
        except REQUEST_ERRORS as error:
            log.warning("A private redraw was lost: %s", describe(error))

    async def edit_clicked(self, arguments: dict[str, Any]) -> None:
        """Edit the clicked message, public or not. Never give this a secret directly."""
        if await self._is_first():
            await self.interaction.response.edit_message(**arguments)
        else:
            await self.interaction.edit_original_response(**arguments)
        self.can_follow_up = True

    async def publicly(self, message: str | Panel) -> int | None:
        """The new message's id. None if it failed, or if it is too late for a public answer."""
        try:
            arguments = await _arguments(message)
            if not await self._is_first():
                return None
            response = await self.interaction.response.send_message(**arguments)
        except REQUEST_ERRORS as error:
            log.warning("A public reply was lost: %s", describe(error))
            self._answering = False
            return None
        self.can_follow_up = True
        return response.message_id

    async def announce(self, message: str | Panel) -> None:
        """Answer publicly if there is time, and privately if not."""
        if await self.publicly(message) is None:
            await self.privately(message)

    async def ask(self, modal: discord.ui.Modal) -> None:
        try:
            if await self._is_first():
                await self.interaction.response.send_modal(modal)
        except REQUEST_ERRORS as error:
            log.warning("A modal was lost: %s", describe(error))

    async def _is_first(self) -> bool:
        """Claim the one first response, or wait until the late acknowledgement has used it."""
        self._timer.cancel()
        if self._acknowledgement is not None:
            await asyncio.wait([self._acknowledgement])
        first, self._answering = not self._answering, True
        return first

    def _acknowledge_late(self, tasks: Tasks) -> None:
        self._acknowledgement = tasks.spawn(self._acknowledge())

    async def _acknowledge(self) -> None:
        try:
            if self.interaction.message is None:
                await self.interaction.response.defer(ephemeral=True, thinking=True)
            else:
                await self.interaction.response.defer()
            self._answering = True
        except REQUEST_ERRORS as error:
            log.warning("An acknowledgement was lost: %s", describe(error))
