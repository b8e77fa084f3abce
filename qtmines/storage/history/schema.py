"""The history's tables. docs/storage.md describes them."""

from sqlite3 import Connection

VERSION = 3
APPLICATION_ID = int.from_bytes(b"qtmn")

_SCHEMA = f"""
CREATE TABLE games (
    id INTEGER PRIMARY KEY,  -- In the order of finishing or importing.
    key TEXT NOT NULL UNIQUE,
    layout BLOB NOT NULL,  -- A hash of the size and the mines.
    played_at INTEGER NOT NULL,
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
    reasoning TEXT,
    added_by INTEGER,  -- The import that brought it.
    claimed_by INTEGER,  -- The import that made it count as the player's own.
    late INTEGER NOT NULL DEFAULT 0,
    first_click TEXT,
    grade TEXT,
    retry INTEGER NOT NULL DEFAULT 0,  -- It is `seen` only because an earlier try was imported.
    -- The rest are NULL in a game from version 1, until it has been measured.
    opens INTEGER,
    marks INTEGER,
    chords INTEGER,
    useful_opens INTEGER,
    useful_marks INTEGER,
    useful_chords INTEGER,
    openings INTEGER,
    islands INTEGER,
    zini INTEGER,
    path_cells REAL
);
-- Apart from `games`, whose rows stay short and so quick to search.
CREATE TABLE IF NOT EXISTS records (id INTEGER PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS imports (
    id INTEGER PRIMARY KEY, started_at INTEGER NOT NULL, source TEXT NOT NULL,
    finished INTEGER NOT NULL
);

CREATE TABLE outcomes (
    width INTEGER, height INTEGER, mines INTEGER, mode TEXT,
    won INTEGER, counted INTEGER, own INTEGER, verdict TEXT, reasoning TEXT,
    games INTEGER NOT NULL,
    PRIMARY KEY (width, height, mines, mode, won, counted, own, verdict, reasoning)
) WITHOUT ROWID;
-- A size of zeros stands for all boards, and an empty mode for all modes.
CREATE TABLE streaks (
    width INTEGER, height INTEGER, mines INTEGER, mode TEXT,
    streak INTEGER NOT NULL, longest INTEGER NOT NULL,
    PRIMARY KEY (width, height, mines, mode)
) WITHOUT ROWID;
CREATE TABLE days (  -- Of ranked wins, by local date.
    width INTEGER, height INTEGER, mines INTEGER, day TEXT, mode TEXT,
    wins INTEGER NOT NULL, last_at INTEGER NOT NULL,
    total_time REAL NOT NULL, best_time REAL NOT NULL,
    total_speed REAL NOT NULL, best_speed REAL NOT NULL,
    total_efficiency REAL NOT NULL, best_efficiency REAL NOT NULL,
    PRIMARY KEY (width, height, mines, day, mode)
) WITHOUT ROWID;
CREATE TABLE times (  -- How many competing wins took each whole number of seconds.
    width INTEGER, height INTEGER, mines INTEGER, mode TEXT,
    first_click TEXT, grade TEXT, seconds INTEGER, wins INTEGER NOT NULL,
    PRIMARY KEY (width, height, mines, mode, first_click, grade, seconds)
) WITHOUT ROWID;
CREATE TABLE bests (  -- The game that holds each record. The lowest score is the best.
    width INTEGER, height INTEGER, mines INTEGER, mode TEXT,
    first_click TEXT, grade TEXT, used_flags INTEGER, measure TEXT,
    score REAL NOT NULL, game INTEGER NOT NULL, beat_another INTEGER NOT NULL,
    PRIMARY KEY (width, height, mines, mode, first_click, grade, used_flags, measure)
) WITHOUT ROWID;

-- Each index slows the end of a game as the history grows, so only the usual sort has one.
CREATE INDEX by_layout ON games (layout);
CREATE INDEX by_rank
    ON games (width, height, mines, mode, first_click, grade, time_ms / 10, id, paused)
    WHERE ranked AND won;
CREATE INDEX by_daily ON games (daily) WHERE daily != '';
CREATE INDEX by_date ON games (played_at);
CREATE INDEX unjudged ON games (imported, played_at) WHERE verdict IS NULL;
CREATE INDEX unmeasured ON games (id) WHERE zini IS NULL;

PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {VERSION}
"""


def create(db: Connection) -> Connection:
    # Not `executescript`, which would end the transaction that the statements must share.
    for statement in _SCHEMA.split(";\n"):
        db.execute(statement)
    return db
