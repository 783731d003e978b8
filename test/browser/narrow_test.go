package browser_test

import (
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/web/urls"
	"github.com/placar/placar/test/browser"
)

func TestTheMainPagesFitTheNarrowestPhone(t *testing.T) {
	t.Parallel()
	s, b := startPublic(t)
	ana, token := s.SignUp("Ana", "")
	s.Summon(ana)
	s.Member("club", "Ana", community.Owner)
	chess := s.Board("club/chess", standing.Elo, board.Settings{})
	played := s.Record(chess, "Ana > Bia")

	// Portuguese has the longer words.
	tab := b.Tab(t, browser.Options{Screen: browser.Screen{Width: 320, Height: 568}, Language: i18n.Portuguese})
	check := func(pages map[string]string) {
		for name, path := range pages {
			tab.Open(path)
			tab.Inspect("narrow-" + name)
			if tab.Eval(headerWraps) != "false" {
				t.Errorf("the header of %s takes two rows", name)
			}
		}
	}
	check(map[string]string{"board": urls.Board(chess), "receipt": urls.Result(played.ID)})
	tab.SignIn(token)
	check(map[string]string{"home": "/lobby", "dashboard": urls.Dashboard, "report": urls.Report(chess), "admin": urls.Admin("club")})
}

const headerWraps = `() => {
	const [brand, links] = [...document.querySelector(".site-header .frame").children].map((part) => part.getBoundingClientRect());
	return String(links.top >= brand.bottom);
}`
