package board_test

import (
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/rules/rating"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
)

func TestAProvisionalRatingDoesNotOutrankSettledOnes(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		for _, system := range []rating.System{rating.Glicko2, rating.OpenSkill} {
			ref := s.Board("club/"+string(system), standing.Elo, board.Settings{Rating: rating.Settings{System: system}})
			for range standing.SettledAfter {
				s.Record(ref, "Ana > Bia")
				s.Record(ref, "Bia > Ana")
			}
			s.Record(ref, "Lucky > Bia")
			rows := s.Standings(ref)
			if last := rows[2]; last.Player.Name != "Lucky" || !last.Provisional || last.Value <= rows[0].Value {
				t.Errorf("%s: %s", system, s.Table(ref))
			}
			for range standing.SettledAfter - 1 {
				s.Record(ref, "Lucky > Bia")
			}
			Equal(t, s.Standings(ref)[0].Player.Name, "Lucky")
		}
	})
}

func TestWhateverMovesARatingSaysWhy(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, ref := t.Context(), s.Board("club/chess", standing.Elo, board.Settings{Rating: rating.Settings{K: 200}})
		for _, name := range []string{"Ana", "Bia", "Caio"} {
			s.Member("club", name, community.Ordinary)
		}
		first := result.Decision{Result: s.Record(ref, "Ana > Bia").ID}
		s.Record(ref, "Caio > Bia")
		s.RequireTold("Caio", "was recorded with you in it")

		Must(s.Results.Edit(ctx, s.Operator, first, Game("Ana > Bia")))(t)
		Equal(t, s.Told("Caio", "recalculated"), 0)
		Must(s.Results.Cancel(ctx, s.Operator, first))(t)
		s.RequireTold("Caio", "because an earlier result was added, edited or cancelled")
		Equal(t, s.Told("Bia", "recalculated"), 0)

		Must(s.Boards.Update(ctx, s.Operator, ref, func(d *board.Details) { d.Settings.Rating.K = 100 }))(t)
		s.RequireTold("Bia", "because an admin changed the board's rating settings")
		Must(s.Boards.SetRating(ctx, s.Operator, ref, community.Who{Name: "Bia"}, 1900, board.StartingRatingDate()))(t)
		s.RequireTold("Bia", "set your rating on chess to 1900")
		s.RequireTold("Caio", "because a moderator set another player's earlier rating")

		s.Wait(time.Minute)
		Must(s.Boards.EndSeason(ctx, s.Operator, ref, time.Time{}))(t)
		s.RequireTold("Caio", "Season 1 of chess in club has ended")
	})
}

func TestOpenSkillPutsTiedWinnersFirst(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ref := s.Board("club/table", standing.Elo, board.Settings{Rating: rating.Settings{System: rating.OpenSkill}})
		s.Record(ref, "A = B = C > D > E > F")
		Equal(t, s.Table(ref), "1 A 26.88, 1 B 26.88, 1 C 26.88, 4 D 25.15, 5 E 23.63, 6 F 20.59")
	})
}
