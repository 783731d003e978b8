-- A community's version rises whenever it comes to show a member in another way, and that member's row takes the
-- new number. So every server can find out whom it must read again.
ALTER TABLE communities ADD COLUMN people_version BIGINT NOT NULL DEFAULT 0;
ALTER TABLE members ADD COLUMN people_version BIGINT NOT NULL DEFAULT 0;
CREATE INDEX members_changed ON members (community_id, people_version) WHERE people_version > 0;
