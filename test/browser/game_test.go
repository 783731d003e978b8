package browser_test

import (
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/placar/placar/internal/api"
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/httpserver"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/browser"
	"github.com/placar/placar/test/dbtest"
)

// serveGame serves examples/browser-game at an origin of its own, for the site at an address.
func serveGame(t *testing.T, site string) (origin string) {
	t.Helper()
	const folder = "../../examples/browser-game"
	integration := string(Must(os.ReadFile(folder + "/placar.js"))(t))
	if lines := strings.Count(integration, "\n"); lines >= 40 {
		t.Errorf("the integration has %d lines, and the manual says under 40", lines)
	}
	mux := http.NewServeMux()
	mux.Handle("/", http.FileServer(http.Dir(folder)))
	mux.HandleFunc("/placar.js", func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, "placar.js", time.Time{}, strings.NewReader(strings.Replace(integration, "http://127.0.0.1:8080", site, 1)))
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL
}

func TestTheExampleGamePostsAScoreFromItsOriginAlone(t *testing.T) {
	s := Open(t, dbtest.SQLite(t), dbtest.RunningClock())
	site := httptest.NewServer(api.New(s.App, api.Options{Visitors: httpserver.NewVisitors(s.Clock.Now, 0), Log: slog.Default()}))
	t.Cleanup(site.Close)
	listed, other := serveGame(t, site.URL), serveGame(t, site.URL)
	ref := s.Board("my-game/scores", standing.Highscore, board.Settings{Devices: board.DeviceTrust{AtOnce: true}})
	draft := auth.KeyDraft{Name: "Game", Community: "my-game", Public: true, Origins: []string{listed}}
	page := "/?key=" + Must(s.Keys.Create(t.Context(), s.Operator, draft))(t).Secret
	b := browser.Start(t, "")

	tab := b.Tab(t, browser.Options{Screen: browser.Phone()})
	tab.Open(listed + page)
	tab.Expect("#status", "You are Player")
	for range 10 {
		tab.Click("#target")
	}
	tab.Expect("#status", "You scored")
	top := s.Standings(ref)[0]
	tab.Expect("#board .own", fmt.Sprint(top.Player.Name, ": ", top.Value))
	tab.Inspect("example-game")
	tab.Open(listed + page)
	tab.Expect("#status", "You are "+top.Player.Name)

	tab.ExpectComplaints(func() {
		tab.Open(other + page)
		tab.Expect("#status", "does the key list "+other)
	}, "device-sessions answered 403", "blocked by CORS policy")
	Equal(t, s.Count(`SELECT COUNT(*) FROM players`), 1)
}

func TestThePagesOfGamesFitAndAreAccessible(t *testing.T) {
	axe := browser.LoadAxe(t)
	s, b := startPublic(t)
	_, token := s.SignUp("Olga", "")
	s.Member("club", "Olga", community.Owner)
	s.Board("club/scores", standing.Highscore, board.Settings{})
	s.Device("club", "Stranger")
	const admin = "/c/club/admin/"
	codes := make(chan string, 2)
	for _, name := range []string{"Phone", "Laptop"} {
		codes <- Must(s.Accounts.NewDeviceCode(t.Context(), s.Device("club", name)))(t).Code
	}
	eachScreen(t, b, func(tab *browser.Tab) {
		check := func(name string) {
			tab.Inspect("games-" + name)
			axe.Check(tab, name)
		}
		tab.Open(auth.DeviceCodePath + "?code=" + <-codes)
		tab.Follow("main form .primary")
		check("code")
		tab.SignIn(token)
		for name, path := range map[string]string{"public-key": "keys/public", "trust": "boards/b/scores/settings", "members": "members"} {
			tab.Open(admin + path)
			check(name)
		}
	})
}
