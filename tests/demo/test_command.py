import asyncio
import json
import re
import signal

import aiohttp

from tests.cli.process import ending, python_process


async def test_the_demo_deals_by_itself_on_loopback_and_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with python_process("-m", "bot", "demo", "--no-browser", TMPDIR=str(tmp_path)) as demo:
        first_line = (await demo.stdout.readline()).decode()
        address, key = re.search(r"(http://127\.0\.0\.1:\d+)/#(\S+)", first_line).groups()

        async with aiohttp.ClientSession(address, headers={"X-Simcord-Capability": key}) as web:
            page = await (await web.post("/api/pages", json={})).json()
            web.headers["X-Simcord-Context"] = page["context"]["id"]
            while not has_private_cards(page):
                await asyncio.sleep(0.2)
                page = await (await web.get("/api/state")).json()

        assert list(tmp_path.glob("*/holdem.db"))
        demo.send_signal(signal.SIGTERM)
        assert await ending(demo) == (0, "")
    assert not list(tmp_path.iterdir())


def has_private_cards(page):
    return any(
        message["ephemeral"] and re.search("[♣♦♥♠]", json.dumps(message, ensure_ascii=False))
        for message in page["messages"].values()
    )
