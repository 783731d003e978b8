CREATE TABLE xp_totals (
    player_id    BIGINT PRIMARY KEY,
    xp           BIGINT NOT NULL,
    -- The one mirror of the curve in rules/xp. A test compares the two.
    level        BIGINT NOT NULL GENERATED ALWAYS AS (CASE
        WHEN xp >= 11400 THEN 16 + (xp - 11400) / 1500
        WHEN xp >= 9940 THEN 15
        WHEN xp >= 8580 THEN 14
        WHEN xp >= 7320 THEN 13
        WHEN xp >= 6160 THEN 12
        WHEN xp >= 5100 THEN 11
        WHEN xp >= 4140 THEN 10
        WHEN xp >= 3280 THEN 9
        WHEN xp >= 2520 THEN 8
        WHEN xp >= 1860 THEN 7
        WHEN xp >= 1300 THEN 6
        WHEN xp >= 840 THEN 5
        WHEN xp >= 480 THEN 4
        WHEN xp >= 220 THEN 3
        WHEN xp >= 60 THEN 2
        ELSE 1 END) STORED,
    peak_level   BIGINT NOT NULL, -- up to which milestones have dropped their cards
    real_matches INTEGER NOT NULL,
    ranked       BOOLEAN NOT NULL
) {{.Clustered}};
CREATE INDEX xp_ranking ON xp_totals (xp DESC, player_id) WHERE ranked;

-- What counts toward one UTC day's limits and missions.
CREATE TABLE xp_days (
    player_id BIGINT NOT NULL,
    day       INTEGER NOT NULL,
    tally     TEXT NOT NULL,
    PRIMARY KEY (player_id, day)
) {{.Clustered}};

-- What one settlement, its reversal, or another occasion did for one player. Never changed.
CREATE TABLE xp_awards (
    result_id BIGINT NOT NULL, -- zero with an occasion
    revision  INTEGER NOT NULL,
    reversal  BOOLEAN NOT NULL,
    occasion  TEXT NOT NULL,
    player_id BIGINT NOT NULL,
    at        BIGINT NOT NULL,
    amount    BIGINT NOT NULL,
    detail    TEXT NOT NULL,
    PRIMARY KEY (result_id, revision, reversal, occasion, player_id)
) {{.Clustered}};
CREATE INDEX xp_awards_by_player ON xp_awards (player_id, at);

CREATE TABLE cards (
    id        {{.ID}},
    player_id BIGINT NOT NULL REFERENCES players (id),
    deed      INTEGER NOT NULL,
    milestone INTEGER NOT NULL,
    at        BIGINT NOT NULL
);
CREATE INDEX cards_by_player ON cards (player_id);

CREATE TABLE invites (
    invitee_id BIGINT PRIMARY KEY REFERENCES players (id),
    inviter_id BIGINT NOT NULL REFERENCES players (id),
    at         BIGINT NOT NULL,
    paid       BOOLEAN NOT NULL DEFAULT FALSE
) {{.Clustered}};
CREATE INDEX invites_by_inviter ON invites (inviter_id, at);

-- Signs the time at which an invite was opened, which a browser keeps.
CREATE TABLE invite_key (secret TEXT NOT NULL);
INSERT INTO invite_key VALUES ({{if .SQLite}}hex(randomblob(32)){{else}}gen_random_uuid() || '' || gen_random_uuid(){{end}});
