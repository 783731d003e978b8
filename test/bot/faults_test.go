package bot_test

import (
	"log/slog"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/placar/placar/internal/bot"
	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/discord/guildsync"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/pagination"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/fakediscord"
)

const (
	grants = "PUT /guilds/*/members/*/roles/*"
	sends  = "POST /channels/*/messages"
	edits  = "PATCH /channels/*/messages/*"
)

var temporaryFaults = map[string]fakediscord.Fault{
	"429":           fakediscord.RateLimited(time.Second),
	"a long 429":    fakediscord.RateLimited(3 * time.Second),
	"a global 429":  fakediscord.GlobalRateLimit(time.Second),
	"5xx":           fakediscord.ServerError(502),
	"5xx, but done": fakediscord.ServerErrorAfterApplying(500),
	"a hang, done":  fakediscord.HangAfterApplying(),
	"a drop, done":  fakediscord.DropAfterApplying(),
}

func TestAPassingFaultLosesNothingAndRepeatsNothing(t *testing.T) {
	t.Parallel()
	for name, fault := range temporaryFaults {
		t.Run(name, func(t *testing.T) {
			s := started(t, options{})
			vip, other := s.guild.AddRole("VIP", 1, 0), s.guild.AddChannel("other")
			s.sell(vip)
			s.settle()
			s.fake.Fail(1, grants, fault)
			s.fake.Fail(1, sends, fault)
			s.says(s.buy(s.ana, "VIP"), "It is yours")
			s.owner.Run("admin board post", with("board", "ladder"), with("channel", other))
			s.advanceUntil(2*time.Second, "the role and the post", func() bool { return s.ana.Has(vip) && len(other.Messages()) > 0 })

			s.fake.Fail(1, edits, fault)
			s.Record(ladder, "Ana > Caio")
			s.advanceUntil(2*time.Second, "both redraws", func() bool { return count(other, "1516")+count(s.guild.General, "1516") == 2 })
			s.settle()
			Equal(t, []int{len(other.Messages()), s.fake.FaultsLeft()}, []int{1, 0})
			Equal(t, s.balance("Ana"), 70+35)
		})
	}
}

func TestATierRoleIsGivenSoonAfterDiscordFailedToDescribeTheServer(t *testing.T) {
	s := started(t, options{})
	top := s.guild.AddRole("Top", 1, 0)
	s.owner.Run("admin board tier", with("board", "ladder"), with("name", "Top"), with("top", 1), with("role", top))
	s.play(s.ana, s.bia)
	s.ana.WaitForRole(top)
	s.settle()
	s.fake.Fail(1, "GET /guilds/*", fakediscord.ServerError(502))
	s.Record(ladder, "Bia > Ana")
	s.advanceUntil(time.Second, "the role", func() bool { return s.bia.Has(top) })
	Equal(t, s.fake.FaultsLeft(), 0)
}

func TestAPostWhoseAnswerWasLostIsFoundAfterALongOutage(t *testing.T) {
	s := started(t, options{})
	other := s.guild.AddChannel("other")
	s.fake.Fail(1, sends, fakediscord.ServerErrorAfterApplying(500))
	s.owner.Run("admin board post", with("board", "ladder"), with("channel", other))
	other.WaitForText("Ladder")
	s.restart(s.fake.ForgetNonces)
	s.Record(ladder, "Ana > Bia")
	s.advanceUntil(5*time.Second, "the redraw", func() bool { return count(other, "1516") > 0 })
	Equal(t, len(other.Messages()), 1)
}

func TestTheSiteServesWhileDiscordIsDown(t *testing.T) {
	s := started(t, options{})
	vip := s.guild.AddRole("VIP", 1, 0)
	s.sell(vip)
	s.stop()
	s.fake.Down()
	s.bot, _, s.stop = s.launch(s.App)
	s.Record(ladder, "Ana > Caio")
	page := Must(http.Get(s.address + "/c/" + club + "/b/ladder"))(t) //nolint:bodyclose // it is closed
	defer page.Body.Close()
	Equal(t, page.StatusCode, http.StatusOK)
	Refused(t, Err(s.Shop.Buy(t.Context(), s.Player("ana"), club, community.Who{}, 1, 30, "")), "discord_unreachable")
	Equal(t, s.balance("Ana"), 135)

	s.fake.Up()
	s.advanceUntil(5*time.Second, "the redraw and the gateway", func() bool {
		return count(s.guild.General, "1516") > 0 && s.fake.Connected()
	})
}

