"""What is stored about a member, and erasing it."""

from discord import ButtonStyle
from discord.ext import commands

from bot.client import HoldemBot
from bot.render.guide import ERASE_WARNING, PRIVACY
from bot.ui.ids import Control
from bot.ui.panel import GREY, Button, Panel, divided
from cogs.call import Call
from cogs.wiring import POKER, button, mount, slash


class Privacy(commands.Cog):
    @slash("privacy", "See what is stored about you, or erase it")
    async def privacy(self, call: Call) -> None:
        erase = Button("Erase my data", Control.ERASE.id(), ButtonStyle.danger)
        await call.reply.privately(Panel.of(*divided(PRIVACY), (erase,), colour=GREY))

    @button(Control.ERASE)
    async def ask(self, call: Call) -> None:
        # Cancel comes first, where a double click on the button before would land.
        choices = (
            Button("Cancel", Control.CANCEL.id()),
            Button("Yes, erase it", Control.ERASE_CONFIRMED.id(), ButtonStyle.danger),
        )
        await call.reply.in_place(Panel.of(ERASE_WARNING, choices, colour=GREY))

    @button(Control.ERASE_CONFIRMED)
    async def erase(self, call: Call) -> None:
        await call.services.membership.erase(call.member)
        await call.reply.in_place(Panel.of("Your data in this server is erased.", colour=GREY))

    @button(Control.CANCEL)
    async def cancel(self, call: Call) -> None:
        await call.reply.in_place(Panel.of("Cancelled. Nothing changed.", colour=GREY))


async def setup(bot: HoldemBot) -> None:
    await mount(bot, Privacy(), POKER)
