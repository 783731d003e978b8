// Package community keeps communities, their members and their log, and decides
// who may do what in them.
package community

import (
	"cmp"
	"context"
	"sync"
	"time"
	_ "time/tzdata" // so that time zones work on a machine that has none

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/terms"
	"github.com/placar/placar/internal/platform/text"
)

// The limits of a community's texts, in characters.
const (
	MaxName        = 100
	MaxDescription = 1000
)

// A Community is a Discord server, or a club that uses only the site.
type Community struct {
	ID   id.Community
	Slug string
	Settings
	// GrantsXP and Suspended are the operator's to set.
	GrantsXP  bool
	Suspended bool
	// DiscordServer is the id of its server, or empty for a club that uses only the site.
	DiscordServer string
	// HasWebhooks keeps the name that it has in the stored answers to repeated requests.
	HasWebhooks bool `json:"Hooked"`
	CreatedAt   time.Time
}

// Settings are what a community's admins choose. Only the name has no default.
type Settings struct {
	Name        string
	Description string
	Language    i18n.Language
	TimeZone    string
	MembersOnly bool
	Admission   Admission
}

// Admission is how someone without a join link becomes a member.
type Admission string

// The kinds of admission.
const (
	ByApproval Admission = "approval"
	ByLinkOnly Admission = "link"
	Open       Admission = "open"
)

const columns = `c.id, c.slug, c.name, c.description, c.language, c.time_zone, c.members_only, c.admission,
	c.grants_xp, c.suspended, c.discord_server, c.hooked, c.created_at`

func (c *Community) fields() []any {
	return []any{
		&c.ID, &c.Slug, &c.Name, &c.Description, &c.Language, &c.TimeZone, &c.MembersOnly, &c.Admission,
		&c.GrantsXP, &c.Suspended, db.Null(&c.DiscordServer), &c.HasWebhooks, &c.CreatedAt,
	}
}

// zones spares reading a zone's rules for every page.
var zones sync.Map

// Zone is the community's time zone.
func (s Settings) Zone() *time.Location {
	cached, _ := zones.Load(s.TimeZone)
	if zone, ok := cached.(*time.Location); ok {
		return zone
	}
	zone, err := time.LoadLocation(s.TimeZone)
	if err != nil {
		return time.UTC // it was checked when it was stored
	}
	zones.Store(s.TimeZone, zone)
	return zone
}

func (s Settings) check() (_ Settings, err error) {
	if s.Name, err = text.Line("name", s.Name, MaxName); err != nil {
		return s, err
	}
	if s.Description, err = text.Paragraphs("description", s.Description, MaxDescription); err != nil {
		return s, err
	}
	s.Language, s.TimeZone, s.Admission = cmp.Or(s.Language,
		i18n.English), cmp.Or(s.TimeZone, "UTC"), cmp.Or(s.Admission, ByApproval)
	if _, err := time.LoadLocation(s.TimeZone); err != nil || s.TimeZone == "Local" {
		return s, apperr.Invalid("time_zone_unknown").With("Zone", text.Quote(s.TimeZone)).At("time_zone")
	}
	return s, cmp.Or(
		apperr.CheckChoice("language", s.Language, i18n.Languages()...),
		apperr.CheckChoice("admission", s.Admission, ByApproval, ByLinkOnly, Open))
}

// Service holds the operations on communities.
type Service struct{ db *db.DB }

// New makes the service.
func New(d *db.DB) *Service { return &Service{db: d} }

// Update changes a community's settings. Change may run twice.
func (s *Service) Update(
	ctx context.Context, by actor.Actor, slug string, change func(*Settings),
	conditions ...terms.Condition[Settings],
) (Community, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (Community, error) {
		a, err := Authorize(tx, by, slug, Configure)
		if err != nil {
			return Community{}, err
		}
		if err := Lock(tx, a.ID); err != nil {
			return Community{}, err
		}
		if a, err = Authorize(tx, by, slug, Configure); err != nil { // as it is under the lock
			return Community{}, err
		}
		if err := terms.Require(a.Settings, conditions); err != nil {
			return Community{}, err
		}
		change(&a.Settings)
		if a.Settings, err = a.check(); err != nil {
			return Community{}, err
		}
		err = tx.Exec(`
			UPDATE communities SET name = $2, description = $3, language = $4, time_zone = $5, members_only = $6, admission = $7
			WHERE id = $1`, a.ID, a.Name, a.Description, a.Language, a.TimeZone, a.MembersOnly, a.Admission)
		if err != nil {
			return Community{}, err
		}
		return a.Community, a.Log(tx, Event{Action: "community_changed"})
	})
}

// Lock keeps a community's set of boards, and its staff, as they are until the
// operation ends. It comes before any other lock.
func Lock(tx *db.Tx, community id.Community) error {
	return tx.Lock(`SELECT 1 FROM communities WHERE id = $1 FOR NO KEY UPDATE`, community)
}

// SetHasWebhooks records whether a community has any webhook.
func SetHasWebhooks(tx *db.Tx, community id.Community, has bool) error {
	return tx.Exec(`UPDATE communities SET hooked = $2 WHERE id = $1`, community, has)
}
