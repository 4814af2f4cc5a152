-- Times are seconds since 1970 UTC. A "place" is a server, or for games in DMs the player.

CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE servers (
    id INTEGER PRIMARY KEY,
    preferences TEXT NOT NULL DEFAULT '{}', -- JSON
    announced TEXT NOT NULL DEFAULT '', -- the last day whose daily was announced
    left_at REAL
);

CREATE TABLE players (id INTEGER PRIMARY KEY, name TEXT NOT NULL, is_global INTEGER NOT NULL DEFAULT 0);

CREATE TABLE matches (
    id INTEGER PRIMARY KEY,
    place INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    starter INTEGER NOT NULL,
    game TEXT NOT NULL,
    options TEXT NOT NULL, -- JSON
    ended INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX matches_by_place ON matches (place);
CREATE INDEX matches_by_starter ON matches (starter);
CREATE INDEX matches_running ON matches (id) WHERE NOT ended;

CREATE TABLE rounds (
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    number INTEGER NOT NULL,
    song_id INTEGER,
    decade INTEGER NOT NULL,
    family TEXT NOT NULL,
    day TEXT NOT NULL, -- in the server's time zone; it decides the leaderboard's week and month
    opened_at REAL NOT NULL,
    deadline REAL NOT NULL,
    settled INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (match, number)
) WITHOUT ROWID;

-- What only a running match needs.
CREATE TABLE questions (
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    number INTEGER NOT NULL,
    question TEXT NOT NULL, -- JSON
    message INTEGER,
    PRIMARY KEY (match, number)
);

CREATE TABLE hints (
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    number INTEGER NOT NULL,
    player INTEGER NOT NULL,
    taken INTEGER NOT NULL,
    PRIMARY KEY (match, number, player)
) WITHOUT ROWID;

CREATE TABLE guesses (
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    number INTEGER NOT NULL,
    player INTEGER NOT NULL,
    at REAL NOT NULL,
    attempt INTEGER NOT NULL, -- from 1; a typed round allows several
    answer TEXT NOT NULL, -- the choice, act or title; never a message
    is_right INTEGER NOT NULL,
    points INTEGER NOT NULL,
    counted INTEGER, -- the points that reached the leaderboards; null until the round is settled
    solo INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (match, number, player, attempt)
) WITHOUT ROWID;
CREATE INDEX guesses_by_player ON guesses (player, at);

-- Takes a guess and, unless null, its player's name in one statement, so that a batch of guesses is one call.
CREATE VIEW new_guesses AS SELECT match, number, player, at, attempt, answer, is_right, points, NULL AS name FROM guesses;
CREATE TRIGGER take_guess INSTEAD OF INSERT ON new_guesses
BEGIN
    INSERT INTO guesses (match, number, player, at, attempt, answer, is_right, points)
    VALUES (new.match, new.number, new.player, new.at, new.attempt, new.answer, new.is_right, new.points);
    INSERT INTO players (id, name) SELECT new.player, new.name WHERE new.name NOT NULL
    ON CONFLICT DO UPDATE SET name = new.name WHERE name != new.name;
END;

-- Sums of guesses.counted, so that a leaderboard page costs the same however many guesses there are.
CREATE TABLE totals (
    place INTEGER NOT NULL, -- 0 for the cross-server board
    period TEXT NOT NULL, -- 'all', a month as 2027-01, or a week as the date of its Monday
    game TEXT NOT NULL, -- or 'all'
    player INTEGER NOT NULL,
    points INTEGER NOT NULL,
    PRIMARY KEY (player, place, period, game)
) WITHOUT ROWID;
CREATE INDEX totals_ranked ON totals (place, period, game, points DESC, player);

CREATE TRIGGER count_guess AFTER UPDATE OF counted ON guesses WHEN old.counted IS NULL AND new.counted > 0
BEGIN
    INSERT INTO totals
    SELECT iif(board.column1, 0, place),
        CASE span.column1 WHEN 0 THEN 'all' WHEN 1 THEN substr(day, 1, 7) ELSE date(day, '-6 days', 'weekday 1') END,
        iif(scope.column1, 'all', game), new.player, new.counted
    FROM matches JOIN rounds ON rounds.match = id AND rounds.number = new.number,
        (VALUES (0), (1)) AS board, (VALUES (0), (1), (2)) AS span, (VALUES (0), (1)) AS scope
    WHERE id = new.match AND (NOT board.column1 OR (SELECT is_global FROM players WHERE players.id = new.player))
    ON CONFLICT DO UPDATE SET points = points + excluded.points;
END;

CREATE TABLE asked (
    place INTEGER NOT NULL,
    deck TEXT NOT NULL, -- 'songs' or 'trivia'
    key TEXT NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (place, deck, key)
) WITHOUT ROWID;

CREATE TABLE retired_clues (place INTEGER NOT NULL, clue TEXT NOT NULL, PRIMARY KEY (place, clue)) WITHOUT ROWID;

CREATE TABLE versus (place INTEGER PRIMARY KEY, humans INTEGER NOT NULL, bot INTEGER NOT NULL);

CREATE TABLE dailies (day TEXT PRIMARY KEY, questions TEXT NOT NULL);

-- Kept apart from matches, so that a server's score reset neither breaks a streak nor grants a second attempt.
CREATE TABLE daily_attempts (
    player INTEGER NOT NULL,
    day TEXT NOT NULL,
    grid TEXT NOT NULL DEFAULT '', -- filled when the attempt is finished
    points INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (player, day)
) WITHOUT ROWID;
