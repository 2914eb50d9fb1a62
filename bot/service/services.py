"""The services, wired to one runtime."""

from bot.service.bank import Bank
from bot.service.guilds import Guilds
from bot.service.history import History
from bot.service.membership import Membership
from bot.service.records import Records
from bot.service.runtime import Runtime
from bot.service.seasons import Seasons
from bot.service.tables import Tables


class Services:
    def __init__(self, runtime: Runtime) -> None:
        self.runtime = runtime
        self.guilds = Guilds(runtime)
        self.tables = Tables(runtime)
        self.bank = Bank(runtime, self.tables)
        self.membership = Membership(runtime, self.tables)
        self.seasons = Seasons(runtime, self.tables)
        self.history = History(runtime)
        self.records = Records(runtime)
