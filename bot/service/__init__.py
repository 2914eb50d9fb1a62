"""Running tables and wallets: the engine, the database and the clock, with no word of Discord."""
