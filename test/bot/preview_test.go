package bot_test

import (
	"fmt"
	"testing"

	"github.com/placar/placar/internal/rules/leveling"
	. "github.com/placar/placar/test/apptest"
)

func TestACommandCanShowWhatItWouldMove(t *testing.T) {
	s := started(t, options{})
	veteran := s.guild.AddRole("Veteran", 1, 0)
	s.play(s.ana, s.bia)
	for leveling.Level(s.XP("ana")) < 2 {
		s.Record(ladder, "Ana > Bia")
	}
	s.owner.Run("admin level-role", with("role", veteran), with("level", 2))
	table, last := s.Table(ladder), fmt.Sprint(s.Count(`SELECT MAX(id) FROM results`))

	shown := s.says(s.owner.Run("mod cancel", with("result", last), with("preview", true)),
		"Nothing is changed yet", "level 2 → 1", "loses the role")
	Equal(t, shown.Private, true)
	form := s.owner.Run("mod edit", with("result", "1"), with("preview", true))
	s.says(s.owner.Submit(form.Modal, with("seats", "Bia | 1\nAna | 2")), "What would move on Ladder")
	s.says(s.owner.Run("admin board configure", with("board", "ladder"), with("min-results", 100), with("preview", true)), "`1 → –`")
	Equal(t, s.Table(ladder), table)
}
