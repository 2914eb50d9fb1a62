PRAGMA application_id = 1213156420;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE accounts (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('mint', 'wallet', 'seat', 'pool')),
    table_id INTEGER NOT NULL,
    player_id INTEGER NOT NULL,
    balance INTEGER NOT NULL DEFAULT 0 CHECK (typeof(balance) = 'integer'),
    CONSTRAINT no_overdraft CHECK (kind = 'mint' OR balance >= 0),
    UNIQUE (guild_id, kind, table_id, player_id)
);
INSERT INTO "accounts" VALUES(1,1,'mint',0,0,-30000);
INSERT INTO "accounts" VALUES(2,1,'wallet',0,1,7000);
INSERT INTO "accounts" VALUES(3,1,'seat',1,1,1980);
INSERT INTO "accounts" VALUES(4,1,'wallet',0,2,7000);
INSERT INTO "accounts" VALUES(5,1,'seat',1,2,2040);
INSERT INTO "accounts" VALUES(6,1,'wallet',0,3,7000);
INSERT INTO "accounts" VALUES(7,1,'seat',1,3,1980);
INSERT INTO "accounts" VALUES(8,1,'seat',2,1,1000);
INSERT INTO "accounts" VALUES(9,1,'seat',2,2,1000);
INSERT INTO "accounts" VALUES(10,1,'seat',2,3,1000);
CREATE TABLE erasures (
    guild_id INTEGER NOT NULL REFERENCES guilds,
    digest BLOB NOT NULL,
    expires_at REAL NOT NULL,
    starting_wallet_from REAL NOT NULL,
    daily_at REAL,
    banned INTEGER NOT NULL,
    ranked INTEGER NOT NULL,
    PRIMARY KEY (guild_id, digest)
) WITHOUT ROWID;
CREATE TABLE flows (
    guild_id INTEGER NOT NULL,
    low_id INTEGER NOT NULL,
    high_id INTEGER NOT NULL,
    chips INTEGER NOT NULL,
    PRIMARY KEY (guild_id, low_id, high_id)
) WITHOUT ROWID;
INSERT INTO "flows" VALUES(1,1,2,20);
INSERT INTO "flows" VALUES(1,2,3,-20);
CREATE TABLE guilds (
    id INTEGER PRIMARY KEY,
    settings TEXT NOT NULL DEFAULT '{}',
    season INTEGER NOT NULL DEFAULT 1,
    removed_at REAL
);
INSERT INTO "guilds" VALUES(1,'{}',1,NULL);
CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL REFERENCES guilds,
    user_id INTEGER,
    name TEXT,
    -- When the starting wallet may be paid; NULL once it has been.
    starting_wallet_from REAL DEFAULT 0,
    daily_at REAL,
    banned INTEGER NOT NULL DEFAULT 0,
    ranked INTEGER NOT NULL DEFAULT 1,
    UNIQUE (guild_id, user_id)
);
INSERT INTO "players" VALUES(1,1,101,'Ana',NULL,NULL,0,1);
INSERT INTO "players" VALUES(2,1,102,'Ben',NULL,NULL,0,1);
INSERT INTO "players" VALUES(3,1,103,'Cyd',NULL,NULL,0,1);
CREATE TABLE secrets (name TEXT PRIMARY KEY, value BLOB NOT NULL);
INSERT INTO "secrets" VALUES('erasure',X'0000000000000000000000000000000000000000000000000000000000000000');
CREATE TABLE tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL REFERENCES guilds,
    channel_id INTEGER NOT NULL,
    -- The channel whose permissions say who can see the table: a public thread's parent.
    audience_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    -- A closed table stays until its last message is posted.
    closed INTEGER NOT NULL DEFAULT 0,
    revision INTEGER NOT NULL DEFAULT 0,
    message_id INTEGER,
    message_page INTEGER,
    ping_id INTEGER,
    state TEXT NOT NULL
);
INSERT INTO "tables" VALUES(1,1,10,10,'cash',0,21,NULL,NULL,NULL,'{"version":1,"kind":"cash","rules":{"blinds":[10,20]},"updated_at":1800000020,"host":1,"seats":[{"number":1,"player":1,"stack":1980,"since":1800000000},{"number":2,"player":2,"stack":2040,"since":1800000000},{"number":3,"player":3,"stack":1980,"since":1800000000}],"deals":2,"deal":{"hand":{"setup":{"stacks":[1980,1980,2040],"small_blind":10,"big_blind":20,"deck":"2h7dKd5sAc4d3hJs7c6h3cQsTh2d9c6c3d3sJd7h5h4hJc6s8dAsKs9dQc4sAh9s8hKc5cQd7s9h2s8s5dAdTd4cTc8c2cKhJhTsQh6d","big_blind_at":1},"actions":"c2 c0 k1 d k0"},"players":[3,1,2],"secret":"76b4c5444e72071c3e0c1bcc8f07f39fe59c422fc9182c58dc12504a88c2cb11","fingerprint":"71a9f7ff9458ffd96a9919dd76fbc3da7359e2b565a8e5dd95c86b11905c8213","seats":[3,1,2]},"markers":{"button":2,"small_blind":3,"big_blind":1,"big_blind_player":1},"running":true,"due_at":1800000065,"guests":[{"player":1,"bought":2000},{"player":2,"bought":2000},{"player":3,"bought":2000}]}');
INSERT INTO "tables" VALUES(2,1,11,11,'tournament',0,8,NULL,NULL,NULL,'{"version":1,"kind":"tournament","rules":{"blinds":[10,20],"seats":3},"updated_at":1800000020,"host":1,"seats":[{"number":1,"player":3,"stack":500,"since":1800000010},{"number":2,"player":2,"stack":500,"since":1800000010},{"number":3,"player":1,"stack":500,"since":1800000010}],"deals":1,"deal":{"hand":{"setup":{"stacks":[500,500,500],"small_blind":10,"big_blind":20,"deck":"JcAd9d5sThTcTd7cAh8dJd7d3s6d4d9s7sQs4s3h5c2dTsJh7h8c3d5h6h9c9hKc2h2cKd6c8h4hJsAsQd3cKhAc5d4c6sKs2s8sQcQh","big_blind_at":1},"actions":"c2 c0 k1 d k0"},"players":[2,1,3],"secret":"bce02e28451a6b332d8787db93d0e6533ecfa6cf5a4aaffcc8153790460d5fc8","fingerprint":"45c46f8d45386bb83485056c08b9c977e2e184cf7964fab7de1072e7706d3e35","seats":[2,3,1]},"markers":{"button":1,"small_blind":2,"big_blind":3,"big_blind_player":1},"running":true,"due_at":1800000065,"tournament":{"buy_in":1000,"starting_stack":500,"schedule":{"levels":[[10,20],[20,40]],"level_seconds":300},"entrants":[1,2,3],"started":true}}');
CREATE TABLE totals (
    guild_id INTEGER NOT NULL,
    span TEXT NOT NULL CHECK (span IN ('day', 'season')),
    number INTEGER NOT NULL,
    player_id INTEGER NOT NULL,
    profit INTEGER NOT NULL DEFAULT 0,
    hands INTEGER NOT NULL DEFAULT 0,
    tournaments_won INTEGER NOT NULL DEFAULT 0,
    -- What the player held when the season ended.
    chips INTEGER,
    PRIMARY KEY (guild_id, span, number, player_id)
) WITHOUT ROWID;
INSERT INTO "totals" VALUES(1,'day',20833,1,-20,1,0,NULL);
INSERT INTO "totals" VALUES(1,'day',20833,2,40,1,0,NULL);
INSERT INTO "totals" VALUES(1,'day',20833,3,-20,1,0,NULL);
INSERT INTO "totals" VALUES(1,'season',1,1,-20,1,0,NULL);
INSERT INTO "totals" VALUES(1,'season',1,2,40,1,0,NULL);
INSERT INTO "totals" VALUES(1,'season',1,3,-20,1,0,NULL);
CREATE TABLE transfers (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    cause TEXT NOT NULL,
    reason TEXT NOT NULL,
    source INTEGER NOT NULL,
    target INTEGER NOT NULL CHECK (target != source),
    chips INTEGER NOT NULL CHECK (chips > 0),
    admin_id INTEGER,
    made_at INTEGER NOT NULL,
    UNIQUE (guild_id, cause)
);
INSERT INTO "transfers" VALUES(1,1,'start:1','start',1,2,10000,NULL,1800000000);
INSERT INTO "transfers" VALUES(2,1,'1:0:0','buy-in',2,3,2000,NULL,1800000000);
INSERT INTO "transfers" VALUES(3,1,'start:2','start',1,4,10000,NULL,1800000000);
INSERT INTO "transfers" VALUES(4,1,'1:1:0','buy-in',4,5,2000,NULL,1800000000);
INSERT INTO "transfers" VALUES(5,1,'start:3','start',1,6,10000,NULL,1800000000);
INSERT INTO "transfers" VALUES(6,1,'1:2:0','buy-in',6,7,2000,NULL,1800000000);
INSERT INTO "transfers" VALUES(7,1,'1:15:0','hand',7,5,20,NULL,1800000010);
INSERT INTO "transfers" VALUES(8,1,'1:15:1','hand',3,5,20,NULL,1800000010);
INSERT INTO "transfers" VALUES(9,1,'2:0:0','buy-in',2,8,1000,NULL,1800000010);
INSERT INTO "transfers" VALUES(10,1,'2:1:0','buy-in',4,9,1000,NULL,1800000010);
INSERT INTO "transfers" VALUES(11,1,'2:2:0','buy-in',6,10,1000,NULL,1800000010);
CREATE UNIQUE INDEX one_table_per_channel ON tables (channel_id) WHERE NOT closed;
CREATE INDEX tables_of_guild ON tables (guild_id);
CREATE INDEX accounts_in_use ON accounts (guild_id, player_id) WHERE balance != 0;
CREATE INDEX transfers_by_admins ON transfers (guild_id, id) WHERE admin_id IS NOT NULL;
CREATE TRIGGER transfers_move_chips AFTER INSERT ON transfers BEGIN
    SELECT RAISE(ABORT, 'a transfer stays within its guild')
    WHERE 2 != (
        SELECT count(*) FROM accounts
        WHERE id IN (NEW.source, NEW.target) AND +guild_id = NEW.guild_id
    );
    UPDATE accounts SET balance = balance - NEW.chips WHERE id = NEW.source;
    UPDATE accounts SET balance = balance + NEW.chips WHERE id = NEW.target;
END;
CREATE TRIGGER transfers_never_change BEFORE UPDATE ON transfers BEGIN
    SELECT RAISE(ABORT, 'transfers are immutable');
END;
CREATE TRIGGER transfers_outlast_their_accounts BEFORE DELETE ON transfers
WHEN EXISTS (SELECT 1 FROM accounts WHERE id = OLD.source) BEGIN
    SELECT RAISE(ABORT, 'transfers are immutable');
END;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('players',3);
INSERT INTO "sqlite_sequence" VALUES('tables',2);
COMMIT;
