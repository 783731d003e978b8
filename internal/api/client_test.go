package api_test

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"

	"github.com/placar/placar/internal/api"
	"github.com/placar/placar/internal/httpserver"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/platform/db"
	. "github.com/placar/placar/test/apptest"
)

const addressRate = 500

// An apiClient talks to a site's API over HTTP, and holds every answer to the description.
type apiClient struct {
	*Site
	url string
	// key reaches the whole site.
	key         string
	description *openapi3.T
	routes      *http.ServeMux
	// succeeded holds the id of each operation that has.
	succeeded sync.Map
	// created is the id of the latest thing made, which a path can name as {created}.
	created atomic.Value
	// token is the latest token or code given out, which a path or a key can name as {token}.
	token atomic.Value
	// dry has every write rolled back.
	dry atomic.Bool
}

func each(t *testing.T, test func(*testing.T, *apiClient)) {
	t.Helper()
	Each(t, func(t *testing.T, s *Site) { test(t, connect(t, s, t.Output())) })
}

func connect(t *testing.T, s *Site, log io.Writer) *apiClient {
	t.Helper()
	c := &apiClient{Site: s, routes: http.NewServeMux()}
	info := api.New(s.App,
		api.Options{Visitors: httpserver.NewVisitors(s.Clock.Now, addressRate), Log: slog.New(slog.NewTextHandler(log, nil))})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if c.dry.Load() {
			r = r.WithContext(db.DryRun(r.Context()))
		}
		info.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	c.url = server.URL + api.Prefix
	c.key = c.issue(t, auth.KeyDraft{Rate: new(0)})
	c.description = Must(openapi3.NewLoader().LoadFromData(c.send(t, step{ask: "GET /openapi.json"}).body))(t)
	for path, item := range c.description.Paths.Map() {
		for method := range item.Operations() {
			c.routes.Handle(method+" "+api.Prefix+path, http.NotFoundHandler())
		}
	}
	return c
}

func (c *apiClient) issue(t *testing.T, draft auth.KeyDraft) string {
	t.Helper()
	draft.Name = "Tester"
	return Must(c.Keys.Create(t.Context(), c.Operator, draft))(t).Secret
}

// visitor is the key of a step that sends none.
const visitor = "none"

// A step is a request, and what its answer must hold.
type step struct {
	ask, body string
	// key is the client's by default, and as is a player to act for.
	key, as string
	headers map[string]string
	status  int
	// final marks a step that ends the key or token that it was sent with.
	final bool
	// want is "path=JSON" for parts of the answer, such as `seats.0.won=true`; "#" is a length.
	want []string
}

func has(parts ...string) []string { return parts }

func refusal(code, field string) []string {
	if field == "" {
		return has(`code="`+code+`"`, "field=absent")
	}
	return has(`code="`+code+`"`, `field="`+field+`"`)
}

type answer struct {
	status int
	header http.Header
	body   []byte
}

// at gives part of the answer as JSON, with its numbers as they were written.
func (a answer) at(path string) string {
	part := json.RawMessage(a.body)
	for name := range strings.SplitSeq(path, ".") {
		var list []json.RawMessage
		var object map[string]json.RawMessage
		if json.Unmarshal(part, &list) == nil {
			if name == "#" {
				return strconv.Itoa(len(list))
			}
			if i, err := strconv.Atoi(name); err == nil && i < len(list) {
				part = list[i]
				continue
			}
		}
		if json.Unmarshal(part, &object) != nil || object[name] == nil {
			return "absent"
		}
		part = object[name]
	}
	return string(part)
}

