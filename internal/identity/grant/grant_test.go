package grant_test

import (
	"context"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/placar/placar/internal/app"
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/community/membership"
	"github.com/placar/placar/internal/community/webhook"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/identity/grant"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/platform/webhookclient"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/schema"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

// A fixture is a club whose admin, Eve, has made one of everything that grants access.
type fixture struct {
	*Site
	t          *testing.T
	owner, eve actor.Actor
	key, child auth.IssuedKey
	// hooks holds her own webhook, and one that her key's key made.
	hooks []webhook.Webhook
	code  string
}

func newFixture(t *testing.T, s *Site) *fixture {
	t.Helper()
	ctx, c := t.Context(), &fixture{Site: s, t: t}
	s.SignUp("Eve", "")
	c.owner, c.eve = s.Member("club", "Olga", community.Owner), s.Member("club", "Eve", community.Admin)
	c.key = Must(s.Keys.Create(ctx, c.eve, auth.KeyDraft{Name: "Key", Community: "club"}))(t)
	c.child = Must(s.Keys.Create(ctx, c.app(c.key), auth.KeyDraft{Name: "Child", Community: "club"}))(t)
	for _, by := range []actor.Actor{c.eve, c.app(c.child)} {
		c.hooks = append(c.hooks, Must(s.Webhooks.Create(ctx, by, "club", "https://hooks.example/", nil))(t))
	}
	c.code = Must(s.Communities.ReplaceJoinLink(ctx, c.eve, "club", true))(t).Code
	s.Board("club/ladder", standing.Elo, board.Settings{})
	return c
}

func (c *fixture) app(key auth.IssuedKey) actor.Actor {
	return Must(c.Keys.Authenticate(c.t.Context(), key.Secret, ""))(c.t)
}

// working uses each thing, and names those that work.
func (c *fixture) working() string {
	ctx := c.t.Context()
	var names []string
	for _, key := range []auth.IssuedKey{c.key, c.child} {
		if Err(c.Keys.Authenticate(ctx, key.Secret, "")) == nil {
			names = append(names, key.Name)
		}
	}
	result := c.Record(board.Ref{Community: "club", Board: "ladder"}, "Ana > Bia")
	for i, hook := range c.hooks {
		log := Must(c.Webhooks.Log(ctx, c.Operator, "club", hook.ID, pagination.Request{}))(c.t).Deliveries.Items
		if slices.ContainsFunc(log, func(d webhook.Delivery) bool { return d.At.Equal(result.ApprovedAt) }) {
			names = append(names, []string{"Hook", "ChildHook"}[i])
		}
	}
	if Err(c.Communities.JoinInfo(ctx, actor.Actor{}, "", c.code)) == nil {
		names = append(names, "Link")
	}
	return strings.Join(names, " ")
}

const everything = "Key Child Hook ChildHook Link"

func TestWhatEndsAKeyAWebhookAndAJoinLink(t *testing.T) {
	for name, event := range map[string]struct {
		do   func(*fixture) error
		left string
	}{
		"a promotion": {func(c *fixture) error {
			return Err(c.Communities.SetRole(c.t.Context(), c.owner, "club", c.eve.Player, community.Owner))
		}, everything},
		"a demotion to moderator": {func(c *fixture) error {
			return Err(c.Communities.SetRole(c.t.Context(), c.owner, "club", c.eve.Player, community.Moderator))
		}, "Link"},
		"a demotion that is undone": {func(c *fixture) error {
			Must(c.Communities.SetRole(c.t.Context(), c.owner, "club", c.eve.Player, community.Ordinary))(c.t)
			return Err(c.Communities.SetRole(c.t.Context(), c.owner, "club", c.eve.Player, community.Admin))
		}, ""},
		"a ban": {func(c *fixture) error {
			return Err(c.Memberships.Ban(c.t.Context(), c.owner, "club", c.eve.Player, membership.BanOptions{}))
		}, ""},
		"leaving": {func(c *fixture) error { return c.Memberships.Leave(c.t.Context(), c.eve, "club") }, ""},
		"a suspension that is lifted": {func(c *fixture) error {
			Must(c.Accounts.Suspend(c.t.Context(), c.Operator, "Eve", true))(c.t)
			return Err(c.Accounts.Suspend(c.t.Context(), c.Operator, "Eve", false))
		}, ""},
		"a new password": {func(c *fixture) error {
			return Err(c.Accounts.ChangePassword(c.t.Context(), c.eve, Password,
				auth.NewPassword{Password: "quite another"}, auth.Client{}))
		}, ""},
		"a deletion":       {func(c *fixture) error { return c.Deletions.Account(c.t.Context(), c.eve, Password) }, ""},
		"revoking the key": {func(c *fixture) error { return c.Keys.Revoke(c.t.Context(), c.owner, "club", c.key.ID) }, "Hook Link"},
		"an app replacing its key": {func(c *fixture) error {
			return c.Keys.Revoke(c.t.Context(), c.app(c.child), "club", c.key.ID)
		}, "Child Hook ChildHook Link"},
	} {
		t.Run(name, func(t *testing.T) {
			Each(t, func(t *testing.T, s *Site) {
				c := newFixture(t, s)
				Equal(t, c.working(), everything)
				Check(t, event.do(c))
				Equal(t, c.working(), event.left)
			})
		})
	}
}

func TestAnotherAdminIsToldAndAdoptsEachThingByItself(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, c := t.Context(), newFixture(t, s)
		own := Must(s.Keys.Create(ctx, c.owner, auth.KeyDraft{Name: "Own", Community: "club"}))(t)
		Must(s.Memberships.Ban(ctx, c.owner, "club", c.eve.Player, membership.BanOptions{}))(t)
		var told []notification.Kind
		for _, n := range Must(s.Inbox.List(ctx, c.owner, pagination.Request{}))(t).Items {
			told = append(told, n.Kind)
		}
		Equal(t, told, []notification.Kind{
			notification.JoinLinkNeedsAdopting, notification.WebhookNeedsAdopting, notification.KeyNeedsAdopting,
		})

		Refused(t, Err(s.Keys.Authenticate(ctx, c.key.Secret, "")), "key_suspended")
		Refused(t, s.Keys.Adopt(ctx, c.eve, "club", c.key.ID), "banned")
		Refused(t, s.Keys.Adopt(ctx, c.app(own), "club", c.key.ID), "in_person_only")
		Refused(t, s.Keys.Adopt(ctx, s.Member("rival", "Rita", community.Admin), "rival", c.key.ID), "key_unknown")

		Check(t, s.Keys.Adopt(ctx, c.owner, "club", c.key.ID))
		Check(t, s.Webhooks.Adopt(ctx, c.owner, "club", c.hooks[0].ID))
		Check(t, s.Communities.AdoptJoinLink(ctx, c.owner, "club"))
		Equal(t, c.working(), "Key Hook Link")
		Equal(t, Must(s.Keys.List(ctx, c.owner, "club"))(t)[0].Grant.MakerName, "Olga")
	})
}

