package sheet

import (
	"strings"
	"time"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/notation"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/tabular"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/score"
)

func (r *reader) cell(f field.Field) string { return r.of(f).in(r.record) }

// refuseCell quotes a cell in the cause of its refusal.
func (r *reader) refuseCell(c *column, cause *apperr.Error) {
	r.refuse(c, cause.With("Text", text.Quote(c.in(r.record))))
}

// name cleans each spelling once.
func (r *reader) name(cell string) string {
	name, seen := r.names[cell]
	if !seen {
		name = notation.CleanName(cell)
		r.names[cell] = name
	}
	return name
}

// faultOfName is nil unless a cell among players names none: it is half of a pair, scores, or a 0 among words.
func faultOfName(name string, c *column) *apperr.Error {
	switch {
	case notation.LacksTeammate(name):
		return apperr.Invalid("sheet_teammate_missing")
	case name == "0" && c.holdsText(), isOnlyScores(name):
		return apperr.Invalid("sheet_name_invalid")
	default:
		return nil
	}
}

// checkSeat refuses such a name, or a placeholder such as "?", unless nothing says that the game was played.
func (r *reader) checkSeat(seat Seat, c *column) {
	switch fault := faultOfName(seat.Name, c); {
	case r.isExport(), seat.isOpen() && r.cell(field.Winner) == "":
	case fault != nil:
		r.refuseCell(c, fault)
	case notation.IsNoName(seat.Name):
		r.refuseCell(c, apperr.Invalid("sheet_name_invalid"))
	}
}

// isOnlyScores is true of a list of sets, as a row has in place of a name if it lacks a cell. "7/12" may be a pair who go by numbers.
func isOnlyScores(name string) bool {
	return strings.ContainsAny(name, "-:,") && !notation.IsText(name) && notation.IsScoreline(name)
}

func (r *reader) player() string {
	cell := r.cell(field.Player)
	if surname := r.cell(field.Surname); surname != "" {
		cell += " " + surname
	}
	name := r.name(cell)
	if name == "" {
		r.refuse(r.of(field.Player), apperr.Invalid("sheet_name_missing"))
	}
	return name
}

// note joins the columns of notes, if there are several.
func (r *reader) note() string {
	var notes []string
	for _, c := range r.columns[field.Note] {
		if cell := c.in(r.record); cell != "" {
			notes = append(notes, tabular.Unguard(cell))
		}
	}
	return strings.Join(notes, "; ")
}

// score is nil when the cell has none.
func (r *reader) score(c *column) *score.Score { return r.scoreIn(c.in(r.record), c) }

// ownScore is that of a row's one player, which may be the sum of its parts.
func (r *reader) ownScore() (sum *score.Score) {
	for _, c := range r.ownScores() {
		if part := r.score(c); sum == nil {
			sum = part
		} else if part != nil {
			*sum += *part
		}
	}
	return sum
}

// gain is what a game added to a running total. It is nil when the cell has none.
func (r *reader) gain(c *column) *score.Score {
	before := r.sums[c.index]
	total := r.score(c)
	if total == nil {
		return nil
	}
	r.sums[c.index] = *total
	return new(*total - before)
}

// sideScore passes over a mark beside the score of one of two sides.
func (r *reader) sideScore(c *column) *score.Score {
	return r.scoreIn(strings.TrimSuffix(c.in(r.record), "*"), c)
}

func (r *reader) scoreIn(cell string, c *column) *score.Score {
	if notation.IsAbsent(cell) {
		return nil
	}
	var value score.Score
	var err error
	if r.options.Times {
		value, err = notation.ParseDuration(cell)
	} else {
		value, err = notation.ParseScore(cell, r.conventions.decimalMark)
	}
	if cause, refused := apperr.From(err); refused {
		r.collectUnknownScore(c)
		r.refuse(c, cause)
	}
	r.sums[c.index] += value
	return &value
}

// place is 0 when the cell has none.
func (r *reader) place(c *column) int {
	if notation.IsAbsent(c.in(r.record)) {
		return 0
	}
	place := notation.ParsePlace(c.in(r.record))
	if place == 0 {
		r.collectUnknownScore(c)
		r.refuseCell(c, apperr.Invalid("sheet_place_invalid"))
	}
	return place
}

func (r *reader) count(f field.Field) int {
	if notation.IsAbsent(r.cell(f)) {
		return 0
	}
	value, err := notation.ParseScore(r.cell(f), r.conventions.decimalMark)
	if err != nil || value < 0 || value.Decimals() > 0 {
		r.refuseCell(r.of(f), apperr.Invalid("sheet_count_invalid"))
	}
	return int(value / score.One)
}

func (r *reader) flag(f field.Field) bool {
	cell := r.cell(f)
	switch yes, ok := notation.ParseFlag(cell); {
	case ok:
		return yes
	case f == field.Draw && notation.ParseWord(cell) == notation.Drawn:
		return true
	case !notation.IsAbsent(cell):
		r.refuseCell(r.of(f), apperr.Invalid("sheet_flag_invalid"))
	}
	return false
}

// playedAt gives a line without a date that of the line above, as people who
// write each date once mean it. Lines above the first date take that one.
func (r *reader) playedAt() time.Time { return r.playedOn(r.date(r.record), r.of(field.Date)) }

func (r *reader) playedOn(cell string, from *column) time.Time {
	if !r.conventions.dated {
		return time.Time{}
	}
	switch m, ok := r.conventions.parseDate(cell); {
	case ok:
		const halfAYear = 6
		if step := r.conventions.direction; step*(r.lastDate.Month-m.Month) > halfAYear { // as from December to January, with no year
			r.conventions.year, m.Year = m.Year+step, m.Year+step
		}
		r.lastDate = m
	case !notation.IsUnknownDate(cell):
		r.refuse(from, apperr.Invalid("sheet_date_invalid").With("Text", text.Quote(cell)))
	default:
		r.datesTaken++
	}
	m := r.lastDate
	if cell := r.cell(field.Time); !notation.IsAbsent(cell) {
		var ok bool
		if m.Clock, ok = notation.ParseTimeOfDay(cell); !ok {
			r.refuseCell(r.of(field.Time), apperr.Invalid("sheet_clock_invalid"))
		}
	}
	return m.In(r.sheet.Rows.zone)
}
