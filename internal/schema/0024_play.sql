-- What has been paid once, such as for a stage of the journey or a page of the album.
CREATE TABLE rewards (
    player_id BIGINT NOT NULL REFERENCES players (id),
    code      TEXT NOT NULL,
    amount    BIGINT NOT NULL,
    PRIMARY KEY (player_id, code)
) {{.Clustered}};

ALTER TABLE collectors ADD COLUMN skips_start BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE collectors ADD COLUMN keeps_teams BOOLEAN NOT NULL DEFAULT FALSE; -- regulars do not field their Casual teams

ALTER TABLE bews ADD COLUMN care_days INTEGER NOT NULL DEFAULT 0; -- by its present owner
ALTER TABLE bews ADD COLUMN cared_on INTEGER NOT NULL DEFAULT 0;  -- the last of those, a UTC day
ALTER TABLE bews ADD COLUMN title TEXT NOT NULL DEFAULT '';
ALTER TABLE bews ADD COLUMN parents TEXT;

-- Every bew that a player has owned.
CREATE TABLE album_bews (
    player_id BIGINT NOT NULL REFERENCES players (id),
    bew_id    TEXT NOT NULL,
    got_at    BIGINT NOT NULL,
    name      TEXT NOT NULL, -- as it was when it left
    departure TEXT NOT NULL, -- empty until then
    PRIMARY KEY (player_id, bew_id)
) {{.Clustered}};

CREATE INDEX album_bews_by_bew ON album_bews (bew_id);

INSERT INTO album_bews (player_id, bew_id, got_at, name, departure) SELECT owner_id, id, born_at, '', '' FROM bews;

CREATE TABLE saved_teams (
    player_id BIGINT NOT NULL REFERENCES players (id),
    name      TEXT NOT NULL,
    team      TEXT NOT NULL,
    PRIMARY KEY (player_id, name)
) {{.Clustered}};

CREATE TABLE minigame_scores (
    week      INTEGER NOT NULL, -- its Monday, a UTC day
    game      TEXT NOT NULL,
    player_id BIGINT NOT NULL REFERENCES players (id),
    percent   INTEGER NOT NULL, -- the best, of a perfect score
    at        BIGINT NOT NULL,
    PRIMARY KEY (week, game, player_id)
) {{.Clustered}};

CREATE INDEX minigame_scores_by_player ON minigame_scores (player_id);

ALTER TABLE battles ADD COLUMN stage INTEGER NOT NULL DEFAULT 0; -- of the journey
ALTER TABLE battles ADD COLUMN answers_id BIGINT;                -- the attack that it strikes back at

CREATE UNIQUE INDEX battles_by_answered ON battles (answers_id) WHERE answers_id IS NOT NULL;
CREATE INDEX battles_by_result ON battles (result_id) WHERE result_id IS NOT NULL;

-- An id can be born again, so a bew's own are those since its birth.
CREATE TABLE bew_battles (
    bew_id    TEXT NOT NULL,
    battle_id BIGINT NOT NULL REFERENCES battles (id),
    won       BOOLEAN NOT NULL,
    knockouts INTEGER NOT NULL,
    PRIMARY KEY (bew_id, battle_id)
) {{.Clustered}};

-- The opponents on offer to a player, for each size of team that they have asked with.
CREATE TABLE arena_offers (
    id          {{.ID}},
    player_id   BIGINT NOT NULL REFERENCES players (id),
    size        INTEGER NOT NULL,
    day         INTEGER NOT NULL,
    opponent_id BIGINT NOT NULL REFERENCES players (id),
    team        TEXT NOT NULL
);

CREATE INDEX arena_offers_by_player ON arena_offers (player_id);

CREATE TABLE journey_stages (
    player_id BIGINT NOT NULL REFERENCES players (id),
    stage     INTEGER NOT NULL,
    stars     INTEGER NOT NULL, -- the most; zero until a win
    team      TEXT NOT NULL,    -- the last that was tried
    PRIMARY KEY (player_id, stage)
) {{.Clustered}};

-- A seed is rolled when the first run of its day starts.
CREATE TABLE daily_seeds (
    day  INTEGER PRIMARY KEY,
    seed BIGINT NOT NULL
);

CREATE TABLE daily_runs (
    day       INTEGER NOT NULL,
    player_id BIGINT NOT NULL REFERENCES players (id),
    table_id  BIGINT NOT NULL, -- which is cleared away after a week
    points    INTEGER NOT NULL,
    record    TEXT,
    result_id BIGINT,          -- null until it is finished
    PRIMARY KEY (day, player_id)
) {{.Clustered}};

CREATE INDEX daily_runs_by_player ON daily_runs (player_id, day);

CREATE TABLE daily_battles (
    table_id BIGINT NOT NULL REFERENCES casual_tables (id) ON DELETE CASCADE,
    round    INTEGER NOT NULL,
    bout     TEXT NOT NULL,
    PRIMARY KEY (table_id, round)
);

-- The last team that each player fielded in each round of each mode, for regulars to field.
CREATE TABLE lent_teams (
    player_id BIGINT NOT NULL REFERENCES players (id),
    mode      TEXT NOT NULL,
    round     INTEGER NOT NULL,
    at        BIGINT NOT NULL,
    team      TEXT NOT NULL,
    PRIMARY KEY (player_id, mode, round)
);

CREATE INDEX lent_teams_latest ON lent_teams (mode, round, at);

ALTER TABLE casual_seats ADD COLUMN lender_id BIGINT; -- whose team the regular fields in this round

ALTER TABLE tournaments ADD COLUMN automatic BOOLEAN NOT NULL DEFAULT FALSE; -- the site plays its fixtures

CREATE TABLE cups (
    tournament_id BIGINT PRIMARY KEY REFERENCES tournaments (id) ON DELETE CASCADE,
    starts_at     BIGINT NOT NULL,
    max_rank      INTEGER NOT NULL,
    max_bews      INTEGER NOT NULL
) {{.Clustered}};

CREATE TABLE cup_teams (
    tournament_id BIGINT NOT NULL REFERENCES cups (tournament_id) ON DELETE CASCADE,
    player_id     BIGINT NOT NULL REFERENCES players (id),
    team          TEXT NOT NULL,
    PRIMARY KEY (tournament_id, player_id)
) {{.Clustered}};
