-- A public key ships inside a game. Its origins, a JSON list, are the websites that may call the API with it.
ALTER TABLE app_keys ADD COLUMN public BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE app_keys ADD COLUMN origins TEXT;
CREATE INDEX app_keys_public ON app_keys (id) WHERE public AND revoked_at IS NULL;

CREATE TABLE devices (
    hash         {{.Bytes}} PRIMARY KEY, -- of its token, which follows from its community and its own id
    community_id BIGINT NOT NULL REFERENCES communities (id),
    player_id    BIGINT NOT NULL REFERENCES players (id),
    key_id       BIGINT NOT NULL, -- the public key with which it last signed in
    signed_in_at BIGINT NOT NULL
);
CREATE INDEX devices_by_player ON devices (player_id);

-- A game's own id for a member. It is empty, and not NULL, for one who has had one.
ALTER TABLE members ADD COLUMN external_id TEXT;
CREATE UNIQUE INDEX members_by_external_id ON members (community_id, external_id) WHERE external_id <> '';
-- Guests whom a game tells apart by their ids can share a name.
DROP INDEX guests_by_name;
CREATE INDEX guests_by_name ON members (community_id, name_key) WHERE guest;
CREATE UNIQUE INDEX guest_names ON members (community_id, name_key) WHERE guest AND external_id IS NULL;

ALTER TABLE results ADD COLUMN external_id TEXT;
CREATE UNIQUE INDEX results_by_external_id ON results (board_id, external_id) WHERE external_id IS NOT NULL;
ALTER TABLE results ADD COLUMN by_device BOOLEAN NOT NULL DEFAULT FALSE;
CREATE INDEX results_by_device ON results (board_id, reporter_id, reported_at) WHERE by_device;
-- JSON that an app has sent, and gets back.
ALTER TABLE results ADD COLUMN metadata TEXT;
ALTER TABLE seats ADD COLUMN metadata TEXT;

{{if .SQLite}}
DELETE FROM sqlite_stat1 WHERE idx = 'guests_by_name';
INSERT INTO sqlite_stat1 (tbl, idx, stat) VALUES
    ('members', 'members_by_external_id', '100000 10000 1'),
    ('members', 'guests_by_name', '100000 10000 1'),
    ('members', 'guest_names', '100000 10000 1');
ANALYZE sqlite_schema;
{{end}}

-- What getting a certificate for HTTPS keeps: accounts, keys and certificates, under names like paths.
CREATE TABLE certificates (
    name      TEXT PRIMARY KEY,
    content   {{.Bytes}} NOT NULL,
    stored_at BIGINT NOT NULL
);
