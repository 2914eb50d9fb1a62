"""Transactions. Each one is a plain function, run whole on its connection's own thread.

Tasks that awaited statement by statement would share one transaction, and could be cancelled in
the middle of it. A function cannot be. Writers that arrive while a commit is under way share the
next one, each under its own savepoint, so a busy bot does not wait for the disk more often.
"""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from typing import Any, Protocol, TypeAlias, TypeVar

from bot.model import StorageFault
from bot.store.sql import Connection, Work, is_fault

T = TypeVar("T")
_Write: TypeAlias = tuple[Work[Any], asyncio.Future[Any]]
_Outcome: TypeAlias = tuple[Any, Exception | None]


class Link(Protocol):
    """One connection, on a thread of its own. It does what it is asked in order, closing too."""

    async def run(self, work: Work[T]) -> T:
        """In one transaction. Raises `StorageFault`, or whatever the work does."""

    async def close(self) -> None: ...


class Writer(Link, Protocol):
    @property
    def is_connected(self) -> bool: ...

    async def scrub(self) -> bool: ...


def _attempt(db: Connection, work: Work[Any]) -> _Outcome:
    outcome: _Outcome
    db.execute("SAVEPOINT work")
    try:
        outcome = work(db), None
    except sqlite3.OperationalError:
        raise
    except Exception as error:
        db.execute("ROLLBACK TO work")
        outcome = None, StorageFault(str(error)) if is_fault(error) else error
    db.execute("RELEASE work")
    return outcome


class Database:
    def __init__(self, writer: Writer, reader: Link, reporter: Link) -> None:
        self.commit_listeners: list[Callable[[float], None]] = []
        """Told how many seconds each commit took, its work included."""
        self._writer, self._reader, self._reporter = writer, reader, reporter
        self._waiting: list[_Write] = []
        self._committer: asyncio.Task[None] | None = None
        self._closed = self._is_failing = self._has_lone_writer = False

    @property
    def is_up(self) -> bool:
        """Whether it is connected, and took the latest write."""
        return self._writer.is_connected and not (self._closed or self._is_failing)

    async def write(self, work: Work[T]) -> T:
        """Return once the work is on disk. If it raises, none of it is."""
        self._require_open()
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        has_committer = self._committer is not None and not self._committer.done()
        if has_committer or self._has_lone_writer:
            self._waiting.append((work, done))
            # In a task of its own, so that a cancelled writer does not take the others with it.
            if not has_committer:
                self._committer = asyncio.create_task(self._commit_waiting())
        else:
            self._has_lone_writer = True
            try:
                await self._settle([(work, done)])
            finally:
                self._has_lone_writer = False
        return await done

    async def repeat(self, batch: Work[bool]) -> None:
        """Write batch after batch while there is more, with other writers' turns between."""
        while await self.write(batch):
            pass

    async def read(self, work: Work[T]) -> T:
        """A quick look at one consistent state."""
        self._require_open()
        return await self._reader.run(work)

    async def report(self, work: Work[T]) -> T:
        """A read that may take a while, kept out of the way of the quick ones."""
        self._require_open()
        return await self._reporter.run(work)

    async def scrub(self) -> bool:
        """Overwrite what is left of deleted rows, as far as the engine lets the bot.

        False if a long read, such as an audit or a backup, is in the way.
        """
        self._require_open()
        return await self._writer.scrub()

    async def close(self) -> None:
        self._closed = True
        if self._committer is not None:
            await asyncio.wait([self._committer])
        for link in (self._reporter, self._reader, self._writer):
            await link.close()

    def _require_open(self) -> None:
        if self._closed:
            raise StorageFault("the bot is shutting down")

    async def _commit_waiting(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            await self._settle(batch)

    async def _settle(self, batch: list[_Write]) -> None:
        """Commit them together, and give each its outcome."""
        began, self._is_failing = time.perf_counter(), False
        try:
            outcomes = await self._commit([work for work, _ in batch])
        except StorageFault as fault:
            outcomes = [(None, StorageFault(*fault.args)) for _ in batch]
            self._is_failing = True
        except Exception as error:
            outcomes = [(None, error)] * len(batch)
        for listener in self.commit_listeners:
            listener(time.perf_counter() - began)
        for (_, done), (result, failure) in zip(batch, outcomes, strict=True):
            if done.cancelled():
                continue
            if failure is None:
                done.set_result(result)
            else:
                done.set_exception(failure)

    async def _commit(self, batch: list[Work[Any]]) -> list[_Outcome]:
        if len(batch) == 1:
            # It needs no savepoint, which costs two round trips to a server.
            return [(await self._writer.run(batch[0]), None)]
        return await self._writer.run(lambda db: [_attempt(db, work) for work in batch])
