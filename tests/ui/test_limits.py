import asyncio
from types import SimpleNamespace

from bot.ui import limits
from bot.ui.limits import BotTokenBudget, MemberLimit, Window


class Clock:
    seconds = 1000.0

    def __call__(self):
        return self.seconds

    async def sleep(self, seconds):
        self.seconds += seconds


async def test_no_second_holds_fifty_requests_and_comforts_give_way_first(monkeypatch):
    clock, moments, slack = Clock(), [], []
    monkeypatch.setattr(limits, "asyncio", SimpleNamespace(sleep=clock.sleep, Lock=asyncio.Lock))
    budget = BotTokenBudget(clock)
    for _ in range(200):
        slack.append(budget.has_slack())
        await budget.take()
        moments.append(clock())
    assert all(later - moment >= 1 for moment, later in zip(moments, moments[49:], strict=False))
    assert moments[slack.index(False) + 10] == moments[0]


def test_a_window_recovers_from_a_clock_that_was_set_back():
    clock = Clock()
    window = Window(clock, 60)
    assert window.take(1) and not window.take(1)
    clock.seconds -= 3600
    assert window.take(1)


def test_a_member_may_send_twenty_at_once_and_120_a_minute_for_ever():
    clock = Clock()
    limit = MemberLimit(clock)
    for _ in range(100):
        assert all(limit.admits(1) for _ in range(20))
        clock.seconds += 10


def test_a_flood_is_cut_off_and_the_member_is_forgotten_later():
    clock = Clock()
    limit = MemberLimit(clock)
    assert sum(limit.admits(1) for _ in range(1000)) == limits.MEMBER_BURST
    for _ in range(3):
        clock.seconds += 60
        limit.admits(2)
    assert list(limit._buckets) == [2]
