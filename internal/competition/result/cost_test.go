package result_test

import (
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

// rowsRead asks PostgreSQL how many rows the statements of a settlement went through,
// whether or not they returned them. Index entries are not counted: those of old
// versions linger for as long as any other test has a transaction open.
func rowsRead(t *testing.T, s *Site, ref board.Ref) int {
	t.Helper()
	const counter = `SELECT CAST(SUM(pg_stat_get_xact_tuples_fetched(oid) +
		CASE relkind WHEN 'r' THEN pg_stat_get_xact_tuples_returned(oid) ELSE 0 END) AS BIGINT) FROM pg_class
		WHERE relnamespace = CAST(current_schema() AS regnamespace)`
	return Must(db.Write(db.DryRun(t.Context()), s.DB, func(tx *db.Tx) (int, error) {
		var before, after int
		Check(t, tx.Exec(`SET LOCAL enable_seqscan = off`)) // which it prefers only while a table is small
		Check(t, tx.Row(counter).Scan(&before))
		Must(s.Results.ReportInTx(tx, s.Operator, ref, Game("Ana > Bia"), nil))(t)
		Check(t, tx.Row(counter).Scan(&after))
		return after - before, nil
	}))(t)
}

func TestASettlementReadsNoMoreRowsAfterALongHistory(t *testing.T) {
	s := Open(t, dbtest.Postgres(t), dbtest.NewClock())
	ref := s.Board("club/ladder", standing.Elo, board.Settings{})
	s.Launch("club", nil)
	s.SignUp("Bia", "")
	s.SignUp("Ana", "Bia")
	s.Member("club", "Ana", community.Ordinary)
	s.Member("club", "Bia", community.Ordinary)
	for range 600 {
		s.Clock.Advance(2 * time.Hour)
		s.Record(ref, "Ana > Bia")
	}
	s.Tamper(`ANALYZE results, seats, settlements, history, xp_awards, payouts, transfers, meetings, log, notices`)
	rows := rowsRead(t, s, ref)
	if rows == 0 || rows > 200 {
		t.Errorf("a settlement after 600 others went through %d rows", rows)
	}
}
