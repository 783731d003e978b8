-- Hidden while an import makes it, and from its deletion until its rows are gone.
ALTER TABLE communities ADD COLUMN hidden BOOLEAN NOT NULL DEFAULT FALSE;
-- It has tasks, for which all that concerns it waits.
ALTER TABLE communities ADD COLUMN updating BOOLEAN NOT NULL DEFAULT FALSE;

-- What is left to do of operations that are committed.
CREATE TABLE tasks (
    id           {{.ID}},
    community_id BIGINT NOT NULL REFERENCES communities (id),
    kind         TEXT NOT NULL,
    actor        TEXT NOT NULL,
    state        TEXT NOT NULL
);
CREATE INDEX tasks_by_community ON tasks (community_id, id);

-- Hidden while an import makes it.
ALTER TABLE boards ADD COLUMN hidden BOOLEAN NOT NULL DEFAULT FALSE;
-- The arrivals of the results that an import is storing, or that its undoing is deleting.
ALTER TABLE boards ADD COLUMN hidden_first BIGINT NOT NULL DEFAULT 0;
ALTER TABLE boards ADD COLUMN hidden_last BIGINT NOT NULL DEFAULT 0;
-- Which edition holds each span of its history, as JSON. With none, edition 0 holds it all.
ALTER TABLE boards ADD COLUMN parts TEXT NOT NULL DEFAULT '[]';

-- The editions that are being written.
CREATE TABLE editions (
    board_id     BIGINT NOT NULL,
    edition      BIGINT NOT NULL,
    touched_at   BIGINT NOT NULL,
    changed_from BIGINT, -- the earliest time at which the board's history has changed since it was read
    PRIMARY KEY (board_id, edition)
) {{.Clustered}};

{{define "state"}}
    rating          DOUBLE PRECISION NOT NULL,
    deviation       DOUBLE PRECISION NOT NULL,
    volatility      DOUBLE PRECISION NOT NULL,
    points          BIGINT NOT NULL,
    scored          BIGINT NOT NULL,
    conceded        BIGINT NOT NULL,
    played          INTEGER NOT NULL,
    won             INTEGER NOT NULL,
    drawn           INTEGER NOT NULL,
    lost            INTEGER NOT NULL,
    streak          INTEGER NOT NULL,
    reached_at      BIGINT,
    reached_arrival BIGINT NOT NULL,
    last_played_at  BIGINT,
{{end}}

-- The standings that an edition changes.
CREATE TABLE staged_standings (
    board_id   BIGINT NOT NULL,
    edition    BIGINT NOT NULL,
    season     INTEGER NOT NULL,
    entrant_id BIGINT NOT NULL,
    player_id  BIGINT NOT NULL,
    {{template "state"}}
    PRIMARY KEY (board_id, edition, season, entrant_id)
) {{.Clustered}};

DROP INDEX history_by_entrant;
DROP INDEX history_corrections;
{{if .SQLite}}
CREATE TABLE history_with_editions (
    board_id        BIGINT NOT NULL,
    played_at       BIGINT NOT NULL,
    arrival         BIGINT NOT NULL,
    seat            INTEGER NOT NULL,
    result_id       BIGINT,
    neutral         BOOLEAN NOT NULL,
    entrant_id      BIGINT NOT NULL, -- the player, or on an image board the result
    player_id       BIGINT NOT NULL,
    side            INTEGER NOT NULL,
    place           INTEGER NOT NULL,
    score           BIGINT,
    votes           INTEGER NOT NULL,
    set_rating      DOUBLE PRECISION,
    rating_before   DOUBLE PRECISION NOT NULL,
    season          INTEGER NOT NULL,
    {{template "state"}}
    edition         BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (board_id, edition, played_at, arrival, seat)
) WITHOUT ROWID;
INSERT INTO history_with_editions SELECT *, 0 FROM history;
DROP TABLE history;
ALTER TABLE history_with_editions RENAME TO history;
{{else}}
ALTER TABLE history ADD COLUMN edition BIGINT NOT NULL DEFAULT 0;
ALTER TABLE history DROP CONSTRAINT history_pkey, ADD PRIMARY KEY (board_id, edition, played_at, arrival, seat);
{{end}}
CREATE INDEX history_by_entrant ON history (board_id, edition, entrant_id, played_at, arrival);
CREATE INDEX history_corrections ON history (board_id, edition, played_at, arrival) WHERE set_rating IS NOT NULL;
{{if .SQLite}}
INSERT INTO sqlite_stat1 (tbl, idx, stat) VALUES
    ('history', 'history', '1000000 100000 100000 4 2 1'),
    ('history', 'history_by_entrant', '1000000 100000 100000 20 1 1'),
    ('history', 'history_corrections', '100 10 10 1 1');
