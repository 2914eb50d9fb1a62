"""Private questions before something that cannot be undone."""

from discord import ButtonStyle

from bot.guild_settings import GuildSettings
from bot.language import Language
from bot.render.guide import ERASE_WARNING
from bot.ui.ids import Control
from bot.ui.panel import GOLD, GREY, Button, Divider, Panel
from bot.wording import lines


def _question(say: Language, text: str, yes: str, yes_id: str, colour: int) -> Panel:
    """The newest message is held by its bottom edge, so a second tap lands on the last row."""
    return Panel.of(
        text,
        (Button(yes, yes_id, ButtonStyle.danger),),
        Divider(),
        say("-# Or leave everything as it is:"),
        (Button(say("Cancel"), Control.CANCEL.id()),),
        colour=colour,
    )


def cancelled_panel(say: Language) -> Panel:
    return Panel.of(say("Cancelled. Nothing changed."), colour=GREY)


def erase_question(say: Language) -> Panel:
    return _question(
        say, say(ERASE_WARNING), say("Yes, erase it"), Control.ERASE_CONFIRMED.id(), GREY
    )


def season_question(
    say: Language, season: int, fresh_wallets: bool, settings: GuildSettings
) -> Panel:
    wallets = say("Everyone keeps their chips, and games go on.")
    if fresh_wallets:
        wallets = say(
            "**Every wallet goes back to {chips}.** Cash tables close after their hand, and "
            "lobbies are refunded. Tournaments finish first, and their prizes are wiped too.",
            chips=settings.starting_wallet,
        )
    question = say("### End season {season}?\nThe podium is announced here.", season=season)
    confirm = Control.END_SEASON.id(season, int(fresh_wallets))
    return _question(say, lines(question, wallets), say("Yes, end the season"), confirm, GOLD)


def season_ending_panel(say: Language, season: int, settings: GuildSettings) -> Panel:
    text = say(
        "### Season {season} is about to end\n"
        "It waits for the last game. Every wallet then goes back to {chips}.",
        season=season,
        chips=settings.starting_wallet,
    )
    return Panel.of(
        text, (Button(say("Call it off"), Control.KEEP_SEASON.id(season)),), colour=GOLD
    )


def tournament_question(say: Language, table_id: int) -> Panel:
    text = say(
        "### End this tournament early?\n"
        "It stops after any hand in play. Decided places are paid. Everyone still in gets the "
        "lowest open prize, and the rest goes by chips. The result names you."
    )
    confirm = Control.END_TOURNAMENT.id(table_id)
    return _question(say, text, say("Yes, end the tournament"), confirm, GOLD)
