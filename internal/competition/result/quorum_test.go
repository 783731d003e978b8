package result_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/rules/score"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
)

// crowd makes the members Pl0, Pl1 and so on, and a game that they finish in that order.
func crowd(s *Site, size int) (players []actor.Actor, game result.Draft) {
	var names []string
	for i := range size {
		names = append(names, fmt.Sprint("Pl", i))
		players = append(players, s.Member("club", names[i], community.Ordinary))
	}
	return players, Game(strings.Join(names, " > "))
}

func TestAResultOfManySidesWaitsForAMajority(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, ref := t.Context(), s.Board("club/table", standing.Elo, board.Settings{})
		players, game := crowd(s, 12)
		d := result.Decision{Result: Must(s.Results.Report(ctx, players[0], ref, game))(t).ID}
		for range 2 {
			r := Must(s.Results.Approve(ctx, players[1], d))(t)
			Equal(t, r.Agreement(r.Board.Board), result.Agreement{Agreed: 2, Needed: 7, Sides: 12})
			Refused(t, r.Allow(result.Approve), "side_approved")
		}
		Equal(t, []int{s.Told("Pl1", "needs your answer"), s.Told("Pl2", "needs your answer")}, []int{0, 1})

		Must(s.Results.Edit(ctx, players[0], d, game))(t) // which nobody has approved yet
		for _, opponent := range players[2:7] {
			Equal(t, Must(s.Results.Approve(ctx, opponent, d))(t).Status, result.Pending)
		}
		Equal(t, s.Table(ref), "")
		Equal(t, Must(s.Results.Approve(ctx, players[7], d))(t).Status, result.Approved)
	})
}

func TestPuttingOpponentsIntoOneTeamDoesNotLowerTheMajority(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, ref := t.Context(), s.Board("club/table", standing.Elo, board.Settings{})
		players, game := crowd(s, 12)
		for i := 2; i < len(game.Seats); i++ {
			game.Seats[i].Team, game.Seats[i].Place = "The rest", 3
		}
		d := result.Decision{Result: Must(s.Results.Report(ctx, players[0], ref, game))(t).ID}
		r := Must(s.Results.Approve(ctx, players[1], d))(t)
		Equal(t, r.Agreement(r.Board.Board), result.Agreement{Agreed: 2, Needed: 3, Sides: 3})
		Equal(t, Must(s.Results.Approve(ctx, players[2], d))(t).Status, result.Approved)
	})
}

func TestAReportShortOfItsMajority(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, ref := t.Context(), s.Board("club/table", standing.Elo, board.Settings{})
		players, game := crowd(s, 6)
		report := func() result.Decision {
			d := result.Decision{Result: Must(s.Results.Report(ctx, players[0], ref, game))(t).ID}
			Equal(t, Must(s.Results.Approve(ctx, players[1], d))(t).Status, result.Pending)
			return d
		}
		status := func(d result.Decision) result.Status {
			return Must(s.Results.Get(ctx, s.Operator, d.Result))(t).Status
		}
		unanswered, disputed, moderated := report(), report(), report()
		Must(s.Results.Dispute(ctx, players[5], disputed))(t)
		Equal(t, Must(s.Results.Approve(ctx, s.Operator, moderated))(t).Status, result.Approved)
		s.Wait(result.Expiry - time.Hour)
		Equal(t, status(unanswered), result.Pending)
		s.Wait(time.Hour)
		Equal(t, []result.Status{status(unanswered), status(disputed)}, []result.Status{result.Approved, result.Pending})

		waiting := report()
		Must(s.Boards.Update(ctx, s.Operator, ref, func(d *board.Details) { d.Settings.Quorum = board.OneOpponent }))(t)
		s.Wait(time.Hour)
		Equal(t, status(waiting), result.Approved)
	})
}

func TestAnyoneSeatedCanAppeal(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, ref := t.Context(), s.Board("club/table", standing.Elo, board.Settings{})
		players, _ := crowd(s, 4)
		moderator := s.Member("club", "Mod", community.Moderator)
		d := result.Decision{Result: s.Record(ref, "Pl0 > Pl1 > Pl2").ID, Reason: "I was not there"}
		waiting := func() int {
			return len(Must(s.Results.List(ctx, moderator, "club", result.Filter{Appealed: true}))(t).Items)
		}
		Refused(t, Err(s.Results.Appeal(ctx, players[3], d)), "seated_only")
		for _, appellant := range []int{2, 2, 1} {
			Equal(t, Must(s.Results.Appeal(ctx, players[appellant], d))(t).Status, result.Approved)
		}
		s.RequireTold("Mod", "Pl2 appealed")
		Equal(t, waiting(), 1)
		Equal(t, len(Must(s.Results.Get(ctx, players[3], d.Result))(t).Appellants()), 2)
		Equal(t, len(Must(s.Results.Get(ctx, actor.Actor{}, d.Result))(t).Appellants()), 0)

		if _, err := s.Results.Dismiss(ctx, players[0], d); err == nil {
			t.Error("a member dismissed an appeal")
		}
		Must(s.Results.Dismiss(ctx, moderator, result.Decision{Result: d.Result, Reason: "I saw you."}))(t)
		s.RequireTold("Pl2", "the result stands. I saw you.")
		Equal(t, waiting()+s.Told("Mod", "appealed"), 0)
		Refused(t, Err(s.Results.Appeal(ctx, players[2], d)), "appealed_already")

		Must(s.Results.Appeal(ctx, players[0], d))(t)
		Must(s.Results.Edit(ctx, moderator, d, Game("Pl0 > Pl1")))(t)
		s.RequireTold("Pl2", "took you out of result")
		Equal(t, waiting(), 0)
		s.Wait(result.AppealDays*24*time.Hour + time.Minute)
		Refused(t, Err(s.Results.Appeal(ctx, players[1], d)), "appeal_too_late")
	})
}

func TestAnOutcomeMustAgreeWithItsScores(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, highest := t.Context(), s.Board("club/football", standing.Elo, board.Settings{})
		lowest := s.Board("club/golf", standing.Elo, board.Settings{Best: board.Lowest, Tiers: []board.Tier{
			{Label: "Gold", Value: new(1510.0)},
		}})
		players, _ := crowd(s, 2)
		scored := func(game string, own, other score.Score) result.Draft {
			draft := Game(game)
			draft.Seats[0].Score, draft.Seats[1].Score = &own, &other
			return draft
		}
		for ref, drafts := range map[board.Ref][]result.Draft{
			highest: {scored("Pl0 > Pl1", 1, 3), scored("Pl0 = Pl1", 1, 3)},
			lowest:  {scored("Pl0 > Pl1", 3, 1)},
		} {
			for _, draft := range drafts {
				Refused(t, Err(s.Results.Report(ctx, players[0], ref, draft)), "outcome_contradicts_score")
			}
		}
		Must(s.Results.Report(ctx, players[0], highest, scored("Pl0 > Pl1", 2, 2)))(t)
		Must(s.Results.Report(ctx, players[0], lowest, scored("Pl0 > Pl1", 1, 3)))(t)
		s.Record(lowest, "Pl0 80, Pl1 72")
		Equal(t, s.Table(lowest), "1 Pl1 1516, 2 Pl0 1484")
		Equal(t, s.Standings(lowest)[0].Tier, "Gold")
	})
}
