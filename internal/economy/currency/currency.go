// Package currency keeps each community's currency: its settings, what results
// pay in it, and what members hold. Spending is in package shop, and running it
// in package admin.
package currency

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/rules/payout"
)

// The limits of settings.
const (
	MaxCurrencyName  = 30
	MaxAmount        = 1_000_000_000 // of base, pool and daily cap
	MaxExclusions    = 1000          // of each list
	MaxSeasonDays    = 3650
	MaxRotating      = 50
	MaxExtendMinutes = 60
)

// DefaultSeasonDays is the length of season to offer.
const DefaultSeasonDays = 90

// An Economy is a community's, launched or not.
type Economy struct {
	// Enabled is false until it is launched, and while it is paused.
	Enabled    bool
	LaunchedAt time.Time
	// Season counts from one. SeasonEnd is zero while no season is running.
	Season    int
	SeasonEnd time.Time
	// Warnings counts the notices of that end that have been sent.
	Warnings int
	Settings
}

// Settings are what admins choose. They are stored as JSON.
type Settings struct {
	// Currency is its name, in the plural.
	Currency string       `json:"currency"`
	Rates    payout.Rates `json:"terms"`

	// A member earns with any of RequiredRoles, if there are some, and none of ExcludedRoles.
	RequiredRoles   []string    `json:"required_roles,omitempty"`
	ExcludedRoles   []string    `json:"excluded_roles,omitempty"`
	ExcludedMembers []id.Player `json:"excluded_members,omitempty"`
	ExcludedBoards  []id.Board  `json:"excluded_boards,omitempty"`

	// ShopButton puts a way to the shop beneath each board.
	ShopButton bool `json:"shop_button"`
	// LogChannel is the Discord channel in which adjustments are posted.
	LogChannel string `json:"log_channel,omitempty"`
	// SeasonDays is zero for no seasons.
	SeasonDays int  `json:"season_days,omitempty"`
	Halving    bool `json:"halving,omitempty"`
	// PrestigeMinimum is zero for no prestige.
	PrestigeMinimum money.Amount `json:"prestige_minimum,omitempty"`
	// Rotating is how many of the rotating products are on sale in each Rotation.
	Rotating int    `json:"rotating"`
	Rotation Period `json:"rotation"`
	// ExtendMinutes is the least that an accepted bid leaves an auction to run.
	ExtendMinutes int `json:"extend_minutes"`
}

// A Period is a calendar day, or a week from Monday, in the community's zone.
type Period string

// The periods.
const (
	Daily  Period = "day"
	Weekly Period = "week"
)

// SuggestedNames are those to offer, in a language.
func SuggestedNames(l i18n.Language) (names []string) {
	for _, name := range []string{"points", "coins", "gems", "stars", "tokens"} {
		names = append(names, l.Say(i18n.M("currency."+name)))
	}
	return names
}

// Check gives the settings as they are stored, or refuses them.
func (s Settings) Check() (_ Settings, err error) {
	if s.Currency, err = text.Line("currency", s.Currency, MaxCurrencyName); err != nil {
		return s, err
	}
	for _, role := range slices.Concat(s.RequiredRoles, s.ExcludedRoles) {
		if !text.IsDiscordID(role) {
			if err := apperr.CheckChoice("roles", community.Role(role), community.Roles()...); err != nil {
				return s, err
			}
		}
	}
	if s.LogChannel != "" && !text.IsDiscordID(s.LogChannel) {
		return s, apperr.Invalid("discord_id_invalid").At("log_channel")
	}
	return s, cmp.Or(
		CheckRates(s.Rates),
		apperr.CheckRange("exclusions",
			max(len(s.RequiredRoles), len(s.ExcludedRoles), len(s.ExcludedMembers), len(s.ExcludedBoards)), 0, MaxExclusions),
		apperr.CheckRange("season_days", s.SeasonDays, 0, MaxSeasonDays),
		apperr.CheckRange("prestige_minimum", int(s.PrestigeMinimum), 0, int(money.Max)),
		apperr.CheckRange("rotating", s.Rotating, 1, MaxRotating),
		apperr.CheckChoice("rotation", s.Rotation, Daily, Weekly),
		apperr.CheckRange("extend_minutes", s.ExtendMinutes, 0, MaxExtendMinutes))
}

