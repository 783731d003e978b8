package importer

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/data/importer/sheet"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/standing"
)

// maxTries is how many answers are tried on a file before its refusal is given as it is.
const maxTries = 10

// fewBadRows is how many an answer may leave out, however few it keeps. One that loses most of a longer file has misread it.
const fewBadRows = 5

// A QuestionsError refuses a file with all that is unsettled in it. It unwraps to the first refusal.
type QuestionsError struct {
	// Questions has the first refusal, and then those that would follow from the first answer to each.
	// Those first answers have been tried together, and import the file. If none would, the only answers are any meanings of a word.
	Questions []Question
}

// A Question is one thing that is unsettled.
type Question struct {
	sheet.Question
	// Err is the refusal, which may be a BadRowsError or a CorrectionsError.
	Err error
}

func (e *QuestionsError) Error() string { return e.Unwrap().Error() }
func (e *QuestionsError) Unwrap() error { return e.Questions[0].Err }

// Advice is the first answer to every question, if those have been tried.
func (e *QuestionsError) Advice() (all sheet.Answer) {
	for _, q := range e.Questions {
		if q.hasAdvice() {
			all = append(all, q.Answers[0]...)
		}
	}
	return all
}

func (q Question) hasAdvice() bool { return len(q.Answers) > 0 && !q.Answers[0].IsMeaning() }

// Columns are the file's, if the first question is about them.
func (e *QuestionsError) Columns() []sheet.Column {
	if unread, ok := errors.AsType[*sheet.UnreadError](e); ok {
		return unread.Columns
	}
	if bad, ok := errors.AsType[*BadRowsError](e); ok && e.Questions[0].IsAboutColumns() {
		return bad.file.Columns
	}
	return nil
}

// IsAboutColumns is true if other columns could be those that say who played and who won. So it is of bad rows too many to leave out.
func (q Question) IsAboutColumns() bool {
	if q.Cause.Field == "skip_bad_rows" {
		return !q.hasAdvice()
	}
	return slices.Contains([]string{"map", "own_side", "rows", "type"}, q.Cause.Field)
}

// With gives the request as an answer changes it.
func (r Request) With(answer sheet.Answer) Request {
	for _, s := range answer {
		switch s.Name {
		case "type":
			r.Type = standing.Type(s.Value)
		case "board":
			r.Board.Board = s.Value
		case "skip_bad_rows":
			r.SkipBadRows = true
		case "corrections":
			r.Corrections = Correcting(s.Value)
		default:
			r.Options = r.Options.With(s)
		}
	}
	return r
}

// DescribeFirstGame gives as a sentence the one that an answer makes, or nothing if the answer is about something else.
func (q Question) DescribeFirstGame(l i18n.Language, answer sheet.Answer) string {
	game := q.FirstGame(answer)
	if game.Sides == nil {
		return ""
	}
	sentence := i18n.M("import.answer.game").With("Line", strconv.Itoa(game.Line)).Nest("Game", describeSides(game.Sides, false))
	return text.Quote(l.Say(sentence))
}

// DescribeAnswer says what an answer means, without naming a flag.
func (q Question) DescribeAnswer(l i18n.Language, answer sheet.Answer) string {
	var parts []string
	lastField := ""
	listsPlayers := slices.ContainsFunc(answer, func(s sheet.Setting) bool { return strings.HasPrefix(s.Value, "player=") })
	saysBest := slices.ContainsFunc(answer, func(s sheet.Setting) bool { return s.Name == "best" })
	for _, s := range answer {
		field, column, _ := strings.Cut(s.Value, "=")
		isEach := column == "*" && !listsPlayers
		if column == "*" {
			column = l.Say(i18n.M("import.answer.in_order"))
		}
		switch {
		case isEach && saysBest: // which says as much
		case s.Name == "type":
			parts = append(parts, l.Say(i18n.M("import.answer.type").Nest("Type", standing.Type(s.Value).Name())))
		case s.Name == "year":
			parts = append(parts, l.Say(i18n.M("import.answer.year").With("Year", s.Value)))
		case s.Name == "replace":
			parts = append(parts, l.Say(sheet.Replacement(s.Value).Describe()))
		case s.Name == "sheet":
			parts = append(parts, text.Quote(s.Value))
		case q.NeedsAName(s):
			parts = append(parts, l.Say(i18n.M("import.answer.own_side")))
		case s.Name == "own_side":
			parts = append(parts, l.Say(i18n.M("import.answer.view_of").With("Name", text.Quote(s.Value))))
		case s.Name == "board", s.Name == "skip_bad_rows", s.Name == "ignore_remarks":
			parts = append(parts, l.Say(i18n.M("import.answer."+s.Name)))
		case s.Name != "map", isEach, field == "rating":
			parts = append(parts, l.Say(i18n.M("web.imports.answer."+field)))
		case field == lastField:
			parts[len(parts)-1] += ", " + column
		default:
			parts, lastField = append(parts, l.Say(i18n.M("web.imports.field."+field))+": "+column), field
		}
	}
	return strings.Join(parts, " · ")
}

// A trial tries answers on a file, and stores nothing.
type trial struct {
	db    *db.DB
	by    actor.Actor
	file  sheet.File
	tries int
}

// askAll turns a refusal that holds a question into a QuestionsError, and passes on any other error.
func (t *trial) askAll(ctx context.Context, r Request, err error) error {
	q, asks := errors.AsType[*sheet.Question](err)
	if !asks {
		return err
	}
	questions, settled := t.follow(ctx, r, err)
	if !settled && r.Options.Confirm { // which score wins is not what stands in the way
		r.Options.Confirm, t.tries = false, 0
		return t.askAll(ctx, r, cmp.Or(t.try(ctx, r), err))
	}
	if !settled {
		meanings := slices.DeleteFunc(slices.Clone(q.Answers), func(a sheet.Answer) bool { return !a.IsMeaning() })
		questions = []Question{{sheet.Question{Cause: q.Cause, Answers: meanings}, err}}
	}
	return &QuestionsError{questions}
}

// follow looks for answers under which the file imports. It leaves out an answer that it finds to lead nowhere.
func (t *trial) follow(ctx context.Context, r Request, refusal error) (questions []Question, settled bool) {
	q, asks := errors.AsType[*sheet.Question](refusal)
	if !asks {
		return nil, refusal == nil
	}
	for i, answer := range q.Answers {
		if t.tries++; t.tries > maxTries || answer.IsMeaning() || ctx.Err() != nil {
			break
		}
		answered := r.With(answer)
		if later, settled := t.follow(ctx, answered, t.try(ctx, answered)); settled {
			asked := Question{*q, refusal}
			asked.Answers = q.Answers[i:]
			return append([]Question{asked}, later...), true
		}
	}
	return nil, false
}

func (t *trial) try(ctx context.Context, r Request) error {
	options, err := db.Read(ctx, t.db, func(tx *db.Tx) (sheet.Options, error) { return r.options(tx, t.by) })
	if err != nil {
		return err
	}
	file, err := t.file.Read(options)
	if err != nil {
		return err
	}
	p, err := db.Read(ctx, t.db, func(tx *db.Tx) (*plan, error) { return newPlan(tx, t.by, r, file) })
	switch {
	case err != nil:
		return err
	case p.Total()+p.Repeated+p.Changed == 0, len(p.Skipped) > max(fewBadRows, p.Total()+p.Repeated+p.Changed):
		return apperr.Invalid("sheet_empty")
	case db.IsDryRun(ctx):
		return nil
	default:
		return p.requireConfirmed(r)
	}
}
