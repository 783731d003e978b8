package xp_test

import (
	"fmt"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/data/importer"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/progression/xp"
	"github.com/placar/placar/internal/rules/leveling"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/site/settings"
	. "github.com/placar/placar/test/apptest"
)

func eachBoard(t *testing.T, test func(*testing.T, *Site, board.Ref)) {
	t.Helper()
	Each(t, func(t *testing.T, s *Site) {
		for _, name := range []string{"Ana", "Bia", "Caio", "Dora"} {
			s.Member("club", name, community.Ordinary)
		}
		test(t, s, s.Board("club/ladder", standing.Elo, board.Settings{}))
	})
}

// earned is what each seat got for the result itself.
func earned(r result.Receipt) (amounts []leveling.XP) {
	for _, seat := range r.Seats {
		var amount leveling.XP
		if award := r.Award(seat.Player.ID); award != nil {
			amount = award.Sum(xp.Line.ForResult)
		}
		amounts = append(amounts, amount)
	}
	return amounts
}

func missions(t *testing.T, s *Site, name string) []xp.Mission {
	t.Helper()
	return Must(s.Progress.Today(t.Context(), s.Player(name)))(t).Missions
}

func TestSQLAndGoAgreeOnTheLevel(t *testing.T) {
	type row struct {
		total leveling.XP
		level int
	}
	totals := []leveling.XP{-1, -100_000}
	for total := range leveling.XP(200_001) {
		totals = append(totals, total)
	}
	for _, level := range []int{1000, 1_000_000, 2_000_000, 3_000_000_000_000} {
		totals = append(totals, leveling.Floor(level)-1, leveling.Floor(level), leveling.Floor(level)+1)
	}
	Each(t, func(t *testing.T, s *Site) {
		rows := Must(db.Write(db.DryRun(t.Context()), s.DB, func(tx *db.Tx) ([]row, error) {
			Check(t, db.Insert(tx, `xp_totals (player_id, xp, peak_level, real_matches, ranked)`, totals,
				func(total *leveling.XP) []any { return []any{total, total, 1, 0, false} }, ""))
			return db.All(tx, func(r *row) []any { return []any{&r.total, &r.level} }, `SELECT xp, level FROM xp_totals`)
		}))(t)
		Equal(t, len(rows), len(totals))
		for _, r := range rows {
			if r.level != leveling.Level(r.total) {
				t.Fatalf("at %d XP, SQL says level %d and Go %d", r.total, r.level, leveling.Level(r.total))
			}
		}
	})
}

func TestEverySeatEarnsByTheTable(t *testing.T) {
	eachBoard(t, func(t *testing.T, s *Site, ref board.Ref) {
		table := Game("Ana > Bia > Caio > Dora > Guest")
		table.Seats[0].Monopolies, table.Seats[1].Monopolies, table.Seats[3].Eliminated = 4, 2, true
		Equal(t, earned(Must(s.Results.Report(t.Context(), s.Operator, ref, table))(t)), []leveling.XP{250, 90, 50, 15, 35})
		Equal(t, earned(s.Record(ref, "Ana = Bia")), []leveling.XP{70, 70})
	})
}

func TestAWinInAShortMatchIsAWinAndAdvancesTheWinMission(t *testing.T) {
	eachBoard(t, func(t *testing.T, s *Site, ref board.Ref) {
		short := Game("Ana > Bia")
		short.Mode = result.Short
		Equal(t, earned(Must(s.Results.Report(t.Context(), s.Operator, ref, short))(t)), []leveling.XP{220, 70})
		Equal(t, s.Standings(ref)[0].Won, 1)
		Equal(t, []int{missions(t, s, "Ana")[1].Count, missions(t, s, "Bia")[1].Count}, []int{1, 0})
	})
}

func TestBothPlayersOfAWinningTeamArePaidAndStoredAsWinners(t *testing.T) {
	eachBoard(t, func(t *testing.T, s *Site, ref board.Ref) {
		teams := Game("Ana+Bia > Caio+Dora")
		teams.Mode = result.Teams
		teams.Seats[1], teams.Seats[2] = teams.Seats[2], teams.Seats[1]
		Equal(t, earned(Must(s.Results.Report(t.Context(), s.Operator, ref, teams))(t)), []leveling.XP{220, 70, 220, 70})
		rows := s.Standings(ref)
		Equal(t, []int{rows[0].Won, rows[1].Won, rows[1].Lost, missions(t, s, "Bia")[1].Count}, []int{1, 1, 0, 1})
	})
}