// CheckRates refuses payout numbers that are out of range.
func CheckRates(r payout.Rates) error {
	return cmp.Or(
		apperr.CheckRange("base", int(r.Base), 0, MaxAmount),
		apperr.CheckRange("pool", int(r.Pool), 0, MaxAmount),
		apperr.CheckRange("daily_cap", int(r.DailyCap), 1, MaxAmount),
		apperr.CheckRange("streak_cap", r.StreakCap, 0, payout.HundredPercent))
}

const columns = `enabled, launched_at, season, season_end, warnings, settings`

func (e *Economy) fields() []any {
	return []any{&e.Enabled, &e.LaunchedAt, &e.Season, &e.SeasonEnd, &e.Warnings, db.JSON(&e.Settings)}
}

// Load reads a community's economy, which has its defaults until it is stored.
func Load(tx *db.Tx, c community.Community) (Economy, error) {
	economies, err := LoadEach(tx, c)
	return economies[c.ID], err
}

// LoadEach is Load for many communities.
func LoadEach(tx *db.Tx, communities ...community.Community) (map[id.Community]Economy, error) {
	economies := map[id.Community]Economy{}
	for _, c := range communities {
		if _, asked := economies[c.ID]; asked {
			continue
		}
		economies[c.ID] = Economy{Season: 1, Settings: Settings{
			Currency: c.Language.Say(i18n.M("currency.coins")), Rates: payout.Competitive.Rates(),
			ShopButton: true, Rotating: 3, Rotation: Daily, ExtendMinutes: 2,
		}}
		db.Lookup(tx, (*Economy).fields, func(e Economy) { economies[c.ID] = e },
			`SELECT `+columns+` FROM economies WHERE community_id = $1`, c.ID)
	}
	return economies, tx.Flush()
}

// Store writes a community's economy.
func Store(tx *db.Tx, c id.Community, e Economy) error {
	return tx.Exec(`INSERT INTO economies (`+columns+
		`, community_id) VALUES ($1, $2, $3, $4, $5, $6, $7) `+db.Replacing("community_id", columns),
		append(e.fields(), c)...)
}

// Paused reports whether the economy has been launched, and is not running.
func (e Economy) Paused() bool { return !e.LaunchedAt.IsZero() && !e.Enabled }

// RequireLaunched refuses what makes no sense before the launch.
func (e Economy) RequireLaunched() error {
	if e.LaunchedAt.IsZero() {
		return apperr.Conflict("economy_not_launched")
	}
	return nil
}

// RequireEnabled refuses spending before the launch, and during a pause.
func (e Economy) RequireEnabled() error {
	if err := e.RequireLaunched(); err != nil || e.Enabled {
		return err
	}
	return apperr.Conflict("economy_paused")
}

// Service holds the operations that read an economy.
type Service struct{ db *db.DB }

// New makes the service.
func New(d *db.DB) *Service { return &Service{db: d} }

// Get reads an economy. Only admins see who is excluded, and the log channel.
func (s *Service) Get(ctx context.Context, by actor.Actor, slug string) (Economy, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (Economy, error) {
		a, err := community.Authorize(tx, by, slug, community.See)
		if err != nil {
			return Economy{}, err
		}
		return LoadVisible(tx, a)
	})
}

// LoadVisible is Service.Get inside a larger operation.
func LoadVisible(tx *db.Tx, a community.Access) (Economy, error) {
	e, err := Load(tx, a.Community)
	if !a.May(community.ManageEconomy) {
		e.ExcludedMembers, e.LogChannel = nil, ""
	}
	return e, err
}
