"""Discord's gateway, for one shard."""

import asyncio
import zlib
from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from functools import partial

import orjson
from aiohttp import web

from benchmarks.load import payloads
from benchmarks.load.channel import Channel
from benchmarks.load.payloads import Json

_DISPATCH, _HEARTBEAT, _IDENTIFY, _HELLO, _HEARTBEAT_ACK = 0, 1, 2, 10, 11


class Gateway:
    def __init__(self, channels: Collection[Channel]) -> None:
        self.connected = asyncio.Event()
        self._channels = channels
        self._outbox: asyncio.Queue[Json] = asyncio.Queue()
        self._sequence = 0

    def dispatch(self, event: str, data: Json) -> None:
        """Never waits, so that a slow bot cannot slow the schedule."""
        self._sequence += 1
        self._outbox.put_nowait({"op": _DISPATCH, "t": event, "s": self._sequence, "d": data})

    async def serve(self, request: web.BaseRequest) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        self._outbox = asyncio.Queue()
        self._outbox.put_nowait({"op": _HELLO, "d": {"heartbeat_interval": 41_250}})
        sender = asyncio.create_task(self._send(socket, request.query.get("compress")))
        try:
            async for frame in socket:
                operation = frame.json()["op"] if frame.type is web.WSMsgType.TEXT else None
                if operation == _HEARTBEAT:
                    # An instant answer would reach discord.py before it has noted the question.
                    answer = partial(self._outbox.put_nowait, {"op": _HEARTBEAT_ACK})
                    asyncio.get_running_loop().call_later(0.1, answer)
                elif operation == _IDENTIFY:
                    self._welcome(str(request.url.with_query(None)))
        finally:
            self.connected.clear()
            sender.cancel()
        return socket

    async def _send(self, socket: web.WebSocketResponse, compression: str | None) -> None:
        stream = zlib.compressobj(1)
        with suppress(ConnectionError):
            while True:
                text = orjson.dumps(await self._outbox.get())
                if compression == "zlib-stream":
                    packed = stream.compress(text) + stream.flush(zlib.Z_SYNC_FLUSH)
                    await socket.send_bytes(packed)
                else:
                    await socket.send_str(text.decode())

    def _welcome(self, url: str) -> None:
        guilds = defaultdict(list)
        for channel in self._channels:
            guilds[channel.guild_id].append(channel.id)
        ready = {
            "user": payloads.user(payloads.APPLICATION_ID),
            "guilds": [{"id": str(guild_id), "unavailable": True} for guild_id in guilds],
            "session_id": "session",
            "shard": [0, 1],
            "resume_gateway_url": url,
        }
        self.dispatch("READY", ready)
        for guild_id, channel_ids in guilds.items():
            self.dispatch("GUILD_CREATE", payloads.guild(guild_id, channel_ids))
        self.connected.set()
