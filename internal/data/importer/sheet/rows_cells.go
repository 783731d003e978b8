package sheet

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/tabular"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/score"
)

var (
	// placePattern allows 2.5, which is how some write a shared second place.
	placePattern = regexp.MustCompile(`(?i)^[=t#]?(\d{1,9})(?:[.,]5?0*)?\s?(?:st|nd|rd|th|o|a|e|er|°|=|位|着|名|위|등)?(?: lugar| place)?$`)
	// colonBeforeMillis is how racing games write 1:23.456.
	colonBeforeMillis = regexp.MustCompile(`^(\d+:\d\d):(\d{3})$`)
	colourCode        = regexp.MustCompile("\x1b\\[[0-9;]*m")
)

func (r *reader) cell(f field) string { return r.record.cell(r.of(f)) }

// name cleans each spelling once.
func (r *reader) name(cell string) string {
	name, seen := r.names[cell]
	if !seen {
		name = cleanName(cell)
		r.names[cell] = name
	}
	return name
}

func cleanName(cell string) string {
	words := strings.Fields(colourCode.ReplaceAllString(tabular.Unguard(cell), ""))
	return strings.Clone(norm.NFC.String(strings.Join(words, " ")))
}

func (r *reader) player() string {
	cell := r.cell(playerField)
	if surname := r.cell(surnameField); surname != "" {
		cell += " " + surname
	}
	name := r.name(cell)
	if name == "" {
		r.refuse(r.of(playerField), apperr.Invalid("sheet_name_missing"))
	}
	return name
}

// note joins the columns of notes, if there are several.
func (r *reader) note() string {
	var notes []string
	for _, column := range r.columns[noteField] {
		if cell := r.record.cell(column); cell != "" {
			notes = append(notes, tabular.Unguard(cell))
		}
	}
	return strings.Join(notes, "; ")
}

// score is nil when the cell has none.
func (r *reader) score(column int) *score.Score {
	cell := r.record.cell(column)
	if isAbsent(cell) {
		return nil
	}
	var value score.Score
	var err error
	if r.options.Times {
		value, err = score.ParseTime(colonBeforeMillis.ReplaceAllString(norm.NFKC.String(cell), "$1.$2"))
	} else {
		value, err = score.Parse(withoutNoise(plainNumber(cell, r.conventions.decimalMark)))
	}
	if cause, refused := apperr.From(err); refused {
		r.refuse(column, cause)
	}
	r.sums[column] += value
	return &value
}

// place is 0 when the cell has none.
func (r *reader) place(column int) int {
	cell := r.record.cell(column)
	if isAbsent(cell) {
		return 0
	}
	place := parsePlace(cell)
	if place == 0 {
		place = cmp.Or(unplaced[strings.ToLower(cell)], placeOfWord(cell))
	}
	if place == 0 {
		r.refuse(column, apperr.Invalid("sheet_place_invalid").With("Text", text.Quote(cell)))
	}
	return place
}

// parsePlace reads 2, 2nd, 2º and =2, and gives 0 for anything else.
func parsePlace(cell string) int {
	parts := placePattern.FindStringSubmatch(norm.NFKC.String(cell))
	if parts == nil {
		return 0
	}
	return atoi(parts[1])
}

// placeOfWord is 1 for a win, 2 for a loss, and otherwise 0.
func placeOfWord(cell string) int {
	return map[string]int{"w": 1, "win": 1, "won": 1, "l": 2, "loss": 2, "lost": 2}[strings.ToLower(cell)]
}

// atoi is for digits that a pattern has matched, and gives 0 for none.
func atoi(digits string) int {
	number, _ := strconv.Atoi(digits)
	return number
}

func (r *reader) count(f field) int {
	cell := r.cell(f)
	if isAbsent(cell) {
		return 0
	}
	value, err := score.Parse(plainNumber(cell, r.conventions.decimalMark))
	if err != nil || value < 0 || value.Decimals() > 0 {
		r.refuse(r.of(f), apperr.Invalid("sheet_count_invalid").With("Text", text.Quote(cell)))
	}
	return int(value / score.One)
}

func (r *reader) flag(f field) bool {
	cell := r.cell(f)
	if yes, ok := parseFlag(cell); ok {
		return yes
	}
	if f == drawField && drawWord.MatchString(fold(cell)) {
		return true
	}
	if !isAbsent(cell) {
		r.refuse(r.of(f), apperr.Invalid("sheet_flag_invalid").With("Text", text.Quote(cell)))
	}
	return false
}

func parseFlag(cell string) (yes, ok bool) {
	switch strings.TrimSuffix(text.Plain(cell), ".") {
	case "1", "1.0", "1,0", "x", "✓", "✔", "✅", "true", "t", "yes", "y",
		"sim", "s", "si", "verdadeiro", "verdadero", "ja", "j", "wahr":
		return true, true
	case "", "0", "0.0", "0,0", "false", "f", "no", "n", "nao", "falso", "nein", "falsch", "✗", "❌":
		return false, true
	default:
		return false, false
	}
}

func isFlag(cell string) bool {
	_, ok := parseFlag(cell)
	return ok
}

// playedAt gives a line without a date that of the line above, as people who
// write each date once mean it. Lines above the first date take that one.
func (r *reader) playedAt() time.Time {
	if !r.conventions.dated {
		return time.Time{}
	}
	column, cell := r.of(dateField), r.record.date(&r.columns)
	switch m, ok := r.conventions.parseDate(cell); {
	case ok:
		const halfAYear = 6
		if step := r.conventions.direction; step*(r.lastDate.month-m.month) > halfAYear { // as from December to January, with no year
			r.conventions.year, m.year = m.year+step, m.year+step
		}
		r.lastDate = m
	case !isUnknownDate(cell):
		r.refuse(column, apperr.Invalid("sheet_date_invalid").With("Text", text.Quote(cell)))
	default:
		r.datesTaken++
	}
	m := r.lastDate
	if cell := r.cell(timeField); !isAbsent(cell) {
		var ok bool
		if m.clock, ok = parseClock(cell); !ok {
			r.refuse(r.of(timeField), apperr.Invalid("sheet_clock_invalid").With("Text", text.Quote(cell)))
		}
	}
	return m.in(r.sheet.Rows.zone)
}