func TestADeletedBoardIsPostedAgain(t *testing.T) {
	s := started(t, options{})
	s.guild.General.Messages()[0].Delete()
	s.Record(ladder, "Ana > Bia")
	s.guild.General.WaitForText("1516").Delete()
	s.settle()
	s.Clock.Advance(guildsync.SweepEvery) // with no change to the board
	s.guild.General.WaitForText("1516")
	Equal(t, len(s.guild.General.Messages()), 1)
}

func TestALostChannelPausesItsBoardAndTellsTheAdmins(t *testing.T) {
	s := started(t, options{})
	closed, deleted := s.guild.AddChannel("closed"), s.guild.AddChannel("deleted")
	for _, channel := range []*fakediscord.Channel{closed, deleted} {
		s.owner.Run("admin board post", with("board", "ladder"), with("channel", channel))
		channel.WaitForText("Ladder")
	}
	s.settle()
	closed.Overwrite(s.guild.ID, 0, fakediscord.ViewChannel)
	deleted.Delete()
	s.Record(ladder, "Ana > Bia")
	s.guild.General.WaitForText("<#"+closed.ID.String()+">", "paused")
	s.guild.General.WaitForText("<#"+deleted.ID.String()+">", "paused")
	s.says(s.owner.Run("admin check"), "View Channel", "gone, or hidden from the bot")
	owner := actor.Actor{Player: Must(s.Communities.Member(t.Context(),
		s.Operator, club, community.Who{DiscordID: s.owner.ID.String()}))(t).ID}
	Equal(t, Must(s.Inbox.List(t.Context(), owner, pagination.Request{}))(t).Items[0].Kind, notification.PostPaused)

	s.settle()
	asked := len(s.fake.Requests(edits))
	s.Record(ladder, "Ana > Bia")
	s.settle()
	Equal(t, len(s.fake.Requests(edits)), asked+1) // only the one that is not paused

	closed.Overwrite(s.guild.ID, 0, 0)
	s.Clock.Advance(guildsync.SweepEvery)
	closed.WaitForText("1531")
}

func TestARoleThatDiscordRefusesIsRefunded(t *testing.T) {
	t.Parallel()
	for name, mishap := range map[string]func(*scene, *fakediscord.Role){
		"the role was moved up":   func(_ *scene, r *fakediscord.Role) { r.Move(20) },
		"the role was deleted":    func(_ *scene, r *fakediscord.Role) { r.Delete() },
		"the permission was lost": func(s *scene, _ *fakediscord.Role) { s.guild.BotRole().Revoke(fakediscord.ManageRoles) },
		"the member left":         func(s *scene, _ *fakediscord.Role) { s.ana.Leave() },
	} {
		t.Run(name, func(t *testing.T) {
			s := started(t, options{})
			vip := s.guild.AddRole("VIP", 1, 0)
			s.sell(vip)
			s.ana.Run("settings", with("messages", true))
			s.restart(func() {
				Must(s.Shop.Buy(t.Context(), s.Player("ana"), club, community.Who{}, 1, 30, ""))(t)
				Equal(t, s.balance("Ana"), 70)
				mishap(s, vip)
			})
			s.fake.Eventually("the refund", func() bool { return s.balance("Ana") == 100 })
			if name != "the member left" {
				s.ana.DM().WaitForText("refunded")
				Equal(t, strings.Contains(s.ana.Run("buy", with("product", "VIP")).Text(), "Buy this?") &&
					strings.Contains(s.buy(s.ana, "VIP").Text(), "yours"), false)
			}
			Equal(t, s.balance("Ana"), 100)
		})
	}
}

func TestARestartBetweenPayingAndGrantingGrantsOnce(t *testing.T) {
	eachWay(t, func(t *testing.T, o options) {
		s := started(t, o)
		vip := s.guild.AddRole("VIP", 1, 0)
		s.sell(vip)
		s.restart(func() {
			Must(s.Shop.Buy(t.Context(), s.Player("ana"), club, community.Who{}, 1, 30, ""))(t)
			Equal(t, s.ana.Has(vip), false)
		})
		s.ana.WaitForRole(vip)
		s.settle()
		Equal(t, len(s.fake.Requests(grants)), 1)
		Equal(t, s.balance("Ana"), 70)
	})
}

