"""Everything that one table shows in its channel. The game never waits for any of it.

Each hand, and the closing summary, is a page with a message of its own. `refresh` compares the
table with what has been posted and starts whatever is missing, so it may be called at any time.
"""

import asyncio
import hashlib
import logging
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace

from bot.service.live_table import LiveTable, Outage
from bot.service.services import Services
from bot.store.database import StorageFault
from bot.store.tables import Messages
from bot.ui.card_push import CardPush
from bot.ui.chances import Chances
from bot.ui.failures import REQUEST_ERRORS, Failure, classify, describe, retry_seconds
from bot.ui.panel import Panel, to_send
from bot.ui.panels.table import Scene, past_note_panel, past_result_panel, table_panel
from bot.ui.pings import Nudge, announce
from bot.ui.reply import Reply
from bot.ui.table_message import Outlet, TableMessage
from engine.errors import Refusal
from engine.table import commands, events
from engine.table.state import Ending, Turn
from engine.table.view import TableView

log = logging.getLogger(__name__)

CHAT_MESSAGES_THAT_BURY = 8
MOVE_AFTER_SECONDS = 2
MOVE_AGAIN_AFTER_SECONDS = 15
_FAILURES_THAT_STOP_THE_CLOCK = 2
_RETRY_CLOSING_SECONDS = 30


def _page(view: TableView) -> int:
    """Twice the deal's number, plus one for a summary. The database holds these."""
    has_summary = view.closed and view.turn.deal and view.ending is not Ending.UNREACHABLE
    return 2 * view.turn.deal + bool(has_summary)


