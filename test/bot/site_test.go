package bot_test

import (
	"cmp"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/discord/guildsync"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/rules/leveling"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/browser"
	"github.com/placar/placar/test/fakediscord"
)

// A visitor is a browser with no scripts, which follows redirects within the site.
type visitor struct {
	*scene
	*http.Client
}

func (s *scene) visitor(session string) visitor {
	jar := Must(cookiejar.New(nil))(s.t)
	jar.SetCookies(Must(url.Parse(s.address))(s.t), []*http.Cookie{{Name: "session", Value: session}})
	return visitor{s, &http.Client{Jar: jar, CheckRedirect: func(r *http.Request, _ []*http.Request) error {
		if !strings.HasPrefix(r.URL.String(), s.address) {
			return http.ErrUseLastResponse
		}
		return nil
	}}}
}

// open gives a page's status and text, or the address elsewhere to which it leads.
func (v visitor) open(address string, form url.Values) (int, string) {
	v.t.Helper()
	if strings.HasPrefix(address, "/") {
		address = v.address + address
	}
	ask := v.Get
	if form != nil {
		ask = func(address string) (*http.Response, error) { return v.PostForm(address, form) }
	}
	answer := Must(ask(address))(v.t) //nolint:bodyclose // it is closed
	defer answer.Body.Close()
	return answer.StatusCode, cmp.Or(answer.Header.Get("Location"), string(Must(io.ReadAll(answer.Body))(v.t)))
}

func (v visitor) sees(address string, form url.Values, status int, phrase string) {
	v.t.Helper()
	if got, page := v.open(address, form); got != status || !strings.Contains(page, phrase) {
		v.t.Fatalf("%s: want %d and %q, got %d:\n%s", address, status, phrase, got, page[max(0, strings.Index(page, "<main")):])
	}
}

// callback goes to Discord, and gives the address at which it sends someone back.
func (v visitor) callback(who fakediscord.Someone) string {
	_, authorize := v.open("/discord/login", nil)
	return v.fake.Authorize(who, authorize)
}

func TestSigningInIsTiedToOneBrowserAndOneUse(t *testing.T) {
	s := started(t, options{})
	own, other := s.visitor(""), s.visitor("")
	back := own.callback(s.ana)
	other.sees(back, nil, 422, "another browser")
	own.sees(back, nil, 200, "ana")
	own.sees(back, nil, 422, "expired")
	_, authorize := other.open("/discord/login?next=//elsewhere.example", nil)
	other.sees(s.fake.Cancel(s.bia, authorize), nil, 200, "did not authorise")

	own.sees("/settings", nil, 200, "is linked, and can sign in as you")
	s.Clock.Advance(auth.RecentSignIn + time.Second)
	own.sees("/settings/delete", url.Values{}, 403, "Sign in with Discord again")
	own.sees(own.callback(s.ana), nil, 200, "")
	own.sees("/settings/password", url.Values{"password": {Password}}, 200, "")
	Must(s.Accounts.SignIn(t.Context(), "ana", Password, auth.Client{}))(t)
}

func TestAStrangerAtAnOpenBrowserCannotLinkTheirDiscord(t *testing.T) {
	s := started(t, options{})
	_, token := s.SignUp("Victim", "")
	browser := s.visitor(token)
	signsInAs := func() string {
		fresh := s.visitor("")
		fresh.open(fresh.callback(s.bia), nil)
		_, page := fresh.open("/settings", nil)
		return regexp.MustCompile(`href="/u/(\w+)"`).FindStringSubmatch(page)[1]
	}
	Equal(t, signsInAs(), "bia")

	browser.sees(browser.callback(s.bia), nil, 200, "Link these two accounts?")
	browser.sees("/discord/link", url.Values{"current_password": {"a guess"}}, 403, "not your current password")
	Equal(t, signsInAs(), "bia")

	browser.sees("/discord/link", url.Values{"current_password": {Password}}, 200, "linked to bia")
	browser.sees("/inbox", nil, 200, "can now sign in as you")
	Equal(t, signsInAs(), "Victim")

	browser.sees("/settings/discord/unlink", url.Values{"current_password": {Password}}, 200, "Discord is unlinked")
	Equal(t, signsInAs(), "bia2")
}

