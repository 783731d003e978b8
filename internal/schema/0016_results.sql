-- Set where a rule of ratings has been corrected. The program replays such a board when it opens the database.
ALTER TABLE boards ADD COLUMN replay_due BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE boards SET replay_due = TRUE
WHERE type = 'elo' AND (settings LIKE '%"system":"glicko2"%' OR settings LIKE '%"system":"openskill"%');

-- What a seat's player has said of the result's present revision.
ALTER TABLE seats ADD COLUMN approved BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE seats ADD COLUMN appeal TEXT NOT NULL DEFAULT ''; -- or open, or dismissed
ALTER TABLE seats ADD COLUMN appeal_reason TEXT NOT NULL DEFAULT '';
CREATE INDEX seats_appealed ON seats (result_id) WHERE appeal = 'open';

-- The amounts and causes that a notice's sentence names, as JSON.
ALTER TABLE notices ADD COLUMN arguments TEXT NOT NULL DEFAULT '[]';

-- The team with which a challenge was made, as JSON. One that lacks it is fought with the challenger's present team.
ALTER TABLE challenges ADD COLUMN team TEXT;
