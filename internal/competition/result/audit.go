package result

import (
	"cmp"
	"iter"
	"reflect"
	"slices"
	"strconv"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/progression/xp"
	"github.com/placar/placar/internal/rules/leveling"
	"github.com/placar/placar/internal/rules/match"
)

// Audit checks that a board's approved results, and no others, are each settled
// once and in its history as they were reported. It counts the results.
//
// It walks results and history side by side. As a join, the same check takes
// PostgreSQL minutes wherever its statistics are stale.
func Audit(tx *db.Tx, b board.View, report func(i18n.Message)) (int, error) {
	ids, err := db.Column[id.Result](tx, `
		SELECT id FROM results WHERE board_id = $1 AND arrival NOT BETWEEN $2 AND $3 ORDER BY played_at, arrival`,
		b.ID, b.Hidden.First, b.Hidden.Last)
	if err != nil {
		return 0, err
	}
	next, stop := iter.Pull2(b.Entries(tx))
	defer stop()
	a := auditor{tx: tx, board: b, next: next, report: report}
	a.advance()
	for chunk := range slices.Chunk(ids, resultsPerRead) {
		results, err := load(tx, chunk)
		if err != nil {
			return 0, err
		}
		for _, r := range results {
			if err := a.check(r); err != nil {
				return 0, err
			}
		}
	}
	for a.more {
		a.skipUnmatched()
	}
	return len(ids), a.err
}

type auditor struct {
	tx     *db.Tx
	board  board.View
	report func(i18n.Message)

	next  func() (board.Entry, error, bool)
	entry board.Entry
	more  bool
	err   error
}

// advance moves to the next entry of history that is not a correction or a deduction.
func (a *auditor) advance() {
	for {
		a.entry, a.err, a.more = a.next()
		a.more = a.more && a.err == nil
		if !a.more || a.entry.Seats[0].SetRating == nil && a.entry.Seats[0].DeductedFor == "" {
			return
		}
	}
}

func (a *auditor) skipUnmatched() {
	a.found(i18n.M("audit.stray_history"), a.entry.Result)
	a.advance()
}

func (a *auditor) found(finding i18n.Message, result id.Result) {
	a.report(finding.With("Result", strconv.FormatInt(int64(result), 10)))
}

func (a *auditor) check(r *Result) error {
	var stands, due []int
	for _, s := range r.Settlements {
		if s.Reversed.At.IsZero() {
			stands = append(stands, s.Revision)
		}
	}
	if r.Status == Approved {
		due = []int{r.Revision}
	}
	if !slices.Equal(stands, due) {
		a.found(i18n.M("audit.settlements"), r.ID)
	}
	a.checkXP(r)
	if err := a.checkPayouts(r); err != nil || r.Status != Approved {
		return err
	}
	for a.more && a.entry.Compare(r.Moment) < 0 {
		a.skipUnmatched()
	}
	want, err := entryOf(a.tx, a.board.Board, r)
	if err != nil || a.err != nil {
		return cmp.Or(err, a.err)
	}
	if want.Tags = nil; !reflect.DeepEqual(a.entry, want) {
		a.found(i18n.M("audit.not_in_history"), r.ID)
	}
	if a.more && a.entry.Moment == r.Moment {
		a.advance()
	}
	return nil
}

// checkPayouts requires that an approved result's latest payouts stand, and no others.
func (a *auditor) checkPayouts(r *Result) error {
	pays := r.Status == Approved && !match.IsForfeit(r.Seats)
	for _, p := range r.Payouts {
		if latest := r.Payouts[len(r.Payouts)-1].Revision; (p.Status == currency.InEffect) != (pays && p.Revision == latest) {
			a.found(i18n.M("audit.payout"), r.ID)
		}
	}
	if !pays || len(r.Payouts) == 0 {
		return nil
	}
	met, err := r.game(a.board).HasMeetings(a.tx)
	if err == nil && !met {
		a.found(i18n.M("audit.meetings"), r.ID)
	}
	return err
}

// checkXP compares all that a result has paid and taken back with what its seats earn.
func (a *auditor) checkXP(r *Result) {
	var paid, due leveling.XP
	for _, award := range r.Awards {
		paid += award.Sum(xp.Line.ForResult) - award.Sum(xp.Line.ForDuel)
	}
	var limited int
	if r.Status == Approved && len(r.Settlements) > 0 && r.Settlement().Unpaid == "" {
		limited = len(r.Seats)
		for _, award := range r.currentAwards() {
			if award.Day != 0 && award.Limit == 0 {
				limited--
			}
		}
		for _, performance := range r.xpPerformances(a.board.Type) {
			due += earned(performance)
		}
	}
	// A regular, or a player past the day's limit, earns nothing.
	if paid > due || paid < due && limited == 0 {
		a.found(i18n.M("audit.result_xp"), r.ID)
	}
}

func earned(performance leveling.Performance) (sum leveling.XP) {
	if !performance.Match {
		return leveling.Entry
	}
	for _, line := range leveling.Match(performance.Finish) {
		sum += line.Amount
	}
	return sum
}
