package bot_test

import (
	"strings"
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/discord/guildsync"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/economy/shop"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/fakediscord"
)

func TestOnlyARoleBelowTheBotAndTheAdminIsListed(t *testing.T) {
	s := started(t, options{})
	staff := s.guild.AddRole("Staff", 5, fakediscord.ManageGuild)
	manager := s.guild.AddMember("Manager", staff)
	list := func(role *fakediscord.Role) fakediscord.Reply {
		return manager.Run("admin shop role", with("role", role), with("name", "x"), with("price", 1))
	}
	elder := s.guild.AddRole("Elder", 6, 0)
	s.refuses(list(s.guild.AddRole("Legend", 20, 0)), "above the bot")
	s.refuses(list(elder), "your own highest role")
	s.refuses(list(s.guild.AddRole("Root", 1, fakediscord.Administrator)), "admin powers")
	s.refuses(list(s.guild.AddManagedRole("Booster", 1)), "integration")
	s.refuses(manager.Run("admin board tier", with("board", "ladder"), with("name", "Top"), with("top", 1), with("role", elder)),
		"your own highest role")
	vip := s.guild.AddRole("VIP", 5, 0) // newer than Staff, and so below it
	s.says(list(vip), "on sale")

	key := actor.Actor{Key: &actor.Key{Name: "App", Community: 1}}
	Refused(t, Err(s.Shop.AddProduct(t.Context(), key, club,
		shop.Product{Kind: shop.Role, Value: elder.ID.String(), Offer: shop.Offer{Name: "x", Price: 1}})), "role_above_you")
	foreign := s.fake.AddGuild("Other", s.fake.Owner).AddEmoji("theirs")
	s.refuses(manager.Run("admin shop emoji", with("emoji", foreign.String()), with("name", "x"), with("price", 1)),
		"not an emoji of this server")

	s.Launch(club, nil)
	s.ana.Give(vip)
	s.ana.Run("balance")
	s.Give(club, "Ana", 10)
	s.refuses(s.buy(s.ana, "x"), "have that role already")
	s.ana.Take(vip)
	vip.Move(20)
	s.refuses(s.buy(s.ana, "x"), "above the bot")
	Equal(t, s.balance("Ana"), 10)
}

func TestTierRolesFollowTheStandings(t *testing.T) {
	eachWay(t, func(t *testing.T, o options) {
		s := started(t, o)
		top := s.guild.AddRole("Top", 1, 0)
		caio := s.guild.AddMember("Caio", top) // has it from elsewhere
		s.says(s.owner.Run("admin board tier", with("board", "ladder"), with("name", "Top"), with("top", 1), with("role", top)),
			"changed")
		s.play(s.ana, s.bia)
		s.ana.WaitForRole(top)
		s.play(caio, s.ana)
		s.ana.WaitForNoRole(top)
		s.play(s.bia, caio)
		s.play(s.bia, caio)
		s.bia.WaitForRole(top)
		s.owner.Run("admin board tier", with("board", "ladder"), with("name", "top"))
		s.bia.WaitForNoRole(top)
		Equal(t, caio.Has(top), true)
	})
}

func TestALeaverKeepsTheirNameAndGetsTheirRolesBack(t *testing.T) {
	eachWay(t, func(t *testing.T, o options) {
		s := started(t, o)
		vip, top := s.guild.AddRole("VIP", 1, 0), s.guild.AddRole("Top", 2, 0)
		s.sell(vip)
		s.owner.Run("admin board tier", with("board", "ladder"), with("name", "Top"), with("top", 1), with("role", top))
		s.ana.SetNick("Queen Ana")
		s.buy(s.ana, "VIP")
		s.play(s.ana, s.bia)
		s.ana.WaitForRole(vip)
		s.ana.WaitForRole(top)

		s.ana.Leave()
		s.advanceUntil(guildsync.SweepEvery, "the sweep", func() bool {
			return Must(s.Communities.Member(t.Context(), s.Operator, club, community.Who{Nickname: "ana"}))(t).
				Status == community.Left
		})
		s.says(s.bia.Run("board"), "🥇 **Queen Ana**")
		Equal(t, s.Record(ladder, "Queen Ana > Bia").Payouts[0].NoPayReason, currency.NotInServer)
		s.owner.Run("admin board configure", with("board", "ladder"), with("leavers", false), with("preview", false))
		s.guild.General.WaitForText("🥇 **Bia**", "1 on the board")

		s.ana.Rejoin()
		s.advanceUntil(guildsync.SweepEvery, "her roles", func() bool { return s.ana.Has(vip) && s.ana.Has(top) })
		Equal(t, s.balance("ana"), 70+35)
	})
}

func TestWhoEarnsGoesByTheServer(t *testing.T) {
	s := started(t, options{})
	muted := s.guild.AddRole("Muted", 1, 0)
	s.Launch(club, func(e *currency.Settings) { e.ExcludedRoles = []string{muted.ID.String()} })
	young := s.guild.Join(s.fake.AddUserAged("Young", 6*24*time.Hour))
	s.bia.Give(muted)
	s.says(s.play(young, s.bia), "7 days old", "role")
	s.Clock.Advance(25 * time.Hour)
	s.says(s.play(young, s.ana), "+35 Coins")
}

