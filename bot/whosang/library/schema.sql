CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID; -- values are JSON

CREATE TABLE songs (
    id INTEGER PRIMARY KEY, -- see song_id()
    title TEXT NOT NULL,
    credit TEXT NOT NULL,
    artists TEXT NOT NULL, -- keys of the credited acts, lead first, separated by spaces
    year INTEGER NOT NULL, -- of the debut; 0 for a pack's song that gives none
    debut TEXT NOT NULL, -- this and the next five are '' or 0 for a song that never charted
    last_week TEXT NOT NULL,
    peak INTEGER NOT NULL,
    weeks INTEGER NOT NULL,
    weeks_at_one INTEGER NOT NULL,
    points INTEGER NOT NULL, -- the sum of 101 - rank
    genre TEXT NOT NULL, -- '' when unknown
    standing INTEGER NOT NULL, -- 1 for the best-known song of its debut year
    text_group INTEGER NOT NULL, -- equal for songs with nearly the same words; 0 when the words are unknown
    clue_words TEXT NOT NULL, -- distinctive words in alphabetical order, separated by spaces
    pack TEXT NOT NULL DEFAULT '',
    blocked INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE artists (
    key TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    spellings TEXT NOT NULL -- its other names, separated by |
) WITHOUT ROWID;

CREATE TABLE song_decades (
    decade INTEGER NOT NULL,
    song_id INTEGER NOT NULL,
    points INTEGER NOT NULL,
    weeks INTEGER NOT NULL,
    weeks_at_one INTEGER NOT NULL,
    PRIMARY KEY (decade, song_id)
) WITHOUT ROWID;

-- The built-in library has only the rows with rank 1.
CREATE TABLE chart (
    week TEXT NOT NULL,
    rank INTEGER NOT NULL,
    song_id INTEGER NOT NULL,
    PRIMARY KEY (week, rank, song_id)
) WITHOUT ROWID;
CREATE INDEX chart_by_song ON chart (song_id, week);

-- Songs by the decade of their debut and their length, rounded down to half a minute.
CREATE TABLE duration_counts (
    decade INTEGER NOT NULL,
    seconds INTEGER NOT NULL,
    songs INTEGER NOT NULL,
    PRIMARY KEY (decade, seconds)
) WITHOUT ROWID;

-- The tables below are empty in the built-in library.

CREATE TABLE lyrics (number INTEGER PRIMARY KEY, song_id INTEGER NOT NULL UNIQUE, text TEXT NOT NULL);

CREATE TABLE durations (song_id INTEGER PRIMARY KEY, seconds INTEGER NOT NULL);

-- A song's shares of each genre sum to 1 for each source that labels it.
CREATE TABLE genre_labels (
    song_id INTEGER NOT NULL,
    source TEXT NOT NULL,
    genre TEXT NOT NULL,
    share REAL NOT NULL,
    PRIMARY KEY (song_id, source, genre)
) WITHOUT ROWID;

-- The look-up's index: see phrase_index.py.
CREATE TABLE phrases (bucket INTEGER PRIMARY KEY, entries BLOB NOT NULL);
