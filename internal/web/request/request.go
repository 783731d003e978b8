// Package request is the plumbing between a request and the handler of a page.
package request

import (
	"context"
	"log/slog"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/app"
	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/backup"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/progress"
	"github.com/placar/placar/internal/site/checklist"
)

// A Handler answers a visit. An error that it returns becomes the error page.
type Handler func(*Visit) error

// A Route is one address of the site. Its pattern is the path of an http.ServeMux pattern.
type Route struct {
	Method, Pattern string
	Handler         Handler
	// Impersonal marks an answer that is the same for everyone, so nobody is identified.
	Impersonal bool
	// MaxFileBytes is zero for a form that takes no file.
	MaxFileBytes int
	// HasPage says that the pattern also has a route that reads.
	HasPage bool
}

// WithFile lets a route's form have a file, of up to a size.
func (r Route) WithFile(maxBytes int) Route {
	r.MaxFileBytes = maxBytes
	return r
}

// Get declares a route that reads.
func Get(pattern string, handler Handler) Route {
	return Route{Method: http.MethodGet, Pattern: pattern, Handler: handler}
}

// File declares an impersonal route that reads.
func File(pattern string, handler Handler) Route {
	return Route{Method: http.MethodGet, Pattern: pattern, Handler: handler, Impersonal: true}
}

// Post declares a route that takes a form.
func Post(pattern string, handler Handler) Route {
	return Route{Method: http.MethodPost, Pattern: pattern, Handler: handler}
}

// A Site is what all visits share.
type Site struct {
	App *app.App
	// BaseURL has no slash at its end. It may be empty.
	BaseURL string
	// Discord is nil for a site with no bot.
	Discord *client.Client
	// Backups is zero for a server that takes none.
	Backups backup.Schedule
	Host    checklist.Host
	Log     *slog.Logger
	// Progress has the forms that are being worked on, by their OnceField.
	Progress progress.Registry
}

// A Visit is one request, and who made it.
type Visit struct {
	*Site
	Route Route
	Actor actor.Actor
	// Viewer is zero unless the visitor is signed in.
	Viewer   auth.Viewer
	Language i18n.Language
	Request  *http.Request
	Writer   http.ResponseWriter
	// Flash is what the page before left to be said, if anything. Rendering sets it.
	Flash i18n.Message

	// posted is nil until the body has been read.
	posted *postedBody
	// storedPage is the value of AnswerParameter.
	storedPage string
	// redirectsPages has a page stored and redirected to, in place of being sent.
	redirectsPages bool
	// rendered says that the answer is a page, stored or sent.
	rendered bool
}

// NewVisit begins the answer to a request for a route.
func NewVisit(site *Site, route Route, w http.ResponseWriter, r *http.Request) *Visit {
	return &Visit{Site: site, Route: route, Request: r, Writer: w, storedPage: cutAnswer(r.URL)}
}

// ErrNoPage says that an address leads nowhere.
var ErrNoPage = apperr.NotFound("page_unknown")

// Context ends when the visitor leaves. It carries the visit, for templates and what they call.
func (v *Visit) Context() context.Context {
	return context.WithValue(v.Request.Context(), contextKey{}, v)
}

// Say translates a message in the visitor's language.
func (v *Visit) Say(m i18n.Message) string { return v.Language.Say(m) }

// Community is the slug at {community} in the route's pattern.
func (v *Visit) Community() string { return v.Request.PathValue("community") }

// Board names the board at {community} and {board} in the route's pattern.
func (v *Visit) Board() board.Ref {
	return board.Ref{Community: v.Community(), Board: v.Request.PathValue("board")}
}

// PathID reads the id at a wildcard of the route's pattern.
func PathID[ID ~int64](v *Visit, wildcard string) (ID, error) {
	number, err := strconv.ParseInt(v.Request.PathValue(wildcard), 10, 64)
	if err != nil || number < 1 {
		return 0, ErrNoPage
	}
	return ID(number), nil
}

// Absolute makes a path into an address that works from anywhere.
func (v *Visit) Absolute(path string) string {
	if v.BaseURL == "" {
		return "http://" + v.Request.Host + path
	}
	return v.BaseURL + path
}

// Local is an address that came with a request, if it stays on the site, or else the home page.
func Local(address string) string {
	if _, err := url.Parse(address); err != nil ||
		!strings.HasPrefix(address, "/") || strings.HasPrefix(address, "//") || strings.Contains(address, `\`) {
		return "/"
	}
	return address
}
