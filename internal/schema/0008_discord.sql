-- One row, for the server of the program that holds Discord's gateway.
CREATE TABLE gateway (
    one    INTEGER PRIMARY KEY,
    holder TEXT NOT NULL,
    until  BIGINT NOT NULL
);

CREATE TABLE servers (
    community_id BIGINT PRIMARY KEY REFERENCES communities (id),
    owner        TEXT NOT NULL,
    swept_to     BIGINT NOT NULL, -- the last player whom the sweep has checked
    settings     TEXT NOT NULL
);

-- Pictures of the servers' own emojis that are products.
CREATE TABLE emojis (
    id         TEXT PRIMARY KEY,
    media_type TEXT NOT NULL,
    data       {{.Bytes}} NOT NULL
);

-- A message that the bot keeps in line with a board, a result or an auction.
CREATE TABLE posts (
    id           {{.ID}},
    community_id BIGINT NOT NULL REFERENCES communities (id),
    kind         TEXT NOT NULL,
    subject      BIGINT NOT NULL,
    channel      TEXT NOT NULL,
    picture      BOOLEAN NOT NULL,
    message      TEXT NOT NULL DEFAULT '',
    digest       TEXT NOT NULL DEFAULT '', -- of what the message shows
    reposts      INTEGER NOT NULL DEFAULT 0,
    unsure       BOOLEAN NOT NULL DEFAULT FALSE,
    paused       BOOLEAN NOT NULL DEFAULT FALSE,
    UNIQUE (subject, kind, channel)
);
CREATE INDEX posts_by_community ON posts (community_id, kind);

-- Lines that wait to be announced. Those of one batch go out together.
CREATE TABLE announcements (
    id           {{.ID}},
    community_id BIGINT NOT NULL,
    channel      TEXT NOT NULL,
    line         TEXT NOT NULL,
    batch        BIGINT
);
CREATE INDEX announcements_by_community ON announcements (community_id, id);

-- The roles that the bot has given for tiers, and so may take away.
CREATE TABLE tier_roles (
    community_id BIGINT NOT NULL,
    discord_id   TEXT NOT NULL,
    role         TEXT NOT NULL,
    PRIMARY KEY (community_id, discord_id, role)
) {{.Clustered}};

CREATE TABLE queues (
    board_id  BIGINT NOT NULL REFERENCES boards (id),
    player_id BIGINT NOT NULL REFERENCES players (id),
    channel   TEXT NOT NULL,
    since     BIGINT NOT NULL,
    PRIMARY KEY (board_id, player_id)
) {{.Clustered}};
