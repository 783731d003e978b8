-- One row, or none while nothing is sold.
CREATE TABLE billing (
    one       INTEGER PRIMARY KEY,
    settings  TEXT NOT NULL,
    -- When each provider was last asked what had happened.
    stripe_at  BIGINT,
    discord_at BIGINT
);

{{define "goods"}}
    name      TEXT NOT NULL,
    rewbs     BIGINT NOT NULL,
    packs     INTEGER NOT NULL,
    price     BIGINT NOT NULL,
    currency  TEXT NOT NULL,
    monthly   BOOLEAN NOT NULL,
{{end}}

CREATE TABLE bundles (
    id        {{.ID}},
    {{template "goods"}}
    sku       TEXT NOT NULL,
    retired   BOOLEAN NOT NULL
);

CREATE TABLE orders (
    id        {{.ID}},
    reference TEXT NOT NULL UNIQUE, -- all that Stripe is told of the buyer; or Discord's entitlement
    player_id BIGINT NOT NULL REFERENCES players (id),
    provider  TEXT NOT NULL,
    live      BOOLEAN NOT NULL,
    bundle_id BIGINT NOT NULL REFERENCES bundles (id),
    status    TEXT NOT NULL,
    at        BIGINT NOT NULL,
    session   TEXT UNIQUE,
    url       TEXT NOT NULL,
    customer  TEXT NOT NULL,
    until     BIGINT, -- when a subscription renews, or ends
    -- Each reading of the provider takes a number, so that a slow one cannot undo a later one.
    asked     BIGINT NOT NULL DEFAULT 0,
    applied   BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX orders_by_player ON orders (player_id, id);

-- The key is why no payment is credited twice.
CREATE TABLE payments (
    provider TEXT NOT NULL,
    external TEXT NOT NULL, -- the payment intent, invoice or entitlement
    order_id BIGINT NOT NULL REFERENCES orders (id),
    at       BIGINT NOT NULL,
    returned BIGINT NOT NULL, -- refunded or disputed, of the bundle's price
    rewbs    BIGINT NOT NULL, -- what stands credited
    packs    INTEGER NOT NULL,
    PRIMARY KEY (provider, external)
) {{.Clustered}};
CREATE INDEX payments_by_order ON payments (order_id);

CREATE TABLE stripe_events (
    id    {{.ID}},
    event TEXT NOT NULL UNIQUE,
    at    BIGINT NOT NULL,
    clues TEXT NOT NULL
);

-- Payments that credited nothing, for the operator to look into.
CREATE TABLE anomalies (
    id       {{.ID}},
    external TEXT NOT NULL UNIQUE,
    order_id BIGINT REFERENCES orders (id),
    at       BIGINT NOT NULL,
    reason   TEXT NOT NULL,
    detail   TEXT NOT NULL
);

-- Packs that were paid for and are still shut. A refund can leave a debt of them.
CREATE TABLE bought_packs (
    player_id BIGINT PRIMARY KEY REFERENCES players (id),
    packs     INTEGER NOT NULL
) {{.Clustered}};
