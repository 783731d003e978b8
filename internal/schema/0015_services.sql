-- The receiver has answered 410 Gone.
ALTER TABLE webhooks ADD COLUMN gone BOOLEAN NOT NULL DEFAULT FALSE;

-- Stripe has refused the key, and has not accepted it since.
ALTER TABLE billing ADD COLUMN key_refused BOOLEAN NOT NULL DEFAULT FALSE;
-- A checkout that could not be opened is no order.
DELETE FROM orders WHERE provider = 'stripe' AND session IS NULL AND status = 'abandoned';
CREATE INDEX anomalies_by_order ON anomalies (order_id);

-- The old and new values of the settings that a line's event changed, as JSON.
ALTER TABLE log ADD COLUMN changes TEXT NOT NULL DEFAULT 'null';

-- The website's latest forms and their answers, each encrypted under a key that only its sender has.
CREATE TABLE form_entries (
    id         {{.ID}},
    hash       {{.Bytes}} NOT NULL UNIQUE,
    sender     {{.Bytes}} NOT NULL,
    content    {{.Bytes}} NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE INDEX form_entries_by_sender ON form_entries (sender, id);
