// Package webtest gives tests a visitor to the website, and a site with every
// kind of public page on it.
package webtest

import (
	"html"
	"io"
	"log/slog"
	"maps"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/placar/placar/internal/web"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/test/apptest"
)

// Serve serves the website on loopback until the test ends, and gives its address.
func Serve(tb testing.TB, s *apptest.Site) string {
	tb.Helper()
	server := httptest.NewUnstartedServer(nil)
	address := "http://" + server.Listener.Addr().String()
	server.Config.Handler = web.New(s.App, web.Options{BaseURL: address, Log: slog.New(slog.NewTextHandler(tb.Output(), nil))})
	server.Start()
	tb.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return address
}

// A Client is one visitor, who keeps cookies and follows redirects.
type Client struct {
	// Header goes with every request.
	Header http.Header

	tb      testing.TB
	address string
	client  *http.Client
}

// NewClient makes a new visitor to the site at an address.
func NewClient(tb testing.TB, address string) *Client {
	tb.Helper()
	return &Client{http.Header{}, tb, address, &http.Client{Jar: apptest.Must(cookiejar.New(nil))(tb)}}
}

// SignIn makes the client the owner of a session, such as one from apptest's SignUp.
func (c *Client) SignIn(token string) *Client {
	c.tb.Helper()
	cookie := &http.Cookie{Name: request.SessionCookie, Value: token} //nolint:gosec // a request's cookie has no attributes
	c.client.Jar.SetCookies(apptest.Must(url.Parse(c.address))(c.tb), []*http.Cookie{cookie})
	return c
}

// Get opens a path.
func (c *Client) Get(path string) Answer {
	c.tb.Helper()
	return c.Send(http.MethodGet, path, "", nil)
}

// Post sends a form.
func (c *Client) Post(path string, form url.Values) Answer {
	c.tb.Helper()
	return c.Send(http.MethodPost, path, "application/x-www-form-urlencoded", strings.NewReader(form.Encode()))
}

// Send sends any request. It fails the test if a page comes back with a message left unworded.
func (c *Client) Send(method, path, mediaType string, body io.Reader) Answer {
	c.tb.Helper()
	request := apptest.Must(http.NewRequestWithContext(c.tb.Context(), method, c.address+path, body))(c.tb)
	maps.Copy(request.Header, c.Header)
	if mediaType != "" {
		request.Header.Set("Content-Type", mediaType)
	}
	response, err := c.client.Do(request)
	apptest.Check(c.tb, err)
	defer response.Body.Close()
	content := apptest.Must(io.ReadAll(response.Body))(c.tb)
	a := Answer{response.StatusCode, response.Header, response.Request.URL.RequestURI(), string(content), c.tb}
	if left := unworded.FindString(a.Body); left != "" && strings.HasPrefix(a.Header.Get("Content-Type"), "text/html") {
		c.tb.Errorf("%s holds %q", path, left)
	}
	return a
}

var (
	unworded = regexp.MustCompile(`\b(web|error)\.[a-z_]+|no value|\x00|\bNaN\b`)
	tags     = regexp.MustCompile(`(?s)<head>.*</head>|<[^>]*>`)
)

// An Answer is what a request ended with.
type Answer struct {
	Status int
	Header http.Header
	// Path is where redirects led.
	Path, Body string

	tb testing.TB
}

// Text is the page without its markup, and with one space between words.
func (a Answer) Text() string {
	text := strings.NewReplacer("\u2068", "", "\u2069", "").Replace(html.UnescapeString(tags.ReplaceAllString(a.Body, " ")))
	return strings.Join(strings.Fields(text), " ")
}

// Is requires a status, and phrases in the page's Text.
func (a Answer) Is(status int, phrases ...string) Answer {
	a.tb.Helper()
	if a.Status != status {
		a.tb.Fatalf("%s answered %d, want %d: %s", a.Path, a.Status, status, a.Text())
	}
	for _, phrase := range phrases {
		if !strings.Contains(a.Text(), phrase) {
			a.tb.Errorf("%s does not say %q: %s", a.Path, phrase, a.Text())
		}
	}
	return a
}

// At requires that redirects led to a path.
func (a Answer) At(path string) Answer {
	a.tb.Helper()
	if a.Path != path {
		a.tb.Errorf("arrived at %s, want %s: %s", a.Path, path, a.Text())
	}
	return a
}

// Hidden is the value of the page's first hidden field of a name.
func (a Answer) Hidden(name string) string {
	a.tb.Helper()
	_, rest, found := strings.Cut(a.Body, `type="hidden" name="`+name+`" value="`)
	if !found {
		a.tb.Fatalf("%s has no hidden field %q: %s", a.Path, name, a.Text())
	}
	value, _, _ := strings.Cut(rest, `"`)
	return html.UnescapeString(value)
}

// Holds requires a piece of markup.
func (a Answer) Holds(markup string) Answer {
	a.tb.Helper()
	if !strings.Contains(a.Body, markup) {
		a.tb.Errorf("%s does not hold %q: %s", a.Path, markup, a.Body)
	}
	return a
}

// Lacks requires that a phrase be in neither the markup nor the Text.
func (a Answer) Lacks(phrase string) Answer {
	a.tb.Helper()
	if strings.Contains(a.Body, phrase) || !strings.Contains(phrase, "<") && strings.Contains(a.Text(), phrase) {
		a.tb.Errorf("%s holds %q", a.Path, phrase)
	}
	return a
}
