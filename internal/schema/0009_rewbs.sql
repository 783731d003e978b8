-- A purse is made by a player's first move in Rewbs. Its balance is in the
-- ledger, under currency zero.
CREATE TABLE purses (
    player_id BIGINT PRIMARY KEY REFERENCES players (id),
    level     BIGINT NOT NULL, -- up to which prizes stand paid
    moves     BIGINT NOT NULL, -- numbers the causes of its transfers
    daily_at  BIGINT
) {{.Clustered}};
CREATE INDEX wallets_richest ON wallets (currency, balance DESC, player_id) WHERE currency = 0;

CREATE TABLE regulars (
    number    INTEGER PRIMARY KEY,
    player_id BIGINT NOT NULL UNIQUE REFERENCES players (id),
    team      TEXT NOT NULL
);

CREATE TABLE collectors (
    player_id    BIGINT PRIMARY KEY REFERENCES players (id),
    summoned     BOOLEAN NOT NULL DEFAULT FALSE, -- whether the free summon is spent
    prize_packs  INTEGER NOT NULL DEFAULT 0,     -- how many of the milestones' have been opened
    map          TEXT NOT NULL DEFAULT '',
    responses    TEXT,
    active_at    BIGINT NOT NULL
) {{.Clustered}};
CREATE INDEX collectors_active ON collectors (active_at);

-- The living. Whatever names one goes when it does.
CREATE TABLE bews (
    id        TEXT PRIMARY KEY,
    owner_id  BIGINT NOT NULL REFERENCES players (id),
    name      TEXT NOT NULL,
    born_at   BIGINT NOT NULL,
    flees_at  BIGINT NOT NULL,  -- happiness is how far off this is
    warned    INTEGER NOT NULL, -- how many warnings the owner has had
    played_at BIGINT,
    place     INTEGER NOT NULL, -- in the team, from 1
    item      TEXT NOT NULL,
    outfit    TEXT NOT NULL
) {{.Clustered}};
CREATE INDEX bews_by_owner ON bews (owner_id);

CREATE TABLE hands (
    player_id BIGINT NOT NULL REFERENCES players (id),
    card      TEXT NOT NULL,
    copies    INTEGER NOT NULL CHECK (copies >= 0),
    PRIMARY KEY (player_id, card)
) {{.Clustered}};

-- Every card that has come out of a pack. Never changed.
CREATE TABLE draws (
    id        {{.ID}},
    player_id BIGINT NOT NULL,
    card      TEXT NOT NULL,
    at        BIGINT NOT NULL
);

CREATE TABLE wardrobes (
    player_id BIGINT NOT NULL REFERENCES players (id),
    cosmetic  TEXT NOT NULL,
    PRIMARY KEY (player_id, cosmetic)
) {{.Clustered}};

-- The minigame that each player has under way.
CREATE TABLE runs (
    id         {{.ID}},
    player_id  BIGINT NOT NULL UNIQUE REFERENCES players (id),
    bew_id     TEXT NOT NULL,
    game       TEXT NOT NULL,
    seed       BIGINT NOT NULL,
    started_at BIGINT NOT NULL
);

CREATE TABLE battles (
    id        {{.ID}},
    kind      TEXT NOT NULL,
    at        BIGINT NOT NULL,
    first_id  BIGINT NOT NULL REFERENCES players (id),
    second_id BIGINT NOT NULL REFERENCES players (id),
    staked    BOOLEAN NOT NULL,
    result_id BIGINT, -- on the Arena board
    summary   TEXT NOT NULL,
    battle    TEXT NOT NULL
);
CREATE INDEX battles_by_first ON battles (first_id, id);
CREATE INDEX battles_by_second ON battles (second_id, id);

CREATE TABLE challenges (
    id         {{.ID}},
    from_id    BIGINT NOT NULL REFERENCES players (id),
    to_id      BIGINT NOT NULL REFERENCES players (id),
    staked     BOOLEAN NOT NULL,
    expires_at BIGINT NOT NULL,
    UNIQUE (from_id, to_id)
);
CREATE INDEX challenges_received ON challenges (to_id);

CREATE TABLE listings (
    bew_id    TEXT PRIMARY KEY REFERENCES bews (id) ON DELETE CASCADE,
    price     BIGINT NOT NULL CHECK (price > 0),
    listed_at BIGINT NOT NULL
) {{.Clustered}};

-- Open trades. A side has confirmed while its number is the trade's version.
CREATE TABLE trades (
    id               {{.ID}},
    first_id         BIGINT NOT NULL REFERENCES players (id),
    second_id        BIGINT NOT NULL REFERENCES players (id),
    revision         INTEGER NOT NULL,
    bews             INTEGER NOT NULL, -- how many were on offer at that revision
    first_goods      TEXT NOT NULL,    -- cards and rewbs
    second_goods     TEXT NOT NULL,
    first_confirmed  INTEGER NOT NULL,
    second_confirmed INTEGER NOT NULL,
    expires_at       BIGINT NOT NULL
);
CREATE INDEX trades_by_first ON trades (first_id);
CREATE INDEX trades_by_second ON trades (second_id);

CREATE TABLE trade_bews (
    trade_id BIGINT NOT NULL REFERENCES trades (id) ON DELETE CASCADE,
    bew_id   TEXT NOT NULL REFERENCES bews (id) ON DELETE CASCADE,
    PRIMARY KEY (trade_id, bew_id)
) {{.Clustered}};
CREATE INDEX trade_bews_by_bew ON trade_bews (bew_id);
