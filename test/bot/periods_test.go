package bot_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/placar/placar/internal/discord/guildsync"
	. "github.com/placar/placar/test/apptest"
)

func TestAPostedPeriodRollsOver(t *testing.T) {
	s := started(t, options{})
	weekly := s.guild.AddChannel("weekly")
	s.owner.Run("admin board post", with("board", "ladder"), with("channel", weekly), with("period", "week"))
	s.play(s.ana, s.bia)
	weekly.WaitForText("+16")
	played := s.DB.Now().Format(time.DateOnly)
	s.Clock.Advance(7 * 24 * time.Hour)
	s.advanceUntil(guildsync.SweepEvery, "the next week", func() bool { return count(weekly, "Nobody is here yet") == 1 })
	s.says(s.ana.Run("board", with("period", "week"), with("ago", 1)), "+16")
	s.refuses(s.ana.Run("board", with("from", "soon")), "is not a date")

	for n := range 8 {
		s.Record(ladder, fmt.Sprintf("w%d > l%[1]d", n))
	}
	table := s.says(s.ana.Run("board", with("from", played), with("sort", "wins")), "Wins", "18 on the board")
	s.says(s.ana.Press(table.Message, "Next ▶"), "Since", "Wins", "18 on the board")
}

func TestARatingSystemIsAdoptedFromTheComparison(t *testing.T) {
	s := started(t, options{})
	s.Record(ladder, "Ana > Bia")
	compared := s.says(s.owner.Run("admin board predict", with("board", "ladder")), "1 result is too few", "Elo, K = 32")
	s.says(s.owner.Choose(compared.Message, "rating-system:ladder", "elo-10"), "now uses Elo, K = 10")
	Equal(t, s.Table(ladder), "1 Ana 1505, 2 Bia 1495")
}
