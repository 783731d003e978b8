// Package period turns "this week", "last month" or two dates into a span of time in a time zone.
package period

import (
	"cmp"
	"strconv"
	"time"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
)

// MaxAgo is how many periods back a request can count.
const MaxAgo = 1000

// The years that a date can have.
const firstYear, lastYear = 1000, 9000

// A Period is a way to cut up time.
type Period string

// The periods. The empty one is Season, whose bounds only a board knows.
const (
	Season Period = "season"
	Day    Period = "day"
	Week   Period = "week" // from Monday
	Month  Period = "month"
	Year   Period = "year"
	All    Period = "all"
)

// Periods lists the periods, the default first.
func Periods() []Period { return []Period{Season, Day, Week, Month, Year, All} }

// Name says which is the present one, such as "This week".
func (p Period) Name() i18n.Message { return i18n.M("period." + string(cmp.Or(p, Season))) }

// Repeats reports whether the calendar has one after another.
func (p Period) Repeats() bool { return p == Day || p == Week || p == Month || p == Year }

// Start is when the period that is some later than the one of a time begins, in that time's zone. It is for one that repeats.
func (p Period) Start(at time.Time, later int) time.Time {
	year, month, day := at.Date()
	switch p {
	case Week:
		sinceMonday := (int(at.Weekday()) + 6) % 7
		day += 7*later - sinceMonday
	case Month:
		month, day = month+time.Month(later), 1
	case Year:
		year, month, day = year+later, time.January, 1
	default:
		day += later
	}
	return startOfDay(year, month, day, at.Location())
}

func startOfDay(year int, month time.Month, day int, zone *time.Location) time.Time {
	start := time.Date(year, month, day, 0, 0, 0, 0, zone)
	if start.Hour() > 12 { // the clocks skipped midnight, and this is still the evening before
		_, start = start.ZoneBounds()
	}
	return start
}

// A Request asks for a period, or for the days between two dates. Its zero value is a season.
type Request struct {
	Period Period
	// Ago counts back from the present period.
	Ago int
	// From and To are dates such as 2026-03-09, both included. Either may be left out.
	From, To string
}

// HasDates reports whether it asks by date.
func (r Request) HasDates() bool { return r.From != "" || r.To != "" }

// Span checks a request, and finds its bounds in the zone of the time given as now.
func (r Request) Span(now time.Time) (Span, error) {
	if err := cmp.Or(
		apperr.CheckChoice("period", cmp.Or(r.Period, Season), Periods()...),
		apperr.CheckRange("ago", r.Ago, 0, MaxAgo),
	); err != nil {
		return Span{}, err
	}
	switch {
	case r.HasDates() && r.Period != "":
		return Span{}, apperr.Invalid("period_with_dates").At("period")
	case r.Ago != 0 && !r.Period.Repeats():
		return Span{}, apperr.Invalid("ago_without_period").At("ago")
	case r.HasDates():
		return r.between(now.Location())
	case r.Period.Repeats():
		return Span{r.Period, r.Period.Start(now, -r.Ago), r.Period.Start(now, 1-r.Ago)}, nil
	case r.Period == All:
		return Span{Period: All}, nil
	default:
		return Span{}, nil
	}
}

func (r Request) between(zone *time.Location) (s Span, err error) {
	if s.Start, err = readDate("from", r.From, 0, zone); err != nil {
		return Span{}, err
	}
	if s.End, err = readDate("to", r.To, 1, zone); err != nil {
		return Span{}, err
	}
	if !s.End.IsZero() && !s.Start.Before(s.End) {
		return Span{}, apperr.Invalid("dates_reversed").With("From", r.From).With("To", r.To).At("to")
	}
	return s, nil
}

// readDate gives the start of the day that is some days after a date, and the zero time for none.
func readDate(field, typed string, daysAfter int, zone *time.Location) (time.Time, error) {
	if typed == "" {
		return time.Time{}, nil
	}
	date, err := time.Parse(time.DateOnly, typed)
	if err != nil || date.Year() < firstYear || date.Year() > lastYear {
		return time.Time{}, apperr.Invalid("span_date_invalid").With("Field", field).With("Date", text.Quote(typed)).
			With("First", strconv.Itoa(firstYear)).With("Last", strconv.Itoa(lastYear)).At(field)
	}
	return startOfDay(date.Year(), date.Month(), date.Day()+daysAfter, zone), nil
}