ANALYZE sqlite_schema;
{{end}}

-- Its ratings and results arrived in one run, whose start was stored only if it had ratings.
UPDATE imports SET first_arrival = (SELECT COALESCE(MIN(arrival), 0) FROM results r WHERE r.board_id = imports.board_id AND import_id = imports.id)
    WHERE ratings = 0;
-- Empty, or else staging, discarding or undoing.
ALTER TABLE imports ADD COLUMN stage TEXT NOT NULL DEFAULT '';
ALTER TABLE imports ADD COLUMN touched_at BIGINT;
ALTER TABLE imports ADD COLUMN undone_by TEXT; -- a signature, as JSON, until each result's reversal has it
CREATE INDEX results_imported_and_edited ON results (import_id) WHERE import_id IS NOT NULL AND revision > 1;

-- What each reason has added to a community's wallets in each UTC day, less what it has taken.
CREATE TABLE ledger_days (
    currency BIGINT NOT NULL,
    day      INTEGER NOT NULL,
    reason   TEXT NOT NULL,
    amount   BIGINT NOT NULL,
    PRIMARY KEY (currency, day, reason)
) {{.Clustered}};
INSERT INTO ledger_days
    SELECT currency, at / 86400000, reason, SUM(CASE WHEN destination > 0 THEN amount ELSE -amount END) FROM transfers
    WHERE currency <> 0 AND (source > 0) <> (destination > 0) GROUP BY 1, 2, 3;

DROP INDEX wallets_richest;
CREATE INDEX wallets_richest ON wallets (currency, balance DESC, player_id);
CREATE INDEX notices_about ON notices (other_id) WHERE other_id IS NOT NULL;

-- The awards that an archive has brought, until they count.
CREATE TABLE staged_xp_awards (
    community_id BIGINT NOT NULL,
    holder_id    BIGINT NOT NULL, -- the player, or the one whom they were merged into
    result_id    BIGINT NOT NULL,
    revision     INTEGER NOT NULL,
    reversal     BOOLEAN NOT NULL,
    occasion     TEXT NOT NULL,
    player_id    BIGINT NOT NULL,
    at           BIGINT NOT NULL,
    amount       BIGINT NOT NULL,
    detail       TEXT NOT NULL,
    PRIMARY KEY (community_id, result_id, revision, reversal, occasion, player_id)
) {{.Clustered}};
CREATE INDEX staged_xp_awards_by_holder ON staged_xp_awards (community_id, holder_id);

-- An upload is stored a part at a time, and is whole once its parts add up to its size.
CREATE TABLE upload_parts (
    upload_id BIGINT NOT NULL REFERENCES uploads (id) ON DELETE CASCADE,
    number    INTEGER NOT NULL,
    content   {{.Bytes}} NOT NULL,
    PRIMARY KEY (upload_id, number)
);
INSERT INTO upload_parts SELECT id, 0, content FROM uploads;
ALTER TABLE uploads ADD COLUMN size BIGINT NOT NULL DEFAULT 0;
UPDATE uploads SET size = LENGTH(content);
ALTER TABLE uploads DROP COLUMN content;
