import pytest

from tests.service.room import Room


@pytest.fixture
async def room(tmp_path, logged_errors):
    """The books must end in balance."""
    room = Room(tmp_path / "holdem.db")
    await room.start()
    yield room
    await room.stop()
    assert room.audit().problems == ()
