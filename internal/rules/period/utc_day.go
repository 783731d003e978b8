package period

import (
	"time"

	"github.com/placar/placar/internal/platform/apperr"
)

// A UTCDay is counted from 1 January 1970.
type UTCDay int

// DaysPerWeek is for counting weeks of days.
const DaysPerWeek = 7

const secondsPerDay = 24 * 60 * 60

// UTCDayOf is the day of a moment.
func UTCDayOf(at time.Time) UTCDay { return UTCDay(at.Unix() / secondsPerDay) }

// ParseUTCDay reads a date such as 2026-03-09.
func ParseUTCDay(field, date string) (UTCDay, error) {
	at, err := time.Parse(time.DateOnly, date)
	if err != nil || at.Unix() < 0 {
		return 0, apperr.Invalid("day_unreadable").At(field)
	}
	return UTCDayOf(at), nil
}

// Start is the day's midnight.
func (d UTCDay) Start() time.Time { return time.Unix(int64(d)*secondsPerDay, 0).UTC() }

// Monday is the first day of the day's week.
func (d UTCDay) Monday() UTCDay { return UTCDayOf(Week.Start(d.Start(), 0)) }

// Date writes the day as ParseUTCDay reads it.
func (d UTCDay) Date() string { return d.Start().Format(time.DateOnly) }