func (c *apiClient) send(t *testing.T, s step) answer {
	t.Helper()
	fill := strings.NewReplacer("{created}", fmt.Sprint(c.created.Load()), "{token}", fmt.Sprint(c.token.Load())).Replace
	method, path, _ := strings.Cut(fill(s.ask), " ")
	request := Must(http.NewRequestWithContext(t.Context(), method, c.url+path, strings.NewReader(s.body)))(t)
	if s.key != visitor {
		request.Header.Set("Authorization", "Bearer "+fill(cmp.Or(s.key, c.key)))
	}
	if s.as != "" {
		request.Header.Set("Placar-Player", s.as)
	}
	for name, value := range s.headers {
		request.Header.Set(name, value)
	}
	response, err := http.DefaultClient.Do(request)
	Check(t, err)
	defer response.Body.Close()
	a := answer{status: response.StatusCode, header: response.Header}
	if a.header.Get("Content-Type") == httpserver.EventStreamType {
		a.body = []byte(nextEvent(t, bufio.NewReader(response.Body)))
	} else {
		a.body = Must(io.ReadAll(response.Body))(t)
	}
	c.validate(t, request, a)
	if a.status == http.StatusCreated {
		c.created.Store(a.at("id"))
	}
	for _, name := range []string{"token", "code"} {
		if token, err := strconv.Unquote(a.at(name)); err == nil && a.status < http.StatusBadRequest {
			c.token.Store(token)
		}
	}
	return a
}

func (c *apiClient) validate(t *testing.T, request *http.Request, a answer) {
	t.Helper()
	if a.status >= http.StatusBadRequest {
		detail := a.at("detail")
		if a.header.Get("Content-Type") != "application/problem+json" || a.at("status") != strconv.Itoa(a.status) ||
			strings.HasPrefix(detail, `"error.`) || strings.Contains(detail, "no value") || strings.Contains(detail, "api.type") {
			t.Errorf("%s is no worded problem: %s", request.URL.Path, a.body)
		}
	}
	_, pattern := c.routes.Handler(request)
	if pattern == "" {
		return
	}
	_, path, _ := strings.Cut(pattern, api.Prefix)
	item := c.description.Paths.Value(path)
	route := &routers.Route{
		Spec: c.description, Path: path, PathItem: item, Method: request.Method, Operation: item.GetOperation(request.Method),
	}
	if a.status < http.StatusBadRequest {
		c.succeeded.Store(route.Operation.OperationID, true)
		if route.Operation.Responses.Status(a.status) == nil {
			t.Errorf("%s does not describe the status %d", pattern, a.status)
		}
	}
	err := openapi3filter.ValidateResponse(t.Context(), &openapi3filter.ResponseValidationInput{
		RequestValidationInput: &openapi3filter.RequestValidationInput{Request: request, Route: route},
		Status:                 a.status, Header: a.header, Body: io.NopCloser(bytes.NewReader(a.body)),
		Options: &openapi3filter.Options{ExcludeResponseBody: strings.HasPrefix(a.header.Get("Content-Type"), "image/") ||
			a.header.Get("Content-Disposition") != "" || a.header.Get("Content-Type") == httpserver.EventStreamType},
	})
	if err != nil {
		t.Errorf("%s breaks its description: %.600s", pattern, err)
	}
}

// run takes steps in order, and gives the last answer.
func (c *apiClient) run(t *testing.T, steps ...step) (a answer) {
	t.Helper()
	for _, s := range steps {
		if a = c.send(t, s); a.status != s.status {
			t.Errorf("%s %.200s: status %d, want %d: %.500s", s.ask, s.body, a.status, s.status, a.body)
			continue
		}
		for _, want := range s.want {
			if path, value, _ := strings.Cut(want, "="); a.at(path) != value {
				t.Errorf("%s %.200s: %s is %s, want %s", s.ask, s.body, path, a.at(path), value)
			}
		}
	}
	return a
}

// trace is all that a write to the club would leave a mark on.
func (c *apiClient) trace(t *testing.T) (all string) {
	t.Helper()
	for _, list := range []string{"", "/log", "/boards", "/members", "/keys", "/results", "/results?status=pending"} {
		all += string(c.run(t, step{ask: "GET " + club + list, status: 200}).body)
	}
	return all
}

// duel is the body of a result that the first player won.
func duel(winner, loser string) string {
	return fmt.Sprintf(`{"seats":[{"name":%q,"place":1},{"name":%q,"place":2}]}`, winner, loser)
}

// picture is a PNG in base64, of two bytes a pixel.
func picture(t *testing.T, side int) string {
	t.Helper()
	canvas := image.NewGray16(image.Rect(0, 0, side, side))
	var file bytes.Buffer
	Check(t, (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&file, canvas))
	return base64.StdEncoding.EncodeToString(file.Bytes())
}
