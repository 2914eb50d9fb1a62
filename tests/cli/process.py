"""Runs the program in a process of its own, for tests of signals, pipes and exit codes."""

import asyncio
import os
import sys
from asyncio.subprocess import PIPE
from contextlib import asynccontextmanager
from pathlib import Path

ROOT = Path(__file__).parents[2]
# Only there to end a hung test. Nothing is asserted about how long a step takes.
PATIENCE_SECONDS = 60


@asynccontextmanager
async def python_process(*arguments, stdout=PIPE, **environment):
    process = await asyncio.create_subprocess_exec(
        sys.executable,
        *arguments,
        stdout=stdout,
        stderr=PIPE,
        env={**os.environ, "PYTHONPATH": str(ROOT), **environment},
    )
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            yield process
    finally:
        if process.returncode is None:
            process.kill()
            await process.communicate()


async def ending(process):
    """Waits for the exit status and for all that was written to standard error."""
    _, errors = await process.communicate()
    return process.returncode, errors.decode()
