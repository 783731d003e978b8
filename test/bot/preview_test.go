package bot_test

import (
	"fmt"
	"testing"

	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/rules/leveling"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/fakediscord"
)

func TestACorrectionIsConfirmedAsItWasShown(t *testing.T) {
	s := started(t, options{})
	veteran := s.guild.AddRole("Veteran", 1, 0)
	s.play(s.ana, s.bia)
	for leveling.Level(s.XP("ana")) < 2 {
		s.Record(ladder, "Ana > Bia")
	}
	s.owner.Run("admin level-role", with("role", veteran), with("level", 2))
	table, last := s.Table(ladder), fmt.Sprint(s.Count(`SELECT MAX(id) FROM results`))

	shown := s.says(s.owner.Run("mod cancel", with("result", last)),
		"Nothing is changed yet", "level 2 → 1", "loses the role")
	Equal(t, shown.Private, true)
	form := s.owner.Run("mod edit", with("result", "1"))
	s.says(s.owner.Submit(form.Modal, with("seats", "Bia | 1\nAna | 2")), "What would move on Ladder")
	s.says(s.owner.Run("admin board configure", with("board", "ladder"), with("min-results", 100)), "`1 → –`")
	Equal(t, s.Table(ladder), table)

	s.Record(ladder, "Bia > Ana")
	table = s.Table(ladder)
	again := s.says(s.owner.Press(shown.Message, "Confirm"), "Something has changed")
	Equal(t, s.Table(ladder), table)
	Equal(t, s.says(s.owner.Press(again.Message, "Confirm"), "Cancelled").Private, false)
	s.refuses(s.owner.Press(again.Message, "Confirm"), "Cancelled")

	hiding := s.owner.Run("admin board configure", with("board", "ladder"), with("min-results", 100))
	s.Clock.Advance(command.ConfirmLife)
	s.refuses(s.owner.Press(hiding.Message, "Confirm"), "out of date")
	hiding = s.owner.Run("admin board configure", with("board", "ladder"), with("min-results", 100))
	s.owner.Press(hiding.Message, "Confirm")
	Equal(t, s.Table(ladder), "")
}

func TestEveryEndingIsEditedInDiscord(t *testing.T) {
	s := started(t, options{})
	edit := func(number, shown string, changes ...fakediscord.Option) fakediscord.Reply {
		t.Helper()
		form := s.owner.Run("mod edit", with("result", number), with("preview", false)).Modal
		Equal(t, form.Inputs()[0].Value, shown)
		return s.owner.Submit(form, changes...)
	}
	for _, typed := range []string{"6-4 6-3", "1-1 (4-2)", "w/o"} {
		s.owner.Run("report match", with("player", s.ana), with("opponent", s.bia), with("score", typed))
	}
	s.says(edit("1", "Ana | \nBia | ", with("sets", "4-6 3-6")), "🏆 **Bia**", "6-4 6-3")
	s.says(edit("2", "Ana | 1\nBia | 1", with("shootout", "6-5")), "6-5")
	s.says(edit("3", "Ana | \nBia | w/o", with("seats", "Ana | W.O.\nBia |")), "🏆 **Bia**", "Forfeit")
}
