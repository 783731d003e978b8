CREATE TABLE match_queues (
    id           {{.ID}},
    community_id BIGINT NOT NULL REFERENCES communities (id),
    board_id     BIGINT NOT NULL REFERENCES boards (id),
    slug         TEXT NOT NULL,
    name         TEXT NOT NULL,
    settings     TEXT NOT NULL,
    automatic    BOOLEAN NOT NULL, -- made by a member's /queue, and not by an admin
    last_map     TEXT NOT NULL,
    UNIQUE (community_id, slug)
);

CREATE TABLE queue_places (
    queue_id  BIGINT NOT NULL REFERENCES match_queues (id),
    player_id BIGINT NOT NULL REFERENCES players (id),
    since     BIGINT NOT NULL,
    until     BIGINT NOT NULL,
    leader_id BIGINT NOT NULL, -- of their party, or their own
    invited   TEXT NOT NULL, -- those whom a leader waits for
    channel   TEXT NOT NULL,
    PRIMARY KEY (queue_id, player_id)
) {{.Clustered}};
CREATE INDEX queue_places_by_player ON queue_places (player_id);

INSERT INTO match_queues (community_id, board_id, slug, name, settings, automatic, last_map)
SELECT community_id, id, slug, name,
    '{"sides":2,"side_size":1,"teams":"balanced","ready_check":false,"closest":true,"thread":false}', TRUE, ''
FROM boards WHERE id IN (SELECT board_id FROM queues) ORDER BY id;
INSERT INTO queue_places (queue_id, player_id, since, until, leader_id, invited, channel)
SELECT q.id, w.player_id, w.since, w.since + 3600000, w.player_id, 'null', w.channel
FROM queues w JOIN match_queues q ON q.board_id = w.board_id;
DROP TABLE queues;

-- Ready checks that a player has missed of late.
CREATE TABLE queue_dodges (
    community_id BIGINT NOT NULL REFERENCES communities (id),
    player_id    BIGINT NOT NULL REFERENCES players (id),
    count        INTEGER NOT NULL,
    last_at      BIGINT NOT NULL,
    PRIMARY KEY (community_id, player_id)
) {{.Clustered}};

CREATE TABLE nights (
    id           {{.ID}},
    community_id BIGINT NOT NULL REFERENCES communities (id),
    board_id     BIGINT NOT NULL REFERENCES boards (id),
    table_count  INTEGER NOT NULL,
    side_size    INTEGER NOT NULL,
    started_at   BIGINT NOT NULL,
    ended_at     BIGINT
);
CREATE INDEX nights_by_community ON nights (community_id);

-- Who is there now.
CREATE TABLE night_players (
    night_id   BIGINT NOT NULL REFERENCES nights (id),
    player_id  BIGINT NOT NULL REFERENCES players (id),
    arrived_at BIGINT NOT NULL,
    PRIMARY KEY (night_id, player_id)
) {{.Clustered}};

CREATE TABLE matches (
    id           {{.ID}},
    community_id BIGINT NOT NULL REFERENCES communities (id),
    board_id     BIGINT NOT NULL REFERENCES boards (id),
    queue_id     BIGINT,
    night_id     BIGINT,
    fixture_id   BIGINT,
    status       TEXT NOT NULL,
    deadline     BIGINT, -- of its step; null once it is over
    ended_at     BIGINT,
    lobby_code   TEXT NOT NULL,
    details      TEXT NOT NULL
);
CREATE INDEX matches_by_community ON matches (community_id, id);
CREATE INDEX matches_under_way ON matches (community_id) WHERE deadline IS NOT NULL;
CREATE INDEX matches_by_night ON matches (night_id) WHERE night_id IS NOT NULL;

CREATE TABLE match_seats (
    match_id  BIGINT NOT NULL REFERENCES matches (id),
    seat      INTEGER NOT NULL,
    player_id BIGINT NOT NULL REFERENCES players (id),
    busy_in   BIGINT, -- the community, while the match keeps them from any other
    details   TEXT NOT NULL,
    PRIMARY KEY (match_id, seat)
) {{.Clustered}};
CREATE INDEX match_seats_by_player ON match_seats (player_id, match_id);
CREATE UNIQUE INDEX nobody_is_in_two_matches ON match_seats (busy_in, player_id) WHERE busy_in IS NOT NULL;

-- What a match may have in Discord. A row outlives its match and its community, until all that is removed.
CREATE TABLE match_rooms (
    match_id BIGINT PRIMARY KEY,
    rooms    TEXT NOT NULL
);

-- Rises with every change to a community's queues, matches and nights, for the pages that show them.
CREATE TABLE match_versions (
    community_id BIGINT PRIMARY KEY REFERENCES communities (id),
    version      BIGINT NOT NULL
);

CREATE UNIQUE INDEX one_tv_link ON tokens (detail) WHERE purpose = 'tv';
