CREATE TABLE requests (
    id         {{.Bytes}} PRIMARY KEY,
    input      {{.Bytes}} NOT NULL,
    answer     {{.Bytes}},
    created_at BIGINT NOT NULL
);

CREATE INDEX requests_by_age ON requests (created_at);

CREATE TABLE jobs (
    kind        TEXT NOT NULL,
    key         BIGINT NOT NULL,
    run_at      BIGINT NOT NULL,
    attempts    INTEGER NOT NULL DEFAULT 0,
    lease_until BIGINT NOT NULL DEFAULT 0,
    generation  BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (kind, key)
) {{.Clustered}};
CREATE INDEX jobs_due ON jobs (run_at);
