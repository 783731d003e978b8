package importer

import (
	"errors"
	"slices"
	"strconv"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/data/importer/sheet"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/terms"
)

// MaxCorrections is how many results one file may edit and cancel, all in one write. It is also how many of each are listed.
const MaxCorrections = 200

// Correcting says what to do with a file that differs from an earlier copy. The empty one asks.
type Correcting string

// The ways to take such a file.
const (
	EditAndCancel Correcting = "apply"
	EditOnly      Correcting = "edit"
	AddAsNew      Correcting = "add" // it is no copy, and its rows are other games
)

// Corrections are how a file differs from what its board has of it.
type Corrections struct {
	// Changed counts the rows that differ from their results, and Missing the results whose rows are gone.
	Changed, Missing int
	Changes          []Change
	MissingGames     []Game
	// Unconfirmed says that the import needs a Correcting. Missing rows alone need none, and their results then stay.
	Unconfirmed bool
	// Terms stands for the changes, so that a confirmation can be bound to them.
	Terms terms.Digest
}

// AreMade reports whether an import that takes the file in some way changes earlier results, which undoing it leaves so.
func (c Corrections) AreMade(how Correcting) bool {
	return c.Changed > 0 || c.Missing > 0 && how == EditAndCancel
}

// A Change is a result, and what its row says now.
type Change struct {
	Line          int
	Before, After i18n.Message
}

// Describe gives a line for each change that is listed, and for each missing game.
func (c Corrections) Describe() (lines []i18n.Message) {
	for _, change := range c.Changes {
		lines = append(lines,
			i18n.M("import.change").With("Line", strconv.Itoa(change.Line)).Nest("Before", change.Before).Nest("After", change.After))
	}
	for _, game := range c.MissingGames {
		lines = append(lines, i18n.M("import.missing_game").Nest("Game", game.Sentence))
	}
	return lines
}

// Choices lists the ways in which the file could be taken, the likeliest first.
func (c Corrections) Choices() (all []Correcting) {
	const fewMissing = 5
	if c.Changed+c.Missing <= MaxCorrections {
		all = append(all, EditAndCancel)
	}
	switch {
	case c.Missing == 0 || c.Changed > MaxCorrections:
	case c.Missing > c.Changed+fewMissing: // as in a file of only the latest games
		all = slices.Insert(all, 0, EditOnly)
	default:
		all = append(all, EditOnly)
	}
	return append(all, AddAsNew)
}

// A CorrectionsError refuses a file that would change results, until that is confirmed.
type CorrectionsError struct{ Outcome Outcome }

func (e *CorrectionsError) Error() string { return e.Unwrap().Error() }
func (e *CorrectionsError) Unwrap() error {
	o := e.Outcome
	if o.Changed > MaxCorrections {
		return &sheet.Question{Cause: errTooManyCorrections}
	}
	return &sheet.Question{
		Cause: apperr.Conflict("import_differs").At("corrections").
			Int("Added", o.Results).Int("Changed", o.Changed).Int("Missing", o.Missing),
		Answers: sheet.OneOf("corrections", o.Choices()...),
	}
}

var errTooManyCorrections = apperr.TooLarge("import_too_many_corrections").At("corrections").Int("Limit", MaxCorrections)

// noteCorrections describes what a comparison has found.
func (p *plan) noteCorrections(c *comparison, how Correcting) error {
	var missing []int
	if len(p.Skipped) == 0 && how != AddAsNew { // a row that seems gone may be one of the bad ones
		missing = c.missing()
	}
	p.Changed, p.Missing = len(c.changed), len(missing)
	firstAdded := slices.Index(c.resultOf, -1)
	hasRowsBetween := firstAdded >= 0 && slices.ContainsFunc(c.resultOf[firstAdded:], func(s int32) bool { return s >= 0 })
	p.Unconfirmed = how == "" && (p.Changed > 0 || c.byOrder && p.Results > 0 && (p.Missing > 0 || hasRowsBetween))

	rows := c.changed[:min(p.Changed, MaxCorrections)]
	var ids []id.Result
	for _, row := range rows {
		ids = append(ids, c.stored[c.resultOf[row]].ID)
	}
	for _, s := range missing[:min(p.Missing, MaxCorrections)] {
		ids = append(ids, c.stored[s].ID)
	}
	var stored []*result.Result
	if err := result.EachNamed(c.tx, p.access.ID, ids, func(r *result.Result) { stored = append(stored, r) }); err != nil {
		return err
	}
	for i, r := range stored {
		correction, before := result.Correction{Result: r.ID, Revision: r.Revision}, p.sentence(r, c.isDated())
		if i >= len(rows) {
			p.MissingGames = append(p.MissingGames, Game{Sentence: before})
		} else {
			row := p.file.Rows.At(rows[i])
			correction.Draft, correction.Fingerprint = new(p.correctedDraft(row, r)), c.prints[rows[i]]
			after, err := result.NewPast(p.board.Board, *correction.Draft, p.now, c.people.known)
			if err != nil {
				return err
			}
			change := Change{row.Line, before, p.sentence(&after.Result, c.isDated())}
			if p.hasTags() {
				change.Before, change.After = withTags(change.Before, r), withTags(change.After, &after.Result)
			}
			p.Changes = append(p.Changes, change)
		}
		p.corrections = append(p.corrections, correction)
	}
	p.Terms = terms.Of(p.corrections)
	return nil
}

func (p *plan) requireConfirmed(r Request) error {
	switch {
	case p.Unconfirmed:
		return &CorrectionsError{p.Outcome}
	case r.Corrections == "" || r.Corrections == AddAsNew:
		return nil
	case p.Changed > MaxCorrections, r.Corrections == EditAndCancel && p.Changed+p.Missing > MaxCorrections:
		return errTooManyCorrections
	default:
		return r.Terms.Check(p.Terms)
	}
}

// confirmed gives the edits and cancellations that are to be made.
func (p *plan) confirmed(how Correcting) []result.Correction {
	if how != EditAndCancel {
		return p.corrections[:len(p.Changes)]
	}
	return p.corrections
}

// correct makes them, all or none.
func (s *Service) correct(tx *db.Tx, p *plan, how Correcting) error {
	if len(p.confirmed(how)) == 0 {
		return nil
	}
	b, err := board.LockByID(tx, p.access.Actor, p.board.ID, community.ManageBoards)
	if err != nil {
		return err
	}
	if p.Total() == 0 { // or else the import that is under way is this one
		if err := RequireNoneUnderWay(tx, p.access.ID); err != nil {
			return err
		}
	}
	return s.results.Correct(tx, b, p.confirmed(how))
}

// errOnlyCorrected is for a failure between the commit of the corrections and that of the new rows.
func errOnlyCorrected(cause error) error {
	return errors.Join(apperr.Conflict("import_only_corrected"), cause)
}
