package community

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/site/settings"
)

// What a player who is not the operator may have at once.
const (
	MaxOwned    = 10
	MaxRequests = 3
)

// ErrCreationClosed says that a player must Request a community.
var ErrCreationClosed = apperr.Forbidden("creation_closed")

// Create makes a community. A player who does so owns it.
func (s *Service) Create(ctx context.Context, by actor.Actor, slug string, settings Settings) (Community, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (Community, error) { return Create(tx, by, slug, settings) })
}

// Create is Service.Create inside a larger operation. A community that just
// anyone made grants no XP until the operator says so.
func Create(tx *db.Tx, by actor.Actor, slug string, settings Settings) (Community, error) {
	if err := mayCreate(tx, by); err != nil {
		return Community{}, err
	}
	return insertCommunity(tx, by, by.Player, Community{Slug: slug, Settings: settings, GrantsXP: by.RunsSite()})
}

func mayCreate(tx *db.Tx, by actor.Actor) error {
	if by.RunsSite() || by.Player == 0 {
		return by.RequireOperator(actor.Communities)
	}
	rules, err := settings.Load(tx)
	if err := cmp.Or(err, by.RequirePlayer(actor.Communities)); err != nil {
		return err
	}
	if !rules.OpenCreation {
		return ErrCreationClosed
	}
	var owned int
	err = tx.Row(`SELECT COUNT(*) FROM members WHERE player_id = $1 AND role = 'owner'`, by.Player).Scan(&owned)
	if err == nil && owned >= MaxOwned {
		return apperr.Conflict("too_many_communities").Int("Limit", MaxOwned)
	}
	return err
}

func errSlugTaken(slug string) error {
	return apperr.Conflict("slug_taken").With("Slug", slug).At("slug")
}

func (c Community) checkNew(by actor.Actor) (_ Community, err error) {
	c.Settings, err = c.check()
	if err := cmp.Or(err, text.CheckSlug(c.Slug)); err != nil {
		return c, err
	}
	if c.IsGameCommunity() && by != actor.Game() {
		return c, errSlugTaken(c.Slug)
	}
	return c, nil
}

func insertCommunity(tx *db.Tx, by actor.Actor, owner id.Player, c Community) (_ Community, err error) {
	if c, err = c.checkNew(by); err != nil {
		return c, err
	}
	c.CreatedAt = tx.Now()
	err = tx.Row(`
		INSERT INTO communities (slug, name, description, language, time_zone, members_only, admission,
			grants_xp, created_at, discord_server)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) ON CONFLICT (slug) DO NOTHING RETURNING id`,
		c.Slug, c.Name, c.Description, c.Language, c.TimeZone, c.MembersOnly,
		c.Admission, c.GrantsXP, c.CreatedAt, db.Null(&c.DiscordServer)).Scan(&c.ID)
	if err != nil {
		return c, db.Missing(err, errSlugTaken(c.Slug))
	}
	if err := tx.Exec(`DELETE FROM community_requests WHERE discord_server = $1`, c.DiscordServer); err != nil {
		return c, err
	}
	if owner != 0 && c.DiscordServer == "" {
		p, err := player.ByID(tx, owner)
		if err != nil {
			return c, err
		}
		if _, err := store(tx, c.ID, memberOf(p, Owner, Active)); err != nil {
			return c, err
		}
	}
	return c, Access{Community: c, Actor: by}.Log(tx, Event{Action: "community_created"})
}

// A Request asks the operator for a community.
type Request struct {
	ID       int64
	Player   id.Player
	Nickname string
	Slug     string
	Settings Settings
	// DiscordServer is the one from which it was asked, if any.
	DiscordServer string
	At            time.Time
}

const selectRequest = `SELECT r.id, p.id, p.nickname, r.slug, r.settings, r.discord_server, r.at
	FROM community_requests r JOIN players p ON p.id = r.player_id `

func (r *Request) fields() []any {
	return []any{&r.ID, &r.Player, &r.Nickname, &r.Slug, db.JSON(&r.Settings), db.Null(&r.DiscordServer), &r.At}
}

// Request asks the operator for a community, in place of an earlier request for the same slug.
func (s *Service) Request(ctx context.Context, by actor.Actor, slug string, settings Settings) (Request, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (Request, error) {
		return request(tx, by, Community{Slug: slug, Settings: settings})
	})
}

