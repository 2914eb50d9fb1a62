"""A member's own chips."""

from discord.ext import commands

from bot.client import HoldemBot
from bot.render.words import countdown, lines
from bot.service.bank import DailyNotDue
from bot.ui.ids import Control
from cogs.call import Call
from cogs.wiring import POKER, button, mount, slash
from engine.errors import Refusal


async def _claim_daily(call: Call) -> None:
    call.require_eligible()
    try:
        chips, wallet = await call.services.bank.claim_daily(call.member)
    except DailyNotDue as early:
        raise Refusal(
            f"You have had today's chips. The next come {countdown(early.due_at)}; "
            "until then `/poker practice` is free."
        ) from None
    await call.reply.privately(f"Here are {chips:,} chips. Your wallet holds **{wallet:,}**.")


class Wallet(commands.Cog):
    @slash("balance", "See your chips")
    async def balance(self, call: Call) -> None:
        held = await call.services.bank.balance(call.member)
        daily = "Your daily chips are waiting: `/poker daily`."
        if held.daily_due_at is not None:
            daily = f"More daily chips {countdown(held.daily_due_at)}."
        await call.reply.privately(
            lines(
                f"Wallet: **{held.wallet:,}**",
                f"At tables: **{held.at_tables:,}**" if held.at_tables else None,
                f"-# {daily}" if call.settings.daily_chips else None,
            )
        )

    @slash("daily", "Collect your free chips for the day")
    async def daily(self, call: Call) -> None:
        await _claim_daily(call)

    @button(Control.DAILY)
    async def daily_clicked(self, call: Call) -> None:
        await _claim_daily(call)


async def setup(bot: HoldemBot) -> None:
    await mount(bot, Wallet(), POKER)
