-- Version 1. Statements are parted by blank lines.
-- A game played here is its moves, and an imported one its record. Scores are kept for listing.
-- An imported game's fingerprint lists its hands of six, by which a record finds it again.
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    day TEXT NOT NULL,
    first TEXT NOT NULL,
    second TEXT NOT NULL,
    target INTEGER NOT NULL,
    first_score INTEGER NOT NULL DEFAULT 0,
    second_score INTEGER NOT NULL DEFAULT 0,
    fingerprint TEXT,
    first_dealer INTEGER,
    muggins INTEGER,
    seed INTEGER,
    record TEXT
);

CREATE INDEX games_by_fingerprint ON games (fingerprint);

-- A deal's cards are pone's six, the dealer's six and the cut. A count has points instead.
CREATE TABLE moves (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    kind TEXT NOT NULL,
    cards TEXT NOT NULL,
    points INTEGER,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;

-- Drills that wait for an answer.
CREATE TABLE drills (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    position TEXT NOT NULL,
    again INTEGER NOT NULL
);

-- Your own decisions, from games and drills.
CREATE TABLE decisions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    day TEXT NOT NULL,
    game INTEGER REFERENCES games ON DELETE CASCADE,
    kind TEXT NOT NULL,
    position TEXT NOT NULL,
    played TEXT NOT NULL,
    label TEXT NOT NULL,
    error INTEGER NOT NULL,
    loss REAL NOT NULL,
    cost REAL NOT NULL
);

CREATE INDEX decisions_by_game ON decisions (game) WHERE game IS NOT NULL;

-- Positions to bring back, each once the drills' numbers reach `due`.
CREATE TABLE mistakes (
    position TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    game INTEGER REFERENCES games ON DELETE CASCADE,
    due INTEGER NOT NULL,
    solved INTEGER NOT NULL DEFAULT 0
);

CREATE INDEX mistakes_by_due ON mistakes (kind, due);

CREATE INDEX mistakes_by_game ON mistakes (game) WHERE game IS NOT NULL;

-- The decisions summed by day, so that history takes no longer as they pile up.
CREATE TABLE days (
    day TEXT NOT NULL,
    kind TEXT NOT NULL,
    decisions INTEGER NOT NULL,
    errors INTEGER NOT NULL,
    cost REAL NOT NULL,
    PRIMARY KEY (day, kind)
) WITHOUT ROWID;

CREATE TRIGGER decision_added AFTER INSERT ON decisions BEGIN
    INSERT INTO days VALUES (new.day, new.kind, 1, new.error, new.cost)
    ON CONFLICT (day, kind) DO UPDATE
    SET decisions = decisions + 1, errors = errors + new.error, cost = cost + new.cost;
END;

CREATE TRIGGER decision_deleted AFTER DELETE ON decisions BEGIN
    UPDATE days SET decisions = decisions - 1, errors = errors - old.error, cost = cost - old.cost
    WHERE day = old.day AND kind = old.kind;
END;
