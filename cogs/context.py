"""What Discord says of a member and a channel, in the services' terms."""

import time
from collections.abc import Awaitable, Callable
from functools import partial

import discord

from bot.client import HoldemBot
from bot.history import Stage
from bot.language import ENGLISH, nearest
from bot.model import Actor, Channel, Member, Reader
from bot.ui.display.displays import Displays
from bot.ui.reply import Reply
from bot.ui.request import Request


def actor_of(interaction: discord.Interaction[HoldemBot]) -> Actor | None:
    """None outside a server."""
    user, allowed = interaction.user, interaction.permissions
    if not isinstance(user, discord.Member):
        return None
    member = Member(user.guild.id, user.id, user.display_name)
    return Actor(
        member,
        interaction.channel_id or 0,
        is_admin=allowed.manage_guild or allowed.administrator,
        role_ids=frozenset(role.id for role in user.roles),
        joined_at=user.joined_at.timestamp() if user.joined_at else None,
        language=interaction.client.services.languages.of(member, interaction.locale.value),
    )


async def serve(
    interaction: discord.Interaction[HoldemBot], work: Callable[[Request], Awaitable[None]]
) -> None:
    bot, began = interaction.client, time.perf_counter()
    if (actor := actor_of(interaction)) is None:
        say = nearest(interaction.locale.value) or ENGLISH
        reply = Reply(interaction, bot.services.runtime.tasks, say)
        await reply.privately(say("Poker is played in servers. Use this command in one."))
        return
    outcome = await Request(interaction, actor, bot.services, bot.displays).serve(work)
    if bot.metrics:
        bot.metrics.answered(outcome, time.perf_counter() - began)


def as_member(request: Request, person: discord.Member | discord.User) -> Member:
    member = Member(request.actor.guild_id, person.id, person.display_name, person.bot)
    request.services.nicknames.doubt(member)
    return member


def thread_parent(request: Request) -> discord.TextChannel | None:
    """The channel in which a thread would start."""
    here, guild = request.interaction.channel, request.interaction.guild
    parent_id = here.parent_id if isinstance(here, discord.Thread) else request.actor.channel_id
    parent = guild and guild.get_channel(parent_id)
    return parent if isinstance(parent, discord.TextChannel) else None


async def channel_of(request: Request) -> Channel:
    here, guild = request.interaction.channel, request.interaction.guild
    thread = here if isinstance(here, discord.Thread) else None
    held = request.interaction.app_permissions
    text = thread_parent(request)
    is_shut_out = thread is not None and await request.displays.threads.shuts_out(thread)
    return Channel(
        lacking=frozenset(name for name, has in held if not (has or held.administrator)),
        parent_id=thread.parent_id if thread else None,
        is_private=thread is not None and thread.is_private(),
        is_locked=thread is not None and thread.locked,
        start_thread=partial(request.displays.start_thread, text) if text else None,
        is_voice=isinstance(here, discord.VoiceChannel | discord.StageChannel),
        uninvited_bot=guild.me.id if guild and is_shut_out else None,
    )


def cached_channel(displays: Displays, channel: discord.TextChannel) -> Channel:
    """By the roles and overwrites that the gateway has told of, where no command says."""
    held = channel.permissions_for(channel.guild.me)
    lacking = frozenset(name for name, has in held if not has)
    return Channel(lacking, start_thread=partial(displays.start_thread, channel))


def as_reader(request: Request) -> Reader:
    """Membership of a private thread is not known here, so its hands show only inside it."""
    user, visible, every = request.interaction.user, {request.actor.channel_id}, set[int]()
    if isinstance(user, discord.Member):
        every = {it.id for it in user.guild.channels}
        visible |= {it.id for it in user.guild.channels if it.permissions_for(user).view_channel}
    return Reader(request.actor.member, frozenset(visible), frozenset(every - visible))


def _who_sees(channel: discord.abc.GuildChannel) -> object:
    """Equal for two channels that the same members can see."""
    rules = {(who.id, it.view_channel) for who, it in channel.overwrites.items()}
    return {rule for rule in rules if rule[1] is not None}, getattr(channel, "nsfw", False)


def _is_open_to_all(channel: discord.abc.GuildChannel) -> bool:
    bars_someone = any(it.view_channel is False for it in channel.overwrites.values())
    everyone = channel.permissions_for(channel.guild.default_role)
    return everyone.view_channel and not (bars_someone or getattr(channel, "nsfw", False))


def stage_of(request: Request) -> Stage:
    here, guild, held = (
        request.interaction.channel,
        request.interaction.guild,
        request.interaction.permissions,
    )
    channel_id = request.actor.channel_id
    parent_id = here.parent_id if isinstance(here, discord.Thread) else None
    may_post = held.send_messages_in_threads if parent_id else held.send_messages
    may_show = {channel_id}
    if guild and (home := guild.get_channel(parent_id or channel_id)):
        audience = _who_sees(home)
        may_show |= {
            it.id for it in guild.channels if _is_open_to_all(it) or _who_sees(it) == audience
        }
    return Stage(channel_id, parent_id, may_post or held.administrator, frozenset(may_show))
