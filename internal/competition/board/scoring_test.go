package board_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/period"
	"github.com/placar/placar/internal/rules/score"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
)

func recordAll(s *Site, ref board.Ref, games ...string) {
	for _, game := range games {
		s.Record(ref, game)
	}
}

func TestPlacesEarnPointsOfWhichTheBestCount(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		kart := s.Board("club/kart", standing.Race, board.Settings{Places: standing.PlacePoints{15000, 12000, 10000}})
		recordAll(s, kart, "Ana > Bia = Caio > Dora", "Bia = Dora > Ana = Caio", "Dora 9, Ana 5")
		Equal(t, s.Table(kart), "1 Ana 32, 2 Dora 28.5, 3 Bia 24.5, 4 Caio 16")
		Must(s.Boards.Update(t.Context(), s.Operator, kart, func(d *board.Details) { d.Settings.BestResults = 2 }))(t)
		Equal(t, s.Table(kart), "1 Dora 28.5, 2 Ana 27, 3 Bia 24.5, 4 Caio 16")

		behindOthers := Game("Edu > Fabi")
		behindOthers.Seats[0].Place, behindOthers.Seats[1].Place = 3, 7
		Equal(t, Must(s.Results.Report(t.Context(), s.Operator, kart, behindOthers))(t).Settlement().Seats[0].After, 10.0)
		rated := derive(s, t, "rated", standing.Elo, board.Derivation{Boards: []string{"kart"}})
		Equal(t, Must(s.Boards.Career(t.Context(), s.Operator, rated, community.Who{Name: "Edu"}, 0))(t).Standings[0].Won, 1)
	})
}

func TestTheLowestWinsInTotalsAndTables(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		hearts := s.Board("club/hearts", standing.Classic, board.Settings{Best: board.Lowest})
		golf := s.Board("club/golf", standing.League, board.Settings{Best: board.Lowest})
		recordAll(s, hearts, "Ana 26, Bia 3", "Ana 0, Bia 13")
		recordAll(s, golf, "Ana 70, Bia 72", "Caio 68, Dora 75")
		Equal(t, s.Table(hearts), "1 Bia 16, 2 Ana 26")
		Equal(t, s.Table(golf), "1 Caio 3, 2 Ana 3, 3 Bia 0, 4 Dora 0")
	})
}

func TestHeadToHeadIsAppliedAgainToThoseStillLevel(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		league := s.Board("club/league", standing.League, board.Settings{})
		order := func(tieBreaks ...standing.TieBreak) string {
			Must(s.Boards.Update(t.Context(), s.Operator, league, func(d *board.Details) { d.Settings.TieBreaks = tieBreaks }))(t)
			return s.Table(league)
		}
		// Among themselves all three have 3 points and no difference. Ana and Caio scored 3 and Bia 1, and Caio beat Ana.
		recordAll(s, league, "Ana 1, Bia 0", "Bia 1, Caio 0", "Caio 3, Ana 2", "Ana 5, Zed 0", "Bia 9, Zed 0", "Caio 1, Zed 0")
		Equal(t, order(), "1 Bia 6, 2 Ana 6, 3 Caio 6, 4 Zed 0")
		Equal(t, order(standing.ByMoreWins), "1 Ana 6, 1 Bia 6, 1 Caio 6, 4 Zed 0")
		Equal(t, order(standing.ByHeadToHead, standing.ByDifference), "1 Caio 6, 2 Ana 6, 3 Bia 6, 4 Zed 0")
		s.Record(league, "Ana 0, Zed 0") // which leaves two level, of whom Bia won
		Equal(t, s.Table(league), "1 Ana 7, 2 Bia 6, 3 Caio 6, 4 Zed 1")

		twice := func(d *board.Details) {
			d.Settings.TieBreaks = []standing.TieBreak{standing.ByScored, standing.ByScored}
		}
		Refused(t, Err(s.Boards.Update(t.Context(), s.Operator, league, twice)), "tie_break_twice")
	})
}

func TestADeductionIsAnEntryOfHistory(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, league := t.Context(), s.Board("club/league", standing.League, board.Settings{})
		recordAll(s, league, "Ana 2, Bia 0", "Ana 1, Bia 1")
		deduct := func(points score.Score, reason string) (board.Deduction, error) {
			return s.Boards.Deduct(ctx, s.Operator, league, community.Who{Name: "Ana"}, points*score.One, reason, time.Time{})
		}
		Refused(t, Err(deduct(0, "Nothing")), "deduction_out_of_range")
		Refused(t, Err(deduct(3, "")), "text_missing")
		d := Must(deduct(-4, "Fielded a ringer"))(t)
		Equal(t, s.Table(league), "1 Bia 1, 2 Ana 0")
		today := Must(s.Boards.WholeRanking(ctx, s.Operator, league, board.Ranking{Period: period.Request{Period: period.Day}}))(t)
		for _, ana := range []board.Standing{s.Standings(league)[1], today.Rows[1]} {
			Equal(t, fmt.Sprint(ana.Played, " ", ana.Deducted(), " ", ana.Deductions[0].Reason), "2 4 Fielded a ringer")
		}
		s.RequireSound()
		Check(t, s.Boards.RemoveDeduction(ctx, s.Operator, league, d.Arrival))
		Equal(t, s.Table(league), "1 Ana 4, 2 Bia 1")
	})
}

func TestACooperativeGameIsWonOrLostTogether(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, pandemic := t.Context(), s.Board("club/pandemic", standing.Coop, board.Settings{})
		s.Member("club", "Ana", community.Ordinary)
		s.Launch("club", nil)
		first := s.Record(pandemic, "Ana = Bia = Caio")
		s.Record(pandemic, "Ana")
		lost := Game("Bia")
		lost.TeamWon = new(false)
		Must(s.Results.Report(ctx, s.Operator, pandemic, lost))(t)
		Equal(t, s.Table(pandemic), "1 Ana 2, 2 Bia 1, 2 Caio 1")
		Must(s.Results.Cancel(ctx, s.Operator, result.Decision{Result: first.ID}))(t)
		Equal(t, s.Table(pandemic), "1 Ana 1, 2 Bia 0")
		Equal(t, s.Standings(pandemic)[1].Lost, 1)
		Refused(t, Err(s.Results.Report(ctx, s.Operator, pandemic, Game("Ana > Bia"))), "team_outcome_missing")
	})
}

func TestEveryPresetMakesABoardInEveryLanguage(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		for n, l := range i18n.Languages() {
			for _, p := range board.Presets() {
				details, ref := board.Details{Name: l.Say(p.Name())}, board.Ref{Community: s.Community("club"), Board: text.Slug(fmt.Sprint(p, n))}
				kind := Must(p.Apply(&details, l))(t)
				made := Must(s.Boards.Create(t.Context(), s.Operator, ref, kind, details))(t)
				Equal(t, made.SplitBy != "", p == board.BoardGames)
			}
		}
	})
}
