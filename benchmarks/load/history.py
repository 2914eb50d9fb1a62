"""Whether a long history slows anything down, and whether an audit or a backup holds up play."""

import asyncio
from collections import defaultdict
from contextlib import AsyncExitStack
from dataclasses import replace
from pathlib import Path
from statistics import median
from time import monotonic

from benchmarks.figures import heading, show
from benchmarks.load.bot_process import holdem
from benchmarks.load.channel import Channel
from benchmarks.load.crowd import answered, new_channels
from benchmarks.load.rig import Rig, running, show_stretches
from benchmarks.load.runs import show_correctness, warm_up_seconds
from benchmarks.load.stored_hands import store_hands

_REGULAR_TABLES = 20
_SAMPLES, _STARTS = 100, 5


def _one_server() -> list[Channel]:
    channels = new_channels(_REGULAR_TABLES)
    return [replace(channel, guild_id=channels[0].guild_id) for channel in channels]


async def _sample(rig: Rig, number: int, timings: dict[str, list[float]]) -> None:
    crowd = rig.crowd
    channel = crowd.channels[number % len(crowd.channels)]
    if player := channel.member_who_is("to act"):
        click = crowd.press(channel, player, "Check" if "Check" in channel.buttons else "Call")
        timings["A click"].append((await answered(click)).seconds)
    for label, name in ("The leaderboard", "poker leaderboard"), ("Statistics", "poker stats"):
        timings[label].append((await answered(crowd.run(channel, name))).seconds)


async def _compare(databases: list[Path], channels: list[Channel]) -> None:
    timings: list[dict[str, list[float]]] = [defaultdict(list) for _ in databases]
    async with AsyncExitStack() as stack:
        rigs = [
            await stack.enter_async_context(running(path, [replace(it) for it in channels]))
            for path in databases
        ]
        await asyncio.gather(*(rig.crowd.sit_down() for rig in rigs))
        # In turns, so that a machine that changes speed affects both alike.
        for number in range(_SAMPLES):
            for rig, found in zip(rigs, timings, strict=True):
                await _sample(rig, number, found)
        for _ in range(_STARTS):
            for rig, found in zip(rigs, timings, strict=True):
                await rig.bot.kill()
                found["Start-up"].append(await rig.start_bot())
    for label in timings[0]:
        short, long = (1000 * median(found[label]) for found in timings)
        show(f"{label}, median (ms)", short, long, long / short)


async def _chores_beside_play(database: Path, tables: int, seconds: float) -> bool:
    async with running(database, new_channels(tables)) as rig:
        await rig.warm_up(warm_up_seconds(tables))
        took: dict[str, list[float]] = defaultdict(list)

        async def repeat(*command: str) -> None:
            end = monotonic() + seconds
            while (began := monotonic()) < end:
                if not await holdem(database, *command):
                    raise RuntimeError(f"holdem {command[0]} failed.")
                took[command[0]].append(monotonic() - began)
                database.with_name("copy.db").unlink(missing_ok=True)

        stretches = [await rig.play(seconds)]
        for command in ("audit",), ("backup", "copy.db"):
            chore = asyncio.create_task(repeat(*command))
            stretches.append(await rig.play(seconds))
            # Play goes on until the chore is over, or the next stretch would open with pings.
            while not chore.done():
                await rig.play(2)
            await chore
        heading(f"{tables:,} tables beside", "nothing", "audits", "backups")
        show_stretches(*stretches)
        show("One takes (s)", "", *map(median, took.values()))
        return await show_correctness(rig)


async def long_history(folder: Path, hands: int, tables: int, seconds: float) -> bool:
    channels = _one_server()
    databases = {count: folder / f"history-{count}.db" for count in (hands // 10, hands)}
    for count, path in databases.items():
        store_hands(path, channels, count)
    heading("Stored hands", *(f"{count:,}" for count in databases), "ratio")
    show("Bytes per hand", *(path.stat().st_size // count for count, path in databases.items()))
    await _compare(list(databases.values()), channels)
    return await _chores_beside_play(databases[hands], tables, seconds)