func TestModeratorsComeFromRolesAndArePingedForWhatIsTheirs(t *testing.T) {
	s := started(t, options{})
	referees, review := s.guild.AddRole("Referees", 2, 0), s.guild.AddChannel("review")
	referees.SetMentionable()
	referee := s.guild.AddMember("Ref", referees)
	s.owner.Run("admin settings", with("moderators", referees), with("review", review))

	report := s.ana.Run("report match", with("opponent", s.bia), with("outcome", "won")).Message
	Equal(t, review.WaitForText("Is it right?").Pinged.Nobody(), true)
	s.bia.Submit(s.bia.Press(report, "Dispute").Modal, with("reason", "No"))
	asking := review.WaitFor("a ping", func(m fakediscord.Message) bool { return len(m.Pinged.Roles) == 1 })
	referee.Take(referees)
	s.refuses(referee.Press(asking, "Approve"), "oderator")
	referee.Give(referees)
	s.says(referee.Press(asking, "Approve"), "Approved")
	s.settle()
	Equal(t, []int{count(review, "Approved"), count(s.guild.General, "Approved")}, []int{2, 1})

	s.bia.Submit(s.bia.Press(report.Current(), "Appeal").Modal, with("reason", "I still say no"))
	appealed := review.WaitForText("I still say no")
	Equal(t, len(appealed.Pinged.Roles), 1)
	s.refuses(s.ana.Press(appealed, "Cancel the result"), "oderator")
	asked := s.says(referee.Press(appealed, "Cancel the result"), "What would move")
	s.says(referee.Press(asked.Message, "Confirm"), "Cancelled")
}

func TestAReportFromTheSiteIsPostedAndItsJudgeReminded(t *testing.T) {
	s := started(t, options{})
	s.ana.Run("missions")
	s.bia.Run("settings", with("messages", true))
	Must(s.Results.Report(t.Context(), s.Player("ana"), ladder, Game("Ana > Bia")))(t)
	report := s.guild.General.WaitForText("Is it right?")
	Equal(t, report.Pinged.Users, []fakediscord.ID{s.bia.ID})
	s.bia.DM().WaitForText("ana")

	s.Clock.Advance(result.Expiry - result.ReminderLead)
	Equal(t, s.guild.General.WaitForText("about to expire").Pinged.Users, []fakediscord.ID{s.bia.ID})
	s.Clock.Advance(result.ReminderLead)
	s.fake.Eventually("the expiry", func() bool { return strings.Contains(report.Current().Text(), "Expired") })
	s.settle()
	Equal(t, len(s.fake.Requests("POST /users/@me/channels")), 2) // Ana never asked for messages
}

func TestTheQueueWidensAsItWaits(t *testing.T) {
	s := started(t, options{})
	caio := s.guild.AddMember("Caio")
	for _, m := range []*fakediscord.Member{s.ana, s.bia, caio} {
		m.Run("missions")
	}
	for range 12 {
		s.Record(ladder, "Ana > Guest")
	}
	posted := s.guild.General.WaitForText("Ana")
	s.says(s.ana.Press(posted, "Find a game"), "Others waiting: 0")
	s.says(s.bia.Press(posted, "Find a game"), "Others waiting: 1")
	s.says(caio.Press(posted, "Find a game"), "You have a game")
	Equal(t, len(s.guild.General.WaitForText("Match 1", s.bia.Mention(), caio.Mention(), "is on").Pinged.Users), 2)

	s.says(s.bia.Press(posted, "Find a game"), "Others waiting: 1")
	s.Clock.Advance(2 * time.Minute)
	s.guild.General.WaitForText("Match 2", s.ana.Mention(), s.bia.Mention(), "is on")
}

func TestWhereCreationIsClosedAServerAsks(t *testing.T) {
	s := started(t, options{})
	found := func(name string) (*fakediscord.Guild, fakediscord.Person) {
		founder := s.fake.AddUser(name + "Owner")
		g := s.fake.AddGuild(name, founder)
		g.AddBot()
		return g, founder.In(g.General)
	}
	asking, asker := found("Asking")
	s.says(asker.Run("get started"), "asked its operator")
	s.refuses(asker.Run("board"), "not set up")
	Check(t, s.Communities.Answer(t.Context(), s.Operator, Must(s.Communities.Requests(t.Context(), s.Operator))(t)[0].ID, true))
	s.says(asker.Run("get started"), "Asking is ready")
	s.says(asker.Run("get started"), "Asking is ready")
	s.settle()
	Equal(t, len(asking.General.Messages()), 1)

	allowed, admin := found("Chess Club")
	s.owner.Run("admin allow", with("server", allowed.ID.String()))
	s.says(admin.Run("get started"), "is ready", "/c/chess-club-2/admin")
	s.Record(ladder, "Ana > Bia")
	s.refuses(admin.Run("mod cancel", with("result", "1")), "1") // of another community
}