func TestAnAwardRunsFromThePlayersOwnTotal(t *testing.T) {
	eachBoard(t, func(t *testing.T, s *Site, ref board.Ref) {
		s.Record(ref, "Ana > Caio")
		before := s.XP("Ana")
		r := s.Record(ref, "Ana+Bia > Caio")
		ana, bia := r.Award(s.Player("Ana").Player), r.Award(s.Player("Bia").Player)
		Equal(t, []leveling.XP{ana.Before, ana.After(), bia.Before, bia.After()},
			[]leveling.XP{before, s.XP("Ana"), 0, s.XP("Bia")})
	})
}

func TestLimitsGoByTheDayOfFirstApproval(t *testing.T) {
	eachBoard(t, func(t *testing.T, s *Site, ref board.Ref) {
		Must(s.Site.Update(t.Context(), s.Operator, func(settings *settings.Settings) { settings.MatchesPerDay = 2 }))(t)
		first := s.Record(ref, "Ana > Bia")
		s.Record(ref, "Ana > Caio")
		backDated := Game("Ana > Dora")
		backDated.PlayedAt = s.Clock.Now().AddDate(0, 0, -3)
		third := Must(s.Results.Report(t.Context(), s.Operator, ref, backDated))(t)
		Equal(t, earned(third), []leveling.XP{0, 70})
		Equal(t, third.Award(third.Seats[0].Player.ID).Limit, 2)

		s.Wait(24 * time.Hour)
		Equal(t, earned(Must(s.Results.Edit(t.Context(), s.Operator, result.Decision{Result: third.ID}, Game("Dora > Ana")))(t)),
			[]leveling.XP{220, 0})
		Equal(t, earned(Must(s.Results.Edit(t.Context(), s.Operator, result.Decision{Result: first.ID}, Game("Bia > Ana")))(t)),
			[]leveling.XP{220, 70})
		Equal(t, missions(t, s, "Ana")[0].Count, 0)
		Equal(t, earned(s.Record(ref, "Ana > Bia")), []leveling.XP{220, 70})

		arcade := s.Board("club/arcade", standing.Highscore, board.Settings{})
		var entries []leveling.XP
		for range 6 {
			entries = append(entries, earned(s.Record(arcade, "Caio 5"))...)
		}
		Equal(t, entries, []leveling.XP{15, 15, 15, 15, 15, 0})
	})
}

func TestAnEditThatChangesNoSeatMovesNoXP(t *testing.T) {
	eachBoard(t, func(t *testing.T, s *Site, ref board.Ref) {
		d := result.Decision{Result: s.Record(ref, "Ana 3, Bia 1").ID}
		reordered := Game("Bia 1, Ana 3")
		reordered.Note = "A typo"
		r := Must(s.Results.Edit(t.Context(), s.Operator, d, reordered))(t)
		Equal(t, []int{len(r.Settlements), len(r.Awards)}, []int{2, 2})
		Equal(t, earned(r), []leveling.XP{70, 220})
		Must(s.Results.Cancel(t.Context(), s.Operator, d))(t)
		Equal(t, s.XP("Ana"), 0)
	})
}

func TestAMissionStaysPaidWhileOtherResultsUpholdIt(t *testing.T) {
	eachBoard(t, func(t *testing.T, s *Site, ref board.Ref) {
		var played []result.Decision
		for range 8 {
			played = append(played, result.Decision{Result: s.Record(ref, "Ana > Bia").ID})
		}
		for n, d := range played {
			want := leveling.XP(220 * (len(played) - n))
			for _, mission := range missions(t, s, "Ana") {
				if mission.Count == mission.Goal {
					want += mission.Reward
				}
			}
			Equal(t, s.XP("Ana"), want)
			Must(s.Results.Cancel(t.Context(), s.Operator, d))(t)
		}
		Equal(t, []leveling.XP{s.XP("Ana"), s.XP("Bia")}, []leveling.XP{0, 0})
	})
}

