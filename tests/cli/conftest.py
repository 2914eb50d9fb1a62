import discord
import pytest

from bot import settings


@pytest.fixture
def bot_folder(tmp_path, monkeypatch):
    """An empty working folder, out of reach of the developer's own settings and of Discord."""
    for name in (*settings.NAMES, *settings._DISK_WIPING_HOSTS):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(discord.http.Route, "BASE", "no-network:")
    monkeypatch.chdir(tmp_path)
    return tmp_path
