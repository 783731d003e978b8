-- One row, or none while everything is at its default.
CREATE TABLE site (
    one      INTEGER PRIMARY KEY,
    settings TEXT NOT NULL
);

-- An address may serve several logins, so that signing up says nothing of who has one.
CREATE TABLE logins (
    player_id BIGINT PRIMARY KEY REFERENCES players (id),
    email     TEXT NOT NULL,
    email_key TEXT NOT NULL,
    password  TEXT NOT NULL, -- empty, like the address, for one who only signs in with Discord
    language  TEXT NOT NULL,
    -- When they last signed in with Discord, and the servers that they then managed.
    discord_at      BIGINT,
    discord_servers TEXT
);
CREATE INDEX logins_by_email ON logins (email_key, player_id);

-- Sessions, and one-time links.
CREATE TABLE tokens (
    id         {{.ID}},
    hash       {{.Bytes}} NOT NULL UNIQUE,
    purpose    TEXT NOT NULL,
    player_id  BIGINT REFERENCES players (id),
    device     TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE INDEX tokens_by_player ON tokens (player_id);

CREATE TABLE attempts (
    key   {{.Bytes}} PRIMARY KEY,
    count INTEGER NOT NULL,
    until BIGINT NOT NULL
);
CREATE INDEX attempts_by_age ON attempts (until);

CREATE TABLE notices (
    id           {{.ID}},
    player_id    BIGINT NOT NULL,
    at           BIGINT NOT NULL,
    kind         TEXT NOT NULL,
    community_id BIGINT,
    result_id    BIGINT,
    other_id     BIGINT,
    detail       TEXT NOT NULL,
    seen         BOOLEAN NOT NULL DEFAULT FALSE
);
CREATE INDEX notices_by_player ON notices (player_id, id);
CREATE INDEX notices_asking ON notices (result_id) WHERE kind IN ('result_awaits', 'result_disputed');
CREATE INDEX notices_unseen ON notices (player_id) WHERE NOT seen;

CREATE TABLE community_requests (
    id        {{.ID}},
    player_id BIGINT NOT NULL REFERENCES players (id),
    slug      TEXT NOT NULL,
    settings  TEXT NOT NULL,
    discord_server TEXT,
    at        BIGINT NOT NULL,
    UNIQUE (player_id, slug)
);

CREATE TABLE join_links (
    community_id BIGINT PRIMARY KEY REFERENCES communities (id),
    code         TEXT NOT NULL UNIQUE
);

CREATE TABLE claims (
    community_id BIGINT NOT NULL REFERENCES communities (id),
    guest_id     BIGINT NOT NULL REFERENCES players (id),
    player_id    BIGINT NOT NULL REFERENCES players (id),
    at           BIGINT NOT NULL,
    PRIMARY KEY (community_id, guest_id, player_id)
) {{.Clustered}};
