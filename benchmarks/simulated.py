"""A client under SimCord, with a count of what it sends."""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Awaitable, Iterator
from contextlib import AbstractContextManager, asynccontextmanager, contextmanager
from dataclasses import dataclass
from json import dumps
from pathlib import Path
from typing import Any
from unittest.mock import patch

import discord
import simcord
from simcord.components import walk_components
from simcord.http import router

from bot import Settings, create_bot

_NAMES = ("Ana", "Ben", "Cyd", "Dee", "Eli", "Fay")
_LONGEST_WAIT_SECONDS = 60
QUICK_POLL_SECONDS = 0.001
CHECK_OR_CALL = r"Check|Call [\d,]+"


@dataclass(slots=True)
class Cost:
    requests: int = 0
    on_bot_token: int = 0
    uploaded: int = 0
    """Bytes of JSON and of pictures."""


@contextmanager
def counting() -> Iterator[Cost]:
    cost, dispatch = Cost(), router.dispatch

    def count(backend: Any, method: str, path: str, **request: Any) -> Any:
        cost.requests += 1
        cost.on_bot_token += not path.startswith(("/interactions/", "/webhooks/"))
        cost.uploaded += len(dumps(request["json"])) if request.get("json") else 0
        cost.uploaded += sum(len(file.fp.getvalue()) for file in request.get("files") or ())
        return dispatch(backend, method, path, **request)

    with patch.object(router, "dispatch", count):
        yield cost


async def cpu_seconds(click: Awaitable[object]) -> float:
    """Of all threads, so a commit and a picture count."""
    began = time.process_time()
    await click
    return time.process_time() - began


def _parts(message: discord.Message) -> list[Any]:
    return list(walk_components([part.to_dict() for part in message.components]))


class Room:
    def __init__(self, env: simcord.Env) -> None:
        self.env = env
        guild = env.create_guild()
        self.channel = guild.create_text_channel("poker")
        self.members = [guild.add_member(env.create_user(name)) for name in _NAMES]
        staff = guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
        self.admin = guild.add_member(env.create_user("Boss"), roles=[staff])

    @property
    def table(self) -> discord.Message:
        return next(message for message in reversed(self.channel.history()) if message.components)

    @property
    def text(self) -> str:
        return "\n".join(part.get("content", "") for part in _parts(self.table))

    @property
    def to_act(self) -> simcord.MemberActor | None:
        return next((it for it in self.members if f"{it.name} to act" in self.text), None)

    def press(self, pattern: str) -> Awaitable[Any]:
        """The click of whoever is to act, on the button whose whole label matches."""
        table, member = self.table, self.to_act
        assert member is not None
        labels = (part.get("label", "") for part in _parts(table))
        (label,) = [label for label in labels if re.fullmatch(pattern, label)]
        return member.click(table, label=label)

    async def go_all_in(self) -> None:
        """Through the form, because a deep stack has no button for it."""
        member = self.to_act
        assert member is not None
        await member.submit_modal(await self.press("Bet|Raise"), {"amount": "all in"})

    async def next_turn(self) -> None:
        for _ in range(_LONGEST_WAIT_SECONDS):
            if self.to_act:
                return
            await self.env.advance_time(1)
        raise RuntimeError(f"Nobody is to act at this table:\n{self.text}")

    async def check_down(self) -> list[float]:
        """Call and check to the showdown. Returns each action's seconds of CPU."""
        seconds = []
        while self.to_act:
            seconds.append(await cpu_seconds(self.press(CHECK_OR_CALL)))
        return seconds

    async def seat_everyone(self) -> None:
        await self.members[0].slash(self.channel, "poker open")
        for member in self.members:
            await member.click(self.table, label="Join")


def polling_every(seconds: float) -> AbstractContextManager[object]:
    """How often SimCord looks whether the bot has finished. It also looks when a task ends."""
    return patch.dict(simcord.Env._settle_internal.__kwdefaults__ or {}, idle=seconds)


@asynccontextmanager
async def room_with(client: discord.Client, **options: Any) -> AsyncIterator[Room]:
    # SimCord otherwise polls for 50 ms after every click.
    with polling_every(QUICK_POLL_SECONDS):
        async with simcord.run(client, settle_timeout=60, **options) as env:
            try:
                room = Room(env)
                await env.settle()
                yield room
            finally:
                await client.close()


@asynccontextmanager
async def poker_room(database: Path, **settings: Any) -> AsyncIterator[Room]:
    """Only the settings that are given are passed on, since older versions have fewer."""

    def sleep(seconds: float) -> Awaitable[object]:
        return room.env.external_wait(asyncio.sleep(seconds), reason="timer")

    client = create_bot(Settings(database=database, **settings), sleep)
    async with room_with(client, shard_count=1) as room:
        yield room
