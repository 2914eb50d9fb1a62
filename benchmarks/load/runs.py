"""The runs under load. Each prints its figures, and returns whether the bot stayed correct."""

import asyncio
from pathlib import Path
from time import monotonic

from benchmarks.figures import heading, show
from benchmarks.load.bot_process import holdem
from benchmarks.load.crowd import MIXED, answered, new_channels, until
from benchmarks.load.rig import GAP_SECONDS, Rig, running, show_stretches

_OVERLOADS = (1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 6)


def warm_up_seconds(tables: int) -> float:
    return max(15, tables * 0.06)


async def show_correctness(rig: Rig) -> bool:
    kept = all(lead >= 0 for lead in rig.actions_not_shown().values())
    balanced = await holdem(rig.bot.database, "audit")
    show("Every turn that was shown is on disk", kept)
    show("The books balance", balanced)
    show("Errors logged", rig.bot.errors_logged)
    return kept and balanced and not rig.bot.errors_logged


async def many_tables(folder: Path, tables: int, seconds: float) -> bool:
    """Everyone calls and checks, at a tenth of the tables and at all; then the bot is killed."""
    async with running(folder / "few.db", new_channels(tables // 10)) as rig:
        await rig.warm_up(warm_up_seconds(tables // 10))
        few = await rig.play(seconds)
    async with running(folder / "many.db", new_channels(tables)) as rig:
        await rig.warm_up(warm_up_seconds(tables))
        many = await rig.play(seconds)
        heading("Tables", f"{tables // 10:,}", f"{tables:,}")
        show_stretches(few, many)
        return await _restart(rig)


async def _restart(rig: Rig) -> bool:
    playing = asyncio.create_task(rig.crowd.play(2, GAP_SECONDS))
    await asyncio.sleep(1)
    await rig.bot.kill()
    await playing
    heading("Killed in play, and restarted")
    show("Hands in progress", len(rig.actions_not_shown()))
    correct = await show_correctness(rig)
    launched = monotonic()
    show("From launch to the gateway (s)", await rig.start_bot())
    # Tables are resumed in the order of their opening, so this one has the longest to wait.
    last = next(channel for channel in reversed(rig.crowd.channels) if channel.turn)
    first_click = await answered(rig.crowd.press(last, last.members[0], "My"))
    show("From launch to the first answer (s)", first_click.due + first_click.seconds - launched)
    show_stretches(await rig.play(15))
    return await show_correctness(rig) and correct


async def mixed_play(folder: Path, tables: int, seconds: float, stretches: int) -> bool:
    """Folds, raises, all-ins, pings, timeouts, chat, practice, and tables that come and go."""
    async with running(folder / "mixed.db", new_channels(tables), MIXED) as rig:
        await rig.crowd.sit_down()
        await rig.crowd.play(30, GAP_SECONDS)
        played = [await rig.play(seconds) for _ in range(stretches)]
        heading(f"Mixed play at {tables:,} tables", *(f"part {n + 1}" for n in range(stretches)))
        show_stretches(*played)
        in_play = await rig.bot.ask("census")
        await rig.crowd.go_home(120)
        await asyncio.sleep(3)
        closed = await rig.bot.ask("census")
        heading("Objects held", "in play", "all closed")
        for name in in_play:
            show(name, in_play[name], closed[name])
        return await show_correctness(rig) and not closed["Screen"]


async def overload(folder: Path, tables: int, seconds: float) -> bool:
    """The same tables click ever faster, until answers miss Discord's three seconds."""
    async with running(folder / "overload.db", new_channels(tables)) as rig:
        await rig.warm_up(warm_up_seconds(tables))
        played = {}
        for factor in _OVERLOADS:
            played[f"{factor} x"] = stretch = await rig.play(seconds, GAP_SECONDS / factor)
            if stretch.too_late:
                break
        heading(f"Faster play at {tables:,} tables", *played)
        show_stretches(*played.values())
        stopped, behind = monotonic(), set(rig.crowd.channels)

        # Clocks keep moving the tables, so each one only has to be seen up to date once.
        def caught_up() -> bool:
            behind.intersection_update(it for it, lead in rig.actions_not_shown().items() if lead)
            return not behind

        await until(caught_up, 120, every=2)
        show("Every table shows its saved turn again", not behind)
        show("That took, after the last answer (s)", monotonic() - stopped)
        return await show_correctness(rig) and not behind
