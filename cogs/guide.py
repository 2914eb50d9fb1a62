"""Help, and learning the game."""

from discord.ext import commands

from bot.client import HoldemBot
from bot.render.guide import HELP
from bot.ui.ids import Control
from bot.ui.panel import Panel, divided
from bot.ui.panels.learn import learn_panel
from cogs.call import Call
from cogs.wiring import POKER, button, mount, slash


class Guide(commands.Cog):
    @slash("help", "See how to play, and every command")
    async def help(self, call: Call) -> None:
        await call.reply.privately(Panel.of(*divided(HELP)))

    @slash("learn", "Learn the hands and the betting, and step through a hand")
    async def learn(self, call: Call) -> None:
        await call.reply.privately(learn_panel())

    @button(Control.LEARN)
    async def turn_page(self, call: Call, chapter: int, step: int, _which: int) -> None:
        await call.reply.in_place(learn_panel(chapter, step))


async def setup(bot: HoldemBot) -> None:
    await mount(bot, Guide(), POKER)