// countingSender accepts every message.
type countingSender struct{ posts int }

func (*countingSender) Check(string) error { return nil }

func (c *countingSender) Post(context.Context, webhookclient.Message) webhookclient.Answer {
	c.posts++
	return webhookclient.Answer{Status: 200}
}

func TestWhatWaitedIsNotSentWhileAWebhookIsSuspended(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		sender := &countingSender{}
		s.Connect(func(c *app.Connections) {
			c.Webhooks = sender
		})
		ctx, c := t.Context(), newFixture(t, s)
		Check(t, s.Webhooks.Ping(ctx, c.eve, "club", c.hooks[0].ID))
		Must(s.Memberships.Ban(ctx, c.owner, "club", c.eve.Player, membership.BanOptions{}))(t)
		Check(t, s.WebhookJobs.RunDue(ctx))
		Equal(t, sender.posts, 0)
		Check(t, s.Webhooks.Adopt(ctx, c.owner, "club", c.hooks[0].ID))
		Check(t, s.WebhookJobs.RunDue(ctx))
		Equal(t, sender.posts, 1)
	})
}

func TestTheUpgradeFindsMakersInTheLog(t *testing.T) {
	const released = 13
	dbtest.Each(t, func(t *testing.T, kind dbtest.Kind) {
		location, earlier := kind(t), fstest.MapFS{}
		for _, name := range Must(fs.Glob(schema.Migrations, "*.sql"))(t)[:released] {
			earlier[name] = &fstest.MapFile{Data: Must(schema.Migrations.ReadFile(name))(t)}
		}
		old := Must(db.Open(t.Context(), db.Options{Location: location, Create: true, Migrations: earlier}))(t)
		Check(t, db.Do(t.Context(), old, func(tx *db.Tx) error {
			return tx.Exec(`
				INSERT INTO players (id, nickname, created_at) VALUES (1, 'Olga', 0), (2, 'Eve', 0);
				INSERT INTO communities (id, slug, name, description, language, time_zone, members_only, admission, grants_xp, created_at)
					VALUES (1, 'club', 'Club', '', 'en', 'UTC', FALSE, 'open', TRUE, 0);
				INSERT INTO members (community_id, player_id, name, name_key, name_plain, guest, role, status, joined_at) VALUES
					(1, 1, 'Olga', 'olga', 'olga', FALSE, 'owner', 'active', 0), (1, 2, 'Eve', 'eve', 'eve', FALSE, 'member', 'banned', 0);
				INSERT INTO app_keys (id, hash, hint, name, community_id, scopes, rate, created_at) VALUES
					(1, '1', '', 'Overlay', 1, '[]', 1, 10), (2, '2', '', 'Spare', 1, '[]', 1, 20), (3, '3', '', 'Child', 1, '[]', 1, 30),
					(4, '4', '', 'Script', 1, '[]', 1, 40), (5, '5', '', 'Unlogged', 1, '[]', 1, 50);
				INSERT INTO webhooks (id, community_id, url, secret, events, created_at)
				VALUES (1, 1, 'https://hooks.example/', '', '[]', 60);
				INSERT INTO join_links (community_id, code) VALUES (1, 'code');
				INSERT INTO log (community_id, at, actor_id, actor_name, action, detail) VALUES
					(1, 10, 1, '', 'key_created', 'Overlay'), (1, 20, 2, '', 'key_created', 'Spare'), (1, 30, 1, 'Spare',
					'key_created', 'Child'),
					(1, 40, NULL, ' command_line', 'key_created', 'Script'), (1, 60, NULL, 'Child', 'webhook_added', 'hooks.example'),
					(1, 70, 2, '', 'link_made', ''), (1, 80, 1, '', 'link_made', '');`)
		}))
		Check(t, old.Close())

		s, ctx := Open(t, location, dbtest.NewClock()), t.Context()
		olga, banned := grant.Grant{Maker: 1, MakerName: "Olga"}, grant.Grant{
			Maker: 2, MakerName: "Eve", Suspension: grant.MakerLostRole,
		}
		var got []grant.Grant
		for _, key := range Must(s.Keys.List(ctx, s.Operator, "club"))(t) {
			got = append(got, key.Grant)
		}
		Equal(t, got, []grant.Grant{olga, banned, banned, {FromCommandLine: true}, {}})
		Equal(t, Must(s.Webhooks.List(ctx, s.Operator, "club"))(t)[0].Grant, banned)
		Equal(t, Must(s.Communities.JoinLink(ctx, s.Operator, "club"))(t).Grant, olga)
		Equal(t, len(Must(s.Inbox.List(ctx, actor.Actor{Player: 1}, pagination.Request{}))(t).Items), 2)
	})
}
