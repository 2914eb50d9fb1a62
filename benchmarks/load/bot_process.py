"""The bot's process, seen from outside."""

import asyncio
import json
import os
import sys
from asyncio.subprocess import DEVNULL, PIPE
from pathlib import Path

_ROOT = Path(__file__).parents[2]


def _environment(database: Path) -> dict[str, str]:
    return os.environ | {
        "PYTHONPATH": str(_ROOT),
        "DATABASE_PATH": str(database),
        "DISCORD_TOKEN": "not.a.token",
        "LOG_LEVEL": "WARNING",
    }


async def holdem(database: Path, *arguments: str) -> bool:
    """Run an offline command, such as `audit`, and say whether it succeeded."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", *arguments),
        cwd=database.parent,
        env=_environment(database),
        stdout=DEVNULL,
    )
    return await process.wait() == 0


class BotProcess:
    _process: asyncio.subprocess.Process

    def __init__(self, database: Path) -> None:
        self.database = database
        self.log = database.with_suffix(".log")

    async def start(self, port: int) -> None:
        with self.log.open("ab") as log:
            self._process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "benchmarks.load.launch", str(port)),
                cwd=self.database.parent,
                env=_environment(self.database),
                stdin=PIPE,
                stdout=PIPE,
                stderr=log,
            )

    async def kill(self) -> None:
        if self._process.returncode is None:
            self._process.kill()
        await self._process.wait()

    async def ask(self, question: str) -> dict[str, float]:
        """The answer of that method of `launch.Probe`."""
        assert self._process.stdin and self._process.stdout
        self._process.stdin.write(f"{question}\n".encode())
        answer = await asyncio.wait_for(self._process.stdout.readline(), 60)
        if not answer:
            raise RuntimeError(f"The bot has stopped:\n{self.log.read_text()[-2000:]}")
        return dict(json.loads(answer))

    async def resident_megabytes(self) -> float:
        ps = await asyncio.create_subprocess_exec(
            "ps", "-o", "rss=", "-p", str(self._process.pid), stdout=PIPE
        )
        return int((await ps.communicate())[0]) * 1024 / 1e6

    @property
    def errors_logged(self) -> int:
        return self.log.read_text().count(" ERROR ")
