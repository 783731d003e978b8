package bot_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"github.com/placar/placar/internal/bot"
	"github.com/placar/placar/internal/bot/boards"
	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/discord/guildsync"
	"github.com/placar/placar/internal/economy/admin"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/fakediscord"
)

func TestEveryDeclarationIsWorded(t *testing.T) {
	var all []command.Command
	for _, area := range bot.Areas() {
		all = append(all, area.Commands...)
	}
	var walk func([]client.Command)
	walk = func(commands []client.Command) {
		for _, c := range commands {
			translated := i18n.Portuguese.Say(command.Word(c.Name)) == cmp.Or(c.Names["pt-BR"], c.Name)
			if said := fmt.Sprint(c.Names, c.Description, c.Descriptions, c.Choices); untranslated.MatchString(said) || !translated {
				t.Errorf("%s is worded as %s", c.Name, said)
			}
			walk(c.Options)
		}
	}
	walk(command.Registration(all))
}

// The fake fails the test for any message past a limit, and the bot's last resort is an ellipsis at the end.
func TestTheLongestNamesAndTheFullestBoardFit(t *testing.T) {
	s := started(t, options{public: true})
	long := func(n int, fill string) string {
		return string([]rune(fmt.Sprint(n) + strings.Repeat(fill, 100))[:100])
	}
	full := Must(s.Boards.Create(t.Context(), s.Operator,
		board.Ref{Community: club, Board: strings.Repeat("b", 50)}, standing.Elo, board.Details{
			Name:     long(0, "*"),
			Settings: board.Settings{Tiers: []board.Tier{{Label: strings.Repeat("_", board.MaxTierLabel), Position: 999}}},
		}))(t)
	s.Launch(club, func(e *currency.Settings) { e.Currency = strings.Repeat("*", currency.MaxCurrencyName) })
	draft := result.Draft{Note: strings.Repeat("*", result.MaxNote)}
	for n := range result.MaxSeats {
		draft.Seats = append(draft.Seats,
			result.DraftSeat{Who: community.Who{Name: long(n, []string{"*", "🦊"}[n%2])}, Claim: match.Claim{Place: n + 1}})
	}
	r := Must(s.Results.Report(t.Context(), s.Operator, full.Ref(), draft))(t)
	emoji := s.Product(club, shop.Emoji, s.guild.AddAnimatedEmoji(strings.Repeat("e", 32)).String(),
		shop.Offer{Name: "Worn", Price: 1})
	for _, seat := range r.Seats[:20] {
		Must(s.EconomyAdmin.Adjust(t.Context(), s.Operator, club, community.Who{ID: seat.Player.ID}, 1, "x"))(t)
		Must(s.Shop.Buy(t.Context(), s.Operator, club, community.Who{ID: seat.Player.ID}, emoji.ID, 1, ""))(t)
	}
	for _, asPicture := range []bool{false, true} {
		channel := s.guild.AddChannel(fmt.Sprint(asPicture))
		s.owner.Run("admin board post", with("board", full.Slug), with("channel", channel), with("picture", asPicture))
		posted := channel.WaitFor("the board", func(fakediscord.Message) bool { return true })
		next := s.ana.Press(posted, "Next ▶")
		Equal(t, []bool{next.Private, next.Updated}, []bool{true, false})
		Equal(t, s.ana.Press(next.Message, "Next ▶").Updated, true)
		if !asPicture {
			Equal(t, strings.Count(posted.Embeds[0].Description, emoji.Value), boards.PageSize)
			s.says(next, "`16`", "`30`")
		}
		Equal(t, posted.Current().Edits, 0)
	}
	s.refuses(s.owner.Run("mod edit", with("result", fmt.Sprint(r.ID))), "Edit it on the site")
	Equal(t, len(s.owner.Autocomplete("mod cancel", "result", "")), 1)
	s.says(s.owner.Run("mod cancel", with("result", fmt.Sprint(r.ID)), with("preview", false),
		with("reason", strings.Repeat("*", result.MaxReason))),
		"more", "Reason")

	s.says(s.ana.Run("balance"), "Balance")
	for n := range 30 {
		s.Product(club, shop.Emoji, emoji.Value, shop.Offer{
			Name: long(n, "*")[:shop.MaxName], Price: money.Max, RentalDays: shop.MaxRentalDays, Stock: new(shop.MaxStock),
		})
		Must(s.EconomyAdmin.Adjust(t.Context(), s.Operator, club,
			community.Who{Name: "Ana"}, 1, strings.Repeat("*", admin.MaxReason)))(t)
	}
	Equal(t, strings.Contains(s.ana.Run("statement").Text(), "more"), false)
	reached := map[string]bool{}
	for window := s.ana.Run("shop"); ; window = s.ana.Press(window.Message, "Next ▶") {
		for _, option := range window.Controls()[0].Options {
			reached[option.Value] = true
		}
		if next, _ := window.Control("Next ▶"); next.Disabled {
			break
		}
	}
	Equal(t, []int{len(reached), len(s.ana.Autocomplete("buy", "product", "")), len(s.ana.Autocomplete("buy", "product", "29*"))},
		[]int{31, 25, 1})
}

