"""The screens of all tables, and the stopping and paced restarting of their clocks."""

import asyncio
from collections.abc import Iterable, Sequence

import discord

from bot.render.standings import podium_text
from bot.service.live_table import LiveTable, Outage
from bot.service.services import Services
from bot.store.tables import Messages
from bot.store.totals import Leaderboard
from bot.ui.limits import BotTokenBudget, Window
from bot.ui.panel import GOLD, Panel
from bot.ui.pings import announce
from bot.ui.screen import Screen
from bot.ui.table_message import Outlet
from engine.table.events import Event

# Each costs an edit. A click wakes its own table at once, however long the queue.
TABLES_RESUMED_PER_SECOND = 20


class Screens:
    def __init__(self, client: discord.Client, services: Services) -> None:
        self.budget = BotTokenBudget(services.runtime.now)
        self._client, self._services = client, services
        self._by_guild: dict[int, dict[int, Screen]] = {}
        self._to_resume: dict[int, LiveTable] = {}
        self._resumed = Window(services.runtime.now, 1)
        self._resuming = False
        services.tables.listeners.append(self._table_changed)
        services.seasons.listeners.append(self._season_ended)

    def __len__(self) -> int:
        return sum(map(len, self._by_guild.values()))

    def of(self, table: LiveTable, saved: Messages | None = None) -> Screen:
        screens = self._by_guild.setdefault(table.place.guild_id, {})
        if table.id not in screens:
            outlet = self._outlet(table.place.channel_id)
            screens[table.id] = Screen(self._services, outlet, table, saved, self._release)
        return screens[table.id]

    def in_guild(self, guild_id: int) -> list[Screen]:
        """With those of closed tables that have yet to say so."""
        return list(self._by_guild.get(guild_id, {}).values())

    def in_channel(self, channel_id: int) -> Screen | None:
        table = self._services.tables.in_channel(channel_id)
        return None if table is None else self.of(table)

    def is_table(self, channel_id: int, message_id: int) -> bool:
        screen = self.in_channel(channel_id)
        return screen is not None and screen.is_table(message_id)

    async def recover(self) -> None:
        for table, messages in await self._services.tables.recover():
            self.of(table, messages)

    def suspend(self, tables: Iterable[LiveTable]) -> None:
        for table in tables:
            self._to_resume.pop(table.id, None)
            table.suspend(Outage.GATEWAY)

    def resume(self, tables: Iterable[LiveTable]) -> None:
        self._to_resume.update((table.id, table) for table in tables)
        if self._to_resume and not self._resuming:
            self._resuming = True
            self._services.runtime.tasks.spawn(self._resume_in_turn())

    async def _resume_in_turn(self) -> None:
        try:
            # The window outlasts this task, because servers come back one event at a time.
            while self._to_resume:
                if not self._resumed.take(TABLES_RESUMED_PER_SECOND):
                    seconds = self._resumed.seconds_to_next()
                    await self._services.runtime.tasks.nap(asyncio.sleep, seconds)
                    continue
                table = self._to_resume.pop(next(iter(self._to_resume)))
                table.resume(Outage.GATEWAY)
                # An open table is redrawn by its fresh clock.
                if table.closed and (screen := self._find(table)):
                    screen.refresh()
        finally:
            self._resuming = False

    def _outlet(self, channel_id: int) -> Outlet:
        channel = self._client.get_partial_messageable(channel_id)
        return Outlet(self._services.runtime, self.budget, channel)

    def _release(self, table: LiveTable) -> None:
        screens = self._by_guild[table.place.guild_id]
        del screens[table.id]
        if not screens:
            del self._by_guild[table.place.guild_id]

    def _find(self, table: LiveTable) -> Screen | None:
        return self._by_guild.get(table.place.guild_id, {}).get(table.id)

    def _table_changed(self, table: LiveTable, events: Sequence[Event]) -> None:
        # A table that is refunded while it is being recovered has no screen yet.
        if screen := self._find(table):
            screen.changed(events)

    def _season_ended(self, channel_id: int, final: Leaderboard, fresh_wallets: bool) -> None:
        podium = Panel.of(podium_text(final, fresh_wallets), colour=GOLD)
        self._services.runtime.tasks.spawn(announce(self._outlet(channel_id), podium))
