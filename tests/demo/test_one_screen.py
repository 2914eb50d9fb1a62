"""What fits a phone, measured in SimCord's own page, in every language."""

from itertools import product

import pytest

from bot.language import codes
from bot.render.guide import HELP
from bot.ui.ids import Control
from tests.club import text
from tests.demo.browser import needs_chromium
from tests.demo.phone import ROOM_FOR_MESSAGES, copy_of, on_a_phone
from tests.languages.moves import click, offered, press, table

pytestmark = needs_chromium

USUAL_NAMES = "Alexandra", "Benjamin", "Charlotte", "Dominique", "Elizabeth", "Ferdinand"
LONG_NAMES = [f"{name} of the North" for name in USUAL_NAMES]


async def in_each_language(club, viewer):
    """For the server and the viewer alike, and English last."""
    for code in reversed(codes()):
        await club.run(club.admin, "poker-admin settings", language=code)
        club.locales[viewer.id] = code
        yield code


def too_tall(heights):
    return {name: height for name, height in heights.items() if height > ROOM_FOR_MESSAGES}


@pytest.mark.parametrize(("names", "ante"), [(USUAL_NAMES, 0), (USUAL_NAMES, 5), (LONG_NAMES, 0)])
async def test_six_players_and_ones_own_cards_fit_and_the_buttons_stay_put(club, names, ante):
    club.members = [club.guild.add_member(club.env.create_user(name)) for name in names]
    await club.deal(*[None] * 6, ante=ante)
    viewer, measures, copies = club.members[0], [], {}
    streets = {"pre-flop": ["To 60"], "flop": [*["Call"] * 5, "Check", 270]}
    async with on_a_phone(club) as phone:
        for street, moves in streets.items():
            await club.act(*moves)
            async for code in in_each_language(club, viewer):
                await press(club, viewer, Control.CARDS)
                copies[street, code, "table"] = copy_of(club, table(club))
                copies[street, code, "cards"] = copy_of(club, club.latest(viewer))
            measures.append(await phone.measure(viewer, club.table()))
        assert "Your cards" in str(club.latest(viewer).components)
        bodies = await phone.heights_of(copies, viewer)
        assert await phone.wrapped_rows() == []
    both = {it: bodies[*it, "table"] + bodies[*it, "cards"] for it in product(streets, codes())}
    between = measures[0]["height"] - both["pre-flop", "en"]
    assert too_tall({name: height + between for name, height in both.items()}) == {}
    # Three rows at the same distances from the channel's end.
    assert len(measures[0]["rows"]) == 3 and measures[0]["rows"] == measures[1]["rows"]


async def test_choosing_ahead_does_not_move_the_table(club):
    await club.deal(None, None, None)
    ben, copies = club.ben, {}
    for code in codes():
        club.locales[ben.id] = code
        cards = await press(club, ben, Control.CARDS)
        copies[code, None] = copy_of(club, cards.response)
        # Check/fold and Call any, asking for the price, agreeing to it, and taking that back.
        for choice in (1, 0), (3, 0), (2, 0), (2, 10), (0, 0):
            cards = await click(ben, cards, Control.PLAN, *choice)
            copies[code, choice] = copy_of(club, cards.response)
        await club.wait(3)
    async with on_a_phone(club) as phone:
        heights = await phone.heights_of(copies, ben)
    assert [name for name, height in heights.items() if height != heights["en", None]] == []


async def test_every_page_of_help_and_of_the_lesson_fits(club):
    ana, pages, chapters = club.ana, {}, {}
    for code in codes():
        club.locales[ana.id] = code
        page = await club.run(ana, "poker help")
        for number in range(len(HELP)):
            if number:
                page = await click(ana, page, Control.HELP, number)
            pages[code, "help", number] = copy_of(club, page.response)
        assert not offered(page, Control.HELP, len(HELP))
        page = await club.run(ana, "poker learn")
        for chapter in 1, 2, 3, 4, 0:
            page = await click(ana, page, Control.LEARN, chapter, 0, 0)
            chapters[code, "learn", chapter] = copy_of(club, page.response)
        await club.wait(30)
    async with on_a_phone(club) as phone:
        for copies in pages, chapters:
            assert too_tall(await phone.heights_of(copies, ana)) == {}
            assert await phone.wrapped_rows() == []


async def test_a_result_its_review_its_history_and_a_list_of_hands_fit(club):
    ana, copies = club.ana, {}
    await club.deal(None, None, holes=["KsKd", "AsQs"], board="Js7s2dTh4c")
    await club.act(60, 180, "Call", 200, "Call", 300, "Call", 500, "Call")
    async for code in in_each_language(club, ana):
        review = await press(club, ana, Control.REVIEW)
        turn = await ana.click(review.response, label="4")
        assert "18" in text(turn)
        copies[code, "review"] = copy_of(club, turn.response)
        copies[code, "hand"] = copy_of(club, (await club.run(ana, "poker history")).response)
        copies[code, "result"] = copy_of(club, table(club))
        await club.wait(1)
    for _ in range(8):
        await club.wait(6)
        await club.act("Fold")
    for code in codes():
        club.locales[ana.id] = code
        listed = await club.run(ana, "poker history", list="pot")
        copies[code, "list"] = copy_of(club, listed.response)
    async with on_a_phone(club) as phone:
        heights = await phone.heights_of(copies, ana)
        assert (too_tall(heights), await phone.wrapped_rows()) == ({}, [])
