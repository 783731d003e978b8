package bot_test

import (
	"testing"

	"github.com/placar/placar/internal/competition/result"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/fakediscord"
)

func TestModeratorsWhoseRoleCannotBePingedArePingedOneByOne(t *testing.T) {
	s := started(t, options{})
	referees, review := s.guild.AddRole("Referees", 2, 0), s.guild.AddChannel("review")
	referee := s.guild.AddMember("Ref", referees)
	s.owner.Run("admin settings", with("moderators", referees), with("review", review))
	referee.Run("missions")
	s.says(s.owner.Run("admin check"), "cannot ping the moderator role Referees")

	report := s.ana.Run("report match", with("opponent", s.bia), with("outcome", "won")).Message
	s.bia.Submit(s.bia.Press(report, "Dispute").Modal, with("reason", "No"))
	asking := review.WaitFor("a ping", func(m fakediscord.Message) bool { return !m.Pinged.Nobody() })
	Equal(t, asking.Pinged.Users, []fakediscord.ID{s.owner.ID, referee.ID})
}

func TestAReportMadeWhereTheBotCannotPostGoesToTheHomeChannel(t *testing.T) {
	s := started(t, options{})
	hidden := s.guild.AddChannel("hidden")
	hidden.Overwrite(s.fake.Bot.ID, 0, fakediscord.ViewChannel)
	for n, channel := range []*fakediscord.Channel{s.guild.General.AddThread("thread"), hidden} {
		reply := s.ana.In(channel).Run("report match", with("opponent", s.bia), with("outcome", "won"))
		s.says(reply, "cannot post here", "<#"+s.guild.General.ID.String()+">")
		s.says(s.bia.Press(s.guild.General.WaitForText("Is it right?"), "Approve"), "Approved")
		Equal(t, []int{count(s.guild.General, "Approved"), len(channel.Messages())}, []int{n + 1, 0})
	}
}

func TestAReportStaysInAThreadUntilThatClosesToTheBot(t *testing.T) {
	s := started(t, options{})
	games := s.guild.AddChannel("games")
	games.Overwrite(s.fake.Bot.ID, fakediscord.SendMessagesInThreads, 0)
	thread := games.AddThread("thread")
	s.says(s.ana.In(thread).Run("report match", with("opponent", s.bia), with("outcome", "won")), "Is it right?")
	s.settle()

	games.Overwrite(s.fake.Bot.ID, 0, fakediscord.ViewChannel)
	s.Clock.Advance(result.Expiry - result.ReminderLead)
	Equal(t, s.guild.General.WaitForText("about to expire").Pinged.Users, []fakediscord.ID{s.bia.ID})
}
