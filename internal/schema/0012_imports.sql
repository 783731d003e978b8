CREATE TABLE imports (
    id            {{.ID}},
    community_id  BIGINT NOT NULL REFERENCES communities (id),
    board_id      BIGINT,
    file_name     TEXT NOT NULL,
    at            BIGINT NOT NULL,
    actor_id      BIGINT,
    actor_name    TEXT NOT NULL,
    results       INTEGER NOT NULL,
    ratings       INTEGER NOT NULL,
    xp            INTEGER NOT NULL,
    balances      INTEGER NOT NULL,
    first_arrival BIGINT NOT NULL, -- of the ratings that it set, which arrived in one run
    undone_at     BIGINT
);
CREATE INDEX imports_by_community ON imports (community_id, id);

ALTER TABLE results ADD COLUMN import_id BIGINT;

-- The XP or the balance that an import gave a player, until it is undone.
CREATE TABLE openings (
    import_id   BIGINT NOT NULL REFERENCES imports (id),
    kind        TEXT NOT NULL,
    player_id   BIGINT NOT NULL,
    amount      BIGINT NOT NULL,
    transfer_id BIGINT,
    resets      INTEGER NOT NULL, -- of the wallet at the time
    PRIMARY KEY (import_id, kind, player_id)
) {{.Clustered}};

-- A file that waits between its preview and its import.
CREATE TABLE uploads (
    id           {{.ID}},
    community_id BIGINT NOT NULL REFERENCES communities (id),
    at           BIGINT NOT NULL,
    file_name    TEXT NOT NULL,
    content      {{.Bytes}} NOT NULL
);
