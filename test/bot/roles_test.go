package bot_test

import (
	"testing"

	"github.com/placar/placar/internal/rules/leveling"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/fakediscord"
)

func TestARefereeReportsAMatchOfOthers(t *testing.T) {
	s := started(t, options{})
	whistle := s.guild.AddRole("Whistle", 1, 0)
	caio := s.guild.AddMember("Caio", whistle)
	report := func() fakediscord.Reply {
		return caio.Run("report match", with("player", s.ana), with("opponent", s.bia), with("outcome", "won"))
	}
	s.refuses(report(), "only a result in which you played")
	s.owner.Run("admin settings", with("referees", whistle))
	s.says(report(), "1516")
	s.refuses(caio.Run("mod cancel", with("result", "1")), "Moderator")
	Equal(t, s.Table(ladder), "1 Ana 1516, 2 Bia 1484")
}

func TestARoleIsGivenFromALevelUp(t *testing.T) {
	s := started(t, options{})
	veteran, legend, staff := s.guild.AddRole("Veteran", 1, 0), s.guild.AddRole("Legend", 2, 0), s.guild.AddRole("Staff", 3, 0)
	s.owner.Run("admin settings", with("moderators", staff))
	s.refuses(s.owner.Run("admin level-role", with("role", staff), with("level", 2)), "makes a moderator")
	s.owner.Run("admin level-role", with("role", legend), with("level", 100))
	s.says(s.owner.Run("admin level-role", with("role", veteran), with("level", 2)), "from level 2", "from level 100")
	s.play(s.ana, s.bia)
	for leveling.Level(s.XP("ana")) < 2 {
		s.Record(ladder, "Ana > Bia")
	}
	s.ana.WaitForRole(veteran)
	Equal(t, s.ana.Has(legend), false)

	s.owner.Run("admin level-role", with("role", veteran))
	s.ana.WaitForNoRole(veteran)
}
