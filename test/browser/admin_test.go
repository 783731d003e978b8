package browser_test

import (
	"strings"
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/data/importer"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/rules/rating"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/urls"
	"github.com/placar/placar/internal/web/webtest"
	"github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/browser"
)

// adminScene gives the session of an operator who owns a busy club, and the
// path of each kind of admin page.
func adminScene(t *testing.T, s *apptest.Site) (token string, pages map[string]string) {
	t.Helper()
	ctx := t.Context()
	_, token = s.SignUp("Olga", "")
	apptest.Check(t, s.Accounts.Appoint(ctx, s.Operator, "Olga"))
	s.Member("club", "Olga", community.Owner)
	s.Member("quiet", "Olga", community.Owner)
	ana := s.Member("club", "ana_souza", community.Moderator)
	chess := s.Board("club/chess", standing.Elo,
		board.Settings{SeasonMonths: 3, Tiers: []board.Tier{{Label: "Gold", Value: new(1600.0)}}})
	s.Board("club/futsal", standing.League, board.Settings{})
	s.Board("club/kart", standing.Time, board.Settings{})
	long := s.Record(chess, webtest.Longest()+" > Ana Souza > "+webtest.RightToLeft).Seats[0].Player.ID
	apptest.Must(s.Boards.EndSeason(ctx, s.Operator, chess, time.Time{}))(t)
	apptest.Must(s.Boards.SetRating(ctx, s.Operator, chess, community.Who{ID: long}, 1700, time.Time{}))(t)
	apptest.Check(t, s.Merges.Claim(ctx, ana, "club", long))
	apptest.Must(s.Memberships.Join(ctx, s.Player("Newcomer"), "club", ""))(t)
	apptest.Must(s.Communities.ReplaceJoinLink(ctx, s.Operator, "club", true))(t)
	apptest.Must(s.Communities.Request(ctx, ana, "go", community.Settings{Name: webtest.Longest(), Description: webtest.Markup}))(t)
	apptest.Must(s.Keys.Create(ctx, s.Operator, auth.KeyDraft{Name: "Scoreboard", Community: "club"}))(t)

	apptest.Must(s.Imports.Import(ctx, s.Operator,
		importer.Request{Board: chess, FileName: "ratings.csv", File: strings.NewReader("player,rating\nCaio,1600")}))(t)
	apptest.Must(s.Imports.StoreUpload(ctx, s.Operator, "club", importer.Upload{
		FileName: "games.csv",
		Content: []byte("date,winner,loser,table\n2026-01-02,Bia,Caio,1\n2026-01-03,Biá," +
			webtest.Longest() + ",2\nsomeday,Bia,Caio,1"),
	}))(t)

	apptest.Must(s.Webhooks.Create(ctx, s.Operator, "club", "https://overlay.example/"+strings.Repeat("long", 20), nil))(t)
	s.Record(chess, "Bia > Caio")

	pages = map[string]string{
		"dashboard": "/dashboard", "founding": "/communities/new", "admin-first": "/c/quiet/admin", "operator": "/operator",
	}
	for name, path := range map[string]string{
		"overview": "", "settings": "/settings", "log": "/log", "keys": "/keys", "join": "/join", "guests": "/guests",
		"imports": "/imports", "import-preview": "/imports/files/1?board=chess",
		"import-question": "/imports/files/1?board=chess&column4=date&column1=date",
		"export":          "/export", "webhooks": "/webhooks", "deliveries": "/webhooks/1",
		"members": "/members", "waiting": "/members?status=waiting",
		"member": "/members/" + adminui.Number(ana.Player), "ban": "/members/" + adminui.Number(long) + "/ban",
		"boards": "/boards", "new-board": "/boards/new", "elo": "/boards/b/chess/settings", "league": "/boards/b/futsal/settings",
		"time": "/boards/b/kart/settings", "seasons": "/boards/b/chess/seasons", "ratings": "/boards/b/chess/ratings",
		"predictions": "/boards/b/chess/predictions",
	} {
		pages["admin-"+name] = urls.Admin("club") + path
	}
	for _, name := range []string{"requests", "communities", "players", "keys"} {
		pages["operator-"+name] = "/operator/" + name
	}
	pages["operator-archive"] = "/operator/communities/import"
	return token, pages
}

func TestAdminPagesFitAndAreAccessible(t *testing.T) {
	axe := browser.LoadAxe(t)
	s, b := startPublic(t)
	token, pages := adminScene(t, s)
	eachScreen(t, b, func(tab *browser.Tab) {
		check := func(name string) {
			tab.Inspect(name)
			axe.Check(tab, name)
		}
		tab.SignIn(token)
		for name, path := range pages {
			tab.Open(path)
			check(name)
		}
		tab.Open(pages["admin-guests"])
		tab.Follow("main .primary")
		check("admin-merge")
		tab.Open(pages["admin-keys"])
		tab.Type("[name=name]", webtest.Longest())
		tab.Follow("main .primary")
		check("admin-key")
	})
}

func TestBoardSettingsWorkWithoutJavaScript(t *testing.T) {
	s, b := startPublic(t)
	token, pages := adminScene(t, s)
	tab := b.Tab(t, browser.Options{Screen: browser.Phone(), NoScript: true})
	tab.SignIn(token)
	tab.Open(pages["admin-elo"])
	tab.Click("[value=glicko2]")
	apptest.Equal(t, tab.Eval(`() => [...document.querySelectorAll(".system")].map((e) => e.checkVisibility()).join()`),
		"false,true,false")
	tab.Type(`[name="glicko2.tau"]`, "0,3")
	tab.Follow("[name=add_tier]")
	tab.Type(`[name="settings.tiers[1].label"]`, "Top ten")
	tab.Type(`[name="settings.tiers[1].position"]`, "10")
	tab.Follow("[name=remove_tier]")
	tab.Follow(".save-bar .primary")
	tab.Inspect("preview-settings")
	tab.Follow(".confirmation button")
	tab.Expect(".banner", "saved")

	saved := apptest.Must(s.Boards.Get(t.Context(), s.Operator, board.Ref{Community: "club", Board: "chess"}, community.See))(t).
		Settings
	apptest.Equal(t, saved.Rating, rating.Settings{System: rating.Glicko2, Tau: new(0.3)})
	apptest.Equal(t, saved.Tiers, []board.Tier{{Label: "Top ten", Position: 10}})
}
