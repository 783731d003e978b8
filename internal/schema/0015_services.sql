-- The receiver has answered 410 Gone.
ALTER TABLE webhooks ADD COLUMN gone BOOLEAN NOT NULL DEFAULT FALSE;
