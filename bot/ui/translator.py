"""The descriptions of commands, options and choices, which Discord shows in each one's language."""

import discord
from discord import app_commands

from bot.language import ENGLISH, Phrase, nearest


def described(words: str | Phrase) -> app_commands.locale_str:
    phrase = Phrase(words) if isinstance(words, str) else words
    return app_commands.locale_str(str(phrase), phrase=phrase)


class Translator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        """Only what is `described`, so names stay as they are."""
        phrase, say = string.extras.get("phrase"), nearest(locale.value)
        return None if phrase is None or say is None or say is ENGLISH else say(phrase)
