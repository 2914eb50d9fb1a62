"""Opening cash and practice tables."""

from dataclasses import replace

from discord.ext import commands

from bot.client import HoldemBot
from bot.guild_settings import require_range
from cogs.call import Call
from cogs.venue import open_game
from cogs.wiring import POKER, mount, slash
from engine.errors import Refusal
from engine.house import HOUSE_IDS
from engine.table.state import Kind
from engine.table.step import cash_table, practice_table

_USUAL_OPPONENTS = 3
_SPARE_PRACTICE_SEATS = 2


class Opening(commands.Cog):
    @slash(
        "open",
        "Open a cash table",
        small_blind="Half the big blind unless you say otherwise",
        big_blind="The server's big blind unless you say otherwise",
        seats="2 to 20",
        thread="Play in a new thread instead of this channel",
    )
    async def open(
        self,
        call: Call,
        small_blind: int | None = None,
        big_blind: int | None = None,
        seats: int | None = None,
        thread: bool = False,
    ) -> None:
        usual = call.settings
        if small_blind is not None:
            require_range("The small blind", small_blind, 1)
        if big_blind is None:
            big_blind = usual.big_blind if small_blind is None else 2 * small_blind
        if small_blind is None:
            small_blind = usual.small_blind if big_blind == usual.big_blind else big_blind // 2 or 1
        chosen = replace(
            usual,
            small_blind=small_blind,
            big_blind=big_blind,
            seats=usual.seats if seats is None else seats,
        )
        if chosen.rules.blinds != usual.rules.blinds and not (usual.custom_blinds or call.is_admin):
            raise Refusal(f"This server plays {usual.rules.blinds}. Leave out the blinds.")
        chosen.check()
        await open_game(
            call, Kind.CASH, lambda host, now: cash_table(chosen.rules, host, now), thread=thread
        )

    @slash(
        "practice",
        "Play against house players, with throwaway chips",
        opponents=f"1 to {len(HOUSE_IDS)}; usually {_USUAL_OPPONENTS}",
    )
    async def practice(self, call: Call, opponents: int = _USUAL_OPPONENTS) -> None:
        require_range("The number of opponents", opponents, 1, len(HOUSE_IDS))
        seats = max(call.settings.seats, opponents + 1 + _SPARE_PRACTICE_SEATS)
        rules = replace(call.settings.rules, seats=seats)
        await open_game(
            call, Kind.PRACTICE, lambda host, now: practice_table(rules, host, opponents, now)
        )


async def setup(bot: HoldemBot) -> None:
    await mount(bot, Opening(), POKER)
