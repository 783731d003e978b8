package result

import (
	"github.com/placar/placar/internal/feature/board"
	"github.com/placar/placar/internal/feature/id"
	"github.com/placar/placar/internal/feature/invite"
	"github.com/placar/placar/internal/feature/progress"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/standing"
)

// settle gives the present revision of an approved result all its effects, in
// the caller's transaction. The settlement's key refuses a second time.
func settle(tx *db.Tx, b *board.Locked, r *Result) error {
	if err := record(tx, b, r); err != nil {
		return err
	}
	return pay(tx, b, r)
}

// reverse undoes what the latest settlements of results did. It takes several
// so that history is replayed once.
func reverse(tx *db.Tx, b *board.Locked, results ...*Result) error {
	if err := erase(tx, b, results...); err != nil {
		return err
	}
	for _, r := range results {
		if err := reclaim(tx, r); err != nil {
			return err
		}
	}
	return nil
}

// resettle is an edit: a reversal and a new settlement, which move no XP if the
// seats are as they were.
func resettle(tx *db.Tx, b *board.Locked, before Result, r *Result) error {
	if sameSeats(before.Seats, r.Seats) {
		if err := erase(tx, b, &before); err != nil {
			return err
		}
		return record(tx, b, r)
	}
	if err := reverse(tx, b, &before); err != nil {
		return err
	}
	r.Awards = before.Awards
	return settle(tx, b, r)
}

// record puts a result into the standings, and stores the settlement.
func record(tx *db.Tx, b *board.Locked, r *Result) error {
	entry, err := entryOf(tx, b.Board, r)
	if err != nil {
		return err
	}
	s := Settlement{Revision: r.Revision, Settled: Deed{tx.Now(), b.Access.Actor.Sign()}}
	err = b.Record(tx, []board.Entry{entry}, func(_ int, steps []standing.Step) error {
		s.Arithmetic = arithmeticOf(b.Board, r, steps)
		return nil
	})
	if err != nil {
		return err
	}
	s.Unpaid = whyUnpaid(b.View, r)
	r.Settlements = append(r.Settlements, s)
	return insertSettlements(tx, settlementRow{r.ID, s})
}

// erase takes results out of the standings, and stores the reversals.
func erase(tx *db.Tx, b *board.Locked, results ...*Result) error {
	reversed := Deed{tx.Now(), b.Access.Actor.Sign()}
	moments := make([]standing.Moment, len(results))
	for i, r := range results {
		s := r.Settlement()
		s.Reversed, moments[i] = reversed, r.Moment
		err := tx.Exec(`INSERT INTO reversals (result_id, revision, at, actor_id, actor_name) VALUES ($1, $2, $3, $4, $5)`,
			r.ID, s.Revision, reversed.At, db.Null(&reversed.By.Player), reversed.By.Through)
		if err != nil {
			return err
		}
	}
	return b.Erase(tx, moments...)
}

// pay awards XP, advances missions and pays waiting invites.
func pay(tx *db.Tx, b *board.Locked, r *Result) error {
	if r.Settlement().Unpaid != "" {
		return nil
	}
	payroll, err := progress.Open(tx, progress.Cause{Result: r.ID, Revision: r.Revision}, r.ApprovedAt, r.players())
	if err != nil {
		return err
	}
	if err := payroll.Pay(r.players(), r.feats(b.Type)); err != nil {
		return err
	}
	return r.close(tx, payroll, false)
}

// reclaim takes back the XP that stands, and the missions and invites that it upheld.
func reclaim(tx *db.Tx, r *Result) error {
	paid := r.paid()
	if len(paid) == 0 {
		return nil
	}
	players := make([]id.Player, len(paid))
	for i, award := range paid {
		players[i] = award.Player
	}
	payroll, err := progress.Open(tx, progress.Cause{Result: r.ID, Revision: paid[0].Revision, Reversal: true}, r.ApprovedAt, players)
	if err != nil {
		return err
	}
	payroll.Reclaim(paid)
	return r.close(tx, payroll, true)
}

func (r *Result) close(tx *db.Tx, payroll *progress.Payroll, reversal bool) error {
	if err := invite.Settle(tx, payroll, reversal); err != nil {
		return err
	}
	awards, err := payroll.Close()
	r.Awards = append(r.Awards, awards...)
	return err
}