func request(tx *db.Tx, by actor.Actor, c Community) (Request, error) {
	settings, err := c.check()
	if err := cmp.Or(by.RequirePlayer(actor.Communities), err, text.CheckSlug(c.Slug)); err != nil {
		return Request{}, err
	}
	if c.IsGameCommunity() {
		return Request{}, errSlugTaken(c.Slug)
	}
	if _, err := Lookup(tx, by, c.Slug); !errors.Is(err, ErrUnknown) {
		return Request{}, cmp.Or(err, errSlugTaken(c.Slug))
	}
	err = tx.Exec(`INSERT INTO community_requests (player_id, slug, settings, discord_server, at) VALUES ($1, $2, $3, $4, $5) `+
		db.Replacing("player_id, slug", "settings, discord_server, at"), by.Player,
		c.Slug, db.JSON(&settings), db.Null(&c.DiscordServer), tx.Now())
	if err != nil {
		return Request{}, err
	}
	own, err := db.All(tx, (*Request).fields, selectRequest+`WHERE p.id = $1 ORDER BY r.slug <> $2`, by.Player, c.Slug)
	if err != nil || len(own) > MaxRequests {
		return Request{}, cmp.Or(err, error(apperr.Conflict("too_many_requests").Int("Limit", MaxRequests)))
	}
	operators, err := db.Column[id.Player](tx, `SELECT id FROM players WHERE operator`)
	if err != nil {
		return Request{}, err
	}
	return own[0], notification.Send(tx,
		notification.Event{Kind: notification.CommunityAsked, Other: by.Player, Detail: settings.Name}, by.Player, operators...)
}

// Requests lists the oldest requests that wait: all for the operator, and a player's own for them.
func (s *Service) Requests(ctx context.Context, by actor.Actor) ([]Request, error) {
	err := by.RequirePlayer(actor.Read)
	if by.RunsSite() {
		err = by.RequireScope(actor.Read)
	}
	if err != nil {
		return nil, err
	}
	return db.Read(ctx, s.db, func(tx *db.Tx) ([]Request, error) {
		return db.All(tx, (*Request).fields, selectRequest+`WHERE $1 OR p.id = $2 ORDER BY r.id LIMIT $3`,
			by.RunsSite(), by.Player, pagination.MaxLimit)
	})
}

// Answer grants a request, which makes the community for whoever asked, or declines it.
func (s *Service) Answer(ctx context.Context, by actor.Actor, request int64, grant bool) error {
	if err := by.RequireOperator(actor.Communities); err != nil {
		return err
	}
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		var r Request
		err := tx.Row(`DELETE FROM community_requests WHERE id = $1 RETURNING player_id, slug, settings, discord_server`, request).
			Scan(&r.Player, &r.Slug, db.JSON(&r.Settings), db.Null(&r.DiscordServer))
		if err != nil {
			return db.Missing(err, ErrAnswered)
		}
		event := notification.Event{Kind: notification.CommunityDenied, Detail: r.Settings.Name}
		if grant {
			c, err := insertCommunity(tx, by, r.Player,
				Community{Slug: r.Slug, Settings: r.Settings, DiscordServer: r.DiscordServer, GrantsXP: true})
			if err != nil {
				return err
			}
			event = notification.Event{Kind: notification.CommunityMade, Community: c.ID}
		}
		return notification.Send(tx, event, by.Player, r.Player)
	})
}

// ErrAnswered says that a request of any kind no longer waits.
var ErrAnswered = apperr.NotFound("request_answered")

// SetOperatorSwitches sets those of the operator's two switches on a community that are not nil.
func (s *Service) SetOperatorSwitches(ctx context.Context, by actor.Actor, slug string, suspended, grantsXP *bool) (Community, error) {
	if err := by.RequireOperator(actor.Communities); err != nil {
		return Community{}, err
	}
	return db.Write(ctx, s.db, func(tx *db.Tx) (Community, error) {
		a, err := Lookup(tx, by, slug)
		if err != nil {
			return Community{}, err
		}
		a.Suspended, a.GrantsXP = *cmp.Or(suspended, &a.Suspended), *cmp.Or(grantsXP, &a.GrantsXP)
		if err := tx.Exec(`UPDATE communities SET suspended = $2, grants_xp = $3 WHERE id = $1`,
			a.ID, a.Suspended, a.GrantsXP); err != nil {
			return Community{}, err
		}
		return a.Community, a.Log(tx, Event{Action: "community_overseen"})
	})
}