func TestEachMilestoneDropsOneCardEver(t *testing.T) {
	milestones := func(t *testing.T, s *Site, name string) (levels []int) {
		t.Helper()
		for _, card := range Must(s.Profiles.Get(t.Context(), s.Operator, name))(t).Cards {
			levels = append(levels, card.Milestone)
		}
		return levels
	}
	eachBoard(t, func(t *testing.T, s *Site, ref board.Ref) {
		Must(s.Results.Cancel(t.Context(), s.Operator, result.Decision{Result: s.Record(ref, "Ana > Bia").ID}))(t)
		s.Record(ref, "Ana > Bia")
		Equal(t, milestones(t, s, "Ana"), []int{3})

		// Four invites pay in the same gain as a win: from level 1 past both 3 and 5.
		for _, name := range []string{"new1", "new2", "new3", "new4"} {
			s.SignUp(name, "Dora")
			s.Member("club", name, community.Ordinary)
		}
		r := s.Record(ref, "Dora > new1 > new2 > new3 > new4")
		Equal(t, milestones(t, s, "Dora"), []int{3, 5})
		if cards := r.Award(s.Player("Dora").Player).Cards; len(cards) != 2 || cards[0] == cards[1] {
			t.Errorf("dropped %v", cards)
		}
	})
}

func TestHistoryAndCommunitiesWithoutXPPayNothing(t *testing.T) {
	eachBoard(t, func(t *testing.T, s *Site, ref board.Ref) {
		Must(s.Imports.Import(t.Context(), s.Operator,
			importer.Request{Board: ref, File: strings.NewReader("winner,loser\nAna,Bia\n")}))(t)
		edited := Must(s.Results.Edit(t.Context(), s.Operator, result.Decision{Result: 1}, Game("Ana > Caio")))(t)
		Must(s.Communities.SetOperatorSwitches(t.Context(), s.Operator, "club", nil, new(false)))(t)
		Equal(t, []result.Unpaid{edited.Settlement().Unpaid, s.Record(ref, "Ana > Bia").Settlement().Unpaid},
			[]result.Unpaid{result.Imported, result.XPIsOff})
		Equal(t, s.XP("Ana"), 0)
	})
}

func TestTheRankingSharesPositionsAcrossPagesAndHasNoGuests(t *testing.T) {
	eachBoard(t, func(t *testing.T, s *Site, ref board.Ref) {
		s.Record(ref, "Ana+Guest > Bia+Caio > Dora")
		var got []string
		for offset := 0; offset < 4; offset += 2 {
			for _, row := range Must(s.Progress.Ranking(t.Context(), pagination.Request{Limit: 2, Offset: offset}))(t).Items {
				got = append(got, fmt.Sprint(row.Position, row.Nickname))
				Equal(t, row.Level, leveling.Level(row.XP))
			}
		}
		Equal(t, got, []string{"1Ana", "2Bia", "2Caio", "4Dora"})
	})
}

func TestSettlementsThatRaceOnDifferentBoardsEachPayOnce(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		s.SignUp("Ana", "")
		s.SignUp("Bia", "Ana")
		var boards []board.Ref
		for n := range 4 {
			ref := s.Board(fmt.Sprintf("club%d/ladder", n), standing.Elo, board.Settings{})
			s.Member(ref.Community, "Ana", community.Ordinary)
			s.Member(ref.Community, "Bia", community.Ordinary)
			boards = append(boards, ref)
		}
		var racers sync.WaitGroup
		for n := range 24 {
			racers.Go(func() {
				// Each is sent twice, as a retry would be.
				ctx := db.Once(t.Context(), db.Request{Key: strconv.Itoa(n / 2), Input: []byte{0}})
				if _, err := s.Results.Report(ctx, s.Operator, boards[n/2%4], Game("Ana = Bia")); err != nil {
					t.Error(err)
				}
			})
		}
		racers.Wait()
		want := leveling.XP(12*70 + leveling.Invite)
		for _, mission := range missions(t, s, "Bia") {
			if mission.Count == mission.Goal {
				want += mission.Reward
			}
		}
		Equal(t, []leveling.XP{s.XP("Ana"), s.XP("Bia")}, []leveling.XP{want, want})
	})
}
