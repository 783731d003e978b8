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

CREATE TABLE boards (
    id              {{.ID}},
    community_id    BIGINT NOT NULL REFERENCES communities (id),
    slug            TEXT NOT NULL,
    name            TEXT NOT NULL,
    description     TEXT NOT NULL,
    type            TEXT NOT NULL,
    settings        TEXT NOT NULL,
    archived        BOOLEAN NOT NULL DEFAULT FALSE,
    season_ends     TEXT NOT NULL DEFAULT '[]',
    next_season_end BIGINT,
    version         BIGINT NOT NULL DEFAULT 1, -- raised by every change
    rules_version   BIGINT NOT NULL DEFAULT 1, -- the version that last changed how standings are ordered
    UNIQUE (community_id, slug)
);

-- A row for each seat of an approved result, and for each rating that was set:
-- first what happened, then what a replay makes of it.
CREATE TABLE history (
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
    PRIMARY KEY (board_id, played_at, arrival, seat)
) {{.Clustered}};
CREATE INDEX history_by_entrant ON history (board_id, entrant_id, played_at, arrival);
CREATE INDEX history_corrections ON history (board_id, played_at, arrival) WHERE set_rating IS NOT NULL;
{{if .SQLite}}
-- A large board, for the planner, as with members.
INSERT INTO sqlite_stat1 (tbl, idx, stat) VALUES
    ('history', 'history', '1000000 100000 4 2 1'),
    ('history', 'history_by_entrant', '1000000 100000 20 1 1'),
    ('history', 'history_corrections', '100 10 1 1');
ANALYZE sqlite_schema;
{{end}}

-- An entrant's last state in each season. One who has none any more keeps a row
-- with no reached_at, from which an index that is catching up learns of it.
CREATE TABLE standings (
    board_id        BIGINT NOT NULL,
    season          INTEGER NOT NULL,
    entrant_id      BIGINT NOT NULL,
    player_id       BIGINT NOT NULL,
    version         BIGINT NOT NULL,
    {{template "state"}}
    PRIMARY KEY (board_id, season, entrant_id)
) {{.Clustered}};
CREATE INDEX standings_by_version ON standings (board_id, season, version);