func TestARoleThatArrivedUnseenIsNotRefunded(t *testing.T) {
	s := started(t, options{})
	vip := s.guild.AddRole("VIP", 1, 0)
	s.sell(vip)
	s.fake.Fail(1, grants, fakediscord.ServerErrorAfterApplying(500))
	s.buy(s.ana, "VIP")
	s.ana.WaitForRole(vip)
	vip.Move(20)
	s.advanceUntil(5*time.Second, "the second try", func() bool { return len(s.fake.Requests(grants)) == 2 })
	s.settle()
	Equal(t, s.balance("Ana"), 70)
}

func TestARentalThatCannotBeTakenBackWaits(t *testing.T) {
	s := started(t, options{})
	vip := s.guild.AddRole("VIP", 1, 0)
	s.sell(vip, with("days", 1))
	s.buy(s.ana, "VIP")
	s.ana.WaitForRole(vip)
	s.settle()
	vip.Move(20)
	s.advanceUntil(25*time.Hour, "three tries", func() bool { return len(s.fake.Requests("DELETE /guilds/*/members/*/roles/*")) >= 3 })
	s.guild.General.WaitForText("could not take VIP back from Ana")
	vip.Move(1)
	s.advanceUntil(time.Hour, "the role to go", func() bool { return !s.ana.Has(vip) })
	Equal(t, count(s.guild.General, "could not take"), 1)
}

func TestARentedRoleIsTakenBackFromAnAccountThatWasUnlinked(t *testing.T) {
	s := started(t, options{})
	vip := s.guild.AddRole("VIP", 1, 0)
	s.sell(vip, with("days", 1))
	s.buy(s.ana, "VIP")
	s.ana.WaitForRole(vip)
	annie, _ := s.SignUp("Annie", "")
	s.Link(annie, auth.Identity{DiscordID: s.ana.ID.String()})
	Must(s.Accounts.UnlinkDiscord(t.Context(), annie, Password, auth.Client{}))(t)
	s.advanceUntil(25*time.Hour, "the role to go", func() bool { return !s.ana.Has(vip) })
}

func TestTheCheckNamesWhatIsWrong(t *testing.T) {
	s := started(t, options{})
	vip := s.guild.AddRole("VIP", 1, 0)
	s.sell(vip)
	s.fake.LimitGlobal(1000, time.Second) // each check has a client of its own, which knows nothing of the others
	wrongWith := func(change func(*client.Config), baseURL string) (said string) {
		config := s.config()
		change(&config)
		connection := Must(client.New(config, slog.Default()))(t)
		a := Open(t, s.Location, s.Clock).With(bot.Connect(connection))
		discordBot := bot.New(a, connection, bot.Options{BaseURL: baseURL})
		for _, f := range Must(discordBot.Check(t.Context()))(t) {
			if f.Severity == bot.Wrong {
				said += i18n.English.Say(f.Message)
			}
		}
		return said
	}
	Equal(t, wrongWith(func(*client.Config) {}, s.address), "")
	vip.Move(20)
	for want, change := range map[string]func(*client.Config){
		"refuses the bot's token":          func(c *client.Config) { c.Token += "x" },
		"another application's":            func(c *client.Config) { c.AppID = "5" },
		"client secret":                    func(c *client.Config) { c.ClientSecret = "x" },
		"is not this application's":        func(c *client.Config) { c.PublicKey = strings.Repeat("00", 32) },
		"set the Interactions Endpoint":    func(c *client.Config) { c.PublicKey = s.fake.PublicKey },
		"Chess Club: VIP is above the bot": func(*client.Config) {},
	} {
		if said := wrongWith(change, s.address); !strings.Contains(said, want) {
			t.Errorf("want %q in: %s", want, said)
		}
	}
	Equal(t, strings.Contains(wrongWith(func(*client.Config) {}, publicURL), "Add "+publicURL+client.CallbackPath), true)
}