func TestNamesAreShownAsTypedAndPingNobody(t *testing.T) {
	s := started(t, options{})
	levels := s.guild.AddChannel("levels")
	s.owner.Run("admin settings", with("levels", levels))
	s.ana.SetNick("@everyone")
	s.bia.SetNick("**x** <@&" + s.guild.ID.String()[:8] + ">")
	s.says(s.play(s.ana, s.bia), `**\@everyone**`, `**\*\*x\*\* \<\@&`)
	Equal(t, s.guild.General.WaitForText("`1` 🥇 **\\@everyone**").Mentioned.Nobody(), true)
	Equal(t, levels.WaitForText(`\@everyone reached level 3`).Pinged.Nobody(), true)
}

func TestWithoutAPublicAddressMembersGetNoLink(t *testing.T) {
	s := started(t, options{})
	s.Launch(club, nil)
	posted := s.guild.General.WaitFor("a Shop button", func(m fakediscord.Message) bool { _, has := m.Control("Shop"); return has })
	window := s.says(s.ana.Press(posted, "Shop"), "Nothing is on sale")
	Equal(t, window.Private, true)
	for _, m := range []fakediscord.Message{
		posted, window.Message, s.play(s.ana, s.bia).Message, s.ana.Run("help").Message, s.ana.Run("profile").Message,
	} {
		Equal(t, strings.Contains(fmt.Sprint(m.Text(), m.Controls()), "127.0.0.1"), false)
	}
	s.refuses(s.ana.Run("invite"), "no public address")
}

func TestBadInputGetsAPrivateReason(t *testing.T) {
	s := started(t, options{})
	caio := s.guild.AddMember("Caio")
	won := func(opponent fakediscord.Someone, more ...fakediscord.Option) fakediscord.Reply {
		return s.ana.Run("report match", append(more, with("opponent", opponent), with("outcome", "won"))...)
	}
	expired := s.fake.Upload("old.png", picture(t))
	expired.Expire()
	s.refuses(won(s.fake.Bot), "is a bot")
	s.refuses(won(s.fake.AddUser("Stranger")), "Stranger is not in this server")
	s.refuses(won(s.ana), "Ana")
	s.refuses(won(s.bia, with("proof", expired)), "expired")
	s.refuses(won(s.bia, with("proof", s.fake.Upload("a.png", []byte("words")))), "picture")
	s.refuses(won(s.bia, with("score", "1-3")), "disagree")
	s.refuses(won(s.bia, with("board", "nope")), "nope")
	s.refuses(s.ana.Run("report match", with("opponent", s.bia)), "Say how it ended")
	s.refuses(s.ana.Run("report time", with("time", "5")), "No open board")
	s.refuses(s.ana.InDM().Overridden().Run("help"), "not in direct messages")
	s.refuses(s.ana.Run("shop"), "launch")
	s.refuses(s.ana.Run("mod pending"), "Referee or above")

	Equal(t, s.ana.Run("admin check").Hidden, true)
	s.refuses(s.ana.Overridden().Run("admin board archive", with("board", "ladder")), "dmin")
	s.refuses(s.ana.Overridden().Run("admin settings"), "dmin")
	s.refuses(s.ana.Overridden().Run("admin allow", with("server", "5")), "operator")
	s.refuses(s.ana.Overridden().Run("get started"), "Manage Server")

	report := won(s.bia).Message
	s.refuses(s.ana.Press(report, "Approve"), "opponent")
	s.refuses(caio.Press(report, "Approve"), "opponent")
	s.refuses(caio.Press(report, "Dispute"), "opponent")
	s.refuses(s.bia.Press(report, "Withdraw"), "report")
	s.says(s.owner.Submit(s.owner.Run("mod edit", with("result", "1")).Modal, with("seats", "Ana | 2\nBia | 1")), "🏆 **Bia**")
	s.refuses(s.bia.Press(report, "Approve"), "edited")
	s.settle()
	edited := report.Current()
	s.bia.Press(edited, "Approve")
	s.refuses(s.bia.Press(edited, "Reject"), "Approved")
	s.refuses(s.owner.Submit(s.owner.Run("mod edit", with("result", "1")).Modal, with("seats", "Ana | 2\nBya | 1")), "Bya")
	Equal(t, s.Table(ladder), "1 Bia 1516, 2 Ana 1484")
}

func TestAConfirmationPressedTwiceBuysOnce(t *testing.T) {
	s := started(t, options{})
	s.sell(s.guild.AddRole("VIP", 1, 0), with("days", 1))
	offer := s.ana.Run("buy", with("product", "VIP")).Message
	for range 2 {
		s.says(s.ana.Press(offer, "Buy for 30 Coins"), "It is yours")
	}
	Equal(t, s.balance("Ana"), 70)
}

func TestPostedBoardsAndModeratorRolesAtTheirLimits(t *testing.T) {
	s := started(t, options{})
	for n := 2; n <= 51; n++ {
		ref := s.Board(fmt.Sprint(club, "/board-", n), standing.Elo, board.Settings{})
		posting := guildsync.Posting{Channel: fmt.Sprint(s.guild.General.ID)}
		if _, err := s.GuildSync.PostBoard(t.Context(), s.Operator, ref, posting); n <= 50 {
			Check(t, err)
		} else {
			Refused(t, err, "too_many_posts")
		}
	}
	var roles []string
	for n := range 21 {
		roles = append(roles, fmt.Sprint(s.guild.AddRole(fmt.Sprint("Role ", n), 1, 0).ID))
	}
	moderate := func(roles []string) error {
		return Err(s.Servers.Configure(t.Context(), s.Operator, club, func(settings *guild.Settings) {
			settings.ModeratorRoles = roles
		}))
	}
	Check(t, moderate(roles[:20]))
	Refused(t, moderate(roles), "out_of_range")
}