func TestTheSiteAsksTheServerWhoIsAnAdmin(t *testing.T) {
	s := started(t, options{})
	staff := s.guild.AddRole("Staff", 5, fakediscord.ManageGuild)
	s.ana.Give(staff)
	unadded := s.fake.AddGuild("Side Project", s.ana)
	ana := s.visitor("")
	ana.open(ana.callback(s.ana), nil)
	ana.sees("/discord/servers", nil, 200, "guild_id="+unadded.ID.String())
	ana.sees("/discord/servers", nil, 200, "/c/chess-club/admin")
	ana.sees("/c/chess-club/admin/discord", nil, 200, "can post in all")

	pending := s.bia.Run("report match", with("opponent", s.guild.AddMember("Caio")), with("outcome", "won"))
	s.ana.Take(staff)
	s.Clock.Advance(guildsync.MaxAgeForWriting)
	ana.sees("/results/1/approve", url.Values{"revision": {"1"}}, 403, "")
	ana.sees("/c/chess-club/admin/discord", nil, 403, "")
	s.says(fakediscord.Reply{Message: pending.Current()}, "Pending")
}

func TestLinkingMergesThePlayerOfADiscordAccount(t *testing.T) {
	eachWay(t, func(t *testing.T, o options) {
		s := started(t, o)
		vip := s.guild.AddRole("VIP", 1, 0)
		s.sell(vip)
		s.buy(s.ana, "VIP")
		s.play(s.ana, s.bia)
		_, token := s.SignUp("Annie", "ana") // invited by herself, as it turns out
		other := s.Board("other/ladder", standing.Elo, board.Settings{})
		s.Member("other", "Annie", community.Owner)
		s.Record(other, "Annie > Guest")
		// She ends with what one player earns by both wins, under whichever missions the day has.
		s.Member("other", "Twin", community.Ordinary)
		s.Record(other, "Twin > Guest")
		s.Record(other, "Twin > Guest")
		earned := s.XP("Twin")

		annie := s.visitor(token)
		annie.sees(annie.callback(s.ana), nil, 200, "It already plays here as ana")
		annie.sees("/discord/link", url.Values{"current_password": {Password}}, 200, "linked to ana")
		profile := Must(s.Profiles.Get(t.Context(), s.Operator, "ana"))(t)
		Equal(t, []string{profile.Nickname, profile.InvitedBy}, []string{"Annie", ""})
		Equal(t, profile.XP, earned)
		Equal(t, s.balance("Annie"), 70+35)
		s.says(s.ana.Run("rank"), "🥇 **Ana**", "1516")
		s.says(s.ana.Run("shop"), "already")
		annie.sees(annie.callback(s.bia), nil, 409, "another Discord account")

		s.says(s.owner.Run("mod cancel", with("result", "1"), with("preview", false)), "Cancelled")
		Equal(t, s.balance("Annie"), 70)

		second := s.fake.AddGuild("Second", s.ana)
		second.AddBot()
		Equal(t, s.ana.In(second.General).Autocomplete("get started", "community", "")[0].Value, "other")
		s.says(s.ana.In(second.General).Run("get started", with("community", "other")), "other is ready")
		second.General.WaitForText("1516")
		third := s.fake.AddGuild("Third", s.bia)
		third.AddBot()
		s.refuses(s.bia.In(third.General).Run("get started", with("community", "other")), "")
	})
}

func TestLinkingIsRefusedWhereBothSatInOneResult(t *testing.T) {
	s := started(t, options{})
	s.ana.Run("missions")
	_, token := s.SignUp("Annie", "")
	s.Member(club, "Annie", community.Ordinary)
	s.Record(ladder, "Annie > Ana")
	annie := s.visitor(token)
	annie.open(annie.callback(s.ana), nil)
	annie.sees("/discord/link", url.Values{"current_password": {Password}}, 409, "Ladder")
	Equal(t, s.Table(ladder), "1 Annie 1516, 2 Ana 1484")
}

