"""Keeps one message in the channel as the table: posting it, and replacing it when need be."""

import hashlib
import logging
from collections import deque
from typing import Protocol

from bot.service.live_table import LiveTable
from bot.store.tables import Messages
from bot.ui.failures import REQUEST_ERRORS, Failure, classify, describe, retry_seconds
from bot.ui.lag import Lag
from bot.ui.limits import Window
from bot.ui.pages import Pages
from bot.ui.panel import Panel, to_send
from bot.ui.reply import Reply
from bot.ui.table_message import Outlet, TableMessage

log = logging.getLogger(__name__)

# Some channels have a bot that deletes every message, and it must not be raced at full speed.
PROMPT_REPOSTS_PER_MINUTE = 3
REPOST_PAUSE_SECONDS = 5


class Owner(Protocol):
    def refresh(self) -> None: ...
    def posted(self, is_new_page: bool) -> None: ...
    def nothing_to_publish(self) -> None: ...
    def lose_channel(self, *, may_still_edit: bool = False) -> None: ...


class Publisher:
    def __init__(
        self, outlet: Outlet, table: LiveTable, pages: Pages, saved: Messages | None, owner: Owner
    ) -> None:
        """`saved` is given for a table from before a restart."""
        self.message_id = saved.table_id if saved else None
        """The latest message, even if it has been deleted."""
        self.page = saved.page if saved else None
        self._outlet, self._table, self._pages, self._owner = outlet, table, pages, owner
        self._lag = Lag(table)
        self._message: TableMessage | None = None
        if self.message_id is not None:
            self._message = TableMessage(outlet, self.message_id, None, self)
        self._retired: deque[int] = deque(maxlen=4)
        self._deleted_while_posting: set[int] = set()
        self._reposts = Window(outlet.runtime.now, 60)
        self._spent_nonces = 0
        self._post_may_exist = saved is not None
        self._posting = self._must_move = self._must_pause = self._stopped = False

    def catch_up(self) -> None:
        """Start whatever request is missing."""
        if self._needs_post() and not self._posting:
            self._posting = True
            self._outlet.runtime.tasks.spawn(self._post_until_done())
        if self._message is not None and self.page == self._pages.number:
            self._message.show(self._pages.panel())
        if not (self._shows_the_game() or self._must_pause or self._stopped):
            self._lag.begin()

    def is_table(self, message_id: int | None) -> bool:
        return self._message is not None and self._message.id == message_id

    async def redraw(self, click: Reply) -> None:
        """Answer a click on the table's message."""
        if self._message is not None:
            pages = self._pages
            panel = pages.panel() if self.page == pages.number else pages.last_words(self.page)
            await self._message.answer(click, panel)

    async def post_through(self, reply: Reply) -> bool:
        """Post as a command's response. If that cannot be, the next `catch_up` posts instead."""
        if self._posting:
            return False
        self._posting = self._must_move = True
        try:
            page, panel = self._pages.number, self._pages.panel()
            if (message_id := await reply.publicly(panel)) is not None:
                self._adopt(message_id, page, panel, reply)
        finally:
            self._posting = False
        return message_id is not None

    def move_down(self) -> None:
        self._must_move = True
        self._owner.refresh()

    def remove_copy(self, message_id: int) -> None:
        """Delete a table message that a crash or a lost response left behind, if this is one."""
        if not (self._posting or message_id == self.message_id or message_id in self._retired):
            self._retired.append(message_id)
            TableMessage(self._outlet, message_id, None, self).retire(None)

    def message_deleted(self, message_id: int) -> None:
        if self._message is not None and self._message.id == message_id:
            self._message.abandon()
            self._message = None
            self._must_pause = not self._reposts.take(PROMPT_REPOSTS_PER_MINUTE)
            self._owner.refresh()
        elif self._posting:
            # The gateway can tell of a message's end before its own post has been answered.
            self._deleted_while_posting.add(message_id)

    def stop(self, may_still_edit: bool) -> None:
        """Post no more, and run no clock that nobody can see."""
        self._stopped = True
        self._lag.stop_clock()
        if self._message is not None and not may_still_edit:
            self._message.abandon()
            self._message = None

    def sign_off(self) -> None:
        """After `stop`, leave the closed table in the last message."""
        self._lag.end()
        if self._message is not None:
            self._message.retire(self._pages.panel())

    def message_settled(self) -> None:
        if self._shows_the_game() and not self._stopped:
            self._lag.end()
            if not self._posting and not self._needs_post():
                self._owner.nothing_to_publish()

    def message_failed(self, failure: Failure, in_a_row: int) -> None:
        if failure is Failure.PASSING:
            self._lag.failed(in_a_row)
        elif failure is Failure.NO_ACCESS:
            self._owner.lose_channel()
        elif failure is Failure.MESSAGE_GONE and self._message is not None:
            self.message_deleted(self._message.id)
        else:
            self.move_down()

    def _shows_the_game(self) -> bool:
        message = self._message
        return message is not None and self.page == self._pages.number and message.settled

    def _needs_post(self) -> bool:
        behind = self._message is None or self._must_move or self.page != self._pages.number
        return behind and not self._stopped

    async def _post_until_done(self) -> None:
        failures = 0
        try:
            while self._needs_post():
                try:
                    await self._post()
                    failures = 0
                except REQUEST_ERRORS as error:
                    log.warning("Table %d was not posted: %s", self._table.id, describe(error))
                    failures += 1
                    if not self._should_post_again(classify(error), failures):
                        return
                    if seconds := retry_seconds(failures):
                        await self._outlet.runtime.sleep(seconds)
        except Exception:
            self._give_up()
            raise
        finally:
            self._posting = False
        self._owner.refresh()

    def _should_post_again(self, failure: Failure, in_a_row: int) -> bool:
        self._post_may_exist = True
        if failure is Failure.MESSAGE_GONE:
            # An earlier attempt landed and was deleted, and Discord will not use its nonce again.
            self._spent_nonces += 1
        if failure in (Failure.PASSING, Failure.MESSAGE_GONE):
            self._lag.failed(in_a_row)
            return True
        if failure is Failure.REJECTED:
            self._give_up()
        else:
            self._owner.lose_channel(may_still_edit=True)
        return False

    def _give_up(self) -> None:
        """Until the next change. A stopped clock would make none, and lock the chips in."""
        self._lag.end()
        self._owner.nothing_to_publish()

    async def _post(self) -> None:
        if self._must_pause:
            await self._outlet.runtime.sleep(REPOST_PAUSE_SECONDS)
            self._must_pause = False
        async with self._outlet.budget.place():
            if self._stopped:
                return
            page, panel = self._pages.number, self._pages.panel()
            sent = await self._outlet.channel.send(**await to_send(panel), nonce=self._nonce())
        self._adopt(sent.id, page, None if self._post_may_exist else panel)

    def _nonce(self) -> str:
        """Discord answers a repeated nonce with the first message, so a retry posts no second.

        It names the message to be replaced, which outlasts both a restart and a change of page.
        """
        cause = self._table.place.channel_id, self._table.id, self.message_id, self._spent_nonces
        return hashlib.sha256(repr(cause).encode()).hexdigest()[:24]

    def _adopt(
        self, message_id: int, page: int, showing: Panel | None, reply: Reply | None = None
    ) -> None:
        old, old_page, is_new_page = self._message, self.page, page != self.page
        self._message = TableMessage(self._outlet, message_id, showing, self)
        if reply is not None:
            self._message.edit_through(reply)
        self.message_id, self.page, self._spent_nonces = message_id, page, 0
        self._must_move = self._must_pause = self._post_may_exist = False
        # Only now: were the old page's words to fail, an unadopted post would be made again.
        if old is not None:
            self._retired.append(old.id)
            old.retire(self._pages.last_words(old_page) if is_new_page else None)
        self._owner.posted(is_new_page)
        deleted, self._deleted_while_posting = self._deleted_while_posting, set()
        if message_id in deleted:
            self.message_deleted(message_id)
        elif self._stopped and self._table.closed:
            self.sign_off()
