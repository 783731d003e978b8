package browser_test

import (
	"math"
	"strconv"
	"testing"

	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/leveling"
	"github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/browser"
)

// A story is a club's first evening, told in one language.
type story struct {
	language i18n.Language
	// visit is called on each page on the way.
	visit func(*browser.Tab, string)
}

func TestFromAnEmptyDatabaseToAPaidInvite(t *testing.T) {
	for name, options := range map[string]browser.Options{
		"en": {Language: i18n.English}, "pt-BR": {Language: i18n.Portuguese}, "no script": {Language: i18n.English, NoScript: true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, b := startPublic(t)
			options.Screen = browser.Phone()
			ana, bia := b.Tab(t, options), b.Tab(t, options)
			evening := story{options.Language, func(tab *browser.Tab, page string) { tab.Inspect("story-" + page) }}

			evening.found(ana, apptest.Must(s.Accounts.SetupToken(t.Context(), s.Operator))(t))
			ana.Open("/lobby")
			evening.arrive(bia, ana.Eval(`() => new URL(document.querySelector("#invite-link").value).pathname`))
			evening.report(bia)

			ana.Open("/lobby")
			evening.visit(ana, "waiting")
			ana.Follow("[action$=approve] button")
			bia.Open("/inbox")
			bia.Follow(`.notices [href^="/results/"]`)
			evening.expectScreen(t, ana, leveling.ReasonSecond, "+70 XP", s.XP("Ana"))
			evening.expectScreen(t, bia, leveling.ReasonWon, "+220 XP", s.XP("Bia"))

			ana.Open("/lobby")
			ana.Expect("#invite .lines", "Bia")
			ana.Expect("#invite .lines .good", evening.language.Say(i18n.M("web.invite.has_played")))
			s.RequireSound()
		})
	}
}

func signUpAs(tab *browser.Tab, nickname string) {
	tab.Type("[name=nickname]", nickname)
	tab.Type("[name=email]", nickname+"@example.com")
	tab.Type("[name=password]", apptest.Password)
	tab.Follow("main .primary")
}

func (s story) found(tab *browser.Tab, token string) {
	tab.Open(auth.SetupPath + token)
	s.visit(tab, "setup")
	signUpAs(tab, "Ana")
	tab.Type("[name=name]", "Club")
	tab.Click("[name=admission][value=open]")
	tab.Follow("main .primary")
	tab.Open("/c/club/admin/boards/new")
	tab.Type("[name=name]", "Chess")
	tab.Click("#types summary")
	tab.Click("[name=type][value=elo]")
	tab.Follow("main .primary")
	tab.Expect("h1", "Chess")
}

func (s story) arrive(tab *browser.Tab, invite string) {
	tab.Open(invite)
	tab.Expect("h1", "Ana")
	tab.Follow("main .primary")
	signUpAs(tab, "Bia")
	s.visit(tab, "arrived")
	tab.Follow(".community .cover")
	s.visit(tab, "join")
	tab.Follow("[action$=join] button")
}

func (s story) report(tab *browser.Tab) {
	tab.Follow("[href$=report]")
	tab.Type(`[name="seats[1].name"]`, "Ana")
	tab.Click("[name=outcome][value=won]")
	tab.Follow(".send button")
	tab.Expect(".hero .badge", s.language.Say(i18n.M("result.state.pending")))
}

func (s story) expectScreen(t *testing.T, tab *browser.Tab, reason leveling.Reason, forMatch string, total leveling.XP) {
	t.Helper()
	tab.Expect("#result-screen .xp-lines", s.language.Say(reason.Name()))
	tab.Expect("#result-screen .sum", forMatch)
	tab.Expect("#result-screen .bonuses", s.language.Say(leveling.ReasonInvite.Name())+"+200 XP")
	bar := leveling.Progress(total)
	const filled = `() => {
		const track = document.querySelector(".meter:last-of-type svg");
		const width = track.querySelector(".gained").getBoundingClientRect().right - track.getBoundingClientRect().left;
		return width / track.getBoundingClientRect().width;
	}`
	share := apptest.Must(strconv.ParseFloat(tab.Eval(filled), 64))(t)
	if want := float64(bar.Into) / float64(bar.Step); math.Abs(share-want) > 0.01 {
		t.Errorf("the bar is filled to %.2f, want %.2f", share, want)
	}
	tab.Expect(".gains", s.language.Say(i18n.M("web.result_screen.level").Int("Level", bar.Level)))
	s.visit(tab, string(reason))
}
