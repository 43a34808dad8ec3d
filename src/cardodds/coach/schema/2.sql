-- From version 1 to version 2: every game has its rules, and every position its version.
-- Tables are made anew, since what ALTER TABLE leaves as their text may differ between SQLites.
CREATE TEMP TABLE old_games AS SELECT * FROM games;

CREATE TEMP TABLE old_moves AS SELECT * FROM moves;

CREATE TEMP TABLE old_sequence AS SELECT * FROM sqlite_sequence WHERE name = 'games';

DROP TABLE moves;

DROP TABLE games;

-- A game played here is its terms and its moves, and an imported one its record.
-- `players` is a JSON list in the order of play, and `scores` and `start` are lists by side.
-- With `real_cards` the cards are dealt at a table, so there is no seed and no opponent to run.
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    day TEXT NOT NULL,
    players TEXT NOT NULL,
    variant TEXT NOT NULL,
    lowball INTEGER NOT NULL,
    target INTEGER NOT NULL,
    scores TEXT NOT NULL,
    muggins INTEGER,
    overclaims INTEGER,
    first_dealer INTEGER,
    start TEXT,
    match_points INTEGER,
    opponent TEXT,
    seed INTEGER,
    real_cards INTEGER,
    advice INTEGER,
    fingerprint TEXT,
    record TEXT
);

CREATE INDEX games_by_fingerprint ON games (fingerprint);

-- As `StoredMove` describes them.
CREATE TABLE moves (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    kind TEXT NOT NULL,
    cards TEXT NOT NULL,
    points INTEGER,
    scores TEXT,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;

-- Version 1 kept a start at 117-118 as 117118, in the points of the first deal.
INSERT INTO games
SELECT id, day, json_array(first, second), 'six-card', 0, target,
    json_array(first_score, second_score), muggins, iif(seed IS NULL, NULL, 0), first_dealer,
    iif(points IS NULL, NULL, json_array(points / 1000, points % 1000)),
    iif(seed IS NULL, NULL, 0), iif(seed IS NULL, NULL, second), seed,
    iif(seed IS NULL, NULL, 0), iif(seed IS NULL, NULL, 1), fingerprint, record
FROM old_games LEFT JOIN old_moves ON game = id AND number = 1;

INSERT INTO moves
SELECT game, number, kind, cards, iif(kind = 'deal', NULL, points), NULL FROM old_moves;

-- The number of a deleted game is never used again.
DELETE FROM sqlite_sequence WHERE name = 'games';

INSERT INTO sqlite_sequence SELECT * FROM old_sequence;

UPDATE drills SET position = json_array(
    2, json_extract(position, '$[0]'), json_extract(position, '$[1]'),
    json_extract(position, '$[2]'), json_extract(position, '$[3]'), json_extract(position, '$[4]'),
    json_extract(position, '$[5]'), json_extract(position, '$[6]'), json_extract(position, '$[7]'),
    json_extract(position, '$[8]'), 'six-card', 2, 0
) WHERE json_valid(position);

UPDATE decisions SET position = json_array(
    2, json_extract(position, '$[0]'), json_extract(position, '$[1]'),
    json_extract(position, '$[2]'), json_extract(position, '$[3]'), json_extract(position, '$[4]'),
    json_extract(position, '$[5]'), json_extract(position, '$[6]'), json_extract(position, '$[7]'),
    json_extract(position, '$[8]'), 'six-card', 2, 0
) WHERE json_valid(position);

UPDATE mistakes SET position = json_array(
    2, json_extract(position, '$[0]'), json_extract(position, '$[1]'),
    json_extract(position, '$[2]'), json_extract(position, '$[3]'), json_extract(position, '$[4]'),
    json_extract(position, '$[5]'), json_extract(position, '$[6]'), json_extract(position, '$[7]'),
    json_extract(position, '$[8]'), 'six-card', 2, 0
) WHERE json_valid(position);
