CREATE TABLE pictures (
    id             {{.ID}},
    media_type     TEXT NOT NULL,
    thumbnail_type TEXT NOT NULL,
    thumbnail      {{.Bytes}} NOT NULL,
    data           {{.Bytes}} NOT NULL
);

CREATE TABLE results (
    id          {{.ID}},
    board_id    BIGINT NOT NULL REFERENCES boards (id),
    status      TEXT NOT NULL,
    remark      TEXT NOT NULL,
    revision    INTEGER NOT NULL,
    played_at   BIGINT NOT NULL,
    arrival     BIGINT NOT NULL,
    mode        TEXT NOT NULL,
    neutral     BOOLEAN NOT NULL,
    note        TEXT NOT NULL,
    picture_id  BIGINT,
    reporter_id BIGINT,
    reported_at BIGINT NOT NULL,
    approved_at BIGINT, -- the first time
    reason      TEXT NOT NULL,
    fingerprint BIGINT -- of the row that an import made it from
);
CREATE INDEX results_by_board ON results (board_id, status, played_at, arrival);

CREATE TABLE seats (
    result_id  BIGINT NOT NULL,
    seat       INTEGER NOT NULL,
    player_id  BIGINT NOT NULL,
    team       TEXT NOT NULL,
    side       INTEGER NOT NULL,
    place      INTEGER NOT NULL,
    score      BIGINT,
    monopolies INTEGER NOT NULL,
    eliminated BOOLEAN NOT NULL,
    PRIMARY KEY (result_id, seat)
) {{.Clustered}};
CREATE INDEX seats_by_player ON seats (player_id, result_id);

-- Neither of these is ever changed. Their keys are why a revision of a result
-- cannot settle twice, or be reversed twice.
CREATE TABLE settlements (
    result_id  BIGINT NOT NULL,
    revision   INTEGER NOT NULL,
    at         BIGINT NOT NULL,
    actor_id   BIGINT,
    actor_name TEXT NOT NULL,
    arithmetic TEXT NOT NULL,
    PRIMARY KEY (result_id, revision)
) {{.Clustered}};

CREATE TABLE reversals (
    result_id  BIGINT NOT NULL,
    revision   INTEGER NOT NULL,
    at         BIGINT NOT NULL,
    actor_id   BIGINT,
    actor_name TEXT NOT NULL,
    PRIMARY KEY (result_id, revision),
    FOREIGN KEY (result_id, revision) REFERENCES settlements (result_id, revision)
) {{.Clustered}};

CREATE TABLE votes (
    result_id BIGINT NOT NULL REFERENCES results (id),
    player_id BIGINT NOT NULL REFERENCES players (id),
    stars     INTEGER NOT NULL,
    PRIMARY KEY (result_id, player_id)
) {{.Clustered}};
CREATE INDEX votes_by_player ON votes (player_id);
