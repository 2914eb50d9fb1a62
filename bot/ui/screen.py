"""Everything that one table shows in its channel. The game never waits for any of it.

`refresh` compares the table with what has been posted and starts whatever is missing, so it may be
called at any time.
"""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from bot.service.live_table import LiveTable
from bot.service.services import Services
from bot.store.database import StorageFault
from bot.store.tables import Messages
from bot.ui.card_push import CardPush
from bot.ui.chat import Chat
from bot.ui.pages import Pages
from bot.ui.pings import Nudge, announce
from bot.ui.publisher import Publisher
from bot.ui.reply import Reply
from bot.ui.table_message import Outlet
from engine.errors import Refusal
from engine.table import commands, events
from engine.table.state import Ending, Turn
from engine.table.view import TableView

_RETRY_CLOSING_SECONDS = 30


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
        self._tables, self._outlet, self._release = services.tables, outlet, release
        self._runtime = outlet.runtime
        self._pages = Pages(services, table, self.refresh)
        self._publisher = Publisher(outlet, table, self._pages, saved, self)
        self._chat = Chat(outlet, self._publisher.move_down)
        self._nudge = Nudge(outlet, saved.ping_id if saved else None, self._save_messages)
        self._saved = saved or Messages()
        self._holds = 0
        self._unreachable = self._finished = False
        if saved and (nudge := self._nudge_wanted()):
            self._nudge.skip(*nudge)
        self._pages.keep_result(self._publisher.page)

    @property
    def view(self) -> TableView:
        """A spectator's view."""
        return self._pages.view

    def is_table(self, message_id: int) -> bool:
        return self._publisher.is_table(message_id)

    def changed(self, happened: Sequence[events.Event]) -> None:
        self._pages.keep_result(self._publisher.page)
        for event in happened:
            if isinstance(event, events.TournamentStarted):
                self._ping(event.entrants, "the tournament is starting. Good luck!")
            elif isinstance(event, events.SeatedFromList):
                self._ping([event.player], "a seat came free, and it is yours.")
            elif isinstance(event, events.TurnedAway):
                self._ping([event.player], "a seat came free, but your wallet is too low.")
        self.refresh()

    def refresh(self) -> None:
        if not (self._holds or self._unreachable or self._finished):
            self._nudge.want(self._nudge_wanted())
            self._publisher.catch_up()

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
        if self._publisher.is_table(reply.public_message_id):
            # It runs once the response is under way, and so finds no edit left to make.
            asyncio.get_running_loop().call_soon(self.refresh)
            await self._publisher.redraw(reply)
        else:
            self.refresh()
            await reply.privately(otherwise())
            self.remove_copy(reply)

    def remove_copy(self, click: Reply) -> None:
        """A button of this table was clicked. If it is on a leftover message, delete that."""
        if click.public_message_id is not None and not self._unreachable:
            self._publisher.remove_copy(click.public_message_id)

    async def post_through(self, reply: Reply) -> None:
        """Post the table at the bottom as a command's response, if it can be."""
        try:
            answered = await self._publisher.post_through(reply)
        finally:
            self.refresh()
        if not answered:
            await reply.privately("The table is at the bottom of this channel.")

    def chat_arrived(self) -> None:
        self._chat.arrived()

    def message_deleted(self, message_id: int) -> None:
        self._publisher.message_deleted(message_id)

    def lose_channel(self, *, may_still_edit: bool = False) -> None:
        """Close the table, because it can no longer be shown."""
        if not self._unreachable:
            self._unreachable = True
            self._publisher.stop(may_still_edit)
            if may_still_edit:
                self._nudge.want(None)
            self._runtime.tasks.spawn(self._close_unreachable())

    def posted(self, is_new_page: bool) -> None:
        deal, page = self.view.deal, self._publisher.page
        if is_new_page and page == self._pages.number and deal and not deal.hand.result:
            self.cards.deal(deal.players)
        self._chat.clear()
        self._pages.keep_result(page)
        self._save_messages()

    def nothing_to_publish(self) -> None:
        if self.table.closed and not self._finished:
            self._finished = True
            self._chat.clear()
            self._runtime.tasks.spawn(self._forget())

    def _nudge_wanted(self) -> tuple[Turn, int] | None:
        view = self.view
        member = self.table.people.get(view.to_act or 0) if view.nudged else None
        return None if member is None else (view.turn, member.user_id)

    def _ping(self, players: Sequence[int], text: str) -> None:
        people = self.table.people
        user_ids = [people[player].user_id for player in players if player in people]
        self._runtime.tasks.spawn(announce(self._outlet, text, user_ids))

    def _save_messages(self) -> None:
        publisher = self._publisher
        messages = Messages(publisher.message_id, publisher.page, self._nudge.message_id)
        if messages != self._saved:
            self._saved = messages
            self._runtime.tasks.spawn(self._write_messages(messages))

    async def _write_messages(self, messages: Messages) -> None:
        # At worst, a restart then posts the table a second time.
        with suppress(StorageFault):
            await self._tables.note_messages(self.table, messages)

    async def _close_unreachable(self) -> None:
        while not self.table.closed:
            try:
                with suppress(Refusal):
                    await self.table.apply(commands.Abandon(Ending.UNREACHABLE))
            except StorageFault:
                await self._runtime.sleep(_RETRY_CLOSING_SECONDS)
        self._publisher.sign_off()
        self.nothing_to_publish()

    async def _forget(self) -> None:
        # In this order, so that nobody finds the table without its screen and makes it another.
        await self._tables.forget(self.table)
        self._release(self.table)
