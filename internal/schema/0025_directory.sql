-- Rises whenever the community comes to show a member in another way, which tells every server to read its members again.
ALTER TABLE communities ADD COLUMN people_version BIGINT NOT NULL DEFAULT 0;
