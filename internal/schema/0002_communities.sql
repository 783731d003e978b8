CREATE TABLE players (
    id          {{.ID}},
    nickname    TEXT, -- NULL for a guest
    discord_id  TEXT UNIQUE,
    regular     BOOLEAN NOT NULL DEFAULT FALSE,
    operator    BOOLEAN NOT NULL DEFAULT FALSE,
    suspended   BOOLEAN NOT NULL DEFAULT FALSE,
    messaged_in TEXT, -- the language in which they have asked for notices as Discord messages
    merged_into BIGINT REFERENCES players (id),
    created_at  BIGINT NOT NULL
);
CREATE INDEX players_operators ON players (id) WHERE operator;
CREATE INDEX players_named ON players (id, nickname) WHERE nickname IS NOT NULL;
CREATE INDEX players_merged ON players (merged_into) WHERE merged_into IS NOT NULL;

-- Every nickname that a player has had, in lower case.
CREATE TABLE nicknames (
    key       TEXT PRIMARY KEY,
    player_id BIGINT NOT NULL REFERENCES players (id)
) {{.Clustered}};
CREATE INDEX nicknames_by_player ON nicknames (player_id);

CREATE TABLE communities (
    id           {{.ID}},
    slug         TEXT NOT NULL UNIQUE,
    name         TEXT NOT NULL,
    description  TEXT NOT NULL,
    language     TEXT NOT NULL,
    time_zone    TEXT NOT NULL,
    members_only BOOLEAN NOT NULL,
    admission    TEXT NOT NULL,
    grants_xp    BOOLEAN NOT NULL,
    suspended    BOOLEAN NOT NULL DEFAULT FALSE,
    discord_server TEXT UNIQUE,
    created_at   BIGINT NOT NULL
);

CREATE TABLE members (
    community_id BIGINT NOT NULL REFERENCES communities (id),
    player_id    BIGINT NOT NULL REFERENCES players (id),
    name         TEXT NOT NULL,
    name_key     TEXT {{if not .SQLite}}COLLATE "C"{{end}} NOT NULL,
    name_plain   TEXT NOT NULL,
    guest        BOOLEAN NOT NULL,
    role         TEXT NOT NULL,
    status       TEXT NOT NULL,
    joined_at    BIGINT NOT NULL,
    -- What the community's Discord server last said of them.
    presence     TEXT NOT NULL DEFAULT '',
    server_roles TEXT,
    role_follows BOOLEAN NOT NULL DEFAULT FALSE, -- the role came from the server, and goes with it
    PRIMARY KEY (community_id, player_id)
) {{.Clustered}};
-- With the status and the plain name, so that searching or skipping through everyone reads nothing else.
CREATE INDEX members_by_name ON members (community_id, name_key, player_id, status, name_plain);
CREATE INDEX members_by_player ON members (player_id);
CREATE INDEX members_staff ON members (community_id, role) WHERE role <> 'member';
CREATE UNIQUE INDEX guests_by_name ON members (community_id, name_key) WHERE guest;
CREATE INDEX players_by_name ON members (community_id, name_key) WHERE NOT guest;
CREATE INDEX members_apart ON members (community_id, status, name_key) WHERE status <> 'active';
{{if .SQLite}}
-- Without statistics SQLite takes a community for ten members, and walks them all by the
-- primary key. These describe a large one: its rows, then those for each longer prefix of the key.
ANALYZE sqlite_schema;
INSERT INTO sqlite_stat1 (tbl, idx, stat) VALUES
    ('members', 'members', '1000000 100000 1'),
    ('members', 'members_by_name', '1000000 100000 1 1 1 1'),
    ('members', 'members_by_player', '1000000 2'),
    ('members', 'members_staff', '100 10 5'),
    ('members', 'guests_by_name', '100000 10000 1'),
    ('members', 'players_by_name', '100000 10000 1'),
    ('members', 'members_apart', '1000 100 50 1');
ANALYZE sqlite_schema;
{{end}}

CREATE TABLE app_keys (
    id           {{.ID}},
    hash         {{.Bytes}} NOT NULL UNIQUE,
    hint         TEXT NOT NULL,
    name         TEXT NOT NULL,
    community_id BIGINT REFERENCES communities (id), -- NULL for the whole site
    scopes       TEXT NOT NULL,
    rate         INTEGER NOT NULL,
    created_at   BIGINT NOT NULL,
    revoked_at   BIGINT
);

CREATE TABLE log (
    id           {{.ID}},
    community_id BIGINT NOT NULL,
    at           BIGINT NOT NULL,
    actor_id     BIGINT,
    actor_name   TEXT NOT NULL, -- the app's, or the kind of actor that is not a player
    action       TEXT NOT NULL,
    board_id     BIGINT,
    result_id    BIGINT,
    player_id    BIGINT,
    detail       TEXT NOT NULL
);
CREATE INDEX log_by_community ON log (community_id, id);
