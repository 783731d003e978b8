package request

import (
	"time"

	"github.com/placar/placar/internal/platform/apperr"
)

// LocalMinute is how a datetime-local field writes its value.
const LocalMinute = "2006-01-02T15:04"

// Moment reads a datetime-local field, which is zero if it was left empty.
func (f Form) Moment(name string, zone *time.Location) (time.Time, error) {
	if f.Text(name) == "" {
		return time.Time{}, nil
	}
	at, err := time.ParseInLocation(LocalMinute, f.Text(name), zone)
	if err != nil || at.IsZero() {
		return time.Time{}, apperr.Invalid("moment_unreadable").At(name)
	}
	return at, nil
}
