-- When a ban is lifted by itself. NULL for one that lasts.
ALTER TABLE members ADD COLUMN banned_until BIGINT;

-- The period that a posted board keeps to. Empty for the one that the board opens on.
ALTER TABLE posts ADD COLUMN period TEXT NOT NULL DEFAULT '';
