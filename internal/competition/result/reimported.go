package result

import (
	"cmp"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
)

// A Listed is what it takes to tell whether a file's row is a result that a board has. There may be millions.
type Listed struct {
	ID id.Result
	// Import and Fingerprint are zero unless an import brought it.
	Import                  id.Import
	Fingerprint, PlayedAtMS int64
	// Undated says that its row had no date, so that it was given the time of its import.
	Undated, Approved bool
	// HasEnding says that it has sets or a shoot-out.
	HasEnding bool
}

// ListForImport gives a board's approved results, and the cancelled ones that an import brought, in order of play.
func ListForImport(tx *db.Tx, b board.Board) ([]Listed, error) {
	return db.All(tx, func(l *Listed) []any {
		return []any{&l.ID, &l.Import, &l.Fingerprint, &l.PlayedAtMS, &l.Undated, &l.Approved, &l.HasEnding}
	}, `
		SELECT id, COALESCE(import_id, 0), COALESCE(fingerprint, 0), played_at,
			import_id IS NOT NULL AND played_at = reported_at, status = 'approved', sets <> '' OR shootout <> ''
		FROM results WHERE board_id = $1 AND (fingerprint IS NOT NULL OR status = 'approved') AND arrival NOT BETWEEN $2 AND $3
		ORDER BY played_at, arrival`, b.ID, b.Hidden.First, b.Hidden.Last)
}

// EachNamed visits results in the order asked, with their players' names.
func EachNamed(tx *db.Tx, c id.Community, ids []id.Result, visit func(*Result)) error {
	for some := range slices.Chunk(ids, resultsPerRead) {
		results, err := loadSettled(tx, some)
		if err != nil {
			return err
		}
		var people []*community.Person
		for _, r := range results {
			for i := range r.Seats {
				people = append(people, &r.Seats[i].Player)
			}
		}
		if err := community.Name(tx, c, people, func(p **community.Person) *community.Person { return *p }); err != nil {
			return err
		}
		for _, r := range results {
			visit(r)
		}
	}
	return nil
}

// A Correction is what a later copy of a file says of a result: another draft, or nothing if its row is gone.
type Correction struct {
	Result   id.Result
	Revision int
	Draft    *Draft
	// Fingerprint is that of the row as it is now.
	Fingerprint int64
}

// Correct edits and cancels results as a moderator would. It refuses if any has changed since it was compared.
func (s *Service) Correct(tx *db.Tx, b *board.Locked, corrections []Correction) error {
	var gone []id.Result
	var edited []*Result
	for _, c := range corrections {
		r, err := loadUndeleted(tx, b.Board, c.Result)
		if err != nil {
			return err
		}
		if r.Revision != c.Revision || r.Status != Approved {
			return apperr.Conflict("result_changed")
		}
		if c.Draft == nil {
			gone, err = append(gone, r.ID), r.allow(b.View, Cancel)
		} else {
			edited, err = append(edited, r), s.editFromRow(tx, b, r, *c.Draft)
		}
		if err != nil {
			return err
		}
		// A result whose row is gone loses its fingerprint, so that the row can be put back.
		err = tx.Exec(`UPDATE results SET fingerprint = $2 WHERE id = $1 AND import_id IS NOT NULL`, r.ID, db.Null(&c.Fingerprint))
		if err != nil {
			return err
		}
	}
	if err := CancelByID(tx, b, gone); err != nil {
		return err
	}
	return notifyReplayed(tx, b, edited...)
}

// editFromRow keeps what a row does not have.
func (s *Service) editFromRow(tx *db.Tx, b *board.Locked, r *Result, draft Draft) error {
	before := r.Seats
	draft.Mode, draft.Note = r.Mode, cmp.Or(draft.Note, r.Note)
	if err := s.editing(draft, nil)(tx, b, r); err != nil {
		return err
	}
	return s.followFixture(tx, b, before, r, "")
}
