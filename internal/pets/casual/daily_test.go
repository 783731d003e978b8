package casual_test

import (
	"slices"
	"testing"
	"time"

	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/pets/casual"
	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/rules/casualgame"
	"github.com/placar/placar/internal/rules/period"
	. "github.com/placar/placar/test/apptest"
)

var daily = casual.Options{Mode: casualgame.Daily}

func TestEveryoneGetsTheSameRunOnceADay(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, ana, bia := t.Context(), s.Player("Ana"), s.Player("Bia")
		day := period.UTCDayOf(s.Clock.Now())
		first, second := Must(s.Tables.Play(ctx, ana, daily))(t), Must(s.Tables.Play(ctx, bia, daily))(t)
		Equal(t, first.Hand.Shop, second.Hand.Shop)
		Refused(t, Err(s.Tables.Get(ctx, bia, first.Code)), "daily_run_private")
		over := s.PlayOut(first.Code, ana)
		s.PlayOut(second.Code, bia)
		hers, theirs := Must(s.Tables.Run(ctx, day, "Ana"))(t), Must(s.Tables.Run(ctx, day, "Bia"))(t)
		Equal(t, []any{hers.Points, hers.Record}, []any{theirs.Points, theirs.Record})

		xp := s.XP("Ana")
		again := Must(s.Tables.Play(ctx, ana, daily))(t)
		Equal(t, []any{again.Code, again.Phase, s.XP("Ana")}, []any{first.Code, casual.Over, xp})
		Refused(t, Err(s.Tables.BestRun(ctx, day)), "daily_run_secret")

		s.Wait(24 * time.Hour)
		best := Must(s.Tables.BestRun(ctx, day))(t)
		Equal(t, []any{best.Nickname, len(best.Battles)}, []any{"Ana", len(hers.Record)})
		s.PlayOut(Must(s.Tables.Play(ctx, ana, daily))(t).Code, ana)
		Equal(t, Must(s.Tables.Today(ctx, ana))(t).Streak, 2)
		Equal(t, Must(s.Tables.DailyBoard(ctx, ana, casual.DailyQuery{Week: true}))(t).Own.Runs, 2)

		Must(s.Results.Cancel(ctx, s.Operator, result.Decision{Result: over.Result}))(t)
		Equal(t, Must(s.Tables.Today(ctx, ana))(t).Streak, 1)
		Equal(t, Must(s.Tables.BestRun(ctx, day))(t).Nickname, "Bia")
	})
}

func TestASeventhRunInARowIsMarkedAndALapsedStreakIsRemembered(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, ana := t.Context(), s.Player("Ana")
		own := s.Summon(ana)
		for day := 1; day <= 7; day++ {
			s.PlayOut(Must(s.Tables.Play(ctx, ana, daily))(t).Code, ana)
			run := Must(s.Tables.Today(ctx, ana))(t).Run
			Equal(t, []any{run.Bew, run.Encouragement().ID == "daily.whole_weeks"}, []any{own, day == 7})
			s.Wait(24 * time.Hour)
		}
		Equal(t, s.Told("Ana", "was recorded"), 0) // she saw each run end
		for _, want := range [][]int{{7, 0}, {0, 7}} {
			today := Must(s.Tables.Today(ctx, ana))(t)
			Equal(t, []int{today.Streak, today.Lapsed}, want)
			s.Wait(24 * time.Hour)
		}
	})
}

func TestARunCannotBeFinishedOnceItsDayHasClosed(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ana := s.Player("Ana")
		v := Must(s.Tables.Play(t.Context(), ana, daily))(t)
		s.Wait(25 * time.Hour)
		Refused(t, Err(s.Tables.Move(t.Context(), ana, v.Code, v.Hand.Seat, v.Hand.Advice())), "daily_run_expired")
		Equal(t, Must(s.Tables.Play(t.Context(), ana, daily))(t).Code == v.Code, false)
	})
}

func TestARegularFieldsAPlayersTeamUnlessTheyHaveOptedOut(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, ana := t.Context(), s.Player("Ana")
		meetsAna := func(who actor.Actor) bool {
			v := Must(s.Tables.Play(ctx, who, short))(t)
			return slices.ContainsFunc(v.Seats, func(c casual.Seat) bool { return c.Lender.Nickname == "Ana" })
		}
		s.Turn(ana, Must(s.Tables.Play(ctx, ana, short))(t).Code)
		Equal(t, meetsAna(s.Player("Bia")), true)
		Must(s.Collections.ChangePreferences(ctx, ana, func(p *collection.Preferences) { p.KeepsTeams = true }))(t)
		Equal(t, meetsAna(s.Player("Caio")), false)
	})
}
