-- Whether it has any webhook, so that a settlement need not ask.
ALTER TABLE communities ADD COLUMN hooked BOOLEAN NOT NULL DEFAULT FALSE;

CREATE TABLE webhooks (
    id           {{.ID}},
    community_id BIGINT NOT NULL REFERENCES communities (id),
    url          TEXT NOT NULL,
    secret       TEXT NOT NULL,
    events       TEXT NOT NULL,
    created_at   BIGINT NOT NULL
);
CREATE INDEX webhooks_by_community ON webhooks (community_id);

-- The queue and the log. It has no foreign key, by which deleting a webhook
-- could fail a settlement; the webhook's job clears away what is left.
CREATE TABLE deliveries (
    id         {{.ID}},
    webhook_id BIGINT NOT NULL,
    message    TEXT NOT NULL, -- the id by which a receiver knows a repeat
    event      TEXT NOT NULL,
    body       TEXT NOT NULL,
    at         BIGINT NOT NULL,
    due_at     BIGINT, -- NULL once it is delivered or given up
    attempts   INTEGER NOT NULL DEFAULT 0,
    tried_at   BIGINT,
    status     INTEGER NOT NULL DEFAULT 0, -- of the last answer
    failure    TEXT NOT NULL DEFAULT ''    -- why the last attempt had none
);
CREATE INDEX deliveries_by_webhook ON deliveries (webhook_id, id);
CREATE INDEX deliveries_waiting ON deliveries (webhook_id, id) WHERE due_at IS NOT NULL;
