package referral_test

import (
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
)

func TestAnInviterIsToldWhenTheirRewardIsTakenBack(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ref := s.Board("club/chess", standing.Elo, board.Settings{})
		s.SignUp("Ana", "")
		s.SignUp("Bia", "Ana")
		s.Member("club", "Bia", community.Ordinary)
		Must(s.Results.Cancel(t.Context(), s.Operator, result.Decision{Result: s.Record(ref, "Bia > Caio").ID}))(t)
		s.RequireTold("Ana", "The 200 XP of an invite were taken back")
	})
}
