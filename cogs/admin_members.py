"""`/poker-admin`: what admins do to one member."""

import discord
from discord.ext import commands

from bot.client import HoldemBot
from bot.render.names import safe
from cogs.call import Call, as_member
from cogs.wiring import ADMIN, mount, slash


class AdminMembers(commands.Cog):
    @slash("grant", "Give a member chips", member="Who gets them", amount="How many")
    async def grant(self, call: Call, member: discord.User, amount: int) -> None:
        target = as_member(member, call.guild_id)
        wallet = await call.services.bank.grant(call.member, target, amount, call.interaction.id)
        await call.reply.privately(f"{safe(target.name)} gets {amount:,}, and now has {wallet:,}.")

    @slash("take", "Take chips from a member's wallet", member="Whose wallet", amount="How many")
    async def take(self, call: Call, member: discord.User, amount: int) -> None:
        target = as_member(member, call.guild_id)
        wallet = await call.services.bank.take(call.member, target, amount, call.interaction.id)
        await call.reply.privately(f"{safe(target.name)} loses {amount:,}, and now has {wallet:,}.")

    @slash("ban", "Stop a member from playing in this server", member="Who to ban")
    async def ban(self, call: Call, member: discord.User) -> None:
        target = as_member(member, call.guild_id)
        await call.services.membership.set_banned(target, True)
        await call.reply.privately(
            f"{safe(target.name)} is banned from poker, and leaves any table. Their chips stay."
        )

    @slash("unban", "Let a banned member play again", member="Who to let back in")
    async def unban(self, call: Call, member: discord.User) -> None:
        target = as_member(member, call.guild_id)
        await call.services.membership.set_banned(target, False)
        await call.reply.privately(f"{safe(target.name)} can play again.")

    @slash(
        "ranking",
        "Leave a member out of the rankings, or put them back",
        member="Whose rank",
        ranked="False leaves them out",
    )
    async def ranking(self, call: Call, member: discord.User, ranked: bool) -> None:
        target = as_member(member, call.guild_id)
        await call.services.membership.set_ranked(target, ranked)
        where = "in" if ranked else "left out of"
        await call.reply.privately(f"{safe(target.name)} is {where} the rankings.")


async def setup(bot: HoldemBot) -> None:
    await mount(bot, AdminMembers(), ADMIN)
