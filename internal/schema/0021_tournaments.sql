CREATE TABLE tournaments (
    id           {{.ID}},
    community_id BIGINT NOT NULL REFERENCES communities (id),
    board_id     BIGINT NOT NULL REFERENCES boards (id),
    slug         TEXT NOT NULL,
    name         TEXT NOT NULL,
    status       TEXT NOT NULL,
    settings     TEXT NOT NULL,
    lot          BIGINT NOT NULL, -- decides a seeding by lot, so that its preview is the draw
    stages       TEXT NOT NULL, -- each stage's field and rulings
    finished_at  BIGINT,
    UNIQUE (community_id, slug)
);

CREATE TABLE entrants (
    id            {{.ID}},
    tournament_id BIGINT NOT NULL REFERENCES tournaments (id),
    position      INTEGER NOT NULL, -- in the list, and from the start on the seed
    team          TEXT NOT NULL,
    group_number  INTEGER NOT NULL,
    checked_in    BOOLEAN NOT NULL,
    late          BOOLEAN NOT NULL,
    withdrew_in   INTEGER NOT NULL,
    disqualified  BOOLEAN NOT NULL,
    trophy        INTEGER NOT NULL -- the place, if it is one of the first three
);
CREATE INDEX entrants_by_tournament ON entrants (tournament_id, position);

CREATE TABLE rosters (
    entrant_id BIGINT NOT NULL REFERENCES entrants (id),
    position   INTEGER NOT NULL,
    player_id  BIGINT NOT NULL REFERENCES players (id),
    PRIMARY KEY (entrant_id, position)
) {{.Clustered}};
CREATE INDEX rosters_by_player ON rosters (player_id);

-- The prizes that stand. One that is taken back is deleted.
CREATE TABLE prizes (
    id            {{.ID}},
    tournament_id BIGINT NOT NULL REFERENCES tournaments (id),
    entrant_id    BIGINT NOT NULL,
    player_id     BIGINT NOT NULL,
    amount        BIGINT NOT NULL,
    product_id    BIGINT
);
CREATE INDEX prizes_by_tournament ON prizes (tournament_id);
CREATE INDEX prizes_by_player ON prizes (player_id);

CREATE TABLE fixtures (
    id            {{.ID}},
    board_id      BIGINT NOT NULL REFERENCES boards (id),
    tournament_id BIGINT,
    stage         INTEGER NOT NULL,
    group_number  INTEGER NOT NULL,
    part          TEXT NOT NULL,
    round         INTEGER NOT NULL,
    number        INTEGER NOT NULL,
    sides         TEXT NOT NULL, -- seeds
    status        TEXT NOT NULL,
    winner        INTEGER NOT NULL,
    kept          BOOLEAN NOT NULL,
    starts_at     BIGINT,
    deadline      BIGINT,
    venue         TEXT NOT NULL,
    present       INTEGER NOT NULL, -- a bit for each side
    announced     BOOLEAN NOT NULL,
    overdue       BOOLEAN NOT NULL
);
CREATE INDEX fixtures_by_tournament ON fixtures (tournament_id);

-- A fixture's results that are approved or pending.
CREATE TABLE fixture_games (
    result_id  BIGINT PRIMARY KEY REFERENCES results (id),
    fixture_id BIGINT NOT NULL REFERENCES fixtures (id),
    approved   BOOLEAN NOT NULL,
    outcome    TEXT NOT NULL
);
CREATE INDEX fixture_games_by_fixture ON fixture_games (fixture_id);
