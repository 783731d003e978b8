// Package api is the JSON API. Each area has a file with its routes and the
// shapes of their requests and answers; route.go is what they all pass through.
package api

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
	"github.com/rs/cors"

	"github.com/placar/placar/internal/app"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/httpserver"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/backup"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/limiter"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/render/images"
)

// Prefix starts the path of every route.
const Prefix = "/api/v1"

// The headers that the API reads besides the standard ones.
const (
	playerHeader      = "Placar-Player"
	idempotencyHeader = "Idempotency-Key"
)

// Options configure the API.
type Options struct {
	// Backups is zero for a server that takes none.
	Backups backup.Schedule
	// Visitors limits the requests that have no valid key.
	Visitors *httpserver.Visitors
	Log      *slog.Logger
}

type server struct {
	app *app.App
	Options
	keys    *httpserver.Limiter[keyUser]
	streams *limiter.Pool
	cors    *cors.Cors
	mux     *http.ServeMux
	huma    huma.API
	gifs    *images.GIFCache
	// schemaSteps describe the bodies and answers. That takes megabytes, and so waits until someone asks for the description.
	schemaSteps []func(huma.Registry)
}

// New makes the handler of everything under Prefix.
func New(a *app.App, options Options) http.Handler {
	s := &server{
		app: a, Options: options, keys: httpserver.NewLimiter[keyUser](a.DB.Now), streams: newStreams(), cors: newCORS(),
		mux: http.NewServeMux(), gifs: images.NewGIFCache(),
	}
	s.huma = humago.NewWithPrefix(s.mux, Prefix, configuration())
	s.communityRoutes(s.area("Communities"))
	s.memberRoutes(s.area("Members"))
	s.joiningRoutes(s.area("Joining"))
	s.playerRoutes(s.area("Players"))
	s.boardRoutes(s.area("Boards"))
	s.standingRoutes(s.area("Standings"))
	s.careerRoutes(s.area("Careers"))
	s.resultRoutes(s.area("Results"))
	s.tagRoutes(s.area("Tags"))
	s.tournamentRoutes(s.area("Tournaments"))
	s.queueRoutes(s.area("Queues"))
	s.matchRoutes(s.area("Matches"))
	s.nightRoutes(s.area("Club nights"))
	s.pictureRoutes(s.area("Pictures"))
	s.seasonRoutes(s.area("Seasons"))
	s.ratingRoutes(s.area("Ratings"))
	s.importRoutes(s.area("Imports"))
	s.exportRoutes(s.area("Exports"))
	s.webhookRoutes(s.area("Webhooks"))
	s.progressRoutes(s.area("Levels"))
	s.economyRoutes(s.area("Economy"))
	s.walletRoutes(s.area("Wallets"))
	s.shopRoutes(s.area("Shop"))
	s.auctionRoutes(s.area("Auctions"))
	s.tableRoutes(s.area("Casual tables"))
	s.discordRoutes(s.area("Discord"))
	s.rewbsRoutes(s.area("Rewbs"))
	s.bewRoutes(s.area("Bews"))
	s.duelRoutes(s.area("Duels"))
	s.dailyRunRoutes(s.area("Today's run"))
	s.journeyRoutes(s.area("Journey"))
	s.albumRoutes(s.area("Albums, stories and saved teams"))
	s.cupRoutes(s.area("Cups"))
	s.marketRoutes(s.area("Market"))
	s.billingRoutes(s.area("Payments"))
	s.accountRoutes(s.area("Accounts"))
	s.operatorRoutes(s.area("Operator"))
	s.keyRoutes(s.area("Keys"))
	s.gameRoutes(s.area("Games"))
	s.publishDescription()
	s.mux.HandleFunc("/", s.unrouted)
	return s
}

// A call is a request that has been let in. It travels in the context, because
// that is all that huma hands to a handler.
type call struct {
	db      *db.DB
	by      actor.Actor
	request *http.Request
	answer  http.ResponseWriter
}

type callKey struct{}

func callOf(ctx context.Context) *call { return ctx.Value(callKey{}).(*call) }

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cache-Control", "no-store")
	r = r.WithContext(db.AllowMemo(r.Context()))
	by, err := s.admit(w, r)
	if refusal := s.allowOrigin(w, r, by); refusal != nil {
		err = refusal
	} else if isPreflight(r) {
		return
	}
	if err != nil {
		s.refuse(w, r, err)
		return
	}
	r, err = httpserver.Identify(r, s.app.GuildSync, by, communityIn(r.URL.Path))
	if err == nil {
		r, err = s.resolveExternalMember(r, by)
	}
	if err != nil {
		s.refuse(w, r, err)
		return
	}
	c := &call{db: s.app.DB, by: by, answer: w}
	c.request = r.WithContext(context.WithValue(r.Context(), callKey{}, c))
	s.mux.ServeHTTP(w, c.request)
}

// A keyUser is what a key's rate is counted by. Anyone has a public key, so each address has the rate to itself.
type keyUser struct {
	key     id.Key
	address string
}

// admit finds who is asking, and counts the request against their rate.
func (s *server) admit(w http.ResponseWriter, r *http.Request) (actor.Actor, error) {
	by, err := s.authenticate(r)
	if by.Key != nil {
		user := keyUser{key: by.Key.ID}
		if by.Public() {
			user.address = httpserver.ClientAddress(r)
		}
		return by, s.keys.Admit(w.Header(), user, by.Key.Rate)
	}
	if throttled := s.Visitors.Admit(w.Header(), r); throttled != nil {
		return by, throttled
	}
	return by, err
}

func (s *server) authenticate(r *http.Request) (actor.Actor, error) {
	token, actFor := bearer(r), r.Header.Get(playerHeader)
	switch {
	case auth.IsSession(token) && actFor == "":
		viewer, err := s.app.Accounts.Authenticate(r.Context(), token)
		return viewer.Actor, err
	case token != "":
		by, err := s.app.Keys.AuthenticateIn(r.Context(), token, actFor, communityIn(r.URL.Path))
		if errors.Is(err, player.ErrUnknown) {
			return s.createUnknownPlayer(r, token, actFor, err)
		}
		return by, err
	case r.Header.Get("Authorization") != "" || actFor != "":
		return actor.Actor{}, errKeyMissing
	default:
		return actor.Actor{}, nil
	}
}

var errKeyMissing = apperr.Unauthenticated("key_missing")

func bearer(r *http.Request) string {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(token)
}

// unrouted tells a wrong method from a wrong path.
func (s *server) unrouted(w http.ResponseWriter, r *http.Request) {
	var allowed []string
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete} {
		if _, pattern := s.mux.Handler(&http.Request{Method: method, URL: r.URL}); strings.HasPrefix(pattern, method) {
			allowed = append(allowed, method)
		}
	}
	if allowed == nil {
		s.refuse(w, r, apperr.NotFound("route_unknown").With("Path", text.Quote(r.URL.Path)))
		return
	}
	methods := strings.Join(allowed, ", ")
	w.Header().Set("Allow", methods)
	s.refuse(w, r, errWrongMethod.With("Allowed", methods))
}
