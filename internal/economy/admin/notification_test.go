package admin_test

import (
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
)

func TestAHalvingAndALevelsPrizeAreTold(t *testing.T) {
	Each(t, func(_ *testing.T, s *Site) {
		ref := s.Board("club/chess", standing.Elo, board.Settings{})
		s.Member("club", "Ana", community.Ordinary)
		s.Launch("club", func(e *currency.Settings) { e.SeasonDays, e.Halving = 1, true })
		s.Record(ref, "Ana > Bia")
		s.RequireTold("Ana", "Reaching level 3 paid 250 rewbs and 1 pack of cards.")
		s.Wait(25 * time.Hour)
		s.RequireTold("Ana", "so your balance there was halved")
	})
}
