package board

import (
	"cmp"
	"strings"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/score"
)

// How many reports of one player's devices a board takes at once in an hour.
const (
	DefaultDeviceReports = 60
	MaxDeviceReports     = 3600
)

// DeviceTrust says which reports of a device settle at once. All others wait for a moderator.
type DeviceTrust struct {
	AtOnce   bool         `json:"at_once,omitempty" doc:"Whether those within the bounds settle at once. They pay no XP or currency."`
	MinScore *score.Score `json:"min_score,omitempty" doc:"The lowest score, or the shortest time in seconds, that does."`
	MaxScore *score.Score `json:"max_score,omitempty" doc:"The highest score, or the longest time, that does."`
	PerHour  int          `json:"per_hour,omitempty" doc:"How many of one player's do in an hour; 60 by default."`
}

func (d DeviceTrust) check() error {
	if d.MinScore != nil && d.MaxScore != nil && *d.MinScore > *d.MaxScore {
		return apperr.Invalid("device_bounds_reversed").At("settings.devices.max_score")
	}
	return apperr.CheckRange("settings.devices.per_hour", d.PerHour, 0, MaxDeviceReports)
}

// Admits reports whether a score, which a co-operative game may lack, is within the bounds.
func (d DeviceTrust) Admits(s *score.Score) bool {
	if s == nil {
		return d.MinScore == nil && d.MaxScore == nil
	}
	return (d.MinScore == nil || *s >= *d.MinScore) && (d.MaxScore == nil || *s <= *d.MaxScore)
}

// Hourly is PerHour with its default.
func (d DeviceTrust) Hourly() int { return cmp.Or(d.PerHour, DefaultDeviceReports) }

// ParseBound reads one end of a DeviceTrust as people type it. It is nil if nothing is typed.
func (b Board) ParseBound(l i18n.Language, typed string) (*score.Score, error) {
	if strings.TrimSpace(typed) == "" {
		return nil, nil //nolint:nilnil // no bound
	}
	bound, err := b.ParseScore(l, typed)
	return &bound, err
}
