// Package settings keeps the settings that the operator chooses for the whole site.
package settings

import (
	"cmp"
	"context"
	"slices"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/terms"
	"github.com/placar/placar/internal/platform/text"
)

// The limits of the settings.
const (
	MaxAbout          = 10_000
	MaxContact        = 200
	MaxMatchesPerDay  = 10_000
	MaxAllowedServers = 1000
)

// Settings are the site's. They are stored as JSON.
type Settings struct {
	// OpenCreation lets any player create a community. Otherwise they ask the operator.
	OpenCreation bool `json:"open_creation"`
	// AllowedServers are the ids of Discord servers that need not ask.
	AllowedServers []string `json:"allowed_servers,omitempty"`
	// MatchesPerDay is how many of a player's matches pay XP in a UTC day.
	MatchesPerDay int `json:"matches_per_day"`
	// About is plain text on the site and who runs it.
	About string `json:"about"`
	// Contact is how to reach the operator.
	Contact string `json:"contact"`
	// RewbsOff turns the game off, and TradingOff its trades, gifts and market. Nothing is lost.
	RewbsOff   bool `json:"rewbs_off"`
	TradingOff bool `json:"trading_off"`
}

// Service holds the operations on the site's settings.
type Service struct{ db *db.DB }

// New makes the service.
func New(d *db.DB) *Service { return &Service{db: d} }

func defaultSettings() Settings { return Settings{MatchesPerDay: 30} }

// Load reads the settings.
func Load(tx *db.Tx) (Settings, error) {
	s := defaultSettings()
	_, err := tx.Row(`SELECT settings FROM site`).Find(db.JSON(&s))
	return s, err
}

// Get reads the settings, which are public.
func (s *Service) Get(ctx context.Context) (Settings, error) { return db.Read(ctx, s.db, Load) }

// Update changes the settings. Change may run twice.
func (s *Service) Update(
	ctx context.Context, by actor.Actor, change func(*Settings),
	conditions ...terms.Condition[Settings],
) (Settings, error) {
	if err := by.RequireOperator(actor.Communities); err != nil {
		return Settings{}, err
	}
	return db.Write(ctx, s.db, func(tx *db.Tx) (Settings, error) {
		if err := tx.Lock(`LOCK TABLE site IN EXCLUSIVE MODE`); err != nil { // it may have no row to lock
			return Settings{}, err
		}
		settings, err := Load(tx)
		if err != nil {
			return settings, err
		}
		if err := terms.Require(settings, conditions); err != nil {
			return settings, err
		}
		change(&settings)
		if settings.About, err = text.Paragraphs("about", settings.About, MaxAbout); err != nil {
			return settings, err
		}
		settings.Contact, err = text.OptionalLine("contact", settings.Contact, MaxContact)
		if err := cmp.Or(err, apperr.CheckRange("matches_per_day", settings.MatchesPerDay, 1, MaxMatchesPerDay)); err != nil {
			return settings, err
		}
		settings.AllowedServers = slices.Compact(slices.Sorted(slices.Values(settings.AllowedServers)))
		if slices.ContainsFunc(settings.AllowedServers, func(server string) bool { return !text.IsDiscordID(server) }) {
			return settings, apperr.Invalid("discord_id_invalid").At("allowed_servers")
		}
		if err := apperr.CheckRange("allowed_servers", len(settings.AllowedServers), 0, MaxAllowedServers); err != nil {
			return settings, err
		}
		return settings, tx.Exec(`INSERT INTO site (one, settings) VALUES (1, $1) `+db.Replacing("one", "settings"),
			db.JSON(&settings))
	})
}
