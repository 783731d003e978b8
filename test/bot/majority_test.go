package bot_test

import "testing"

func TestATableReportedInDiscordWaitsForItsMajority(t *testing.T) {
	s := started(t, options{})
	caio, duda := s.guild.AddMember("Caio"), s.guild.AddMember("Duda")
	report := s.ana.Run("report table",
		with("place1", s.ana), with("place2", s.bia), with("place3", caio), with("place4", duda),
		with("scores", "12,500 900 80 7")).Message
	s.says(s.bia.Press(report, "Approve"), "Sides that agree: 2 of 4", "12,500")
	s.refuses(s.bia.Press(report.Current(), "Approve"), "Your side has approved")
	s.says(duda.Press(report.Current(), "Approve"), "Approved")
	s.refuses(s.ana.Run("report match", with("opponent", s.bia), with("outcome", "drawn"), with("score", "1-3")),
		"disagree")
}
