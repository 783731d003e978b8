package result_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

// A busySite has two communities with economies, whose four members include an invitee and her inviter.
// Their slugs put their reports into one queue of the batcher.
type busySite struct {
	*Site
	gate   *dbtest.Gate
	boards []board.Ref
	// locks counts the statements that lock a board for one operation alone.
	locks *atomic.Int32
}

var busyPlayers = []string{"Ana", "Bia", "Caio", "Duda"}

func openBusySite(t *testing.T, kind dbtest.Kind) busySite {
	t.Helper()
	s := busySite{gate: &dbtest.Gate{}, locks: &atomic.Int32{}}
	before := func(statement string) error {
		if strings.HasPrefix(statement, "UPDATE boards SET version = version + 1") {
			s.locks.Add(1)
		}
		return s.gate.Before(statement)
	}
	s.Site = OpenWith(t, db.Options{Location: kind(t), Before: before, Roll: func() uint64 { return 7 }}, dbtest.NewClock())
	s.SignUp("Bia", "")
	s.SignUp("Ana", "Bia")
	s.boards = []board.Ref{
		s.Board("club/chess", standing.Elo, board.Settings{}), s.Board("club/futsal", standing.League, board.Settings{}),
		s.Board("club/pinball", standing.Highscore, board.Settings{}), s.Board("college/chess", standing.Elo, board.Settings{}),
	}
	for _, slug := range []string{"club", "college"} {
		s.Launch(slug, nil)
		for _, name := range busyPlayers {
			s.Member(slug, name, community.Ordinary)
		}
	}
	s.locks.Store(0)
	return s
}

type sentReport struct {
	board   board.Ref
	draft   result.Draft
	receipt result.Receipt
	err     error
}

// reportTogether has reports wait at the same time.
func (s busySite) reportTogether(t *testing.T, reports []sentReport) {
	t.Helper()
	s.gate.Together(s.DB, len(reports), func(i int) {
		r := &reports[i]
		r.receipt, r.err = s.Results.Report(t.Context(), s.Operator, r.board, r.draft)
	})
}

func (s busySite) randomReport(dice *rand.Rand) sentReport {
	ref, order := s.boards[dice.IntN(len(s.boards))], dice.Perm(len(busyPlayers))
	game := fmt.Sprintf("%s %d", busyPlayers[order[0]], 1+dice.IntN(9))
	if ref.Board != "pinball" {
		game += fmt.Sprintf(", %s %d", busyPlayers[order[1]], dice.IntN(4))
	}
	return sentReport{board: ref, draft: Game(game)}
}

func effectsOf(t *testing.T, r result.Receipt) string {
	t.Helper()
	return string(Must(json.MarshalIndent([]any{r.ID, r.Arrival, r.Settlements, r.Awards, r.Payouts}, "", " "))(t))
}

func TestABatchSettlesAsItsReportsWouldOneByOne(t *testing.T) {
	dbtest.EachMigrated(t, func(t *testing.T, kind dbtest.Kind) {
		batched, single := openBusySite(t, kind), openBusySite(t, kind)
		dice := rand.New(rand.NewPCG(1, 2))
		for range 4 {
			reports := make([]sentReport, db.MaxBatch)
			for i := range reports {
				reports[i] = batched.randomReport(dice)
			}
			batched.reportTogether(t, reports)
			slices.SortFunc(reports, func(a, b sentReport) int { return cmp.Compare(a.receipt.ID, b.receipt.ID) })
			for _, r := range reports {
				Check(t, r.err)
				alone := Must(db.Write(t.Context(), single.DB, func(tx *db.Tx) (result.Receipt, error) {
					return single.Results.ReportInTx(tx, single.Operator, r.board, r.draft, nil)
				}))(t)
				Equal(t, effectsOf(t, r.receipt), effectsOf(t, alone))
			}
			batched.Clock.Advance(7 * time.Hour)
			single.Clock.Advance(7 * time.Hour)
		}
		Equal(t, batched.locks.Load(), 0)
		for _, ref := range batched.boards {
			Equal(t, batched.Table(ref), single.Table(ref))
			Equal(t, batched.Balances(ref.Community, busyPlayers...), single.Balances(ref.Community, busyPlayers...))
		}
		for _, name := range busyPlayers {
			Equal(t, batched.XP(name), single.XP(name))
			Equal(t, batched.Told(name, ""), single.Told(name, ""))
		}
		batched.RequireSound()
	})
}

func TestBatchesOfTwoQueuesThatShareTheirPlayersLoseNothing(t *testing.T) {
	dbtest.EachMigrated(t, func(t *testing.T, kind dbtest.Kind) {
		s := openBusySite(t, kind)
		s.boards = []board.Ref{s.boards[0], s.Board("school/chess", standing.Elo, board.Settings{})}
		for _, name := range busyPlayers {
			s.Member("school", name, community.Ordinary)
		}
		dice, reports := rand.New(rand.NewPCG(3, 4)), make([]sentReport, 3*db.MaxBatch)
		for i := range reports {
			reports[i] = s.randomReport(dice)
		}
		s.reportTogether(t, reports)
		for _, r := range reports {
			Check(t, r.err)
			Equal(t, len(r.receipt.Awards) >= len(r.receipt.Seats), true)
		}
		s.RequireSound()
	})
}

func TestAnUnusualReportRunsAloneAndHarmsNoOther(t *testing.T) {
	dbtest.EachMigrated(t, func(t *testing.T, kind dbtest.Kind) {
		s := openBusySite(t, kind)
		chess := s.boards[0]
		backDated := Game("Bia > Ana")
		backDated.PlayedAt = s.Record(chess, "Ana > Bia").At.Add(-time.Hour)
		reports := []sentReport{
			{board: chess, draft: Game("Caio > Duda")},
			{board: chess, draft: backDated},
			{board: chess, draft: Game("Caio > Newcomer")},
			{board: chess, draft: Game("Stranger > Ana > Ana")},
			{board: board.Ref{Community: "club", Board: "none"}, draft: Game("Ana > Bia")},
			{board: board.Ref{Community: "none", Board: "chess"}, draft: Game("Ana > Bia")},
		}
		s.reportTogether(t, reports)
		for _, r := range reports[:3] {
			Check(t, r.err)
		}
		Refused(t, reports[3].err, "player_twice")
		Refused(t, reports[4].err, "board_unknown")
		Refused(t, reports[5].err, "community_unknown")
		Equal(t, s.Table(chess), "1 Caio 1531, 2 Ana 1501, 3 Bia 1499, 4 Newcomer 1485, 5 Duda 1484")
		Refused(t, Err(s.Communities.Member(t.Context(), s.Operator, "club", community.Who{Name: "Stranger"})), "member_unknown")
		s.RequireSound()
	})
}

func TestABoardThatIsLockedForLongHoldsUpNoOtherBoardsReport(t *testing.T) {
	s := openBusySite(t, dbtest.Postgres)
	locked, release, ended := make(chan struct{}), make(chan struct{}), make(chan error, 2)
	go func() {
		ended <- db.Do(t.Context(), s.DB, func(tx *db.Tx) error {
			_, err := board.Lock(tx, s.Operator, s.boards[0], community.Play)
			close(locked)
			<-release
			return err
		})
	}()
	<-locked
	go func() { ended <- Err(s.Results.Report(t.Context(), s.Operator, s.boards[0], Game("Ana > Bia"))) }()
	dbtest.AwaitWrites(s.DB, 2)
	s.Record(s.boards[3], "Caio > Duda")
	close(release)
	Check(t, <-ended)
	Check(t, <-ended)
	s.RequireSound()
}
