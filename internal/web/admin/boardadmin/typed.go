package boardadmin

import (
	"cmp"
	"errors"
	"math"
	"net/url"
	"strconv"
	"time"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/number"
	"github.com/placar/placar/internal/rules/score"
	"github.com/placar/placar/internal/web/request"
)

// A reader reads the numbers and dates of a form, and keeps the first refusal.
type reader struct {
	request.Form
	err error
}

func (r *reader) refuse(name string, err error) { r.err = cmp.Or(r.err, apperr.At(name, err)) }

// optional is nil for a field left empty.
func (r *reader) optional(name string) *float64 {
	if r.Text(name) == "" {
		return nil
	}
	value, err := number.Float(r.Language, r.Text(name))
	r.refuse(name, err)
	return &value
}

func (r *reader) number(name string) float64 { return *cmp.Or(r.optional(name), new(0.0)) }

func (r *reader) required(name string) float64 {
	if r.Text(name) == "" {
		r.refuse(name, apperr.Invalid("text_missing"))
	}
	return r.number(name)
}

// positive is for an option whose zero stands for its default, and so cannot be typed.
func (r *reader) positive(name string) float64 {
	if r.Text(name) != "" && r.number(name) == 0 {
		r.refuse(name, apperr.Invalid("number_zero"))
	}
	return r.number(name)
}

func (r *reader) whole(name string, most int) int {
	number, err := r.Int(name, 0, 0, most)
	r.refuse(name, err)
	return number
}

func (r *reader) points(name string) score.Score {
	points, err := score.ParseTyped(r.Language, cmp.Or(r.Text(name), "0"))
	r.refuse(name, err)
	if max(points, -points) > board.MaxTablePoints*score.One {
		r.refuse(name, apperr.OutOfRange(name, -board.MaxTablePoints, board.MaxTablePoints))
	}
	return points
}

// seconds is optional for a time. The API can store one that no stopwatch shows.
func (r *reader) seconds(name string) *float64 {
	if r.Text(name) == "" {
		return nil
	}
	duration, err := score.ParseTypedTime(r.Language, r.Text(name))
	if err == nil {
		return new(duration.Float())
	}
	if _, unread := number.Read(r.Language, r.Text(name)); unread == nil && !errors.Is(err, number.ErrAmbiguous) {
		return r.optional(name)
	}
	r.refuse(name, err)
	return nil
}

// at reads the field of that name, and is zero when it is left empty.
func (r *reader) at(zone *time.Location) time.Time {
	at, err := r.Moment("at", zone)
	r.refuse("at", err)
	return at
}

// A writer fills a form with numbers that a reader reads back exactly.
type writer struct {
	url.Values
	language i18n.Language
}

func (w writer) optional(name string, value *float64) {
	if value != nil {
		w.Set(name, number.Write(w.language, strconv.FormatFloat(*value, 'f', -1, 64)))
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