class Screen:
    def __init__(
        self,
        services: Services,
        outlet: Outlet,
        table: LiveTable,
        saved: Messages | None,
        release: Callable[[LiveTable], None],
    ) -> None:
        """`saved` is given for a table from before a restart."""
        self.table = table
        self.cards = CardPush(outlet.runtime, table)
        self._services, self._outlet, self._release = services, outlet, release
        self._runtime = outlet.runtime
        self._chances = Chances(outlet.runtime, self.refresh)
        self._nudge = Nudge(outlet, saved.ping_id if saved else None, self._save_messages)
        self._message: TableMessage | None = None
        self._page = saved.page if saved else None
        self._saved = saved or Messages()
        self._retired: deque[int] = deque(maxlen=4)
        self._last_result: Scene | None = None
        self._drawn: tuple[object, Panel] | None = None
        self._view: tuple[int, TableView] | None = None
        self._holds = self._chat = 0
        self._moved_at = 0.0
        self._posting = self._must_move = self._unreachable = self._finished = False
        self._post_may_exist = saved is not None
        if saved and saved.table_id:
            self._message = TableMessage(outlet, saved.table_id, None, self)
        if saved and (nudge := self._nudge_wanted()):
            self._nudge.skip(*nudge)
        self._note_result()

    @property
    def view(self) -> TableView:
        """A spectator's view."""
        if self._view is None or self._view[0] != self.table.revision:
            self._view = self.table.revision, self.table.view()
        return self._view[1]

    def changed(self, happened: Sequence[events.Event]) -> None:
        self._note_result()
        for event in happened:
            if isinstance(event, events.TournamentStarted):
                self._ping(event.entrants, "the tournament is starting. Good luck!")
            elif isinstance(event, events.SeatedFromList):
                self._ping([event.player], "a seat came free, and it is yours.")
        self.refresh()

    def refresh(self) -> None:
        if self._holds or self._finished:
            return
        if self._unreachable:
            self._finish_if_closed()
            return
        self._nudge.want(self._nudge_wanted())
        if self._message is not None and self._page == _page(self.view):
            self._message.show(self._panel())
        if self._needs_post() and not self._posting:
            self._posting = True
            self._runtime.tasks.spawn(self._post_until_done())

    @contextmanager
    def expecting_click(self) -> Iterator[None]:
        """Keep the background from drawing a change that a click's response is about to draw."""
        self._holds += 1
        try:
            yield
        except BaseException:
            self._holds -= 1
            self.refresh()
            raise
        self._holds -= 1

    async def answer(self, reply: Reply, otherwise: Callable[[], str]) -> None:
        """Redraw the table with a click's response, or else say `otherwise` in private."""
        clicked, message = reply.public_message_id, self._message
        if message is not None and clicked == message.id:
            panel = self._panel() if self._page == _page(self.view) else self._last_words()
            # It runs once the response is under way, and so finds no edit left to make.
            asyncio.get_running_loop().call_soon(self.refresh)
            await message.answer(reply, panel)
            return
        if clicked and not self._posting and clicked not in self._retired:
            # A copy that a crash or a lost response left behind.
            TableMessage(self._outlet, clicked, None, self).retire(None)
        self.refresh()
        await reply.privately(otherwise())

    async def post_through(self, reply: Reply) -> None:
        """Post the table at the bottom as a command's response, if it can be."""
        message_id = None
        if not self._posting:
            self._posting = True
            page, panel = _page(self.view), self._panel()
            try:
                message_id = await reply.publicly(panel)
            finally:
                self._posting = False
            if message_id is None:
                self._must_move = True
            else:
                self._unreachable = False
                self._posted(message_id, page, panel).edit_through(reply)
        self.refresh()
        if message_id is None:
            await reply.privately("The table is at the bottom of this channel.")

    def chat_arrived(self) -> None:
        self._chat += 1
        if self._chat == CHAT_MESSAGES_THAT_BURY and not self.table.closed:
            self._runtime.tasks.spawn(self._move_down_soon(self._message))

    def message_deleted(self, message_id: int) -> None:
        if self._message is not None and self._message.id == message_id:
            self._message.abandon()
            self._message = None
            self.refresh()

    def lose_channel(self, *, may_still_edit: bool = False) -> None:
        """Close the table, because it can no longer be shown."""
        if not self._unreachable:
            self._unreachable = True
            self._runtime.tasks.spawn(self._close_unreachable(may_still_edit))

    def message_settled(self) -> None:
        self.table.resume(Outage.MESSAGES)
        if self.table.closed and not self._posting and not self._needs_post():
            self._finish_if_closed()

    def message_failed(self, failure: Failure, in_a_row: int) -> None:
        if failure is Failure.NO_ACCESS:
            self.lose_channel()
        elif failure is Failure.MESSAGE_LOST:
            self._must_move = True
            self.refresh()
        elif failure is Failure.REJECTED:
            self.table.resume(Outage.MESSAGES)
            self._finish_if_closed()
        elif in_a_row >= _FAILURES_THAT_STOP_THE_CLOCK:
            self.table.suspend(Outage.MESSAGES)

    def _scene(self) -> Scene:
        table = self.table
        drawn = self._services.guilds.settings(table.place.guild_id).drawn_table
        return Scene(table.id, self.view, table.people, table.last_hand, drawn)

    def _panel(self) -> Panel:
        chances = self._chances.of(self.view.deal.hand if self.view.deal else None)
        key = self.table.revision, chances
        if self._drawn is None or self._drawn[0] != key:
            self._drawn = key, table_panel(replace(self._scene(), chances=chances))
        return self._drawn[1]

    def _note_result(self) -> None:
        view = self.view
        if view.deal and view.deal.hand.result and self._page in (None, 2 * view.turn.deal):
            self._last_result = self._scene()

    def _last_words(self) -> Panel:
        scene = self._last_result
        if scene and scene.view.deal and 2 * scene.view.turn.deal == self._page:
            return past_result_panel(scene, scene.view.deal)
        if not self._page:
            return past_note_panel("The game began here. It goes on below.")
        if self.table.closed:
            return past_note_panel("The table closed.")
        return past_note_panel("This hand is over. `/poker history` shows it.")

    def _needs_post(self) -> bool:
        behind = self._message is None or self._must_move or self._page != _page(self.view)
        return behind and not self._unreachable

    async def _post_until_done(self) -> None:
        failures = 0
        try:
            while self._needs_post():
                try:
                    await self._post()
                    failures = 0
                except REQUEST_ERRORS as error:
                    log.warning("Table %d was not posted: %s", self.table.id, describe(error))
                    failures, self._post_may_exist = failures + 1, True
                    failure = classify(error)
                    if failure in (Failure.NO_ACCESS, Failure.MESSAGE_LOST):
                        self.lose_channel(may_still_edit=True)
                        return
                    self.message_failed(failure, failures)
                    if failure is not Failure.PASSING:
                        return
                    if seconds := retry_seconds(failures):
                        await self._runtime.sleep(seconds)
        finally:
            self._posting = False
        self.refresh()

    async def _post(self) -> None:
        await self._outlet.budget.take()
        page, panel = _page(self.view), self._panel()
        # Discord answers a repeated nonce with the first message, so a retry posts no second one.
        cause = self.table.place.channel_id, self.table.id, page, self._saved.table_id
        nonce = hashlib.sha256(repr(cause).encode()).hexdigest()[:24]
        sent = await self._outlet.channel.send(**await to_send(panel), nonce=nonce)
        self._posted(sent.id, page, None if self._post_may_exist else panel)

    def _posted(self, message_id: int, page: int, showing: Panel | None) -> TableMessage:
        if old := self._message:
            self._retired.append(old.id)
            old.retire(None if page == self._page else self._last_words())
        view, is_new_page = self.view, page != self._page
        if is_new_page and page == _page(view) and view.deal and not view.deal.hand.result:
            self.cards.deal(view.deal.players)
        self._message = TableMessage(self._outlet, message_id, showing, self)
        self._page, self._chat = page, 0
        self._must_move = self._post_may_exist = False
        self._note_result()
        self._save_messages()
        return self._message

    async def _move_down_soon(self, buried: TableMessage | None) -> None:
        not_before = self._moved_at + MOVE_AGAIN_AFTER_SECONDS - self._runtime.now()
        await self._runtime.sleep(max(MOVE_AFTER_SECONDS, not_before))
        if self._message is not buried:
            return
        if self._outlet.budget.has_slack():
            self._must_move, self._moved_at = True, self._runtime.now()
            self.refresh()
        else:
            self._chat = CHAT_MESSAGES_THAT_BURY - 1

    def _nudge_wanted(self) -> tuple[Turn, int] | None:
        view = self.view
        member = self.table.people.get(view.to_act or 0) if view.nudged else None
        return None if member is None else (view.turn, member.user_id)

    def _ping(self, players: Sequence[int], text: str) -> None:
        people = self.table.people
        user_ids = [people[player].user_id for player in players if player in people]
        self._runtime.tasks.spawn(announce(self._outlet, text, user_ids))

    def _save_messages(self) -> None:
        message_id = self._message.id if self._message else self._saved.table_id
        messages = Messages(message_id, self._page, self._nudge.message_id)
        if messages != self._saved:
            self._saved = messages
            self._runtime.tasks.spawn(self._write_messages(messages))

    async def _write_messages(self, messages: Messages) -> None:
        # At worst, a restart then posts the table a second time.
        with suppress(StorageFault):
            await self._services.tables.note_messages(self.table, messages)

    async def _close_unreachable(self, may_still_edit: bool) -> None:
        while not self.table.closed:
            try:
                with suppress(Refusal):
                    await self.table.apply(commands.Abandon(Ending.UNREACHABLE))
            except StorageFault:
                await self._runtime.sleep(_RETRY_CLOSING_SECONDS)
        if self._message is not None and may_still_edit:
            self._message.retire(self._panel())
        self._finish_if_closed()

    def _finish_if_closed(self) -> None:
        if self.table.closed and not self._finished:
            self._finished = True
            self._runtime.tasks.spawn(self._forget())

    async def _forget(self) -> None:
        self._release(self.table)
        await self._services.tables.forget(self.table)
