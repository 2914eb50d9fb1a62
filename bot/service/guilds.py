"""Each server's settings, and the clearing away of data that has had its time."""

import asyncio
import logging
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from sqlite3 import Connection

from bot.guild_settings import GuildSettings
from bot.service.runtime import Runtime
from bot.store import guilds, hands, ledger, players, totals
from bot.store.database import StorageFault
from bot.store.totals import DAY_SECONDS

log = logging.getLogger(__name__)

REMOVED_GUILD_SECONDS = 30 * DAY_SECONDS
_DEFAULTS = GuildSettings()


class Guilds:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._settings: dict[int, GuildSettings] = {}

    async def load(self) -> None:
        self._settings = await self._runtime.database.read(guilds.all_settings)

    def settings(self, guild_id: int) -> GuildSettings:
        return self._settings.get(guild_id, _DEFAULTS)

    async def change(
        self, guild_id: int, change: Callable[[GuildSettings], GuildSettings]
    ) -> GuildSettings:
        def save(db: Connection) -> GuildSettings:
            changed = change(guilds.settings(db, guild_id))
            changed.check()
            guilds.save_settings(db, guild_id, changed)
            return changed

        try:
            self._settings[guild_id] = changed = await self._runtime.database.write(save)
        except StorageFault:
            # It may have been saved all the same.
            with suppress(StorageFault):
                await self._reload(guild_id)
            raise
        self._runtime.tasks.spawn(self._try_to_forget_old_hands(guild_id))
        return changed

    async def joined(self, guild_id: int) -> None:
        await self._runtime.database.write(lambda db: guilds.mark_present(db, guild_id))

    async def removed(self, guild_id: int) -> None:
        now = self._runtime.now()
        await self._runtime.database.write(lambda db: guilds.mark_removed(db, guild_id, now))

    async def take_attendance(self, present: Collection[int]) -> None:
        now = self._runtime.now()
        await self._runtime.database.write(lambda db: guilds.take_attendance(db, present, now))

    async def sweep_daily(self, wait: float = 0) -> None:
        await self._runtime.tasks.nap(asyncio.sleep, wait)
        try:
            await self.sweep()
        except StorageFault as fault:
            log.warning("Old data was not cleared away, and is tried again tomorrow: %s", fault)
        self._runtime.tasks.spawn(self.sweep_daily(DAY_SECONDS))

    async def sweep(self) -> None:
        database, now = self._runtime.database, self._runtime.now()

        def forget(db: Connection) -> list[int]:
            players.forget_erasures(db, now)
            totals.forget_old_days(db, now)
            return guilds.removed_before(db, now - REMOVED_GUILD_SECONDS)

        for guild_id in await database.write(forget):
            before = now - REMOVED_GUILD_SECONDS
            delete = partial(guilds.delete_if_removed, guild_id=guild_id, before=before)
            while await database.write(delete):
                pass
            # Not simply dropped: a guild that has just invited the bot back keeps its settings.
            await self._reload(guild_id)
        while await database.write(ledger.delete_abandoned):
            pass
        for guild_id in await database.read(guilds.all_settings):
            await self._forget_old_hands(guild_id)
        # Also for an erasure whose own scrubbing was cut short by a restart.
        await database.scrub()

    async def _reload(self, guild_id: int) -> None:
        # Through the writer, so that the answer cannot overtake a later change.
        self._settings[guild_id] = await self._runtime.database.write(
            lambda db: guilds.settings(db, guild_id)
        )

    async def _try_to_forget_old_hands(self, guild_id: int) -> None:
        # The daily sweep does whatever is left.
        with suppress(StorageFault):
            await self._forget_old_hands(guild_id)

    async def _forget_old_hands(self, guild_id: int) -> None:
        if days := self.settings(guild_id).keep_hands_days:
            before = self._runtime.now() - days * DAY_SECONDS
            while await self._runtime.database.write(
                lambda db: hands.forget_before(db, guild_id, before)
            ):
                pass
