-- Where the database was when it was known to be the live one; empty after a restore.
-- Anywhere else it may be a copy, which must send nothing.
ALTER TABLE site ADD COLUMN live_location TEXT;

-- Who answers for each key, webhook and join link. With no maker and not from the command line, nobody is known to.
CREATE TABLE grants (
    kind              TEXT NOT NULL,
    subject           BIGINT NOT NULL, -- the key, the webhook, or the join link's community
    community_id      BIGINT,          -- NULL for a key to the whole site
    maker_id          BIGINT REFERENCES players (id),
    from_command_line BOOLEAN NOT NULL DEFAULT FALSE,
    parent_key        BIGINT,          -- the key through which it was made, and whose maker it has
    suspension        TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (kind, subject)
);
CREATE INDEX grants_by_maker ON grants (maker_id) WHERE maker_id IS NOT NULL;
CREATE INDEX grants_by_parent ON grants (parent_key) WHERE parent_key IS NOT NULL;

-- What exists already has its maker from the line of the log that was written with it.
CREATE TABLE made (kind TEXT, subject BIGINT, community_id BIGINT, at BIGINT, actor_id BIGINT, actor_name TEXT);
INSERT INTO made
    SELECT DISTINCT 'key', k.id, l.community_id, l.at, l.actor_id, l.actor_name FROM log l
    JOIN app_keys k ON k.community_id = l.community_id AND k.created_at = l.at AND k.name = l.detail
    WHERE l.action = 'key_created'
    UNION ALL
    SELECT DISTINCT 'webhook', w.id, l.community_id, l.at, l.actor_id, l.actor_name FROM log l
    JOIN webhooks w ON w.community_id = l.community_id AND w.created_at = l.at
    WHERE l.action = 'webhook_added'
    UNION ALL
    SELECT 'join_link', community_id, community_id, at, actor_id, actor_name FROM log
    WHERE id IN (SELECT MAX(id) FROM log WHERE action = 'link_made' GROUP BY community_id);

INSERT INTO grants (kind, subject, community_id)
    SELECT 'key', id, community_id FROM app_keys
    UNION ALL SELECT 'webhook', id, community_id FROM webhooks
    UNION ALL SELECT 'join_link', community_id, community_id FROM join_links;

-- The log names an app and not its key, so that is known only where one key had the name.
UPDATE grants SET (maker_id, from_command_line, parent_key) = (
    SELECT
        (SELECT COALESCE(p.merged_into, p.id) FROM players p WHERE p.id = m.actor_id AND m.actor_name = ''),
        m.actor_name = ' command_line',
        (SELECT MIN(k.id) FROM app_keys k
            WHERE k.name = m.actor_name AND COALESCE(k.community_id, m.community_id) = m.community_id
                AND k.created_at <= m.at AND COALESCE(k.revoked_at, m.at) >= m.at AND (m.kind <> 'key' OR k.id < m.subject)
            HAVING COUNT(*) = 1)
    FROM made m WHERE m.kind = grants.kind AND m.subject = grants.subject)
WHERE (SELECT COUNT(*) FROM made m WHERE m.kind = grants.kind AND m.subject = grants.subject) = 1;
DROP TABLE made;

WITH RECURSIVE line (subject, maker_id, from_command_line) AS (
    SELECT subject, maker_id, from_command_line FROM grants WHERE kind = 'key' AND parent_key IS NULL
    UNION ALL
    SELECT g.subject, line.maker_id, line.from_command_line FROM grants g JOIN line ON g.parent_key = line.subject WHERE g.kind = 'key')
UPDATE grants SET (maker_id, from_command_line) = (SELECT maker_id, from_command_line FROM line WHERE subject = grants.parent_key)
WHERE parent_key IS NOT NULL;

UPDATE grants SET suspension = 'maker_lost_role' WHERE maker_id IN (
    SELECT p.id FROM players p WHERE NOT p.operator AND NOT EXISTS (
        SELECT 1 FROM members m WHERE m.community_id = grants.community_id AND m.player_id = p.id AND m.status = 'active'
            AND (m.role IN ('admin', 'owner') OR m.role = 'moderator' AND grants.kind = 'join_link')));
UPDATE grants SET suspension = 'maker_suspended' WHERE maker_id IN (SELECT id FROM players WHERE suspended);
UPDATE grants SET suspension = 'revoked' WHERE kind = 'key' AND subject IN (SELECT id FROM app_keys WHERE revoked_at IS NOT NULL);

INSERT INTO notices (player_id, at, kind, community_id, detail)
    SELECT DISTINCT p.id, {{.Now}},
        CASE WHEN g.community_id IS NULL THEN 'grant_site_key' ELSE 'grant_' || g.kind END, g.community_id, ''
    FROM grants g JOIN players p ON p.id IN (
        SELECT player_id FROM members WHERE community_id = g.community_id AND role IN ('admin', 'owner')
        UNION SELECT id FROM players WHERE operator AND g.community_id IS NULL)
    WHERE g.suspension <> 'revoked' AND (g.suspension <> '' OR g.maker_id IS NULL AND NOT g.from_command_line);

ALTER TABLE logins ADD COLUMN email_confirmed BOOLEAN NOT NULL DEFAULT FALSE;
-- The language of the page on which mail was last asked for.
ALTER TABLE logins ADD COLUMN mail_language TEXT NOT NULL DEFAULT '';
ALTER TABLE logins ADD COLUMN discord_name TEXT NOT NULL DEFAULT '';

-- The operator who handed a reset link over; NULL for one that was mailed, or came from the command line.
ALTER TABLE tokens ADD COLUMN maker_id BIGINT;
-- The address that a link was mailed to, or the Discord account that waits to be linked.
ALTER TABLE tokens ADD COLUMN detail TEXT NOT NULL DEFAULT '';
CREATE INDEX tokens_by_maker ON tokens (maker_id) WHERE maker_id IS NOT NULL;
DELETE FROM tokens WHERE player_id IN (SELECT id FROM players WHERE suspended);

-- Keyed hashes of where an invitee signed up, by which a burst is paid slowly. They are erased a day after it pays.
ALTER TABLE invites ADD COLUMN network TEXT NOT NULL DEFAULT '';
ALTER TABLE invites ADD COLUMN mailbox TEXT NOT NULL DEFAULT '';
ALTER TABLE invites ADD COLUMN paid_at BIGINT;
-- The invitee has had a real match, and the reward waits for its turn.
ALTER TABLE invites ADD COLUMN waiting BOOLEAN NOT NULL DEFAULT FALSE;
CREATE INDEX invites_paid_lately ON invites (inviter_id, paid_at) WHERE paid_at IS NOT NULL;

-- The Discord account that was asked to have a role, which is where it must be taken from, whoever is linked by then.
ALTER TABLE items ADD COLUMN role_holder TEXT NOT NULL DEFAULT '';
UPDATE items SET role_holder = COALESCE((SELECT discord_id FROM players WHERE id = items.player_id), '') WHERE granted OR asked;

-- A bit for each round in which the person changed their team. Tables under way count as played.
ALTER TABLE casual_seats ADD COLUMN shopped INTEGER NOT NULL DEFAULT 0;
UPDATE casual_seats SET shopped = 3;
