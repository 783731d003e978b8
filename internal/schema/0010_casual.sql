CREATE TABLE casual_tables (
    id         {{.ID}},
    code       TEXT NOT NULL UNIQUE, -- in its link
    mode       TEXT NOT NULL,
    version    BIGINT NOT NULL,      -- rises with whatever all can see
    game       TEXT,                 -- null until it starts; holds the seed
    deadline   BIGINT,               -- of the turn, when people wait for one another
    touched_at BIGINT NOT NULL,
    result_id  BIGINT UNIQUE         -- on the Casual board
);

-- Every seat has a regular, who plays it whenever its person does not.
CREATE TABLE casual_seats (
    table_id   BIGINT NOT NULL REFERENCES casual_tables (id) ON DELETE CASCADE,
    seat       INTEGER NOT NULL,
    regular_id BIGINT NOT NULL REFERENCES players (id),
    player_id  BIGINT REFERENCES players (id),
    missed     INTEGER NOT NULL, -- turns in a row
    bout       TEXT,             -- the person's last battle
    PRIMARY KEY (table_id, seat)
);
CREATE INDEX casual_seats_by_player ON casual_seats (player_id) WHERE player_id IS NOT NULL;
