-- A currency is a community's id. An owner is a player's id, or below zero one
-- of the house's accounts, which have lines but no stored balance.
CREATE TABLE transfers (
    id           {{.ID}},
    currency     BIGINT NOT NULL,
    source       BIGINT NOT NULL,
    destination  BIGINT NOT NULL,
    amount       BIGINT NOT NULL CHECK (amount > 0),
    source_after BIGINT NOT NULL,
    destination_after BIGINT NOT NULL,
    reason       TEXT NOT NULL,
    cause        TEXT NOT NULL UNIQUE,
    undoes       BIGINT,
    note         TEXT NOT NULL,
    at           BIGINT NOT NULL,
    actor_id     BIGINT,
    actor_name   TEXT NOT NULL
);
CREATE INDEX transfers_out ON transfers (currency, source, id) WHERE source > 0;
CREATE INDEX transfers_in ON transfers (currency, destination, id) WHERE destination > 0;

CREATE TABLE wallets (
    currency  BIGINT NOT NULL,
    player_id BIGINT NOT NULL,
    balance   BIGINT NOT NULL,
    resets    INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (currency, player_id)
) {{.Clustered}};

CREATE TABLE economies (
    community_id BIGINT PRIMARY KEY REFERENCES communities (id),
    enabled      BOOLEAN NOT NULL,
    launched_at  BIGINT,
    season       INTEGER NOT NULL,
    season_end   BIGINT,
    warnings     INTEGER NOT NULL, -- how many of the season's have been sent
    settings     TEXT NOT NULL
);

-- What a settlement paid one seat. Its arithmetic never changes.
CREATE TABLE payouts (
    result_id    BIGINT NOT NULL,
    revision     INTEGER NOT NULL,
    player_id    BIGINT NOT NULL,
    community_id BIGINT NOT NULL,
    heir_id      BIGINT NOT NULL, -- the player, or whom they were merged into
    approved_at  BIGINT NOT NULL,
    transfer_id  BIGINT,
    rival_id     BIGINT,
    won          BOOLEAN, -- NULL off the versus boards
    fate         TEXT NOT NULL,
    total        BIGINT NOT NULL,
    arithmetic   TEXT NOT NULL,
    PRIMARY KEY (result_id, revision, player_id)
) {{.Clustered}};
CREATE INDEX payouts_in_runs ON payouts (community_id, heir_id, approved_at, result_id) WHERE won IS NOT NULL AND fate = 'stands';
CREATE INDEX payouts_waived ON payouts (community_id, heir_id) WHERE fate = 'waived';

-- What a member has earned in each of the community's calendar days.
CREATE TABLE payout_days (
    community_id BIGINT NOT NULL,
    player_id    BIGINT NOT NULL,
    day          INTEGER NOT NULL,
    earned       BIGINT NOT NULL,
    PRIMARY KEY (community_id, player_id, day)
) {{.Clustered}};

-- Each pair of opponents in a standing result, the lower id first. An entry on
-- a board without opponents is a meeting with minus the board's id.
CREATE TABLE meetings (
    community_id BIGINT NOT NULL,
    low          BIGINT NOT NULL,
    high         BIGINT NOT NULL,
    approved_at  BIGINT NOT NULL,
    result_id    BIGINT NOT NULL,
    PRIMARY KEY (community_id, low, high, approved_at, result_id)
) {{.Clustered}};

CREATE TABLE products (
    id           {{.ID}},
    community_id BIGINT NOT NULL REFERENCES communities (id),
    kind         TEXT NOT NULL,
    name         TEXT NOT NULL,
    value        TEXT NOT NULL,
    price        BIGINT NOT NULL,
    stock        INTEGER, -- NULL for no end
    per_member   INTEGER NOT NULL,
    rental_days  INTEGER NOT NULL,
    listing      TEXT NOT NULL
);
CREATE INDEX products_by_community ON products (community_id);

CREATE TABLE items (
    id           {{.ID}},
    community_id BIGINT NOT NULL,
    player_id    BIGINT NOT NULL REFERENCES players (id),
    product_id   BIGINT NOT NULL REFERENCES products (id),
    status       TEXT NOT NULL,
    purchases    INTEGER NOT NULL, -- renewals included, prizes not
    paid         BIGINT NOT NULL,
    worn         BOOLEAN NOT NULL,
    granted      BOOLEAN NOT NULL, -- whether Discord has given the role
    asked        BOOLEAN NOT NULL, -- whether it may have, and the answer was lost
    obtained_at  BIGINT NOT NULL,
    ends_at      BIGINT
);
CREATE INDEX items_by_player ON items (community_id, player_id);

-- What shows beside a member's name.
CREATE TABLE looks (
    community_id BIGINT NOT NULL,
    player_id    BIGINT NOT NULL,
    emoji        TEXT NOT NULL DEFAULT '',
    color        TEXT NOT NULL DEFAULT '',
    prestige     INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (community_id, player_id)
) {{.Clustered}};

CREATE TABLE auctions (
    id           {{.ID}},
    community_id BIGINT NOT NULL REFERENCES communities (id),
    product_id   BIGINT NOT NULL REFERENCES products (id),
    status       TEXT NOT NULL,
    opening      BIGINT NOT NULL,
    least_raise  BIGINT NOT NULL,
    ends_at      BIGINT NOT NULL,
    bids         INTEGER NOT NULL,
    leader_id    BIGINT,
    bid          BIGINT NOT NULL,
    returnable   BIGINT NOT NULL -- the bid, less what seasons have halved of it
);
CREATE INDEX auctions_by_community ON auctions (community_id, status);
