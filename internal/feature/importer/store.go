package importer

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/placar/placar/internal/feature/board"
	"github.com/placar/placar/internal/feature/community"
	"github.com/placar/placar/internal/feature/importer/sheet"
	"github.com/placar/placar/internal/feature/result"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/fault"
	"github.com/placar/placar/internal/rules/match"
)

// store checks every row before it settles any, so that all bad ones are reported at once.
func (r Request) store(tx *db.Tx, b *board.Locked, file *sheet.Sheet, out *Outcome) error {
	batch := result.NewBatch(tx, b)
	if err := out.addResults(batch, file.Rows); err != nil {
		return err
	}
	corrections, err := out.addRatings(tx, b, file.Ratings)
	if err != nil {
		return err
	}
	slices.SortStableFunc(out.Skipped, func(a, b sheet.Problem) int { return cmp.Compare(a.Line, b.Line) })
	if len(out.Skipped) > 0 && !r.SkipBadRows {
		return &BadRowsError{out.Skipped}
	}
	if out.Results+out.Ratings == 0 {
		return nil
	}
	if err := b.Correct(tx, corrections); err != nil {
		return err
	}
	err = batch.Settle(func(done int) {
		if r.Progress != nil {
			r.Progress(done, out.Results)
		}
	})
	if err != nil {
		return err
	}
	return b.Log(tx, community.Event{Action: "imported", Detail: strconv.Itoa(out.Results + out.Ratings)})
}

func (o *Outcome) addResults(batch *result.Batch, rows []sheet.Row) error {
	known, err := batch.Fingerprints()
	if err != nil {
		return err
	}
	slices.Sort(known)
	for i, fingerprint := range fingerprints(rows) {
		if _, repeated := slices.BinarySearch(known, fingerprint); repeated {
			o.Repeated++
		} else if err := o.count(&o.Results, rows[i].Line, batch.Add(draftOf(rows[i]), fingerprint)); err != nil {
			return err
		}
	}
	return nil
}

func draftOf(row sheet.Row) result.Draft {
	draft := result.Draft{PlayedAt: row.PlayedAt, Neutral: row.Neutral, Note: row.Note, Seats: make([]result.DraftSeat, len(row.Seats))}
	for i, seat := range row.Seats {
		draft.Seats[i] = result.DraftSeat{
			Who:        community.Who{Name: seat.Name},
			Claim:      match.Claim{Team: seat.Team, Place: seat.Place, Score: seat.Score},
			Monopolies: seat.Monopolies, Eliminated: seat.Eliminated,
		}
	}
	return draft
}

// addRatings takes an undated rating as a starting one.
func (o *Outcome) addRatings(tx *db.Tx, b *board.Locked, ratings []sheet.Rating) (corrections []board.Correction, err error) {
	if len(ratings) > 0 && !b.Type.Rated() {
		return nil, b.ErrWrongType()
	}
	for _, row := range ratings {
		c, err := b.Correction(tx, community.Who{Name: row.Name}, row.Rating, cmp.Or(row.At, board.Origin()))
		repeated := false
		if err == nil {
			repeated, err = b.Holds(tx, c)
		}
		if repeated {
			o.Repeated++
			continue
		}
		if err == nil {
			corrections = append(corrections, c)
		}
		if err := o.count(&o.Ratings, row.Line, err); err != nil {
			return nil, err
		}
	}
	return corrections, nil
}

// count adds a row to the good ones, or notes why it is bad. Other errors end the import.
func (o *Outcome) count(good *int, line int, err error) error {
	if refusal, ok := fault.From(err); ok {
		o.Skipped = append(o.Skipped, sheet.Problem{Line: line, Cause: refusal})
		return nil
	}
	*good++
	return err
}
