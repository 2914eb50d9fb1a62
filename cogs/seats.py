"""Sitting down, getting up, and everything between."""

from collections.abc import Sequence

from discord.ext import commands

from bot.client import HoldemBot
from bot.ui.ids import Control
from bot.ui.screen import Screen
from cogs.call import Call
from cogs.wiring import POKER, button, mount, slash
from engine.errors import Refusal
from engine.table import commands as to
from engine.table.events import BoughtIn, CashedOut, Event
from engine.table.view import Own


def _own(call: Call, screen: Screen) -> Own | None:
    return screen.table.view(call.player(screen)).own


def _moved(events: Sequence[Event], kind: type[BoughtIn | CashedOut], player: int) -> int:
    return sum(
        event.chips
        for event in events
        if isinstance(event, BoughtIn | CashedOut)
        and type(event) is kind
        and event.player == player
    )


async def _join(call: Call, screen: Screen, buy_in: int | None = None) -> None:
    call.require_eligible()
    before = _own(call, screen)

    def is_queued() -> bool:
        return call.player(screen) in screen.view.waiting

    def confirm(events: Sequence[Event]) -> str:
        if is_queued():
            place = screen.view.waiting.index(call.player(screen)) + 1
            return (
                f"The table is full. You are number {place} on the waiting list, and get a seat "
                "and a ping when one comes free. **Leave** takes you off it."
            )
        if screen.view.tournament and before is None:
            return "You are registered. You get a ping when it starts."
        chips = _moved(events, BoughtIn, call.player(screen))
        if before is not None and not chips:
            hint = "" if buy_in is None else " Your stack is as it was: `/poker top-up` adds to it."
            return f"You are back in the game.{hint}"
        return f"You are in{f' with {chips:,}' if chips else ''}. Your cards will appear here."

    await call.play(
        screen,
        call.services.bank.join(screen.table, call.member, buy_in),
        confirm,
        private=lambda: is_queued() or (before is not None and before.leaving),
    )


async def _leave(call: Call, screen: Screen) -> None:
    player = call.player(screen)
    was_queued = player in screen.view.waiting

    def is_still_seated() -> bool:
        return _own(call, screen) is not None

    def confirm(events: Sequence[Event]) -> str:
        if was_queued:
            return "You are off the waiting list."
        if is_still_seated() and screen.view.tournament:
            return "Your stack stays in the tournament and pays the blinds. **I'm back** rejoins."
        if is_still_seated():
            return (
                "You leave when this hand ends, with whatever you have then. "
                "Until then your turns are checked or folded. **Join** calls that off."
            )
        chips = _moved(events, CashedOut, player)
        return f"You have left, and {chips:,} went to your wallet." if chips else "You have left."

    await call.play(screen, screen.table.apply(to.Leave(player)), confirm, private=is_still_seated)


async def _come_back(call: Call, screen: Screen) -> None:
    call.require_eligible()
    await call.services.membership.require_unbanned(call.member)
    change = screen.table.apply(to.ComeBack(call.player(screen)))
    await call.play(screen, change, lambda _: "You are back in the game.")


class Seats(commands.Cog):
    @slash("join", "Take a seat at this table", buy_in="Chips to bring; usually 100 big blinds")
    async def join(self, call: Call, buy_in: int | None = None) -> None:
        await _join(call, call.screen(), buy_in)

    @button(Control.JOIN)
    async def join_clicked(self, call: Call, table_id: int) -> None:
        await _join(call, call.screen(table_id))

    @button(Control.REBUY)
    async def rebuy_clicked(self, call: Call, table_id: int) -> None:
        screen = call.screen(table_id)
        if _own(call, screen) is None:
            raise Refusal("That is for players who are out of chips. Press **Join** to play.")
        await _join(call, screen)

    @slash("leave", "Leave this table and take your chips")
    async def leave(self, call: Call) -> None:
        await _leave(call, call.screen())

    @button(Control.LEAVE)
    async def leave_clicked(self, call: Call, table_id: int) -> None:
        await _leave(call, call.screen(table_id))

    @slash(
        "top-up",
        "Add chips from your wallet to your stack",
        amount="Usually up to 100 big blinds or, if you have those, to the most allowed",
    )
    async def top_up(self, call: Call, amount: int | None = None) -> None:
        call.require_eligible()
        screen = call.screen()

        def confirm(_: Sequence[Event]) -> str:
            own = _own(call, screen)
            if own is not None and own.top_up:
                return f"{own.top_up:,} will join your stack when this hand ends."
            return f"Your stack is now {own.stack if own else 0:,}."

        await call.play(
            screen, call.services.bank.top_up(screen.table, call.member, amount), confirm
        )

    @slash("sit-out", "Take a break from the next hand on, or come back from one")
    async def sit_out(self, call: Call) -> None:
        screen = call.screen()
        own = _own(call, screen)
        if own is not None and own.sitting_out:
            await _come_back(call, screen)
            return
        cost = "Your stack still pays the blinds."
        if screen.view.tournament is None:
            cost = "After ten minutes you are cashed out."
        await call.play(
            screen,
            screen.table.apply(to.SitOut(call.player(screen))),
            lambda _: f"You sit out from the next hand. {cost} The same command ends it.",
        )

    @button(Control.BACK)
    async def back_clicked(self, call: Call, table_id: int) -> None:
        await _come_back(call, call.screen(table_id))

    @slash("table", "Bring this channel's table back to the bottom")
    async def table(self, call: Call) -> None:
        await call.screen().post_through(call.reply)


async def setup(bot: HoldemBot) -> None:
    await mount(bot, Seats(), POKER)
