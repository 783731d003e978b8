package result

import (
	"github.com/placar/placar/internal/competition/tag"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/progression/xp"
)

const (
	resultColumns = `board_id, status, remark, reason, revision, played_at, arrival, mode, neutral, note, picture_id,
		reporter_id, reported_at, approved_at, sets, shootout, external_id, metadata, by_device`
	resultValues      = `$1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19`
	seatColumns       = `result_id, seat, player_id, team, side, place, score, monopolies, eliminated, forfeited, metadata`
	settlementColumns = `result_id, revision, at, actor_id, actor_name, arithmetic`
)

func (r *Result) fields() []any {
	return []any{
		&r.BoardID, &r.Status, &r.Remark, &r.Reason, &r.Revision, &r.At,
		&r.Arrival, &r.Mode, &r.Neutral, &r.Note, db.Null(&r.Picture),
		db.Null(&r.Reporter), &r.ReportedAt, &r.ApprovedAt, &r.Sets, &r.ShootOut,
		db.Null(&r.ExternalID), db.Null(&r.Metadata), &r.ByDevice,
	}
}

func (r *Result) fieldsAndID() []any { return append(r.fields(), &r.ID) }

type seatRow struct {
	result id.Result
	number int
	Seat
}

func (s *seatRow) fields() []any {
	return []any{
		&s.result, &s.number, &s.Player.ID, &s.Team, &s.Side, &s.Place, &s.Score, &s.Monopolies, &s.Eliminated, &s.Forfeited,
		db.Null(&s.Metadata),
	}
}

func (r *Result) seatRows() []seatRow {
	rows := make([]seatRow, len(r.Seats))
	for i, seat := range r.Seats {
		rows[i] = seatRow{r.ID, i, seat}
	}
	return rows
}

func (s *seatRow) fieldsAndAnswers() []any {
	return append(s.fields(), &s.Approved, &s.Appeal.State, &s.Appeal.Reason)
}

type settlementRow struct {
	result id.Result
	Settlement
}

func (s *settlementRow) fields() []any {
	return []any{&s.result, &s.Revision, &s.Settled.At, db.Null(&s.Settled.By.Player), &s.Settled.By.Through, db.JSON(&s.Breakdown)}
}

func (s *settlementRow) fieldsAndReversal() []any {
	return append(s.fields(), &s.Reversed.At, db.Null(&s.Reversed.By.Player), db.Null(&s.Reversed.By.Through))
}

// insert stores new results, and gives them their ids.
func insert(tx *db.Tx, results ...*Result) error {
	ids, err := db.StableIDs[id.Result](tx, "results", len(results))
	if err != nil {
		return err
	}
	var seats []seatRow
	var tags []tag.Attachment
	for i, r := range results {
		r.ID = ids[i]
		seats, tags = append(seats, r.seatRows()...), append(tags, r.attachments()...)
	}
	fields := func(r **Result) []any { return (*r).fieldsAndID() }
	if err := db.Insert(tx, `results (`+resultColumns+`, id)`, results, fields, ""); err != nil {
		return err
	}
	if err := tag.Attach(tx, tags); err != nil {
		return err
	}
	return insertSeats(tx, seats)
}

func insertSeats(tx *db.Tx, rows []seatRow) error {
	return db.Insert(tx, `seats (`+seatColumns+`)`, rows, (*seatRow).fields, "")
}

const intoSettlements = `settlements (` + settlementColumns + `)`

// save stores everything but the seats.
func (r *Result) save(tx *db.Tx) error {
	return tx.Exec(`UPDATE results SET (`+resultColumns+`) = (`+resultValues+`) WHERE id = $20`, r.fieldsAndID()...)
}

func (r *Result) saveSeats(tx *db.Tx) error {
	if err := tx.Exec(`DELETE FROM seats WHERE result_id = $1`, r.ID); err != nil {
		return err
	}
	return insertSeats(tx, r.seatRows())
}

// resultsPerRead is how many results a walk through many loads at a time.
const resultsPerRead = 1024

// loadSettled reads results in the order asked, with players by id alone.
func loadSettled(tx *db.Tx, ids []id.Result) ([]*Result, error) {
	byID := make(map[id.Result]*Result, len(ids))
	list := db.List(ids)
	err := db.Each(tx, (*Result).fieldsAndID, func(r Result) { byID[r.ID] = &r },
		`SELECT `+resultColumns+`, id FROM results WHERE id = ANY($1)`, list)
	if err != nil {
		return nil, err
	}
	results := make([]*Result, len(ids))
	for i, result := range ids {
		if results[i] = byID[result]; results[i] == nil {
			return nil, errUnknown(result)
		}
	}
	if err := db.Each(tx, (*seatRow).fieldsAndAnswers, func(s seatRow) {
		byID[s.result].Seats = append(byID[s.result].Seats, s.Seat)
	}, `
			SELECT `+seatColumns+`, approved, appeal, appeal_reason FROM seats
			WHERE result_id = ANY($1) ORDER BY result_id, seat`, list); err != nil {
		return results, err
	}
	if err := loadTags(tx, ids, byID); err != nil {
		return results, err
	}
	return results, db.Each(tx, (*settlementRow).fieldsAndReversal, func(s settlementRow) {
		byID[s.result].Settlements = append(byID[s.result].Settlements, s.Settlement)
	}, `
			SELECT result_id, revision, s.at, s.actor_id, s.actor_name, s.arithmetic, r.at, r.actor_id, r.actor_name
			FROM settlements s LEFT JOIN reversals r USING (result_id, revision)
			WHERE result_id = ANY($1) ORDER BY result_id, revision`, list)
}

// load is loadSettled with the XP and the currency.
func load(tx *db.Tx, ids []id.Result) ([]*Result, error) {
	results, err := loadSettled(tx, ids)
	if err != nil {
		return nil, err
	}
	byID := make(map[id.Result]*Result, len(ids))
	for _, r := range results {
		byID[r.ID] = r
	}
	if err := xp.EachAward(tx, ids, func(a xp.Award) { byID[a.Result].Awards = append(byID[a.Result].Awards, a) }); err != nil {
		return results, err
	}
	return results, currency.EachPayout(tx, ids, func(p currency.Payout) {
		byID[p.Result].Payouts = append(byID[p.Result].Payouts, p)
	})
}
