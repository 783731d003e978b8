package sheet

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/notation"
	"github.com/placar/placar/internal/platform/apperr"
)

// maxAnswers keeps a question short.
const maxAnswers = 8

// A Setting gives a value to an option, which it names as the API does.
type Setting struct{ Name, Value string }

// An Answer is the settings that settle a question in one way.
type Answer []Setting

// Encode writes an answer as the parameters of a URL.
func (a Answer) Encode() string {
	query := url.Values{}
	for _, s := range a {
		query.Add(s.Name, s.Value)
	}
	return query.Encode()
}

// IsMeaning is true of one that says what unknown words mean. Nothing in a file shows that, so only a user can choose it.
func (a Answer) IsMeaning() bool { return a[0].Name == "replace" || a[0].Name == "ignore_remarks" }

// A Question refuses a file that could be read in more than one way.
type Question struct {
	Cause *apperr.Error
	// Answers has the likeliest first. It is empty if the file itself must change, or nothing suggests one.
	Answers []Answer
	// firstGames has the first game that tells the answers apart, for each that is a whole reading, by its encoding.
	firstGames    map[string]Game
	suggestedName Setting
}

// NeedsAName is true of a setting that has a name in place of one that the user should be asked for.
func (q Question) NeedsAName(s Setting) bool { return s == q.suggestedName }

// FirstGame gives that of one of the answers.
func (q Question) FirstGame(a Answer) Game { return q.firstGames[a.Encode()] }

func (q *Question) Error() string { return q.Cause.Error() }
func (q *Question) Unwrap() error { return q.Cause }

func ask(cause *apperr.Error, answers ...Answer) *Question {
	return &Question{Cause: cause, Answers: answers[:min(len(answers), maxAnswers)]}
}

// unsure is the cause of a question about some columns.
func unsure(cause *apperr.Error, about ...*column) *apperr.Error {
	return cause.At("map").With("Columns", labels(inOrder(about...)))
}

// ambiguous is the cause of a question on which of several columns has a field.
func ambiguous(f field.Field, rivals []*column) *apperr.Error {
	return unsure(apperr.Invalid("sheet_columns_ambiguous"), rivals...).With("Field", f.String())
}

// OneOf gives an answer for each of an option's values.
func OneOf[T ~string](name string, values ...T) (answers []Answer) {
	for _, value := range values {
		answers = append(answers, Answer{{name, string(value)}})
	}
	return answers
}

// With gives the options with more settings. It passes over those that are not about reading.
func (o Options) With(settings ...Setting) Options {
	for _, s := range settings {
		switch s.Name {
		case "map":
			field, column, _ := strings.Cut(s.Value, "=")
			o.Map = append(slices.Clip(o.Map), Mapping{field, column})
		case "replace":
			o.Replace = append(slices.Clip(o.Replace), Replacement(s.Value))
		case "date_order":
			o.DateOrder = notation.DateOrder(s.Value)
		case "year":
			year, _ := strconv.Atoi(s.Value)
			o.Year = cmp.Or(year, -1) // what is no year is refused as out of range
		case "decimal_mark":
			o.DecimalMark = notation.DecimalMark(s.Value)
		case "ignore_remarks":
			o.IgnoreRemarks = true
		case "teams":
			o.Teams = Teams(s.Value)
		case "rows":
			o.Rows = RowsHold(s.Value)
		case "zeros":
			o.Zeros = Zeros(s.Value)
		case "best":
			o.Best = Best(s.Value)
		case "keep":
			o.Keep = Keep(s.Value)
		case "sheet":
			o.Sheet = s.Value
		case "own_side":
			o.OwnSide = s.Value
		}
	}
	return o
}
