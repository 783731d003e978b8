package webtest

import (
	"bytes"
	"html"
	"maps"
	"mime/multipart"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/test/apptest"
)

// A Club is a served site whose community "club" has the rated board "chess".
type Club struct {
	*apptest.Site
	Address string
	Chess   board.Ref

	tb testing.TB
}

// EachClub runs a test on a club on each kind of database.
func EachClub(t *testing.T, test func(*testing.T, Club)) {
	t.Helper()
	apptest.Each(t, func(t *testing.T, s *apptest.Site) {
		t.Helper()
		test(t, Club{s, Serve(t, s), s.Board("club/chess", standing.Elo, board.Settings{}), t})
	})
}

// Visitor is a client who has not signed in.
func (c Club) Visitor() *Client {
	c.tb.Helper()
	return NewClient(c.tb, c.Address)
}

// Enrol signs a new player in, with a role in the club unless that is community.Visitor.
func (c Club) Enrol(nickname string, role community.Role) *Client {
	c.tb.Helper()
	_, token := c.SignUp(nickname, "")
	if role != community.Visitor {
		c.Member("club", nickname, role)
	}
	return c.Visitor().SignIn(token)
}

// Fields makes a form of names and values in turn.
func Fields(pairs ...string) url.Values {
	form := url.Values{}
	for pair := range slices.Chunk(pairs, 2) {
		form.Set(pair[0], pair[1])
	}
	return form
}

var input = regexp.MustCompile(`<input type="(?:hidden|text|datetime-local)"[^>]*>`)

// Filled is what the text and hidden fields of the page's main part would send, with changes as in Fields.
func (a Answer) Filled(changes ...string) url.Values {
	_, main, _ := strings.Cut(a.Body, "<main")
	main, _, _ = strings.Cut(main, "</main>")
	form := url.Values{}
	for _, tag := range input.FindAllString(main, -1) {
		if name := attribute(tag, "name"); !form.Has(name) {
			form.Set(name, attribute(tag, "value"))
		}
	}
	maps.Copy(form, Fields(changes...))
	return form
}

func attribute(tag, name string) string {
	_, rest, _ := strings.Cut(tag, " "+name+`="`)
	value, _, _ := strings.Cut(rest, `"`)
	return html.UnescapeString(value)
}

// Submit opens a page whose form posts to itself, and sends it Filled.
func (c *Client) Submit(path string, changes ...string) Answer {
	c.tb.Helper()
	return c.Post(path, c.Get(path).Is(http.StatusOK).Filled(changes...))
}

// Upload sends a form with a file in the field "picture".
func (c *Client) Upload(path string, form url.Values, file []byte) Answer {
	c.tb.Helper()
	mediaType, body := Multipart(c.tb, form, "picture", file)
	return c.Send(http.MethodPost, path, mediaType, body)
}

// Multipart encodes a form with a file in one of its fields.
func Multipart(tb testing.TB, form url.Values, field string, file []byte) (mediaType string, body *bytes.Buffer) {
	tb.Helper()
	body = new(bytes.Buffer)
	parts := multipart.NewWriter(body)
	for name := range form {
		apptest.Check(tb, parts.WriteField(name, form.Get(name)))
	}
	apptest.Must(apptest.Must(parts.CreateFormFile(field, field+".png"))(tb).Write(file))(tb)
	apptest.Check(tb, parts.Close())
	return parts.FormDataContentType(), body
}

// Confirm says yes to a page that shows what a form would move.
func (c *Client) Confirm(path string, question Answer) Answer {
	c.tb.Helper()
	return c.Post(path, question.Is(http.StatusOK).Holds(`class="card stack confirmation"`).Filled())
}
