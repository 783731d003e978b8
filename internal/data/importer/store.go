package importer

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/data/importer/sheet"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/match"
)

// store checks every row before it settles any, so that all bad ones are reported at once.
func (r Request) store(tx *db.Tx, a community.Access, b *board.Locked, file *sheet.Sheet, out *Outcome) error {
	newest, err := newestMember(tx, a)
	if err != nil {
		return err
	}
	work, err := out.check(tx, a, b, file)
	if err != nil {
		return err
	}
	slices.SortStableFunc(out.Skipped, func(a, b sheet.Problem) int { return cmp.Compare(a.Line, b.Line) })
	if len(out.Skipped) > 0 && !r.SkipBadRows {
		return &BadRowsError{out.Skipped}
	}
	if out.Total() == 0 {
		return nil
	}
	i := Import{FileName: text.Quote(r.FileName), At: tx.Now(), Added: out.Added, by: a.Actor.Sign()}
	logged := community.Event{Action: "imported_holdings", Detail: strconv.Itoa(out.Total())}
	if b != nil {
		if err := b.AddCorrections(tx, work.corrections); err != nil {
			return err
		}
		if i.board, logged.Board, logged.Action = b.ID, b.ID, "imported"; out.Ratings > 0 {
			i.firstArrival = work.corrections[0].Arrival
		}
	}
	if err := i.insert(tx, a.ID); err != nil {
		return err
	}
	if out.ID = i.ID; out.Results > 0 {
		if err := work.batch.Settle(i.ID, func(done int) { r.Progress(done, out.Results) }); err != nil {
			return err
		}
	}
	if b != nil {
		if err := b.NotifyRatingChanges(tx, i18n.M("rating.cause.import")); err != nil {
			return err
		}
	}
	if err := i.open(tx, a, work.openings); err != nil {
		return err
	}
	if err := out.countNewGuests(tx, a, file, newest); err != nil {
		return err
	}
	return a.Log(tx, logged)
}

// checked is the good rows of a file, ready to store.
type checked struct {
	batch       *result.Batch
	corrections []board.Correction
	openings    []opening
}

func (o *Outcome) check(tx *db.Tx, a community.Access, b *board.Locked, file *sheet.Sheet) (work checked, err error) {
	if b != nil {
		work.batch = result.NewBatch(tx, b, len(file.Rows), func(row int) result.Draft { return draftOf(file.Rows[row]) })
		if err := o.addResults(work.batch, file.Rows); err != nil {
			return work, err
		}
		if work.corrections, err = o.addRatings(tx, b, file.Ratings); err != nil {
			return work, err
		}
	}
	earned, err := o.addOpenings(tx, a, xpKind, file.XP)
	if err != nil {
		return work, err
	}
	balances, err := o.addOpenings(tx, a, balanceKind, file.Balances)
	if err != nil {
		return work, err
	}
	o.XP, o.Balances, work.openings = len(earned), len(balances), slices.Concat(earned, balances)
	e, err := currency.Load(tx, a.Community)
	if err != nil {
		return work, err
	}
	if o.Balances > 0 && e.LaunchedAt.IsZero() {
		o.Warnings = append(o.Warnings, i18n.M("import.not_launched"))
	}
	return work, nil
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
		} else if err := o.count(&o.Results, rows[i].Line, batch.Add(i, fingerprint)); err != nil {
			return err
		}
	}
	return nil
}

func draftOf(row sheet.Row) result.Draft {
	draft := result.Draft{
		PlayedAt: row.PlayedAt, Neutral: row.Neutral, Note: row.Note, Seats: make([]result.DraftSeat, len(row.Seats)),
	}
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
		c, err := b.NewCorrection(tx, whoIs(row.Holder), row.Rating, cmp.Or(row.At, board.StartingRatingDate()))
		repeated := false
		if err == nil {
			repeated, err = b.HasCorrection(tx, c)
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

// count adds a row to the good ones, or notes why it is bad.
func (o *Outcome) count(good *int, line int, err error) error {
	if err == nil {
		*good++
	}
	return o.skip(line, err)
}

// skip notes a row's refusal. Other errors end the import.
func (o *Outcome) skip(line int, err error) error {
	if refusal, ok := apperr.From(err); ok {
		o.Skipped = append(o.Skipped, sheet.Problem{Line: line, Cause: refusal})
		return nil
	}
	return err
}
