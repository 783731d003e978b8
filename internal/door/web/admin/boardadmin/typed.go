package boardadmin

import (
	"cmp"
	"math"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/board"
	"github.com/placar/placar/internal/platform/fault"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/score"
)

// A reader reads the numbers and dates of a form, and keeps the first refusal.
type reader struct {
	visit.Form
	language i18n.Language
	err      error
}

func (r *reader) refuse(name string, err error) { r.err = cmp.Or(r.err, fault.At(name, err)) }

var (
	decimal = regexp.MustCompile(`^[-+]?(\d+[.,]?\d*|[.,]\d+)$`)
	grouped = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}[.,]\d{3}$`)
)

func decimalMark(l i18n.Language) string { return strings.Trim(l.Number(0, 1), "0") }

// parseNumber takes either decimal mark, except where the reader's language
// would see thousands: "1,500" must not become a rating of one and a half.
func parseNumber(l i18n.Language, typed string) (float64, error) {
	if grouped.MatchString(typed) && !strings.Contains(typed, decimalMark(l)) {
		return 0, fault.Invalid("number_ambiguous").With("Text", typed)
	}
	number, err := strconv.ParseFloat(strings.Replace(typed, ",", ".", 1), 64)
	if err != nil || !decimal.MatchString(typed) {
		return 0, fault.Invalid("score_invalid").With("Text", text.Quote(typed))
	}
	return number, nil
}

// optional is nil for a field left empty.
func (r *reader) optional(name string) *float64 {
	if r.Text(name) == "" {
		return nil
	}
	number, err := parseNumber(r.language, r.Text(name))
	r.refuse(name, err)
	return &number
}

func (r *reader) number(name string) float64 { return *cmp.Or(r.optional(name), new(0.0)) }

func (r *reader) required(name string) float64 {
	if r.Text(name) == "" {
		r.refuse(name, fault.Invalid("text_missing"))
	}
	return r.number(name)
}

// positive is for an option whose zero stands for its default, and so cannot be typed.
func (r *reader) positive(name string) float64 {
	if r.Text(name) != "" && r.number(name) == 0 {
		r.refuse(name, fault.Invalid("number_zero"))
	}
	return r.number(name)
}

func (r *reader) whole(name string, most int) int {
	number, err := r.Int(name, 0, 0, most)
	r.refuse(name, err)
	return number
}

func (r *reader) points(name string) score.Score {
	points, err := score.ParseTyped(cmp.Or(r.Text(name), "0"))
	r.refuse(name, err)
	if max(points, -points) > board.MaxTablePoints*score.One {
		r.refuse(name, fault.OutOfRange(name, -board.MaxTablePoints, board.MaxTablePoints))
	}
	return points
}

// seconds is optional for a time. The API can store one that no stopwatch shows.
func (r *reader) seconds(name string) *float64 {
	if r.Text(name) == "" {
		return nil
	}
	duration, err := score.ParseTime(r.Text(name))
	if err == nil {
		return new(duration.Float())
	}
	if decimal.MatchString(r.Text(name)) {
		return r.optional(name)
	}
	r.refuse(name, err)
	return nil
}

// moment is zero for a field left empty.
func (r *reader) moment(name string, zone *time.Location) time.Time {
	if r.Text(name) == "" {
		return time.Time{}
	}
	at, err := time.ParseInLocation("2006-01-02T15:04", r.Text(name), zone)
	if err != nil || at.IsZero() {
		r.refuse(name, fault.Invalid("moment_unreadable"))
	}
	return at
}

// A writer fills a form with numbers that a reader reads back exactly.
type writer struct {
	url.Values
	language i18n.Language
}

func (w writer) optional(name string, number *float64) {
	if number != nil {
		w.Set(name, strings.Replace(strconv.FormatFloat(*number, 'f', -1, 64), ".", decimalMark(w.language), 1))
	}
}

// number leaves the field empty for zero.
func (w writer) number(name string, number float64) {
	if number != 0 {
		w.optional(name, &number)
	}
}

func (w writer) whole(name string, number int) { w.number(name, float64(number)) }

func (w writer) seconds(name string, seconds *float64) {
	w.optional(name, seconds)
	if seconds == nil {
		return
	}
	if duration := score.Score(math.Round(*seconds * float64(score.One))); duration >= 0 && duration.Float() == *seconds {
		w.Set(name, duration.Clock())
	}
}
