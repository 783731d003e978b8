package web_test

import (
	"cmp"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"golang.org/x/net/html"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/demo"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/secret"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/web"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
	"github.com/placar/placar/internal/web/webtest"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

// A foundForm is one button of a form that a page showed, with every field filled in.
type foundForm struct {
	session, page, action string
	fields                url.Values
	// typed holds what was put into fields that a refusal must show again.
	typed []string
}

// A demoCopy is the demo's site as it was made, on a file of its own.
type demoCopy struct {
	*Site
	pages http.Handler
	// writes counts the statements that changed something, but for counting attempts.
	writes atomic.Int64
}

var writeStatement = regexp.MustCompile(`^\s*(INSERT INTO|UPDATE|DELETE FROM) (\w+)`)

func copyDemo(t *testing.T, file []byte) *demoCopy {
	t.Helper()
	c, location := &demoCopy{}, dbtest.SQLite(t)
	Check(t, os.WriteFile(location, file, 0o600))
	c.Site = OpenWith(t, db.Options{Location: location, Throwaway: true, Before: func(statement string) error {
		if write := writeStatement.FindStringSubmatch(statement); write != nil && write[2] != "attempts" {
			c.writes.Add(1)
		}
		return nil
	}}, dbtest.RunningClock())
	c.pages = web.New(c.App, web.Options{Log: slog.New(slog.NewTextHandler(t.Output(), nil))})
	return c
}

func (c *demoCopy) send(t *testing.T, session, method, address string, form url.Values) *httptest.ResponseRecorder {
	httpRequest := httptest.NewRequestWithContext(t.Context(), method, address, strings.NewReader(form.Encode()))
	httpRequest.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	httpRequest.AddCookie(&http.Cookie{Name: request.SessionCookie, Value: session})
	answer := httptest.NewRecorder()
	c.pages.ServeHTTP(answer, httpRequest)
	return answer
}

func attribute(n *html.Node, name string) (value string, has bool) {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val, true
		}
	}
	return "", false
}

func attr(n *html.Node, name string) string {
	value, _ := attribute(n, name)
	return value
}

func has(n *html.Node, name string) bool {
	_, is := attribute(n, name)
	return is
}

// fill gives a form's fields as a browser would send them, with something plausible in those that are required.
func (f *foundForm) fill(form *html.Node, password string) {
	f.fields = url.Values{}
	for n := range form.Descendants() {
		name, kind, value := attr(n, "name"), attr(n, "type"), attr(n, "value")
		switch {
		case name == "" || has(n, "disabled") || n.Data == "button" || kind == "file":
		case n.Data == "select":
			for option := range n.Descendants() {
				if option.Data == "option" && (has(option, "selected") || !f.fields.Has(name)) {
					f.fields.Set(name, attr(option, "value"))
				}
			}
		case kind == "checkbox" || kind == "radio":
			if has(n, "checked") || has(n, "required") && !f.fields.Has(name) {
				f.fields.Set(name, cmp.Or(value, "on"))
			}
		case n.Data == "textarea" && n.FirstChild != nil:
			f.fields.Add(name, n.FirstChild.Data)
		case kind == "password":
			f.fields.Add(name, password)
		case value == "" && has(n, "required"):
			plausible := map[string]string{
				"email": "walker@example.com", "url": "https://hooks.example/", "numeric": "7", "decimal": "7",
			}
			value = cmp.Or(plausible[kind], plausible[attr(n, "inputmode")], "Walker")
			f.typed = append(f.typed, value)
			fallthrough
		default:
			f.fields.Add(name, value)
		}
	}
}

// crawl follows links from the lobby, to a few pages of each route, and gives a form for each route and button.
func (c *demoCopy) crawl(t *testing.T, session, password string, found map[string]foundForm) {
	const pagesPerRoute = 6
	routes := http.NewServeMux()
	for _, route := range web.Routes() {
		routes.Handle(route.Method+" "+route.Pattern, http.NotFoundHandler())
	}
	routeOf := func(method, address string) string {
		_, pattern := routes.Handler(httptest.NewRequestWithContext(t.Context(), method, address, nil))
		return pattern
	}
	files := regexp.MustCompile(`\.(png|gif|svg)|/(export|archive|data|events|picture|thumbnail)\b`)
	queue, seen, opened := []string{"/lobby", "/login", "/signup", secret.LinkPage}, map[string]bool{}, map[string]int{}
	for ; len(queue) > 0; queue = queue[1:] {
		page, _, _ := strings.Cut(queue[0], "#")
		route := routeOf(http.MethodGet, page)
		if seen[page] || opened[route] >= pagesPerRoute || files.MatchString(page) {
			continue
		}
		seen[page], opened[route] = true, opened[route]+1
		for n := range Must(html.Parse(c.send(t, session, http.MethodGet, page, nil).Body))(t).Descendants() {
			if n.Data == "a" && strings.HasPrefix(attr(n, "href"), "/") {
				queue = append(queue, attr(n, "href"))
			}
			if n.Data != "form" || attr(n, "method") != "post" {
				continue
			}
			for button := range n.Descendants() {
				if button.Data != "button" || has(button, "disabled") || attr(button, "type") == "button" {
					continue
				}
				f := foundForm{session: session, page: page}
				f.action, _, _ = strings.Cut(cmp.Or(attr(button, "formaction"), attr(n, "action"), page), "#")
				if f.fill(n, password); has(button, "name") {
					f.fields.Add(attr(button, "name"), attr(button, "value"))
				}
				if name := routeOf(http.MethodPost, f.action) + " " + attr(button, "name"); found[name].page == "" {
					found[name] = f
				}
			}
		}
	}
}

