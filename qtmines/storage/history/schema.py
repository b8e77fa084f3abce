"""The history's tables. docs/storage.md describes them."""

VERSION = 1
APPLICATION_ID = int.from_bytes(b"qtmn")

SCHEMA = f"""
CREATE TABLE games (
    id INTEGER PRIMARY KEY,  -- In the order of finishing.
    key TEXT NOT NULL UNIQUE,
    layout BLOB NOT NULL,  -- A hash of the size and the mines.
    played_at INTEGER NOT NULL,
    week INTEGER NOT NULL,  -- The ordinal of its local Monday.
    width INTEGER NOT NULL,
    height INTEGER NOT NULL,
    mines INTEGER NOT NULL,
    mode TEXT NOT NULL,
    won INTEGER NOT NULL,
    time_ms INTEGER NOT NULL,
    bbbv INTEGER NOT NULL,
    solved_bbbv INTEGER NOT NULL,
    clicks INTEGER NOT NULL,
    bbbv_per_second REAL,
    efficiency REAL,
    used_flags INTEGER NOT NULL,
    assisted INTEGER NOT NULL,
    paused INTEGER NOT NULL,
    seen INTEGER NOT NULL,
    imported INTEGER NOT NULL,
    ranked INTEGER NOT NULL,
    daily TEXT NOT NULL,
    player TEXT NOT NULL,
    verdict TEXT,
    reasoning TEXT
);
-- Apart from `games`, whose rows stay short and so quick to search.
CREATE TABLE records (id INTEGER PRIMARY KEY, data BLOB NOT NULL);

CREATE TABLE outcomes (
    width INTEGER, height INTEGER, mines INTEGER, mode TEXT,
    won INTEGER, seen INTEGER, imported INTEGER, verdict TEXT, reasoning TEXT,
    games INTEGER NOT NULL,
    PRIMARY KEY (width, height, mines, mode, won, seen, imported, verdict, reasoning)
) WITHOUT ROWID;
CREATE TABLE weeks (
    width INTEGER, height INTEGER, mines INTEGER, week INTEGER, mode TEXT,
    wins INTEGER NOT NULL, total_ms INTEGER NOT NULL, best_ms INTEGER NOT NULL,
    PRIMARY KEY (width, height, mines, week, mode)
) WITHOUT ROWID;
CREATE TABLE streaks (  -- A size of zeros stands for all boards, and an empty mode for all modes.
    width INTEGER, height INTEGER, mines INTEGER, mode TEXT,
    streak INTEGER NOT NULL, longest INTEGER NOT NULL,
    PRIMARY KEY (width, height, mines, mode)
) WITHOUT ROWID;

-- Each index slows the end of a game as the history grows, so only the usual sort has one.
CREATE INDEX by_layout ON games (layout);
CREATE INDEX by_rank ON games (width, height, mines, mode, time_ms / 10) WHERE ranked AND won;
CREATE INDEX by_daily ON games (width, height, mines, daily) WHERE daily != '' AND won;
CREATE INDEX by_date ON games (played_at);

PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {VERSION}
""".split(";\n")
"""One statement an item: `executescript` would end the transaction that they must share."""
