-- The receiver has answered 410 Gone.
ALTER TABLE webhooks ADD COLUMN gone BOOLEAN NOT NULL DEFAULT FALSE;

-- Stripe has refused the key, and has not accepted it since.
ALTER TABLE billing ADD COLUMN key_refused BOOLEAN NOT NULL DEFAULT FALSE;
-- A checkout that could not be opened is no order.
DELETE FROM orders WHERE provider = 'stripe' AND session IS NULL AND status = 'abandoned';
CREATE INDEX anomalies_by_order ON anomalies (order_id);

-- The old and new values of the settings that a line's event changed, as JSON.
ALTER TABLE log ADD COLUMN changes TEXT NOT NULL DEFAULT 'null';