func TestEveryFormIsSafeToSendTwice(t *testing.T) {
	location := dbtest.SQLite(t)
	made := Must(demo.Open(t.Context(), location))(t)
	sessions := []string{""}
	for _, name := range []string{demo.Player, demo.Admin} {
		sessions = append(sessions, Must(made.Accounts.SignIn(t.Context(), name, made.Password, auth.Client{}))(t).Token)
	}
	Check(t, made.Close())
	file, forms := Must(os.ReadFile(location))(t), map[string]foundForm{}
	for _, session := range sessions {
		copyDemo(t, file).crawl(t, session, made.Password, forms)
	}

	redirected := 0
	for name, f := range forms {
		t.Run(name, func(t *testing.T) {
			c := copyDemo(t, file)
			first := c.send(t, f.session, http.MethodPost, f.action, f.fields)
			wrote := c.writes.Swap(0) > 0
			second := c.send(t, f.session, http.MethodPost, f.action, f.fields)
			switch {
			case f.fields.Get(request.OnceField) == "":
				t.Errorf("the form on %s has no ui.Once", f.page)
			case first.Code >= http.StatusInternalServerError:
				t.Errorf("the form on %s answers %d", f.page, first.Code)
			case strings.HasPrefix(first.Header().Get("Location"), "/login?"):
				t.Errorf("%s offers a visitor a form that takes signing in", f.page)
			case first.Code == http.StatusSeeOther:
				redirected++
				Equal(t, second.Header()["Location"], first.Header()["Location"])
				Equal(t, second.Header()["Set-Cookie"], first.Header()["Set-Cookie"])
				Equal(t, c.writes.Load(), 0)
			case first.Code == http.StatusOK && wrote:
				t.Errorf("the form on %s changes something, and does not redirect", f.page)
			case first.Code != http.StatusOK:
				t.Logf("refused with %d", first.Code)
				for _, value := range f.typed {
					if !strings.Contains(first.Body.String(), value) {
						t.Errorf("the form on %s is refused with %d, and loses %q", f.page, first.Code, value)
					}
				}
			}
		})
	}
	t.Logf("%d forms, of which %d redirected", len(forms), redirected)
	if redirected < 60 {
		t.Errorf("only %d forms were accepted, so the walk no longer finds or fills most of them", redirected)
	}
}

func TestTwoTapsAtOnceGetOneAnswer(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		_, session := s.SignUp("Ana", "")
		s.Member("club", "Ana", community.Owner)
		key := Must(s.Keys.Create(t.Context(), s.Operator, auth.KeyDraft{Name: "App", Community: "club"}))(t)
		address, form := webtest.Serve(t, s), webtest.Fields(request.OnceField, secret.New())
		var taps sync.WaitGroup
		for range 4 {
			tap := webtest.NewClient(t, address).SignIn(session)
			taps.Go(func() {
				tap.Post(fmt.Sprintf("/c/club/admin/keys/%d/revoke", key.ID), form).Holds(`class="banner good"`)
			})
		}
		taps.Wait()
	})
}

func TestAReportSurvivesASignIn(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ref := s.Board("club/pinball", standing.Highscore, board.Settings{})
		ana, session := s.SignUp("Ana", "")
		s.Member("club", "Ana", community.Moderator)
		browser := webtest.NewClient(t, webtest.Serve(t, s)).SignIn(session)
		report := browser.Get(urls.Report(ref)).Filled("seats[0].score", "4200", "note", "Last ball")
		Check(t, s.Accounts.SignOut(t.Context(), ana, auth.Everywhere))

		signIn := browser.Upload(urls.Report(ref), report, webtest.Picture(t, 0)).Is(http.StatusOK, "your form was not sent")
		resend := browser.Post("/login", signIn.Filled("name", "Ana", "password", Password)).
			Is(http.StatusOK, "Send your form now?", "Choose your file again").Holds(`action="` + urls.Report(ref))
		Equal(t, s.Table(ref), "")
		browser.Post(urls.Report(ref), resend.Filled()).Is(http.StatusOK, "Last ball")
		Equal(t, s.Table(ref), "1 Ana 4,200")
	})
}
