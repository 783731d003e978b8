package web_test

import (
	"bytes"
	"cmp"
	"io"
	"io/fs"
	"log/slog"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"golang.org/x/net/html"

	"github.com/placar/placar/internal/app"
	"github.com/placar/placar/internal/demo"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/pets/casual"
	"github.com/placar/placar/internal/platform/backup"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/secret"
	"github.com/placar/placar/internal/rules/casualgame"
	"github.com/placar/placar/internal/schema"
	"github.com/placar/placar/internal/web"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/webtest"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

// A foundForm is one button of a form that a page showed, with every field filled in.
type foundForm struct {
	session, page, action string
	fields                url.Values
	// fileField is empty unless the form takes a file.
	fileField string
	// typed holds what was put into fields that a refusal must show again.
	typed []string
}

// A demoCopy is the demo's site as it was made, on a database of its own.
type demoCopy struct {
	*Site
	// servers share nothing but the database.
	servers [2]http.Handler
	// writes counts the statements that changed something, but for those that keep track of forms and attempts.
	writes atomic.Int64
}

var writeStatement = regexp.MustCompile(`^\s*(INSERT (?:OR FAIL )?INTO|UPDATE|DELETE FROM) (\w+)`)

func openCopy(t *testing.T, location string) *demoCopy {
	t.Helper()
	c := &demoCopy{}
	c.Site = OpenWith(t, db.Options{Location: location, Throwaway: true, Before: func(statement string) error {
		if write := writeStatement.FindStringSubmatch(statement); write != nil && write[2] != "attempts" && write[2] != "form_entries" {
			c.writes.Add(1)
		}
		return nil
	}}, dbtest.RunningClock())
	for i := range c.servers {
		c.servers[i] = web.New(c.With(func(*app.Connections) {}), web.Options{Log: slog.New(slog.NewTextHandler(t.Output(), nil))})
	}
	return c
}

func copyDemo(t *testing.T, file []byte) *demoCopy {
	t.Helper()
	location := dbtest.SQLite(t)
	Check(t, os.WriteFile(location, file, 0o600))
	return openCopy(t, location)
}

func (c *demoCopy) get(t *testing.T, session, address string, cookies ...*http.Cookie) *httptest.ResponseRecorder {
	r := httptest.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
	for _, cookie := range cookies {
		r.AddCookie(cookie)
	}
	return c.send(1, session, r)
}

func (c *demoCopy) post(t *testing.T, server int, f foundForm) *httptest.ResponseRecorder {
	mediaType, body := "application/x-www-form-urlencoded", io.Reader(strings.NewReader(f.fields.Encode()))
	if f.fileField != "" {
		mediaType, body = webtest.Multipart(t, f.fields, f.fileField, []byte("name,rating\nWalker,1500\n"))
	}
	r := httptest.NewRequestWithContext(t.Context(), http.MethodPost, f.action, body)
	r.Header.Set("Content-Type", mediaType)
	r.Header.Set("Referer", "http://example.com"+f.page)
	return c.send(server, f.session, r)
}

func (c *demoCopy) send(server int, session string, r *http.Request) *httptest.ResponseRecorder {
	r.AddCookie(&http.Cookie{Name: request.SessionCookie, Value: session})
	answer := httptest.NewRecorder()
	c.servers[server].ServeHTTP(answer, r)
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
		case name == "" || has(n, "disabled") || n.Data == "button":
		case kind == "file":
			f.fileField = name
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

// crawl follows links from a player's home page, to a few pages of each route, and gives a form for each route and button.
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
		for n := range Must(html.Parse(c.get(t, session, page).Body))(t).Descendants() {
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
				// As the page of what would move sends it on. The dry run before that writes, and is rolled back.
				f.fields.Del("preview")
				if name := routeOf(http.MethodPost, f.action) + " " + attr(button, "name"); found[name].page == "" {
					found[name] = f
				}
			}
		}
	}
}

// sendTwice sends a form to two servers, and reports whether it was accepted.
func (c *demoCopy) sendTwice(t *testing.T, f foundForm) (accepted bool) {
	c.writes.Store(0)
	first := c.post(t, 0, f)
	wrote := c.writes.Swap(0) > 0
	second := c.post(t, 1, f)
	location := Must(url.Parse(first.Header().Get("Location")))(t)
	switch {
	case f.fields.Get(request.OnceField) == "":
		t.Errorf("the form on %s has no ui.Once", f.page)
	case strings.HasPrefix(first.Header().Get("Content-Disposition"), "attachment"):
		// A browser saves the file and stays on the page, so a reload sends nothing.
		Equal(t, []int{first.Code, second.Code}, []int{http.StatusOK, http.StatusOK})
		return true
	case first.Code != http.StatusSeeOther, second.Code != http.StatusSeeOther:
		t.Errorf("the form on %s answers %d and %d, and does not redirect", f.page, first.Code, second.Code)
	case location.Path == "/login" && location.Query().Has("next") && !location.Query().Has(request.AnswerParameter):
		t.Errorf("%s offers a visitor a form that takes signing in", f.page)
	case location.Query().Has(request.AnswerParameter):
		c.checkStoredPage(t, f, first, wrote)
	default:
		Equal(t, second.Header()["Location"], first.Header()["Location"])
		Equal(t, second.Header()["Set-Cookie"], first.Header()["Set-Cookie"])
		Equal(t, c.writes.Load(), 0)
		return true
	}
	return false
}