func TestAnInviteCountsForWhoPlaysInDiscordAndSignsInLater(t *testing.T) {
	eachWay(t, func(t *testing.T, o options) {
		s := started(t, o)
		s.SignUp("Host", "")
		early, late, forger := s.visitor(""), s.visitor(""), s.visitor("")
		caio := s.guild.AddMember("Caio")
		early.open("/Host", nil)
		s.play(s.ana, s.bia)
		s.play(caio, s.bia)
		late.open("/Host", nil)
		forger.Jar.SetCookies(Must(url.Parse(s.address))(t), []*http.Cookie{{Name: "inviter", Value: "Host~1~00"}})
		before := s.XP("ana")

		for v, who := range map[visitor]*fakediscord.Member{early: s.ana, late: s.bia, forger: caio} {
			v.sees(v.callback(who), nil, 200, "")
		}
		Equal(t, []leveling.XP{s.XP("Host"), s.XP("ana") - before}, []leveling.XP{200, 200})
		s.owner.Run("mod cancel", with("result", "1"), with("preview", false))
		Equal(t, s.XP("Host"), 0)
	})
}

func TestThePanelGreysOutWhatCannotBeOffered(t *testing.T) {
	s := started(t, options{})
	s.guild.AddRole("Legend", 20, 0)
	s.guild.AddRole("Moderators", 3, fakediscord.ManageMessages)
	s.guild.AddEmoji("crown")
	s.guild.AddChannel("rules").Overwrite(s.guild.ID, 0, fakediscord.SendMessages)
	vip, review := s.guild.AddRole("VIP", 1, 0), s.guild.AddChannel("review")
	s.Launch(club, nil)
	s.owner.Run("admin board tier", with("board", "ladder"), with("name", "Top"), with("top", 1), with("role", vip))
	s.fake.AddGuild("Side Project", s.owner)
	in := Must(s.Accounts.SignInWithDiscord(t.Context(), auth.Identity{DiscordID: s.owner.ID.String(), Servers: []auth.Server{
		{ID: s.guild.ID.String(), Name: "Chess Club"}, {ID: "5", Name: "Side Project"},
	}}, "", auth.Client{}))(t)

	const panel = "/c/" + club + "/admin"
	chromium := browser.Start(t, s.address)
	var tab *browser.Tab
	for _, o := range []browser.Options{{Screen: browser.Phone(), Language: "pt-BR"}, {}} {
		tab = chromium.Tab(t, o)
		tab.Open("/login")
		tab.Inspect("discord-login")
		tab.SignIn(in.Token)
		for name, path := range map[string]string{
			"panel": panel + "/discord", "role": panel + "/economy/products/new/look?kind=role",
			"emoji": panel + "/economy/products/new/look?kind=emoji",
			"tiers": panel + "/boards/b/ladder/settings", "economy": panel + "/economy/advanced",
			"servers": "/discord/servers", "settings": "/settings",
		} {
			tab.Open(path)
			tab.Inspect("discord-" + name)
		}
	}
	tab.Open(panel + "/economy/products/new/look?kind=role")
	tab.Expect(".choice:has(:disabled)", "Legend is above the bot's own role")
	Equal(t, tab.Eval(`() => [...document.querySelectorAll("[name=value]:enabled")].map(e => e.value).join()`), vip.ID.String())
	tab.Open(panel + "/economy/products/new/look?kind=emoji")
	tab.Follow("main form a.chip")
	Equal(t, tab.Eval(`async () => { const e = document.querySelector(".row-preview img"); await e.decode(); return e.alt }`),
		":crown:")

	owner := s.visitor(in.Token)
	owner.sees(panel+"/discord", url.Values{"review_channel": {"5"}}, 422, "not a text channel")
	owner.sees(panel+"/discord", url.Values{"review_channel": {review.ID.String()}, "moderator_roles": {vip.ID.String()}}, 200, "")
	s.says(s.owner.Run("admin settings"), "<#"+review.ID.String()+">", "<@&"+vip.ID.String()+">")
	owner.sees(panel+"/discord/post", url.Values{"board": {"ladder"}, "channel": {review.ID.String()}}, 200, "being posted")
	review.WaitForText("Ladder")
	owner.sees(panel+"/discord/unpost", url.Values{"post": {"ladder " + review.ID.String()}}, 200, "taken down")
}
