package web_test

import (
	"compress/gzip"
	"io"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/placar/placar/internal/app"
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/site/settings"
	"github.com/placar/placar/internal/web"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/static"
	"github.com/placar/placar/internal/web/urls"
	"github.com/placar/placar/internal/web/webtest"
	"github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

func emptySite(t *testing.T) *webtest.Client {
	t.Helper()
	s := apptest.Open(t, dbtest.SQLite(t), dbtest.NewClock())
	return webtest.NewClient(t, webtest.Serve(t, s))
}

func TestEveryPublicPageIsWordedAndKeepsNamesAsText(t *testing.T) {
	apptest.Each(t, func(t *testing.T, s *apptest.Site) {
		pages, visitor := webtest.Scene(t, s), webtest.NewClient(t, webtest.Serve(t, s))
		for _, language := range i18n.Languages() {
			visitor.Header.Set("Accept-Language", string(language))
			for _, path := range pages {
				visitor.Get(path).Is(http.StatusOK).Holds(`<html lang="` + string(language)).Lacks("<img/src").Lacks(" style=")
			}
		}
		visitor.Get(pages["elo"]).Is(http.StatusOK, webtest.Markup, webtest.RightToLeft, webtest.Longest(), "Robo bot")
	})
}

func TestAMembersOnlyCommunityShowsVisitorsNothing(t *testing.T) {
	apptest.Each(t, func(t *testing.T, s *apptest.Site) {
		pages, visitor := webtest.Scene(t, s), webtest.NewClient(t, webtest.Serve(t, s))
		apptest.Must(s.Communities.Update(t.Context(), s.Operator, "club", func(c *community.Settings) { c.MembersOnly = true }))(t)
		visitor.Get(pages["home"]).Is(http.StatusOK).Lacks("Clube do Tabuleiro")
		visitor.Get(pages["community"]).Is(http.StatusForbidden, "Only members").Lacks("Caio")
		delete(pages, "community")
		delete(pages, "home")
		delete(pages, "community-empty")
		pages["png"], pages["events"] = pages["elo"]+"/image.png", pages["elo"]+"/events"
		pages["picture"], pages["thumbnail"] = pages["receipt-edited"]+"/picture", pages["receipt-edited"]+"/thumbnail"
		for _, path := range pages {
			visitor.Get(path).At(urls.SignIn(path)).Lacks("Caio<")
		}
	})
}

func TestNoRouteCanBeTakenAsANickname(t *testing.T) {
	for _, route := range append(web.Routes(), request.Route{Pattern: "/api/"},
		request.Route{Pattern: "/healthz"}, request.Route{Pattern: "/readyz"}) {
		top := strings.Split(route.Pattern, "/")[1]
		if len(top) >= player.MinNickname && !strings.ContainsAny(top, "{.-") && !player.Reserved(top) {
			t.Errorf("%s is not reserved", route.Pattern)
		}
	}
}

func TestAnEmptySiteSaysWhatToDo(t *testing.T) {
	visitor := emptySite(t)
	home := visitor.Get("/").Is(http.StatusOK, "No communities yet", "Start a community")
	if policy := home.Header.Get("Content-Security-Policy"); strings.Contains(policy, "unsafe") ||
		!strings.Contains(policy, "frame-ancestors 'none'") {
		t.Errorf("the content policy is %q", policy)
	}
	visitor.Get("/no/such/page").Is(http.StatusNotFound, "There is no page at this address")
	visitor.Get("/c/nowhere/").Is(http.StatusNotFound, "nowhere")
}

func TestTheSiteSaysWhoRunsIt(t *testing.T) {
	webtest.EachClub(t, func(t *testing.T, c webtest.Club) {
		apptest.Must(c.App.Site.Update(t.Context(), c.Operator, func(s *settings.Settings) {
			s.About, s.Contact = webtest.Markup, "ana@example.com"
		}))(t)
		c.Visitor().Get("/about").Is(http.StatusOK, webtest.Markup).Lacks("<img/src")
		for _, path := range []string{"/about", "/terms", "/privacy", "/forgot"} {
			c.Visitor().Get(path).Is(http.StatusOK, "To reach the operator: ana@example.com")
		}
	})
}

func TestADefectIsAnApologyWithoutItsCause(t *testing.T) {
	closed := apptest.Must(app.Open(t.Context(),
		db.Options{Location: dbtest.SQLite(t), Create: true, Now: dbtest.NewClock().Now}, app.Connections{}))(t)
	apptest.Check(t, closed.Close())
	visitor := webtest.NewClient(t, webtest.Serve(t, &apptest.Site{App: closed}))
	visitor.Get("/").Is(http.StatusInternalServerError, "on our side").Lacks("closed")
}

func TestTheLanguageSwitchOutranksTheBrowser(t *testing.T) {
	visitor := emptySite(t)
	visitor.Header.Set("Accept-Language", "de, pt;q=0.8")
	visitor.Get("/").Is(http.StatusOK, "Comunidades")
	back := visitor.Post("/language", url.Values{"lang": {"en"}, "back": {"/?page=2&lang=pt-BR"}}).Is(http.StatusOK, "Communities")
	if back.Path != "/?page=2" {
		t.Errorf("came back to %s", back.Path)
	}
	visitor.Post("/language", url.Values{"lang": {"tlh"}}).Is(http.StatusUnprocessableEntity, "“lang” must be one of: en, pt-BR")
	fullest := strings.Repeat("x", request.MaxFormBytes-len("lang="))
	visitor.Post("/language", url.Values{"lang": {fullest}}).Is(http.StatusUnprocessableEntity, "must be one of")
	visitor.Post("/language", url.Values{"lang": {fullest + "x"}}).Is(http.StatusRequestEntityTooLarge, "1 MB")

	visitor.Header.Set("Sec-Fetch-Site", "cross-site")
	visitor.Post("/language", url.Values{"lang": {"pt-BR"}}).Is(http.StatusForbidden, "sent from another site")
}

func TestAssetsAreCachedByTheirContent(t *testing.T) {
	visitor := emptySite(t)
	visitor.Header.Set("Accept-Encoding", "gzip")
	packed := visitor.Get(static.Path("site.css")).Is(http.StatusOK)
	stylesheet := apptest.Must(io.ReadAll(apptest.Must(gzip.NewReader(strings.NewReader(packed.Body)))(t)))(t)
	if !strings.Contains(string(stylesheet), static.Path("display.ttf")) ||
		!strings.Contains(packed.Header.Get("Cache-Control"), "immutable") {
		t.Errorf("the stylesheet or its font is not cached for good: %v", packed.Header)
	}
	if stale := visitor.Get("/static/site.css?v=old"); strings.Contains(stale.Header.Get("Cache-Control"), "immutable") {
		t.Error("an address of another version is cached for good")
	}
	visitor.Header.Set("If-None-Match", packed.Header.Get("ETag"))
	visitor.Get("/static/site.css").Is(http.StatusNotModified)
	visitor.Get("/static/nothing.js").Is(http.StatusNotFound)
}

func TestEveryGuideIsWordedInEveryLanguage(t *testing.T) {
	visitor := emptySite(t)
	visitor.Get("/help").Is(http.StatusOK, "Economy and shop (beta)")
	visitor.Get("/help/chess").Is(http.StatusNotFound)
	visitor.Get("/terms").Is(http.StatusOK, "cannot be bought, sold")
	for _, language := range i18n.Languages() {
		visitor.Header.Set("Accept-Language", string(language))
		for _, guide := range []string{"elo", "classic", "economy"} {
			visitor.Get("/help/" + guide).Is(http.StatusOK).Holds(`id="seasons"`)
		}
	}
}

func TestTheProxyExampleLogsNoPathWithASecret(t *testing.T) {
	config := string(apptest.Must(os.ReadFile("../../deploy/nginx.conf"))(t))
	cutShort := regexp.MustCompile(regexp.MustCompile(`~(\S+) \$1/-;`).FindStringSubmatch(config)[1])
	paths := []string{"/api/v1/password-resets/x", "/api/v1/join-links/x"}
	for _, route := range web.Routes() {
		if strings.Contains(route.Pattern, "{secret}") || strings.Contains(route.Pattern, "{table}") {
			paths = append(paths, route.Pattern)
		}
	}
	for _, path := range paths {
		if !cutShort.MatchString(path) {
			t.Errorf("nginx would log %s", path)
		}
	}
}