// checkStoredPage follows a redirect to a refusal or a preview, and reloads it.
func (c *demoCopy) checkStoredPage(t *testing.T, f foundForm, redirect *httptest.ResponseRecorder, wrote bool) {
	var cookies []*http.Cookie
	for _, line := range redirect.Header().Values("Set-Cookie") {
		cookies = append(cookies, Must(http.ParseSetCookie(line))(t))
	}
	address := redirect.Header().Get("Location")
	page, reloaded := c.get(t, f.session, address, cookies...), c.get(t, f.session, address, cookies...)
	switch {
	case page.Code >= http.StatusInternalServerError, page.Code == http.StatusSeeOther:
		t.Errorf("the form on %s answers %d", f.page, page.Code)
	case page.Code != reloaded.Code, page.Body.String() != reloaded.Body.String():
		t.Errorf("the answer to the form on %s is lost at a reload", f.page)
	case page.Code == http.StatusOK && wrote:
		t.Errorf("the form on %s changes something, and would do so again", f.page)
	case page.Code != http.StatusOK:
		t.Logf("refused with %d", page.Code)
		for _, value := range f.typed {
			if !strings.Contains(page.Body.String(), value) {
				t.Errorf("the form on %s is refused with %d, and loses %q", f.page, page.Code, value)
			}
		}
	}
}

// walk sends each of some forms twice, on the site that it is given for it.
func walk(t *testing.T, forms map[string]foundForm, names []string, site func(*testing.T, *foundForm) *demoCopy) {
	accepted := 0
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			f := forms[name]
			if c := site(t, &f); c.sendTwice(t, f) {
				accepted++
			}
		})
	}
	t.Logf("%d forms, of which %d were accepted", len(names), accepted)
	if accepted < 60 {
		t.Errorf("only %d forms were accepted, so the walk no longer finds or fills most of them", accepted)
	}
}

func TestEveryFormRedirectsAndIsSafeToSendTwice(t *testing.T) {
	location := dbtest.SQLite(t)
	made := Must(demo.Open(t.Context(), location))(t)
	sessions := []string{""}
	for _, name := range []string{demo.Player, demo.Admin} {
		sessions = append(sessions, Must(made.Accounts.SignIn(t.Context(), name, made.Password, auth.Client{}))(t).Token)
	}
	// The demo has no table that waits to be started.
	host := Must(made.Accounts.Authenticate(t.Context(), sessions[2]))(t).Actor
	Must(made.Tables.Open(t.Context(), host, casual.Options{Mode: casualgame.Standard}))(t)
	var snapshot bytes.Buffer
	Must(backup.Take(t.Context(), made.DB, &snapshot))(t)
	Check(t, made.Close())
	file, forms := Must(os.ReadFile(location))(t), map[string]foundForm{}
	for _, session := range sessions {
		copyDemo(t, file).crawl(t, session, made.Password, forms)
	}
	names := slices.Sorted(maps.Keys(forms))
	for _, route := range []string{
		"/dashboard/bews/{bew}/buy", "/dashboard/trades/{trade}/cancel", "/dashboard/battles/{challenge}/decline",
		"/tables/{table}/start", "/c/{community}/admin/imports",
	} {
		if !slices.Contains(names, "POST "+route+" ") {
			t.Errorf("the walk no longer finds the form of %s", route)
		}
	}

	t.Run("sqlite", func(t *testing.T) {
		walk(t, forms, names, func(t *testing.T, _ *foundForm) *demoCopy { return copyDemo(t, file) })
	})
	t.Run("postgres", func(t *testing.T) {
		// A copy for each form would take minutes. So they share one, and those that take something away go last.
		into := db.Options{Location: dbtest.Postgres(t), Migrations: schema.Migrations}
		Must(backup.Restore(t.Context(), bytes.NewReader(snapshot.Bytes()), into))(t)
		shared := openCopy(t, into.Location)
		slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(lateness(a), lateness(b)) })
		walk(t, forms, names, func(t *testing.T, f *foundForm) *demoCopy {
			if f.session == sessions[1] && Err(shared.Accounts.Authenticate(t.Context(), f.session)) != nil {
				f.session = Must(shared.Accounts.SignIn(t.Context(), demo.Player, made.Password, auth.Client{}))(t).Token
			}
			return shared
		})
	})
}

// lateness orders forms so that each comes before those that would take away what it needs.
func lateness(name string) int {
	return slices.IndexFunc([]string{
		"/results/{result}/delete", "/pause", "/archive", "/release", "/ban", "/remove", "/leave", "/suspend", "/admin/settings/delete",
		"POST /settings/profile", "POST /settings/email", "/password", "/unlink", "/sessions", "/logout", "POST /settings/delete",
	}, func(part string) bool { return strings.Contains(name, part) })
}

// The walk meets only the forms that the demo shows.
func TestEveryTemplateGivesItsFormsAToken(t *testing.T) {
	form, posting := regexp.MustCompile(`(?s)<form\b.*?</form>`), 0
	Check(t, fs.WalkDir(os.DirFS("."), ".", func(path string, _ fs.DirEntry, err error) error {
		// That page sends another form again, with that one's token.
		if err != nil || !strings.HasSuffix(path, ".templ") || path == "accounts/resend.templ" {
			return err
		}
		for _, found := range form.FindAllString(string(Must(os.ReadFile(path))(t)), -1) {
			if !strings.Contains(found, `method="post"`) {
				continue
			}
			if posting++; !strings.Contains(found, "Once()") {
				t.Errorf("a form in %s has no ui.Once", path)
			}
		}
		return nil
	}))
	if posting == 0 {
		t.Error("no form was found")
	}
}
