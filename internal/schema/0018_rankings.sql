-- Each value that a community's tags have had.
CREATE TABLE tags (
    id           {{.ID}},
    community_id BIGINT NOT NULL REFERENCES communities (id),
    name         TEXT NOT NULL,
    value        TEXT NOT NULL,
    key          TEXT, -- by which the value is matched, until it is merged
    merged_into  BIGINT -- which is never a merged one itself
);
CREATE UNIQUE INDEX tags_by_key ON tags (community_id, name, key);

CREATE TABLE result_tags (
    result_id BIGINT NOT NULL,
    seat      INTEGER NOT NULL, -- or -1 for the whole result
    tag_id    BIGINT NOT NULL,
    PRIMARY KEY (result_id, seat, tag_id)
) {{.Clustered}};

-- For a board that ranks the results of others: which, as JSON.
ALTER TABLE boards ADD COLUMN derived_from TEXT;
-- Set once another board has been derived from it.
ALTER TABLE boards ADD COLUMN followed BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE boards ADD COLUMN split_by TEXT NOT NULL DEFAULT '';
-- It is a derived board that nobody sees, which holds all the splits of another.
ALTER TABLE boards ADD COLUMN holds_splits BOOLEAN NOT NULL DEFAULT FALSE;

-- As they are written from the view of the first side, or empty.
ALTER TABLE results ADD COLUMN sets TEXT NOT NULL DEFAULT '';
ALTER TABLE results ADD COLUMN shootout TEXT NOT NULL DEFAULT '';
ALTER TABLE seats ADD COLUMN forfeited BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE history ADD COLUMN forfeited BOOLEAN NOT NULL DEFAULT FALSE;

-- The reason of a deduction, whose points are in score.
ALTER TABLE history ADD COLUMN deducted_for TEXT;
CREATE INDEX history_deductions ON history (board_id, edition, played_at, arrival) WHERE deducted_for IS NOT NULL;
{{if .SQLite}}
INSERT INTO sqlite_stat1 (tbl, idx, stat) VALUES ('history', 'history_deductions', '100 10 10 1 1');
ANALYZE sqlite_schema;
{{end}}

-- The points of an entrant's best results, on a board that counts only those.
ALTER TABLE history ADD COLUMN counted TEXT;
ALTER TABLE standings ADD COLUMN counted TEXT;
ALTER TABLE staged_standings ADD COLUMN counted TEXT;
