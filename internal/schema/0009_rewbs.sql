-- A purse is made by a player's first move in Rewbs. Its balance is in the
-- ledger, under currency zero.
CREATE TABLE purses (
    player_id BIGINT PRIMARY KEY REFERENCES players (id),
    level     BIGINT NOT NULL, -- up to which prizes stand paid
    moves     BIGINT NOT NULL, -- numbers the causes of its transfers
    daily_at  BIGINT
) {{.Clustered}};
CREATE INDEX wallets_richest ON wallets (balance DESC, player_id) WHERE currency = 0;

CREATE TABLE regulars (
    number    INTEGER PRIMARY KEY,
    player_id BIGINT NOT NULL UNIQUE REFERENCES players (id),
    team      TEXT NOT NULL
);
