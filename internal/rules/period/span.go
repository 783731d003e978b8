package period

import (
	"time"

	"github.com/placar/placar/internal/platform/i18n"
)

// A Span is a stretch of time, from its start up to but not including its end. The zero Span stands for a season.
type Span struct {
	// Period is empty for a span between dates.
	Period Period
	// Start and End are in the zone that the span was asked in. A zero one is no bound.
	Start, End time.Time
}

// IsSeason reports whether it is the zero Span.
func (s Span) IsSeason() bool { return s.Period == "" && !s.Bounded() }

// Bounded reports whether it has a start or an end.
func (s Span) Bounded() bool { return !s.Start.IsZero() || !s.End.IsZero() }

// Dates gives its first and its last day as a Request takes them, each empty if it has none.
func (s Span) Dates() (from, to string) {
	if !s.Start.IsZero() {
		from = s.Start.Format(time.DateOnly)
	}
	if !s.End.IsZero() {
		to = s.lastDay().Format(time.DateOnly)
	}
	return from, to
}

func (s Span) lastDay() time.Time { return s.End.Add(-time.Millisecond) }

// Name gives its dates as people read them.
func (s Span) Name() i18n.Message {
	from, to := s.Dates()
	switch {
	case !s.Bounded():
		return s.Period.Name()
	case from == to:
		return i18n.Date(s.Start)
	case from == "":
		return i18n.M("period.until").Nest("To", i18n.Date(s.lastDay()))
	case to == "":
		return i18n.M("period.since").Nest("From", i18n.Date(s.Start))
	default:
		return i18n.M("period.between").Nest("From", i18n.Date(s.Start)).Nest("To", i18n.Date(s.lastDay()))
	}
}
