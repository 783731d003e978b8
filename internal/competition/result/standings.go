package result

import (
	"slices"
	"time"

	"github.com/placar/placar/internal/community/webhook"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/standing"
)

// addToStandings records results, and notes how their seats performed.
func (s *Service) addToStandings(tx *db.Tx, all ...*settling) error {
	var versus []*settling
	for _, r := range all {
		if r.board.Type.Versus() {
			versus = append(versus, r)
			continue
		}
		if r.board.Followed() { // and may share a derived board with those before it
			if err := recordVersus(tx, versus); err != nil {
				return err
			}
			versus = nil
		}
		// These pay by the position that they reach, which the next result may change.
		if err := record(tx, r); err != nil {
			return err
		}
		if err := s.notePositions(tx, r); err != nil {
			return err
		}
	}
	return recordVersus(tx, versus)
}

func recordVersus(tx *db.Tx, all []*settling) error {
	if err := record(tx, all...); err != nil {
		return err
	}
	for _, r := range all {
		r.noteOutcomes()
	}
	return nil
}

// record puts results into their boards' history, and stores their settlements.
func record(tx *db.Tx, all ...*settling) error {
	var additions []board.Addition
	for _, onBoard := range byBoard(all) {
		addition, err := additionOf(tx, onBoard)
		if err != nil {
			return err
		}
		additions = append(additions, addition)
	}
	if err := board.Record(tx, additions...); err != nil {
		return err
	}
	rows := make([]settlementRow, len(all))
	for i, r := range all {
		rows[i] = settlementRow{r.ID, *r.Settlement()}
		if err := sendSettlementWebhook(tx, r.board, r.Result, webhook.ResultApproved); err != nil {
			return err
		}
	}
	return db.Insert(tx, intoSettlements, rows, (*settlementRow).fields, "")
}

func byBoard(all []*settling) (groups [][]*settling) {
	for _, r := range all {
		i := slices.IndexFunc(groups, func(group []*settling) bool { return group[0].BoardID == r.BoardID })
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], r)
	}
	return groups
}

// additionOf is what results add to their board. Recording it gives each its settlement.
func additionOf(tx *db.Tx, results []*settling) (board.Addition, error) {
	addition := board.Addition{Board: results[len(results)-1].board} // which has the latest version
	for _, r := range results {
		entry, err := entryOf(tx, r.board.Board, r.Result)
		if err != nil {
			return addition, err
		}
		addition.Entries = append(addition.Entries, entry)
	}
	addition.Told = func(entry int, steps []standing.Step) { results[entry].addSettlement(tx.Now(), steps) }
	addition.ToldElsewhere = func(entry int, o board.Outcome) { results[entry].Elsewhere = append(results[entry].Elsewhere, o) }
	return addition, nil
}

func (r *settling) addSettlement(now time.Time, steps []standing.Step) {
	s := Settlement{
		Revision: r.Revision, Settled: Attribution{now, r.board.Access.Actor.Sign()},
		Breakdown: breakdownOf(r.board.Board, r.Result, steps),
	}
	s.Unpaid = whyUnpaid(r.board.View, r.Result)
	s.EconomyPaused = r.economy.Paused() && s.Unpaid.allowsCurrency()
	if len(r.Settlements) > 0 { // an edit pays only if the first settlement did
		s.EconomyPaused = r.Settlements[0].EconomyPaused
	}
	r.Settlements = append(r.Settlements, s)
}

// removeFromStandings takes results out of their board's history. It takes several so that history is replayed once.
func removeFromStandings(tx *db.Tx, b *board.Locked, results ...*Result) error {
	entries := make([]board.Entry, len(results))
	for i, r := range results {
		entries[i] = r.entry()
	}
	return b.Erase(tx, entries...)
}

// storeReversal records that a result's latest settlement is reversed.
func storeReversal(tx *db.Tx, b *board.Locked, r *Result) error {
	s := r.Settlement()
	s.Reversed = Attribution{tx.Now(), b.Access.Actor.Sign()}
	err := tx.Exec(`INSERT INTO reversals (result_id, revision, at, actor_id, actor_name) VALUES ($1, $2, $3, $4, $5)`,
		r.ID, s.Revision, s.Reversed.At, db.Null(&s.Reversed.By.Player), s.Reversed.By.Through)
	if err != nil {
		return err
	}
	return sendSettlementWebhook(tx, b, r, webhook.ResultReversed)
}
