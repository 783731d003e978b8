-- When a ban is lifted by itself. NULL for one that lasts.
ALTER TABLE members ADD COLUMN banned_until BIGINT;
